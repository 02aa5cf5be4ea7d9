//! The duals behind a bound, in the form that is simplest to recheck.
//!
//! A set's worth is the sum of its elements' duals. The Lagrangian bound adds up the sets of most worth for their cost,
//! each once. A caller's sets include near copies that the solver has dropped, which would spoil that sum. So the duals
//! in each of those sets are lowered until it is worth no more for its cost than the last of them. After that, the budget
//! times the best ratio is as good a bound. Lowering a dual adds to the bound just what it takes off, unless its element
//! demands several sources.

use super::lagrangian::{Lagrangian, Valued, duals};
use super::problem::{BUDGETED, Problem};
use super::simplify::FORGOTTEN;

/// The best bound that duals alone have given.
#[derive(Clone, Default)]
pub(super) struct Certificate {
    pub bound: u64,
    /// Each element's dual as a share of its weight. Empty if there are no duals yet.
    rates: Vec<f32>,
    /// The budgeted sets that the bound adds up, and the last of them if they use up the budget.
    dearest: Vec<u32>,
    margin: Option<Valued>,
}

impl Certificate {
    /// `lagrangian` is that of `rates`, and the bound comes from `budget`.
    pub fn new(bound: u64, rates: Vec<f32>, problem: &Problem, lagrangian: &Lagrangian, budget: u64) -> Self {
        let margin = lagrangian.fill(problem, &problem.capacities(budget)).margins[BUDGETED as usize];
        let affordable =
            lagrangian.ranking.iter().filter(|valued| problem.is_budgeted(valued.set) && valued.cost <= budget);
        let dearest = affordable.map(|valued| valued.set).take_while(|&set| margin.is_none_or(|last| last.set != set));
        Self { bound, rates, dearest: dearest.collect(), margin }
    }

    /// The same for the problem that was simplified, given each of its elements' new number and each set's old one.
    pub fn restored(self, numbers: &[u32], origins: &[u32]) -> Self {
        if self.rates.is_empty() {
            return self;
        }
        let rate = |&number: &u32| if number == FORGOTTEN { 0.0 } else { self.rates[number as usize] };
        let rates = numbers.iter().map(rate).collect();
        let dearest = self.dearest.iter().map(|&set| origins[set as usize]).collect();
        Self { rates, dearest, ..self }
    }

    /// Each element's dual, in units of 1/[`SCALE`](super::SCALE) of a weight of one.
    pub fn levelled(&self, problem: &Problem) -> Vec<i64> {
        if self.rates.is_empty() {
            return Vec::new();
        }
        let mut duals: Vec<i64> = duals(problem, &self.rates).collect();
        for &set in &self.dearest {
            let worth: i64 = problem.elements(set).map(|element| duals[element]).sum();
            let allowed = self.margin.map_or(0, |margin| margin.pro_rata(problem.cost(set)));
            let mut excess = (i128::from(worth) - allowed).max(0) as i64;
            for element in problem.elements(set) {
                let cut = excess.min(duals[element]);
                duals[element] -= cut;
                excess -= cut;
            }
        }
        duals
    }
}
