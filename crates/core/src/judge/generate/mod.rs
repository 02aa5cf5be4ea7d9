//! Valid inputs from a seed. No solver is involved, so a seed keeps its meaning when the solvers change.
//!
//! For the same reason, the order in which random numbers are drawn must never change.

mod boardcover;
mod cctv;
#[cfg(test)]
mod tests;
mod towers;

use super::{Cases, Problem};
use crate::grid::{Cell, Grid, Symmetry};
use crate::run::Random;

/// What an input is meant to test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Kind {
    /// Any size and density.
    Random,
    /// The smallest, the largest, empty and full inputs, in turn as the seed goes up.
    Edge,
    /// Long chains of forced towers, eight cameras that share lines, and boards with many tilings.
    Hard,
}

/// How many shapes of edge input there are for each problem.
pub(super) const EDGES: u64 = 10;

impl Kind {
    /// The kind of a mixed set's test with this number, from 0: every edge case, and then random and hard ones in turn.
    pub(crate) fn in_a_mixed_set(test: u64) -> Self {
        match test.checked_sub(EDGES) {
            None => Self::Edge,
            Some(later) if later % 4 < 2 => Self::Random,
            Some(_) => Self::Hard,
        }
    }
}

impl Problem {
    /// A valid input.
    pub(crate) fn generate(self, kind: Kind, seed: u64) -> String {
        self.write(&self.generated(kind, seed, self.longest_side()))
    }

    /// A random input has no side longer than `side`.
    pub(super) fn generated(self, kind: Kind, seed: u64, side: usize) -> Cases {
        let random = &mut Random::new(seed, kind as u64);
        let size = Size { rows: random.between(1, side), cols: random.between(1, side) };
        let longest = self.longest_side();
        let edge = Edge::of_seed(seed);
        match (self, kind) {
            (Self::Towers, Kind::Random) => vec![towers::random(size, random)],
            (Self::Towers, Kind::Hard) if seed.is_multiple_of(2) => vec![towers::staircases(longest, random)],
            (Self::Towers, Kind::Hard) => vec![towers::full_of_choices(longest, random)],
            (Self::Towers, Kind::Edge) => vec![towers::edge(edge, edge.size(longest), random)],
            (Self::Cctv, Kind::Random) => vec![cctv::random(size, random)],
            (Self::Cctv, Kind::Hard) => vec![cctv::misleading(longest, random)],
            (Self::Cctv, Kind::Edge) => vec![cctv::edge(edge, edge.size(longest), random)],
            (Self::Boardcover, Kind::Random) => boardcover::random(side, longest, random),
            (Self::Boardcover, Kind::Hard) => boardcover::hard(random),
            (Self::Boardcover, Kind::Edge) => boardcover::edge(edge, edge.size(longest), random),
        }
    }
}

#[derive(Clone, Copy)]
struct Size {
    rows: usize,
    cols: usize,
}

impl Size {
    fn square(side: usize) -> Self {
        Self { rows: side, cols: side }
    }

    fn cells(self) -> usize {
        self.rows * self.cols
    }

    fn filled(self, symbol: u8) -> Grid<u8> {
        Grid::filled(self.rows, self.cols, symbol)
    }

    fn drawn(self, symbol: impl FnMut(Cell) -> u8) -> Grid<u8> {
        Grid::from_fn(self.rows, self.cols, symbol)
    }
}

/// The extreme inputs. Each has the same size for every problem, and each problem fills it in its own way.
#[derive(Clone, Copy)]
enum Edge {
    Smallest,
    Blank,
    Full,
    Busy,
    OneRow,
    OneColumn,
    OtherSmallest,
    Huddled,
    TwoByTwo,
    Largest,
}

impl Edge {
    /// In the order of their seeds.
    const ALL: [Self; EDGES as usize] = [
        Self::Smallest,
        Self::Blank,
        Self::Full,
        Self::Busy,
        Self::OneRow,
        Self::OneColumn,
        Self::OtherSmallest,
        Self::Huddled,
        Self::TwoByTwo,
        Self::Largest,
    ];

    fn of_seed(seed: u64) -> Self {
        Self::ALL[(seed % EDGES) as usize]
    }

    fn size(self, longest: usize) -> Size {
        match self {
            Self::Smallest | Self::OtherSmallest => Size::square(1),
            Self::TwoByTwo => Size::square(2),
            Self::OneRow => Size { rows: 1, cols: longest },
            Self::OneColumn => Size { rows: longest, cols: 1 },
            _ => Size::square(longest),
        }
    }
}

fn any_cell<T: Copy>(grid: &Grid<T>, random: &mut Random) -> Cell {
    grid.cell_at(random.below(grid.values().len()))
}

fn turned(grid: &Grid<u8>, random: &mut Random) -> Grid<u8> {
    grid.transformed(random.pick(&Symmetry::all().collect::<Vec<_>>()))
}
