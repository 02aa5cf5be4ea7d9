//! Upper bounds on the covered weight, from a dual for each element.
//!
//! Give each element a dual y, and call the sum of a set's duals its worth. A covered element of weight w lies in at least
//! the d chosen sets that it demands, so w is at most (w - d·y) plus its part in their worths. Hence no selection covers
//! more than the sum of w - d·y over all elements, plus the most worth that the budget can buy. That is the Lagrangian
//! bound. It holds for any duals with d·y at most w; a required element's may be higher, since it cannot be left out.
//! The bound is summed exactly, in units of 1/[`SCALE`].

use std::cmp::Ordering;

use gridcover_base::collections::spans::prefix_sums;

use super::problem::{Duty, Problem};

/// Duals are whole multiples of one over this. Rounding then loses under one unit of weight for each 65,536.
pub const SCALE: i64 = 1 << 16;

/// A required element's dual is at most this many times its weight. With it, a dual of unit weight fits in 32 bits.
const HIGHEST_RATE: f32 = 60_000.0;

/// The highest dual that is of any use, as a share of the element's weight.
pub(super) fn highest_rate(duty: Duty) -> f32 {
    if duty.is_required { HIGHEST_RATE } else { 1.0 / duty.demand as f32 }
}

/// Each element's dual in whole units, given as a share of its weight.
pub(super) fn duals(problem: &Problem, rates: &[f32]) -> impl Iterator<Item = i64> {
    let dual = |rate: f32, most: i64, weight: u32| ((rate * SCALE as f32) as i64).clamp(0, most) * i64::from(weight);
    let (plain_rates, duty_rates) = rates.split_at(problem.plain());
    let (plain_weights, duty_weights) = problem.weights.split_at(problem.plain());
    let plain = plain_rates.iter().zip(plain_weights).map(move |(&rate, &weight)| dual(rate, SCALE, weight));
    let with_duties = duty_rates.iter().zip(duty_weights).zip(&problem.duties).map(move |((&rate, &weight), duty)| {
        let most = if duty.is_required { HIGHEST_RATE as i64 * SCALE } else { SCALE / i64::from(duty.demand) };
        dual(rate, most, weight)
    });
    plain.chain(with_duties)
}

/// A set with its worth, which is the sum of its elements' duals.
#[derive(Clone, Copy)]
pub(super) struct Valued {
    pub set: u32,
    pub worth: i64,
    pub cost: u64,
}

impl Valued {
    /// By worth for each unit of cost.
    fn compare(&self, other: &Self) -> Ordering {
        let by_ratio = match self.cost == other.cost {
            true => self.worth.cmp(&other.worth),
            false => (i128::from(self.worth) * i128::from(other.cost))
                .cmp(&(i128::from(other.worth) * i128::from(self.cost))),
        };
        by_ratio.then(self.set.cmp(&other.set))
    }

    /// What `cost` buys at this set's ratio, rounded down.
    pub fn pro_rata(&self, cost: u64) -> i128 {
        if cost == self.cost {
            self.worth.into()
        } else {
            i128::from(self.worth) * i128::from(cost) / i128::from(self.cost)
        }
    }
}

/// Every candidate's worth at some duals.
pub(super) struct Lagrangian {
    /// The weight that the elements keep, which required ones can make negative.
    pub kept: i128,
    /// The most worth for its cost first.
    pub ranking: Vec<Valued>,
}

/// The dearest sets that there is room for, the last perhaps in part.
pub(super) struct Filling {
    /// Their worth and the weight that is kept. Worths are whole, so a fraction of a unit may be dropped.
    pub bound: i128,
    /// For each group that is full, the set that another would have to push out.
    pub margins: Vec<Option<Valued>>,
}

impl Lagrangian {
    /// `rates` gives each element's dual as a share of its weight.
    pub fn new(problem: &Problem, rates: &[f32], sets: impl Iterator<Item = u32>) -> Self {
        let mut sums = Vec::new();
        prefix_sums(duals(problem, rates), &mut sums);
        let mut paid = i128::from(sums[problem.plain()]);
        for (element, duty) in (problem.plain()..).zip(&problem.duties) {
            paid += i128::from(duty.demand) * i128::from(sums[element + 1] - sums[element]);
        }
        let valued = |set: u32| Valued { set, worth: problem.score(set, &sums), cost: problem.cost(set) };
        let mut ranking: Vec<Valued> = sets.map(valued).collect();
        ranking.sort_unstable_by(|a, b| b.compare(a));
        Self { kept: scaled(problem.total()) - paid, ranking }
    }

    pub fn fill(&self, problem: &Problem, capacities: &[u64]) -> Filling {
        let mut filling = Filling { bound: self.kept, margins: vec![None; capacities.len()] };
        let mut room = capacities.to_vec();
        for valued in &self.ranking {
            let group = problem.group(valued.set);
            if room[group] == 0 || valued.cost > capacities[group] {
                continue;
            }
            let paid = valued.cost.min(room[group]);
            filling.bound += valued.pro_rata(paid);
            room[group] -= paid;
            if room[group] == 0 {
                filling.margins[group] = Some(*valued);
            }
        }
        filling
    }

    pub fn most_covered(&self, problem: &Problem, capacities: &[u64]) -> u64 {
        (self.fill(problem, capacities).bound.max(0) / i128::from(SCALE)).try_into().unwrap_or(u64::MAX)
    }

    /// No smaller budget covers `need`.
    pub fn least_budget(&self, problem: &Problem, need: u64) -> u64 {
        let mut lacking = scaled(need) - self.fill(problem, &problem.capacities(0)).bound;
        let mut budget = 0;
        for valued in self.ranking.iter().filter(|valued| problem.is_budgeted(valued.set)) {
            let worth = i128::from(valued.worth);
            if lacking <= 0 {
                break;
            } else if lacking < worth {
                return budget + (lacking as u128 * u128::from(valued.cost)).div_ceil(worth as u128) as u64;
            }
            lacking -= worth;
            budget += valued.cost;
        }
        budget
    }

    /// Reduced-cost fixing: the sets that can be part of a selection that covers `target`, the dearest first.
    pub fn viable(&self, problem: &Problem, capacities: &[u64], target: u64) -> Vec<u32> {
        let Filling { bound, margins } = self.fill(problem, capacities);
        let mut viable = Vec::new();
        for &Valued { set, worth, cost } in &self.ranking {
            let group = problem.group(set);
            let pushed_out = margins[group].map_or(0, |margin| margin.pro_rata(cost));
            let reduced_cost = (pushed_out - i128::from(worth)).max(0);
            if cost <= capacities[group] && bound - reduced_cost >= scaled(target) {
                viable.push(set);
            }
        }
        viable
    }
}

/// A weight in the units of a dual.
pub(super) fn scaled(weight: u64) -> i128 {
    i128::from(weight) * i128::from(SCALE)
}
