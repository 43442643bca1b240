//! The wires that show which walls each switch toggles.
//!
//! Wires are no part of a level. They are routed for each frame, along the cheapest way from a switch to each of its
//! walls. A wire joins only cells that the player has seen, so it gives nothing away in fog.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::games::grid::{Dir, Grid, Pos};
use crate::games::salo::level::Tile;
use crate::ui::art::{Canvas, Rgb};
use crate::ui::games::salo::view::RoomView;

/// The glyphs of a wire, indexed by [`Segment::links`]. A lit wire is heavier, so that color is not the only sign.
const FAINT_GLYPHS: [char; 16] =
    [' ', '─', '│', '┌', '─', '─', '┐', '┬', '│', '└', '│', '├', '┘', '┴', '┤', '┼'];
const LIT_GLYPHS: [char; 16] =
    [' ', '━', '┃', '┏', '━', '━', '┓', '┳', '┃', '┗', '┃', '┣', '┛', '┻', '┫', '╋'];

/// How far each wire runs from the middle of its tiles, so that wires which share a cell stay apart.
const LANES: [i16; 4] = [0, -1, 1, -2];

/// A tree of segments, with a switch at its root and that switch's walls on its branches.
pub struct Wire {
    /// The index of the switch.
    pub switch: usize,
    lane: i16,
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

/// Routes a wire for each switch that has been seen on this side, together with any of its walls.
pub fn route_wires(view: &RoomView) -> Vec<Wire> {
    // For each switch, the cells that its wire must join: its own, and those of its walls.
    let mut ends = vec![Vec::new(); view.level.switches.len()];
    for at in view.sight.positions() {
        if let Some(switch) = view.switch_at(at)
            && view.is_seen(at)
        {
            ends[switch].push(at);
        }
    }

    let mut wires: Vec<Wire> = Vec::new();
    for (switch, ends) in ends.iter().enumerate() {
        // Most of the world map's wires are far from the area that is shown.
        if ends.len() < 2 || !ends.iter().any(|at| view.bounds.contains(*at)) {
            continue;
        }
        let Some(&source) = ends.iter().find(|at| matches!(view.tile(**at), Tile::Switch(_))) else {
            continue;
        };
        let ways_back = find_ways_back(source, ends, view, &wires);
        let lane = LANES[wires.len() % LANES.len()];
        let mut wire = Wire { switch, lane, segments: view.sight.map(|_, _| None), length: 0 };
        for end in ends {
            wire.connect(*end, &ways_back);
        }
        wires.push(wire);
    }
    wires
}

impl Wire {
    /// Lays wire from `end` toward the switch, until it gets there or joins wire that is already laid.
    fn connect(&mut self, end: Pos, ways_back: &Grid<Option<WayBack>>) {
        let mut at = end;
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
    pub fn draw(&self, canvas: &mut Canvas, at: Pos, ink: Rgb, is_lit: bool) {
        let Some(Segment { links, .. }) = self.segments.get(at) else { return };
        let glyphs = if is_lit { LIT_GLYPHS } else { FAINT_GLYPHS };
        let glyph = |links: u8| glyphs[usize::from(links)];
        let is_linked = |dir| links & link_bit(dir) != 0;
        let (width, rows) = canvas.size();
        let middle_x = (width / 2).saturating_add_signed(self.lane);
        let middle_row = (rows / 2).saturating_add_signed(self.lane).min(rows - 1);

        for x in (0..width).filter(|x| is_linked(if *x < middle_x { Dir::Left } else { Dir::Right })) {
            canvas.set_glyph(x, middle_row, glyph(link_bit(Dir::Right)), ink);
        }
        for row in (0..rows).filter(|row| is_linked(if *row < middle_row { Dir::Up } else { Dir::Down })) {
            canvas.set_glyph(middle_x, row, glyph(link_bit(Dir::Down)), ink);
        }
        canvas.set_glyph(middle_x, middle_row, glyph(links), ink);
    }
}

/// Finds the cheapest way back to `source` from each of `ends`, by Dijkstra's algorithm. Each turn costs 1 more
/// than going straight, which keeps wires from zigzagging, and a cell that one of the `laid` wires crosses costs more.
fn find_ways_back(source: Pos, ends: &[Pos], view: &RoomView, laid: &[Wire]) -> Grid<Option<WayBack>> {
    let mut ways_back: Grid<Option<WayBack>> = view.sight.map(|_, _| None);
    let switch = view.switch_at(source);
    let is_wire_end = |at: Pos| view.switch_at(at) == switch && view.is_seen(at);
    let mut unreached_count = ends.len();

    // An entry has the direction of its last step as an index into `Dir::ALL`, since `Dir` has no order.
    let mut queue = BinaryHeap::from([(Reverse(0_u32), source, None::<usize>, 0)]);
    while unreached_count > 0
        && let Some((Reverse(cost), at, last_dir_index, steps)) = queue.pop()
    {
        if ways_back.get(at).is_some() {
            continue;
        }
        let last_dir = last_dir_index.map(|index| Dir::ALL[index]);
        ways_back.set(at, Some(WayBack { dir: last_dir.map(Dir::opposite), steps }));

        unreached_count -= usize::from(is_wire_end(at));

        for (dir_index, dir) in Dir::ALL.into_iter().enumerate() {
            let next = at.toward(dir);
            let is_in_view = view.bounds.contains(next) || is_wire_end(next);
            if is_in_view && ways_back.get(next).is_none() {
                let cell_cost = if is_wire_end(next) { 2 } else { crossing_cost(view, next) };
                let sharing_cost =
                    2 * laid.iter().filter(|wire| wire.segments.get(next).is_some()).count() as u32;
                let turn_cost = u32::from(last_dir != Some(dir));
                queue.push((
                    Reverse(cost + cell_cost + sharing_cost + turn_cost),
                    next,
                    Some(dir_index),
                    steps + 1,
                ));
            }
        }
    }
    ways_back
}

/// Returns the cost of running a wire through a cell. A wire prefers open floor, and avoids things that would hide it.
fn crossing_cost(view: &RoomView, at: Pos) -> u32 {
    if !view.is_seen(at) {
        return 12;
    }
    match view.tile(at) {
        Tile::Floor => 4,
        Tile::Rock => 6,
        Tile::Door | Tile::Switch(_) | Tile::Wall(_) | Tile::Crate(_) | Tile::Paint(_) => 20,
    }
}

fn link_bit(dir: Dir) -> u8 {
    1 << dir as u8
}
