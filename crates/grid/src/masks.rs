//! Sets of pixels: joined, padded, grown and put on other cells.

use super::{Cell, Grid};

impl Grid<bool> {
    pub fn with(&self, other: &Self) -> Self {
        let values = self.values().iter().zip(other.values()).map(|(&own, &other)| own | other);
        Self::new(self.rows(), self.cols(), values.collect())
    }

    pub fn within(&self, other: &Self) -> Self {
        self.without(&other.inverted())
    }

    /// With its gaps of under `side` pixels filled.
    pub fn closed(&self, side: usize) -> Self {
        self.padded(side, false).inverted().opened(side).inverted().cropped(side)
    }

    /// With the holes filled that are not joined to its edge.
    pub fn filled_in(&self) -> Self {
        let mut holes = self.inverted().padded(1, true);
        holes.clear_region(Cell::CORNER);
        self.with(&holes.cropped(1))
    }

    /// With a margin of `width` pixels all round.
    pub fn padded(&self, width: usize, value: bool) -> Self {
        let mut padded = Self::filled(self.rows() + 2 * width, self.cols() + 2 * width, value);
        for row in 0..self.rows() {
            padded.row_mut(row + width)[width..][..self.cols()].copy_from_slice(self.row(row));
        }
        padded
    }

    /// Undoes [`Grid::padded`].
    pub fn cropped(&self, width: usize) -> Self {
        let mut cropped = Self::filled(self.rows() - 2 * width, self.cols() - 2 * width, false);
        for row in 0..cropped.rows() {
            cropped.row_mut(row).copy_from_slice(&self.row(row + width)[width..self.cols() - width]);
        }
        cropped
    }

    /// The pixels within `radius` of a set one, in time that does not depend on the radius.
    pub fn grown_by_disc(&self, radius: usize) -> Self {
        // The rows to the nearest set pixel of the same column, up to one more than the radius.
        let beyond = radius as u32 + 1;
        let mut distances = self.map(|is_set| if is_set { 0 } else { beyond });
        let downward = (1..self.rows()).map(|row| (row - 1, row));
        let mut before = vec![0; self.cols()];
        for (from, to) in downward.clone().chain(downward.rev().map(|(above, below)| (below, above))) {
            before.copy_from_slice(distances.row(from));
            for (distance, before) in distances.row_mut(to).iter_mut().zip(&before) {
                *distance = (before + 1).min(*distance);
            }
        }
        // That pixel's disc covers this many columns of the row on either side, its own included.
        let chords: Vec<usize> = (0..=radius + 1)
            .map(|down| (radius * radius).checked_sub(down * down).map_or(0, |rest| rest.isqrt() + 1))
            .collect();
        let mut grown = self.clone();
        for row in 0..self.rows() {
            let mut from_left = 0usize;
            let mut from_right = 0usize;
            let distances = distances.row(row);
            let pixels = grown.row_mut(row);
            for col in 0..pixels.len() {
                let mirrored = pixels.len() - 1 - col;
                from_left = from_left.saturating_sub(1).max(chords[distances[col] as usize]);
                from_right = from_right.saturating_sub(1).max(chords[distances[mirrored] as usize]);
                pixels[col] |= from_left > 0;
                pixels[mirrored] |= from_right > 0;
            }
        }
        grown
    }

    /// The same page on other cells. A cell is set if the centre of any set pixel lies in it, or it lies in such a pixel.
    pub fn covering(&self, rows: usize, cols: usize) -> Self {
        let mut covering = self.sampled(rows, cols);
        for row in 0..self.rows() {
            let cells = covering.row_mut(centre_in(row, self.rows(), rows));
            for run in self.runs_in_row(row, true) {
                cells[centre_in(run.start, self.cols(), cols)..=centre_in(run.end - 1, self.cols(), cols)].fill(true);
            }
        }
        covering
    }
}

impl<T: Copy> Grid<T> {
    /// The same page on other cells, each as the pixel at its centre.
    pub fn sampled(&self, rows: usize, cols: usize) -> Self {
        let sources: Vec<usize> = (0..cols).map(|col| centre_in(col, cols, self.cols())).collect();
        let mut values = Vec::with_capacity(rows * cols);
        for row in 0..rows {
            let pixels = self.row(centre_in(row, rows, self.rows()));
            values.extend(sources.iter().map(|&col| pixels[col]));
        }
        Self::new(rows, cols, values)
    }
}

/// Which of `other_count` equal parts of a line holds the centre of part `index` of `count`.
pub fn centre_in(index: usize, count: usize, other_count: usize) -> usize {
    ((2 * index as u64 + 1) * other_count as u64 / (2 * count as u64)) as usize
}

#[cfg(test)]
mod tests {
    use super::*;
    use gridcover_base::run::Random;

    #[test]
    fn a_disc_grows_as_distances_say() {
        let mut random = Random::new(gridcover_base::seeds::seed(), 1);
        for radius in 0..9 {
            let mask = Grid::from_fn(17, 23, |_| random.percent(2));
            let is_near = |cell: Cell| {
                let mut offsets = mask.find(|is_set| is_set).map(|other| cell.offset_to(other));
                offsets.any(|(down, across)| down * down + across * across <= (radius * radius) as i64)
            };
            assert_eq!(mask.grown_by_disc(radius), Grid::from_fn(17, 23, is_near));
        }
    }
}
