//! Tilings drawn exactly uniformly.

mod searched;

use std::ops::ControlFlow;

use super::Puzzle;
use super::dominoes::Chessboard;
use super::lattice::{Equivalence, Group, SweepOrder};
use super::memory::Purpose;
use super::obstacle::{Cause, Obstacle};
use super::stream::{Source, Tilings, drain};
use super::tiling::{Laid, Tiling};
use crate::engine::exact_cover::prune::pruned;
use crate::engine::exact_cover::sample::Sampler;
use crate::engine::modular::LARGEST_MODULUS;
use crate::grid::Cell;
use crate::run::{Error, Outcome, Run, Stop};
use searched::Searched;

/// Up to this width, one sweep serves many samples of dominoes more cheaply than determinants serve each.
const WIDEST_SWEPT_DOMINOES: usize = 14;

impl Puzzle {
    /// Hands `sink` independent tilings, each drawn exactly uniformly, and returns how many it got.
    ///
    /// Flat dominoes take polynomial time. Otherwise it sweeps or searches the board as a count does, and a sweep needs
    /// several times the memory here. The run's seed fixes the draws.
    ///
    /// ```
    /// # use gridcover_core as gridcover;
    /// use gridcover::tiles::{Board, Pieces, Puzzle};
    /// use std::ops::ControlFlow;
    ///
    /// let mut tilings = Vec::new();
    /// let puzzle = Puzzle::new(Board::rectangle(9, 9)?, Pieces::default());
    /// puzzle.sample(3, &gridcover::run::Run::new().seed(7), |tiling| {
    ///     tilings.push(tiling);
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(tilings.len(), 3);
    /// # Ok::<(), gridcover::run::Error>(())
    /// ```
    pub fn sample(
        &self,
        samples: u64,
        run: &Run,
        sink: impl FnMut(Tiling) -> ControlFlow<()>,
    ) -> Result<Outcome<u64, Obstacle>, Error> {
        drain(self.samples(samples, run)?, sink)
    }

    /// As [`Puzzle::sample`], with an iterator for the tilings.
    ///
    /// ```
    /// # use gridcover_core as gridcover;
    /// use gridcover::tiles::{Board, Pieces, Puzzle};
    ///
    /// let puzzle = Puzzle::new(Board::rectangle(9, 9)?, Pieces::default());
    /// for tiling in puzzle.samples(3, &Default::default())?.solved().unwrap() {
    ///     assert_eq!(tiling?.covered(), 81);
    /// }
    /// # Ok::<(), gridcover::run::Error>(())
    /// ```
    pub fn samples(&self, samples: u64, run: &Run) -> Result<Outcome<Tilings, Obstacle>, Error> {
        let residual = &*self.residual;
        let run = &residual.holding_cells_to_sweep(Purpose::Sample, &residual.started(run)?)?;
        if let Some(obstacle) = residual.short_obstacle(run)? {
            return residual.rechecked(obstacle, run).map(Outcome::Infeasible);
        }
        let advised = |stop| residual.with_advice(stop, Purpose::Sample, run);
        let SweepOrder { cells, width } = residual.sweep_order(run)?;
        let plain = residual.without_implied_limits();
        if plain.has_determinant() && width > WIDEST_SWEPT_DOMINOES {
            return self.domino_samples(samples, LARGEST_MODULUS, run);
        }
        let exhausted = || Outcome::Infeasible(Obstacle::new(Cause::Exhausted, Vec::new()));
        if residual.suits_search() {
            let group = Group::of(residual, Equivalence::TurnsAndMirrorings, run)?;
            let problem = residual.with_quickest_strategy(residual.problem(&cells, &group, run)?, run)?;
            if searched::is_quicker(&problem, residual.pieces.are_a_set(), run)? {
                let draws = Searched::new(problem, cells, samples, run)?;
                return Ok(draws.map_or_else(exhausted, |draws| Outcome::Solved(Tilings::new(self, draws, run))));
            }
        }
        let mut cover = plain.cover(&cells, run).map_err(advised)?;
        if plain.is_worth_pruning(width) {
            cover = pruned(&cover, run)?;
        }
        Ok(match Sampler::new(cover, samples, run).map_err(advised)? {
            Some(sampler) => Outcome::Solved(Tilings::new(self, Draws { sampler, cells }, run)),
            None => exhausted(),
        })
    }

    /// By determinants modulo primes below `limit`.
    pub(super) fn domino_samples(
        &self,
        samples: u64,
        limit: u64,
        run: &Run,
    ) -> Result<Outcome<Tilings, Obstacle>, Error> {
        let residual = &*self.residual;
        let chessboard = Chessboard::new(residual, run)?;
        Ok(match chessboard.find(run)? {
            Outcome::Solved(_) => Outcome::Solved(Tilings::new(self, chessboard.draws(samples, limit, run)?, run)),
            Outcome::Infeasible(obstacle) => Outcome::Infeasible(residual.rechecked(obstacle, run)?),
        })
    }
}

struct Draws {
    sampler: Sampler,
    /// The cell that each item stands for.
    cells: Vec<Cell>,
}

impl Source for Draws {
    fn next(&mut self, run: &Run) -> Result<Option<Laid>, Stop> {
        let Some(options) = self.sampler.next(run)? else { return Ok(None) };
        run.check()?;
        Ok(Some(Laid::of_options(self.sampler.cover(), &self.cells, &options)))
    }
}
