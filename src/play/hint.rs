//! Graded hints: one search for each position, and one more sentence for each press.

use super::log::{Log, Tone};
use super::{Context, salo, windup};
use crate::games::grid::Dir;
use crate::job::Job;

/// A position to be solved, whole, so that it can go to another thread.
#[derive(Clone, PartialEq)]
pub enum Question {
    Salo(salo::hint::Question),
    Windup(windup::hint::Question),
}

pub struct Hint {
    /// From the gentlest to the most telling.
    pub grades: Vec<String>,
    /// What the last grade marks on the board.
    pub route: Option<Route>,
}

#[derive(Clone)]
pub enum Route {
    Salo(salo::hint::Route),
    Windup(Dir),
}

impl Hint {
    pub fn only(text: impl Into<String>) -> Self {
        Self { grades: vec![text.into()], route: None }
    }

    pub fn gave_up() -> Self {
        Self::only("No hint: this position is too big for the solver, which gave up.")
    }
}

#[derive(Default)]
pub struct Hints(Option<Asked>);

struct Asked {
    question: Question,
    job: Job<Hint>,
    hint: Option<Hint>,
    presses: usize,
    answered: usize,
}

impl Hints {
    pub fn ask(&mut self, question: Question, context: &Context) {
        self.0.take_if(|asked| asked.question != question);
        let asked = self.0.get_or_insert_with(|| {
            let (copy, voice) = (question.clone(), context.voice.clone());
            let job = Job::start(&context.wake, move |budget, send| match copy {
                Question::Salo(question) => send(question.answer(budget, &voice)),
                Question::Windup(question) => send(question.answer(budget, &voice)),
            });
            Asked { question, job, hint: None, presses: 0, answered: 0 }
        });
        asked.presses += 1;
    }

    pub fn is_active(&self) -> bool {
        self.0.is_some()
    }

    pub fn is_searching(&self) -> bool {
        self.0.as_ref().is_some_and(|asked| asked.hint.is_none())
    }

    /// Drops a hint for any position but `now`, and says what is due of one that has been found.
    pub fn update(&mut self, now: &Question, log: &mut Log) -> Option<Route> {
        self.0.take_if(|asked| asked.question != *now);
        let asked = self.0.as_mut()?;
        asked.hint = asked.hint.take().or_else(|| asked.job.poll());
        let hint = asked.hint.as_ref().filter(|_| asked.answered < asked.presses)?;
        for press in asked.answered..asked.presses {
            log.say(Tone::Hint, hint.grades.get(press).or(hint.grades.last())?);
        }
        asked.answered = asked.presses;
        hint.route.clone().filter(|_| asked.presses >= hint.grades.len())
    }
}
