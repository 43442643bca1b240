//! The page that marks the end of a world: what the player has learned there, how they did, and what comes next.

use super::world_map::area_name;
use crate::games::path_kind::PathKind;
use crate::games::salo::world_map::WorldMapArea;
use crate::play::journey::{self, Journey, LevelStatus, SolvedCount, WorldEnd};
use crate::store::entry::World;
use crate::text::pluralize;

/// The closing words of each world, in the order of the worlds. They may give away its rooms, which are solved.
const CLOSING_WORDS: [&str; 8] = [
    "You came in thinking that a save was for when things go wrong. You leave by one of two windows, and nobody \
     is sure which of them is you.",
    "A crate weighs nothing until it is pushed, and a plate believes whatever it was last told. You will never trust \
     a floor again.",
    "There was a room on the other side of this one all along. You have stood in its place, borrowed its furniture, \
     and not once been introduced.",
    "Time passes only when you walk. You have spent it, saved it and had it back, and the clocks have agreed to say \
     nothing.",
    "One coat of paint decides whether a crate is remembered, forgotten, or both. The stock count will never come \
     right now.",
    "Alone, each of you was stuck for good. Neither could have said which one was helping the other.",
    "With two slots, you can keep two pasts. It turns out that they need not agree.",
    "The one you began with was never the one for the job. Its copies have been very gracious about it.",
];

/// Returns the page's title, such as "That ends world 2: Dead weight".
pub fn title(WorldEnd { world_index, .. }: WorldEnd) -> String {
    let name = journey::salo_campaign().worlds.get(world_index).map_or("", |world| &world.title);
    format!("That ends world {}: {name}", world_index + 1)
}

/// Returns the page's paragraphs.
pub fn paragraphs(WorldEnd { world_index, next_room }: WorldEnd, journey: &Journey) -> Vec<String> {
    let closing_words = CLOSING_WORDS.get(world_index).map(|words| (*words).to_owned());
    let record =
        journey::salo_campaign().worlds.get(world_index).map(|world| describe_record(world, journey));
    let onward = next_room.world_index().map(|index| format!("Next is {}.", area_name(WorldMapArea(index))));
    [closing_words, record, onward].into_iter().flatten().collect()
}

/// Says how well the player has solved the world's main path, and how many side rooms are left.
fn describe_record(world: &World, journey: &Journey) -> String {
    let main_rooms = || world.entries_on_path(PathKind::Main);
    let rooms = pluralize(main_rooms().count(), "room");
    let at_par = main_rooms().filter(|room| journey.level_status(room) == LevelStatus::AtPar).count();
    let unaided = main_rooms().filter_map(|room| journey.best(room)).filter(|best| best.ever_unaided).count();
    let mut text = format!("{rooms} solved: {at_par} at par, and {unaided} unaided.");

    let SolvedCount { solved, total } = journey.count_solved(world.entries_on_path(PathKind::Side));
    if solved < total {
        text += &format!(" On the map it still has {}.", pluralize(total - solved, "side room"));
    }
    text
}
