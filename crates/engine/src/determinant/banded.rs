//! Gaussian elimination that keeps only the rows which reach the current column.
//!
//! If no entry lies more than b columns from the diagonal, about b rows reach any column, and elimination creates no entry
//! outside the band. So n columns take about n·b² multiplications, and only b² entries are held at once.

use gridcover_base::run::{Run, Stop};

use super::Entry;
use crate::modular::Field;

/// The first columns of a matrix, with the whole of each row that reaches them.
pub(super) struct Banded<'a> {
    /// Each with its number, in the order of their first columns.
    rows: Vec<(&'a [Entry], u32)>,
    cols: usize,
}

pub(super) struct Row {
    pub number: u32,
    /// The column at which `entries` start.
    pub first: usize,
    pub entries: Vec<u64>,
}

pub(super) struct Eliminated {
    /// Of the pivots.
    pub product: u64,
    /// For each column, the number of the row that was its pivot.
    pub pivot_rows: Vec<u32>,
    /// The other rows, which are now zero in those columns.
    pub rest: Vec<Row>,
}

fn first_col(row: &[Entry]) -> usize {
    row.iter().map(|entry| entry.col as usize).min().unwrap_or(usize::MAX)
}

impl Row {
    fn new(entries: &[Entry], number: u32, one: u64, field: Field) -> Self {
        let first = first_col(entries);
        let mut dense = Vec::new();
        for entry in entries {
            let place = entry.col as usize - first;
            dense.resize(dense.len().max(place + 1), 0);
            dense[place] = field.negate_if(entry.is_negative, one);
        }
        Self { number, first, entries: dense }
    }

    fn reaches(&self, col: usize) -> bool {
        self.entries.get(col - self.first).is_some_and(|&entry| entry != 0)
    }
}

impl<'a> Banded<'a> {
    pub fn new(rows: impl Iterator<Item = (&'a [Entry], u32)>, cols: usize) -> Self {
        let mut rows: Vec<_> = rows.filter(|(row, _)| first_col(row) < cols).collect();
        rows.sort_by_cached_key(|(row, _)| first_col(row));
        Self { rows, cols }
    }

    /// `None` if a column has no pivot.
    pub fn eliminate(&self, field: Field, run: &Run) -> Result<Option<Eliminated>, Stop> {
        let one = field.encode(1);
        let mut product = one;
        let mut pivot_rows = Vec::with_capacity(self.cols);
        let mut waiting = self.rows.iter().peekable();
        let mut active: Vec<Row> = Vec::new();
        for col in 0..self.cols {
            run.check_after(col, active.len())?;
            while let Some(&(entries, number)) = waiting.next_if(|(row, _)| first_col(row) == col) {
                active.push(Row::new(entries, number, one, field));
            }
            let end = |&index: &usize| active[index].first + active[index].entries.len();
            let Some(place) = (0..active.len()).filter(|&index| active[index].reaches(col)).min_by_key(end) else {
                return Ok(None);
            };
            let pivot_row = active.remove(place);
            let pivot = &pivot_row.entries[col - pivot_row.first..];
            pivot_rows.push(pivot_row.number);
            product = field.multiply(product, pivot[0]);
            let reciprocal = field.reciprocal(pivot[0]);
            // The pivot ends first, so no row grows.
            for row in active.iter_mut().filter(|row| row.reaches(col)) {
                let entries = &mut row.entries[col - row.first..];
                let factor = field.multiply(entries[0], reciprocal);
                for (entry, &above) in entries.iter_mut().zip(pivot) {
                    *entry = field.subtract(*entry, field.multiply(factor, above));
                }
            }
        }
        Ok(Some(Eliminated { product, pivot_rows, rest: active }))
    }
}
