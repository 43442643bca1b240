//! The phrases that hints and solutions are written in, such as "use lever A" or "turn blue".
//!
//! Plain mode accepts these as input, so a player can type a hint back just as it was printed.

use crate::games::grid::Dir;
use crate::games::salo::level::{Color, MAX_WINDOWS, Tile};
use crate::games::window::WindowNumber;
use crate::play::request::Request;
use crate::play::salo::SaloPlay;
use crate::settings::action::Action;
use crate::text::capitalize;
use crate::words::Phrase;

/// Returns every phrase of a room, each with the request that it means or the reason why it cannot be done.
///
/// The parser uses the first phrase that matches, so the things beside the player come first. Matching ignores case,
/// so this order also picks the adjacent switch when two switches' keys differ only in case.
pub fn room_phrases(play: &SaloPlay) -> Vec<Phrase> {
    let level = play.level();
    let window = play.pane().window.state();
    let mut phrases = Vec::new();
    let mut add = |words: String, request| phrases.push(Phrase { words, request });

    for dir in Dir::ALL {
        let tile = level.tile(window.side, window.at.toward(dir));
        if level.is_usable(tile) {
            add(format!("use {}", level.name_of(tile)), Ok(Request::UseToward(dir)));
        }
    }
    for name in level.switches.iter().map(|switch| switch.name()).chain([level.name_of(Tile::Door)]) {
        add(format!("use {name}"), Err(format!("{} is not beside you.", capitalize(&name))));
    }

    for color in Color::ALL {
        let request = if color == window.color {
            Err(format!("You are {} already.", color.name()))
        } else {
            Ok(Action::ToggleColor.into())
        };
        add(format!("turn {}", color.name()), request);
    }

    for number in (1..=MAX_WINDOWS as u8).map(WindowNumber) {
        add(format!("window {number}"), request_for_window(number, play));
    }
    phrases
}

/// Returns the request that switches to a window, and opens it if nobody has. Fails with a message for the
/// player if another terminal has that window.
fn request_for_window(number: WindowNumber, play: &SaloPlay) -> Result<Request, String> {
    if play.other_windows().iter().any(|other| other.number == number) {
        return Err(format!("Window {number} is open in another terminal."));
    }
    let open_pane = play.panes().iter().position(|pane| pane.number() == number);
    // Asking for a pane past the last one opens it.
    let new_pane = number.index().max(play.panes().len());
    Ok(Request::Pane(open_pane.unwrap_or(new_pane)))
}
