//! A map's cells as bits, for passes that follow 64 shots at a time.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::Ground;
use crate::collections::running_totals;
use crate::grid::{Direction, Grid, flood_word, word_by_simd};

/// One bit for each cell. Each row starts on a new word and ends with a clear bit, so no shot runs on into the next.
#[derive(Clone)]
pub(super) struct Plane {
    pub words: Vec<u64>,
    /// The words in a row.
    pub width: usize,
}

impl Plane {
    pub fn width_for(cols: usize) -> usize {
        cols / 64 + 1
    }

    pub fn of(grid: &Grid<Ground>, is_set: impl Fn(Ground) -> bool) -> Self {
        let width = Self::width_for(grid.cols());
        let mut words = vec![0; width * grid.rows()];
        dispatch!(Level::new(), simd => {
            for (row, words) in words.chunks_exact_mut(width).enumerate() {
                for (word, cells) in words.iter_mut().zip(grid.row(row).chunks(64)) {
                    *word = word_by_simd(simd, cells, &is_set);
                }
            }
        });
        Self { words, width }
    }

    /// A plane of the same size with no bit set.
    pub fn blank(&self) -> Self {
        Self { words: vec![0; self.words.len()], width: self.width }
    }

    pub fn count(&self) -> usize {
        dispatch!(Level::new(), _ => self.words.iter().map(|word| word.count_ones() as usize).sum())
    }

    pub fn remove(&mut self, other: &Self) {
        for (word, other) in self.words.iter_mut().zip(&other.words) {
            *word &= !other;
        }
    }

    pub fn rows(&self) -> Range<usize> {
        0..self.words.len() / self.width
    }

    pub fn row(&self, row: usize) -> &[u64] {
        &self.words[row * self.width..][..self.width]
    }

    fn row_mut(&mut self, row: usize) -> &mut [u64] {
        &mut self.words[row * self.width..][..self.width]
    }

    /// Becomes the cells that shots from `sources` reach, up to and including the first that is not `open`.
    pub fn flood(&mut self, sources: &Self, open: &Self, way: Direction) {
        dispatch!(Level::new(), _ => match way {
            Direction::Right => self.flood_right(sources, open),
            Direction::Left => self.flood_left(sources, open),
            Direction::Down => self.flood_rows(sources, open, self.rows()),
            Direction::Up => self.flood_rows(sources, open, self.rows().rev()),
        })
    }

    #[inline(always)]
    fn flood_right(&mut self, sources: &Self, open: &Self) {
        let mut carry = false;
        for ((reached, &sources), &open) in self.words.iter_mut().zip(&sources.words).zip(&open.words) {
            *reached = flood_word(sources, open, &mut carry);
        }
    }

    /// The mirror image of a flood to the right. Mirroring has loops of its own, which become vector operations.
    #[inline(always)]
    fn flood_left(&mut self, sources: &Self, open: &Self) {
        let mut mirrored_open = vec![0; self.width];
        for row in self.rows() {
            let reached = self.row_mut(row);
            reached.copy_from_slice(sources.row(row));
            mirrored_open.copy_from_slice(open.row(row));
            mirror_each(reached);
            mirror_each(&mut mirrored_open);
            let mut carry = false;
            for (reached, &open) in reached.iter_mut().zip(&mirrored_open).rev() {
                *reached = flood_word(*reached, open, &mut carry);
            }
            mirror_each(reached);
        }
    }

    #[inline(always)]
    fn flood_rows(&mut self, sources: &Self, open: &Self, rows: impl Iterator<Item = usize>) {
        let mut flying = vec![0; self.width];
        for row in rows {
            self.row_mut(row).copy_from_slice(&flying);
            for ((flying, open), sources) in flying.iter_mut().zip(open.row(row)).zip(sources.row(row)) {
                *flying = *flying & open | sources;
            }
        }
    }
}

#[inline(always)]
fn mirror_each(words: &mut [u64]) {
    for word in words {
        *word = word.reverse_bits();
    }
}

/// Numbers a plane's set bits in reading order.
pub(super) struct Ranks<'a> {
    pub plane: &'a Plane,
    first: usize,
    /// For each word and one more, the set bits before it.
    before: Vec<u32>,
}

impl<'a> Ranks<'a> {
    pub fn new(plane: &'a Plane, first: usize) -> Self {
        Self { plane, first, before: running_totals(plane.words.iter().map(|word| word.count_ones())) }
    }

    /// One past the last number.
    pub fn end(&self) -> usize {
        self.first + self.before[self.plane.words.len()] as usize
    }

    /// The number of the first set bit from this place on.
    #[inline(always)]
    pub fn at(&self, word: usize, bit: usize) -> usize {
        let earlier_in_word = (self.plane.words[word] & ((1 << bit) - 1)).count_ones();
        self.first + (self.before[word] + earlier_in_word) as usize
    }
}
