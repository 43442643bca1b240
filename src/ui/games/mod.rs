//! How each game looks. The screens know a game only through the [`DrawnPlay`] trait.
//!
//! # How a frame is made
//!
//! A frame is a pure function of the game's state and a [`FrameState`], which says which frame of an
//! animation is showing and where the mouse is. [`DrawnPlay::picture`] makes it in three steps:
//!
//! ```text
//! game in play ──► view ──► board, in one of two styles ──► Picture
//!  FrameState ──┘   Theme ──┘
//! ```
//!
//! 1. The **view** (`*/view.rs`) gathers everything that a board shows, as plain data with no colors or
//!    glyphs. The editor and the level previews make views too, without a game in play.
//! 2. A **style** wraps the view as a [`DrawableBoard`], which can draw any cell as a *tile*: a small rectangle of
//!    the terminal, in one of several sizes. The theme chooses between two styles:
//!    - **Brackets** draws text such as `[A/]`. It works in any terminal, and needs no color.
//!    - **Painted** draws pixel art, in a terminal with 256 colors or more. Each tile is built up in layers on
//!      a [`Canvas`](super::art::Canvas), from one set of sprites at every size.
//! 3. The [`Picture`] holds one board for each pane, with the few words that go around them.
//!
//! No tile has been drawn at that point. `ui/layout/` divides up the screen and chooses the largest tiles that fit,
//! and `ui/board.rs` asks the board for each one. Last, `ui/escapes.rs` sends the terminal only what has changed since
//! the frame before.
//!
//! [`salo`] and [`windup`] draw the two games. [`world_map`] draws Salo's world map, which is a Salo room with
//! doorways on top.

pub mod salo;
pub mod windup;
pub mod world_map;

use salo::view::RoomView;
use windup::view::BoardView;

use super::animation::AnimationFrame;
use super::board::{Cursor, DrawableBoard};
use super::layout::{LoadPreview, Pane};
use super::paint::KeyHint;
use super::panel::Panel;
use super::theme::Theme;
use crate::games::Level;
use crate::games::bookmark::Series;
use crate::games::grid::Pos;
use crate::settings::action::Action;
use crate::store::entry::{LevelEntry, LevelSource};
use crate::words::NarratedPlay;
use crate::words::voice::Voice;

/// A game in play that can be shown on the screen.
pub trait DrawnPlay: NarratedPlay {
    /// Returns the game's boards for one frame.
    fn picture(&self, frame_state: FrameState, theme: &Theme, voice: &Voice) -> Picture<'_>;

    /// Returns the frames that animate the latest move, whether it was made here or in another process.
    /// The list is empty if there is nothing to animate.
    fn animation_frames(&self) -> Vec<AnimationFrame>;

    /// Returns the game's own entries in the key row. The screen adds the keys that all games share.
    fn key_hints(&self) -> Vec<KeyHint>;

    /// Returns the message to show during a peek at a load. The error says why there is nothing to peek at.
    fn describe_peek(&self, _voice: &Voice) -> Result<String, String> {
        Err("This game has nothing to load.".to_owned())
    }

    /// Returns the game's part of the help.
    fn help(&self, theme: &Theme) -> GameHelp;
}

/// Everything that a picture depends on, besides the game's state and the theme.
#[derive(Clone, Copy)]
pub struct FrameState {
    /// The index into [`DrawnPlay::animation_frames`] of the frame that is showing, or `None` if nothing is animating.
    pub frame: Option<usize>,
    /// The index of the pane that the mouse is over, and the cell in that pane.
    pub pointer: Option<(usize, Pos)>,
    pub reveal: Reveal,
    /// Whether the focused pane shows the room as a load would leave it.
    pub is_peeking: bool,
}

/// Which of the game's features a picture may mention.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reveal {
    /// Only those that the campaign has introduced by this level. Its first rooms do not mention saving or
    /// windows, for example.
    WhatIsTaught,
    Everything,
}

/// A game's part of the play screen.
#[derive(Default)]
pub struct Picture<'a> {
    /// Phrases that follow the level's name in the title row, such as "Side 1 of 2".
    pub details: Vec<String>,
    /// The player's progress, for the right of the title row, such as "3 acts".
    pub progress: Vec<String>,
    /// Whether the title row says how many windows the par is for.
    pub shows_par_windows: bool,
    /// One board for each window that is open in this terminal.
    pub panes: Vec<Pane<'a>>,
    /// The index of the pane that gets the keys.
    pub focus: usize,
    pub load_preview: Option<LoadPreview<'a>>,
    /// What the pocket holds, while it is chosen.
    pub pocket: Option<String>,
    /// Whether a win from here would record nothing, so that the title row must show no score.
    pub has_lost_score: bool,
    /// Paragraphs for when there is nothing newer to say, such as the level's note. If not all fit, the last is kept.
    pub standing: Vec<String>,
}

/// A game's part of the help.
pub struct GameHelp {
    /// The actions that the game itself handles.
    pub actions: Vec<Action>,
    pub legend: Vec<Panel>,
    /// The slots in words, in a game that has any.
    pub slots: Option<Panel>,
    pub rules: Panel,
}

/// Returns the index, from 0, of the world whose colors a level is painted in.
///
/// A generated level takes its colors from its weekday or its number, and the palette wraps an index that is
/// past the last world. Any other level that belongs to no world has the first world's colors.
pub fn world_index(entry: &LevelEntry) -> usize {
    match entry.source {
        LevelSource::BuiltIn { world, .. } | LevelSource::Pack { world, .. } => world.saturating_sub(1),
        LevelSource::Generated(Series::Daily(date)) => {
            date.weekday().to_monday_zero_offset().unsigned_abs().into()
        }
        LevelSource::Generated(Series::Endless { number, .. }) => number as usize,
        // Each of these rooms borrows another world's colors.
        LevelSource::PocketWorld { number, .. } => number - 1,
        LevelSource::WorldMap | LevelSource::FinalRoom | LevelSource::Draft | LevelSource::Loose => 0,
    }
}

/// Returns the board of a level before any move, for a preview. A room with sides shows its first side.
pub fn board_at_start<'a>(entry: &'a LevelEntry, theme: &Theme) -> Box<dyn DrawableBoard + 'a> {
    let world = world_index(entry);
    match &entry.level {
        Level::Salo(level) => salo::board(RoomView::at_start(level, 0), world, theme),
        Level::Windup(level) => windup::board(BoardView::new(level, &level.start), world, theme),
    }
}

/// Returns the board of one side of a draft, with the editor's cursor on it.
pub fn board_for_editor<'a>(
    level: &'a Level,
    side: u8,
    cursor: Cursor,
    theme: &Theme,
) -> Box<dyn DrawableBoard + 'a> {
    match level {
        Level::Salo(level) => salo::board(RoomView::for_editor(level, side, cursor), 0, theme),
        Level::Windup(level) => {
            let view = BoardView { cursor: Some(cursor), ..BoardView::new(level, &level.start) };
            windup::board(view, 0, theme)
        }
    }
}
