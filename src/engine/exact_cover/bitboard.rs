//! Counts covers by plain search, for puzzles in which few positions repeat, such as each piece once.
//!
//! A position is two words: which of the next 64 items are covered, and what has been used. For each
//! item and each byte of those words, a table gives the options that the byte allows, as a bit set.
//! A few lookups thus leave exactly the options that fit, and none is tested on its own.

use super::{Cover, Quota};
use crate::collections::ones;
use crate::run::{Progress, Random, Run, Stop};

/// Their tables would no longer stay in any cache.
const MOST_ITEMS: usize = 1024;

/// This many branchings are taken on together.
const BATCH: usize = 128;

/// Every shelf has tables for this many bytes of each word. Most need no more.
const USUAL_WINDOW_BYTES: usize = 3;
const USUAL_PIECE_BYTES: usize = 2;

/// For each value of a byte, the options that it allows.
type Table = [u64; 256];

#[derive(Clone, Copy)]
struct Position {
    item: usize,
    window: u64,
    used: u64,
}

impl Position {
    #[inline(always)]
    fn after(self, window: u64, used: u64) -> Self {
        let window = self.window | window;
        let filled = window.trailing_ones();
        Self { item: self.item + filled as usize, window: window >> filled, used: self.used + used }
    }
}

/// Up to 64 options that start at one item.
struct Shelf {
    /// Each option's window, and what it adds to the used word.
    options: [(u64, u64); 64],
    /// For the window past its first bit, and for the used word.
    window_tables: [Table; USUAL_WINDOW_BYTES],
    piece_tables: [Table; USUAL_PIECE_BYTES],
    /// For later bytes, each with its first bit in the two words end to end.
    further_tables: Vec<(usize, Table)>,
    /// With the item's next 64 options.
    next: Option<Box<Self>>,
}

impl Shelf {
    /// Only the `singles` bits of the used word are tested.
    fn new(options: &[(u64, u64)], singles: u64) -> Self {
        let (own, rest) = options.split_at(options.len().min(64));
        let words: Vec<u128> =
            own.iter().map(|&(window, used)| u128::from(used & singles) << 64 | u128::from(window >> 1)).collect();
        let table_at = |bit: usize| table(words.iter().map(|word| (word >> bit) as u8));
        let further = (USUAL_WINDOW_BYTES..8).chain(8 + USUAL_PIECE_BYTES..16).map(|byte| 8 * byte);
        let further = further.filter(|bit| words.iter().any(|word| (word >> bit) as u8 != 0));
        Self {
            options: std::array::from_fn(|option| own.get(option).copied().unwrap_or_default()),
            window_tables: std::array::from_fn(|byte| table_at(8 * byte)),
            piece_tables: std::array::from_fn(|byte| table_at(64 + 8 * byte)),
            further_tables: further.map(|bit| (bit, table_at(bit))).collect(),
            next: (!rest.is_empty()).then(|| Box::new(Self::new(rest, singles))),
        }
    }

    fn with_later(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |shelf| shelf.next.as_deref())
    }

    /// The options that the tables allow.
    #[inline(always)]
    fn fitting(&self, at: Position) -> u64 {
        let allowed = |tables: &[Table], word: u64| {
            tables.iter().zip(word.to_le_bytes()).fold(u64::MAX, |fit, (table, byte)| fit & table[usize::from(byte)])
        };
        let usual = allowed(&self.window_tables, at.window >> 1) & allowed(&self.piece_tables, at.used);
        if self.further_tables.is_empty() { usual } else { usual & self.fitting_further(at) }
    }

    #[inline(never)]
    fn fitting_further(&self, at: Position) -> u64 {
        let words = u128::from(at.used) << 64 | u128::from(at.window >> 1);
        self.further_tables.iter().fold(u64::MAX, |fit, (bit, table)| fit & table[usize::from((words >> bit) as u8)])
    }
}

/// A position, with the options of one shelf that fit it and have not been tried.
#[derive(Clone, Copy)]
struct Branching<'a> {
    at: Position,
    shelf: &'a Shelf,
    untried: u64,
}

impl<'a> Branching<'a> {
    #[inline(always)]
    fn new(shelf: &'a Shelf, at: Position) -> Self {
        Self { at, shelf, untried: shelf.fitting(at) }
    }
}

pub(crate) struct Bitboard {
    items: usize,
    /// The first of each item.
    shelves: Vec<Shelf>,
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
        let shelf = |options: &[u32]| Shelf::new(&Vec::from_iter(options.iter().map(masks)), (1 << singles) - 1);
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
            shelves: cover.by_first_item().iter().map(shelf).collect(),
            required: placed()
                .filter(|(quota, _)| quota.max == 1)
                .map(|(quota, place)| (quota.min as u64) << place)
                .sum(),
            overflow: counters.iter().map(|(quota, place)| 1 << (place + quota.bits() - 1)).sum(),
            counters,
        })
    }

    fn shelves_at(&self, at: Position) -> impl Iterator<Item = &Shelf> {
        self.shelves.get(at.item).into_iter().flat_map(Shelf::with_later)
    }

    fn may_go_on(&self, at: Position) -> bool {
        at.item == self.items || self.shelves_at(at).any(|shelf| shelf.fitting(at) != 0)
    }

    fn children(&self, at: Position, mut visit: impl FnMut(Position)) {
        for shelf in self.shelves_at(at) {
            for option in ones(shelf.fitting(at)) {
                let (window, used) = shelf.options[option];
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

    pub fn count(&self, run: &Run) -> Result<u128, Stop> {
        let mut tasks = self.roots.clone();
        let mut total = 0;
        while (1..64 * run.thread_count()).contains(&tasks.len()) {
            for (at, weight) in std::mem::take(&mut tasks) {
                total += u128::from(self.is_solution(at)) * weight as u128;
                self.children(at, |child| tasks.extend(self.may_go_on(child).then_some((child, weight))));
            }
        }
        let counts = run.map(tasks.iter().enumerate(), |(index, &(at, weight))| {
            run.report(Progress::Done(index as f64 / tasks.len() as f64));
            Ok(self.count_from(at, run)? * weight as u128)
        });
        counts.into_iter().try_fold(total, |total, count| Ok(total + count?))
    }

    /// Whether a child lives is past predicting. So a batch of branchings each take their next option, and are pushed
    /// back with their children, by arithmetic alone. Those of one batch do not wait for each other.
    fn count_from(&self, root: Position, run: &Run) -> Result<u128, Stop> {
        let mut stack: Vec<Branching> = self.shelves_at(root).map(|shelf| Branching::new(shelf, root)).collect();
        stack.retain(|open| open.untried != 0);
        let Some(&filler) = stack.first() else { return Ok(self.is_solution(root).into()) };
        let room = BATCH * (1 + self.shelves.iter().map(|shelf| shelf.with_later().count()).max().unwrap_or(0));
        let mut height = stack.len();
        let mut batch = Vec::with_capacity(BATCH);
        let mut found = 0;
        let mut batches = 0;
        while height > 0 {
            run.check_sometimes(batches)?;
            batches += 1;
            batch.clear();
            batch.extend(&stack[height.saturating_sub(BATCH)..height]);
            height -= batch.len();
            stack.resize(stack.len().max(height + room), filler);
            let (pushed, solutions) = self.step(&batch, &mut stack[height..]);
            height += pushed;
            found += solutions as u128;
        }
        Ok(found)
    }

    /// Returns how many branchings it has put at the start of `pushed`, and how many covers it met.
    #[inline(never)]
    fn step<'a>(&'a self, batch: &[Branching<'a>], pushed: &mut [Branching<'a>]) -> (usize, usize) {
        let mut height = 0;
        let mut solutions = 0;
        for &Branching { at, shelf, untried } in batch {
            let (window, used) = shelf.options[untried.trailing_zeros() as usize % 64];
            let untried = untried & (untried - 1);
            pushed[height] = Branching { at, shelf, untried };
            height += usize::from(untried != 0);
            let child = at.after(window, used);
            let is_within_quotas = child.used & self.overflow == 0;
            let Some(first) = self.shelves.get(child.item) else {
                solutions += usize::from(is_within_quotas && self.is_solution(child));
                continue;
            };
            for shelf in first.with_later() {
                let next = Branching::new(shelf, child);
                pushed[height] = next;
                height += usize::from((next.untried != 0) & is_within_quotas);
            }
        }
        (height, solutions)
    }
}

/// From each option's own byte.
fn table(bytes: impl Iterator<Item = u8>) -> Table {
    let mut all = 0;
    let mut blocked_by = [0u64; 8];
    for (option, byte) in bytes.enumerate() {
        all |= 1 << option;
        for bit in ones(byte.into()) {
            blocked_by[bit] |= 1 << option;
        }
    }
    let mut table = [all; 256];
    for (bit, blocked) in blocked_by.into_iter().enumerate() {
        let (known, rest) = table.split_at_mut(1 << bit);
        for (entry, known) in rest.iter_mut().zip(known) {
            *entry = *known & !blocked;
        }
    }
    table
}
