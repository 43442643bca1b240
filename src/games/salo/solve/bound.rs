//! A lower bound on the acts that are still needed, from an easier game.
//!
//! Every win has a *line*: the uses, saves and loads that carry the red state to the door. Other acts only
//! supply cells. In the easier game just the line is played, and a helper will put any cell that could ever be
//! saved into the slot for one act (for nothing, where several slots could be holding cells ready). Any real win
//! is a win there for no more acts. So that game's exact cost is a consistent bound for A*, and a room that
//! cannot be won there cannot be won with any number of windows.

use super::cells::{Cell, Cells};
use super::graph::{Graph, NodeId, ThingsId};
use crate::games::salo::level::Color;
use crate::games::search::GaveUp;

pub const NEVER: u32 = u32::MAX / 2;

/// The easier game costs `acts` while the slot holds one of the `ready` cells, and one more otherwise.
#[derive(Clone, Copy, PartialEq)]
struct Estimate<const N: usize> {
    acts: u32,
    ready: Cells<N>,
}

impl<const N: usize> Estimate<N> {
    const NEVER: Self = Self { acts: NEVER, ready: Cells::ALL };

    fn lower_to(&mut self, acts: u32, ready: Cells<N>) {
        if acts < self.acts {
            *self = Self { acts, ready };
        } else if acts == self.acts {
            self.ready = self.ready | ready;
        }
    }

    fn with(&self, cell: Cell) -> u32 {
        self.acts + u32::from(!self.ready.contains(cell))
    }
}

pub struct Bound<const N: usize> {
    /// One for each node, or none at all if the easier game was too big to solve.
    estimates: Vec<Estimate<N>>,
}

impl<const N: usize> Bound<N> {
    /// `slots` are the cells and things that have been saved already.
    pub fn new(graph: &mut Graph<N>, slots: &[(Cell, ThingsId)]) -> Result<Self, GaveUp> {
        let estimates = match Closure::explore(graph, slots)? {
            Some(closure) => closure.estimates(graph)?,
            None => Vec::new(),
        };
        Ok(Self { estimates })
    }

    /// The bound for a line that runs through `node`, while the slot holds `cell`.
    #[inline]
    pub fn acts(&self, graph: &Graph<N>, node: NodeId, cell: Cell) -> u32 {
        match self.estimates.get(node as usize) {
            Some(estimate) => estimate.with(cell),
            None => switches_to_use(graph, node) + 1,
        }
    }
}

/// The cruder bound: each switch that is off must be used, unless a load would turn it back on.
fn switches_to_use<const N: usize>(graph: &Graph<N>, node: NodeId) -> u32 {
    let things = &graph.things[graph.nodes[node].things];
    let switches = graph.level.switches.iter().enumerate();
    switches.filter(|(index, s)| !(things.switch_on(*index) || s.on && s.color == Color::Blue)).count() as u32
}

/// All that can be saved with unlimited windows. Any of the cells can then be paired with any of the states.
struct Closure<const N: usize> {
    cells: Cells<N>,
    kept: Vec<ThingsId>,
}

impl<const N: usize> Closure<N> {
    /// Visits every node that any search could. It may spend a third of the budget, and is `None` past that.
    fn explore(graph: &mut Graph<N>, slots: &[(Cell, ThingsId)]) -> Result<Option<Self>, GaveUp> {
        let allowance = graph.meter.states() + graph.meter.limit() / 3;
        let mut closure = Self { cells: Cells::NONE, kept: Vec::new() };
        let mut is_kept = Vec::new();
        let mut add = |closure: &mut Self, cells: Cells<N>, kept: ThingsId| {
            closure.cells = closure.cells | cells;
            is_kept.resize(is_kept.len().max(kept as usize + 1), false);
            if !std::mem::replace(&mut is_kept[kept as usize], true) {
                closure.kept.push(kept);
            }
        };
        for (cell, kept) in slots {
            add(&mut closure, Cells::one(*cell), *kept);
        }
        let mut visited = 0;
        while visited < graph.nodes.len() {
            while visited < graph.nodes.len() {
                let links = graph.links(visited);
                add(&mut closure, graph.nodes[visited].cells, links.kept);
                visited += 1;
                graph.meter.check()?;
                if graph.meter.states() > allowance {
                    return Ok(None);
                }
            }
            for kept in &closure.kept {
                let loads = closure.cells.iter().map(|cell| graph.standing(*kept, cell)).count();
                graph.meter.tried(loads);
                graph.meter.check()?;
                if graph.meter.states() > allowance {
                    return Ok(None);
                }
            }
        }
        Ok(Some(closure))
    }

    /// Lowers every node's estimate, round after round, until none changes.
    fn estimates(&self, graph: &mut Graph<N>) -> Result<Vec<Estimate<N>>, GaveUp> {
        let mut estimates = vec![Estimate::NEVER; graph.nodes.len() as usize];
        // For each kept state, the cost after loading it, and the cells at which that is least.
        let mut loaded = vec![Estimate::NEVER; graph.things.len() as usize];
        let cells_are_free = graph.level.slots > 1;
        let mut changed = true;
        while std::mem::take(&mut changed) {
            // Nodes mostly lead to later ones, so going backwards needs few rounds.
            for node in (0..graph.nodes.len()).rev() {
                let links = graph.links(node);
                let mut best = estimates[node as usize];
                if links.wins {
                    best.lower_to(1, Cells::ALL);
                }
                if let Some(later) = links.later {
                    best.lower_to(estimates[later as usize].acts, estimates[later as usize].ready);
                }
                for index in links.uses {
                    let used = &estimates[graph.uses[index as usize].1 as usize];
                    best.lower_to(used.acts + 1, used.ready);
                }
                // A save and a load. Standing in a good cell, a red save needs no help from the slot.
                let load = &loaded[links.kept as usize];
                let unaided = cells_are_free || !(load.ready & graph.nodes[node].cells).is_empty();
                best.lower_to(load.acts + 2, if unaided { Cells::ALL } else { load.ready });
                changed |= best != estimates[node as usize];
                estimates[node as usize] = best;
            }
            for kept in &self.kept {
                for cell in self.cells.iter() {
                    let acts = estimates[graph.standing(*kept, cell) as usize].with(cell);
                    loaded[*kept as usize].lower_to(acts, Cells::one(cell));
                }
            }
            graph.meter.tried(estimates.len() * N);
            graph.meter.check()?;
        }
        Ok(estimates)
    }
}
