//! Counts the assignments that cost nothing: propagate, split, eliminate, and branch on what stays wide.
//!
//! Values that would cost something are struck out, which may leave other variables only one. What is left falls into parts
//! that share no clause, and their counts multiply. A part with a narrow elimination order is counted by bucket
//! elimination, in time that is exponential in that width. Any other is split on the values of a central variable, and
//! those counts add up.

use std::collections::VecDeque;

use gridcover_base::collections::ones;
use gridcover_base::run::{Run, Stop};
use num_bigint::BigUint;

use super::eliminate;
use super::model::{Literal, Model};
use super::order::{Order, TooWide, min_fill};
use super::reduce::Reduced;
use super::split::NOWHERE;
use crate::product;

/// Branching deeper than this would exhaust a thread's stack.
const DEEPEST: usize = 800;

/// A count is given up if so many variables are too wide to eliminate, even after so many branchings.
const HOPELESS_CORE: usize = 300;
const HOPELESS_DOUBLINGS: usize = 4;

/// No cost or weight may be negative.
pub fn count_free(model: &Model, run: &Run) -> Result<BigUint, Stop> {
    Counter { work_limit: 1 << 21, depth: 0, held: 0 }.count(model, model.domains(), run)
}

#[derive(Clone, Copy)]
pub(super) struct Counter {
    /// The most that eliminating one part may cost, beyond a share for each of its variables.
    pub work_limit: u64,
    pub depth: usize,
    pub held: usize,
}

impl Counter {
    pub fn count(self, model: &Model, domains: Vec<u64>, run: &Run) -> Result<BigUint, Stop> {
        run.check()?;
        let Some(reduced) = Reduced::new(model, domains).forbid_costs() else { return Ok(BigUint::ZERO) };
        let split = reduced.split(run)?;
        let inner = if split.parts.len() > 1 { run.single() } else { run.clone() };
        let counts = run.map(&split.parts, |part| self.count_part(&part.model, &inner));
        let mut factors = counts.into_iter().collect::<Result<Vec<_>, _>>()?;
        let untied = reduced
            .domains
            .iter()
            .zip(&split.homes)
            .filter(|&(domain, &home)| home == NOWHERE && !domain.is_power_of_two());
        factors.extend(untied.map(|(domain, _)| BigUint::from(domain.count_ones())));
        Ok(product(factors))
    }

    fn order(self, model: &Model, run: &Run) -> Result<Order, TooWide> {
        min_fill(model, self.work_limit + self.work_limit / 4096 * model.variables() as u64, run)
    }

    /// Whether, in just one neighbourhood, branching doubles the work again and again and still leaves a wide core. A
    /// branching doubles it if every child keeps nine tenths of the variables. Any other shrinks the rest, so this ends.
    fn is_hopeless(self, model: &Model, run: &Run) -> Result<bool, Stop> {
        if model.variables() <= HOPELESS_CORE {
            return Ok(false);
        }
        let mut rest = neighbourhood(model);
        let mut doublings = 0;
        while doublings < HOPELESS_DOUBLINGS {
            run.check()?;
            let hub = match self.order(&rest, run) {
                Err(TooWide { hub, left }) if left > HOPELESS_CORE => hub,
                _ => return Ok(false),
            };
            let children = ones(rest.domain(hub)).map(|value| largest_part(&rest, hub, value, run));
            let children = children.collect::<Result<Vec<_>, _>>()?;
            doublings += usize::from(children.iter().all(|child| 10 * child.variables() > 9 * rest.variables()));
            rest = children.into_iter().max_by_key(Model::variables).unwrap_or_default();
        }
        run.check().map(|()| true)
    }

    fn count_part(self, model: &Model, run: &Run) -> Result<BigUint, Stop> {
        run.check()?;
        if self.depth == 0 && self.is_hopeless(model, run)? {
            return Err(Stop::TooTangled);
        }
        let hub = match self.order(model, run) {
            Ok(order) => return eliminate::count_free(model, &order, run),
            Err(TooWide { hub, .. }) => hub,
        };
        let bytes = Model::working_bytes(model.variables(), model.clauses.entries().len());
        run.afford(self.held, bytes)?;
        if self.depth == DEEPEST {
            return Err(Stop::MEMORY);
        }
        let deeper = Self { depth: self.depth + 1, held: self.held + bytes, ..self };
        let with_value = |value: usize| {
            let mut domains = model.domains();
            domains[hub] = 1 << value;
            deeper.count(model, domains, &run.single())
        };
        run.map(ones(model.domain(hub)), with_value).into_iter().sum()
    }
}

/// Of what is left once `variable` has `value`. It is empty if nothing then costs nothing.
fn largest_part(model: &Model, variable: usize, value: usize, run: &Run) -> Result<Model, Stop> {
    let mut domains = model.domains();
    domains[variable] = 1 << value;
    let Some(reduced) = Reduced::new(model, domains).forbid_costs() else { return Ok(Model::default()) };
    Ok(reduced.split(run)?.parts.into_iter().map(|part| part.model).max_by_key(Model::variables).unwrap_or_default())
}

/// The variables nearest to the middle one, with the clauses among them. It is no wider than `model`, and is judged sooner.
fn neighbourhood(model: &Model) -> Model {
    // Room for a core far wider than a hopeless one, however large the model is.
    const MOST_VARIABLES: usize = 40_000;
    let occurrences = model.occurrences();
    let mut near = Model::default();
    let mut numbers = vec![None; model.variables()];
    let mut waiting = VecDeque::from([model.variables() / 2]);
    while let Some(variable) = waiting.pop_front().filter(|_| near.variables() < MOST_VARIABLES) {
        if numbers[variable].is_some() {
            continue;
        }
        numbers[variable] = Some(near.add_variable(model.size(variable)));
        for literals in occurrences[variable].iter().map(|at| &model.clauses[at.clause as usize]) {
            let renumbered =
                literals.iter().map(|literal| Some(Literal::new(numbers[literal.variable()]?, literal.values())));
            match renumbered.collect::<Option<Vec<Literal>>>() {
                Some(literals) => near.add_clause(1, literals),
                None => waiting.extend(literals.iter().map(|literal| literal.variable())),
            }
        }
    }
    near
}
