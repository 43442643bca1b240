//! A Windup level being played.

pub mod hint;
pub mod words;

use std::sync::Arc;

use super::Stage;
use super::log::Tone;
use crate::games::grid::{Dir, Pos};
use crate::games::history::{History, Origin};
use crate::games::windup::level::{Level, State};
use crate::games::windup::moves::{Ending, Replay};
use crate::games::windup::rules::{Event, Illegal, MAX_EFFORT};
use crate::games::{Fingerprint, Score};
use crate::settings::action::Action;
use crate::store::Store;
use crate::store::presence::Seat;
use crate::text::count;

#[derive(Clone, Copy)]
enum Move {
    Blow(Dir),
    Restart,
}

/// One thing that happened in a move, and the board just after it.
pub struct Beat {
    pub event: Event,
    pub state: State,
    /// Where to look.
    pub at: Pos,
}

pub struct Table {
    pub level: Arc<Level>,
    pub now: Replay,
    history: History<(Replay, Move), Move>,
    /// Windup has no slots to share. This lets another process follow.
    pub(super) seat: Seat,
    /// The move that the last hint gave.
    pub advice: Option<Dir>,
    /// The last move, for whoever wants to animate it.
    pub beats: Vec<Beat>,
}

impl Table {
    pub fn new(level: &Level, fingerprint: Fingerprint, store: &Store) -> Self {
        let (now, seat) = (Replay::of(level, &[]), store.take_seat(fingerprint, &[]));
        Self {
            level: Arc::new(level.clone()),
            now,
            history: History::default(),
            seat,
            advice: None,
            beats: Vec::new(),
        }
    }

    pub fn reset(&mut self) {
        (self.now, self.history) = (Replay::of(&self.level, &[]), History::default());
    }

    pub fn has_history(&self) -> bool {
        !self.history.is_empty()
    }

    pub fn moves_left(&self) -> Option<u32> {
        self.level.move_limit().map(|limit| limit.saturating_sub(self.now.moves))
    }

    pub fn act(&mut self, action: Action, stage: &mut Stage) {
        match action {
            Action::Go(dir) => self.play(Move::Blow(dir), Origin::New, stage),
            Action::Restart | Action::StartOver => self.play(Move::Restart, Origin::New, stage),
            Action::Undo => match self.history.undo(|(_, mv)| *mv) {
                Some((before, _)) => {
                    (self.now, self.advice) = (before, None);
                    stage.log.say(Tone::Plain, "Undid a move.");
                }
                None => stage.log.say(Tone::Plain, "There is nothing to undo."),
            },
            Action::Redo => match self.history.next_redo() {
                Some(mv) => self.play(*mv, Origin::Redo, stage),
                None => stage.log.say(Tone::Plain, "There is nothing to redo."),
            },
            Action::Use | Action::Color | Action::Save | Action::Load | Action::Slot(_) | Action::NewPane => {
                stage
                    .log
                    .say(Tone::Plain, "That is for Salo. The wind can only blow up, down, left or right.");
            }
            _ => {}
        }
    }

    /// A click in the wind's row or column blows that way.
    pub fn point(&mut self, at: Pos, stage: &mut Stage) {
        let wind = self.now.state.wind;
        let is_toward = |dir: &Dir| {
            (at.x == wind.x || at.y == wind.y) && wind.toward(*dir).distance(at) < wind.distance(at)
        };
        if let Some(dir) = Dir::ALL.into_iter().find(is_toward) {
            self.play(Move::Blow(dir), Origin::New, stage);
        }
    }

    fn play(&mut self, mv: Move, origin: Origin, stage: &mut Stage) {
        let mut beats: Vec<Beat> = Vec::new();
        let after = match mv {
            Move::Restart => Ok(Replay::of(&self.level, &[])),
            Move::Blow(_) if self.now.lost() => return self.explain_loss(stage),
            Move::Blow(dir) => self.now.after(&self.level, dir, |event, state| {
                let before = beats.last().map_or(&self.now.state, |beat| &beat.state);
                if let Some(at) = words::place(event, before, state) {
                    beats.push(Beat { event, state: state.clone(), at });
                }
            }),
        };
        let after = match after {
            Ok(after) => after,
            Err(Illegal::Blocked) => {
                return stage.log.say(Tone::Plain, "The wind cannot go that way. No move is spent.");
            }
            Err(Illegal::Endless) => {
                let why = format!(
                    "That move would run for over {MAX_EFFORT} steps and pulses, so it is not allowed."
                );
                return stage.log.say(Tone::Warning, why);
            }
        };
        let story = if let Move::Blow(_) = mv {
            words::story(&self.now.state, &beats)
        } else {
            "Restarted.".to_owned()
        };
        stage.log.say(Tone::Plain, story);
        self.history.record((std::mem::replace(&mut self.now, after), mv), origin);
        (self.beats, self.advice) = (beats, None);
        if self.now.won() {
            stage.win(Score { windows: 1, acts: self.now.moves });
        } else if self.now.lost() {
            self.explain_loss(stage);
        }
    }

    pub fn loss(&self) -> Option<String> {
        match (self.now.ending?, self.now.state.bunnies()) {
            (Ending::Won, _) => None,
            (Ending::WindDestroyed, _) => Some("Lost: a bomb destroyed the wind".to_owned()),
            (Ending::OutOfMoves, 1) => Some("Lost: out of moves, with 1 bunny left".to_owned()),
            (Ending::OutOfMoves, left) => Some(format!("Lost: out of moves, with {left} bunnies left")),
        }
    }

    fn explain_loss(&self, stage: &mut Stage) {
        let ways_on =
            format!("To undo, {}; to restart, {}", stage.press(Action::Undo), stage.press(Action::Restart));
        stage.log.say(Tone::Warning, format!("{}. {ways_on}.", self.loss().unwrap_or_default()));
    }

    /// "3 moves left", or the moves made if there is no limit.
    pub fn clock(&self) -> String {
        self.moves_left().map_or_else(
            || format!("{} made", count(self.now.moves, "move")),
            |left| format!("{} left", count(left, "move")),
        )
    }
}
