//! The counts for ever more of a board's rows, which one sweep can give.

use std::ops::{ControlFlow, RangeInclusive};

use super::wide::WideSweep;
use super::{Counting, reduced};
use crate::Count;
use crate::engine::exact_cover::sweep;
use crate::grid::{Cell, Grid};
use crate::run::{Error, InputError, Run, Stop};
use crate::tiles::Puzzle;
use crate::tiles::lattice::Equivalence;
use crate::tiles::memory::Purpose;

impl Puzzle {
    /// For each of `heights`, hands `sink` the count for that many of the board's top rows, as soon as it is known.
    ///
    /// On a long board one sweep gives the whole sequence. Heights outside the board's are left out.
    ///
    /// ```
    /// use gridcover::tiles::{Board, Counting, Pieces, Puzzle};
    /// use std::ops::ControlFlow;
    ///
    /// let mut terms = Vec::new();
    /// let strip = Puzzle::new(Board::rectangle(6, 3)?, Pieces::default());
    /// strip.count_by_height(1..=6, Counting::new(), &Default::default(), |_, count| {
    ///     terms.push(count.to_string());
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(terms, ["0", "2", "0", "4", "0", "8"]);
    /// # Ok::<(), gridcover::run::Error>(())
    /// ```
    pub fn count_by_height(
        &self,
        heights: RangeInclusive<usize>,
        counting: Counting,
        run: &Run,
        mut sink: impl FnMut(usize, Count) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let run = &self.started(run)?;
        let first = (*heights.start()).max(1);
        let last = self.board.rows().min(*heights.end());
        // Boards that are wider than they are high are cheaper the other way round.
        let first_swept =
            if self.is_one_sweep_quicker(last, counting) { first.max(self.board.cols()) } else { last + 1 };
        for rows in first..first_swept.min(last + 1) {
            if sink(rows, self.top_rows(rows)?.count_with(counting, run)?).is_break() {
                return Ok(());
            }
        }
        if first_swept <= last {
            self.top_rows(last)?.sweep_by_height(first_swept, counting.modulus_times(1), run, sink)?;
        }
        Ok(())
    }

    fn top_rows(&self, rows: usize) -> Result<Self, InputError> {
        if rows == self.board.rows() {
            return Ok(self.clone());
        }
        Ok(self.on(self.board.reduced_to(Grid::checked(rows, self.board.cols(), |cell| self.board.is_free(cell))?)))
    }

    /// Whether one sparse sweep of `rows` rows beats counting each height afresh.
    fn is_one_sweep_quicker(&self, rows: usize, counting: Counting) -> bool {
        let cols = self.board.cols();
        let is_long = rows > 2 * cols;
        let is_for_the_determinant = self.has_determinant() && cols > 16;
        // On a wide frontier the dense sweep is so much faster that it pays for each of a few hundred terms.
        let frontier_cells = cols * (self.pieces.reach().0 - 1);
        let is_for_the_dense_sweep = rows <= 200 && frontier_cells > 18 && WideSweep::new(self).is_some();
        is_long && counting.equivalence == Equivalence::None && !is_for_the_determinant && !is_for_the_dense_sweep
    }

    /// Hands `sink` the count for each height from `first` to the board's own.
    fn sweep_by_height(
        &self,
        first: usize,
        modulus: Option<u128>,
        run: &Run,
        mut sink: impl FnMut(usize, Count) -> ControlFlow<()>,
    ) -> Result<(), Stop> {
        let purpose = Purpose::of_count(modulus.is_some());
        let run = &self.holding_cells_to_sweep(purpose, run)?;
        let mut cells: Vec<Cell> = Vec::with_capacity(self.board.area());
        for cell in self.board.free.find(|is_free| is_free) {
            run.check_sometimes(cells.len())?;
            cells.push(cell);
        }
        let cover = self.cover(&cells, run).map_err(|stop| self.with_advice(stop, purpose, run))?;
        let mut ends = (first..=self.board.rows()).map(|rows| cells.partition_point(|cell| cell.row() < rows));
        let mut rows = first - 1;
        let mut emit = |_, count| {
            rows += 1;
            sink(rows, Count(reduced(count, modulus)))
        };
        sweep::count_prefixes(&cover, modulus, usize::MAX, &mut ends, &mut emit, run)
            .map_err(|halt| self.with_advice(halt.into_stop(), purpose, run))
    }
}
