//! `salo import`: converts the JSON levels of the original Windup Wizards to this game's level files.

use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;

use super::json::print_json;
use super::{ExitStatus, GlobalOptions, path_argument};
use crate::error::{Error, Result, display_path};
use crate::format;
use crate::output::{print_error, print_line};
use crate::store::files::DISK;
use crate::store::{lookup, original};
use crate::text::{file_stem, pluralize, slug};

#[derive(Args)]
#[command(
    after_help = "To play a pack, give --out a folder inside the levels directory that `salo paths` shows."
)]
pub struct ImportArgs {
    /// One .json level, or the original's data folder
    #[arg(value_parser = path_argument::input())]
    source: PathBuf,
    /// Write files here, and not to standard output
    #[arg(long, value_name = "DIR", value_parser = path_argument::output())]
    out: Option<PathBuf>,
}

impl ImportArgs {
    pub(super) fn run(self, options: &GlobalOptions) -> Result<ExitStatus> {
        let source = &self.source;
        let is_folder = source.is_dir();
        if is_folder && !original::is_data_folder(source) {
            let advice = "a folder of levels needs no import: give it to `salo play` or `salo pack install`";
            return Err(Error::at(source, format!("this is not the original's data folder; {advice}")));
        }

        match &self.out {
            None if is_folder => {
                Err(Error::at(source, "a folder becomes a pack of files; say where with --out DIR"))
            }
            None => print_converted(source, options),
            Some(out) if is_folder => Ok(report(convert_worlds(source, out)?, out, options)),
            Some(out) => Ok(report(vec![convert_level(source, out, "")], out, options)),
        }
    }
}

/// Converts one level, and prints its file on standard output.
fn print_converted(source: &Path, options: &GlobalOptions) -> Result<ExitStatus> {
    let ron = format::level::write(&lookup::read_level(DISK, source)?);
    if options.json {
        print_json(json!({ "ron": ron }));
    } else {
        print_line(ron.trim_end());
    }
    Ok(ExitStatus::Success)
}

/// Converts the original's whole data folder, with a numbered folder in `out` for each world.
///
/// Returns a result for each level, so that one bad level does not stop the rest.
fn convert_worlds(data_folder: &Path, out: &Path) -> Result<Vec<Result<PathBuf>>> {
    let mut results = Vec::new();
    for (original::OriginalWorld { name, levels }, world_number) in
        original::list_worlds(data_folder)?.into_iter().zip(1..)
    {
        let folder = out.join(format!("{world_number:02}-{}", slug(&name)));
        for (level, level_number) in levels.iter().zip(1..) {
            results.push(convert_level(level, &folder, &format!("{level_number:02}-")));
        }
    }
    Ok(results)
}

/// Converts one level into a file in `folder`, named by `prefix` and the level's title. Returns the file's path.
fn convert_level(source: &Path, folder: &Path, prefix: &str) -> Result<PathBuf> {
    let level = lookup::read_level(DISK, source)?;
    let stem = format!("{prefix}{}", file_stem(&level.about().title));
    DISK.write_once(folder, &stem, &format::level::write(&level))
}

/// Prints the error for each level that failed, and then says what was written to `out`.
fn report(results: Vec<Result<PathBuf>>, out: &Path, options: &GlobalOptions) -> ExitStatus {
    let mut status = ExitStatus::Success;
    let mut written = Vec::new();
    for result in results {
        match result {
            Ok(path) => written.push(path),
            Err(error) => {
                print_error(error);
                status = ExitStatus::BadInput;
            }
        }
    }

    if options.json {
        print_json(written.iter().map(|path| json!({ "file": path.to_string_lossy() })).collect());
    } else {
        print_line(format!("Wrote {} to {}", pluralize(written.len(), "level"), display_path(out)));
    }
    status
}
