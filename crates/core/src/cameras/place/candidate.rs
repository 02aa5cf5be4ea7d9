//! The cameras that a placement chooses among.

use crate::collections::spans::Span;
use crate::grid::Cell;

/// A camera that could be chosen. For an installed or an earlier one, `offer` is its number in their list.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub cell: Cell,
    pub offer: usize,
    pub heading: f64,
}

/// Some candidates at one cell, with the elements that each serves.
pub(super) type CandidateSets = Vec<(Candidate, Vec<Span>)>;
