//! Count, find, list, sample and pack polyomino tilings. The method is chosen from the board and the pieces.
//!
//! ```
//! use gridcover::format::read_piece_list;
//! use gridcover::run::Run;
//! use gridcover::tiles::{Board, Moves, Pieces, Puzzle};
//!
//! let pieces = read_piece_list("pentominoes:1", Pieces::new(Moves::All))?;
//! let puzzle = Puzzle::new(Board::rectangle(3, 20)?, pieces);
//! assert_eq!(puzzle.count(&Run::new())?.to_string(), "8");
//! # Ok::<(), gridcover::run::Error>(())
//! ```

mod appetite;
mod count;
mod dominoes;
mod find;
mod list;
mod obstacle;
mod pack;
mod pieces;
mod problem;
mod sample;
pub(crate) mod shape;
mod square;
mod stream;
#[cfg(test)]
mod testing;
mod tiling;
pub(crate) mod verify;

use crate::grid::{Bounds, Cell, Grid, Symmetry, check_size};
use crate::run::{InputError, Run, Stop};
use appetite::Purpose;
pub use count::Counting;
pub use obstacle::{Obstacle, ObstacleKind};
pub use pack::Packing;
pub use pieces::{Copies, MAX_PIECE_CELLS, Piece, Pieces};
pub use shape::Moves;
pub use stream::Tilings;
pub use tiling::{Placement, Tiling};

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

/// A board and the pieces to cover it with. Copies of one piece are interchangeable, and a board
/// with no free cell has one tiling, the empty one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(crate) board: Board,
    pub(crate) pieces: Pieces,
    pub(crate) gaps: bool,
}

impl Puzzle {
    /// Every free cell must be covered.
    pub fn new(board: Board, pieces: Pieces) -> Self {
        Self { board, pieces, gaps: false }
    }

    /// Whether cells may stay bare, for a loose fit.
    #[must_use]
    pub fn gaps(self, gaps: bool) -> Self {
        Self { gaps, ..self }
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The pieces.
    pub fn pieces(&self) -> &Pieces {
        &self.pieces
    }

    pub(crate) fn on(&self, board: Board) -> Self {
        Self { board, pieces: self.pieces.clone(), gaps: self.gaps }
    }

    /// The puzzle that a packing tries to tile: no copy is owed, and no cell is meant to stay bare.
    fn for_packing(&self) -> Self {
        Self::new(self.board.clone(), self.pieces.without_minimums())
    }

    /// The sets of free cells that no piece can join, in the reading order of their first cells.
    fn regions(&self) -> Vec<Vec<Cell>> {
        let free = &self.board.free;
        if self.pieces.are_connected() || self.board.area() == 0 {
            free.clone().into_regions().collect()
        } else {
            vec![free.find(|is_free| is_free).collect()]
        }
    }

    /// The same pieces on `cells` alone, moved to the corner.
    fn restricted_to(&self, cells: &[Cell]) -> Self {
        let Some(bounds) = Bounds::around(cells.iter().copied()) else { return self.clone() };
        let mut free = Grid::filled(bounds.rows, bounds.cols, false);
        cells.iter().for_each(|&cell| free[bounds.inner(cell)] = true);
        self.on(Board { free })
    }

    fn transformed(&self, symmetry: Symmetry) -> Self {
        Self {
            board: Board { free: self.board.free.transformed(symmetry) },
            pieces: self.pieces.transformed(symmetry),
            gaps: self.gaps,
        }
    }

    /// The same tilings, with fewer copies to keep track of: the area settles those of the most numerous piece
    /// if all the others are exact. Some choice of the pieces must have the board's area.
    fn without_implied_limits(&self) -> Self {
        let mut puzzle = self.clone();
        let (area, kinds) = (self.board.area(), &mut puzzle.pieces.kinds);
        let is_exact = |piece: &Piece| piece.copies.max == Some(piece.copies.min);
        let inexact = kinds.iter().filter(|piece| !is_exact(piece)).count();
        let implied = kinds
            .iter_mut()
            .filter(|piece| usize::from(!is_exact(piece)) == inexact)
            .max_by_key(|piece| piece.copies.min);
        // Small sets keep their limits, which prune a search early.
        if let Some(piece) =
            implied.filter(|piece| !self.gaps && (inexact == 1 || 2 * piece.copies.min * piece.size() > area))
        {
            piece.copies = Copies::UNLIMITED;
        }
        puzzle.pieces.drop_idle_maximums(area);
        puzzle
    }

    /// Every method holds a few words for each cell.
    fn cell_bytes(&self) -> usize {
        32 * self.board.area() + 4 * self.board.free.values().len()
    }

    /// The run that is left once those words are held. `later` is enough for the rest of the job.
    fn holding_cells(&self, later: usize, run: &Run) -> Result<Run, Stop> {
        let bytes = self.cell_bytes();
        run.afford(0, bytes).map_err(|_| run.needing(bytes as f64 + later as f64))?;
        Ok(run.holding(bytes))
    }

    /// The same for a job that may need a sweep, whose memory is told by other means.
    fn holding_cells_to_sweep(&self, purpose: Purpose, run: &Run) -> Result<Run, Stop> {
        let holding = run.holding(self.cell_bytes());
        match self.holding_cells(self.cell_bytes(), run) {
            Err(_) if purpose == Purpose::Sample || !self.pieces.are_dominoes() || self.gaps => {
                Err(self.with_advice(Stop::MEMORY, purpose, &holding))
            }
            other => other,
        }
    }
}
