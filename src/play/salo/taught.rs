//! What the game speaks of. In the campaign, each thing appears in the room that first needs it.

use super::SaloPlay;
use crate::play::Play;
use crate::store::entry::{Entry, Source};

/// The world and number of the first room whose solution saves, turns blue or opens a second window,
/// and of the first that has sides.
const FIRST_SAVE: (usize, usize) = (1, 3);
const FIRST_COLOR: (usize, usize) = (1, 6);
const FIRST_SECOND_WINDOW: (usize, usize) = (1, 8);
const FIRST_SIDES: (usize, usize) = (3, 1);

/// After this many acts in the room that first needs a second window, the panel stops keeping the secret.
const ACTS_TO_DISCOVER: u32 = 15;

#[derive(Clone, Copy)]
pub struct Taught {
    pub saving: bool,
    pub color: bool,
    pub windows: bool,
    pub sides: bool,
}

/// Whether it is the room in which the player is to find out that there are sides.
pub fn keeps_sides_secret(entry: &Entry) -> bool {
    matches!(entry.source, Source::BuiltIn { world, number, .. } if (world, number) == FIRST_SIDES)
}

impl Taught {
    pub const ALL: Self = Self { saving: true, color: true, windows: true, sides: true };

    pub fn in_play(play: &SaloPlay) -> Self {
        let Source::BuiltIn { world, number, .. } = play.visit().entry.source else { return Self::ALL };
        let here = (world, number);
        let is_stuck =
            play.level.claims.windows > Some(1) && (play.attempt.helped || play.effort >= ACTS_TO_DISCOVER);
        // What another window has shown stays known when that window leaves.
        let has_company = play.panes.len() > 1
            || play.pane().number().index() > 0
            || play.players.keys().any(|number| number.index() > 0);
        Self {
            saving: here >= FIRST_SAVE || play.has_a_save(),
            color: here >= FIRST_COLOR,
            // The first room to have each of these leaves it for the player to find.
            windows: here > FIRST_SECOND_WINDOW || is_stuck || has_company,
            sides: !keeps_sides_secret(&play.visit().entry) || play.attempt.helped || has_company,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::path_kind::PathKind;
    use crate::games::{Game, Level};
    use crate::play::request::{self, Request};
    use crate::settings::action::Action;
    use crate::store::built_in;

    #[test]
    fn each_thing_is_taught_in_the_first_room_whose_solution_has_it() {
        let first_with = |is_it: fn(&Request) -> bool| {
            built_in::campaign(Game::Salo).on(PathKind::Main).find_map(|entry| {
                let Source::BuiltIn { world, number, .. } = entry.source else { return None };
                let solution = request::written(&entry.level, entry.level.claims().solution.as_ref()?);
                solution.iter().any(is_it).then_some((world, number))
            })
        };
        assert_eq!(first_with(|request| matches!(request, Request::SaveTo(_))), Some(FIRST_SAVE));
        assert_eq!(first_with(|request| *request == Action::Color.into()), Some(FIRST_COLOR));
        assert_eq!(first_with(|request| matches!(request, Request::Pane(_))), Some(FIRST_SECOND_WINDOW));
        let has_sides =
            |entry: &&Entry| matches!(&entry.level, Level::Salo(room) if room.has_several_sides());
        assert!(built_in::campaign(Game::Salo).entries().find(has_sides).is_some_and(keeps_sides_secret));
    }
}
