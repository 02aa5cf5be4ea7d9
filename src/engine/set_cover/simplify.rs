//! Shrinks a small problem without changing its optimum: elements in the same sets merge, and sets within others go.

use super::problem::{Problem, is_subset};
use crate::collections::Lists;
use crate::run::Run;

/// A problem with more entries than this would take too long, and hardly any of its elements would merge.
const MOST_ENTRIES: usize = 20_000_000;

pub(super) struct Simplified {
    pub problem: Problem,
    /// The original number of each of its sets.
    pub origins: Vec<u32>,
    /// The new number of each original element.
    pub numbers: Vec<u32>,
}

impl Problem {
    /// For each element, the sets that hold it.
    pub(super) fn holders(&self) -> Lists<u32> {
        Lists::grouped(
            self.weights.len(),
            self.all().flat_map(|set| self.elements(set).map(move |element| (element, set))),
        )
    }

    /// `None` if the problem is too large, or the run has too little left.
    pub(super) fn simplified(&self, run: &Run) -> Option<Simplified> {
        run.check().ok()?;
        let entries = self.entries();
        if entries > MOST_ENTRIES || run.afford(0, 12 * entries + 2 * self.sets.bytes()).is_err() {
            return None;
        }
        let (merged, first_numbers) = self.merged(run)?;
        let origins = merged.undominated(run);
        let (problem, second_numbers) = merged.narrowed(&origins).merged(run)?;
        let numbers = first_numbers.into_iter().map(|number| second_numbers[number as usize]).collect();
        Some(Simplified { problem, origins, numbers })
    }

    /// Each set in turn splits every class of elements into those that it holds and the rest.
    fn merged(&self, run: &Run) -> Option<(Self, Vec<u32>)> {
        let mut classes = vec![0u32; self.weights.len()];
        // For each class: the last set that split it, and the class that this set's elements moved to.
        let mut splits = vec![(u32::MAX, 0)];
        for set in self.all() {
            run.check_sometimes(set as usize).ok()?;
            for element in self.elements(set) {
                let class = classes[element] as usize;
                if splits[class].0 != set {
                    splits[class] = (set, splits.len() as u32);
                    splits.push((u32::MAX, 0));
                }
                classes[element] = splits[class].1;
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
    fn undominated(&self, run: &Run) -> Vec<u32> {
        let holders = self.holders();
        let sizes: Vec<usize> = self.all().map(|set| self.elements(set).count()).collect();
        let is_needed = |set: u32| {
            let Some(rarest) = self.elements(set).min_by_key(|&element| holders[element].len()) else { return false };
            let rank = |set: u32| (sizes[set as usize], set);
            let replaces = |&other: &u32| {
                rank(other) > rank(set)
                    && self.groups[other as usize] == self.groups[set as usize]
                    && is_subset(&self.sets[set as usize], &self.sets[other as usize])
            };
            run.is_over() || !holders[rarest].iter().any(replaces)
        };
        self.all().filter(|&set| is_needed(set)).collect()
    }
}
