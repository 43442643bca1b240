//! The map in play: a Salo room that has doorways to go in by, and no door to win.

use std::rc::Rc;

use super::context::Context;
use super::journey::{self, Journey, Place, Standing};
use super::request::{Meaning, Request};
use super::salo::SaloPlay;
use super::salo::event::{Event as RoomEvent, Moved};
use super::visit::Visit;
use super::{News, Play};
use crate::games::grid::Pos;
use crate::games::path_kind::PathKind;
use crate::games::salo::attempt::AttemptId;
use crate::games::salo::map::{Area, Doorway, DoorwayTarget, Map};
use crate::games::salo::rules::{Move, Window};
use crate::settings::action::Action;

use crate::store::claims::Neighbor;
use crate::store::entry::Entry;
use crate::store::{built_in, lookup, migrations};

pub struct MapPlay {
    pub room: SaloPlay,
    pub map: &'static Map,
    pub journey: Journey,
    /// The first room that the main path still needs, or else the last room.
    pub next: Option<Place>,
    /// Whether the last request was for a hint, so that another says more.
    has_just_advised: bool,
    /// Those that have not been taken.
    events: Vec<Event>,
}

pub enum Event {
    Room(RoomEvent),
    /// The player has walked into a doorway, or has tried one that is shut.
    Tried(Doorway),
    NothingToUse,
    /// It says where the main path goes on, and if asked again, speaks of the world's secret doorway.
    Advice {
        asks_again: bool,
    },
}

/// Why a doorway does not open.
#[derive(Debug, PartialEq, Eq)]
pub enum Lock {
    /// The indexes of those that are off.
    Switches(Vec<usize>),
    /// This many rooms of the main path are unsolved.
    MainPath(usize),
}

/// Tests prove that every doorway leads somewhere.
pub fn place_behind(doorway: Doorway) -> Option<Place> {
    match doorway.target {
        DoorwayTarget::Room(path, nth) => {
            journey::rooms().worlds.get(Area::containing(doorway.at).0)?.on(path).nth(nth).map(Place::Level)
        }
        DoorwayTarget::Ending => Some(Place::Ending),
        DoorwayTarget::FinalRoom => built_in::final_room().map(Place::Level),
    }
}

impl MapPlay {
    /// The player comes out by the doorway of `from`, or else of the room that was played last.
    pub fn open(context: &Context, from: Option<&Entry>) -> Option<Self> {
        let (map, entry) = built_in::map()?;
        let last_room = || lookup::from_bookmark(&context.store.last_played.bookmark()?).ok();
        let from = from.cloned().or_else(last_room);
        let room = SaloPlay::open(map.level.clone(), Visit::new(entry.clone(), context));
        migrations::record_old_final_room_win(&context.store);
        let journey = Journey::read(&context.store);
        let mut play = Self {
            next: journey.after(room.visit()),
            room,
            map,
            journey,
            has_just_advised: false,
            events: Vec::new(),
        };
        play.room.catch_up(&context.store.claims.neighbors());
        play.room.take_events();
        play.arrive(from.as_ref());
        Some(play)
    }

    fn arrive(&mut self, from: Option<&Entry>) {
        let is_behind = |doorway: &&Doorway| matches!(place_behind(**doorway), Some(Place::Level(room)) if Some(room) == from);
        let own = self.room.pane().number();
        let company = self.room.live_windows().find(|(number, _)| *number != own).map(|(_, other)| other.at);
        match self.map.doorways.iter().find(is_behind) {
            Some(doorway) if !matches!(doorway.target, DoorwayTarget::Room(PathKind::Secret, _)) => {
                self.walk_to(*doorway)
            }
            Some(secret) if Area::containing(secret.at) != self.area() => {
                self.go_to(Area::containing(secret.at))
            }
            None if self.is_as_new() => {
                let next_world = self.journey.unsolved().next().and_then(Entry::world).map(Area);
                self.go_to(company.map(Area::containing).or(next_world).unwrap_or(Area::ENDING));
            }
            _ => {}
        }
    }

    pub fn window(&self) -> &Window {
        self.room.pane().window.position()
    }

    pub fn area(&self) -> Area {
        Area::containing(self.window().at)
    }

    fn is_as_new(&self) -> bool {
        *self.window() == Window::new(&self.map.level, 0)
    }

    pub fn doorways_in(&self, area: Area) -> impl Iterator<Item = Doorway> {
        self.map.doorways.iter().copied().filter(move |doorway| Area::containing(doorway.at) == area)
    }

    pub fn doorway_at(&self, at: Pos) -> Option<Doorway> {
        self.map.doorways.iter().copied().find(|doorway| doorway.at == at)
    }

    /// No cell is beside two doorways, or beside a doorway and a switch.
    pub fn doorway_at_hand(&self) -> Option<Doorway> {
        self.window().at.neighbors().into_iter().find_map(|at| self.doorway_at(at))
    }

    pub fn standing(&self, doorway: Doorway) -> Standing {
        match place_behind(doorway) {
            Some(Place::Level(_))
                if doorway.target == DoorwayTarget::FinalRoom && self.journey.progress.is_final_room_won =>
            {
                Standing::Solved
            }
            Some(Place::Level(room)) => self.journey.standing(room),
            Some(Place::Ending) if self.journey.unsolved().next().is_none() => Standing::Solved,
            Some(Place::Ending) | None => Standing::New,
        }
    }

    pub fn lock_of(&self, doorway: Doorway, window: &Window) -> Option<Lock> {
        match doorway.target {
            DoorwayTarget::Room(PathKind::Main | PathKind::Side, _) => None,
            DoorwayTarget::Room(PathKind::Secret, _) => {
                let off = self
                    .map
                    .switches_in(Area::containing(doorway.at))
                    .filter(|index| !window.things.is_switch_on(*index));
                Some(off.collect::<Vec<_>>()).filter(|off| !off.is_empty()).map(Lock::Switches)
            }
            DoorwayTarget::Ending | DoorwayTarget::FinalRoom => {
                Some(self.journey.unsolved().count()).filter(|left| *left > 0).map(Lock::MainPath)
            }
        }
    }

    /// The doorway that a request would go in by, if it were open.
    fn doorway_meant(&self, request: Request) -> Option<Doorway> {
        let at_hand = self.doorway_at_hand()?;
        let is_meant = match request {
            Request::Action(Action::Use) => true,
            Request::UseToward(dir) => self.window().at.toward(dir) == at_hand.at,
            Request::Point { pane, at } => pane == self.room.focus && at == at_hand.at,
            _ => false,
        };
        is_meant.then_some(at_hand)
    }

    /// Walks to the area's first unsolved room of the main path, or else to its first.
    fn go_to(&mut self, area: Area) {
        let rank = |doorway: &Doorway| match (doorway.target, place_behind(*doorway)) {
            (DoorwayTarget::Room(PathKind::Main, nth), Some(Place::Level(room))) => {
                Some((self.journey.best(room).is_some(), nth))
            }
            (DoorwayTarget::Ending, _) => Some((false, 0)),
            _ => None,
        };
        if let Some(doorway) =
            self.doorways_in(area).filter(|doorway| rank(doorway).is_some()).min_by_key(rank)
        {
            self.walk_to(doorway);
        }
    }

    /// By real steps, and with a restart first if the player has shut themselves in.
    fn walk_to(&mut self, doorway: Doorway) {
        let Some(at) = self.map.doorstep(doorway.at) else { return };
        let walk = Request::Point { pane: self.room.focus, at };
        self.room.handle(walk);
        if self.window().at != at {
            self.room.handle(Action::Restart.into());
            self.room.handle(walk);
        }
        // What happened on the way is no news.
        self.room.take_events();
        self.room.latest = None;
    }

    fn hear_room(&mut self) {
        for event in self.room.take_events() {
            let bumped = match &event {
                RoomEvent::Impossible { mv: Move::Step(dir), window, .. } => {
                    self.doorway_at(window.at.toward(*dir))
                }
                _ => None,
            };
            self.events.push(match (bumped, event) {
                (Some(doorway), _) => Event::Tried(doorway),
                (_, RoomEvent::NothingToUse) => Event::NothingToUse,
                (_, RoomEvent::Moved(moved)) => {
                    let sight = Rc::new(self.map.sight(&moved.now));
                    Event::Room(RoomEvent::Moved(Rc::new(Moved { sight, ..*moved })))
                }
                (_, event) => Event::Room(event),
            });
        }
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }
}

impl Play for MapPlay {
    fn visit(&self) -> &Visit {
        self.room.visit()
    }

    fn attempt_id(&self) -> Option<AttemptId> {
        self.room.attempt_id()
    }

    fn undo_depth(&self) -> usize {
        self.room.undo_depth()
    }

    fn meaning(&self, request: Request) -> Meaning {
        match self.doorway_meant(request) {
            Some(doorway) if self.lock_of(doorway, self.window()).is_some() => Meaning::Something,
            Some(doorway) => place_behind(doorway).map_or(Meaning::Nothing, Meaning::Leads),
            None => self.room.meaning(request),
        }
    }

    fn handle(&mut self, request: Request) {
        let area = self.area();
        self.room.latest = None;
        let asks_again = std::mem::replace(&mut self.has_just_advised, request == Action::Hint.into());
        if let Some(doorway) = self.doorway_meant(request) {
            return self.events.push(Event::Tried(doorway));
        }
        match request {
            Request::Action(Action::Hint) => self.events.push(Event::Advice { asks_again }),
            Request::Action(Action::NextWorld) => self.go_to(area.next()),
            Request::Action(Action::PreviousWorld) => self.go_to(area.previous()),
            Request::Point { pane, at } => {
                let at = self.doorway_at(at).and_then(|doorway| self.map.doorstep(doorway.at)).unwrap_or(at);
                self.room.handle(Request::Point { pane, at });
            }
            _ => self.room.handle(request),
        }
        self.hear_room();
        // The map begins a long way from wherever the player is working.
        let makes_new =
            matches!(request, Request::Action(Action::Restart | Action::StartOver | Action::NewPane));
        if makes_new && self.is_as_new() && self.area() != area {
            self.go_to(area);
        }
    }

    fn play_again(&mut self) {
        self.room.play_again();
    }

    fn add_help(&mut self) {
        self.room.add_help();
    }

    fn catch_up(&mut self, neighbors: &[Neighbor]) -> News {
        self.journey = Journey::read(self.room.visit().store());
        self.next = self.journey.after(self.room.visit());
        let news = self.room.catch_up(neighbors);
        self.hear_room();
        news
    }

    fn is_thinking(&self) -> bool {
        self.room.is_thinking()
    }

    fn write_files(&mut self) {
        self.room.write_files();
    }

    fn repair(&mut self) {
        self.room.repair();
    }
}
