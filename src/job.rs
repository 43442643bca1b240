//! Work that runs off the input thread.

use std::sync::{Arc, Mutex};

use crate::games::search::{Budget, Monitor};

/// A quarter of what the commands allow. Running out of memory would end the game with the terminal still in its modes.
const STATES: u64 = Budget::DEFAULT_STATES / 4;

/// How much of a limit on memory one state may take. That leaves room for its table to grow, and for the game.
const BYTES_PER_STATE: u64 = 320;

/// What `ulimit` allows this process.
fn memory_limit() -> u64 {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, getrlimit};
        [Resource::As, Resource::Data]
            .into_iter()
            .filter_map(|it| getrlimit(it).current)
            .min()
            .unwrap_or(u64::MAX)
    }
    #[cfg(not(unix))]
    u64::MAX
}

/// Tells the event loop that something may have changed.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

/// Dropping a job stops it, and its answer goes with it. So an answer to an old question is never seen.
pub struct Job<T> {
    monitor: Arc<Monitor>,
    newest: Arc<Mutex<Option<T>>>,
}

impl<T: Send + 'static> Job<T> {
    /// `work` may `send` several answers, each better than the last.
    pub fn start(wake: &Waker, work: impl FnOnce(&Budget, &dyn Fn(T)) + Send + 'static) -> Self {
        Self::within(STATES, wake, work)
    }

    /// The same, with a budget of so many states.
    pub fn within(
        states: u64,
        wake: &Waker,
        work: impl FnOnce(&Budget, &dyn Fn(T)) + Send + 'static,
    ) -> Self {
        let budget = Budget::of(states.min(memory_limit() / BYTES_PER_STATE));
        let (monitor, wake) = (Arc::clone(&budget.monitor), Arc::clone(wake));
        let newest = Arc::new(Mutex::new(None));
        let wanted = Arc::downgrade(&newest);
        std::thread::spawn(move || {
            work(&budget, &|answer| {
                if let Some(newest) = wanted.upgrade()
                    && let Ok(mut newest) = newest.lock()
                {
                    *newest = Some(answer);
                    wake();
                }
            });
        });
        Self { monitor, newest }
    }

    /// The newest answer that has come since the last call.
    pub fn poll(&self) -> Option<T> {
        self.newest.lock().ok()?.take()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.monitor.stop();
    }
}
