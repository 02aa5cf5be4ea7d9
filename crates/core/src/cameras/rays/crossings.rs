//! Each floor cell is where a stretch of its row crosses one of its column.

use super::stretches::{SEEN, UNSEEN};
use crate::collections::Lists;
use crate::engine::weighted_csp::{Literal, Model};
use crate::run::{Run, Stop};

pub(super) struct Crossings {
    /// For each stretch, the turns that see it.
    pub literals: Lists<Literal>,
    /// The stretches of each row, and of each column, in order.
    pub across: Lists<u32>,
    pub down: Lists<u32>,
    /// For each row, the columns of its walls and cameras.
    pub mark_cols: Lists<u32>,
}

/// A stretch's cells, by what can see them along the other axis. Those that are always seen so are left out.
#[derive(Clone, Copy, Default)]
pub(super) struct Cells {
    /// Nothing can.
    pub lone: u32,
    /// It depends on the turns.
    pub shared: u32,
}

impl Cells {
    /// One cell that lies in the stretch `other` too.
    fn crossing(other: u32) -> Self {
        Self { lone: u32::from(other == UNSEEN), shared: u32::from(other > SEEN) }
    }

    fn add(&mut self, more: Self) {
        self.lone += more.lone;
        self.shared += more.shared;
    }
}

impl Crossings {
    /// Visits each stretch of each row, with the columns' stretches that cross it.
    fn walk(&self, mut visit: impl FnMut(u32, &[u32]) -> Result<(), Stop>, run: &Run) -> Result<(), Stop> {
        let cols = self.down.len();
        let mut later_in_col: Vec<_> = self.down.iter().map(|stretches| stretches.iter().copied()).collect();
        // The stretch that each column has in the current row.
        let mut in_cols: Vec<u32> = later_in_col.iter_mut().map(|later| later.next().unwrap_or(UNSEEN)).collect();
        for (row, stretches) in self.across.iter().enumerate() {
            run.check_sometimes(row + 1)?;
            let mut start = 0;
            let ends = self.mark_cols[row].iter().map(|&col| col as usize).chain([cols]);
            for (end, &in_row) in ends.zip(stretches) {
                if in_row != SEEN {
                    visit(in_row, &in_cols[start..end])?;
                }
                if end < cols {
                    in_cols[end] = later_in_col[end].next().unwrap_or(UNSEEN);
                }
                start = end + 1;
            }
        }
        Ok(())
    }

    /// Those of each stretch. A cell that no camera can see is counted twice, as a lone one of [`UNSEEN`].
    pub fn cells(&self, run: &Run) -> Result<Vec<Cells>, Stop> {
        let mut cells = vec![Cells::default(); self.literals.len()];
        let count = |in_row: u32, in_cols: &[u32]| {
            let mut of_row = Cells::default();
            for &in_col in in_cols {
                of_row.add(Cells::crossing(in_col));
                cells[in_col as usize].add(Cells::crossing(in_row));
            }
            cells[in_row as usize].add(of_row);
            Ok(())
        };
        self.walk(count, run)?;
        Ok(cells)
    }

    /// Gives every floor cell its clause. Cells that only one of their stretches can see share one.
    pub fn add_clauses(&self, model: &mut Model, run: &Run) -> Result<(), Stop> {
        let mut lone_cells = vec![0u32; self.literals.len()];
        let mut afforded = 0;
        let add = |in_row: u32, in_cols: &[u32]| {
            if in_row == UNSEEN {
                for &in_col in in_cols {
                    lone_cells[in_col as usize] += 1;
                }
                return Ok(());
            }
            lone_cells[in_row as usize] += in_cols.iter().filter(|&&in_col| in_col == UNSEEN).count() as u32;
            for &in_col in in_cols.iter().filter(|&&in_col| in_col > SEEN) {
                let literals = self.literals[in_row as usize].iter().chain(&self.literals[in_col as usize]);
                model.add_clause(1, literals.copied());
            }
            model.afford_growth(&mut afforded, run)
        };
        self.walk(add, run)?;
        for (stretch, &cells) in lone_cells.iter().enumerate() {
            if stretch != SEEN as usize && cells > 0 {
                model.add_clause(cells.into(), self.literals[stretch].iter().copied());
            }
        }
        Ok(())
    }
}
