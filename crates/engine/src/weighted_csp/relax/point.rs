//! An approximate solution of the linear relaxation and of its dual.

use gridcover_base::collections::ones;

use super::super::cut::Cut;
use super::super::model::{Literal, Model};
use super::super::split::{NOWHERE, Part, Split};

#[derive(Clone)]
pub(in super::super) struct Point {
    /// For each value, the share of its variable that it takes.
    pub shares: Vec<f32>,
    /// For each clause, how far it is unmet, from 0 to 1.
    pub unmet: Vec<f32>,
    /// For each clause.
    pub duals: Vec<f32>,
    /// Each with its dual.
    pub cuts: Vec<(Cut, f32)>,
}

impl Point {
    pub fn centre(model: &Model) -> Self {
        let even = |variable| std::iter::repeat_n(1.0 / model.size(variable) as f32, model.size(variable));
        Self::undualised(model, (0..model.variables()).flat_map(even).collect())
    }

    fn undualised(model: &Model, shares: Vec<f32>) -> Self {
        let clauses = model.clauses.len();
        Self { shares, unmet: vec![0.0; clauses], duals: vec![0.0; clauses], cuts: Vec::new() }
    }

    /// The shares that make each of `literals` true, added up.
    #[inline]
    pub fn truth(&self, model: &Model, literals: &[Literal]) -> f32 {
        let mut truth = 0.0;
        for literal in literals {
            let first = model.slots(literal.variable()).start;
            for value in ones(literal.values()) {
                truth += self.shares[first + value];
            }
        }
        truth
    }

    /// It is negative if the point breaks the cut.
    pub fn slack(&self, model: &Model, cut: &Cut) -> f32 {
        let unmet: f32 = cut.clauses.iter().map(|&clause| self.unmet[clause as usize]).sum();
        unmet + self.truth(model, &cut.literals) - cut.least as f32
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
        let start = |part: &Part| Self::undualised(&part.model, part.select(model, &self.shares));
        let mut points: Vec<Self> = split.parts.iter().map(start).collect();
        for (old, &(part, new)) in split.clause_homes.iter().enumerate() {
            if part != NOWHERE {
                points[part as usize].duals[new as usize] += self.duals[old];
                points[part as usize].unmet[new as usize] = self.unmet[old];
            }
        }
        // A cut is derived afresh from those of its clauses that are left, so it holds whatever became of the others.
        for (cut, dual) in &self.cuts {
            let homes = cut.clauses.iter().map(|&clause| split.clause_homes[clause as usize]);
            let Some((part, _)) = homes.clone().find(|&(part, _)| part != NOWHERE) else { continue };
            let clauses = homes.filter(|&(home, _)| home == part).map(|(_, clause)| clause).collect();
            let point = &mut points[part as usize];
            let cut = Cut::half_sum(&split.parts[part as usize].model, clauses, &point.shares);
            point.cuts.extend(cut.map(|cut| (cut, *dual)));
        }
        points
    }
}
