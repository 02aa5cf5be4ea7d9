//! What the property tests share.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::grid::Symmetry;

/// The same cases on every run. Set `PROPTEST_RNG_SEED` to a number to try others.
pub(crate) fn cases(cases: u32) -> ProptestConfig {
    let usual = ProptestConfig::default();
    let rng_seed = if usual.rng_seed == RngSeed::Random { RngSeed::Fixed(1) } else { usual.rng_seed };
    ProptestConfig { cases, rng_seed, failure_persistence: None, max_shrink_iters: 200, ..usual }
}

pub(crate) fn symmetries() -> impl Strategy<Value = Symmetry> {
    prop::sample::select(Symmetry::all().collect::<Vec<_>>())
}
