//! A* by acts, for a fixed number of windows.

use rustc_hash::FxHashMap;

use super::bound::{Estimate, NEVER};
use super::cells::Cells;
use super::expand::Space;
use super::settings::NONE;
use super::state::{State, States};
use crate::games::search::{GaveUp, Interner};

/// What to do after the first win.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rivals {
    Ignore,
    /// Looks for others that are as good, for a short while.
    Sample,
    FindAll,
}

/// A move here stands for many cells, and costs about as much as this many tries elsewhere.
const TRIES_PER_MOVE: usize = 3;

/// How many more moves a sample may try.
const SAMPLE_TRIES: u64 = 2_000;

pub enum Ended<const N: usize> {
    Won(Wins<N>),
    NoWin,
    OutOfAllowance,
}

/// The cheapest wins, as sorted states with the acts that it takes to reach them.
pub struct Wins<const N: usize> {
    /// The door included.
    pub acts: u32,
    /// From the root to the first win that was found.
    pub first: Vec<(States<N>, u32)>,
    /// The cells with which each state is on the way to any that was found.
    pub all: FxHashMap<(State, u32), Cells<N>>,
}

/// A state, with those of the slot's cells that it had not been reached with so cheaply before.
#[derive(Clone, Copy)]
struct Visit<const N: usize> {
    state: u32,
    cells: Cells<N>,
    acts: u32,
    parent: u32,
    /// The same state's visit before this one.
    earlier: u32,
}

struct Search<const N: usize> {
    states: Interner<State>,
    /// For each state, its latest visit.
    latest: Vec<u32>,
    visits: Vec<Visit<N>>,
    /// A visit, and another parent from which it is as cheap.
    ties: Vec<(u32, u32)>,
    /// The waiting visits, by their estimated total. Newest first means deepest first, which finds a win soonest.
    stacks: Vec<Vec<u32>>,
    lowest: u32,
    max_acts: u32,
    afresh: Estimate<N>,
    rivals: Rivals,
}

/// It stops early if the meter comes to `until` states before any win.
pub fn search<const N: usize>(
    space: &mut Space<N>,
    root: States<N>,
    max_acts: u32,
    rivals: Rivals,
    until: u64,
) -> Result<Ended<N>, GaveUp> {
    let (states, latest, visits, ties, stacks) = Default::default();
    let (max_acts, afresh) = (max_acts.min(NEVER - 1), space.estimate_afresh());
    let mut search = Search { states, latest, visits, ties, stacks, lowest: 0, max_acts, afresh, rivals };
    search.reach(space, root, 0, NONE);
    let (mut wins, mut successors, mut tries_since_win) = (Vec::new(), Vec::new(), 0);
    while let Some((id, states, acts)) = search.next() {
        if space.is_won(&states.state) {
            wins.push(id);
            search.max_acts = acts + 1;
        } else {
            space.expand(&states, &mut successors);
            space.graph.meter.tried(TRIES_PER_MOVE * successors.len());
            for (edge, next) in &successors {
                search.reach(space, *next, acts + edge.acts(), id);
            }
        }
        let spent = space.graph.check();
        if wins.is_empty() || rivals == Rivals::FindAll {
            spent?;
        }
        if wins.is_empty() && space.graph.meter.states() > until {
            return Ok(Ended::OutOfAllowance);
        }
        tries_since_win += if wins.is_empty() { 0 } else { successors.len() as u64 + 1 };
        let is_enough = match rivals {
            Rivals::Ignore => !wins.is_empty(),
            Rivals::Sample => tries_since_win > SAMPLE_TRIES,
            Rivals::FindAll => false,
        };
        if is_enough {
            break;
        }
    }
    Ok(if wins.is_empty() { Ended::NoWin } else { Ended::Won(search.ways_to(wins)) })
}

impl<const N: usize> Search<N> {
    fn next(&mut self) -> Option<(u32, States<N>, u32)> {
        while self.lowest <= self.max_acts {
            let stack = self.stacks.get_mut(self.lowest as usize)?;
            let Some(id) = stack.pop() else {
                *stack = Vec::new();
                self.lowest += 1;
                continue;
            };
            let Visit { state, mut cells, acts, .. } = self.visits[id as usize];
            // Later visits may have been cheaper.
            let mut later = self.latest[state as usize];
            while later != id {
                let visit = &self.visits[later as usize];
                cells = if visit.acts < acts { cells.without(visit.cells) } else { cells };
                later = visit.earlier;
            }
            if !cells.is_empty() {
                return Some((id, States { state: self.states[state], cells }, acts));
            }
        }
        None
    }

    #[inline]
    fn reach(&mut self, space: &mut Space<N>, states: States<N>, acts: u32, parent: u32) {
        let estimate = space.estimate(&states, self.afresh);
        let total = acts + estimate.acts;
        let mut cells = if total == self.max_acts { states.cells & estimate.ready } else { states.cells };
        if total > self.max_acts || cells.is_empty() {
            return;
        }
        let (state, is_new) = self.states.intern(space.sorted(states.state));
        if is_new {
            self.latest.push(NONE);
            space.graph.settings.unpaid += 56;
        }
        let mut earlier = self.latest[state as usize];
        while earlier != NONE && !cells.is_empty() {
            let visit = &self.visits[earlier as usize];
            space.graph.meter.tried(1);
            if visit.acts == acts && self.rivals != Rivals::Ignore && visit.cells.meets(cells) {
                self.ties.push((earlier, parent));
                space.graph.settings.unpaid += 8;
            }
            cells = if visit.acts <= acts { cells.without(visit.cells) } else { cells };
            earlier = visit.earlier;
        }
        for (cells, total) in [(cells & estimate.ready, total), (cells.without(estimate.ready), total + 1)] {
            if !cells.is_empty() {
                let (id, total) = (self.visits.len() as u32, total.max(self.lowest) as usize);
                let earlier = std::mem::replace(&mut self.latest[state as usize], id);
                self.visits.push(Visit { state, cells, acts, parent, earlier });
                space.graph.settings.unpaid += 8 * N + 20;
                self.stacks.resize_with(self.stacks.len().max(total + 1), Vec::new);
                self.stacks[total].push(id);
            }
        }
    }

    fn ways_to(mut self, wins: Vec<u32>) -> Wins<N> {
        let visit = |id: u32| self.visits.get(id as usize);
        let back = std::iter::successors(visit(wins[0]), |later| visit(later.parent));
        let mut first: Vec<_> = back
            .map(|visit| (States { state: self.states[visit.state], cells: visit.cells }, visit.acts))
            .collect();
        first.reverse();

        // Each visit's ties, as a list that runs through `ties` itself.
        let mut last_tie = vec![NONE; self.visits.len()];
        for (index, (id, _)) in self.ties.iter_mut().enumerate() {
            *id = std::mem::replace(&mut last_tie[*id as usize], index as u32);
        }
        let (mut all, mut is_met, mut waiting) = (FxHashMap::default(), vec![false; self.visits.len()], wins);
        while let Some(id) = waiting.pop() {
            if id == NONE || std::mem::replace(&mut is_met[id as usize], true) {
                continue;
            }
            let Visit { state, cells, acts, parent, .. } = self.visits[id as usize];
            let known = all.entry((self.states[state], acts)).or_insert(Cells::NONE);
            *known = *known | cells;
            let tie = |index: u32| self.ties.get(index as usize);
            let ties = std::iter::successors(tie(last_tie[id as usize]), |(earlier, _)| tie(*earlier));
            waiting.extend(ties.map(|(_, parent)| *parent).chain([parent]));
        }
        Wins { acts: self.max_acts, first, all }
    }
}
