//! The heuristic that counts the acts that any win must still make, and needs no search.
//!
//! It adds up three kinds of act. No act is of two kinds, so the sum never overestimates:
//!
//! 1. Opening the door.
//! 2. One use of each lever, button and timer that is off, or that a load will turn off.
//! 3. The pushes, saves and loads that it takes to hold the plates, from `plates/`. A load on another side brings
//!    other crates, so a main line with loads in a room with sides counts only the changes of side.
//!
//! A load changes all of this, so it counts twice: for a main line with no load, and for one with any.
//!
//! Sets of switches and sets of sides are bit masks here.

use super::plates::Plates;
use super::{DOOR_ACTS, SAVE_AND_LOAD_ACTS, UNWINNABLE};
use crate::games::salo::level::{Color, SwitchKind};
use crate::games::salo::solve::NO_ID;
use crate::games::salo::solve::window::{NodeId, Terrain, WindowGraph};

/// The counts for each node, which are made when they are first asked for.
pub struct CountedCosts {
    /// Indexed by side.
    plates: Vec<Plates>,
    /// Indexed by `NodeId`, and grown on demand.
    counts: Vec<Counts>,
}

/// The bounds for one node. Each is `NO_ID` until it is computed.
#[derive(Clone, Copy)]
struct Counts {
    without_load: u32,
    with_load: u32,
}

impl CountedCosts {
    pub fn new<const N: usize>(graph: &WindowGraph<N>) -> Self {
        let plates = graph.level().side_indexes().map(|side| Plates::new(graph, side)).collect();
        Self { plates, counts: Vec::new() }
    }

    /// Returns a lower bound on the cost of a main line that starts in `node`, and has no load unless `may_load`.
    // Inlining this would slow A* in the many rooms that use the relaxed heuristic instead.
    #[inline(never)]
    pub fn cost<const N: usize>(&mut self, graph: &mut WindowGraph<N>, node: NodeId, may_load: bool) -> u32 {
        let index = node as usize;
        if self.counts.len() <= index {
            self.counts.resize(index + 1, Counts { without_load: NO_ID, with_load: NO_ID });
        }
        if self.counts[index].without_load == NO_ID {
            self.counts[index].without_load = self.count_without_load(graph, node);
        }
        if !may_load {
            return self.counts[index].without_load;
        }
        if self.counts[index].with_load == NO_ID {
            self.counts[index].with_load = self.count_with_load(graph, node);
        }
        self.counts[index].without_load.min(self.counts[index].with_load)
    }

    fn count_without_load<const N: usize>(&self, graph: &mut WindowGraph<N>, node: NodeId) -> u32 {
        let board = graph.nodes[node].board;
        let side = graph.boards.info(board).side;
        let (off, uses) = switches_that_are_off(graph, |index| graph.boards.is_switch_on(board, index));
        if side_changes_to_visit(&graph.boards.terrains, side, 1 << side, off).is_none() {
            return UNWINNABLE;
        }
        let plate_acts = self.plates[usize::from(side)].min_acts_without_load(graph, node);
        UNWINNABLE.min(DOOR_ACTS + uses + plate_acts)
    }

    fn count_with_load<const N: usize>(&self, graph: &mut WindowGraph<N>, node: NodeId) -> u32 {
        let level = graph.level();
        let board = graph.nodes[node].board;
        let side = graph.boards.info(board).side;
        let (off, uses) = switches_that_are_off(graph, |index| match level.switches[index].color {
            Color::Red => graph.boards.is_switch_on(board, index),
            Color::Blue => level.switches[index].on,
        });
        let Some(side_changes) = min_side_changes(&graph.boards.terrains, side, off) else {
            return UNWINNABLE;
        };

        let other_acts =
            if Color::ALL.iter().all(|color| graph.boards.terrain(board).save_cells(*color).is_empty()) {
                UNWINNABLE
            } else if level.has_several_sides() {
                SAVE_AND_LOAD_ACTS * side_changes.max(1)
            } else {
                self.plates[usize::from(side)].min_acts_with_load(graph, node)
            };
        UNWINNABLE.min(DOOR_ACTS + uses + other_acts)
    }
}

/// Returns the switches that `is_on` rejects, and how many of them must be used by hand.
fn switches_that_are_off<const N: usize>(
    graph: &WindowGraph<N>,
    is_on: impl Fn(usize) -> bool,
) -> (u16, u32) {
    let mut off = 0;
    let mut uses = 0;
    for (index, switch) in graph.level().switches.iter().enumerate() {
        if !is_on(index) {
            off |= 1 << index;
            uses += u32::from(switch.kind != SwitchKind::Plate);
        }
    }
    (off, uses)
}

/// Returns how often the main line must change sides to operate all of `switches` and end at a door, or `None` if
/// that is impossible. It tries every set of sides that the line could visit, of which there are at most 15.
fn min_side_changes<const N: usize>(terrains: &[Terrain<N>], start_side: u8, switches: u16) -> Option<u32> {
    let side_sets = 1..1 << terrains.len();
    side_sets.filter_map(|visited| side_changes_to_visit(terrains, start_side, visited, switches)).min()
}

/// Returns how many changes of side it takes to visit exactly the sides in `visited` and end at a door. Returns
/// `None` if those sides leave out the start, every door, or one of `switches`.
fn side_changes_to_visit<const N: usize>(
    terrains: &[Terrain<N>],
    start_side: u8,
    visited: u8,
    switches: u16,
) -> Option<u32> {
    let mut operable_switches = 0;
    let mut sides_with_doors = 0_u8;
    for (side, terrain) in terrains.iter().enumerate() {
        if visited >> side & 1 == 1 {
            operable_switches |= terrain.operable_switches;
            sides_with_doors |= u8::from(!terrain.beside_door.is_empty()) << side;
        }
    }

    let start = 1 << start_side;
    if visited & start == 0 || sides_with_doors == 0 || switches & !operable_switches != 0 {
        return None;
    }
    let must_come_back = sides_with_doors == start && visited != start;
    Some(visited.count_ones() - 1 + u32::from(must_come_back))
}
