//! Chooses sets that cover the most weight within a budget, or the fewest that cover enough.
//!
//! After a greedy start, rounds of two kinds of work run side by side. One tightens the bound and, when
//! few sets stay viable, searches them exactly. The other improves the selection among the sets that the
//! prices favour. Work is counted rather than timed, so the result does not depend on the machine.

mod exact;
mod greedy;
mod prices;
mod problem;
mod relax;
mod simplify;
mod swaps;
#[cfg(test)]
mod tests;
mod weighting;

use std::time::Duration;

use exact::Search;
use greedy::{QUICK_RUNS, Selection};
use prices::Pricing;
pub(crate) use problem::{BUDGETED, Problem, Span, is_subset, joined};
pub(crate) use relax::SCALE;
use relax::{Appraisal, Relaxation};
use simplify::Simplified;
use swaps::{MOST_HOLDERS, Swaps};

use crate::run::{Outcome, Progress, Run, Stop};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// The least uncovered weight with at most this many budgeted sets.
    Budget(usize),
    /// The fewest budgeted sets that cover this much.
    Need(u64),
}

pub(crate) struct Choice {
    pub sets: Vec<u32>,
    pub covered: u64,
    /// The goal's own figure, and how low it could be.
    pub cost: u64,
    pub bound: u64,
    pricing: Pricing,
}

impl Choice {
    /// The prices that gave the best bound without search, and that bound. `problem` is the one that was solved.
    pub fn prices(&self, problem: &Problem) -> (Vec<i64>, u64) {
        (self.pricing.levelled(problem), self.pricing.bound)
    }
}

/// Why a need cannot be met.
pub(crate) struct OutOfReach {
    /// No selection covers more.
    pub most: u64,
    /// Prices that show this, unless it took a search.
    pub prices: Vec<i64>,
}

/// The time to leave the caller, given how many budgeted sets are chosen.
type Reserve<'a> = &'a dyn Fn(usize) -> Duration;

/// Names for each element a nearby one that can be searched in its place.
type StandIns<'a> = &'a dyn Fn() -> Vec<u32>;

/// The best choice, or else why the need cannot be met.
///
/// Every element of positive weight must be in some set. If the problem is too large to search as it is,
/// it comes with `stand_ins`.
pub(crate) fn choose(
    problem: &Problem,
    goal: Goal,
    stand_ins: Option<StandIns>,
    reserve: Reserve,
    run: &Run,
) -> Result<Outcome<Choice, OutOfReach>, Stop> {
    let mut start = Vec::new();
    if let Goal::Need(need) = goal
        && problem.free_groups > 0
    {
        // What no budgeted set holds is left to the free groups, which may not manage all of it at once.
        let depths = problem.depths(problem.all().filter(|&set| problem.is_budgeted(set)));
        let weights: Vec<u32> =
            depths.iter().zip(&problem.weights).map(|(&depth, &weight)| if depth == 0 { weight } else { 0 }).collect();
        let remote: u64 = weights.iter().map(|&weight| u64::from(weight)).sum();
        if let Some(lacking @ 1..) = need.checked_sub(problem.total() - remote) {
            let free: Vec<u32> = problem.all().filter(|&set| !problem.is_budgeted(set)).collect();
            let remote_problem = Problem { weights, ..problem.narrowed(&free) };
            let best =
                solve(&remote_problem, Goal::Budget(0), None, (Vec::new(), remote - lacking), reserve, &run.silent())?;
            if best.bound > remote - lacking {
                let (prices, _) = best.prices(&remote_problem);
                return Ok(Outcome::Infeasible(OutOfReach { most: problem.total() - best.bound, prices }));
            } else if best.covered < lacking {
                return Err(run.cause_of_stop());
            }
            start = best.sets.into_iter().map(|set| free[set as usize]).collect();
        }
    }
    let simplified = if start.is_empty() { problem.simplified(&run.first_half()) } else { None };
    let Some(Simplified { problem: simplified, origins, numbers }) = simplified else {
        return solve(problem, goal, stand_ins, (start, 0), reserve, run).map(Outcome::Solved);
    };
    let choice = solve(&simplified, goal, None, (start, 0), reserve, &run.holding(simplified.sets.bytes()))?;
    let sets = choice.sets.iter().map(|&set| origins[set as usize]).collect();
    Ok(Outcome::Solved(Choice { sets, pricing: choice.pricing.restored(&numbers, &origins), ..choice }))
}

/// Builds on the sets of `start`, and is content with a cost of `enough`.
fn solve(
    problem: &Problem,
    goal: Goal,
    stand_ins: Option<StandIns>,
    (start, enough): (Vec<u32>, u64),
    reserve: Reserve,
    run: &Run,
) -> Result<Choice, Stop> {
    let task = Task { problem, searched: problem, numbers: None, sizes: Vec::new(), total: problem.total(), goal, run };
    let mut best = task.quick_start(start.clone())?;
    let run = &run.reserving(reserve(problem.spent(&best.sets)));
    let mut task = Task { run, ..task };
    if problem.sets.entries().len() > QUICK_RUNS && !run.is_over() {
        task.offer(&mut best, start, 0);
    }
    if best.cost <= enough || run.is_over() {
        return Ok(best);
    }

    let stand_ins = stand_ins.filter(|_| run.afford(0, problem.sets.bytes()).is_ok());
    let sample = stand_ins.and_then(|stand_ins| problem.condensed(&stand_ins(), run));
    if run.is_over() {
        return Ok(best);
    }
    let run = &run.holding(sample.as_ref().map_or(0, |(sample, _)| sample.sets.bytes()));
    if let Some((sample, numbers)) = &sample {
        task = Task { searched: sample, numbers: Some(numbers), run, ..task };
    }
    task.sizes = problem.scores(&problem.weights);
    let mut prover = Prover {
        relaxation: Relaxation::new(task.searched, &best.sets),
        favoured: Vec::new(),
        bound: 0,
        pricing: Pricing::default(),
        search: None,
        idle: 0,
    };
    for round in 0u64.. {
        run.report(Progress::Gap { best: best.cost, bound: best.bound });
        if best.bound.max(enough) >= best.cost || run.is_over() {
            break;
        }
        let work =
            ((1 << 21) * libm::pow(1.6, round.min(13) as f64) as u64) as usize + 4 * problem.sets.entries().len();
        let favoured = prover.favoured.clone();
        let (proposal, proposals) =
            run.join(|| prover.advance(&task, &best, work), || task.improve(&best, favoured, round, work));
        let swaps = (work / 2 / (problem.sets.entries().len() + 2 * problem.weights.len())).max(1);
        proposals.into_iter().chain(proposal).for_each(|sets| task.offer(&mut best, sets, swaps));
        best.bound = prover.bound;
    }
    Ok(Choice { pricing: prover.pricing, ..best })
}

struct Task<'a> {
    problem: &'a Problem,
    /// The problem itself or a sample of it, and then each element's number in the sample.
    searched: &'a Problem,
    numbers: Option<&'a [u32]>,
    sizes: Vec<i64>,
    total: u64,
    goal: Goal,
    run: &'a Run,
}

impl Task<'_> {
    /// A first answer that builds on `start`, for which a run that is over still gets a moment.
    fn quick_start(&self, start: Vec<u32>) -> Result<Choice, Stop> {
        let mut best = Choice { sets: Vec::new(), covered: 0, cost: u64::MAX, bound: 0, pricing: Pricing::default() };
        let (budget, need) = self.limits(&best);
        let mut selection = Selection::new(self.problem, start);
        selection.extend_quickly(budget, need, &self.run.with_grace());
        self.keep_if_no_worse(&mut best, selection);
        if best.cost == u64::MAX { Err(self.run.cause_of_stop()) } else { Ok(best) }
    }

    /// The most budgeted sets that are worth choosing, and the weight past which there is no need to go.
    fn limits(&self, best: &Choice) -> (usize, u64) {
        match self.goal {
            Goal::Budget(budget) => (budget, self.total),
            Goal::Need(need) => (best.cost.try_into().unwrap_or(usize::MAX), need),
        }
    }

    /// Completes and polishes `sets` on the whole problem, and keeps them if they are no worse than `best`.
    fn offer(&self, best: &mut Choice, sets: Vec<u32>, swaps: usize) {
        let mut selection = Selection::new(self.problem, sets);
        selection.polish(swaps, &self.sizes, self.run);
        let (budget, need) = self.limits(best);
        if self.problem.spent(&selection.sets) < budget && selection.covered < need {
            selection.extend(budget, need, self.run);
        }
        self.keep_if_no_worse(best, selection);
    }

    fn keep_if_no_worse(&self, best: &mut Choice, mut selection: Selection) {
        let (_, need) = self.limits(best);
        if matches!(self.goal, Goal::Budget(_)) || selection.covered >= need {
            selection.trim(need.min(selection.covered));
        }
        let cost = match self.goal {
            Goal::Budget(_) => self.total - selection.covered,
            Goal::Need(need) if selection.covered >= need => self.problem.spent(&selection.sets) as u64,
            Goal::Need(_) => return,
        };
        if (cost, best.covered) <= (best.cost, selection.covered) {
            best.sets = selection.sets;
            best.covered = selection.covered;
            best.cost = cost;
        }
    }

    /// Local search from `best`, among the `favoured` sets.
    fn improve(&self, best: &Choice, mut favoured: Vec<u32>, round: u64, work: usize) -> Vec<Vec<u32>> {
        while !favoured.is_empty() && !self.searched.can_copy(&favoured, self.run) {
            favoured.truncate(favoured.len() * 3 / 4);
        }
        favoured.extend(&best.sets);
        favoured.sort_unstable();
        favoured.dedup();
        let (core, mut random) = (self.searched.narrowed(&favoured), self.run.random(round));
        let chosen: Vec<u32> =
            best.sets.iter().filter_map(|set| favoured.binary_search(set).ok()).map(|place| place as u32).collect();
        let is_full_cover =
            self.goal == Goal::Need(self.total) && self.problem.free_groups == 0 && self.numbers.is_none();
        let found = if round == 0 {
            vec![chosen]
        } else if is_full_cover && core.entries() <= MOST_HOLDERS && self.run.afford(0, 12 * core.entries()).is_ok() {
            Vec::from_iter(weighting::shrink_cover(&core, &chosen, work, &mut random, self.run))
        } else {
            let spare = if let Goal::Need(need) = self.goal { Some((self.total - need) as i64) } else { None };
            Swaps::new(&core, chosen, self.run).anneal(
                spare,
                random.pick(&[0.015, 0.03, 0.05]),
                work,
                &mut random,
                self.run,
            )
        };
        found.into_iter().map(|sets| sets.into_iter().map(|set| favoured[set as usize]).collect()).collect()
    }
}

struct Prover {
    relaxation: Relaxation,
    /// The sets that local search should choose among.
    favoured: Vec<u32>,
    bound: u64,
    pricing: Pricing,
    search: Option<Search>,
    /// The rounds since the relaxation last raised the bound.
    idle: u32,
}

impl Prover {
    /// Raises the bound, and may find a better selection than `best`.
    fn advance(&mut self, task: &Task, best: &Choice, work: usize) -> Option<Vec<u32>> {
        let (budget, target) = match task.goal {
            Goal::Budget(budget) => (budget, best.covered + 1),
            Goal::Need(need) => (best.cost as usize - 1, need),
        };
        let (before, is_searching) = (self.bound, self.search.is_some());
        let appraisal = self.relax(task, best, if is_searching { work / 4 } else { work })?;
        self.idle = if self.bound > before { 0 } else { self.idle + 1 };
        if self.bound >= best.cost || task.run.is_over() {
            return None;
        }

        // A search that is far from done is started afresh now and then, from the fewer sets that are viable by now.
        const MOST_SEARCHED: usize = 4000;
        if self.search.as_ref().is_none_or(|search| search.budget != budget) || self.idle.is_power_of_two() {
            let viable = appraisal.viable(task.problem, &task.problem.capacities(budget), target);
            let is_due = viable.len() <= MOST_SEARCHED && self.idle > 0 && task.problem.can_copy(&viable, task.run);
            self.search = is_due.then(|| Search::new(task.problem, &viable, budget, task.run)).flatten();
        }
        let search = self.search.as_mut()?;
        let found = search.resume(target, work, task.run);
        if search.is_exhausted() {
            self.bound = best.cost;
        }
        found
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
            let rates = &self.relaxation.rates;
            let rates = match task.numbers {
                Some(numbers) => numbers.iter().map(|&number| rates[number as usize]).collect(),
                None => rates.clone(),
            };
            self.pricing = Pricing::new(bound, rates, problem, appraisal, budget);
            self.bound = self.bound.max(bound);
        }
    }

    fn relax(&mut self, task: &Task, best: &Choice, work: usize) -> Option<Appraisal> {
        let (problem, searched, mut done) = (task.problem, task.searched, 0);
        loop {
            // The smallest budget that is not yet ruled out gives the prices that could rule it out.
            let capacities = problem.capacities(if let Goal::Budget(budget) = task.goal {
                budget
            } else {
                self.bound.max(1) as usize
            });
            done += self.relaxation.improve(searched, &searched.weights, &capacities, 50, task.run);
            done += 2 * searched.sets.entries().len() + 60 * searched.len() + 1000;
            // A deadline leaves time for one more appraisal, and an interruption does not.
            if task.run.check() == Err(Stop::Cancelled) {
                return None;
            }
            let mut appraisal =
                Appraisal::new(searched, &searched.weights, self.relaxation.rates.iter().copied(), searched.all());
            self.relaxation.renew(searched, &appraisal, 200 + 2 * best.sets.len());
            let is_last = done >= work || task.run.is_over();
            if let Some(numbers) = task.numbers {
                if !is_last {
                    continue;
                }
                let rates = numbers.iter().map(|&number| self.relaxation.rates[number as usize]);
                appraisal = Appraisal::new(problem, &problem.weights, rates, problem.all());
            }
            self.take_bound(task, &appraisal);
            if is_last || self.bound >= best.cost {
                let dearest = appraisal.ranking.iter().take(1200 + 30 * best.sets.len()).map(|&(_, set)| set);
                self.favoured = dearest.chain(self.relaxation.shares.iter().map(|&(set, _)| set)).collect();
                return Some(appraisal);
            }
        }
    }
}
