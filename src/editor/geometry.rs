//! The editor's geometry: rectangles and lines of cells, and where cells go when they are moved or a board is reshaped.

use crate::games::grid::{Pos, Spot, Symmetry};

/// A rectangle of cells on one side of a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    pub top_left: Spot,
    /// The width and the height, each at least 1.
    pub size: (u8, u8),
}

impl Region {
    /// Returns the rectangle that has `a` and `b` as opposite corners, on the side of `a`.
    pub fn between(a: Spot, b: Pos) -> Self {
        let top_left = Pos::new(a.at.x.min(b.x), a.at.y.min(b.y));
        let size = (a.at.x.abs_diff(b.x) + 1, a.at.y.abs_diff(b.y) + 1);
        Self { top_left: Spot { at: top_left, ..a }, size }
    }

    pub fn bottom_right(self) -> Spot {
        let (width, height) = self.size;
        self.cell_at(Pos::new(width - 1, height - 1))
    }

    pub fn contains(self, at: Pos) -> bool {
        let first = self.top_left.at;
        let last = self.bottom_right().at;
        (first.x..=last.x).contains(&at.x) && (first.y..=last.y).contains(&at.y)
    }

    /// Returns every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Spot> {
        self.offsets().map(move |offset| self.cell_at(offset))
    }

    /// Returns the cells along the rectangle's edge.
    pub fn outline(self) -> impl Iterator<Item = Spot> {
        self.cells().filter(move |spot| spot.at.neighbors().into_iter().any(|next| !self.contains(next)))
    }

    /// Returns the position of every cell relative to the top left corner.
    fn offsets(self) -> impl Iterator<Item = Pos> {
        let (width, height) = self.size;
        (0..height).flat_map(move |y| (0..width).map(move |x| Pos::new(x, y)))
    }

    fn cell_at(self, offset: Pos) -> Spot {
        Spot { at: Pos::new(self.top_left.at.x + offset.x, self.top_left.at.y + offset.y), ..self.top_left }
    }
}

/// Returns the cells on a straight line from `from` to `to`, without `from` itself.
/// The line takes no diagonal steps, so that a line of floor can be walked along.
pub fn line(from: Pos, to: Pos) -> Vec<Pos> {
    let distance = |a: u8, b: u8| u32::from(a.abs_diff(b));
    let step_toward = |value: u8, goal: u8| if goal > value { value + 1 } else { value - 1 };
    let total_x = distance(from.x, to.x);
    let total_y = distance(from.y, to.y);

    let mut cells = Vec::new();
    let mut at = from;
    while at != to {
        // Step along the axis that has covered less of its distance. The test is
        // (done_x + ½) / total_x < (done_y + ½) / total_y, multiplied out to stay in integers.
        let done_x = distance(from.x, at.x);
        let done_y = distance(from.y, at.y);
        if (2 * done_x + 1) * total_y < (2 * done_y + 1) * total_x {
            at.x = step_toward(at.x, to.x);
        } else {
            at.y = step_toward(at.y, to.y);
        }
        cells.push(at);
    }
    cells
}

/// Whether a [`Transfer`] empties its source cells, or leaves them as they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TransferMode {
    Move,
    Copy,
}

/// The moving or copying of a region to another place, which may be on another side.
#[derive(Clone, Copy, Debug)]
pub struct Transfer {
    pub mode: TransferMode,
    pub from: Region,
    /// How the region is turned or mirrored on the way.
    pub symmetry: Symmetry,
    /// The top left cell of the target.
    pub to: Spot,
}

impl Transfer {
    /// Returns the region that the cells end up in.
    pub fn target(&self) -> Region {
        Region { top_left: self.to, size: self.symmetry.transform_size(self.from.size) }
    }

    /// Returns `(source, destination)` for each cell.
    pub fn cell_pairs(self) -> impl Iterator<Item = (Spot, Spot)> {
        self.from.offsets().map(move |offset| {
            let target_offset = self.symmetry.transform_pos(offset, self.from.size);
            (self.from.cell_at(offset), self.target().cell_at(target_offset))
        })
    }
}

/// A change to a whole board: it is turned or mirrored, then shifted, and then cut or extended to a new size.
#[derive(Clone, Copy)]
pub struct Reshape {
    /// The new width and height.
    pub size: (u8, u8),
    pub symmetry: Symmetry,
    /// How far right and down the cells move.
    pub shift: (i8, i8),
}

impl Reshape {
    /// Returns where the cell `at` of a board of `old_size` ends up, or `None` if it is cut off.
    pub fn new_position(&self, at: Pos, old_size: (u8, u8)) -> Option<Pos> {
        let turned = self.symmetry.transform_pos(at, old_size);
        let x = turned.x.checked_add_signed(self.shift.0)?;
        let y = turned.y.checked_add_signed(self.shift.1)?;
        let (width, height) = self.size;
        (x < width && y < height).then_some(Pos::new(x, y))
    }
}
