//! Graded hints: one search for each position, and one more grade for each press.

use std::rc::Rc;

use super::context::Context;
use crate::games::about::About;
use crate::games::search::Budget;
use crate::job::Job;

/// A position to be solved, whole, so that it can go to another thread.
pub trait Question: Clone + PartialEq + Send + 'static {
    type Answer: Send + 'static;

    fn answer(&self, budget: &Budget) -> Self::Answer;
}

/// From the gentlest to the most telling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    Distance,
    Aim,
    NextMove,
}

/// Who answers a press.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Adviser {
    /// A level's own hint takes the place of the first grade, and does not count as help.
    Author,
    Solver,
}

pub struct Hints<Q: Question>(Option<Asked<Q>>);

struct Asked<Q: Question> {
    question: Q,
    job: Job<Q::Answer>,
    answer: Option<Rc<Q::Answer>>,
    presses: usize,
    answered: usize,
}

impl<Q: Question> Default for Hints<Q> {
    fn default() -> Self {
        Self(None)
    }
}

impl<Q: Question> Hints<Q> {
    pub fn ask(&mut self, question: Q, about: &About, context: &Context) -> Adviser {
        self.0.take_if(|asked| asked.question != question);
        let asked = self.0.get_or_insert_with(|| {
            let copy = question.clone();
            let job = context.jobs.start(move |budget, send| send(copy.answer(budget)));
            Asked { question, job, answer: None, presses: 0, answered: 0 }
        });
        asked.presses += 1;
        if asked.presses > 1 || about.hint.is_empty() {
            return Adviser::Solver;
        }
        asked.answered = 1;
        Adviser::Author
    }

    pub fn is_active(&self) -> bool {
        self.0.is_some()
    }

    pub fn is_searching(&self) -> bool {
        self.0.as_ref().is_some_and(|asked| asked.answered < asked.presses)
    }

    /// Drops a hint for any position but `now`. Of one that has been found, it gives a grade for each new press.
    pub fn due(&mut self, now: &Q) -> Vec<(Rc<Q::Answer>, Grade)> {
        self.0.take_if(|asked| asked.question != *now);
        let Some(asked) = &mut self.0 else { return Vec::new() };
        if asked.answer.is_none() {
            asked.answer = asked.job.poll().map(Rc::new);
        }
        let Some(answer) = &asked.answer else { return Vec::new() };
        let grade = |press| match press {
            0 => Grade::Distance,
            1 => Grade::Aim,
            _ => Grade::NextMove,
        };
        let presses = std::mem::replace(&mut asked.answered, asked.presses)..asked.presses;
        presses.map(|press| (Rc::clone(answer), grade(press))).collect()
    }
}
