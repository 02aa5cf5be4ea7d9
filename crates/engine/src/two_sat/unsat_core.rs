//! Why a 2-SAT formula has no solution: chains of implications, and a minimal set of clauses.
//!
//! Shortest chains give a core that is nearly minimal. A clause is needed exactly when the others
//! can be satisfied, but testing each one would be quadratic on a long chain. So each solution found
//! is "rotated" (Belov and Marques-Silva): if flipping a variable breaks just one other clause, that
//! one is needed too, and the walk goes on from there.

use std::collections::hash_map::Entry;
use std::ops::ControlFlow;

use gridcover_base::collections::Lists;
use gridcover_base::run::{Run, Stop};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Implications, Literal, Satisfiability, solve};

/// The steps by which `start` contradicts itself, each an implied literal with its clause. Causes come
/// before their effects, and the last literal is the negation of `start` or of an earlier one.
/// Empty if `start` leads to no contradiction.
pub fn refutation<F: Implications>(formula: &F, start: Literal) -> Vec<(Literal, F::Clause)> {
    // Each literal, with the place of its cause and the clause between them.
    let mut reached = vec![(start, None::<(usize, F::Clause)>)];
    let mut place = FxHashMap::from_iter([(start, 0)]);
    let mut next = 0;
    let clash = loop {
        let Some(&(literal, _)) = reached.get(next) else { return Vec::new() };
        let flow = formula.implied(literal, |implied, clause| {
            if let Entry::Vacant(entry) = place.entry(implied) {
                entry.insert(reached.len());
                reached.push((implied, Some((next, clause))));
            }
            place.get(&!implied).map_or(ControlFlow::Continue(()), |&other| ControlFlow::Break(other))
        });
        if let ControlFlow::Break(other) = flow {
            break [other, reached.len() - 1];
        }
        next += 1;
    };
    let mut listed = FxHashSet::default();
    let mut steps = Vec::new();
    for mut at in clash {
        let first = steps.len();
        while let (literal, Some((cause, clause))) = reached[at]
            && listed.insert(at)
        {
            steps.push((literal, clause));
            at = cause;
        }
        steps[first..].reverse();
    }
    steps
}

/// A formula with its clauses written out and named by their numbers. A unit clause repeats its literal.
pub struct Clauses<'a> {
    clauses: &'a [[Literal; 2]],
    holding: Lists<u32>,
}

impl<'a> Clauses<'a> {
    /// The formula of the `chosen` clauses alone.
    pub fn new(variables: usize, clauses: &'a [[Literal; 2]], chosen: &[usize]) -> Self {
        let pairs = chosen.iter().flat_map(|&clause| {
            let [a, b] = clauses[clause];
            [a, b].into_iter().take(1 + usize::from(a != b)).map(move |literal| (literal.index(), clause as u32))
        });
        Self { clauses, holding: Lists::grouped(2 * variables, pairs) }
    }

    /// Marks `broken`, the one clause that `values` breaks, and every clause that rotation reaches.
    fn rotate(&self, values: &mut [bool], broken: usize, needed: &mut [bool]) {
        enum Task {
            Try(Literal),
            Restore(Literal),
        }
        needed[broken] = true;
        let mut tasks = Vec::from(self.clauses[broken].map(Task::Try));
        while let Some(task) = tasks.pop() {
            let (Task::Try(literal) | Task::Restore(literal)) = task;
            values[literal.variable()] = literal.value();
            if let Task::Try(_) = task {
                tasks.push(Task::Restore(!literal));
                if let Some(clause) = self.only_broken_clause(!literal, values).filter(|&clause| !needed[clause]) {
                    needed[clause] = true;
                    tasks.extend(self.clauses[clause].map(Task::Try));
                }
            }
        }
    }

    /// Of the clauses that hold `literal`, the one that `values` breaks, if there is just one.
    fn only_broken_clause(&self, literal: Literal, values: &[bool]) -> Option<usize> {
        let is_false = |literal: &Literal| values[literal.variable()] != literal.value();
        let holding = self.holding[literal.index()].iter().map(|&clause| clause as usize);
        let mut broken = holding.filter(|&clause| self.clauses[clause].iter().all(is_false));
        let first = broken.next()?;
        broken.next().is_none().then_some(first)
    }
}

impl Implications for Clauses<'_> {
    type Clause = usize;

    fn variables(&self) -> usize {
        self.holding.len() / 2
    }

    fn implied<B>(&self, literal: Literal, mut visit: impl FnMut(Literal, usize) -> ControlFlow<B>) -> ControlFlow<B> {
        self.holding[(!literal).index()].iter().try_for_each(|&clause| {
            let [a, b] = self.clauses[clause as usize];
            visit(if a == !literal { b } else { a }, clause as usize)
        })
    }
}

/// The clauses that rule out both values of `variable`, sorted.
pub fn core_around<F: Implications<Clause: Ord>>(formula: &F, variable: usize) -> Vec<F::Clause> {
    let steps = [false, true].into_iter().flat_map(|value| refutation(formula, Literal::new(variable, value)));
    let mut core: Vec<_> = steps.map(|(_, clause)| clause).collect();
    core.sort_unstable();
    core.dedup();
    core
}

/// Of unsatisfiable `clauses`, the numbers of an unsatisfiable subset from which none can be left out.
pub fn minimal_core(variables: usize, clauses: &[[Literal; 2]], run: &Run) -> Result<Vec<usize>, Stop> {
    let mut core: Vec<usize> = (0..clauses.len()).collect();
    let mut needed = vec![false; clauses.len()];
    while let Some(&doubted) = core.iter().find(|&&clause| !needed[clause]) {
        let others: Vec<usize> = core.iter().copied().filter(|&clause| clause != doubted).collect();
        let formula = Clauses::new(variables, clauses, &others);
        match solve(&formula, run)? {
            Satisfiability::Satisfied(mut values) => {
                Clauses::new(variables, clauses, &core).rotate(&mut values, doubted, &mut needed);
            }
            Satisfiability::Contradicted(variable) => core = core_around(&formula, variable),
        }
    }
    Ok(core)
}
