//! Takes the terminal, listens to it, and gives it back whatever happens.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::Sender;
use std::thread;

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{
    self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use crossterm::{cursor, execute};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::escapes;
use super::input::{self, Event};
use crate::error::{Error, Result};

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
        out.write_all(escapes::between(&self.shown, &self.next).as_bytes())?;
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

    pub fn suspend(&mut self) -> io::Result<()> {
        #[cfg(unix)]
        {
            restore();
            signal_hook::low_level::raise(signal_hook::consts::SIGTSTP)?;
        }
        self.resume()
    }

    pub fn resume(&mut self) -> io::Result<()> {
        // The shell has had the terminal, so the modes that crossterm remembers setting are gone.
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
    enable_raw_mode()?;
    // A dropped connection leaves the terminal on the alternate screen, and entering it again then clears nothing.
    execute!(io::stdout(), EnterAlternateScreen, Clear(ClearType::All), cursor::Hide)?;
    // The legacy Windows console refuses this, and pastes then arrive as keys.
    let _ = execute!(io::stdout(), EnableBracketedPaste);
    Ok(())
}

/// Every step is tried, since the terminal may be half gone.
fn restore() {
    let _ = execute!(io::stdout(), DisableMouseCapture);
    let _ = execute!(io::stdout(), DisableBracketedPaste);
    let _ = execute!(io::stdout(), LeaveAlternateScreen, cursor::Show);
    let _ = disable_raw_mode();
}

/// Reads keys on a thread that is never joined: once the terminal has closed, `read` does not return.
pub fn listen(events: Sender<Event>) {
    #[cfg(unix)]
    {
        // A terminal that is not the controlling one closes without a signal.
        let events = events.clone();
        thread::spawn(move || {
            use rustix::event::{PollFd, PollFlags, poll};
            let stdin = io::stdin();
            while poll(&mut [PollFd::new(&stdin, PollFlags::empty())], None) == Err(rustix::io::Errno::INTR) {
            }
            // macOS cannot poll some terminals, and answers at once.
            if !stdin.is_terminal() {
                let _ = events.send(Event::Quit);
            }
        });
    }
    thread::spawn(move || {
        while let Ok(raw) = crossterm::event::read() {
            input::translate(raw).into_iter().for_each(|event| drop(events.send(event)));
        }
        let _ = events.send(Event::Quit);
    });
}

/// Holds signals back from the start, so that the terminal is restored before the process ends.
/// Calling the result turns them into events.
#[cfg(unix)]
pub fn catch_signals() -> io::Result<impl FnOnce(Sender<Event>)> {
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new([SIGTERM, SIGHUP, SIGINT, SIGQUIT, SIGCONT])?;
    Ok(move |events: Sender<Event>| {
        thread::spawn(move || {
            for signal in signals.forever() {
                let _ = events.send(if signal == SIGCONT { Event::Resume } else { Event::Quit });
            }
        });
    })
}

#[cfg(not(unix))]
pub fn catch_signals() -> io::Result<impl FnOnce(Sender<Event>)> {
    Ok(drop)
}
