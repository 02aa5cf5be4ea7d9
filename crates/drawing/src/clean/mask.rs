//! Sets of pixels, and the shapes of their connected parts.

use gridcover_grid::{Cell, Grid};
use image::Luma;
use imageproc::region_labelling::{Connectivity, connected_components};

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
