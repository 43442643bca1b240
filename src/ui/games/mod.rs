//! How each game looks. The screens know a game only as [`Drawn`].

pub mod salo;
pub mod windup;

use super::animation::AnimationFrame;
use super::board::Board;
use super::layout::FramedBoard;
use super::paint::KeyHint;
use super::panel::Panel;
use super::theme::Theme;
use crate::games::Level;
use crate::games::grid::Pos;
use crate::words::Narrated;

pub trait Drawn: Narrated {
    /// `frame` is the one of [`Self::frames`] that is showing, if any is.
    fn picture(&self, frame: Option<usize>, reveal: Reveal, theme: &Theme) -> Picture<'_>;

    /// The animation of the last request's move.
    fn frames(&self) -> Vec<AnimationFrame>;

    /// The game's own part of the key panel.
    fn keys(&self) -> Vec<KeyHint>;

    fn help(&self, theme: &Theme) -> GameHelp;
}

/// What a picture may speak of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reveal {
    /// The first rooms hold some things back.
    WhatIsTaught,
    Everything,
}

/// A game's part of the play screen.
pub struct Picture<'a> {
    pub brand: &'static str,
    /// "acts 3".
    pub count: String,
    pub panes: Vec<FramedBoard<'a>>,
    pub focus: usize,
    pub panels: Vec<Panel>,
    /// What the win's box should repeat of the log that it covers.
    pub recap: Option<String>,
}

/// A game's part of the help screen, on either side of the list of keys.
pub struct GameHelp {
    pub before_keys: Vec<Panel>,
    pub after_keys: Vec<Panel>,
}

/// A level as it starts. Of a room with sides, it is the first.
pub fn board_at_start(level: &Level) -> Box<dyn Board + '_> {
    match level {
        Level::Salo(level) => Box::new(salo::board::SaloBoard::at_start(level, 0)),
        Level::Windup(level) => Box::new(windup::board::WindupBoard::of(level, &level.start)),
    }
}

/// One side of a draft.
pub fn board_to_edit(level: &Level, side: u8, cursor: Pos) -> Box<dyn Board + '_> {
    match level {
        Level::Salo(level) => Box::new(salo::board::SaloBoard::to_edit(level, side, cursor)),
        Level::Windup(level) => Box::new(windup::board::WindupBoard {
            cursor: Some(cursor),
            ..windup::board::WindupBoard::of(level, &level.start)
        }),
    }
}
