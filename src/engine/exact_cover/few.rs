//! Counts and samples covers that are few enough to visit one by one, however wide a sweep's frontier would be.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::Cover;
use super::backtrack::Backtrack;
use crate::run::{Run, Stop};

/// The number of covers, if a short search visits them all.
pub(crate) fn count_few(cover: &Cover, run: &Run) -> Result<Option<u64>, Stop> {
    let mut count = 0;
    let tally = |_: &[u32]| {
        count += 1;
        ControlFlow::Continue(())
    };
    let budget = (1 << 20) + 8 * cover.items() as u64;
    let is_complete = Backtrack::new(cover, |_| ()).visit(budget, tally, run)?;
    Ok(is_complete.then_some(count))
}

/// Hands `sink` independent and exactly uniform samples of the `count` covers, of which there must be one.
pub(crate) fn sample_few(
    cover: &Cover,
    count: u64,
    samples: u64,
    sink: &mut dyn FnMut(&[u32]) -> ControlFlow<()>,
    run: &Run,
) -> Result<(), Stop> {
    let batch = (1 << 22) / (cover.items() as u64 + 16) + 1;
    for first in (0..samples).step_by(batch as usize) {
        let streams = first..samples.min(first.saturating_add(batch));
        let ranks: Vec<BigUint> = streams.map(|stream| run.random(stream).below_big(&count.into())).collect();
        let mut drawn: BTreeMap<&BigUint, Vec<u32>> = ranks.iter().map(|rank| (rank, Vec::new())).collect();
        let mut rank = BigUint::ZERO;
        let keep = |options: &[u32]| {
            if let Some(kept) = drawn.get_mut(&rank) {
                kept.extend(options);
            }
            rank += 1u8;
            ControlFlow::Continue(())
        };
        Backtrack::new(cover, |_| ()).visit(u64::MAX, keep, run)?;
        for rank in &ranks {
            run.check()?;
            if sink(&drawn[rank]).is_break() {
                return Ok(());
            }
        }
    }
    Ok(())
}
