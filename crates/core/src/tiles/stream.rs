//! The tilings of a list or a sample, each rechecked on its way to the caller.

use std::fmt;
use std::iter::FusedIterator;
use std::ops::ControlFlow;

use super::tiling::{Laid, Tiling};
use super::verify::{Verifier, VerifierInTurn};
use super::{Obstacle, Puzzle};
use crate::collections::Lists;
use crate::grid::Cell;
use crate::run::{Error, Outcome, Run, Stop};

/// Proposes one tiling after another.
pub(super) trait Source: Send + Sync {
    fn next(&mut self, run: &Run) -> Result<Option<Laid>, Stop>;
}

/// Proposes each tiling as a change to the last.
pub(super) trait Changes: Send + Sync {
    /// How many first pieces of the last tiling stay. The others are put in `added`.
    fn next_change(&mut self, added: &mut Laid, run: &Run) -> Result<Option<usize>, Stop>;
}

impl<S: Source> Changes for S {
    fn next_change(&mut self, added: &mut Laid, run: &Run) -> Result<Option<usize>, Stop> {
        let Some(laid) = self.next(run)? else { return Ok(None) };
        *added = laid;
        Ok(Some(0))
    }
}

/// Tilings that are worked out as they are asked for. After an error, such as the time limit, there are no more.
///
/// [`Puzzle::tilings`] and [`Puzzle::samples`] make one. It borrows nothing, and keeps to the run that it was made under.
pub struct Tilings {
    source: Option<Box<dyn Changes>>,
    added: Laid,
    verifier: VerifierInTurn,
    run: Run,
}

impl Tilings {
    pub(super) fn new(puzzle: &Puzzle, source: impl Changes + 'static, run: &Run) -> Self {
        let verifier = Verifier::for_tilings(puzzle).in_turn();
        Self { source: Some(Box::new(source)), added: Laid::default(), verifier, run: run.clone() }
    }

    /// Moves on to the next tiling, and tells how many first pieces of the last one it keeps.
    pub(crate) fn advance(&mut self) -> Option<Result<usize, Error>> {
        let next = match self.source.as_mut()?.next_change(&mut self.added, &self.run) {
            Ok(Some(kept)) => Some(self.verifier.change(kept, &self.added).map(|()| kept)),
            Ok(None) => None,
            Err(stop) => Some(Err(stop.into())),
        };
        if !matches!(next, Some(Ok(_))) {
            self.source = None;
        }
        next
    }

    /// The tiling that it has moved on to.
    pub(crate) fn current(&self) -> Tiling {
        self.verifier.tiling()
    }

    /// The cells of that one's pieces, in the order that they were laid.
    pub(crate) fn current_cells(&self) -> &Lists<Cell> {
        self.verifier.laid().cells()
    }
}

impl Iterator for Tilings {
    type Item = Result<Tiling, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.advance()?.map(|_| self.current()))
    }
}

impl FusedIterator for Tilings {}

impl fmt::Debug for Tilings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tilings").finish_non_exhaustive()
    }
}

/// Hands the tilings to `sink` until it breaks off, and returns how many it got.
pub(super) fn drain(
    tilings: Outcome<Tilings, Obstacle>,
    mut sink: impl FnMut(Tiling) -> ControlFlow<()>,
) -> Result<Outcome<u64, Obstacle>, Error> {
    let tilings = match tilings {
        Outcome::Solved(tilings) => tilings,
        Outcome::Infeasible(obstacle) => return Ok(Outcome::Infeasible(obstacle)),
    };
    let mut sent = 0;
    for tiling in tilings {
        sent += 1;
        if sink(tiling?).is_break() {
            break;
        }
    }
    Ok(Outcome::Solved(sent))
}
