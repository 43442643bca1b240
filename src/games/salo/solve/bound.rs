//! A lower bound on the acts that are still needed, from an easier game.
//!
//! Every win has a *line*: the uses, pushes, saves and loads that carry the red state to the door. Other acts only
//! supply cells. In the easier game just the line is played, and a helper will put any cell that could ever be
//! saved into the slot for one act (for nothing, where several slots could be holding cells ready). Any real win
//! is a win there for no more acts. So that game's exact cost is a bound for A*, and a room that cannot be won
//! there cannot be won with any number of windows.

use super::cells::Cells;
use super::closure::{Closure, Load};
use super::crude;
use super::graph::{Graph, NodeId};
use super::pruning::Pruning;
use super::settings::NONE;
use crate::games::salo::level::Color;
use crate::games::search::GaveUp;

pub const NEVER: u32 = u32::MAX / 2;

/// The easier game costs `acts` while the slot holds one of the `ready` cells, and one more otherwise.
#[derive(Clone, Copy, PartialEq)]
pub struct Estimate<const N: usize> {
    pub acts: u32,
    pub ready: Cells<N>,
}

impl<const N: usize> Estimate<N> {
    pub const NEVER: Self = Self::of(NEVER);

    pub const fn of(acts: u32) -> Self {
        Self { acts, ready: Cells::ALL }
    }

    #[inline(always)]
    pub fn lower_to(&mut self, acts: u32, ready: Cells<N>) {
        if acts < self.acts {
            *self = Self { acts, ready };
        } else if acts == self.acts {
            self.ready = self.ready | ready;
        }
    }
}

pub enum Bound<const N: usize> {
    /// For as long as the easier game is too big to solve. It has each node's bound, once that is asked for.
    Crude(Vec<u32>),
    Exact(Solved<N>),
}

pub struct Solved<const N: usize> {
    nodes: Vec<Estimate<N>>,
    /// For each kept state, the cost after loading it, and the cells at which that is least.
    loaded: Vec<Estimate<N>>,
    cells_are_free: bool,
}

impl<const N: usize> Bound<N> {
    /// The closure must have been explored to its end.
    pub fn exact(graph: &mut Graph<N>, closure: &Closure<N>, pruning: Pruning) -> Result<Self, GaveUp> {
        let loaded = vec![Estimate::NEVER; closure.kept_states()];
        let mut solved = Solved { nodes: Vec::new(), loaded, cells_are_free: !pruning.has_one_slot };
        solved.add_new_nodes(graph, &closure.loads)?;
        Ok(Self::Exact(solved))
    }

    /// The bound for a line that runs through `node`.
    #[inline]
    pub fn at(&mut self, graph: &mut Graph<N>, node: NodeId) -> Estimate<N> {
        let solved = match self {
            Self::Exact(solved) => solved,
            Self::Crude(known) => {
                if known.len() <= node as usize {
                    known.resize(node as usize + 1, NONE);
                }
                if known[node as usize] == NONE {
                    known[node as usize] = crude::acts(graph, node).unwrap_or(NEVER);
                }
                return Estimate::of(known[node as usize]);
            }
        };
        // A save pins a window to some of a node's cells. That makes new nodes, but nothing new to load.
        if solved.nodes.len() <= node as usize && solved.add_new_nodes(graph, &[]).is_err() {
            *self = Self::Crude(Vec::new());
            return Estimate::of(1);
        }
        solved.nodes[node as usize]
    }
}

impl<const N: usize> Solved<N> {
    /// Lowers the estimates of the nodes that had none, round after round, until none changes.
    fn add_new_nodes(&mut self, graph: &mut Graph<N>, loads: &[Load<N>]) -> Result<(), GaveUp> {
        let first = self.nodes.len() as NodeId;
        while self.nodes.len() < graph.nodes.len() as usize {
            let node = self.nodes.len() as NodeId;
            graph.steps_from(node);
            graph.deeds_from(node);
            self.nodes.push(if graph.wins(node) { Estimate::of(1) } else { Estimate::NEVER });
            graph.check()?;
        }
        let mut changed = true;
        while std::mem::take(&mut changed) {
            // Nodes mostly lead to later ones, so going backwards needs few rounds.
            for node in (first..graph.nodes.len()).rev() {
                let lowered = self.lowered(graph, node);
                changed |= std::mem::replace(&mut self.nodes[node as usize], lowered) != lowered;
            }
            for Load { kept, cells, node } in loads {
                let Estimate { acts, ready } = self.nodes[*node as usize];
                let loaded = &mut self.loaded[*kept as usize];
                let before = *loaded;
                if ready.meets(*cells) {
                    loaded.lower_to(acts, ready & *cells)
                } else {
                    loaded.lower_to(acts + 1, *cells)
                }
                changed |= *loaded != before;
            }
            graph.meter.tried((self.nodes.len() - first as usize) * N);
            graph.check()?;
        }
        Ok(())
    }

    #[inline]
    fn lowered(&self, graph: &mut Graph<N>, node: NodeId) -> Estimate<N> {
        let mut best = self.nodes[node as usize];
        for index in graph.steps_from(node) {
            let later = &self.nodes[graph.steps[index as usize] as usize];
            best.lower_to(later.acts, later.ready);
        }
        for index in graph.deeds_from(node) {
            let after = &self.nodes[graph.deeds[index as usize].1 as usize];
            best.lower_to(after.acts + 1, after.ready);
        }
        // A save and a load. In a good cell a red save needs no help from the slot, and otherwise it must be blue.
        let load = self.loaded.get(graph.kept(node) as usize).copied().unwrap_or(Estimate::of(1));
        let (red, blue) = (graph.save_cells(node, Color::Red), graph.save_cells(node, Color::Blue));
        if self.cells_are_free || load.ready.meets(red) {
            best.lower_to(load.acts + 2, Cells::ALL);
        } else if !blue.is_empty() {
            best.lower_to(load.acts + 2, load.ready);
        } else {
            best.lower_to(load.acts + 3, Cells::ALL);
        }
        best
    }
}
