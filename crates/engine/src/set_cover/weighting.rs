//! Shrinks a full cover by row weighting (Gao and others).
//!
//! Each step gives up the set that is missed least, covers a random uncovered element, and makes those
//! still uncovered weigh more, so that the search is pushed toward whatever it keeps neglecting.

use std::cmp::Reverse;

use gridcover_base::collections::Lists;
use gridcover_base::run::{Random, Run};

use super::problem::Problem;

/// The smallest full cover met within `work`, starting from `chosen`. Every set must be budgeted.
pub(super) fn shrink_cover(
    problem: &Problem,
    chosen: &[u32],
    work: usize,
    random: &mut Random,
    run: &Run,
) -> Option<Vec<u32>> {
    let mut state = Weighting::new(problem);
    for &set in chosen {
        state.add(set, 0);
    }
    let mut smallest = None;
    for step in 2usize.. {
        state.uncovered.retain(|&element| state.covers[element as usize].depth == 0);
        let is_over = step.is_multiple_of(32) && run.is_over();
        if is_over || state.work > work || state.chosen.is_empty() {
            break;
        }
        if state.uncovered.is_empty() {
            smallest = Some(state.chosen.clone());
            state.remove_cheapest(step);
            continue;
        }
        state.raise_weights();
        state.remove_cheapest(step);
        let set = state.best_holder(random.pick(&state.uncovered), step)?;
        state.add(set, step);
    }
    smallest
}

/// The chosen sets that hold one element.
#[derive(Clone, Copy, Default)]
struct Cover {
    depth: u32,
    /// The exclusive or of their numbers, which names the set if there is only one.
    lone: u32,
}

struct Weighting<'a> {
    problem: &'a Problem,
    holders: Lists<u32>,
    weights: Vec<i64>,
    covers: Vec<Cover>,
    /// What a chosen set alone covers, or what another would add.
    scores: Vec<i64>,
    /// The step at which each set was last added or removed.
    touched: Vec<usize>,
    chosen: Vec<u32>,
    /// Holds every uncovered element, and for a while some that have been covered.
    uncovered: Vec<u32>,
    work: usize,
}

impl<'a> Weighting<'a> {
    fn new(problem: &'a Problem) -> Self {
        let holders = problem.holders();
        let is_wanted = |element: usize| problem.weights[element] > 0 && !holders[element].is_empty();
        let weights: Vec<i64> = (0..problem.weights.len()).map(|element| i64::from(is_wanted(element))).collect();
        Self {
            problem,
            covers: vec![Cover::default(); weights.len()],
            scores: problem.all().map(|set| problem.elements(set).map(|element| weights[element]).sum()).collect(),
            touched: vec![0; problem.len()],
            chosen: Vec::new(),
            uncovered: (0..weights.len() as u32).filter(|&element| weights[element as usize] > 0).collect(),
            work: 0,
            holders,
            weights,
        }
    }

    fn raise_weights(&mut self) {
        for &element in &self.uncovered {
            self.weights[element as usize] += 1;
            for &holder in &self.holders[element as usize] {
                self.scores[holder as usize] += 1;
            }
            self.work += self.holders[element as usize].len();
        }
    }

    /// A set that was just removed is tabu, and of equals the one that has waited longest wins.
    fn best_holder(&self, element: u32, step: usize) -> Option<u32> {
        let preference = |&set: &u32| {
            let touched = self.touched[set as usize];
            let is_allowed = touched + 2 <= step;
            (is_allowed, self.scores[set as usize], Reverse(touched))
        };
        self.holders[element as usize].iter().copied().max_by_key(preference)
    }

    fn add(&mut self, set: u32, step: usize) {
        self.chosen.push(set);
        self.shift(set, 1, step);
    }

    /// The set that was just added is tabu.
    fn remove_cheapest(&mut self, step: usize) {
        let cost = |set: u32| {
            let touched = self.touched[set as usize];
            let is_tabu = touched + 1 == step;
            (is_tabu, self.scores[set as usize], touched)
        };
        if let Some(place) = (0..self.chosen.len()).min_by_key(|&place| cost(self.chosen[place])) {
            let set = self.chosen.swap_remove(place);
            self.shift(set, -1, step);
            self.work += 4 * self.chosen.len();
        }
    }

    /// Changes the depth of each element of `set`. The set's own score stays: what it would add is what it alone covers.
    fn shift(&mut self, set: u32, change: i32, step: usize) {
        let own_score = self.scores[set as usize];
        for element in self.problem.elements(set) {
            let before = self.covers[element];
            let after = Cover { depth: before.depth.wrapping_add_signed(change), lone: before.lone ^ set };
            self.covers[element] = after;
            let others = if change > 0 { before } else { after };
            let gain = -i64::from(change) * self.weights[element];
            if others.depth == 0 {
                for &holder in &self.holders[element] {
                    self.scores[holder as usize] += gain;
                }
                if gain > 0 {
                    self.uncovered.push(element as u32);
                }
                self.work += self.holders[element].len();
            } else if others.depth == 1 {
                self.scores[others.lone as usize] += gain;
            }
            self.work += 6;
        }
        self.scores[set as usize] = own_score;
        self.touched[set as usize] = step;
    }
}
