//! SplitMix64. It lives here so that a seed means the same on every platform and with every dependency.

use num_bigint::BigUint;

#[derive(Clone, Debug)]
pub struct Random(u64);

impl Random {
    /// One of the many independent streams that a seed stands for.
    pub fn new(seed: u64, stream: u64) -> Self {
        Self(Self(Self(seed).bits() ^ stream).bits())
    }

    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.bits()) * bound as u128) >> 64) as usize
    }

    /// Exactly uniform, by rejection.
    pub fn below_big(&mut self, bound: &BigUint) -> BigUint {
        let digits = bound.bits().div_ceil(32);
        loop {
            let drawn = BigUint::new((0..digits).map(|_| self.bits() as u32).collect()) >> (32 * digits - bound.bits());
            if drawn < *bound {
                return drawn;
            }
        }
    }

    /// Both ends are included.
    #[inline]
    pub fn between(&mut self, low: usize, high: usize) -> usize {
        low + self.below(high - low + 1)
    }

    #[inline]
    pub fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    /// Strictly between 0 and 1.
    #[inline]
    pub fn fraction(&mut self) -> f32 {
        ((self.bits() >> 41) as f32 + 0.5) / (1 << 23) as f32
    }

    /// Noise that makes the largest of several noisy scores a draw from their Boltzmann distribution.
    #[inline]
    pub fn gumbel(&mut self) -> f32 {
        -libm::logf(-libm::logf(self.fraction()))
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
