//! Why no packing covers more than some number of cells, as data that can be rechecked.

use crate::grid::Cell;
use crate::tiles::Obstacle;
use crate::tiles::obstacle::colouring::Colouring;

/// The arguments behind a packing's bound.
#[derive(Clone, Debug, Default)]
pub(in crate::tiles) struct Ceiling {
    /// The free cells that no piece fits over. The rest fall into regions.
    pub uncoverable: Vec<Cell>,
    /// One for each region, in the reading order of their first cells.
    pub regions: Vec<Argument>,
    /// For all the regions at once, which limited copies tie together.
    pub whole: Argument,
}

/// A bound on some cells. It speaks of them as they lie once their rectangle is moved to the corner.
#[derive(Clone, Debug, Default)]
pub(in crate::tiles) enum Argument {
    /// There are only so many cells.
    #[default]
    Area,
    /// Disjoint sets of cells, none of which pieces can cover in full.
    Windows(Vec<Vec<Cell>>),
    /// The coloured cells run out, or the others do.
    Colouring(Colouring),
    /// Cells of one chessboard colour with too few neighbours for a domino each.
    Crowd(Vec<Cell>),
    /// Some cell stays bare.
    NoTiling(Box<Obstacle>),
    /// An exhaustive search found no packing of more cells than this.
    Search(usize),
}

/// A bound, as the solver works it out, with its argument.
#[derive(Clone, Debug)]
pub(in crate::tiles) struct Bound {
    pub cells: usize,
    pub argument: Argument,
}

impl Bound {
    /// Takes the new bound if it is lower.
    pub fn lower(&mut self, cells: usize, argument: Argument) {
        if cells < self.cells {
            *self = Self { cells, argument };
        }
    }
}
