//! First answers, and their polish against every set of a problem.
//!
//! The greedy rule adds the set that gains most for its cost. Gains only fall as sets are added, so it is evaluated lazily:
//! a set's old gain is a bound, and it is scored again only when it reaches the top of a heap. A set is a list of runs of
//! elements, so with prefix sums a score costs one subtraction for each run.

use std::collections::BinaryHeap;

use gridcover_base::collections::spans::{Span, prefix_sums, sum_over, tail};
use gridcover_base::run::Run;

use super::problem::{BUDGETED, Problem};

/// A quick start chooses among sets with about this many runs in all.
pub(super) const QUICK_RUNS: usize = 1 << 20;

/// What a selection may spend, and the weight past which it need not go.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    pub budget: u64,
    pub need: u64,
}

/// Some chosen sets, with what they leave uncovered.
pub(super) struct Selection<'a> {
    problem: &'a Problem,
    heuristic_weights: &'a [u32],
    pub sets: Vec<u32>,
    lacks: Vec<i32>,
    pub covered: u64,
    /// How many required elements are not covered.
    unmet: usize,
    /// Prefix sums of the uncovered elements' heuristic weights, as of the last refresh.
    wanted: Vec<i64>,
}

impl<'a> Selection<'a> {
    pub fn new(problem: &'a Problem, heuristic_weights: &'a [u32], sets: Vec<u32>) -> Self {
        let lacks = problem.lacks(&sets);
        let covered = problem.weight_covered(&lacks);
        Self { problem, heuristic_weights, sets, covered, unmet: problem.unmet(&lacks), lacks, wanted: Vec::new() }
    }

    /// Whether it covers the weight `need`, and every required element.
    pub fn meets(&self, need: u64) -> bool {
        self.covered >= need && self.unmet == 0
    }

    pub fn can_grow(&self, allowance: Allowance) -> bool {
        self.problem.spent(&self.sets) < allowance.budget && !self.meets(allowance.need)
    }

    fn refresh(&mut self) {
        let heuristic_weights = self
            .lacks
            .iter()
            .zip(self.heuristic_weights)
            .map(|(&lack, &heuristic_weight)| i64::from(heuristic_weight) * i64::from(lack > 0));
        prefix_sums(heuristic_weights, &mut self.wanted);
    }

    /// The sum of `values` over the elements of `runs` whose lack is one of those that count.
    fn sum(&self, runs: &[Span], values: &[u32], counts: impl Fn(i32) -> bool) -> u64 {
        let mut total = 0;
        for &(start, end) in runs {
            let elements = start as usize..end as usize;
            let pairs = values[elements.clone()].iter().zip(&self.lacks[elements]);
            total += pairs.map(|(&value, &lack)| u64::from(if counts(lack) { value } else { 0 })).sum::<u64>();
        }
        total
    }

    /// The weight, and how many required elements, `runs` have that are covered with no source to spare.
    fn barely_covered(&self, runs: &[Span]) -> (u64, usize) {
        let with_duties = tail(runs, self.problem.plain() as u32).flat_map(|(start, end)| start as usize..end as usize);
        let required =
            with_duties.filter(|&element| self.lacks[element] == 0 && self.problem.duty(element).is_required);
        (self.sum(runs, &self.problem.weights, |lack| lack == 0), required.count())
    }

    fn shift_lacks(&mut self, runs: &[Span], change: i32) {
        for &(start, end) in runs {
            for lack in &mut self.lacks[start as usize..end as usize] {
                *lack += change;
            }
        }
    }

    fn add(&mut self, set: u32) {
        let runs = self.problem.fresh_runs(set, &self.sets);
        self.shift_lacks(&runs, -1);
        let (weight, required) = self.barely_covered(&runs);
        self.covered += weight;
        self.unmet -= required;
        self.sets.push(set);
    }

    fn remove(&mut self, place: usize) -> u32 {
        let set = self.sets.remove(place);
        let runs = self.problem.fresh_runs(set, &self.sets);
        let (weight, required) = self.barely_covered(&runs);
        self.covered -= weight;
        self.unmet += required;
        self.shift_lacks(&runs, 1);
        set
    }

    /// Fills the free groups, then adds the most useful sets for their cost while the allowance and the run last.
    pub fn extend(&mut self, allowance: Allowance, run: &Run) {
        let problem = self.problem;
        self.add_greedily(problem.all().filter(|&set| !problem.is_budgeted(set)), None, run);
        self.add_greedily(problem.all().filter(|&set| problem.is_budgeted(set)), Some(allowance), run);
    }

    /// As [`Selection::extend`], but sooner: it takes all that it can from the first sets before it looks at more.
    pub fn extend_quickly(&mut self, allowance: Allowance, run: &Run) {
        let problem = self.problem;
        self.add_greedily(problem.all().filter(|&set| !problem.is_budgeted(set)), None, run);
        let mut first = 0;
        let mut length =
            (QUICK_RUNS as u64 * problem.len() as u64 / problem.sets.entries().len().max(1) as u64) as usize + 1;
        while first < problem.len() && self.can_grow(allowance) && !run.is_over() {
            let end = problem.len().min(first + length);
            let sets = (first as u32..end as u32).filter(|&set| problem.is_budgeted(set));
            self.add_greedily(sets, Some(allowance), run);
            first = end;
            length *= 2;
        }
    }

    /// The `allowance` is for budgeted `sets`. Gains only fall, so a set is scored again only when it reaches the top
    /// of the queue.
    fn add_greedily(&mut self, sets: impl Iterator<Item = u32>, allowance: Option<Allowance>, run: &Run) {
        let problem = self.problem;
        let mut sets = sets.peekable();
        if sets.peek().is_none() || run.is_over() {
            return;
        }
        let mut room = problem.capacities(allowance.map_or(u64::MAX, |allowance| allowance.budget));
        for &set in &self.sets {
            room[problem.group(set)] = room[problem.group(set)].saturating_sub(problem.cost(set));
        }
        // The bits of a number that is not negative are in the same order as it is.
        let priority = |set: u32, gain: i64| (gain as f64 / problem.cost(set) as f64).to_bits();
        self.refresh();
        let in_time = sets.take_while(|&set| !set.is_multiple_of(64) || !run.is_over());
        let mut queue: BinaryHeap<(u64, u32)> =
            in_time.map(|set| (priority(set, problem.score(set, &self.wanted)), set)).collect();
        // Scoring by the prefix sums is far quicker, but they go stale with each set that is added. They are made
        // again once scoring without them has cost as much as that would.
        let mut spent_since_stale = None;
        while let Some((_, set)) = queue.pop() {
            let is_done = allowance.is_some_and(|allowance| room[BUDGETED as usize] == 0 || self.meets(allowance.need));
            if is_done || run.is_over() {
                break;
            }
            let group = problem.group(set);
            if room[group] < problem.cost(set) {
                continue;
            }
            if spent_since_stale.take_if(|spent| *spent > self.lacks.len()).is_some() {
                self.refresh();
            }
            let runs = problem.fresh_runs(set, &self.sets);
            let gain = match &mut spent_since_stale {
                Some(spent) => {
                    *spent += problem.size(set) + 8 * runs.len();
                    self.sum(&runs, self.heuristic_weights, |lack| lack > 0) as i64
                }
                None => sum_over(&runs, &self.wanted),
            };
            if gain > 0 && queue.peek().is_some_and(|&(next, _)| next > priority(set, gain)) {
                queue.push((priority(set, gain), set));
            } else if gain > 0 {
                self.add(set);
                room[group] -= problem.cost(set);
                spent_since_stale.get_or_insert(0);
            }
        }
    }

    /// What only the chosen `set` keeps covered, as [`Selection::barely_covered`] gives it.
    fn loss(&self, set: u32) -> (u64, usize) {
        self.barely_covered(&self.problem.fresh_runs(set, self.sets.iter().filter(|&&other| other != set)))
    }

    /// Drops the budgeted sets that are least useful for their cost, for as long as `need` stays met.
    pub fn trim(&mut self, need: u64) {
        let mut sets: Vec<u32> = self.sets.iter().copied().filter(|&set| self.problem.is_budgeted(set)).collect();
        sets.sort_by_cached_key(|&set| (self.loss(set).0 as f64 / self.problem.cost(set) as f64).to_bits());
        for set in sets {
            let (weight, required) = self.loss(set);
            if required == 0
                && self.covered - weight >= need
                && let Some(place) = self.sets.iter().position(|&chosen| chosen == set)
            {
                self.remove(place);
            }
        }
    }

    /// Replaces the longest-standing set by the best of its group that costs no more, `swaps` times. No set gains more
    /// than its `most_gains`.
    pub fn polish(&mut self, swaps: usize, most_gains: &[i64], run: &Run) {
        let problem = self.problem;
        for _ in (0..swaps.min(self.sets.len())).take_while(|_| !run.is_over()) {
            let removed = self.remove(0);
            self.refresh();
            let gain = |set: u32| sum_over(&problem.fresh_runs(set, &self.sets), &self.wanted);
            let mut best = (gain(removed), removed);
            for set in problem.all().filter(|&set| problem.group(set) == problem.group(removed)) {
                let may_replace = most_gains[set as usize] > best.0 && problem.cost(set) <= problem.cost(removed);
                if may_replace && problem.score(set, &self.wanted) >= best.0 {
                    best = best.max((gain(set), set));
                }
            }
            self.add(best.1);
        }
    }
}
