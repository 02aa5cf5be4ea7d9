//! Whether a formula has a second solution, in linear time.
//!
//! Another solution flips a set of variables that is closed: no flip in it forces one outside. Any closed set holds a
//! least one, whose flips all force each other, and if the whole does no harm then neither does that. So only the least
//! sets are tried. They do not overlap.

use std::ops::ControlFlow;

use gridcover_base::run::{Run, Stop};

use super::{Implications, Literal};

const UNMET: u32 = u32::MAX;

/// The variables to flip in `values`, which satisfy `formula`, for another solution.
pub fn flips(formula: &impl Implications, values: &[bool], run: &Run) -> Result<Option<Vec<usize>>, Stop> {
    let mut search =
        Search { formula, values, roots: vec![UNMET; values.len()], is_flipped: vec![false; values.len()] };
    for root in 0..values.len() {
        run.check_sometimes(root)?;
        if search.roots[root] == UNMET {
            search.claim_those_that_force(root);
            if let Some(flips) = search.least_set(root).filter(|flips| search.is_harmless(flips, root)) {
                return Ok(Some(flips));
            }
        }
    }
    Ok(None)
}

struct Search<'a, F> {
    formula: &'a F,
    values: &'a [bool],
    /// For each variable, the first root whose flip its own forces. It is in no least set but that root's.
    roots: Vec<u32>,
    is_flipped: Vec<bool>,
}

impl<F: Implications> Search<'_, F> {
    /// Visits what follows if `variable` is flipped, or else if it stays: each other variable, and whether that flips.
    fn consequences(&self, variable: usize, flips: bool, mut visit: impl FnMut(usize, bool)) {
        let _: ControlFlow<()> =
            self.formula.implied(Literal::new(variable, self.values[variable] != flips), |implied, _| {
                visit(implied.variable(), implied.value() != self.values[implied.variable()]);
                ControlFlow::Continue(())
            });
    }

    /// A flip forces another exactly if it must stay when that one does.
    fn claim_those_that_force(&mut self, root: usize) {
        let mut waiting = vec![root];
        while let Some(variable) = waiting.pop() {
            if self.roots[variable] == UNMET {
                self.roots[variable] = root as u32;
                self.consequences(variable, false, |other, _| waiting.push(other));
            }
        }
    }

    /// What flipping `root` forces, unless that is not a least set.
    fn least_set(&mut self, root: usize) -> Option<Vec<usize>> {
        let mut set = Vec::new();
        let mut waiting = vec![root];
        while let Some(variable) = waiting.pop() {
            if self.roots[variable] != root as u32 {
                return None;
            }
            if !std::mem::replace(&mut self.is_flipped[variable], true) {
                set.push(variable);
                self.consequences(variable, true, |other, flips| waiting.extend(flips.then_some(other)));
            }
        }
        Some(set)
    }

    /// Whether none of the flips of `root`'s set needs another of them to stay.
    fn is_harmless(&self, set: &[usize], root: usize) -> bool {
        let is_in_set = |variable: usize| self.is_flipped[variable] && self.roots[variable] == root as u32;
        let mut is_harmless = true;
        for &variable in set {
            self.consequences(variable, true, |other, flips| is_harmless &= flips || !is_in_set(other));
        }
        is_harmless
    }
}
