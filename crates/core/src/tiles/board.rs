//! The cells to cover.

use std::sync::Arc;

use super::Outline;
use super::colours::{Colour, ColourConstraints, NEUTRAL};
use super::lattice::{Lattice, Space};
use crate::grid::{Cell, Grid, check_size};
use crate::run::InputError;

/// Free cells to cover, and blocked ones. [`read_board`](crate::format::read_board) reads one from text.
///
/// ```
/// # use gridcover_core as gridcover;
/// # use gridcover::tiles::Board;
/// let ring = Board::from_fn(3, 3, |cell| (cell.row(), cell.col()) != (1, 1))?;
/// assert_eq!(ring.area(), 8);
/// # Ok::<(), gridcover::run::InputError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub(crate) free: Grid<bool>,
    pub(crate) space: Space,
    /// The free cells that may stay bare, in reading order.
    pub(crate) optional: Vec<Cell>,
    /// The most of those that may stay bare at once.
    pub(crate) most_holes: Option<usize>,
    pub(crate) colours: Option<Arc<ColourConstraints>>,
    /// What is written on cells, as on a calendar.
    pub(crate) labels: Vec<(Cell, String)>,
}

impl Board {
    pub(crate) fn new(free: Grid<bool>, space: Space) -> Self {
        Self { free, space, optional: Vec::new(), most_holes: None, colours: None, labels: Vec::new() }
    }

    pub(crate) fn of_squares(free: Grid<bool>) -> Self {
        Self::new(free, Space::default())
    }

    /// A board with no blocked cell. It needs from one to [`MAX_CELLS`](crate::grid::MAX_CELLS) cells.
    pub fn rectangle(rows: usize, cols: usize) -> Result<Self, InputError> {
        check_size(rows, cols).map(|()| Self::of_squares(Grid::filled(rows, cols, true)))
    }

    /// A box of cubes, within the same limits. Row `layer * rows + row` of the board is that row of that layer.
    ///
    /// ```
    /// # use gridcover_core as gridcover;
    /// use gridcover::tiles::{Board, Counting, Lattice, Moves, Pieces, Puzzle};
    ///
    /// let soma = gridcover::format::read_piece_list("soma:1", Pieces::on_lattice(Lattice::Cube, Moves::All))?;
    /// let puzzle = Puzzle::new(Board::cuboid(3, 3, 3)?, soma);
    /// assert_eq!(puzzle.count_with(Counting::new().up_to_symmetry(true), &Default::default())?.to_string(), "240");
    /// # Ok::<(), gridcover::run::Error>(())
    /// ```
    pub fn cuboid(rows: usize, cols: usize, layers: usize) -> Result<Self, InputError> {
        Outline::cuboid(rows, cols, layers).board()
    }

    /// A board whose free cells are those with `is_free(cell)`, within the same limits.
    pub fn from_fn(rows: usize, cols: usize, is_free: impl FnMut(Cell) -> bool) -> Result<Self, InputError> {
        Grid::checked(rows, cols, is_free).map(Self::of_squares)
    }

    /// The shape of its cells.
    pub fn lattice(&self) -> Lattice {
        self.space.lattice
    }

    /// How many layers its rows are. A flat board has one.
    pub fn layers(&self) -> usize {
        self.space.size(&self.free)[2]
    }

    /// The height, over all the layers.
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

    pub(crate) fn is_optional(&self, cell: Cell) -> bool {
        self.optional.binary_search(&cell).is_ok()
    }

    /// The free cells, in reading order.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> {
        self.free.find(|is_free| is_free)
    }

    /// The free cells that share a side with `cell`.
    pub(crate) fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.space.neighbours(&self.free, cell).filter(|&neighbour| self.free[neighbour])
    }

    /// The same board with only `free` left to cover. That may have fewer rows.
    pub(crate) fn reduced_to(&self, free: Grid<bool>) -> Self {
        let optional = self.optional.iter().copied().filter(|&cell| free.get(cell) == Some(true)).collect();
        Self { optional, most_holes: self.most_holes, ..self.requiring(free) }
    }

    /// The same board with only the cells of `free`, each of which must be covered.
    pub(crate) fn requiring(&self, free: Grid<bool>) -> Self {
        Self { colours: self.colours.clone(), ..Self::new(free, self.space) }
    }

    pub(crate) fn colour(&self, cell: Cell) -> Colour {
        self.colours.as_ref().map_or(NEUTRAL, |colours| colours.of_cells[cell])
    }

    /// Whether a piece's `colours` may lie on these `cells`, one on each.
    pub(crate) fn allows(&self, colours: &[Colour], cells: &[Cell]) -> bool {
        self.colours.as_ref().is_none_or(|constraints| constraints.allow(colours, cells.iter().copied()))
    }

    /// Whether no cell is blocked.
    pub(crate) fn is_full(&self) -> bool {
        !self.free.values().contains(&false)
    }

    /// How many cells are free.
    pub fn area(&self) -> usize {
        self.free.count(|is_free| is_free)
    }
}
