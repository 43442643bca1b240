//! The main loop: draw a frame, sleep until something happens, handle it, and repeat.
//!
//! The loop does not poll. It sleeps with a deadline only while a screen is animating, a burst of keys may still
//! turn out to be a paste, or a failed write is waiting to be retried.

use std::io;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::app::{App, Flow};
use super::input::bursts::BurstQueue;
use super::messages::{Inbox, Message};
use super::terminal::{System, Terminal};
use crate::store::recovery::Recovery;

/// A frame is drawn after this many events, so that the screen keeps up with a flood of keys.
const MAX_EVENTS_PER_FRAME: usize = 256;
/// While this many events are queued, the loop takes no more messages from its inbox.
const MAX_QUEUED_EVENTS: usize = 4096;
/// A time that is longer than [`BurstQueue`] ever holds an event back.
const LONGER_THAN_ANY_BURST: Duration = Duration::from_secs(1);

/// Sets up the terminal, and runs `app` in it until the game ends. The terminal is restored on return.
pub fn run(app: &mut App, inbox: &Inbox) -> io::Result<()> {
    let mut system = System::new()?;
    if !system.wait_for_foreground() {
        return Ok(());
    }
    let mut terminal = Terminal::new()?;
    if let Some(glyph) = app.shell.capabilities.test_glyph() {
        terminal.query_glyph_width(glyph)?;
    }

    // Draw before starting any thread, so that the first frame comes as soon as it can.
    terminal.draw(|buffer| app.draw(buffer))?;
    system.start_listening(&inbox.sender);
    let recovery = Recovery::start(&app.shell.context.store, inbox.waker());
    // Files may have changed before the watcher started.
    app.wake();

    EventLoop { app, inbox, recovery, system, terminal, events: BurstQueue::default() }.run()
}

/// The state of the loop. A method that returns [`ControlFlow::Break`] ends the game.
struct EventLoop<'a> {
    app: &'a mut App,
    inbox: &'a Inbox,
    recovery: Recovery,
    system: System,
    terminal: Terminal,
    /// The events that have come from the terminal and have not been handled yet.
    events: BurstQueue,
}

impl EventLoop<'_> {
    fn run(mut self) -> io::Result<()> {
        loop {
            if self.recovery.run_if_due(Instant::now()) {
                self.app.restore_files();
            }
            if self.inbox.take_wake() {
                self.app.wake();
            }
            self.draw()?;

            // Checking the size and writing files come after drawing, so that they do not delay the frame.
            let is_frame_outdated = self.terminal.update_size()? || self.app.after_frame();
            if is_frame_outdated {
                continue;
            }

            if self.wait_for_messages()?.is_break() {
                return Ok(());
            }
            if self.handle_events(Instant::now(), MAX_EVENTS_PER_FRAME)?.is_break() {
                return Ok(());
            }
        }
    }

    fn draw(&mut self) -> io::Result<()> {
        self.app.advance(Instant::now());
        self.terminal.set_mouse_capture(self.app.wants_mouse())?;
        self.terminal.draw(|buffer| self.app.draw(buffer))?;
        if let Some(text) = self.app.shell.clipboard.take() {
            self.terminal.copy_to_clipboard(&text)?;
        }
        Ok(())
    }

    /// Sleeps until a message comes or the earliest deadline passes, and handles the messages that have come.
    fn wait_for_messages(&mut self) -> io::Result<ControlFlow<()>> {
        if self.events.queued_count() >= MAX_QUEUED_EVENTS {
            return Ok(ControlFlow::Continue(()));
        }
        let deadlines = [self.app.deadline(), self.recovery.deadline(Instant::now()), self.events.deadline()];
        let earliest = deadlines.into_iter().flatten().min();
        for message in self.inbox.wait(earliest) {
            if self.handle_message(message)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn handle_message(&mut self, message: Message) -> io::Result<ControlFlow<()>> {
        match message {
            Message::Input(events, arrival) => self.events.push(events, arrival),
            // The next turn of the loop asks the inbox whether it was woken.
            Message::Wake => {}
            Message::Resize => {
                self.terminal.update_size()?;
            }
            Message::Stop => {
                self.prepare_to_stop();
                self.system.stop_process();
                return self.resume();
            }
            Message::Continue => return self.resume(),
            Message::Quit => {
                // Handle the keys that came before the message. A time in the future releases any that are held.
                let _ = self.handle_events(Instant::now() + LONGER_THAN_ANY_BURST, usize::MAX)?;
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Gives the app up to `max_events` of the queued events that are ready at `now`.
    fn handle_events(&mut self, now: Instant, max_events: usize) -> io::Result<ControlFlow<()>> {
        for _ in 0..max_events {
            let Some(event) = self.events.next(now, self.app) else {
                break;
            };
            match self.app.handle(event, now) {
                Flow::Continue => {}
                Flow::Redraw => self.terminal.reinitialize()?,
                Flow::Suspend if self.system.can_suspend() => {
                    self.prepare_to_stop();
                    self.system.suspend_job();
                    break;
                }
                Flow::Suspend => self.app.shell.warn("There is no shell to go back to.".to_owned()),
                Flow::Quit => return Ok(ControlFlow::Break(())),
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Finishes pending writes and restores the terminal. This must come before the process stops, because the
    /// player's shell then takes the terminal in whatever state it finds it.
    fn prepare_to_stop(&mut self) {
        self.app.after_frame();
        self.terminal.restore();
    }

    /// Takes the terminal back after the process has been stopped and continued.
    fn resume(&mut self) -> io::Result<ControlFlow<()>> {
        if !self.system.wait_for_foreground() {
            return Ok(ControlFlow::Break(()));
        }
        self.app.wake();
        self.terminal.reinitialize()?;
        Ok(ControlFlow::Continue(()))
    }
}
