//! Which pieces push which, along one axis, and the sets that can move without pushing any other.

use fearless_simd::prelude::*;
use fearless_simd::u8x16;
use gridcover_base::collections::ones;

/// For each of up to `N` pieces, the set of those that it pushes, itself included.
pub(super) struct Pushes<const N: usize> {
    sets: [u64; N],
    count: usize,
}

impl<const N: usize> Pushes<N> {
    /// From the step at which each piece hits each other one, for a slide of so many `steps`.
    #[inline(always)]
    pub fn within<S: Simd>(simd: S, hits: &[[u8; N]], steps: u8) -> Self {
        let mut pushes = Self { sets: [0; N], count: hits.len() };
        let all = pushes.all();
        for (set, row) in pushes.sets.iter_mut().zip(hits) {
            for (index, lanes) in row.chunks_exact(16).enumerate() {
                *set |= u8x16::from_slice(simd, lanes).simd_le(steps).to_bitmask() << (16 * index);
            }
            *set &= all;
        }
        pushes
    }

    #[inline(always)]
    pub fn all(&self) -> u64 {
        u64::MAX >> (64 - self.count)
    }

    /// Whether every piece pushes every other, if only through others. Then nothing can move.
    #[inline(always)]
    pub fn is_rigid(&self) -> bool {
        // The pieces that the first one pushes, and those that push it.
        let mut pushed = self.sets[0];
        let mut pushing = 1;
        loop {
            let before = [pushed, pushing];
            for (piece, &set) in self.sets[..self.count].iter().enumerate() {
                pushed |= set & 0u64.wrapping_sub(pushed >> piece & 1);
                pushing |= u64::from(set & pushing != 0) << piece;
            }
            if pushed & pushing == self.all() {
                return true;
            }
            if before == [pushed, pushing] {
                return false;
            }
        }
    }

    /// The same, where each piece also pushes what those that it pushes do.
    #[inline(always)]
    pub fn closed(mut self) -> Self {
        for through in 0..self.count {
            let further = self.sets[through];
            for set in &mut self.sets {
                *set |= further & 0u64.wrapping_sub(*set >> through & 1);
            }
        }
        self
    }

    /// The pieces that push `piece`.
    #[inline(always)]
    fn pushing(&self, piece: usize) -> u64 {
        self.sets[..self.count]
            .iter()
            .enumerate()
            .fold(0, |pushing, (other, set)| pushing | (set >> piece & 1) << other)
    }

    /// Once closed: the sets that can move forwards, and have no part that can alone.
    #[inline(always)]
    pub fn smallest_sets(&self) -> impl Iterator<Item = u64> {
        let is_first_of_a_smallest = |&(piece, &set): &(usize, &u64)| {
            set.trailing_zeros() as usize == piece && ones(set).all(|member| self.sets[member] == set)
        };
        self.sets[..self.count].iter().enumerate().filter(is_first_of_a_smallest).map(|(_, &set)| set)
    }

    /// Once closed: a set of the fewest pieces that can move, and its direction.
    pub fn fewest_movers(&self) -> (u64, i16) {
        let both_ways = (0..self.count).flat_map(|piece| [(self.sets[piece], 1), (self.pushing(piece), -1)]);
        both_ways.min_by_key(|(set, _)| set.count_ones()).expect("there is a piece")
    }

    /// Once closed: every set that can move forwards, but for none and all. There may be exponentially many.
    pub fn every_set(&self) -> impl Iterator<Item = u64> {
        // The pieces that are known to move, and those that are still undecided.
        let mut choices = vec![(0, self.all())];
        let sets = std::iter::from_fn(move || {
            let (mut moving, mut undecided): (u64, u64) = choices.pop()?;
            while let Some(piece) = ones(undecided).next() {
                choices.push((moving, undecided & !self.pushing(piece)));
                moving |= self.sets[piece];
                undecided &= !moving;
            }
            Some(moving)
        });
        sets.filter(|&set| set != 0 && set != self.all())
    }
}
