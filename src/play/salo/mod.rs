//! A Salo room in play: this process's windows, and what it knows of everyone else's.
//!
//! [`SaloPlay`] takes a front end's [`Request`]s and queues [`SaloEvent`]s that say what happened. Each window that is
//! open in this terminal is a [`Pane`]. Other terminals may have windows on the same room. They are separate
//! processes, and share with this one only files: the room's [`Attempt`], and a status and a journal per window.
//!
//! [`SaloPlay`] is a coordinator. Its state is in parts, each with private fields and no access to the whole:
//!
//! | Module | Type | Holds |
//! | --- | --- | --- |
//! | `room` | `OpenRoom` | The level, its file and the attempt. It runs the transactions on the file. |
//! | `panes`, `pane` | `Panes`, [`Pane`] | This terminal's windows, their journals, the focus and the selected slot. |
//! | `others`, `roster` | `OtherWindows` | The live and parked windows elsewhere, and who has which. |
//! | `hinting` | `HintState` | The search for a hint, and its marks on the board. |
//! | `host_presence` | `HostPresence` | Whether a guest's host has left or arrived. |
//! | `event` | `Events` | What has happened, for a front end to show. |
//!
//! These modules are functions of only the parts that they are given:
//!
//! | Module | Job |
//! | --- | --- |
//! | `aiming` | Turns the use key and clicks into moves. |
//! | `outcomes` | Describes a move, a refusal or the route of a win. |
//! | `parking` | Continues a parked window from its journal. |
//! | `relock` | Gets a window its number back when the data directory is deleted or replaced during play. |
//! | `guests` | Works out who has a window, and for whom a win counts. |
//! | `hint` | Asks the solver for a way to win from a position. |
//! | `taught` | Works out which ideas the campaign has introduced so far. |
//!
//! This file routes each request, and has the accessors for the front ends. The operations that change several parts
//! are in three more: `opening` (the room and its panes), `commands` (moves) and `sync` (other processes' changes).

mod aiming;
mod commands;
pub mod event;
mod guests;
pub mod hint;
mod hinting;
mod host_presence;
mod opening;
mod others;
mod outcomes;
mod pane;
mod panes;
mod parking;
mod relock;
mod room;
mod roster;
mod sync;
pub mod taught;

use std::path::PathBuf;

use event::{Events, LatestEvent, SaloEvent};
use hinting::HintState;
use host_presence::HostPresence;
pub use others::OtherWindow;
use others::OtherWindows;
pub use pane::Pane;
use panes::Panes;
use room::OpenRoom;

use super::helped::{self, GuestHelp};
use super::hint::HintSource;
use super::request::{Request, RequestKind};
use super::visit::Visit;
use super::{CatchUpOutcome, Play};
use crate::games::grid::Pos;
use crate::games::player::Player;
use crate::games::salo::attempt::{Attempt, AttemptId, Command, PocketSave, WindowSummary};
use crate::games::salo::level::SaloLevel;
use crate::games::salo::pocket::slot_with_number;
use crate::games::salo::rules::{Move, POCKET, Slots, WindowState};
use crate::games::window::WindowNumber;
use crate::settings::action::Action;
use crate::store::window_locks::Neighbor;

/// A Salo room that is open in this process. Dropping it parks its windows.
pub struct SaloPlay {
    open_room: OpenRoom,
    panes: Panes,
    others: OtherWindows,
    hints: HintState,
    host_presence: HostPresence,
    guest_help: GuestHelp,
    events: Events,
}

impl SaloPlay {
    pub fn level(&self) -> &SaloLevel {
        self.open_room.level()
    }

    /// Returns the attempt as it was last read or written. After a win, this stays the attempt that was won.
    pub fn attempt(&self) -> &Attempt {
        self.open_room.attempt()
    }

    /// Returns the path of the file that holds the slots, or `None` if they are in memory only.
    pub fn slot_file(&self) -> Option<PathBuf> {
        self.open_room.file().path().map(Into::into)
    }

    /// Returns the room's slots and the pocket, as the rules see them.
    pub fn slots(&self) -> Slots {
        self.open_room.slots()
    }

    /// Returns what the pocket holds, as it was last read or written.
    pub fn pocket_save(&self) -> Option<&PocketSave> {
        self.open_room.pocket()?.save.as_ref()
    }

    pub fn is_pocket_chosen(&self) -> bool {
        self.selected_slot() == POCKET
    }

    /// Whether a win by the focused window would record nothing, because a load of the pocket is behind it.
    pub fn has_lost_score(&self) -> bool {
        self.pane().window.is_smuggling() && self.open_room.visit().is_spoiled_by_pocket()
    }

    /// Whether any of the room's own slots holds a save.
    pub fn has_any_save(&self) -> bool {
        self.open_room.has_any_save()
    }

    /// Returns the windows that are open here, in their order on the screen. There is always at least one.
    pub fn panes(&self) -> &[Pane] {
        self.panes.all()
    }

    /// Returns the index of the pane that requests go to.
    pub fn focus(&self) -> usize {
        self.panes.focus()
    }

    /// Returns the pane that has the focus.
    pub fn pane(&self) -> &Pane {
        self.panes.focused()
    }

    /// Returns the index of the slot that saving and loading use.
    pub fn selected_slot(&self) -> usize {
        self.panes.selected_slot()
    }

    /// Returns how many acts have been made in this terminal, including those that were undone.
    #[cfg(test)]
    pub fn acts_tried(&self) -> u32 {
        self.panes.acts_tried()
    }

    /// Whether this terminal's only window is waiting for a side to come free.
    pub fn is_spare(&self) -> bool {
        self.pane().window.is_spare(self.level())
    }

    /// Returns the live windows of other processes.
    pub fn other_windows(&self) -> &[OtherWindow] {
        self.others.live()
    }

    /// Iterates over every live window of this attempt, here or in another process.
    pub fn live_windows(&self) -> impl Iterator<Item = (WindowNumber, WindowState)> {
        let own = self.panes().iter().map(|pane| (pane.number(), *pane.window.state()));
        let others = self
            .others
            .live_summaries()
            .filter(|other| other.attempt == self.attempt().id)
            .map(|other| (other.number, other.tallied.state));
        own.chain(others)
    }

    /// Returns the sides that no terminal has open. The list is empty in a room with one side.
    pub fn unopened_sides(&self) -> Vec<WindowNumber> {
        let is_open = |number| self.panes.contains(number) || self.others.is_live(number);
        self.open_room.side_numbers().filter(|number| !is_open(*number)).collect()
    }

    /// Returns the player who has, or last had, a window number.
    ///
    /// Returns `None` if that is unknown, or if the host is playing alone and so there is nobody to tell apart.
    pub fn player_of(&self, number: WindowNumber) -> Option<&Player> {
        guests::player_of(number, self.visit().store().player(), &self.panes, &self.others)
    }

    /// Returns the attempt's total of acts, which is the same in every window.
    pub fn acts(&self) -> u32 {
        let own: Vec<WindowSummary> = self.panes().iter().map(Pane::summary).collect();
        let windows = own.iter().chain(self.others.live_summaries()).chain(self.others.parked());
        let total = self.attempt().total_acts(windows);
        // If another player opened the door, that act is in none of these summaries.
        let winning_acts = self.visit().victory.as_ref().map_or(0, |victory| victory.score.acts);
        total.max(winning_acts)
    }

    /// Returns the query that a hint would answer at this moment.
    pub fn hint_query(&self) -> hint::Query {
        hinting::build_query(&self.open_room, &self.panes, &self.others)
    }

    /// Returns the moves that the last hint suggested and the player has yet to make.
    pub fn hint_route(&self) -> Option<&hint::Route> {
        self.hints.route()
    }

    /// Returns the cell that the last hint told the player to aim for.
    pub fn hint_mark(&self) -> Option<Pos> {
        self.hints.mark()
    }

    /// Returns what the board should animate, if anything.
    pub fn latest_event(&self) -> Option<&LatestEvent> {
        self.events.latest()
    }

    /// Leaves the board with nothing to animate.
    pub(super) fn clear_latest_event(&mut self) {
        self.events.clear_latest();
    }

    /// Removes and returns the events that have happened since the last call.
    pub fn take_events(&mut self) -> Vec<SaloEvent> {
        self.events.take()
    }

    fn handle_action(&mut self, action: Action) {
        match action {
            Action::Go(dir) => self.make_move(Move::Step(dir)),
            Action::Use => self.use_nearest(),
            Action::ToggleColor => self.make_move(Move::ToggleColor),
            Action::Save => self.make_move(Move::Save(self.selected_slot())),
            Action::Load => self.make_move(Move::Load(self.selected_slot())),
            Action::Restart => self.make_move(Move::Restart),
            Action::Undo => self.run(Command::Undo),
            Action::Redo => self.run(Command::Redo),
            Action::StartOver if !guests::may_start_over(self.open_room.visit()) => {
                self.events.push(SaloEvent::HostIsAway)
            }
            Action::StartOver => self.run(Command::StartOver),
            Action::Slot(slot) if slot >= self.open_room.level().slots => {
                self.events.push(SaloEvent::TooFewSlots)
            }
            Action::Slot(slot) => self.choose_slot(slot),
            Action::Pocket => self.choose_slot(POCKET),
            Action::NewPane => self.open_pane(),
            Action::NextPane if self.panes.count() == 1 => self.events.push(SaloEvent::NoOtherPane),
            Action::NextPane => self.panes.focus_next(),
            Action::ClosePane => match self.panes.close_focused() {
                Some(number) => self.events.push(SaloEvent::ClosedPane(number)),
                None => self.events.push(SaloEvent::CannotCloseLastPane),
            },
            Action::Hint => self.ask_for_hint(),
            _ => {}
        }
    }

    fn choose_slot(&mut self, slot: usize) {
        self.panes.select_slot(slot);
        self.events.push(SaloEvent::ChoseSlot(slot));
    }

    /// Tells the next room whether the pocket is chosen. After a win outside the ninth world it is not, or the next
    /// room could lose its score to it.
    fn remember_chosen_slot(&self) {
        let is_in_pocket_world = self.visit().entry.is_in_pocket_world();
        let is_chosen = self.is_pocket_chosen() && (is_in_pocket_world || !self.open_room.is_won());
        self.open_room.visit().context.is_pocket_chosen.set(is_chosen);
    }

    /// Saves or loads the slot that the player knows by `number`.
    fn use_numbered_slot(&mut self, number: usize, to_move: fn(usize) -> Move) {
        match slot_with_number(number, self.level()) {
            Some(slot) => self.make_move(to_move(slot)),
            None => self.events.push(SaloEvent::NoSuchSlot(number)),
        }
    }

    fn ask_for_hint(&mut self) {
        self.refresh_attempt();
        self.refresh_pocket();
        self.others.refresh_parked(&self.open_room);
        match self.hints.ask(self.hint_query(), &self.open_room) {
            HintSource::Author => self.events.push(SaloEvent::AuthorHint),
            HintSource::Solver => self.mark_helped(),
        }
    }

    fn poll_hints(&mut self) {
        if self.hints.is_active() {
            self.hints.poll(&self.hint_query(), &mut self.events);
        }
    }

    fn copy_help_to_guest(&mut self) {
        // A guest who is waiting for a side cannot see the room, and so has not seen the help.
        if !self.is_spare() {
            self.guest_help.copy_from(self.open_room.attempt(), self.open_room.visit());
        }
    }
}

impl Play for SaloPlay {
    fn visit(&self) -> &Visit {
        self.open_room.visit()
    }

    fn attempt_id(&self) -> Option<AttemptId> {
        Some(self.attempt().id)
    }

    fn undo_depth(&self) -> usize {
        self.pane().window.depth()
    }

    fn classify(&self, request: Request) -> RequestKind {
        match request {
            Request::Action(Action::StartOver)
                if !self.is_spare() && guests::may_start_over(self.open_room.visit()) =>
            {
                RequestKind::Irreversible
            }
            Request::UseToward(dir) if !aiming::can_use(self.open_room.level(), self.pane(), dir) => {
                RequestKind::Inapplicable
            }
            _ => RequestKind::Ordinary,
        }
    }

    fn handle(&mut self, request: Request) {
        self.events.clear_latest();
        if self.open_room.is_won() {
            return;
        }
        if self.is_spare() {
            // The player could not see the room, so the request is dropped even if a side has come free.
            if !self.enter_free_side() {
                self.events.push(SaloEvent::EverySideTaken);
            }
            return;
        }

        match request {
            Request::Action(action) => self.handle_action(action),
            Request::UseToward(dir) => self.make_move(Move::Use(dir)),
            Request::SaveTo(number) => self.use_numbered_slot(number, Move::Save),
            Request::LoadFrom(number) => self.use_numbered_slot(number, Move::Load),
            Request::Pane(pane) => self.open_and_focus_pane(pane),
            Request::Click { pane, .. } if pane != self.focus() => self.panes.set_focus(pane),
            Request::Click { at, .. } => self.click(at),
        }
        self.remember_chosen_slot();
        self.leave_if_host_is_absent();
        self.poll_hints();
    }

    fn play_again(&mut self) {
        if self.open_room.is_won() {
            self.open_room.clear_win();
            self.reset_for_new_attempt();
            self.leave_if_host_is_absent();
        }
    }

    fn mark_helped(&mut self) {
        helped::mark_in_room(self.open_room.visit(), self.open_room.file());
        self.refresh_attempt();
        self.leave_if_host_is_absent();
        self.copy_help_to_guest();
    }

    fn catch_up(&mut self, neighbors: &[Neighbor]) -> CatchUpOutcome {
        let first_new_event = self.events.count();
        self.refresh_attempt();
        self.refresh_pocket();
        // This comes early, so that the rest applies to the room in which the guest ends up.
        self.leave_if_host_is_absent();
        if !self.open_room.is_won() {
            self.copy_help_to_guest();
            self.update_neighbors(neighbors);
            self.enter_free_side();
        }
        self.poll_hints();

        if self.events.animate_save_since(first_new_event) {
            CatchUpOutcome::VisibleEvent
        } else {
            CatchUpOutcome::NothingVisible
        }
    }

    fn is_searching_for_hint(&self) -> bool {
        self.hints.is_searching()
    }

    fn write_files(&mut self) {
        self.panes.write_journals(&self.open_room);
        self.panes.publish_statuses(self.open_room.visit());
        self.open_room.finish_opening();
    }

    fn restore_files(&mut self) {
        self.open_room.file().restore_if_missing();
        self.visit().store().pocket.restore_if_missing();
        self.relock_numbers();
    }
}

impl Drop for SaloPlay {
    fn drop(&mut self) {
        self.relock_numbers();
        self.panes.write_journals(&self.open_room);
    }
}
