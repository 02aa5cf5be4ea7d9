//! Shrinks a full cover by row weighting (Gao and others).
//!
//! Each step gives up the set that is missed least, covers a random uncovered element, and makes those
//! still uncovered weigh more, so that the search is pushed toward whatever it keeps neglecting.

use std::cmp::Reverse;

use super::problem::Problem;
use crate::collections::Lists;
use crate::run::{Random, Run};

/// The smallest full cover met within `work`, starting from `chosen`. Every set must be budgeted.
pub(super) fn shrink_cover(
    problem: &Problem,
    chosen: &[u32],
    work: usize,
    random: &mut Random,
    run: &Run,
) -> Option<Vec<u32>> {
    let holders = problem.holders();
    let weights: Vec<i64> = problem
        .weights
        .iter()
        .zip(holders.iter())
        .map(|(&weight, sets)| i64::from(weight > 0 && !sets.is_empty()))
        .collect();
    let mut state = Weighting {
        scores: problem.all().map(|set| problem.elements(set).map(|element| weights[element]).sum()).collect(),
        open: (0..weights.len() as u32).filter(|&element| weights[element as usize] > 0).collect(),
        depths: vec![(0, 0); weights.len()],
        touched: vec![0; problem.len()],
        holders: &holders,
        chosen: Vec::new(),
        work: 0,
        problem,
        weights,
    };
    for &set in chosen.iter() {
        state.add(set, 0);
    }
    let mut smallest = None;
    for step in (2..).take_while(|&step: &usize| !step.is_multiple_of(32) || !run.is_over()) {
        state.open.retain(|&element| state.depths[element as usize].0 == 0);
        if state.work > work || state.chosen.is_empty() {
            break;
        }
        if state.open.is_empty() {
            smallest = Some(state.chosen.clone());
            state.remove_cheapest(step);
            continue;
        }
        for &element in &state.open {
            state.weights[element as usize] += 1;
            for &holder in holders[element as usize].iter() {
                state.scores[holder as usize] += 1;
            }
            state.work += holders[element as usize].len();
        }
        state.remove_cheapest(step);
        let merit = |&set: &u32| {
            (state.touched[set as usize] + 2 <= step, state.scores[set as usize], Reverse(state.touched[set as usize]))
        };
        let set = holders[random.pick(&state.open) as usize].iter().copied().max_by_key(merit)?;
        state.add(set, step);
    }
    smallest
}

struct Weighting<'a> {
    problem: &'a Problem,
    holders: &'a Lists<u32>,
    weights: Vec<i64>,
    /// How many chosen sets hold each element, and their numbers' exclusive or, which names a lone one.
    depths: Vec<(u32, u32)>,
    /// What a chosen set alone covers, or what another would add.
    scores: Vec<i64>,
    /// The step at which each set was last added or removed.
    touched: Vec<usize>,
    chosen: Vec<u32>,
    /// Holds every uncovered element, and for a while some that have been covered.
    open: Vec<u32>,
    work: usize,
}

impl Weighting<'_> {
    fn add(&mut self, set: u32, step: usize) {
        self.chosen.push(set);
        self.shift(set, -1, step);
    }

    fn remove_cheapest(&mut self, step: usize) {
        let cost =
            |set: u32| (self.touched[set as usize] + 1 == step, self.scores[set as usize], self.touched[set as usize]);
        if let Some(place) = (0..self.chosen.len()).min_by_key(|&place| cost(self.chosen[place])) {
            let set = self.chosen.swap_remove(place);
            self.shift(set, 1, step);
            self.work += 4 * self.chosen.len();
        }
    }

    /// `sign` is 1 to remove the set, and -1 to add it.
    fn shift(&mut self, set: u32, sign: i64, step: usize) {
        let own = self.scores[set as usize];
        for element in self.problem.elements(set) {
            let weight = self.weights[element];
            let before = self.depths[element];
            self.depths[element] = (before.0.wrapping_add_signed(-sign as i32), before.1 ^ set);
            match before.min(self.depths[element]) {
                (0, _) => {
                    for &holder in self.holders[element].iter() {
                        self.scores[holder as usize] += sign * weight;
                    }
                    self.open.extend((sign > 0 && weight > 0).then_some(element as u32));
                    self.work += self.holders[element].len();
                }
                (1, lone) => self.scores[lone as usize] += sign * weight,
                _ => {}
            }
            self.work += 6;
        }
        self.scores[set as usize] = own;
        self.touched[set as usize] = step;
    }
}
