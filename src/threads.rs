//! Helpers that start threads. The only other code that starts one is the code that reads the terminal's input.
//!
//! Code in `play` does not call these directly. It uses `job::Jobs`, which tests can run on one thread.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

/// Runs `work` on a detached thread.
pub fn spawn(work: Box<dyn FnOnce() + Send>) {
    thread::spawn(work);
}

/// Runs `work` on this thread. Meanwhile, another thread calls `on_tick` after each `period`, until `work` finishes
/// or `on_tick` returns `Break`.
pub fn with_ticks<T>(
    period: Duration,
    mut on_tick: impl FnMut() -> ControlFlow<()> + Send,
    work: impl FnOnce() -> T,
) -> T {
    let (finished, waiting) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            while waiting.recv_timeout(period) == Err(RecvTimeoutError::Timeout) && on_tick().is_continue() {}
        });
        let result = work();
        drop(finished);
        result
    })
}

/// Computes `work(0)`, `work(1)` and so on without end, on `jobs` threads, and gives `consume` the results in
/// that order. Once `consume` returns, each thread finishes the call that it is in, and is joined.
pub fn map_in_parallel<R: Send, T>(
    jobs: usize,
    work: impl Fn(u64) -> R + Sync,
    consume: impl FnOnce(&mut dyn Iterator<Item = R>) -> T,
) -> T {
    let work = &work;
    let next_index = &AtomicU64::new(0);
    thread::scope(|scope| {
        let (sender, receiver) = mpsc::sync_channel(jobs);
        for sender in std::iter::repeat_n(sender, jobs) {
            scope.spawn(move || {
                loop {
                    let index = next_index.fetch_add(1, Relaxed);
                    // Sending fails once the receiver is dropped, which is the signal to stop.
                    if sender.send((index, work(index))).is_err() {
                        break;
                    }
                }
            });
        }

        let mut waiting = BTreeMap::new();
        let mut in_order = (0..).map_while(move |wanted| {
            while !waiting.contains_key(&wanted) {
                let (index, result) = receiver.recv().ok()?;
                waiting.insert(index, result);
            }
            waiting.remove(&wanted)
        });
        consume(&mut in_order)
    })
}
