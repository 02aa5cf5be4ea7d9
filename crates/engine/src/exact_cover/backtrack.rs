//! Visits covers one by one, always covering the first uncovered item, in bounded memory and with no recursion.
//!
//! A position from which a long search found nothing is remembered, whole and not as a hash, so that
//! other routes to it are cut off. The memory of those is emptied whenever it fills.

use std::borrow::Borrow;

use gridcover_base::collections::Lists;
use gridcover_base::run::Run;
use rustc_hash::FxHashSet;

use super::{Claim, Cover, Verdict};
use crate::Halt;

/// The most words of dead positions that are remembered.
const MEMORY: usize = 1 << 20;

/// A dead position that took no more steps than this to refute is cheaper to refute again than to remember.
const CHEAP_REFUTATION: u64 = 24;

/// A search that pauses at each cover. It may own its problem or borrow it.
pub struct Backtrack<P> {
    problem: P,
    /// For each item, the options whose first item it is, in the order that they are tried.
    starting: Lists<u32>,
    span: usize,
    covered: Vec<u64>,
    /// The copies taken so far, for each quota.
    used: Vec<usize>,
    /// Each frame has an option in `chosen`, except perhaps the deepest.
    frames: Vec<Frame>,
    chosen: Vec<u32>,
    steps: u64,
    found: u64,
    dead: FxHashSet<Vec<u64>>,
    position: Vec<u64>,
}

/// The choice of an option for one item.
struct Frame {
    item: usize,
    tried: usize,
    /// The steps taken and the covers found when this frame began.
    steps: u64,
    found: u64,
}

impl<P: Borrow<Cover>> Backtrack<P> {
    /// Options are tried in rising order of `preference`.
    pub fn new<K: Ord>(problem: P, mut preference: impl FnMut(&P, u32) -> K) -> Self {
        let cover = problem.borrow();
        let mut starting = cover.by_first_item();
        for item in 0..starting.len() {
            starting[item].sort_by_cached_key(|&option| preference(&problem, option));
        }
        Self {
            starting,
            span: cover.span(),
            covered: vec![0; cover.items / 64 + 1],
            used: vec![0; cover.quotas.len()],
            frames: Vec::new(),
            chosen: Vec::new(),
            steps: 0,
            found: 0,
            dead: FxHashSet::default(),
            position: Vec::new(),
            problem,
        }
    }

    /// Options are tried in the order that they were added.
    pub fn in_order(problem: P) -> Self {
        Self::new(problem, |_, _| ())
    }

    pub fn problem(&self) -> &P {
        &self.problem
    }

    /// The options of the cover that was found last.
    pub fn chosen(&self) -> &[u32] {
        &self.chosen
    }

    /// The first cover, within `budget` steps.
    pub fn first(mut self, budget: u64, run: &Run) -> Verdict {
        match self.find_next(budget, run) {
            Ok(true) => Verdict::Found(self.chosen),
            Ok(false) => Verdict::Impossible,
            Err(_) => Verdict::Unknown,
        }
    }

    /// Searches on, and tells whether there was another cover. `budget` limits the steps since the search began.
    pub fn find_next(&mut self, budget: u64, run: &Run) -> Result<bool, Halt> {
        if self.found > 0 {
            run.check()?;
        }
        loop {
            let is_at_the_root = self.steps == 0;
            if !is_at_the_root && !self.take_next_option() {
                return Ok(false);
            }
            self.steps += 1;
            run.check_sometimes(self.steps as usize)?;
            if self.steps > budget {
                return Err(Halt::Unsuited);
            }
            let item = self.first_uncovered(self.frames.last().map_or(0, |frame| frame.item));
            if item < self.problem.borrow().required {
                if !self.is_known_dead(item) {
                    self.frames.push(Frame { item, tried: 0, steps: self.steps, found: self.found });
                }
            } else if self.meets_minimums() {
                self.found += 1;
                return Ok(true);
            }
        }
    }

    /// Moves on to the next option of the deepest frame that has one, and tells whether any has.
    fn take_next_option(&mut self) -> bool {
        while let Some(deepest) = self.frames.len().checked_sub(1) {
            if self.chosen.len() > deepest
                && let Some(option) = self.chosen.pop()
            {
                self.put_back(option);
            }
            let Frame { item, tried, steps, found } = self.frames[deepest];
            let untried = &self.starting[item][tried..];
            if let Some(skipped) = untried.iter().position(|&option| self.fits(option)) {
                let option = untried[skipped];
                self.frames[deepest].tried += skipped + 1;
                self.take(option);
                self.chosen.push(option);
                return true;
            }
            let is_dead = self.found == found;
            if is_dead && self.steps - steps > CHEAP_REFUTATION {
                self.remember_dead(item);
            }
            self.frames.pop();
        }
        false
    }

    fn meets_minimums(&self) -> bool {
        self.problem.borrow().quotas.iter().zip(&self.used).all(|(quota, &used)| used >= quota.min)
    }

    fn first_uncovered(&self, from: usize) -> usize {
        let word = from / 64 + self.covered[from / 64..].iter().take_while(|&&word| word == u64::MAX).count();
        64 * word + self.covered[word].trailing_ones() as usize
    }

    fn fits(&self, option: u32) -> bool {
        let cover = self.problem.borrow();
        let is_bare = |&item: &u32| self.covered[item as usize / 64] >> (item % 64) & 1 == 0;
        let has_room = |claim: &Claim| {
            let quota = claim.quota as usize;
            self.used[quota] + claim.copies as usize <= cover.quotas[quota].max
        };
        // The first item is the frame's own, which is bare.
        cover.options[option as usize][1..].iter().all(is_bare) && cover.claims(option).iter().all(has_room)
    }

    fn take(&mut self, option: u32) {
        let cover = self.problem.borrow();
        for &item in &cover.options[option as usize] {
            self.covered[item as usize / 64] |= 1 << (item % 64);
        }
        for claim in cover.claims(option) {
            self.used[claim.quota as usize] += claim.copies as usize;
        }
    }

    fn put_back(&mut self, option: u32) {
        let cover = self.problem.borrow();
        for &item in &cover.options[option as usize] {
            self.covered[item as usize / 64] &= !(1 << (item % 64));
        }
        for claim in cover.claims(option) {
            self.used[claim.quota as usize] -= claim.copies as usize;
        }
    }

    /// Everything that the rest of the search depends on.
    fn describe(&mut self, item: usize) {
        self.position.clear();
        self.position.push(item as u64);
        self.position.extend(self.covered[item / 64..].iter().take(self.span / 64 + 2));
        self.position.extend(self.used.iter().map(|&used| used as u64));
    }

    fn is_known_dead(&mut self, item: usize) -> bool {
        if self.dead.is_empty() {
            return false;
        }
        self.describe(item);
        self.dead.contains(&self.position)
    }

    fn remember_dead(&mut self, item: usize) {
        self.describe(item);
        if self.dead.len() * (self.position.len() + 6) > MEMORY {
            self.dead.clear();
        }
        self.dead.insert(self.position.clone());
    }
}
