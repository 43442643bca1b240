//! The wire from a switch to its walls.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::games::grid::{Dir, Grid, Pos};
use crate::games::salo::level::Tile;
use crate::ui::art::{Canvas, Rgb};
use crate::ui::games::salo::view::RoomView;

pub struct Wire {
    pub switch: usize,
    pieces: Grid<Option<Piece>>,
    /// The cells from the switch to its furthest wall.
    length: u16,
}

#[derive(Clone, Copy, Default)]
struct Piece {
    /// A bit for each direction in which the wire goes on.
    links: u8,
    cells_from_switch: u16,
}

impl Wire {
    /// It joins only what has been seen, so it gives nothing away in fog.
    pub fn of(switch: usize, view: &RoomView) -> Self {
        let is_own = |at: Pos| view.is_seen(at) && is_wired_to(switch, view, at);
        let source =
            view.sight.positions().find(|at| is_own(*at) && matches!(view.tile(*at), Tile::Switch(_)));
        let mut wire = Self { switch, pieces: view.sight.map(|_, _| None), length: 0 };
        let Some(source) = source else { return wire };
        let cost = |at: Pos| match view.tile(at) {
            _ if is_own(at) => 2,
            _ if !view.is_seen(at) => 12,
            Tile::Floor => 4,
            Tile::Rock | Tile::Paint(_) => 6,
            _ => 20,
        };
        // The way back to the switch from every cell, by the cheapest ground and with the fewest turns.
        let mut back: Grid<Option<(Option<Dir>, u16)>> = view.sight.map(|_, _| None);
        let mut queue = BinaryHeap::from([(Reverse(0_u32), source, None, 0)]);
        while let Some((Reverse(spent), at, came, cells)) = queue.pop() {
            if back.get(at).is_some() {
                continue;
            }
            let came: Option<Dir> = came.map(|index: usize| Dir::ALL[index]);
            back.set(at, Some((came.map(Dir::opposite), cells)));
            for dir in Dir::ALL.into_iter().filter(|dir| back.contains(at.toward(*dir))) {
                let spent = spent + cost(at.toward(dir)) + u32::from(came != Some(dir));
                queue.push((Reverse(spent), at.toward(dir), Some(dir as usize), cells + 1));
            }
        }
        for mut at in view.sight.positions().filter(|at| is_own(*at)) {
            let mut onward = 0;
            while let Some((way_back, cells_from_switch)) = back.get(at) {
                let known = wire.pieces.get(at);
                let links = known.unwrap_or_default().links | onward | way_back.map_or(0, bit);
                wire.pieces.set(at, Some(Piece { links, cells_from_switch }));
                wire.length = wire.length.max(cells_from_switch);
                let Some(dir) = way_back.filter(|_| known.is_none()) else { break };
                (at, onward) = (at.toward(dir), bit(dir.opposite()));
            }
        }
        wire
    }

    /// How far along the wire a cell is, in percent.
    pub fn reach(&self, at: Pos) -> Option<u8> {
        Some((100 * u32::from(self.pieces.get(at)?.cells_from_switch) / u32::from(self.length.max(1))) as u8)
    }

    pub fn draw(&self, canvas: &mut Canvas, at: Pos, ink: Rgb) {
        let Some(Piece { links, .. }) = self.pieces.get(at) else { return };
        let (width, rows) = canvas.size();
        let (x, row, has) = (width / 2, rows / 2, |dir| links & bit(dir) != 0);
        (0..x).filter(|_| has(Dir::Left)).for_each(|x| canvas.glyph(x, row, '─', ink));
        (x + 1..width).filter(|_| has(Dir::Right)).for_each(|x| canvas.glyph(x, row, '─', ink));
        (0..row).filter(|_| has(Dir::Up)).for_each(|row| canvas.glyph(x, row, '│', ink));
        (row + 1..rows).filter(|_| has(Dir::Down)).for_each(|row| canvas.glyph(x, row, '│', ink));
        canvas.glyph(x, row, JOINTS[usize::from(links)], ink);
    }
}

/// By their links: 1 is right, 2 down, 4 left and 8 up.
const JOINTS: [char; 16] = [' ', '•', '•', '┌', '•', '─', '┐', '┬', '•', '└', '│', '├', '┘', '┴', '┤', '┼'];

fn bit(dir: Dir) -> u8 {
    1 << dir as u8
}

/// Whether the cell has the switch, or one of its walls.
pub fn is_wired_to(switch: usize, view: &RoomView, at: Pos) -> bool {
    match view.tile(at) {
        Tile::Switch(index) => usize::from(index) == switch,
        Tile::Wall(index) => view.level.walls[usize::from(index)].switch == switch,
        _ => false,
    }
}
