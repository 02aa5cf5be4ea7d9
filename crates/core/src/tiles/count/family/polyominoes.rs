//! Tilings by all the polyominoes of one size.
//!
//! The sweep takes one cell at a time, and joins it to the cell on its left, the cell above, both or neither. A state
//! tells which of the frontier's cells are in one unfinished piece so far, and how many cells each such piece has.
//!
//! A tiling must come about in one way only, so no cut may have the same piece on both sides. Such a cut leads to a
//! loose end, or to something that the piece encloses. A piece of up to ten cells encloses no other, and boards on which
//! it could enclose blocked cells are turned down. So it is enough to forbid loose ends, which takes one more bit.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::dense::Word;
use crate::grid::{Cell, Grid};
use crate::run::{Progress, Run, Stop};

/// A key has this many bits for each cell of the frontier: 0 if its piece is finished; the piece's size at its first
/// cell; and otherwise [`LATER_CELL`] plus the column of that first cell.
const CELL_BITS: usize = 5;
const LATER_CELL: u64 = 16;
const WIDEST: usize = 12;

/// It is set if joining the next cell both ways would leave a loose end at its top left corner.
const LOOSE_END: u64 = 1 << 63;

/// The fewest cells that go all round another.
const SMALLEST_RING: usize = 8;

/// A layer is dealt into buckets of about this many states, whose tables stay in the cache.
const STATES_A_BUCKET: usize = 8192;
const MOST_BUCKETS: usize = 2048;

/// A state leads to about two others, which wait in lists that may be half empty.
const ENTRIES_A_STATE: usize = 5;

pub(super) struct Polyominoes<'a> {
    free: &'a Grid<bool>,
    size: usize,
}

/// A key, unpacked.
#[derive(Clone, Copy)]
struct Frontier {
    /// The number of each cell's piece, or [`FINISHED`].
    pieces: [u8; 16],
    sizes: [u8; 16],
}

const FINISHED: u8 = 15;

/// The number of a piece that starts in the current cell.
const NEW: u8 = 14;

impl Frontier {
    #[inline(always)]
    fn of(key: u64, cols: usize) -> Self {
        let mut frontier = Self { pieces: [FINISHED; 16], sizes: [0; 16] };
        for col in 0..cols {
            let code = (key >> (CELL_BITS * col) & 31) as u8;
            let first = if code >= LATER_CELL as u8 { code - LATER_CELL as u8 } else { col as u8 };
            frontier.pieces[col] = if code == 0 { FINISHED } else { first };
            frontier.sizes[col] = code;
        }
        frontier
    }

    #[inline(always)]
    fn key(&self, cols: usize) -> u64 {
        let mut codes = self.sizes;
        let mut key = 0;
        for col in 0..cols {
            let piece = usize::from(self.pieces[col] & 15);
            let code = codes[piece];
            key |= u64::from(code) << (CELL_BITS * col);
            let is_first = (1..LATER_CELL as u8).contains(&code);
            codes[piece] = if is_first { LATER_CELL as u8 + col as u8 } else { code };
        }
        key
    }

    #[inline(always)]
    fn rename(&mut self, old: u8, new: u8) {
        self.pieces = self.pieces.map(|piece| if piece == old { new } else { piece });
    }

    /// Takes the cell in `col` off the frontier, and tells whether its piece is finished or can still grow.
    #[inline(always)]
    fn retire(&mut self, col: usize) -> bool {
        let piece = std::mem::replace(&mut self.pieces[col], FINISHED);
        piece == FINISHED || self.pieces.iter().fold(false, |is_there, &other| is_there | (other == piece))
    }
}

/// One cell, with what the sweep needs to know of its surroundings.
#[derive(Clone, Copy)]
struct Step {
    col: usize,
    cols: usize,
    size: u8,
    is_free: bool,
    /// Whether the cell on the left has no free cell below it.
    ends_left: bool,
    /// Whether this cell ends a row, and has no free cell below it.
    ends_itself: bool,
}

impl Step {
    /// Hands `reach` each state that `key` leads to.
    #[inline(always)]
    fn take(self, key: u64, mut reach: impl FnMut(u64)) {
        let before = Frontier::of(key, self.cols);
        let above = before.pieces[self.col];
        let left = if self.col > 0 { before.pieces[self.col - 1] } else { FINISHED };
        let mut lay = |mut frontier: Frontier, piece: u8, size: u8, is_joined_above: bool| {
            if let Some(next) = self.laid(&mut frontier, piece, size, above, is_joined_above) {
                reach(next);
            }
        };
        let size_of = |piece: u8| before.sizes[usize::from(piece & 15)];
        let mut without_above = before;
        if without_above.retire(self.col) {
            lay(without_above, if self.is_free { NEW } else { FINISHED }, u8::from(self.is_free), false);
            if self.is_free && left != FINISHED && left != above {
                lay(without_above, left, size_of(left) + 1, false);
            }
        }
        if !self.is_free || above == FINISHED {
            return;
        }
        // If the cell on the left is in that piece too, this joins it both ways.
        lay(before, above, size_of(above) + 1, true);
        let size = size_of(left) + size_of(above) + 1;
        if left != FINISHED && left != above && key & LOOSE_END == 0 && size <= self.size {
            let mut merged = before;
            merged.rename(left, above);
            lay(merged, above, size, true);
        }
    }

    /// The key once the cell is in `piece`, which then has this `size`. `None` if some piece can never be finished.
    #[inline(always)]
    fn laid(self, frontier: &mut Frontier, piece: u8, size: u8, above: u8, is_joined_above: bool) -> Option<u64> {
        frontier.pieces[self.col] = piece;
        frontier.sizes[usize::from(piece & 15)] = size;
        if size == self.size {
            frontier.rename(piece, FINISHED);
        }
        let own = frontier.pieces[self.col];
        let next = frontier.pieces[(self.col + 1) & 15];
        let could_merge = own != FINISHED && next != FINISHED && own != next;
        let has_loose_end = could_merge && (is_joined_above || above == next);
        if (self.ends_left && !frontier.retire(self.col - 1)) || (self.ends_itself && !frontier.retire(self.col)) {
            return None;
        }
        Some(frontier.key(self.cols) | if has_loose_end { LOOSE_END } else { 0 })
    }
}

impl<'a> Polyominoes<'a> {
    /// `None` if the board is too wide, or a piece could go round some of its blocked cells.
    pub fn new(free: &'a Grid<bool>, size: usize) -> Option<Self> {
        let free_around = |cell: Cell| {
            let around = (0..9).filter_map(|place| free.shifted(cell, (place / 3 - 1, place % 3 - 1)));
            around.filter(|&other| free[other]).count()
        };
        // The largest hole that ten cells go round is a domino, whose cells have seven others around them.
        let may_enclose = size >= SMALLEST_RING && free.find(|is_free| !is_free).any(|cell| free_around(cell) >= 7);
        (free.cols() <= WIDEST && !may_enclose).then_some(Self { free, size })
    }

    /// The count, if it fits in a word. A state that overflows counts only if it leads to a tiling.
    pub fn count_in_a_word(&self, run: &Run) -> Result<Option<u64>, Stop> {
        let count = self.sweep(1, u64::saturating_add, run)?.unwrap_or(0);
        Ok((count < u64::MAX).then_some(count))
    }

    /// Some number that is congruent to the count.
    pub fn remainder(&self, modulus: u128, run: &Run) -> Result<BigUint, Stop> {
        Ok(match i64::try_from(modulus) {
            Ok(_) => {
                let add = |a: u64, b: u64| (a + b).min((a + b).wrapping_sub(modulus as u64));
                self.sweep(1, add, run)?.unwrap_or(0).into()
            }
            Err(_) => self.sweep(1, |a: u128, b| a.plus(b, modulus), run)?.unwrap_or(0).into(),
        })
    }

    fn step(&self, cell: Cell) -> Step {
        let is_last_in = |col: usize| self.free.get(Cell::new(cell.row() + 1, col)) != Some(true);
        Step {
            col: cell.col(),
            cols: self.free.cols(),
            size: self.size as u8,
            is_free: self.free[cell],
            ends_left: cell.col() > 0 && is_last_in(cell.col() - 1),
            ends_itself: cell.col() + 1 == self.free.cols() && is_last_in(cell.col()),
        }
    }

    /// `None` if there is no tiling.
    fn sweep<V: Copy + Send + Sync>(
        &self,
        one: V,
        add: impl Fn(V, V) -> V + Sync,
        run: &Run,
    ) -> Result<Option<V>, Stop> {
        let mut layer = vec![vec![(0, one)]];
        let cells = self.free.values().len();
        for index in 0..cells {
            let states: usize = layer.iter().map(Vec::len).sum();
            run.afford(0, states.saturating_mul(ENTRIES_A_STATE * size_of::<(u64, V)>()))?;
            run.report(Progress::Done(index as f64 / cells as f64));
            let buckets = states.div_ceil(STATES_A_BUCKET).next_power_of_two().min(MOST_BUCKETS);
            let reached = successors(layer, self.step(self.free.cell_at(index)), buckets, run)?;
            let merged = run.map_with(reached, FxHashMap::default, |table, lists| {
                run.check()?;
                for (key, count) in lists.into_iter().flatten() {
                    table.entry(key).and_modify(|sum| *sum = add(*sum, count)).or_insert(count);
                }
                Ok(table.drain().collect())
            });
            layer = merged.into_iter().collect::<Result<_, Stop>>()?;
        }
        Ok(layer.into_iter().flatten().next().map(|(_, count)| count))
    }
}

/// States with their counts.
type Entries<V> = Vec<(u64, V)>;

/// For each bucket, the lists of what each thread has reached in it.
fn successors<V: Copy + Send>(
    layer: Vec<Entries<V>>,
    step: Step,
    buckets: usize,
    run: &Run,
) -> Result<Vec<Vec<Entries<V>>>, Stop> {
    let threads = run.thread_count().min(layer.len());
    let mut shares = vec![Vec::new(); threads];
    for (number, entries) in layer.into_iter().enumerate() {
        shares[number % threads].push(entries);
    }
    let dealt = run.map(shares, |share| {
        let mut lists = vec![Vec::new(); buckets];
        for entries in share {
            run.check()?;
            for (key, count) in entries {
                step.take(key, |next| lists[bucket_of(next) & (buckets - 1)].push((next, count)));
            }
        }
        Ok::<_, Stop>(lists)
    });
    let mut reached = vec![Vec::new(); buckets];
    for lists in dealt {
        for (bucket, list) in reached.iter_mut().zip(lists?) {
            bucket.push(list);
        }
    }
    Ok(reached)
}

/// It has nothing in common with the tables' own hash, or a bucket's keys would crowd together in them.
fn bucket_of(key: u64) -> usize {
    ((key ^ key >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 52) as usize
}
