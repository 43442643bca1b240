//! A Salo room in play: this process's windows, and what it knows of everyone else's.
//!
//! [`SaloPlay`] takes a front end's [`Request`]s and queues [`Event`]s that say what happened. Each window that is
//! open in this terminal is a [`Pane`]. Other terminals may have windows on the same room. They are separate
//! processes, and share with this one only files: the room's [`Attempt`], and a status and a journal per window.
//!
//! This file has the type and routes each request. The methods are spread over the others by topic:
//!
//! | Module | Job |
//! | --- | --- |
//! | `aiming` | Turns the use key and clicks into moves. |
//! | `commands` | Runs a move, an undo, a redo or a start over. |
//! | `transactions` | Runs the commands that must lock the room's file, such as a save. |
//! | `outcomes` | Applies a command's result to the window, and queues its events. |
//! | `upkeep` | The work that follows each request, and each check on other processes. |
//! | `event` | What can happen, for a front end to show. |
//! | `pane` | One window of this process, and its journal. |
//! | `panes` | Opens, closes and switches between panes. |
//! | `parking` | Writes the journals, and continues parked windows from them. |
//! | `sides` | Rooms with several sides, where a window may have to wait for one. |
//! | `sync` | Catches up with what other processes have done. |
//! | `relock` | Recovers when the data directory is deleted or replaced during play. |
//! | `guests`, `roster` | Playing with other people, and who has which window. |
//! | `host_presence` | Notices when a guest's host has left or arrived. |
//! | `hint` | Asks the solver for a way to win from here. |
//! | `hinting` | Handles the hint key, and marks hints on the board. |
//! | `taught` | Which ideas the campaign has introduced so far. |

mod aiming;
mod commands;
pub mod event;
mod guests;
pub mod hint;
mod hinting;
mod host_presence;
mod outcomes;
mod pane;
mod panes;
mod parking;
mod relock;
mod roster;
mod sides;
mod sync;
pub mod taught;
mod transactions;
mod upkeep;

use std::path::PathBuf;
use std::sync::Arc;

use event::{Event, LatestEvent};
use host_presence::HostPresence;
pub use pane::Pane;
use roster::Roster;
pub use sync::OtherWindow;
use upkeep::After;

use super::helped::{self, GuestHelp};
use super::hint::Hints;
use super::request::{Request, RequestKind};
use super::visit::Visit;
use super::{CatchUpOutcome, Play, window_numbers};
use crate::games::grid::Pos;
use crate::games::salo::attempt::{Attempt, AttemptId, Command, WindowSummary};
use crate::games::salo::level::Level;
use crate::games::salo::rules::{Move, WindowState};
use crate::games::window::WindowNumber;
use crate::settings::action::Action;
use crate::store::migrations;
use crate::store::rooms::RoomFile;
use crate::store::window_locks::{Neighbor, WindowLock};

/// A Salo room that is open in this process. Dropping it parks its windows.
pub struct SaloPlay {
    // The room.
    visit: Visit,
    pub level: Arc<Level>,
    room_file: RoomFile,
    /// The attempt as it was last read or written. After a win, this stays the attempt that was won.
    pub attempt: Attempt,

    // This terminal.
    /// The windows that are open here, in their order on the screen. There is always at least one.
    pub panes: Vec<Pane>,
    /// The index of the pane that requests go to.
    pub focus: usize,
    /// The index of the slot that saving and loading use.
    pub selected_slot: usize,
    /// How many acts have been made in this terminal, including those that were undone.
    pub effort: u32,

    // Everyone else.
    /// The live windows of other processes.
    pub other_windows: Vec<OtherWindow>,
    /// The windows of this attempt that have moved, and that nobody has open.
    parked: Vec<WindowSummary>,
    roster: Roster,
    host_presence: HostPresence,
    guest_help: GuestHelp,

    // Hints.
    hints: Hints<hint::Query>,
    /// The moves that the last hint suggested and the player has yet to make.
    pub hint_route: Option<hint::Route>,
    /// The cell that the last hint told the player to aim for. It stays marked until the next save, load or undo.
    pub hint_mark: Option<Pos>,

    // Output.
    /// The events that the front end has yet to collect.
    events: Vec<Event>,
    /// What the board should animate, if anything.
    pub latest_event: Option<LatestEvent>,
}

impl SaloPlay {
    /// Opens the room with one window, or with the windows that were parked together in it.
    pub fn open(level: Level, visit: Visit) -> Self {
        let level = Arc::new(level);
        let room_file = visit.store().rooms.open(visit.room, Arc::clone(&level));
        if room_file.is_edited_by_player() {
            migrations::record_old_final_room_win(visit.store());
            room_file.restore_if_missing();
        }

        // Lock a number before reading the attempt, since the number's previous holder can save until it unlocks.
        let lock = window_numbers::lock_in_room(visit.store(), visit.room, &level);
        let attempt = room_file.read();
        let mut play = Self {
            visit,
            level,
            room_file,
            attempt,
            panes: Vec::new(),
            focus: 0,
            selected_slot: 0,
            effort: 0,
            other_windows: Vec::new(),
            parked: Vec::new(),
            roster: Roster::default(),
            host_presence: HostPresence::default(),
            guest_help: GuestHelp::default(),
            hints: Hints::default(),
            hint_route: None,
            hint_mark: None,
            events: Vec::new(),
            latest_event: None,
        };
        play.enter_room(lock);

        // A guest may stay in the absent host's room only to continue a parked window.
        if play.panes.iter().any(|pane| pane.window.has_history()) {
            play.host_presence.cancel_check();
        } else {
            play.host_presence.schedule_check();
        }
        play.run_upkeep(After::Setup);
        play
    }

    /// Opens the first panes, and reports what the player finds in the room.
    fn enter_room(&mut self, lock: WindowLock) {
        let continued = self.open_windows(lock);
        if self.is_spare() {
            self.events.push(Event::EverySideTaken);
            return;
        }

        self.introduce_room();
        if !continued.is_empty() {
            self.events.push(Event::Continued(continued));
        }
        if !self.parked.is_empty() {
            self.events.push(Event::AlsoParked(self.parked.iter().map(|window| window.number).collect()));
        }
    }

    /// Reports whatever is unusual about the room: fog, sides, a need for more windows, or a save in a slot.
    fn introduce_room(&mut self) {
        if self.level.fog {
            self.events.push(Event::Fog);
        }

        if self.level.has_several_sides() {
            self.introduce_sides();
        } else if let Some(needed @ 2..) = self.level.claims.windows
            && self.visit.entry.id().is_none()
        {
            // The campaign lets the player discover windows. Any other room may be the first that a player sees.
            self.events.push(Event::NeedsWindows(needed));
        }
        self.report_slots_in_use();
    }

    fn report_slots_in_use(&mut self) {
        if self.has_any_save() {
            self.events.push(Event::SlotsInUse);
        }
    }

    /// Returns the path of the file that holds the slots, or `None` if they are in memory only.
    pub fn slot_file(&self) -> Option<PathBuf> {
        self.room_file.path().map(Into::into)
    }

    /// Whether any slot holds a save.
    pub fn has_any_save(&self) -> bool {
        self.attempt.slots.iter().any(Option::is_some)
    }

    /// Removes and returns the events that have happened since the last call.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// Returns the pane that has the focus.
    pub fn pane(&self) -> &Pane {
        &self.panes[self.focus]
    }

    /// Iterates over every live window of this attempt, here or in another process.
    pub fn live_windows(&self) -> impl Iterator<Item = (WindowNumber, WindowState)> {
        let own = self.panes.iter().map(|pane| (pane.number(), *pane.window.state()));
        let others = self
            .other_summaries()
            .filter(|other| other.attempt == self.attempt.id)
            .map(|other| (other.number, other.tallied.state));
        own.chain(others)
    }

    /// Returns the attempt's total of acts, which is the same in every window.
    pub fn acts(&self) -> u32 {
        let own: Vec<WindowSummary> = self.panes.iter().map(Pane::summary).collect();
        let total = self.attempt.total_acts(own.iter().chain(self.other_summaries()).chain(&self.parked));
        // If another player opened the door, that act is in none of these summaries.
        let winning_acts = self.visit.victory.as_ref().map_or(0, |victory| victory.score.acts);
        total.max(winning_acts)
    }

    fn other_summaries(&self) -> impl Iterator<Item = &WindowSummary> {
        self.other_windows.iter().filter_map(|other| other.summary.as_ref())
    }

    fn is_won(&self) -> bool {
        self.visit.victory.is_some()
    }

    fn handle_action(&mut self, action: Action) {
        match action {
            Action::Go(dir) => self.make_move(Move::Step(dir)),
            Action::Use => self.use_nearest(),
            Action::ToggleColor => self.make_move(Move::ToggleColor),
            Action::Save => self.make_move(Move::Save(self.selected_slot)),
            Action::Load => self.make_move(Move::Load(self.selected_slot)),
            Action::Restart => self.make_move(Move::Restart),
            Action::Undo => self.run(Command::Undo),
            Action::Redo => self.run(Command::Redo),
            Action::StartOver if !self.may_start_over() => self.events.push(Event::HostIsAway),
            Action::StartOver => self.run(Command::StartOver),
            Action::Slot(slot) if slot >= self.level.slots => self.events.push(Event::TooFewSlots),
            Action::Slot(slot) => {
                self.selected_slot = slot;
                self.events.push(Event::ChoseSlot(slot));
            }
            Action::NewPane => self.open_pane(),
            Action::NextPane => self.focus_next_pane(),
            Action::ClosePane => self.close_pane(),
            Action::Hint => self.ask_for_hint(),
            _ => {}
        }
    }
}

impl Play for SaloPlay {
    fn visit(&self) -> &Visit {
        &self.visit
    }

    fn attempt_id(&self) -> Option<AttemptId> {
        Some(self.attempt.id)
    }

    fn undo_depth(&self) -> usize {
        self.pane().window.depth()
    }

    fn classify(&self, request: Request) -> RequestKind {
        match request {
            Request::Action(Action::StartOver) if !self.is_spare() && self.may_start_over() => {
                RequestKind::Irreversible
            }
            Request::UseToward(dir) if !self.can_use(dir) => RequestKind::Inapplicable,
            _ => RequestKind::Ordinary,
        }
    }

    fn handle(&mut self, request: Request) {
        self.latest_event = None;
        if self.is_won() {
            return;
        }
        if self.is_spare() {
            // The player could not see the room, so the request is dropped even if a side has come free.
            if !self.enter_free_side() {
                self.events.push(Event::EverySideTaken);
            }
            return;
        }

        match request {
            Request::Action(action) => self.handle_action(action),
            Request::UseToward(dir) => self.make_move(Move::Use(dir)),
            Request::SaveTo(number) | Request::LoadFrom(number)
                if !(1..=self.level.slots).contains(&number) =>
            {
                self.events.push(Event::NoSuchSlot(number));
            }
            Request::SaveTo(number) => self.make_move(Move::Save(number - 1)),
            Request::LoadFrom(number) => self.make_move(Move::Load(number - 1)),
            Request::Pane(pane) => self.open_and_focus_pane(pane),
            Request::Click { pane, .. } if pane != self.focus => self.focus_pane(pane),
            Request::Click { at, .. } => self.click(at),
        }
        self.run_upkeep(After::Request);
    }

    fn play_again(&mut self) {
        if self.is_won() {
            self.visit.victory = None;
            self.begin_attempt(self.room_file.read());
            self.run_upkeep(After::Setup);
        }
    }

    fn mark_helped(&mut self) {
        helped::mark_in_room(&self.visit, &self.room_file);
        self.refresh_attempt();
        self.run_upkeep(After::Help);
    }

    fn catch_up(&mut self, neighbors: &[Neighbor]) -> CatchUpOutcome {
        let first_new_event = self.events.len();
        self.refresh_attempt();
        self.run_upkeep(After::CatchUp(neighbors));

        for event in &self.events[first_new_event..] {
            if let Event::Saved { slot, .. } | Event::Edited { slot } = *event {
                self.latest_event = Some(LatestEvent::SaveElsewhere { slot });
                return CatchUpOutcome::VisibleEvent;
            }
        }
        CatchUpOutcome::NothingVisible
    }

    fn is_searching_for_hint(&self) -> bool {
        self.hints.is_searching()
    }

    fn write_files(&mut self) {
        self.write_journals();
        for pane in &mut self.panes {
            pane.publish_status(&self.visit);
        }
        self.visit.finish_opening();
    }

    fn restore_files(&mut self) {
        self.room_file.restore_if_missing();
        self.relock_numbers();
    }
}

impl Drop for SaloPlay {
    fn drop(&mut self) {
        self.relock_numbers();
        self.write_journals();
    }
}
