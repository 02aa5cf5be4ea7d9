//! What the seeded tests share. They try the same cases on every run, unless `PROPTEST_RNG_SEED` is set to a number.

use std::ops::Range;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::grid::Symmetry;

/// The seed of a test that needs only one.
pub(crate) fn seed() -> u64 {
    match ProptestConfig::default().rng_seed {
        RngSeed::Fixed(seed) => seed,
        RngSeed::Random => 0,
    }
}

/// So many seeds in a row. Tests pick variants by remainders, so the first is a multiple of every number up to 16.
pub(crate) fn seeds(count: u64) -> Range<u64> {
    const STRIDE: u64 = 720_720;
    let first = (seed() % (u64::MAX / STRIDE)) * STRIDE;
    first..first + count
}

pub(crate) fn cases(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(seed().wrapping_add(1));
    ProptestConfig { cases, rng_seed, failure_persistence: None, max_shrink_iters: 200, ..ProptestConfig::default() }
}

pub(crate) fn symmetries() -> impl Strategy<Value = Symmetry> {
    prop::sample::select(Symmetry::all().collect::<Vec<_>>())
}
