//! How many matchings take each edge across a line, modulo one prime.
//!
//! By Kenyon's formula, the share of the matchings that hold some edges is a minor of the inverse matrix. Only its
//! entries at the line are needed, so both sides are eliminated toward the line, and the few columns left are inverted.

use std::ops::Range;

use gridcover_base::collections::Lists;
use gridcover_base::run::{Run, Stop};

use super::banded::Banded;
use super::{Entry, is_odd};
use crate::modular::Field;

/// A square matrix whose columns are in order across a line.
pub(super) struct Cut {
    rows: Lists<Entry>,
    /// The same, with the columns numbered from the far end.
    reversed: Lists<Entry>,
    /// The columns near the line. No row has entries on both sides of them, and no edge's row has any outside.
    middle: Range<usize>,
    /// Those that cross the line, each with its row.
    pub edges: Vec<(u32, Entry)>,
}

/// The matchings that agree with the edges decided so far, and the shares of those that hold the others.
pub(super) struct Shares {
    pub field: Field,
    /// With a sign that is the same for every prime.
    matchings: u64,
    /// Its minors are the shares. It has a row and a column for each edge that is still open.
    kernel: Vec<Vec<u64>>,
}

impl Cut {
    pub fn new(rows: Lists<Entry>, middle: Range<usize>, edges: Vec<(u32, Entry)>) -> Self {
        let mut reversed = Lists::default();
        for row in rows.iter() {
            reversed.push(row.iter().map(|&entry| Entry { col: rows.len() as u32 - 1 - entry.col, ..entry }));
        }
        Self { rows, reversed, middle, edges }
    }

    pub fn signed_bits(&self) -> usize {
        super::signed_bits(self.rows.iter().map(<[Entry]>::len))
    }

    /// For the shares of so many `primes`, which `threads` work out.
    pub fn bytes(&self, primes: usize, threads: usize) -> usize {
        8 * (primes * self.edges.len().pow(2) + 2 * threads * (self.middle.len() + self.edges.len()).pow(2))
    }

    /// `None` if the prime divides the number of matchings.
    pub fn shares(&self, field: Field, run: &Run) -> Result<Option<Shares>, Stop> {
        run.check()?;
        let size = self.rows.len();
        let Range { start, end } = self.middle;
        let near = Banded::new(self.rows.iter().zip(0..), start).eliminate(field, run)?;
        let far = Banded::new(self.reversed.iter().zip(0..), size - end).eliminate(field, run)?;
        let (Some(near), Some(far)) = (near, far) else { return Ok(None) };

        let mut block = Block::new(self, field);
        for row in &near.rest {
            block.push(row.number, (row.first..).zip(row.entries.iter().copied()));
        }
        for row in &far.rest {
            block.push(row.number, (0..size - row.first).rev().zip(row.entries.iter().copied()));
        }
        block.push_untouched_rows_and_border();
        let Some((product, middle_rows)) = block.eliminate(run)? else { return Ok(None) };

        let pivot_rows: Vec<u32> =
            near.pivot_rows.into_iter().chain(middle_rows).chain(far.pivot_rows.into_iter().rev()).collect();
        let product = field.multiply(product, field.multiply(near.product, far.product));
        let kernel = block.rows.into_iter().map(|(_, entries)| entries[end - start..].to_vec()).collect();
        Ok(Some(Shares { field, matchings: field.negate_if(is_odd(&pivot_rows), product), kernel }))
    }
}

/// What is left of the matrix in the middle columns, bordered by a row and a column for each edge. Once the middle is
/// eliminated, the corner of the border is the kernel.
struct Block<'a> {
    cut: &'a Cut,
    field: Field,
    /// Each with its number in the matrix. The border's come last, and have none.
    rows: Vec<(Option<u32>, Vec<u64>)>,
}

impl<'a> Block<'a> {
    fn new(cut: &'a Cut, field: Field) -> Self {
        Self { cut, field, rows: Vec::new() }
    }

    fn zeros(&self) -> Vec<u64> {
        vec![0; self.cut.middle.len() + self.cut.edges.len()]
    }

    fn push(&mut self, number: u32, entries: impl Iterator<Item = (usize, u64)>) {
        let Cut { middle, edges, .. } = self.cut;
        let mut row = self.zeros();
        for (col, entry) in entries.filter(|(col, _)| middle.contains(col)) {
            row[col - middle.start] = entry;
        }
        for edge in (0..edges.len()).filter(|&edge| edges[edge].0 == number) {
            row[middle.len() + edge] = self.field.encode(1);
        }
        self.rows.push((Some(number), row));
    }

    fn push_untouched_rows_and_border(&mut self) {
        let Cut { rows, middle, edges, .. } = self.cut;
        let field = self.field;
        let one = field.encode(1);
        for (entries, number) in rows.iter().zip(0..) {
            if entries.iter().all(|entry| middle.contains(&(entry.col as usize))) {
                self.push(
                    number,
                    entries.iter().map(|entry| (entry.col as usize, field.negate_if(entry.is_negative, one))),
                );
            }
        }
        for (_, entry) in edges {
            let mut row = self.zeros();
            row[entry.col as usize - middle.start] = field.negate_if(!entry.is_negative, one);
            self.rows.push((None, row));
        }
    }

    /// The product of the pivots, and each column's row. Working from both ends keeps the rows sparse for longest.
    fn eliminate(&mut self, run: &Run) -> Result<Option<(u64, Vec<u32>)>, Stop> {
        let size = self.cut.middle.len();
        let mut product = self.field.encode(1);
        let mut pivot_rows = vec![0; size];
        for step in 0..size {
            run.check()?;
            let col = if step % 2 == 0 { step / 2 } else { size - 1 - step / 2 };
            let Some(place) = self.rows.iter().position(|(_, entries)| entries[col] != 0) else { return Ok(None) };
            let (Some(number), pivot) = self.rows.remove(place) else { return Ok(None) };
            pivot_rows[col] = number;
            product = self.field.multiply(product, pivot[col]);
            clear_column(self.rows.iter_mut().map(|(_, entries)| entries), &pivot, col, self.field);
        }
        Ok(Some((product, pivot_rows)))
    }
}

fn clear_column<'a>(rows: impl Iterator<Item = &'a mut Vec<u64>>, pivot: &[u64], col: usize, field: Field) {
    let reciprocal = field.reciprocal(pivot[col]);
    let nonzero: Vec<(usize, u64)> = pivot.iter().copied().enumerate().filter(|&(_, entry)| entry != 0).collect();
    for row in rows.filter(|row| row[col] != 0) {
        let factor = field.multiply(row[col], reciprocal);
        for &(col, above) in &nonzero {
            row[col] = field.subtract(row[col], field.multiply(factor, above));
        }
    }
}

impl Shares {
    pub fn matchings(&self) -> u64 {
        self.field.decode(self.matchings)
    }

    /// Those that hold the last open edge.
    pub fn matchings_with_last(&self) -> u64 {
        let last = self.kernel.len() - 1;
        self.field.decode(self.field.multiply(self.matchings, self.kernel[last][last]))
    }

    /// Settles the last open edge. It fails if the prime divides the number of matchings that are left.
    pub fn decide_last(&mut self, is_taken: bool) -> bool {
        let field = self.field;
        let Some(mut pivot) = self.kernel.pop() else { return false };
        let last = self.kernel.len();
        if !is_taken {
            pivot[last] = field.subtract(pivot[last], field.encode(1));
        }
        if pivot[last] == 0 {
            return false;
        }
        self.matchings = field.multiply(self.matchings, field.negate_if(!is_taken, pivot[last]));
        clear_column(self.kernel.iter_mut(), &pivot[..=last], last, field);
        true
    }
}
