//! Pieces laid on a board.

use std::fmt;
use std::sync::Arc;

use super::Instance;
use super::problem::GAP;
use crate::collections::Lists;
use crate::engine::exact_cover::Cover;
use crate::grid::Cell;

/// Pieces laid on a board without overlap, rechecked against the puzzle's rules.
///
/// It is displayed as the board's rows, where touching cells with the same letter are one piece, `.` is bare and `#`
/// is blocked.
///
/// ```
/// # use gridcover_core as gridcover;
/// use gridcover::tiles::{Board, Pieces, Puzzle};
///
/// let puzzle = Puzzle::new(Board::rectangle(2, 3)?, Pieces::default());
/// let tiling = puzzle.find(&Default::default())?.solved().unwrap();
/// assert!(tiling.pieces().all(|piece| piece.name() == "L3" && piece.cells().len() == 3));
/// assert_eq!(tiling.to_string().lines().count(), 2);
/// # Ok::<(), gridcover::run::Error>(())
/// ```
#[derive(Clone)]
pub struct Tiling {
    pub(crate) instance: Arc<Instance>,
    pub(super) laid: Laid,
}

/// The same pieces on the same cells, whatever the rest of the puzzle.
impl PartialEq for Tiling {
    fn eq(&self, other: &Self) -> bool {
        self.pieces().eq(other.pieces())
    }
}

impl Eq for Tiling {}

impl fmt::Debug for Tiling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.pieces()).finish()
    }
}

impl Tiling {
    /// The pieces, in the reading order of their first cells.
    pub fn pieces(&self) -> impl ExactSizeIterator<Item = Placement<'_>> + Clone {
        self.laid.iter().map(|(kind, cells)| Placement { name: &self.instance.pieces.kinds[kind].name, kind, cells })
    }

    /// How many cells the pieces cover.
    pub fn covered(&self) -> usize {
        self.laid.covered()
    }
}

/// One piece of a [`Tiling`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement<'a> {
    name: &'a str,
    pub(crate) kind: usize,
    cells: &'a [Cell],
}

impl<'a> Placement<'a> {
    /// The piece's name.
    pub fn name(&self) -> &'a str {
        self.name
    }

    /// The cells that it covers, in reading order.
    pub fn cells(&self) -> &'a [Cell] {
        self.cells
    }
}

/// What a solver proposes, before it is rechecked.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Laid {
    kinds: Vec<u32>,
    cells: Lists<Cell>,
}

impl Laid {
    /// The chosen `options` of a cover whose items are `cells`.
    pub fn of_options(cover: &Cover, cells: &[Cell], options: &[u32]) -> Self {
        let mut laid = Self::default();
        for &option in options.iter().filter(|&&option| cover.label(option) != GAP) {
            laid.push(
                cover.label(option) as usize,
                cover.options()[option as usize].iter().map(|&item| cells[item as usize]),
            );
        }
        laid
    }

    pub fn push(&mut self, kind: usize, cells: impl IntoIterator<Item = Cell>) {
        self.cells.push(cells);
        self.cells[self.kinds.len()].sort_unstable();
        self.kinds.push(kind as u32);
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (usize, &[Cell])> + Clone {
        self.kinds.iter().map(|&kind| kind as usize).zip(self.cells.iter())
    }

    pub fn append(&mut self, other: &Self) {
        for (kind, cells) in other.iter() {
            self.push(kind, cells.iter().copied());
        }
    }

    /// The pieces whose numbers are wanted.
    pub fn only(&self, is_wanted: impl Fn(usize) -> bool) -> Self {
        let mut kept = Self::default();
        for (kind, cells) in (0..self.len()).filter(|&piece| is_wanted(piece)).map(|piece| self.get(piece)) {
            kept.push(kind, cells.iter().copied());
        }
        kept
    }

    pub fn len(&self) -> usize {
        self.kinds.len()
    }

    pub fn get(&self, piece: usize) -> (usize, &[Cell]) {
        (self.kinds[piece] as usize, &self.cells[piece])
    }

    pub fn covered(&self) -> usize {
        self.cells.entries().len()
    }

    pub fn in_reading_order(self) -> Self {
        if self.iter().is_sorted_by_key(|(_, cells)| cells[0]) {
            return self;
        }
        let mut pieces: Vec<_> = self.iter().collect();
        pieces.sort_unstable_by_key(|(_, cells)| cells[0]);
        let mut sorted = Self::default();
        for (kind, cells) in pieces {
            sorted.push(kind, cells.iter().copied());
        }
        sorted
    }
}
