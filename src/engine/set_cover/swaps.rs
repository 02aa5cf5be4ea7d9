//! Annealing that swaps one set for another.
//!
//! Every set's gain is kept current. A change reaches the sets either through each element's list of
//! holders or through prefix sums, whichever is less work.

use super::problem::{Problem, prefix_sums};
use crate::collections::Lists;
use crate::run::{Random, Run};

/// Lists of holders are kept only for a problem with at most this many entries.
pub(super) const MOST_HOLDERS: usize = 6_000_000;

pub(super) struct Swaps<'a> {
    problem: &'a Problem,
    holders: Option<Lists<u32>>,
    chosen: Vec<u32>,
    depths: Vec<u32>,
    weights: Vec<i64>,
    /// The uncovered weight in each set.
    gains: Vec<i64>,
    uncovered: i64,
    changed: Vec<u32>,
    sums: Vec<i64>,
    work: usize,
}

impl<'a> Swaps<'a> {
    pub fn new(problem: &'a Problem, chosen: Vec<u32>, run: &Run) -> Self {
        let (depths, mut sums) = (problem.depths(chosen.iter().copied()), Vec::new());
        let weights: Vec<i64> = problem.weights.iter().map(|&weight| i64::from(weight)).collect();
        prefix_sums(weights.iter().zip(&depths).map(|(&weight, &depth)| weight * i64::from(depth == 0)), &mut sums);
        Self {
            holders: (problem.entries() <= MOST_HOLDERS && run.afford(0, 12 * problem.entries()).is_ok())
                .then(|| problem.holders()),
            gains: problem.all().map(|set| problem.score(set, &sums)).collect(),
            uncovered: sums[weights.len()],
            changed: Vec::new(),
            work: 0,
            problem,
            chosen,
            depths,
            weights,
            sums,
        }
    }

    /// Counts `set` in or out of the depths, and notes the elements that this covers or uncovers.
    fn shift_depths(&mut self, set: u32, is_added: bool) {
        self.changed.clear();
        for &(start, end) in &self.problem.sets[set as usize] {
            for (depth, element) in self.depths[start as usize..end as usize].iter_mut().zip(start..) {
                *depth = if is_added { *depth + 1 } else { *depth - 1 };
                if *depth == u32::from(is_added) {
                    self.changed.push(element);
                }
            }
            self.work += 2 * (end - start) as usize + 8;
        }
    }

    fn toggle(&mut self, set: u32, is_added: bool) {
        self.shift_depths(set, is_added);
        let (Some(&first), Some(&last)) = (self.changed.first(), self.changed.last()) else { return };
        let (sign, weights) = (if is_added { -1 } else { 1 }, &self.weights);
        self.uncovered += sign * self.changed.iter().map(|&element| weights[element as usize]).sum::<i64>();
        let by_sums = 2 * (last - first) as usize + 2 * self.problem.len() + self.problem.sets.entries().len();
        let by_holders = |holders: &Lists<u32>| {
            self.changed.iter().map(|&element| holders[element as usize].len() + 8).sum::<usize>()
        };
        if let Some((holders, work)) =
            self.holders.as_ref().map(|holders| (holders, by_holders(holders))).filter(|&(_, work)| work < by_sums)
        {
            for &element in &self.changed {
                holders[element as usize]
                    .iter()
                    .for_each(|&holder| self.gains[holder as usize] += sign * weights[element as usize]);
            }
            self.work += work;
            return;
        }
        let mut changed = self.changed.iter().peekable();
        prefix_sums(
            (first..=last).map(|element| changed.next_if_eq(&&element).map_or(0, |_| sign * weights[element as usize])),
            &mut self.sums,
        );
        let at = |bound: u32| self.sums[(bound.clamp(first, last + 1) - first) as usize];
        for (runs, gain) in self.problem.sets.iter().zip(&mut self.gains) {
            if runs.first().is_some_and(|run| run.0 <= last) && runs.last().is_some_and(|run| run.1 > first) {
                *gain += runs.iter().map(|&(start, end)| at(end) - at(start)).sum::<i64>();
            }
        }
        self.work += by_sums;
    }

    fn loss(&self, set: u32) -> i64 {
        self.problem.elements(set).map(|element| self.weights[element] * i64::from(self.depths[element] == 1)).sum()
    }

    /// Removes the budgeted set that is missed least, if there is one.
    fn economise(&mut self) -> bool {
        let budgeted = (0..self.chosen.len()).filter(|&place| self.problem.is_budgeted(self.chosen[place]));
        let Some(place) = budgeted.min_by_key(|&place| self.loss(self.chosen[place])) else { return false };
        let set = self.chosen.swap_remove(place);
        self.toggle(set, false);
        true
    }

    /// Cools from `heat`, a share of a typical set's weight, and returns the selections worth a look: the
    /// last that left at most `spare` uncovered, after each of which a set is given up, and the best since.
    pub fn anneal(
        mut self,
        spare: Option<i64>,
        heat: f32,
        work: usize,
        random: &mut Random,
        run: &Run,
    ) -> Vec<Vec<u32>> {
        let typical = (self.problem.total() as i64 - self.uncovered) as f32 / self.chosen.len().max(1) as f32;
        let (mut sufficient, mut best, mut saved) = (None, (self.uncovered, self.chosen.clone()), Vec::new());
        while self.work < work && !self.chosen.is_empty() && !run.is_over() {
            if spare.is_some_and(|spare| self.uncovered <= spare) {
                sufficient = Some(self.chosen.clone());
                if !self.economise() {
                    break;
                }
                best = (self.uncovered, self.chosen.clone());
                continue;
            }
            let temperature = (heat * typical).max(0.5) * libm::powf(0.06, self.work as f32 / work as f32);
            let place = random.below(self.chosen.len());
            let (removed, uncovered) = (self.chosen[place], self.uncovered);
            saved.clone_from(&self.gains);
            self.toggle(removed, false);
            let (group, floor) =
                (self.problem.groups[removed as usize], self.gains[removed as usize] - (8.0 * temperature) as i64);
            let mut winner = (f32::NEG_INFINITY, removed);
            for (set, &gain) in
                self.gains.iter().enumerate().filter(|&(set, &gain)| gain >= floor && self.problem.groups[set] == group)
            {
                let score = (gain - floor) as f32 + temperature * random.gumbel();
                winner = if score > winner.0 { (score, set as u32) } else { winner };
                self.work += 24;
            }
            self.work += self.gains.len() + 100;
            if winner.1 == removed {
                self.shift_depths(removed, true);
                std::mem::swap(&mut self.gains, &mut saved);
                self.uncovered = uncovered;
            } else {
                self.toggle(winner.1, true);
                self.chosen[place] = winner.1;
                if self.uncovered < best.0 {
                    best = (self.uncovered, self.chosen.clone());
                }
            }
        }
        sufficient.into_iter().chain([best.1]).collect()
    }
}
