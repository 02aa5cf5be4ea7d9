//! A board with the pieces to cover it, as solvers take it, and the instances that follow from one.

use std::sync::Arc;

use super::colours::{ColourConstraints, NEUTRAL};
use super::{Board, Copies, Lattice, Piece, Pieces};
use crate::grid::{Cell, Grid, Symmetry};
use crate::run::{InputError, Run, Stop};

/// The search that looks at every placement in each position takes time in step with their number for each step, so
/// past these sizes it gets nowhere.
const MOST_SEARCHED_CELLS: usize = 4096;
const MOST_SEARCHED_PLACEMENTS: usize = 1_000_000;

/// From this many cells on, walking a placement's cells costs more than looking up its conflicts.
const LARGE_PIECE: usize = 10;
const MOST_LARGE_PIECES: usize = 64;

/// It knows nothing of any piece that was laid. Solvers may narrow it, crop it and turn it as they like, and its
/// symmetries are then its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Instance {
    pub board: Board,
    pub pieces: Pieces,
    pub gaps: bool,
}

impl Instance {
    pub fn new(board: Board, pieces: Pieces) -> Self {
        Self { board, pieces, gaps: false }
    }

    pub fn gaps(self, gaps: bool) -> Self {
        Self { gaps, ..self }
    }

    pub(crate) fn on(&self, board: Board) -> Self {
        Self::new(board, self.pieces.clone()).gaps(self.gaps)
    }

    pub(super) fn may_leave_bare(&self) -> bool {
        self.gaps || !self.board.optional.is_empty()
    }

    /// The most cells that may stay bare, if there is a limit besides which cells those are.
    pub(crate) fn most_holes(&self) -> Option<usize> {
        self.board.most_holes.filter(|_| !self.gaps)
    }

    /// The same with every cell required, if some may stay bare but the pieces that must be used leave none.
    pub(super) fn with_no_room_to_spare(&self) -> Option<Self> {
        let is_tight = self.may_leave_bare() && self.pieces.least_area() == self.board.area();
        is_tight.then(|| Self::new(self.board.requiring(self.board.free.clone()), self.pieces.clone()))
    }

    /// Whether `cell`, which is free, may stay bare.
    pub(crate) fn may_leave(&self, cell: Cell) -> bool {
        self.gaps || self.board.is_optional(cell)
    }

    /// Whether its tilings are the perfect matchings between the two chessboard colours.
    pub(super) fn is_matching(&self) -> bool {
        let has_plain_seams =
            self.circumferences().all(|length| length % 2 == 0 && length > 2 && self.pieces.kinds.len() == 1);
        self.pieces.are_dominoes() && !self.may_leave_bare() && has_plain_seams
    }

    pub(super) fn has_determinant(&self) -> bool {
        self.is_matching() && !self.board.lattice().is_solid() && !self.is_wrapped()
    }

    /// Whether the methods that know only squares, all alike, can take it.
    pub(crate) fn has_plain_squares(&self) -> bool {
        self.board.lattice() == Lattice::Square && self.board.optional.is_empty() && !self.is_wrapped()
    }

    /// Whether its placements are few enough for a search that looks at them all in each position.
    pub(super) fn is_searchable(&self) -> bool {
        let area = self.board.area();
        area <= MOST_SEARCHED_CELLS && area * self.pieces.shapes().count() <= MOST_SEARCHED_PLACEMENTS
    }

    /// Whether that search is likely to beat taking the cells in order.
    pub(super) fn suits_search(&self) -> bool {
        let is_a_set_or_solid = self.pieces.are_a_set() || self.board.lattice().is_solid();
        (self.is_searchable() && is_a_set_or_solid) || self.has_large_pieces()
    }

    /// Whether it has a few pieces, some of them large, in not too many places, as a burr has.
    pub(super) fn has_large_pieces(&self) -> bool {
        // A large piece that is one of many choices, or a speck on its board, narrows no search.
        let shapes_the_search = |piece: &Piece| {
            let is_large = piece.size() >= LARGE_PIECE && self.board.area() <= MOST_LARGE_PIECES * piece.size();
            is_large && (piece.copies.min > 0 || self.pieces.are_limited())
        };
        if !self.pieces.iter().any(shapes_the_search) || self.is_wrapped() {
            return false;
        }
        let size = self.board.space.size(&self.board.free);
        let mut places = 0usize;
        for (_, shape) in self.pieces.shapes() {
            let spans = [shape.rows, shape.cols, shape.layers];
            places += (0..3).map(|axis| (size[axis] + 1).saturating_sub(spans[axis])).product::<usize>();
        }
        places <= MOST_SEARCHED_PLACEMENTS
    }

    /// The run for a solve that starts now.
    pub(super) fn started(&self, run: &Run) -> Result<Run, InputError> {
        let [board, pieces] = [self.board.lattice(), self.pieces.lattice()].map(|lattice| lattice.name());
        if board != pieces {
            let cause = format!("the board is on the {board} lattice, but the pieces are on the {pieces} one");
            return Err(InputError::new(cause, "make the pieces for the board's lattice"));
        }
        if let Some(family) = self.pieces.unlisted {
            return Err(InputError::new(format!("these {} can only be counted", family.name()), "list the pieces"));
        }
        Ok(run.started())
    }

    /// The instance that a packing tries to tile: no copy is owed, and no cell is meant to stay bare.
    pub(super) fn for_packing(&self) -> Self {
        Self::new(self.board.requiring(self.board.free.clone()), self.pieces.without_minimums())
    }

    /// The sets of free cells that no piece can join, in the reading order of their first cells.
    pub(super) fn regions(&self, run: &Run) -> Result<Vec<Vec<Cell>>, Stop> {
        if self.pieces.are_connected() || self.board.area() == 0 {
            self.board.space.regions(self.board.free.clone(), run)
        } else {
            Ok(vec![self.board.cells().collect()])
        }
    }

    /// The same pieces on `cells` alone, with their frame moved to the corner.
    pub(super) fn restricted_to(&self, cells: &[Cell]) -> Self {
        let Some(frame) = self.board.space.frame(cells) else { return self.on(self.board.clone()) };
        let mut board = Board::new(Grid::filled(frame.rows, frame.cols, false), self.board.space);
        for &cell in cells {
            board.free[frame.inner(cell)] = true;
            board.optional.extend(self.board.is_optional(cell).then(|| frame.inner(cell)));
        }
        board.optional.sort_unstable();
        if let Some(ColourConstraints { of_cells: of_all_cells, pairs }) = self.board.colours.as_deref() {
            let mut of_cells = board.free.map(|_| NEUTRAL);
            for &cell in cells {
                of_cells[frame.inner(cell)] = of_all_cells[cell];
            }
            board.colours = Some(Arc::new(ColourConstraints { of_cells, pairs: pairs.clone() }));
        }
        self.on(board)
    }

    /// For a board of squares, none of them optional.
    pub(super) fn transformed(&self, symmetry: Symmetry) -> Self {
        let board = Board::of_squares(self.board.free.transformed(symmetry));
        Self::new(board, self.pieces.transformed(symmetry)).gaps(self.gaps)
    }

    /// The same tilings, with fewer copies to keep track of. Some choice of the pieces must have the board's area.
    pub(super) fn without_implied_limits(&self) -> Self {
        let mut instance = self.clone();
        // The search of a burr branches on its pieces, so it needs their copies.
        if self.has_large_pieces() && self.pieces.are_a_set() {
            return instance;
        }
        if let Some(kind) = self.kind_settled_by_area() {
            instance.pieces.kinds[kind].copies = Copies::UNLIMITED;
        }
        instance.pieces.drop_idle_maximums(self.board.area());
        instance
    }

    /// If every other piece has an exact number of copies, the area left over settles how many of one piece are used.
    fn kind_settled_by_area(&self) -> Option<usize> {
        if self.may_leave_bare() {
            return None;
        }
        let kinds = &self.pieces.kinds;
        let is_exact = |piece: &Piece| piece.copies.max == Some(piece.copies.min);
        let inexact: Vec<usize> = (0..kinds.len()).filter(|&kind| !is_exact(&kinds[kind])).collect();
        match inexact[..] {
            [only] => Some(only),
            [] => {
                let commonest = (0..kinds.len()).max_by_key(|&kind| kinds[kind].copies.min)?;
                let piece = &kinds[commonest];
                // Small sets keep their limits, which prune a search early.
                let fills_most_of_the_board = 2 * piece.copies.min * piece.size() > self.board.area();
                fills_most_of_the_board.then_some(commonest)
            }
            _ => None,
        }
    }
}
