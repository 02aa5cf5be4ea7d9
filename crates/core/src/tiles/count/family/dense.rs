//! A sweep that keeps a remainder for every state in one array, and updates it in place, row by row.
//!
//! On a board that is the same upside down, the sweep from below is the sweep from above. So half of it is enough:
//! the counts of the states that fit together in the middle are multiplied.

use num_bigint::BigUint;
use num_traits::{PrimInt, WrappingSub};

use crate::grid::Grid;
use crate::run::{Progress, Run, Stop};

/// Up to this modulus, the sum of two remainders fits in four bytes.
const LARGEST_SHORT: u128 = 1 << 31;

pub(super) trait Word: PrimInt + WrappingSub + Into<BigUint> + Into<u128> {
    /// The sum of the products of each pair.
    fn dot(first: &[Self], second: &[Self]) -> BigUint;

    /// The sum of two remainders.
    #[inline(always)]
    fn plus(self, other: Self, modulus: Self) -> Self {
        let sum = self + other;
        sum.min(sum.wrapping_sub(&modulus))
    }
}

impl Word for u32 {
    fn dot(first: &[Self], second: &[Self]) -> BigUint {
        first.iter().zip(second).map(|(&a, &b)| u128::from(u64::from(a) * u64::from(b))).sum::<u128>().into()
    }
}

impl Word for u128 {
    fn dot(first: &[Self], second: &[Self]) -> BigUint {
        first.iter().zip(second).map(|(&a, &b)| BigUint::from(a) * b).sum()
    }
}

/// A way to describe the frontier, and what a row does to the counts of its states.
pub(super) trait Transfer: Sync {
    /// The words that a pass takes on a full board of this size, with its scratch space.
    fn words(cols: usize, rows: usize) -> f64;

    fn new(free: &Grid<bool>) -> Self;

    fn free(&self) -> &Grid<bool>;

    /// How many times the counts advance from the top of the board to its bottom.
    fn steps(&self) -> usize;

    /// The counts at the top, and the scratch space.
    fn start<W: Word>(&self) -> (Vec<W>, Vec<W>);

    fn advance<W: Word>(
        &self,
        step: usize,
        counts: &mut [W],
        scratch: &mut [W],
        modulus: W,
        run: &Run,
    ) -> Result<(), Stop>;

    /// The number of tilings, from the counts after `step` steps and those after all the other steps.
    fn paired<W: Word>(&self, step: usize, upper: &[W], lower: &[W]) -> BigUint;
}

pub(super) fn word_bytes(modulus: Option<u128>) -> usize {
    if modulus.is_some_and(|modulus| modulus > LARGEST_SHORT) { size_of::<u128>() } else { size_of::<u32>() }
}

/// Some number that is congruent to the count.
pub(super) fn remainder(transfer: &impl Transfer, modulus: u128, run: &Run) -> Result<BigUint, Stop> {
    match modulus {
        1 => Ok(BigUint::ZERO),
        ..=LARGEST_SHORT => sweep(transfer, modulus as u32, run),
        _ => sweep(transfer, modulus, run),
    }
}

fn sweep<W: Word>(transfer: &impl Transfer, modulus: W, run: &Run) -> Result<BigUint, Stop> {
    let free = transfer.free();
    let steps = transfer.steps();
    let (mut counts, mut scratch) = transfer.start::<W>();
    let bytes = size_of_val(&counts[..]);
    let needs_a_copy = steps % 2 == 1;
    let has_room = !needs_a_copy || run.afford(bytes + size_of_val(&scratch[..]), bytes).is_ok();
    let is_symmetric = (0..free.rows() / 2).all(|row| free.row(row) == free.row(free.rows() - 1 - row));
    let meets = is_symmetric && has_room;

    let last = if meets { steps.div_ceil(2) } else { steps };
    let mut lower = None;
    for step in 0..last {
        run.check_after(step, counts.len())?;
        if meets && needs_a_copy && step + 1 == last {
            lower = Some(counts.clone());
        }
        transfer.advance(step, &mut counts, &mut scratch, modulus, run)?;
        if counts.len() > 1 << 16 || step.is_multiple_of(64) {
            run.report(Progress::Done((step + 1) as f64 / last as f64));
        }
    }
    if meets {
        return Ok(transfer.paired(last, &counts, lower.as_ref().unwrap_or(&counts)));
    }
    Ok(counts.into_iter().map(Into::<u128>::into).sum::<u128>().into())
}
