//! The cells to cover.

use crate::grid::{Cell, Grid, check_size};
use crate::run::InputError;

/// Free cells to cover, and blocked ones. [`read_board`](crate::format::read_board) reads one from text.
///
/// ```
/// # use gridcover::tiles::Board;
/// let ring = Board::from_fn(3, 3, |cell| (cell.row(), cell.col()) != (1, 1))?;
/// assert_eq!(ring.area(), 8);
/// # Ok::<(), gridcover::run::InputError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub(crate) free: Grid<bool>,
}

impl Board {
    /// A board with no blocked cell. It needs from one to [`MAX_CELLS`](crate::grid::MAX_CELLS) cells.
    pub fn rectangle(rows: usize, cols: usize) -> Result<Self, InputError> {
        check_size(rows, cols).map(|()| Self { free: Grid::filled(rows, cols, true) })
    }

    /// A board whose free cells are those with `is_free(cell)`, within the same limits.
    pub fn from_fn(rows: usize, cols: usize, is_free: impl FnMut(Cell) -> bool) -> Result<Self, InputError> {
        Grid::checked(rows, cols, is_free).map(|free| Self { free })
    }

    /// The height.
    pub fn rows(&self) -> usize {
        self.free.rows()
    }

    /// The width.
    pub fn cols(&self) -> usize {
        self.free.cols()
    }

    /// Whether `cell` is on the board and not blocked.
    pub fn is_free(&self, cell: Cell) -> bool {
        self.free.get(cell) == Some(true)
    }

    /// How many cells are free.
    pub fn area(&self) -> usize {
        self.free.count(|is_free| is_free)
    }
}
