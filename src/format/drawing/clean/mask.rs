//! Sets of pixels, and the shapes of their connected parts.

use image::Luma;
use imageproc::region_labelling::{Connectivity, connected_components};

use crate::grid::{Cell, Grid};

pub(super) type Mask = Grid<bool>;

/// One connected part of a mask. Its figures are in pixels.
#[derive(Clone, Copy)]
pub(super) struct Part {
    pub area: usize,
    pub top: usize,
    pub left: usize,
    /// One past its last row and column.
    pub bottom: usize,
    pub right: usize,
}

impl Part {
    const EMPTY: Self = Self { area: 0, top: usize::MAX, left: usize::MAX, bottom: 0, right: 0 };

    pub fn height(&self) -> usize {
        self.bottom - self.top
    }

    pub fn width(&self) -> usize {
        self.right - self.left
    }

    /// The longer side of the rectangle around it.
    pub fn span(&self) -> usize {
        self.height().max(self.width())
    }

    /// Whether it is at least two and a half times as long as it is wide, on average.
    pub fn is_strip(&self) -> bool {
        5 * self.area <= 2 * self.span() * self.span()
    }

    /// Whether it fills that rectangle as well as a disc does.
    pub fn is_solid(&self) -> bool {
        4 * self.area >= 3 * self.height() * self.width()
    }
}

pub(super) struct Parts {
    /// For each pixel, one more than the number of its part, or 0.
    labels: Grid<u32>,
    pub parts: Vec<Part>,
}

impl Parts {
    /// The parts of ink, which hold together at corners.
    pub fn of_strokes(mask: &Mask) -> Self {
        Self::of(mask, Connectivity::Eight)
    }

    /// The parts of the space between strokes, which do not.
    pub fn of_spaces(mask: &Mask) -> Self {
        Self::of(mask, Connectivity::Four)
    }

    fn of(mask: &Mask, connectivity: Connectivity) -> Self {
        let pixels = mask.values().iter().map(|&is_set| u8::from(is_set)).collect();
        let image = image::GrayImage::from_raw(mask.cols() as u32, mask.rows() as u32, pixels)
            .expect("a grid has all its cells");
        let labels = match mask.values() {
            // imageproc has no room for a label in an image of one pixel.
            &[only] => vec![u32::from(only)],
            _ => connected_components(&image, connectivity, Luma([0])).into_raw(),
        };
        let labels = Grid::new(mask.rows(), mask.cols(), labels);
        let mut parts = vec![Part::EMPTY; labels.values().iter().max().map_or(0, |&last| last as usize)];
        for row in 0..mask.rows() {
            for cols in mask.runs_in_row(row, true) {
                let part = &mut parts[labels[Cell::new(row, cols.start)] as usize - 1];
                part.area += cols.len();
                part.top = part.top.min(row);
                part.bottom = row + 1;
                part.left = part.left.min(cols.start);
                part.right = part.right.max(cols.end);
            }
        }
        Self { labels, parts }
    }

    /// The mask's rows and columns.
    pub fn size(&self) -> [usize; 2] {
        [self.labels.rows(), self.labels.cols()]
    }

    /// The number of the part that holds `cell`.
    pub fn at(&self, cell: Cell) -> Option<usize> {
        (self.labels.get(cell)? as usize).checked_sub(1)
    }

    /// For each part, the sum of `values` over its pixels.
    pub fn sums<T: Copy + Into<usize>>(&self, values: &Grid<T>) -> Vec<usize> {
        let mut sums = vec![0; self.parts.len() + 1];
        for (&label, &value) in self.labels.values().iter().zip(values.values()) {
            if label > 0 {
                sums[label as usize] += value.into();
            }
        }
        sums.split_off(1)
    }

    /// For each part, how many pieces of `patches` that span at most `longest` it holds. Each lies within one part.
    pub fn contacts(&self, patches: &Mask, longest: usize) -> Vec<usize> {
        let mut contacts = vec![0; self.parts.len()];
        let pieces = Self::of_strokes(patches);
        for (number, piece) in pieces.parts.iter().enumerate().filter(|(_, piece)| piece.span() <= longest) {
            let mut top_row = (piece.left..piece.right).map(|col| Cell::new(piece.top, col));
            if let Some(part) = top_row.find(|&cell| pieces.at(cell) == Some(number)).and_then(|cell| self.at(cell)) {
                contacts[part] += 1;
            }
        }
        contacts
    }

    /// The pixels of the parts that are wanted. `is_wanted` gets each with its number.
    pub fn keep(&self, is_wanted: impl Fn(usize, &Part) -> bool) -> Mask {
        let mut is_kept = vec![false];
        is_kept.extend(self.parts.iter().enumerate().map(|(number, part)| is_wanted(number, part)));
        self.labels.map(|label| is_kept[label as usize])
    }

    /// The pixels of the parts that overlap `other`.
    pub fn meeting(&self, other: &Mask) -> Mask {
        let overlaps = self.sums(other);
        self.keep(|number, _| overlaps[number] > 0)
    }
}

impl Grid<bool> {
    pub(super) fn with(&self, other: &Self) -> Self {
        let values = self.values().iter().zip(other.values()).map(|(&own, &other)| own | other);
        Self::new(self.rows(), self.cols(), values.collect())
    }

    pub(super) fn within(&self, other: &Self) -> Self {
        self.without(&other.inverted())
    }

    /// With its gaps of under `side` pixels filled.
    pub(super) fn closed(&self, side: usize) -> Self {
        self.padded(side, false).inverted().opened(side).inverted().cropped(side)
    }

    /// With a margin of `width` pixels all round.
    pub(super) fn padded(&self, width: usize, value: bool) -> Self {
        let mut padded = Self::filled(self.rows() + 2 * width, self.cols() + 2 * width, value);
        for row in 0..self.rows() {
            padded.row_mut(row + width)[width..][..self.cols()].copy_from_slice(self.row(row));
        }
        padded
    }

    /// Undoes [`Grid::padded`].
    pub(super) fn cropped(&self, width: usize) -> Self {
        let mut cropped = Self::filled(self.rows() - 2 * width, self.cols() - 2 * width, false);
        for row in 0..cropped.rows() {
            cropped.row_mut(row).copy_from_slice(&self.row(row + width)[width..self.cols() - width]);
        }
        cropped
    }

    /// The pixels within `radius` of a set one, in time that does not depend on the radius.
    pub(super) fn grown_by_disc(&self, radius: usize) -> Self {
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
    pub(super) fn covering(&self, rows: usize, cols: usize) -> Self {
        let mut covering = self.sampled(rows, cols);
        for row in 0..self.rows() {
            let cells = covering.row_mut(centre_in(row, self.rows(), rows));
            for run in self.runs_in_row(row, true) {
                cells[centre_in(run.start, self.cols(), cols)..=centre_in(run.end - 1, self.cols(), cols)].fill(true);
            }
        }
        covering
    }

    /// The same page on other cells, each as the pixel at its centre.
    pub(super) fn sampled(&self, rows: usize, cols: usize) -> Self {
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
pub(super) fn centre_in(index: usize, count: usize, other_count: usize) -> usize {
    ((2 * index as u64 + 1) * other_count as u64 / (2 * count as u64)) as usize
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::Random;

    #[test]
    fn a_disc_grows_as_distances_say() {
        let mut random = Random::new(crate::testing::seed(), 1);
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
