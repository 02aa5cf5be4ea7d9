//! Branch and bound over a connected model that is too wide to eliminate.
//!
//! Each node reduces and splits afresh, warm-starts the relaxation from its parent's point, drops the
//! values that their reduced costs rule out, and adds cuts before it branches. A node that is cut short
//! still returns a true bound, so the search can stop anywhere.

use gridcover_base::collections::ones;
use gridcover_base::run::Run;

use super::incumbent::Incumbent;
use super::lagrange::Lagrangian;
use super::model::Model;
use super::reduce::Reduced;
use super::relax::Point;
use super::{Effort, solve_narrow};

/// Branching deeper than this would exhaust a thread's stack.
const DEEPEST: usize = 400;

pub(super) struct Brancher<'a> {
    run: &'a Run,
    effort: Effort,
    nodes_left: u64,
    depth: usize,
}

impl<'a> Brancher<'a> {
    pub fn new(effort: Effort, nodes: u64, run: &'a Run) -> Self {
        Self { run, effort, nodes_left: nodes, depth: 0 }
    }

    /// Improves `incumbent` until it is settled below `cutoff`, or the nodes run out.
    pub fn branch(&mut self, model: &Model, point: &Point, incumbent: &mut Incumbent, cutoff: i64) {
        let bytes = Model::working_bytes(model.variables(), model.clauses.entries().len());
        let lagrangian = Lagrangian::new(model, point);
        if incumbent.is_settled(cutoff) || self.depth == DEEPEST || self.run.afford(self.depth * bytes, bytes).is_err()
        {
            return;
        }
        // Whatever the reduced costs rule out costs at least the cutoff.
        let mut bound = cutoff.min(incumbent.cost);
        let (variable, favoured) = most_undecided(model, point, &lagrangian.viable(bound));
        for side in [favoured, !favoured] {
            let cutoff = cutoff.min(incumbent.cost);
            let mut domains = lagrangian.viable(cutoff);
            domains[variable] &= side;
            if domains.contains(&0) || incumbent.is_settled(cutoff) {
                bound = bound.min(cutoff);
            } else if self.nodes_left == 0 || self.run.is_over() {
                return;
            } else {
                self.nodes_left -= 1;
                self.depth += 1;
                let child = self.node(model, domains, point, cutoff);
                self.depth -= 1;
                let Some(child) = child else { return };
                bound = bound.min(child.bound).min(cutoff);
                incumbent.offer(model, child.values);
            }
        }
        incumbent.bound = incumbent.bound.max(bound);
    }

    /// `None` if the run ends before the node has anything to show.
    pub fn node(&mut self, model: &Model, domains: Vec<u64>, point: &Point, cutoff: i64) -> Option<Incumbent> {
        let run = self.run;
        let split = Reduced::new(model, domains).dominate(run).split(run).ok()?;
        let mut points = point.divided(model, &split);
        let mut incumbents = Vec::new();
        for (part, point) in split.parts.iter().zip(&mut points) {
            let mut incumbent = solve_narrow(&part.model, self.effort, run);
            if !incumbent.is_settled(i64::MAX) {
                incumbent.relax(&part.model, point, run);
            }
            incumbents.push(incumbent);
        }
        let mut bound = split.constant + incumbents.iter().map(|incumbent| incumbent.bound).sum::<i64>();
        for branches in [false, true] {
            for ((part, point), incumbent) in split.parts.iter().zip(&mut points).zip(&mut incumbents) {
                let others = bound - incumbent.bound;
                if incumbent.is_settled(cutoff - others) {
                    continue;
                } else if branches {
                    self.branch(&part.model, point, incumbent, cutoff - others);
                } else {
                    incumbent.cut(&part.model, point, cutoff - others, self.effort.patience / 2.0, run);
                }
                bound = others + incumbent.bound;
            }
        }
        let mut values = split.values;
        for (part, incumbent) in split.parts.iter().zip(&incumbents) {
            part.lift(&incumbent.values, &mut values);
        }
        Some(Incumbent { cost: model.cost(&values), values, bound })
    }
}

/// The variable on whose fractional values most of the duals rest, and the set of its largest share alone.
fn most_undecided(model: &Model, point: &Point, domains: &[u64]) -> (usize, u64) {
    let mut scores = vec![0.0; model.variables()];
    for (literals, dual) in model.clauses.iter().zip(&point.duals) {
        for literal in literals {
            let shares = &point.shares[model.slots(literal.variable())];
            let truth: f32 = ones(literal.values()).map(|value| shares[value]).sum();
            scores[literal.variable()] += (dual + 0.01) * (truth * (1.0 - truth) + 0.001);
        }
    }
    let undecided = (0..scores.len()).filter(|&variable| domains[variable].count_ones() > 1);
    let variable = undecided.max_by(|&a, &b| scores[a].total_cmp(&scores[b])).unwrap_or(0);
    let shares = &point.shares[model.slots(variable)];
    (variable, 1 << ones(domains[variable]).max_by(|&a, &b| shares[a].total_cmp(&shares[b])).unwrap_or(0))
}
