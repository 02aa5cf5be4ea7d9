//! What the seeded tests share.

pub(crate) use gridcover_base::seeds::{seed, seeds};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::grid::Symmetry;

pub(crate) fn cases(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(seed().wrapping_add(1));
    ProptestConfig { cases, rng_seed, failure_persistence: None, max_shrink_iters: 200, ..ProptestConfig::default() }
}

pub(crate) fn symmetries() -> impl Strategy<Value = Symmetry> {
    prop::sample::select(Symmetry::all().collect::<Vec<_>>())
}
