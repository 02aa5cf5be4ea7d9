//! A problem with its goal, and the search for better selections.

use super::greedy::Selection;
use super::prices::Pricing;
use super::swaps::{Swaps, can_list_holders};
use super::weighting::shrink_cover;
use super::{Choice, Goal, Problem};
use crate::run::{Run, Stop};

/// The temperatures that annealing may start from, as shares of a typical set's weight.
const HEATS: [f32; 3] = [0.015, 0.03, 0.05];

pub(super) struct Task<'a> {
    pub problem: &'a Problem,
    pub sample: Option<Sample>,
    /// Each set's weight. Only polishing needs them.
    pub sizes: Vec<i64>,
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
        Self { problem, sample: None, sizes: Vec::new(), total: problem.total(), goal, run }
    }

    pub fn searched(&self) -> &Problem {
        self.sample.as_ref().map_or(self.problem, |sample| &sample.problem)
    }

    /// The most budgeted sets that are worth choosing.
    fn budget(&self, best: &Choice) -> usize {
        match self.goal {
            Goal::Budget(budget) => budget,
            Goal::Need(_) => best.cost.try_into().unwrap_or(usize::MAX),
        }
    }

    /// The weight past which there is no need to go.
    fn need(&self) -> u64 {
        match self.goal {
            Goal::Budget(_) => self.total,
            Goal::Need(need) => need,
        }
    }

    /// A first answer that builds on `start`, for which a run that is over still gets a moment.
    pub fn quick_start(&self, start: Vec<u32>) -> Result<Choice, Stop> {
        let mut best = Choice { sets: Vec::new(), covered: 0, cost: u64::MAX, bound: 0, pricing: Pricing::default() };
        let mut selection = Selection::new(self.problem, start);
        selection.extend_quickly(self.budget(&best), self.need(), &self.run.with_grace());
        self.keep_if_no_worse(&mut best, selection);
        if best.cost == u64::MAX { Err(self.run.cause_of_stop()) } else { Ok(best) }
    }

    /// Completes and polishes `sets` on the whole problem, and keeps them if they are no worse than `best`.
    pub fn offer(&self, best: &mut Choice, sets: Vec<u32>, swaps: usize) {
        let mut selection = Selection::new(self.problem, sets);
        selection.polish(swaps, &self.sizes, &self.run);
        let budget = self.budget(best);
        if self.problem.spent(&selection.sets) < budget && selection.covered < self.need() {
            selection.extend(budget, self.need(), &self.run);
        }
        self.keep_if_no_worse(best, selection);
    }

    fn keep_if_no_worse(&self, best: &mut Choice, mut selection: Selection) {
        let cost = match self.goal {
            Goal::Budget(_) => {
                selection.trim(selection.covered);
                self.total - selection.covered
            }
            Goal::Need(need) if selection.covered >= need => {
                selection.trim(need);
                self.problem.spent(&selection.sets) as u64
            }
            Goal::Need(_) => return,
        };
        let is_no_worse = cost < best.cost || (cost == best.cost && selection.covered >= best.covered);
        if is_no_worse {
            best.sets = selection.sets;
            best.covered = selection.covered;
            best.cost = cost;
        }
    }

    /// Selections that are worth offering, by local search from `best` among the `favoured` sets.
    pub fn improve(&self, best: &Choice, mut favoured: Vec<u32>, round: u64, work: usize) -> Vec<Vec<u32>> {
        // No prices favour any sets yet.
        if round == 0 {
            return vec![best.sets.clone()];
        }
        while !favoured.is_empty() && !self.searched().can_copy(&favoured, &self.run) {
            favoured.truncate(favoured.len() * 3 / 4);
        }
        favoured.extend(&best.sets);
        favoured.sort_unstable();
        favoured.dedup();
        let core = self.searched().narrowed(&favoured);
        let number_in_core = |set: &u32| favoured.partition_point(|other| other < set) as u32;
        let chosen: Vec<u32> = best.sets.iter().map(number_in_core).collect();

        let mut found = self.search_locally(&core, chosen, round, work);
        for set in found.iter_mut().flatten() {
            *set = favoured[*set as usize];
        }
        found
    }

    fn search_locally(&self, core: &Problem, chosen: Vec<u32>, round: u64, work: usize) -> Vec<Vec<u32>> {
        let random = &mut self.run.random(round);
        let is_plain_cover =
            self.goal == Goal::Need(self.total) && self.problem.free_groups == 0 && self.sample.is_none();
        if is_plain_cover && can_list_holders(core, &self.run) {
            return Vec::from_iter(shrink_cover(core, &chosen, work, random, &self.run));
        }
        let spare = match self.goal {
            Goal::Budget(_) => None,
            Goal::Need(need) => Some((self.total - need) as i64),
        };
        let heat = random.pick(&HEATS);
        Swaps::new(core, chosen, &self.run).anneal(spare, heat, work, random, &self.run)
    }
}
