//! Rechecks that no pieces cover all of a few cells, by trying every way.

use rustc_hash::FxHashSet;

use super::placements::{PieceCells, places_over};
use crate::grid::Cell;
use crate::run::{Error, Proof, Run};
use crate::tiles::Instance;

/// A window that takes more tests of a place than this is no short argument.
const MOST_TESTS: usize = 3_000_000;

/// Fails if pieces can cover every cell of `window`. They may reach beyond it.
pub(super) fn recheck_window(instance: &Instance, window: &[Cell], run: &Run) -> Result<Proof, Error> {
    Error::unless(window.iter().all(|&cell| instance.board.is_free(cell)), "a window holds a cell that is not free")?;
    let choices: Vec<Vec<PieceCells>> = window.iter().map(|&cell| places_over(instance, cell)).collect();
    let mut trial = Trial {
        window,
        choices: &choices,
        covered: FxHashSet::default(),
        copies_left: instance.pieces.limits(),
        tests: 0,
        run,
    };
    match trial.can_fill() {
        Some(true) => Err(Error::Fault("pieces do cover a window that was called unfillable".to_owned())),
        Some(false) => Ok(Proof::Checked),
        None => Ok(Proof::Search),
    }
}

struct Trial<'a> {
    window: &'a [Cell],
    /// For each cell of the window, the places that cover it.
    choices: &'a [Vec<PieceCells>],
    covered: FxHashSet<Cell>,
    copies_left: Vec<usize>,
    tests: usize,
    run: &'a Run,
}

impl<'a> Trial<'a> {
    /// `None` if it gave up.
    fn can_fill(&mut self) -> Option<bool> {
        if self.tests > MOST_TESTS || self.run.is_over() {
            return None;
        }
        let Some(places) = self.fewest_places() else { return Some(true) };
        for (kind, cells) in places {
            self.covered.extend(cells);
            self.copies_left[*kind] -= 1;
            if self.can_fill()? {
                return Some(true);
            }
            self.copies_left[*kind] += 1;
            for cell in cells {
                self.covered.remove(cell);
            }
        }
        Some(false)
    }

    /// The places still open to the bare cell that has fewest, or `None` if no cell of the window is bare.
    fn fewest_places(&mut self) -> Option<Vec<&'a PieceCells>> {
        let mut fewest: Option<Vec<&PieceCells>> = None;
        for (cell, places) in self.window.iter().zip(self.choices) {
            if self.covered.contains(cell) {
                continue;
            }
            self.tests += places.len();
            let is_open = |(kind, cells): &&PieceCells| {
                self.copies_left[*kind] > 0 && cells.iter().all(|cell| !self.covered.contains(cell))
            };
            let open: Vec<&PieceCells> = places.iter().filter(is_open).collect();
            if open.is_empty() {
                return Some(open);
            }
            if fewest.as_ref().is_none_or(|fewest| open.len() < fewest.len()) {
                fewest = Some(open);
            }
        }
        fewest
    }
}
