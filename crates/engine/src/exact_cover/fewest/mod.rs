//! Visits covers one by one, always branching on the item that has the fewest options left.
//!
//! Cells and quotas are both items here. That rule finds a dead end early wherever it lies, which matters in space and
//! with a set of distinct pieces. The first few choices are made on lists of options' numbers. Nearly all positions
//! come after them, and belong to the [`endgame`].

mod balance;
mod endgame;
pub mod restarts;
mod words;

use std::borrow::Borrow;
use std::ops::Range;

use gridcover_base::run::{Random, Run};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Cover;
use crate::Halt;
use balance::Balance;
use endgame::{Demand, Endgame, MOST_ITEMS, Step};

/// The endgame looks at the run's limits after this many steps.
const STEPS_UNCHECKED: u64 = 1 << 14;

/// Sifting this many options before the endgame takes about as long as a step within it.
const OPTIONS_A_STEP: usize = 8;

/// A search that pauses at each cover. It may own its problem or borrow it.
pub struct Search<P> {
    problem: P,
    /// For each item of the cover, and then for each quota.
    demands: Vec<Demand>,
    balance: Option<Balance>,
    /// Each frame's options and then its choices, end to end.
    lists: Vec<u32>,
    frames: Vec<Frame>,
    /// The options that were taken before the endgame.
    taken: Vec<u32>,
    /// The options of a position that has been reached, but not yet looked at.
    reached: Option<Range<usize>>,
    counts: Vec<u32>,
    steps: u64,
    endgame: Endgame,
    can_use_endgame: bool,
    /// The endgame's options as words, and as numbers. Both are empty while there is no endgame.
    words: Vec<u64>,
    numbers: Range<usize>,
    /// Filled at an endgame's first cover.
    number_of_word: FxHashMap<u64, u32>,
}

/// The choice of an option for one item.
struct Frame {
    options: Range<usize>,
    untried: Range<usize>,
    /// How many options were taken above it.
    depth: usize,
}

/// What a position calls for.
enum NextStep {
    Covered,
    Dead,
    Choice { item: usize },
}

impl<P: Borrow<Cover>> Search<P> {
    /// It has nothing to find until it is [started](Search::start).
    pub fn new(problem: P) -> Self {
        Self {
            demands: Vec::new(),
            balance: Balance::of(problem.borrow()),
            lists: Vec::new(),
            frames: Vec::new(),
            taken: Vec::new(),
            reached: None,
            counts: Vec::new(),
            steps: 0,
            endgame: Endgame::new(),
            can_use_endgame: can_be_words(problem.borrow()),
            words: Vec::new(),
            numbers: 0..0,
            number_of_word: FxHashMap::default(),
            problem,
        }
    }

    pub fn problem(&self) -> &P {
        &self.problem
    }

    /// Begins anew, on the covers that hold `taken` and otherwise only `options`. These are tried in their order.
    pub fn start(&mut self, taken: &[u32], options: &[u32]) {
        let cover = self.problem.borrow();
        self.demands.clear();
        self.demands.extend((0..cover.items).map(|item| Demand { owed: u32::from(item < cover.required), room: 1 }));
        self.demands.extend(cover.quotas.iter().map(|quota| Demand { owed: quota.min as u32, room: quota.max as u32 }));
        self.frames.clear();
        self.taken.clear();
        self.words.clear();
        for &option in taken {
            self.take(option);
        }
        self.lists.clear();
        self.lists.extend(options);
        self.reached = Some(self.sift(0..options.len()));
        self.steps = 0;
    }

    /// The options that fit at the start, until the search moves on.
    pub fn fitting(&self) -> &[u32] {
        &self.lists[self.reached.clone().unwrap_or_default()]
    }

    /// The work since the start.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Searches on, and tells whether there was another cover. `budget` limits the steps since the start.
    pub fn find_next(&mut self, budget: u64, run: &Run) -> Result<bool, Halt> {
        loop {
            run.check()?;
            if self.steps >= budget {
                return Err(Halt::Unsuited);
            }
            if !self.words.is_empty() {
                let pause = budget.min(self.steps + STEPS_UNCHECKED);
                match self.endgame.resume(&mut self.steps, pause) {
                    Step::Found => return Ok(true),
                    Step::Paused => continue,
                    Step::Exhausted => self.words.clear(),
                }
            }
            let Some(options) = self.reached.take().or_else(|| self.take_next_option()) else { return Ok(false) };
            match self.next_step(options.clone()) {
                NextStep::Covered => return Ok(true),
                NextStep::Dead => {}
                NextStep::Choice { .. } if self.suits_endgame() => self.start_endgame(options),
                NextStep::Choice { item } => {
                    let untried = self.choices(options.clone(), item);
                    self.frames.push(Frame { options, untried, depth: self.taken.len() });
                }
            }
        }
    }

    /// Appends the options of the cover that was found last.
    pub fn write_chosen(&mut self, chosen: &mut Vec<u32>) {
        chosen.extend(&self.taken);
        if !self.words.is_empty() {
            if self.number_of_word.is_empty() {
                let numbers = &self.lists[self.numbers.clone()];
                self.number_of_word.extend(self.words.iter().copied().zip(numbers.iter().copied()));
            }
            chosen.extend(self.endgame.chosen().map(|word| self.number_of_word[&word]));
        }
    }

    /// The steps that the whole search would take, as one of Knuth's random dives puts it. It must be started again.
    pub fn dive(&mut self, random: &mut Random) -> f64 {
        let mut options = self.reached.take().unwrap_or_default();
        let mut width = 1.0;
        let mut steps = 1.0;
        while let NextStep::Choice { item } = self.next_step(options.clone()) {
            let choices = self.choices(options.clone(), item);
            let steps_a_choice = if self.suits_endgame() { 1 } else { 1 + options.len() / OPTIONS_A_STEP };
            width *= choices.len() as f64;
            steps += width * steps_a_choice as f64;
            self.take(random.pick(&self.lists[choices]));
            options = self.sift(options);
        }
        steps
    }

    /// Moves on to the next choice of the deepest frame that has one, and gives the options that fit there.
    fn take_next_option(&mut self) -> Option<Range<usize>> {
        while self.frames.last()?.untried.is_empty() {
            self.frames.pop();
        }
        let frame = self.frames.last_mut()?;
        let option = self.lists[frame.untried.next()?];
        let options = frame.options.clone();
        let depth = frame.depth;
        self.lists.truncate(frame.untried.end);
        while self.taken.len() > depth {
            self.put_back_last();
        }
        self.take(option);
        Some(self.sift(options))
    }

    fn take(&mut self, option: u32) {
        for (item, copies) in entries(self.problem.borrow(), option) {
            let demand = &mut self.demands[item];
            demand.room -= copies;
            demand.owed = demand.owed.saturating_sub(copies);
        }
        self.taken.push(option);
    }

    fn put_back_last(&mut self) {
        let cover = self.problem.borrow();
        let Some(option) = self.taken.pop() else { return };
        for (item, copies) in entries(cover, option) {
            let spare = match item.checked_sub(cover.items) {
                Some(quota) => (cover.quotas[quota].max - cover.quotas[quota].min) as u32,
                None => u32::from(item >= cover.required),
            };
            let demand = &mut self.demands[item];
            demand.room += copies;
            demand.owed = demand.room.saturating_sub(spare);
        }
    }

    /// Lists those of `options` that fit.
    fn sift(&mut self, options: Range<usize>) -> Range<usize> {
        let cover = self.problem.borrow();
        let start = self.lists.len();
        self.steps += 1 + (options.len() / OPTIONS_A_STEP) as u64;
        self.lists.extend_from_within(options);
        let mut end = start;
        for place in start..self.lists.len() {
            let option = self.lists[place];
            // Whether an option fits is too hard to predict for a branch.
            let fits =
                entries(cover, option).fold(true, |fits, (item, copies)| fits & (self.demands[item].room >= copies));
            self.lists[end] = option;
            end += usize::from(fits);
        }
        self.lists.truncate(end);
        start..end
    }

    fn next_step(&mut self, options: Range<usize>) -> NextStep {
        let cover = self.problem.borrow();
        if self.balance.as_ref().is_some_and(|balance| balance.is_lost(cover, &self.demands)) {
            return NextStep::Dead;
        }
        self.counts.clear();
        self.counts.resize(self.demands.len(), 0);
        for &option in &self.lists[options] {
            for &item in &cover.options[option as usize] {
                self.counts[item as usize] += 1;
            }
            for claim in cover.claims(option) {
                self.counts[cover.items + claim.quota as usize] += 1;
            }
        }
        let mut next_step = NextStep::Covered;
        let mut fewest = u32::MAX;
        for (item, (demand, &count)) in self.demands.iter().zip(&self.counts).enumerate() {
            if demand.owed > 0 && count == 0 {
                return NextStep::Dead;
            }
            // An item with room for several options would not part the covers among its choices.
            if demand.owed > 0 && demand.room == 1 && count < fewest {
                next_step = NextStep::Choice { item };
                fewest = count;
            }
        }
        next_step
    }

    /// Lists those of `options` that hold `item`.
    fn choices(&mut self, options: Range<usize>, item: usize) -> Range<usize> {
        let start = self.lists.len();
        for place in options {
            let option = self.lists[place];
            if entries(self.problem.borrow(), option).any(|(held, _)| held == item) {
                self.lists.push(option);
            }
        }
        start..self.lists.len()
    }

    fn suits_endgame(&self) -> bool {
        self.can_use_endgame && self.counts.iter().filter(|&&count| count > 0).count() <= MOST_ITEMS
    }

    /// Gives a bit to each item that some option still holds.
    fn start_endgame(&mut self, options: Range<usize>) {
        let mut bits = vec![0u64; self.demands.len()];
        let mut demands = Vec::with_capacity(MOST_ITEMS);
        for item in (0..bits.len()).filter(|&item| self.counts[item] > 0) {
            bits[item] = 1 << demands.len();
            demands.push(self.demands[item]);
        }
        let cover = self.problem.borrow();
        let word = |&option: &u32| entries(cover, option).fold(0, |word, (item, _)| word | bits[item]);
        self.words.extend(self.lists[options.clone()].iter().map(word));
        self.numbers = options;
        self.number_of_word.clear();
        self.endgame.start(&demands, &self.words);
    }
}

/// Each item that `option` holds, quotas included, and how much of its room it takes.
#[inline(always)]
fn entries(cover: &Cover, option: u32) -> impl Iterator<Item = (usize, u32)> {
    let items = cover.options[option as usize].iter().map(|&item| (item as usize, 1));
    items.chain(cover.claims(option).iter().map(|claim| (cover.items + claim.quota as usize, claim.copies)))
}

/// Whether a bit for each item tells all about an option, and tells it from every other.
fn can_be_words(cover: &Cover) -> bool {
    let mut seen = FxHashSet::default();
    cover.claims.entries().iter().all(|claim| claim.copies == 1) && cover.options.iter().all(|items| seen.insert(items))
}
