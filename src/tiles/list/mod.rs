//! Every tiling in turn, by backtracking.

#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

use super::square::Group;
use super::stream::Stream;
use super::tiling::{Laid, Tiling};
use super::{Obstacle, Puzzle};
use crate::engine::exact_cover::backtrack::Backtrack;
use crate::run::{Error, Outcome, Run, Stop};

/// Boards with longer lines than this are listed toward a corner.
const WIDEST_SWEEP: usize = 12;

impl Puzzle {
    /// Hands every tiling to `sink`, until it breaks off, and returns how many it got. Memory stays constant.
    ///
    /// ```
    /// use gridcover::tiles::{Board, Pieces, Puzzle};
    /// use std::ops::ControlFlow;
    ///
    /// let puzzle = Puzzle::new(Board::rectangle(2, 3)?, Pieces::default());
    /// let run = gridcover::run::Run::new();
    /// assert_eq!(puzzle.list(&run, |_| ControlFlow::Continue(()))?.solved(), Some(2));
    /// assert_eq!(puzzle.list_up_to_symmetry(&run, |_| ControlFlow::Continue(()))?.solved(), Some(1));
    /// # Ok::<(), gridcover::run::Error>(())
    /// ```
    pub fn list(
        &self,
        run: &Run,
        sink: impl FnMut(Tiling) -> ControlFlow<()>,
    ) -> Result<Outcome<u64, Obstacle>, Error> {
        self.list_classes(&Group::trivial(self), run, sink)
    }

    /// As [`Puzzle::list`], with one tiling from each class under [`Puzzle::symmetries`].
    pub fn list_up_to_symmetry(
        &self,
        run: &Run,
        sink: impl FnMut(Tiling) -> ControlFlow<()>,
    ) -> Result<Outcome<u64, Obstacle>, Error> {
        self.list_classes(&Group::of(self), run, sink)
    }

    /// Lists the tilings that are least among their images under `group`.
    ///
    /// The search is steered to a tiling that is already known, so the first comes without backtracking,
    /// and the next ones rearrange only the end of the order. On a wide board that end is a corner.
    fn list_classes(
        &self,
        group: &Group,
        run: &Run,
        sink: impl FnMut(Tiling) -> ControlFlow<()>,
    ) -> Result<Outcome<u64, Obstacle>, Error> {
        let run = &self.holding_cells(self.cover_bytes(), run)?;
        let known = match self.search(&run.silent())? {
            Outcome::Solved(laid) => laid,
            Outcome::Infeasible(obstacle) => return self.rechecked(obstacle, run).map(Outcome::Infeasible),
        };
        let (cells, width) = self.sweep_order();
        let cells = if width > WIDEST_SWEEP { self.shrinking_order() } else { cells };
        let problem = self.without_implied_limits().problem(&cells, group, run).map_err(|stop| match stop {
            Stop::MEMORY => run.needing(self.cover_bytes() as f64),
            other => other,
        })?;

        let numbers = self.numbers_of(&cells);
        let known: Vec<Vec<u32>> =
            known.iter().map(|(_, cells)| cells.iter().map(|&cell| numbers[cell]).collect()).collect();
        let guide = problem.least_form(known.iter().map(Vec::as_slice));
        let search = Backtrack::new(&problem.cover, |option| !problem.is_in(option, &guide));

        let mut stream = Stream::new(self, sink);
        let send = |options: &[u32]| {
            if !problem.is_least(options) {
                return ControlFlow::Continue(());
            }
            stream.send(Laid::of_options(&problem.cover, &cells, options))
        };
        search.visit(u64::MAX, send, run)?;
        stream.finish().map(Outcome::Solved)
    }
}
