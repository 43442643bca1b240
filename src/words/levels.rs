//! The list of levels, with progress.

use std::path::PathBuf;

use super::packs::SOLVED_EARLIER;
use crate::error::{Result, display_path};
use crate::format;
use crate::games::Game;
use crate::games::pack::EarlierVersions;
use crate::games::path_kind::PathKind;
use crate::games::progress::Progress;
use crate::store::built_in;
use crate::store::entry::Entry;
use crate::store::library::packs::{LOOSE_LEVELS, OwnPack};

/// The built-in ones, and then those of `packs`.
pub fn list(progress: &Progress, packs: &[OwnPack]) -> Vec<String> {
    let mut lines = Vec::new();
    for game in Game::ALL {
        for world in &built_in::campaign(game).worlds {
            lines.push(format!("{}: {}", game.title(), world.title));
            lines.extend(world.entries.iter().map(|entry| {
                line(entry.id().unwrap_or_default(), entry, progress, &EarlierVersions::default())
            }));
        }
    }
    for pack in packs {
        for world in pack.filled_worlds() {
            let is_a_world = world.folder != pack.folder;
            lines.push(if is_a_world {
                format!("{}: {}", pack.name, world.title)
            } else {
                pack.name.clone()
            });
            lines.extend(
                world.levels.iter().map(|level| line(&level.id, &level.entry, progress, &pack.earlier)),
            );
        }
    }
    lines
}

fn line(id: &str, entry: &Entry, progress: &Progress, earlier: &EarlierVersions) -> String {
    let hash = format::fingerprint(&entry.level);
    let (label, title, game) = (entry.label(), &entry.level.about().title, entry.level.game());
    let par = entry.level.par().map(|par| format!("par {}", par.acts)).unwrap_or_default();
    let best = match progress.best(hash) {
        Some(best) if best.helped && best.ever_unaided => {
            format!("solved unaided, and in {} with help", game.describe_score(best.score))
        }
        Some(best) if best.helped => format!("solved in {}, with help", game.describe_score(best.score)),
        Some(best) => format!("solved in {}", game.describe_score(best.score)),
        None if earlier.is_only_solved_earlier(hash, progress) => SOLVED_EARLIER.to_owned(),
        None => String::new(),
    };
    let path = entry.path().map_or("", PathKind::name);
    format!("  {label:<5} {id:<22} {title:<22} {path:<6} {par:<7} {best}").trim_end().to_owned()
}

/// What to say when a level has been kept, or could not be.
pub fn kept(outcome: &Result<PathBuf>) -> String {
    match outcome {
        Ok(file) => format!("Kept in {LOOSE_LEVELS}: {}", display_path(file)),
        Err(error) => format!("Not kept: {error}"),
    }
}
