//! Lower bounds from priced clauses, tightened by keeping a few clauses exact.
//!
//! With every clause priced the bound is the relaxation's. Wherever its best assignment pays less than
//! the true cost, the clause is put back whole, and the mixed model is solved by reduction and
//! elimination. Only the worst shortfalls are put back in each round: most of the others then vanish,
//! and the model stays narrow. Prices are integers in units of 1/[`SCALE`], so every bound is exact.

use super::eliminate;
use super::model::Model;
use super::order::min_fill;
use super::reduce::Reduced;
use super::relax::Point;
use crate::collections::ones;
use crate::run::Run;

const SCALE: i64 = 1 << 12;

/// No part of a round takes more table entries than this.
const MOST_WORK: u64 = 1 << 26;

#[derive(Clone, Copy)]
pub(super) struct Pace {
    /// How much of the total shortfall a round puts back.
    pub share: f64,
    /// The table entries that a part may take, for each literal of the model.
    pub budget: u64,
}

fn rounded_up(scaled: i64) -> i64 {
    (scaled + SCALE - 1).div_euclid(SCALE)
}

pub(super) struct Lagrangian<'a> {
    model: &'a Model,
    prices: Vec<i64>,
    kept: Vec<bool>,
    /// Never costs more than `SCALE` times the model.
    mixed: Model,
    /// A best assignment of the mixed model, and its cost there.
    values: Vec<u8>,
    cost: i64,
}

impl<'a> Lagrangian<'a> {
    pub fn new(model: &'a Model, point: &Point) -> Self {
        let whole = |(&price, &weight): (&f32, &i64)| ((price * SCALE as f32 + 0.5) as i64).clamp(0, weight * SCALE);
        let prices: Vec<i64> = point.prices.iter().zip(&model.weights).map(whole).collect();
        let mut mixed = model.without_clauses();
        mixed.scale(SCALE);
        for (literals, &price) in model.clauses.iter().zip(&prices).filter(|&(_, &price)| price > 0) {
            mixed.constant += price;
            for literal in literals {
                mixed.charge(literal.variable(), literal.values(), -price);
            }
        }
        let values = mixed.cheapest();
        Self { model, prices, kept: vec![false; model.clauses.len()], cost: mixed.cost(&values), mixed, values }
    }

    pub fn bound(&self) -> i64 {
        rounded_up(self.cost)
    }

    pub fn values(&self) -> &[u8] {
        &self.values
    }

    /// The values that an assignment cheaper than `cutoff` can use. No clause may have been kept yet.
    pub fn viable(&self, cutoff: i64) -> Vec<u64> {
        debug_assert_eq!(self.mixed.clauses.len(), 0);
        let domain = |(variable, &best): (usize, &u8)| {
            let costs = &self.mixed.costs[self.mixed.slots(variable)];
            let is_viable = |&value: &usize| rounded_up(self.cost + costs[value] - costs[usize::from(best)]) < cutoff;
            ones(self.mixed.domain(variable)).filter(is_viable).fold(0, |set, value| set | 1 << value)
        };
        self.values.iter().enumerate().map(domain).collect()
    }

    /// One round. `None` if it is over the budget, after which only the bound and the values may be read.
    pub fn tighten(&mut self, pace: Pace, run: &Run) -> Option<()> {
        self.keep_worst(pace.share);
        let budget = (pace.budget * self.model.clauses.entries().len() as u64).min(MOST_WORK);
        let mut split = Reduced::new(&self.mixed, self.mixed.domains()).dominate(run).split(run).ok()?;
        for part in &split.parts {
            let order = min_fill(&part.model, budget, run).ok()?;
            part.lift(&eliminate::best(&part.model, &order, run).ok()?, &mut split.values);
        }
        self.cost = self.mixed.cost(&split.values);
        self.values = split.values;
        Some(())
    }

    fn keep_worst(&mut self, share: f64) {
        let shortfall = |clause: usize| {
            let met = self.model.clauses[clause].iter().filter(|literal| literal.holds(&self.values)).count() as i64;
            if met == 0 {
                self.model.weights[clause] * SCALE - self.prices[clause]
            } else {
                self.prices[clause] * (met - 1)
            }
        };
        let priced = (0..self.kept.len()).filter(|&clause| !self.kept[clause]);
        let mut shortfalls: Vec<_> =
            priced.map(|clause| (shortfall(clause), clause)).filter(|&(short, _)| short > 0).collect();
        shortfalls.sort_unstable_by(|a, b| b.cmp(a));
        let total: i64 = shortfalls.iter().map(|&(short, _)| short).sum();
        let mut quota = ((total as f64 * share) as i64).max(6 * SCALE);
        for (short, clause) in shortfalls {
            let literals = &self.model.clauses[clause];
            let price = self.prices[clause];
            self.kept[clause] = true;
            self.mixed.constant -= price;
            for literal in literals {
                self.mixed.charge(literal.variable(), literal.values(), price);
            }
            self.mixed.add_clause(self.model.weights[clause] * SCALE, literals.iter().copied());
            quota -= short;
            if quota <= 0 {
                break;
            }
        }
    }
}
