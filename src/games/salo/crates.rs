//! Where the crates are in one window.
//!
//! Crates have no identity, so a window only records which cells have a red crate and which have a blue one.

use super::level::{Color, SaloLevel, Tile};
use crate::games::grid::Pos;

/// The most crates of each color in one window.
pub const MAX_CRATES: usize = 8;

/// Fills the unused end of a list of cells. It is outside every map, and sorts after every real cell.
const UNUSED: Pos = Pos::new(u8::MAX, u8::MAX);

/// The cells of all the crates in one window.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Crates {
    /// A list for each [`Color`]. The lists are sorted, so that equal arrangements compare and hash as equal.
    by_color: [[Pos; MAX_CRATES]; 2],
}

impl Default for Crates {
    fn default() -> Self {
        Self { by_color: [[UNUSED; MAX_CRATES]; 2] }
    }
}

impl Crates {
    /// Returns the crates with which `side` starts.
    pub fn at_start(level: &SaloLevel, side: u8) -> Self {
        let mut crates = Self::default();
        // Every load calls this function, so skip the scan of the map if the room has no crates.
        if level.crates.is_empty() {
            return crates;
        }
        for (at, tile) in level.side(side).tiles.iter() {
            if let Tile::Crate(index) = tile {
                crates.add(level.crates[usize::from(index)].color, at);
            }
        }
        crates
    }

    /// Iterates over the cells that have a crate of `color`, in reading order.
    #[inline]
    pub fn cells(&self, color: Color) -> impl Iterator<Item = Pos> {
        self.by_color[color as usize].iter().copied().take_while(|at| *at != UNUSED)
    }

    #[inline]
    pub fn has(&self, color: Color, at: Pos) -> bool {
        self.cells(color).any(|cell| cell == at)
    }

    /// Returns whether the cell has a crate of either color.
    #[inline]
    pub fn has_any(&self, at: Pos) -> bool {
        !self.pile(at).is_empty()
    }

    #[inline]
    pub fn pile(&self, at: Pos) -> Pile {
        Pile { red: self.has(Color::Red, at), blue: self.has(Color::Blue, at) }
    }

    /// Adds a crate. If the cell already has one of that color, the two become one.
    ///
    /// Returns `false`, and adds nothing, if there would be more than [`MAX_CRATES`] of that color.
    pub fn add(&mut self, color: Color, at: Pos) -> bool {
        let cells = &mut self.by_color[color as usize];
        let Err(index) = cells.binary_search(&at) else { return true };
        let is_full = cells[MAX_CRATES - 1] != UNUSED;
        if is_full {
            return false;
        }
        cells.copy_within(index..MAX_CRATES - 1, index + 1);
        cells[index] = at;
        true
    }

    /// Removes the crate of `color` from a cell. Returns whether there was one.
    fn remove(&mut self, color: Color, at: Pos) -> bool {
        let Some(index) = self.cells(color).position(|cell| cell == at) else { return false };
        let cells = &mut self.by_color[color as usize];
        cells.copy_within(index + 1.., index);
        cells[MAX_CRATES - 1] = UNUSED;
        true
    }

    /// Moves all the crates in `from` to `to`, which must have none. `paint` is the paint in `to`, if any.
    ///
    /// A crate takes the color of the paint, unless that would make too many crates of that color.
    pub fn push(&mut self, from: Pos, to: Pos, paint: Option<Color>) {
        // Remove both crates before adding either, so that they do not count towards `MAX_CRATES` while they move.
        let pushed = Pile { red: self.remove(Color::Red, from), blue: self.remove(Color::Blue, from) };
        for color in Color::ALL {
            if !pushed.has(color) {
                continue;
            }
            let was_added = self.add(paint.unwrap_or(color), to);
            if !was_added {
                self.add(color, to);
            }
        }
    }

    /// Returns only the red crates, which are the ones that a save stores.
    pub fn red_only(self) -> Self {
        self.with_blue_of(Self::default())
    }

    /// Returns the red crates of `self` together with the blue crates of `source`.
    pub fn with_blue_of(mut self, source: Self) -> Self {
        self.by_color[Color::Blue as usize] = source.by_color[Color::Blue as usize];
        self
    }
}

/// The crates in one cell. There is usually one at most, but a load can leave one of each color there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pile {
    pub red: bool,
    pub blue: bool,
}

impl Pile {
    /// Returns the pile of one crate.
    pub fn single(color: Color) -> Self {
        Self { red: color == Color::Red, blue: color == Color::Blue }
    }

    pub fn has(self, color: Color) -> bool {
        match color {
            Color::Red => self.red,
            Color::Blue => self.blue,
        }
    }

    pub fn is_empty(self) -> bool {
        !self.red && !self.blue
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paint_makes_no_ninth_crate_but_still_merges_a_pile() {
        let mut crates = Crates::default();
        for x in 0..MAX_CRATES as u8 {
            assert!(crates.add(Color::Red, Pos::new(x, 0)));
        }
        assert!(crates.add(Color::Blue, Pos::new(0, 0)));
        assert!(crates.add(Color::Blue, Pos::new(0, 2)));

        // A lone blue crate stays blue on red paint, because there are eight red ones already.
        crates.push(Pos::new(0, 2), Pos::new(1, 2), Some(Color::Red));
        assert_eq!(crates.pile(Pos::new(1, 2)), Pile { red: false, blue: true });

        // A blue crate that is pushed along with a red one merges into it.
        crates.push(Pos::new(0, 0), Pos::new(0, 1), Some(Color::Red));
        assert_eq!(crates.pile(Pos::new(0, 1)), Pile { red: true, blue: false });
        assert_eq!(crates.cells(Color::Red).count(), MAX_CRATES);
        assert_eq!(crates.cells(Color::Blue).count(), 1);
    }
}
