//! Among selections that are as good as the best, prefers one that keeps the sets of an earlier selection.
//!
//! It first tries to keep them all, and then takes them in one at a time. Each try fixes the sets that are kept, and
//! searches the rest for a few rounds. So no further set could be kept as far as that search can tell, though some other
//! choice might keep more.

use std::time::Duration;

use gridcover_base::run::{Outcome, Run};

use super::rounds::Rounds;
use super::{Choice, Goal, Problem, Sampling, solve};

const ROUNDS_A_TRY: u64 = 6;

/// `earlier` are budgeted sets. What is kept once `run` ends is the answer.
pub fn keep_earlier(
    problem: &Problem,
    goal: Goal,
    sampling: Sampling,
    mut best: Choice,
    earlier: &[u32],
    run: &Run,
) -> Choice {
    if let Some(choice) = as_good_with(problem, goal, sampling, &best, earlier, &run.first_half()) {
        return choice;
    }
    let mut kept: Vec<u32> = Vec::new();
    for &set in earlier {
        kept.push(set);
        if best.sets.contains(&set) {
            continue;
        }
        match as_good_with(problem, goal, sampling, &best, &kept, run) {
            Some(choice) => best = choice,
            None => _ = kept.pop(),
        }
    }
    best
}

/// A selection that holds the `kept` sets and is no worse than the `best`, if one is soon found.
fn as_good_with(
    problem: &Problem,
    goal: Goal,
    sampling: Sampling,
    best: &Choice,
    kept: &[u32],
    run: &Run,
) -> Option<Choice> {
    run.check().and(run.afford(0, problem.sets.bytes())).ok()?;
    let others: Vec<u32> = problem.all().filter(|set| !kept.contains(set)).collect();
    let (rest, covered) = problem.after_taking(kept, &others)?;
    // What the kept sets add to the goal's figure, whatever else is chosen.
    let (goal, settled) = match goal {
        Goal::Budget(budget) => {
            (Goal::Budget(budget.checked_sub(problem.spent(kept))?), problem.total() - covered - rest.total())
        }
        Goal::Need(need) => (Goal::Need(need.saturating_sub(covered)), problem.spent(kept)),
    };
    let good_enough = best.cost.checked_sub(settled)?;
    let no_reserve = |_| Duration::ZERO;
    let rounds = Rounds {
        sampling,
        good_enough,
        hopeless: good_enough + 1,
        most_rounds: ROUNDS_A_TRY,
        ..Rounds::new(goal, &no_reserve)
    };
    let Ok(Outcome::Solved(found)) = solve(&rest, rounds, &run.holding(rest.sets.bytes())) else { return None };
    let sets: Vec<u32> = kept.iter().copied().chain(found.sets.iter().map(|&set| others[set as usize])).collect();
    let covered = problem.covered(&sets).filter(|_| found.cost <= good_enough)?;
    Some(Choice { sets, covered, cost: settled + found.cost, bound: best.bound, certificate: best.certificate.clone() })
}
