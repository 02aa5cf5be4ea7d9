//! A selection that keeps every set's gain current, for local search.
//!
//! A change reaches the sets either through each element's list of holders or through prefix sums, whichever is less work.

use std::borrow::Cow;

use gridcover_base::collections::Lists;
use gridcover_base::collections::spans::{Span, prefix_sums};
use gridcover_base::run::Run;

use super::problem::Problem;

/// Lists of holders are kept only for a problem with at most this many entries.
const MOST_HOLDERS: usize = 6_000_000;

pub(super) fn can_list_holders(problem: &Problem, run: &Run) -> bool {
    problem.entries() <= MOST_HOLDERS && run.afford(0, 12 * problem.entries()).is_ok()
}

/// How a selection stands.
#[derive(Clone, Default)]
pub(super) struct Standing {
    pub chosen: Vec<u32>,
    pub spent: u64,
    /// The weight, and how many required elements, it leaves uncovered.
    pub uncovered: i64,
    pub unmet: i64,
    /// The uncovered elements' heuristic weights in each set.
    pub gains: Vec<i64>,
}

pub(super) struct Gains<'a> {
    problem: &'a Problem,
    heuristic_weights: Cow<'a, [u32]>,
    /// For each element, the sets that hold it.
    holders: Option<Lists<u32>>,
    pub now: Standing,
    lacks: Vec<i32>,
    /// What [`Gains::undo`] goes back to, and the changes of lacks since then.
    marked: Standing,
    shifts: Vec<(Cow<'a, [Span]>, i32)>,
    /// The elements that the latest change covered or uncovered, in order.
    changed: Vec<u32>,
    sums: Vec<i64>,
    /// In elements and runs visited.
    pub work: usize,
}

impl<'a> Gains<'a> {
    pub fn new(problem: &'a Problem, chosen: Vec<u32>, run: &Run) -> Self {
        let lacks = problem.lacks(&chosen);
        let heuristic_weights = problem.heuristic_weights();
        let mut sums = Vec::new();
        prefix_sums(
            heuristic_weights
                .iter()
                .zip(&lacks)
                .map(|(&heuristic_weight, &lack)| i64::from(heuristic_weight) * i64::from(lack > 0)),
            &mut sums,
        );
        let now = Standing {
            spent: problem.spent(&chosen),
            chosen,
            uncovered: (problem.total() - problem.weight_covered(&lacks)) as i64,
            unmet: problem.unmet(&lacks) as i64,
            gains: problem.all().map(|set| problem.score(set, &sums)).collect(),
        };
        let holders = can_list_holders(problem, run).then(|| problem.holders());
        let marked = Standing::default();
        Self {
            problem,
            heuristic_weights,
            holders,
            now,
            lacks,
            marked,
            shifts: Vec::new(),
            changed: Vec::new(),
            sums,
            work: 0,
        }
    }

    /// What adding `set` would gain. That is less than its entry in `gains` if its source is in use.
    pub fn gain(&self, set: u32) -> i64 {
        match self.problem.fresh_runs(set, &self.now.chosen) {
            Cow::Borrowed(_) => self.now.gains[set as usize],
            Cow::Owned(runs) => self.heuristic_weight_of(&runs, 1),
        }
    }

    /// What removing the chosen set at `place` would lose.
    pub fn loss(&mut self, place: usize) -> i64 {
        let (before, rest) = self.now.chosen.split_at(place);
        self.work += self.problem.size(rest[0]);
        self.heuristic_weight_of(&self.problem.fresh_runs(rest[0], before.iter().chain(&rest[1..])), 0)
    }

    fn heuristic_weight_of(&self, runs: &[Span], least_lack: i32) -> i64 {
        let elements = runs.iter().flat_map(|&(start, end)| start as usize..end as usize);
        elements
            .filter(|&element| self.lacks[element] >= least_lack)
            .map(|element| i64::from(self.heuristic_weights[element]))
            .sum()
    }

    pub fn add(&mut self, set: u32) {
        self.shift(set, -1);
        self.now.chosen.push(set);
        self.now.spent += self.problem.spent(&[set]);
    }

    pub fn remove(&mut self, place: usize) -> u32 {
        let set = self.now.chosen.swap_remove(place);
        self.now.spent -= self.problem.spent(&[set]);
        self.shift(set, 1);
        set
    }

    pub fn mark(&mut self) {
        self.marked.chosen.clone_from(&self.now.chosen);
        self.marked.gains.clone_from(&self.now.gains);
        self.marked.spent = self.now.spent;
        self.marked.uncovered = self.now.uncovered;
        self.marked.unmet = self.now.unmet;
        self.shifts.clear();
    }

    /// Goes back to the last mark, once. That is far quicker than making the opposite changes.
    pub fn undo(&mut self) {
        std::mem::swap(&mut self.now, &mut self.marked);
        for (runs, change) in self.shifts.drain(..) {
            for &(start, end) in runs.iter() {
                for lack in &mut self.lacks[start as usize..end as usize] {
                    *lack -= change;
                }
                self.work += (end - start) as usize + 8;
            }
        }
    }

    /// Changes the lack of each element that `set` counts for, beside the chosen sets.
    fn shift(&mut self, set: u32, change: i32) {
        let runs = self.problem.fresh_runs(set, &self.now.chosen);
        let turning_point = change.max(0);
        self.changed.clear();
        for &(start, end) in runs.iter() {
            for (lack, element) in self.lacks[start as usize..end as usize].iter_mut().zip(start..) {
                *lack += change;
                if *lack == turning_point {
                    self.changed.push(element);
                }
            }
            self.work += 2 * (end - start) as usize + 8;
        }
        self.shifts.push((runs, change));

        let sign = i64::from(change);
        let weight: i64 = self.changed.iter().map(|&element| i64::from(self.problem.weights[element as usize])).sum();
        let with_duties =
            &self.changed[self.changed.partition_point(|&element| (element as usize) < self.problem.plain())..];
        let required = with_duties.iter().filter(|&&element| self.problem.duty(element as usize).is_required).count();
        self.now.uncovered += sign * weight;
        self.now.unmet += sign * required as i64;
        self.update_gains(sign);
    }

    /// Adds each changed element's heuristic weight, times `sign`, to its holders' gains.
    fn update_gains(&mut self, sign: i64) {
        let (Some(&first), Some(&last)) = (self.changed.first(), self.changed.last()) else { return };
        let change = |element: u32| sign * i64::from(self.heuristic_weights[element as usize]);
        let gains = &mut self.now.gains;
        let work_by_sums = 2 * (last - first) as usize + 2 * self.problem.len() + self.problem.sets.entries().len();
        if let Some(holders) = &self.holders {
            let work_by_holders: usize = self.changed.iter().map(|&element| holders[element as usize].len() + 8).sum();
            if work_by_holders < work_by_sums {
                for &element in &self.changed {
                    let change = change(element);
                    for &holder in &holders[element as usize] {
                        gains[holder as usize] += change;
                    }
                }
                self.work += work_by_holders;
                return;
            }
        }
        let mut changed = self.changed.iter().copied().peekable();
        prefix_sums((first..=last).map(|element| changed.next_if_eq(&element).map_or(0, change)), &mut self.sums);
        let sum_before = |element: u32| self.sums[(element.clamp(first, last + 1) - first) as usize];
        for (runs, gain) in self.problem.sets.iter().zip(gains) {
            let starts_in_time = runs.first().is_some_and(|&(start, _)| start <= last);
            if starts_in_time && runs.last().is_some_and(|&(_, end)| end > first) {
                *gain += runs.iter().map(|&(start, end)| sum_before(end) - sum_before(start)).sum::<i64>();
            }
        }
        self.work += work_by_sums;
    }
}
