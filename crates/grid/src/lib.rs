//! Cells, directions and grids, which all of gridcover's problems share. The `gridcover` crate exports the stable part.

#![forbid(unsafe_code)]

mod bits;
mod masks;
mod morphology;
pub mod quadtree;
mod regions;
mod symmetry;

use std::fmt;
use std::ops::{Index, IndexMut};

use gridcover_base::collections::ones;
use gridcover_base::run::InputError;

pub use bits::{BitRows, flood_word, word_by_simd};
pub use masks::centre_in;
pub use symmetry::Symmetry;

/// The most cells that a grid may have: 2^28.
pub const MAX_CELLS: usize = 1 << 28;

/// A place on a grid. Rows and columns start at 0, at the top left.
///
/// It is displayed for people, who count from 1:
///
/// ```
/// # use gridcover_grid::Cell;
/// assert_eq!(Cell::new(0, 4).to_string(), "row 1, column 5");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    row: u32,
    col: u32,
}

/// As `[row, col]`.
impl serde::Serialize for Cell {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.row, self.col].serialize(serializer)
    }
}

impl<'de> serde::Deserialize<'de> for Cell {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <[u32; 2]>::deserialize(deserializer).map(|[row, col]| Self { row, col })
    }
}

impl Cell {
    #[doc(hidden)]
    pub const CORNER: Self = Self { row: 0, col: 0 };

    /// The cell at `row` and `col`. Values past `u32::MAX`, which lie on no grid, are clamped.
    #[inline]
    pub fn new(row: usize, col: usize) -> Self {
        let narrow = |value: usize| u32::try_from(value).unwrap_or(u32::MAX);
        Self { row: narrow(row), col: narrow(col) }
    }

    /// The row, counted from 0 at the top.
    #[inline]
    pub fn row(self) -> usize {
        self.row as usize
    }

    /// The column, counted from 0 at the left.
    #[inline]
    pub fn col(self) -> usize {
        self.col as usize
    }

    /// How many rows down and columns across `other` lies.
    #[doc(hidden)]
    #[inline]
    pub fn offset_to(self, other: Self) -> (i64, i64) {
        (i64::from(other.row) - i64::from(self.row), i64::from(other.col) - i64::from(self.col))
    }

    #[doc(hidden)]
    #[inline]
    pub fn transposed(self) -> Self {
        Self { row: self.col, col: self.row }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", u64::from(self.row) + 1, u64::from(self.col) + 1)
    }
}

/// A way to look or fire along a row or a column.
///
/// ```
/// # use gridcover_grid::Direction;
/// assert_eq!(Direction::Left.name(), "left");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// Toward row 0.
    Up,
    /// Away from column 0.
    Right,
    /// Away from row 0.
    Down,
    /// Toward column 0.
    Left,
}

impl Direction {
    /// Clockwise from the top.
    #[doc(hidden)]
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// `up`, `right`, `down` or `left`.
    pub fn name(self) -> &'static str {
        ["up", "right", "down", "left"][self as usize]
    }

    #[doc(hidden)]
    #[inline]
    pub fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    #[doc(hidden)]
    #[inline]
    pub fn step(self) -> (i64, i64) {
        [(-1, 0), (0, 1), (1, 0), (0, -1)][self as usize]
    }
}

/// The smallest rectangle around some cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub corner: Cell,
    pub rows: usize,
    pub cols: usize,
}

impl Bounds {
    pub fn around(cells: impl IntoIterator<Item = Cell>) -> Option<Self> {
        let (low, high) = cells.into_iter().map(|cell| (cell, cell)).reduce(|(low, high), (cell, _)| {
            (
                Cell { row: low.row.min(cell.row), col: low.col.min(cell.col) },
                Cell { row: high.row.max(cell.row), col: high.col.max(cell.col) },
            )
        })?;
        Some(Self { corner: low, rows: high.row() - low.row() + 1, cols: high.col() - low.col() + 1 })
    }
}

/// Refuses a size that is empty or past the limit, before anything is allocated for it.
pub fn check_size(rows: usize, cols: usize) -> Result<(), InputError> {
    if rows == 0 || cols == 0 {
        return Err(InputError::new(
            format!("a size of {rows} x {cols} is empty"),
            "give at least one row and one column",
        ));
    }
    if rows.checked_mul(cols).is_none_or(|cells| cells > MAX_CELLS) {
        return Err(InputError::new(
            format!("a size of {rows} x {cols} is past the limit of {MAX_CELLS} cells"),
            "check the size, or use a smaller grid",
        ));
    }
    Ok(())
}

/// One value for each cell of a rectangle, in reading order.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    rows: usize,
    cols: usize,
    values: Vec<T>,
}

impl<T: Copy> Grid<T> {
    #[inline]
    pub fn new(rows: usize, cols: usize, values: Vec<T>) -> Self {
        assert_eq!(rows * cols, values.len());
        Self { rows, cols, values }
    }

    pub fn filled(rows: usize, cols: usize, value: T) -> Self {
        Self::new(rows, cols, vec![value; rows * cols])
    }

    pub fn from_fn(rows: usize, cols: usize, mut value: impl FnMut(Cell) -> T) -> Self {
        let mut values = Vec::with_capacity(rows * cols);
        for row in 0..rows {
            values.extend((0..cols).map(|col| value(Cell::new(row, col))));
        }
        Self::new(rows, cols, values)
    }

    /// As [`Grid::from_fn`], for a size that a user gave.
    pub fn checked(rows: usize, cols: usize, value: impl FnMut(Cell) -> T) -> Result<Self, InputError> {
        check_size(rows, cols).map(|()| Self::from_fn(rows, cols, value))
    }

    pub fn map<U: Copy>(&self, convert: impl FnMut(T) -> U) -> Grid<U> {
        Grid::new(self.rows, self.cols, self.values.iter().copied().map(convert).collect())
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn cols(&self) -> usize {
        self.cols
    }

    pub fn values(&self) -> &[T] {
        &self.values
    }

    pub fn values_mut(&mut self) -> &mut [T] {
        &mut self.values
    }

    pub fn row(&self, row: usize) -> &[T] {
        &self.values[row * self.cols..][..self.cols]
    }

    pub fn row_mut(&mut self, row: usize) -> &mut [T] {
        &mut self.values[row * self.cols..][..self.cols]
    }

    pub fn get(&self, cell: Cell) -> Option<T> {
        (cell.row() < self.rows && cell.col() < self.cols).then(|| self[cell])
    }

    pub fn cell_at(&self, index: usize) -> Cell {
        Cell::new(index / self.cols, index % self.cols)
    }

    pub fn index_of(&self, cell: Cell) -> usize {
        cell.row() * self.cols + cell.col()
    }

    /// The cell `down` rows and `across` columns away, if it is on the grid.
    pub fn shifted(&self, cell: Cell, (down, across): (i64, i64)) -> Option<Cell> {
        let row = i64::from(cell.row) + down;
        let col = i64::from(cell.col) + across;
        ((row as u64) < self.rows as u64 && (col as u64) < self.cols as u64)
            .then_some(Cell { row: row as u32, col: col as u32 })
    }

    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        Direction::ALL.into_iter().filter_map(move |direction| self.shifted(cell, direction.step()))
    }

    /// The cells from beside `from` to the edge.
    pub fn ray(&self, from: Cell, direction: Direction) -> impl Iterator<Item = Cell> {
        let step = direction.step();
        std::iter::successors(self.shifted(from, step), move |&cell| self.shifted(cell, step))
    }

    /// The cells whose value is `wanted`, in reading order.
    pub fn find(&self, wanted: impl Fn(T) -> bool + Copy) -> impl Iterator<Item = Cell> {
        (0..self.rows).flat_map(move |row| {
            // A word at a time, since a branch on each scattered cell is past predicting.
            let words = self.row(row).chunks(64).map(move |cells| bits::word_of(cells, wanted));
            words.enumerate().flat_map(move |(index, word)| ones(word).map(move |bit| Cell::new(row, 64 * index + bit)))
        })
    }

    pub fn count(&self, wanted: impl Fn(T) -> bool) -> usize {
        // Byte-wide partial sums vectorise well.
        let partial = |chunk: &[T]| chunk.iter().map(|&value| u8::from(wanted(value))).sum::<u8>();
        self.values.chunks(128).map(|chunk| usize::from(partial(chunk))).sum()
    }
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.values[cell.row() * self.cols + cell.col()]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.values[cell.row() * self.cols + cell.col()]
    }
}
