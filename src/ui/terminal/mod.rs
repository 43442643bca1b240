//! Sets the terminal up for the game, draws on it, and restores it however the game ends.
//!
//! This file has what all platforms share. [`System`] has what differs: reading input, signals and job control.
//! It comes from `unix.rs` or from `windows.rs`, which must offer the same items.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "windows.rs")]
mod system;
#[cfg(all(test, unix))]
mod tests;

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::thread;
use std::time::Instant;

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::style::ResetColor;
use crossterm::terminal::{
    self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use crossterm::{cursor, execute};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
pub use system::{READ_CLIPBOARD, System};

use super::escapes;
use super::pacing::Pacing;
use crate::error::{Error, Result};

/// The row, counted from 1, on which a glyph is printed to measure it. On the first row, the terminal's answer
/// would look like the F3 key.
const WIDTH_TEST_ROW: u16 = 2;

/// The "device status report" sequence, to which every terminal answers that all is well.
const RECEIPT_REQUEST: &str = "\x1b[5n";

/// The exit code that Rust gives a process whose main thread panics.
const PANIC_EXIT_CODE: i32 = 101;

/// Whether the terminal is in the game's modes. It is a static so that the panic hook can reach it, and it
/// changes only while standard output is locked.
static IS_IN_GAME_MODES: AtomicBool = AtomicBool::new(false);

/// The terminal, in raw mode and on its alternate screen. It is restored when this is dropped, or on a panic.
pub struct Terminal {
    /// The frame that is on the screen.
    current_frame: Buffer,
    /// The empty buffer that the next frame is drawn into.
    next_frame: Buffer,
    is_mouse_captured: bool,
    pub pacing: Pacing,
}

impl Terminal {
    /// Puts the terminal in the game's modes, and clears it.
    pub fn new() -> io::Result<Self> {
        install_panic_hook();
        let empty = Buffer::empty(screen_area()?);
        // Made first, so that dropping it restores the terminal if the next step fails partway.
        let mut terminal = Self {
            current_frame: empty.clone(),
            next_frame: empty,
            is_mouse_captured: false,
            pacing: Pacing::default(),
        };
        enter_game_modes()?;
        // The link is still idle, so this receipt shows how quick one can be. The Windows console passes none on.
        if cfg!(unix) {
            io::stdout().write_all(RECEIPT_REQUEST.as_bytes())?;
            terminal.pacing.record_request(Instant::now());
        }
        Ok(terminal)
    }

    /// Has `render` draw a frame, and sends the terminal the cells that have changed.
    pub fn draw(&mut self, render: impl FnOnce(&mut Buffer)) -> io::Result<()> {
        render(&mut self.next_frame);

        let mut out = io::stdout().lock();
        // Another thread may have panicked and restored the terminal. Do not draw over its message.
        if !IS_IN_GAME_MODES.load(SeqCst) {
            return Ok(());
        }
        let mut changes = escapes::encode_diff(&self.current_frame, &self.next_frame);
        if !changes.is_empty() && self.pacing.is_answered() {
            changes.push_str(RECEIPT_REQUEST);
            self.pacing.record_request(Instant::now());
        }
        out.write_all(changes.as_bytes())?;
        out.flush()?;
        // The kernel passes the frame to the terminal in another task. Let that run before the game writes files.
        thread::yield_now();

        std::mem::swap(&mut self.current_frame, &mut self.next_frame);
        self.next_frame.reset();
        Ok(())
    }

    /// Reads the terminal's size. If that has changed, clears the screen and returns `true`.
    ///
    /// [`Self::draw`] does not do this itself, because the system call would delay the frame that answers a key.
    pub fn update_size(&mut self) -> io::Result<bool> {
        let area = screen_area()?;
        let has_changed = self.current_frame.area != area;
        if has_changed {
            self.clear_and_resize(area)?;
        }
        Ok(has_changed)
    }

    /// Turns the terminal's reports of the mouse on or off.
    pub fn set_mouse_capture(&mut self, capture: bool) -> io::Result<()> {
        if self.is_mouse_captured == capture {
            return Ok(());
        }
        self.is_mouse_captured = capture;
        if capture {
            execute!(io::stdout(), EnableMouseCapture)
        } else {
            execute!(io::stdout(), DisableMouseCapture)
        }
    }

    /// Asks the terminal to put `text` on the clipboard, with the OSC 52 sequence. Not every terminal will.
    pub fn copy_to_clipboard(&mut self, text: &str) -> io::Result<()> {
        let mut out = io::stdout();
        write!(out, "\x1b]52;c;{}\x07", data_encoding::BASE64.encode(text.as_bytes()))?;
        out.flush()
    }

    /// Asks a Unix terminal how wide it draws `glyph`. The screen must still be blank.
    ///
    /// This prints the glyph at the start of a row, asks where the cursor is, and erases the row. The answer
    /// arrives later as an input event, and its column is the glyph's width.
    pub fn query_glyph_width(&mut self, glyph: char) -> io::Result<()> {
        if cfg!(unix) {
            write!(io::stdout(), "\x1b[{WIDTH_TEST_ROW};1H{glyph}\x1b[6n\r\x1b[K")?;
        }
        Ok(())
    }

    /// Returns the terminal to its normal modes. No frame is shown until [`Self::reinitialize`] is called.
    pub fn restore(&mut self) {
        leave_game_modes();
    }

    /// Sets the game's modes again and clears the screen, for when another program may have used the terminal.
    pub fn reinitialize(&mut self) -> io::Result<()> {
        // crossterm does not set raw mode while it believes that raw mode is on.
        let _ = disable_raw_mode();
        enter_game_modes()?;
        self.is_mouse_captured = false;
        self.clear_and_resize(screen_area()?)
    }

    fn clear_and_resize(&mut self, area: Rect) -> io::Result<()> {
        self.current_frame = Buffer::empty(area);
        self.next_frame = Buffer::empty(area);
        execute!(io::stdout(), Clear(ClearType::All))
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        leave_game_modes();
    }
}

/// Checks that standard input and output are a terminal that can draw the game.
pub fn require_terminal() -> Result<()> {
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        return Err(Error::new(
            "the game needs a terminal on standard input and output; `salo --plain` plays by lines",
        ));
    }
    if std::env::var_os("TERM").is_some_and(|term| term == "dumb") {
        return Err(Error::new("this terminal (TERM=dumb) cannot draw the game; try `salo --plain`"));
    }
    Ok(())
}

/// Makes a panic on any thread restore the terminal, print its message, and end the process.
fn install_panic_hook() {
    let previous_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        leave_game_modes();
        previous_hook(panic);
        // Even if only a background thread has panicked, the game cannot go on in a restored terminal.
        std::process::exit(PANIC_EXIT_CODE);
    }));
}

fn screen_area() -> io::Result<Rect> {
    let (width, height) = terminal::size()?;
    Ok(Rect::new(0, 0, width, height))
}

fn enter_game_modes() -> io::Result<()> {
    let mut out = io::stdout().lock();
    enable_raw_mode()?;
    IS_IN_GAME_MODES.store(true, SeqCst);
    // Clear as well as switching screens. GNU screen may have no alternate screen, and a dropped connection
    // leaves a terminal on the alternate screen with the old frame.
    execute!(out, EnterAlternateScreen, ResetColor, Clear(ClearType::All), cursor::Hide)?;
    // The legacy Windows console refuses this, and pastes then arrive as keys.
    let _ = execute!(out, EnableBracketedPaste);
    Ok(())
}

/// Undoes [`enter_game_modes`]. Every step is tried even if another fails, since the terminal may be closing.
fn leave_game_modes() {
    let mut out = io::stdout().lock();
    let was_in_game_modes = IS_IN_GAME_MODES.swap(false, SeqCst);
    if !was_in_game_modes {
        return;
    }
    let _ = execute!(out, DisableMouseCapture);
    let _ = execute!(out, DisableBracketedPaste);
    // In a terminal with no alternate screen, the shell's prompt would be written over the last frame.
    let _ = execute!(out, ResetColor, Clear(ClearType::All), cursor::MoveTo(0, 0));
    let _ = execute!(out, LeaveAlternateScreen, cursor::Show);
    // If the game is in the background, the shell has the terminal and has set its own modes.
    if system::is_in_foreground() {
        let _ = disable_raw_mode();
    }
}
