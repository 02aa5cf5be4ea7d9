//! Dominoes are matchings of the chessboard's two colours, so finding and packing them is polynomial. So is
//! counting and sampling them in the plane.

use std::ops::Range;

use num_bigint::BigUint;

use super::Instance;
use super::label::label;
use super::obstacle::{Cause, Obstacle};
use super::shape::Shape;
use super::stream::Source;
use super::tiling::Laid;
use crate::collections::Lists;
use crate::engine::determinant::sample::Matchings;
use crate::engine::determinant::{Entry, determinant, determinant_modulo};
use crate::engine::matching::Matching;
use crate::engine::modular::Field;
use crate::grid::{Cell, Grid};
use crate::run::{Outcome, Run, Stop};
use crate::tiles::pack::ceiling::{Argument, Bound};

pub(super) struct Chessboard<'a> {
    instance: &'a Instance,
    /// The cells of the commoner colour, then those of the other.
    colours: [Vec<Cell>; 2],
    /// For each cell of the first colour, its neighbours' places among the second.
    neighbours: Lists<u32>,
}

impl<'a> Chessboard<'a> {
    pub fn new(instance: &'a Instance, run: &Run) -> Result<Self, Stop> {
        Self::in_order(instance, &instance.sweep_order(run)?.cells, run)
    }

    /// `cells` are the free ones in sweep order, which keeps the matrix's band narrow.
    pub fn in_order(instance: &'a Instance, cells: &[Cell], run: &Run) -> Result<Self, Stop> {
        let free = &instance.board.free;
        run.afford(0, 4 * free.values().len())?;
        let mut colours = [Vec::new(), Vec::new()];
        let mut places = free.map(|_| 0);
        for (step, &cell) in (1..).zip(cells) {
            run.check_sometimes(step)?;
            let colour = &mut colours[usize::from(!instance.board.space.is_dark(cell))];
            places[cell] = colour.len() as u32;
            colour.push(cell);
        }
        colours.sort_by_key(|cells| std::cmp::Reverse(cells.len()));
        let mut neighbours = Lists::default();
        for (step, &cell) in (1..).zip(&colours[0]) {
            run.check_sometimes(step)?;
            neighbours.push(instance.board.neighbours(cell).map(|other| places[other]));
        }
        Ok(Self { instance, colours, neighbours })
    }

    /// The count, or some number congruent to it if there is a `modulus`.
    pub fn count(&self, modulus: Option<u128>, run: &Run) -> Result<BigUint, Stop> {
        if self.colours[0].len() != self.colours[1].len() {
            return Ok(BigUint::ZERO);
        }
        let Some(field) = modulus.and_then(|modulus| Field::of_prime(modulus.try_into().ok()?)) else {
            return determinant(&self.matrix(run)?, run);
        };
        let mut matching = Matching::new(&self.neighbours, self.colours[1].len());
        matching.maximise(run)?;
        let partners: Vec<u32> = matching.pairs().map(|(_, right)| right as u32).collect();
        if partners.len() < self.colours[0].len() {
            return Ok(BigUint::ZERO);
        }
        determinant_modulo(&self.matrix(run)?, &partners, field, run).map(BigUint::from)
    }

    /// There must be a tiling. The draws work modulo primes below `limit`.
    pub fn draws(self, samples: u64, limit: u64, run: &Run) -> Result<impl Source + use<>, Stop> {
        let places = self.colours.each_ref().map(|cells| cells.iter().map(|cell| [cell.row(), cell.col()]).collect());
        Ok(Draws {
            matchings: Matchings::new(self.matrix(run)?, places, limit),
            instance: self.instance.clone(),
            colours: self.colours,
            streams: 0..samples,
        })
    }

    /// Kasteleyn's matrix. On a full grid, upright dominoes alternate in sign along each row. Letting
    /// only free cells advance the alternation corrects every cycle that runs around a hole. Triangles are squares with
    /// some sides closed, so the same signs serve them. Nothing of the kind serves cubes.
    fn matrix(&self, run: &Run) -> Result<Lists<Entry>, Stop> {
        let free = &self.instance.board.free;
        let mut parity = false;
        let is_odd = Grid::from_fn(free.rows(), free.cols(), |cell| {
            parity &= cell.col() > 0;
            parity ^= free[cell];
            parity ^ free[cell]
        });
        let mut rows = Lists::default();
        for (&cell, others) in self.colours[0].iter().zip(self.neighbours.iter()) {
            run.check_sometimes(rows.len() + 1)?;
            rows.push(others.iter().map(|&col| {
                let other = self.colours[1][col as usize];
                Entry { col, is_negative: other.col() == cell.col() && is_odd[cell.min(other)] }
            }));
        }
        Ok(rows)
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
        laid(self.instance, &self.colours, matching.pairs())
    }
}

/// Each of `pairs` is a place in each of `colours`.
fn laid(instance: &Instance, colours: &[Vec<Cell>; 2], pairs: impl Iterator<Item = (usize, usize)>) -> Laid {
    let Instance { board, pieces, .. } = instance;
    // Pieces that may not turn hold each orientation as a kind.
    let kind = |cells: &[Cell]| match pieces.kinds.len() {
        1 => Some(0),
        _ => pieces.kind_of(&Shape::of_cells(board.space, cells)?),
    };
    let mut laid = Laid::default();
    for (left, right) in pairs {
        let cells = [colours[0][left], colours[1][right]];
        laid.push(label(kind(&cells).expect("the dominoes lie every way"), None), cells);
    }
    laid
}

struct Draws {
    matchings: Matchings,
    instance: Instance,
    colours: [Vec<Cell>; 2],
    /// Of random numbers, one for each sample that is still to come.
    streams: Range<u64>,
}

impl Source for Draws {
    fn next(&mut self, run: &Run) -> Result<Option<Laid>, Stop> {
        let Some(stream) = self.streams.next() else { return Ok(None) };
        let run = &run.during_step(stream as usize, self.streams.end as usize);
        let partners = self.matchings.draw(&mut run.random(stream), run)?;
        Ok(Some(laid(&self.instance, &self.colours, partners.into_iter().map(|right| right as usize).enumerate())))
    }
}
