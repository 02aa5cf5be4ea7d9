//! Shrinks a problem without changing its optimum: elements in the same sets merge, and sets within cheaper ones go.
//!
//! Elements that lie in just the same sets and have the same duty are always covered together, so one element with their
//! summed weight stands for them. A set that another contains, at no greater cost, can give way to that one in any
//! selection. The result keeps the numbers that lead back, for the chosen sets and for the duals.

use std::cmp::Reverse;

use gridcover_base::collections::Lists;
use gridcover_base::collections::spans::is_subset;
use gridcover_base::run::Run;
use rustc_hash::FxHashMap;

use super::problem::{Duty, Problem};

/// A problem with more entries than this would take too long, and hardly any of its elements would merge.
const MOST_ENTRIES: usize = 20_000_000;

pub(super) struct Simplified {
    pub problem: Problem,
    /// The original number of each of its sets, in order.
    pub origins: Vec<u32>,
    /// The new number of each original element, or [`FORGOTTEN`].
    pub numbers: Vec<u32>,
}

/// Stands for the number of an element that others imply.
pub(super) const FORGOTTEN: u32 = u32::MAX;

impl Simplified {
    /// The new numbers of `sets`, which were spared.
    pub fn renumbered(&self, sets: &[u32]) -> Vec<u32> {
        sets.iter().map(|set| self.origins.partition_point(|origin| origin < set) as u32).collect()
    }
}

impl Problem {
    /// For each element, the sets that hold it.
    pub(super) fn holders(&self) -> Lists<u32> {
        self.sets.holders(self.weights.len())
    }

    /// What is left to do for the sets `left`, once `taken` are chosen, and the weight that those cover. The elements
    /// keep their numbers, but lose their weight if they are covered or never can be. `None` if a required one never can.
    pub(super) fn after_taking(&self, taken: &[u32], left: &[u32]) -> Option<(Self, u64)> {
        let lacks = self.lacks(taken);
        let mut rest = self.emptied();
        for (duty, &lack) in rest.duties.iter_mut().zip(&lacks[self.plain()..]) {
            *duty = if lack > 0 { Duty { demand: lack as u32, ..*duty } } else { Duty::NONE };
        }
        let mut taken = taken.to_vec();
        taken.sort_by_key(|&set| self.source(set));
        for &set in left {
            let from_its_source = &taken[taken.partition_point(|&other| self.source(other) < self.source(set))..];
            let others = from_its_source.iter().take_while(|&&other| self.source(other) == self.source(set));
            rest.sets.push(self.fresh_runs(set, others).iter().copied());
            rest.terms.push(self.terms[set as usize]);
        }
        for (weight, &lack) in rest.weights.iter_mut().zip(&lacks) {
            *weight = if lack > 0 { *weight } else { 0 };
        }
        for element in rest.unreachable() {
            if rest.duty(element).is_required {
                return None;
            }
            rest.weights[element] = 0;
        }
        Some((rest, self.weight_covered(&lacks)))
    }

    /// The sets `spared` stay in any case. `None` if the problem is too large, or the run has too little left.
    pub(super) fn simplified(&self, spared: &[u32], run: &Run) -> Option<Simplified> {
        run.check().ok()?;
        let entries = self.scores(&self.weights.iter().map(|&weight| weight.min(1)).collect::<Vec<_>>());
        let entries = entries.into_iter().sum::<i64>() as u64;
        if entries > MOST_ENTRIES as u64 || run.afford(0, 12 * entries as usize + 2 * self.sets.bytes()).is_err() {
            return None;
        }
        let (weighty, mut numbers) = self.condensed(&Vec::from_iter(0..self.weights.len() as u32), run)?;
        let (merged, first_numbers) = weighty.merged(run)?;
        let origins = merged.undominated(spared, run);
        let (problem, second_numbers) = merged.narrowed(&origins).merged(run)?;
        for number in &mut numbers {
            *number = second_numbers[first_numbers[*number as usize] as usize];
        }
        Some(Simplified { problem, origins, numbers })
    }

    /// Elements start in a class for each duty. Each set in turn splits every class into those that it holds and the rest.
    pub(super) fn merged(&self, run: &Run) -> Option<(Self, Vec<u32>)> {
        let mut classes = vec![0u32; self.plain()];
        let mut duties = FxHashMap::default();
        for &duty in &self.duties {
            let next = duties.len() as u32 + 1;
            classes.push(*duties.entry(duty).or_insert(next));
        }
        // For each class: the last set that split it, and the class that this set's elements moved to.
        let mut splits = vec![(u32::MAX, 0); duties.len() + 1];
        for set in self.all() {
            run.check_sometimes(set as usize).ok()?;
            for &(start, end) in &self.sets[set as usize] {
                for class in &mut classes[start as usize..end as usize] {
                    if splits[*class as usize].0 != set {
                        splits[*class as usize] = (set, splits.len() as u32);
                        splits.push((u32::MAX, 0));
                    }
                    *class = splits[*class as usize].1;
                }
            }
        }
        let mut firsts = vec![u32::MAX; splits.len()];
        let representative = |(element, &class): (u32, &u32)| {
            firsts[class as usize] = firsts[class as usize].min(element);
            firsts[class as usize]
        };
        self.condensed(&(0..).zip(&classes).map(representative).collect::<Vec<_>>(), run)
    }

    /// A set that contains this one also holds its rarest element, so only those are compared.
    fn undominated(&self, spared: &[u32], run: &Run) -> Vec<u32> {
        let holders = self.holders();
        let sizes: Vec<usize> = self.all().map(|set| self.size(set)).collect();
        let rank = |set: u32| (sizes[set as usize], Reverse(self.cost(set)), set);
        let is_needed = |set: u32| {
            let Some(rarest) = self.elements(set).min_by_key(|&element| holders[element].len()) else { return false };
            // Where an element demands several sources, both sets may be wanted, unless they have the same one.
            let mut duties = self.duty_runs(set).flat_map(|(start, end)| start..end);
            let source_matters = duties.any(|element| self.duty(element as usize).demand > 1);
            let replaces = |&other: &u32| {
                rank(other) > rank(set)
                    && self.group(other) == self.group(set)
                    && self.cost(other) <= self.cost(set)
                    && (!source_matters || self.source(other) == self.source(set))
                    && is_subset(&self.sets[set as usize], &self.sets[other as usize])
            };
            run.is_over() || !holders[rarest].iter().any(replaces)
        };
        let mut is_spared = vec![false; self.len()];
        for &set in spared {
            is_spared[set as usize] = true;
        }
        self.all().filter(|&set| is_spared[set as usize] || is_needed(set)).collect()
    }
}
