//! What each blow would do to the wind and the knobs, so that the screen can show it before the player chooses.
//!
//! A preview plays the blow on a copy of the board, so it cannot disagree with the rules.

use super::level::{State, WindupLevel};
use super::rules::{self, RuleEvent};
use crate::games::grid::{Dir, Pos};

/// What blowing in one direction would do.
#[derive(Debug, PartialEq, Eq)]
pub struct Preview {
    pub dir: Dir,
    /// Each cell that the wind would leave, by sliding or by riding, and the direction in which it would go.
    pub trail: Vec<(Pos, Dir)>,
    /// The cell in which the wind would end up.
    pub stop: Pos,
    pub windings: Vec<Winding>,
}

/// A knob that the wind would wind on its way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Winding {
    /// The cell that the wind would be leaving.
    pub from: Pos,
    /// The side of that cell on which the knob is.
    pub side: Dir,
    /// The change in the piece's charge: 1 or -1.
    pub by: i32,
}

/// Returns a preview of each legal blow.
pub fn preview_all(level: &WindupLevel, state: &State) -> Vec<Preview> {
    Dir::ALL.into_iter().filter_map(|dir| preview(level, state, dir)).collect()
}

/// Returns `None` if the blow is illegal.
fn preview(level: &WindupLevel, state: &State, dir: Dir) -> Option<Preview> {
    let mut preview = Preview { dir, trail: Vec::new(), stop: state.wind, windings: Vec::new() };
    rules::step(level, state, dir, |event, after| preview.record(event, after)).ok()?;
    Some(preview)
}

impl Preview {
    fn record(&mut self, event: RuleEvent, after: &State) {
        match event {
            RuleEvent::Blew(dir) | RuleEvent::Shifted { dir, ridden: true, .. } => {
                self.trail.push((self.stop, dir));
                self.stop = after.wind;
            }
            RuleEvent::Wound { piece, by } => {
                if let Some(piece) = after.pieces[piece]
                    && let Some(side) = after.wind.dir_to(piece.at)
                {
                    self.windings.push(Winding { from: after.wind, side, by });
                }
            }
            _ => {}
        }
    }
}
