//! A Windup level in play.

pub mod event;
pub mod hint;
mod parking;

use std::rc::Rc;
use std::sync::Arc;

use event::{Blow, Event};
use parking::Parking;

use super::hint::{Adviser, Grade, Hints};
use super::request::{Meaning, Request};
use super::visit::Visit;
use super::{News, Play};
use crate::format::status::WinStatus;
use crate::games::Score;
use crate::games::grid::{Dir, Pos};
use crate::games::history::Origin;
use crate::games::salo::attempt::AttemptId;
use crate::games::windup::level::Level;
use crate::games::windup::moves::{self, Replay};
use crate::games::windup::window::{Change, Move, PlayedWindow, Refusal};
use crate::settings::action::Action;
use crate::store::claims::Neighbor;
use crate::store::entry::Source;

pub struct WindupPlay {
    visit: Visit,
    pub level: Arc<Level>,
    window: PlayedWindow,
    parking: Parking,
    hints: Hints<hint::Question>,
    /// The move that the last hint gave.
    pub advice: Option<Dir>,
    /// Those that have not been taken.
    events: Vec<Event>,
    /// The move that the last request made.
    pub last_blow: Option<Rc<Blow>>,
}

impl WindupPlay {
    pub fn open(level: Level, visit: Visit) -> Self {
        let (parking, window) = Parking::open(&level, &visit);
        let mut play = Self {
            visit,
            level: Arc::new(level),
            window,
            parking,
            hints: Hints::default(),
            advice: None,
            events: Vec::new(),
            last_blow: None,
        };
        if play.parking.can_undo(&play.window) {
            play.events.push(Event::Continued);
            play.mention_loss();
        }
        play
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    pub fn now(&self) -> &Replay {
        self.window.current()
    }

    pub fn moves_left(&self) -> Option<u32> {
        self.level.move_limit().map(|limit| limit.saturating_sub(self.now().move_count))
    }

    fn perform(&mut self, action: Action) {
        match action {
            Action::Go(dir) => self.change(Change::Played(Move::Blow(dir), Origin::New)),
            Action::Restart | Action::StartOver => self.change(Change::Played(Move::Restart, Origin::New)),
            Action::Undo if self.parking.can_undo(&self.window) => self.change(Change::Undone),
            Action::Undo => self.events.push(Event::NothingToUndo),
            Action::Redo => match self.window.next_redo() {
                Some(mv) => self.change(Change::Played(mv, Origin::Redo)),
                None => self.events.push(Event::NothingToRedo),
            },
            Action::Hint => match self.hints.ask(self.question(), &self.level.about, &self.visit.context) {
                Adviser::Author => self.events.push(Event::Nudge),
                Adviser::Solver => self.add_help(),
            },
            Action::Use | Action::Color | Action::Save | Action::Load | Action::Slot(_) | Action::NewPane => {
                self.events.push(Event::NotThisGame);
            }
            _ => {}
        }
    }

    /// A click in the wind's row or column blows that way.
    fn point(&mut self, at: Pos) {
        let wind = self.now().state.wind;
        let is_toward = |dir: &Dir| {
            (at.x == wind.x || at.y == wind.y) && wind.toward(*dir).distance(at) < wind.distance(at)
        };
        if let Some(dir) = Dir::ALL.into_iter().find(is_toward) {
            self.perform(Action::Go(dir));
        }
    }

    fn change(&mut self, change: Change) {
        match change {
            _ if !self.visit.context.is_full(self.window.depth()) => {}
            Change::Played(Move::Restart, _) => {
                self.window = PlayedWindow::new(&self.level);
                self.parking.discard_all(&self.visit);
            }
            Change::Played(..) => return self.events.push(Event::WindowIsFull),
            Change::Undone | Change::Redoable(_) => {}
        }
        let mut blow = Blow::from(self.now().state.clone());
        match self.window.apply(&self.level, change.clone(), |event, state| blow.observe(event, state)) {
            Ok(()) => self.parking.add(&change),
            Err(Refusal::Illegal(why)) => return self.events.push(Event::Illegal(why)),
            Err(Refusal::Lost) => return self.mention_loss(),
            Err(Refusal::AlreadyAtStart) => return self.events.push(Event::Restarted),
            Err(Refusal::NothingToUndo) => return self.events.push(Event::NothingToUndo),
        }
        self.advice = None;
        match change {
            Change::Played(Move::Blow(_), _) => {
                let blow = Rc::new(blow);
                self.last_blow = Some(Rc::clone(&blow));
                self.events.push(Event::Blew(blow));
                self.mention_loss();
            }
            Change::Played(Move::Restart, _) => self.events.push(Event::Restarted),
            Change::Undone | Change::Redoable(_) => self.events.push(Event::Undid),
        }
        if self.now().is_won() {
            self.win();
        }
    }

    fn mention_loss(&mut self) {
        if self.now().is_lost() {
            self.events.push(Event::Lost(Box::new(self.now().clone())));
        }
    }

    fn win(&mut self) {
        let score = Score { windows: 1, acts: self.now().move_count };
        self.events.push(Event::Won(score));
        self.events.extend(
            self.visit.win(WinStatus { score, helped: false }, Vec::new()).err().map(Event::WinNotWritten),
        );
        self.visit.route =
            (self.visit.entry.source == Source::Draft).then(|| moves::write(&self.window.blows()));
        self.parking.discard_all(&self.visit);
    }

    fn update_hints(&mut self) {
        if !self.hints.is_active() {
            return;
        }
        for (hint, grade) in self.hints.due(&self.question()) {
            if let (hint::Hint::Plan { first, .. }, Grade::NextMove) = (&*hint, grade) {
                self.advice = Some(*first);
            }
            self.events.push(Event::Hint(hint, grade));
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

    fn meaning(&self, request: Request) -> Meaning {
        match request {
            Request::Action(_) | Request::Point { .. } => Meaning::Something,
            _ => Meaning::Nothing,
        }
    }

    fn handle(&mut self, request: Request) {
        self.last_blow = None;
        match request {
            _ if self.visit.victory.is_some() => return,
            Request::Action(action) => self.perform(action),
            Request::Point { at, .. } => self.point(at),
            _ => {}
        }
        self.update_hints();
    }

    fn play_again(&mut self) {
        if self.visit.victory.take().is_some() {
            (self.window, self.last_blow) = (PlayedWindow::new(&self.level), None);
        }
    }

    fn add_help(&mut self) {
        self.visit.store().help.add(self.visit.fingerprint);
    }

    fn catch_up(&mut self, _: &[Neighbor]) -> News {
        self.update_hints();
        News::Nothing
    }

    fn is_thinking(&self) -> bool {
        self.hints.is_searching()
    }

    fn write_files(&mut self) {
        self.parking.keep(&self.window, &self.visit);
        self.parking.publish(&self.visit);
        self.visit.finish_opening();
    }

    fn repair(&mut self) {
        self.parking.reclaim_number(&self.visit);
    }
}

impl Drop for WindupPlay {
    fn drop(&mut self) {
        self.repair();
        self.parking.keep(&self.window, &self.visit);
    }
}
