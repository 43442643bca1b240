//! What a blow would do to the wind and the knobs, found by making it on a copy of the board.

use super::level::{Level, State};
use super::rules::{self, Event};
use crate::games::grid::{Dir, Pos};

#[derive(Debug, PartialEq, Eq)]
pub struct Preview {
    pub dir: Dir,
    /// The cells that the wind would leave, each with the way that it would go, rides included.
    pub trail: Vec<(Pos, Dir)>,
    pub stop: Pos,
    pub windings: Vec<Winding>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Winding {
    /// The cell that the wind would be leaving, and the side of it that the knob would be on.
    pub from: Pos,
    pub side: Dir,
    pub by: i32,
}

/// One for each legal blow.
pub fn previews(level: &Level, state: &State) -> Vec<Preview> {
    Dir::ALL.into_iter().filter_map(|dir| preview(level, state, dir)).collect()
}

fn preview(level: &Level, state: &State, dir: Dir) -> Option<Preview> {
    let mut preview = Preview { dir, trail: Vec::new(), stop: state.wind, windings: Vec::new() };
    let observe = |event, now: &State| match event {
        Event::Blew(dir) | Event::Shifted { dir, ridden: true, .. } => {
            preview.trail.push((std::mem::replace(&mut preview.stop, now.wind), dir));
        }
        Event::Wound { piece, by } => {
            let side = now.pieces[piece].and_then(|wound| now.wind.dir_to(wound.at));
            preview.windings.extend(side.map(|side| Winding { from: now.wind, side, by }));
        }
        _ => {}
    };
    rules::step(level, state, dir, observe).ok()?;
    Some(preview)
}
