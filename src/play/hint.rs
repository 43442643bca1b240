//! Hints in either game: one background search for each position, whose answer is given away a little at a time.
//!
//! Each press of the hint key in the same position gives the next [`Grade`]. When the position changes, the search
//! is dropped and the grades begin again.

use std::rc::Rc;

use super::context::Context;
use crate::games::about::About;
use crate::job::{Job, Task};

/// The hint that the player has asked for, if any.
pub struct Hints<Q: HintQuery> {
    search: Option<Search<Q>>,
}

/// A position to find a hint for. As a task, it sends one answer.
pub trait HintQuery: Task + Clone + PartialEq {}

impl<Q: Task + Clone + PartialEq> HintQuery for Q {}

/// How much of the answer a hint gives away, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    /// How far the win is.
    Distance,
    /// What to aim for next.
    Aim,
    /// Exactly what to do next.
    NextMove,
}

/// Where the hint for one press of the key comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HintSource {
    /// The hint that is written in the level. It takes the place of the first grade, and does not count as help.
    Author,
    /// The search, whose answer arrives later through [`Hints::poll`]. It counts as help.
    Solver,
}

/// The search in one position, and how much of its answer has been given.
struct Search<Q: HintQuery> {
    query: Q,
    job: Job<Q::Answer>,
    /// `None` until the job has finished.
    answer: Option<Rc<Q::Answer>>,
    /// How many times the player has pressed the hint key in this position.
    presses: usize,
    /// How many of those presses have had their hint.
    answered_presses: usize,
}

impl<Q: HintQuery> Default for Hints<Q> {
    fn default() -> Self {
        Self { search: None }
    }
}

impl<Q: HintQuery> Hints<Q> {
    /// Counts a press of the hint key in the position `query`, and starts a search if it is the first press there.
    pub fn ask(&mut self, query: Q, about: &About, context: &Context) -> HintSource {
        self.drop_stale_search(&query);
        let search = self.search.get_or_insert_with(|| Search::start(query, context));
        search.presses += 1;

        if search.presses == 1 && !about.hint.is_empty() {
            search.answered_presses = 1;
            HintSource::Author
        } else {
            HintSource::Solver
        }
    }

    /// Returns whether there is a search to poll, finished or not.
    pub fn is_active(&self) -> bool {
        self.search.is_some()
    }

    /// Returns whether a press is still waiting for its hint.
    pub fn is_searching(&self) -> bool {
        self.search.as_ref().is_some_and(|search| search.answered_presses < search.presses)
    }

    /// Returns the answer and a grade for each press that is waiting, once the search has finished.
    ///
    /// `current` is the position on the board. A search for any other position is dropped.
    pub fn poll(&mut self, current: &Q) -> Vec<(Rc<Q::Answer>, Grade)> {
        self.drop_stale_search(current);
        let Some(search) = &mut self.search else { return Vec::new() };
        if search.answer.is_none() {
            search.answer = search.job.poll().map(Rc::new);
        }
        let Some(answer) = &search.answer else { return Vec::new() };

        let waiting_presses = search.answered_presses..search.presses;
        search.answered_presses = search.presses;
        waiting_presses.map(|press| (Rc::clone(answer), Grade::for_press(press))).collect()
    }

    fn drop_stale_search(&mut self, current: &Q) {
        if self.search.as_ref().is_some_and(|search| search.query != *current) {
            self.search = None;
        }
    }
}

impl<Q: HintQuery> Search<Q> {
    fn start(query: Q, context: &Context) -> Self {
        let job = context.jobs.start(query.clone());
        Self { query, job, answer: None, presses: 0, answered_presses: 0 }
    }
}

impl Grade {
    /// Returns the grade for a press of the hint key, counted from 0.
    fn for_press(press: usize) -> Self {
        match press {
            0 => Self::Distance,
            1 => Self::Aim,
            _ => Self::NextMove,
        }
    }
}
