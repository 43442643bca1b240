//! The wire that shows which walls a switch toggles.
//!
//! Wires are no part of a level. One is routed whenever it is shown, along the cheapest way from the switch to
//! each of its walls. It joins only cells that the player has seen, so it gives nothing away in fog.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::games::grid::{Dir, Grid, Pos};
use crate::games::salo::level::Tile;
use crate::ui::art::{Canvas, Rgb};
use crate::ui::games::salo::view::RoomView;

/// The glyph in the middle of a segment, indexed by [`Segment::links`].
const JOINTS: [char; 16] = [' ', '•', '•', '┌', '•', '─', '┐', '┬', '•', '└', '│', '├', '┘', '┴', '┤', '┼'];

/// A tree of segments, with a switch at its root and that switch's walls on its branches.
pub struct Wire {
    /// The index of the switch.
    pub switch: usize,
    segments: Grid<Option<Segment>>,
    /// The number of steps along the wire from the switch to its furthest wall.
    length: u16,
}

/// The part of a wire that lies in one cell.
#[derive(Clone, Copy)]
struct Segment {
    /// One bit for each direction in which the wire continues: 1 is right, 2 down, 4 left and 8 up.
    links: u8,
    steps_from_switch: u16,
}

/// The start of the cheapest way from a cell back to the switch.
#[derive(Clone, Copy)]
struct WayBack {
    /// The direction of the first step, or `None` in the switch's own cell.
    dir: Option<Dir>,
    steps: u16,
}

impl Wire {
    /// Routes the wire of the switch with this index. It is empty if the switch is unseen or on another side.
    pub fn new(switch: usize, view: &RoomView) -> Self {
        let mut wire = Self { switch, segments: view.sight.map(|_, _| None), length: 0 };
        let terminals = || view.sight.positions().filter(|at| is_terminal(switch, view, *at));
        let Some(source) = terminals().find(|at| matches!(view.tile(*at), Tile::Switch(_))) else {
            return wire;
        };

        let ways_back = find_ways_back(switch, source, view);
        for terminal in terminals() {
            wire.connect(terminal, &ways_back);
        }
        wire
    }

    /// Lays wire from `terminal` toward the switch, until it gets there or joins wire that is already laid.
    fn connect(&mut self, terminal: Pos, ways_back: &Grid<Option<WayBack>>) {
        let mut at = terminal;
        let mut link_to_previous = 0;
        while let Some(way_back) = ways_back.get(at) {
            if let Some(joined) = self.segments.get(at) {
                self.segments.set(at, Some(Segment { links: joined.links | link_to_previous, ..joined }));
                return;
            }

            let links = link_to_previous | way_back.dir.map_or(0, link_bit);
            self.segments.set(at, Some(Segment { links, steps_from_switch: way_back.steps }));
            self.length = self.length.max(way_back.steps);

            let Some(dir) = way_back.dir else { return };
            at = at.toward(dir);
            link_to_previous = link_bit(dir.opposite());
        }
    }

    /// Returns how far along the wire a cell is, from 0 at the switch to 100 at the furthest wall, or `None` if
    /// the wire does not cross the cell.
    pub fn percent_along(&self, at: Pos) -> Option<u8> {
        let steps = self.segments.get(at)?.steps_from_switch;
        Some((100 * u32::from(steps) / u32::from(self.length.max(1))) as u8)
    }

    /// Draws the wire's segment in the cell `at`, if it has one, on that cell's tile.
    pub fn draw(&self, canvas: &mut Canvas, at: Pos, ink: Rgb) {
        let Some(Segment { links, .. }) = self.segments.get(at) else { return };
        let is_linked = |dir| links & link_bit(dir) != 0;
        let (width, rows) = canvas.size();
        let middle_x = width / 2;
        let middle_row = rows / 2;

        for x in 0..width {
            if is_linked(if x < middle_x { Dir::Left } else { Dir::Right }) {
                canvas.set_glyph(x, middle_row, '─', ink);
            }
        }
        for row in 0..rows {
            if is_linked(if row < middle_row { Dir::Up } else { Dir::Down }) {
                canvas.set_glyph(middle_x, row, '│', ink);
            }
        }
        canvas.set_glyph(middle_x, middle_row, JOINTS[usize::from(links)], ink);
    }
}

/// Finds the cheapest way back to `source` from every cell, by Dijkstra's algorithm. Each turn costs 1 more
/// than going straight, which keeps wires from zigzagging.
fn find_ways_back(switch: usize, source: Pos, view: &RoomView) -> Grid<Option<WayBack>> {
    let mut ways_back: Grid<Option<WayBack>> = view.sight.map(|_, _| None);
    // An entry has the direction of its last step as an index into `Dir::ALL`, since `Dir` has no order.
    let mut queue = BinaryHeap::from([(Reverse(0_u32), source, None::<usize>, 0)]);
    while let Some((Reverse(cost), at, last_dir_index, steps)) = queue.pop() {
        if ways_back.get(at).is_some() {
            continue;
        }
        let last_dir = last_dir_index.map(|index| Dir::ALL[index]);
        ways_back.set(at, Some(WayBack { dir: last_dir.map(Dir::opposite), steps }));

        for (dir_index, dir) in Dir::ALL.into_iter().enumerate() {
            let next = at.toward(dir);
            if ways_back.contains(next) {
                let turn_cost = u32::from(last_dir != Some(dir));
                let next_cost = cost + crossing_cost(switch, view, next) + turn_cost;
                queue.push((Reverse(next_cost), next, Some(dir_index), steps + 1));
            }
        }
    }
    ways_back
}

/// Returns the cost of running a wire through a cell. A wire prefers its own walls and open floor, and avoids
/// other things, which would hide it.
fn crossing_cost(switch: usize, view: &RoomView, at: Pos) -> u32 {
    if is_terminal(switch, view, at) {
        return 2;
    }
    if !view.is_seen(at) {
        return 12;
    }
    match view.tile(at) {
        Tile::Floor => 4,
        Tile::Rock | Tile::Paint(_) => 6,
        Tile::Door | Tile::Switch(_) | Tile::Wall(_) | Tile::Crate(_) => 20,
    }
}

/// Returns whether the wire must reach a cell, because the switch or one of its walls has been seen there.
fn is_terminal(switch: usize, view: &RoomView, at: Pos) -> bool {
    view.is_seen(at) && view.switch_at(at) == Some(switch)
}

fn link_bit(dir: Dir) -> u8 {
    1 << dir as u8
}
