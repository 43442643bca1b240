//! Where a window's crates are.

use super::level::{Color, Level, Tile};
use crate::games::grid::Pos;

/// Of each color, in one window.
pub const MAX_CRATES: usize = 8;

/// It is on no map, and sorts last.
const NOWHERE: Pos = Pos::new(u8::MAX, u8::MAX);

/// The cells of each color are kept in order, since crates of one color are all alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Crates([[Pos; MAX_CRATES]; 2]);

/// The crates in one cell. A load can leave one of each color there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pile {
    pub red: bool,
    pub blue: bool,
}

impl Pile {
    pub fn has(self, color: Color) -> bool {
        if color == Color::Red { self.red } else { self.blue }
    }

    pub fn is_empty(self) -> bool {
        !self.red && !self.blue
    }
}

impl Default for Crates {
    fn default() -> Self {
        Self([[NOWHERE; MAX_CRATES]; 2])
    }
}

impl Crates {
    pub fn at_start(level: &Level, side: u8) -> Self {
        let mut crates = Self::default();
        if !level.crates.is_empty() {
            for (at, tile) in level.side(side).tiles.iter() {
                if let Tile::Crate(index) = tile {
                    crates.add(level.crates[usize::from(index)].color, at);
                }
            }
        }
        crates
    }

    /// In reading order.
    #[inline]
    pub fn cells(&self, color: Color) -> impl Iterator<Item = Pos> {
        self.0[color as usize].iter().copied().take_while(|at| *at != NOWHERE)
    }

    #[inline]
    pub fn has(&self, color: Color, at: Pos) -> bool {
        self.cells(color).any(|cell| cell == at)
    }

    #[inline]
    pub fn pile(&self, at: Pos) -> Pile {
        Pile { red: self.has(Color::Red, at), blue: self.has(Color::Blue, at) }
    }

    /// Two of one color in one cell become one. It says `false`, and adds none, if there would be too many.
    pub fn add(&mut self, color: Color, at: Pos) -> bool {
        let cells = &mut self.0[color as usize];
        match cells.binary_search(&at) {
            Ok(_) => true,
            Err(_) if cells[MAX_CRATES - 1] != NOWHERE => false,
            Err(index) => {
                cells.copy_within(index..MAX_CRATES - 1, index + 1);
                cells[index] = at;
                true
            }
        }
    }

    /// It says whether there was one.
    fn take(&mut self, color: Color, at: Pos) -> bool {
        let Some(index) = self.cells(color).position(|cell| cell == at) else { return false };
        let cells = &mut self.0[color as usize];
        cells.copy_within(index + 1.., index);
        cells[MAX_CRATES - 1] = NOWHERE;
        true
    }

    /// Moves a whole pile into a cell that has none, and that may have `paint`.
    pub fn push(&mut self, from: Pos, to: Pos, paint: Option<Color>) {
        // Both come off first, so that one's place is free for the other to be painted into.
        let pushed = Color::ALL.map(|color| self.take(color, from).then_some(color));
        for color in pushed.into_iter().flatten() {
            if !self.add(paint.unwrap_or(color), to) {
                self.add(color, to);
            }
        }
    }

    /// What a save takes.
    pub fn red_only(self) -> Self {
        self.with_blue_of(Self::default())
    }

    pub fn with_blue_of(mut self, other: Self) -> Self {
        self.0[Color::Blue as usize] = other.0[Color::Blue as usize];
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paint_makes_no_ninth_crate_but_still_merges_a_pile() {
        let mut crates = Crates::default();
        assert!((0..8).all(|x| crates.add(Color::Red, Pos::new(x, 0))));
        assert!(crates.add(Color::Blue, Pos::new(0, 0)) && crates.add(Color::Blue, Pos::new(0, 2)));
        crates.push(Pos::new(0, 2), Pos::new(1, 2), Some(Color::Red));
        assert_eq!(crates.pile(Pos::new(1, 2)), Pile { red: false, blue: true });
        crates.push(Pos::new(0, 0), Pos::new(0, 1), Some(Color::Red));
        assert_eq!(crates.pile(Pos::new(0, 1)), Pile { red: true, blue: false });
        assert_eq!(Color::ALL.map(|color| crates.cells(color).count()), [8, 1]);
    }
}
