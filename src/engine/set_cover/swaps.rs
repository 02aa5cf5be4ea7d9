//! Annealing that swaps one set for another.
//!
//! Every set's gain is kept current. A change reaches the sets either through each element's list of
//! holders or through prefix sums, whichever is less work.

use super::problem::{Problem, prefix_sums};
use crate::collections::Lists;
use crate::run::{Random, Run};

/// Lists of holders are kept only for a problem with at most this many entries.
const MOST_HOLDERS: usize = 6_000_000;

/// Annealing ends at this share of its first temperature.
const COOLING: f32 = 0.06;

pub(super) fn can_list_holders(problem: &Problem, run: &Run) -> bool {
    problem.entries() <= MOST_HOLDERS && run.afford(0, 12 * problem.entries()).is_ok()
}

pub(super) struct Swaps<'a> {
    problem: &'a Problem,
    /// For each element, the sets that hold it.
    holders: Option<Lists<u32>>,
    chosen: Vec<u32>,
    /// How many chosen sets hold each element.
    depths: Vec<u32>,
    /// The uncovered weight in each set, and in all.
    gains: Vec<i64>,
    uncovered: i64,
    /// The elements that the latest change of depths covered or uncovered, in order.
    changed: Vec<u32>,
    sums: Vec<i64>,
    gains_before_swap: Vec<i64>,
    work: usize,
}

impl<'a> Swaps<'a> {
    pub fn new(problem: &'a Problem, chosen: Vec<u32>, run: &Run) -> Self {
        let depths = problem.depths(chosen.iter().copied());
        let mut sums = Vec::new();
        let uncovered =
            problem.weights.iter().zip(&depths).map(|(&weight, &depth)| i64::from(weight) * i64::from(depth == 0));
        prefix_sums(uncovered, &mut sums);
        Self {
            problem,
            holders: can_list_holders(problem, run).then(|| problem.holders()),
            chosen,
            depths,
            gains: problem.all().map(|set| problem.score(set, &sums)).collect(),
            uncovered: sums[problem.weights.len()],
            changed: Vec::new(),
            sums,
            gains_before_swap: Vec::new(),
            work: 0,
        }
    }

    /// Cools from `heat`, a share of a typical set's weight. Whenever at most `spare` is uncovered, a set is given up.
    ///
    /// Returns the selections that are worth a look: the last that was good enough in that way, and the best since.
    pub fn anneal(
        mut self,
        spare: Option<i64>,
        heat: f32,
        work: usize,
        random: &mut Random,
        run: &Run,
    ) -> Vec<Vec<u32>> {
        let typical_weight = (self.problem.total() as i64 - self.uncovered) as f32 / self.chosen.len().max(1) as f32;
        let first_temperature = (heat * typical_weight).max(0.5);
        let mut good_enough = None;
        let mut best = self.chosen.clone();
        let mut least_uncovered = self.uncovered;
        while self.work < work && !self.chosen.is_empty() && !run.is_over() {
            if spare.is_some_and(|spare| self.uncovered <= spare) {
                good_enough = Some(self.chosen.clone());
                let Some(place) = self.least_missed() else { break };
                let set = self.chosen.swap_remove(place);
                self.uncover(set);
                // The best of the larger selections no longer counts.
                least_uncovered = i64::MAX;
            } else {
                let temperature = first_temperature * libm::powf(COOLING, self.work as f32 / work as f32);
                self.swap(random.below(self.chosen.len()), temperature, random);
            }
            if self.uncovered < least_uncovered {
                least_uncovered = self.uncovered;
                best.clone_from(&self.chosen);
            }
        }
        good_enough.into_iter().chain([best]).collect()
    }

    /// Replaces the set at `place` by a random one of its group, which is often the same.
    fn swap(&mut self, place: usize, temperature: f32, random: &mut Random) {
        let removed = self.chosen[place];
        let uncovered_before = self.uncovered;
        self.gains_before_swap.clone_from(&self.gains);
        self.uncover(removed);
        let added = self.draw_replacement(removed, temperature, random);
        if added == removed {
            self.raise_depths(removed);
            std::mem::swap(&mut self.gains, &mut self.gains_before_swap);
            self.uncovered = uncovered_before;
        } else {
            self.cover(added);
            self.chosen[place] = added;
        }
    }

    /// A heat-bath move: the highest gain under Gumbel noise is a draw in proportion to `exp(gain / temperature)`.
    fn draw_replacement(&mut self, removed: u32, temperature: f32, random: &mut Random) -> u32 {
        let group = self.problem.group(removed);
        // A set below this has no chance to speak of.
        let least_gain = self.gains[removed as usize] - (8.0 * temperature) as i64;
        let mut winner = removed;
        let mut top_score = f32::NEG_INFINITY;
        for (set, &gain) in (0..).zip(&self.gains) {
            if gain < least_gain || self.problem.group(set) != group {
                continue;
            }
            let score = (gain - least_gain) as f32 + temperature * random.gumbel();
            if score > top_score {
                top_score = score;
                winner = set;
            }
            self.work += 24;
        }
        self.work += self.gains.len() + 100;
        winner
    }

    /// The place of the budgeted set that alone covers the least, if there is one.
    fn least_missed(&self) -> Option<usize> {
        let loss = |set: u32| -> u64 {
            let alone = self.problem.elements(set).filter(|&element| self.depths[element] == 1);
            alone.map(|element| u64::from(self.problem.weights[element])).sum()
        };
        let budgeted = (0..self.chosen.len()).filter(|&place| self.problem.is_budgeted(self.chosen[place]));
        budgeted.min_by_key(|&place| loss(self.chosen[place]))
    }

    fn cover(&mut self, set: u32) {
        self.raise_depths(set);
        self.update_gains(-1);
    }

    fn uncover(&mut self, set: u32) {
        self.shift_depths(set, -1, 0);
        self.update_gains(1);
    }

    fn raise_depths(&mut self, set: u32) {
        self.shift_depths(set, 1, 1);
    }

    /// Changes the depth of each element of `set`, and notes those whose depth becomes `noted`.
    fn shift_depths(&mut self, set: u32, change: i32, noted: u32) {
        self.changed.clear();
        for &(start, end) in &self.problem.sets[set as usize] {
            for (depth, element) in self.depths[start as usize..end as usize].iter_mut().zip(start..) {
                *depth = depth.wrapping_add_signed(change);
                if *depth == noted {
                    self.changed.push(element);
                }
            }
            self.work += 2 * (end - start) as usize + 8;
        }
    }

    /// Adds each changed element's weight, times `sign`, to what is uncovered.
    fn update_gains(&mut self, sign: i64) {
        let (Some(&first), Some(&last)) = (self.changed.first(), self.changed.last()) else { return };
        let change = |element: u32| sign * i64::from(self.problem.weights[element as usize]);
        self.uncovered += self.changed.iter().map(|&element| change(element)).sum::<i64>();

        let work_by_sums = 2 * (last - first) as usize + 2 * self.problem.len() + self.problem.sets.entries().len();
        if let Some(holders) = &self.holders {
            let work_by_holders: usize = self.changed.iter().map(|&element| holders[element as usize].len() + 8).sum();
            if work_by_holders < work_by_sums {
                for &element in &self.changed {
                    let change = change(element);
                    for &holder in &holders[element as usize] {
                        self.gains[holder as usize] += change;
                    }
                }
                self.work += work_by_holders;
                return;
            }
        }
        let mut changed = self.changed.iter().copied().peekable();
        prefix_sums((first..=last).map(|element| changed.next_if_eq(&element).map_or(0, change)), &mut self.sums);
        let sum_before = |element: u32| self.sums[(element.clamp(first, last + 1) - first) as usize];
        for (runs, gain) in self.problem.sets.iter().zip(&mut self.gains) {
            let starts_in_time = runs.first().is_some_and(|&(start, _)| start <= last);
            if starts_in_time && runs.last().is_some_and(|&(_, end)| end > first) {
                *gain += runs.iter().map(|&(start, end)| sum_before(end) - sum_before(start)).sum::<i64>();
            }
        }
        self.work += work_by_sums;
    }
}
