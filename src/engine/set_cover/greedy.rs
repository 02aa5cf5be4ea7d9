//! First answers, and their polish against every set of a problem.

use std::collections::BinaryHeap;

use super::problem::{BUDGETED, Problem, prefix_sums};
use crate::run::Run;

/// A quick start chooses among sets with about this many runs in all.
pub(super) const QUICK_RUNS: usize = 1 << 20;

/// Some chosen sets, with what they leave uncovered.
pub(super) struct Selection<'a> {
    problem: &'a Problem,
    pub sets: Vec<u32>,
    depths: Vec<u32>,
    pub covered: u64,
    /// Prefix sums of the uncovered weight, as of the last refresh.
    uncovered: Vec<i64>,
}

impl<'a> Selection<'a> {
    pub fn new(problem: &'a Problem, sets: Vec<u32>) -> Self {
        let depths = problem.depths(sets.iter().copied());
        let covered = problem.weight_of_held(&depths);
        Self { problem, sets, depths, covered, uncovered: Vec::new() }
    }

    fn refresh(&mut self) {
        let weights = self
            .depths
            .iter()
            .zip(&self.problem.weights)
            .map(|(&depth, &weight)| i64::from(weight) * i64::from(depth == 0));
        prefix_sums(weights, &mut self.uncovered);
    }

    /// The weight of the set's elements that just `depth` chosen sets hold.
    fn weight_at(&self, set: u32, depth: u32) -> u64 {
        let mut total = 0;
        for &(start, end) in &self.problem.sets[set as usize] {
            let elements = start as usize..end as usize;
            let pairs = self.problem.weights[elements.clone()].iter().zip(&self.depths[elements]);
            total += pairs.map(|(&weight, &own)| u64::from(if own == depth { weight } else { 0 })).sum::<u64>();
        }
        total
    }

    fn add(&mut self, set: u32) {
        self.covered += self.weight_at(set, 0);
        for &(start, end) in &self.problem.sets[set as usize] {
            for depth in &mut self.depths[start as usize..end as usize] {
                *depth += 1;
            }
        }
        self.sets.push(set);
    }

    fn remove(&mut self, place: usize) -> u32 {
        let set = self.sets.remove(place);
        self.covered -= self.weight_at(set, 1);
        for element in self.problem.elements(set) {
            self.depths[element] -= 1;
        }
        set
    }

    /// Fills the free groups, then adds the most useful sets until `budget` is spent, `need` is covered or the run is over.
    pub fn extend(&mut self, budget: usize, need: u64, run: &Run) {
        let problem = self.problem;
        self.add_greedily(problem.all().filter(|&set| !problem.is_budgeted(set)), None, run);
        self.add_greedily(problem.all().filter(|&set| problem.is_budgeted(set)), Some((budget, need)), run);
    }

    /// As [`Selection::extend`], but sooner: it takes all that it can from the first sets before it looks at more.
    pub fn extend_quickly(&mut self, budget: usize, need: u64, run: &Run) {
        let problem = self.problem;
        self.add_greedily(problem.all().filter(|&set| !problem.is_budgeted(set)), None, run);
        let mut first = 0;
        let mut length = QUICK_RUNS * problem.len() / problem.sets.entries().len().max(1) + 1;
        while first < problem.len() && problem.spent(&self.sets) < budget && self.covered < need && !run.is_over() {
            let end = problem.len().min(first + length);
            let sets = (first as u32..end as u32).filter(|&set| problem.is_budgeted(set));
            self.add_greedily(sets, Some((budget, need)), run);
            first = end;
            length *= 2;
        }
    }

    /// `goal` is the budget and the need, for budgeted `sets`. Gains only fall, so a set is scored again only
    /// when it reaches the top of the queue.
    fn add_greedily(&mut self, sets: impl Iterator<Item = u32>, goal: Option<(usize, u64)>, run: &Run) {
        let problem = self.problem;
        let mut sets = sets.peekable();
        if sets.peek().is_none() || run.is_over() {
            return;
        }
        let mut room = problem.capacities(goal.map_or(usize::MAX, |(budget, _)| budget));
        for &set in &self.sets {
            room[problem.groups[set as usize] as usize] -= 1;
        }
        self.refresh();
        let in_time = sets.take_while(|&set| !set.is_multiple_of(64) || !run.is_over());
        let mut queue: BinaryHeap<(i64, u32)> = in_time.map(|set| (problem.score(set, &self.uncovered), set)).collect();
        // Scoring by the prefix sums is far quicker, but they go stale with each set that is added. They are made
        // again once scoring without them has cost as much as that would.
        let mut spent_since_stale = None;
        while let Some((_, set)) = queue.pop() {
            let is_met = goal.is_some_and(|(_, need)| room[BUDGETED as usize] == 0 || self.covered >= need);
            if is_met || run.is_over() {
                break;
            }
            let group = problem.groups[set as usize] as usize;
            if room[group] == 0 {
                continue;
            }
            if spent_since_stale.take_if(|spent| *spent > self.depths.len()).is_some() {
                self.refresh();
            }
            let gain = match &mut spent_since_stale {
                Some(spent) => {
                    *spent += problem.size(set) + 8 * problem.sets[set as usize].len();
                    self.weight_at(set, 0) as i64
                }
                None => problem.score(set, &self.uncovered),
            };
            if gain > 0 && queue.peek().is_some_and(|&(next, _)| next > gain) {
                queue.push((gain, set));
            } else if gain > 0 {
                self.add(set);
                room[group] -= 1;
                spent_since_stale.get_or_insert(0);
            }
        }
    }

    /// Drops the least useful budgeted sets for as long as `need` stays covered.
    pub fn trim(&mut self, need: u64) {
        let mut sets: Vec<u32> = self.sets.iter().copied().filter(|&set| self.problem.is_budgeted(set)).collect();
        sets.sort_by_cached_key(|&set| self.weight_at(set, 1));
        for set in sets {
            if self.covered - self.weight_at(set, 1) >= need
                && let Some(place) = self.sets.iter().position(|&chosen| chosen == set)
            {
                self.remove(place);
            }
        }
    }

    /// Replaces the longest-standing set by the best of its group, `swaps` times.
    pub fn polish(&mut self, swaps: usize, sizes: &[i64], run: &Run) {
        let problem = self.problem;
        for _ in (0..swaps.min(self.sets.len())).take_while(|_| !run.is_over()) {
            let removed = self.remove(0);
            self.refresh();
            let mut best = (problem.score(removed, &self.uncovered), removed);
            for set in problem.all() {
                if sizes[set as usize] > best.0 && problem.groups[set as usize] == problem.groups[removed as usize] {
                    best = best.max((problem.score(set, &self.uncovered), set));
                }
            }
            self.add(best.1);
        }
    }
}
