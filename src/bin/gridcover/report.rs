//! What the commands' JSON and text have in common.

use gridcover::grid::Cell;
pub use gridcover::words::counted;
use serde::{Serialize, Serializer};

use crate::failure::Exit;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Solved,
    Optimal,
    Feasible,
    Infeasible,
    Stopped,
    Exported,
    Passed,
    Counterexample,
}

impl Status {
    pub fn of_optimiser(is_optimal: bool) -> Self {
        if is_optimal { Self::Optimal } else { Self::Feasible }
    }

    pub fn exit(self) -> Exit {
        match self {
            Self::Infeasible | Self::Counterexample => Exit::IMPOSSIBLE,
            Self::Stopped => Exit::STOPPED,
            Self::Solved | Self::Optimal | Self::Feasible | Self::Exported | Self::Passed => Exit::ANSWERED,
        }
    }
}

/// Every JSON object that gridcover prints.
#[derive(Serialize)]
pub struct Report<T> {
    format: u8,
    status: Status,
    #[serde(flatten)]
    body: T,
}

impl<T> Report<T> {
    pub fn new(status: Status, body: T) -> Self {
        Self { format: 1, status, body }
    }
}

#[derive(Serialize)]
pub struct Reason {
    pub reason: String,
}

#[derive(Serialize)]
pub struct Refutation {
    pub reason: String,
    pub proof: &'static str,
}

/// Serialised as `[[row, col], ...]`.
pub struct Cells<'a>(pub &'a [Cell]);

impl Serialize for Cells<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|cell| [cell.row(), cell.col()]))
    }
}

/// A list that is written as it is made.
pub struct Each<I>(pub I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Each<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

/// What is known about an optimiser's answer. `limit` words the bound.
pub fn verdict(is_optimal: bool, limit: &str) -> String {
    if is_optimal { "proven optimal".to_owned() } else { format!("not proven optimal: {limit}") }
}
