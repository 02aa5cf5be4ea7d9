//! The eight ways to turn and mirror a rectangle.

use super::{Cell, Grid};

/// A transposition or none, followed by flips.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    transpose: bool,
    flip_rows: bool,
    flip_cols: bool,
}

impl Symmetry {
    pub const IDENTITY: Self = Self::numbered(0);
    pub const UPSIDE_DOWN: Self = Self::numbered(2);
    pub const TRANSPOSE: Self = Self::numbered(4);

    const fn numbered(number: u8) -> Self {
        Self { transpose: number & 4 != 0, flip_rows: number & 2 != 0, flip_cols: number & 1 != 0 }
    }

    /// The identity comes first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(Self::numbered)
    }

    /// Where a cell of a `rows` x `cols` rectangle lands.
    pub fn apply(self, cell: Cell, rows: usize, cols: usize) -> Cell {
        let (cell, rows, cols) = if self.transpose { (cell.transposed(), cols, rows) } else { (cell, rows, cols) };
        Cell::new(
            if self.flip_rows { rows - 1 - cell.row() } else { cell.row() },
            if self.flip_cols { cols - 1 - cell.col() } else { cell.col() },
        )
    }
}

impl<T: Copy> Grid<T> {
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let (rows, cols) = if symmetry.transpose { (self.cols, self.rows) } else { (self.rows, self.cols) };
        let mut image = Self::new(rows, cols, self.values.clone());
        for cell in self.find(|_| true) {
            image[symmetry.apply(cell, self.rows, self.cols)] = self[cell];
        }
        image
    }
}
