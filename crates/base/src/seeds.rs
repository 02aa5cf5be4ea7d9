//! The seeds of every crate's seeded tests. They are the same on every run, unless `PROPTEST_RNG_SEED` is set to a number.

use std::ops::Range;

/// The seed of a test that needs only one.
pub fn seed() -> u64 {
    std::env::var("PROPTEST_RNG_SEED").map_or(0, |seed| seed.parse().expect("PROPTEST_RNG_SEED is a number"))
}

/// So many seeds in a row. Tests pick variants by remainders, so the first is a multiple of every number up to 16.
pub fn seeds(count: u64) -> Range<u64> {
    const STRIDE: u64 = 720_720;
    let first = (seed() % (u64::MAX / STRIDE)) * STRIDE;
    first..first + count
}
