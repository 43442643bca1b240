//! `salo levels`

use clap::Args;
use serde_json::{Value, json};

use super::json::say_json;
use super::{Answer, Options};
use crate::error::Result;
use crate::format;
use crate::games::Game;
use crate::games::path_kind::PathKind;
use crate::games::progress::Progress;
use crate::output::{print_error, print_line};
use crate::store::built_in;
use crate::store::entry::Entry;
use crate::store::library::packs::OwnPack;
use crate::words::{levels, notices};

#[derive(Args)]
pub struct Levels {
    /// List your own packs too
    #[arg(long)]
    all: bool,
}

impl Levels {
    pub(super) fn run(self, options: &Options) -> Result<Answer> {
        options.paths().err().into_iter().for_each(print_error);
        let store = options.store();
        let (progress, packs) =
            (store.progress.try_read()?, if self.all { store.library.packs() } else { Vec::new() });
        notices::take(&store).into_iter().for_each(print_error);
        packs.iter().flat_map(|pack| &pack.skipped).for_each(|fault| print_error(format!("skipped {fault}")));
        if options.json {
            let worlds = Game::ALL.into_iter().flat_map(|game| &built_in::campaign(game).worlds);
            let rows = worlds
                .flat_map(|world| world.entries.iter().map(|entry| row(&world.title, entry, &progress)));
            say_json(Value::from_iter(rows.chain(packs.iter().flat_map(|pack| own_rows(pack, &progress)))));
        } else {
            levels::list(&progress, &packs).into_iter().for_each(print_line);
        }
        Ok(Answer::Yes)
    }
}

fn own_rows(pack: &OwnPack, progress: &Progress) -> Vec<Value> {
    let mut rows = Vec::new();
    for (world, level) in
        pack.worlds.iter().flat_map(|world| world.levels.iter().map(move |level| (world, level)))
    {
        let mut row = row(&world.title, &level.entry, progress);
        (row["id"], row["pack"]) = (json!(level.id), json!(pack.name));
        row["file"] = json!(level.path.to_string_lossy());
        row["solved_earlier"] =
            json!(pack.earlier.is_only_solved_earlier(format::fingerprint(&level.entry.level), progress));
        rows.push(row);
    }
    rows
}

fn row(world: &str, entry: &Entry, progress: &Progress) -> Value {
    let (level, best) = (&entry.level, progress.best(format::fingerprint(&entry.level)));
    json!({
        "id": entry.id(),
        "game": level.game().id(),
        "pack": null,
        "file": null,
        "world": world,
        "number": entry.label(),
        "path": entry.path().map(PathKind::name),
        "title": level.about().title,
        "par": level.par().map(|par| par.acts),
        "windows": level.par().map(|par| par.windows),
        "solved": best.is_some(),
        "solved_earlier": false,
        "best": best.map(|best| best.score.acts),
        "best_windows": best.map(|best| best.score.windows),
        "helped": best.map(|best| best.helped),
        "unaided": best.map(|best| best.ever_unaided),
    })
}
