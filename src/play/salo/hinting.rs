//! The hint that the player has asked for, and what it has marked on the board.

use std::sync::Arc;

use super::event::{Events, SaloEvent};
use super::hint::{Hint, KnownWindows, Plan, Query, Route, Way};
use super::others::OtherWindows;
use super::pane::Pane;
use super::panes::Panes;
use super::room::OpenRoom;
use super::taught::TaughtIdeas;
use crate::games::grid::Pos;
use crate::games::salo::rules::Move;
use crate::games::window::WindowNumber;
use crate::play::hint::{Grade, HintSource, Hints};

/// The search for a hint, and the marks from the hints given so far. The marks outlast the search.
#[derive(Default)]
pub(super) struct HintState {
    search: Hints<Query>,
    /// The way that the last hint followed, which the next may go on with.
    way: Option<Arc<Way>>,
    /// The moves that the last hint suggested and the player has yet to make.
    route: Option<Route>,
    /// The cell that the last hint told the player to aim for. It stays marked until the next save, load or undo.
    mark: Option<Pos>,
}

impl HintState {
    pub(super) fn route(&self) -> Option<&Route> {
        self.route.as_ref()
    }

    pub(super) fn mark(&self) -> Option<Pos> {
        self.mark
    }

    /// Whether there is a search to poll, finished or not.
    pub(super) fn is_active(&self) -> bool {
        self.search.is_active()
    }

    /// Whether a press of the hint key is still waiting for its hint.
    pub(super) fn is_searching(&self) -> bool {
        self.search.is_searching()
    }

    /// Counts a press of the hint key. The solver's answer comes later, through [`Self::poll`].
    pub(super) fn ask(&mut self, mut query: Query, room: &OpenRoom) -> HintSource {
        query.earlier_way.clone_from(&self.way);
        self.search.ask(query, &room.level().about, &room.visit().context)
    }

    /// Reports and marks each hint that has been asked for and found. A search for any query but `current` is dropped.
    pub(super) fn poll(&mut self, current: &Query, events: &mut Events) {
        for (hint, grade) in self.search.poll(current) {
            if let Hint::Plan(plan) = &*hint {
                self.way = Some(Arc::clone(&plan.way));
                self.set_marks(plan, grade);
            }
            events.push(SaloEvent::Hint(hint, grade));
        }
    }

    fn set_marks(&mut self, plan: &Plan, grade: Grade) {
        match grade {
            Grade::Distance => {}
            Grade::Aim => self.mark = Some(plan.aim.cell),
            Grade::NextMove => {
                self.route = Some(plan.route.clone());
                self.mark = None;
            }
        }
    }

    /// Shortens or removes what a hint has marked on the board, after window `number` has made `mv`.
    pub(super) fn advance_marks(&mut self, number: WindowNumber, mv: Move) {
        self.route = self.route.take().and_then(|route| route.after_move(number, mv));
        if matches!(mv, Move::Save(_) | Move::Load(_)) {
            self.mark = None;
        }
    }

    pub(super) fn clear_marks(&mut self) {
        self.route = None;
        self.mark = None;
    }
}

/// Returns the query that a hint would answer with the windows and slots as they are.
pub(super) fn build_query(room: &OpenRoom, panes: &Panes, others: &OtherWindows) -> Query {
    let windows = KnownWindows {
        own: panes.all().iter().map(Pane::summary).collect(),
        elsewhere: others.live().iter().map(|other| (other.number, other.summary.as_ref())).collect(),
        parked: others.parked(),
    };
    // In a room with slots of its own, hints leave the pocket out.
    let slots = if room.level().is_pocket_room() { room.slots() } else { room.attempt().snapshots() };
    Query::new(room.level(), room.attempt(), slots, &windows, TaughtIdeas::new(room, panes, others).color)
}
