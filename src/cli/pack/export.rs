//! `salo pack export`: checks a pack's levels with the solver, and writes them as one text file.

use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;

use super::parse_pack_name;
use crate::cli::json::print_json;
use crate::cli::search::SearchLimit;
use crate::cli::{ExitStatus, GlobalOptions, path_argument};
use crate::clock::Clock;
use crate::error::{Result, display_path};
use crate::format::pack::normalize_name;
use crate::games::audit::audit_pack;
use crate::games::pack::PackContents;
use crate::output::{print_error, print_line};
use crate::store::donors;
use crate::store::files::DISK;
use crate::store::library::export::{self, Export, MayReplace};
use crate::store::library::packs::{OwnPack, PackName};
use crate::text::pluralize;
use crate::words::packs::name_with_author;

#[derive(Args)]
pub struct ExportArgs {
    /// The name of one of your packs, or any folder of levels
    #[arg(value_parser = path_argument::any())]
    pack: PathBuf,
    /// The file to write, a folder to put it in, or - for standard output
    #[arg(long, value_name = "FILE", value_parser = path_argument::any())]
    out: PathBuf,
    /// Another name for it, in the file
    #[arg(long, value_parser = parse_pack_name)]
    name: Option<String>,
    /// Its author, who is remembered for the next export
    #[arg(long, value_name = "NAME", value_parser = normalize_name)]
    author: Option<String>,
    #[command(flatten)]
    limit: SearchLimit,
}

impl ExportArgs {
    pub(super) fn run(self, options: &GlobalOptions) -> Result<ExitStatus> {
        let pack = self.read_pack(options)?;
        let mut contents = pack.to_contents()?;
        if let Some(name) = &self.name {
            contents.rename(name);
        }
        if let Some(author) = &self.author {
            contents.author.clone_from(author);
        }

        // A false claim stops the export. A level that is too hard to prove only gets a warning.
        let audit = self.limit.with_budget(|budget| audit_pack(&contents, donors::find_room_in_pack, budget));
        if !audit.problems.is_empty() {
            audit.problems.iter().for_each(print_error);
            print_error("nothing was written; mend those levels, or save them in the editor");
            return Ok(ExitStatus::Negative);
        }
        for title in audit.unproved_titles {
            print_error(format!(
                "{title}: the solver gave up, so it goes unproved; try a larger --max-states"
            ));
        }

        if let Some(author) = &self.author
            && let Err(error) = export::remember_author(DISK, &pack.folder, author)
        {
            print_error(format!("the author cannot be remembered, so name them next time too: {error}"));
        }

        let export = Export { files: DISK, folder: &pack.folder, pack: &contents, now: Clock::SYSTEM.now() };
        if self.out == Path::new("-") {
            print_line(export.to_text()?.trim_end());
        } else {
            let file = export.write_to(&self.out, MayReplace::AnyPack)?;
            print_summary(&contents, &file, options);
        }
        Ok(ExitStatus::Success)
    }

    /// Reads the pack to export. A folder takes precedence over one of the player's packs of the same name.
    fn read_pack(&self, options: &GlobalOptions) -> Result<OwnPack> {
        if self.pack.is_dir() {
            return Ok(PackName::from_folder(DISK, &self.pack).read(DISK));
        }
        Ok(options.store().library.pack_named(&self.pack)?.read(DISK))
    }
}

fn print_summary(contents: &PackContents, file: &Path, options: &GlobalOptions) {
    let PackContents { name, author, .. } = contents;
    let level_count = contents.levels().count();
    if options.json {
        print_json(json!({
            "file": file.to_string_lossy(),
            "levels": level_count,
            "pack": name,
            "author": author,
        }));
    } else {
        let levels = pluralize(level_count, "level");
        print_line(format!("Wrote {}, {levels}, to {}", name_with_author(name, author), display_path(file)));
    }
}
