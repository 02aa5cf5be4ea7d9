//! A set of small numbers that is asked about, and changed, a range at a time.

use std::ops::Range;

pub struct BitSet {
    words: Vec<u64>,
}

/// Each word that `range` meets, with the range's bits in it.
#[inline]
fn masks(range: Range<usize>) -> impl Iterator<Item = (usize, u64)> {
    let words = if range.is_empty() { 0..0 } else { range.start / 64..range.end.div_ceil(64) };
    words.map(move |word| {
        let before = range.start.saturating_sub(64 * word);
        let after = (64 * word + 64).saturating_sub(range.end);
        (word, (u64::MAX << before) & (u64::MAX >> after))
    })
}

impl BitSet {
    /// The places of the `values` that are members.
    pub fn of<T: Copy>(values: &[T], is_member: impl Fn(T) -> bool) -> Self {
        let word = |values: &[T]| values.iter().rev().fold(0, |word, &value| word << 1 | u64::from(is_member(value)));
        Self { words: values.chunks(64).map(word).collect() }
    }

    pub fn len(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub fn contains(&self, number: usize) -> bool {
        self.words[number / 64] >> (number % 64) & 1 == 1
    }

    #[inline]
    pub fn count_in(&self, range: Range<usize>) -> usize {
        let members = masks(range).map(|(word, mask)| self.words[word] & mask);
        members.filter(|&bits| bits != 0).map(|bits| bits.count_ones() as usize).sum()
    }

    #[inline]
    pub fn remove(&mut self, range: Range<usize>) {
        for (word, mask) in masks(range) {
            self.words[word] &= !mask;
        }
    }
}
