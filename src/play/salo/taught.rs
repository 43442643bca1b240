//! Which of the game's ideas the screen may mention yet.
//!
//! The campaign introduces each idea in the first room that needs it. Until then, the front ends leave out its
//! keys, pictures and words. The keys work all the same. Outside the campaign, nothing is hidden.

use super::SaloPlay;
use super::others::OtherWindows;
use super::panes::Panes;
use super::room::OpenRoom;
use crate::games::salo::rules::POCKET;
use crate::store::entry::{LevelEntry, LevelSource};

/// A campaign room's world, and its number in that world. These compare in the order of the campaign.
type CampaignPlace = (usize, usize);

/// The first room whose solution saves.
const FIRST_SAVE: CampaignPlace = (1, 3);
/// The first room whose solution changes the player's color.
const FIRST_COLOR: CampaignPlace = (1, 6);
/// The first room whose solution opens a second window.
const FIRST_SECOND_WINDOW: CampaignPlace = (1, 8);
/// The first room that has several sides.
const FIRST_SIDES: CampaignPlace = (3, 1);

/// After this many acts in the first room that needs a second window, the player is told about windows.
const ACTS_TO_DISCOVER: u32 = 15;

/// For each idea, whether the player has been introduced to it.
#[derive(Clone, Copy)]
pub struct TaughtIdeas {
    pub saving: bool,
    pub color: bool,
    pub windows: bool,
    pub sides: bool,
    /// Unlike the others, this is taught by the ending, and is hidden outside the campaign too.
    pub pocket: bool,
}

impl TaughtIdeas {
    pub const ALL_BUT_POCKET: Self =
        Self { saving: true, color: true, windows: true, sides: true, pocket: false };

    /// Works out what the player knows, from the room's place in the campaign and what has happened in it.
    pub fn from_play(play: &SaloPlay) -> Self {
        Self::new(&play.open_room, &play.panes, &play.others)
    }

    pub(super) fn new(room: &OpenRoom, panes: &Panes, others: &OtherWindows) -> Self {
        let entry = &room.visit().entry;
        let pocket = room.pocket().is_some() || panes.selected_slot() == POCKET;
        let LevelSource::BuiltIn { world, number, .. } = entry.source else {
            return Self { pocket, ..Self::ALL_BUT_POCKET };
        };
        let place = (world, number);

        let needs_second_window = room.level().claims.windows.is_some_and(|windows| windows > 1);
        let is_stuck =
            needs_second_window && (room.attempt().helped || panes.acts_tried() >= ACTS_TO_DISCOVER);
        // The roster remembers a window that has left, so what that window revealed stays known.
        let has_seen_second_window = panes.count() > 1
            || panes.focused().number().index() > 0
            || others.roster().has_seen_second_window();
        Self {
            saving: place >= FIRST_SAVE || room.has_any_save() || pocket,
            color: place >= FIRST_COLOR || pocket,
            // The first room that needs windows, and the first with sides, leave the player to discover them.
            windows: place > FIRST_SECOND_WINDOW || is_stuck || has_seen_second_window,
            sides: !keeps_sides_secret(entry) || room.attempt().helped || has_seen_second_window,
            pocket,
        }
    }
}

/// Whether `entry` is the room in which the player is meant to discover that there are sides.
pub fn keeps_sides_secret(entry: &LevelEntry) -> bool {
    matches!(entry.source, LevelSource::BuiltIn { world, number, .. } if (world, number) == FIRST_SIDES)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::path_kind::PathKind;
    use crate::games::{Game, Level};
    use crate::play::request::{self, Request};
    use crate::settings::action::Action;
    use crate::store::built_in;

    /// Finds the first room on the main path whose solution has a request that `is_wanted` accepts.
    fn first_room_with(is_wanted: fn(&Request) -> bool) -> Option<CampaignPlace> {
        built_in::campaign(Game::Salo).entries_on_path(PathKind::Main).find_map(|entry| {
            let LevelSource::BuiltIn { world, number, .. } = entry.source else { return None };
            let solution = request::parse_moves(&entry.level, entry.level.claims().solution.as_ref()?);
            solution.iter().any(is_wanted).then_some((world, number))
        })
    }

    #[test]
    fn each_thing_is_taught_in_the_first_room_whose_solution_has_it() {
        assert_eq!(first_room_with(|request| matches!(request, Request::SaveTo(_))), Some(FIRST_SAVE));
        assert_eq!(first_room_with(|request| *request == Action::ToggleColor.into()), Some(FIRST_COLOR));
        assert_eq!(first_room_with(|request| matches!(request, Request::Pane(_))), Some(FIRST_SECOND_WINDOW));

        let has_sides =
            |entry: &&LevelEntry| matches!(&entry.level, Level::Salo(room) if room.has_several_sides());
        assert!(built_in::campaign(Game::Salo).entries().find(has_sides).is_some_and(keeps_sides_secret));
    }
}
