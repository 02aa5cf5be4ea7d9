//! Chooses sets that cover the most weight within a budget, or the cheapest that cover enough. An element may demand
//! sets from several sources, and may be required.
//!
//! After a greedy start, rounds of two kinds of work run side by side. One tightens the bound and, when few sets stay
//! viable, searches them exactly. The other improves the selection among the sets that the duals favour. Work is counted
//! rather than timed, so the result does not depend on the machine.

mod cuts;
mod duals;
mod exact;
mod feasible;
mod gains;
mod greedy;
mod kernel;
mod lagrangian;
mod mix_prover;
mod mixes;
mod problem;
mod projection;
mod prover;
mod relax;
mod revise;
mod rounds;
mod simplify;
mod swaps;
mod task;
#[cfg(test)]
mod tests;
mod weighting;

use std::time::Duration;

use duals::Certificate;
pub use lagrangian::SCALE;
pub use problem::{BUDGETED, Duty, Problem, Terms};
pub use revise::keep_earlier;
use rounds::Rounds;
use simplify::Simplified;

use gridcover_base::run::{Outcome, Run, Stop};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// The least uncovered weight with budgeted sets that cost at most this much.
    Budget(u64),
    /// The cheapest budgeted sets that cover this much.
    Need(u64),
}

pub struct Choice {
    pub sets: Vec<u32>,
    pub covered: u64,
    /// The goal's own figure, and how low it could be.
    pub cost: u64,
    pub bound: u64,
    certificate: Certificate,
}

impl Choice {
    /// The duals that gave the best bound without search, and that bound. `problem` is the one that was solved.
    pub fn duals(&self, problem: &Problem) -> (Vec<i64>, u64) {
        (self.certificate.levelled(problem), self.certificate.bound)
    }
}

/// Why there is no answer.
pub struct Infeasibility {
    pub cause: Cause,
    /// Duals that show this, unless it took a search.
    pub duals: Vec<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// No selection covers more weight than this, which is less than the need.
    Need { most: u64 },
    /// The required elements cost at least this much, which is over the budget.
    Budget { least: u64 },
    /// They are left to free groups, which cannot cover them all at once.
    Required,
}

/// The time to leave the caller, given how many budgeted sets are chosen.
type Reserve<'a> = &'a dyn Fn(usize) -> Duration;

/// Names for each element a nearby one that can be searched in its place.
type Representatives<'a> = &'a dyn Fn() -> Vec<u32>;

type Watcher<'a> = &'a dyn Fn(&[u32]);

/// How to search a problem on fewer elements than it has, and who looks on. Samples only steer the search.
#[derive(Clone, Copy, Default)]
pub struct Sampling<'a> {
    /// For a problem that is too large to search as it is.
    pub fine: Option<Representatives<'a>>,
    /// For every other round of local search, which gets many times further on it. It is too rough to give duals.
    pub rough: Option<Representatives<'a>>,
    /// It is shown each selection that is better than the last.
    pub watcher: Option<Watcher<'a>>,
}

/// The best choice, or else why there is none.
///
/// All the sets together must cover every element of positive weight.
pub fn choose(
    problem: &Problem,
    goal: Goal,
    sampling: Sampling,
    reserve: Reserve,
    run: &Run,
) -> Result<Outcome<Choice, Infeasibility>, Stop> {
    solve(problem, Rounds { sampling, ..Rounds::new(goal, reserve) }, run)
}

fn solve(problem: &Problem, rounds: Rounds, run: &Run) -> Result<Outcome<Choice, Infeasibility>, Stop> {
    let start = match feasible::start(problem, rounds.goal, rounds.reserve, run)? {
        Outcome::Solved(sets) => sets,
        Outcome::Infeasible(infeasibility) => return Ok(Outcome::Infeasible(infeasibility)),
    };
    let Some(simplified) = problem.simplified(&start, &run.first_half()) else {
        return Rounds { start, ..rounds }.solve(problem, run).map(Outcome::Solved);
    };
    if rounds.goal == Goal::Need(problem.total()) {
        let kernel = simplified.kernel(&start, &run.first_half());
        let goal = Goal::Need(kernel.problem.total());
        let sampling = Sampling { fine: None, rough: None, ..rounds.sampling };
        let choice = solve_simplified(&kernel, Rounds { goal, start, sampling, ..rounds }, run)?;
        return Ok(Outcome::Solved(Choice { covered: problem.total(), ..choice }));
    }
    let renumbered = |representatives: Representatives| {
        let numbers = &simplified.numbers;
        let mut renumbered = Vec::from_iter(0..simplified.problem.weights.len() as u32);
        for (element, representative) in representatives().into_iter().enumerate() {
            if problem.weights[element] > 0 {
                renumbered[numbers[element] as usize] = numbers[representative as usize];
            }
        }
        renumbered
    };
    let rough = rounds.sampling.rough.map(|rough| move || renumbered(rough));
    let sampling = Sampling { fine: None, rough: rough.as_ref().map(|rough| rough as _), ..rounds.sampling };
    solve_simplified(&simplified, Rounds { start, sampling, ..rounds }, run).map(Outcome::Solved)
}

/// The start of `rounds`, and the choice, are in the original numbers.
fn solve_simplified(simplified: &Simplified, rounds: Rounds, run: &Run) -> Result<Choice, Stop> {
    let Simplified { problem, origins, numbers } = simplified;
    let start = simplified.renumbered(&rounds.start);
    let restored = |sets: &[u32]| Vec::from_iter(sets.iter().map(|&set| origins[set as usize]));
    let watcher = rounds.sampling.watcher.map(|watcher| move |sets: &[u32]| watcher(&restored(sets)));
    let sampling = Sampling { watcher: watcher.as_ref().map(|watcher| watcher as _), ..rounds.sampling };
    let choice = Rounds { start, sampling, ..rounds }.solve(problem, &run.holding(problem.sets.bytes()))?;
    let sets = restored(&choice.sets);
    Ok(Choice { sets, certificate: choice.certificate.restored(numbers, origins), ..choice })
}
