//! Draws, sleeps until something happens, and plays it. With nothing moving and nothing owed, there is no deadline.

use std::io;
use std::time::{Duration, Instant};

use super::app::{App, Flow};
use super::input::bursts::Bursts;
use super::messages::{Inbox, Message};
use super::terminal::{System, Terminal};
use crate::store::recovery::Recovery;

/// So that the screen keeps up with a flood of keys.
const MOST_EVENTS_PER_FRAME: usize = 256;
/// While more than this are waiting to be played, no more are taken in.
const MOST_WAITING_EVENTS: usize = 4096;

struct EventLoop<'a> {
    app: &'a mut App,
    inbox: &'a Inbox,
    system: System,
    terminal: Terminal,
    bursts: Bursts,
}

#[derive(PartialEq, Eq)]
enum Next {
    Frame,
    End,
}

pub fn run(app: &mut App, inbox: &Inbox) -> io::Result<()> {
    let mut system = System::new()?;
    if !system.wait_for_the_foreground() {
        return Ok(());
    }
    let mut terminal = Terminal::take()?;
    if let Some(glyph) = app.shell.capabilities.test_glyph() {
        terminal.ask_for_the_width_of(glyph)?;
    }
    terminal.draw(|buffer| app.draw(buffer))?;
    // Only now, so that the first frame waits for no thread.
    system.listen(&inbox.sender);
    let recovery = Recovery::start(&app.shell.context.store, inbox.waker());
    // Whatever was saved before the watcher began has been missed.
    app.wake();
    EventLoop { app, inbox, system, terminal, bursts: Bursts::default() }.run(recovery)
}

impl EventLoop<'_> {
    fn run(mut self, mut recovery: Recovery) -> io::Result<()> {
        loop {
            if recovery.run_if_due(Instant::now()) {
                self.app.repair();
            }
            if self.inbox.take_wake() {
                self.app.wake();
            }
            self.draw()?;
            // Files are touched after drawing, so that a key never waits for them.
            if self.terminal.refit()? || self.app.after_frame() {
                continue;
            }
            if self.bursts.waiting() < MOST_WAITING_EVENTS {
                let deadlines =
                    [self.app.deadline(), recovery.deadline(Instant::now()), self.bursts.deadline()];
                for message in self.inbox.wait(deadlines.into_iter().flatten().min()) {
                    if self.receive(message)? == Next::End {
                        return Ok(());
                    }
                }
            }
            if self.play(Instant::now(), MOST_EVENTS_PER_FRAME)? == Next::End {
                return Ok(());
            }
        }
    }

    fn draw(&mut self) -> io::Result<()> {
        self.app.advance(Instant::now());
        self.terminal.set_mouse(self.app.wants_the_mouse())?;
        self.terminal.draw(|buffer| self.app.draw(buffer))?;
        self.app.shell.clipboard.take().map_or(Ok(()), |text| self.terminal.copy(&text))
    }

    fn receive(&mut self, message: Message) -> io::Result<Next> {
        match message {
            Message::Input(events, came) => self.bursts.push(events, came),
            Message::Wake => {}
            Message::Resize => _ = self.terminal.refit()?,
            Message::Stop => {
                self.app.after_frame();
                self.terminal.give_back();
                self.system.stop();
                return self.resume();
            }
            Message::Continue => return self.resume(),
            Message::Quit => {
                // The keys that came before it still count.
                self.play(Instant::now() + Duration::from_secs(1), usize::MAX)?;
                return Ok(Next::End);
            }
        }
        Ok(Next::Frame)
    }

    fn resume(&mut self) -> io::Result<Next> {
        if !self.system.wait_for_the_foreground() {
            return Ok(Next::End);
        }
        self.app.wake();
        self.terminal.resume().map(|()| Next::Frame)
    }

    fn play(&mut self, now: Instant, most: usize) -> io::Result<Next> {
        for _ in 0..most {
            let Some(event) = self.bursts.next(now, self.app) else {
                break;
            };
            match self.app.handle(event, now) {
                Flow::Go => {}
                Flow::Redraw => self.terminal.resume()?,
                Flow::Suspend if self.system.can_suspend() => {
                    self.app.after_frame();
                    // Before the shell hears of it, and takes the terminal as it finds it.
                    self.terminal.give_back();
                    self.system.suspend_job();
                    break;
                }
                Flow::Suspend => self.app.shell.warn("There is no shell to go back to.".to_owned()),
                Flow::Quit => return Ok(Next::End),
            }
        }
        Ok(Next::Frame)
    }
}
