//! A count from its remainders modulo primes, each of which takes a sweep of four bytes a state.
//!
//! A proven bound on the count fixes how many primes are enough. One more is a check on all the others.

use num_bigint::BigUint;

use crate::engine::Halt;
use crate::engine::exact_cover::ceiling::most_covers;
use crate::engine::exact_cover::transfer::ShortModulus;
use crate::engine::modular::{Field, Remainders, primes_below, remainder_of};
use crate::grid::Cell;
use crate::run::{Run, Stop};
use crate::tiles::Instance;
use crate::tiles::lattice::narrow_way;

/// A remainder, with the prime that it is modulo.
pub(super) type Residue = (Field, u64);

/// The primes that passes use, in order.
pub(super) fn primes() -> impl Iterator<Item = Field> + Clone {
    primes_below(ShortModulus::LIMIT)
}

/// How many of those tell a number of so many `bits`, with one to spare.
pub(super) fn passes_for(bits: u64, run: &Run) -> Result<usize, Stop> {
    let mut product = BigUint::from(1u8);
    let mut needed = 0;
    for field in primes() {
        if product.bits() > bits {
            break;
        }
        run.check()?;
        product *= field.modulus;
        needed += 1;
    }
    Ok(needed + 1)
}

/// The number of at most so many `bits` with these `residues`. `None` if they are too few, or disagree.
pub(super) fn from_residues(residues: &[Residue], bits: u64) -> Option<BigUint> {
    let (&(spare, check), needed) = residues.split_last()?;
    let mut remainders = Remainders::new();
    for &(field, remainder) in needed {
        remainders.add(field, remainder);
    }
    let count = remainders.value();
    let is_sure = remainders.sure_bits() >= bits && count.bits() <= bits && remainder_of(count, spare.modulus) == check;
    is_sure.then(|| count.clone())
}

/// `congruent` gives a number that is congruent to the count modulo a prime. `None` if the spare prime disagrees.
pub(super) fn count(
    instance: &Instance,
    congruent: impl Fn(u64, &Run) -> Result<BigUint, Halt>,
    run: &Run,
) -> Result<Option<BigUint>, Halt> {
    let mut bits = instance.bits_by_choices();
    // Until a pass has been seen to fit, a rough number will do.
    let mut passes = bits as usize / 31 + 2;
    let mut residues = Vec::new();
    for (pass, field) in primes().enumerate() {
        residues.push((field, remainder_of(&congruent(field.modulus, &run.during_step(pass, passes))?, field.modulus)));
        if pass == 0 {
            bits = instance.most_bits(run)?;
            passes = passes_for(bits, run)?;
        }
        if residues.len() >= passes {
            break;
        }
    }
    Ok(from_residues(&residues, bits))
}

/// The same for passes that each take one thread. As many as `at_once` fit in the memory together.
pub(super) fn side_by_side(
    bits: u64,
    at_once: usize,
    congruent: impl Fn(u64, &Run) -> Result<BigUint, Stop> + Sync,
    run: &Run,
) -> Result<Option<BigUint>, Stop> {
    let passes = passes_for(bits, run)?;
    let threads = run.thread_count().min(at_once).max(1);
    let residues = run.clone().threads(threads).map(primes().take(passes).enumerate(), |(pass, field)| {
        run.check()?;
        let reporting =
            if pass % threads == 0 { run.during_step(pass / threads, passes.div_ceil(threads)) } else { run.silent() };
        Ok((field, remainder_of(&congruent(field.modulus, &reporting)?, field.modulus)))
    });
    Ok(from_residues(&residues.into_iter().collect::<Result<Vec<_>, Stop>>()?, bits))
}

impl Instance {
    /// The count has no more bits than this. It depends on the instance alone.
    pub(super) fn most_bits(&self, run: &Run) -> Result<u64, Stop> {
        if let Some(bits) = self.bits_of_family() {
            return Ok(bits);
        }
        if self.has_pfaffian() {
            return Ok(self.bits_of_pfaffians());
        }
        let by_choices = self.bits_by_choices();
        Ok(self.bits_by_strips(run)?.map_or(by_choices, |by_strips| by_strips.min(by_choices)))
    }

    /// A tiling is a list of what covers the first bare cell. If x to the power of each choice's size adds up to at
    /// most 1, then by induction there are at most x to the power of minus the area.
    fn bits_by_choices(&self) -> u64 {
        const SCALE_BITS: usize = 16;
        const CELLS_AT_ONCE: u32 = 256;
        let mut choices = std::collections::BTreeMap::from([(1, usize::from(self.may_leave_bare()))]);
        for size in self.pieces.shapes().map(|(_, shape)| shape.cells.len()) {
            // Across a seam, the first bare cell may be any of a piece's.
            *choices.entry(size).or_insert(0) += if self.is_wrapped() { size } else { 1 };
        }
        let largest = choices.keys().copied().max().unwrap_or(1);
        let is_small_enough = |scaled: &u32| {
            let term = |(&size, &count): (&usize, &usize)| {
                (BigUint::from(*scaled).pow(size as u32) * count) << (SCALE_BITS * (largest - size))
            };
            choices.iter().map(term).sum::<BigUint>() <= BigUint::from(1u8) << (SCALE_BITS * largest)
        };
        let candidates = Vec::from_iter(1..=1u32 << SCALE_BITS);
        let scaled = candidates.partition_point(is_small_enough).max(1);
        let bits_at_once =
            SCALE_BITS as u64 * u64::from(CELLS_AT_ONCE) + 1 - BigUint::from(scaled).pow(CELLS_AT_ONCE).bits();
        (self.board.area() as u64 * bits_at_once).div_ceil(CELLS_AT_ONCE.into()) + 1
    }

    /// From the fewest strips, along the sweep, that are narrow enough to count in a moment.
    fn bits_by_strips(&self, run: &Run) -> Result<Option<u64>, Stop> {
        const MOST_STATES: usize = 300_000;
        const MOST_CELLS: usize = 5000;
        if !self.has_plain_squares()
            || self.has_determinant()
            || self.swept_family().is_some()
            || self.board.area() > MOST_CELLS
        {
            return Ok(None);
        }
        let cells = self.sweep_order(run)?.cells;
        let cover = self.cover(&cells, run)?;
        let (is_by_rows, width) = narrow_way(&cells, &self.pieces, run)?;
        let across = |cell: &Cell| if is_by_rows { cell.col() } else { cell.row() };
        let first = cells.iter().map(across).min().unwrap_or(0);
        let measuring = run.silent().memory_limit(u64::MAX);
        for strips in 2..=width / (2 * self.pieces.longest_side()) {
            let groups: Vec<usize> = cells.iter().map(|cell| (across(cell) - first) * strips / width).collect();
            match most_covers(&cover, &groups, MOST_STATES, &measuring) {
                Ok(most) => return Ok(Some(most.bits())),
                Err(_) => run.check()?,
            }
        }
        Ok(None)
    }
}
