//! Raises the bound: by prices, and once they leave few sets viable, by exact search.

use super::appraisal::Appraisal;
use super::exact::BranchAndBound;
use super::prices::Pricing;
use super::relax::Relaxation;
use super::task::Task;
use super::{Choice, Goal};
use crate::run::Stop;

/// An exact search starts only among this many sets or fewer.
const MOST_SEARCHED: usize = 4000;

/// The relaxation takes this many steps between two appraisals.
const STEPS: usize = 50;

pub(super) struct Prover {
    /// The sets that local search should choose among.
    pub favoured: Vec<u32>,
    pub bound: u64,
    pub pricing: Pricing,
    relaxation: Relaxation,
    search: Option<BranchAndBound>,
    /// The rounds since the relaxation last raised the bound.
    idle_rounds: u32,
}

impl Prover {
    pub fn new(task: &Task, best: &Choice) -> Self {
        Self {
            favoured: Vec::new(),
            bound: 0,
            pricing: Pricing::default(),
            relaxation: Relaxation::new(task.searched(), &best.sets),
            search: None,
            idle_rounds: 0,
        }
    }

    /// Raises the bound, and may find a better selection than `best`.
    pub fn advance(&mut self, task: &Task, best: &Choice, work: usize) -> Option<Vec<u32>> {
        let bound_before = self.bound;
        let relaxing = if self.search.is_some() { work / 4 } else { work };
        let appraisal = self.relax(task, best, relaxing)?;
        self.idle_rounds = if self.bound > bound_before { 0 } else { self.idle_rounds + 1 };
        if self.bound >= best.cost || task.run.is_over() {
            return None;
        }

        // To beat `best`, a selection must cover `target` within `budget`.
        let (budget, target) = match task.goal {
            Goal::Budget(budget) => (budget, best.covered + 1),
            Goal::Need(need) => (best.cost as usize - 1, need),
        };
        let has_search = self.search.as_ref().is_some_and(|search| search.budget == budget);
        // A search that is far from done is started afresh now and then, from the fewer sets that are viable by now.
        if !has_search || self.idle_rounds.is_power_of_two() {
            let viable = appraisal.viable(task.problem, &task.problem.capacities(budget), target);
            let is_due =
                viable.len() <= MOST_SEARCHED && self.idle_rounds > 0 && task.problem.can_copy(&viable, &task.run);
            self.search = if is_due { BranchAndBound::new(task.problem, &viable, budget, &task.run) } else { None };
        }
        let search = self.search.as_mut()?;
        let found = search.resume(target, work, &task.run);
        if search.is_exhausted() {
            self.bound = best.cost;
        }
        found
    }

    /// Improves the prices for about `work`, and returns the whole problem's appraisal at the last of them.
    fn relax(&mut self, task: &Task, best: &Choice, work: usize) -> Option<Appraisal> {
        let searched = task.searched();
        let work_to_appraise = 2 * searched.sets.entries().len() + 60 * searched.len() + 1000;
        let mut done = 0;
        loop {
            let budget = match task.goal {
                Goal::Budget(budget) => budget,
                // The smallest budget that is not yet ruled out gives the prices that could rule it out.
                Goal::Need(_) => self.bound.max(1) as usize,
            };
            done +=
                self.relaxation.improve(searched, &searched.weights, &searched.capacities(budget), STEPS, &task.run);
            done += work_to_appraise;
            // A deadline leaves time for one more appraisal, and an interruption does not.
            if task.run.check() == Err(Stop::Cancelled) {
                return None;
            }
            let mut appraisal = Appraisal::new(searched, &searched.weights, &self.relaxation.rates, searched.all());
            self.relaxation.renew(searched, &appraisal, 200 + 2 * best.sets.len());
            let is_last = done >= work || task.run.is_over();
            // A sample's appraisal bounds nothing, and that of the whole is too slow to make each time.
            if task.sample.is_some() {
                if !is_last {
                    continue;
                }
                let whole = task.problem;
                appraisal = Appraisal::new(whole, &whole.weights, &self.whole_rates(task), whole.all());
            }
            self.take_bound(task, &appraisal);
            if is_last || self.bound >= best.cost {
                let dearest = appraisal.ranking.iter().take(1200 + 30 * best.sets.len()).map(|&(_, set)| set);
                self.favoured = dearest.chain(self.relaxation.sets()).collect();
                return Some(appraisal);
            }
        }
    }

    /// A rate for each element of the whole problem.
    fn whole_rates(&self, task: &Task) -> Vec<f32> {
        let rates = &self.relaxation.rates;
        match &task.sample {
            Some(sample) => sample.numbers.iter().map(|&number| rates[number as usize]).collect(),
            None => rates.clone(),
        }
    }

    /// Keeps the bound that `appraisal` gives, with its prices, if it is the best so far.
    fn take_bound(&mut self, task: &Task, appraisal: &Appraisal) {
        let problem = task.problem;
        let (bound, budget) = match task.goal {
            Goal::Budget(budget) => {
                let most = appraisal.most_covered(problem, &problem.capacities(budget));
                (task.total.saturating_sub(most), budget)
            }
            Goal::Need(need) => {
                let least = appraisal.least_budget(problem, need);
                (least as u64, least.saturating_sub(1))
            }
        };
        if bound > self.pricing.bound {
            self.pricing = Pricing::new(bound, self.whole_rates(task), problem, appraisal, budget);
            self.bound = self.bound.max(bound);
        }
    }
}
