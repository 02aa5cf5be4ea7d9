//! Dominoes are matchings of the chessboard's two colours, so finding and packing them is polynomial. So is
//! counting them in the plane.

use num_bigint::BigUint;

use super::Puzzle;
use super::obstacle::{Cause, Obstacle};
use super::shape::Shape;
use super::tiling::Laid;
use crate::collections::Lists;
use crate::engine::determinant::{Entry, determinant};
use crate::engine::matching::Matching;
use crate::grid::{Cell, Grid};
use crate::run::{Outcome, Run, Stop};
use crate::tiles::pack::ceiling::{Argument, Bound};

pub(super) struct Chessboard<'a> {
    puzzle: &'a Puzzle,
    /// The cells of the commoner colour, then those of the other.
    colours: [Vec<Cell>; 2],
    /// For each cell of the first colour, its neighbours' places among the second.
    neighbours: Lists<u32>,
}

impl<'a> Chessboard<'a> {
    pub fn new(puzzle: &'a Puzzle, run: &Run) -> Result<Self, Stop> {
        let free = &puzzle.board.free;
        run.afford(0, 4 * free.values().len())?;
        let mut colours = [Vec::new(), Vec::new()];
        let mut places = free.map(|_| 0);
        for cell in puzzle.sweep_order().0 {
            let colour = &mut colours[usize::from(!puzzle.board.space.is_dark(cell))];
            places[cell] = colour.len() as u32;
            colour.push(cell);
        }
        colours.sort_by_key(|cells| std::cmp::Reverse(cells.len()));
        let mut neighbours = Lists::default();
        for &cell in &colours[0] {
            neighbours.push(puzzle.board.neighbours(cell).map(|other| places[other]));
        }
        Ok(Self { puzzle, colours, neighbours })
    }

    /// Kasteleyn's determinant. On a full grid, upright dominoes alternate in sign along each row. Letting
    /// only free cells advance the alternation corrects every cycle that runs around a hole. Triangles are squares with
    /// some sides closed, so the same signs serve them. Nothing of the kind serves cubes.
    pub fn count(&self, run: &Run) -> Result<BigUint, Stop> {
        if self.colours[0].len() != self.colours[1].len() {
            return Ok(BigUint::ZERO);
        }
        let free = &self.puzzle.board.free;
        let mut parity = false;
        let is_odd = Grid::from_fn(free.rows(), free.cols(), |cell| {
            parity &= cell.col() > 0;
            parity ^= free[cell];
            parity ^ free[cell]
        });
        let mut rows = Lists::default();
        for (&cell, others) in self.colours[0].iter().zip(self.neighbours.iter()) {
            rows.push(others.iter().map(|&col| {
                let other = self.colours[1][col as usize];
                Entry { col, is_negative: other.col() == cell.col() && is_odd[cell.min(other)] }
            }));
        }
        determinant(&rows, run)
    }

    pub fn find(&self, run: &Run) -> Result<Outcome<Laid, Obstacle>, Stop> {
        let mut matching = Matching::new(&self.neighbours, self.colours[1].len());
        matching.maximise(run)?;
        Ok(match matching.crowded(run)? {
            Some(crowd) => Outcome::Infeasible(Obstacle::new(Cause::Crowded, self.cells_of(&crowd))),
            None => Outcome::Solved(self.laid(&matching)),
        })
    }

    /// The best packing found, and a bound on the cells that any covers.
    pub fn pack(&self, run: &Run) -> (Laid, Bound) {
        let mut matching = Matching::new(&self.neighbours, self.colours[1].len());
        let crowd = matching.maximise(run).and_then(|()| matching.all_crowded(run));
        let laid = self.laid(&matching);
        let bound = match crowd {
            Ok(crowd) => Bound { cells: laid.covered(), argument: Argument::Crowd(self.cells_of(&crowd)) },
            Err(_) => Bound { cells: 2 * self.colours[1].len(), argument: Argument::Crowd(self.colours[0].clone()) },
        };
        (laid, bound)
    }

    fn cells_of(&self, lefts: &[u32]) -> Vec<Cell> {
        lefts.iter().map(|&left| self.colours[0][left as usize]).collect()
    }

    fn laid(&self, matching: &Matching) -> Laid {
        let Puzzle { board, pieces, .. } = self.puzzle;
        // Pieces that may not turn hold each orientation as a kind.
        let kind = |cells: &[Cell]| match pieces.kinds.len() {
            1 => Some(0),
            _ => pieces.kind_of(&Shape::of_cells(board.space, cells)?),
        };
        let mut laid = Laid::default();
        for (left, right) in matching.pairs() {
            let cells = [self.colours[0][left], self.colours[1][right]];
            laid.push(kind(&cells).expect("the dominoes lie every way"), cells);
        }
        laid
    }
}
