//! A count in JSON.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::run::{Error, Run};
use crate::tiles::lattice::Equivalence;
use crate::tiles::{Counting, Puzzle};

/// A count that is serialised as text, since JSON's readers round large numbers.
#[derive(Clone, Debug)]
pub(super) struct Decimal(pub crate::Count);

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Serialize for Decimal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A count, with what it was counted up to.
#[derive(Clone, Debug, Serialize)]
pub(super) struct CountKeys {
    pub count: Decimal,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counts: Option<Vec<Decimal>>,
    #[serde(rename = "mod", skip_serializing_if = "Option::is_none")]
    pub modulus: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub symmetries: Option<usize>,
}

impl CountKeys {
    pub fn new(count: &crate::Count, counting: Counting) -> Self {
        Self {
            count: Decimal(count.clone()),
            counts: None,
            modulus: counting.modulus.map(|modulus| modulus.to_string()),
            symmetries: None,
        }
    }

    /// `by` is the piece to count by.
    pub fn of(puzzle: &Puzzle, counting: Counting, by: Option<usize>, run: &Run) -> Result<Self, Error> {
        let is_of_classes = counting.equivalence != Equivalence::None;
        let symmetries = is_of_classes.then(|| puzzle.group_size(counting.equivalence, run)).transpose()?;
        let Some(kind) = by else {
            return Ok(Self { symmetries, ..Self::new(&puzzle.count_with(counting, run)?, counting) });
        };
        let counts = puzzle.count_by_piece(kind, counting.equivalence, run)?;
        let total = counting.reduced(counts.iter().sum());
        let counts = counts.into_iter().map(|count| Decimal(counting.reduced(count))).collect();
        Ok(Self { symmetries, counts: Some(counts), ..Self::new(&total, counting) })
    }
}
