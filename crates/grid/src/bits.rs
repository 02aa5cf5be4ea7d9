//! A grid of bits, for passes that handle 64 cells at a time.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::Grid;

/// A bit for each of up to 64 cells, the first lowest.
#[inline(always)]
pub(super) fn word_of<T: Copy>(cells: &[T], is_set: impl Fn(T) -> bool) -> u64 {
    // The product gathers the low bits of eight bytes into its top byte.
    let gather = |bytes: [u8; 8]| u64::from_le_bytes(bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags_of(cells, is_set).as_chunks().0.iter().rev().fold(0, |word, &bytes| word << 8 | gather(bytes))
}

/// The same, within a loop that has chosen its SIMD.
#[inline(always)]
pub fn word_by_simd<T: Copy>(simd: impl Simd, cells: &[T], is_set: impl Fn(T) -> bool) -> u64 {
    u8x64::load_array(simd, flags_of(cells, is_set)).simd_eq(1).to_bitmask()
}

#[inline(always)]
fn flags_of<T: Copy>(cells: &[T], is_set: impl Fn(T) -> bool) -> [u8; 64] {
    let mut flags = [0; 64];
    let mut flag = |cells: &[T]| {
        for (flag, &value) in flags.iter_mut().zip(cells) {
            *flag = u8::from(is_set(value));
        }
    };
    // A length that the compiler knows turns the loop into a few vector operations.
    match cells.first_chunk::<64>() {
        Some(whole) => flag(whole),
        None => flag(cells),
    }
    flags
}

/// The bits above each source, up to and including the next that is not open. Adding sends a carry along each open stretch.
#[inline(always)]
pub fn flood_word(sources: u64, open: u64, carry: &mut bool) -> u64 {
    let sum = u128::from(open | sources) + u128::from(sources) + u128::from(*carry);
    *carry = sum >> 64 != 0;
    sum as u64 ^ (open & !sources)
}

/// Rows of bits laid end to end, with one clear bit after each row.
pub struct BitRows {
    rows: usize,
    cols: usize,
    words: Vec<u64>,
}

impl BitRows {
    fn clear(rows: usize, cols: usize) -> Self {
        Self { rows, cols, words: vec![0; rows * (cols + 1) / 64 + 2] }
    }

    pub fn from_words(rows: usize, cols: usize, words: Vec<u64>) -> Self {
        Self { rows, cols, words }
    }

    pub fn of<T: Copy>(grid: &Grid<T>, set: impl Fn(T) -> bool) -> Self {
        let mut bits = Self::clear(grid.rows(), grid.cols());
        for row in 0..grid.rows() {
            for (index, chunk) in grid.row(row).chunks(64).enumerate() {
                bits.insert(row, 64 * index, word_of(chunk, &set));
            }
        }
        bits
    }

    /// The distance from one row's first bit to the next's.
    pub fn stride(&self) -> usize {
        self.cols + 1
    }

    pub fn words(&self) -> &[u64] {
        &self.words
    }

    pub fn transposed(&self) -> Self {
        let mut turned = Self::clear(self.cols, self.rows);
        for top in (0..self.rows).step_by(64) {
            for left in (0..self.cols).step_by(64) {
                let mut block = [0; 64];
                for row in top..self.rows.min(top + 64) {
                    block[row - top] = self.extract(row, left);
                }
                transpose(&mut block);
                for col in left..self.cols.min(left + 64) {
                    turned.insert(col, top, block[col - left]);
                }
            }
        }
        turned
    }

    fn extract(&self, row: usize, col: usize) -> u64 {
        let at = row * self.stride() + col;
        ((u128::from(self.words[at / 64 + 1]) << 64 | u128::from(self.words[at / 64])) >> (at % 64)) as u64
    }

    fn insert(&mut self, row: usize, col: usize, word: u64) {
        let at = row * self.stride() + col;
        let shifted = u128::from(word) << (at % 64);
        self.words[at / 64] |= shifted as u64;
        self.words[at / 64 + 1] |= (shifted >> 64) as u64;
    }
}

/// Swaps ever smaller blocks across the diagonal.
fn transpose(block: &mut [u64; 64]) {
    let mut low_halves = u64::from(u32::MAX);
    for size in [32, 16, 8, 4, 2, 1] {
        for pair in block.chunks_exact_mut(2 * size) {
            let (upper, lower) = pair.split_at_mut(size);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let difference = (*upper >> size ^ *lower) & low_halves;
                *upper ^= difference << size;
                *lower ^= difference;
            }
        }
        low_halves ^= low_halves << (size / 2);
    }
}
