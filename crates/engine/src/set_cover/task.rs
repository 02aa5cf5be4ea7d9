//! A problem with its goal, and the search for better selections.

use std::borrow::Cow;

use gridcover_base::run::{Random, Run};

use super::duals::Certificate;
use super::gains::can_list_holders;
use super::greedy::{Allowance, Selection};
use super::swaps::Swaps;
use super::weighting::shrink_cover;
use super::{Choice, Goal, Problem};

/// The temperatures that annealing may start from, as shares of a typical set's weight.
const HEATS: [f32; 3] = [0.015, 0.03, 0.05];

pub(super) struct Task<'a> {
    pub problem: &'a Problem,
    pub sample: Option<Sample>,
    /// Each element's representative, for the rounds of local search that roam.
    pub rough_sample: Option<Vec<u32>>,
    pub heuristic_weights: Cow<'a, [u32]>,
    /// Each set's sum of heuristic weights. Only polishing needs them.
    pub most_gains: Vec<i64>,
    pub total: u64,
    pub goal: Goal,
    pub run: Run,
}

/// A problem's sets on fewer elements. It only steers the search: answers and bounds are worked out on the whole.
pub(super) struct Sample {
    pub problem: Problem,
    /// For each element of the whole, the number of its representative.
    pub numbers: Vec<u32>,
}

impl<'a> Task<'a> {
    pub fn new(problem: &'a Problem, goal: Goal, run: Run) -> Self {
        Self {
            problem,
            sample: None,
            rough_sample: None,
            heuristic_weights: problem.heuristic_weights(),
            most_gains: Vec::new(),
            total: problem.total(),
            goal,
            run,
        }
    }

    pub fn searched(&self) -> &Problem {
        self.sample.as_ref().map_or(self.problem, |sample| &sample.problem)
    }

    /// A rate for each element of the whole problem, given those of the one that is searched.
    pub fn whole_rates(&self, rates: &[f32]) -> Vec<f32> {
        match &self.sample {
            Some(sample) => sample.numbers.iter().map(|&number| rates[number as usize]).collect(),
            None => rates.to_vec(),
        }
    }

    /// Roughly, in elements and runs visited.
    pub fn work_to_evaluate(&self) -> usize {
        2 * self.searched().sets.entries().len() + 60 * self.searched().len() + 1000
    }

    /// What is worth spending and covering, for a selection that is to be no worse than `best`.
    fn allowance(&self, best: &Choice) -> Allowance {
        match self.goal {
            Goal::Budget(budget) => Allowance { budget, need: self.total },
            Goal::Need(need) => Allowance { budget: best.cost, need },
        }
    }

    /// A first answer that builds on `start`, for which a run that is over still gets a moment. There may be none if
    /// `start` does not cover the required elements, or the time is too short.
    pub fn quick_start(&self, start: Vec<u32>) -> Option<Choice> {
        let mut best =
            Choice { sets: Vec::new(), covered: 0, cost: u64::MAX, bound: 0, certificate: Certificate::default() };
        let mut selection = Selection::new(self.problem, &self.heuristic_weights, start);
        selection.extend_quickly(self.allowance(&best), &self.run.with_grace());
        self.keep_if_no_worse(&mut best, selection);
        (best.cost < u64::MAX).then_some(best)
    }

    /// Completes and polishes `sets` on the whole problem, and keeps them if they are no worse than `best`.
    pub fn offer(&self, best: &mut Choice, sets: Vec<u32>, swaps: usize) {
        // Polishing goes by heuristic weights, which can mislead where an element demands several sources.
        if !self.problem.duties.is_empty() {
            self.keep_if_no_worse(best, Selection::new(self.problem, &self.heuristic_weights, sets.clone()));
        }
        let mut selection = Selection::new(self.problem, &self.heuristic_weights, sets);
        selection.polish(swaps, &self.most_gains, &self.run);
        if selection.can_grow(self.allowance(best)) {
            selection.extend(self.allowance(best), &self.run);
        }
        self.keep_if_no_worse(best, selection);
    }

    fn keep_if_no_worse(&self, best: &mut Choice, mut selection: Selection) {
        let cost = match self.goal {
            Goal::Budget(_) if selection.meets(0) => {
                selection.trim(selection.covered);
                self.total - selection.covered
            }
            Goal::Need(need) if selection.meets(need) => {
                selection.trim(need);
                self.problem.spent(&selection.sets)
            }
            _ => return,
        };
        let is_no_worse = cost < best.cost || (cost == best.cost && selection.covered >= best.covered);
        if is_no_worse {
            best.sets = selection.sets;
            best.covered = selection.covered;
            best.cost = cost;
        }
    }

    /// Selections that are worth offering, by local search from `best` among the `favoured` sets.
    pub fn improve(&self, best: &Choice, favoured: Vec<u32>, round: u64, work: usize) -> Vec<Vec<u32>> {
        // No duals favour any sets yet.
        if round == 0 {
            return vec![best.sets.clone()];
        }
        let sets = self.affordable(best, favoured);
        let core = self.rough_core(&sets, round).unwrap_or_else(|| self.core(&sets));
        self.search_core(&core, &sets, best, &mut self.run.random(round), work)
    }

    /// The same among a `few` sets that have proved useful.
    pub fn combine(&self, best: &Choice, few: Vec<u32>, round: u64, work: usize) -> Vec<Vec<u32>> {
        let sets = self.affordable(best, few);
        self.search_core(&self.core(&sets), &sets, best, &mut self.run.random(!round), work)
    }

    /// The sets of `best`, and as many of the first `wanted` as there is memory for, in order.
    fn affordable(&self, best: &Choice, mut wanted: Vec<u32>) -> Vec<u32> {
        while !wanted.is_empty() && !self.searched().can_copy(&wanted, &self.run) {
            wanted.truncate(wanted.len() * 3 / 4);
        }
        wanted.extend(&best.sets);
        wanted.sort_unstable();
        wanted.dedup();
        wanted
    }

    /// Only `sets`, which tell fewer elements apart than all the sets do.
    fn core(&self, sets: &[u32]) -> Problem {
        let narrowed = self.searched().narrowed(sets);
        let merged = can_list_holders(&narrowed, &self.run).then(|| narrowed.merged(&self.run)).flatten();
        merged.map_or(narrowed, |(merged, _)| merged)
    }

    /// The `sets` on the rough sample, if this round is for that.
    fn rough_core(&self, sets: &[u32], round: u64) -> Option<Problem> {
        let is_due = round % 2 == 1 && self.problem.can_copy(sets, &self.run);
        let representatives = self.rough_sample.as_ref().filter(|_| is_due)?;
        self.problem.narrowed(sets).condensed(representatives, &self.run).map(|(core, _)| core)
    }

    /// `core` has the given `sets` of the whole, those of `best` among them.
    fn search_core(
        &self,
        core: &Problem,
        sets: &[u32],
        best: &Choice,
        random: &mut Random,
        work: usize,
    ) -> Vec<Vec<u32>> {
        let number_in_core = |set: &u32| sets.partition_point(|other| other < set) as u32;
        let chosen: Vec<u32> = best.sets.iter().map(number_in_core).collect();
        let is_plain = core.free_groups == 0 && core.duties.is_empty() && core.has_equal_costs();
        let is_plain_cover = is_plain && self.goal == Goal::Need(self.total) && self.sample.is_none();
        let mut found = if is_plain_cover && can_list_holders(core, &self.run) {
            Vec::from_iter(shrink_cover(core, &chosen, work, random, &self.run))
        } else {
            let spare = match self.goal {
                Goal::Budget(_) => None,
                Goal::Need(need) => Some((self.total - need) as i64),
            };
            let heat = random.pick(&HEATS);
            Swaps::new(core, chosen, self.allowance(best).budget, random, &self.run)
                .anneal(spare, heat, work, &self.run)
        };
        for set in found.iter_mut().flatten() {
            *set = sets[*set as usize];
        }
        found
    }
}
