//! Everywhere that a window can walk to from a node.

use std::ops::Range;

use super::graph::{Graph, NodeId};
use super::pruning::Pruning;
use super::settings::NONE;
use crate::games::salo::level::Color;

/// A node that can be walked to.
#[derive(Clone, Copy)]
pub struct Stop {
    pub node: NodeId,
    /// It is false if a blue save one step sooner keeps the same, and leaves the window free to take that step.
    pub has_new_blue_save: bool,
}

#[derive(Clone)]
struct Walk {
    /// A range of [`Walks::stops`], which starts at `NONE` until it is worked out.
    stops: Range<u32>,
    can_leave: bool,
    /// The one node that stands for all those that it can walk to and back from.
    same: NodeId,
    /// The last node whose stops were being listed when this one was met.
    met_from: NodeId,
}

const UNWALKED: Walk = Walk { stops: NONE..NONE, can_leave: false, same: NONE, met_from: NONE };

pub struct Walks {
    pub stops: Vec<Stop>,
    walks: Vec<Walk>,
    pruning: Pruning,
}

impl Walks {
    pub fn new(pruning: Pruning) -> Self {
        Self { stops: Vec::new(), walks: Vec::new(), pruning }
    }

    /// A range of `stops`, the nearest first.
    #[inline]
    pub fn from<const N: usize>(&mut self, graph: &mut Graph<N>, node: NodeId) -> Range<u32> {
        if self.walks.get(node as usize).is_none_or(|walk| walk.stops.start == NONE) {
            self.list_stops(graph, node);
        }
        self.walks[node as usize].stops.clone()
    }

    /// Whether the window can walk to the door and open it.
    #[inline]
    pub fn can_leave<const N: usize>(&mut self, graph: &mut Graph<N>, node: NodeId) -> bool {
        self.from(graph, node);
        self.walks[node as usize].can_leave
    }

    /// Nodes that can walk to each other can do all the same things, so a state holds only one of them.
    #[inline]
    pub fn same<const N: usize>(&mut self, graph: &mut Graph<N>, node: NodeId) -> NodeId {
        if self.pruning.changes_are_one_way {
            return node;
        }
        if self.walks.get(node as usize).is_none_or(|walk| walk.same == NONE) {
            self.merge_round_trips(graph, node);
        }
        self.walks[node as usize].same
    }

    fn list_stops<const N: usize>(&mut self, graph: &mut Graph<N>, start: NodeId) {
        let first = self.stops.len();
        self.meet(start, Stop { node: start, has_new_blue_save: true });
        let (mut next, mut can_leave) = (first, false);
        while let Some(&Stop { node, .. }) = self.stops.get(next) {
            can_leave |= graph.wins(node);
            for index in graph.steps_from(node) {
                let later = graph.steps[index as usize];
                let saves_anywhere = graph.save_cells(node, Color::Blue) == graph.nodes[node].cells;
                let has_new_blue_save = !saves_anywhere || graph.kept(node) != graph.kept(later);
                self.meet(start, Stop { node: later, has_new_blue_save });
            }
            next += 1;
        }
        graph.settings.unpaid += 8 * (next - first);
        let walk = &mut self.walks[start as usize];
        (walk.stops, walk.can_leave) = (first as u32..next as u32, can_leave);
    }

    fn meet(&mut self, start: NodeId, stop: Stop) {
        if self.walks.len() <= stop.node as usize {
            self.walks.resize(stop.node as usize + 1, UNWALKED);
        }
        if std::mem::replace(&mut self.walks[stop.node as usize].met_from, start) != start {
            self.stops.push(stop);
        }
    }

    fn merge_round_trips<const N: usize>(&mut self, graph: &mut Graph<N>, start: NodeId) {
        let stops = self.from(graph, start);
        self.walks[start as usize].same = start;
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for stop in stops.clone() {
                let node = self.stops[stop as usize].node;
                let leads_back = |index: u32, graph: &Graph<N>| {
                    self.walks[graph.steps[index as usize] as usize].same == start
                };
                if self.walks[node as usize].same == NONE
                    && graph.steps_from(node).any(|index| leads_back(index, graph))
                {
                    self.walks[node as usize].same = start;
                    changed = true;
                }
            }
            graph.meter.tried(stops.len());
        }
    }
}
