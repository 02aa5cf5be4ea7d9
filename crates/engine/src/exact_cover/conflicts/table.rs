//! The options of one search as bit sets, after those that can be in no cover are struck out.
//!
//! An option is struck out if it conflicts with every option of some item that must be covered. That may leave other
//! items with fewer options, so it goes on until nothing changes. Items with the same options are then one.

use gridcover_base::collections::ones;

use crate::exact_cover::Cover;

/// What the options that are taken leave of the items and the quotas.
pub(super) struct Demands {
    /// The items that must still be covered.
    pub is_open: Vec<bool>,
    pub quotas: Vec<Remaining>,
}

/// How many more options a quota must have, and how many it may.
#[derive(Clone, Copy, Default)]
pub(super) struct Remaining {
    pub owed: u32,
    pub room: u32,
}

/// Sets of options, each of `width` words.
#[derive(Default)]
pub(super) struct Rows {
    pub width: usize,
    pub words: Vec<u64>,
}

impl Rows {
    fn new(rows: usize, width: usize) -> Self {
        Self { width, words: vec![0; rows * width] }
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[u64] {
        &self.words[row * self.width..][..self.width]
    }

    fn insert(&mut self, row: usize, option: usize) {
        self.words[row * self.width + option / 64] |= 1 << (option % 64);
    }
}

#[derive(Default)]
pub(super) struct Table {
    /// The cover's number of each option.
    pub numbers: Vec<u32>,
    /// For each option, those that cannot be taken with it, itself included.
    pub conflicts: Rows,
    /// First the options of each need, which is an item or a quota that takes exactly one. Then those of each counter,
    /// and last every option.
    pub sets: Rows,
    pub needs: usize,
    /// The quotas that have room for several options.
    pub counters: Vec<Remaining>,
    /// Each option's counter, if it has one.
    pub counter_of: Vec<Option<u32>>,
}

impl Table {
    /// `None` if something that must be covered cannot be.
    pub fn reduced(cover: &Cover, numbers: Vec<u32>, demands: &Demands) -> Option<Self> {
        let table = Self::new(cover, numbers, demands);
        let live = table.survivors()?;
        let kept = Vec::from_iter(members(&live).map(|option| table.numbers[option]));
        Some(if kept.len() == table.numbers.len() { table } else { Self::new(cover, kept, demands) })
    }

    fn new(cover: &Cover, numbers: Vec<u32>, demands: &Demands) -> Self {
        let width = numbers.len().div_ceil(64).max(1);
        let mut of_items = Rows::new(cover.items, width);
        let mut of_quotas = Rows::new(cover.quotas.len(), width);
        for (option, &number) in numbers.iter().enumerate() {
            for &item in &cover.options[number as usize] {
                of_items.insert(item as usize, option);
            }
            for claim in cover.claims(number) {
                of_quotas.insert(claim.quota as usize, option);
            }
        }

        let mut conflicts = Rows::new(numbers.len(), width);
        for (row, &number) in conflicts.words.chunks_exact_mut(width).zip(&numbers) {
            let items = cover.options[number as usize].iter().map(|&item| of_items.row(item as usize));
            let quotas = cover.claims(number).iter().map(|claim| claim.quota as usize);
            let last_copies = quotas.filter(|&quota| demands.quotas[quota].room == 1);
            for holders in items.chain(last_copies.map(|quota| of_quotas.row(quota))) {
                for (word, holder) in row.iter_mut().zip(holders) {
                    *word |= holder;
                }
            }
        }

        let open_items = (0..cover.items).filter(|&item| demands.is_open[item]);
        let mut needs = Vec::from_iter(open_items.map(|item| of_items.row(item)));
        let mut counted = Vec::new();
        for (quota, remaining) in demands.quotas.iter().enumerate() {
            if remaining.room > 1 {
                counted.push(quota);
            } else if remaining.owed > 0 {
                needs.push(of_quotas.row(quota));
            }
        }
        // A need with few options is the likeliest to end a position, so it is looked at first.
        needs.sort_by_cached_key(|&row| (row.iter().map(|word| word.count_ones()).sum::<u32>(), row));
        needs.dedup();

        let mut sets = Rows { width, words: needs.concat() };
        let mut counter_of = vec![None; numbers.len()];
        for (counter, &quota) in counted.iter().enumerate() {
            sets.words.extend(of_quotas.row(quota));
            for option in members(of_quotas.row(quota)) {
                counter_of[option] = Some(counter as u32);
            }
        }
        sets.words.extend(std::iter::repeat_n(0, width));
        for option in 0..numbers.len() {
            sets.insert(needs.len() + counted.len(), option);
        }
        let counters = counted.iter().map(|&quota| demands.quotas[quota]).collect();
        Self { numbers, conflicts, sets, needs: needs.len(), counters, counter_of }
    }

    /// The number of the set of every option.
    #[inline(always)]
    pub fn whole_set(&self) -> usize {
        self.needs + self.counters.len()
    }

    /// The options that are left once no more can be struck out. `None` if some need has none.
    fn survivors(&self) -> Option<Vec<u64>> {
        let is_owed = |&set: &usize| set < self.needs || self.counters[set - self.needs].owed > 0;
        let owed = Vec::from_iter((0..self.whole_set()).filter(is_owed));
        let mut live = self.sets.row(self.whole_set()).to_vec();
        let mut blockers = live.clone();
        let mut own = Vec::new();
        // Only a set that has lost options since it was looked at can strike out more.
        let mut sizes_seen = vec![usize::MAX; owed.len()];
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for (&set, size_seen) in owed.iter().zip(&mut sizes_seen) {
                let set = self.sets.row(set);
                let size: u32 = set.iter().zip(&live).map(|(set, live)| (set & live).count_ones()).sum();
                if size == 0 {
                    return None;
                }
                if std::mem::replace(size_seen, size as usize) == size as usize {
                    continue;
                }
                own.clear();
                for index in 0..live.len() {
                    own.extend(ones(live[index] & set[index]).map(|bit| 64 * index + bit));
                    blockers[index] = live[index] & !set[index];
                }
                if self.keep_conflicting_with_all(&mut blockers, &own) {
                    has_changed = true;
                    for (word, blocker) in live.iter_mut().zip(&blockers) {
                        *word &= !blocker;
                    }
                }
            }
        }
        Some(live)
    }

    /// Keeps those of `blockers` that conflict with each of `options`, and tells whether there are any.
    fn keep_conflicting_with_all(&self, blockers: &mut [u64], options: &[usize]) -> bool {
        // Options from both ends of the list lie far apart, so few others conflict with both.
        let from_both_ends = options.iter().zip(options.iter().rev()).flat_map(|(early, late)| [early, late]);
        for &option in from_both_ends.take(options.len()) {
            let mut any = 0;
            for (word, conflicts) in blockers.iter_mut().zip(self.conflicts.row(option)) {
                *word &= conflicts;
                any |= *word;
            }
            if any == 0 {
                return false;
            }
        }
        true
    }
}

fn members(set: &[u64]) -> impl Iterator<Item = usize> {
    set.iter().enumerate().flat_map(|(index, &word)| ones(word).map(move |bit| 64 * index + bit))
}
