//! Sets of cells as bitboards of `N` words.

use std::ops::{BitAnd, BitOr};

use crate::games::grid::{Dir, Pos};

/// A cell's bit. Rows are one bit longer than the map is wide, so that no shift wraps into the next row.
pub type Cell = u16;

#[derive(Clone, Copy)]
pub struct Stride(pub u16);

impl Stride {
    pub fn cell(self, at: Pos) -> Cell {
        u16::from(at.y) * self.0 + u16::from(at.x)
    }

    /// The cell beside one that is on the map. It may be off the map, and is `None` only above or before the first.
    #[inline(always)]
    pub fn toward(self, cell: Cell, dir: Dir) -> Option<Cell> {
        match dir {
            Dir::Right => Some(cell + 1),
            Dir::Down => Some(cell + self.0),
            Dir::Left => cell.checked_sub(1),
            Dir::Up => cell.checked_sub(self.0),
        }
    }

    /// The spare bit of the first row, which is no cell of the map.
    pub fn nowhere(self) -> Cell {
        self.0 - 1
    }

    pub fn pos(self, cell: Cell) -> Pos {
        Pos::new((cell % self.0) as u8, (cell / self.0) as u8)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Cells<const N: usize>([u64; N]);

// Word by word: the derived hash would treat the array as a slice of bytes, which is slower.
impl<const N: usize> std::hash::Hash for Cells<N> {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.0.iter().for_each(|word| hasher.write_u64(*word));
    }
}

impl<const N: usize> Cells<N> {
    pub const NONE: Self = Self([0; N]);
    pub const ALL: Self = Self([u64::MAX; N]);

    #[inline(always)]
    pub fn one(cell: Cell) -> Self {
        let mut cells = Self::NONE;
        cells.insert(cell);
        cells
    }

    #[inline(always)]
    pub fn insert(&mut self, cell: Cell) {
        self.0[usize::from(cell / 64)] |= 1 << (cell % 64);
    }

    #[inline(always)]
    pub fn contains(&self, cell: Cell) -> bool {
        self.0.get(usize::from(cell / 64)).is_some_and(|word| word >> (cell % 64) & 1 == 1)
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|word| *word == 0)
    }

    #[inline(always)]
    pub fn meets(&self, other: Self) -> bool {
        !(*self & other).is_empty()
    }

    #[inline(always)]
    pub fn covers(&self, other: Self) -> bool {
        other.without(*self).is_empty()
    }

    #[inline(always)]
    pub fn first(&self) -> Option<Cell> {
        let index = self.0.iter().position(|word| *word != 0)?;
        Some(index as Cell * 64 + self.0[index].trailing_zeros() as Cell)
    }

    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] & !other.0[index]))
    }

    pub fn iter(mut self) -> impl Iterator<Item = Cell> {
        let mut index = 0;
        std::iter::from_fn(move || {
            while *self.0.get(index)? == 0 {
                index += 1;
            }
            let bit = self.0[index].trailing_zeros();
            self.0[index] &= self.0[index] - 1;
            Some(index as Cell * 64 + bit as Cell)
        })
    }

    /// Every cell beside one of these, and some off the map, which the caller masks away.
    #[inline(always)]
    pub fn beside(self, stride: Stride) -> Self {
        self.shifted_both_ways(1) | self.shifted_both_ways(stride.0.into())
    }

    #[inline(always)]
    fn shifted_both_ways(self, by: usize) -> Self {
        if let [low, high] = self.0[..] {
            let all = u128::from(high) << 64 | u128::from(low);
            let shifted = all << by | all >> by;
            return Self(std::array::from_fn(|index| (shifted >> (64 * index)) as u64));
        }
        let (words, bits) = (by / 64, by % 64);
        let word = |index: usize| u128::from(self.0.get(index).copied().unwrap_or(0));
        Self(std::array::from_fn(|index| {
            let below = index.wrapping_sub(words);
            let up = (word(below) << 64 | word(below.wrapping_sub(1))) << bits >> 64;
            let down = (word(index + words + 1) << 64 | word(index + words)) >> bits;
            up as u64 | down as u64
        }))
    }
}

impl<const N: usize> BitOr for Cells<N> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] | other.0[index]))
    }
}

impl<const N: usize> BitAnd for Cells<N> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] & other.0[index]))
    }
}
