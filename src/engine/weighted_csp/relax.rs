//! The linear relaxation, by diagonally preconditioned primal-dual steps (Pock and Chambolle).
//!
//! A clause of weight `w` costs at least `y * (1 - true literals)` for any price `y` from 0 to `w`. With
//! every clause priced, each variable chooses alone, and the total is a lower bound. The steps only
//! suggest prices, in floating point; [`super::lagrange`] rounds them and sums the bound exactly.

use rustc_hash::FxHashMap;

use super::model::{Literal, Model};
use super::split::{NOWHERE, Part, Split};
use crate::collections::ones;
use crate::run::Run;

/// The size of the prices' steps against the shares'.
const BALANCE: f32 = 0.6;

/// An approximate solution of the relaxation and of its dual.
#[derive(Clone)]
pub(super) struct Point {
    /// For each value, the share of its variable that it takes.
    pub shares: Vec<f32>,
    /// For each clause.
    pub prices: Vec<f32>,
}

impl Point {
    pub fn centre(model: &Model) -> Self {
        let even = |variable| std::iter::repeat_n(1.0 / model.size(variable) as f32, model.size(variable));
        Self { shares: (0..model.variables()).flat_map(even).collect(), prices: vec![0.0; model.clauses.len()] }
    }

    /// Each variable's largest share.
    pub fn rounded(&self, model: &Model) -> Vec<u8> {
        let largest = |variable| {
            let shares = &self.shares[model.slots(variable)];
            (0..shares.len()).max_by(|&a, &b| shares[a].total_cmp(&shares[b])).unwrap_or(0) as u8
        };
        (0..model.variables()).map(largest).collect()
    }

    /// This point on each of the parts that `model` was split into.
    pub fn divided(&self, model: &Model, split: &Split) -> Vec<Self> {
        let start = |part: &Part| Self {
            shares: part.select(model, &self.shares),
            prices: vec![0.0; part.model.clauses.len()],
        };
        let mut points: Vec<Self> = split.parts.iter().map(start).collect();
        for (&(part, clause), price) in
            split.clause_homes.iter().zip(&self.prices).filter(|((part, _), _)| *part != NOWHERE)
        {
            points[part as usize].prices[clause as usize] += price;
        }
        points
    }
}

/// The clauses of one length, laid out for tight loops.
#[derive(Default)]
struct Batch {
    clauses: Vec<u32>,
    /// Places in the list of distinct literals.
    literals: Vec<u32>,
    duals: Vec<Dual>,
}

/// A clause's price, which lies from 0 to its weight.
struct Dual {
    price: f32,
    step: f32,
    weight: f32,
}

impl Batch {
    /// A price rises while its clause is less than true. `earnings` are the prices of each literal's clauses, added up.
    #[inline(always)]
    fn step(&mut self, length: usize, truths: &[f32], earnings: &mut [f32]) {
        for (literals, Dual { price, step, weight }) in self.literals.chunks_exact(length).zip(&mut self.duals) {
            let shortfall = literals.iter().fold(1.0, |rest, &literal| rest - truths[literal as usize]);
            let raised = *price + *step * shortfall;
            let raised = if raised < *weight { raised } else { *weight };
            let raised = if raised > 0.0 { raised } else { 0.0 };
            // Most prices rest at one end, so only changes are passed on.
            if raised != *price {
                for &literal in literals {
                    earnings[literal as usize] += raised - *price;
                }
                *price = raised;
            }
        }
    }
}

pub(super) struct Relaxation<'a> {
    model: &'a Model,
    literals: Vec<Literal>,
    /// Indexed by the clauses' length.
    batches: Vec<Batch>,
    steps: Vec<f32>,
}

impl<'a> Relaxation<'a> {
    pub fn new(model: &'a Model) -> Self {
        let mut places = FxHashMap::default();
        let mut literals = Vec::new();
        let mut batches = Vec::<Batch>::new();
        let mut stakes: Vec<f32> = Vec::new();
        for (clause, (members, &weight)) in model.clauses.iter().zip(&model.weights).enumerate() {
            if batches.len() <= members.len() {
                batches.resize_with(members.len() + 1, Batch::default);
            }
            let batch = &mut batches[members.len()];
            let mut entries = 0;
            for &literal in members {
                let place = *places.entry(literal).or_insert_with(|| {
                    literals.push(literal);
                    stakes.push(0.0);
                    literals.len() - 1
                });
                batch.literals.push(place as u32);
                stakes[place] += weight as f32;
                entries += literal.values().count_ones();
            }
            batch.clauses.push(clause as u32);
            batch.duals.push(Dual {
                price: 0.0,
                step: BALANCE * weight as f32 / entries as f32,
                weight: weight as f32,
            });
        }
        let mut loads = vec![0.0; model.costs.len()];
        for (literal, stake) in literals.iter().zip(stakes) {
            for value in ones(literal.values()) {
                loads[model.slots(literal.variable())][value] += stake;
            }
        }
        let step =
            |variable| 1.0 / (BALANCE * loads[model.slots(variable)].iter().fold(1.0f32, |most, &load| most.max(load)));
        Self { model, literals, batches, steps: (0..model.variables()).map(step).collect() }
    }

    pub fn improve(&mut self, point: &mut Point, steps: usize, run: &Run) {
        let model = self.model;
        let mut truths = vec![0.0; self.literals.len()];
        let mut earnings = vec![0.0; self.literals.len()];
        for (length, batch) in self.batches.iter_mut().enumerate().skip(2) {
            for ((dual, &clause), literals) in
                batch.duals.iter_mut().zip(&batch.clauses).zip(batch.literals.chunks_exact(length))
            {
                dual.price = point.prices[clause as usize];
                for &literal in literals {
                    earnings[literal as usize] += dual.price;
                }
            }
        }
        let costs: Vec<f32> = model.costs.iter().map(|&cost| cost as f32).collect();
        let mut ahead = point.shares.clone();
        let mut slopes = costs.clone();
        let firsts: Vec<usize> = self.literals.iter().map(|literal| model.slots(literal.variable()).start).collect();
        for _ in (0..steps).take_while(|_| !run.is_over()) {
            for ((truth, literal), first) in truths.iter_mut().zip(&self.literals).zip(&firsts) {
                *truth = ones(literal.values()).map(|value| ahead[first + value]).sum();
            }
            for (length, batch) in self.batches.iter_mut().enumerate().skip(2) {
                // A constant length lets the compiler unroll the common cases.
                match length {
                    2 => batch.step(2, &truths, &mut earnings),
                    3 => batch.step(3, &truths, &mut earnings),
                    4 => batch.step(4, &truths, &mut earnings),
                    _ => batch.step(length, &truths, &mut earnings),
                }
            }
            slopes.copy_from_slice(&costs);
            for ((earning, literal), first) in earnings.iter().zip(&self.literals).zip(&firsts) {
                for value in ones(literal.values()) {
                    slopes[first + value] -= earning;
                }
            }
            self.step_shares(&slopes, &mut point.shares, &mut ahead);
        }
        for batch in &self.batches {
            for (&clause, dual) in batch.clauses.iter().zip(&batch.duals) {
                point.prices[clause as usize] = dual.price;
            }
        }
    }

    /// Each variable's shares go down their `slopes`, and are projected back to a sum of one. `ahead` becomes where
    /// they are heading, which is what the prices answer to.
    fn step_shares(&self, slopes: &[f32], shares: &mut [f32], ahead: &mut [f32]) {
        for (variable, step) in self.steps.iter().enumerate() {
            let slots = self.model.slots(variable);
            let shares = &mut shares[slots.clone()];
            let ahead = &mut ahead[slots.clone()];
            let slopes = &slopes[slots];
            for (value, moved) in ahead.iter_mut().enumerate() {
                *moved = shares[value] - step * slopes[value];
            }
            let level = simplex_level(ahead);
            for (share, ahead) in shares.iter_mut().zip(ahead) {
                let projected = (*ahead - level).max(0.0);
                *ahead = 2.0 * projected - *share;
                *share = projected;
            }
        }
    }
}

/// The level above which `heights` sum to one (Michelot's method).
#[inline]
fn simplex_level(heights: &[f32]) -> f32 {
    if let [a, b] = *heights {
        return ((a + b - 1.0) / 2.0).max(a.max(b) - 1.0);
    }
    let mut level = (heights.iter().sum::<f32>() - 1.0) / heights.len() as f32;
    let mut above = heights.len();
    loop {
        let mut sum = 0.0;
        let mut count = 0;
        for &height in heights {
            sum += if height > level { height } else { 0.0 };
            count += usize::from(height > level);
        }
        if count >= above || count == 0 {
            return level;
        }
        level = (sum - 1.0) / count as f32;
        above = count;
    }
}
