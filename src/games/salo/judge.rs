//! What makes a room worth playing: nothing in it is decoration.

use super::ban::Ban;
use super::level::{Kind, Level, Side, Tile};
use super::solve::{Limits, score_within};
use crate::games::Score;
use crate::games::grid::{Pos, Spot, Symmetry};
use crate::games::search::{GaveUp, Meter};

/// Something that could be taken out of a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// A wall, crate or paint key, and what would do in its cells.
    Key(Tile, Tile),
    Switch(u8, Idleness),
    /// One cell of a key that has several.
    Cell(Spot),
    LastSlot,
    Side(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Idleness {
    NeverNeeded,
    OnlyPulledOnTheWay,
}

impl Part {
    pub fn key(self, level: &Level) -> Option<char> {
        match self {
            Self::Key(tile, _) => Some(level.glyph(tile)),
            Self::Switch(index, _) => Some(level.glyph(Tile::Switch(index))),
            Self::Cell(_) | Self::LastSlot | Self::Side(_) => None,
        }
    }

    pub fn describe(self, level: &Level) -> String {
        match self {
            Self::Key(tile, filler) => {
                format!("{} ({} would do)", level.name_of(tile), level.name_of(filler))
            }
            Self::Switch(index, idleness) => {
                let why = if idleness == Idleness::NeverNeeded {
                    "never needed"
                } else {
                    "must be pulled, but with no trick"
                };
                format!("{} ({why})", level.name_of(Tile::Switch(index)))
            }
            Self::Cell(spot) => {
                format!("{} at ({}, {})", level.name_of(level.designed(spot)), spot.at.x, spot.at.y)
            }
            Self::LastSlot => format!("slot {}", level.slots),
            Self::Side(side) => format!("side {}", side + 1),
        }
    }
}

/// A simpler room that would be the same puzzle if it had this `score`.
pub struct StandIn {
    pub gone: Part,
    pub level: Level,
    pub score: Score,
}

/// Each way to take one thing out of a room whose answer is `score`.
pub fn stand_ins(level: &Level, score: Score) -> Vec<StandIn> {
    let mut all = Vec::new();
    for tile in level.keyed().filter(|tile| !matches!(tile, Tile::Switch(_))) {
        for filler in [Tile::Floor, Tile::Rock] {
            let mut simpler = level.clone();
            simpler.remove(tile, filler);
            all.push(StandIn { gone: Part::Key(tile, filler), level: simpler, score });
        }
    }
    all.extend((0..level.switches.len()).filter_map(|index| without_switch(level, index, score)));
    if level.slots > 1 {
        let simpler = Level { slots: level.slots - 1, ..level.clone() };
        all.push(StandIn { gone: Part::LastSlot, level: simpler, score });
    }
    all.extend(without_each_side(level, score));
    all
}

/// A side's switches stay in the table, so that the door still needs them.
pub fn without_each_side(level: &Level, score: Score) -> Vec<StandIn> {
    let without = |side: u8| {
        let mut simpler = level.clone();
        simpler.sides.remove(side.into());
        StandIn {
            gone: Part::Side(side),
            level: simpler,
            score: Score { windows: score.windows - 1, ..score },
        }
    };
    level.each_side().filter(|_| level.has_sides()).map(without).collect()
}

/// Without a switch that need not be touched, a lever that is only pulled once, or a plate that is only walked onto.
fn without_switch(level: &Level, index: usize, score: Score) -> Option<StandIn> {
    let switch = level.switches[index];
    let (idleness, filler) = match switch.kind {
        Kind::Plate => (Idleness::NeverNeeded, Tile::Floor),
        _ if switch.on => (Idleness::NeverNeeded, Tile::Rock),
        Kind::Lever => (Idleness::OnlyPulledOnTheWay, Tile::Rock),
        Kind::Button | Kind::Timer(_) => return None,
    };
    let mut simpler = level.clone();
    while let Some(wall) = simpler.walls.iter().position(|wall| wall.switch == index) {
        let ends_on = simpler.walls[wall].on == switch.on;
        simpler.remove(Tile::Wall(wall as u8), if ends_on { Tile::Rock } else { Tile::Floor });
    }
    simpler.remove(Tile::Switch(index as u8), filler);
    let acts = score.acts - u32::from(idleness == Idleness::OnlyPulledOnTheWay);
    Some(StandIn {
        gone: Part::Switch(index as u8, idleness),
        level: simpler,
        score: Score { acts, ..score },
    })
}

/// The parts that make no difference to a room whose answer is `score`.
pub fn idle_parts(level: &Level, score: Score, meter: &mut Meter) -> Result<Vec<Part>, GaveUp> {
    let mut idle = Vec::new();
    for stand_in in stand_ins(level, score) {
        if has_score(&stand_in.level, stand_in.score, meter)? {
            idle.push(stand_in.gone);
        }
    }
    Ok(idle)
}

/// Whether the room's answer is exactly `score`. It is cheaper than finding what the answer is.
pub fn has_score(level: &Level, score: Score, meter: &mut Meter) -> Result<bool, GaveUp> {
    let fewer = Limits::windows(1..=usize::from(score.windows) - 1);
    Ok(score_within(level, &Limits::of(score), meter)? == Some(score)
        && score_within(level, &fewer, meter)?.is_none())
}

pub fn needs_a_save(level: &Level, meter: &mut Meter) -> Result<bool, GaveUp> {
    // With no saves, a second window is no help, unless it has a side of its own.
    let limits = Limits { bans: vec![Ban::Save], ..Limits::windows(1..=level.sides.len()) };
    Ok(score_within(level, &limits, meter)?.is_none())
}

/// Numbers switches in the order they are met, so that their keys do not count.
pub fn label(met: &mut Vec<usize>, switch: usize) -> usize {
    met.iter().position(|other| *other == switch).unwrap_or_else(|| {
        met.push(switch);
        met.len() - 1
    })
}

/// The same for two rooms that are one map turned, mirrored or lettered differently.
pub fn shape(level: &Level) -> String {
    let image = |symmetry: Symmetry| {
        let mut met = Vec::new();
        let mut cell = |side: &Side, at: Pos| match side.tiles.get(at) {
            Tile::Switch(index) => {
                let switch = level.switches[usize::from(index)];
                format!("{:?}", (label(&mut met, index.into()), switch.kind, switch.color, switch.on))
            }
            Tile::Wall(index) => {
                let wall = level.walls[usize::from(index)];
                format!("{:?}", (label(&mut met, wall.switch), wall.color, wall.on))
            }
            _ if at == side.start => "@".to_owned(),
            tile => level.name_of(tile),
        };
        let cells =
            level.sides.iter().flat_map(|side| symmetry.reading_order(&side.tiles).map(move |at| (side, at)));
        cells.map(|(side, at)| at.map_or("\n".to_owned(), |at| cell(side, at))).collect::<String>()
    };
    Symmetry::all().map(image).min().unwrap_or_default()
}
