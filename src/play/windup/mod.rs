//! A Windup level in play.
//!
//! This is much simpler than a Salo room: each process has one window, which shares nothing with any other.
//! [`event`] has what a front end is told, [`hint`] searches for hints, and `parking` writes the window to its
//! journal so that the player can come back to it.

pub mod event;
pub mod hint;
mod parking;

use std::rc::Rc;
use std::sync::Arc;

use event::{BlowTrace, WindupEvent};
use parking::Parking;

use super::hint::{Grade, HintSource, Hints};
use super::request::{Request, RequestKind};
use super::visit::Visit;
use super::{CatchUpOutcome, Play, helped};
use crate::format::status::WinStatus;
use crate::games::Score;
use crate::games::grid::{Dir, Pos};
use crate::games::history::Origin;
use crate::games::salo::attempt::AttemptId;
use crate::games::windup::level::WindupLevel;
use crate::games::windup::moves::{self, Replay};
use crate::games::windup::window::{Change, Move, PlayedWindow, Refusal};
use crate::settings::action::Action;
use crate::store::entry::LevelSource;
use crate::store::window_locks::Neighbor;

/// An open Windup level.
pub struct WindupPlay {
    visit: Visit,
    pub level: Arc<WindupLevel>,
    window: PlayedWindow,
    parking: Parking,
    hints: Hints<hint::Query>,
    /// The direction that the latest hint said to blow in. It is cleared by the next change.
    pub hinted_dir: Option<Dir>,
    /// The events that the front end has not taken yet.
    events: Vec<WindupEvent>,
    /// The move that the latest request made, if it made one, for the front end to animate.
    pub last_blow: Option<Rc<BlowTrace>>,
}

impl WindupPlay {
    /// Opens `level`, and continues a parked window if there is one.
    pub fn open(level: WindupLevel, visit: Visit) -> Self {
        let (parking, window) = Parking::open(&level, &visit);
        let mut play = Self {
            visit,
            level: Arc::new(level),
            window,
            parking,
            hints: Hints::default(),
            hinted_dir: None,
            events: Vec::new(),
            last_blow: None,
        };
        if play.parking.can_undo(&play.window) {
            play.events.push(WindupEvent::Continued);
            play.report_if_lost();
        }
        play
    }

    /// Removes and returns the events that have happened since the last call.
    pub fn take_events(&mut self) -> Vec<WindupEvent> {
        std::mem::take(&mut self.events)
    }

    /// Returns the current position.
    pub fn current(&self) -> &Replay {
        self.window.current()
    }

    /// Returns how many more moves the level allows, or `None` if it has no limit.
    pub fn moves_left(&self) -> Option<u32> {
        self.level.move_limit().map(|limit| limit.saturating_sub(self.current().move_count))
    }

    fn handle_action(&mut self, action: Action) {
        match action {
            Action::Go(dir) => self.make_move(Move::Blow(dir), Origin::New),
            Action::Restart | Action::StartOver => self.make_move(Move::Restart, Origin::New),
            Action::Undo if self.parking.can_undo(&self.window) => self.apply_change(Change::Undone),
            Action::Undo => self.events.push(WindupEvent::NothingToUndo),
            Action::Redo => match self.window.next_redo() {
                Some(mv) => self.make_move(mv, Origin::Redo),
                None => self.events.push(WindupEvent::NothingToRedo),
            },
            Action::Hint => match self.hints.ask(self.hint_query(), &self.level.about, &self.visit.context) {
                HintSource::Author => self.events.push(WindupEvent::AuthorHint),
                HintSource::Solver => self.mark_helped(),
            },
            Action::Use
            | Action::ToggleColor
            | Action::Save
            | Action::Load
            | Action::Slot(_)
            | Action::NewPane => {
                self.events.push(WindupEvent::NotThisGame);
            }
            _ => {}
        }
    }

    /// Blows toward the clicked cell, if it is in the wind's row or column.
    fn handle_click(&mut self, at: Pos) {
        let wind = self.current().state.wind;
        if at.x != wind.x && at.y != wind.y {
            return;
        }
        let leads_closer = |dir: &Dir| wind.toward(*dir).distance(at) < wind.distance(at);
        if let Some(dir) = Dir::ALL.into_iter().find(leads_closer) {
            self.make_move(Move::Blow(dir), Origin::New);
        }
    }

    fn make_move(&mut self, mv: Move, origin: Origin) {
        if self.visit.context.is_full(self.window.depth()) {
            if !matches!(mv, Move::Restart) {
                self.events.push(WindupEvent::WindowIsFull);
                return;
            }
            // A restart would add one more entry to the full history, so the player gets a new window.
            self.window = PlayedWindow::new(&self.level);
            self.parking.discard_all(&self.visit);
        }
        self.apply_change(Change::Played(mv, origin));
    }

    /// Applies `change` to the window and its journal, and reports what happened.
    fn apply_change(&mut self, change: Change) {
        let mut trace = BlowTrace::new(self.current().state.clone());
        let applied =
            self.window.apply(&self.level, change.clone(), |event, state| trace.record(event, state));
        if let Err(refusal) = applied {
            self.report_refusal(refusal);
            return;
        }
        self.parking.append(&change);
        self.hinted_dir = None;

        match change {
            Change::Played(Move::Blow(_), _) => {
                let trace = Rc::new(trace);
                self.last_blow = Some(Rc::clone(&trace));
                self.events.push(WindupEvent::Blew(trace));
                self.report_if_lost();
            }
            Change::Played(Move::Restart, _) => self.events.push(WindupEvent::Restarted),
            Change::Undone | Change::Redoable(_) => self.events.push(WindupEvent::Undid),
        }
        if self.current().is_won() {
            self.record_win();
        }
    }

    fn report_refusal(&mut self, refusal: Refusal) {
        match refusal {
            Refusal::Illegal(reason) => self.events.push(WindupEvent::Illegal(reason)),
            Refusal::Lost => self.report_if_lost(),
            // This adds nothing to undo, but to the player it is a restart like any other.
            Refusal::AlreadyAtStart => self.events.push(WindupEvent::Restarted),
            Refusal::NothingToUndo => self.events.push(WindupEvent::NothingToUndo),
        }
    }

    fn report_if_lost(&mut self) {
        if self.current().is_lost() {
            self.events.push(WindupEvent::Lost(Box::new(self.current().clone())));
        }
    }

    fn record_win(&mut self) {
        let score = Score { windows: 1, acts: self.current().move_count };
        self.events.push(WindupEvent::Won(score));
        // `helped` is an attempt's flag, and Windup has no attempts. `record_win` checks the player's own help mark.
        if let Err(error) =
            self.visit.record_win(WinStatus { score, helped: false, smuggled: false }, Vec::new())
        {
            self.events.push(WindupEvent::WinNotWritten(error));
        }
        if self.visit.entry.source == LevelSource::Draft {
            self.visit.route = Some(moves::write(&self.window.blows()));
        }
        self.parking.discard_all(&self.visit);
    }

    /// Reports the hints whose search has finished, and drops a search for a position that the player has left.
    fn update_hints(&mut self) {
        if !self.hints.is_active() {
            return;
        }
        for (hint, grade) in self.hints.poll(&self.hint_query()) {
            if let (hint::Hint::Plan { first, .. }, Grade::NextMove) = (&*hint, grade) {
                self.hinted_dir = Some(*first);
            }
            self.events.push(WindupEvent::Hint(hint, grade));
        }
    }
}

impl Play for WindupPlay {
    fn visit(&self) -> &Visit {
        &self.visit
    }

    fn attempt_id(&self) -> Option<AttemptId> {
        None
    }

    fn undo_depth(&self) -> usize {
        self.window.depth()
    }

    fn classify(&self, request: Request) -> RequestKind {
        match request {
            Request::Action(_) | Request::Click { .. } => RequestKind::Ordinary,
            _ => RequestKind::Inapplicable,
        }
    }

    fn handle(&mut self, request: Request) {
        self.last_blow = None;
        if self.visit.victory.is_some() {
            return;
        }
        match request {
            Request::Action(action) => self.handle_action(action),
            Request::Click { at, .. } => self.handle_click(at),
            _ => {}
        }
        self.update_hints();
    }

    fn play_again(&mut self) {
        if self.visit.victory.is_some() {
            self.visit.victory = None;
            self.window = PlayedWindow::new(&self.level);
            self.last_blow = None;
        }
    }

    fn mark_helped(&mut self) {
        helped::mark_player(&self.visit);
    }

    fn catch_up(&mut self, _: &[Neighbor]) -> CatchUpOutcome {
        self.update_hints();
        CatchUpOutcome::NothingVisible
    }

    fn is_searching_for_hint(&self) -> bool {
        self.hints.is_searching()
    }

    fn write_files(&mut self) {
        self.parking.write_journal(&self.window, &self.visit);
        self.parking.publish(&self.visit);
        self.visit.finish_opening();
    }

    fn restore_files(&mut self) {
        self.parking.relock_number(&self.visit);
    }
}

impl Drop for WindupPlay {
    fn drop(&mut self) {
        self.restore_files();
        self.parking.write_journal(&self.window, &self.visit);
    }
}
