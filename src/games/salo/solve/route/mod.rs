//! Turns the cheapest wins into moves that a player can follow.
//!
//! A* counts only acts, and leaves undecided which cell each act is made in. Any choice would win, but a needless
//! detour in a hint would mislead the player. So among the wins with the fewest acts, this module prefers the
//! one with the fewest changes of window, and then the fewest steps.
//!
//! - `dag.rs` rebuilds the cheapest wins as a graph of paths from the root.
//! - `plan.rs` works backwards through that graph, to choose a path and the cell of each act.
//! - `distances.rs` measures the walks between acts.
//! - `playback.rs` plays the chosen plan through the real rules, and records the moves.

mod dag;
mod distances;
mod plan;
mod playback;

pub use dag::WinDag;

use super::space::StateSpace;
use crate::games::salo::moves::{Replay, RoomState, Turn};
use plan::Planner;

/// Limits the work of planning a route, which grows with the DAG's width times the number of cells in the room.
const MAX_WIDTH_TIMES_CELLS: usize = 1_500;

/// A smaller room is counted as having this many cells, so that its DAG does not get very wide.
const MIN_COUNTED_CELLS: usize = 50;

/// Returns the moves of the best route through `dag`, starting from `room_state`.
///
/// The moves are played through the real rules. If the rules refuse one, which would be a bug in the solver, this
/// returns `None` rather than a wrong solution.
pub fn best_route<const N: usize>(
    space: &mut StateSpace<N>,
    dag: &WinDag<N>,
    room_state: &RoomState,
) -> Option<Vec<Turn>> {
    let replay = Replay::from_room_state(space.graph.level(), room_state);
    let mut planner = Planner::new(space);
    let best = planner.choose_plan(dag, &replay.windows)?;
    let plans = planner.into_plans();
    playback::play(&mut space.graph, replay, &plans, best)
}

/// Returns how many vertices each layer of a [`WinDag`] may have, for planning a route to stay quick.
pub fn affordable_dag_width<const N: usize>(space: &StateSpace<N>) -> usize {
    let cells = space.graph.boards.terrains[0].ground.iter().count();
    MAX_WIDTH_TIMES_CELLS / cells.max(MIN_COUNTED_CELLS)
}
