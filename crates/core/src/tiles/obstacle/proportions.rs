//! Colouring arguments: pieces cover the cells of a periodic pattern only in certain proportions.

use num_integer::Integer;

use super::colouring::{Colouring, TORUS};
use super::{Cause, Obstacle};
use crate::tiles::lattice::Spot;
use crate::tiles::shape::Shape;
use crate::tiles::{Board, Instance, Piece, Pieces};

impl Colouring {
    /// For each piece, what a copy covers of this pattern or any shift of it, wherever the copy lies.
    fn takings(self, pieces: &Pieces) -> Vec<Taking> {
        let taking = |piece: &Piece| {
            let by_class = |shape: &Shape| self.tally(shape.spots().map(|spot| (spot, 1)));
            let counts = piece.orientations.iter().flat_map(by_class);
            let each = counts.map(|count| Taking { size: piece.size(), least: count, most: count, step: 0 });
            each.reduce(Taking::or).expect("a piece has an orientation")
        };
        pieces.iter().map(taking).collect()
    }

    /// The cells in each class of the family, given how many lie at each spot.
    fn tally(self, cells: impl Iterator<Item = (Spot, usize)>) -> Vec<usize> {
        let mut counts = vec![0; self.classes()];
        for (spot, count) in cells {
            counts[self.class_of(spot)] += count;
        }
        counts
    }
}

/// `size` cells of pieces cover from `least` to `most` marked ones, in steps of `step`.
#[derive(Clone, Copy, Default)]
struct Taking {
    size: usize,
    least: usize,
    most: usize,
    step: usize,
}

impl Taking {
    fn or(self, other: Self) -> Self {
        let step = self.step.gcd(&other.step).gcd(&self.least.abs_diff(other.least));
        Self { size: self.size, least: self.least.min(other.least), most: self.most.max(other.most), step }
    }

    fn and(self, other: Self, copies: usize) -> Self {
        let step = if copies == 0 { self.step } else { self.step.gcd(&other.step) };
        Self {
            size: self.size + copies * other.size,
            least: self.least + copies * other.least,
            most: self.most + copies * other.most,
            step,
        }
    }

    /// What pieces that cover exactly `area` cells take in all. Their minimums must fit in that area.
    fn of_tiling(pieces: &Pieces, takings: &[Self], area: usize) -> Self {
        let owed = pieces
            .iter()
            .zip(takings)
            .fold(Self::default(), |total, (piece, &taking)| total.and(taking, piece.copies.min));
        let optional = || {
            pieces
                .iter()
                .zip(takings)
                .filter(|(piece, _)| piece.copies.max != Some(piece.copies.min))
                .map(|(_, &taking)| taking)
        };
        let rest = area - owed.size;
        match optional().reduce(Self::or) {
            None => owed,
            Some(any) if optional().all(|taking| taking.size == any.size) => owed.and(any, rest / any.size),
            Some(_) => {
                let least = optional().map(|taking| (rest * taking.least).div_ceil(taking.size)).min().unwrap_or(0);
                let most = optional().map(|taking| rest * taking.most / taking.size).max().unwrap_or(0);
                owed.and(Self { size: rest, least, most, step: 1 }, 1)
            }
        }
    }
}

/// How many of a board's cells lie at each spot of the torus, so that each family is tallied in constant time.
fn census(board: &Board) -> Vec<(Spot, usize)> {
    let mut counts = vec![0; TORUS * TORUS * board.layers().min(TORUS)];
    for cell in board.cells() {
        let [row, col, layer] = board.space.spot(cell).map(|line| line as usize % TORUS);
        counts[(layer * TORUS + row) * TORUS + col] += 1;
    }
    let spot = |index: usize| [index / TORUS % TORUS, index % TORUS, index / TORUS / TORUS].map(|line| line as i64);
    counts.into_iter().enumerate().filter(|&(_, count)| count > 0).map(|(index, count)| (spot(index), count)).collect()
}

/// A colouring that rules out every tiling without gaps. Some choice of the pieces must have the board's area.
pub(in crate::tiles) fn obstacle(instance: &Instance) -> Option<Obstacle> {
    let board = &instance.board;
    let census = census(board);
    let area = instance.board.area();
    Colouring::families(instance.board.lattice()).find_map(|family| {
        let Taking { least, most, step, .. } =
            Taking::of_tiling(&instance.pieces, &family.takings(&instance.pieces), area);
        let is_possible = |marked: usize| (least..=most).contains(&marked) && (marked - least).is_multiple_of(step);
        let counts = family.tally(census.iter().copied());
        let colouring = family.shifts().find(|colouring| !is_possible(counts[colouring.marked_class()]))?;
        Some(Obstacle::new(
            Cause::Colouring { colouring, least, most, step },
            board.cells().filter(|&cell| colouring.marks(board.space.spot(cell))).collect(),
        ))
    })
}

/// The most cells that pieces can cover before the marked cells, or the others, run out; and the colouring that says so.
pub(in crate::tiles) fn packing_bound(instance: &Instance) -> (usize, Colouring) {
    let census = census(&instance.board);
    let area = instance.board.area();
    let mut best = (area, Colouring::chessboard(instance.board.lattice()));
    for family in Colouring::families(instance.board.lattice()) {
        let takings = family.takings(&instance.pieces);
        let limit = |supply: usize, need: fn(&Taking) -> usize| {
            let limits = takings.iter().map(|taking| (supply * taking.size).checked_div(need(taking)).unwrap_or(area));
            limits.max().unwrap_or(0)
        };
        let counts = family.tally(census.iter().copied());
        for colouring in family.shifts() {
            let marked = counts[colouring.marked_class()];
            let by_marked = limit(marked, |taking| taking.least);
            let by_others = limit(area - marked, |taking| taking.size - taking.most);
            if by_marked.min(by_others) < best.0 {
                best = (by_marked.min(by_others), colouring);
            }
        }
    }
    best
}
