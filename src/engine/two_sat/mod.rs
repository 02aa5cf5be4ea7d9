//! 2-SAT in linear time, with no recursion and no stored graph.
//!
//! If a literal's consequences hold no contradiction, they satisfy every clause that they touch, so they
//! can be kept for good. Even, Itai and Shamir follow both values of a variable in lockstep and keep
//! the first to finish. Here the two take turns with a doubling allowance, which costs a constant times
//! the one that is kept, and needs only one trail.

pub(crate) mod unsat_core;

use std::ops::{ControlFlow, Not};

use crate::run::{Run, Stop};

/// A variable with one of its two values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Literal(u32);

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
pub(crate) trait Implications {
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

/// A value for every variable, or else a variable that can take neither of its values.
pub(crate) fn solve(formula: &impl Implications, run: &Run) -> Result<Result<Vec<bool>, usize>, Stop> {
    let mut trial = Trial { values: vec![None; formula.variables()], trail: Vec::new(), favourite: false };
    let ended = formula.tour().enumerate().try_for_each(|(step, variable)| {
        run.check_sometimes(step).map_err(Err)?;
        if trial.values[variable].is_some() || trial.decide(formula, variable) { Ok(()) } else { Err(Ok(variable)) }
    });
    if let Err(cause) = ended {
        return cause.map(Err);
    }
    Ok(Ok(trial.values.into_iter().map(|value| value == Some(true)).collect()))
}

struct Trial {
    values: Vec<Option<bool>>,
    trail: Vec<Literal>,
    /// The value that was kept last. On a regular formula it is likely to be kept again.
    favourite: bool,
}

enum Setback {
    Contradiction,
    OutOfAllowance,
}

impl Trial {
    fn decide(&mut self, formula: &impl Implications, variable: usize) -> bool {
        let (mut literal, mut allowance) = (Literal::new(variable, self.favourite), 12);
        loop {
            match self.follow(formula, literal, allowance) {
                ControlFlow::Continue(()) => return true,
                ControlFlow::Break(Setback::Contradiction) => {
                    return self.follow(formula, !literal, usize::MAX).is_continue();
                }
                ControlFlow::Break(Setback::OutOfAllowance) => (literal, allowance) = (!literal, 2 * allowance),
            }
        }
    }

    /// Sets `start` and its consequences, or leaves everything as it was.
    fn follow(&mut self, formula: &impl Implications, start: Literal, mut allowance: usize) -> ControlFlow<Setback> {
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
                self.trail.iter().for_each(|literal| self.values[literal.variable()] = None);
                return flow;
            }
        }
        self.favourite = start.value();
        ControlFlow::Continue(())
    }
}
