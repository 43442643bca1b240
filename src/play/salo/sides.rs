//! Rooms with sides: which are open, and the window that finds them all taken.

use super::SaloPlay;
use super::event::Event;
use super::pane::Pane;
use super::taught::Taught;
use crate::games::window::WindowNumber;
use crate::play::numbers;
use crate::store::claims::Claim;

impl SaloPlay {
    /// Whether this terminal's one window is waiting for a side to come free.
    pub fn is_spare(&self) -> bool {
        self.pane().window.is_spare(&self.level)
    }

    /// The numbers of the windows that play the sides. A room with one map has none.
    fn side_numbers(&self) -> impl Iterator<Item = WindowNumber> + use<> {
        WindowNumber::all().take(if self.level.has_several_sides() { self.level.sides.len() } else { 0 })
    }

    /// The sides that no terminal has open.
    pub fn unopened_sides(&self) -> Vec<WindowNumber> {
        let open = || self.panes.iter().map(Pane::number).chain(self.others.iter().map(|other| other.number));
        self.side_numbers().filter(|number| open().all(|open| open != *number)).collect()
    }

    pub(super) fn claim_a_side(&self) -> Option<Claim> {
        numbers::claim_among(self.visit.store(), self.visit.room, self.side_numbers())
    }

    pub(super) fn introduce_sides(&mut self) {
        self.meet(&self.visit.store().claims.neighbors());
        self.events.push(match Taught::in_play(self).sides {
            true => Event::Sides { own: self.pane().number(), unopened: self.unopened_sides() },
            false => Event::NeedsWindows(self.level.sides.len() as u8),
        });
    }

    /// It says whether this window was spare, and now has a side.
    pub(super) fn take_a_free_side(&mut self) -> bool {
        let Some(claim) = self.is_spare().then(|| self.claim_a_side()).flatten() else { return false };
        self.read_attempt();
        self.panes.clear();
        self.enter(claim);
        true
    }
}
