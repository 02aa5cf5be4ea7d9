//! Counts covers by plain search, for puzzles in which few positions repeat, such as each piece once.
//!
//! A position is two words: which of the next 64 items are covered, and what has been used. For each
//! item and each byte of those words, a table gives the options that the byte allows, as a bit set.
//! A few lookups thus leave exactly the options that fit, and none is tested on its own.

use super::{Cover, Quota};
use crate::collections::ones;
use crate::run::{Progress, Random, Run, Stop};

/// The search recurses once for each option taken.
const MOST_ITEMS: usize = 1024;

/// Smaller positions are padded to this many tables.
const USUAL_WINDOW_BYTES: usize = 3;
const USUAL_PIECE_BYTES: usize = 2;

#[derive(Clone, Copy)]
struct Position {
    item: usize,
    window: u64,
    used: u64,
}

/// Up to 64 options that start at one item.
struct Shelf {
    /// Each option's window, and what it adds to the used word.
    options: Vec<(u64, u64)>,
    /// One for each byte of the window, then one for each byte of the used word.
    tables: Vec<[u64; 256]>,
}

pub(crate) struct Bitboard {
    items: usize,
    shelves: Vec<Vec<Shelf>>,
    window_bytes: usize,
    /// Quotas of one copy are single bits, which the tables test. The others are counters above them.
    required: u64,
    counters: Vec<(Quota, usize)>,
    overflow: u64,
    start: u64,
}

impl Bitboard {
    /// `None` if a position does not fit in two words.
    pub fn new(cover: &Cover) -> Option<Self> {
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
        let window_bytes = (cover.span() - 1).div_ceil(8).max(USUAL_WINDOW_BYTES);

        let masks = |&option: &u32| {
            let items = &cover.options[option as usize];
            let claims =
                cover.claims(option).iter().map(|claim| u64::from(claim.copies) << places[claim.quota as usize]);
            (items.iter().fold(0, |window, item| window | 1 << (item - items[0])), claims.sum())
        };
        let shelf = |options: &[u32]| {
            let options: Vec<(u64, u64)> = options.iter().map(masks).collect();
            let windows = (0..window_bytes).map(|byte| table(options.iter().map(|option| option.0 >> 1 >> (8 * byte))));
            let pieces = (0..singles.div_ceil(8).max(USUAL_PIECE_BYTES))
                .map(|byte| table(options.iter().map(|option| (option.1 & ((1 << singles) - 1)) >> (8 * byte))));
            Shelf { tables: windows.chain(pieces).collect(), options }
        };
        Some(Self {
            items: cover.items,
            shelves: cover.by_first_item().iter().map(|options| options.chunks(64).map(shelf).collect()).collect(),
            window_bytes,
            required: placed()
                .filter(|(quota, _)| quota.max == 1)
                .map(|(quota, place)| (quota.min as u64) << place)
                .sum(),
            overflow: counters.iter().map(|(quota, place)| 1 << (place + quota.bits() - 1)).sum(),
            start: counters.iter().map(|(quota, place)| quota.start() << place).sum(),
            counters,
        })
    }

    fn root(&self) -> Position {
        Position { item: 0, window: 0, used: self.start }
    }

    /// The options of `shelf` that the tables allow.
    #[inline(always)]
    fn fitting(&self, shelf: &Shelf, at: Position) -> u64 {
        let allowed = |tables: &[[u64; 256]], word: u64, all: u64| {
            tables.iter().fold((all, word), |(fit, word), table| (fit & table[word as u8 as usize], word >> 8)).0
        };
        let all = u64::MAX >> (64 - shelf.options.len());
        // Fixed lengths let the compiler unroll the usual case.
        if let (USUAL_WINDOW_BYTES, Ok(tables)) =
            (self.window_bytes, <&[[u64; 256]; USUAL_WINDOW_BYTES + USUAL_PIECE_BYTES]>::try_from(&shelf.tables[..]))
        {
            return allowed(
                &tables[..USUAL_WINDOW_BYTES],
                at.window >> 1,
                allowed(&tables[USUAL_WINDOW_BYTES..], at.used, all),
            );
        }
        let (windows, pieces) = shelf.tables.split_at(self.window_bytes);
        allowed(windows, at.window >> 1, allowed(pieces, at.used, all))
    }

    #[inline(always)]
    fn may_go_on(&self, at: Position) -> bool {
        match self.shelves.get(at.item).map(Vec::as_slice) {
            Some([only]) => self.fitting(only, at) != 0,
            _ => true,
        }
    }

    #[inline(always)]
    fn children(&self, at: Position, mut visit: impl FnMut(Position)) {
        for shelf in self.shelves.get(at.item).into_iter().flatten() {
            for option in ones(self.fitting(shelf, at)) {
                let window = at.window | shelf.options[option].0;
                let used = at.used + shelf.options[option].1;
                if used & self.overflow == 0 {
                    let filled = window.trailing_ones();
                    visit(Position { item: at.item + filled as usize, window: window >> filled, used });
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
        for _ in 0..dives {
            let mut at = self.root();
            let mut width = 1.0;
            loop {
                choices.clear();
                self.children(at, |child| choices.push(child));
                if choices.is_empty() {
                    break;
                }
                at = random.pick(&choices);
                width *= choices.len() as f64;
                total += width;
            }
        }
        total / dives as f64
    }

    /// Reports progress within `span`, the share of some larger job that this count is.
    pub fn count(&self, span: std::ops::Range<f64>, run: &Run) -> Result<u128, Stop> {
        let mut tasks = vec![self.root()];
        let mut total = 0;
        while (1..256).contains(&tasks.len()) {
            for at in std::mem::take(&mut tasks) {
                total += u128::from(self.is_solution(at));
                self.children(at, |child| tasks.push(child));
            }
        }
        let counts = run.map(tasks.iter().enumerate(), |(index, &at)| {
            run.report(Progress::Done(span.start + (span.end - span.start) * index as f64 / tasks.len() as f64));
            let mut counter = Counter { board: self, run, found: 0, nodes: 0, stop: run.check() };
            counter.explore(at);
            counter.stop.map(|()| counter.found)
        });
        counts.into_iter().try_fold(total, |total, count| Ok(total + count?))
    }
}

/// For each value of a byte, the options whose own low byte it does not meet.
fn table(bytes: impl Iterator<Item = u64>) -> [u64; 256] {
    let mut blocked_by = [0u64; 8];
    for (option, byte) in bytes.enumerate() {
        for bit in ones(byte & 0xff) {
            blocked_by[bit] |= 1 << option;
        }
    }
    let mut table = [u64::MAX; 256];
    for (bit, blocked) in blocked_by.into_iter().enumerate() {
        let (known, rest) = table.split_at_mut(1 << bit);
        for (entry, known) in rest.iter_mut().zip(known) {
            *entry = *known & !blocked;
        }
    }
    table
}

struct Counter<'a> {
    board: &'a Bitboard,
    run: &'a Run,
    found: u128,
    nodes: u32,
    stop: Result<(), Stop>,
}

impl Counter<'_> {
    /// Most children are dead ends, so only those with an option that fits are entered.
    fn explore(&mut self, at: Position) {
        self.nodes = self.nodes.wrapping_add(1);
        if self.nodes.is_multiple_of(1 << 14) {
            self.stop = self.run.check();
        }
        let board = self.board;
        if at.item == board.items {
            self.found += u128::from(board.is_solution(at));
        } else if self.stop.is_ok() {
            let mut live = [at; 8];
            let mut count = 0;
            board.children(at, |child| {
                live[count] = child;
                count += usize::from(board.may_go_on(child));
                if count == live.len() {
                    for child in live {
                        self.explore(child);
                    }
                    count = 0;
                }
            });
            for &child in &live[..count] {
                self.explore(child);
            }
        }
    }
}
