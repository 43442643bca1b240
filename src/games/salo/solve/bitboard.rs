//! Sets of cells, stored as bitboards of `N` 64-bit words.
//!
//! Cells are numbered row by row. Each row ends in a spare bit, so that a step off its end does not land in the next
//! row. For a map that is three cells wide, the stride is 4:
//!
//! ```text
//! 0 1 2 (3)
//! 4 5 6 (7)
//! ```

use std::hash::{Hash, Hasher};
use std::ops::{BitAnd, BitOr};

use crate::games::grid::{Dir, Pos};

/// The index of a cell's bit.
pub type Cell = u16;

/// A set of cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct CellSet<const N: usize>([u64; N]);

impl<const N: usize> CellSet<N> {
    pub const EMPTY: Self = Self([0; N]);
    /// Every bit, including those that are no cell of the map.
    pub const ALL: Self = Self([u64::MAX; N]);
    /// The size of a set, for charging it to a budget.
    pub const BYTES: usize = 8 * N;

    #[inline(always)]
    pub fn single(cell: Cell) -> Self {
        let mut cells = Self::EMPTY;
        cells.insert(cell);
        cells
    }

    #[inline(always)]
    pub fn insert(&mut self, cell: Cell) {
        self.0[usize::from(cell / 64)] |= 1 << (cell % 64);
    }

    /// Returns whether `cell` is in the set. A cell beyond the last word is not.
    #[inline(always)]
    pub fn contains(&self, cell: Cell) -> bool {
        self.0.get(usize::from(cell / 64)).is_some_and(|word| word >> (cell % 64) & 1 == 1)
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|word| *word == 0)
    }

    #[inline(always)]
    pub fn intersects(&self, other: Self) -> bool {
        !(*self & other).is_empty()
    }

    #[inline(always)]
    pub fn is_superset(&self, other: Self) -> bool {
        other.without(*self).is_empty()
    }

    /// Returns the lowest-numbered cell.
    #[inline(always)]
    pub fn first(&self) -> Option<Cell> {
        let index = self.0.iter().position(|word| *word != 0)?;
        Some(index as Cell * 64 + self.0[index].trailing_zeros() as Cell)
    }

    /// Returns the cells that are in `self` and not in `other`.
    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] & !other.0[index]))
    }

    /// Iterates over the cells in ascending order.
    pub fn iter(mut self) -> impl Iterator<Item = Cell> {
        let mut index = 0;
        std::iter::from_fn(move || {
            while *self.0.get(index)? == 0 {
                index += 1;
            }
            let lowest_bit = self.0[index].trailing_zeros();
            // This clears the lowest bit.
            self.0[index] &= self.0[index] - 1;
            Some(index as Cell * 64 + lowest_bit as Cell)
        })
    }

    /// Returns every cell that is next to a cell of the set. Some may be off the map, so the caller must mask them.
    #[inline(always)]
    pub fn neighbors(self, stride: Stride) -> Self {
        self.shifted_both_ways(1) | self.shifted_both_ways(stride.0.into())
    }

    /// Returns `self << distance | self >> distance`, treating the words as one long integer.
    #[inline(always)]
    fn shifted_both_ways(self, distance: usize) -> Self {
        // Most rooms fit in two words, which can be shifted as one `u128`.
        if let [low, high] = self.0[..] {
            let all = u128::from(high) << 64 | u128::from(low);
            let shifted = all << distance | all >> distance;
            return Self(std::array::from_fn(|index| (shifted >> (64 * index)) as u64));
        }

        let whole_words = distance / 64;
        let bits = distance % 64;
        // An index that is out of range, or has wrapped below zero, reads as an empty word.
        let word = |index: usize| u128::from(self.0.get(index).copied().unwrap_or(0));
        Self(std::array::from_fn(|index| {
            let lower = index.wrapping_sub(whole_words);
            let higher = index + whole_words;
            let shifted_left = (word(lower) << 64 | word(lower.wrapping_sub(1))) << bits >> 64;
            let shifted_right = (word(higher + 1) << 64 | word(higher)) >> bits;
            shifted_left as u64 | shifted_right as u64
        }))
    }
}

// The derived hash would treat the array as a slice of bytes, which is slower than hashing it word by word.
impl<const N: usize> Hash for CellSet<N> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for word in &self.0 {
            hasher.write_u64(*word);
        }
    }
}

impl<const N: usize> BitOr for CellSet<N> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] | other.0[index]))
    }
}

impl<const N: usize> BitAnd for CellSet<N> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] & other.0[index]))
    }
}

/// The number of bits in a row of a bitboard. It converts between positions and cells.
#[derive(Clone, Copy)]
pub struct Stride(u16);

impl Stride {
    pub fn for_width(width: u8) -> Self {
        Self(u16::from(width) + 1)
    }

    pub fn cell(self, at: Pos) -> Cell {
        u16::from(at.y) * self.0 + u16::from(at.x)
    }

    pub fn pos(self, cell: Cell) -> Pos {
        Pos::new((cell % self.0) as u8, (cell / self.0) as u8)
    }

    /// Returns the cell next to `cell`, which may be off the map, or `None` if its number would be negative.
    #[inline(always)]
    pub fn neighbor(self, cell: Cell, dir: Dir) -> Option<Cell> {
        match dir {
            Dir::Right => Some(cell + 1),
            Dir::Down => Some(cell + self.0),
            Dir::Left => cell.checked_sub(1),
            Dir::Up => cell.checked_sub(self.0),
        }
    }

    /// Returns a bit that is no cell of the map: the spare bit of the first row.
    pub fn spare_cell(self) -> Cell {
        self.0 - 1
    }
}
