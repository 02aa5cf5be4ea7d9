//! Patterns that mark some cells, and repeat.

use std::fmt;

use crate::grid::Cell;
use crate::tiles::Lattice;
use crate::tiles::lattice::{Space, Spot};

/// Sixty is a multiple of every period.
const LONGEST_PERIOD: usize = 6;
pub(super) const TORUS: usize = 60;

/// Sorts cells into classes by the remainders of some sums of their row, column and layer.
#[derive(Debug, PartialEq, Eq)]
struct Pattern {
    sums: &'static [Spot],
    /// With `#` for the period, as in "third".
    words: &'static str,
}

const ROW: Spot = [1, 0, 0];
const COLUMN: Spot = [0, 1, 0];
const LAYER: Spot = [0, 0, 1];

/// In each list, the first is the chessboard's.
static FLAT: [Pattern; 5] = [
    Pattern { sums: &[[1, -1, 0]], words: "every # falling diagonal" },
    Pattern { sums: &[ROW], words: "every # row" },
    Pattern { sums: &[COLUMN], words: "every # column" },
    Pattern { sums: &[[1, 1, 0]], words: "every # rising diagonal" },
    Pattern { sums: &[ROW, COLUMN], words: "every # cell of every # row" },
];
static SOLID: [Pattern; 11] = [
    Pattern { sums: &[[1, 1, 1]], words: "every # slope of cells whose row, column and layer have one sum" },
    Pattern { sums: &[ROW], words: "every # row of each layer" },
    Pattern { sums: &[COLUMN], words: "every # column of each layer" },
    Pattern { sums: &[LAYER], words: "every # layer" },
    Pattern { sums: &[[1, 1, 0]], words: "every # rising diagonal of each layer" },
    Pattern { sums: &[[1, 0, 1]], words: "every # slope of cells whose row and layer have one sum" },
    Pattern { sums: &[[0, 1, 1]], words: "every # slope of cells whose column and layer have one sum" },
    Pattern { sums: &[ROW, COLUMN], words: "every # cell of every # row of each layer" },
    Pattern { sums: &[ROW, LAYER], words: "every # row of every # layer" },
    Pattern { sums: &[COLUMN, LAYER], words: "every # column of every # layer" },
    Pattern { sums: &[ROW, COLUMN, LAYER], words: "every # cell of every # row of every # layer" },
];

fn patterns(lattice: Lattice) -> &'static [Pattern] {
    if lattice.is_solid() { &SOLID } else { &FLAT }
}

/// The class of `start` in a pattern that repeats every `period` cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::tiles) struct Colouring {
    lattice: Lattice,
    pattern: &'static Pattern,
    period: usize,
    start: Spot,
}

impl Colouring {
    pub fn chessboard(lattice: Lattice) -> Self {
        Self { lattice, pattern: &patterns(lattice)[0], period: 2, start: [0; 3] }
    }

    /// Each pattern with each period, the simplest first.
    pub fn families(lattice: Lattice) -> impl Iterator<Item = Self> {
        (2..=LONGEST_PERIOD).flat_map(move |period| {
            patterns(lattice).iter().map(move |pattern| Self { lattice, pattern, period, start: [0; 3] })
        })
    }

    /// One colouring for each class of the family.
    pub fn shifts(self) -> impl Iterator<Item = Self> {
        let mut is_met = vec![false; self.classes()];
        self.one_period()
            .filter(move |&start| !std::mem::replace(&mut is_met[self.class_of(start)], true))
            .map(move |start| Self { start, ..self })
    }

    /// The spots of one repeat, in reading order.
    pub fn one_period(self) -> impl Iterator<Item = Spot> {
        let period = self.period as i64;
        let layers = if self.lattice.is_solid() { period } else { 1 };
        (0..period * period * layers)
            .map(move |index| [index / period % period, index % period, index / period / period])
    }

    pub fn period(self) -> usize {
        self.period
    }

    pub fn classes(self) -> usize {
        self.period.pow(self.pattern.sums.len() as u32)
    }

    pub fn class_of(self, spot: Spot) -> usize {
        let mut class = 0;
        for factors in self.pattern.sums {
            let sum = factors[0] * spot[0] + factors[1] * spot[1] + factors[2] * spot[2];
            class = class * self.period + sum.rem_euclid(self.period as i64) as usize;
        }
        class
    }

    pub fn marked_class(self) -> usize {
        self.class_of(self.start)
    }

    pub fn marks(self, spot: Spot) -> bool {
        self.class_of(spot) == self.marked_class()
    }
}

impl fmt::Display for Colouring {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [row, col, layer] = self.start.map(|line| line as usize);
        let start = Space::new(self.lattice, self.period).describe(Cell::new(layer * self.period + row, col));
        let is_chessboard = Self { start: [0; 3], ..*self } == Self::chessboard(self.lattice);
        let every = ["second", "third", "fourth", "fifth", "sixth"][self.period - 2];
        match self.lattice {
            Lattice::Triangle if is_chessboard => {
                write!(f, "the triangles that point {}", if col == 0 { "up" } else { "down" })
            }
            Lattice::Square | Lattice::Cube if is_chessboard => write!(f, "the board as a chessboard, from {start}"),
            _ => write!(f, "{}, from {start}", self.pattern.words.replace('#', every)),
        }
    }
}
