//! `salo levels`

use serde_json::{Value, json};

use super::output::{complain, say};
use super::{Answer, Options};
use crate::error::Result;
use crate::format;
use crate::games::Game;
use crate::games::progress::Progress;
use crate::store::Store;
use crate::store::built_in;
use crate::store::entry::Entry;
use crate::store::entry::World;

pub(super) fn run(options: &Options) -> Result<Answer> {
    let progress = match options.paths().map(Store::at) {
        Ok(store) => {
            store.read_progress().inspect(|_| store.take_notices().into_iter().for_each(complain))?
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
        print(&progress);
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
        "title": level.about().title,
        "par": level.par().map(|par| par.acts),
        "windows": level.par().map(|par| par.windows),
        "solved": best.is_some(),
        "best": best.map(|best| best.score.acts),
        "best_windows": best.map(|best| best.score.windows),
        "helped": best.map(|best| best.helped),
    })
}

pub fn print(progress: &Progress) {
    for game in Game::ALL {
        for world in &built_in::campaign(game).worlds {
            say(format!("{}: {}", game.title(), world.title));
            for entry in &world.entries {
                let (level, label, id) = (&entry.level, entry.label(), entry.id());
                let par = level.par().map(|par| format!("par {}", par.acts)).unwrap_or_default();
                let best = progress.best(format::fingerprint(level)).map(|best| {
                    format!(
                        "solved in {}{}",
                        game.describe(best.score),
                        if best.helped { ", with help" } else { "" }
                    )
                });
                let (id, title) = (id.unwrap_or_default(), &level.about().title);
                say(format!("  {label:<5} {id:<22} {title:<22} {par:<7} {}", best.unwrap_or_default())
                    .trim_end());
            }
        }
    }
}
