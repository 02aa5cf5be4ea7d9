//! Which pieces push which, directly or through others, and the sets that can move without pushing any other.

use fearless_simd::prelude::*;
use fearless_simd::u8x16;
use gridcover_base::collections::ones;

use super::contacts::Contact;

/// The transitive closure of the contacts among up to `N` pieces.
///
/// A [`Contact`] has one bit for each way to push. Taken across all pairs of pieces, one such bit is a directed graph, with
/// an edge from a piece to each that it pushes that way. Bitwise operations close all of these graphs at once.
pub(super) struct Closure<const N: usize> {
    rows: [[Contact; N]; N],
    count: usize,
}

impl<const N: usize> Closure<N> {
    /// By Warshall's algorithm. A piece's entry for itself, and those past the last piece, must have every bit.
    #[inline(always)]
    pub fn of(contacts: &[[Contact; N]; N], count: usize) -> Self {
        let mut rows = *contacts;
        for through in 0..count.min(N) {
            let further = rows[through];
            for row in &mut rows[..count] {
                let reaches = row[through];
                for lane in 0..N {
                    row[lane] |= reaches & further[lane];
                }
            }
        }
        Self { rows, count }
    }

    /// The graphs in which every piece reaches every other, so that no set can move alone.
    #[inline(always)]
    pub fn rigid_graphs(&self) -> Contact {
        let mut common = [Contact::MAX; N];
        for row in &self.rows[..self.count] {
            for lane in 0..N {
                common[lane] &= row[lane];
            }
        }
        common.iter().fold(Contact::MAX, |all, lane| all & lane)
    }

    /// The graph of one `bit`.
    #[inline(always)]
    pub fn pushes<S: Simd>(&self, simd: S, bit: Contact) -> Pushes<N> {
        let mut pushes = Pushes { sets: [0; N], count: self.count };
        let all = pushes.all();
        for (set, row) in pushes.sets.iter_mut().zip(&self.rows[..self.count]) {
            for (index, lanes) in row.chunks_exact(16).enumerate() {
                *set |= (u8x16::from_slice(simd, lanes) & bit).simd_eq(bit).to_bitmask() << (16 * index);
            }
            *set &= all;
        }
        pushes
    }
}

/// For each piece, the set of those that move if it does, itself included.
pub(super) struct Pushes<const N: usize> {
    sets: [u64; N],
    count: usize,
}

impl<const N: usize> Pushes<N> {
    #[inline(always)]
    pub fn all(&self) -> u64 {
        u64::MAX >> (64 - self.count)
    }

    /// The pieces that push `piece`.
    #[inline(always)]
    fn pushing(&self, piece: usize) -> u64 {
        self.sets[..self.count]
            .iter()
            .enumerate()
            .fold(0, |pushing, (other, set)| pushing | (set >> piece & 1) << other)
    }

    /// The sets that can move forwards, and have no part that can alone.
    #[inline(always)]
    pub fn smallest_sets(&self) -> impl Iterator<Item = u64> {
        let is_first_of_a_smallest = |&(piece, &set): &(usize, &u64)| {
            set.trailing_zeros() as usize == piece && ones(set).all(|member| self.sets[member] == set)
        };
        self.sets[..self.count].iter().enumerate().filter(is_first_of_a_smallest).map(|(_, &set)| set)
    }

    /// A set of the fewest pieces that can move, and its direction.
    pub fn fewest_movers(&self) -> (u64, i16) {
        let both_ways = (0..self.count).flat_map(|piece| [(self.sets[piece], 1), (self.pushing(piece), -1)]);
        both_ways.min_by_key(|(set, _)| set.count_ones()).expect("there is a piece")
    }

    /// Every set that can move forwards, but for none and all. There may be exponentially many.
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
