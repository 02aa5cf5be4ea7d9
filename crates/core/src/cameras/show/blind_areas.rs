//! Gathers blind cells into areas, a run of them at a time.

use std::ops::Range;

use crate::collections::Partition;
use crate::grid::{Cell, Grid};

/// Blind cells that are joined through their sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BlindArea {
    cells: usize,
    middle: Cell,
}

impl BlindArea {
    /// How many cells it has.
    pub fn cells(&self) -> usize {
        self.cells
    }

    /// The one nearest their centre of gravity.
    pub fn middle(&self) -> Cell {
        self.middle
    }
}

/// Some columns of one row.
struct Stripe {
    row: u32,
    cols: Range<u32>,
}

#[derive(Clone, Copy, Default)]
struct Moments {
    cells: u64,
    row_sum: u64,
    col_sum: u64,
}

/// The areas of set cells, the largest first.
pub(in crate::cameras) fn blind_areas(is_blind: &Grid<bool>) -> Vec<BlindArea> {
    let mut stripes = Vec::new();
    for row in 0..is_blind.rows() {
        let runs = is_blind.runs_in_row(row, true);
        stripes.extend(runs.map(|cols| Stripe { row: row as u32, cols: cols.start as u32..cols.end as u32 }));
    }
    let numbers = number_areas(&stripes);
    let mut moments = vec![Moments::default(); numbers.iter().max().map_or(0, |&last| last as usize + 1)];
    for (stripe, &number) in stripes.iter().zip(&numbers) {
        let length = stripe.cols.len() as u64;
        let sums = &mut moments[number as usize];
        sums.cells += length;
        sums.row_sum += length * u64::from(stripe.row);
        sums.col_sum += length * u64::from(stripe.cols.start + stripe.cols.end - 1) / 2;
    }

    let mut areas: Vec<BlindArea> = Vec::with_capacity(moments.len());
    for (stripe, &number) in stripes.iter().zip(&numbers) {
        let Moments { cells, row_sum, col_sum } = moments[number as usize];
        let centre = Cell::new((row_sum / cells) as usize, (col_sum / cells) as usize);
        let distance = |cell: Cell| {
            let (down, across) = centre.offset_to(cell);
            down * down + across * across
        };
        let col = centre.col().clamp(stripe.cols.start as usize, stripe.cols.end as usize - 1);
        let nearest = Cell::new(stripe.row as usize, col);
        match areas.get_mut(number as usize) {
            Some(area) if distance(nearest) < distance(area.middle) => area.middle = nearest,
            Some(_) => {}
            None => areas.push(BlindArea { cells: cells as usize, middle: nearest }),
        }
    }
    areas.sort_by_key(|area| std::cmp::Reverse(area.cells));
    areas
}

/// Each stripe's area. Stripes come in reading order, and areas are numbered as they are met.
fn number_areas(stripes: &[Stripe]) -> Vec<u32> {
    let mut joined = Partition::new(stripes.len());
    let mut above = 0;
    for (own, stripe) in stripes.iter().enumerate() {
        while (stripes[above].row + 1, stripes[above].cols.end) <= (stripe.row, stripe.cols.start) {
            above += 1;
        }
        let touches =
            |&other: &usize| stripes[other].row + 1 == stripe.row && stripes[other].cols.start < stripe.cols.end;
        for other in (above..own).take_while(touches) {
            joined.unite(own, other);
        }
    }
    let mut numbers = Vec::with_capacity(stripes.len());
    let mut areas = 0;
    for own in 0..stripes.len() {
        let first = joined.find(own);
        numbers.push(if first == own { areas } else { numbers[first] });
        areas += u32::from(first == own);
    }
    numbers
}
