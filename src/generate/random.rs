//! Random choices that are the same on every platform and in every release.
//!
//! `rand_pcg` promises a stable stream of bits, but `rand`'s ranges and shuffles may change
//! between versions. So those two are written here.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;

/// PCG's own default.
const STREAM: u128 = 0x0a02_bdbf_7bb3_c0a7_ac28_fa16_a64a_bf96;

#[derive(Clone)]
pub struct Random(Pcg64);

impl Random {
    pub fn from_seed(seed: u64) -> Self {
        Random(Pcg64::new(seed.into(), STREAM))
    }

    /// In `0..bound`. It always draws 64 bits, whatever the width of `usize`, and for any bound
    /// that a maze has, its bias is under one part in ten billion.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    pub fn choose<T>(&mut self, mut items: impl Iterator<Item = T> + Clone) -> Option<T> {
        items.nth(self.below(items.clone().count()))
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
