//! `salo levels`: lists the levels, each with the player's best result.

use clap::Args;
use serde_json::{Value, json};

use super::json::print_json;
use super::{ExitStatus, GlobalOptions};
use crate::error::Result;
use crate::format;
use crate::games::path_kind::PathKind;
use crate::games::progress::Progress;
use crate::output::{print_error, print_line};
use crate::play::journey::Journey;
use crate::store::entry::LevelEntry;
use crate::store::library::packs::OwnPack;
use crate::words::{levels, notices};

#[derive(Args)]
pub struct LevelsArgs {
    /// List your own packs too
    #[arg(long)]
    all: bool,
}

impl LevelsArgs {
    pub(super) fn run(self, options: &GlobalOptions) -> Result<ExitStatus> {
        // The built-in levels can be listed without a data directory, so this is only a warning.
        if let Err(error) = options.paths() {
            print_error(error);
        }
        let store = options.store();
        let progress = store.progress.try_read_and_repair()?;
        let packs = if self.all { store.library.packs() } else { Vec::new() };
        notices::drain_messages(&store).into_iter().for_each(print_error);
        warn_of_skipped_files(&packs);

        if options.json {
            let mut rows = built_in_rows(&progress);
            rows.extend(packs.iter().flat_map(|pack| pack_rows(pack, &progress)));
            print_json(Value::from(rows));
        } else {
            levels::list_with_progress(&Journey::read(&store), &packs).into_iter().for_each(print_line);
        }
        Ok(ExitStatus::Success)
    }
}

/// Prints a warning for each file in `packs` that could not be read as a level.
pub fn warn_of_skipped_files(packs: &[OwnPack]) {
    for error in packs.iter().flat_map(|pack| &pack.skipped) {
        print_error(format!("skipped {error}"));
    }
}

/// Returns a JSON object for each level of both campaigns.
fn built_in_rows(progress: &Progress) -> Vec<Value> {
    let mut rows = Vec::new();
    for (_, world) in levels::known_worlds(progress) {
        rows.extend(world.entries.iter().map(|entry| level_row(&world.title, entry, progress)));
    }
    rows
}

/// Returns a JSON object for each level in one of the player's packs.
fn pack_rows(pack: &OwnPack, progress: &Progress) -> Vec<Value> {
    let mut rows = Vec::new();
    for world in &pack.worlds {
        for level in &world.levels {
            let fingerprint = format::fingerprint(&level.entry.level);
            let mut row = level_row(&world.title, &level.entry, progress);
            row["id"] = json!(level.id);
            row["pack"] = json!(pack.name);
            row["file"] = json!(level.path.to_string_lossy());
            row["solved_earlier"] =
                json!(pack.earlier_versions.is_only_solved_earlier(fingerprint, progress));
            rows.push(row);
        }
    }
    rows
}

/// Returns the JSON object for a level. [`pack_rows`] fills in the keys that only apply to a level in a pack.
fn level_row(world: &str, entry: &LevelEntry, progress: &Progress) -> Value {
    let level = &entry.level;
    let win = progress.best(format::fingerprint(level));
    let best = win.filter(|_| level.as_pocket_room().is_none());
    json!({
        "id": entry.id(),
        "game": level.game().id(),
        "pack": null,
        "file": null,
        "world": world,
        "number": entry.label(),
        "path": entry.path_kind().map(PathKind::name),
        "title": level.about().title,
        "par": level.par().map(|par| par.acts),
        "windows": level.par().map(|par| par.windows),
        "solved": win.is_some(),
        "solved_earlier": false,
        "best": best.map(|best| best.score.acts),
        "best_windows": best.map(|best| best.score.windows),
        "helped": best.map(|best| best.helped),
        "unaided": best.map(|best| best.ever_unaided),
    })
}
