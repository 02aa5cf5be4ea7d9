//! Counts on wide boards: turns each half of each row into a step of the [`transfer`](crate::engine::exact_cover::transfer) engine.
//!
//! A state holds `depth` bits for each column, for the current row and those below it. The left half lays
//! the pieces that start left of the cut; they reach a few columns past it, which the two halves share.

use num_bigint::BigUint;
use num_integer::Integer;

use crate::engine::exact_cover::transfer::{DeadEnd, Frontier, Half, LineItem, Move};
use crate::engine::exact_cover::{Claim, Quota};
use crate::grid::{Cell, Symmetry};
use crate::run::{Progress, Run, Stop};
use crate::tiles::shape::Shape;
use crate::tiles::square::{Allowance, narrow_way};
use crate::tiles::{Board, Puzzle};

/// The most columns that the halves may share. Past that, hardly any states are worth storing densely.
const MOST_SHARED: usize = 3;

pub(in crate::tiles) struct WideSweep {
    puzzle: Puzzle,
    /// Each orientation that may be laid, gaps included, with its claim.
    shapes: Vec<(Shape, Option<Claim>)>,
    /// Each quota, with the place of its counter.
    counters: Vec<(Quota, usize)>,
    depth: usize,
    /// The first shared column, and the first one after them.
    cut: usize,
    right: usize,
    period: usize,
}

impl WideSweep {
    /// `None` unless the pieces are short, and half a row's states fit in a word.
    pub fn new(puzzle: &Puzzle) -> Option<Self> {
        let cells: Vec<Cell> = puzzle.board.free.find(|is_free| is_free).collect();
        let cropped = puzzle.restricted_to(&cells);
        Self::along_rows(if narrow_way(&cells, &puzzle.pieces).0 {
            cropped
        } else {
            cropped.transformed(Symmetry::TRANSPOSE)
        })
    }

    fn along_rows(puzzle: Puzzle) -> Option<Self> {
        let (pieces, allowance) = (&puzzle.pieces, Allowance::of(&puzzle));
        let (quotas, claims) = allowance.quotas(pieces, puzzle.board.area());
        let usable = pieces.shapes().filter(|&(kind, _)| pieces.kinds[kind].copies.max != Some(0));
        let mut shapes: Vec<_> = usable.map(|(kind, shape)| (shape.clone(), claims[kind])).collect();
        shapes.extend(
            Shape::new([Cell::default()]).filter(|_| allowance.gaps > 0).map(|gap| (gap, claims[pieces.kinds.len()])),
        );

        let (depth, breadth) = pieces.reach();
        let cut = puzzle.board.cols().checked_sub(breadth - 1)?.div_ceil(2);
        let right = cut + breadth - 1;
        let (places, bits) = Quota::places(&quotas, right * depth);
        let counters: Vec<_> = quotas.into_iter().zip(places).collect();
        let period = shapes
            .iter()
            .filter(|(_, claim)| claim.is_none())
            .fold(0, |period, (shape, _)| shape.cells.len().gcd(&period));
        let is_suited = bits <= 64 && breadth - 1 <= MOST_SHARED && period > 0 && counters.len() <= 3;
        is_suited.then_some(Self { puzzle, shapes, counters, depth, cut, right, period })
    }

    /// The bit of a cell `down` rows below the current one. The two sides use the same bits, in turn.
    fn bit(&self, down: usize, col: usize) -> u64 {
        let place = if col < self.cut { col + self.right - self.cut } else { col - self.cut };
        1 << (place * self.depth + down)
    }

    fn bits(&self, downs: std::ops::Range<usize>, cols: std::ops::Range<usize>) -> u64 {
        cols.flat_map(|col| downs.clone().map(move |down| self.bit(down, col))).sum()
    }

    fn is_free(&self, row: usize, col: usize) -> bool {
        self.puzzle.board.is_free(Cell::new(row, col))
    }

    /// The cells, relative to `row`, of a shape whose box has its corner `down` rows below, if they are all free.
    fn laid_at(&self, shape: &Shape, row: usize, down: usize, left: usize) -> Option<Vec<(usize, usize)>> {
        let cells = shape.cells.iter().map(|cell| (down + cell.row(), left + cell.col()));
        cells.clone().all(|(down, col)| self.is_free(row + down, col)).then(|| cells.collect())
    }

    fn half(&self, row: usize, is_left: bool) -> Half {
        let cols = self.puzzle.board.cols();
        let (starts, near, known) = if is_left {
            (0..self.cut, 0..self.cut, 0..self.right)
        } else {
            (self.cut..cols, self.right..cols, self.cut..cols)
        };
        let item = |col: usize| {
            let as_move = |(shape, claim): &(Shape, Option<Claim>)| {
                let left = col.checked_sub(shape.cells[0].col()).filter(|left| starts.contains(left))?;
                let needs = self.laid_at(shape, row, 0, left)?.into_iter().map(|(down, col)| self.bit(down, col)).sum();
                Some(Move { needs, adds: needs + claim.map_or(0, |claim| 1 << self.counters[claim.quota as usize].1) })
            };
            LineItem {
                bit: self.bit(0, col),
                moves: self.shapes.iter().filter_map(as_move).collect(),
                may_wait: !starts.contains(&col),
            }
        };
        let later = (1..self.depth - 1).flat_map(|down| known.clone().map(move |col| (down, col)));
        Half {
            cells: known.clone().filter(|&col| self.is_free(row, col)).map(item).collect(),
            dead_ends: later.filter_map(|cell| self.dead_end(row, cell, &known, is_left)).collect(),
            near: self.bits(0..self.depth, near),
            overflow: self.counters.iter().map(|(quota, place)| 1 << (place + quota.bits() - 1)).sum(),
            finished: self.bits(0..1, starts.clone()),
            shifted: self.bits(0..self.depth, starts),
        }
    }

    /// The test that a cell below the current row can still be covered, as far as the `known` columns tell.
    fn dead_end(
        &self,
        row: usize,
        (down, col): (usize, usize),
        known: &std::ops::Range<usize>,
        is_left: bool,
    ) -> Option<DeadEnd> {
        let mut ways = Vec::new();
        for (shape, held) in self.shapes.iter().flat_map(|(shape, _)| shape.cells.iter().map(move |held| (shape, held)))
        {
            if let (Some(top), Some(left)) = (down.checked_sub(held.row()), col.checked_sub(held.col()))
                && (top > 0 || (is_left && left >= self.cut))
                && let Some(cells) = self.laid_at(shape, row, top, left)
            {
                let seen = cells.into_iter().filter(|(down, col)| *down < self.depth && known.contains(col));
                ways.push(seen.map(|(down, col)| self.bit(down, col)).sum::<u64>());
            }
        }
        ways.sort_unstable_by_key(|needs| needs.count_ones());
        let bit = self.bit(down, col);
        (self.is_free(row + down, col) && ways.first() != Some(&bit)).then_some(DeadEnd { bit, ways })
    }

    fn start(&self) -> Frontier {
        Frontier::new(self.counters.iter().map(|(quota, place)| quota.start() << place).sum(), self.period)
    }

    /// Sweeps `rows`, on the way to row `last`, and reports progress within `span`.
    fn sweep(&self, frontier: &mut Frontier, rows: std::ops::Range<usize>, last: usize, job: &Job) -> Result<(), Stop> {
        for row in rows {
            let final_bits = (frontier.bits() * last / (row + 1)).min(most_bits(job.modulus));
            for side in 0..2 {
                frontier.advance(self.half(row, side == 0), final_bits, job.run)?;
            }
            if let Some(modulus) = job.modulus {
                frontier.reduce(modulus, job.run);
            }
            // Counts grow with the rows, and so does the cost of a row.
            let share = ((row + 1) as f64 / last as f64).powf(if job.modulus.is_some() { 1.0 } else { 1.7 });
            job.run.report(Progress::Done(job.span.start + share * (job.span.end - job.span.start)));
        }
        Ok(())
    }

    /// The most states on the way through the first `rows` rows, if those can be planned within the run.
    fn peak_states(&self, rows: usize, run: &Run) -> Option<usize> {
        let halves = (0..rows).flat_map(|row| [true, false].map(|is_left| self.half(row, is_left)));
        self.start().peak_states(halves, run)
    }

    /// The same pieces on a rectangle that is narrow enough to plan at once, if the board is a much wider one.
    fn strip(&self, extra_cols: usize) -> Option<Self> {
        let board = &self.puzzle.board;
        let (rows, cols) = (2 * self.depth + 1, 32 / self.depth.max(2));
        let is_nearly_full = 100 * board.area() >= 97 * board.rows() * board.cols();
        let is_alike = board.cols() >= cols + 6 && board.rows() >= rows && is_nearly_full;
        if !is_alike || !self.counters.is_empty() || self.depth < 2 {
            return None;
        }
        Self::along_rows(self.puzzle.on(Board::rectangle(rows, cols + extra_cols).ok()?))
    }

    /// The board's states, judging by the growth from one strip to the next.
    fn states_by_strips(&self, run: &Run) -> Option<f64> {
        let (narrow, wider) = (self.strip(0)?, self.strip(2)?);
        let fewer = narrow.peak_states(self.depth + 1, run)?.max(1) as f64;
        let more = wider.peak_states(self.depth + 1, run)? as f64;
        let free_cols = self.puzzle.board.area() as f64 / self.puzzle.board.rows() as f64;
        Some(more * (more / fewer).powf((free_cols - wider.puzzle.board.cols() as f64) / 2.0))
    }

    fn swept_area(&self) -> usize {
        self.puzzle.board.area() / if self.meets_in_the_middle() { 2 } else { 1 }
    }

    /// Stops at once if a nearly full rectangle is bound not to fit, judging by narrower strips.
    pub fn forecast(&self, modulus: Option<u128>, run: &Run) -> Result<(), Stop> {
        let Some(strip) = self.strip(0) else { return Ok(()) };
        let mut frontier = strip.start();
        let job = Job { modulus, run: &run.silent(), span: 0.0..1.0 };
        strip.sweep(&mut frontier, 0..self.depth + 1, strip.puzzle.board.rows(), &job)?;
        // Rigid pieces, whose counts grow slowly, reach states too irregularly for strips to foretell.
        let covered = strip.puzzle.board.cols() * (self.depth + 2);
        if 6 * frontier.bits() < covered {
            return Ok(());
        }
        let Some(states) = self.states_by_strips(run) else { return Ok(()) };
        let bits = (frontier.bits() * self.swept_area() / covered).min(most_bits(modulus));
        run.foresee(states * 4.0 * bits.div_ceil(32) as f64, 3.0)
    }

    /// The bytes that would be enough for the whole count, if they can be told.
    fn enough_bytes(&self, modulus: Option<u128>, run: &Run) -> Option<f64> {
        // A frontier goes on growing for a few rows.
        let planned = || self.peak_states(self.puzzle.board.rows().min(2 * self.depth + 2), run);
        let states = match self.states_by_strips(run) {
            Some(states) if states > 1e10 => 1.5 * states,
            by_strips => planned().map(|states| states as f64).or(by_strips.map(|states| 1.5 * states))?,
        };
        // No count is more than the number of shapes to the power of the pieces laid.
        let smallest = self.shapes.iter().map(|(shape, _)| shape.cells.len()).min()?;
        let bits = (self.swept_area() / smallest) as f64 * (self.shapes.len() as f64).log2();
        let limbs = (bits.min(most_bits(modulus) as f64) / 32.0).ceil() + 1.0;
        let tables = if self.meets_in_the_middle() { 1.5 } else { 1.25 };
        Some(4.0 * limbs * states * tables)
    }

    /// If every piece spans two rows, each cell of the middle row is covered either from above or from below.
    fn meets_in_the_middle(&self) -> bool {
        self.counters.is_empty() && self.shapes.iter().all(|(shape, _)| shape.rows == 2)
    }

    /// The number of tilings, or some number congruent to it if there is a `modulus`.
    pub fn count(&self, modulus: Option<u128>, run: &Run) -> Result<BigUint, Stop> {
        self.count_tilings(modulus, run).map_err(|stop| match stop {
            // That figure is only for the table that did not fit.
            Stop::Memory { needed: Some(_), .. } => {
                self.enough_bytes(modulus, run).map_or(Stop::MEMORY, |bytes| run.needing(bytes))
            }
            other => other,
        })
    }

    fn count_tilings(&self, modulus: Option<u128>, run: &Run) -> Result<BigUint, Stop> {
        self.forecast(modulus, run)?;
        let rows = self.puzzle.board.rows();
        let job = |span| Job { modulus, run, span };
        let mut top = self.start();
        if !self.meets_in_the_middle() {
            self.sweep(&mut top, 0..rows, rows, &job(0.0..1.0))?;
            return Ok(top.total(|shared| self.counters.iter().all(|&(quota, place)| quota.is_met(shared >> place))));
        }

        let (middle, below) = (rows / 2, rows - 1 - rows / 2);
        let flipped =
            Self::along_rows(self.puzzle.transformed(Symmetry::UPSIDE_DOWN)).expect("flipping keeps every size");
        let bottom = if flipped.puzzle.board == self.puzzle.board
            && self.puzzle.pieces.permutation(Symmetry::UPSIDE_DOWN).is_some()
        {
            self.sweep(&mut top, 0..below, middle, &job(0.0..0.9))?;
            let bottom = (below < middle).then(|| top.snapshot(run)).transpose()?;
            self.sweep(&mut top, below..middle, middle, &job(0.0..0.9))?;
            bottom
        } else {
            flipped.sweep(&mut top, 0..below, below, &job(0.0..0.45))?;
            let bottom = std::mem::replace(&mut top, self.start()).snapshot(run)?;
            self.sweep(&mut top, 0..middle, middle, &job(0.45..0.9))?;
            Some(bottom)
        };
        let whole = [0..self.cut, self.cut..self.right, self.right..self.puzzle.board.cols()];
        let whole = whole.map(|cols| cols.filter(|&col| self.is_free(middle, col)).map(|col| self.bit(0, col)).sum());
        top.meet(bottom.as_ref().unwrap_or(&top), whole, run)
    }
}

/// Counts are reduced once they are a word longer than the modulus.
fn most_bits(modulus: Option<u128>) -> usize {
    modulus.map_or(usize::MAX, |modulus| modulus.ilog2() as usize + 64)
}

struct Job<'a> {
    modulus: Option<u128>,
    run: &'a Run,
    /// The share of the whole count that a sweep stands for.
    span: std::ops::Range<f64>,
}
