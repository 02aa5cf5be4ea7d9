//! The counts for ever more of a board's rows, which one sweep can give.

use std::ops::{ControlFlow, RangeInclusive};

use super::wide::WideSweep;
use super::{Counting, reduced};
use crate::Count;
use crate::engine::exact_cover::sweep::{self, Prefixes};
use crate::grid::{Cell, Grid};
use crate::run::{Error, InputError, Progress, Run};
use crate::tiles::lattice::{Allowance, Equivalence};
use crate::tiles::memory::Purpose;
use crate::tiles::{Instance, Puzzle};

/// Each lap ends with a sort of the states, which costs about as much as a few of its steps.
const ROWS_A_LAP: usize = 32;

/// On a narrower strip, one general sweep beats a family's own sweep for each term.
const NARROWEST_FOR_FAMILY: usize = 5;

impl Puzzle {
    /// For each of `heights`, hands `sink` the count for that many of the board's top rows, as soon as it is known.
    ///
    /// On a long board one sweep gives the whole sequence. Heights outside the board's are left out.
    ///
    /// ```
    /// # use gridcover_core as gridcover;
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
        sink: impl FnMut(usize, Count) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        self.count_by_any_height(*heights.start()..=self.residual.board.rows().min(*heights.end()), counting, run, sink)
    }

    /// The same, where the rows past the board's own repeat its last. The memory does not grow with how many they are.
    pub(crate) fn count_by_any_height(
        &self,
        heights: RangeInclusive<usize>,
        counting: Counting,
        run: &Run,
        mut sink: impl FnMut(usize, Count) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let residual = &*self.residual;
        let run = &residual.started(run)?;
        let first = (*heights.start()).max(1);
        let last = *heights.end();
        // Boards that are wider than they are high are cheaper the other way round.
        let first_swept =
            if residual.is_one_sweep_quicker(last, counting)? { first.max(residual.board.cols()) } else { last + 1 };
        for rows in first..first_swept.min(last + 1) {
            if sink(rows, Self::of(residual.top_rows(rows)?).count_with(counting, run)?).is_break() {
                return Ok(());
            }
        }
        if first_swept <= last {
            residual.sweep_by_height(first_swept..=last, counting.modulus_times(1), run, sink)?;
        }
        Ok(())
    }
}

impl Instance {
    fn top_rows(&self, rows: usize) -> Result<Self, InputError> {
        if rows == self.board.rows() {
            return Ok(self.clone());
        }
        let last_row = self.board.rows() - 1;
        let is_free = |cell: Cell| self.board.is_free(Cell::new(cell.row().min(last_row), cell.col()));
        Ok(self.on(self.board.reduced_to(Grid::checked(rows, self.board.cols(), is_free)?)))
    }

    /// Whether one sparse sweep of `rows` rows beats counting each height afresh.
    fn is_one_sweep_quicker(&self, rows: usize, counting: Counting) -> Result<bool, InputError> {
        let cols = self.board.cols();
        let is_long = rows > 2 * cols;
        let is_for_the_determinant = (self.has_determinant() || self.has_pfaffian()) && cols > 16;
        if !is_long || counting.equivalence != Equivalence::None || is_for_the_determinant {
            return Ok(false);
        }
        let is_for_its_family = || Ok::<_, InputError>(self.top_rows(2 * cols)?.swept_family().is_some());
        if cols >= NARROWEST_FOR_FAMILY && is_for_its_family()? {
            return Ok(false);
        }
        // On a wide frontier the dense sweep is so much faster that it pays for each of a few hundred terms.
        let frontier_cells = cols * (self.pieces.reach().0 - 1);
        let is_for_the_dense_sweep =
            rows <= 200 && frontier_cells > 18 && WideSweep::new(&self.top_rows(rows)?).is_some();
        Ok(!is_for_the_dense_sweep)
    }

    /// Hands `sink` the count for each of `heights`.
    ///
    /// Where rows repeat, only a window of them is made, and the sweep goes round a lap in its middle. The margins on
    /// either side let every piece that touches the lap, or a cell that the lap leaves open, lie whole in the window.
    fn sweep_by_height(
        &self,
        heights: RangeInclusive<usize>,
        modulus: Option<u128>,
        run: &Run,
        mut sink: impl FnMut(usize, Count) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let last = *heights.end();
        let margin = 2 * self.pieces.reach().0;
        let lap_start = self.board.rows() + margin;
        let lap_end = lap_start + ROWS_A_LAP;
        let window = self.top_rows(last.min(lap_end + margin))?;

        let purpose = Purpose::of_count(modulus.is_some());
        let run = &window.holding_cells_to_sweep(purpose, run)?;
        let mut cells: Vec<Cell> = Vec::with_capacity(window.board.area());
        for cell in window.board.cells() {
            run.check_sometimes(cells.len())?;
            cells.push(cell);
        }
        let window_rows = window.board.rows();
        let cells_a_row = cells.len() - cells.partition_point(|cell| cell.row() + 1 < window_rows);
        let cells_above = |rows: usize| match rows.checked_sub(window_rows) {
            Some(further_rows) => cells.len() + further_rows * cells_a_row,
            None => cells.partition_point(|cell| cell.row() < rows),
        };
        let allowance = Allowance::of_prefixes(&window, cells_above(last) - cells.len());
        let advised = |stop| window.with_advice(stop, purpose, run);
        let cover = window.cover_within(&cells, &allowance, run).map_err(advised)?;

        let lap = (last > window_rows).then(|| cells_above(lap_start)..cells_above(lap_end));
        let prefixes = Prefixes { ends: &mut heights.clone().map(cells_above), lap };
        let mut rows = heights.start() - 1;
        let mut emit = |count| {
            rows += 1;
            run.report(Progress::Done(rows as f64 / last as f64));
            sink(rows, Count(reduced(count, modulus)))
        };
        sweep::count_prefixes(&cover, modulus, usize::MAX, prefixes, &mut emit, &run.silent())
            .map_err(|halt| advised(halt.into_stop()).into())
    }
}
