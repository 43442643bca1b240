//! Tests of a room's quality, for the generator, the editor and the campaign's tests.
//!
//! A good room has no decoration. A part is *idle* if the room is the same puzzle without it. To find out, we
//! remove the part and ask the solver whether the simpler room has the best score that we then expect.

use super::ban::Ban;
use super::level::{SaloLevel, Side, SwitchKind, Tile};
use super::solve::{Limits, score_within};
use crate::games::Score;
use crate::games::grid::{Pos, Spot, Symmetry};
use crate::games::search::{BudgetMeter, GaveUp};

/// Returns the idle parts of a room whose best score is `best`.
pub fn idle_parts(level: &SaloLevel, best: Score, meter: &mut BudgetMeter) -> Result<Vec<Part>, GaveUp> {
    let mut idle = Vec::new();
    for simpler in simplifications(level, best) {
        if has_best_score(&simpler.level, simpler.score, meter)? {
            idle.push(simpler.removed);
        }
    }
    Ok(idle)
}

/// A part that could be removed from a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// All the cells of one wall, crate or paint key, and the tile that would replace them.
    Key { tile: Tile, filler: Tile },
    /// The switch with this index, along with its walls.
    Switch(u8, IdleReason),
    /// One cell of a key that has several.
    Cell(Spot),
    /// The highest-numbered slot of a room that has several.
    LastSlot,
    /// The side with this index.
    Side(u8),
}

/// Why a switch would add nothing to a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IdleReason {
    /// The player need not spend an act on it.
    NeverNeeded,
    /// It is a lever that only adds one act: without it, the room's best score is exactly one act lower.
    OnlyPulledOnTheWay,
}

impl Part {
    /// Returns the part's key in the level file, if the part is a whole key.
    pub fn key(self, level: &SaloLevel) -> Option<char> {
        match self {
            Self::Key { tile, .. } => Some(level.glyph(tile)),
            Self::Switch(index, _) => Some(level.glyph(Tile::Switch(index))),
            Self::Cell(_) | Self::LastSlot | Self::Side(_) => None,
        }
    }

    /// Describes an idle part to the room's author, such as "wall a (rock would do)".
    pub fn describe(self, level: &SaloLevel) -> String {
        match self {
            Self::Key { tile, filler } => {
                format!("{} ({} would do)", level.name_of(tile), level.name_of(filler))
            }
            Self::Switch(index, reason) => {
                let reason = match reason {
                    IdleReason::NeverNeeded => "never needed",
                    IdleReason::OnlyPulledOnTheWay => "must be pulled, but with no trick",
                };
                format!("{} ({reason})", level.name_of(Tile::Switch(index)))
            }
            Self::Cell(spot) => {
                format!("{} at ({}, {})", level.name_of(level.designed_tile(spot)), spot.at.x, spot.at.y)
            }
            Self::LastSlot => format!("slot {}", level.slots),
            Self::Side(side) => format!("side {}", side + 1),
        }
    }
}

/// A room with one part removed.
pub struct Simplification {
    pub removed: Part,
    pub level: SaloLevel,
    /// The best score that `level` has if the removed part was idle.
    pub score: Score,
}

/// Returns each way to remove one key, switch, slot or side from a room whose best score is `best`.
pub fn simplifications(level: &SaloLevel, best: Score) -> Vec<Simplification> {
    let mut simplifications = Vec::new();

    // A switch takes its walls with it, so switches are handled separately.
    for tile in level.keyed_tiles().filter(|tile| !matches!(tile, Tile::Switch(_))) {
        for filler in [Tile::Floor, Tile::Rock] {
            let mut simpler = level.clone();
            simpler.remove_key(tile, filler);
            simplifications.push(Simplification {
                removed: Part::Key { tile, filler },
                level: simpler,
                score: best,
            });
        }
    }
    simplifications.extend((0..level.switches.len()).filter_map(|index| without_switch(level, index, best)));

    if level.slots > 1 {
        let simpler = SaloLevel { slots: level.slots - 1, ..level.clone() };
        simplifications.push(Simplification { removed: Part::LastSlot, level: simpler, score: best });
    }
    simplifications.extend(without_each_side(level, best));
    simplifications
}

/// Returns the room without each of its sides in turn, or nothing if it has only one.
///
/// The switches of a removed side stay in the table, so the door still needs them.
pub fn without_each_side(level: &SaloLevel, best: Score) -> Vec<Simplification> {
    if !level.has_several_sides() {
        return Vec::new();
    }
    let score = Score { windows: best.windows - 1, ..best };
    let without_side = |side: u8| {
        let mut simpler = level.clone();
        simpler.sides.remove(side.into());
        Simplification { removed: Part::Side(side), level: simpler, score }
    };
    level.side_indexes().map(without_side).collect()
}

/// Returns the room as if a switch were always on, with each of its walls fixed as rock or floor to match.
///
/// Returns `None` for a button or a timer that starts off. Those run out, so they are always part of the puzzle.
fn without_switch(level: &SaloLevel, index: usize, best: Score) -> Option<Simplification> {
    let switch = level.switches[index];
    let reason = match switch.kind {
        SwitchKind::Plate => IdleReason::NeverNeeded,
        SwitchKind::Lever | SwitchKind::Button | SwitchKind::Timer(_) if switch.on => IdleReason::NeverNeeded,
        SwitchKind::Lever => IdleReason::OnlyPulledOnTheWay,
        SwitchKind::Button | SwitchKind::Timer(_) => return None,
    };

    let mut simpler = level.clone();
    while let Some(wall) = simpler.walls.iter().position(|wall| wall.switch == index) {
        let is_solid_when_switch_is_on = simpler.walls[wall].on == switch.on;
        let filler = if is_solid_when_switch_is_on { Tile::Rock } else { Tile::Floor };
        simpler.remove_key(Tile::Wall(wall as u8), filler);
    }
    let tile = Tile::Switch(index as u8);
    simpler.remove_key(tile, if level.is_ground(tile) { Tile::Floor } else { Tile::Rock });

    let score = match reason {
        IdleReason::NeverNeeded => best,
        IdleReason::OnlyPulledOnTheWay => Score { acts: best.acts - 1, ..best },
    };
    Some(Simplification { removed: Part::Switch(index as u8, reason), level: simpler, score })
}

/// Returns whether the room's best score is exactly `score`. This is cheaper than solving it with no limit on acts.
pub fn has_best_score(level: &SaloLevel, score: Score, meter: &mut BudgetMeter) -> Result<bool, GaveUp> {
    if score_within(level, &Limits::from_score(score), meter)? != Some(score) {
        return Ok(false);
    }
    let fewer_windows = Limits::windows(1..=usize::from(score.windows) - 1);
    Ok(score_within(level, &fewer_windows, meter)?.is_none())
}

/// Returns whether it is impossible to win the room without saving.
pub fn needs_a_save(level: &SaloLevel, meter: &mut BudgetMeter) -> Result<bool, GaveUp> {
    // Without saves, windows cannot help each other, so there is no need to try more than one for each side.
    let limits = Limits { bans: vec![Ban::Save], ..Limits::windows(1..=level.sides.len()) };
    Ok(score_within(level, &limits, meter)?.is_none())
}

/// Returns a text that is equal for two rooms whose maps differ only by rotation, mirroring or choice of keys.
pub fn canonical_form(level: &SaloLevel) -> String {
    Symmetry::all().map(|symmetry| transformed_text(level, symmetry)).min().unwrap_or_default()
}

/// Writes out every side as it looks under `symmetry`.
fn transformed_text(level: &SaloLevel, symmetry: Symmetry) -> String {
    let mut text = String::new();
    let mut seen_switches = Vec::new();
    for side in &level.sides {
        for cell in symmetry.reading_order(&side.tiles) {
            match cell {
                Some(at) => text += &cell_text(level, side, at, &mut seen_switches),
                None => text.push('\n'),
            }
        }
    }
    text
}

/// Describes one cell without its key. Switches are numbered in the order in which they are first seen.
fn cell_text(level: &SaloLevel, side: &Side, at: Pos, seen_switches: &mut Vec<usize>) -> String {
    let tile = side.tiles.get(at);
    match tile {
        Tile::Switch(index) => {
            let switch = level.switches[usize::from(index)];
            let number = position_or_push(seen_switches, index.into());
            format!("{:?}", (number, switch.kind, switch.color, switch.on))
        }
        Tile::Wall(index) => {
            let wall = level.walls[usize::from(index)];
            let number = position_or_push(seen_switches, wall.switch);
            format!("{:?}", (number, wall.color, wall.on))
        }
        Tile::Rock | Tile::Floor | Tile::Door | Tile::Paint(_) | Tile::Crate(_) => {
            if at == side.start {
                "@".to_owned()
            } else {
                level.name_of(tile)
            }
        }
    }
}

/// Returns the position of `switch` in `seen`, after adding it to the end if it is not there yet.
pub fn position_or_push(seen: &mut Vec<usize>, switch: usize) -> usize {
    if let Some(position) = seen.iter().position(|earlier| *earlier == switch) {
        return position;
    }
    seen.push(switch);
    seen.len() - 1
}
