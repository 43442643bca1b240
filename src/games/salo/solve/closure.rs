//! All that could happen with no limit on windows.
//!
//! A spare window can then wait in any node, so whatever can be saved as blue can be paired with any cell that can
//! be saved as red. What can be saved only as red comes with the saver's own cells.

use super::cells::Cells;
use super::graph::{Graph, NodeId};
use super::settings::KeptId;
use crate::games::salo::level::Color;
use crate::games::search::GaveUp;

/// Loading `kept` with any of `cells` gives `node`.
pub struct Load<const N: usize> {
    pub kept: KeptId,
    pub cells: Cells<N>,
    pub node: NodeId,
}

/// The cells that a kept state can be paired with.
#[derive(Clone, Copy)]
struct Pairing<const N: usize> {
    with_any: bool,
    own: Cells<N>,
    /// Those whose loads are listed.
    listed: Cells<N>,
}

pub struct Closure<const N: usize> {
    pub loads: Vec<Load<N>>,
    /// Every cell that a slot could hold.
    cells: Cells<N>,
    pairings: Vec<Pairing<N>>,
    visited: NodeId,
}

impl<const N: usize> Closure<N> {
    /// `saved` is what the slots hold already.
    pub fn new(graph: &Graph<N>, saved: &[(KeptId, Cells<N>)]) -> Self {
        let mut closure = Self { loads: Vec::new(), cells: Cells::NONE, pairings: Vec::new(), visited: 0 };
        for side in &graph.settings.level.sides {
            closure.cells.insert(graph.settings.stride.cell(side.start));
        }
        for (kept, cells) in saved {
            closure.add(*kept, *cells, false);
        }
        closure
    }

    pub fn kept_states(&self) -> usize {
        self.pairings.len()
    }

    fn add(&mut self, kept: KeptId, cells: Cells<N>, with_any: bool) {
        if self.pairings.len() <= kept as usize {
            self.pairings.resize(
                kept as usize + 1,
                Pairing { with_any: false, own: Cells::NONE, listed: Cells::NONE },
            );
        }
        let pairing = &mut self.pairings[kept as usize];
        pairing.with_any |= with_any;
        pairing.own = pairing.own | cells;
        self.cells = self.cells | cells;
    }

    /// Goes on until it has visited every node, which it reports, or the meter has counted `until` states.
    pub fn explore(&mut self, graph: &mut Graph<N>, until: u64) -> Result<bool, GaveUp> {
        loop {
            while self.visited < graph.nodes.len() {
                let node = self.visited;
                graph.steps_from(node);
                graph.deeds_from(node);
                let saves_as_blue = !graph.save_cells(node, Color::Blue).is_empty();
                self.add(graph.kept(node), graph.save_cells(node, Color::Red), saves_as_blue);
                self.visited += 1;
                graph.check()?;
                if graph.meter.states() > until {
                    return Ok(false);
                }
            }
            for kept in 0..self.pairings.len() {
                self.list_loads(graph, kept as KeptId);
                graph.check()?;
                if graph.meter.states() > until {
                    return Ok(false);
                }
            }
            if self.visited == graph.nodes.len() {
                return Ok(true);
            }
        }
    }

    fn list_loads(&mut self, graph: &mut Graph<N>, kept: KeptId) {
        let pairing = &mut self.pairings[kept as usize];
        let new = if pairing.with_any { self.cells } else { pairing.own }.without(pairing.listed);
        pairing.listed = pairing.listed | new;
        graph.meter.tried(1);
        for side in graph.settings.level.each_side().filter(|_| !new.is_empty()) {
            let setting = graph.settings.after_load(kept, side);
            let mut left = new & graph.settings.map(setting).ground;
            while let Some((node, cells)) = graph.first_class(setting, left) {
                self.loads.push(Load { kept, cells, node });
                graph.settings.unpaid += 8 * N + 8;
                left = left.without(cells);
            }
        }
    }
}
