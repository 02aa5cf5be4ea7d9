//! Removes values that some best assignment does without, until nothing changes.
//!
//! Value `a` can go if switching to `b` never costs more, whatever the other variables do. The plain
//! test assumes that every clause which `a` meets and `b` misses is lost; it includes subset dominance.
//! Goldstein's test charges each such clause to one neighbour, credits the two-variable clauses that
//! `b` gains, and takes the worst value of each neighbour. It costs more, so it waits for the plain one.

use std::collections::VecDeque;

use gridcover_base::collections::Lists;
use gridcover_base::collections::ones;
use gridcover_base::run::Run;

use super::model::{MAX_VALUES, Model, Occurrence};

/// A model with fewer values. Clauses that are down to one variable have moved into `costs`.
pub(super) struct Reduced<'a> {
    pub model: &'a Model,
    pub domains: Vec<u64>,
    pub costs: Vec<i64>,
    pub constant: i64,
    /// How many literals of each clause are undecided, or 0 if it is settled.
    pub undecided: Vec<u32>,
    occurrences: Lists<Occurrence>,
}

/// An unsettled clause, as one of its variables sees it.
struct Tie {
    values: u64,
    weight: i64,
    neighbour: usize,
    /// The neighbour's values that miss the clause.
    misses: u64,
    is_pair: bool,
}

struct Queue {
    order: VecDeque<u32>,
    waiting: Vec<bool>,
}

impl Queue {
    fn full(variables: usize) -> Self {
        Self { order: (0..variables as u32).collect(), waiting: vec![true; variables] }
    }

    fn push(&mut self, variable: usize) {
        if !std::mem::replace(&mut self.waiting[variable], true) {
            self.order.push_back(variable as u32);
        }
    }

    fn pop(&mut self) -> Option<usize> {
        let variable = self.order.pop_front()? as usize;
        self.waiting[variable] = false;
        Some(variable)
    }
}

impl<'a> Reduced<'a> {
    /// `model`, with each variable held to its part of `domains`.
    pub fn new(model: &'a Model, domains: Vec<u64>) -> Self {
        let mut reduced = Self {
            model,
            domains,
            costs: model.costs.clone(),
            constant: model.constant,
            undecided: vec![0; model.clauses.len()],
            occurrences: model.occurrences(),
        };
        for clause in 0..model.clauses.len() {
            reduced.settle(clause);
        }
        reduced
    }

    /// Keeps at least one best assignment. Stopping early only leaves more values.
    pub fn dominate(mut self, run: &Run) -> Self {
        let mut plain = Queue::full(self.domains.len());
        let mut thorough = Queue::full(self.domains.len());
        let mut stakes = Vec::new();
        let mut ties = Vec::new();
        // In a huge open hall, each change wakes thousands of variables with thousands of clauses each.
        let mut patience = (1 << 23) + self.model.clauses.entries().len();
        let mut has_been_thorough = false;
        for step in 1usize.. {
            let is_thorough = plain.order.is_empty();
            has_been_thorough |= is_thorough;
            let Some(variable) = plain.pop().or_else(|| thorough.pop()) else { break };
            if self.domains[variable].is_power_of_two() {
                continue;
            }
            if step.is_multiple_of(64) && run.is_over() {
                break;
            }
            if let clauses @ 500.. = self.occurrences[variable].len() {
                let Some(left) = patience.checked_sub(clauses) else { continue };
                patience = left;
            }
            let kept =
                if is_thorough { self.goldstein(variable, &mut ties) } else { self.plain(variable, &mut stakes) };
            // Goldstein's test looks at the neighbours' values, but until it starts, every variable waits for it anyway.
            if has_been_thorough && kept != self.domains[variable] {
                for (clause, _) in self.unsettled(variable) {
                    for literal in &self.model.clauses[clause] {
                        thorough.push(literal.variable());
                    }
                }
            }
            self.restrict(variable, kept, |neighbour| plain.push(neighbour));
        }
        self
    }

    /// Keeps exactly the assignments that cost nothing, or gives `None` on finding that there are none.
    pub fn forbid_costs(mut self) -> Option<Self> {
        let mut queue = Queue::full(self.domains.len());
        while let Some(variable) = queue.pop() {
            let costs = &self.costs[self.model.slots(variable)];
            let free =
                ones(self.domains[variable]).filter(|&value| costs[value] == 0).fold(0, |set, value| set | 1 << value);
            if free == 0 {
                return None;
            }
            self.restrict(variable, free, |neighbour| queue.push(neighbour));
        }
        (self.constant == 0).then_some(self)
    }

    /// Calls `touch` with the variables of each clause that this settles.
    fn restrict(&mut self, variable: usize, kept: u64, mut touch: impl FnMut(usize)) {
        let before = std::mem::replace(&mut self.domains[variable], kept);
        if before == kept {
            return;
        }
        for index in 0..self.occurrences[variable].len() {
            let Occurrence { clause, values } = self.occurrences[variable][index];
            let clause = clause as usize;
            let is_met = kept & !values == 0;
            let has_failed = (values & before != 0) & (values & kept == 0);
            if !((self.undecided[clause] != 0) & (is_met | has_failed)) {
                continue;
            }
            if is_met {
                self.undecided[clause] = 0;
            } else if self.undecided[clause] > 2 {
                // With one literal left, a clause would be settled, as a cost on that variable.
                self.undecided[clause] -= 1;
                continue;
            } else {
                self.settle(clause);
            }
            for literal in &self.model.clauses[clause] {
                touch(literal.variable());
            }
        }
    }

    fn settle(&mut self, clause: usize) {
        let literals = &self.model.clauses[clause];
        let mut open = 0;
        let mut met = false;
        let mut last = 0;
        for (index, literal) in literals.iter().enumerate() {
            let domain = self.domains[literal.variable()];
            let is_open = literal.values() & domain != 0;
            met |= domain & !literal.values() == 0;
            open += u32::from(is_open);
            last = if is_open { index } else { last };
        }
        self.undecided[clause] = if met || open == 1 { 0 } else { open };
        let weight = self.model.weights[clause];
        if !met && open == 1 {
            let variable = literals[last].variable();
            let costs = &mut self.costs[self.model.slots(variable)];
            for value in ones(self.domains[variable] & !literals[last].values()) {
                costs[value] += weight;
            }
        } else if open == 0 {
            self.constant += weight;
        }
    }

    fn unsettled(&self, variable: usize) -> impl Iterator<Item = (usize, u64)> {
        let domain = self.domains[variable];
        let parts = self.occurrences[variable].iter().map(move |at| (at.clause as usize, at.values & domain));
        parts.filter(|&(clause, values)| (self.undecided[clause] != 0) & (values != 0))
    }

    /// The values that are left when each `a` goes that has a `b` with `can_switch(a, b, saving)`.
    fn survivors(&self, variable: usize, mut can_switch: impl FnMut(usize, usize, i64) -> bool) -> u64 {
        let costs = &self.costs[self.model.slots(variable)];
        let mut kept = self.domains[variable];
        for a in ones(kept) {
            if ones(kept ^ 1 << a).any(|b| costs[a] >= costs[b] && can_switch(a, b, costs[a] - costs[b])) {
                kept ^= 1 << a;
            }
        }
        kept
    }

    fn plain(&self, variable: usize, stakes: &mut Vec<(u64, i64)>) -> u64 {
        stakes.clear();
        for (clause, values) in self.unsettled(variable) {
            let weight = self.model.weights[clause];
            match stakes.iter_mut().find(|(known, _)| *known == values) {
                Some((_, total)) => *total += weight,
                None => stakes.push((values, weight)),
            }
        }
        self.survivors(variable, |a, b, saving| {
            stakes.iter().map(|&(values, weight)| weight * (values >> a & !values >> b & 1) as i64).sum::<i64>()
                <= saving
        })
    }

    fn goldstein(&self, variable: usize, ties: &mut Vec<Tie>) -> u64 {
        ties.clear();
        ties.extend(self.unsettled(variable).filter_map(|(clause, values)| {
            let mut others = self.model.clauses[clause].iter().filter(|literal| literal.variable() != variable);
            let other = others.find(|literal| literal.values() & self.domains[literal.variable()] != 0)?;
            let neighbour = other.variable();
            let weight = self.model.weights[clause];
            let misses = self.domains[neighbour] & !other.values();
            Some(Tie { values, weight, neighbour, misses, is_pair: self.undecided[clause] == 2 })
        }));
        ties.sort_unstable_by_key(|tie| tie.neighbour);
        let mut losses = [0; MAX_VALUES];
        self.survivors(variable, |a, b, mut saving| {
            ties.chunk_by(|x, y| x.neighbour == y.neighbour).all(|shared| {
                for tie in shared {
                    let sign = (tie.values >> a & 1) as i64 - (tie.values >> b & 1) as i64;
                    if sign > 0 || (sign < 0 && tie.is_pair) {
                        for value in ones(tie.misses) {
                            losses[value] += sign * tie.weight;
                        }
                    }
                }
                let values = ones(self.domains[shared[0].neighbour]);
                saving -= values.map(|value| std::mem::take(&mut losses[value])).max().unwrap_or(0);
                saving >= 0
            })
        })
    }
}
