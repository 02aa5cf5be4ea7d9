//! Sets of pixels, and the shapes of their connected regions.

use std::ops::Range;

use gridcover_base::collections::Partition;
use gridcover_grid::{Cell, Grid};

pub(super) type Mask = Grid<bool>;

/// One connected region of a mask. Its figures are in pixels.
#[derive(Clone, Copy)]
pub(super) struct Region {
    pub area: usize,
    pub top: usize,
    pub left: usize,
    /// One past its last row and column.
    pub bottom: usize,
    pub right: usize,
}

impl Region {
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

    /// That rectangle with a margin, as far as it lies on `page`.
    pub fn inflated(&self, margin: usize, page: &Mask) -> Self {
        Self {
            top: self.top.saturating_sub(margin),
            left: self.left.saturating_sub(margin),
            bottom: (self.bottom + margin).min(page.rows()),
            right: (self.right + margin).min(page.cols()),
            area: self.area,
        }
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.top < other.bottom && other.top < self.bottom && self.left < other.right && other.left < self.right
    }

    pub fn united(&self, other: &Self) -> Self {
        Self {
            top: self.top.min(other.top),
            left: self.left.min(other.left),
            bottom: self.bottom.max(other.bottom),
            right: self.right.max(other.right),
            area: self.area + other.area,
        }
    }

    /// All those of that rectangle.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (self.top..self.bottom).flat_map(move |row| (self.left..self.right).map(move |col| Cell::new(row, col)))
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

pub(super) struct Regions {
    /// For each pixel, one more than the number of its region, or 0.
    labels: Grid<u32>,
    pub regions: Vec<Region>,
}

impl Regions {
    /// The regions of ink, which hold together at corners.
    pub fn of_strokes(mask: &Mask) -> Self {
        Self::of(mask, 1)
    }

    /// The regions of the space between strokes, which do not.
    pub fn of_spaces(mask: &Mask) -> Self {
        Self::of(mask, 0)
    }

    /// Connected-component labelling by runs. A run joins those of the row above that it overlaps once it is lengthened
    /// by `reach` at each end. Regions are numbered by their first pixels, in reading order.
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
        let mut regions = Vec::new();
        let mut region_of_run = Vec::with_capacity(runs.len());
        for (number, (row, cols)) in runs.into_iter().enumerate() {
            let first_run = joined.find(number);
            if first_run == number {
                region_of_run.push(regions.len());
                regions.push(Region { area: 0, top: row, left: cols.start, bottom: row, right: cols.end });
            } else {
                region_of_run.push(region_of_run[first_run]);
            }
            let region = &mut regions[region_of_run[number]];
            region.area += cols.len();
            region.bottom = row + 1;
            region.left = region.left.min(cols.start);
            region.right = region.right.max(cols.end);
            labels[row * mask.cols()..][cols].fill(region_of_run[number] as u32 + 1);
        }
        Self { labels: Grid::new(mask.rows(), mask.cols(), labels), regions }
    }

    /// The mask's rows and columns.
    pub fn size(&self) -> [usize; 2] {
        [self.labels.rows(), self.labels.cols()]
    }

    /// The number of the region that holds `cell`.
    pub fn at(&self, cell: Cell) -> Option<usize> {
        (self.labels.get(cell)? as usize).checked_sub(1)
    }

    pub fn cells(&self, number: usize) -> impl Iterator<Item = Cell> {
        self.regions[number].cells().filter(move |&cell| self.at(cell) == Some(number))
    }

    /// For each pixel, what `value` gives for the number of its region.
    pub fn map<T: Copy>(&self, value: impl Fn(Option<usize>) -> T) -> Grid<T> {
        self.labels.map(|label| value((label as usize).checked_sub(1)))
    }

    /// The same regions on other pixels. Their own figures stay as they were.
    pub fn sampled(&self, rows: usize, cols: usize) -> Self {
        Self { labels: self.labels.sampled(rows, cols), regions: self.regions.clone() }
    }

    /// For each region, how many sides of the pixels of `mask` that lie in it are on that mask's edge.
    pub fn edges(&self, mask: &Mask) -> Vec<usize> {
        let mut edges = vec![0; self.regions.len()];
        for cell in mask.find(|is_set| is_set) {
            if let Some(region) = self.at(cell) {
                edges[region] += 4 - mask.neighbours(cell).filter(|&other| mask[other]).count();
            }
        }
        edges
    }

    /// For each region, the sum of `values` over its pixels.
    pub fn sums<T: Copy + Into<usize>>(&self, values: &Grid<T>) -> Vec<usize> {
        let mut sums = vec![0; self.regions.len() + 1];
        for (&label, &value) in self.labels.values().iter().zip(values.values()) {
            if label > 0 {
                sums[label as usize] += value.into();
            }
        }
        sums.split_off(1)
    }

    /// For each region, how many pieces of `patches` that span at most `longest` it holds. Each lies within one region.
    pub fn contacts(&self, patches: &Mask, longest: usize) -> Vec<usize> {
        let mut contacts = vec![0; self.regions.len()];
        let pieces = Self::of_strokes(patches);
        for (number, piece) in pieces.regions.iter().enumerate().filter(|(_, piece)| piece.span() <= longest) {
            let mut top_row = (piece.left..piece.right).map(|col| Cell::new(piece.top, col));
            if let Some(region) = top_row.find(|&cell| pieces.at(cell) == Some(number)).and_then(|cell| self.at(cell)) {
                contacts[region] += 1;
            }
        }
        contacts
    }

    /// The pixels of the regions that are wanted. `is_wanted` gets each with its number.
    pub fn keep(&self, is_wanted: impl Fn(usize, &Region) -> bool) -> Mask {
        let mut is_kept = vec![false];
        is_kept.extend(self.regions.iter().enumerate().map(|(number, region)| is_wanted(number, region)));
        self.labels.map(|label| is_kept[label as usize])
    }

    /// The pixels of the regions that overlap `other`.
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
    fn pixels_share_a_region_just_when_a_path_joins_them() {
        let mut random = Random::new(gridcover_base::seeds::seed(), 0);
        for _ in 0..200 {
            let rows = 1 + random.below(7);
            let cols = 1 + random.below(7);
            let mask = Grid::new(rows, cols, (0..rows * cols).map(|_| random.below(2) == 0).collect());
            let cell_of = |index: usize| Cell::new(index / cols, index % cols);
            for (regions, farthest) in [(Regions::of_spaces(&mask), 1), (Regions::of_strokes(&mask), 2)] {
                let pixels: Vec<usize> = (0..rows * cols).filter(|&index| mask[cell_of(index)]).collect();
                let pairs = || pixels.iter().flat_map(|&a| pixels.iter().map(move |&b| (a, b)));
                let mut paths = Partition::new(rows * cols);
                for (a, b) in pairs() {
                    if (a / cols).abs_diff(b / cols).pow(2) + (a % cols).abs_diff(b % cols).pow(2) <= farthest {
                        paths.unite(a, b);
                    }
                }
                for (a, b) in pairs() {
                    assert_eq!(regions.at(cell_of(a)) == regions.at(cell_of(b)), paths.find(a) == paths.find(b));
                }
                assert_eq!(regions.regions.iter().map(|region| region.area).sum::<usize>(), pixels.len());
            }
        }
    }
}
