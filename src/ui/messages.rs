//! What wakes the event loop, through its one channel.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::Instant;

use super::input::Event;
use crate::job::Waker;

/// When so many are waiting, the terminal is not read, and a flood waits there and not in memory.
const MOST_WAITING: usize = 16;

#[cfg_attr(not(unix), allow(dead_code, reason = "only Unix has job control"))]
pub enum Message {
    /// What came at once, and when.
    Input(Vec<Event>, Instant),
    Wake,
    Resize,
    /// Another process has asked this one to stop.
    Stop,
    /// The process has been continued, and the screen is no longer ours.
    Continue,
    Quit,
}

pub struct Inbox {
    pub sender: SyncSender<Message>,
    receiver: Receiver<Message>,
    /// A file has changed, or a search has finished. It is kept apart, since a waker must never wait for room.
    is_woken: Arc<AtomicBool>,
}

impl Inbox {
    pub fn new() -> Self {
        let (sender, receiver) = mpsc::sync_channel(MOST_WAITING);
        Self { sender, receiver, is_woken: Arc::default() }
    }

    pub fn waker(&self) -> Waker {
        let (sender, is_woken) = (self.sender.clone(), Arc::clone(&self.is_woken));
        Arc::new(move || {
            is_woken.store(true, SeqCst);
            let _ = sender.try_send(Message::Wake);
        })
    }

    pub fn take_wake(&self) -> bool {
        self.is_woken.swap(false, SeqCst)
    }

    /// Sleeps until a message comes or the deadline passes, and gives those that are waiting.
    pub fn wait(&self, deadline: Option<Instant>) -> Vec<Message> {
        let first = match deadline {
            Some(deadline) => {
                self.receiver.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok()
            }
            None => self.receiver.recv().ok(),
        };
        first.into_iter().chain(self.receiver.try_iter().take(MOST_WAITING)).collect()
    }
}
