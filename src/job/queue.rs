//! Jobs that wait for the front end to run them.

use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

use super::Task;
use crate::games::search::Budget;

/// The jobs that have been started and not yet taken. A clone shares the queue.
#[derive(Clone, Default)]
pub struct JobQueue(Rc<RefCell<Vec<QueuedJob>>>);

/// A job whose task is of any type.
pub struct QueuedJob {
    /// Its monitor says whether the job has been dropped.
    pub budget: Budget,
    /// A task, and its [`SendAnswer`].
    parts: Box<dyn Any>,
}

/// Gives an answer to the job that is waiting for it.
type SendAnswer<T> = Rc<dyn Fn(<T as Task>::Answer)>;

impl JobQueue {
    pub(super) fn push<T: Task>(&self, task: T, send: impl Fn(T::Answer) + 'static, budget: Budget) {
        let parts: (T, SendAnswer<T>) = (task, Rc::new(send));
        self.0.borrow_mut().push(QueuedJob { budget, parts: Box::new(parts) });
    }

    /// Empties the queue, and returns the jobs that are still wanted.
    pub fn take(&self) -> Vec<QueuedJob> {
        self.0.take().into_iter().filter(|job| !job.budget.monitor.is_stopped()).collect()
    }
}

impl QueuedJob {
    /// Returns the task and the way to answer it, if the task is a `T`.
    pub fn downcast<T: Task>(&self) -> Option<(&T, SendAnswer<T>)> {
        let (task, send) = self.parts.downcast_ref::<(T, SendAnswer<T>)>()?;
        Some((task, Rc::clone(send)))
    }
}
