//! 2-SAT in linear time, with no recursion and no stored graph.
//!
//! If a literal's consequences hold no contradiction, they satisfy every clause that they touch, so they
//! can be kept for good. Even, Itai and Shamir follow both values of a variable in lockstep and keep
//! the first to finish. Here the two take turns with a doubling allowance, which costs a constant times
//! the one that is kept, and needs only one trail.

pub mod second;
#[cfg(test)]
mod tests;
pub mod unsat_core;

use std::ops::{ControlFlow, Not};

use gridcover_base::run::{Run, Stop};

/// A variable with one of its two values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Literal(u32);

impl Literal {
    pub fn new(variable: usize, value: bool) -> Self {
        Self((variable as u32) << 1 | u32::from(value))
    }

    pub fn variable(self) -> usize {
        (self.0 >> 1) as usize
    }

    pub fn value(self) -> bool {
        self.0 & 1 == 1
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// A formula, given by what each literal implies. A unit clause `a` is `!a` implying `a`.
pub trait Implications {
    /// What names a clause.
    type Clause: Copy;

    fn variables(&self) -> usize;

    /// Every variable once, in an order that is kind to the cache.
    fn tour(&self) -> impl Iterator<Item = usize> {
        0..self.variables()
    }

    /// Visits each direct consequence of `literal`, with the clause that makes it one.
    fn implied<B>(
        &self,
        literal: Literal,
        visit: impl FnMut(Literal, Self::Clause) -> ControlFlow<B>,
    ) -> ControlFlow<B>;
}

pub enum Satisfiability {
    /// A value for every variable.
    Satisfied(Vec<bool>),
    /// This variable can take neither of its values.
    Contradicted(usize),
}

pub fn solve(formula: &impl Implications, run: &Run) -> Result<Satisfiability, Stop> {
    let mut assignment = Assignment { values: vec![None; formula.variables()], trail: Vec::new(), last_kept: false };
    // A tour is several nested iterators, which run much faster from the inside than under a `for` loop.
    let toured = formula.tour().enumerate().try_for_each(|(step, variable)| {
        if let Err(stop) = run.check_sometimes(step) {
            return ControlFlow::Break(Err(stop));
        }
        let has_value = assignment.values[variable].is_some() || assignment.decide(formula, variable);
        if has_value {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(Ok(Satisfiability::Contradicted(variable)))
        }
    });
    if let ControlFlow::Break(ended) = toured {
        return ended;
    }
    Ok(Satisfiability::Satisfied(assignment.values.into_iter().map(|value| value == Some(true)).collect()))
}

/// For each variable, whether it is soon seen to have its value in `solution` in every other too.
pub fn plainly_forced(formula: &impl Implications, solution: &[bool], run: &Run) -> Result<Vec<bool>, Stop> {
    const ALLOWANCE: usize = 500;
    let mut forced = Assignment { values: vec![None; solution.len()], trail: Vec::new(), last_kept: false };
    for (step, variable) in formula.tour().enumerate() {
        run.check_sometimes(step)?;
        if forced.values[variable].is_some() {
            continue;
        }
        let own = Literal::new(variable, solution[variable]);
        match forced.propagate(formula, !own, ALLOWANCE) {
            ControlFlow::Continue(()) => forced.undo(),
            ControlFlow::Break(Setback::Contradiction) => _ = forced.propagate(formula, own, usize::MAX),
            ControlFlow::Break(Setback::OutOfAllowance) => {}
        }
    }
    Ok(forced.values.iter().map(Option::is_some).collect())
}

/// The implications that the first try at a variable may follow.
const FIRST_ALLOWANCE: usize = 12;

/// Between decisions, every clause that has a variable with a value is satisfied.
struct Assignment {
    values: Vec<Option<bool>>,
    /// The literals that the current try has set, which are also its queue.
    trail: Vec<Literal>,
    /// The value that was kept last. On a regular formula it is likely to be kept again.
    last_kept: bool,
}

enum Setback {
    Contradiction,
    OutOfAllowance,
}

impl Assignment {
    /// Gives `variable` a value, and tells whether it can have one.
    fn decide(&mut self, formula: &impl Implications, variable: usize) -> bool {
        let mut literal = Literal::new(variable, self.last_kept);
        let mut allowance = FIRST_ALLOWANCE;
        loop {
            match self.propagate(formula, literal, allowance) {
                ControlFlow::Continue(()) => return true,
                ControlFlow::Break(Setback::Contradiction) => {
                    return self.propagate(formula, !literal, usize::MAX).is_continue();
                }
                ControlFlow::Break(Setback::OutOfAllowance) => {
                    literal = !literal;
                    allowance *= 2;
                }
            }
        }
    }

    /// Takes back the last try.
    fn undo(&mut self) {
        for literal in &self.trail {
            self.values[literal.variable()] = None;
        }
    }

    /// Sets `start` and its consequences, or leaves everything as it was.
    fn propagate(&mut self, formula: &impl Implications, start: Literal, mut allowance: usize) -> ControlFlow<Setback> {
        self.trail.clear();
        self.trail.push(start);
        self.values[start.variable()] = Some(start.value());
        let mut next = 0;
        while let Some(&literal) = self.trail.get(next) {
            next += 1;
            let flow = formula.implied(literal, |implied, _| {
                let value = &mut self.values[implied.variable()];
                if value.is_none() {
                    *value = Some(implied.value());
                    self.trail.push(implied);
                } else if *value != Some(implied.value()) {
                    return ControlFlow::Break(Setback::Contradiction);
                }
                allowance -= 1;
                if allowance == 0 { ControlFlow::Break(Setback::OutOfAllowance) } else { ControlFlow::Continue(()) }
            });
            if flow.is_break() {
                self.undo();
                return flow;
            }
        }
        self.last_kept = start.value();
        ControlFlow::Continue(())
    }
}
