//! What makes a room worth playing: nothing in it is decoration.

use super::ban::Ban;
use super::level::{Kind, Level, Tile};
use super::moves::{Replay, Turn};
use super::solve::{Limits, score_within};
use crate::games::Score;
use crate::games::grid::{Grid, Pos, Symmetry};
use crate::games::search::{GaveUp, Meter};

/// A simpler room that would be the same puzzle if it had this `score`.
pub struct StandIn {
    /// What is gone from it.
    pub what: String,
    pub level: Level,
    pub score: Score,
}

/// Each way to take one thing out of a room whose answer is `score`.
pub fn stand_ins(level: &Level, score: Score) -> Vec<StandIn> {
    let mut all = Vec::new();
    for index in 0..level.walls.len() {
        for (filler, name) in [(Tile::Floor, "floor"), (Tile::Rock, "rock")] {
            let mut simpler = level.clone();
            simpler.remove(Tile::Wall(index as u8), filler);
            all.push(StandIn {
                what: format!("{} ({name} would do)", level.name_of(Tile::Wall(index as u8))),
                level: simpler,
                score,
            });
        }
    }
    // A switch that need not be touched, or a lever that is only pulled once on the way.
    for (index, switch) in level.switches.iter().enumerate().filter(|(_, s)| s.on || s.kind == Kind::Lever) {
        let mut simpler = level.clone();
        while let Some(wall) = simpler.walls.iter().position(|wall| wall.switch == index) {
            let ends_on = simpler.walls[wall].on == switch.on;
            simpler.remove(Tile::Wall(wall as u8), if ends_on { Tile::Rock } else { Tile::Floor });
        }
        simpler.remove(Tile::Switch(index as u8), Tile::Rock);
        let score = Score { acts: score.acts - u32::from(!switch.on), ..score };
        all.push(StandIn {
            what: format!(
                "{} ({})",
                switch.name(),
                if switch.on { "never needed" } else { "only pulled on the way" }
            ),
            level: simpler,
            score,
        });
    }
    if level.slots > 1 {
        let simpler = Level { slots: level.slots - 1, ..level.clone() };
        all.push(StandIn { what: format!("slot {}", level.slots), level: simpler, score });
    }
    all
}

/// The things that make no difference to a room whose answer is `score`.
pub fn idle_things(level: &Level, score: Score, meter: &mut Meter) -> Result<Vec<String>, GaveUp> {
    let mut idle = Vec::new();
    for stand_in in stand_ins(level, score) {
        if has_score(&stand_in.level, stand_in.score, meter)? {
            idle.push(stand_in.what);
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
    let limits = Limits { bans: vec![Ban::RedSave, Ban::BlueSave], ..Limits::windows(1..=level.sides.len()) };
    Ok(score_within(level, &limits, meter)?.is_none())
}

/// The cells that a solution stands in.
pub fn trodden(level: &Level, turns: &[Turn]) -> Grid<bool> {
    let mut cells = level.sides[0].tiles.map(|at, _| at == level.sides[0].start);
    let mut replay = Replay::of(level, &[]);
    for turn in turns {
        replay.play(level, *turn);
        cells.set(replay.window().at, true);
    }
    cells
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
        let mut cell = |at: Pos| match level.sides[0].tiles.get(at) {
            Tile::Switch(index) => {
                let switch = level.switches[usize::from(index)];
                format!("{:?}", (label(&mut met, index.into()), switch.kind, switch.color, switch.on))
            }
            Tile::Wall(index) => {
                let wall = level.walls[usize::from(index)];
                format!("{:?}", (label(&mut met, wall.switch), wall.color, wall.on))
            }
            _ if at == level.sides[0].start => "@".to_owned(),
            tile => format!("{tile:?}"),
        };
        symmetry
            .reading_order(&level.sides[0].tiles)
            .map(|at| at.map_or("\n".to_owned(), &mut cell))
            .collect::<String>()
    };
    Symmetry::all().map(image).min().unwrap_or_default()
}
