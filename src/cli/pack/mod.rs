//! `salo pack`: manages packs, which are named sets of levels that players send to each other.
//!
//! `export.rs` and `install.rs` hold those two commands, and `list` and `remove` are here. The work on the
//! player's files is done by [`crate::store::library`].

mod export;
mod install;

use std::path::{Path, PathBuf};

use clap::Subcommand;
use serde_json::{Value, json};

use super::json::print_json;
use super::levels::warn_of_skipped_files;
use super::{ExitStatus, GlobalOptions, path_argument};
use crate::error::Result;
use crate::format::fingerprint;
use crate::format::pack::normalize_name;
use crate::output::print_line;
use crate::play::journey::{Journey, SolvedCount};
use crate::store::files::DISK;
use crate::store::library::packs::OwnPack;
use crate::text::pluralize;
use crate::words::packs::{self, name_with_author};

#[derive(Subcommand)]
pub enum PackCommand {
    /// Write a pack as one text file, to send to a friend
    Export(export::ExportArgs),
    /// Add a pack file, a folder, an archive, a level file or a share code to your levels
    Install(install::InstallArgs),
    /// List your packs, with progress
    List,
    /// Take a pack out of your levels. Its progress stays
    Remove {
        /// Its name, or its folder
        #[arg(value_parser = path_argument::any())]
        pack: PathBuf,
    },
}

impl PackCommand {
    pub(super) fn run(self, options: &GlobalOptions) -> Result<ExitStatus> {
        match self {
            Self::Export(args) => args.run(options),
            Self::Install(args) => args.run(options),
            Self::List => list(options),
            Self::Remove { pack } => remove(&pack, options),
        }
    }
}

fn list(options: &GlobalOptions) -> Result<ExitStatus> {
    let store = options.store_with_data_dir()?;
    let packs = store.library.packs();
    let journey = Journey::read(&store);
    warn_of_skipped_files(&packs);

    if options.json {
        print_json(packs.iter().map(|pack| pack_to_json(pack, &journey)).collect());
    } else if packs.is_empty() {
        print_line("You have no packs. `salo edit` makes a level, and `salo pack install` adds a friend's.");
    } else {
        for pack in &packs {
            print_line(describe_pack(pack, &journey));
        }
    }
    Ok(ExitStatus::Success)
}

fn remove(name: &Path, options: &GlobalOptions) -> Result<ExitStatus> {
    let store = options.store_with_data_dir()?;
    let pack = store.library.pack_named(name)?.read(DISK);
    store.library.lock()?.delete_pack(&pack)?;

    if options.json {
        print_json(json!([pack_to_json(&pack, &Journey::read(&store))]));
    } else {
        let levels = pluralize(pack.levels().count(), "level");
        let how_to_undo = "To take it back, open Editor, My levels and packs, and undo";
        print_line(format!("Removed {}, {levels}. Your progress stays. {how_to_undo}.", pack.name));
    }
    Ok(ExitStatus::Success)
}

/// Returns the pack's line in `salo pack list`.
fn describe_pack(pack: &OwnPack, journey: &Journey) -> String {
    let SolvedCount { solved, total } = count_solved(pack, journey);
    let name = name_with_author(&pack.name, pack.likely_author());
    let mut line = format!("{name}: {}, {solved} solved", pluralize(total, "level"));

    let solved_earlier = count_solved_earlier(pack, journey);
    if solved_earlier > 0 {
        line += &format!("; of {solved_earlier} you {}", packs::SOLVED_EARLIER);
    }
    line
}

fn pack_to_json(pack: &OwnPack, journey: &Journey) -> Value {
    let SolvedCount { solved, total } = count_solved(pack, journey);
    let author = Some(pack.likely_author()).filter(|name| !name.is_empty());
    json!({
        "pack": pack.name,
        "levels": total,
        "solved": solved,
        "solved_earlier": count_solved_earlier(pack, journey),
        "author": author,
        "folder": pack.folder.to_string_lossy(),
    })
}

fn count_solved(pack: &OwnPack, journey: &Journey) -> SolvedCount {
    journey.count_solved(pack.levels().map(|level| &level.entry))
}

/// Counts the levels that the player has solved only as they were in an earlier version of the pack.
fn count_solved_earlier(pack: &OwnPack, journey: &Journey) -> usize {
    pack.levels()
        .filter(|level| {
            pack.earlier_versions.is_only_solved_earlier(fingerprint(&level.entry.level), &journey.progress)
        })
        .count()
}

/// Parses the value of `--name`.
fn parse_pack_name(text: &str) -> std::result::Result<String, String> {
    let name = normalize_name(text)?;
    if name.is_empty() {
        return Err("it is empty".to_owned());
    }
    Ok(name)
}
