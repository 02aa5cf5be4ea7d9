//! Counts of tilings by a whole family of pieces.
//!
//! A sweep over the covered cells has more states the larger the pieces are. These sweeps describe the cuts between
//! pieces instead, and never look at a list of them. A blocked cell is a piece of its own that is always there.

mod dense;
mod polyominoes;
mod rectangles;
mod squares;
#[cfg(test)]
mod tests;

use num_bigint::BigUint;

use super::passes;
use crate::engine::Halt;
use crate::grid::{Cell, Grid, Symmetry};
use crate::run::{Run, Stop};
use crate::tiles::Instance;
use crate::tiles::family::Family;
use dense::Transfer;
use polyominoes::Polyominoes;
use rectangles::Rectangles;
use squares::Squares;

/// The dense sweep of the covered cells is quicker for smaller polyominoes.
const SMALLEST_POLYOMINO: usize = 5;

/// The count, or some number congruent to it. `None` if the spare prime of its passes disagrees.
pub(super) fn count(
    instance: &Instance,
    family: Family,
    modulus: Option<u128>,
    run: &Run,
) -> Result<Option<BigUint>, Halt> {
    let cells: Vec<Cell> = instance.board.cells().collect();
    if cells.is_empty() {
        return Ok(Some(BigUint::from(1u8)));
    }
    let mut free = instance.restricted_to(&cells).board.free;
    if free.cols() > free.rows() {
        free = free.transformed(Symmetry::TRANSPOSE);
    }
    match family {
        Family::Squares => count_densely::<Squares>(instance, &free, modulus, run),
        Family::Rectangles => count_densely::<Rectangles>(instance, &free, modulus, run),
        Family::Polyominoes(size) => {
            let sweep = Polyominoes::new(&free, size).ok_or(Halt::Unsuited)?;
            if let Some(modulus) = modulus {
                return Ok(Some(sweep.remainder(modulus, run)?));
            }
            match sweep.count_in_a_word(run)? {
                Some(count) => Ok(Some(count.into())),
                None => passes::count(instance, |prime, run| Ok(sweep.remainder(prime.into(), run)?), run),
            }
        }
    }
}

fn count_densely<T: Transfer>(
    instance: &Instance,
    free: &Grid<bool>,
    modulus: Option<u128>,
    run: &Run,
) -> Result<Option<BigUint>, Halt> {
    let bytes = |cols: usize| T::words(cols, free.rows()) * dense::word_bytes(modulus) as f64;
    if let Err(stop) = run.foresee(bytes(free.cols()), 1.0) {
        let widest = (1..free.cols()).take_while(|&cols| bytes(cols) <= run.memory_left() as f64).last();
        return Err(if stop.is_hopeless() { Stop::too_wide(widest) } else { stop }.into());
    }
    let transfer = T::new(free);
    if let Some(modulus) = modulus {
        return Ok(Some(dense::remainder(&transfer, modulus, run)?));
    }
    // A pass that has no room for a second copy of its counts takes twice as long, so threads would gain nothing.
    let at_once = (run.memory_left() as f64 / (2.0 * bytes(free.cols()))) as usize;
    let pass = |prime: u64, run: &Run| dense::remainder(&transfer, prime.into(), run);
    Ok(passes::side_by_side(instance.most_bits(run)?, at_once, pass, run)?)
}

impl Instance {
    /// Its family, if that has a sweep of its own.
    pub(super) fn swept_family(&self) -> Option<Family> {
        self.family().filter(|&family| !matches!(family, Family::Polyominoes(..SMALLEST_POLYOMINO)))
    }

    /// The most bits in a count of its squares or rectangles.
    pub(super) fn bits_of_family(&self) -> Option<u64> {
        let (cells, thousandths_a_cell) = match self.family()? {
            // 0.705 to the power of each square's area adds up to less than 1, as `bits_by_choices` asks.
            // So a cell adds at most log2(1 / 0.705) bits, which is under 0.505.
            Family::Squares => (self.board.area(), 505),
            // The cuts above and to the left of a corner leave at most three choices for the other two.
            // That is log2(3) bits, which is under 1.585.
            Family::Rectangles => (self.board.rows() * self.board.cols(), 1585),
            Family::Polyominoes(_) => return None,
        };
        Some(cells as u64 * thousandths_a_cell / 1000 + 2)
    }
}
