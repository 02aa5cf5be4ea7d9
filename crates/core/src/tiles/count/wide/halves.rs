//! Describes each half of each row to the engine, as bits and the moves that set them.

use std::ops::Range;

use super::WideSweep;
use crate::engine::exact_cover::transfer::{DeadEnd, Half, LineItem, Move};
use crate::grid::Cell;
use crate::tiles::shape::Shape;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Left,
    Right,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];
}

/// A cell as a frontier sees it: so many rows below the current one, in some column.
#[derive(Clone, Copy)]
struct Spot {
    down: usize,
    col: usize,
}

impl WideSweep {
    /// The shared columns have the low bits. The columns on either side of them take the rest in turn.
    fn bit(&self, spot: Spot) -> u64 {
        let place =
            if spot.col < self.shared.start { spot.col + self.shared.len() } else { spot.col - self.shared.start };
        1 << (place * self.depth + spot.down)
    }

    fn bits(&self, downs: Range<usize>, cols: Range<usize>) -> u64 {
        cols.flat_map(|col| downs.clone().map(move |down| self.bit(Spot { down, col }))).sum()
    }

    fn is_free(&self, row: usize, spot: Spot) -> bool {
        self.instance.board.is_free(Cell::new(row + spot.down, spot.col))
    }

    /// The bits of `row`'s free cells: those left of the shared columns, in them, and right of them.
    pub(super) fn free_bits(&self, row: usize) -> [u64; 3] {
        let stretches = [0..self.shared.start, self.shared.clone(), self.shared.end..self.instance.board.cols()];
        stretches.map(|cols| {
            let spots = cols.map(|col| Spot { down: 0, col });
            spots.filter(|&spot| self.is_free(row, spot)).map(|spot| self.bit(spot)).sum()
        })
    }

    /// The columns in which the box of a piece that this side lays may start.
    fn starting_cols(&self, side: Side) -> Range<usize> {
        match side {
            Side::Left => 0..self.shared.start,
            Side::Right => self.shared.start..self.instance.board.cols(),
        }
    }

    /// The columns whose bits a state has while this side is swept.
    fn known_cols(&self, side: Side) -> Range<usize> {
        match side {
            Side::Left => 0..self.shared.end,
            Side::Right => self.shared.start..self.instance.board.cols(),
        }
    }

    /// What `shape` covers when its box has its top left at `corner`, if all of that is free.
    fn laid_at(&self, shape: &Shape, row: usize, corner: Spot) -> Option<Vec<Spot>> {
        let spots =
            shape.cells.iter().map(|cell| Spot { down: corner.down + cell.row(), col: corner.col + cell.col() });
        spots.clone().all(|spot| self.is_free(row, spot)).then(|| spots.collect())
    }

    pub(super) fn half(&self, row: usize, side: Side) -> Half {
        let mut cells = Vec::new();
        for col in self.known_cols(side) {
            if self.is_free(row, Spot { down: 0, col }) {
                cells.push(self.line_item(row, col, side));
            }
        }
        let mut dead_ends = Vec::new();
        for down in 1..self.depth - 1 {
            dead_ends.extend(self.known_cols(side).filter_map(|col| self.dead_end(row, Spot { down, col }, side)));
        }
        let own_cols = match side {
            Side::Left => 0..self.shared.start,
            Side::Right => self.shared.end..self.instance.board.cols(),
        };
        Half {
            cells,
            dead_ends,
            near: self.bits(0..self.depth, own_cols),
            overflow: self.counters.iter().map(|(quota, place)| 1 << (place + quota.bits() - 1)).sum(),
            finished: self.bits(0..1, self.starting_cols(side)),
            shifted: self.bits(0..self.depth, self.starting_cols(side)),
        }
    }

    /// A cell of the current row, with this side's pieces whose first cell it can be.
    fn line_item(&self, row: usize, col: usize, side: Side) -> LineItem {
        let starting_cols = self.starting_cols(side);
        let mut moves = Vec::new();
        for (shape, claim) in &self.shapes {
            let left = col.checked_sub(shape.cells[0].col()).filter(|left| starting_cols.contains(left));
            let Some(spots) = left.and_then(|col| self.laid_at(shape, row, Spot { down: 0, col })) else { continue };
            let needs: u64 = spots.into_iter().map(|spot| self.bit(spot)).sum();
            let counts = claim.map_or(0, |claim| 1 << self.counters[claim.quota as usize].1);
            moves.push(Move { needs, adds: needs + counts });
        }
        LineItem { bit: self.bit(Spot { down: 0, col }), moves, may_wait: !starting_cols.contains(&col) }
    }

    /// The test that a cell below the current row can still be covered, as far as this side's columns tell.
    /// `None` if it always can.
    fn dead_end(&self, row: usize, target: Spot, side: Side) -> Option<DeadEnd> {
        if !self.is_free(row, target) {
            return None;
        }
        let known_cols = self.known_cols(side);
        let is_known = |spot: &Spot| spot.down < self.depth && known_cols.contains(&spot.col);
        let mut ways = Vec::new();
        for (shape, _) in &self.shapes {
            for held in &shape.cells {
                let (Some(down), Some(col)) = (target.down.checked_sub(held.row()), target.col.checked_sub(held.col()))
                else {
                    continue;
                };
                let is_still_to_come = down > 0 || (side == Side::Left && col >= self.shared.start);
                if is_still_to_come && let Some(spots) = self.laid_at(shape, row, Spot { down, col }) {
                    ways.push(spots.into_iter().filter(is_known).map(|spot| self.bit(spot)).sum::<u64>());
                }
            }
        }
        ways.sort_unstable_by_key(|needs| needs.count_ones());
        let bit = self.bit(target);
        (ways.first() != Some(&bit)).then_some(DeadEnd { bit, ways })
    }
}
