//! First answers, and their polish against every set of a problem.

use std::collections::BinaryHeap;

use super::problem::{BUDGETED, Problem, prefix_sums};
use crate::run::Run;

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
        Self {
            problem,
            depths: problem.depths(sets.iter().copied()),
            covered: problem.covered(&sets),
            sets,
            uncovered: Vec::new(),
        }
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
        self.problem
            .elements(set)
            .map(|element| u64::from(self.problem.weights[element]) * u64::from(self.depths[element] == depth))
            .sum()
    }

    fn add(&mut self, set: u32) {
        self.covered += self.weight_at(set, 0);
        self.problem.elements(set).for_each(|element| self.depths[element] += 1);
        self.sets.push(set);
    }

    fn remove(&mut self, place: usize) -> u32 {
        let set = self.sets.remove(place);
        self.covered -= self.weight_at(set, 1);
        self.problem.elements(set).for_each(|element| self.depths[element] -= 1);
        set
    }

    /// Fills the free groups, then adds the most useful sets until `budget` is spent or `need` is covered.
    /// Gains only fall, so a set is scored again only when it reaches the top of the queue.
    pub fn extend(&mut self, budget: usize, need: u64, run: &Run) {
        let problem = self.problem;
        let mut room = problem.capacities(budget);
        self.sets.iter().for_each(|&set| room[problem.groups[set as usize] as usize] -= 1);
        for is_budgeted in [false, true] {
            self.refresh();
            let eligible = problem.all().filter(|&set| problem.is_budgeted(set) == is_budgeted);
            let mut queue: BinaryHeap<(i64, u32)> =
                eligible.map(|set| (problem.score(set, &self.uncovered), set)).collect();
            let mut is_fresh = true;
            while let Some((_, set)) = queue.pop() {
                if is_budgeted && (room[BUDGETED as usize] == 0 || self.covered >= need) {
                    break;
                }
                let group = problem.groups[set as usize] as usize;
                if room[group] == 0 {
                    continue;
                }
                let gain = if is_fresh { problem.score(set, &self.uncovered) } else { self.weight_at(set, 0) as i64 };
                // Once the run is over, nearly the best will do.
                let slack = if !is_fresh && run.is_over() { 2 } else { 1 };
                if gain > 0 && queue.peek().is_some_and(|&(next, _)| next > slack * gain) {
                    queue.push((gain, set));
                    if !is_fresh && slack == 1 {
                        self.refresh();
                        is_fresh = true;
                    }
                } else if gain > 0 {
                    self.add(set);
                    (room[group], is_fresh) = (room[group] - 1, false);
                }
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
