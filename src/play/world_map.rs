//! The campaign's map in play.
//!
//! The map is itself a Salo room, with no door to win by. It is divided into *areas*, one for each world and one for
//! the ending, and has a *doorway* for each room of the campaign. [`WorldMapPlay`] wraps a [`SaloPlay`], passes most
//! requests on to it, and adds the doorways.

use std::rc::Rc;

use super::context::Context;
use super::journey::{self, Ending, Journey, LevelStatus, Place};
use super::request::{Request, RequestKind};
use super::salo::SaloPlay;
use super::salo::event::{Moved, SaloEvent};
use super::salo::taught::TaughtIdeas;
use super::visit::Visit;
use super::{CatchUpOutcome, Play};
use crate::games::grid::Pos;
use crate::games::path_kind::PathKind;
use crate::games::salo::attempt::AttemptId;
use crate::games::salo::rules::{Move, WindowState};
use crate::games::salo::world_map::{Doorway, DoorwayTarget, WorldMap, WorldMapArea};
use crate::settings::action::Action;
use crate::store::entry::LevelEntry;
use crate::store::window_locks::Neighbor;
use crate::store::{built_in, first_map, lookup, migrations};

/// The open map.
pub struct WorldMapPlay {
    /// The Salo room in which the player walks.
    pub salo: SaloPlay,
    pub world_map: &'static WorldMap,
    pub journey: Journey,
    /// Where to go next: the first unsolved room of the main path, or else the final room.
    pub next: Option<Place>,
    /// How many of the latest requests were for a hint. Each hint in a row says more.
    hints_in_a_row: usize,
    /// The events that the front end has not taken yet.
    events: Vec<WorldMapEvent>,
}

/// Something that has happened on the map, for a front end to show.
pub enum WorldMapEvent {
    /// An event that could happen in any Salo room.
    Room(SaloEvent),
    /// The player has bumped into a doorway, or has tried to enter one that is shut.
    TriedDoorway(Doorway),
    /// A move has turned on the last switch of a secret doorway that was not there to see.
    DoorwayAppeared(Doorway),
    NothingToUse,
    /// The player has asked for a hint. `asked_before` counts the hints that came straight before this one.
    Hint {
        asked_before: usize,
    },
}

/// Why a doorway does not open.
#[derive(Debug, PartialEq, Eq)]
pub enum ShutReason {
    /// A secret doorway needs every switch in its area to be on. These are the indexes of the switches that are off.
    SwitchesOff(Vec<usize>),
    /// The ending and the final room need the whole main path to be solved. This many of its rooms are not.
    RoomsUnsolved(usize),
}

impl WorldMapPlay {
    /// Opens the map, with the player beside the doorway of `from`, or else of the last played room.
    ///
    /// Returns `None` if the built-in map cannot be loaded.
    pub fn open(context: &Context, from: Option<&LevelEntry>) -> Option<Self> {
        let (map, entry) = built_in::world_map()?;
        let last_played = || lookup::from_bookmark(&context.store.last_played.bookmark()?).ok();
        let from = from.cloned().or_else(last_played);

        migrations::record_old_final_room_win(&context.store);
        first_map::migrate(&context.store);
        let journey = Journey::read(&context.store);
        let room = SaloPlay::open(map.level.clone(), Visit::new(entry.clone(), context));
        let mut play = Self {
            next: journey.next_place(room.visit()),
            salo: room,
            world_map: map,
            journey,
            hints_in_a_row: 0,
            events: Vec::new(),
        };

        // Find the other processes' windows, and drop the events with which a room introduces itself.
        play.salo.catch_up(&context.store.window_locks.neighbors());
        play.salo.take_events();
        play.place_player(from.as_ref());
        Some(play)
    }

    /// Removes and returns the events that have happened since the last call.
    pub fn take_events(&mut self) -> Vec<WorldMapEvent> {
        std::mem::take(&mut self.events)
    }

    /// Returns the state of the focused window.
    pub fn window(&self) -> &WindowState {
        self.salo.pane().window.state()
    }

    /// Returns the area in which the player stands.
    pub fn area(&self) -> WorldMapArea {
        WorldMapArea::containing(self.window().at)
    }

    /// Returns whether `window` shows `doorway`, and not plain rock.
    ///
    /// The ninth world's is hidden until the player knows of the pocket. A secret one shows only while it is open, until
    /// its room has been played.
    pub fn is_shown(&self, doorway: Doorway, window: &WindowState) -> bool {
        match (doorway.target, self.place_behind(doorway)) {
            (DoorwayTarget::PocketWorld, _) => self.knows_pocket(),
            (_, Some(Place::Level(room))) if self.journey.is_hidden(room) => {
                self.shut_reason(doorway, window).is_none()
            }
            _ => true,
        }
    }

    /// Iterates over the doorways that the focused window shows in `area`.
    pub fn doorways_in(&self, area: WorldMapArea) -> impl Iterator<Item = Doorway> {
        self.world_map.doorways.iter().copied().filter(move |doorway| {
            WorldMapArea::containing(doorway.at) == area && self.is_shown(*doorway, self.window())
        })
    }

    /// Returns the doorway that the focused window shows in this cell.
    pub fn doorway_at(&self, at: Pos) -> Option<Doorway> {
        self.world_map.doorway_at(at).filter(|doorway| self.is_shown(*doorway, self.window()))
    }

    fn knows_pocket(&self) -> bool {
        TaughtIdeas::from_play(&self.salo).pocket
    }

    /// Returns whether the main path is solved, and the ending has yet to tell the player of the pocket. They may have
    /// seen it before, in an earlier release or on another computer.
    pub fn is_ending_due(&self) -> bool {
        self.journey.has_earned_ending() && !self.knows_pocket()
    }

    /// Returns the ninth world's doorway, if the player has finished the main path and has yet to get through it.
    pub fn doorway_to_find(&self) -> Option<Doorway> {
        let doorway =
            self.world_map.doorways.iter().find(|doorway| doorway.target == DoorwayTarget::PocketWorld)?;
        let is_due =
            self.journey.has_earned_ending() && self.knows_pocket() && !self.journey.has_found_pocket_world();
        is_due.then_some(*doorway)
    }

    /// Returns the place that `doorway` leads to. Tests prove that this is never `None` on the built-in map.
    pub fn place_behind(&self, doorway: Doorway) -> Option<Place> {
        place_behind(doorway, &self.journey)
    }

    /// Returns the doorway beside the player, if any.
    ///
    /// No cell of the map is beside two doorways, or beside a doorway and a switch, so "use" is never ambiguous.
    pub fn adjacent_doorway(&self) -> Option<Doorway> {
        self.window().at.neighbors().into_iter().find_map(|at| self.doorway_at(at))
    }

    /// Returns how far the player has come with the place behind `doorway`.
    pub fn doorway_status(&self, doorway: Doorway) -> LevelStatus {
        let is_won_final_room =
            doorway.target == DoorwayTarget::FinalRoom && self.journey.progress.is_final_room_won;
        match self.place_behind(doorway) {
            Some(Place::Level(_)) if is_won_final_room => LevelStatus::Solved,
            Some(Place::Level(room)) => self.journey.level_status(room),
            Some(Place::Ending(Ending::Main)) if !self.journey.has_earned_ending() => LevelStatus::New,
            Some(Place::Ending(_)) => LevelStatus::Solved,
            None => LevelStatus::New,
        }
    }

    /// Returns why `doorway` is shut in `window`, or `None` if it is open.
    pub fn shut_reason(&self, doorway: Doorway, window: &WindowState) -> Option<ShutReason> {
        match doorway.target {
            DoorwayTarget::Room(PathKind::Main | PathKind::Side, _) | DoorwayTarget::PocketWorld => None,
            DoorwayTarget::Room(PathKind::Secret, _) => {
                let switches = self.world_map.switches_in(WorldMapArea::containing(doorway.at));
                let off: Vec<usize> = switches.filter(|index| !window.things.is_switch_on(*index)).collect();
                if off.is_empty() { None } else { Some(ShutReason::SwitchesOff(off)) }
            }
            DoorwayTarget::Ending | DoorwayTarget::FinalRoom if self.journey.has_earned_ending() => None,
            DoorwayTarget::Ending | DoorwayTarget::FinalRoom => {
                Some(ShutReason::RoomsUnsolved(self.journey.unsolved_main_rooms().count()))
            }
        }
    }

    /// Returns the doorway that `request` tries to enter, whether it is open or shut.
    fn requested_doorway(&self, request: Request) -> Option<Doorway> {
        let doorway = self.adjacent_doorway()?;
        let is_requested = match request {
            Request::Action(Action::Use) => true,
            Request::UseToward(dir) => self.window().at.toward(dir) == doorway.at,
            Request::Click { pane, at } => pane == self.salo.focus() && at == doorway.at,
            _ => false,
        };
        is_requested.then_some(doorway)
    }

    fn is_in_start_position(&self) -> bool {
        *self.window() == WindowState::new(&self.world_map.level, 0)
    }

    /// Positions the player on a map that has just opened. `from` is the room that they have left.
    fn place_player(&mut self, from: Option<&LevelEntry>) {
        // A load of the pocket replaces the map's red crates, which its own puzzles need.
        if self.salo.pane().window.is_smuggling() && !self.salo.is_pocket_chosen() {
            self.salo.handle(Action::Restart.into());
            self.salo.take_events();
        }
        match from.and_then(|room| self.doorway_to(room)) {
            // Reaching a secret doorway is a puzzle, so the player is brought only as far as its area.
            Some(doorway) if matches!(doorway.target, DoorwayTarget::Room(PathKind::Secret, _)) => {
                let area = WorldMapArea::containing(doorway.at);
                if area != self.area() {
                    self.walk_to_area(area);
                }
            }
            Some(doorway) => self.walk_to_doorway(doorway),
            None if self.is_in_start_position() => self.walk_to_area(self.area_for_new_window()),
            None => {}
        }
    }

    fn doorway_to(&self, room: &LevelEntry) -> Option<Doorway> {
        let leads_to_room = |doorway: &Doorway| match self.place_behind(*doorway) {
            // No walk leads there.
            _ if doorway.target == DoorwayTarget::PocketWorld => false,
            Some(Place::Level(behind)) => behind == room,
            Some(Place::Ending(_)) | None => false,
        };
        self.world_map.doorways.iter().copied().find(leads_to_room)
    }

    /// Returns the area that another open window is in, or else the area in which the main path goes on.
    fn area_for_new_window(&self) -> WorldMapArea {
        let own_number = self.salo.pane().number();
        if let Some((_, window)) = self.salo.live_windows().find(|(number, _)| *number != own_number) {
            return WorldMapArea::containing(window.at);
        }
        self.journey
            .unsolved_main_rooms()
            .next()
            .and_then(LevelEntry::world_index)
            .map_or(WorldMapArea::ENDING, WorldMapArea)
    }

    /// Walks to the area's first unsolved room of the main path, or to its first room if they are all solved. In the
    /// ending's area, walks to the ending.
    fn walk_to_area(&mut self, area: WorldMapArea) {
        let candidates = self.doorways_in(area).filter_map(|doorway| {
            let rank = match (doorway.target, self.place_behind(doorway)) {
                (DoorwayTarget::Room(PathKind::Main, index), Some(Place::Level(room))) => {
                    let is_solved = self.journey.best(room).is_some();
                    (is_solved, index)
                }
                (DoorwayTarget::Ending, _) => (false, 0),
                _ => return None,
            };
            Some((rank, doorway))
        });
        if let Some((_, doorway)) = candidates.min_by_key(|(rank, _)| *rank) {
            self.walk_to_doorway(doorway);
        }
    }

    /// Walks to the cell in front of `doorway` by real moves, restarting first if the player has shut themselves in.
    fn walk_to_doorway(&mut self, doorway: Doorway) {
        let Some(doorstep) = self.world_map.doorstep(doorway.at) else { return };
        let walk = Request::Click { pane: self.salo.focus(), at: doorstep };
        self.salo.handle(walk);
        if self.window().at != doorstep {
            self.salo.handle(Action::Restart.into());
            self.salo.handle(walk);
        }

        // The player did not make these moves, so they are neither described nor animated.
        self.salo.take_events();
        self.salo.clear_latest_event();
    }

    /// Moves the room's events into the map's own queue.
    fn collect_room_events(&mut self) {
        for room_event in self.salo.take_events() {
            let appeared = self.doorway_that_appears(&room_event);
            let event = self.to_map_event(room_event);
            self.events.push(event);
            self.events.extend(appeared.map(WorldMapEvent::DoorwayAppeared));
        }
    }

    /// Returns the secret doorway that `event` brings into view, if any.
    fn doorway_that_appears(&self, event: &SaloEvent) -> Option<Doorway> {
        let SaloEvent::Moved(moved) = event else { return None };
        self.doorways_in(self.area())
            .find(|doorway| !self.is_shown(*doorway, &moved.before) && self.is_shown(*doorway, &moved.after))
    }

    fn to_map_event(&self, event: SaloEvent) -> WorldMapEvent {
        // To the room, a doorway is just a cell that cannot be entered.
        if let SaloEvent::Impossible { mv: Move::Step(dir), window, .. } = &event
            && let Some(doorway) = self.doorway_at(window.at.toward(*dir))
        {
            return WorldMapEvent::TriedDoorway(doorway);
        }
        match event {
            SaloEvent::NothingToUse => WorldMapEvent::NothingToUse,
            SaloEvent::Moved(moved) => {
                // Narrow what is in sight, so that a move is described only by what it does in the player's area.
                let sight = Rc::new(self.world_map.sight(&moved.after));
                WorldMapEvent::Room(SaloEvent::Moved(Rc::new(Moved { sight, ..*moved })))
            }
            event => WorldMapEvent::Room(event),
        }
    }
}

impl Play for WorldMapPlay {
    fn visit(&self) -> &Visit {
        self.salo.visit()
    }

    fn attempt_id(&self) -> Option<AttemptId> {
        self.salo.attempt_id()
    }

    fn undo_depth(&self) -> usize {
        self.salo.undo_depth()
    }

    fn classify(&self, request: Request) -> RequestKind {
        match self.requested_doorway(request) {
            Some(doorway) if self.shut_reason(doorway, self.window()).is_some() => RequestKind::Ordinary,
            Some(doorway) => self.place_behind(doorway).map_or(RequestKind::Inapplicable, RequestKind::GoTo),
            None => self.salo.classify(request),
        }
    }

    fn handle(&mut self, request: Request) {
        let area = self.area();
        self.salo.clear_latest_event();
        let asked_before = self.hints_in_a_row;
        self.hints_in_a_row = if request == Action::Hint.into() { asked_before + 1 } else { 0 };

        // Entering an open doorway is for the front end to carry out, so the doorway here is normally shut.
        if let Some(doorway) = self.requested_doorway(request) {
            self.events.push(WorldMapEvent::TriedDoorway(doorway));
            return;
        }
        match request {
            Request::Action(Action::Hint) => self.events.push(WorldMapEvent::Hint { asked_before }),
            Request::Action(Action::NextWorld) => self.walk_to_area(area.next()),
            Request::Action(Action::PreviousWorld) => self.walk_to_area(area.previous()),
            Request::Click { pane, at } => {
                // A click on a distant doorway walks to the cell in front of it.
                let doorstep = self.doorway_at(at).and_then(|doorway| self.world_map.doorstep(doorway.at));
                self.salo.handle(Request::Click { pane, at: doorstep.unwrap_or(at) });
            }
            _ => self.salo.handle(request),
        }
        self.collect_room_events();

        // A fresh window begins at the map's start, which may be far away. Bring it back to the player's area.
        let gives_fresh_window =
            matches!(request, Request::Action(Action::Restart | Action::StartOver | Action::NewPane));
        if gives_fresh_window && self.is_in_start_position() && self.area() != area {
            self.walk_to_area(area);
        }
    }

    fn play_again(&mut self) {
        self.salo.play_again();
    }

    fn mark_helped(&mut self) {
        self.salo.mark_helped();
    }

    fn catch_up(&mut self, neighbors: &[Neighbor]) -> CatchUpOutcome {
        self.journey = Journey::read(self.salo.visit().store());
        self.next = self.journey.next_place(self.salo.visit());
        let outcome = self.salo.catch_up(neighbors);
        self.collect_room_events();
        outcome
    }

    fn is_searching_for_hint(&self) -> bool {
        self.salo.is_searching_for_hint()
    }

    fn write_files(&mut self) {
        self.salo.write_files();
    }

    fn restore_files(&mut self) {
        self.salo.restore_files();
    }
}

/// Returns the place that `doorway` leads a player to, who has come as far as `journey`.
pub fn place_behind(doorway: Doorway, journey: &Journey) -> Option<Place> {
    match doorway.target {
        DoorwayTarget::Room(path, index) => {
            let world = journey::salo_campaign().worlds.get(WorldMapArea::containing(doorway.at).0)?;
            world.entries_on_path(path).nth(index).map(Place::Level)
        }
        DoorwayTarget::Ending => Some(Place::Ending(Ending::Main)),
        DoorwayTarget::PocketWorld => Some(journey.next_in_pocket_world(0)),
        DoorwayTarget::FinalRoom => built_in::final_room().map(Place::Level),
    }
}
