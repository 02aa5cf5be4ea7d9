//! Chooses sets that cover the most weight within a budget, or the fewest that cover enough.
//!
//! After a greedy start, rounds of two kinds of work run side by side. One tightens the bound and, when
//! few sets stay viable, searches them exactly. The other improves the selection among the sets that the
//! prices favour. Work is counted rather than timed, so the result does not depend on the machine.

mod appraisal;
mod exact;
mod greedy;
mod prices;
mod problem;
mod prover;
mod relax;
mod rounds;
mod simplify;
mod swaps;
mod task;
#[cfg(test)]
mod tests;
mod weighting;

use std::time::Duration;

pub(crate) use appraisal::SCALE;
use prices::Pricing;
pub(crate) use problem::{BUDGETED, Problem, Span, is_subset, joined};
use rounds::Rounds;
use simplify::Simplified;

use crate::run::{Outcome, Run, Stop};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// The least uncovered weight with at most this many budgeted sets.
    Budget(usize),
    /// The fewest budgeted sets that cover this much.
    Need(u64),
}

pub(crate) struct Choice {
    pub sets: Vec<u32>,
    pub covered: u64,
    /// The goal's own figure, and how low it could be.
    pub cost: u64,
    pub bound: u64,
    pricing: Pricing,
}

impl Choice {
    /// The prices that gave the best bound without search, and that bound. `problem` is the one that was solved.
    pub fn prices(&self, problem: &Problem) -> (Vec<i64>, u64) {
        (self.pricing.levelled(problem), self.pricing.bound)
    }
}

/// Why a need cannot be met.
pub(crate) struct OutOfReach {
    /// No selection covers more.
    pub most: u64,
    /// Prices that show this, unless it took a search.
    pub prices: Vec<i64>,
}

/// The time to leave the caller, given how many budgeted sets are chosen.
type Reserve<'a> = &'a dyn Fn(usize) -> Duration;

/// Names for each element a nearby one that can be searched in its place.
type Representatives<'a> = &'a dyn Fn() -> Vec<u32>;

/// The best choice, or else why the need cannot be met.
///
/// Every element of positive weight must be in some set. If the problem is too large to search as it is,
/// it comes with `representatives`.
pub(crate) fn choose(
    problem: &Problem,
    goal: Goal,
    representatives: Option<Representatives>,
    reserve: Reserve,
    run: &Run,
) -> Result<Outcome<Choice, OutOfReach>, Stop> {
    let start = match goal {
        Goal::Need(need) if problem.free_groups > 0 => match free_sets_needed(problem, need, reserve, run)? {
            Outcome::Solved(sets) => sets,
            Outcome::Infeasible(out_of_reach) => return Ok(Outcome::Infeasible(out_of_reach)),
        },
        _ => Vec::new(),
    };
    let rounds = Rounds::new(goal, reserve);
    // Simplifying renumbers the sets, and may drop those of a start.
    let simplified = if start.is_empty() { problem.simplified(&run.first_half()) } else { None };
    let Some(Simplified { problem: simplified, origins, numbers }) = simplified else {
        return Rounds { start, representatives, ..rounds }.solve(problem, run).map(Outcome::Solved);
    };
    let choice = rounds.solve(&simplified, &run.holding(simplified.sets.bytes()))?;
    let sets = choice.sets.iter().map(|&set| origins[set as usize]).collect();
    Ok(Outcome::Solved(Choice { sets, pricing: choice.pricing.restored(&numbers, &origins), ..choice }))
}

/// Free sets with which enough budgeted ones can meet `need`.
///
/// What no budgeted set holds is left to the free groups, which may not manage all of it at once.
fn free_sets_needed(
    problem: &Problem,
    need: u64,
    reserve: Reserve,
    run: &Run,
) -> Result<Outcome<Vec<u32>, OutOfReach>, Stop> {
    let depths = problem.depths(problem.all().filter(|&set| problem.is_budgeted(set)));
    let within_budgeted_sets = problem.weight_of_held(&depths);
    if need <= within_budgeted_sets {
        return Ok(Outcome::Solved(Vec::new()));
    }
    let free: Vec<u32> = problem.all().filter(|&set| !problem.is_budgeted(set)).collect();
    let mut remainder = problem.narrowed(&free);
    for (weight, &depth) in remainder.weights.iter_mut().zip(&depths) {
        if depth > 0 {
            *weight = 0;
        }
    }
    let may_stay_uncovered = problem.total() - need;
    let rounds = Rounds { good_enough: may_stay_uncovered, ..Rounds::new(Goal::Budget(0), reserve) };
    let best = rounds.solve(&remainder, &run.silent())?;
    if best.bound > may_stay_uncovered {
        let (prices, _) = best.prices(&remainder);
        return Ok(Outcome::Infeasible(OutOfReach { most: problem.total() - best.bound, prices }));
    }
    if best.cost > may_stay_uncovered {
        return Err(run.cause_of_stop());
    }
    Ok(Outcome::Solved(best.sets.into_iter().map(|set| free[set as usize]).collect()))
}
