//! How each game looks. The screens know a game only as [`Drawn`].

pub mod map;
pub mod salo;
pub mod windup;

use salo::view::RoomView;
use windup::view::BoardView;

use super::animation::AnimationFrame;
use super::board::{Board, Cursor};
use super::framed::FramedBoard;
use super::paint::KeyHint;
use super::panel::Panel;
use super::theme::Theme;
use crate::games::Level;
use crate::games::bookmark::Series;
use crate::games::grid::Pos;
use crate::store::entry::{Entry, Source};
use crate::words::Narrated;

pub trait Drawn: Narrated {
    fn picture(&self, moment: Moment, theme: &Theme) -> Picture<'_>;

    /// The animation of the last request's move, or of what another process has done since.
    fn frames(&self) -> Vec<AnimationFrame>;

    /// The game's own part of the key panel.
    fn keys(&self) -> Vec<KeyHint>;

    fn help(&self, theme: &Theme) -> GameHelp;
}

/// All that a picture depends on, besides the position.
#[derive(Clone, Copy)]
pub struct Moment {
    /// The one of [`Drawn::frames`] that is showing, if any is.
    pub frame: Option<usize>,
    /// The pane and the cell that the mouse is over.
    pub pointer: Option<(usize, Pos)>,
    pub reveal: Reveal,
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

/// Which world's colors a level has. One that is in no world has the first's.
pub fn world_of(entry: &Entry) -> usize {
    match entry.source {
        Source::BuiltIn { world, .. } | Source::Pack { world, .. } => world.saturating_sub(1),
        Source::Generated(Series::Daily(date)) => {
            date.weekday().to_monday_zero_offset().unsigned_abs().into()
        }
        Source::Generated(Series::Endless { number, .. }) => number as usize,
        Source::Map | Source::LastRoom | Source::Draft | Source::Loose => 0,
    }
}

/// A level as it starts. Of a room with sides, it is the first.
pub fn board_at_start<'a>(entry: &'a Entry, theme: &Theme) -> Box<dyn Board + 'a> {
    match &entry.level {
        Level::Salo(level) => salo::board(RoomView::at_start(level, 0), world_of(entry), theme),
        Level::Windup(level) => windup::board(BoardView::of(level, &level.start), world_of(entry), theme),
    }
}

/// One side of a draft.
pub fn board_to_edit<'a>(level: &'a Level, side: u8, cursor: Cursor, theme: &Theme) -> Box<dyn Board + 'a> {
    match level {
        Level::Salo(level) => salo::board(RoomView::to_edit(level, side, cursor), 0, theme),
        Level::Windup(level) => {
            windup::board(BoardView { cursor: Some(cursor), ..BoardView::of(level, &level.start) }, 0, theme)
        }
    }
}
