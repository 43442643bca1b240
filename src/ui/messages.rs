//! The one channel through which other threads wake the event loop.
//!
//! The terminal's threads send input and signals. The file watcher and background jobs call a [`Waker`].

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::Instant;

use super::input::TerminalEvent;
use crate::job::Waker;

/// When the channel is full, the thread that reads the terminal blocks. A flood of input then waits in the
/// terminal, instead of filling the game's memory.
const CHANNEL_CAPACITY: usize = 16;

/// Something that the event loop must wake up for.
#[cfg_attr(not(unix), allow(dead_code, reason = "only Unix has job control"))]
pub enum Message {
    /// Events that were read from the terminal together, and the time at which they arrived.
    Input(Vec<TerminalEvent>, Instant),
    /// A [`Waker`] has been called. See [`Inbox::take_wake`].
    Wake,
    /// The terminal has changed size.
    Resize,
    /// Another process has asked this one to stop (`SIGTSTP`).
    Stop,
    /// The process has been continued (`SIGCONT`). Another program may have used the terminal meanwhile.
    Continue,
    /// A signal has asked the process to end, or the terminal has closed.
    Quit,
}

/// The event loop's channel, with both of its ends.
pub struct Inbox {
    pub sender: SyncSender<Message>,
    receiver: Receiver<Message>,
    /// Whether a waker has been called. A waker must never block, so its message is dropped if the channel is
    /// full. This flag makes sure that the call is still noticed.
    is_woken: Arc<AtomicBool>,
}

impl Inbox {
    pub fn new() -> Self {
        let (sender, receiver) = mpsc::sync_channel(CHANNEL_CAPACITY);
        Self { sender, receiver, is_woken: Arc::default() }
    }

    /// Returns a function that any thread can call to report that a file has changed or a search has finished.
    pub fn waker(&self) -> Waker {
        let sender = self.sender.clone();
        let is_woken = Arc::clone(&self.is_woken);
        Arc::new(move || {
            is_woken.store(true, SeqCst);
            let _ = sender.try_send(Message::Wake);
        })
    }

    /// Returns what [`Self::take_wake`] would, and leaves the call for it to find.
    pub fn is_woken(&self) -> bool {
        self.is_woken.load(SeqCst)
    }

    /// Returns whether a waker has been called since the last call of this method.
    pub fn take_wake(&self) -> bool {
        self.is_woken.swap(false, SeqCst)
    }

    /// Sleeps until a message comes or `deadline` passes, and returns the messages that are waiting.
    pub fn wait(&self, deadline: Option<Instant>) -> Vec<Message> {
        let first = match deadline {
            Some(deadline) => {
                let timeout = deadline.saturating_duration_since(Instant::now());
                self.receiver.recv_timeout(timeout).ok()
            }
            None => self.receiver.recv().ok(),
        };
        let rest = self.receiver.try_iter().take(CHANNEL_CAPACITY);
        first.into_iter().chain(rest).collect()
    }
}
