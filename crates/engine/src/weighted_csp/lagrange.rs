//! Lower bounds from dualised clauses, tightened by keeping a few clauses exact.
//!
//! With every clause and cut dualised the bound is the relaxation's. Wherever its best assignment pays less than
//! the true cost, the clause, or the cut's clauses, are put back whole, and the mixed model is solved by reduction and
//! elimination. Only the worst shortfalls are put back in each round: most of the others then vanish,
//! and the model stays narrow. Duals are integers in units of 1/[`SCALE`], so every bound is exact.

use gridcover_base::collections::ones;
use gridcover_base::run::Run;

use super::cut::Cut;
use super::eliminate;
use super::model::{Literal, Model};
use super::order::min_fill;
use super::reduce::Reduced;
use super::relax::Point;

/// Fine enough that rounding the duals costs the bound little, and coarse enough that scaled costs are far from overflow.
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
    cuts: &'a [(Cut, f32)],
    /// A cut's dual drops to 0 when its clauses are kept.
    cut_duals: Vec<i64>,
    /// What the cuts' duals leave of each clause's weight.
    weights: Vec<i64>,
    duals: Vec<i64>,
    kept: Vec<bool>,
    /// Never costs more than `SCALE` times the model.
    mixed: Model,
    /// A best assignment of the mixed model, and its cost there.
    values: Vec<u8>,
    cost: i64,
}

impl<'a> Lagrangian<'a> {
    pub fn new(model: &'a Model, point: &'a Point) -> Self {
        let mut mixed = model.without_clauses();
        mixed.scale(SCALE);
        let mut weights: Vec<i64> = model.weights.iter().map(|weight| weight * SCALE).collect();
        let mut cut_duals = Vec::new();
        for (cut, dual) in &point.cuts {
            let most = cut.clauses.iter().map(|&clause| weights[clause as usize]).min().unwrap_or(0);
            let dual = scaled(*dual, most);
            for &clause in &cut.clauses {
                weights[clause as usize] -= dual;
            }
            charge_shortfall(&mut mixed, &cut.literals, cut.least, dual);
            cut_duals.push(dual);
        }
        let duals: Vec<i64> = point.duals.iter().zip(&weights).map(|(&dual, &most)| scaled(dual, most)).collect();
        for (literals, &dual) in model.clauses.iter().zip(&duals).filter(|&(_, &dual)| dual > 0) {
            charge_shortfall(&mut mixed, literals, 1, dual);
        }
        let values = mixed.cheapest();
        let cost = mixed.cost(&values);
        let kept = vec![false; model.clauses.len()];
        Self { model, cuts: &point.cuts, cut_duals, weights, duals, kept, mixed, values, cost }
    }

    pub fn fine_bound(&self) -> f64 {
        self.cost as f64 / SCALE as f64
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
        let mut shortfalls = self.shortfalls();
        shortfalls.sort_unstable_by(|a, b| b.cmp(a));
        let total: i64 = shortfalls.iter().map(|&(shortfall, _)| shortfall).sum();
        let mut quota = ((total as f64 * share) as i64).max(6 * SCALE);
        for (shortfall, dualised) in shortfalls {
            match dualised {
                Dualised::Clause(clause) => self.keep_clause(clause),
                Dualised::Cut(cut) => self.keep_clauses_of(cut),
            }
            quota -= shortfall;
            if quota <= 0 {
                break;
            }
        }
    }

    /// Where the best assignment of the mixed model pays too little, and by how much.
    fn shortfalls(&self) -> Vec<(i64, Dualised)> {
        let mut shortfalls = Vec::new();
        for (clause, literals) in self.model.clauses.iter().enumerate() {
            let met = literals.iter().filter(|literal| literal.holds(&self.values)).count() as i64;
            let dual = self.duals[clause];
            let shortfall = if met == 0 { self.weights[clause] - dual } else { dual * (met - 1) };
            if shortfall > 0 && !self.kept[clause] {
                shortfalls.push((shortfall, Dualised::Clause(clause)));
            }
        }
        for (number, ((cut, _), dual)) in self.cuts.iter().zip(&self.cut_duals).enumerate() {
            let shortfall = dual * cut.surplus(self.model, &self.values);
            if shortfall > 0 {
                shortfalls.push((shortfall, Dualised::Cut(number)));
            }
        }
        shortfalls
    }

    fn keep_clause(&mut self, clause: usize) {
        if !std::mem::replace(&mut self.kept[clause], true) {
            let literals = &self.model.clauses[clause];
            charge_shortfall(&mut self.mixed, literals, 1, -self.duals[clause]);
            self.mixed.add_clause(self.weights[clause], literals.iter().copied());
        }
    }

    /// The cut's dual goes back to its clauses, which say all that it did.
    fn keep_clauses_of(&mut self, number: usize) {
        let (cut, _) = &self.cuts[number];
        let dual = std::mem::take(&mut self.cut_duals[number]);
        charge_shortfall(&mut self.mixed, &cut.literals, cut.least, -dual);
        for &clause in &cut.clauses {
            self.keep_clause(clause as usize);
            self.mixed.add_clause(dual, self.model.clauses[clause as usize].iter().copied());
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Dualised {
    Clause(usize),
    Cut(usize),
}

fn scaled(dual: f32, most: i64) -> i64 {
    ((dual * SCALE as f32 + 0.5) as i64).clamp(0, most)
}

/// Adds `dual * (least - true literals)` to the cost.
fn charge_shortfall(mixed: &mut Model, literals: &[Literal], least: u32, dual: i64) {
    mixed.constant += dual * i64::from(least);
    for literal in literals {
        mixed.charge(literal.variable(), literal.values(), -dual);
    }
}
