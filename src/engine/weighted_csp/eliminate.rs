//! Bucket elimination (Dechter): exact, and exponential only in the order's width.
//!
//! Each variable in turn is replaced by a table over its neighbours. Tables put the variable that goes
//! first outermost, so removing it merges whole slabs. A bucket's sum grows one variable at a time from
//! the inside, and takes in each table as soon as its variables are there, so small tables cost little.

use num_bigint::BigUint;

use super::model::{Literal, Model, least};
use super::order::Order;
use crate::collections::ones;
use crate::run::{Run, Stop};

/// What a table holds: a least cost, or a number of assignments that cost nothing.
trait Tally: Clone {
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

struct Table<T> {
    /// In elimination order.
    scope: Vec<u32>,
    entries: Vec<T>,
}

/// Where each entry of a growing sum finds its entry of one table's slab.
struct Spread {
    /// The place, in the bucket's scope, of the table's first variable after the eliminated one.
    level: usize,
    outer: Vec<u32>,
    inner: Vec<u32>,
    is_contiguous: bool,
}

impl Spread {
    fn new(model: &Model, scope: &[u32], own: &[u32]) -> Self {
        let level = own.first().and_then(|first| scope.iter().position(|other| other == first)).unwrap_or(scope.len());
        let (mut outer, mut inner, mut stride) = (vec![0], vec![0], 1);
        for variable in scope[level..].iter().rev() {
            let size = model.size(*variable as usize) as u32;
            let step = if own.contains(variable) { stride } else { 0 };
            let offsets = if inner.len() < 128 { &mut inner } else { &mut outer };
            let known = offsets.len();
            for index in 0..known * (size as usize - 1) {
                offsets.push(offsets[index] + step);
            }
            stride *= if step == 0 { 1 } else { size };
        }
        let is_contiguous = inner.iter().zip(0..).all(|(&offset, place)| offset == place);
        Self { level, outer, inner, is_contiguous }
    }

    fn join<T: Tally>(&self, slab: &[T], sum: &mut [T]) {
        for (block, &base) in sum.chunks_exact_mut(self.inner.len()).zip(&self.outer) {
            let source = &slab[base as usize..];
            if self.is_contiguous {
                block.iter_mut().zip(source).for_each(|(entry, other)| entry.join(other));
            } else {
                block.iter_mut().zip(&self.inner).for_each(|(entry, &offset)| entry.join(&source[offset as usize]));
            }
        }
    }
}

struct Buckets<'a, T> {
    model: &'a Model,
    order: &'a Order,
    ranks: Vec<u32>,
    tables: Vec<Vec<Table<T>>>,
}

impl<'a, T: Tally> Buckets<'a, T> {
    fn new(model: &'a Model, order: &'a Order, run: &Run) -> Result<Self, Stop> {
        let mut ranks = vec![0; model.variables()];
        order.sequence.iter().zip(0..).for_each(|(&variable, rank)| ranks[variable as usize] = rank);
        let mut tables: Vec<Vec<Table<T>>> = (0..model.variables()).map(|_| Vec::new()).collect();
        let (mut literals, mut missed): (Vec<Literal>, Vec<usize>) = Default::default();
        for (number, (clause, &weight)) in model.clauses.iter().zip(&model.weights).enumerate() {
            run.check_sometimes(number + 1)?;
            clause.clone_into(&mut literals);
            literals.sort_unstable_by_key(|literal| ranks[literal.variable()]);
            missed.clear();
            missed.push(0);
            let mut stride = 1;
            for literal in literals.iter().rev() {
                let known = missed.len();
                for value in ones(model.domain(literal.variable()) & !literal.values()) {
                    (0..known).for_each(|index| missed.push(missed[index] + value * stride));
                }
                missed.drain(..known);
                stride *= model.size(literal.variable());
            }
            let scope = literals.iter().map(|literal| literal.variable() as u32);
            let bucket = &mut tables[literals[0].variable()];
            let place =
                bucket.iter().position(|table| table.scope.iter().copied().eq(scope.clone())).unwrap_or_else(|| {
                    bucket.push(Table { scope: scope.collect(), entries: vec![T::of_cost(0); stride] });
                    bucket.len() - 1
                });
            let cost = T::of_cost(weight);
            missed.iter().for_each(|&index| bucket[place].entries[index].join(&cost));
        }
        Ok(Self { model, order, ranks, tables })
    }

    /// Eliminates every variable, and returns the tally of the whole model without its constant.
    fn drain(&mut self, keep_tables: bool, run: &Run) -> Result<T, Stop> {
        let (mut total, mut sum) = (T::of_cost(0), Vec::new());
        for &variable in &self.order.sequence {
            let variable = variable as usize;
            let mut scope = self.order.scopes[variable].clone();
            scope.sort_unstable_by_key(|&other| self.ranks[other as usize]);
            let entries = self.marginal(variable, &scope, &mut sum, run)?;
            match scope.first() {
                Some(&next) => self.tables[next as usize].push(Table { scope, entries }),
                None => total.join(&entries[0]),
            }
            if !keep_tables {
                self.tables[variable].clear();
            }
        }
        Ok(total)
    }

    fn marginal(&self, variable: usize, scope: &[u32], sum: &mut Vec<T>, run: &Run) -> Result<Vec<T>, Stop> {
        let costs = &self.model.costs[self.model.slots(variable)];
        let spread = |table| (table, Spread::new(self.model, scope, Table::<T>::rest(table)));
        let mut inputs: Vec<_> = self.tables[variable].iter().map(spread).collect();
        inputs.sort_by_key(|(_, spread)| std::cmp::Reverse(spread.level));
        let mut entries = Vec::new();
        for (value, &cost) in costs.iter().enumerate() {
            sum.clear();
            sum.push(T::of_cost(cost));
            let mut waiting = inputs.iter().peekable();
            for level in (0..=scope.len()).rev() {
                let known = sum.len();
                (1..scope.get(level).map_or(1, |&other| self.model.size(other as usize)))
                    .for_each(|_| sum.extend_from_within(..known));
                while let Some((table, spread)) = waiting.next_if(|(_, spread)| spread.level == level) {
                    spread.join(&table.entries[value * (table.entries.len() / costs.len())..], sum);
                }
            }
            if value == 0 {
                entries.clone_from(sum);
            } else {
                entries.iter_mut().zip(&*sum).for_each(|(entry, other)| entry.merge(other));
            }
            if sum.len() >= 1 << 12 {
                run.check()?;
            }
        }
        Ok(entries)
    }
}

impl<T> Table<T> {
    /// The scope without the variable of the table's bucket.
    fn rest(&self) -> &[u32] {
        &self.scope[1..]
    }
}

/// A best assignment. No cost or weight may be negative.
pub(super) fn best(model: &Model, order: &Order, run: &Run) -> Result<Vec<u8>, Stop> {
    let dearest = |variable| model.costs[model.slots(variable)].iter().max().copied().unwrap_or(0);
    let ceiling = (0..model.variables()).map(dearest).sum::<i64>() + model.weights.iter().sum::<i64>();
    if i32::try_from(ceiling).is_ok() { best_in::<i32>(model, order, run) } else { best_in::<i64>(model, order, run) }
}

fn best_in<T: Tally + Ord>(model: &Model, order: &Order, run: &Run) -> Result<Vec<u8>, Stop> {
    run.afford(0, order.work as usize * size_of::<T>())?;
    let mut buckets = Buckets::<T>::new(model, order, run)?;
    buckets.drain(true, run)?;
    let (mut values, mut totals) = (vec![0; model.variables()], Vec::new());
    for variable in order.sequence.iter().rev().map(|&variable| variable as usize) {
        totals.clear();
        totals.extend(model.costs[model.slots(variable)].iter().map(|&cost| T::of_cost(cost)));
        for table in &buckets.tables[variable] {
            let place = |index, &other: &u32| index * model.size(other as usize) + usize::from(values[other as usize]);
            let column =
                table.entries[table.rest().iter().fold(0, place)..].iter().step_by(table.entries.len() / totals.len());
            totals.iter_mut().zip(column).for_each(|(total, entry)| total.join(entry));
        }
        values[variable] = least(&totals) as u8;
    }
    Ok(values)
}

/// How many assignments cost nothing beyond the constant. No cost or weight may be negative.
pub(super) fn count_free(model: &Model, order: &Order, run: &Run) -> Result<BigUint, Stop> {
    run.afford(0, order.work as usize * 48)?;
    let assignments =
        (0..model.variables()).try_fold(1u128, |product, variable| product.checked_mul(model.size(variable) as u128));
    match assignments {
        Some(_) => Buckets::<u128>::new(model, order, run)?.drain(false, run).map(BigUint::from),
        None => Buckets::new(model, order, run)?.drain(false, run),
    }
}
