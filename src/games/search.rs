//! What the Salo and Windup solvers share: budgets, verdicts, and a table that numbers states.
//!
//! A caller makes a [`Budget`], and gives the solver a [`BudgetMeter`] that counts spending against it. Budgets are counted
//! in states and never in seconds, so a search gives the same answer on every computer.

use std::hash::{BuildHasher, Hash};
use std::ops::Index;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxBuildHasher;

use super::Score;

/// The memory that one state of a budget stands for. Anything bigger is charged as several states.
const STATE_BYTES: usize = 64;

/// How many moves may be tried for each state of a budget. This limits time, as the states limit memory.
const TRIES_PER_STATE: u64 = 32;

/// How many tries count the same as one state in [`BudgetMeter::effort`].
const TRIES_PER_EFFORT: u64 = 8;

/// How much a search may spend. Clones share one monitor.
#[derive(Clone, Debug)]
pub struct Budget {
    /// The most states that the search may store.
    pub max_states: u64,
    pub monitor: Arc<SearchMonitor>,
}

impl Budget {
    /// About a gigabyte of states, which leaves their tables room to grow within 2 GiB.
    pub const DEFAULT_STATES: u64 = 16_000_000;

    /// Creates a budget with a monitor of its own.
    pub fn new(max_states: u64) -> Self {
        Self { max_states, monitor: Arc::default() }
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self::new(Self::DEFAULT_STATES)
    }
}

/// Lets another thread watch the progress of a search, and stop it.
#[derive(Debug, Default)]
pub struct SearchMonitor {
    stopped: AtomicBool,
    states: AtomicU64,
}

impl SearchMonitor {
    /// Makes the search give up when it next checks its meter.
    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    /// Returns how many states the search had stored when it last checked its meter.
    pub fn states(&self) -> u64 {
        self.states.load(Relaxed)
    }
}

/// Counts the states that a search stores, and the moves that it tries, against a budget.
///
/// Charging never fails. The search calls [`BudgetMeter::check`] regularly to learn whether it must give up.
pub struct BudgetMeter {
    budget: Budget,
    states: u64,
    tries: u64,
}

impl BudgetMeter {
    pub fn new(budget: &Budget) -> Self {
        Self { budget: budget.clone(), states: 0, tries: 0 }
    }

    /// Returns how many states have been charged so far.
    pub fn states(&self) -> u64 {
        self.states
    }

    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// Returns how many states the budget allows in all.
    pub fn max_states(&self) -> u64 {
        self.budget.max_states
    }

    /// Returns the states and tries so far as one measure of work, which is the same on every computer.
    pub fn effort(&self) -> u64 {
        self.states + self.tries / TRIES_PER_EFFORT
    }

    /// Charges for storing `bytes`, rounded up to whole states.
    ///
    /// `bytes` must be a fixed figure and never a `size_of`, so that a budget runs out at the same point everywhere.
    pub fn charge_bytes(&mut self, bytes: usize) {
        self.states += bytes.div_ceil(STATE_BYTES) as u64;
    }

    /// Charges for storing `bytes`, rounded down to whole states. Returns the bytes left over, to be charged later.
    pub fn charge_whole_states(&mut self, bytes: usize) -> usize {
        self.states += (bytes / STATE_BYTES) as u64;
        bytes % STATE_BYTES
    }

    /// Charges for trying `count` moves, or for other work that takes about as long.
    pub fn charge_tries(&mut self, count: usize) {
        self.tries += count as u64;
    }

    /// Reports progress to the monitor, and fails if the budget is spent or the search has been stopped.
    #[inline(always)]
    pub fn check(&self) -> Result<(), GaveUp> {
        self.budget.monitor.states.store(self.states, Relaxed);
        let is_spent =
            self.states > self.budget.max_states || self.tries / TRIES_PER_STATE > self.budget.max_states;
        if is_spent || self.budget.monitor.is_stopped() { Err(GaveUp) } else { Ok(()) }
    }
}

/// The search ran out of budget, or was stopped. This proves nothing about the level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GaveUp;

/// What a solver concluded about a level. `S` is the form that a solution takes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub enum Verdict<S> {
    Solved(S),
    /// It is proved that there is no solution.
    Unsolvable,
    /// The solver found neither a solution nor a proof that there is none.
    GaveUp,
}

impl<S> Verdict<S> {
    /// Converts the solution, if there is one.
    pub fn map<T>(self, convert: impl FnOnce(S) -> T) -> Verdict<T> {
        match self {
            Self::Solved(solution) => Verdict::Solved(convert(solution)),
            Self::Unsolvable => Verdict::Unsolvable,
            Self::GaveUp => Verdict::GaveUp,
        }
    }

    /// Returns the solution, if there is one.
    pub fn solved(self) -> Option<S> {
        match self {
            Self::Solved(solution) => Some(solution),
            Self::Unsolvable | Self::GaveUp => None,
        }
    }
}

impl<S> From<Result<Option<S>, GaveUp>> for Verdict<S> {
    fn from(result: Result<Option<S>, GaveUp>) -> Self {
        match result {
            Ok(Some(solution)) => Self::Solved(solution),
            Ok(None) => Self::Unsolvable,
            Err(GaveUp) => Self::GaveUp,
        }
    }
}

/// A level's best score, with a solution that achieves it, in the written notation of its game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Proof {
    pub score: Score,
    pub solution: String,
}

/// Numbers values from 0, in the order in which they are first seen. Index it by an id to get the value back.
///
/// It compares whole values and never hashes alone, so a hash collision cannot make a solver miss a state.
pub struct Interner<T> {
    values: Vec<T>,
    /// Indexes into `values`, each filed under the hash of its value, so that values are stored only once.
    ids: HashTable<u32>,
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self { values: Vec::with_capacity(64), ids: HashTable::with_capacity(64) }
    }
}

impl<T: Hash + Eq> Interner<T> {
    /// Returns the id of `value`, and whether this is the first time that it has been seen.
    #[inline(always)]
    pub fn intern(&mut self, value: T) -> (u32, bool) {
        let values = &mut self.values;
        let is_same = |id: &u32| values[*id as usize] == value;
        let rehash = |id: &u32| FxBuildHasher.hash_one(&values[*id as usize]);
        match self.ids.entry(FxBuildHasher.hash_one(&value), is_same, rehash) {
            Entry::Occupied(known) => (*known.get(), false),
            Entry::Vacant(entry) => {
                let id = values.len() as u32;
                entry.insert(id);
                values.push(value);
                (id, true)
            }
        }
    }

    /// Returns how many values there are, which is also the next id.
    pub fn len(&self) -> u32 {
        self.values.len() as u32
    }
}

impl<T> Index<u32> for Interner<T> {
    type Output = T;

    fn index(&self, id: u32) -> &T {
        &self.values[id as usize]
    }
}
