//! A Windup game in play: the current position, and the history that undo and redo step through.

use super::level::{State, WindupLevel};
use super::moves::Replay;
use super::rules::{IllegalMove, RuleEvent};
use crate::games::grid::Dir;
use crate::games::history::{self, History, Origin};

/// A game in play. Applying its [`changes`](Self::changes) to a new window makes the same game again, which is
/// how a parked window is restored.
#[derive(Debug, PartialEq, Eq)]
pub struct PlayedWindow {
    current: Replay,
    history: History<PastMove, Move>,
}

/// A move that can be undone. A restart is a move too, so an accidental restart can be undone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Blow(Dir),
    Restart,
}

/// One step of a window's history: a move, an undo, or a move that is left to redo.
pub type Change = history::Change<Move, Move>;

/// A move in the history, with the position that undoing it goes back to.
#[derive(Debug, PartialEq, Eq)]
struct PastMove {
    before: Replay,
    mv: Move,
}

/// Why a change was refused. The window is then unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Illegal(IllegalMove),
    /// The game is lost, and only an undo or a restart can follow a loss.
    Lost,
    /// A restart would change nothing, so it is not added to the history.
    AlreadyAtStart,
    NothingToUndo,
}

impl PlayedWindow {
    pub fn new(level: &WindupLevel) -> Self {
        Self { current: Replay::new(level), history: History::default() }
    }

    /// Applies a change. If it is a blow, `observe` is called with each event and the state just after it.
    pub fn apply(
        &mut self,
        level: &WindupLevel,
        change: Change,
        observe: impl FnMut(RuleEvent, &State),
    ) -> Result<(), Refusal> {
        match change {
            Change::Played(mv, origin) => {
                let next = self.replay_after(level, mv, observe)?;
                self.record(mv, origin, next);
            }
            Change::Undone => {
                let undone = self.history.undo(|past| past.mv).ok_or(Refusal::NothingToUndo)?;
                self.current = undone.before;
            }
            Change::Redoable(mv) => self.history.add_redo(mv),
        }
        Ok(())
    }

    /// Restarts, unless the game is already at its start, and leaves nothing to redo.
    pub fn restart_without_redo(&mut self, level: &WindupLevel) {
        if let Ok(start) = self.replay_after(level, Move::Restart, |_, _| {}) {
            self.record(Move::Restart, Origin::New, start);
        }
        self.history.forget_redo();
    }

    fn replay_after(
        &self,
        level: &WindupLevel,
        mv: Move,
        observe: impl FnMut(RuleEvent, &State),
    ) -> Result<Replay, Refusal> {
        match mv {
            Move::Restart if self.current.move_count == 0 => Err(Refusal::AlreadyAtStart),
            Move::Restart => Ok(Replay::new(level)),
            Move::Blow(_) if self.current.is_lost() => Err(Refusal::Lost),
            Move::Blow(dir) => self.current.after_move(level, dir, observe).map_err(Refusal::Illegal),
        }
    }

    /// Goes on to the position `next`, and adds the move that led there to the history.
    fn record(&mut self, mv: Move, origin: Origin, next: Replay) {
        let before = std::mem::replace(&mut self.current, next);
        self.history.record(PastMove { before, mv }, origin);
    }

    /// Returns the fewest changes that turn a new window into this one.
    pub fn changes(&self) -> Vec<Change> {
        self.history.changes(|past| past.mv)
    }

    /// Returns the blows since the last restart, oldest first.
    pub fn blows(&self) -> Vec<Dir> {
        let mut blows = Vec::new();
        for past in self.history.newest_first() {
            let Move::Blow(dir) = past.mv else { break };
            blows.push(dir);
        }
        blows.reverse();
        blows
    }

    /// Returns the current position.
    pub fn current(&self) -> &Replay {
        &self.current
    }

    /// Returns how many moves could be undone, restarts included.
    pub fn depth(&self) -> usize {
        self.history.depth()
    }

    /// Returns the positions that undo would go back through, nearest first.
    pub fn earlier_replays(&self) -> impl Iterator<Item = &Replay> {
        self.history.newest_first().map(|past| &past.before)
    }

    /// Returns whether there is anything to undo or to redo.
    pub fn has_history(&self) -> bool {
        !self.history.is_empty()
    }

    /// Returns the move that a redo would make.
    pub fn next_redo(&self) -> Option<Move> {
        self.history.next_redo().copied()
    }
}
