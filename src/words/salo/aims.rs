//! What a hint tells the player to aim for: where to be, and with what.

use super::room::slot_name;
use crate::games::grid::Pos;
use crate::games::salo::level::{Color, Kind, Level, Tile};
use crate::games::salo::rules::Window;
use crate::games::salo::things::Things;
use crate::play::salo::hint::{Aim, Goal};
use crate::text::{count, list};
use crate::words::voice::Voice;

pub fn phrase(aim: &Aim, level: &Level, voice: &Voice) -> String {
    let Aim { window, cell, .. } = aim;
    let marked = match voice {
        Voice::Keys(_) => "the marked cell".to_owned(),
        Voice::Words => format!("({}, {})", cell.x, cell.y),
    };
    let place =
        landmark(window.side, *cell, level).map_or(marked.clone(), |near| format!("{marked}, {near}"));
    let fresh = Things::new(level, window.side);
    let red = differences(&fresh, &window.things, Color::Red, window, level);
    let with = if red.is_empty() { "the red things as they began".to_owned() } else { list(&red, "and") };
    match &aim.goal {
        Goal::Save { slot } if window.color == Color::Red && red.is_empty() => {
            format!("you will want to come back to {place}. Let {} remember it", slot_name(level, *slot))
        }
        Goal::Save { .. } if window.color == Color::Red => {
            format!("get to {place}, with {with}, and save there")
        }
        Goal::Save { slot } => {
            format!(
                "you want {} to lead to {place}, with {with}. A blue save can see to that",
                slot_name(level, *slot)
            )
        }
        Goal::SaveAndLoad { loaded } => {
            let reset = differences(&window.things, &loaded.things, Color::Blue, window, level);
            let with = list(red.iter().chain(&reset), "and");
            let with = if with.is_empty() { "everything as it began" } else { &with };
            let save = if *cell == window.at { "A save" } else { "A blue save" };
            format!("you want to be at {place}, with {with}. {save} and a load can see to that")
        }
        Goal::Load { slot } => {
            format!("{} already has what you need, and will put you at {place}", slot_name(level, *slot))
        }
        Goal::Door => "no more saving is needed: reach the door with every switch on".to_owned(),
    }
}

/// How the things of one color are in `now`, where that is not as in `before`.
fn differences(before: &Things, now: &Things, color: Color, window: &Window, level: &Level) -> Vec<String> {
    let is_changed =
        |tile: &Tile| level.color_of(*tile) == Some(color) && now.state_of(*tile) != before.state_of(*tile);
    let stated = |tile| format!("{} {}", level.name_of(tile), state(tile, now.state_of(tile) > 0, level));
    let crates = crates(before, now, color, window.side, level);
    level.things().filter(is_changed).map(stated).chain(crates).collect()
}

/// A player thinks of a wall as open, and not as off.
fn state(tile: Tile, is_on: bool, level: &Level) -> &'static str {
    let [off, on] = match tile {
        Tile::Switch(index) => match level.switches[usize::from(index)].kind {
            Kind::Lever => ["off", "on"],
            Kind::Button | Kind::Plate => ["up", "down"],
            Kind::Timer(_) => ["run out", "running"],
        },
        _ => ["open", "shut"],
    };
    if is_on { on } else { off }
}

fn crates(before: &Things, now: &Things, color: Color, side: u8, level: &Level) -> Option<String> {
    let name = format!("{} crate", color.name());
    let placed = |at| format!("a {name} {}", landmark(side, at, level).unwrap_or_else(|| "moved".to_owned()));
    let moved = list(now.crates.cells(color).filter(|at| !before.crates.has(color, *at)).map(placed), "and");
    match before.crates.cells(color).count().saturating_sub(now.crates.cells(color).count()) {
        _ if !moved.is_empty() && color == Color::Blue => Some(format!("the {name} back where it began")),
        _ if !moved.is_empty() => Some(moved),
        // A blue one that a load erases was red once, and has been told of as that.
        _ if color == Color::Blue => None,
        0 => None,
        gone => Some(format!("{} gone", count(gone, &name))),
    }
}

fn landmark(side: u8, at: Pos, level: &Level) -> Option<String> {
    let things = level
        .side(side)
        .tiles
        .iter()
        .filter(|(_, tile)| !matches!(tile, Tile::Floor | Tile::Rock | Tile::Crate(_)));
    let rank = |(cell, tile): &(Pos, Tile)| (cell.distance(at), matches!(tile, Tile::Wall(_)));
    let (cell, tile) = things.min_by_key(rank)?;
    let relation = match cell.distance(at) {
        0 if matches!(tile, Tile::Wall(_)) => "in",
        0 => "on",
        1 => "beside",
        2 => "near",
        _ => return None,
    };
    Some(format!("{relation} {}", level.name_of(tile)))
}
