//! Counts covers by plain search, for puzzles in which few positions repeat, such as each piece once.
//!
//! A position is two words: which of the next 64 items are covered, and what has been used. For each
//! item and each byte of those words, a table gives the options that the byte allows, as a bit set.
//! A few lookups thus leave exactly the options that fit, and none is tested on its own.

mod count;
mod option_table;

use gridcover_base::collections::ones;
use gridcover_base::run::Random;

use super::prune::stranding;
use super::{Cover, Quota};
use option_table::{OptionTable, Position};

/// Their tables would no longer stay in any cache.
const MOST_ITEMS: usize = 1024;

pub struct Bitboard {
    items: usize,
    /// The first of each item.
    option_tables: Vec<OptionTable>,
    /// Quotas of one copy are single bits, which the tables test. The others are counters above them.
    required: u64,
    counters: Vec<(Quota, usize)>,
    overflow: u64,
    /// Where the search starts, each with how many covers one of its own stands for.
    roots: Vec<(Position, usize)>,
}

impl Bitboard {
    /// `None` if a position does not fit in two words.
    pub fn new(cover: &Cover) -> Option<Self> {
        Self::pinned(cover, None)
    }

    /// With `pins`, it counts only the covers with one of those options, each as many times as its weight.
    pub fn pinned(cover: &Cover, pins: Option<&[(u32, usize)]>) -> Option<Self> {
        let singles = cover.quotas.iter().filter(|quota| quota.max == 1).count();
        let mut next_single = 0;
        let mut next_counter = singles;
        let place = |quota: &Quota| {
            let (next, bits) = if quota.max == 1 { (&mut next_single, 1) } else { (&mut next_counter, quota.bits()) };
            std::mem::replace(next, *next + bits)
        };
        let places: Vec<usize> = cover.quotas.iter().map(place).collect();
        if cover.items > MOST_ITEMS || cover.span() > 63 || next_counter > 63 {
            return None;
        }
        let placed = || cover.quotas.iter().copied().zip(places.iter().copied());
        let counters: Vec<_> = placed().filter(|(quota, _)| quota.max != 1).collect();

        let masks = |&option: &u32| {
            let items = &cover.options[option as usize];
            let claims =
                cover.claims(option).iter().map(|claim| u64::from(claim.copies) << places[claim.quota as usize]);
            (items.iter().fold(0, |window, item| window | 1 << (item - items[0])), claims.sum())
        };
        let is_stranding = stranding(cover);
        let option_table = |options: &[u32]| {
            let useful = options.iter().filter(|&&option| !is_stranding[option as usize]);
            OptionTable::new(&Vec::from_iter(useful.map(masks)), (1 << singles) - 1)
        };
        let start =
            Position { item: 0, window: 0, used: counters.iter().map(|(quota, place)| quota.start() << place).sum() };
        let root = |&(option, weight): &(u32, usize)| {
            let items = &cover.options[option as usize];
            let (window, used) = masks(&option);
            (items[items.len() - 1] < 63).then(|| (start.after(window << items[0], used), weight))
        };
        let roots = pins.map_or(Some(vec![(start, 1)]), |pins| pins.iter().map(root).collect())?;
        Some(Self {
            roots,
            items: cover.items,
            option_tables: cover.by_first_item().iter().map(option_table).collect(),
            required: placed()
                .filter(|(quota, _)| quota.max == 1)
                .map(|(quota, place)| (quota.min as u64) << place)
                .sum(),
            overflow: counters.iter().map(|(quota, place)| 1 << (place + quota.bits() - 1)).sum(),
            counters,
        })
    }

    fn tables_at(&self, at: Position) -> impl Iterator<Item = &OptionTable> {
        self.option_tables.get(at.item).into_iter().flat_map(OptionTable::with_later)
    }

    fn may_go_on(&self, at: Position) -> bool {
        at.item == self.items || self.tables_at(at).any(|option_table| option_table.fitting(at) != 0)
    }

    fn children(&self, at: Position, mut visit: impl FnMut(Position)) {
        for option_table in self.tables_at(at) {
            for option in ones(option_table.fitting(at)) {
                let (window, used) = option_table.options[option];
                let child = at.after(window, used);
                if child.used & self.overflow == 0 {
                    visit(child);
                }
            }
        }
    }

    fn is_solution(&self, at: Position) -> bool {
        at.item == self.items
            && at.used & self.required == self.required
            && self.counters.iter().all(|&(quota, place)| quota.is_met(at.used >> place))
    }

    /// The size of the search tree, by Knuth's random dives.
    pub fn estimate(&self, dives: usize) -> f64 {
        let mut random = Random::new(0, 0);
        let mut total = 0.0;
        let mut choices = Vec::new();
        for &(mut at, _) in self.roots.iter().cycle().take(dives) {
            let mut width = self.roots.len() as f64;
            loop {
                choices.clear();
                self.children(at, |child| choices.push(child));
                total += width * choices.len() as f64;
                choices.retain(|&child| self.may_go_on(child));
                if choices.is_empty() {
                    break;
                }
                at = random.pick(&choices);
                width *= choices.len() as f64;
            }
        }
        total / dives as f64
    }
}
