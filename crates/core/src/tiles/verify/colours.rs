//! How many coloured cells pieces can cover, found by laying each piece at every offset of a colouring.

use std::collections::BTreeSet;

use num_integer::Integer;

use super::areas::owed_area;
use super::placements::usable;
use crate::tiles::lattice::{Spot, plus};
use crate::tiles::obstacle::colouring::Colouring;
use crate::tiles::{Instance, Piece, Pieces};

/// Only one period of the pattern is consulted, so what follows does not depend on its really repeating.
pub(super) fn is_coloured(colouring: Colouring, spot: Spot) -> bool {
    colouring.marks(spot.map(|line| line % colouring.period() as i64))
}

/// Every number of coloured cells that one copy of `piece` can cover.
fn coloured_counts(colouring: Colouring, piece: &Piece) -> BTreeSet<usize> {
    let mut counts = BTreeSet::new();
    for shape in &piece.orientations {
        for shift in colouring.one_period() {
            counts.insert(shape.spots().filter(|&spot| is_coloured(colouring, plus(spot, shift))).count());
        }
    }
    counts
}

/// The numbers from `least` to `most` that differ from `least` by a multiple of `step`.
#[derive(Clone, Copy, Default)]
pub(super) struct Totals {
    pub least: usize,
    pub most: usize,
    pub step: usize,
}

impl Totals {
    pub fn contains(self, number: usize) -> bool {
        (self.least..=self.most).contains(&number) && (number - self.least).is_multiple_of(self.step)
    }

    pub fn includes(self, other: Self) -> bool {
        self.least <= other.least
            && other.most <= self.most
            && other.step.is_multiple_of(self.step)
            && (other.least - self.least).is_multiple_of(self.step)
    }

    /// Adds `copies` pieces that each cover one of `counts`.
    fn add(&mut self, copies: usize, counts: &BTreeSet<usize>) {
        let (Some(&fewest), Some(&most)) = (counts.first(), counts.last()) else { return };
        self.least += copies * fewest;
        self.most += copies * most;
        if copies > 0 {
            self.step = counts.iter().fold(self.step, |step, count| step.gcd(&(count - fewest)));
        }
    }
}

/// The coloured cells that pieces of exactly `area` cells can cover in all. The copies that must be used fit in it.
pub(super) fn totals_of_a_tiling(colouring: Colouring, pieces: &Pieces, area: usize) -> Totals {
    let mut totals = Totals::default();
    // The size and the coloured cells of each way to lay a copy that is not owed.
    let mut optional = BTreeSet::new();
    for piece in pieces.iter() {
        let counts = coloured_counts(colouring, piece);
        totals.add(piece.copies.min, &counts);
        if piece.copies.max != Some(piece.copies.min) {
            optional.extend(counts.into_iter().map(|count| (piece.size(), count)));
        }
    }
    let rest = area - owed_area(pieces);
    let Some(&(smallest, _)) = optional.first() else { return totals };
    if optional.iter().all(|&(size, _)| size == smallest) {
        totals.add(rest / smallest, &optional.iter().map(|&(_, count)| count).collect());
        return totals;
    }
    // With several sizes, only the share of coloured cells is known.
    totals.least += optional.iter().map(|&(size, count)| (rest * count).div_ceil(size)).min().unwrap_or(0);
    totals.most += optional.iter().map(|&(size, count)| rest * count / size).max().unwrap_or(0);
    totals.step = 1;
    totals
}

/// The most cells that a packing covers before the coloured cells, or the others, run out.
pub(super) fn most_covered(colouring: Colouring, instance: &Instance) -> usize {
    let area = instance.board.area();
    let coloured = instance
        .board
        .free
        .find(|is_free| is_free)
        .filter(|&cell| is_coloured(colouring, instance.board.space.spot(cell)))
        .count();
    let mut by_coloured = 0;
    let mut by_others = 0;
    for (_, piece) in usable(&instance.pieces) {
        let size = piece.size();
        for count in coloured_counts(colouring, piece) {
            by_coloured = by_coloured.max((coloured * size).checked_div(count).unwrap_or(area));
            by_others = by_others.max(((area - coloured) * size).checked_div(size - count).unwrap_or(area));
        }
    }
    by_coloured.min(by_others)
}
