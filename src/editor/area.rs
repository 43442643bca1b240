//! Rectangles and lines of cells, and where a rectangle goes when it is moved or copied.

use crate::games::grid::{Pos, Spot, Symmetry};

/// A rectangle on one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    /// Its top left cell.
    pub corner: Spot,
    pub size: (u8, u8),
}

impl Area {
    /// It is on the side of `one`.
    pub fn between(one: Spot, other: Pos) -> Self {
        let at = Pos::new(one.at.x.min(other.x), one.at.y.min(other.y));
        let size = (one.at.x.abs_diff(other.x) + 1, one.at.y.abs_diff(other.y) + 1);
        Self { corner: Spot { at, ..one }, size }
    }

    /// The cell that is `within` as counted from its corner.
    pub fn cell(self, within: Pos) -> Spot {
        Spot { at: Pos::new(self.corner.at.x + within.x, self.corner.at.y + within.y), ..self.corner }
    }

    pub fn last(self) -> Spot {
        self.cell(Pos::new(self.size.0 - 1, self.size.1 - 1))
    }

    fn places(self) -> impl Iterator<Item = Pos> {
        (0..self.size.1).flat_map(move |y| (0..self.size.0).map(move |x| Pos::new(x, y)))
    }

    pub fn cells(self) -> impl Iterator<Item = Spot> {
        self.places().map(move |within| self.cell(within))
    }

    pub fn has(self, at: Pos) -> bool {
        let (first, last) = (self.corner.at, self.last().at);
        (first.x..=last.x).contains(&at.x) && (first.y..=last.y).contains(&at.y)
    }

    pub fn outline(self) -> impl Iterator<Item = Spot> {
        self.cells().filter(move |spot| !spot.at.neighbors().into_iter().all(|beside| self.has(beside)))
    }
}

/// The cells after `from`, up to `to`. Each is beside the last, so that a line of floor can be walked.
pub fn line(from: Pos, to: Pos) -> Vec<Pos> {
    let (across, down) = (u32::from(from.x.abs_diff(to.x)), u32::from(from.y.abs_diff(to.y)));
    let toward = |from: u8, to: u8| if to > from { from + 1 } else { from - 1 };
    let (mut at, mut cells) = (from, Vec::new());
    while at != to {
        let (gone_across, gone_down) = (u32::from(at.x.abs_diff(from.x)), u32::from(at.y.abs_diff(from.y)));
        if (2 * gone_across + 1) * down < (2 * gone_down + 1) * across {
            at.x = toward(at.x, to.x);
        } else {
            at.y = toward(at.y, to.y);
        }
        cells.push(at);
    }
    cells
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Carrying {
    Move,
    Copy,
}

#[derive(Clone, Copy, Debug)]
pub struct Transfer {
    pub carrying: Carrying,
    pub from: Area,
    pub symmetry: Symmetry,
    /// Where the top left cell of the image goes.
    pub to: Spot,
}

impl Transfer {
    pub fn target(&self) -> Area {
        Area { corner: self.to, size: self.symmetry.size(self.from.size) }
    }

    /// Each cell, and where it goes.
    pub fn pairs(self) -> impl Iterator<Item = (Spot, Spot)> {
        let image = move |within| self.target().cell(self.symmetry.pos(within, self.from.size));
        self.from.places().map(move |within| (self.from.cell(within), image(within)))
    }
}

/// A new outline for a whole board.
#[derive(Clone, Copy)]
pub struct Reshape {
    pub size: (u8, u8),
    pub symmetry: Symmetry,
    /// How far right and down the old cells then move.
    pub shift: (i8, i8),
}

impl Reshape {
    /// Where a cell of a board of `size` goes, unless it is cut off.
    pub fn image(&self, at: Pos, size: (u8, u8)) -> Option<Pos> {
        let at = self.symmetry.pos(at, size);
        let at = Pos::new(at.x.checked_add_signed(self.shift.0)?, at.y.checked_add_signed(self.shift.1)?);
        (at.x < self.size.0 && at.y < self.size.1).then_some(at)
    }
}
