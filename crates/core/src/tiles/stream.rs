//! The tilings of a list or a sample, each rechecked on its way to the caller.

use std::fmt;
use std::iter::FusedIterator;
use std::ops::ControlFlow;

use super::tiling::{Laid, Tiling};
use super::verify::{Verifier, VerifierInTurn};
use super::{Obstacle, Puzzle};
use crate::run::{Error, Outcome, Run, Stop};

/// Proposes one tiling after another.
pub(super) trait Source: Send + Sync {
    fn next(&mut self, run: &Run) -> Result<Option<Laid>, Stop>;
}

/// Tilings that are worked out as they are asked for. After an error, such as the time limit, there are no more.
///
/// [`Puzzle::tilings`] and [`Puzzle::samples`] make one. It borrows nothing, and keeps to the run that it was made under.
pub struct Tilings {
    source: Option<Box<dyn Source>>,
    verifier: VerifierInTurn,
    run: Run,
}

impl Tilings {
    pub(super) fn new(puzzle: &Puzzle, source: impl Source + 'static, run: &Run) -> Self {
        Self { source: Some(Box::new(source)), verifier: Verifier::for_tilings(puzzle).in_turn(), run: run.clone() }
    }
}

impl Iterator for Tilings {
    type Item = Result<Tiling, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = match self.source.as_mut()?.next(&self.run) {
            Ok(Some(laid)) => Some(self.verifier.verify(laid)),
            Ok(None) => None,
            Err(stop) => Some(Err(stop.into())),
        };
        if !matches!(next, Some(Ok(_))) {
            self.source = None;
        }
        next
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
