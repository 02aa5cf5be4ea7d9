//! Raises the bound on a cost by ruling out the cheapest mixes one at a time, each with duals of its own.
//!
//! The duals for a budget suit the fractional mix that is best for it. A whole mix near that covers less, but it takes
//! its own duals to show that.

use std::ops::Range;

use super::lagrangian::Lagrangian;
use super::mixes::{cheapest_mix, may_cover, regrouped};
use super::problem::Problem;
use super::relax::{Relaxation, STEPS};
use super::task::Task;

/// The working sets are renewed this many times between two evaluations of the bound of the whole problem, with this many of each cost.
const RENEWALS: usize = 3;
const NEW_SETS: usize = 80;

pub(super) struct MixProver {
    /// The problem that is searched, with a group for each cost.
    regrouped: Problem,
    relaxation: Relaxation,
    ruled_out: Vec<Vec<u64>>,
}

impl MixProver {
    /// `None` if every set costs the same, or the run has no room.
    pub fn new(task: &Task, start: &Relaxation) -> Option<Self> {
        let searched = task.searched();
        if searched.has_equal_costs() || !searched.can_copy(&Vec::from_iter(searched.all()), &task.run) {
            return None;
        }
        Some(Self { regrouped: regrouped(searched), relaxation: start.clone(), ruled_out: Vec::new() })
    }

    /// The least of `budgets` that may cover `need`, as far as `lagrangian` and about `work` more can tell.
    pub fn advance(
        &mut self,
        task: &Task,
        lagrangian: &Lagrangian,
        need: u64,
        mut budgets: Range<u64>,
        work: usize,
    ) -> u64 {
        let problem = task.problem;
        let mut done = 0;
        loop {
            let (least, mix) = cheapest_mix(problem, lagrangian, need, budgets.clone(), &self.ruled_out);
            budgets.start = least;
            let Some(counts) = mix else { return least };
            loop {
                if done >= work || task.run.is_over() {
                    return least;
                }
                done += self.relax(task, &counts);
                let own = Lagrangian::new(problem, &task.whole_rates(&self.relaxation.rates), problem.all());
                if !may_cover(problem, &own, &counts, need) {
                    break;
                }
            }
            self.ruled_out.push(counts);
        }
    }

    /// Improves the duals for a mix, and returns the work done.
    fn relax(&mut self, task: &Task, counts: &[u64]) -> usize {
        let capacities = [&task.problem.capacities(0), counts].concat();
        let classes = capacities.len() - counts.len()..capacities.len();
        let mut done = 2 * task.problem.sets.entries().len();
        for _ in 0..RENEWALS {
            if task.run.is_over() {
                break;
            }
            let lagrangian = Lagrangian::new(&self.regrouped, &self.relaxation.rates, self.regrouped.all());
            self.relaxation.renew(&self.regrouped, &lagrangian, classes.clone(), NEW_SETS);
            self.relaxation.shares.retain(|&(set, _)| capacities[self.regrouped.group(set)] > 0);
            done += task.work_to_evaluate() + self.relaxation.improve(&self.regrouped, &capacities, STEPS, &task.run);
        }
        done
    }
}
