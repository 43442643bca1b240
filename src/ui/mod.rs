//! The full-screen front end. It is the only part of the game that knows ratatui and crossterm.
//!
//! The interface is a stack of *screens*, such as the title, a level, and the help on top of that level.
//! One thread runs a loop that draws the stack, sleeps until something happens, and handles it.
//!
//! # The path of a key press
//!
//! ```text
//! terminal     A thread reads bytes, and `input` decodes them into a `TerminalEvent`.
//! messages     The event goes through the one channel that wakes the event loop.
//! event_loop   The loop checks that the key is not part of a paste, and calls `App::handle`.
//! app          The keymap gives the key its `Action`, and the front screen gets both as a `ScreenInput`.
//! screens      The screen acts on it, perhaps by a `Request` to the game in play. It returns a `Nav`,
//!              which says whether to stay, to open another screen, or to go back.
//! event_loop   The loop draws the next frame, and only then does any deferred file writes.
//! ```
//!
//! # Files
//!
//! | Running the interface | |
//! | --- | --- |
//! | `event_loop.rs`, `messages.rs` | The loop, and the channel that wakes it. |
//! | `pacing.rs` | Skips the frames that a slow link has no time for. |
//! | `terminal/` | Sets up and restores the terminal, and reads its input and signals. |
//! | `tab.rs`, `page_request.rs` | On the web page, take the place of the three rows above. |
//! | `capabilities.rs` | Works out which colors and characters the terminal has. |
//! | `input/` | Turns what the terminal sends into keys, clicks and pastes. |
//! | `app/` | Owns the stack of screens, routes events to it, and draws it. |
//! | `screens/` | The [`Screen`](screens::Screen) trait, and every screen. |
//! | `shell.rs` | The state that all screens share. |
//! | `game_display.rs`, `animation.rs` | A level in play, with its log and its animation. |
//!
//! | Drawing | |
//! | --- | --- |
//! | `games/` | How each game looks. Its module comment explains how a frame is made. |
//! | `layout/`, `board.rs` | Divide up the screen, and draw boards with the largest tiles that fit. |
//! | `paint/` | The painter, through which every screen draws text, lists and dialogs. |
//! | `theme.rs`, `art/` | The styles of text, and the palettes and canvas for pixel art. |
//! | `panel.rs`, `text_field.rs`, `banner.rs`, `medals.rs` | Widgets. |
//! | `escapes.rs` | Encodes the difference between two frames for the terminal. |

mod animation;
mod app;
mod art;
mod banner;
mod board;
mod capabilities;
mod escapes;
#[cfg(not(target_family = "wasm"))]
mod event_loop;
mod game_display;
mod games;
mod input;
mod layout;
mod medals;
#[cfg(not(target_family = "wasm"))]
mod messages;
mod pacing;
pub mod page_request;
mod paint;
mod panel;
mod screens;
mod shell;
#[cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "only the page has tabs"))]
pub mod tab;
#[cfg(not(target_family = "wasm"))]
mod terminal;
#[cfg(test)]
mod tests;
mod text_field;
mod theme;

#[cfg(not(target_family = "wasm"))]
pub use {event_loop::run, terminal::require_terminal};

use crate::editor::EditSubject;
use crate::store::entry::{LevelEntry, Pack};

/// The screen that the game opens on.
pub enum StartScreen {
    Title,
    Play(LevelEntry),
    /// Plays through a pack, beginning at the given level.
    Pack(Pack, LevelEntry),
    Edit(EditSubject),
    /// Shows the given written moves being played in a level.
    Watch(LevelEntry, String),
}
