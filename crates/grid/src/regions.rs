//! Connected regions, by flood fill.

use std::ops::Range;

use super::{Cell, Grid};

/// How many cells at the start have `value`. Long runs are passed a block at a time.
fn length_of_run(cells: &[bool], value: bool) -> usize {
    const BLOCK: usize = 16;
    let whole = BLOCK * cells.as_chunks().0.iter().take_while(|&&block| block == [value; BLOCK]).count();
    whole + cells[whole..].iter().take_while(|&&cell| cell == value).count()
}

impl Grid<bool> {
    /// The columns of each run of `wanted` cells in `row`, from left to right.
    pub fn runs_in_row(&self, row: usize, wanted: bool) -> impl Iterator<Item = Range<usize>> {
        let cells = self.row(row);
        let mut end = 0;
        std::iter::from_fn(move || {
            let start = end + length_of_run(&cells[end..], !wanted);
            end = start + length_of_run(&cells[start..], wanted);
            (start < end).then_some(start..end)
        })
    }

    /// Clears the region of set cells that holds `start`, and returns its cells, nearest first.
    pub fn take_region(&mut self, start: Cell) -> Vec<Cell> {
        let mut region = Vec::new();
        if std::mem::take(&mut self[start]) {
            region.push(start);
        }
        let mut next = 0;
        while let Some(&cell) = region.get(next) {
            next += 1;
            self.take_neighbours(cell, &mut region);
        }
        region
    }

    /// Clears the set cells beside `cell`, and adds them to `region`.
    #[inline]
    pub fn take_neighbours(&mut self, cell: Cell, region: &mut Vec<Cell>) {
        for step in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
            if let Some(neighbour) = self.shifted(cell, step)
                && std::mem::take(&mut self[neighbour])
            {
                region.push(neighbour);
            }
        }
    }

    /// Clears the region of set cells that holds `start`. It goes a run at a time, and so needs little memory.
    pub fn clear_region(&mut self, start: Cell) {
        let mut seeds = vec![start];
        while let Some(seed) = seeds.pop() {
            if !self[seed] {
                continue;
            }
            let cells = self.row_mut(seed.row());
            let first = seed.col() - cells[..seed.col()].iter().rev().take_while(|&&is_set| is_set).count();
            let end = seed.col() + length_of_run(&cells[seed.col()..], true);
            cells[first..end].fill(false);
            let rows_beside = [seed.row().wrapping_sub(1), seed.row() + 1];
            for row in rows_beside.into_iter().filter(|&row| row < self.rows) {
                let cells = self.row(row);
                let starts_a_run = |&col: &usize| cells[col] && (col == first || !cells[col - 1]);
                seeds.extend((first..end).filter(starts_a_run).map(|col| Cell::new(row, col)));
            }
        }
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
