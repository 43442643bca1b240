//! Runs the stages of a search: the heuristic, A* for each number of windows, and then the moves.
//!
//! A* runs in turns. Before each, the relaxed game is explored further. After each, a quick search may look for any
//! win, and the caller hears what is known so far.

use super::astar::{self, AfterFirstWin, Search, Wins};
use super::heuristic::{DOOR_ACTS, UNWINNABLE};
use super::pruning::Pruning;
use super::query::{Outcome, Query, Wanted};
use super::route::{self, WinDag};
use super::scheduler::Scheduler;
use super::space::{StateSet, StateSpace};
use super::window::WindowGraph;
use super::{Bounds, Report, Solution, quick};
use crate::games::Score;
use crate::games::search::{BudgetMeter, GaveUp};

/// One search, with all that it has found so far.
pub struct Stages<'a, const N: usize> {
    query: Query<'a>,
    space: StateSpace<'a, N>,
    root: StateSet<N>,
    scheduler: Scheduler<N>,
    bounds: Bounds,
}

impl<'a, const N: usize> Stages<'a, N> {
    pub fn run(query: Query<'a>, meter: &'a mut BudgetMeter, report: Report) -> Result<Outcome, GaveUp> {
        let Query { level, room_state, limits, .. } = query;
        let graph = WindowGraph::<N>::new(level, room_state, &limits.bans, meter);
        let mut space = StateSpace::new(graph, Pruning::new(level, room_state, &limits.bans));
        let root = space.root(room_state);
        let scheduler = Scheduler::new(&space, root);

        let mut stages = Self { query, space, root, scheduler, bounds: Bounds::default() };
        let outcome = stages.try_each_window_count(report);
        // There is nothing left to stop.
        let _ = report(&stages.bounds);
        outcome
    }

    fn try_each_window_count(&mut self, report: Report) -> Result<Outcome, GaveUp> {
        // Even the counting heuristic notices a switch that can never be turned on, or too few crates.
        if self.heuristic_rules_out_a_win() {
            return Ok(Outcome::Unsolvable);
        }

        let Query { level, limits, .. } = self.query;
        let has_act_limit = limits.max_acts != u32::MAX;
        for windows in limits.window_counts(level) {
            match self.search_with(windows, report)? {
                Outcome::NoWinWithinLimits if !self.space.pruning.is_blue_room => {}
                // In a blue room, more windows cannot help.
                Outcome::NoWinWithinLimits if !has_act_limit => return Ok(Outcome::Unsolvable),
                outcome => return Ok(outcome),
            }
        }

        // Only the relaxed game can tell an unsolvable room from one that needs more windows than A* tries.
        let was_unlimited = *limits.windows.end() == level.max_windows() && !has_act_limit;
        if was_unlimited && !level.has_several_sides() {
            self.scheduler.allowance = self.space.graph.meter.max_states();
            if self.scheduler.explore(&mut self.space)? && self.heuristic_rules_out_a_win() {
                return Ok(Outcome::Unsolvable);
            }
        }
        Ok(Outcome::NoWinWithinLimits)
    }

    /// Finds the best win with this many windows, given that there is none with fewer.
    fn search_with(&mut self, windows: usize, report: Report) -> Result<Outcome, GaveUp> {
        let acts = self.estimate_at_root(windows);
        self.raise_lower_bound(windows, acts);

        let mut paused_search = None;
        loop {
            if self.scheduler.explore(&mut self.space)? {
                if self.heuristic_rules_out_a_win() {
                    return Ok(Outcome::Unsolvable);
                }
                // Starting again with the better heuristic is quicker than going on.
                paused_search = None;
            }

            self.space.set_window_count(windows);
            let search = paused_search.get_or_insert_with(|| self.start_search());
            let known_win =
                self.bounds.best_win.clone().filter(|win| usize::from(win.score.windows) == windows);
            if let Some(win) = &known_win {
                search.look_only_below(win.score.acts);
            }

            let state_limit = self.space.graph.meter.states() + self.scheduler.allowance;
            let outcome = search.run(&mut self.space, state_limit);
            match (outcome, known_win) {
                (Ok(astar::Outcome::Won(wins)), _) => return self.find_routes(windows, &wins),
                // Nothing beats the quick search's win, so it is proved.
                (Ok(astar::Outcome::NoWin), Some(win)) => {
                    return Ok(Outcome::Won { score: win.score, solutions: vec![win] });
                }
                (Ok(astar::Outcome::NoWin), None) => return Ok(Outcome::NoWinWithinLimits),
                (Ok(astar::Outcome::Paused) | Err(GaveUp), _) => {
                    self.raise_lower_bound(windows, search.lower_bound())
                }
            }
            self.space.graph.check_budget()?;

            if let Wanted::OneSolution = self.query.wanted {
                quick::take_turn(
                    &mut self.space,
                    self.root,
                    self.query,
                    self.scheduler.allowance,
                    &mut self.bounds,
                )?;
            }
            if report(&self.bounds).is_break() {
                return Err(GaveUp);
            }
            self.scheduler.grow_allowance();
        }
    }

    fn start_search(&mut self) -> Search<N> {
        let after_first_win = match self.query.wanted {
            Wanted::ScoreOnly => AfterFirstWin::Stop,
            Wanted::OneSolution => AfterFirstWin::SampleTies,
            Wanted::DistinctSolutions { .. } => AfterFirstWin::FindAllTies,
        };
        Search::new(&mut self.space, self.root, self.query.limits.max_acts, after_first_win)
    }

    fn raise_lower_bound(&mut self, windows: usize, acts: u32) {
        let acts = if acts < UNWINNABLE { acts } else { DOOR_ACTS };
        self.bounds.lower_bound = self.bounds.lower_bound.max(Score { windows: windows as u8, acts });
    }

    /// Returns whether the current heuristic proves that no window can win.
    fn heuristic_rules_out_a_win(&mut self) -> bool {
        self.estimate_at_root(self.query.level.max_windows()) >= UNWINNABLE
    }

    fn estimate_at_root(&mut self, windows: usize) -> u32 {
        self.space.set_window_count(windows);
        let after_restart = self.space.estimate_after_restart();
        self.space.estimate(&self.root, 0, after_restart).acts
    }

    /// Turns the cheapest wins into as many solutions as are wanted.
    fn find_routes(&mut self, windows: usize, wins: &Wins<N>) -> Result<Outcome, GaveUp> {
        let Self { space, root, query, .. } = self;
        let dags = match query.wanted {
            Wanted::ScoreOnly => Vec::new(),
            Wanted::OneSolution => {
                let max_width = route::affordable_dag_width(space);
                vec![WinDag::new(space, *root, wins, max_width)]
            }
            Wanted::DistinctSolutions { max_count } => {
                WinDag::new(space, *root, wins, usize::MAX).distinct_paths(space, max_count)?
            }
        };

        let score = Score { windows: windows as u8, acts: wins.acts };
        let mut solutions = Vec::new();
        for dag in &dags {
            let turns = route::best_route(space, dag, query.room_state).ok_or(GaveUp)?;
            solutions.push(Solution { score, turns });
        }
        Ok(Outcome::Won { score, solutions })
    }
}
