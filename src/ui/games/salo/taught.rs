//! What the panels speak of. In the campaign, each thing appears in the room that first needs it.

use crate::play::Play;
use crate::play::salo::SaloPlay;
use crate::store::entry::Source;

/// The world and number of the first room whose solution saves, turns blue, or opens a second window.
const FIRST_SAVE: (usize, usize) = (1, 5);
const FIRST_COLOR: (usize, usize) = (1, 7);
const FIRST_SECOND_WINDOW: (usize, usize) = (1, 10);

/// After this many acts in the room that first needs a second window, the panel stops keeping the secret.
const ACTS_TO_DISCOVER: u32 = 15;

#[derive(Clone, Copy)]
pub struct Taught {
    pub saving: bool,
    pub color: bool,
    pub windows: bool,
}

impl Taught {
    pub const ALL: Self = Self { saving: true, color: true, windows: true };

    pub fn in_play(play: &SaloPlay) -> Self {
        let Source::BuiltIn { world, number, .. } = play.visit().entry.source else { return Self::ALL };
        let here = (world, number);
        let is_stuck =
            play.level.claims.windows > Some(1) && (play.attempt.helped || play.effort >= ACTS_TO_DISCOVER);
        Self {
            saving: here >= FIRST_SAVE || play.has_a_save(),
            color: here >= FIRST_COLOR,
            // The first room to need them leaves them for the player to find.
            windows: here > FIRST_SECOND_WINDOW
                || is_stuck
                || play.panes.len() > 1
                || !play.others.is_empty(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::Game;
    use crate::play::request::{self, Request};
    use crate::settings::action::Action;
    use crate::store::built_in;

    #[test]
    fn each_thing_is_taught_in_the_first_room_whose_solution_has_it() {
        let first_with = |is_it: fn(&Request) -> bool| {
            built_in::campaign(Game::Salo).entries().find_map(|entry| {
                let Source::BuiltIn { world, number, .. } = entry.source else { return None };
                let solution = request::written(&entry.level, entry.level.claims().solution.as_ref()?);
                solution.iter().any(is_it).then_some((world, number))
            })
        };
        assert_eq!(first_with(|request| matches!(request, Request::SaveTo(_))), Some(FIRST_SAVE));
        assert_eq!(first_with(|request| *request == Action::Color.into()), Some(FIRST_COLOR));
        assert_eq!(first_with(|request| matches!(request, Request::Pane(_))), Some(FIRST_SECOND_WINDOW));
    }
}
