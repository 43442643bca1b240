//! The keys of a Salo room: the few for the key row, and all of them for the help.

use super::captions::shows_sides;
use crate::games::grid::Dir;
use crate::games::salo::level::Color;
use crate::play::Play;
use crate::play::salo::SaloPlay;
use crate::play::salo::taught::TaughtIdeas;
use crate::settings::action::Action;
use crate::ui::paint::KeyHint;

/// Returns the keys that the player has been taught, from the most useful down.
pub fn key_hints(play: &SaloPlay) -> Vec<KeyHint> {
    // A window that is waiting for a free side cannot move.
    if play.is_spare() {
        return Vec::new();
    }
    let taught = TaughtIdeas::from_play(play);
    let mut keys = Vec::new();

    // By the time that the campaign has taught windows, the row is full and the player knows how to walk.
    if !taught.pocket && (!taught.windows || play.visit().entry.id().is_none()) {
        keys.push((Action::Go(Dir::Up), "walk"));
    }
    keys.push((Action::Use, "use"));
    if taught.color {
        let is_red = play.pane().window.state().color == Color::Red;
        keys.push((Action::ToggleColor, if is_red { "go blue" } else { "go red" }));
    }
    if taught.saving {
        keys.extend([(Action::Save, "save"), (Action::Load, "load"), (Action::Peek, "peek")]);
    }
    if play.is_pocket_chosen() && !play.level().is_pocket_room() {
        keys.push((Action::Slot(play.level().slots - 1), "to slot"));
    } else if play.level().slots > 1 {
        keys.push((Action::Slot(play.level().slots - 1), "slot"));
    }
    if taught.pocket && !play.is_pocket_chosen() {
        keys.push((Action::Pocket, "to pocket"));
    }
    if play.panes().len() > 1 {
        keys.push((Action::NextPane, "switch"));
    }
    if shows_sides(play, taught) {
        if !play.unopened_sides().is_empty() {
            keys.push((Action::NewPane, "open side"));
        }
    } else if taught.windows && play.live_windows().count() < windows_needed(play) {
        keys.push((Action::NewPane, "window"));
    }
    keys.push((Action::Undo, "undo"));
    keys
}

/// Returns how many windows the room's par takes. A room that does not say may need any number.
fn windows_needed(play: &SaloPlay) -> usize {
    play.level().claims.windows.map_or(play.level().max_windows(), usize::from)
}

/// Returns every action that does something in the room.
pub fn actions(play: &SaloPlay) -> Vec<Action> {
    let mut actions = Dir::ALL.map(Action::Go).to_vec();
    actions.extend([Action::Use, Action::ToggleColor, Action::Save, Action::Load, Action::Peek]);
    let knows_pocket = TaughtIdeas::from_play(play).pocket;
    if play.level().slots > 1 || knows_pocket {
        actions.extend((0..play.level().slots).map(Action::Slot));
    }
    actions.extend(knows_pocket.then_some(Action::Pocket));
    actions.extend([Action::Undo, Action::Redo, Action::Restart, Action::StartOver]);
    actions.extend([Action::NewPane, Action::NextPane, Action::ClosePane]);
    actions
}
