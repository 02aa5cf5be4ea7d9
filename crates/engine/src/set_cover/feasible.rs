//! Sets that a greedy search can complete to an answer, or the reason why there is none.
//!
//! Two things can stand in the way: free groups that cannot do all that is left to them, and a budget that cannot pay
//! for the required elements. Each is a smaller problem of the other goal.

use gridcover_base::run::{Outcome, Run, Stop};

use super::problem::Problem;
use super::rounds::Rounds;
use super::task::Task;
use super::{Cause, Goal, Infeasibility, Reserve, solve};

type Start = Result<Outcome<Vec<u32>, Infeasibility>, Stop>;

pub(super) fn start(problem: &Problem, goal: Goal, reserve: Reserve, run: &Run) -> Start {
    match goal {
        Goal::Need(need) if problem.free_groups > 0 => free_sets_for(need, problem, reserve, run),
        Goal::Budget(budget) if problem.has_required() => required_within(budget, problem, reserve, run),
        _ => Ok(Outcome::Solved(Vec::new())),
    }
}

fn infeasible(cause: Cause, duals: Vec<i64>) -> Start {
    Ok(Outcome::Infeasible(Infeasibility { cause, duals }))
}

/// Free sets with which all the budgeted ones meet `need`.
fn free_sets_for(need: u64, problem: &Problem, reserve: Reserve, run: &Run) -> Start {
    let (budgeted, free): (Vec<u32>, Vec<u32>) = problem.all().partition(|&set| problem.is_budgeted(set));
    let Some((remainder, covered)) = problem.after_taking(&budgeted, &free) else {
        return infeasible(Cause::Required, Vec::new());
    };
    if need <= covered && !remainder.has_required() {
        return Ok(Outcome::Solved(Vec::new()));
    }
    let total = covered + remainder.total();
    let Some(may_stay_uncovered) = total.checked_sub(need) else {
        return infeasible(Cause::Need { most: total }, Vec::new());
    };
    let rounds = Rounds { good_enough: may_stay_uncovered, ..Rounds::new(Goal::Budget(0), reserve) };
    let best = match solve(&remainder, rounds, &run.silent())? {
        Outcome::Solved(best) => best,
        Outcome::Infeasible(infeasibility) => return infeasible(Cause::Required, infeasibility.duals),
    };
    if best.bound > may_stay_uncovered {
        return infeasible(Cause::Need { most: total - best.bound }, best.duals(&remainder).0);
    }
    if best.cost > may_stay_uncovered {
        return Err(run.cause_of_stop());
    }
    Ok(Outcome::Solved(best.sets.into_iter().map(|set| free[set as usize]).collect()))
}

/// Sets that cover the required elements within `budget`.
fn required_within(budget: u64, problem: &Problem, reserve: Reserve, run: &Run) -> Start {
    if let Some(greedy) = Task::new(problem, Goal::Budget(budget), run.clone()).quick_start(Vec::new()) {
        return Ok(Outcome::Solved(greedy.sets));
    }
    let mut only_required = problem.emptied();
    for (element, weight) in only_required.weights.iter_mut().enumerate() {
        *weight = if problem.duty(element).is_required { *weight } else { 0 };
    }
    for duty in &mut only_required.duties {
        duty.is_required = false;
    }
    for set in problem.all() {
        only_required.push(problem.terms[set as usize], problem.duty_runs(set));
    }
    let goal = Goal::Need(only_required.total());
    let rounds = Rounds { good_enough: budget, hopeless: budget.saturating_add(1), ..Rounds::new(goal, reserve) };
    match solve(&only_required, rounds, &run.silent().holding(only_required.sets.bytes()))? {
        Outcome::Solved(best) if best.cost <= budget => Ok(Outcome::Solved(best.sets)),
        Outcome::Solved(best) if best.bound > budget => {
            infeasible(Cause::Budget { least: best.bound }, best.duals(&only_required).0)
        }
        Outcome::Solved(_) => Err(run.cause_of_stop()),
        Outcome::Infeasible(infeasibility) => infeasible(Cause::Required, infeasibility.duals),
    }
}
