//! What is known about one model's least cost, and the ways to learn more without branching.

use gridcover_base::run::Run;

use super::anneal::Annealer;
use super::lagrange::{Lagrangian, Pace};
use super::model::Model;
use super::relax::Point;
use super::separate::renew_cuts;

#[derive(Clone)]
pub(super) struct Incumbent {
    pub values: Vec<u8>,
    pub cost: i64,
    pub bound: i64,
}

impl Incumbent {
    pub fn offer(&mut self, model: &Model, values: Vec<u8>) {
        let cost = model.cost(&values);
        if cost < self.cost {
            self.values = values;
            self.cost = cost;
        }
    }

    /// Whether nothing is left to find below `cutoff`.
    pub fn is_settled(&self, cutoff: i64) -> bool {
        self.bound >= self.cost.min(cutoff)
    }

    /// Moves `point` toward the relaxation's optimum, and takes its bound and its rounding.
    pub fn relax(&mut self, model: &Model, point: &mut Point, run: &Run) {
        for steps in [20, 30, 30] {
            point.improve(model, steps, run);
        }
        self.learn_from(model, point, &mut Annealer::new(model), run);
    }

    /// Adds cuts to `point`, for as long as `patience` more rounds at the same pace would close the gap.
    pub fn cut(&mut self, model: &Model, point: &mut Point, cutoff: i64, patience: f64, run: &Run) {
        let mut random = run.random(self.bound as u64);
        let mut annealer = Annealer::new(model);
        // New cuts unsettle the duals, so the first round is not held to the bound from before it.
        let mut previous = None;
        while patience > 0.0 && !self.is_settled(cutoff) && !run.is_over() {
            renew_cuts(model, point, &mut random, run);
            point.improve(model, 50, run);
            let bound = self.learn_from(model, point, &mut annealer, run);
            let gap = self.cost.min(cutoff) as f64 - bound;
            if previous.replace(bound).is_some_and(|previous| (bound - previous) * patience <= gap) {
                break;
            }
        }
    }

    /// Runs the Lagrangian loop until it settles, or until a round is over the budget.
    pub fn tighten(&mut self, model: &Model, point: &Point, pace: Pace, run: &Run) {
        let mut lagrangian = Lagrangian::new(model, point);
        let mut annealer = Annealer::new(model);
        while !self.is_settled(i64::MAX) && !run.is_over() && lagrangian.tighten(pace, run).is_some() {
            self.bound = self.bound.max(lagrangian.bound());
            let mut values = lagrangian.values().to_vec();
            annealer.descend(&mut values, run);
            self.offer(model, values);
        }
    }

    /// Returns the point's bound before it is rounded up, which shows small gains.
    fn learn_from(&mut self, model: &Model, point: &Point, annealer: &mut Annealer, run: &Run) -> f64 {
        let lagrangian = Lagrangian::new(model, point);
        self.bound = self.bound.max(lagrangian.bound());
        let mut values = point.rounded(model);
        annealer.descend(&mut values, run);
        self.offer(model, values);
        lagrangian.fine_bound()
    }
}
