//! The list of levels that `salo levels` and plain mode print, with the player's progress in each.

use std::path::PathBuf;

use super::packs::SOLVED_EARLIER;
use crate::error::{Result, display_path};
use crate::format;
use crate::games::pack::EarlierVersions;
use crate::games::path_kind::PathKind;
use crate::games::progress::Progress;
use crate::games::{Fingerprint, Game};
use crate::store::built_in;
use crate::store::entry::LevelEntry;
use crate::store::library::packs::{LOOSE_LEVELS, OwnPack};

/// Lists the built-in levels and then those of `packs`, with a heading for each world and a line for each level.
pub fn list_with_progress(progress: &Progress, packs: &[OwnPack]) -> Vec<String> {
    let mut lines = Vec::new();
    for game in Game::ALL {
        let campaign = built_in::campaign(game);
        for world in &campaign.worlds {
            lines.push(format!("{}: {}", game.title(), world.title));
            for entry in &world.entries {
                lines.push(format_row(
                    entry.id().unwrap_or_default(),
                    entry,
                    progress,
                    &campaign.earlier_versions,
                ));
            }
        }
    }

    for pack in packs {
        for world in pack.non_empty_worlds() {
            if world.folder == pack.folder {
                lines.push(pack.name.clone());
            } else {
                lines.push(format!("{}: {}", pack.name, world.title));
            }
            for level in &world.levels {
                lines.push(format_row(&level.id, &level.entry, progress, &pack.earlier_versions));
            }
        }
    }
    lines
}

/// Formats one level as a row of aligned columns.
fn format_row(id: &str, entry: &LevelEntry, progress: &Progress, earlier: &EarlierVersions) -> String {
    let level = &entry.level;
    let label = entry.label();
    let title = &level.about().title;
    let path = entry.path_kind().map_or("", PathKind::name);
    let par = level.par().map(|par| format!("par {}", par.acts)).unwrap_or_default();
    let best = describe_best(level.game(), format::fingerprint(level), progress, earlier);
    format!("  {label:<5} {id:<22} {title:<22} {path:<6} {par:<7} {best}").trim_end().to_owned()
}

/// Describes the player's best result in a level. The text is empty if they have solved no version of it.
fn describe_best(game: Game, level: Fingerprint, progress: &Progress, earlier: &EarlierVersions) -> String {
    match progress.best(level) {
        Some(best) if best.helped && best.ever_unaided => {
            format!("solved unaided, and in {} with help", game.describe_score(best.score))
        }
        Some(best) if best.helped => format!("solved in {}, with help", game.describe_score(best.score)),
        Some(best) => format!("solved in {}", game.describe_score(best.score)),
        None if earlier.is_only_solved_earlier(level, progress) => SOLVED_EARLIER.to_owned(),
        None => String::new(),
    }
}

/// Describes the outcome of adding the level in play to the player's own levels.
pub fn describe_added_level(outcome: &Result<PathBuf>) -> String {
    match outcome {
        Ok(file) => format!("Kept in {LOOSE_LEVELS}: {}", display_path(file)),
        Err(error) => format!("Not kept: {error}"),
    }
}
