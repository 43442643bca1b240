//! Which keys the key panel lists. In the campaign, each appears in the room that first needs it.

use crate::games::Game;
use crate::games::grid::Dir;
use crate::play::{Play, Table};
use crate::settings::action::Action;
use crate::store::built_in;
use crate::store::entry::Entry;
use crate::ui::paint::KeyHint;

/// After this many acts in the room that first needs a second window, the panel stops keeping the secret.
const ACTS_TO_DISCOVER: u32 = 15;

#[derive(Clone, Copy)]
pub struct Taught {
    saving: bool,
    color: bool,
    /// By an earlier room. The first room to need them leaves them for the player to find.
    windows: bool,
}

impl Taught {
    pub fn by(entry: &Entry) -> Self {
        let listings = built_in::listings(Game::Salo);
        let Some(index) = listings.iter().position(|listing| Some(listing.id) == entry.id()) else {
            return Self { saving: true, color: true, windows: true };
        };
        // Reading the solutions as text spares parsing every earlier room before the first frame.
        let solutions: Vec<&str> =
            listings[..=index].iter().filter_map(|l| Some(l.text.rsplit_once("solution:")?.1)).collect();
        let any =
            |rooms: usize, letter: char| solutions.iter().take(rooms).any(|moves| moves.contains(letter));
        Self { saving: any(index + 1, 's'), color: any(index + 1, 'q'), windows: any(index, '@') }
    }

    /// Whether to speak of windows.
    pub fn windows(self, play: &Play) -> bool {
        let Table::Salo(table) = &play.table else { return false };
        let is_stuck =
            table.level.claims.windows > Some(1) && (play.stage.helped || table.effort >= ACTS_TO_DISCOVER);
        self.windows || is_stuck || table.panes.len() > 1 || !table.others.is_empty()
    }

    pub fn saving(self, play: &Play) -> bool {
        self.saving
            || matches!(&play.table, Table::Salo(table) if table.record.slots.iter().any(Option::is_some))
    }

    pub fn keys(self, play: &Play, can_follow: bool) -> Vec<KeyHint> {
        let mut keys = Vec::new();
        let mut add = |shown: bool, hints: &[KeyHint]| keys.extend(hints.iter().filter(|_| shown));
        match &play.table {
            Table::Salo(table) => {
                add(true, &[(Action::Go(Dir::Up), "walk"), (Action::Use, "use")]);
                add(self.color, &[(Action::Color, "color")]);
                add(self.saving(play), &[(Action::Save, "save"), (Action::Load, "load")]);
                add(table.level.slots > 1, &[(Action::Slot(table.level.slots - 1), "slot")]);
                add(true, &[(Action::Undo, "undo"), (Action::Restart, "restart")]);
                add(self.saving(play), &[(Action::StartOver, "start over")]);
                add(self.windows(play), &[(Action::NewPane, "window")]);
                add(table.panes.len() > 1, &[(Action::NextPane, "switch"), (Action::ClosePane, "close")]);
            }
            Table::Windup(_) => {
                add(
                    true,
                    &[(Action::Go(Dir::Up), "blow"), (Action::Undo, "undo"), (Action::Restart, "restart")],
                );
            }
        }
        add(can_follow, &[(Action::Follow, "follow")]);
        add(true, &[(Action::Hint, "hint"), (Action::Help, "help"), (Action::Back, "back")]);
        keys
    }
}
