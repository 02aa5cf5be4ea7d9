//! Which of the erased strokes may have been walls. All sizes are in metres.

use gridcover_grid::{Cell, Symmetry};

use super::Ruler;
use super::mask::Mask;

/// A straight line that starts at a wall may be another from this length on.
const SHORT_PARTITION: f64 = 2.5;

const THICKEST_INNER_WALL: f64 = 0.5;

/// The straight strokes that lie on the floor.
pub(super) struct Erased {
    partitions: usize,
    /// In cells: the length of those partitions, and that of the inner walls which were kept.
    erased_length: usize,
    kept_length: usize,
}

impl Erased {
    pub fn of(strokes: &Mask, floor: &Mask, ruler: Ruler) -> Self {
        let mut erased = Self { partitions: 0, erased_length: 0, kept_length: 0 };
        let turned = |mask: &Mask| mask.transformed(Symmetry::TRANSPOSE);
        erased.add_rows(&strokes.within(floor), floor, ruler);
        erased.add_rows(&turned(&strokes.within(floor)), &turned(floor), ruler);
        erased
    }

    fn add_rows(&mut self, strokes: &Mask, floor: &Mask, ruler: Ruler) {
        let mut partitions = strokes.map(|_| false);
        for row in 0..strokes.rows() {
            for cols in strokes.runs_in_row(row, true).filter(|cols| cols.len() >= ruler.pixels(SHORT_PARTITION)) {
                let is_wall = |col: usize| floor.row(row).get(col) == Some(&false);
                let meets_a_wall = is_wall(cols.start.wrapping_sub(1)) || is_wall(cols.end);
                // The pale edge of a wall that was kept is no wall of its own.
                let is_clear = |other: usize| floor.get(Cell::new(other, cols.start.midpoint(cols.end))) == Some(true);
                let stands_free = is_clear(row.wrapping_sub(2)) && is_clear(row + 2);
                partitions.row_mut(row)[cols].fill(meets_a_wall && stands_free);
            }
            let is_indoors = |cols: &std::ops::Range<usize>| cols.start > 0 && cols.end < floor.cols();
            let walls = floor.runs_in_row(row, false).filter(is_indoors);
            self.kept_length += walls.filter(|cols| cols.len() <= ruler.pixels(THICKEST_INNER_WALL)).count();
        }
        for line in partitions.into_regions() {
            self.partitions += 1;
            self.erased_length += line.iter().filter(|cell| cell.row() == line[0].row()).count();
        }
    }

    /// Among many inner walls that were kept, a few short lines are more likely counters and cupboards.
    pub fn count_partitions(&self) -> usize {
        if 3 * self.erased_length > self.kept_length { self.partitions } else { 0 }
    }
}
