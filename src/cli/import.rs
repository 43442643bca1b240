//! `salo import`

use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::{Value, json};

use super::json::say_json;
use super::{Answer, Options, path_argument};
use crate::error::{Error, Result, display_path};
use crate::format;
use crate::output::{print_error, print_line};
use crate::store::files::DISK;
use crate::store::lookup;
use crate::store::original;
use crate::text::{file_stem, pluralize, slug};

#[derive(Args)]
#[command(
    after_help = "To play a pack, give --out a folder inside the levels directory that `salo paths` shows."
)]
pub struct Import {
    /// One .json level, or the original's data folder
    #[arg(value_parser = path_argument::source())]
    source: PathBuf,
    /// Write files here, and not to standard output
    #[arg(long, value_name = "DIR", value_parser = path_argument::target())]
    out: Option<PathBuf>,
}

impl Import {
    pub(super) fn run(self, options: &Options) -> Result<Answer> {
        let is_pack = self.source.is_dir();
        if is_pack && !original::is_data_folder(&self.source) {
            let fix = "a folder of levels needs no import: give it to `salo play` or `salo pack install`";
            return Err(Error::at(&self.source, format!("this is not the original's data folder; {fix}")));
        }
        let Some(out) = &self.out else {
            if is_pack {
                return Err(Error::at(
                    &self.source,
                    "a folder becomes a pack of files; say where with --out DIR",
                ));
            }
            let ron = format::level::write(&lookup::read_level(DISK, &self.source)?);
            if options.json {
                say_json(json!({ "ron": ron }));
            } else {
                print_line(ron.trim_end().to_owned());
            }
            return Ok(Answer::Yes);
        };
        let mut results = Vec::new();
        if is_pack {
            for ((name, levels), world) in original::worlds(&self.source)?.into_iter().zip(1..) {
                let folder = out.join(format!("{world:02}-{}", slug(&name)));
                results.extend(
                    levels
                        .iter()
                        .zip(1..)
                        .map(|(level, number)| convert(level, &folder, &format!("{number:02}-"))),
                );
            }
        } else {
            results.push(convert(&self.source, out, ""));
        }
        let written: Vec<&PathBuf> =
            results.iter().filter_map(|result| result.as_ref().map_err(print_error).ok()).collect();
        if options.json {
            say_json(Value::from_iter(written.iter().map(|path| json!({ "file": path.to_string_lossy() }))));
        } else {
            print_line(format!("Wrote {} to {}", pluralize(written.len(), "level"), display_path(out)));
        }
        Ok(if written.len() == results.len() { Answer::Yes } else { Answer::BadInput })
    }
}

fn convert(source: &Path, folder: &Path, prefix: &str) -> Result<PathBuf> {
    let level = lookup::read_level(DISK, source)?;
    DISK.write_once(
        folder,
        &format!("{prefix}{}", file_stem(&level.about().title)),
        &format::level::write(&level),
    )
}
