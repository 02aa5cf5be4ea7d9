//! Splits a reduced model into parts that share no clause, each a small model of its own.

use std::hash::BuildHasher;

use gridcover_base::collections::{Partition, ones};
use gridcover_base::run::{Run, Stop};
use rustc_hash::FxBuildHasher;

use super::model::{Literal, Model};
use super::reduce::Reduced;

/// So many take a few milliseconds, and a small model never reads the clock.
const CLAUSES_A_CHECK: usize = 100_000;

/// Marks a variable or a clause that is in no part.
pub(super) const NOWHERE: u32 = u32::MAX;

/// A connected model with no constant, in which each variable's cheapest value costs 0.
pub(super) struct Part {
    pub model: Model,
    /// For each variable, its number and its remaining values in the model that was split.
    pub origins: Vec<Literal>,
}

impl Part {
    /// Copies this part's `values` into an assignment of the model that was split.
    pub fn lift(&self, values: &[u8], whole: &mut [u8]) {
        for (origin, &value) in self.origins.iter().zip(values) {
            whole[origin.variable()] =
                ones(origin.values()).nth(value.into()).expect("the value is in the domain") as u8;
        }
    }

    /// This part's entries of a table with one for each value of `whole`, the model that was split.
    pub fn select<T: Copy>(&self, whole: &Model, table: &[T]) -> Vec<T> {
        let entries = |origin: &Literal| {
            let first = whole.slots(origin.variable()).start;
            ones(origin.values()).map(move |value| table[first + value])
        };
        self.origins.iter().flat_map(entries).collect()
    }
}

pub(super) struct Split {
    pub parts: Vec<Part>,
    /// The best value of each variable that is in no part.
    pub values: Vec<u8>,
    /// What an assignment costs on top of its parts.
    pub constant: i64,
    /// For each variable, its part.
    pub homes: Vec<u32>,
    /// For each clause, its part and its number there. Equal clauses have merged.
    pub clause_homes: Vec<(u32, u32)>,
}

impl Reduced<'_> {
    fn open_literals(&self, clause: usize) -> impl Iterator<Item = &Literal> {
        self.model.clauses[clause].iter().filter(|literal| literal.values() & self.domains[literal.variable()] != 0)
    }

    /// Only a model with very many clauses can be cut short.
    pub fn split(&self, run: &Run) -> Result<Split, Stop> {
        let variables = self.domains.len();
        let unsettled: Vec<usize> = (0..self.undecided.len()).filter(|&clause| self.undecided[clause] != 0).collect();
        let mut linked = Partition::new(variables);
        let mut is_in_a_clause = vec![false; variables];
        for (step, &clause) in unsettled.iter().enumerate() {
            check_rarely(step, run)?;
            let mut previous = None;
            for variable in self.open_literals(clause).map(|literal| literal.variable()) {
                is_in_a_clause[variable] = true;
                linked.unite(previous.unwrap_or(variable), variable);
                previous = Some(variable);
            }
        }
        let mut split = Split {
            parts: Vec::new(),
            values: vec![0; variables],
            constant: self.constant,
            homes: vec![NOWHERE; variables],
            clause_homes: vec![(NOWHERE, 0); self.undecided.len()],
        };
        let numbers = self.share_out_variables(&mut split, linked, &is_in_a_clause);
        self.share_out_clauses(&mut split, &unsettled, &numbers, run)?;
        Ok(split)
    }

    /// Returns each variable's number in its part. A class of `linked` is led by its first variable.
    fn share_out_variables(&self, split: &mut Split, mut linked: Partition, is_in_a_clause: &[bool]) -> Vec<usize> {
        let mut numbers = vec![0; self.domains.len()];
        for (variable, &domain) in self.domains.iter().enumerate() {
            let costs = &self.costs[self.model.slots(variable)];
            let cheapest = ones(domain).min_by_key(|&value| costs[value]).expect("no domain is empty");
            split.values[variable] = cheapest as u8;
            split.constant += costs[cheapest];
            if !is_in_a_clause[variable] {
                continue;
            }
            let leader = linked.find(variable);
            if leader == variable {
                split.homes[variable] = split.parts.len() as u32;
                split.parts.push(Part { model: Model::default(), origins: Vec::new() });
            }
            split.homes[variable] = split.homes[leader];
            let part = &mut split.parts[split.homes[variable] as usize];
            numbers[variable] = part.model.add_variable(domain.count_ones() as usize);
            part.origins.push(Literal::new(variable, domain));
            for (slot, value) in part.model.slots(numbers[variable]).zip(ones(domain)) {
                part.model.costs[slot] = costs[value] - costs[cheapest];
            }
        }
        numbers
    }

    fn share_out_clauses(
        &self,
        split: &mut Split,
        clauses: &[usize],
        numbers: &[usize],
        run: &Run,
    ) -> Result<(), Stop> {
        // The latest clause with each hash. That only suggests an equal clause; a miss merely leaves two copies.
        let mut latest = vec![(NOWHERE, 0); (4 * clauses.len()).next_power_of_two()];
        let mut literals = Vec::new();
        for (step, &clause) in clauses.iter().enumerate() {
            check_rarely(step, run)?;
            let mut home = NOWHERE;
            literals.clear();
            for literal in self.open_literals(clause) {
                let variable = literal.variable();
                home = split.homes[variable];
                literals.push(Literal::new(numbers[variable], literal.within(self.domains[variable]).values()));
            }
            literals.sort_unstable();
            let model = &mut split.parts[home as usize].model;
            let bucket = FxBuildHasher.hash_one((home, &literals)) as usize & (latest.len() - 1);
            let (twin_home, twin) = latest[bucket];
            if twin_home == home && model.clauses[twin as usize] == literals {
                model.weights[twin as usize] += self.model.weights[clause];
            } else {
                latest[bucket] = (home, model.clauses.len() as u32);
                model.add_clause(self.model.weights[clause], literals.iter().copied());
            }
            split.clause_homes[clause] = latest[bucket];
        }
        Ok(())
    }
}

fn check_rarely(step: usize, run: &Run) -> Result<(), Stop> {
    if (step + 1).is_multiple_of(CLAUSES_A_CHECK) { run.check() } else { Ok(()) }
}
