//! Counts the assignments that cost nothing: propagate, split, eliminate, and branch on what stays wide.

use num_bigint::BigUint;

use super::eliminate;
use super::model::Model;
use super::order::{TooWide, min_fill};
use super::reduce::Reduced;
use super::split::NOWHERE;
use crate::collections::ones;
use crate::engine::product;
use crate::run::{Run, Stop};

/// Branching deeper than this would exhaust a thread's stack.
const DEEPEST: usize = 800;

/// No cost or weight may be negative.
pub(crate) fn count_free(model: &Model, run: &Run) -> Result<BigUint, Stop> {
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

    fn count_part(self, model: &Model, run: &Run) -> Result<BigUint, Stop> {
        run.check()?;
        let hub = match min_fill(model, self.work_limit + self.work_limit / 4096 * model.variables() as u64, run) {
            Ok(order) => return eliminate::count_free(model, &order, run),
            Err(TooWide { hub }) => hub,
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
