//! Describes the map of Salo's campaign: its doorways, the player's progress, and where to go next.
//!
//! The map is played as a Salo room, so its walls, switches and slots are described by [`super::salo`].

use super::log::{Log, Tone};
use super::salo::room::Narrator;
use super::salo::{describe_shared_state, events, lesson};
use super::voice::Voice;
use super::{Lesson, NarratedPlay};
use crate::games::Game;
use crate::games::grid::Pos;
use crate::games::path_kind::PathKind;
use crate::games::salo::world_map::{Doorway, DoorwayTarget, WorldMapArea};
use crate::play::journey::{self, Ending, LevelStatus, Place, SolvedCount};
use crate::play::world_map::{ShutReason, WorldMapEvent, WorldMapPlay};
use crate::settings::action::Action;
use crate::store::entry::LevelEntry;
use crate::text::{capitalize, join_list, pluralize};

/// The rules of the map, as paragraphs of help.
pub const RULES: [&str; 4] = [
    "Each doorway leads to a room. Stand beside one, and use it.",
    "The main path goes once round the map, and the ending in the middle opens when all of it is solved. Its rooms \
     can be played in any order.",
    "Side rooms are variations, and can be skipped.",
    "The map is a room too, and its switches are not for show.",
];

/// A hint for opening the secret doorway of each world, in the order of the worlds.
const SECRET_HINTS: [&str; 8] = [
    "You can save and load on the map. Where could you wait while the crate goes home?",
    "A crate cannot be pulled. What could put you on its other side?",
    "Each crate must be pushed from where the other stands.",
    "One wall wants the timer running, and the next wants it to have just run out.",
    "One load can both forget a crate and remember a plate.",
    "The plate will remember the crate. Where do you want to be when the crate goes home?",
    "Stepping off the plate flips its wall, whichever way the wall stands.",
    "Paint the crate from the far side, and stand between the two.",
];

/// The words that plain mode accepts on the map.
const INPUT_WORDS: &str = "Moves: left, right, up, down, use, next world, previous world, color, save, load, undo, \
    redo, restart, start over. Windows: new window, next window, close window.";

impl NarratedPlay for WorldMapPlay {
    fn log_events(&mut self, voice: &Voice, log: &mut Log) {
        for event in self.take_events() {
            match event {
                WorldMapEvent::Room(event) => events::log_event(&event, &self.salo, voice, log),
                WorldMapEvent::TriedDoorway(doorway) => {
                    // The screen says this already, of any doorway that is beside the player.
                    log.push_with_brief(
                        Tone::Plain,
                        describe_how_to_enter(self, doorway, voice),
                        Some(String::new()),
                    )
                }
                WorldMapEvent::DoorwayAppeared(doorway) => {
                    let offset = doorway.at.describe_offset_from(self.window().at);
                    log.push(Tone::Good, format!("A doorway opens in the rock, {offset} from you."))
                }
                WorldMapEvent::NothingToUse => {
                    log.push(Tone::Plain, "There is no doorway or switch beside you.")
                }
                // These are not `Tone::Hint`, which would stay on the screen in place of the doorways' names.
                WorldMapEvent::Hint { asked_before } => {
                    log.push(Tone::Good, describe_hint(self, asked_before, voice))
                }
            }
        }
    }

    fn describe_level(&self) -> Vec<String> {
        let mut lines = vec![
            format!("Solved here: {}.", describe_solved_counts(self).join(", ")),
            self.describe_position(),
        ];
        lines.extend(describe_where_to_go(self));
        lines.extend(describe_doorways_in_area(self));

        let sight = self.world_map.sight(self.window());
        let narrator = Narrator::new(&self.salo, self.window(), &sight);
        lines.extend(narrator.describe_room());
        lines.extend(describe_shared_state(&self.salo, &narrator));
        lines
    }

    fn describe_position(&self) -> String {
        let sight = self.world_map.sight(self.window());
        let narrator = Narrator::new(&self.salo, self.window(), &sight);
        let name_doorway_at =
            |at| Some(format!("the doorway to {}", destination_name(self, self.doorway_at(at)?)));
        let surroundings = narrator.describe_surroundings_with(name_doorway_at);
        format!("{}. Window {}: {surroundings}", area_name(self.area()), self.salo.pane().number())
    }

    fn lesson(&self) -> Lesson {
        let sight = self.world_map.sight(self.window());
        let narrator = Narrator::new(&self.salo, self.window(), &sight);
        Lesson { rules: RULES.into(), legend: lesson::legend(&narrator), input_words: INPUT_WORDS }
    }
}

/// Returns the name of an area of the map, such as "World 2: Dead weight".
pub fn area_name(area: WorldMapArea) -> String {
    match journey::salo_campaign().worlds.get(area.0) {
        Some(world) => format!("World {}: {}", area.0 + 1, world.title),
        None => "The middle".to_owned(),
    }
}

/// Returns how many rooms are solved on each path that the player knows of, in the form "main 3/7".
///
/// The counts are for the world that the player stands in, or for the whole campaign in the middle of the map.
pub fn describe_solved_counts(play: &WorldMapPlay) -> Vec<String> {
    let describe_path = |path: PathKind| {
        let SolvedCount { solved, total } = match journey::salo_campaign().worlds.get(play.area().0) {
            Some(world) => play.journey.count_solved(world.entries_on_path(path)),
            None => play.journey.count_solved(journey::salo_campaign().entries_on_path(path)),
        };
        (total > 0).then(|| format!("{} {solved}/{total}", path.name()))
    };
    PathKind::ALL.into_iter().filter_map(describe_path).collect()
}

/// Describes and locates each doorway in the player's area, in playing order.
fn describe_doorways_in_area(play: &WorldMapPlay) -> Vec<String> {
    let mut doorways: Vec<Doorway> = play.doorways_in(play.area()).collect();
    doorways.sort_by_key(|doorway| match doorway.target {
        DoorwayTarget::Room(path, index) => (path as usize, index),
        DoorwayTarget::Ending | DoorwayTarget::FinalRoom | DoorwayTarget::PocketWorld => (0, 0),
    });

    let mut lines = Vec::new();
    for doorway in doorways {
        let at = doorway.at;
        let offset = at.describe_offset_from(play.window().at);
        lines.push(format!(
            "{} Its doorway is at ({}, {}) {offset}.",
            describe_doorway(play, doorway),
            at.x,
            at.y
        ));
    }
    lines
}

/// Says where a doorway leads. For a room that is not hidden, this adds its path, its par and the player's result.
pub fn describe_doorway(play: &WorldMapPlay, doorway: Doorway) -> String {
    let name = capitalize(&destination_name(play, doorway));
    let details = match play.place_behind(doorway) {
        Some(Place::Level(room)) if !play.journey.is_hidden(room) => {
            room_details(play, room, play.doorway_status(doorway))
        }
        _ => Vec::new(),
    };
    if details.is_empty() { format!("{name}.") } else { format!("{name}: {}.", details.join(", ")) }
}

/// Names the place that a doorway leads to, without giving away a hidden room or the final room.
fn destination_name(play: &WorldMapPlay, doorway: Doorway) -> String {
    match play.place_behind(doorway) {
        Some(Place::Level(room)) if play.journey.is_hidden(room) => "a secret room".to_owned(),
        _ if doorway.target == DoorwayTarget::PocketWorld && !play.journey.has_found_pocket_world() => {
            "somewhere new".to_owned()
        }
        _ if doorway.target == DoorwayTarget::FinalRoom => "one more door".to_owned(),
        Some(Place::Level(room)) => room.name(),
        Some(Place::Ending(Ending::True)) => "the true ending".to_owned(),
        Some(Place::Ending(Ending::Main)) | None => "the ending".to_owned(),
    }
}

/// Returns phrases about a room, such as "main path", "par 4" and "solved at par".
fn room_details(play: &WorldMapPlay, room: &LevelEntry, status: LevelStatus) -> Vec<String> {
    let path = room.path_kind().map(|path| match path {
        PathKind::Main => "main path".to_owned(),
        _ => format!("{} room", path.name()),
    });
    let par = room.level.par().map(|par| format!("par {}", par.acts));
    let result = match (status, play.journey.best(room)) {
        (LevelStatus::AtPar, _) => Some("solved at par".to_owned()),
        (_, Some(best)) if room.level.as_pocket_room().is_none() => {
            Some(format!("solved in {}", Game::Salo.describe_score(best.score)))
        }
        (LevelStatus::Solved, _) => Some("solved".to_owned()),
        (LevelStatus::Begun, _) => Some("begun".to_owned()),
        _ => None,
    };
    [path, par, result].into_iter().flatten().collect()
}

/// Says how to enter a doorway, or why it is shut.
pub fn describe_how_to_enter(play: &WorldMapPlay, doorway: Doorway, voice: &Voice) -> String {
    let is_or_are = |count: usize| if count == 1 { "is" } else { "are" };
    match play.shut_reason(doorway, play.window()) {
        None => format!("To go in, {}.", voice.press(Action::Use)),
        Some(ShutReason::SwitchesOff(off)) => {
            let names =
                join_list(off.iter().map(|index| play.world_map.level.switches[*index].name()), "and");
            format!("It is shut: {names} {} off.", is_or_are(off.len()))
        }
        Some(ShutReason::RoomsUnsolved(unsolved)) => {
            let rooms = pluralize(unsolved, "room");
            format!("It is shut: {rooms} of the main path {} unsolved.", is_or_are(unsolved))
        }
    }
}

/// Tells a player who has solved the main path where to go: first to the ending, and later to the ninth world's doorway.
pub fn describe_where_to_go(play: &WorldMapPlay) -> Option<String> {
    if play.is_ending_due() {
        return Some("The ending, in the middle of the map, has something to tell you.".to_owned());
    }
    // One mystery at a time: the final room is where most players first try the pocket.
    let doorway = play.doorway_to_find().filter(|_| play.journey.progress.is_final_room_won)?;
    Some(if WorldMapArea::containing(doorway.at) == play.area() {
        "There is a doorway behind the crate, and no step of yours on this map will reach it.".to_owned()
    } else {
        "A draft is blowing from the top left corner of world 1, where there was only rock.".to_owned()
    })
}

/// Returns the map's hint. In the world with the doorway that is still to find, the hints are about that.
fn describe_hint(play: &WorldMapPlay, asked_before: usize, voice: &Voice) -> String {
    if let Some(doorway) = play.doorway_to_find()
        && WorldMapArea::containing(doorway.at) == play.area()
        && let Some(Pos { x, y }) = play.world_map.doorstep(doorway.at)
        && asked_before < 3
    {
        let more = format!("For more, {}.", voice.press(Action::Hint));
        return match asked_before {
            0 => format!(
                "The crate will never move, but a load could put you in it. Who could save there? {more}"
            ),
            1 => {
                format!("Save into your pocket, go through any doorway, and look in the pocket again. {more}")
            }
            _ => format!("In any room, stand at ({x}, {y}) and save into the pocket. Then load it here."),
        };
    }
    match SECRET_HINTS.get(play.area().0) {
        Some(hint) if asked_before > 0 => (*hint).to_owned(),
        _ => describe_next_step(play, voice),
    }
}

/// Says where the main path continues. In a world, this also says how to get a hint about its switches.
fn describe_next_step(play: &WorldMapPlay, voice: &Voice) -> String {
    let next_step = match play.journey.unsolved_main_rooms().next() {
        Some(room) => format!("The main path goes on with {}.", room.name()),
        None => "The main path is solved, and the doors in the middle are open.".to_owned(),
    };
    let has_secret_hint = play.area().0 < SECRET_HINTS.len();
    if has_secret_hint {
        format!("{next_step} To ask about the switches here, {}.", voice.press(Action::Hint))
    } else {
        next_step
    }
}
