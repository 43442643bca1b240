//! Keeps the solver at work on the current draft, and remembers its answers about earlier ones.
//!
//! Undo and redo return to puzzles that have been solved, so their answers come back at once. An analysis that an
//! edit interrupted goes on from its last finished step.

use super::analysis::{Analysis, Answer, Stage};
use super::draft::Draft;
use super::findings::claimed_needs;
use super::{Editor, EditorEvent};
use crate::games::Level;
use crate::games::search::Proof;
use crate::job::{Job, Jobs};

/// The solver's work for one editor.
pub struct Solver {
    jobs: Jobs,
    /// `None` if there is nothing left to find out about the draft.
    job: Option<Job<Answer>>,
    /// The newest answer about the draft.
    answer: Option<Answer>,
    /// The newest answer about each puzzle that an earlier draft was.
    earlier_answers: Vec<(Level, Answer)>,
}

impl Solver {
    /// Starts to analyze `level`.
    pub fn start(level: &Level, jobs: &Jobs) -> Self {
        let job = Some(Analysis::start(level, None, jobs));
        Self { jobs: jobs.clone(), job, answer: None, earlier_answers: Vec::new() }
    }

    /// Takes the job's newest answer, if it has sent one.
    fn poll(&mut self) {
        if let Some(answer) = self.job.as_ref().and_then(Job::poll) {
            self.answer = Some(answer);
        }
    }

    /// Remembers the answer about `old_puzzle`, and recalls any about `new_puzzle`.
    fn change_puzzle(&mut self, old_puzzle: Level, new_puzzle: &Level) {
        self.poll();
        self.earlier_answers.extend(self.answer.take().map(|answer| (old_puzzle, answer)));
        let index = self.earlier_answers.iter().position(|(puzzle, _)| puzzle == new_puzzle);
        self.answer = index.map(|index| self.earlier_answers.swap_remove(index).1);
    }

    /// Stops the job, and starts one for whatever is not yet known about `level`.
    fn resume(&mut self, level: &Level) {
        let known = match &self.answer {
            Some(Answer::Analysis(analysis)) => Some(analysis),
            Some(Answer::AnyWin(_)) | None => None,
        };
        let is_finished =
            known.is_some_and(|known| known.stage != Stage::Working && known.covers(claimed_needs(level)));
        self.job = (!is_finished).then(|| Analysis::start(level, known.cloned(), &self.jobs));
    }
}

impl Editor {
    /// Returns what the solver has found, once it has a verdict on the draft and on each need that the draft claims.
    pub fn analysis(&self) -> Option<&Analysis> {
        match &self.solver.answer {
            Some(Answer::Analysis(analysis)) if analysis.covers(claimed_needs(self.level())) => {
                Some(analysis)
            }
            _ => None,
        }
    }

    /// Returns a win that is not proved to be the shortest, while the solver looks for one or after it has given up.
    pub fn unproved_win(&self) -> Option<&Proof> {
        match self.solver.answer.as_ref()? {
            Answer::AnyWin(win) => Some(win),
            Answer::Analysis(analysis) => analysis.unproved_win.as_ref(),
        }
    }

    /// Stores the solver's newest answer, if it has sent one.
    pub fn poll_solver(&mut self) {
        let had_analysis = self.analysis().is_some();
        self.solver.poll();
        if !had_analysis {
            self.report_broken_claims();
        }
    }

    /// Tells the solver that the draft has replaced `previous`.
    pub(super) fn update_solver(&mut self, previous: &Draft) {
        if !self.draft.is_same_puzzle(previous) {
            self.solver.change_puzzle(previous.bare_puzzle(), &self.draft.bare_puzzle());
            self.solver.resume(&self.draft.level);
            self.report_broken_claims();
            return;
        }
        let has_new_claim =
            claimed_needs(self.level()).iter().any(|ban| !claimed_needs(&previous.level).contains(ban));
        if has_new_claim && self.analysis().is_none() {
            self.solver.resume(&self.draft.level);
        }
    }

    fn report_broken_claims(&mut self) {
        let broken: Vec<EditorEvent> =
            self.broken_claims().map(|(ban, win)| EditorEvent::ClaimBroken(ban, win.score)).collect();
        self.events.extend(broken);
    }
}
