//! The cheapest wins, as a directed acyclic graph of paths from the root.
//!
//! A* stores no edges, and its states are canonical, so their windows and slots are renumbered from one state to the
//! next. Moves cannot be read from that. This file expands the root again, without renumbering anything, and follows
//! only the edges into states that A* found to be on the way to a win.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::games::salo::solve::astar::Wins;
use crate::games::salo::solve::space::{Edge, EdgeKind, StateSet, StateSpace};
use crate::games::salo::solve::window::LocalAct;
use crate::games::search::{GaveUp, Interner};

/// The index of the root in [`WinDag::vertices`].
pub const ROOT: usize = 0;

/// What `WinDag::distinct_paths` stores each time that it enters a vertex.
const SEARCH_ENTRY_BYTES: usize = 32;

/// A graph in which every path from the root is a cheapest win.
pub struct WinDag<const N: usize> {
    /// In topological order: every edge leads to a later vertex.
    pub vertices: Vec<Vertex<N>>,
}

/// A set of states on the way to a win.
pub struct Vertex<const N: usize> {
    pub states: StateSet<N>,
    /// Each edge, with the index of the vertex that it leads to. A vertex with no edges is a win.
    pub edges: Vec<(Edge, usize)>,
}

/// One vertex of the path that `WinDag::distinct_paths` is following.
#[derive(Clone, Copy)]
struct Frame {
    vertex: usize,
    /// The id of the sequence of local acts that led here.
    sequence: u32,
    /// How many of the vertex's edges have been tried. The path goes on by the last of them.
    edges_tried: usize,
}

impl<const N: usize> WinDag<N> {
    /// Builds the graph of `wins`, layer by layer, with about `max_width` vertices in each layer at most.
    ///
    /// The first win that A* found is always included, even if its layers are full, so there is always a path.
    pub fn new(space: &mut StateSpace<N>, root: StateSet<N>, wins: &Wins<N>, max_width: usize) -> Self {
        // There are two layers for each number of acts. A restart costs no act but must still lead to a later
        // layer, so the odd layers hold the vertices just after a restart.
        let mut layers: Vec<Vec<usize>> = vec![Vec::new(); 2 * wins.acts as usize];
        layers[0].push(ROOT);
        let mut vertices = vec![Vertex { states: root, edges: Vec::new() }];
        let mut vertex_indexes = FxHashMap::default();

        // The vertex that the first win's path has got to, and the rest of that path.
        let mut first_path_end = ROOT;
        let mut first_path_rest = &wins.first_path[1..];

        let mut successors = Vec::new();
        for layer in 0..layers.len() {
            for source in layers[layer].clone() {
                space.expand(&vertices[source].states, &mut successors);
                for &(edge, states) in &successors {
                    let acts = layer as u32 / 2 + edge.acts();
                    let canonical = space.canonical_state(states.state);
                    let winning_cells = wins.on_any_path.get(&(canonical, acts));
                    if !winning_cells.is_some_and(|cells| cells.intersects(states.cells)) {
                        continue;
                    }

                    let extends_first_path = source == first_path_end
                        && first_path_rest.first().is_some_and(|(next, next_acts)| {
                            next.state == canonical
                                && *next_acts == acts
                                && states.cells.is_superset(next.cells)
                        });
                    let target_layer =
                        2 * acts as usize + usize::from(matches!(edge.kind, EdgeKind::Restart));
                    let target = match vertex_indexes.get(&(states, target_layer)) {
                        Some(known) => *known,
                        None if extends_first_path || layers[target_layer].len() < max_width => {
                            let new = vertices.len();
                            vertices.push(Vertex { states, edges: Vec::new() });
                            vertex_indexes.insert((states, target_layer), new);
                            layers[target_layer].push(new);
                            new
                        }
                        None => continue,
                    };

                    vertices[source].edges.push((edge, target));
                    if extends_first_path {
                        first_path_end = target;
                        first_path_rest = &first_path_rest[1..];
                    }
                }
            }
        }
        Self::without_dead_ends(space, vertices, &layers.concat())
    }

    /// Drops the vertices that lead to no win, and renumbers the rest by `order`, which must be topological.
    fn without_dead_ends(space: &mut StateSpace<N>, mut vertices: Vec<Vertex<N>>, order: &[usize]) -> Self {
        let mut leads_to_win = vec![false; vertices.len()];
        for &index in order.iter().rev() {
            let vertex = &mut vertices[index];
            let is_goal = space.is_goal(&vertex.states.state);
            vertex.edges.retain(|(_, target)| !is_goal && leads_to_win[*target]);
            leads_to_win[index] = is_goal || !vertex.edges.is_empty();
        }

        let survivors: Vec<usize> = order.iter().copied().filter(|index| leads_to_win[*index]).collect();
        let mut new_indexes = vec![0; vertices.len()];
        for (new_index, &old_index) in survivors.iter().enumerate() {
            new_indexes[old_index] = new_index;
        }

        let renumbered = survivors.iter().map(|&old_index| {
            let Vertex { states, edges } = &vertices[old_index];
            let edges = edges.iter().map(|&(edge, target)| (edge, new_indexes[target])).collect();
            Vertex { states: *states, edges }
        });
        Self { vertices: renumbered.collect() }
    }

    /// Returns up to `max_count` paths, each as a graph of its own. No two have the same sequence of local acts.
    pub fn distinct_paths(&self, space: &mut StateSpace<N>, max_count: usize) -> Result<Vec<Self>, GaveUp> {
        let mut paths = Vec::new();
        if self.vertices.is_empty() {
            return Ok(paths);
        }

        // The sequences form a trie. Each is a shorter sequence and one more act, and `None` is the empty one.
        let mut sequences: Interner<Option<(u32, LocalAct)>> = Interner::default();
        let (empty_sequence, _) = sequences.intern(None);
        let mut winning_sequences = FxHashSet::default();

        // Search depth first. Entering a vertex again with the same sequence could find nothing new.
        let mut entered = FxHashSet::default();
        let mut stack = vec![Frame { vertex: ROOT, sequence: empty_sequence, edges_tried: 0 }];
        while paths.len() < max_count {
            let Some(&Frame { vertex, mut sequence, edges_tried }) = stack.last() else { break };
            let edges = &self.vertices[vertex].edges;
            if edges.is_empty() && winning_sequences.insert(sequence) {
                paths.push(self.single_path(&stack));
            }
            let Some(&(edge, target)) = edges.get(edges_tried) else {
                stack.pop();
                continue;
            };
            let top = stack.len() - 1;
            stack[top].edges_tried += 1;

            if let EdgeKind::Local { act, .. } = edge.kind {
                (sequence, _) = sequences.intern(Some((sequence, act)));
            }
            if entered.insert((target, sequence)) {
                stack.push(Frame { vertex: target, sequence, edges_tried: 0 });
                space.graph.record_bytes(SEARCH_ENTRY_BYTES);
            }
            space.graph.check_budget()?;
        }
        Ok(paths)
    }

    /// Returns a graph that has only the path that `stack` has followed.
    fn single_path(&self, stack: &[Frame]) -> Self {
        let mut vertices = Vec::new();
        for (index, frame) in stack.iter().enumerate() {
            let original = &self.vertices[frame.vertex];
            let mut edges = Vec::new();
            if frame.edges_tried > 0 {
                let (edge, _) = original.edges[frame.edges_tried - 1];
                edges.push((edge, index + 1));
            }
            vertices.push(Vertex { states: original.states, edges });
        }
        Self { vertices }
    }
}
