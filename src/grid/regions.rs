//! Connected regions, by flood fill.

use super::{Cell, Grid};

impl Grid<bool> {
    /// Clears the region of set cells that holds `start`, and returns its cells, nearest first.
    pub fn take_region(&mut self, start: Cell) -> Vec<Cell> {
        let mut region = Vec::new();
        if std::mem::take(&mut self[start]) {
            region.push(start);
        }
        let mut next = 0;
        while let Some(&cell) = region.get(next) {
            next += 1;
            for step in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
                if let Some(neighbour) = self.shifted(cell, step)
                    && std::mem::take(&mut self[neighbour])
                {
                    region.push(neighbour);
                }
            }
        }
        region
    }

    /// The regions of set cells, joined through their sides, in reading order of their first cells.
    pub fn into_regions(mut self) -> impl Iterator<Item = Vec<Cell>> {
        let mut next = 0;
        std::iter::from_fn(move || {
            next += self.values()[next..].iter().position(|&set| set)?;
            Some(self.take_region(self.cell_at(next)))
        })
    }
}
