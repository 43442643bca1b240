//! What both solvers share: budgets counted in states, answers, and a table of whole states.

use std::hash::{BuildHasher, Hash};
use std::ops::Index;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxBuildHasher;

use super::Score;

/// What one state of a budget stands for. Anything bigger is charged as several.
const STATE_BYTES: usize = 64;

/// How many moves may be tried for each state of a budget. This bounds time as states bound memory.
const TRIES_PER_STATE: u64 = 32;

/// Lets another thread follow a search, and stop it.
#[derive(Debug, Default)]
pub struct Monitor {
    stopped: AtomicBool,
    states: AtomicU64,
}

impl Monitor {
    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    pub fn states(&self) -> u64 {
        self.states.load(Relaxed)
    }
}

#[derive(Clone, Debug)]
pub struct Budget {
    pub states: u64,
    pub monitor: Arc<Monitor>,
}

impl Budget {
    /// A gigabyte of states, which leaves their tables room to grow within 2 GiB.
    pub const DEFAULT_STATES: u64 = 16_000_000;

    pub fn of(states: u64) -> Self {
        Self { states, monitor: Arc::default() }
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self::of(Self::DEFAULT_STATES)
    }
}

/// The budget ran out, or the search was stopped. Nothing is proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GaveUp;

/// Counts a search's spending against its budget.
pub struct Meter {
    budget: Budget,
    states: u64,
    tries: u64,
}

impl Meter {
    pub fn new(budget: &Budget) -> Self {
        Self { budget: budget.clone(), states: 0, tries: 0 }
    }

    pub fn states(&self) -> u64 {
        self.states
    }

    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    pub fn limit(&self) -> u64 {
        self.budget.states
    }

    /// States and tries in one measure, which repeats exactly on any computer.
    pub fn effort(&self) -> u64 {
        self.states + self.tries / 8
    }

    /// `bytes` is a fixed figure and never a `size_of`, so that a budget runs out at the same point everywhere.
    pub fn store(&mut self, bytes: usize) {
        self.states += bytes.div_ceil(STATE_BYTES) as u64;
    }

    /// Charges for the whole states in `bytes`, and gives what is left over.
    pub fn store_whole(&mut self, bytes: usize) -> usize {
        self.states += (bytes / STATE_BYTES) as u64;
        bytes % STATE_BYTES
    }

    pub fn tried(&mut self, moves: usize) {
        self.tries += moves as u64;
    }

    #[inline(always)]
    pub fn check(&self) -> Result<(), GaveUp> {
        self.budget.monitor.states.store(self.states, Relaxed);
        let spent = self.states > self.budget.states || self.tries / TRIES_PER_STATE > self.budget.states;
        if spent || self.budget.monitor.is_stopped() { Err(GaveUp) } else { Ok(()) }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict<S> {
    Solved(S),
    Unsolvable,
    GaveUp,
}

impl<S> Verdict<S> {
    pub fn map<T>(self, convert: impl FnOnce(S) -> T) -> Verdict<T> {
        match self {
            Self::Solved(solution) => Verdict::Solved(convert(solution)),
            Self::Unsolvable => Verdict::Unsolvable,
            Self::GaveUp => Verdict::GaveUp,
        }
    }

    pub fn solved(self) -> Option<S> {
        match self {
            Self::Solved(solution) => Some(solution),
            Self::Unsolvable | Self::GaveUp => None,
        }
    }
}

impl<S> From<Result<Option<S>, GaveUp>> for Verdict<S> {
    fn from(found: Result<Option<S>, GaveUp>) -> Self {
        found.map_or(Self::GaveUp, |found| found.map_or(Self::Unsolvable, Self::Solved))
    }
}

/// A best solution, in the written notation of its game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    pub score: Score,
    pub solution: String,
}

/// Numbers values in the order they are first seen. It compares whole values, never hashes alone.
pub struct Interner<T> {
    values: Vec<T>,
    ids: HashTable<u32>,
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self { values: Vec::with_capacity(64), ids: HashTable::with_capacity(64) }
    }
}

impl<T: Hash + Eq> Interner<T> {
    /// The value's id, and whether it is new.
    #[inline(always)]
    pub fn intern(&mut self, value: T) -> (u32, bool) {
        let values = &mut self.values;
        let is_same = |id: &u32| values[*id as usize] == value;
        let rehash = |id: &u32| FxBuildHasher.hash_one(&values[*id as usize]);
        match self.ids.entry(FxBuildHasher.hash_one(&value), is_same, rehash) {
            Entry::Occupied(known) => (*known.get(), false),
            Entry::Vacant(place) => {
                let id = values.len() as u32;
                place.insert(id);
                values.push(value);
                (id, true)
            }
        }
    }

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
