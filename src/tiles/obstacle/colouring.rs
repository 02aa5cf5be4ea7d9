//! Patterns that mark some cells, and repeat.

use std::fmt;

use crate::grid::Cell;

/// Sixty is a multiple of every period.
const LONGEST_PERIOD: usize = 6;
pub(super) const TORUS: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Pattern {
    Diagonals,
    Rows,
    Columns,
    Antidiagonals,
    Dots,
}

/// A pattern, repeated every `period` cells from `start`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::tiles) struct Colouring {
    pattern: Pattern,
    period: usize,
    start: Cell,
}

impl Colouring {
    pub const CHESSBOARD: Self = Self { pattern: Pattern::Diagonals, period: 2, start: Cell::CORNER };

    /// Each pattern with each period, the simplest first.
    pub fn families() -> impl Iterator<Item = Self> {
        use Pattern::{Antidiagonals, Columns, Diagonals, Dots, Rows};
        (2..=LONGEST_PERIOD).flat_map(|period| {
            [Diagonals, Rows, Columns, Antidiagonals, Dots].map(|pattern| Self {
                pattern,
                period,
                start: Cell::default(),
            })
        })
    }

    pub fn shifts(self) -> impl Iterator<Item = Self> {
        let rows = if matches!(self.pattern, Pattern::Rows | Pattern::Dots) { self.period } else { 1 };
        let cols = if self.pattern == Pattern::Rows { 1 } else { self.period };
        (0..rows * cols).map(move |index| Self { start: Cell::new(index / cols, index % cols), ..self })
    }

    pub fn period(self) -> usize {
        self.period
    }

    pub fn marks(self, cell: Cell) -> bool {
        let row = (cell.row() + TORUS - self.start.row()) % self.period;
        let col = (cell.col() + TORUS - self.start.col()) % self.period;
        match self.pattern {
            Pattern::Diagonals => row == col,
            Pattern::Rows => row == 0,
            Pattern::Columns => col == 0,
            Pattern::Antidiagonals => (row + col).is_multiple_of(self.period),
            Pattern::Dots => row + col == 0,
        }
    }
}

impl fmt::Display for Colouring {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let every = ["second", "third", "fourth", "fifth", "sixth"][self.period - 2];
        let what = match self.pattern {
            Pattern::Diagonals if self.period == 2 => {
                return write!(f, "the board as a chessboard, from {}", self.start);
            }
            Pattern::Diagonals => "falling diagonal",
            Pattern::Rows => "row",
            Pattern::Columns => "column",
            Pattern::Antidiagonals => "rising diagonal",
            Pattern::Dots => &format!("cell of every {every} row"),
        };
        write!(f, "every {every} {what}, from {}", self.start)
    }
}
