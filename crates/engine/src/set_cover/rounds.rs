//! The main loop: a greedy start, and then rounds of proving and improving.
//!
//! Each round runs two tasks side by side. The prover raises the bound, and names the sets that its duals favour. Local
//! search looks for a better selection among the sets that the round before favoured. Neither sees the other's work until
//! the round ends, so the result is the same on one thread and on two. The best selection is always feasible and the bound
//! always true, so a limit may end the loop at any time.

use std::collections::VecDeque;

use gridcover_base::run::{Run, Stop};

use super::greedy::QUICK_RUNS;
use super::prover::Prover;
use super::task::{Sample, Task};
use super::{Choice, Goal, Problem, Reserve, Sampling};

/// So many of the latest selections are remembered.
const MOST_ELITE: usize = 32;

pub(super) struct Rounds<'a> {
    pub goal: Goal,
    pub reserve: Reserve<'a>,
    pub sampling: Sampling<'a>,
    /// Sets to build on.
    pub start: Vec<u32>,
    /// A cost that ends the work even if a lower one may exist.
    pub good_enough: u64,
    /// A bound that does so too.
    pub hopeless: u64,
    pub most_rounds: u64,
}

impl<'a> Rounds<'a> {
    pub fn new(goal: Goal, reserve: Reserve<'a>) -> Self {
        Self {
            goal,
            reserve,
            sampling: Sampling::default(),
            start: Vec::new(),
            good_enough: 0,
            hopeless: u64::MAX,
            most_rounds: u64::MAX,
        }
    }

    pub fn solve(self, problem: &Problem, run: &Run) -> Result<Choice, Stop> {
        let mut task = Task::new(problem, self.goal, run.clone());
        let mut best = task.quick_start(self.start.clone()).ok_or_else(|| run.cause_of_stop())?;
        task.run = run.reserving((self.reserve)(best.sets.iter().filter(|&&set| problem.is_budgeted(set)).count()));
        let was_start_partial = problem.sets.entries().len() > QUICK_RUNS;
        if was_start_partial && !task.run.is_over() {
            task.offer(&mut best, self.start, 0);
        }
        if best.cost <= self.good_enough || task.run.is_over() {
            return Ok(best);
        }
        if let Some(representatives) = self.sampling.fine
            && task.run.afford(0, problem.sets.bytes()).is_ok()
            && let Some((problem, numbers)) = problem.condensed(&representatives(), &task.run)
        {
            task.run = task.run.holding(problem.sets.bytes());
            task.sample = Some(Sample { problem, numbers });
        }
        if task.run.is_over() {
            return Ok(best);
        }
        task.rough_sample = self.sampling.rough.map(|representatives| representatives());
        task.most_gains = problem.scores(&task.heuristic_weights);

        let mut prover = Prover::new(&task, &best);
        // The sets of the latest selections. Each was best somewhere, and a search among few sets can combine them.
        let mut elite: VecDeque<Vec<u32>> = VecDeque::new();
        let mut shown_cost = u64::MAX;
        for round in 0..self.most_rounds {
            if let Some(watcher) = self.sampling.watcher.filter(|_| best.cost < shown_cost) {
                shown_cost = best.cost;
                watcher(&best.sets);
            }
            task.run.report_gap(best.cost, best.bound);
            if best.cost <= best.bound.max(self.good_enough) || best.bound >= self.hopeless || task.run.is_over() {
                break;
            }
            let work = work_for(round, problem);
            let favoured = prover.favoured.clone();
            let prove = || {
                if !prover.is_stuck(self.goal) {
                    return prover.advance(&task, &best, work);
                }
                let mut found = prover.advance(&task, &best, work / 4);
                let few = prover.sets_in_use().chain(elite.iter().flatten().copied()).collect();
                found.extend(task.combine(&best, few, round, work - work / 4));
                found
            };
            let (from_prover, from_local_search) = task.run.join(prove, || task.improve(&best, favoured, round, work));
            for sets in from_local_search.into_iter().chain(from_prover) {
                elite.push_front(sets.clone());
                task.offer(&mut best, sets, swaps_for(work / 16, problem));
            }
            elite.push_front(best.sets.clone());
            elite.truncate(MOST_ELITE);
            best.bound = prover.bound;
        }
        Ok(Choice { certificate: prover.certificate, ..best })
    }
}

/// In elements and runs visited. Early rounds are short, so that an easy problem ends soon.
fn work_for(round: u64, problem: &Problem) -> usize {
    let growth = libm::pow(1.6, round.min(13) as f64) as usize;
    let few_passes = 4 * problem.sets.entries().len();
    (1 << 21) * growth + few_passes
}

/// How many swaps against every set of the problem `work` pays for.
fn swaps_for(work: usize, problem: &Problem) -> usize {
    let one_swap = problem.sets.entries().len() + 2 * problem.weights.len();
    (work / one_swap).max(1)
}
