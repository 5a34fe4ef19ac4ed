//! Seeded choices that are the same on every system and in every release.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

/// PCG's default stream.
const STREAM: u64 = 0x0a02_bdbf_7bb3_c0a7;

/// PCG with its own code for ranges, because the `rand` crate's may change between releases.
pub struct Random(Pcg32);

impl Random {
    pub fn new(seed: u64) -> Random {
        Random(Pcg32::new(seed, STREAM))
    }

    /// A number from 0 to `bound - 1`, or 0 if `bound` is 0. The bias is `bound` in 2⁶⁴.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    pub fn pick<T>(&mut self, items: impl IntoIterator<Item = T>) -> Option<T> {
        let items: Vec<T> = items.into_iter().collect();
        let index = self.below(items.len());
        items.into_iter().nth(index)
    }

    pub fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items: Vec<T> = items.into_iter().collect();
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
        items
    }
}

#[cfg(test)]
mod tests {
    use super::Random;

    /// Teachers rebuild their suites from a seed, so these values must never change.
    #[test]
    fn a_seed_always_gives_the_same_choices() {
        let mut random = Random::new(42);
        assert_eq!([(); 4].map(|()| random.below(1000)), [418, 266, 409, 835]);
        assert_eq!(random.shuffled(1..=6), [2, 5, 1, 4, 3, 6]);
    }
}
