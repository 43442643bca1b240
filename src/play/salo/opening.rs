//! Opens the room and its panes, and reports what the player finds there.
//!
//! In a room with several sides, window 1 plays side 1, window 2 plays side 2, and so on. A terminal that finds
//! every side taken gets a *spare* window, with a higher number. A spare window sees nothing and cannot move. It
//! waits until a side comes free.

use super::SaloPlay;
use super::event::{Events, SaloEvent};
use super::hinting::HintState;
use super::host_presence::HostPresence;
use super::others::OtherWindows;
use super::pane::Pane;
use super::panes::Panes;
use super::parking;
use super::room::OpenRoom;
use super::taught::TaughtIdeas;
use crate::format::parked::salo::View;
use crate::games::salo::level::{MAX_WINDOWS, SaloLevel};
use crate::games::salo::rules::POCKET;
use crate::games::window::WindowNumber;
use crate::play::helped::GuestHelp;
use crate::play::visit::Visit;
use crate::store::entry::LevelSource;
use crate::store::window_locks::{WindowAddress, WindowLock};

impl SaloPlay {
    /// Opens the room with one window, or with the windows that were parked together in it.
    pub fn open(level: SaloLevel, visit: Visit) -> Self {
        let mut events = Events::default();
        let (mut room, lock) = OpenRoom::open(level, visit);
        let (pane, view) = create_first_pane(&mut room, lock, &mut events);
        let mut play = Self {
            open_room: room,
            panes: Panes::new(pane),
            others: OtherWindows::default(),
            hints: HintState::default(),
            host_presence: HostPresence::default(),
            guest_help: GuestHelp::default(),
            events,
        };
        play.enter_room(view);

        // A guest may stay in the absent host's room only to continue a parked window.
        if play.panes().iter().any(|pane| pane.window.has_history()) {
            play.host_presence.cancel_check();
        } else {
            play.host_presence.schedule_check();
        }
        play.leave_if_host_is_absent();
        play
    }

    /// Moves a guest to their own room, if an attempt has begun in the host's room without the host.
    ///
    /// This exchanges the room and the panes, so it must not run in the middle of an operation. Only [`Self::open`]
    /// and the methods of `Play` call it, after their own work.
    pub(super) fn leave_if_host_is_absent(&mut self) {
        let visit = self.open_room.visit();
        if !self.host_presence.check_for_absence(visit) {
            return;
        }

        let own_room = visit.store().own_room_copy(visit.fingerprint);
        let own_visit = Visit::in_room(own_room, visit.entry.clone(), &visit.context);
        // These windows have not moved. If they were parked, they would let the guest back into the host's room.
        self.panes.discard_journals();
        self.events.push(SaloEvent::BackInOwnRoom);
        self.events.clear_latest();

        let (room, lock) = OpenRoom::open(self.level().clone(), own_visit);
        self.open_room = room;
        let (pane, view) = create_first_pane(&mut self.open_room, lock, &mut self.events);
        self.panes = Panes::new(pane);
        self.others = OtherWindows::default();
        self.hints = HintState::default();
        self.host_presence = HostPresence::default();
        self.guest_help = GuestHelp::default();
        self.enter_room(view);
    }

    /// Swaps a spare window for a side, if one has come free. Returns whether it did.
    pub(super) fn enter_free_side(&mut self) -> bool {
        if !self.is_spare() {
            return false;
        }
        let Some(lock) = self.open_room.lock_playable_number() else { return false };

        self.refresh_attempt();
        let (pane, view) = self.create_pane(lock);
        self.panes.replace_all(pane);
        self.enter_room(view);
        true
    }

    /// Opens the panes that were parked with the first one in `view`, and reports what the player finds in the room.
    fn enter_room(&mut self, view: Option<View>) {
        let continued = self.open_companions(view);
        if self.level().is_pocket_room() || self.open_room.visit().context.is_pocket_chosen.get() {
            self.panes.select_slot(POCKET);
        } else if self.open_room.visit().entry.source == LevelSource::WorldMap {
            // A map that was parked with the pocket chosen would otherwise pass it on to every room.
            self.panes.select_slot(0);
        }
        self.remember_chosen_slot();
        if self.is_spare() {
            self.events.push(SaloEvent::EverySideTaken);
            return;
        }

        self.introduce_room();
        // A player who is carrying the pocket about comes and goes all the time, and needs the room's note more.
        if !continued.is_empty() && !self.is_pocket_chosen() {
            self.events.push(SaloEvent::Continued(continued));
        }
        let parked = self.others.parked();
        if !parked.is_empty() {
            self.events.push(SaloEvent::AlsoParked(parked.iter().map(|window| window.number).collect()));
        }
    }

    /// Reports whatever is unusual about the room: fog, sides, a need for more windows, or a save in a slot.
    fn introduce_room(&mut self) {
        if self.open_room.level().fog {
            self.events.push(SaloEvent::Fog);
        }

        if self.open_room.level().has_several_sides() {
            self.introduce_sides();
        } else if let Some(needed @ 2..) = self.open_room.level().claims.windows
            && self.open_room.visit().entry.id().is_none()
        {
            // The campaign lets the player discover windows. Any other room may be the first that a player sees.
            self.events.push(SaloEvent::NeedsWindows(needed));
        }
        if self.has_any_save() && !self.is_pocket_chosen() {
            self.events.push(SaloEvent::SlotsInUse);
        }
    }

    /// Tells the player which side they have. Before they have discovered sides, says only how many windows it takes.
    fn introduce_sides(&mut self) {
        self.update_neighbors(&self.open_room.visit().store().window_locks.neighbors());
        let event = if TaughtIdeas::from_play(self).sides {
            SaloEvent::Sides { own: self.pane().number(), unopened: self.unopened_sides() }
        } else {
            SaloEvent::NeedsWindows(self.open_room.level().sides.len() as u8)
        };
        self.events.push(event);
    }

    /// Opens another window and gives it the focus. If it was parked with other windows, they are opened too.
    pub(super) fn open_pane(&mut self) {
        let has_sides = self.open_room.level().has_several_sides();
        if self.panes.count() == MAX_WINDOWS && !has_sides {
            self.events.push(SaloEvent::TooManyPanes);
            return;
        }

        self.relock_numbers();
        let Some(lock) = self.open_room.lock_playable_number() else {
            self.events.push(SaloEvent::EverySideTaken);
            return;
        };
        self.events.push(SaloEvent::OpenedPane(lock.address.number));

        self.refresh_attempt();
        let (pane, view) = self.create_pane(lock);
        self.panes.push(pane);
        let continued = self.open_companions(view);
        if !continued.is_empty() {
            self.events.push(SaloEvent::Continued(continued));
        }

        // Sides always appear in order, whichever was opened first.
        if has_sides {
            self.panes.sort_by_number();
        }
    }

    /// Moves the focus to the pane at `index`, first opening as many panes as that takes.
    pub(super) fn open_and_focus_pane(&mut self, index: usize) {
        for _ in self.panes.count()..=index.min(MAX_WINDOWS) {
            self.open_pane();
        }
        self.panes.set_focus(index);
    }

    /// Opens the windows that were parked together with the last pane, whose view is `view`, and rereads the rest.
    ///
    /// Returns the numbers of the parked windows that were continued, which is none if the pane's window is new.
    fn open_companions(&mut self, view: Option<View>) -> Vec<WindowNumber> {
        let mut continued = Vec::new();
        if let Some(view) = view {
            let first_new = self.panes.count() - 1;
            let opened = self.panes()[first_new].number();
            let mut focused = opened;
            for &number in &view.panes {
                if number != opened
                    && let Some(companion_view) = self.open_companion(number, opened)
                    && companion_view.has_focus
                {
                    focused = number;
                }
            }
            self.panes.restore_view(&view, first_new, focused);
            continued = self.panes()[first_new..].iter().map(Pane::number).collect();
        }
        self.others.refresh_parked(&self.open_room);
        continued
    }

    /// Adds a pane for window `number` and returns its view, if it is free and was last parked beside `opened`.
    fn open_companion(&mut self, number: WindowNumber, opened: WindowNumber) -> Option<View> {
        if self.panes.count() == MAX_WINDOWS {
            return None;
        }

        let visit = self.open_room.visit();
        let lock =
            visit.store().window_locks.try_lock(WindowAddress { room_copy: visit.room_copy, number })?;
        let (pane, view) = self.create_pane(lock);
        let view = view.filter(|view| view.panes.contains(&opened))?;
        self.panes.push(pane);
        Some(view)
    }

    /// Creates the pane for a locked number. If it continues a parked window, that window's view is returned too.
    pub(super) fn create_pane(&mut self, lock: WindowLock) -> (Pane, Option<View>) {
        let opened = parking::open_window(&self.open_room, lock);
        if let Some(current) = opened.reread_attempt {
            self.sync_to(current);
        }
        (opened.pane, opened.view)
    }
}

/// Does what [`SaloPlay::create_pane`] does, for a room that has no panes yet.
fn create_first_pane(room: &mut OpenRoom, lock: WindowLock, events: &mut Events) -> (Pane, Option<View>) {
    let opened = parking::open_window(room, lock);
    if let Some(current) = opened.reread_attempt {
        room.sync_to(current, events);
    }
    (opened.pane, opened.view)
}
