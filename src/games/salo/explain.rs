//! What a room is about: the moves that it needs, and the ways to win it.

use super::ban::Ban;
use super::judge::{self, Part};
use super::level::{Level, Tile};
use super::solve::{self, Limits, Solution, score_within};
use crate::games::Score;
use crate::games::search::{GaveUp, Meter};

pub const MAX_WAYS: usize = 20;

pub struct Explanation {
    pub needs: Vec<Ban>,
    pub idle: Vec<Part>,
    pub ways: Vec<Solution>,
}

/// `score` is the room's answer.
pub fn explain(level: &Level, score: Score, meter: &mut Meter) -> Result<Explanation, GaveUp> {
    let mut needs = Vec::new();
    for ban in possible_bans(level) {
        if best_without(level, score.windows, ban, meter)?.is_none() {
            needs.push(ban);
        }
    }
    let idle = judge::idle_parts(level, score, meter)?;
    Ok(Explanation { needs, idle, ways: solve::ways(level, score, MAX_WAYS, meter)? })
}

/// Every ban that could make a difference to the room.
pub fn possible_bans(level: &Level) -> Vec<Ban> {
    let mut bans = vec![Ban::Restart, Ban::RedSave, Ban::BlueSave];
    bans.extend((!level.crates.is_empty()).then_some(Ban::Push));
    let switches = level.things().filter(|tile| matches!(tile, Tile::Switch(_)) && level.is_usable(*tile));
    bans.extend(switches.map(|tile| Ban::Use(level.glyph(tile))));
    bans
}

/// The best win under `ban` in the room's `windows`. If there is none, the room needs what is banned.
pub fn best_without(
    level: &Level,
    windows: u8,
    ban: Ban,
    meter: &mut Meter,
) -> Result<Option<Score>, GaveUp> {
    let limits = Limits { bans: vec![ban], ..Limits::windows(windows.into()..=windows.into()) };
    score_within(level, &limits, meter)
}
