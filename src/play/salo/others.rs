//! The room's windows that are not open in this terminal: those of other processes, and those that are parked.

use super::event::{Events, SaloEvent};
use super::parking;
use super::room::OpenRoom;
use super::roster::Roster;
use crate::format::status::WindowStatus;
use crate::games::salo::attempt::WindowSummary;
use crate::games::window::WindowNumber;
use crate::store::window_locks::Neighbor;

/// What this process last read about the room's other windows. It only ever reads their statuses and journals.
#[derive(Default)]
pub(super) struct OtherWindows {
    /// The live windows of other processes. None of them is waiting for a side.
    live: Vec<OtherWindow>,
    /// The windows of this attempt that have moved, and that nobody has open.
    parked: Vec<WindowSummary>,
    roster: Roster,
}

/// A live window that another process has on this room.
pub struct OtherWindow {
    pub number: WindowNumber,
    /// Where the window is, or `None` if its status does not say.
    pub(super) summary: Option<WindowSummary>,
}

impl OtherWindows {
    pub(super) fn live(&self) -> &[OtherWindow] {
        &self.live
    }

    /// Whether another process has the window with this number open.
    pub(super) fn is_live(&self, number: WindowNumber) -> bool {
        self.live.iter().any(|other| other.number == number)
    }

    pub(super) fn live_summaries(&self) -> impl Iterator<Item = &WindowSummary> {
        self.live.iter().filter_map(|other| other.summary.as_ref())
    }

    pub(super) fn parked(&self) -> &[WindowSummary] {
        &self.parked
    }

    pub(super) fn roster(&self) -> &Roster {
        &self.roster
    }

    /// Records which windows other processes have open, and reports who has joined, has left or is waiting.
    pub(super) fn update(&mut self, room: &OpenRoom, neighbors: &[Neighbor], events: &mut Events) {
        self.update_roster(room, neighbors, events);

        let live: Vec<OtherWindow> =
            neighbors.iter().filter_map(|neighbor| OtherWindow::from_neighbor(neighbor, room)).collect();
        let joined = numbers_only_in(&live, &self.live);
        let left = numbers_only_in(&self.live, &live);
        self.live = live;

        if !joined.is_empty() {
            self.parked.retain(|window| !joined.contains(&window.number));
            events.push(SaloEvent::Joined(joined));
        }
        if !left.is_empty() {
            self.refresh_parked(room);
            events.push(SaloEvent::Left(left));
        }
    }

    /// Records who has each live window in this room, and reports each guest who has begun to wait for a side.
    fn update_roster(&mut self, room: &OpenRoom, neighbors: &[Neighbor], events: &mut Events) {
        let mut waiting = Vec::new();
        for Neighbor { address, status } in neighbors {
            if address.room_copy != room.visit().room_copy {
                continue;
            }
            let Some(WindowStatus { player, .. }) = status else { continue };
            self.roster.set_owner(address.number, player.clone());
            if player.is_guest() && !has_side_for(room, address.number) {
                waiting.push(player.clone());
            }
        }

        for guest in self.roster.update_waiting(waiting) {
            events.push(SaloEvent::GuestWaits(guest));
        }
    }

    /// Rereads the windows that nobody has open, which matter to the count of acts and to hints.
    pub(super) fn refresh_parked(&mut self, room: &OpenRoom) {
        let visit = room.visit();
        for (number, player) in visit.store().parked.owners_in(visit.room_copy) {
            if !self.is_live(number) {
                self.roster.set_owner(number, player);
            }
        }
        self.parked = parking::read_parked_summaries(room);
    }

    /// Forgets the parked windows. Call this when their attempt has ended.
    pub(super) fn clear_parked(&mut self) {
        self.parked.clear();
    }
}

impl OtherWindow {
    /// Returns `None` if the neighbor is in another room, is waiting for a side, or has no status.
    fn from_neighbor(neighbor: &Neighbor, room: &OpenRoom) -> Option<Self> {
        let number = neighbor.address.number;
        if neighbor.address.room_copy != room.visit().room_copy || !has_side_for(room, number) {
            return None;
        }

        let status = neighbor.status.as_ref()?;
        let summary = status.summary.as_ref().and_then(|stored| stored.to_summary(number, room.level()));
        Some(Self { number, summary })
    }
}

/// Whether a window with this number can play. Every number can in a room with one side.
fn has_side_for(room: &OpenRoom, number: WindowNumber) -> bool {
    room.level().side_for_window(number.index()).is_some()
}

/// Returns the numbers that are in `windows` but not in `excluded`.
fn numbers_only_in(windows: &[OtherWindow], excluded: &[OtherWindow]) -> Vec<WindowNumber> {
    windows
        .iter()
        .map(|window| window.number)
        .filter(|number| excluded.iter().all(|window| window.number != *number))
        .collect()
}
