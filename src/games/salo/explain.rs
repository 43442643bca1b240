//! What a room is about: the moves that it needs, and the ways to win it.

use super::ban::Ban;
use super::judge::{self, Part};
use super::level::{Level, Tile};
use super::moves::{Replay, Turn};
use super::rules::{Move, Window};
use super::solve::{self, Limits, Solution, score_within};
use crate::games::Score;
use crate::games::grid::Spot;
use crate::games::search::{Budget, GaveUp, Meter};

pub const MAX_WAYS: usize = 20;

#[derive(Default)]
pub struct Explanation {
    pub needs: Vec<Ban>,
    pub idle: Vec<Part>,
    pub ways: Vec<Solution>,
    /// The questions whose search gave up. The lists above lack their answers.
    pub unproved: Vec<Question>,
}

pub enum Question {
    Needs(Ban),
    IsIdle(Part),
    Ways,
}

/// `score` is the room's answer. Each search has the whole budget, so one that gives up costs no other its answer.
pub fn explain(level: &Level, score: Score, budget: &Budget) -> Explanation {
    let mut found = Explanation::default();
    for ban in possible_bans(level) {
        match best_without(level, score.windows, ban, &mut Meter::new(budget)) {
            Ok(Some(_)) => {}
            Ok(None) => found.needs.push(ban),
            Err(GaveUp) => found.unproved.push(Question::Needs(ban)),
        }
    }
    for stand_in in judge::stand_ins(level, score) {
        match judge::has_score(&stand_in.level, stand_in.score, &mut Meter::new(budget)) {
            Ok(false) => {}
            Ok(true) => found.idle.push(stand_in.gone),
            Err(GaveUp) => found.unproved.push(Question::IsIdle(stand_in.gone)),
        }
    }
    match solve::ways(level, score, MAX_WAYS, &mut Meter::new(budget)) {
        Ok(ways) => found.ways = ways,
        Err(GaveUp) => found.unproved.push(Question::Ways),
    }
    found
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
    score_within(level, &without(ban, windows), meter)
}

/// [`best_without`], with the moves.
pub fn win_without(
    level: &Level,
    windows: u8,
    ban: Ban,
    meter: &mut Meter,
) -> Result<Option<Solution>, GaveUp> {
    solve::solve_within(level, &without(ban, windows), meter)
}

fn without(ban: Ban, windows: u8) -> Limits {
    Limits { bans: vec![ban], ..Limits::windows(windows.into()..=windows.into()) }
}

/// Each use and push of `turns`, as the cell that it acts on. This is what tells one way from another.
pub fn order_of_work(level: &Level, turns: &[Turn]) -> Vec<Spot> {
    let mut replay = Replay::of(level, &[]);
    let work = |turn: &Turn| {
        let Window { side, at, .. } = *replay.window();
        let is_act = replay.play(level, *turn)?.is_act();
        match turn {
            Turn::Move(Move::Use(dir) | Move::Step(dir)) if is_act => {
                Some(Spot { side, at: at.toward(*dir) })
            }
            _ => None,
        }
    };
    turns.iter().filter_map(work).collect()
}
