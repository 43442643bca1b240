//! The position that a hint is asked about, and the search for its answer.

use std::sync::Arc;

use super::plan::{Candidate, Plan};
use super::{Hint, WindowLocation};
use crate::games::salo::attempt::WindowSummary;
use crate::games::salo::ban::Ban;
use crate::games::salo::level::Level;
use crate::games::salo::moves::{Replay, RoomState};
use crate::games::salo::rules::Slots;
use crate::games::salo::solve::{Limits, Solution, solve, solve_from, solve_from_within};
use crate::games::search::{Budget, Meter, Verdict};
use crate::games::window::WindowNumber;
use crate::play::hint;
use crate::play::salo::SaloPlay;
use crate::play::salo::taught::Taught;

/// A copy of all that a hint depends on. A hint is out of date once [`SaloPlay::hint_query`] returns another.
#[derive(Clone, PartialEq)]
pub struct Query {
    level: Arc<Level>,
    /// The windows that the solver may use, in the order in which it should bring them in: live ones that have
    /// moved, other live ones, and then those that could be opened. In a room with sides, they are in order of
    /// number. Either order is the same in every process, so that all get the same plan.
    candidates: Vec<Candidate>,
    /// How many of the live candidates have moved.
    moved_count: usize,
    slots: Slots,
    /// Whether the player has been taught to change color.
    knows_color: bool,
}

impl SaloPlay {
    /// Returns the query that a hint would answer at this moment.
    pub fn hint_query(&self) -> Query {
        let mut candidates = self.live_candidates();
        let moved_count = candidates.iter().filter(|live| live.state.is_some()).count();
        candidates.extend(self.unopened_candidates(&candidates));
        if self.level.has_several_sides() {
            candidates.sort_by_key(|candidate| candidate.number);
        }

        Query {
            level: Arc::clone(&self.level),
            candidates,
            moved_count,
            slots: self.attempt.snapshots(),
            knows_color: Taught::from_play(self).color,
        }
    }

    /// Returns as many of the live windows as the solver can use, with those that have moved first.
    fn live_candidates(&self) -> Vec<Candidate> {
        let is_only_window = self.panes.len() + self.other_windows.len() == 1;
        let here = if is_only_window { WindowLocation::OnlyWindow } else { WindowLocation::Pane };

        let mut candidates = Vec::new();
        for pane in &self.panes {
            candidates.push(self.candidate(pane.number(), Some(&pane.summary()), here));
        }
        for other in &self.other_windows {
            candidates.push(self.candidate(
                other.number,
                other.summary.as_ref(),
                WindowLocation::OtherTerminal,
            ));
        }
        candidates.sort_by_key(|candidate| (candidate.state.is_none(), candidate.number));
        candidates.truncate(self.level.max_windows());
        candidates
    }

    /// Returns the windows that could be opened besides `live`, in the order in which they would open.
    fn unopened_candidates(&self, live: &[Candidate]) -> Vec<Candidate> {
        let free_numbers = WindowNumber::all()
            .filter(|number| live.iter().all(|candidate| candidate.number != *number))
            .take(self.level.max_windows() - live.len());

        let mut candidates = Vec::new();
        for number in free_numbers {
            let parked = self.parked.iter().find(|parked| parked.number == number);
            let location =
                if candidates.is_empty() { WindowLocation::NextToOpen } else { WindowLocation::LaterToOpen };
            candidates.push(self.candidate(number, parked, location));
        }
        candidates
    }

    fn candidate(
        &self,
        number: WindowNumber,
        summary: Option<&WindowSummary>,
        location: WindowLocation,
    ) -> Candidate {
        let state = summary
            .filter(|summary| summary.has_moved && self.attempt.includes(summary))
            .map(|summary| summary.tallied.state);
        Candidate { number, state, location }
    }
}

impl hint::HintQuery for Query {
    type Answer = Hint;

    fn answer(&self, budget: &Budget) -> Hint {
        // An idle or parked window is used only if it is needed, so that hints lead to a win that can be at par.
        let min_windows = self.moved_count.max(windows_needed(&self.level, budget));
        let position = self.position();
        let best = match solve_from(&self.level, &position, min_windows, &mut Meter::new(budget)) {
            Verdict::Solved(solution) => solution,
            Verdict::Unsolvable => return Hint::Unsolvable,
            Verdict::GaveUp => return Hint::GaveUp,
        };

        let solution = self.avoid_untaught_color(&position, best, budget);
        Plan::from_solution(&self.level, &self.candidates, &position, &solution)
            .map_or(Hint::GaveUp, Hint::Plan)
    }
}

impl Query {
    /// Returns the position for the solver, with one window for each candidate.
    fn position(&self) -> RoomState {
        let starts = Replay::from_turns(&self.level, &[]).windows;
        let windows =
            self.candidates.iter().zip(starts).map(|(candidate, start)| candidate.state.unwrap_or(start));
        RoomState { windows: windows.collect(), slots: self.slots }
    }

    /// Returns `best`, or an equally good solution with no blue save if the player has not been taught about color.
    fn avoid_untaught_color(&self, position: &RoomState, best: Solution, budget: &Budget) -> Solution {
        if self.knows_color {
            return best;
        }
        let limits = Limits { bans: vec![Ban::BlueSave], ..Limits::from_score(best.score) };
        match solve_from_within(&self.level, position, &limits, &mut Meter::new(budget)) {
            Ok(Some(solution)) => solution,
            Ok(None) | Err(_) => best,
        }
    }
}

/// Returns the fewest windows that win the room from its start, or 1 if that cannot be found out.
fn windows_needed(level: &Level, budget: &Budget) -> usize {
    if level.has_several_sides() {
        return level.sides.len();
    }
    if let Some(claimed) = level.claims.windows {
        return claimed.into();
    }
    solve(level, &mut Meter::new(budget)).solved().map_or(1, |solution| solution.score.windows.into())
}
