//! A Salo room in play: this process's panes, and what it knows of everyone else's windows.

mod aiming;
mod commands;
pub mod event;
mod guests;
pub mod hint;
mod pane;
mod panes;
mod sharing;
mod sides;
pub mod taught;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use event::{Event, Latest};
pub use pane::Pane;
pub use sharing::Other;

use super::hint::{Adviser, Grade, Hints};
use super::request::{Meaning, Request};
use super::visit::Visit;
use super::{News, Play, numbers};
use crate::games::grid::Pos;
use crate::games::player::Player;
use crate::games::salo::attempt::{Attempt, AttemptId, Command, Summary};
use crate::games::salo::level::Level;
use crate::games::salo::rules::{Move, Window};
use crate::games::window::WindowNumber;
use crate::settings::action::Action;
use crate::store::claims::{Claim, Neighbor};
use crate::store::migrations;
use crate::store::rooms::RoomFile;

pub struct SaloPlay {
    visit: Visit,
    pub level: Arc<Level>,
    room_file: RoomFile,
    /// As it was last read. After a win it stays the attempt that was won.
    pub attempt: Attempt,
    pub panes: Vec<Pane>,
    pub focus: usize,
    /// The live windows of other processes.
    pub others: Vec<Other>,
    parked: Vec<Summary>,
    /// Who last had each number that is not open here.
    players: BTreeMap<WindowNumber, Player>,
    /// The guests who have found every side taken.
    waiting: Vec<Player>,
    /// An attempt has begun, and it has not yet been asked whether a guest may stay for it.
    has_new_attempt: bool,
    /// This guest has been given their own mark for the attempt's help.
    has_shared_in_help: bool,
    /// This guest is in a room of their own, and has been told that the host has the level open.
    can_join_host: bool,
    /// The slot that saving and loading use.
    pub slot: usize,
    /// Every act made here, undone or not.
    pub effort: u32,
    hints: Hints<hint::Question>,
    /// What is left of the last hint's way to its act.
    pub route: Option<hint::Route>,
    /// The cell that the last hint's aim means. It stays marked until the next save or load.
    pub mark: Option<Pos>,
    /// Those that have not been taken.
    events: Vec<Event>,
    pub latest: Option<Latest>,
}

impl SaloPlay {
    pub fn open(level: Level, visit: Visit) -> Self {
        let level = Arc::new(level);
        let room_file = visit.store().rooms.open(visit.room, Arc::clone(&level));
        if room_file.is_edited_by_player() {
            migrations::record_old_final_room_win(visit.store());
            room_file.restore_if_missing();
        }
        // The number comes first, since whoever had it could save until the moment that it was free.
        let claim = numbers::claim_in_room(visit.store(), visit.room, &level);
        let mut play = Self {
            attempt: room_file.read(),
            visit,
            level,
            room_file,
            panes: Vec::new(),
            focus: 0,
            others: Vec::new(),
            parked: Vec::new(),
            players: BTreeMap::new(),
            waiting: Vec::new(),
            has_new_attempt: false,
            has_shared_in_help: false,
            can_join_host: false,
            slot: 0,
            effort: 0,
            hints: Hints::default(),
            route: None,
            mark: None,
            events: Vec::new(),
            latest: None,
        };
        play.enter(claim);
        // The window that brought a guest back here may be from an attempt that has ended.
        play.has_new_attempt = play.panes.iter().all(|pane| !pane.window.has_history());
        play.leave_an_absent_host();
        play
    }

    /// Opens the first pane, and says how the room is found.
    fn enter(&mut self, claim: Claim) {
        let continued = self.open_windows(claim);
        if self.is_spare() {
            return self.events.push(Event::EverySideTaken);
        }
        self.introduce();
        if !continued.is_empty() {
            self.events.push(Event::Continued(continued));
        }
        if !self.parked.is_empty() {
            self.events.push(Event::AlsoParked(self.parked.iter().map(|window| window.number).collect()));
        }
    }

    fn introduce(&mut self) {
        if self.level.fog {
            self.events.push(Event::Fog);
        }
        if self.level.has_several_sides() {
            self.introduce_sides();
        } else if let (Some(needed @ 2..), None) = (self.level.claims.windows, self.visit.entry.id()) {
            // The campaign lets the player discover this. Other rooms can be anyone's first.
            self.events.push(Event::NeedsWindows(needed));
        }
        self.mention_slots_in_use();
    }

    fn mention_slots_in_use(&mut self) {
        if self.has_a_save() {
            self.events.push(Event::SlotsInUse);
        }
    }

    /// `None` if slots are in memory only.
    pub fn slot_file(&self) -> Option<PathBuf> {
        self.room_file.path().map(Into::into)
    }

    pub fn has_a_save(&self) -> bool {
        self.attempt.slots.iter().any(Option::is_some)
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    pub fn pane(&self) -> &Pane {
        &self.panes[self.focus]
    }

    /// Every live window of this attempt, here or in another process.
    pub fn live_windows(&self) -> impl Iterator<Item = (WindowNumber, Window)> {
        let own = self.panes.iter().map(|pane| (pane.number(), *pane.window.position()));
        let others = self.others.iter().filter_map(|other| other.summary.as_ref());
        let others = others.filter(|other| other.attempt == self.attempt.id);
        own.chain(others.map(|other| (other.number, other.now.position)))
    }

    /// One total for the attempt, which is the same in every window.
    pub fn acts(&self) -> u32 {
        let own: Vec<Summary> = self.panes.iter().map(Pane::summary).collect();
        let others = self.others.iter().filter_map(|other| other.summary.as_ref());
        let total = self.attempt.total_acts(own.iter().chain(others).chain(&self.parked));
        // If another player opened the door, that act is in no window that this one has heard of.
        total.max(self.visit.victory.as_ref().map_or(0, |victory| victory.score.acts))
    }

    fn perform(&mut self, action: Action) {
        match action {
            Action::Go(dir) => self.make_move(Move::Step(dir)),
            Action::Use => self.use_nearest(),
            Action::Color => self.make_move(Move::ToggleColor),
            Action::Save => self.make_move(Move::Save(self.slot)),
            Action::Load => self.make_move(Move::Load(self.slot)),
            Action::Restart => self.make_move(Move::Restart),
            Action::Undo => self.run(Command::Undo),
            Action::Redo => self.run(Command::Redo),
            Action::StartOver if self.must_spare_the_host() => self.events.push(Event::HostIsAway),
            Action::StartOver => self.run(Command::StartOver),
            Action::Slot(slot) if slot >= self.level.slots => self.events.push(Event::TooFewSlots),
            Action::Slot(slot) => {
                self.slot = slot;
                self.events.push(Event::ChoseSlot(slot));
            }
            Action::NewPane => self.open_pane(),
            Action::NextPane => self.next_pane(),
            Action::ClosePane => self.close_pane(),
            Action::Hint => {
                self.read_attempt();
                self.read_parked();
                match self.hints.ask(self.question(), &self.level.about, &self.visit.context) {
                    Adviser::Author => self.events.push(Event::Nudge),
                    Adviser::Solver => self.add_help(),
                }
            }
            _ => {}
        }
    }

    fn clear_hint_marks(&mut self) {
        self.route = None;
        self.mark = None;
    }

    fn update_hints(&mut self) {
        if !self.hints.is_active() {
            return;
        }
        for (hint, grade) in self.hints.due(&self.question()) {
            match (&*hint, grade) {
                (hint::Hint::Plan(plan), Grade::Aim) => self.mark = Some(plan.aim.cell),
                (hint::Hint::Plan(plan), Grade::NextMove) => {
                    (self.route, self.mark) = (Some(plan.route.clone()), None)
                }
                _ => {}
            }
            self.events.push(Event::Hint(hint, grade));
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

    fn meaning(&self, request: Request) -> Meaning {
        match request {
            Request::Action(Action::StartOver) if !self.is_spare() && !self.must_spare_the_host() => {
                Meaning::Final
            }
            Request::UseToward(dir) if !self.can_use(dir) => Meaning::Nothing,
            _ => Meaning::Something,
        }
    }

    fn handle(&mut self, request: Request) {
        self.latest = None;
        if self.visit.victory.is_some() {
            return;
        }
        if self.is_spare() {
            // The request was made with no room to see, so it is dropped even if a side has come free.
            if !self.take_a_free_side() {
                self.events.push(Event::EverySideTaken);
            }
            return;
        }
        match request {
            Request::Action(action) => self.perform(action),
            Request::UseToward(dir) => self.make_move(Move::Use(dir)),
            Request::SaveTo(number) | Request::LoadFrom(number)
                if !(1..=self.level.slots).contains(&number) =>
            {
                self.events.push(Event::NoSuchSlot(number));
            }
            Request::SaveTo(number) => self.make_move(Move::Save(number - 1)),
            Request::LoadFrom(number) => self.make_move(Move::Load(number - 1)),
            Request::Pane(pane) => self.go_to_pane(pane),
            Request::Point { pane, .. } if pane != self.focus => self.focus = pane.min(self.panes.len() - 1),
            Request::Point { at, .. } => self.click(at),
        }
        self.leave_an_absent_host();
        self.update_hints();
    }

    fn play_again(&mut self) {
        if self.visit.victory.take().is_some() {
            self.begin_attempt(self.room_file.read());
            self.leave_an_absent_host();
        }
    }

    fn add_help(&mut self) {
        if !self.visit.room.is_hosts() || self.visit.is_visiting() && self.visit.victory.is_some() {
            // The guest shares no attempt with the host, and their own mark goes with them into any room.
            self.visit.store().help.add(self.visit.fingerprint);
        } else if self.visit.has_score() && !self.room_file.read().helped {
            self.room_file.transact_or_defer(|attempt| attempt.helped = true);
        }
        self.read_attempt();
        self.leave_an_absent_host();
        self.share_in_help();
    }

    fn catch_up(&mut self, neighbors: &[Neighbor]) -> News {
        let told = self.events.len();
        if self.visit.victory.is_none() {
            self.read_attempt();
        }
        self.leave_an_absent_host();
        if self.visit.victory.is_none() {
            self.share_in_help();
            self.meet(neighbors);
            self.take_a_free_side();
        }
        self.update_hints();
        let saved = |event: &Event| match event {
            Event::Saved { slot, .. } | Event::Edited { slot } => Some(*slot),
            _ => None,
        };
        let Some(slot) = self.events[told..].iter().find_map(saved) else { return News::Nothing };
        self.latest = Some(Latest::SaveElsewhere { slot });
        News::Visible
    }

    fn is_thinking(&self) -> bool {
        self.hints.is_searching()
    }

    fn write_files(&mut self) {
        self.write_journals();
        for pane in &mut self.panes {
            pane.publish(&self.visit);
        }
        self.visit.finish_opening();
    }

    fn repair(&mut self) {
        self.room_file.restore_if_missing();
        self.reclaim_numbers();
    }
}

impl Drop for SaloPlay {
    fn drop(&mut self) {
        self.reclaim_numbers();
        self.write_journals();
    }
}
