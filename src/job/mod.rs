//! Background jobs, such as a search for a hint, which must not block the input loop.

#[cfg(target_family = "wasm")]
mod queue;

use std::sync::{Arc, Mutex};

#[cfg(target_family = "wasm")]
pub use queue::{JobQueue, QueuedJob};

use crate::games::search::{Budget, SearchMonitor};
use crate::threads;

/// Wakes the front end's input loop, so that it checks for changes. It can be called from any thread, and never
/// blocks.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

/// The work of a job, as a value that owns all that it needs.
///
/// The web page sends a task to a worker as bytes. So a new one must also be listed in `web/searches.rs`, and the
/// compiler then says which types must derive serde's traits for WebAssembly.
pub trait Task: Send + 'static {
    type Answer: Send + 'static;

    /// Does the work, which can take a long time. It may `send` several answers, each better than the last.
    fn run(self, budget: &Budget, send: &dyn Fn(Self::Answer));
}

/// Starts background jobs. The front end makes one, and hands it to whatever needs to search.
#[derive(Clone)]
pub struct Jobs {
    runner: Runner,
    wake: Waker,
    max_states: u64,
}

/// Where jobs run.
#[derive(Clone)]
enum Runner {
    Threads,
    #[cfg(test)]
    Inline,
    #[cfg(target_family = "wasm")]
    Queue(JobQueue),
}

/// A running job. Dropping it stops the work and discards its answer, so a stale answer is never seen.
pub struct Job<T> {
    monitor: Arc<SearchMonitor>,
    newest_answer: Arc<Mutex<Option<T>>>,
}

impl Jobs {
    /// Runs each job on a thread of its own, with a budget of `max_states`, and calls `wake` after each answer.
    pub fn on_threads(wake: Waker, max_states: u64) -> Self {
        Self { runner: Runner::Threads, wake, max_states }
    }

    /// Runs each job to its end inside [`Self::start`], on the caller's thread.
    #[cfg(test)]
    pub fn inline(wake: Waker, max_states: u64) -> Self {
        Self { runner: Runner::Inline, wake, max_states }
    }

    /// Leaves each job in `queue`, for the front end to run. A browser has no threads that could.
    #[cfg(target_family = "wasm")]
    pub fn queued(queue: JobQueue, wake: Waker, max_states: u64) -> Self {
        Self { runner: Runner::Queue(queue), wake, max_states }
    }

    pub fn start<T: Task>(&self, task: T) -> Job<T::Answer> {
        let budget = Budget::new(self.max_states.min(states_that_fit_in_memory()));
        let job = Job { monitor: Arc::clone(&budget.monitor), newest_answer: Arc::default() };

        let answer_slot = Arc::downgrade(&job.newest_answer);
        let wake = Arc::clone(&self.wake);
        let send = move |answer| {
            if let Some(answer_slot) = answer_slot.upgrade()
                && let Ok(mut newest) = answer_slot.lock()
            {
                *newest = Some(answer);
                wake();
            }
        };
        match &self.runner {
            Runner::Threads => threads::spawn(Box::new(move || task.run(&budget, &send))),
            #[cfg(test)]
            Runner::Inline => task.run(&budget, &send),
            #[cfg(target_family = "wasm")]
            Runner::Queue(queue) => queue.push(task, send, budget),
        }
        job
    }
}

impl<T> Job<T> {
    /// Takes the newest answer that has come since the last call.
    pub fn poll(&self) -> Option<T> {
        self.newest_answer.lock().ok()?.take()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.monitor.stop();
    }
}

/// Returns how many states a search can hold within what `ulimit` allows this process.
#[cfg(unix)]
fn states_that_fit_in_memory() -> u64 {
    use rustix::process::{Resource, getrlimit};
    /// A generous estimate, which leaves room for the search's table to grow and for the rest of the game.
    const BYTES_PER_STATE: u64 = 320;

    let limits = [Resource::As, Resource::Data].map(|resource| getrlimit(resource).current);
    limits.into_iter().flatten().min().map_or(u64::MAX, |bytes| bytes / BYTES_PER_STATE)
}

#[cfg(not(unix))]
fn states_that_fit_in_memory() -> u64 {
    u64::MAX
}
