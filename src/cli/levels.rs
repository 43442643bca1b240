//! `salo levels`

use serde_json::{Value, json};

use super::{Answer, Options};
use crate::error::Result;
use crate::format;
use crate::games::Game;
use crate::games::path::PathKind;
use crate::games::progress::Progress;
use crate::output::{complain, say};
use crate::store::Store;
use crate::store::built_in;
use crate::store::entry::Entry;
use crate::store::entry::World;
use crate::words::{levels, notices};

pub(super) fn run(options: &Options) -> Result<Answer> {
    let progress = match options.paths().map(Store::at) {
        Ok(store) => {
            store.read_progress().inspect(|_| notices::take(&store).into_iter().for_each(complain))?
        }
        Err(error) => {
            complain(error);
            Progress::default()
        }
    };
    if options.json {
        let worlds = Game::ALL.into_iter().flat_map(|game| &built_in::campaign(game).worlds);
        say(Value::from_iter(
            worlds.flat_map(|world| world.entries.iter().map(|entry| row(world, entry, &progress))),
        ));
    } else {
        levels::list(&progress).into_iter().for_each(say);
    }
    Ok(Answer::Yes)
}

fn row(world: &World, entry: &Entry, progress: &Progress) -> Value {
    let (level, best) = (&entry.level, progress.best(format::fingerprint(&entry.level)));
    json!({
        "id": entry.id(),
        "game": level.game().id(),
        "world": world.title,
        "number": entry.label(),
        "path": entry.path().map(PathKind::name),
        "title": level.about().title,
        "par": level.par().map(|par| par.acts),
        "windows": level.par().map(|par| par.windows),
        "solved": best.is_some(),
        "best": best.map(|best| best.score.acts),
        "best_windows": best.map(|best| best.score.windows),
        "helped": best.map(|best| best.helped),
    })
}
