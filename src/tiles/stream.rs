//! Rechecks each tiling of a list or a sample on its way to the caller.

use std::ops::ControlFlow;

use super::Puzzle;
use super::tiling::{Laid, Tiling};
use super::verify::Verifier;
use crate::run::Error;

pub(super) struct Stream<'a, F> {
    verifier: Verifier<'a>,
    sink: F,
    sent: u64,
    fault: Option<Error>,
}

impl<'a, F: FnMut(Tiling) -> ControlFlow<()>> Stream<'a, F> {
    pub fn new(puzzle: &'a Puzzle, sink: F) -> Self {
        Self { verifier: Verifier::for_tilings(puzzle), sink, sent: 0, fault: None }
    }

    pub fn send(&mut self, laid: Laid) -> ControlFlow<()> {
        match self.verifier.verify(laid) {
            Ok(tiling) => {
                self.sent += 1;
                (self.sink)(tiling)
            }
            Err(fault) => {
                self.fault = Some(fault);
                ControlFlow::Break(())
            }
        }
    }

    /// How many tilings the caller got, unless one failed its recheck.
    pub fn finish(self) -> Result<u64, Error> {
        self.fault.map_or(Ok(self.sent), Err)
    }
}
