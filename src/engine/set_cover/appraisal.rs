//! Upper bounds on the covered weight, from a price for each element.
//!
//! For any prices from 0 to the weights, no selection covers more than the unpriced weight plus the dearest sets that
//! it has room for. That is the Lagrangian bound. It is summed exactly, in units of 1/[`SCALE`].

use super::problem::{Problem, prefix_sums};

pub(crate) const SCALE: i64 = 1 << 16;

/// An element's price, given as a share of its weight, in whole units.
pub(super) fn price(rate: f32, weight: u32) -> i64 {
    ((rate * SCALE as f32) as i64).clamp(0, SCALE) * i64::from(weight)
}

/// Every candidate's worth at some prices, which is the sum of its elements' prices.
pub(super) struct Appraisal {
    /// The weight that the prices leave over.
    unpriced: i64,
    /// Worth and set, the dearest first.
    pub ranking: Vec<(i64, u32)>,
}

/// The dearest sets that there is room for.
struct Filling {
    /// Their worth and the unpriced weight.
    bound: i64,
    /// For each group, the worth of the set that another would have to push out: 0 if there is room left.
    margins: Vec<i64>,
}

impl Appraisal {
    /// `rates` gives each element's price as a share of its weight.
    pub fn new(problem: &Problem, weights: &[u32], rates: &[f32], sets: impl Iterator<Item = u32>) -> Self {
        let mut sums = Vec::new();
        prefix_sums(rates.iter().zip(weights).map(|(&rate, &weight)| price(rate, weight)), &mut sums);
        let total: i64 = weights.iter().map(|&weight| i64::from(weight)).sum();
        let mut ranking: Vec<(i64, u32)> = sets.map(|set| (problem.score(set, &sums), set)).collect();
        ranking.sort_unstable_by(|a, b| b.cmp(a));
        Self { unpriced: total * SCALE - sums[weights.len()], ranking }
    }

    fn fill(&self, problem: &Problem, capacities: &[usize]) -> Filling {
        let mut filling = Filling { bound: self.unpriced, margins: vec![0; capacities.len()] };
        let mut room = capacities.to_vec();
        for &(worth, set) in &self.ranking {
            let group = problem.group(set);
            if room[group] == 0 {
                continue;
            }
            filling.bound += worth;
            room[group] -= 1;
            if room[group] == 0 {
                filling.margins[group] = worth;
            }
        }
        filling
    }

    pub fn most_covered(&self, problem: &Problem, capacities: &[usize]) -> u64 {
        (self.fill(problem, capacities).bound / SCALE) as u64
    }

    /// No smaller budget covers `need`.
    pub fn least_budget(&self, problem: &Problem, need: u64) -> usize {
        let mut bound = self.fill(problem, &problem.capacities(0)).bound;
        let mut budget = 0;
        for &(worth, _) in self.ranking.iter().filter(|&&(_, set)| problem.is_budgeted(set)) {
            if bound >= need as i64 * SCALE {
                break;
            }
            bound += worth;
            budget += 1;
        }
        budget
    }

    /// Reduced-cost fixing: the sets that can be part of a selection that covers `target`, the dearest first.
    pub fn viable(&self, problem: &Problem, capacities: &[usize], target: u64) -> Vec<u32> {
        let Filling { bound, margins } = self.fill(problem, capacities);
        let mut viable = Vec::new();
        for &(worth, set) in &self.ranking {
            let group = problem.group(set);
            let reduced_cost = (margins[group] - worth).max(0);
            if capacities[group] > 0 && bound - reduced_cost >= target as i64 * SCALE {
                viable.push(set);
            }
        }
        viable
    }
}
