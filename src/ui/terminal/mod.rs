//! Takes the terminal, draws on it, and gives it back whatever happens.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "windows.rs")]
mod system;
#[cfg(all(test, unix))]
mod tests;

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::thread;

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
use crate::error::{Error, Result};

/// Whether the terminal is in the game's modes. It changes only under the lock of standard output.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);

pub fn require() -> Result<()> {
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

/// Not the first row, where the answer would look like F3.
const WIDTH_TEST_ROW: u16 = 1;

pub struct Terminal {
    /// What is on the screen, and where the next frame is drawn.
    shown: Buffer,
    next: Buffer,
    mouse: bool,
}

impl Terminal {
    pub fn take() -> io::Result<Self> {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
            // On any thread: the game cannot go on in a terminal that has been given back.
            std::process::exit(101);
        }));
        let empty = Buffer::empty(area()?);
        let terminal = Self { shown: empty.clone(), next: empty, mouse: false };
        enter()?;
        Ok(terminal)
    }

    pub fn draw(&mut self, draw: impl FnOnce(&mut Buffer)) -> io::Result<()> {
        draw(&mut self.next);
        let mut out = io::stdout().lock();
        // Another thread may have panicked, and be about to end the process.
        if !IS_TAKEN.load(SeqCst) {
            return Ok(());
        }
        out.write_all(escapes::encode_diff(&self.shown, &self.next).as_bytes())?;
        out.flush()?;
        // The kernel hands the frame to the terminal from another task, which should not queue behind our file work.
        thread::yield_now();
        std::mem::swap(&mut self.shown, &mut self.next);
        self.next.reset();
        Ok(())
    }

    /// Takes on the terminal's size, and says whether it has changed. No frame asks for it, so that no key waits.
    pub fn refit(&mut self) -> io::Result<bool> {
        let area = area()?;
        let has_changed = self.shown.area != area;
        if has_changed {
            self.begin_afresh(area)?;
        }
        Ok(has_changed)
    }

    fn begin_afresh(&mut self, area: Rect) -> io::Result<()> {
        (self.shown, self.next) = (Buffer::empty(area), Buffer::empty(area));
        execute!(io::stdout(), Clear(ClearType::All))
    }

    pub fn set_mouse(&mut self, wanted: bool) -> io::Result<()> {
        match (std::mem::replace(&mut self.mouse, wanted), wanted) {
            (false, true) => execute!(io::stdout(), EnableMouseCapture),
            (true, false) => execute!(io::stdout(), DisableMouseCapture),
            _ => Ok(()),
        }
    }

    /// Asks the terminal to put `text` on the clipboard, by OSC 52. Not every terminal will.
    pub fn copy(&mut self, text: &str) -> io::Result<()> {
        let mut out = io::stdout();
        write!(out, "\x1b]52;c;{}\x07", data_encoding::BASE64.encode(text.as_bytes()))?;
        out.flush()
    }

    /// Has the terminal say how wide it draws `glyph`, which is the column that its cursor is then in.
    /// The screen must still be blank.
    pub fn ask_for_the_width_of(&mut self, glyph: char) -> io::Result<()> {
        if cfg!(unix) {
            write!(io::stdout(), "\x1b[{};1H{glyph}\x1b[6n\r\x1b[K", WIDTH_TEST_ROW + 1)?;
        }
        Ok(())
    }

    /// Until the next [`Self::resume`], frames are not shown.
    pub fn give_back(&mut self) {
        restore();
    }

    /// Sets every mode again and clears the screen, since another program has had it.
    pub fn resume(&mut self) -> io::Result<()> {
        // crossterm would not set raw mode again while it remembers having done so.
        let _ = disable_raw_mode();
        enter()?;
        self.mouse = false;
        self.begin_afresh(area()?)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

fn area() -> io::Result<Rect> {
    terminal::size().map(|(width, height)| Rect::new(0, 0, width, height))
}

fn enter() -> io::Result<()> {
    let mut out = io::stdout().lock();
    enable_raw_mode()?;
    IS_TAKEN.store(true, SeqCst);
    // GNU screen may have no alternate screen. And a dropped connection leaves a terminal on it, with the old frame.
    execute!(out, EnterAlternateScreen, ResetColor, Clear(ClearType::All), cursor::Hide)?;
    // The legacy Windows console refuses this, and pastes then arrive as keys.
    let _ = execute!(out, EnableBracketedPaste);
    Ok(())
}

/// Every step is tried, since the terminal may be half gone.
fn restore() {
    let mut out = io::stdout().lock();
    if !IS_TAKEN.swap(false, SeqCst) {
        return;
    }
    let _ = execute!(out, DisableMouseCapture);
    let _ = execute!(out, DisableBracketedPaste);
    // With no alternate screen, the prompt would be written over the last frame.
    let _ = execute!(out, ResetColor, Clear(ClearType::All), cursor::MoveTo(0, 0));
    let _ = execute!(out, LeaveAlternateScreen, cursor::Show);
    // Otherwise the shell has the terminal, and has set its own modes.
    if system::is_in_the_foreground() {
        let _ = disable_raw_mode();
    }
}
