//! The main loop: draw a frame, sleep until something happens, handle it, and repeat.
//!
//! The loop does not poll. It sleeps with a deadline only while a screen is animating, a burst of keys may still
//! turn out to be a paste, a failed write is waiting to be retried, or the terminal is behind with its frames.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::StartScreen;
use super::app::{App, Flow};
use super::capabilities::Capabilities;
use super::input::TerminalEvent;
use super::input::bursts::BurstQueue;
use super::messages::{Inbox, Message};
use super::terminal::{READ_CLIPBOARD, System, Terminal};
use crate::error::{Error, Result};
use crate::output::print_error;
use crate::play::context::Context;
use crate::store::Store;
use crate::store::recovery::Recovery;

/// A frame is drawn after this many events, so that the screen keeps up with a flood of keys.
const MAX_EVENTS_PER_FRAME: usize = 256;
/// While this many events are queued, the loop takes no more messages from its inbox.
const MAX_QUEUED_EVENTS: usize = 4096;
/// A time that is longer than [`BurstQueue`] ever holds an event back.
const LONGER_THAN_ANY_BURST: Duration = Duration::from_secs(1);

/// Runs the interface until the player quits or the terminal closes.
pub fn run(store: &Store, start: StartScreen) -> Result<()> {
    let inbox = Inbox::new();
    let context = Context::new(store, inbox.waker());
    let capabilities = Capabilities { read_clipboard: READ_CLIPBOARD, ..Capabilities::detect() };
    let mut app = App::new(context, capabilities, start, Instant::now())?;

    let outcome = run_app(&mut app, &inbox);
    for message in app.close() {
        print_error(message);
    }

    match outcome {
        Ok(()) => Ok(()),
        // Closing the terminal is an ordinary way to end the game, though it makes writes fail.
        Err(_) if !io::stdout().is_terminal() => Ok(()),
        Err(error) => Err(Error::new(format!("the terminal failed: {error}"))),
    }
}

/// Sets up the terminal, and runs `app` in it until the game ends. The terminal is restored on return.
fn run_app(app: &mut App, inbox: &Inbox) -> io::Result<()> {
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

    let events = BurstQueue::default();
    EventLoop { app, inbox, recovery, system, terminal, events, has_skipped_frame: false }.run()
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
    /// Whether the screen is out of date, because the terminal was not ready for the latest frame.
    has_skipped_frame: bool,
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
        self.has_skipped_frame = !self.terminal.pacing.may_draw(Instant::now());
        if !self.has_skipped_frame {
            self.terminal.draw(|buffer| self.app.draw(buffer))?;
        }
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
        let receipt_deadline =
            if self.has_skipped_frame { self.terminal.pacing.wait_deadline() } else { None };
        let deadlines = [
            self.app.deadline(),
            self.recovery.deadline(Instant::now()),
            self.events.deadline(),
            receipt_deadline,
        ];
        let earliest = deadlines.into_iter().flatten().min();
        loop {
            let messages = self.inbox.wait(earliest);
            // A receipt follows every frame, and is no reason for another unless one has been skipped.
            let may_sleep_on =
                !self.has_skipped_frame && !messages.is_empty() && messages.iter().all(is_receipt);
            for message in messages {
                if self.handle_message(message)?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
            }
            if !may_sleep_on || self.inbox.is_woken() {
                return Ok(ControlFlow::Continue(()));
            }
        }
    }

    /// Queues `events` for the app, except for the receipts among them.
    fn receive_input(&mut self, mut events: Vec<TerminalEvent>, arrival: Instant) {
        for _ in events.extract_if(.., |event| *event == TerminalEvent::Receipt) {
            self.terminal.pacing.record_receipt(arrival);
        }
        if !events.is_empty() {
            self.events.push(events, arrival);
        }
    }

    /// Waits for the receipts that are on their way, or the player's shell would get them as typed text.
    fn wait_for_receipts(&mut self) {
        while let Some(deadline) = self.terminal.pacing.wait_deadline()
            && Instant::now() < deadline
        {
            for message in self.inbox.wait(Some(deadline)) {
                match message {
                    Message::Input(events, arrival) => self.receive_input(events, arrival),
                    // The terminal may have closed. The message is put back, in case the game is only stopping.
                    Message::Quit => {
                        let _ = self.inbox.sender.try_send(Message::Quit);
                        return;
                    }
                    // The game is about to end, or to redraw and refresh everything when it is continued.
                    Message::Wake | Message::Resize | Message::Stop | Message::Continue => {}
                }
            }
        }
    }

    fn handle_message(&mut self, message: Message) -> io::Result<ControlFlow<()>> {
        match message {
            Message::Input(events, arrival) => self.receive_input(events, arrival),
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
                Flow::Quit => {
                    self.wait_for_receipts();
                    return Ok(ControlFlow::Break(()));
                }
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Finishes pending writes and restores the terminal. This must come before the process stops, because the
    /// player's shell then takes the terminal in whatever state it finds it.
    fn prepare_to_stop(&mut self) {
        self.app.after_frame();
        self.wait_for_receipts();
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

fn is_receipt(message: &Message) -> bool {
    matches!(message, Message::Input(events, _) if events[..] == [TerminalEvent::Receipt])
}
