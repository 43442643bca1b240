//! The words around a pane's board: its title, its tab and its footer.

use crate::games::salo::level::{SaloLevel, Tile};
use crate::games::salo::rules::WindowState;
use crate::games::window::WindowNumber;
use crate::play::salo::taught::TaughtIdeas;
use crate::play::salo::{Pane, SaloPlay};
use crate::text::{join_list, sanitize};
use crate::ui::framed::Tab;
use crate::words::salo::room::{pile_name, state_name};

/// The length to which a player's name is cut in a title or a panel.
pub const MAX_NAME_LENGTH: usize = 12;

/// Returns a pane's title, which names its window and mentions any others: "Window 1 · 2 also open".
pub fn title(play: &SaloPlay, pane_index: usize, taught: TaughtIdeas) -> String {
    if play.is_spare() {
        return "Every side is taken".to_owned();
    }
    let number = play.panes()[pane_index].number();
    let has_focus = pane_index == play.focus();
    let noun = window_noun(play, taught);

    // When a guest is playing, the title says who has each window.
    let companions = join_list(
        play.other_windows().iter().filter_map(|other| number_and_player(play, other.number)),
        "and",
    );
    if !companions.is_empty()
        && let Some(own) = number_and_player(play, number)
    {
        return format!("{noun} {own} · with {companions}{}", unopened_sides_suffix(play));
    }

    let name = format!("{noun} {number}");
    if shows_sides(play, taught) {
        let suffix = if has_focus { unopened_sides_suffix(play) } else { String::new() };
        return format!("{name} of {}{suffix}", play.level().sides.len());
    }
    if has_focus && !play.other_windows().is_empty() {
        let other_numbers = join_list(play.other_windows().iter().map(|other| other.number), "and");
        return format!("{name} · {other_numbers} also open");
    }
    if let Some(needed @ 2..) = play.level().claims.windows
        && taught.windows
        && play.panes().len() == 1
    {
        return format!("{name} · this room needs {needed}");
    }
    name
}

/// Returns the tab that stands for a pane when the panes do not all fit on the screen.
pub fn tab(play: &SaloPlay, pane: &Pane, taught: TaughtIdeas) -> Tab {
    let number = pane.number();
    Tab { name: format!("{} {number}", window_noun(play, taught)), short_name: number.to_string() }
}

/// Returns the parts of a pane's footer, which say what the player is, stands on and faces:
/// "you: red", "on plate A (on)", "facing the door".
pub fn footer(pane: &Pane, level: &SaloLevel) -> Vec<String> {
    let WindowState { side, at, things, color } = *pane.window.state();
    let mut parts = vec![format!("you: {}", color.name())];

    let pile_here = things.crates.pile(at);
    if !pile_here.is_empty() {
        parts.push(format!("in {}", pile_name(pile_here)));
    }

    let tile_here = level.tile(side, at);
    let name = level.name_of(tile_here);
    let state = state_name(level, tile_here, things.state_of(tile_here));
    match tile_here {
        Tile::Wall(_) => parts.push(format!("in {name} ({state})")),
        Tile::Switch(_) => parts.push(format!("on {name} ({state})")),
        Tile::Paint(_) => parts.push(format!("on {name}")),
        Tile::Rock | Tile::Floor | Tile::Door | Tile::Crate(_) => {}
    }

    let ahead = at.toward(pane.facing);
    let pile_ahead = things.crates.pile(ahead);
    let tile_ahead = level.tile(side, ahead);
    if !pile_ahead.is_empty() {
        parts.push(format!("facing {}", pile_name(pile_ahead)));
    } else if !matches!(tile_ahead, Tile::Floor | Tile::Rock) {
        parts.push(format!("facing {}", level.name_of(tile_ahead)));
    }
    parts
}

/// Returns whether the room has sides and the player may be told so.
fn shows_sides(play: &SaloPlay, taught: TaughtIdeas) -> bool {
    play.level().has_several_sides() && taught.sides
}

fn window_noun(play: &SaloPlay, taught: TaughtIdeas) -> &'static str {
    if shows_sides(play, taught) { "Side" } else { "Window" }
}

/// Returns a window's number with its player's name, as in "2 (Ann)", or `None` if no guest is playing.
fn number_and_player(play: &SaloPlay, number: WindowNumber) -> Option<String> {
    let player = play.player_of(number)?;
    Some(format!("{number} ({})", sanitize(&player.to_string(), MAX_NAME_LENGTH)))
}

/// Returns text such as " · 2 and 3 not open", or an empty string if no side is left to open.
fn unopened_sides_suffix(play: &SaloPlay) -> String {
    let unopened = play.unopened_sides();
    if unopened.is_empty() { String::new() } else { format!(" · {} not open", join_list(unopened, "and")) }
}
