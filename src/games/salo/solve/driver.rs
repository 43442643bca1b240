//! Runs the stages of a search: the heuristic, A* for each number of windows, and then the moves.
//!
//! The best heuristic needs the whole relaxed game to be explored, and in a room with crates that can cost far more
//! than finding a short win without it. There is no way to predict which will be cheaper. So the exploration and A*
//! take turns, each with an allowance of states that keeps growing, until one of them finishes.

use super::astar::{self, AfterFirstWin, Search, Wins};
use super::heuristic::{Exploration, Heuristic, UNWINNABLE};
use super::pruning::Pruning;
use super::route::{self, WinDag};
use super::space::{StateSet, StateSpace};
use super::window::WindowGraph;
use super::{Limits, Solution};
use crate::games::Score;
use crate::games::grid::Pos;
use crate::games::salo::level::SaloLevel;
use crate::games::salo::moves::{RoomState, Turn};
use crate::games::salo::rules::{Move, POCKET, Slots};
use crate::games::search::{BudgetMeter, GaveUp};

/// How many states A* may store in its first turn.
const FIRST_ALLOWANCE: u64 = 2_000;

/// The allowance is multiplied by this each time that A* uses it up.
const ALLOWANCE_GROWTH: u64 = 4;

/// The exploration may spend this many times A*'s allowance.
const EXPLORATION_MULTIPLIER: u64 = 2;

/// The exploration is abandoned once it has spent the budget divided by this.
const EXPLORATION_BUDGET_DIVISOR: u64 = 3;

/// What the caller needs to know about the best win.
#[derive(Clone, Copy)]
pub enum Wanted {
    ScoreOnly,
    OneSolution,
    /// Solutions that differ in the order of their uses and pushes.
    DistinctSolutions {
        max_count: usize,
    },
}

/// The result of a search that stayed within its budget.
pub enum Outcome {
    /// The room can be won. `solutions` is empty if only the score was wanted.
    Won { score: Score, solutions: Vec<Solution> },
    /// There is no win within the limits, but there may be one beyond them.
    NoWinWithinLimits,
    /// There is no win with any number of windows or acts.
    Unsolvable,
}

impl Outcome {
    pub fn into_solutions(self) -> Vec<Solution> {
        match self {
            Self::Won { solutions, .. } => solutions,
            Self::NoWinWithinLimits | Self::Unsolvable => Vec::new(),
        }
    }
}

/// Searches for the best win from `room_state`, using the smallest size of bitboard that the room fits in.
pub fn search(
    level: &SaloLevel,
    room_state: &RoomState,
    limits: &Limits,
    wanted: Wanted,
    meter: &mut BudgetMeter,
) -> Result<Outcome, GaveUp> {
    if level.is_pocket_room() {
        return search_pocket_room(level, room_state, limits, wanted, meter);
    }

    let (width, height) = level.size();
    // Each row of a bitboard has one spare bit. The largest room, 64 by 64, needs 65 words.
    let bits = (usize::from(width) + 1) * usize::from(height);
    match bits {
        ..=128 => run_stages::<2>(level, room_state, limits, wanted, meter),
        129..=512 => run_stages::<8>(level, room_state, limits, wanted, meter),
        _ => run_stages::<65>(level, room_state, limits, wanted, meter),
    }
}

/// Within one room the pocket is a slot like any other, so this searches the same room with one slot in its place.
fn search_pocket_room(
    level: &SaloLevel,
    room_state: &RoomState,
    limits: &Limits,
    wanted: Wanted,
    meter: &mut BudgetMeter,
) -> Result<Outcome, GaveUp> {
    let mut slots = Slots::default();
    slots[0] = room_state.slots[POCKET];
    let mut with_slot = SaloLevel { slots: 1, ..level.clone() };
    if let Some(saved) = &mut slots[0]
        && !level.contains(saved.at)
    {
        // A bitboard has no bit for a cell outside the map, so one more row or column of rock stands in for it.
        let (width, height) = level.size();
        saved.at = Pos::new(saved.at.x.min(width), saved.at.y.min(height));
        for side in &mut with_slot.sides {
            side.tiles =
                side.tiles.cropped(Pos::default(), width.max(saved.at.x + 1), height.max(saved.at.y + 1));
        }
    }

    let mut outcome = search(&with_slot, &RoomState { slots, ..room_state.clone() }, limits, wanted, meter)?;
    if let Outcome::Won { solutions, .. } = &mut outcome {
        for turn in solutions.iter_mut().flat_map(|solution| &mut solution.turns) {
            if let Turn::Move(Move::Save(slot) | Move::Load(slot)) = turn {
                *slot = POCKET;
            }
        }
    }
    Ok(outcome)
}

fn run_stages<const N: usize>(
    level: &SaloLevel,
    room_state: &RoomState,
    limits: &Limits,
    wanted: Wanted,
    meter: &mut BudgetMeter,
) -> Result<Outcome, GaveUp> {
    let graph = WindowGraph::<N>::new(level, &limits.bans, meter);
    let mut space = StateSpace::new(graph, Pruning::new(level, room_state, &limits.bans));
    let root = space.root(room_state);
    let mut scheduler = Scheduler::new(&space, root);

    // Even the counting heuristic notices a switch that can never be turned on.
    if heuristic_rules_out_a_win(&mut space, root) {
        return Ok(Outcome::Unsolvable);
    }

    let after_first_win = match wanted {
        Wanted::ScoreOnly => AfterFirstWin::Stop,
        Wanted::OneSolution => AfterFirstWin::SampleTies,
        Wanted::DistinctSolutions { .. } => AfterFirstWin::FindAllTies,
    };
    let min_windows = if level.has_several_sides() { level.sides.len() } else { 1 };
    let playable = min_windows..=level.max_windows();
    for windows in limits.windows.clone().filter(|windows| playable.contains(windows)) {
        let mut search = None;
        loop {
            let had_relaxed_costs = space.has_relaxed_costs();
            let Next::SearchUntil(state_limit) = scheduler.explore(&mut space, root)? else {
                return Ok(Outcome::Unsolvable);
            };
            if space.has_relaxed_costs() != had_relaxed_costs {
                search = None;
            }
            space.window_count = if space.pruning.is_blue_room { 1 } else { windows };
            let search =
                search.get_or_insert_with(|| Search::new(&mut space, root, limits.max_acts, after_first_win));
            match search.run(&mut space, state_limit)? {
                astar::Outcome::Won(wins) => {
                    let score = Score { windows: windows as u8, acts: wins.acts };
                    let routes = find_routes(&mut space, root, &wins, room_state, wanted)?;
                    let solutions = routes.into_iter().map(|turns| Solution { score, turns }).collect();
                    return Ok(Outcome::Won { score, solutions });
                }
                astar::Outcome::NoWin if space.pruning.is_blue_room => {
                    let was_unlimited = limits.max_acts == u32::MAX;
                    return Ok(if was_unlimited { Outcome::Unsolvable } else { Outcome::NoWinWithinLimits });
                }
                astar::Outcome::NoWin => break,
                astar::Outcome::Paused => scheduler.allowance *= ALLOWANCE_GROWTH,
            }
        }
    }

    // Only the relaxed game can tell an unsolvable room from one that needs more windows than A* tries.
    let was_unlimited = *limits.windows.end() == level.max_windows() && limits.max_acts == u32::MAX;
    if was_unlimited && !level.has_several_sides() {
        scheduler.allowance = space.graph.meter.max_states();
        if scheduler.explore(&mut space, root)? == Next::Unsolvable {
            return Ok(Outcome::Unsolvable);
        }
    }
    Ok(Outcome::NoWinWithinLimits)
}

/// Returns whether the current heuristic proves that no window can win. This overwrites `space.window_count`.
fn heuristic_rules_out_a_win<const N: usize>(space: &mut StateSpace<N>, root: StateSet<N>) -> bool {
    space.window_count = space.graph.level().max_windows();
    let after_restart = space.estimate_after_restart();
    space.estimate(&root, 0, after_restart).acts >= UNWINNABLE
}

/// Shares the budget between A* and the exploration of the relaxed game.
struct Scheduler<const N: usize> {
    /// `None` once the exploration has finished or been abandoned.
    exploration: Option<Exploration<N>>,
    /// How many states A* may store in its next turn.
    allowance: u64,
    /// How many states the exploration has stored, over all its turns.
    explored_states: u64,
    max_explored_states: u64,
}

/// What follows a turn of the exploration.
#[derive(PartialEq, Eq)]
enum Next {
    /// A* may run until the meter has counted this many states.
    SearchUntil(u64),
    /// The relaxed game cannot be won, so neither can the room.
    Unsolvable,
}

impl Next {
    const SEARCH_TO_THE_END: Self = Self::SearchUntil(u64::MAX);
}

impl<const N: usize> Scheduler<N> {
    fn new(space: &StateSpace<N>, root: StateSet<N>) -> Self {
        let mut exploration = Exploration::new(&space.graph);
        for (index, slot) in root.state.slots.iter().enumerate() {
            if slot.is_loadable() {
                exploration.add_slot_contents(slot.saved_board, space.slot_cells(&root, index));
            }
        }
        Self {
            exploration: (!space.pruning.is_blue_room).then_some(exploration),
            allowance: FIRST_ALLOWANCE,
            explored_states: 0,
            max_explored_states: space.graph.meter.max_states() / EXPLORATION_BUDGET_DIVISOR,
        }
    }

    /// Gives the exploration a turn. If it finishes, `space` switches to the relaxed heuristic.
    fn explore(&mut self, space: &mut StateSpace<N>, root: StateSet<N>) -> Result<Next, GaveUp> {
        let Some(exploration) = &mut self.exploration else { return Ok(Next::SEARCH_TO_THE_END) };

        let states_before = space.graph.meter.states();
        let total_allowance = (EXPLORATION_MULTIPLIER * self.allowance).min(self.max_explored_states);
        let state_limit = states_before + total_allowance.saturating_sub(self.explored_states);
        let is_finished = exploration.resume(&mut space.graph, state_limit)?;
        if is_finished {
            let heuristic = Heuristic::relaxed(&mut space.graph, exploration, space.pruning)?;
            space.set_heuristic(heuristic);
            self.exploration = None;
            if heuristic_rules_out_a_win(space, root) {
                return Ok(Next::Unsolvable);
            }
            return Ok(Next::SEARCH_TO_THE_END);
        }

        self.explored_states += space.graph.meter.states() - states_before;
        if self.explored_states >= self.max_explored_states {
            self.exploration = None;
            return Ok(Next::SEARCH_TO_THE_END);
        }
        Ok(Next::SearchUntil(space.graph.meter.states() + self.allowance))
    }
}

/// Turns the cheapest wins into as many lists of moves as are wanted.
fn find_routes<const N: usize>(
    space: &mut StateSpace<N>,
    root: StateSet<N>,
    wins: &Wins<N>,
    room_state: &RoomState,
    wanted: Wanted,
) -> Result<Vec<Vec<Turn>>, GaveUp> {
    let dags = match wanted {
        Wanted::ScoreOnly => Vec::new(),
        Wanted::OneSolution => {
            let max_width = route::affordable_dag_width(space);
            vec![WinDag::new(space, root, wins, max_width)]
        }
        Wanted::DistinctSolutions { max_count } => {
            WinDag::new(space, root, wins, usize::MAX).distinct_paths(space, max_count)?
        }
    };
    dags.iter().map(|dag| route::best_route(space, dag, room_state).ok_or(GaveUp)).collect()
}
