//! Chooses a value for each variable so that the weighted clauses left unmet cost least.
//!
//! The model is reduced and split. Narrow parts are eliminated. Wide ones get a relaxation, cuts, the
//! Lagrangian loop, and then annealing and branching with ever more effort. Every part finishes a stage
//! before any starts the next, so a run that is cut short has spent its time evenly.

mod anneal;
mod branch;
mod count;
mod cut;
mod eliminate;
mod incumbent;
mod lagrange;
mod model;
mod order;
mod reduce;
mod relax;
mod separate;
mod split;
mod table;
#[cfg(test)]
mod tests;

pub use count::count_free;
pub use model::{Literal, MAX_VALUES, Model};

use std::time::Duration;

use gridcover_base::run::{Run, Stop};

use anneal::Annealer;
use branch::Brancher;
use incumbent::Incumbent;
use lagrange::Pace;
use reduce::Reduced;
use relax::Point;

/// The best assignment found, with its cost and a proven lower bound on any cost.
pub struct Best {
    pub values: Vec<u8>,
    pub cost: u64,
    pub bound: u64,
}

/// How much each technique may do before the next one takes over.
#[derive(Clone, Copy)]
struct Effort {
    /// The table entries for each variable of a part that is eliminated outright.
    narrow: u64,
    /// The table entries for each literal of a model, in a Lagrangian round.
    mixed: u64,
    /// Cuts go on while they promise to close the gap within this many rounds.
    patience: f64,
}

impl Effort {
    const USUAL: Self = Self { narrow: 2000, mixed: 200, patience: 20.0 };
}

/// No cost or weight may be negative. Fails only for want of memory: a run that is over still gets an assignment.
pub fn minimise(model: &Model, run: &Run) -> Result<Best, Stop> {
    run.afford(0, Model::working_bytes(model.variables(), model.clauses.entries().len()) * 3 / 4)?;
    // A few passes over the model cannot be interrupted, so the search leaves time for them.
    let run = &run.reserving(Duration::from_nanos(70 * model.clauses.entries().len() as u64));
    Ok(minimise_with(model, Effort::USUAL, run))
}

/// Searches so many `nodes` for an assignment that costs less than `cutoff`. The bound is at most that. `None` if the run
/// ends first.
pub fn search_below(model: &Model, cutoff: u64, nodes: u64, run: &Run) -> Option<Best> {
    let mut search = Brancher::new(Effort::USUAL, nodes, run);
    let Incumbent { values, cost, bound } =
        search.node(model, model.domains(), &Point::centre(model), cutoff as i64)?;
    Some(Best { values, cost: cost as u64, bound: cutoff.min(bound as u64) })
}

fn minimise_with(model: &Model, effort: Effort, run: &Run) -> Best {
    let reduced = Reduced::new(model, model.domains()).dominate(run);
    let split = reduced.split(run);
    let constant = reduced.constant;
    drop(reduced);
    // Bounding a huge model would overrun a limit that has already come.
    let Some(mut split) = split.ok().filter(|_| model.clauses.len() <= 100_000 || !run.is_over()) else {
        let mut values = model.cheapest();
        Annealer::new(model).descend(&mut values, run);
        return Best { cost: model.cost(&values) as u64, values, bound: constant as u64 };
    };
    let alone = run.single();
    let batches = run.map(split.parts.chunks(64), |parts| {
        parts.iter().map(|part| solve_narrow(&part.model, effort, &alone)).collect::<Vec<_>>()
    });
    let mut incumbents: Vec<Incumbent> = batches.into_iter().flatten().collect();

    let mut settled = split.constant;
    let mut wide = Vec::new();
    for (part, incumbent) in split.parts.iter().zip(&mut incumbents) {
        if incumbent.is_settled(i64::MAX) {
            settled += incumbent.cost;
        } else {
            wide.push(Wide { model: &part.model, point: Point::centre(&part.model), incumbent, stride: 1 });
        }
    }
    wide.sort_by_key(|part| std::cmp::Reverse(part.model.variables()));
    for stage in 0.. {
        let total = |figure: fn(&Incumbent) -> i64| {
            (settled + wide.iter().map(|part| figure(part.incumbent)).sum::<i64>()) as u64
        };
        run.report_gap(total(|incumbent| incumbent.cost), total(|incumbent| incumbent.bound));
        let open: Vec<_> = wide.iter_mut().filter(|part| !part.incumbent.is_settled(i64::MAX)).collect();
        if open.is_empty() || run.is_over() {
            break;
        }
        let inner = if open.len() == 1 { run } else { &alone };
        run.map(open, |part| part.advance(stage, effort, inner));
    }

    for (part, incumbent) in split.parts.iter().zip(&incumbents) {
        part.lift(&incumbent.values, &mut split.values);
    }
    let bound = split.constant + incumbents.iter().map(|incumbent| incumbent.bound).sum::<i64>();
    Best { cost: model.cost(&split.values) as u64, values: split.values, bound: bound as u64 }
}

/// A part's optimum if it is narrow, and otherwise a first guess.
fn solve_narrow(model: &Model, effort: Effort, run: &Run) -> Incumbent {
    let budget = effort.narrow * (model.variables() as u64 + 10);
    // A part with far more clauses than variables is all but surely wide, and finding that out is slow.
    let is_hopeful = (model.clauses.len() as u64) < budget / 128 && !run.is_over();
    let order = is_hopeful.then(|| order::min_fill(model, budget, run).ok()).flatten();
    let best = order.and_then(|order| eliminate::best(model, &order, run).ok());
    let is_exact = best.is_some();
    let values = best.unwrap_or_else(|| model.cheapest());
    let cost = model.cost(&values);
    Incumbent { values, cost, bound: if is_exact { cost } else { 0 } }
}

struct Wide<'a> {
    model: &'a Model,
    point: Point,
    incumbent: &'a mut Incumbent,
    /// How far the next attempt to raise the bound will reach.
    stride: i64,
}

impl Wide<'_> {
    fn advance(&mut self, stage: u32, effort: Effort, run: &Run) {
        let model = self.model;
        let point = &mut self.point;
        match stage {
            0 => self.incumbent.relax(model, point, run),
            1 => self.incumbent.cut(model, point, i64::MAX, effort.patience, run),
            2 => self.incumbent.tighten(model, point, Pace { share: 0.6, budget: effort.mixed }, run),
            // Smaller steps take more rounds, but keep the mixed model narrower.
            3 => self.incumbent.tighten(model, point, Pace { share: 0.15, budget: 4 * effort.mixed }, run),
            _ => {
                let growth = 1u64 << (2 * (stage - 4)).min(40);
                self.anneal(200 * growth.min(64) as usize, stage, run);
                self.incumbent.cut(model, &mut self.point, i64::MAX, 10.0 * effort.patience * growth as f64, run);
                self.branch(16 * growth, effort, run);
            }
        }
    }

    fn anneal(&mut self, sweeps: usize, stage: u32, run: &Run) {
        let model = self.model;
        let typical_weight = model.weights.iter().sum::<i64>() as f32 / model.weights.len() as f32;
        let tries = run.map([0.5, 1.5], |heat: f32| {
            let mut values = self.incumbent.values.clone();
            let mut random = run.random(u64::from(stage) << 32 | u64::from(heat.to_bits()));
            Annealer::new(model).anneal(&mut values, sweeps, heat * typical_weight, &mut random, run);
            values
        });
        for values in tries {
            self.incumbent.offer(model, values);
        }
    }

    fn branch(&mut self, nodes: u64, effort: Effort, run: &Run) {
        Brancher::new(effort, nodes, run).branch(self.model, &self.point, self.incumbent, i64::MAX);
        // A depth-first search that is cut short leaves the bound where it was, so nearer targets are proven too.
        let mut search = Brancher::new(effort, nodes / 2, run);
        while !self.incumbent.is_settled(i64::MAX) {
            let target = self.incumbent.bound + self.stride;
            search.branch(self.model, &self.point, self.incumbent, target);
            if !self.incumbent.is_settled(target) {
                break;
            }
            self.stride = ((self.incumbent.cost - self.incumbent.bound) / 6).max(1);
        }
    }
}
