//! A* by acts, for a fixed number of windows.

use super::bound::{Bound, NEVER};
use super::expand::{Allowed, Shape, State, expand};
use super::graph::{FRESH, Graph, UNKNOWN};
use crate::games::search::{GaveUp, Interner};

/// A state with how it was reached.
const STATE_BYTES: usize = 52;

struct Reached {
    parent: u32,
    acts: u32,
    allowed: Allowed,
    waiting: bool,
}

/// The sorted states of a cheapest win within `max_acts`, from `root` to one that can walk out of the door.
pub fn search<const N: usize>(
    graph: &mut Graph<N>,
    bound: &Bound<N>,
    shape: Shape,
    root: State,
    max_acts: u32,
) -> Result<Option<Vec<State>>, GaveUp> {
    let max_acts = max_acts.min(NEVER - 1);
    let first = estimate(graph, bound, shape, &root);
    if first > max_acts {
        return Ok(None);
    }
    let mut states = Interner::default();
    states.intern(root.sorted(shape));
    let mut all_reached = vec![Reached { parent: 0, acts: 0, allowed: Allowed::ALL, waiting: true }];
    // One stack for each total from `first` up. Newest first means deepest first, which finds the win soonest.
    let mut stacks = vec![vec![0]];
    let mut lowest = 0;
    while let Some(stack) = stacks.get_mut(lowest) {
        let Some(id) = stack.pop() else {
            *stack = Vec::new();
            lowest += 1;
            continue;
        };
        let reached = &mut all_reached[id as usize];
        if !std::mem::take(&mut reached.waiting) {
            continue;
        }
        let (state, so_far, allowed) = (states[id], reached.acts, reached.allowed);
        if state.windows[..shape.windows].iter().chain(&[FRESH]).any(|node| graph.can_leave(*node)) {
            let ids =
                std::iter::successors(Some(id), |id| (*id != 0).then(|| all_reached[*id as usize].parent));
            let mut path: Vec<State> = ids.map(|id| states[id]).collect();
            path.reverse();
            return Ok(Some(path));
        }
        expand(graph, shape, &state, allowed, &mut |graph, edge, next| {
            graph.meter.tried(1);
            let acts = so_far + edge.acts();
            let total = acts + estimate(graph, bound, shape, &next);
            if total > max_acts {
                return;
            }
            let sorted = next.sorted(shape);
            let found =
                Reached { parent: id, acts, allowed: allowed.after(&edge, &next, &sorted), waiting: true };
            let (next_id, is_new) = states.intern(sorted);
            if is_new {
                graph.meter.store(STATE_BYTES);
                all_reached.push(found);
            } else {
                let known = &mut all_reached[next_id as usize];
                let merged = known.allowed.or(found.allowed);
                if acts < known.acts {
                    *known = found;
                } else if acts == known.acts && merged != known.allowed {
                    (known.allowed, known.waiting) = (merged, true);
                } else {
                    return;
                }
            }
            let index = (total.saturating_sub(first) as usize).max(lowest);
            stacks.resize_with(stacks.len().max(index + 1), Vec::new);
            stacks[index].push(next_id);
        });
        graph.meter.check()?;
    }
    Ok(None)
}

/// The winning line starts in some window, in a fresh one, or with a load.
#[inline]
pub fn estimate<const N: usize>(graph: &mut Graph<N>, bound: &Bound<N>, shape: Shape, state: &State) -> u32 {
    let cell = state.slots[0].cell;
    let mut least = bound.acts(graph, FRESH, cell);
    for node in &state.windows[..shape.windows] {
        least = least.min(bound.acts(graph, *node, cell));
    }
    for slot in state.slots[..shape.slots].iter().filter(|slot| slot.kept != UNKNOWN) {
        let loaded = graph.standing(slot.kept, slot.cell);
        least = least.min(1 + bound.acts(graph, loaded, cell));
    }
    least
}
