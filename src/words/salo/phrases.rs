//! The phrases that hints and solutions are made of, so that plain mode can take them as they were printed.

use crate::games::grid::Dir;
use crate::games::salo::level::{Color, MAX_WINDOWS, Tile};
use crate::games::window::WindowNumber;
use crate::play::request::Request;
use crate::play::salo::SaloPlay;
use crate::settings::action::Action;
use crate::text::capitalize;
use crate::words::Phrase;

/// Those that can be done now come first, since two switches' keys may differ only in case.
pub fn all(play: &SaloPlay) -> Vec<Phrase> {
    let (level, window) = (&play.level, play.pane().window.position());
    let mut phrases = Vec::new();
    let mut add = |words: String, meaning| phrases.push(Phrase { words, meaning });
    for dir in Dir::ALL {
        let tile = level.tile(window.side, window.at.toward(dir));
        if level.is_usable(tile) {
            add(format!("use {}", level.name_of(tile)), Ok(Request::UseToward(dir)));
        }
    }
    for name in level.switches.iter().map(|switch| switch.name()).chain([level.name_of(Tile::Door)]) {
        add(format!("use {name}"), Err(format!("{} is not beside you.", capitalize(&name))));
    }
    for color in [Color::Red, Color::Blue] {
        let meaning = if color == window.color {
            Err(format!("You are {} already.", color.name()))
        } else {
            Ok(Action::Color.into())
        };
        add(format!("turn {}", color.name()), meaning);
    }
    for number in (1..=MAX_WINDOWS as u8).map(WindowNumber) {
        add(format!("window {number}"), way_to(number, play));
    }
    phrases
}

/// A window that nobody has open is opened.
fn way_to(number: WindowNumber, play: &SaloPlay) -> Result<Request, String> {
    if play.others.iter().any(|other| other.number == number) {
        return Err(format!("Window {number} is open in another terminal."));
    }
    let pane = play.panes.iter().position(|pane| pane.number() == number);
    Ok(Request::Pane(pane.unwrap_or(number.index().max(play.panes.len()))))
}
