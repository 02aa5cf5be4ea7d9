//! Tilings by all squares.
//!
//! The frontier is a line between two rows. A state tells, from left to right, what crosses it: in each column either
//! nothing, or a square of some side that ends at some later line. A line of n cells has about 0.4 × 2.32^n states.
//!
//! The array is laid out as that description is. The states of w columns begin with those in which nothing crosses
//! the first: these are laid out as the states of w - 1 columns. Then each side s has s - 1 slots, one for each line
//! at which its square may end, and each is laid out as the states of w - s columns. The slot is the line's number
//! modulo s - 1. So a square stays in its slot, and one that ends makes room for the one that starts.
//!
//! For three columns the five states are, in order: `...`, `.22`, `22.`, and `333` in each of its two slots. A dot is a
//! column that nothing crosses, and a digit is the side of the square that does.

use std::ops::Range;

use num_bigint::BigUint;

use super::dense::{Transfer, Word};
use crate::grid::{Cell, Grid};
use crate::run::{Run, Stop};

/// What a step does to the last columns is worked out once, since recursion costs more than such small blocks do. The
/// table leaves out at least so many columns, or making it would cost more than it saves.
const UNTABLED_WIDTH: usize = 9;
const WIDEST_TABLE: usize = 10;

/// No table has more states.
const TABLED_STATES: usize = 2048;

/// A block of at least this width takes long enough to be worth a look at the clock.
const WATCHED_WIDTH: usize = 14;

pub(super) struct Squares {
    free: Grid<bool>,
    /// The side of the largest free square that has its top left corner in each cell.
    room: Grid<u32>,
    largest: usize,
    /// For each width, the number of states.
    states: Vec<usize>,
}

/// The passage of the frontier over one row.
struct Step<'a, W> {
    squares: &'a Squares,
    row: usize,
    modulus: W,
    /// One for each small width.
    tables: Vec<Table>,
    run: &'a Run,
}

/// What a step does to a small block. No state leads to another in more than one way.
struct Table {
    /// In list k, each state that k states lead to, and then those. Loops of one length are quickest.
    by_sources: Vec<Vec<u16>>,
}

impl Table {
    fn apply<W: Word>(&self, counts: &mut [W], before: &mut [W], modulus: W) {
        before.copy_from_slice(counts);
        for (sources, list) in self.by_sources.iter().enumerate() {
            for states in list.chunks_exact(sources + 1) {
                let terms = states[1..].iter().map(|&source| before[usize::from(source)]);
                counts[usize::from(states[0])] = terms.reduce(|sum, term| sum.plus(term, modulus)).unwrap_or(W::zero());
            }
        }
    }
}

/// For each width up to `cols`: the number of states, and the scratch space that a step takes.
fn sizes(cols: usize, largest: usize) -> Vec<(f64, f64)> {
    let mut sizes = vec![(1.0, 0.0)];
    for width in 1..=cols {
        let (mut states, mut scratch) = sizes[width - 1];
        for side in 2..=width.min(largest) {
            states += (side - 1) as f64 * sizes[width - side].0;
            scratch += sizes[width - side].0;
        }
        sizes.push((states, scratch));
    }
    sizes
}

impl Squares {
    fn sides(&self, width: usize) -> Range<usize> {
        2..width.min(self.largest) + 1
    }

    /// Whether a square of this `side` can end at the line `end`, and start `width` columns from the right.
    fn fits(&self, side: usize, end: usize, width: usize) -> bool {
        let corner = end.checked_sub(side).map(|top| Cell::new(top, self.free.cols() - width));
        corner.and_then(|corner| self.room.get(corner)).is_some_and(|room| room as usize >= side)
    }

    fn paired_within<W: Word>(&self, width: usize, line: usize, upper: &[W], lower: &[W], pairs: &mut Pairs<W>) {
        if width <= 1 {
            return pairs.add(upper[0], lower[0]);
        }
        self.paired_within(width - 1, line, upper, lower, pairs);
        let mut start = self.states[width - 1];
        for side in self.sides(width) {
            let slot = |end: usize| start + end % (side - 1) * self.states[width - side]..;
            for end in (line + 1..line + side).filter(|&end| self.fits(side, end, width)) {
                // Seen from below, the square ends at its top.
                let end_from_below = self.free.rows() + side - end;
                self.paired_within(width - side, line, &upper[slot(end)], &lower[slot(end_from_below)], pairs);
            }
            start += (side - 1) * self.states[width - side];
        }
    }
}

/// A sum of products, which are made a batch at a time.
struct Pairs<W> {
    waiting: [Vec<W>; 2],
    sum: BigUint,
}

impl<W: Word> Pairs<W> {
    fn add(&mut self, first: W, second: W) {
        self.waiting[0].push(first);
        self.waiting[1].push(second);
        if self.waiting[0].len() == 1024 {
            self.flush();
        }
    }

    fn flush(&mut self) {
        self.sum += W::dot(&self.waiting[0], &self.waiting[1]);
        self.waiting[0].clear();
        self.waiting[1].clear();
    }
}

impl Transfer for Squares {
    fn words(cols: usize, rows: usize) -> f64 {
        // The states of a wider line are past any memory, and slow to count.
        const WIDEST: usize = 100;
        let (states, scratch) = sizes(cols.min(WIDEST), rows)[cols.min(WIDEST)];
        states + scratch
    }

    fn new(free: &Grid<bool>) -> Self {
        let mut room = free.map(|_| 0);
        for cell in (0..free.values().len()).rev().map(|index| free.cell_at(index)).filter(|&cell| free[cell]) {
            let beyond = [(0, 1), (1, 0), (1, 1)].map(|step| free.shifted(cell, step).map_or(0, |next| room[next]));
            room[cell] = 1 + beyond.into_iter().min().unwrap_or(0);
        }
        let largest = room.values().iter().copied().max().unwrap_or(0) as usize;
        let states = sizes(free.cols(), largest).into_iter().map(|(states, _)| states as usize).collect();
        Self { free: free.clone(), room, largest, states }
    }

    fn free(&self) -> &Grid<bool> {
        &self.free
    }

    fn steps(&self) -> usize {
        self.free.rows()
    }

    fn start<W: Word>(&self) -> (Vec<W>, Vec<W>) {
        let (states, scratch) = sizes(self.free.cols(), self.largest)[self.free.cols()];
        let mut counts = vec![W::zero(); states as usize];
        counts[0] = W::one();
        let for_a_table = TABLED_STATES.min(counts.len());
        (counts, vec![W::zero(); scratch as usize + for_a_table])
    }

    fn advance<W: Word>(
        &self,
        row: usize,
        counts: &mut [W],
        scratch: &mut [W],
        modulus: W,
        run: &Run,
    ) -> Result<(), Stop> {
        let mut step = Step { squares: self, row, modulus, tables: Vec::new(), run };
        for width in 0..=self.free.cols().saturating_sub(UNTABLED_WIDTH).min(WIDEST_TABLE) {
            let table = step.table(width, scratch)?;
            step.tables.push(table);
        }
        step.take(self.free.cols(), counts, scratch)
    }

    fn paired<W: Word>(&self, line: usize, upper: &[W], lower: &[W]) -> BigUint {
        let mut pairs = Pairs { waiting: Default::default(), sum: BigUint::ZERO };
        self.paired_within(self.free.cols(), line, upper, lower, &mut pairs);
        pairs.flush();
        pairs.sum
    }
}

impl<W: Word> Step<'_, W> {
    fn table(&self, width: usize, scratch: &mut [W]) -> Result<Table, Stop> {
        let states = self.squares.states[width];
        let mut lists = Vec::from_iter((0..states).map(|state| vec![state as u16]));
        for source in (0..states).filter(|&state| self.is_possible(width, state)) {
            let mut counts = vec![W::zero(); states];
            counts[source] = W::one();
            self.take(width, &mut counts, scratch)?;
            for (list, _) in lists.iter_mut().zip(counts).filter(|(_, count)| !count.is_zero()) {
                list.push(source as u16);
            }
        }
        let mut by_sources = vec![Vec::new(); lists.iter().map(Vec::len).max().unwrap_or(0)];
        for list in lists {
            by_sources[list.len() - 1].extend(list);
        }
        Ok(Table { by_sources })
    }

    /// Whether each square of this `state` fits on the board. Any other state's count is 0.
    fn is_possible(&self, width: usize, state: usize) -> bool {
        let squares = self.squares;
        if width <= 1 {
            return true;
        }
        let Some(mut rest) = state.checked_sub(squares.states[width - 1]) else {
            return self.is_possible(width - 1, state);
        };
        for side in squares.sides(width) {
            let size = squares.states[width - side];
            if let Some(end) = (self.row + 1..self.row + side).find(|end| end % (side - 1) == rest / size) {
                return squares.fits(side, end, width) && self.is_possible(width - side, rest % size);
            }
            rest -= (side - 1) * size;
        }
        false
    }

    /// Moves the last `width` columns of the frontier over the row. `counts` are those of their states.
    fn take(&self, width: usize, counts: &mut [W], scratch: &mut [W]) -> Result<(), Stop> {
        if width <= 1 {
            return Ok(());
        }
        if let Some(table) = self.tables.get(width) {
            let before = &mut scratch[..counts.len()];
            table.apply(counts, before, self.modulus);
            return Ok(());
        }
        if width >= WATCHED_WIDTH {
            self.run.check()?;
        }
        let squares = self.squares;
        let next_line = self.row + 1;
        let size_after = |side: usize| squares.states[width - side];
        let (uncrossed, mut slots) = counts.split_at_mut(squares.states[width - 1]);
        let (ended, deeper) = scratch.split_at_mut(squares.sides(width).map(size_after).sum());

        let mut unused = &mut *ended;
        for side in squares.sides(width) {
            let size = size_after(side);
            let slot = |end: usize| end % (side - 1) * size..(end % (side - 1) + 1) * size;
            let own_ended;
            (own_ended, unused) = unused.split_at_mut(size);
            if squares.fits(side, next_line, width) {
                own_ended.copy_from_slice(&slots[slot(next_line)]);
                self.take(width - side, own_ended, deeper)?;
            }
            if squares.fits(side, self.row + side, width) {
                slots[slot(next_line)].copy_from_slice(&uncrossed[..size]);
            } else if squares.fits(side, next_line, width) {
                slots[slot(next_line)].fill(W::zero());
            }
            for end in (next_line + 1..=self.row + side).filter(|&end| squares.fits(side, end, width)) {
                self.take(width - side, &mut slots[slot(end)], deeper)?;
            }
            slots = &mut slots[(side - 1) * size..];
        }

        // A square of one cell crosses no line. A square that has ended leaves its columns uncrossed too.
        self.take(width - 1, uncrossed, deeper)?;
        let mut start = 0;
        for side in squares.sides(width) {
            if squares.fits(side, next_line, width) {
                for (count, &more) in uncrossed.iter_mut().zip(&ended[start..start + size_after(side)]) {
                    *count = count.plus(more, self.modulus);
                }
            }
            start += size_after(side);
        }
        Ok(())
    }
}
