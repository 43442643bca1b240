//! The position that a hint is asked about, and the search for its answer.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::plan::{Candidate, Plan};
use super::{Hint, Way, WindowLocation};
use crate::games::salo::attempt::{Attempt, WindowSummary};
use crate::games::salo::ban::Ban;
use crate::games::salo::level::SaloLevel;
use crate::games::salo::moves::{Replay, RoomState};
use crate::games::salo::rules::Slots;
use crate::games::salo::solve::{Bounds, Limits, Solution, solve_from, solve_from_within};
use crate::games::search::{Budget, BudgetMeter, Verdict};
use crate::games::window::WindowNumber;
use crate::job::Task;

/// A copy of all that a hint depends on. A hint is out of date once a new query differs from its own.
#[derive(Clone)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Query {
    level: Arc<SaloLevel>,
    /// The windows that the solver may use, in the order in which it should bring them in: live ones that have
    /// moved, other live ones, and then those that could be opened. In a room with sides, they are in order of
    /// number. Either order is the same in every process, so that all get the same plan.
    candidates: Vec<Candidate>,
    /// How many of the live candidates have moved.
    moved_count: usize,
    slots: Slots,
    /// Whether the player has been taught to change color.
    knows_color: bool,
    /// The way that the last hint followed.
    pub(in crate::play::salo) earlier_way: Option<Arc<Way>>,
}

// `earlier_way` is left out. It changes with each answer, which would make that answer out of date at once.
impl PartialEq for Query {
    fn eq(&self, other: &Self) -> bool {
        let Self { level, candidates, moved_count, slots, knows_color, earlier_way: _ } = self;
        (level, candidates, moved_count, slots, knows_color)
            == (&other.level, &other.candidates, &other.moved_count, &other.slots, &other.knows_color)
    }
}

/// The windows of a room, as this process knows them.
pub struct KnownWindows<'a> {
    /// The windows that are open in this terminal.
    pub own: Vec<WindowSummary>,
    /// The number of each live window of another process, and where that window is if its status says.
    pub elsewhere: Vec<(WindowNumber, Option<&'a WindowSummary>)>,
    pub parked: &'a [WindowSummary],
}

impl Task for Query {
    type Answer = Hint;

    fn run(self, budget: &Budget, send: &dyn Fn(Hint)) {
        send(self.answer(budget));
    }
}

impl Query {
    /// Copies the position of every window and slot in the room.
    pub(in crate::play::salo) fn new(
        level: &Arc<SaloLevel>,
        attempt: &Attempt,
        slots: Slots,
        windows: &KnownWindows<'_>,
        knows_color: bool,
    ) -> Self {
        let mut candidates = live_candidates(level, attempt, windows);
        let moved_count = candidates.iter().filter(|live| live.state.is_some()).count();
        candidates.extend(unopened_candidates(level, attempt, &candidates, windows.parked));
        if level.has_several_sides() {
            candidates.sort_by_key(|candidate| candidate.number);
        }

        Self { level: Arc::clone(level), candidates, moved_count, slots, knows_color, earlier_way: None }
    }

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
        match solve_from_within(&self.level, position, &limits, &mut BudgetMeter::new(budget)) {
            Ok(Some(solution)) => solution,
            Ok(None) | Err(_) => best,
        }
    }

    /// Searches for the hint. This can take a long time.
    pub fn answer(&self, budget: &Budget) -> Hint {
        // An idle or parked window is used only if it is needed, so that hints lead to a win that can be at par.
        let min_windows = self.moved_count.max(windows_needed(&self.level, budget));
        let position = self.position();
        let mut way =
            match Way::find(&self.level, &position, min_windows, self.earlier_way.as_deref(), budget) {
                Verdict::Solved(way) => way,
                Verdict::Unsolvable => return Hint::Unsolvable,
                Verdict::GaveUp => return Hint::GaveUp,
            };

        if way.is_shortest {
            way.solution = self.avoid_untaught_color(&position, way.solution, budget);
        }
        Plan::from_way(&self.level, &self.candidates, way)
            .map_or(Hint::GaveUp, |plan| Hint::Plan(Box::new(plan)))
    }
}

/// Returns as many of the live windows as the solver can use, with those that have moved first.
fn live_candidates(level: &SaloLevel, attempt: &Attempt, windows: &KnownWindows<'_>) -> Vec<Candidate> {
    let is_only_window = windows.own.len() + windows.elsewhere.len() == 1;
    let here = if is_only_window { WindowLocation::OnlyWindow } else { WindowLocation::Pane };

    let mut candidates = Vec::new();
    for summary in &windows.own {
        candidates.push(candidate(attempt, summary.number, Some(summary), here));
    }
    for &(number, summary) in &windows.elsewhere {
        candidates.push(candidate(attempt, number, summary, WindowLocation::OtherTerminal));
    }
    candidates.sort_by_key(|candidate| (candidate.state.is_none(), candidate.number));
    candidates.truncate(level.max_windows());
    candidates
}

/// Returns the windows that could be opened besides `live`, in the order in which they would open.
fn unopened_candidates(
    level: &SaloLevel,
    attempt: &Attempt,
    live: &[Candidate],
    parked: &[WindowSummary],
) -> Vec<Candidate> {
    let free_numbers = WindowNumber::all()
        .filter(|number| live.iter().all(|candidate| candidate.number != *number))
        .take(level.max_windows() - live.len());

    let mut candidates = Vec::new();
    for number in free_numbers {
        let summary = parked.iter().find(|summary| summary.number == number);
        let location =
            if candidates.is_empty() { WindowLocation::NextToOpen } else { WindowLocation::LaterToOpen };
        candidates.push(candidate(attempt, number, summary, location));
    }
    candidates
}

fn candidate(
    attempt: &Attempt,
    number: WindowNumber,
    summary: Option<&WindowSummary>,
    location: WindowLocation,
) -> Candidate {
    let state = summary
        .filter(|summary| summary.has_moved && attempt.includes(summary))
        .map(|summary| summary.tallied.state);
    Candidate { number, state, location }
}

/// Returns how many windows the room is proved to need from its start, or 1 if it cannot be won.
fn windows_needed(level: &SaloLevel, budget: &Budget) -> usize {
    if level.has_several_sides() {
        return level.sides.len();
    }
    if let Some(claimed) = level.claims.windows {
        return claimed.into();
    }
    // The acts do not matter here, so any win ends the search.
    let mut proved_windows = 1;
    let mut stop_at_any_win = |bounds: &Bounds| {
        proved_windows = bounds.lower_bound.windows.into();
        if bounds.best_win.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let meter = &mut BudgetMeter::new(budget);
    match solve_from(level, &RoomState::default(), 1, &[], meter, &mut stop_at_any_win) {
        Verdict::Solved(_) | Verdict::GaveUp => proved_windows,
        Verdict::Unsolvable => 1,
    }
}
