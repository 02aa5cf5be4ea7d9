//! Variables that each take one of a few values, and weighted clauses over them.

use std::ops::Range;

use gridcover_base::collections::Lists;
use gridcover_base::collections::ones;
use gridcover_base::run::{Run, Stop};

/// The most values that a variable may have.
pub const MAX_VALUES: usize = 64;

/// True when its variable takes one of a set of values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(C, packed(4))]
pub struct Literal {
    variable: u32,
    values: u64,
}

impl Literal {
    /// Bit `v` of `values` stands for value `v`.
    pub fn new(variable: usize, values: u64) -> Self {
        Self { variable: variable as u32, values }
    }

    pub fn variable(self) -> usize {
        self.variable as usize
    }

    pub fn values(self) -> u64 {
        self.values
    }

    /// The same, once its variable has only the values of `domain`, numbered afresh.
    pub fn within(self, domain: u64) -> Self {
        let keeps_its_numbers = domain & domain.wrapping_add(1) == 0;
        if keeps_its_numbers {
            return Self { values: self.values & domain, ..self };
        }
        let mut values = 0;
        for (place, value) in ones(domain).enumerate() {
            values |= (self.values >> value & 1) << place;
        }
        Self { values, ..self }
    }

    pub fn holds(self, assignment: &[u8]) -> bool {
        self.values >> assignment[self.variable()] & 1 == 1
    }
}

/// A variable's literal in some clause.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, packed(4))]
pub(super) struct Occurrence {
    pub clause: u32,
    pub values: u64,
}

/// An assignment costs the constant, each chosen value's cost, and the weight of each clause with no true literal.
#[derive(Clone, Debug)]
pub struct Model {
    firsts: Vec<u32>,
    pub(super) costs: Vec<i64>,
    pub(super) clauses: Lists<Literal>,
    pub(super) weights: Vec<i64>,
    pub(super) constant: i64,
}

impl Default for Model {
    fn default() -> Self {
        Self { firsts: vec![0], costs: Vec::new(), clauses: Lists::default(), weights: Vec::new(), constant: 0 }
    }
}

impl Model {
    /// Roughly the memory that building and solving a model takes, or `usize::MAX` if it cannot be held at all.
    pub fn working_bytes(variables: usize, literals: usize) -> usize {
        if !Lists::<Literal>::can_hold(literals) {
            return usize::MAX;
        }
        variables.saturating_mul(128).saturating_add(literals.saturating_mul(72))
    }

    /// For a model that is being built: fails if it has outgrown the run since it had `afforded` literals.
    pub fn afford_growth(&self, afforded: &mut usize, run: &Run) -> Result<(), Stop> {
        let literals = self.clauses.entries().len();
        if literals > *afforded + (1 << 18) {
            *afforded = literals;
            run.check()?;
            run.afford(0, Self::working_bytes(self.variables(), literals + literals / 8))?;
        }
        Ok(())
    }

    pub fn add_variable(&mut self, values: usize) -> usize {
        assert!((1..=MAX_VALUES).contains(&values));
        self.costs.resize(self.costs.len() + values, 0);
        self.firsts.push(self.costs.len() as u32);
        self.variables() - 1
    }

    /// No two of the literals may share a variable.
    pub fn add_clause(&mut self, weight: i64, literals: impl IntoIterator<Item = Literal>) {
        let mut literals = literals.into_iter();
        match (literals.next(), literals.next()) {
            (Some(first), Some(second)) => {
                self.clauses.push([first, second].into_iter().chain(literals));
                self.weights.push(weight);
            }
            (Some(only), None) => self.charge(only.variable(), !only.values, weight),
            (None, _) => self.constant += weight,
        }
    }

    /// Adds `cost` to each of a variable's `values`.
    pub(super) fn charge(&mut self, variable: usize, values: u64, cost: i64) {
        let first = self.firsts[variable] as usize;
        for value in ones(values & self.domain(variable)) {
            self.costs[first + value] += cost;
        }
    }

    pub fn variables(&self) -> usize {
        self.firsts.len() - 1
    }

    /// Where a variable's values lie in any table with one entry for each value.
    pub(super) fn slots(&self, variable: usize) -> Range<usize> {
        self.firsts[variable] as usize..self.firsts[variable + 1] as usize
    }

    pub(super) fn size(&self, variable: usize) -> usize {
        self.slots(variable).len()
    }

    pub(super) fn domain(&self, variable: usize) -> u64 {
        u64::MAX >> (64 - self.size(variable))
    }

    pub(super) fn domains(&self) -> Vec<u64> {
        (0..self.variables()).map(|variable| self.domain(variable)).collect()
    }

    pub(super) fn without_clauses(&self) -> Self {
        Self { firsts: self.firsts.clone(), costs: self.costs.clone(), constant: self.constant, ..Self::default() }
    }

    pub(super) fn occurrences(&self) -> Lists<Occurrence> {
        let pairs = self.clauses.iter().zip(0..).flat_map(|(literals, clause)| {
            literals.iter().map(move |literal| (literal.variable(), Occurrence { clause, values: literal.values }))
        });
        Lists::grouped(self.variables(), pairs)
    }

    pub(super) fn cost(&self, assignment: &[u8]) -> i64 {
        let chosen =
            self.firsts.iter().zip(assignment).map(|(&first, &value)| self.costs[first as usize + value as usize]);
        let unmet = |(literals, &weight): (&[Literal], &i64)| {
            weight * i64::from(!literals.iter().fold(false, |met, literal| met | literal.holds(assignment)))
        };
        self.constant + chosen.sum::<i64>() + self.clauses.iter().zip(&self.weights).map(unmet).sum::<i64>()
    }

    /// Each variable's cheapest value, ignoring the clauses.
    pub(super) fn cheapest(&self) -> Vec<u8> {
        (0..self.variables()).map(|variable| least(&self.costs[self.slots(variable)]) as u8).collect()
    }

    pub(super) fn scale(&mut self, factor: i64) {
        for cost in self.costs.iter_mut().chain(&mut self.weights).chain([&mut self.constant]) {
            *cost *= factor;
        }
    }
}

/// The first place of the smallest cost.
pub(super) fn least<T: Ord>(costs: &[T]) -> usize {
    (0..costs.len()).min_by_key(|&value| &costs[value]).unwrap_or(0)
}
