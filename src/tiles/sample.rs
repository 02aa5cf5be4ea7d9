//! Tilings drawn exactly uniformly.

use std::ops::ControlFlow;

use super::Puzzle;
use super::appetite::Purpose;
use super::obstacle::{Cause, Obstacle};
use super::stream::Stream;
use super::tiling::{Laid, Tiling};
use crate::engine::Halt;
use crate::engine::exact_cover::few::{count_few, sample_few};
use crate::engine::exact_cover::{Cover, trace};
use crate::run::{Error, Outcome, Run, Stop};

impl Puzzle {
    /// Hands `sink` independent tilings, each drawn exactly uniformly, and returns how many it got.
    ///
    /// It sweeps the board as a count does, and needs several times the memory. The run's seed fixes the draws.
    ///
    /// ```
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
        let run = &self.holding_cells_to_sweep(Purpose::Sample, run)?;
        if let Some(obstacle) = self.short_obstacle(run)? {
            return self.rechecked(obstacle, run).map(Outcome::Infeasible);
        }
        let advised = |stop| self.with_advice(stop, Purpose::Sample, run);
        let cells = self.sweep_order().0;
        let cover = self.without_implied_limits().cover(&cells, run).map_err(advised)?;
        let mut stream = Stream::new(self, sink);
        let mut send = |options: &[u32]| stream.send(Laid::of_options(&cover, &cells, options));
        let has_tilings = sample_covers(&cover, samples, &mut send, run).map_err(advised)?;
        if !has_tilings {
            return Ok(Outcome::Infeasible(Obstacle::new(Cause::Exhausted, Vec::new())));
        }
        stream.finish().map(Outcome::Solved)
    }
}

/// By a sweep, or one cover at a time if the frontier is too wide but the covers are few. Tells whether there is any.
fn sample_covers(
    cover: &Cover,
    samples: u64,
    sink: &mut dyn FnMut(&[u32]) -> ControlFlow<()>,
    run: &Run,
) -> Result<bool, Stop> {
    let mut has_begun = false;
    let mut noting = |options: &[u32]| {
        has_begun = true;
        sink(options)
    };
    match trace::sample(cover, samples, &mut noting, run) {
        Ok(has_covers) => return Ok(has_covers),
        Err(Halt::Stopped(stop)) if has_begun || !matches!(stop, Stop::Memory { .. }) => return Err(stop),
        Err(_) => {}
    }
    match count_few(cover, run)? {
        None => Err(Stop::MEMORY),
        Some(0) => Ok(false),
        Some(count) => sample_few(cover, count, samples, sink, run).map(|()| true),
    }
}
