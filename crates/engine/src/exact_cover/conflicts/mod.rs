//! Visits covers one by one, on bit sets of options, with a row of conflicts for each.
//!
//! Taking an option is one pass over the words that still hold any, however many items the option has. That suits the
//! few large pieces of a burr. An item that may stay bare is never branched on: it only makes options conflict.
//!
//! Each position branches on the need that has the fewest options. An option that has been tried is barred for its later
//! siblings, so that a quota with several copies can be branched on too, and each cover is still met once. Where nothing
//! more is needed there is a cover, and the search goes on with any further option that fits.
//!
//! The rows take a bit for each pair of options, so there may be at most [`MOST_OPTIONS`].

mod table;

use std::borrow::Borrow;

use fearless_simd::{Level, dispatch};
use gridcover_base::run::{Random, Run};

use super::Cover;
use crate::Halt;
use table::{Demands, Remaining, Table};

/// Their rows take 72 MB.
pub const MOST_OPTIONS: usize = 24_000;

/// The search looks at the run's limits after this many steps.
const STEPS_UNCHECKED: u64 = 1 << 14;

/// Counting the options in this many words takes about as long as the rest of a step.
const WORDS_A_STEP: usize = 64;

/// Whether `cover` is small enough, and each of its options claims at most one copy of one quota.
pub fn suits(cover: &Cover) -> bool {
    cover.options.len() <= MOST_OPTIONS
        && cover.claims.iter().all(|claims| claims.iter().map(|claim| claim.copies).sum::<u32>() <= 1)
}

/// A search that pauses at each cover. It may own its problem or borrow it.
pub struct Search<P> {
    problem: P,
    filler: u32,
    is_required: Vec<bool>,
    /// The fewest items that a cover's options hold, if only so many may stay bare.
    least_covered: usize,
    taken: Vec<u32>,
    level: Level,
    walk: Walk,
}

impl<P: Borrow<Cover>> Search<P> {
    /// An option with the label `filler` has one item, which it leaves bare.
    pub fn new(problem: P, filler: u32) -> Self {
        let cover = problem.borrow();
        let mut is_required = Vec::from_iter((0..cover.items).map(|item| item < cover.required));
        let mut least_covered = 0;
        for option in cover.all().filter(|&option| cover.label(option) == filler) {
            is_required[cover.options[option as usize][0] as usize] = false;
            if let [claim] = cover.claims(option) {
                least_covered = cover.items.saturating_sub(cover.quotas[claim.quota as usize].max);
            }
        }
        let walk = Walk::default();
        Self { problem, filler, is_required, least_covered, taken: Vec::new(), level: Level::new(), walk }
    }

    pub fn problem(&self) -> &P {
        &self.problem
    }

    /// Begins anew, on the covers that hold `taken` and otherwise only `options`. These are tried in their order.
    pub fn start(&mut self, taken: &[u32], options: &[u32]) {
        let cover = self.problem.borrow();
        let remaining = |quota: &super::Quota| Remaining { owed: quota.min as u32, room: quota.max as u32 };
        let mut quotas = Vec::from_iter(cover.quotas.iter().map(remaining));
        let mut is_covered = vec![false; cover.items];
        for &option in taken {
            for &item in &cover.options[option as usize] {
                is_covered[item as usize] = true;
            }
            for claim in cover.claims(option) {
                let quota = &mut quotas[claim.quota as usize];
                *quota = Remaining { owed: quota.owed.saturating_sub(1), room: quota.room - 1 };
            }
        }
        let fits = |&option: &u32| {
            cover.label(option) != self.filler
                && cover.claims(option).iter().all(|claim| quotas[claim.quota as usize].room > 0)
                && cover.options[option as usize].iter().all(|&item| !is_covered[item as usize])
        };
        let fitting = options.iter().copied().filter(fits).collect();
        let is_open = self.is_required.iter().zip(&is_covered).map(|(&required, &covered)| required && !covered);
        let table = Table::reduced(cover, fitting, &Demands { is_open: is_open.collect(), quotas });

        self.taken = taken.to_vec();
        let numbers = table.iter().flat_map(|table| &table.numbers);
        let sizes = numbers.map(|&number| cover.options[number as usize].len()).collect();
        let uncovered = self.least_covered.saturating_sub(is_covered.iter().filter(|&&covered| covered).count());
        self.walk = table.map_or_else(Walk::default, |table| Walk::new(table, sizes, uncovered));
    }

    /// The options that are not struck out at the start.
    pub fn fitting(&self) -> &[u32] {
        &self.walk.table.numbers
    }

    /// The work since the start.
    pub fn steps(&self) -> u64 {
        self.walk.steps
    }

    /// Searches on, and tells whether there was another cover. `budget` limits the steps since the start.
    pub fn find_next(&mut self, budget: u64, run: &Run) -> Result<bool, Halt> {
        loop {
            if self.walk.steps >= self.walk.pause {
                run.check()?;
                if self.walk.steps >= budget {
                    return Err(Halt::Unsuited);
                }
                self.walk.pause = budget.min(self.walk.steps + STEPS_UNCHECKED);
            }
            // Counting bits is several times quicker with the processor's own instruction.
            if let Some(has_found) = dispatch!(self.level, _simd => self.walk.resume()) {
                return Ok(has_found);
            }
        }
    }

    /// Appends the options of the cover that was found last.
    pub fn write_chosen(&mut self, chosen: &mut Vec<u32>) {
        chosen.extend(&self.taken);
        chosen.extend(self.walk.frames.iter().skip(1).map(|frame| self.walk.table.numbers[frame.option]));
    }

    /// The steps that the whole search would take, as one of Knuth's random dives puts it. The search must be at its start.
    pub fn dive(&mut self, random: &mut Random) -> f64 {
        let steps = self.walk.dive(random);
        self.walk.rewind();
        steps
    }
}

/// A word of a set of options that is not zero.
#[derive(Clone, Copy, Default)]
struct Word {
    index: usize,
    bits: u64,
}

/// A position, with the choice of an option from one set.
#[derive(Clone, Copy)]
struct Frame {
    /// The option that led to it. The first position has none.
    option: usize,
    /// Where its options lie among the words, and its open needs among the needs.
    words: [usize; 2],
    needs: [usize; 2],
    set: usize,
    /// The words before this one hold no more of the set.
    next_word: usize,
    /// The items that its options hold.
    covered: usize,
}

#[derive(Default)]
struct Walk {
    table: Table,
    sizes: Vec<usize>,
    least_covered: usize,
    /// Stacks, with each frame's part after its parent's. They are longer than what they hold.
    words: Vec<Word>,
    needs: Vec<u32>,
    frames: Vec<Frame>,
    /// How many options each counter has.
    counts: Vec<u32>,
    is_at_start: bool,
    steps: u64,
    pause: u64,
}

impl Walk {
    fn new(table: Table, sizes: Vec<usize>, least_covered: usize) -> Self {
        Self {
            counts: vec![0; table.counters.len()],
            table,
            sizes,
            least_covered,
            is_at_start: true,
            ..Self::default()
        }
    }

    fn rewind(&mut self) {
        self.is_at_start |= !self.frames.is_empty();
        self.frames.clear();
        self.counts.fill(0);
        self.steps = 0;
    }

    /// Whether there is another cover. `None` if it is time to pause.
    #[inline(always)]
    fn resume(&mut self) -> Option<bool> {
        if std::mem::take(&mut self.is_at_start) && self.enter_first() && self.is_at_a_cover() {
            return Some(true);
        }
        while self.steps < self.pause {
            if self.frames.is_empty() {
                return Some(false);
            }
            match self.next_option() {
                Some(option) if self.enter(option) && self.is_at_a_cover() => return Some(true),
                Some(_) => {}
                None => self.leave(),
            }
        }
        None
    }

    #[inline(always)]
    fn is_at_a_cover(&self) -> bool {
        self.frames
            .last()
            .is_some_and(|frame| frame.set == self.table.whole_set() && frame.covered >= self.least_covered)
    }

    /// Takes the next option to try out of the deepest position.
    #[inline(always)]
    fn next_option(&mut self) -> Option<usize> {
        let frame = self.frames.last_mut()?;
        let set = self.table.sets.row(frame.set);
        for word in &mut self.words[frame.next_word..frame.words[1]] {
            let untried = word.bits & set[word.index];
            if untried != 0 {
                let bit = untried.trailing_zeros() as usize;
                word.bits ^= 1 << bit;
                return Some(64 * word.index + bit);
            }
            frame.next_word += 1;
        }
        None
    }

    /// Tells whether the first position may lead to a cover.
    #[inline(always)]
    fn enter_first(&mut self) -> bool {
        let all = self.table.sets.row(self.table.whole_set());
        self.words = all.iter().enumerate().map(|(index, &bits)| Word { index, bits }).collect();
        self.needs = (0..self.table.needs as u32).collect();
        let words = [0, self.words.len()];
        self.branch(Frame { option: 0, words, needs: [0, self.needs.len()], set: 0, next_word: 0, covered: 0 })
    }

    /// Takes `option`, unless that plainly leads to no cover. Tells whether it did.
    #[inline(always)]
    fn enter(&mut self, option: usize) -> bool {
        let parent = self.frames[self.frames.len() - 1];
        let [first_word, first_need] = [parent.words[1], parent.needs[1]];
        if self.words.len() < 2 * first_word || self.needs.len() < 2 * first_need {
            self.words.resize(self.words.len().max(4 * first_word), Word::default());
            self.needs.resize(self.needs.len().max(4 * first_need), 0);
        }
        let conflicts = self.table.conflicts.row(option);
        let mut used_up = conflicts;
        let counter = self.table.counter_of[option].map(|counter| counter as usize);
        if let Some(counter) = counter {
            self.counts[counter] += 1;
            if self.counts[counter] == self.table.counters[counter].room {
                used_up = self.table.sets.row(self.table.needs + counter);
            }
        }

        let (known, fresh) = self.words.split_at_mut(first_word);
        let mut words = 0;
        for &Word { index, bits } in &known[parent.words[0]..] {
            let bits = bits & !(conflicts[index] | used_up[index]);
            fresh[words] = Word { index, bits };
            words += usize::from(bits != 0);
        }
        let (known, fresh) = self.needs.split_at_mut(first_need);
        let mut needs = 0;
        for &need in &known[parent.needs[0]..] {
            let is_met =
                self.table.sets.words[need as usize * self.table.sets.width + option / 64] >> (option % 64) & 1;
            fresh[needs] = need;
            needs += 1 - is_met as usize;
        }

        self.steps += 1 + (words * needs / WORDS_A_STEP) as u64;
        let has_entered = self.branch(Frame {
            option,
            words: [first_word, first_word + words],
            needs: [first_need, first_need + needs],
            set: 0,
            next_word: first_word,
            covered: parent.covered + self.sizes[option],
        });
        if let Some(counter) = counter.filter(|_| !has_entered) {
            self.counts[counter] -= 1;
        }
        has_entered
    }

    #[inline(always)]
    fn leave(&mut self) {
        let Some(frame) = self.frames.pop() else { return };
        if !self.frames.is_empty()
            && let Some(counter) = self.table.counter_of[frame.option]
        {
            self.counts[counter as usize] -= 1;
        }
    }

    /// How many of the options of `frame` are in `set`.
    #[inline(always)]
    fn options_in(&self, frame: &Frame, set: usize) -> u32 {
        let set = self.table.sets.row(set);
        self.words[frame.words[0]..frame.words[1]].iter().map(|word| (word.bits & set[word.index]).count_ones()).sum()
    }

    /// Makes `frame` the deepest, with the set that has the fewest options, unless some set has too few.
    #[inline(always)]
    fn branch(&mut self, mut frame: Frame) -> bool {
        let mut fewest = u32::MAX;
        frame.set = self.table.whole_set();
        for &need in &self.needs[frame.needs[0]..frame.needs[1]] {
            let options = self.options_in(&frame, need as usize);
            if options == 0 {
                return false;
            }
            if options < fewest {
                frame.set = need as usize;
                fewest = options;
            }
        }
        for (counter, (remaining, &count)) in self.table.counters.iter().zip(&self.counts).enumerate() {
            let owed = remaining.owed.saturating_sub(count);
            if owed == 0 {
                continue;
            }
            let options = self.options_in(&frame, self.table.needs + counter);
            if options < owed {
                return false;
            }
            // The choice is only of the first of the copies, which narrows the search less.
            if options * owed < fewest {
                frame.set = self.table.needs + counter;
                fewest = options * owed;
            }
        }
        self.frames.push(frame);
        true
    }

    fn dive(&mut self, random: &mut Random) -> f64 {
        let mut width = 1.0;
        let mut steps = 1.0;
        let mut is_alive = self.is_at_start && self.enter_first();
        while let Some(&frame) = self.frames.last().filter(|_| is_alive) {
            let choices = self.options_in(&frame, frame.set) as usize;
            if choices == 0 {
                break;
            }
            // The options before the chosen one are barred, as they are in the search.
            let option = (0..=random.below(choices)).filter_map(|_| self.next_option()).last();
            let before = self.steps;
            is_alive = option.is_some_and(|option| self.enter(option));
            width *= choices as f64;
            steps += width * (self.steps - before) as f64;
        }
        steps
    }
}
