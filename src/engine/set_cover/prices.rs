//! The prices behind a bound, in the form that is simplest to recheck.
//!
//! The relaxation's bound adds up the dearest sets, each once. A caller's sets include near copies that the solver
//! has dropped, which would spoil that sum. So the prices in each dearest set are cut until it is worth no more than
//! the last of them. A cut costs the bound just what it saves, and afterwards the budget times the dearest set will do.

use super::appraisal::{Appraisal, price};
use super::problem::Problem;

/// The best bound that prices alone have given.
#[derive(Default)]
pub(super) struct Pricing {
    pub bound: u64,
    /// Each element's price as a share of its weight. Empty if there are no prices yet.
    rates: Vec<f32>,
    /// The budgeted sets that the bound adds up, and the worth of the last.
    dearest: Vec<u32>,
    margin: i64,
}

impl Pricing {
    /// `appraisal` is that of `rates`, and the bound comes from room for `budget` sets.
    pub fn new(bound: u64, rates: Vec<f32>, problem: &Problem, appraisal: &Appraisal, budget: usize) -> Self {
        let budgeted = appraisal.ranking.iter().filter(|&&(_, set)| problem.is_budgeted(set));
        let (worths, dearest): (Vec<i64>, Vec<u32>) = budgeted.take(budget).copied().unzip();
        let margin = worths.get(budget.wrapping_sub(1)).copied().unwrap_or(0);
        Self { bound, rates, dearest, margin }
    }

    /// The same for the problem that was simplified, given each of its elements' new number and each set's old one.
    pub fn restored(self, numbers: &[u32], origins: &[u32]) -> Self {
        let rates = numbers.iter().filter_map(|&number| self.rates.get(number as usize).copied()).collect();
        let dearest = self.dearest.iter().map(|&set| origins[set as usize]).collect();
        Self { rates, dearest, ..self }
    }

    /// Each element's price, in units of 1/[`SCALE`](super::SCALE) of a weight of one.
    pub fn levelled(&self, problem: &Problem) -> Vec<i64> {
        let mut prices: Vec<i64> =
            self.rates.iter().zip(&problem.weights).map(|(&rate, &weight)| price(rate, weight)).collect();
        for &set in &self.dearest {
            let worth: i64 = problem.elements(set).map(|element| prices[element]).sum();
            let mut excess = (worth - self.margin).max(0);
            for element in problem.elements(set) {
                let cut = excess.min(prices[element]);
                prices[element] -= cut;
                excess -= cut;
            }
        }
        prices
    }
}
