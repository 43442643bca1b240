//! The Windup solver: a breadth-first search that makes its moves with the real rules.
//!
//! The search goes one *layer* at a time, where layer `n` is the states that are first reached in `n` moves.
//! States are numbered in the order in which they are found, so a layer is a range of ids.

use std::ops::Range;

use super::level::{State, WindupLevel};
use super::rules::{Outcome, step};
use crate::games::grid::Dir;
use crate::games::search::{BudgetMeter, GaveUp, Interner};

/// What the budget is charged for a state and its [`Node`].
const BYTES_PER_STATE: usize = 144;
/// What the budget is charged for each piece, if a state has too many to hold them inline.
const BYTES_PER_PIECE: usize = 12;

/// A shortest win.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub moves: Vec<Dir>,
    /// How many different sequences of moves win as quickly, this one included.
    pub shortest_count: u32,
}

/// Finds the first shortest win from the state `from`. `Ok(None)` proves that there is no win in `max_moves`.
pub fn solve(
    level: &WindupLevel,
    from: &State,
    max_moves: u32,
    meter: &mut BudgetMeter,
) -> Result<Option<Solution>, GaveUp> {
    let mut search = Search::new(level, from);
    for move_count in 1..=max_moves {
        let solution = search.expand_layer(max_moves - move_count, meter)?;
        if solution.is_some() || search.layer.is_empty() {
            return Ok(solution);
        }
    }
    Ok(None)
}

struct Search<'a> {
    level: &'a WindupLevel,
    states: Interner<State>,
    /// How each state was reached, indexed by the state's id.
    nodes: Vec<Node>,
    /// The ids of the states to expand next.
    layer: Range<u32>,
    bytes_per_state: usize,
}

/// How the search reached a state.
struct Node {
    /// The state from which this one was first reached, and the move from there. The start has none.
    parent: Option<(u32, Dir)>,
    /// How many shortest sequences of moves lead here.
    path_count: u32,
}

impl<'a> Search<'a> {
    fn new(level: &'a WindupLevel, start: &State) -> Self {
        let mut states = Interner::default();
        states.intern(start.clone());

        let piece_count = start.pieces.len();
        let heap_bytes = if piece_count > State::INLINE_PIECES { BYTES_PER_PIECE * piece_count } else { 0 };
        Self {
            level,
            states,
            nodes: vec![Node { parent: None, path_count: 1 }],
            layer: 0..1,
            bytes_per_state: BYTES_PER_STATE + heap_bytes,
        }
    }

    /// Tries every move from every state of the current layer, and returns the first win among them.
    /// The new states become the next layer. `moves_left` is how many more moves may follow these.
    fn expand_layer(&mut self, moves_left: u32, meter: &mut BudgetMeter) -> Result<Option<Solution>, GaveUp> {
        let mut first_win: Option<Solution> = None;
        for id in self.layer.clone() {
            let path_count = self.nodes[id as usize].path_count;
            for dir in Dir::ALL {
                match step(self.level, &self.states[id], dir, |_, _| {}) {
                    Ok((_, Outcome::Won)) => {
                        let win = first_win
                            .get_or_insert_with(|| Solution { moves: self.path(id, dir), shortest_count: 0 });
                        win.shortest_count = win.shortest_count.saturating_add(path_count);
                    }
                    // Store a state only if it may be expanded. After a win, the rest of the layer is searched
                    // just to count the other wins.
                    Ok((next, Outcome::Playing)) if first_win.is_none() && moves_left > 0 => {
                        self.add_state(next, Node { parent: Some((id, dir)), path_count }, meter);
                    }
                    _ => {}
                }
            }
            meter.charge_tries(Dir::ALL.len());
            meter.check()?;
        }
        self.layer = self.layer.end..self.states.len();
        Ok(first_win)
    }

    /// Adds a state to the next layer. If it is already in that layer, counts the further paths to it.
    #[inline(always)]
    fn add_state(&mut self, state: State, node: Node, meter: &mut BudgetMeter) {
        let (id, is_new) = self.states.intern(state);
        if is_new {
            self.nodes.push(node);
            meter.charge_bytes(self.bytes_per_state);
        } else if id >= self.layer.end {
            let known = &mut self.nodes[id as usize];
            known.path_count = known.path_count.saturating_add(node.path_count);
        }
    }

    /// Returns the moves from the start to the state `id`, followed by `last_move`.
    fn path(&self, mut id: u32, last_move: Dir) -> Vec<Dir> {
        let mut moves = vec![last_move];
        while let Some((parent, dir)) = self.nodes[id as usize].parent {
            moves.push(dir);
            id = parent;
        }
        moves.reverse();
        moves
    }
}
