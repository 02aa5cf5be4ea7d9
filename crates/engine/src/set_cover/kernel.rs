//! Shrinks a problem in which every element must be covered.
//!
//! There an element can be forgotten if every set that holds some other element holds it too. Fewer elements leave more
//! sets within others, and the two reductions take turns. On a floor plan, little but the nooks is left.

use gridcover_base::collections::spans::contains;
use gridcover_base::run::Run;

use super::problem::Problem;
use super::simplify::{FORGOTTEN, Simplified};

/// The turns end once one leaves more than this percentage of the entries.
const STALLED_ENTRIES: usize = 97;

impl Simplified {
    /// The sets `spared`, by their original numbers, stay in any case.
    pub fn kernel(mut self, spared: &[u32], run: &Run) -> Self {
        loop {
            let entries = self.problem.entries();
            let is_implied = self.problem.implied(run);
            let mut rest = self.problem.clone();
            for (weight, _) in rest.weights.iter_mut().zip(&is_implied).filter(|(_, is_implied)| **is_implied) {
                *weight = 0;
            }
            let Some(next) = rest.simplified(&self.renumbered(spared), run) else { return self };
            for number in self.numbers.iter_mut().filter(|number| **number != FORGOTTEN) {
                *number = if is_implied[*number as usize] { FORGOTTEN } else { next.numbers[*number as usize] };
            }
            self.origins = next.origins.iter().map(|&set| self.origins[set as usize]).collect();
            self.problem = next.problem;
            if 100 * self.problem.entries() >= STALLED_ENTRIES * entries {
                return self;
            }
        }
    }
}

impl Problem {
    /// Marks elements that need no care: any sets that cover the unmarked ones cover these too.
    fn implied(&self, run: &Run) -> Vec<bool> {
        let holders = self.holders();
        let mut rarest_first = Vec::from_iter((0..self.weights.len()).filter(|&element| self.weights[element] > 0));
        rarest_first.sort_by_key(|&element| holders[element].len());
        let mut is_implied = vec![false; self.weights.len()];
        let mut companions = Vec::new();
        for element in rarest_first {
            let sets = &holders[element];
            if is_implied[element] || sets.is_empty() || run.is_over() {
                continue;
            }
            let demand = self.duty(element).demand;
            let may_follow =
                |&other: &usize| other != element && !is_implied[other] && self.duty(other).demand <= demand;
            companions.clear();
            companions.extend(self.elements(sets[0]).filter(may_follow));
            // Sets with distant numbers have least in common.
            for &set in sets[1..].iter().rev() {
                companions.retain(|&other| contains(&self.sets[set as usize], other as u32));
                if companions.is_empty() {
                    break;
                }
            }
            for &other in &companions {
                is_implied[other] = true;
            }
        }
        is_implied
    }
}
