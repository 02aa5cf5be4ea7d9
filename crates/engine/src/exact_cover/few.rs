//! Counts and samples covers that are few enough to visit one by one, however wide a sweep's frontier would be.

use std::collections::BTreeMap;
use std::ops::Range;

use gridcover_base::run::{Run, Stop};
use num_bigint::BigUint;

use super::Cover;
use super::backtrack::Backtrack;
use crate::Halt;

/// The number of covers, if a short search visits them all.
pub fn count_few(cover: &Cover, run: &Run) -> Result<Option<u64>, Stop> {
    let budget = (1 << 20) + 8 * cover.items() as u64;
    let mut search = Backtrack::in_order(cover);
    let mut count = 0;
    loop {
        match search.find_next(budget, run) {
            Ok(true) => count += 1,
            Ok(false) => return Ok(Some(count)),
            Err(Halt::Unsuited) => return Ok(None),
            Err(Halt::Stopped(stop)) => return Err(stop),
        }
    }
}

/// For each stream of random numbers, an exactly uniform one of the `count` covers. There must be one.
pub(super) fn sample_few(cover: &Cover, count: u64, streams: Range<u64>, run: &Run) -> Result<Vec<Vec<u32>>, Halt> {
    let ranks: Vec<BigUint> = streams.map(|stream| run.random(stream).below_big(&count.into())).collect();
    let mut drawn: BTreeMap<&BigUint, Vec<u32>> = ranks.iter().map(|rank| (rank, Vec::new())).collect();
    let mut search = Backtrack::in_order(cover);
    let mut rank = BigUint::ZERO;
    while search.find_next(u64::MAX, run)? {
        if let Some(kept) = drawn.get_mut(&rank) {
            kept.extend(search.chosen());
        }
        rank += 1u8;
    }
    Ok(ranks.iter().map(|rank| drawn[rank].clone()).collect())
}
