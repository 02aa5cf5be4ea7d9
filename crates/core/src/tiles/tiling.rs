//! Pieces laid on a board.

use std::fmt;
use std::sync::Arc;

use super::Instance;
use super::colours::Colour;
use super::label::{GAP, kind_of, orientation_of};
use crate::collections::Lists;
use crate::engine::exact_cover::Cover;
use crate::grid::{Cell, Grid};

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
        self.laid.labelled().map(|(label, cells)| {
            let kind = kind_of(label);
            let piece = &self.instance.pieces.kinds[kind];
            let colours = orientation_of(label).map_or(&[][..], |orientation| &piece.orientations[orientation].colours);
            Placement { name: &piece.name, kind, cells, colours }
        })
    }

    pub(crate) fn cells_of_pieces(&self) -> &Lists<Cell> {
        self.laid.cells()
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
    /// Its own colour on each of those, if it has colours.
    pub(crate) colours: &'a [Colour],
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
    labels: Vec<u32>,
    cells: Lists<Cell>,
}

impl Laid {
    /// The chosen `options` of a cover whose items are `cells`.
    pub fn of_options(cover: &Cover, cells: &[Cell], options: &[u32]) -> Self {
        let mut laid = Self::default();
        laid.add_options(cover, cells, options);
        laid
    }

    pub fn add_options(&mut self, cover: &Cover, cells: &[Cell], options: &[u32]) {
        for &option in options.iter().filter(|&&option| cover.label(option) != GAP) {
            self.push(cover.label(option), cover.options()[option as usize].iter().map(|&item| cells[item as usize]));
        }
    }

    /// Keeps only the first `pieces`.
    pub fn truncate(&mut self, pieces: usize) {
        self.labels.truncate(pieces);
        self.cells.truncate(pieces);
    }

    /// Undoes [`Laid::of_options`]. `numbers` has the item of each of `cells`.
    pub fn options(&self, cover: &Cover, cells: &[Cell], numbers: &Grid<u32>) -> Vec<u32> {
        let mut owners = vec![None; cells.len()];
        for (piece, own_cells) in self.cells.iter().enumerate() {
            for &cell in own_cells {
                owners[numbers[cell] as usize] = Some(piece as u32);
            }
        }
        let is_laid = |&option: &u32| {
            let items = &cover.options()[option as usize];
            let owner = owners[items[0] as usize];
            let label = cover.label(option);
            let Some((own_label, own_cells)) = owner.map(|piece| self.get(piece as usize)) else { return label == GAP };
            // Of the pieces that wrap onto the same cells, a cover has only one, so only colours tell options apart.
            let has_no_colours = label != GAP && orientation_of(label).or(orientation_of(own_label)).is_none();
            (label == own_label || has_no_colours)
                && items.len() == own_cells.len()
                && items.iter().all(|&item| owners[item as usize] == owner)
        };
        cover.all().filter(is_laid).collect()
    }

    pub fn push(&mut self, label: u32, cells: impl IntoIterator<Item = Cell>) {
        self.cells.push(cells);
        self.cells[self.labels.len()].sort_unstable();
        self.labels.push(label);
    }

    /// Each piece's number, and its cells.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (usize, &[Cell])> + Clone {
        self.labelled().map(|(label, cells)| (kind_of(label), cells))
    }

    /// Each piece's label, and its cells.
    pub fn labelled(&self) -> impl ExactSizeIterator<Item = (u32, &[Cell])> + Clone {
        self.labels.iter().copied().zip(self.cells.iter())
    }

    pub fn append(&mut self, other: &Self) {
        for (label, cells) in other.labelled() {
            self.push(label, cells.iter().copied());
        }
    }

    /// The pieces whose numbers are wanted.
    pub fn only(&self, is_wanted: impl Fn(usize) -> bool) -> Self {
        let mut kept = Self::default();
        for (label, cells) in (0..self.len()).filter(|&piece| is_wanted(piece)).map(|piece| self.get(piece)) {
            kept.push(label, cells.iter().copied());
        }
        kept
    }

    pub fn len(&self) -> usize {
        self.labels.len()
    }

    /// The label and the cells of one piece.
    pub fn get(&self, piece: usize) -> (u32, &[Cell]) {
        (self.labels[piece], &self.cells[piece])
    }

    pub fn cells(&self) -> &Lists<Cell> {
        &self.cells
    }

    pub fn covered(&self) -> usize {
        self.cells.entries().len()
    }

    pub fn in_reading_order(self) -> Self {
        if self.iter().is_sorted_by_key(|(_, cells)| cells[0]) {
            return self;
        }
        let mut pieces: Vec<_> = self.labelled().collect();
        pieces.sort_unstable_by_key(|(_, cells)| cells[0]);
        let mut sorted = Self::default();
        for (label, cells) in pieces {
            sorted.push(label, cells.iter().copied());
        }
        sorted
    }
}
