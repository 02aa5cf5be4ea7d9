//! Every tiling in turn, by backtracking.

mod searched;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

use super::label::GAP;
use super::lattice::{Equivalence, SweepOrder};
use super::problem::Problem;
use super::stream::{Changes, Tilings, drain};
use super::tiling::{Laid, Tiling};
use super::{Obstacle, Puzzle};
use crate::engine::Halt;
use crate::engine::exact_cover::backtrack::Backtrack;
use crate::grid::Cell;
use crate::run::{Error, Outcome, Run, Stop};
use searched::Searched;

/// Boards with longer lines than this are listed toward a corner.
const WIDEST_SWEEP: usize = 12;

impl Puzzle {
    /// Hands every tiling to `sink`, until it breaks off, and returns how many it got. Memory stays constant.
    ///
    /// ```
    /// # use gridcover_core as gridcover;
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
        drain(self.tilings(run)?, sink)
    }

    /// As [`Puzzle::list`], with one tiling from each class under [`Puzzle::symmetries`].
    pub fn list_up_to_symmetry(
        &self,
        run: &Run,
        sink: impl FnMut(Tiling) -> ControlFlow<()>,
    ) -> Result<Outcome<u64, Obstacle>, Error> {
        drain(self.tilings_up_to_symmetry(run)?, sink)
    }

    /// As [`Puzzle::list`], with an iterator for the tilings.
    ///
    /// ```
    /// # use gridcover_core as gridcover;
    /// use gridcover::tiles::{Board, Pieces, Puzzle};
    ///
    /// let puzzle = Puzzle::new(Board::rectangle(30, 30)?, Pieces::default());
    /// let tilings = puzzle.tilings(&Default::default())?.solved().unwrap();
    /// assert_eq!(tilings.take(5).collect::<Result<Vec<_>, _>>()?.len(), 5);
    /// # Ok::<(), gridcover::run::Error>(())
    /// ```
    pub fn tilings(&self, run: &Run) -> Result<Outcome<Tilings, Obstacle>, Error> {
        self.classes(Equivalence::None, run)
    }

    /// As [`Puzzle::list_up_to_symmetry`], with an iterator for the tilings.
    pub fn tilings_up_to_symmetry(&self, run: &Run) -> Result<Outcome<Tilings, Obstacle>, Error> {
        self.classes(Equivalence::TurnsAndMirrorings, run)
    }

    /// Lists one of any tilings that are equivalent.
    ///
    /// The search is steered to a tiling that is already known, so the first comes without backtracking,
    /// and the next ones rearrange only the end of the order. On a wide board that end is a corner.
    pub(crate) fn classes(&self, equivalence: Equivalence, run: &Run) -> Result<Outcome<Tilings, Obstacle>, Error> {
        let residual = &*self.residual;
        let run = &residual.holding_cells(residual.cover_bytes(), &residual.started(run)?)?;
        let group = &self.group(equivalence, run)?;
        let known = match residual.search(&run.silent())? {
            Outcome::Solved(laid) => laid,
            Outcome::Infeasible(obstacle) => return residual.rechecked(obstacle, run).map(Outcome::Infeasible),
        };
        let SweepOrder { cells, width } = residual.sweep_order(run)?;
        let cells =
            if width > WIDEST_SWEEP && !residual.suits_search() { residual.shrinking_order(run)? } else { cells };
        let relaxed = residual.without_implied_limits();
        let are_limits_needed = !group.keeps_copies(&relaxed.pieces) || group.has_partial_mirrorings();
        let listed = if are_limits_needed { residual } else { &relaxed };
        let problem = listed.problem(&cells, group, run).map_err(|stop| match stop {
            Stop::MEMORY => run.needing(residual.cover_bytes() as f64),
            other => other,
        })?;

        let forms = problem.forms(&known.options(&problem.cover, &cells, &residual.numbers_of(&cells)));
        if residual.suits_search() {
            let problem = residual.with_quickest_strategy(problem, run)?;
            return Ok(Outcome::Solved(Tilings::new(self, Searched::new(problem, cells, &forms, run)?, run)));
        }
        let least = forms.into_iter().min().unwrap_or_default();
        let mut is_known = vec![false; problem.cover.options().len()];
        for option in least {
            is_known[option as usize] = true;
        }
        let search = Backtrack::new(problem, |_, option| !is_known[option as usize]);
        Ok(Outcome::Solved(Tilings::new(self, Classes { search, cells, options: Vec::new(), pieces: 0 }, run)))
    }
}

struct Classes {
    search: Backtrack<Problem>,
    /// The cell that each item stands for.
    cells: Vec<Cell>,
    /// The last tiling's options, and how many of them are pieces. The next one mostly begins as it does.
    options: Vec<u32>,
    pieces: usize,
}

impl Changes for Classes {
    fn next_change(&mut self, added: &mut Laid, run: &Run) -> Result<Option<usize>, Stop> {
        while self.search.find_next(u64::MAX, run).map_err(Halt::into_stop)? {
            let problem = self.search.problem();
            let chosen = self.search.chosen();
            if problem.is_least(chosen) {
                let same = self.options.iter().zip(chosen).take_while(|(old, new)| old == new).count();
                let lifted = self.options.drain(same..).filter(|&option| problem.cover.label(option) != GAP).count();
                let kept = self.pieces - lifted;
                added.truncate(0);
                added.add_options(&problem.cover, &self.cells, &chosen[same..]);
                self.options.extend(&chosen[same..]);
                self.pieces = kept + added.len();
                return Ok(Some(kept));
            }
        }
        Ok(None)
    }
}
