//! Handles the hint key, and marks on the board what a hint has suggested.

use super::SaloPlay;
use super::event::Event;
use super::hint::{Hint, Plan};
use crate::games::salo::rules::Move;
use crate::games::window::WindowNumber;
use crate::play::Play;
use crate::play::hint::{Grade, HintSource};

impl SaloPlay {
    /// Handles a press of the hint key. The solver's answer comes later, through [`Self::update_hints`].
    pub(super) fn ask_for_hint(&mut self) {
        self.refresh_attempt();
        self.refresh_parked();
        match self.hints.ask(self.hint_query(), &self.level.about, &self.visit.context) {
            HintSource::Author => self.events.push(Event::AuthorHint),
            HintSource::Solver => self.mark_helped(),
        }
    }

    /// Reports and marks each hint that has been asked for and found. A search for an old position is dropped.
    pub(super) fn update_hints(&mut self) {
        if !self.hints.is_active() {
            return;
        }
        for (hint, grade) in self.hints.poll(&self.hint_query()) {
            if let Hint::Plan(plan) = &*hint {
                self.set_hint_marks(plan, grade);
            }
            self.events.push(Event::Hint(hint, grade));
        }
    }

    fn set_hint_marks(&mut self, plan: &Plan, grade: Grade) {
        match grade {
            Grade::Distance => {}
            Grade::Aim => self.hint_mark = Some(plan.aim.cell),
            Grade::NextMove => {
                self.hint_route = Some(plan.route.clone());
                self.hint_mark = None;
            }
        }
    }

    /// Shortens or removes what a hint has marked on the board, after window `number` has made `mv`.
    pub(super) fn advance_hint_marks(&mut self, number: WindowNumber, mv: Move) {
        self.hint_route = self.hint_route.take().and_then(|route| route.after_move(number, mv));
        if matches!(mv, Move::Save(_) | Move::Load(_)) {
            self.hint_mark = None;
        }
    }

    pub(super) fn clear_hint_marks(&mut self) {
        self.hint_route = None;
        self.hint_mark = None;
    }
}
