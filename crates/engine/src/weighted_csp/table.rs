//! The tables of bucket elimination: an entry for each assignment of a few variables.

use num_bigint::BigUint;

use super::model::Model;

/// What a table holds: a least cost, or a number of assignments that cost nothing.
pub(super) trait Tally: Clone {
    fn of_cost(cost: i64) -> Self;
    /// Takes in an independent share of the same assignment.
    fn join(&mut self, other: &Self);
    /// Takes in an alternative.
    fn merge(&mut self, other: &Self);
}

macro_rules! least_cost {
    ($($width:ty),*) => {$(
        impl Tally for $width {
            fn of_cost(cost: i64) -> Self {
                cost as Self
            }

            fn join(&mut self, other: &Self) {
                *self += other;
            }

            fn merge(&mut self, other: &Self) {
                *self = (*self).min(*other);
            }
        }
    )*};
}
least_cost!(i32, i64);

macro_rules! free_assignments {
    ($($width:ty),*) => {$(
        impl Tally for $width {
            fn of_cost(cost: i64) -> Self {
                Self::from(cost == 0)
            }

            fn join(&mut self, other: &Self) {
                *self *= other;
            }

            fn merge(&mut self, other: &Self) {
                *self += other;
            }
        }
    )*};
}
free_assignments!(u128, BigUint);

pub(super) struct Table<T> {
    /// In elimination order. The first variable is outermost, so each of its values has one slab of the entries.
    pub scope: Vec<u32>,
    pub entries: Vec<T>,
}

impl<T> Table<T> {
    /// The scope of a slab.
    pub fn rest(&self) -> &[u32] {
        &self.scope[1..]
    }

    /// The entries in which the first variable has `value`.
    pub fn slab(&self, value: usize, model: &Model) -> &[T] {
        let length = self.entries.len() / model.size(self.scope[0] as usize);
        &self.entries[value * length..][..length]
    }

    /// Where an assignment lies in a slab.
    pub fn place_in_slab(&self, values: &[u8], model: &Model) -> usize {
        let mut place = 0;
        for &variable in self.rest() {
            place = place * model.size(variable as usize) + usize::from(values[variable as usize]);
        }
        place
    }
}

/// A block of a sum has at least this many entries, if the sum has.
const BLOCK: usize = 128;

/// Stretches a slab over a sum that has more variables. Entry `i` of the sum's block `b` takes the slab's entry
/// `outer[b] + inner[i]`, so both lists stay short.
pub(super) struct Broadcast {
    /// The sum has the variables of the bucket's scope from this place on, which is that of the slab's first.
    pub level: usize,
    outer: Vec<u32>,
    inner: Vec<u32>,
    /// Whether `inner` is just 0, 1, 2 and so on.
    is_contiguous: bool,
}

impl Broadcast {
    /// `own` is the slab's scope, which is part of the bucket's `scope`.
    pub fn new(model: &Model, scope: &[u32], own: &[u32]) -> Self {
        let level = scope.iter().position(|variable| Some(variable) == own.first()).unwrap_or(scope.len());
        let mut outer = vec![0];
        let mut inner = vec![0];
        let mut stride = 1;
        for variable in scope[level..].iter().rev() {
            let size = model.size(*variable as usize);
            let is_own = own.contains(variable);
            let step = if is_own { stride } else { 0 };
            // Each further value repeats the offsets of the one before, a step on.
            let offsets = if inner.len() < BLOCK { &mut inner } else { &mut outer };
            for index in 0..offsets.len() * (size - 1) {
                offsets.push(offsets[index] + step);
            }
            if is_own {
                stride *= size as u32;
            }
        }
        let is_contiguous = inner.iter().zip(0..).all(|(&offset, place)| offset == place);
        Self { level, outer, inner, is_contiguous }
    }

    pub fn join<T: Tally>(&self, slab: &[T], sum: &mut [T]) {
        for (block, &base) in sum.chunks_exact_mut(self.inner.len()).zip(&self.outer) {
            let source = &slab[base as usize..];
            if self.is_contiguous {
                for (entry, other) in block.iter_mut().zip(source) {
                    entry.join(other);
                }
            } else {
                for (entry, &offset) in block.iter_mut().zip(&self.inner) {
                    entry.join(&source[offset as usize]);
                }
            }
        }
    }
}
