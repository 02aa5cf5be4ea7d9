//! Sets of pixels, and the shapes of their connected parts.

use std::ops::Range;

use gridcover_base::collections::Partition;
use gridcover_grid::{Cell, Grid};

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
        Self::of(mask, 1)
    }

    /// The parts of the space between strokes, which do not.
    pub fn of_spaces(mask: &Mask) -> Self {
        Self::of(mask, 0)
    }

    /// Connected-component labelling by runs. A run joins those of the row above that it overlaps once it is lengthened
    /// by `reach` at each end. Parts are numbered by their first pixels, in reading order.
    fn of(mask: &Mask, reach: usize) -> Self {
        let mut runs: Vec<(usize, Range<usize>)> = Vec::new();
        for row in 0..mask.rows() {
            runs.extend(mask.runs_in_row(row, true).map(|cols| (row, cols)));
        }
        let mut joined = Partition::new(runs.len());
        let mut first_above = 0;
        for (number, (row, cols)) in runs.iter().enumerate() {
            let is_passed = |(other_row, other): &(usize, Range<usize>)| {
                other_row + 1 < *row || (other_row + 1 == *row && other.end + reach <= cols.start)
            };
            while is_passed(&runs[first_above]) {
                first_above += 1;
            }
            let mut above = first_above;
            while runs[above].0 < *row && runs[above].1.start < cols.end + reach {
                joined.unite(above, number);
                above += 1;
            }
        }

        let mut labels = vec![0; mask.values().len()];
        let mut parts = Vec::new();
        let mut part_of_run = Vec::with_capacity(runs.len());
        for (number, (row, cols)) in runs.into_iter().enumerate() {
            let first_run = joined.find(number);
            if first_run == number {
                part_of_run.push(parts.len());
                parts.push(Part { area: 0, top: row, left: cols.start, bottom: row, right: cols.end });
            } else {
                part_of_run.push(part_of_run[first_run]);
            }
            let part = &mut parts[part_of_run[number]];
            part.area += cols.len();
            part.bottom = row + 1;
            part.left = part.left.min(cols.start);
            part.right = part.right.max(cols.end);
            labels[row * mask.cols()..][cols].fill(part_of_run[number] as u32 + 1);
        }
        Self { labels: Grid::new(mask.rows(), mask.cols(), labels), parts }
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

/// The width in pixels that a quarter of the ink's strokes reach, by area.
pub(super) fn heavy_pen(strokes: &Mask) -> usize {
    let mut widths = strokes.map(|_| 0u8);
    for row in 0..strokes.rows() {
        for cols in strokes.runs_in_row(row, true) {
            widths.row_mut(row)[cols.clone()].fill(cols.len().min(255) as u8);
        }
    }
    let mut areas = [0; 256];
    let mut tops = vec![0; strokes.cols()];
    for row in 0..=strokes.rows() {
        for (col, top) in tops.iter_mut().enumerate() {
            if strokes.get(Cell::new(row, col)) != Some(true) {
                for above in *top..row {
                    areas[usize::from(widths[Cell::new(above, col)]).min(row - *top)] += 1;
                }
                *top = row + 1;
            }
        }
    }
    let whole: usize = areas.iter().sum();
    let mut wider = 0;
    (0..areas.len())
        .rfind(|&width| {
            wider += areas[width];
            4 * wider > whole
        })
        .unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use gridcover_base::run::Random;

    use super::*;

    #[test]
    fn pixels_share_a_part_just_when_a_path_joins_them() {
        let mut random = Random::new(gridcover_base::seeds::seed(), 0);
        for _ in 0..200 {
            let rows = 1 + random.below(7);
            let cols = 1 + random.below(7);
            let mask = Grid::new(rows, cols, (0..rows * cols).map(|_| random.below(2) == 0).collect());
            let cell_of = |index: usize| Cell::new(index / cols, index % cols);
            for (parts, farthest) in [(Parts::of_spaces(&mask), 1), (Parts::of_strokes(&mask), 2)] {
                let pixels: Vec<usize> = (0..rows * cols).filter(|&index| mask[cell_of(index)]).collect();
                let pairs = || pixels.iter().flat_map(|&a| pixels.iter().map(move |&b| (a, b)));
                let mut paths = Partition::new(rows * cols);
                for (a, b) in pairs() {
                    if (a / cols).abs_diff(b / cols).pow(2) + (a % cols).abs_diff(b % cols).pow(2) <= farthest {
                        paths.unite(a, b);
                    }
                }
                for (a, b) in pairs() {
                    assert_eq!(parts.at(cell_of(a)) == parts.at(cell_of(b)), paths.find(a) == paths.find(b));
                }
                assert_eq!(parts.parts.iter().map(|part| part.area).sum::<usize>(), pixels.len());
            }
        }
    }
}
