//! The map in words.

use super::log::{Log, Tone};
use super::salo::room::Narrator;
use super::salo::{events, lesson, shared};
use super::voice::Voice;
use super::{Lesson, Narrated};
use crate::games::Game;
use crate::games::path_kind::PathKind;
use crate::games::salo::map::{Area, Doorway, DoorwayTarget};
use crate::order::sorted_by_key;
use crate::play::journey::{self, Place, Share, Standing};
use crate::play::map::{Event, Lock, MapPlay, place_behind};
use crate::settings::action::Action;
use crate::store::entry::Entry;
use crate::text::{capitalize, join_list, pluralize};

pub const RULES: [&str; 4] = [
    "Each doorway leads to a room. Stand beside one, and use it.",
    "The main path goes once round the map, and the ending in the middle opens when all of it is solved. Its rooms \
     can be played in any order.",
    "Side rooms are variations, and can be skipped.",
    "A secret doorway opens when every switch in its world is on.",
];

/// For the secret doorway of each world, in order.
const NUDGES: [&str; 8] = [
    "The map is a room, and you can save and load in it.",
    "A load treats the blue lever and its red wall differently.",
    "Two buttons, and only one of you to each terminal.",
    "One wall wants the timer running, and the next wants it to have just run out.",
    "What does a load do with a crate that has changed color?",
    "A crate stops you from walking into its cell, but not from being there.",
    "Two plates, one crate and some red paint.",
    "A red plate cannot tell that you have been loaded away.",
];

const WORDS: &str = "Moves: left, right, up, down, use, next world, previous world, color, save, load, undo, redo, \
    restart, start over. Windows: new window, next window, close window.";

/// "World 2: Dead weight".
pub fn area_name(area: Area) -> String {
    match journey::rooms().worlds.get(area.0) {
        Some(world) => format!("World {}: {}", area.0 + 1, world.title),
        None => "The middle".to_owned(),
    }
}

/// "main 3/7", for each path of the player's world, or in the middle for each of the whole game.
pub fn shares(play: &MapPlay) -> Vec<String> {
    let share = |path: PathKind| {
        let Share { solved, of } = match journey::rooms().worlds.get(play.area().0) {
            Some(world) => play.journey.share(world.on(path)),
            None => play.journey.share(journey::rooms().on(path)),
        };
        format!("{} {solved}/{of}", path.name())
    };
    PathKind::ALL.map(share).into()
}

fn doorway_name(play: &MapPlay, doorway: Doorway) -> String {
    match place_behind(doorway) {
        Some(Place::Level(room)) if play.journey.is_hidden(room) => "a secret room".to_owned(),
        _ if doorway.target == DoorwayTarget::FinalRoom => "one more door".to_owned(),
        Some(Place::Level(room)) => room.name(),
        Some(Place::Ending) | None => "the ending".to_owned(),
    }
}

/// Where a doorway leads, and how the player stands with it.
pub fn about(play: &MapPlay, doorway: Doorway) -> String {
    let name = capitalize(&doorway_name(play, doorway));
    let facts = match place_behind(doorway) {
        Some(Place::Level(room)) if !play.journey.is_hidden(room) => {
            facts(play, room, play.standing(doorway))
        }
        _ => Vec::new(),
    };
    let facts = if facts.is_empty() { String::new() } else { format!(": {}", facts.join(", ")) };
    format!("{name}{facts}.")
}

fn facts(play: &MapPlay, room: &Entry, standing: Standing) -> Vec<String> {
    let path = room.path().map(|path| match path {
        PathKind::Main => "main path".to_owned(),
        _ => format!("{} room", path.name()),
    });
    let par = room.level.par().map(|par| format!("par {}", par.acts));
    let standing = match (standing, play.journey.best(room)) {
        (Standing::AtPar, _) => Some("solved at par".to_owned()),
        (_, Some(best)) => Some(format!("solved in {}", Game::Salo.describe_score(best.score))),
        (Standing::Solved, None) => Some("solved".to_owned()),
        (Standing::Begun, _) => Some("begun".to_owned()),
        _ => None,
    };
    [path, par, standing].into_iter().flatten().collect()
}

/// How to go in, or why the player cannot.
pub fn way_in(play: &MapPlay, doorway: Doorway, voice: &Voice) -> String {
    let are = |number: usize| if number == 1 { "is" } else { "are" };
    match play.lock_of(doorway, play.window()) {
        None => format!("To go in, {}.", voice.press(Action::Use)),
        Some(Lock::Switches(off)) => {
            let names = join_list(off.iter().map(|index| play.map.level.switches[*index].name()), "and");
            format!("It is shut: {names} {} off.", are(off.len()))
        }
        Some(Lock::MainPath(left)) => {
            format!("It is shut: {} of the main path {} unsolved.", pluralize(left, "room"), are(left))
        }
    }
}

fn advice(play: &MapPlay, asks_again: bool, voice: &Voice) -> String {
    let next = match play.journey.unsolved().next() {
        Some(room) => format!("The main path goes on with {}.", room.name()),
        None => "The main path is solved, and the doors in the middle are open.".to_owned(),
    };
    match NUDGES.get(play.area().0) {
        Some(nudge) if asks_again => (*nudge).to_owned(),
        Some(_) => format!("{next} For this world's secret doorway, {}.", voice.press(Action::Hint)),
        None => next,
    }
}

impl MapPlay {
    fn with_narrator<T>(&self, tell: impl FnOnce(&Narrator) -> T) -> T {
        tell(&Narrator::new(&self.room, self.window(), &self.map.sight(self.window())))
    }
}

impl Narrated for MapPlay {
    fn log_events(&mut self, voice: &Voice, log: &mut Log) {
        for event in self.take_events() {
            let said = match event {
                Event::Room(event) => events::sentence(&event, &self.room, voice),
                Event::Tried(doorway) => Some((Tone::Plain, way_in(self, doorway, voice))),
                Event::NothingToUse => {
                    Some((Tone::Plain, "There is no doorway or switch beside you.".to_owned()))
                }
                Event::Advice { asks_again } => Some((Tone::Hint, advice(self, asks_again, voice))),
            };
            said.into_iter().for_each(|(tone, text)| log.push(tone, text));
        }
    }

    fn describe_level(&self) -> Vec<String> {
        let mut lines = vec![format!("Solved here: {}.", shares(self).join(", ")), self.describe_position()];
        let in_order = sorted_by_key(self.doorways_in(self.area()), |doorway| match doorway.target {
            DoorwayTarget::Room(path, nth) => (path as usize, nth),
            DoorwayTarget::Ending | DoorwayTarget::FinalRoom => (0, 0),
        });
        for doorway in in_order {
            let (at, place) = (doorway.at, doorway.at.describe_offset_from(self.window().at));
            lines.push(format!("{} Its doorway is at ({}, {}) {place}.", about(self, doorway), at.x, at.y));
        }
        self.with_narrator(|narrator| {
            lines.extend([narrator.describe_room(), shared(&self.room, narrator)].concat())
        });
        lines
    }

    fn describe_position(&self) -> String {
        let doorway = |at| Some(format!("the doorway to {}", doorway_name(self, self.doorway_at(at)?)));
        let around = self.with_narrator(|narrator| narrator.describe_surroundings_with(doorway));
        format!("{}. Window {}: {around}", area_name(self.area()), self.room.pane().number())
    }

    fn lesson(&self) -> Lesson {
        Lesson { rules: &RULES, legend: self.with_narrator(lesson::legend), words: WORDS }
    }
}
