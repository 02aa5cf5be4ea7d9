//! The linear relaxation, by diagonally preconditioned primal-dual steps (Pock and Chambolle).
//!
//! A clause of weight `w` costs at least `y * (1 - true literals)` for any dual `y` from 0 to `w`. With
//! every clause dualised, each variable chooses alone, and the total is a lower bound. Cuts are dualised likewise, out of
//! their clauses' weights. The steps only suggest duals, in floating point; [`super::lagrange`] rounds them and sums
//! the bound exactly.

mod layout;
mod point;
mod program;

pub(super) use point::Point;

use gridcover_base::run::Run;

use super::model::Model;
use layout::{Layout, Row};
use program::LaneIndex;

/// A clause with no dual is left out of the steps if the shares meet it by this much to spare.
const SPARE: f32 = 0.1;

impl Point {
    /// Takes `steps` toward the optimum. Call it again to take in the clauses that have come to matter meanwhile.
    pub fn improve(&mut self, model: &Model, steps: usize, run: &Run) {
        if run.is_over() {
            return;
        }
        let mut layout = Layout::new(model, &self.shares);
        let unmet_places = self.lay_out_cuts(model, &mut layout);
        let mut working = Vec::new();
        let mut places = Vec::new();
        for (clause, literals) in model.clauses.iter().enumerate() {
            let dual = self.duals[clause];
            if dual > 0.0 || self.truth(model, literals) < 1.0 + SPARE {
                places.extend(unmet_places[clause]);
                places.extend(literals.iter().map(|&literal| layout.place_of(literal)));
                layout.add_row(Row { least: 1.0, weight: model.weights[clause] as f32, dual }, places.drain(..));
                working.push(clause);
            }
        }
        let mut program = layout.into_program();
        program.solve(steps, run);

        self.shares = program.shares();
        let mut duals = program.duals().into_iter();
        for ((_, dual), found) in self.cuts.iter_mut().zip(&mut duals) {
            *dual = found;
        }
        for (unmet, place) in self.unmet.iter_mut().zip(unmet_places) {
            *unmet = place.map_or(0.0, |place| program.level(place));
        }
        for (clause, dual) in working.into_iter().zip(duals) {
            self.duals[clause] = dual;
            self.unmet[clause] = self.unmet[clause].max(1.0 - self.truth(model, &model.clauses[clause]));
        }
    }

    /// Returns where each clause's being unmet is held. One that is in no cut needs no place: the cap on its dual
    /// stands for it.
    fn lay_out_cuts(&self, model: &Model, layout: &mut Layout) -> Vec<Option<LaneIndex>> {
        let mut unmet_places = vec![None; model.clauses.len()];
        let mut places = Vec::new();
        for (cut, dual) in &self.cuts {
            let mut weight = f32::MAX;
            for &clause in &cut.clauses {
                let clause = clause as usize;
                let own_weight = model.weights[clause] as f32;
                weight = weight.min(own_weight);
                places.push(
                    *unmet_places[clause].get_or_insert_with(|| layout.add_unmet(own_weight, self.unmet[clause])),
                );
            }
            places.extend(cut.literals.iter().map(|&literal| layout.place_of(literal)));
            layout.add_row(Row { least: cut.least as f32, weight, dual: *dual }, places.drain(..));
        }
        unmet_places
    }
}
