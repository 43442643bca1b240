//! The weak heuristic, which counts the acts that any win must still make, and needs no search.
//!
//! It adds up three kinds of act. No act is of two kinds, so the sum never overestimates:
//!
//! 1. Opening the door.
//! 2. One use of each lever, button and timer that is off.
//! 3. The saves and loads that it takes to visit other sides or, if there are none, the acts that it takes to hold a
//!    plate down. Only one of the two is counted, because the same load could serve both.
//!
//! Sets of switches and sets of sides are bit masks here.

use super::{DOOR_ACTS, SAVE_AND_LOAD_ACTS};
use crate::games::salo::level::{Color, SwitchKind};
use crate::games::salo::solve::window::{BoardId, NodeId, Terrain, WindowGraph};

/// Returns a lower bound on the cost of a main line that starts in `node`, or `None` if it can never win.
pub fn min_acts<const N: usize>(graph: &WindowGraph<N>, node: NodeId) -> Option<u32> {
    let board = graph.nodes[node].board;
    let mut switches_to_use = 0_u16;
    let mut plates_to_press = 0_u16;
    for (index, switch) in graph.level().switches.iter().enumerate() {
        // A blue switch that starts on need not be operated, because any load turns it on again.
        let is_restored_by_load = switch.on && switch.color == Color::Blue;
        if is_restored_by_load || graph.boards.is_switch_on(board, index) {
            continue;
        }
        match switch.kind {
            SwitchKind::Lever | SwitchKind::Button | SwitchKind::Timer(_) => switches_to_use |= 1 << index,
            SwitchKind::Plate => plates_to_press |= 1 << index,
        }
    }

    let side = graph.boards.info(board).side;
    let side_changes = min_side_changes(&graph.boards.terrains, side, switches_to_use | plates_to_press)?;
    let other_acts = if side_changes > 0 {
        SAVE_AND_LOAD_ACTS * side_changes
    } else {
        min_acts_to_hold_a_plate(graph, board, plates_to_press)
    };
    Some(DOOR_ACTS + switches_to_use.count_ones() + other_acts)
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

/// Returns a lower bound on the acts that it takes to have all of `plates` on when the door is opened.
///
/// The player can stand on one plate, if it is next to the door. Any other plate needs either a crate pushed onto it,
/// or a save and a load that leave it on. The bound counts only the cheapest such plate.
fn min_acts_to_hold_a_plate<const N: usize>(graph: &WindowGraph<N>, board: BoardId, plates: u16) -> u32 {
    let level = graph.level();
    let stride = graph.boards.stride;
    let side = graph.boards.info(board).side;
    let terrain = graph.boards.terrain(board);

    let mut are_all_beside_door = true;
    let mut cheapest = SAVE_AND_LOAD_ACTS;
    for cell in terrain.plates.iter() {
        let at = stride.pos(cell);
        let is_wanted = level.plate_index(level.tile(side, at)).is_some_and(|index| plates >> index & 1 == 1);
        if !is_wanted {
            continue;
        }
        are_all_beside_door &= terrain.beside_door.contains(cell);
        for crate_cell in graph.boards.crate_cells(board).iter() {
            let pushes = stride.pos(crate_cell).distance(at).max(1);
            cheapest = cheapest.min(pushes);
        }
    }

    let player_is_enough = plates.count_ones() <= 1 && are_all_beside_door;
    if player_is_enough { 0 } else { cheapest }
}
