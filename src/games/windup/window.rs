//! A Windup board in play, with its history.

use super::level::{Level, State};
use super::moves::Replay;
use super::rules::{Event, Illegal};
use crate::games::grid::Dir;
use crate::games::history::{self, History, Origin};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Blow(Dir),
    Restart,
}

pub type Change = history::Change<Move, Move>;

#[derive(Debug, PartialEq, Eq)]
pub struct PlayedWindow {
    now: Replay,
    history: History<(Replay, Move), Move>,
}

/// Why nothing has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Illegal(Illegal),
    /// Only an undo or a restart can follow a loss.
    Lost,
    /// A restart would change nothing, so it is not one more thing to undo.
    AlreadyNew,
    NothingToUndo,
}

impl PlayedWindow {
    pub fn new(level: &Level) -> Self {
        Self { now: Replay::of(level, &[]), history: History::default() }
    }

    /// `observe` gets each event of a blow, with the board just after it.
    pub fn take(
        &mut self,
        level: &Level,
        change: Change,
        observe: impl FnMut(Event, &State),
    ) -> Result<(), Refusal> {
        match change {
            Change::Made(mv, origin) => {
                let next = match mv {
                    Move::Restart if self.now.moves == 0 => return Err(Refusal::AlreadyNew),
                    Move::Restart => Replay::of(level, &[]),
                    Move::Blow(_) if self.now.lost() => return Err(Refusal::Lost),
                    Move::Blow(dir) => self.now.after(level, dir, observe).map_err(Refusal::Illegal)?,
                };
                self.history.record((std::mem::replace(&mut self.now, next), mv), origin);
            }
            Change::Undone => {
                (self.now, _) = self.history.undo(|(_, mv)| *mv).ok_or(Refusal::NothingToUndo)?
            }
            Change::Redoable(mv) => self.history.add_redo(mv),
        }
        Ok(())
    }

    /// Restarts if that changes anything, and leaves nothing to redo.
    pub fn restart_without_redo(&mut self, level: &Level) {
        let _ = self.take(level, Change::Made(Move::Restart, Origin::New), |_, _| {});
        self.history.forget_redo();
    }

    /// The fewest changes that make this window from a new one.
    pub fn changes(&self) -> Vec<Change> {
        self.history.changes(|(_, mv)| *mv)
    }

    /// The blows since the last restart.
    pub fn blows(&self) -> Vec<Dir> {
        let blow = |(_, mv): &(Replay, Move)| if let Move::Blow(dir) = mv { Some(*dir) } else { None };
        let mut blows: Vec<Dir> = self.history.back().map_while(blow).collect();
        blows.reverse();
        blows
    }

    pub fn now(&self) -> &Replay {
        &self.now
    }

    /// How many moves it has made and not undone.
    pub fn depth(&self) -> usize {
        self.history.depth()
    }

    /// The positions that undo would go back through, nearest first.
    pub fn earlier(&self) -> impl Iterator<Item = &Replay> {
        self.history.back().map(|(before, _)| before)
    }

    /// Whether it has anything to undo or to redo.
    pub fn has_history(&self) -> bool {
        !self.history.is_empty()
    }

    pub fn next_redo(&self) -> Option<Move> {
        self.history.next_redo().copied()
    }
}
