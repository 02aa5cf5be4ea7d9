//! What is still uncovered, as sites are taken in one by one.

use std::cmp::Reverse;

use super::candidate::CandidateSets;
use crate::collections::BitSet;
use crate::collections::spans::{Span, united, without};

pub(super) struct Lacks {
    /// How many more sites each element must be served from. It is covered at 0 and below.
    sites: Vec<i32>,
    /// Those that are not covered.
    pub elements: BitSet,
    count: usize,
}

impl Lacks {
    pub fn new(sites: Vec<i32>) -> Self {
        let elements = BitSet::of(&sites, |lack| lack > 0);
        Self { count: elements.len(), elements, sites }
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    fn count_in(&self, runs: &[Span]) -> usize {
        runs.iter().map(|&(start, end)| self.elements.count_in(start as usize..end as usize)).sum()
    }

    /// How many of the elements that are not covered some candidate of `candidate_sets` serves.
    pub fn helped_by(&self, candidate_sets: &CandidateSets) -> usize {
        self.count_in(&united(candidate_sets.iter().flat_map(|(_, runs)| runs).copied().collect()))
    }

    /// Takes in one more site. Of its candidates, it keeps only enough to serve all that the site can add.
    pub fn take_in(&mut self, candidate_sets: &mut CandidateSets) {
        candidate_sets.sort_by_cached_key(|(_, runs)| Reverse(self.count_in(runs)));
        let mut served: Vec<Span> = Vec::new();
        candidate_sets.retain(|(_, runs)| {
            let is_of_use = self.count_in(runs) > 0 && self.count_in(&without(runs, served.iter().copied())) > 0;
            if is_of_use {
                served = united([&served[..], runs].concat());
            }
            is_of_use
        });
        for run in served.into_iter().map(|(start, end)| start as usize..end as usize) {
            if self.elements.count_in(run.clone()) == 0 {
                continue;
            }
            for element in run {
                self.sites[element] -= 1;
                if self.sites[element] == 0 {
                    self.elements.remove(element..element + 1);
                    self.count -= 1;
                }
            }
        }
    }
}
