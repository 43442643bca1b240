//! The list of levels that `salo levels` and plain mode print, with the player's progress in each.

use std::path::PathBuf;

use super::packs::SOLVED_EARLIER;
use crate::error::{Result, display_path};
use crate::format;
use crate::games::pack::EarlierVersions;
use crate::games::path_kind::PathKind;
use crate::games::progress::Progress;
use crate::games::salo::crates::Crates;
use crate::games::salo::filter::RoomFilter;
use crate::games::salo::level::{Color, SwitchKind};
use crate::games::{Game, Level};
use crate::play::journey::Journey;
use crate::store::built_in;
use crate::store::entry::{LevelEntry, World};
use crate::store::library::packs::{LOOSE_LEVELS, OwnPack};
use crate::text::{capitalize, pluralize};

/// A few filters for the list of rooms, from which the player can guess the rest.
pub const FILTER_EXAMPLES: &str = "red A, timer 9, wall a2, 2 crates, 7,3 or a title";

/// Returns the built-in worlds, each with its game. The ninth world is left out until a room of it has been solved.
pub fn known_worlds(progress: &Progress) -> Vec<(Game, &'static World)> {
    let pocket_world = built_in::pocket_world();
    let is_solved = |room: &LevelEntry| progress.best(format::fingerprint(&room.level)).is_some();
    let mut worlds = Vec::new();
    for game in Game::ALL {
        worlds.extend(built_in::campaign(game).worlds.iter().map(|world| (game, world)));
        if game == Game::Salo && pocket_world.entries.iter().any(is_solved) {
            worlds.push((game, pocket_world));
        }
    }
    worlds
}

/// Lists the rooms of Salo that the player knows of and `filter` accepts, each with its id and its things.
pub fn list_matching(filter: &RoomFilter, journey: &Journey) -> Vec<String> {
    let campaign = journey.known_campaign();
    let matching = campaign.entries().filter(|room| filter.accepts(&room.level, &room.name()));
    let describe = |room: &LevelEntry| {
        let things: Vec<String> =
            Color::ALL.into_iter().filter_map(|color| list_things(&room.level, color)).collect();
        format!("{}, id {}. {}", room.name(), room.id().unwrap_or_default(), things.join(" "))
    };
    matching.map(describe).collect()
}

/// Lists a Salo room's things of one color: "Red: timer A (10), wall a, 2 crates." Returns `None` if it has none.
pub fn list_things(level: &Level, color: Color) -> Option<String> {
    let Level::Salo(room) = level else { return None };
    let mut names = Vec::new();
    for tile in room.switch_and_wall_tiles().filter(|tile| room.color_of(*tile) == Some(color)) {
        names.push(match room.switch_kind(tile) {
            Some(SwitchKind::Timer(steps)) => format!("{} ({steps})", room.name_of(tile)),
            _ => room.name_of(tile),
        });
    }
    let crates = room.side_indexes().map(|side| Crates::at_start(room, side).cells(color).count()).max();
    names.extend(crates.filter(|count| *count > 0).map(|count| pluralize(count, "crate")));
    names.extend(room.paints.iter().any(|paint| paint.color == color).then(|| "paint".to_owned()));
    (!names.is_empty()).then(|| format!("{}: {}.", capitalize(color.name()), names.join(", ")))
}

/// Lists the built-in levels and then those of `packs`, with a heading for each world and a line for each level.
pub fn list_with_progress(journey: &Journey, packs: &[OwnPack]) -> Vec<String> {
    let progress = &journey.progress;
    let mut lines = Vec::new();
    for (game, world) in known_worlds(progress) {
        lines.push(format!("{}: {}", game.title(), world.title));
        for entry in world.entries.iter().filter(|entry| !journey.is_hidden(entry)) {
            lines.push(format_row(
                entry.id().unwrap_or_default(),
                entry,
                progress,
                &EarlierVersions::default(),
            ));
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
    let best = describe_best(level, progress, earlier);
    format!("  {label:<5} {id:<22} {title:<22} {path:<6} {par:<7} {best}").trim_end().to_owned()
}

/// Describes the player's best result in a level. The text is empty if they have solved no version of it.
fn describe_best(level: &Level, progress: &Progress, earlier: &EarlierVersions) -> String {
    let (game, fingerprint) = (level.game(), format::fingerprint(level));
    match progress.best(fingerprint) {
        Some(_) if level.as_pocket_room().is_some() => "solved".to_owned(),
        Some(best) if best.helped && best.ever_unaided => {
            format!("solved unaided, and in {} with help", game.describe_score(best.score))
        }
        Some(best) if best.helped => format!("solved in {}, with help", game.describe_score(best.score)),
        Some(best) => format!("solved in {}", game.describe_score(best.score)),
        None if earlier.is_only_solved_earlier(fingerprint, progress) => SOLVED_EARLIER.to_owned(),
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
