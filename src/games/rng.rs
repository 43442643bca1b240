//! Random numbers and hashes with fixed definitions, so that seeds and ids mean the same everywhere.

use std::ops::RangeInclusive;

/// The SplitMix64 generator.
#[derive(Clone, Debug)]
pub struct Rng(u64);

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// The `index`th of a seed's independent streams.
    pub fn stream(seed: u64, index: u64) -> Self {
        Self::new(Self::new(Self::new(seed).next() ^ index).next())
    }

    pub fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// A number under `limit`, or 0 if that is 0.
    pub fn below(&mut self, limit: usize) -> usize {
        ((u128::from(self.next()) * limit as u128) >> 64) as usize
    }

    pub fn within(&mut self, range: RangeInclusive<u8>) -> u8 {
        range.start() + self.below(range.len()) as u8
    }

    pub fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).copied()
    }
}

/// The 64-bit FNV-1a hash.
pub fn fixed_hash(bytes: &[u8]) -> u64 {
    bytes
        .iter()
        .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(*byte)).wrapping_mul(0x100_0000_01b3))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_match_their_published_test_vectors() {
        assert_eq!(Rng::new(1_234_567).next(), 6_457_827_717_110_365_317);
        assert_eq!(fixed_hash(b"foobar"), 0x8594_4171_f739_67e8);
    }
}
