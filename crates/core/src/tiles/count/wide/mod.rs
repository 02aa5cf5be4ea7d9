//! Counts on wide boards, with the dense [`transfer`](crate::engine::exact_cover::transfer) engine.
//!
//! Each row is swept in two halves. The left half lays the pieces that start left of a cut; they reach a few columns
//! past it, which the two halves share. A state holds `depth` bits for each column, for the current row and those below.

mod halves;
mod memory;

use std::ops::Range;

use num_bigint::BigUint;
use num_integer::Integer;

use crate::engine::Halt;
use crate::engine::exact_cover::transfer::{Frontier, ShortModulus};
use crate::engine::exact_cover::{Claim, Quota};
use crate::grid::{Cell, Symmetry};
use crate::run::{Progress, Run, Stop};
use crate::tiles::lattice::{Allowance, Motion, narrow_way};
use crate::tiles::shape::Shape;
use crate::tiles::{Instance, Lattice};
use halves::Side;

/// The most columns that the halves may share. Past that, hardly any states are worth storing densely.
const MOST_SHARED: usize = 3;

/// Each limited piece multiplies the blocks of states.
const MOST_COUNTERS: usize = 3;

pub(super) struct WideSweep {
    /// Turned so that its rows are its narrow side.
    instance: Instance,
    tallied: Option<usize>,
    /// Each orientation that may be laid, gaps included, with its claim.
    shapes: Vec<(Shape, Option<Claim>)>,
    /// Each quota, with the bit at which its counter starts.
    counters: Vec<(Quota, usize)>,
    /// The most rows that a piece spans.
    depth: usize,
    /// The columns that both halves know of.
    shared: Range<usize>,
    /// Unlimited pieces cover a multiple of this many cells, which sorts the states into classes.
    period: usize,
}

/// One stretch of sweeping, as a part of a whole count.
struct Job<'a> {
    modulus: Option<u128>,
    run: &'a Run,
    /// The rows that the frontier will have passed in the end.
    last_row: usize,
    /// The share of the whole count that this stands for.
    progress: Range<f64>,
}

impl WideSweep {
    /// Whether the pieces are of squares, and short enough one way or the other. The board's width then decides.
    pub fn may_suit(instance: &Instance) -> bool {
        let (rows, cols) = instance.pieces.reach();
        instance.has_plain_squares() && rows.min(cols) <= MOST_SHARED + 1
    }

    /// `None` unless the pieces are short, and half a row's states fit in a word.
    pub fn new(instance: &Instance) -> Option<Self> {
        Self::tallying(instance, None)
    }

    /// The same, with a counter for the copies of the `tallied` piece.
    pub fn tallying(instance: &Instance, tallied: Option<usize>) -> Option<Self> {
        // A word has no room for half of a longer row, so a large board is turned down before it is copied.
        const LONGEST_ROW: usize = 128;
        let board = &instance.board;
        if !Self::may_suit(instance) || board.area() > LONGEST_ROW * board.rows().max(board.cols()) {
            return None;
        }
        let cells: Vec<Cell> = instance.board.cells().collect();
        let cropped = instance.restricted_to(&cells);
        let (are_rows_narrower, _) = narrow_way(&cells, &instance.pieces, &Run::new()).ok()?;
        Self::along_rows(if are_rows_narrower { cropped } else { cropped.transformed(Symmetry::TRANSPOSE) }, tallied)
    }

    fn along_rows(instance: Instance, tallied: Option<usize>) -> Option<Self> {
        let pieces = &instance.pieces;
        let allowance = Allowance::of(&instance).tallying(tallied);
        let (quotas, claims) = allowance.quotas(pieces, instance.board.area());
        let mut shapes = Vec::new();
        for (kind, shape) in pieces.shapes() {
            if pieces.kinds[kind].copies.max != Some(0) {
                shapes.push((shape.clone(), claims[kind]));
            }
        }
        if instance.gaps && allowance.gaps > 0 {
            shapes.push((Shape::new(Lattice::Square, [[0; 3]])?, claims[pieces.kinds.len()]));
        }
        let unlimited = shapes.iter().filter(|(_, claim)| claim.is_none());
        let period = unlimited.fold(0, |period, (shape, _)| shape.cells.len().gcd(&period));

        let (depth, breadth) = pieces.reach();
        let overhang = breadth - 1;
        let cut = instance.board.cols().checked_sub(overhang)?.div_ceil(2);
        let shared = cut..cut + overhang;
        let (places, state_bits) = Quota::places(&quotas, shared.end * depth);
        let counters: Vec<_> = quotas.into_iter().zip(places).collect();
        let is_suited = state_bits <= 64 && overhang <= MOST_SHARED && period > 0 && counters.len() <= MOST_COUNTERS;
        is_suited.then_some(Self { instance, tallied, shapes, counters, depth, shared, period })
    }

    /// The number of tilings, or some number congruent to it if there is a `modulus`.
    pub fn count(&self, modulus: Option<u128>, run: &Run) -> Result<BigUint, Halt> {
        let counted = self.forecast(modulus, run).and_then(|()| {
            if self.meets_in_the_middle() {
                self.count_from_both_ends(modulus, run)
            } else {
                Ok(self.sweep_downward(modulus, run)?.total(|shared| self.are_quotas_met(shared)))
            }
        });
        counted.map_err(|halt| self.with_whole_need(halt, modulus, run))
    }

    /// The numbers of tilings with 0, 1, 2 and so on of the copies of one `quota`.
    pub fn count_by_copies(&self, quota: usize, run: &Run) -> Result<Vec<BigUint>, Halt> {
        let frontier = self.sweep_downward(None, run).map_err(|halt| self.with_whole_need(halt, None, run))?;
        let (quota, place) = self.counters[quota];
        let with =
            |copies| frontier.total(|shared| self.are_quotas_met(shared) && quota.copies(shared >> place) == copies);
        Ok((0..=quota.max).map(with).collect())
    }

    /// The engine's figure for its memory is only for the table that did not fit.
    fn with_whole_need(&self, halt: Halt, modulus: Option<u128>, run: &Run) -> Halt {
        match halt {
            Halt::Stopped(Stop::Memory { needed: Some(_), .. }) => {
                self.enough_bytes(modulus, run).map_or(Stop::MEMORY, |bytes| run.needing(bytes)).into()
            }
            other => other,
        }
    }

    /// If every piece spans two rows, each cell of the middle row is covered either from above or from below.
    fn meets_in_the_middle(&self) -> bool {
        self.counters.is_empty() && self.shapes.iter().all(|(shape, _)| shape.rows == 2)
    }

    fn start(&self, modulus: Option<u128>) -> Frontier {
        let counters = self.counters.iter().map(|(quota, place)| quota.start() << place).sum();
        Frontier::new(counters, self.period, modulus.and_then(ShortModulus::new))
    }

    fn are_quotas_met(&self, shared: u64) -> bool {
        self.counters.iter().all(|&(quota, place)| quota.is_met(shared >> place))
    }

    fn sweep_downward(&self, modulus: Option<u128>, run: &Run) -> Result<Frontier, Halt> {
        let rows = self.instance.board.rows();
        let mut frontier = self.start(modulus);
        self.sweep(&mut frontier, 0..rows, &Job { modulus, run, last_row: rows, progress: 0.0..1.0 })?;
        Ok(frontier)
    }

    /// Sweeps toward the middle row from above and from below, and pairs the states that cover it together.
    fn count_from_both_ends(&self, modulus: Option<u128>, run: &Run) -> Result<BigUint, Halt> {
        let rows_above = self.instance.board.rows() / 2;
        let rows_below = self.instance.board.rows() - 1 - rows_above;
        let job = |last_row, progress| Job { modulus, run, last_row, progress };
        let flipped = Self::along_rows(self.instance.transformed(Symmetry::UPSIDE_DOWN), self.tallied)
            .expect("flipping keeps every size");
        let is_own_mirror_image =
            flipped.instance.board == self.instance.board && self.instance.pieces.are_kept_by(Motion::UPSIDE_DOWN);

        let mut top = self.start(modulus);
        // The bottom's frontier, unless it is the very same as the top's.
        let mut bottom = None;
        if is_own_mirror_image {
            let job = job(rows_above, 0.0..0.9);
            self.sweep(&mut top, 0..rows_below, &job)?;
            if rows_below < rows_above {
                bottom = Some(top.snapshot(run)?);
            }
            self.sweep(&mut top, rows_below..rows_above, &job)?;
        } else {
            let mut rising = self.start(modulus);
            flipped.sweep(&mut rising, 0..rows_below, &job(rows_below, 0.0..0.45))?;
            bottom = Some(rising.snapshot(run)?);
            drop(rising);
            self.sweep(&mut top, 0..rows_above, &job(rows_above, 0.45..0.9))?;
        }
        top.meet(bottom.as_ref().unwrap_or(&top), self.free_bits(rows_above), run)
    }

    fn sweep(&self, frontier: &mut Frontier, rows: Range<usize>, job: &Job) -> Result<(), Halt> {
        for row in rows {
            // Counts gain about as many bits with each row.
            let final_bits = (frontier.bits() * job.last_row / (row + 1)).min(most_bits(job.modulus));
            for side in Side::BOTH {
                frontier.advance(self.half(row, side), final_bits, job.run)?;
            }
            if let Some(modulus) = job.modulus {
                frontier.reduce(modulus, job.run);
            }
            // Longer counts make later rows dearer.
            let cost_exponent = if job.modulus.is_some() { 1.0 } else { 1.7 };
            let done = libm::pow((row + 1) as f64 / job.last_row as f64, cost_exponent);
            job.run.report(Progress::Done(job.progress.start + done * (job.progress.end - job.progress.start)));
        }
        Ok(())
    }
}

/// Under any but a short modulus, counts are reduced once they are a word longer than it.
fn most_bits(modulus: Option<u128>) -> usize {
    match modulus {
        Some(modulus) if ShortModulus::new(modulus).is_some() => 32,
        Some(modulus) => modulus.ilog2() as usize + 64,
        None => usize::MAX,
    }
}
