//! Tilings by all rectangles.
//!
//! Such a tiling is a set of cuts between cells with no loose end and no corner at any inner point of the grid. A state
//! has one bit for each two neighbours in a row, set if they are cut apart. So a row of n cells has 2^(n-1) states.
//!
//! A step takes the points between two rows from left to right. It keeps two counts for each state: `joined` and `cut`,
//! for the edge that comes to the next point from its left. The point turns the bit of the edge above it into that of
//! the edge below, which pairs up the states as the butterflies of a Fourier transform do.

use fearless_simd::{Level, dispatch};
use num_bigint::BigUint;

use super::dense::{Transfer, Word};
use crate::grid::Grid;
use crate::run::{Run, Stop};

/// Blocks of states with this many bits stay in the fastest cache.
const CACHED_BITS: usize = 12;

pub(super) struct Rectangles {
    free: Grid<bool>,
    level: Level,
}

/// One step's constants.
struct Step<'a, W> {
    /// For each column, whether the two rows must be cut apart there.
    must_cut: Vec<bool>,
    modulus: W,
    level: Level,
    run: &'a Run,
}

impl Rectangles {
    /// Clears the states that leave a blocked cell of `row` joined to a neighbour.
    fn cut_round_blocked_cells<W: Word>(&self, row: usize, counts: &mut [W]) {
        let mut required = 0;
        for (bit, pair) in self.free.row(row).windows(2).enumerate() {
            required |= usize::from(pair != [true; 2]) << bit;
        }
        if required != 0 {
            for (_, count) in counts.iter_mut().enumerate().filter(|(state, _)| state & required != required) {
                *count = W::zero();
            }
        }
    }
}

impl Transfer for Rectangles {
    fn words(cols: usize, _rows: usize) -> f64 {
        libm::exp2(cols as f64)
    }

    fn new(free: &Grid<bool>) -> Self {
        Self { free: free.clone(), level: Level::new() }
    }

    fn free(&self) -> &Grid<bool> {
        &self.free
    }

    fn steps(&self) -> usize {
        self.free.rows() - 1
    }

    fn start<W: Word>(&self) -> (Vec<W>, Vec<W>) {
        let states = 1 << (self.free.cols() - 1);
        let mut counts = vec![W::one(); states];
        self.cut_round_blocked_cells(0, &mut counts);
        (counts, vec![W::zero(); states])
    }

    fn advance<W: Word>(&self, row: usize, joined: &mut [W], cut: &mut [W], modulus: W, run: &Run) -> Result<(), Stop> {
        let pairs = self.free.row(row).iter().zip(self.free.row(row + 1));
        let must_cut = pairs.map(|(&above, &below)| !above || !below).collect();
        Step { must_cut, modulus, level: self.level, run }.take_points(joined, cut)?;
        for (count, &other) in joined.iter_mut().zip(&*cut) {
            *count = count.plus(other, modulus);
        }
        self.cut_round_blocked_cells(row + 1, joined);
        Ok(())
    }

    fn paired<W: Word>(&self, _step: usize, upper: &[W], lower: &[W]) -> BigUint {
        W::dot(upper, lower)
    }
}

impl<W: Word> Step<'_, W> {
    /// Takes each point whose bit varies within this block of states. Going depth first keeps most work in the caches.
    fn take_points(&self, joined: &mut [W], cut: &mut [W]) -> Result<(), Stop> {
        let bits = joined.len().ilog2() as usize;
        if bits <= CACHED_BITS {
            dispatch!(self.level, _simd => self.take_cached_points(bits, joined, cut));
            return Ok(());
        }
        self.run.check()?;
        let half = joined.len() / 2;
        for (joined, cut) in joined.chunks_exact_mut(half).zip(cut.chunks_exact_mut(half)) {
            self.take_points(joined, cut)?;
        }
        dispatch!(self.level, _simd => self.take_point(bits - 1, joined, cut));
        Ok(())
    }

    #[inline(always)]
    fn take_cached_points(&self, bits: usize, joined: &mut [W], cut: &mut [W]) {
        // On the board's side, a cut may start or not.
        cut.copy_from_slice(joined);
        if self.must_cut[0] {
            joined.fill(W::zero());
        }
        for bit in 0..bits {
            // With the shortest strides as constants, the compiler can use vectors for them too.
            match bit {
                0 => self.take_point(0, joined, cut),
                1 => self.take_point(1, joined, cut),
                2 => self.take_point(2, joined, cut),
                3 => self.take_point(3, joined, cut),
                _ => self.take_point(bit, joined, cut),
            }
        }
    }

    #[inline(always)]
    fn take_point(&self, bit: usize, joined: &mut [W], cut: &mut [W]) {
        let stride = 1 << bit;
        let modulus = self.modulus;
        for (joined, cut) in joined.chunks_exact_mut(2 * stride).zip(cut.chunks_exact_mut(2 * stride)) {
            let upright = &mut joined[stride..];
            let (across, both) = cut.split_at_mut(stride);
            // A cut that comes alone goes straight on, with or without a branch. Where two come, one or both go on.
            for ((upright, across), both) in upright.iter_mut().zip(across).zip(both) {
                let goes_across = across.plus(*both, modulus);
                let goes_down = upright.plus(*both, modulus);
                *both = upright.plus(goes_across, modulus);
                *across = goes_across;
                *upright = goes_down;
            }
        }
        if self.must_cut[bit + 1] {
            joined.fill(W::zero());
        }
    }
}
