//! BurrTools' colours, which say where on the board each cell of a piece may lie.

use crate::grid::{Cell, Grid};

/// As BurrTools numbers them, from 1.
pub(crate) type Colour = u8;

/// It may lie on any colour, and any colour on it.
pub(crate) const NEUTRAL: Colour = 0;

/// The colours of a board's cells, and those of pieces that they take.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ColourConstraints {
    pub of_cells: Grid<Colour>,
    /// The colour of a piece's cell, and that of a board's cell which it may lie on. Equal colours need a pair too.
    pub pairs: Vec<[Colour; 2]>,
}

impl ColourConstraints {
    /// Whether a piece's `colours` may lie on these `cells`, one on each.
    pub fn allow(&self, colours: &[Colour], cells: impl IntoIterator<Item = Cell>) -> bool {
        colours.iter().zip(cells).all(|(&colour, cell)| {
            let below = self.of_cells[cell];
            colour == NEUTRAL || below == NEUTRAL || self.pairs.contains(&[colour, below])
        })
    }
}
