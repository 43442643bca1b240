//! A random number generator and a hash, both with published definitions.
//!
//! A seed must give the same level, and a level the same fingerprint, on every computer and in every release.
//! The standard library's hasher makes no such promise. Do not change what any function here returns.

use std::ops::RangeInclusive;

/// The SplitMix64 random number generator.
#[derive(Clone, Debug)]
pub struct Rng {
    state: u64,
}

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self { state: seed }
    }

    /// Creates one of many independent generators that come from the same seed. `index` chooses which.
    pub fn stream(seed: u64, index: u64) -> Self {
        let mixed_seed = Self::new(seed).next_u64();
        let stream_seed = Self::new(mixed_seed ^ index).next_u64();
        Self::new(stream_seed)
    }

    pub fn next_u64(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.state ^ (self.state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// Returns a random number in `0..limit`, or 0 if `limit` is 0.
    pub fn below(&mut self, limit: usize) -> usize {
        // Treat the 64 random bits as a fraction between 0 and 1, and multiply `limit` by it.
        ((u128::from(self.next_u64()) * limit as u128) >> 64) as usize
    }

    /// Returns a random number in `range`.
    pub fn in_range(&mut self, range: RangeInclusive<u8>) -> u8 {
        range.start() + self.below(range.len()) as u8
    }

    /// Returns `true` with a probability of `percent` in 100.
    pub fn percent_chance(&mut self, percent: usize) -> bool {
        self.below(100) < percent
    }

    /// Returns a random item, or `None` if there are none.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).copied()
    }
}

/// Returns the 64-bit FNV-1a hash of `bytes`.
pub fn fixed_hash(bytes: &[u8]) -> u64 {
    const OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
    const PRIME: u64 = 0x100_0000_01b3;
    bytes.iter().fold(OFFSET_BASIS, |hash, byte| (hash ^ u64::from(*byte)).wrapping_mul(PRIME))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_generator_and_the_hash_match_their_published_test_vectors() {
        assert_eq!(Rng::new(1_234_567).next_u64(), 6_457_827_717_110_365_317);
        assert_eq!(fixed_hash(b"foobar"), 0x8594_4171_f739_67e8);
    }
}
