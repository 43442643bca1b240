//! The screens, and the [`Screen`] trait through which the app runs them.
//!
//! Screens form a stack, which usually has the title screen at the back. Only the front screen gets [`ScreenInput`].
//! A screen never changes the stack itself: it returns a [`Nav`], and the app does what that asks.
//!
//! | File | Job |
//! | --- | --- |
//! | `input.rs` | What a screen gets from the player, and what that means in a list or a text field. |
//! | `navigation.rs` | How one screen leads to another. |
//! | `title/`, `picker/`, `library/`, `settings.rs` | The menus. `preview.rs` draws a level beside a list. |
//! | `play.rs`, `world_map.rs` | Playing a level, and walking the map between levels. |
//! | `victory.rs`, `questions.rs` | The dialogs for a win, and for a question with a yes or no answer. |
//! | `watch.rs`, `help.rs` | Watching a solution, and the help. |
//! | `world_end.rs`, `ending.rs` | The end of a world, and of the campaign. `hall.rs` is their picture. |
//! | `waiting.rs`, `lobby.rs` | Waiting for an endless puzzle, or for the host. |
//! | `editor/` | The level editor. |
//! | `share.rs` | Shows a share code. |
//! | `code_prompt.rs`, `code_choice.rs`, `pack_offer.rs` | Open the share codes and packs that are pasted. |

mod code_choice;
mod code_prompt;
mod editor;
mod ending;
mod hall;
mod help;
mod input;
mod library;
mod lobby;
mod navigation;
mod pack_offer;
mod picker;
mod play;
mod preview;
mod questions;
mod settings;
mod share;
mod title;
mod victory;
mod waiting;
mod watch;
mod world_end;
mod world_map;

use ratatui::layout::Rect;
use web_time::Instant;

use super::StartScreen;
use super::paint::Painter;
use super::shell::Shell;
use crate::error::Result;
use crate::play::guest;
use crate::play::session::Playlist;
use crate::settings::action::Scope;
use crate::store::lookup;
use crate::words::log::Tone;
pub use code_prompt::{handle_dropped_file, handle_link, handle_paste};
pub use input::{KeyPress, ScreenInput};
use input::{ROWS_PER_PAGE, TextOutcome};
use lobby::LobbyScreen;
pub use navigation::{Destination, Nav};
use navigation::{
    follow_destination, go_to_world_map, handle_menu_input, hop, level_destination, return_to_previous_room,
    travel_with_neighbor,
};
use title::TitleScreen;
use watch::WatchScreen;

/// One screen of the interface. Only [`Self::draw`] and [`Self::handle_input`] must be implemented.
pub trait Screen {
    /// Draws the screen in `area`.
    fn draw(&self, painter: &mut Painter, area: Rect, shell: &Shell);

    /// Handles a key, a click, a scroll or a paste, while this screen is in front.
    fn handle_input(&mut self, input: ScreenInput, shell: &mut Shell) -> Nav;

    // What kind of screen this is.

    /// Whether this screen covers only part of the terminal, so that the one behind it must be drawn too.
    fn is_overlay(&self) -> bool {
        false
    }

    /// Whether this screen is a level or the map, to which the title screen's Continue would come back.
    fn is_level(&self) -> bool {
        false
    }

    /// Returns which set of key bindings this screen uses.
    fn scope(&self) -> Scope {
        Scope::Play
    }

    /// Whether a text field is open. Keys that type a character are then text, whatever they are bound to.
    fn is_typing(&self) -> bool {
        false
    }

    /// Whether the player may want to select text here. If so, the mouse is left to the terminal, because in
    /// some terminals, such as Terminal.app, selecting is the only way to copy.
    fn has_text_to_select(&self) -> bool {
        false
    }

    /// Whether `press` may be part of a *burst*: keys that arrive faster than anyone types. If this is `false` for
    /// any key of a burst but the last, the whole burst is treated as pasted text. See [`bursts`](super::input::bursts).
    fn allows_in_burst(&self, press: KeyPress) -> bool {
        press.is_menu_key()
    }

    // Calls that only the front screen gets.

    /// Called before each frame, to move animations on and to check on background jobs.
    fn advance(&mut self, _shell: &mut Shell) -> Nav {
        Nav::Stay
    }

    /// Returns when [`Self::advance`] must next be called, even if nothing happens.
    fn deadline(&self) -> Option<Instant> {
        None
    }

    /// Called when the screen in front of this one has closed.
    fn on_uncovered(&mut self, _shell: &mut Shell) {}

    /// Called when the screen in front of this one has closed with [`Nav::BackWithSolution`].
    fn receive_solution(&mut self, _moves: &str) {}

    /// Lets the screen show notices itself, by removing them from `notices`. The app shows the rest in a box.
    fn show_notices(&mut self, _notices: &mut Vec<(Tone, String)>) {}

    /// Undoes the moves of the last `key_count` keys, which have turned out to be the start of a pasted code.
    fn undo_keys(&mut self, _key_count: usize, _shell: &Shell) {}

    // Calls that every screen in the stack gets.

    /// Called when files may have changed, or a search has finished.
    fn refresh(&mut self, _shell: &mut Shell) {}

    /// Called when files may have been deleted or replaced, so that the screen can rewrite the files it owns.
    fn restore_files(&mut self) {}

    /// Called after each frame. Files are written here, so that a slow disk does not delay showing a key's result.
    fn after_frame(&mut self) {}

    /// Called when a mouse button is released.
    fn on_mouse_up(&mut self) {}

    /// Called when the mouse is dragged over something that is not a cell of a board.
    fn on_drag_off_board(&mut self) {}

    /// Called when this screen is removed from the stack, which includes when the game ends.
    fn close(self: Box<Self>, _shell: &mut Shell) {}
}

/// Returns the stack of screens that the game starts with, from back to front.
pub fn initial_stack(start: StartScreen, shell: &mut Shell) -> Result<Vec<Box<dyn Screen>>> {
    let title = Box::new(TitleScreen::new(shell));
    let front = match start {
        StartScreen::Title if shell.policy().is_remote => {
            open_guests_first_level(shell).unwrap_or_else(|| Box::new(LobbyScreen))
        }
        StartScreen::Title => return Ok(vec![title]),
        StartScreen::Play(entry) => Destination::level(entry, Playlist::Campaign).try_open(shell)?,
        StartScreen::Pack(pack, entry) => {
            Destination::level(entry, Playlist::Pack(pack.into())).try_open(shell)?
        }
        StartScreen::Edit(subject) => Destination::Editor(subject).try_open(shell)?,
        // With no title screen behind it, closing this screen ends the game.
        StartScreen::Watch(entry, moves) => {
            return Ok(vec![Box::new(WatchScreen::new(&entry, Some(&moves), shell))]);
        }
    };
    Ok(vec![title, front])
}

/// Opens the level for a guest who has just connected. Returns `None` if there is none, or it cannot be opened.
fn open_guests_first_level(shell: &mut Shell) -> Option<Box<dyn Screen>> {
    let bookmark = guest::first_level(&shell.context.store)?;
    level_destination(lookup::from_bookmark(&bookmark), shell)?.open(shell)
}
