//! `salo pack install`: adds a pack or a single level to the player's levels.
//!
//! Installing a newer version of a pack replaces the old one. If anything could be lost by that, such as the
//! player's own edits, they are asked first.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::{Value, json};

use super::parse_pack_name;
use crate::cli::json::print_json;
use crate::cli::{ExitStatus, GlobalOptions, path_argument};
use crate::clock::Clock;
use crate::error::{Error, Result, display_path};
use crate::games::Level;
use crate::games::pack::PackContents;
use crate::output::{print_error, print_line};
use crate::store::Store;
use crate::store::incoming::IncomingLevels;
use crate::store::library::install::rename_if_loose;
use crate::store::library::packs::LOOSE_LEVELS;
use crate::store::library::update::{ExistingPack, LevelDiff, Relation};
use crate::text::{name_to_id, pluralize};
use crate::words::packs::{self, name_with_author};

#[derive(Args)]
pub struct InstallArgs {
    /// A pack file, a folder, a zip or tar archive, a level file or a share code
    #[arg(value_parser = path_argument::input())]
    source: PathBuf,
    /// Install a pack under another name
    #[arg(long, value_parser = parse_pack_name)]
    name: Option<String>,
    /// Replace a pack of the same name, even if it is newer or you have changed it
    #[arg(long)]
    replace: bool,
}

impl InstallArgs {
    pub(super) fn run(self, options: &GlobalOptions) -> Result<ExitStatus> {
        let store = options.store_with_data_dir()?;
        let pack = match IncomingLevels::read(&self.source, Clock::SYSTEM.now())? {
            IncomingLevels::Pack(pack) => pack,
            // With `--name`, a single level becomes a pack of its own.
            IncomingLevels::Level(level) if let Some(name) = &self.name => {
                PackContents::from_level(name, *level)
            }
            IncomingLevels::Level(level) => return install_level(&level, &store, options),
        };
        self.install_pack(pack, &store, options)
    }

    fn install_pack(
        &self,
        mut pack: PackContents,
        store: &Store,
        options: &GlobalOptions,
    ) -> Result<ExitStatus> {
        if let Some(name) = &self.name {
            pack.rename(name);
        }
        rename_if_loose(&mut pack);

        let existing = store.library.find_existing_pack(&pack);
        let diff_lines = match &existing {
            Some(existing) => packs::describe_diff(existing, &store.progress.read_and_repair()),
            None => Vec::new(),
        };
        let (verb, folder) = match &existing {
            None => ("Installed", store.library.lock()?.install(&pack, None)?),
            Some(existing) if existing.relation == Relation::Same => {
                ("You already have", existing.pack.folder.clone())
            }
            Some(existing) => {
                if !self.replace && !confirm_replacing(existing, &diff_lines)? {
                    print_error("nothing was installed; to keep both, add --name NAME");
                    return Ok(ExitStatus::Negative);
                }
                ("Replaced", store.library.lock()?.install(&pack, Some(existing))?)
            }
        };

        if options.json {
            let diff = existing.map(|existing| existing.diff).unwrap_or_default();
            print_json(installed_pack_to_json(&pack, &folder, diff));
        } else {
            let name = name_with_author(&pack.name, &pack.author);
            let levels = pluralize(pack.levels().count(), "level");
            print_line(format!("{verb} {name}: {levels}. To play: salo play {}", name_to_id(&pack.name)));
            diff_lines.into_iter().for_each(print_line);
        }
        Ok(ExitStatus::Success)
    }
}

/// Returns whether `existing` may be replaced.
///
/// If replacing it needs confirmation, this prints `diff_lines` and asks the player. It fails instead if standard
/// input is not a terminal.
fn confirm_replacing(existing: &ExistingPack, diff_lines: &[String]) -> Result<bool> {
    let Some(reason) = packs::reason_to_confirm(existing) else { return Ok(true) };
    if !io::stdin().is_terminal() {
        let cause = format!("{reason}; add --replace, or --name NAME to keep both");
        return Err(Error::at(&existing.pack.folder, cause));
    }

    diff_lines.iter().for_each(print_error);
    let _ = write!(io::stderr(), "salo: {reason}. Replace it? [y/N] ");
    let mut answer = String::new();
    let _ = io::stdin().read_line(&mut answer);
    Ok(matches!(answer.trim().to_lowercase().as_str(), "y" | "yes"))
}

fn installed_pack_to_json(pack: &PackContents, folder: &Path, diff: LevelDiff) -> Value {
    let LevelDiff { added, changed, reworded, removed } = diff;
    let changed_titles: Vec<_> = changed.into_iter().map(|(title, _)| title).collect();
    json!({
        "pack": pack.name,
        "levels": pack.levels().count(),
        "folder": folder.to_string_lossy(),
        "added": added,
        "changed": changed_titles,
        "reworded": reworded,
        "removed": removed,
    })
}

/// Adds `level` to the player's loose levels, which are those in no pack.
fn install_level(level: &Level, store: &Store, options: &GlobalOptions) -> Result<ExitStatus> {
    let file = store.library.lock()?.add_level(level)?;
    if options.json {
        print_json(json!({ "pack": LOOSE_LEVELS, "levels": 1, "file": file.to_string_lossy() }));
    } else {
        print_line(format!("Added {} to {LOOSE_LEVELS}: {}", level.about().title, display_path(&file)));
    }
    Ok(ExitStatus::Success)
}
