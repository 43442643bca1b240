//! A* search for the fewest acts, with a fixed number of windows.
//!
//! It differs from the textbook algorithm in one way. A state is reached with a *set* of cells that the slot could
//! hold (see [`StateSet`]), and each of those cells may have a different cost. So a state does not have one best
//! cost, but a list of *arrivals*, each with the cells that had not been reached so cheaply before. The open list
//! holds arrivals.

use rustc_hash::FxHashMap;

use super::NO_ID;
use super::bitboard::CellSet;
use super::heuristic::{Estimate, UNWINNABLE};
use super::space::{EdgeKind, State, StateSet, StateSpace};
use crate::games::search::{GaveUp, Interner};

/// An edge stands for many cells at once, and takes about as long as this many of the meter's tries.
const TRIES_PER_EDGE: usize = 3;

/// Roughly how many more edges [`AfterFirstWin::SampleTies`] may try.
const MAX_SAMPLED_EDGES: u64 = 2_000;

// What the budget is charged for each state and each tie that is stored.
const STATE_BYTES: usize = 56;
const TIE_BYTES: usize = 8;

/// Whether to continue after the first win, to find other wins that tie with it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AfterFirstWin {
    Stop,
    /// Continues briefly, so that there is a choice of routes. If the budget runs out, the win is still returned.
    SampleTies,
    FindAllTies,
}

/// How a run of A* ended.
pub enum Outcome<const N: usize> {
    Won(Wins<N>),
    /// There is no win with this many windows within the limit on acts.
    NoWin,
    /// The meter passed the state limit before a win was found. The search can be resumed.
    Paused,
}

/// The cheapest wins that were found. All their states are in canonical form.
pub struct Wins<const N: usize> {
    /// The cost of each win, counting the door.
    pub acts: u32,
    /// The path from the root to the first win: each set of states, with the acts that it takes to reach it.
    pub first_path: Vec<(StateSet<N>, u32)>,
    /// Each state on the way to any win, with the acts that it takes to reach it, mapped to the slot's cells there.
    pub on_any_path: FxHashMap<(State, u32), CellSet<N>>,
}

/// An index into `Search::arrivals`.
type ArrivalId = u32;

/// A search with one number of windows and one heuristic, neither of which may change between its runs.
pub struct Search<const N: usize> {
    /// Every state that has been reached, in canonical form.
    states: Interner<State>,
    /// For each state, the head of the linked list of its arrivals, which runs from the newest to the oldest.
    latest_arrival: Vec<ArrivalId>,
    arrivals: Vec<Arrival<N>>,
    /// This stays empty if the search is to stop at the first win.
    ties: Vec<Tie>,
    /// The open list, as one bucket for each estimated total cost (A*'s `f`). Each bucket is a stack, because taking
    /// the newest arrival first goes deepest first, which finds a win soonest.
    open: Vec<Vec<ArrivalId>>,
    /// The bucket that is being emptied. All lower ones are empty.
    current_bucket: u32,
    /// Anything that is estimated to cost more than this is dropped.
    max_acts: u32,
    estimate_after_restart: Estimate<N>,
    after_first_win: AfterFirstWin,
    /// How many times the estimate counts in choosing a bucket. Only with 1 is the first win a cheapest one.
    weight: u32,
}

/// One way of reaching a state: with some of the slot's cells, at one cost.
#[derive(Clone, Copy)]
struct Arrival<const N: usize> {
    /// An id in `Search::states`.
    state: u32,
    /// The slot's cells with which the state had not been reached so cheaply before.
    cells: CellSet<N>,
    /// The acts from the root to here (A*'s `g`).
    acts: u32,
    /// The arrival that was expanded to give this one, or `NO_ID` at the root.
    parent: ArrivalId,
    /// The previous arrival at the same state, or `NO_ID`.
    previous: ArrivalId,
}

/// Records that `arrival` can be reached from `other_parent` as cheaply as from its own parent.
struct Tie {
    arrival: ArrivalId,
    other_parent: ArrivalId,
}

impl<const N: usize> Search<N> {
    const ARRIVAL_BYTES: usize = CellSet::<N>::BYTES + 20;

    /// Prepares to search for the cheapest win from `root` that takes at most `max_acts`.
    pub fn new(
        space: &mut StateSpace<N>,
        root: StateSet<N>,
        max_acts: u32,
        after_first_win: AfterFirstWin,
    ) -> Self {
        Self::with_weight(space, root, max_acts, after_first_win, 1)
    }

    /// Prepares to search for any win from `root` that takes at most `max_acts`. See `quick.rs`.
    pub fn greedy(space: &mut StateSpace<N>, root: StateSet<N>, max_acts: u32, weight: u32) -> Self {
        Self::with_weight(space, root, max_acts, AfterFirstWin::Stop, weight)
    }

    fn with_weight(
        space: &mut StateSpace<N>,
        root: StateSet<N>,
        max_acts: u32,
        after_first_win: AfterFirstWin,
        weight: u32,
    ) -> Self {
        let mut search = Self {
            states: Interner::default(),
            latest_arrival: Vec::new(),
            arrivals: Vec::new(),
            ties: Vec::new(),
            open: Vec::new(),
            current_bucket: 0,
            max_acts: max_acts.min(UNWINNABLE - 1),
            estimate_after_restart: space.estimate_after_restart(),
            after_first_win,
            weight,
        };
        search.push(space, root, 0, NO_ID);
        search
    }

    /// Returns the fewest acts that a win could still take. A greedy search does not know this.
    pub fn lower_bound(&self) -> u32 {
        self.current_bucket
    }

    /// From now on, looks only for wins with fewer than `acts`.
    pub fn look_only_below(&mut self, acts: u32) {
        self.max_acts = self.max_acts.min(acts - 1);
    }

    fn is_greedy(&self) -> bool {
        self.weight > 1
    }

    /// Searches on from where it stopped, and pauses if the meter passes `state_limit` before there is a win.
    pub fn run(&mut self, space: &mut StateSpace<N>, state_limit: u64) -> Result<Outcome<N>, GaveUp> {
        let mut goals = Vec::new();
        let mut successors = Vec::new();
        let mut sampled_edges = 0;
        while let Some((id, states)) = self.pop() {
            let acts = self.arrivals[id as usize].acts;
            if space.is_goal(&states.state) {
                goals.push(id);
                // Opening the door is one more act. From here on, only wins that tie are of interest.
                self.max_acts = acts + 1;
            } else {
                space.expand(&states, &mut successors);
                space.graph.meter.charge_tries(TRIES_PER_EDGE * successors.len());
                for (edge, next) in &successors {
                    if let EdgeKind::Save { .. } = edge.kind {
                        space.record_save(next.cells, acts + 1);
                    }
                    self.push(space, *next, acts + edge.acts(), id);
                }
            }

            let within_budget = space.graph.check_budget();
            if goals.is_empty() {
                within_budget?;
                if space.graph.meter.states() > state_limit {
                    return Ok(Outcome::Paused);
                }
                continue;
            }
            match self.after_first_win {
                AfterFirstWin::Stop => break,
                AfterFirstWin::SampleTies => {
                    sampled_edges += successors.len() as u64 + 1;
                    if sampled_edges > MAX_SAMPLED_EDGES {
                        break;
                    }
                }
                AfterFirstWin::FindAllTies => within_budget?,
            }
        }

        if goals.is_empty() {
            return Ok(Outcome::NoWin);
        }
        let first_path = self.path_to(goals[0]);
        Ok(Outcome::Won(Wins { acts: self.max_acts, first_path, on_any_path: self.ancestors(goals) }))
    }

    /// Takes the most promising arrival off the open list, and returns it with the states that are left to expand.
    fn pop(&mut self) -> Option<(ArrivalId, StateSet<N>)> {
        while self.current_bucket <= self.max_acts.saturating_mul(self.weight) {
            let bucket = self.open.get_mut(self.current_bucket as usize)?;
            let Some(id) = bucket.pop() else {
                // Nothing more will be put in this bucket, so free its memory.
                *bucket = Vec::new();
                self.current_bucket += 1;
                continue;
            };

            // Some of the cells may have been reached more cheaply while this arrival was waiting.
            let Arrival { state, mut cells, acts, .. } = self.arrivals[id as usize];
            let mut newer_id = self.latest_arrival[state as usize];
            while newer_id != id {
                let newer = &self.arrivals[newer_id as usize];
                if newer.acts < acts {
                    cells = cells.without(newer.cells);
                }
                newer_id = newer.previous;
            }
            if !cells.is_empty() {
                return Some((id, StateSet { state: self.states[state], cells }));
            }
        }
        None
    }

    /// Adds `states`, reached from `parent` with `acts` in all, to the open list. Leaves out the cells with which a
    /// win would cost too much, and those that have been reached as cheaply before.
    #[inline]
    fn push(&mut self, space: &mut StateSpace<N>, states: StateSet<N>, acts: u32, parent: ArrivalId) {
        let estimate = space.estimate(&states, acts, self.estimate_after_restart);
        let total = acts + estimate.acts;
        // A cell outside `best_cells` costs one more act. If the total is already at the limit, drop such cells.
        let mut cells =
            if total == self.max_acts { states.cells & estimate.best_cells } else { states.cells };
        if total > self.max_acts || cells.is_empty() {
            return;
        }

        let (state, is_new) = self.states.intern(space.canonical_state(states.state));
        if is_new {
            self.latest_arrival.push(NO_ID);
            space.graph.record_bytes(STATE_BYTES);
        }

        let mut older_id = self.latest_arrival[state as usize];
        while older_id != NO_ID && !cells.is_empty() {
            let older = &self.arrivals[older_id as usize];
            space.graph.meter.charge_tries(1);
            if older.acts == acts
                && self.after_first_win != AfterFirstWin::Stop
                && older.cells.intersects(cells)
            {
                self.ties.push(Tie { arrival: older_id, other_parent: parent });
                space.graph.record_bytes(TIE_BYTES);
            }
            // A greedy search has no use for a cheaper way to the same place.
            if older.acts <= acts || self.is_greedy() {
                cells = cells.without(older.cells);
            }
            older_id = older.previous;
        }

        let best_cells = cells & estimate.best_cells;
        let other_cells = cells.without(estimate.best_cells);
        for (cells, remaining) in [(best_cells, estimate.acts), (other_cells, estimate.acts + 1)] {
            if !cells.is_empty() {
                let previous = self.latest_arrival[state as usize];
                self.add_to_open_list(
                    Arrival { state, cells, acts, parent, previous },
                    acts + self.weight * remaining,
                );
                space.graph.record_bytes(Self::ARRIVAL_BYTES);
            }
        }
    }

    /// Stores a new arrival, and puts it in the bucket for its estimated `total` cost.
    #[inline(always)]
    fn add_to_open_list(&mut self, arrival: Arrival<N>, total: u32) {
        let id = self.arrivals.len() as ArrivalId;
        self.latest_arrival[arrival.state as usize] = id;
        self.arrivals.push(arrival);

        // A successor's estimated total can be below its parent's. A greedy search follows it down. An exact one has
        // already ruled out so cheap a win.
        if self.is_greedy() {
            self.current_bucket = self.current_bucket.min(total);
        }
        let bucket = total.max(self.current_bucket) as usize;
        if self.open.len() <= bucket {
            self.open.resize_with(bucket + 1, Vec::new);
        }
        self.open[bucket].push(id);
    }

    /// Returns the path from the root to `goal`: each set of states, with the acts that it takes to reach it.
    fn path_to(&self, goal: ArrivalId) -> Vec<(StateSet<N>, u32)> {
        let mut path = Vec::new();
        let mut id = goal;
        while id != NO_ID {
            let Arrival { state, cells, acts, parent, .. } = self.arrivals[id as usize];
            path.push((StateSet { state: self.states[state], cells }, acts));
            id = parent;
        }
        path.reverse();
        path
    }

    /// Follows parents and ties back from `goals`, and returns all that they lead through. See [`Wins::on_any_path`].
    fn ancestors(&self, goals: Vec<ArrivalId>) -> FxHashMap<(State, u32), CellSet<N>> {
        // Chain the ties of each arrival into a linked list.
        let mut last_tie = vec![NO_ID; self.arrivals.len()];
        let mut previous_tie = Vec::with_capacity(self.ties.len());
        for (index, tie) in self.ties.iter().enumerate() {
            previous_tie.push(last_tie[tie.arrival as usize]);
            last_tie[tie.arrival as usize] = index as u32;
        }

        let mut ancestors = FxHashMap::default();
        let mut is_seen = vec![false; self.arrivals.len()];
        let mut pending = goals;
        while let Some(id) = pending.pop() {
            if id == NO_ID || is_seen[id as usize] {
                continue;
            }
            is_seen[id as usize] = true;

            let Arrival { state, cells, acts, parent, .. } = self.arrivals[id as usize];
            let known_cells = ancestors.entry((self.states[state], acts)).or_insert(CellSet::EMPTY);
            *known_cells = *known_cells | cells;

            let mut tie = last_tie[id as usize];
            while tie != NO_ID {
                pending.push(self.ties[tie as usize].other_parent);
                tie = previous_tie[tie as usize];
            }
            pending.push(parent);
        }
        ancestors
    }
}
