//! Bucket elimination (Dechter): exact, and exponential only in the order's width.
//!
//! Each variable in turn is replaced by a table over its neighbours. Tables put the variable that goes
//! first outermost, so removing it merges whole slabs. A bucket's sum grows one variable at a time from
//! the inside, and takes in each table as soon as its variables are there, so small tables cost little.

use gridcover_base::collections::ones;
use gridcover_base::run::{Run, Stop};
use num_bigint::BigUint;

use super::model::{Literal, Model, least};
use super::order::Order;
use super::table::{Broadcast, Table, Tally};

/// A best assignment. No cost or weight may be negative.
pub(super) fn best(model: &Model, order: &Order, run: &Run) -> Result<Vec<u8>, Stop> {
    let dearest = |variable| model.costs[model.slots(variable)].iter().max().copied().unwrap_or(0);
    let ceiling = (0..model.variables()).map(dearest).sum::<i64>() + model.weights.iter().sum::<i64>();
    if i32::try_from(ceiling).is_ok() { best_in::<i32>(model, order, run) } else { best_in::<i64>(model, order, run) }
}

fn best_in<T: Tally + Ord>(model: &Model, order: &Order, run: &Run) -> Result<Vec<u8>, Stop> {
    run.afford(0, bytes_for(order, size_of::<T>()))?;
    let mut buckets = Buckets::<T>::new(model, order, run)?;
    for &variable in &order.sequence {
        buckets.eliminate(variable as usize, run)?;
    }
    // Going back, every other variable in a bucket's tables has its value already.
    let mut values = vec![0; model.variables()];
    let mut totals = Vec::new();
    for &variable in order.sequence.iter().rev() {
        let variable = variable as usize;
        totals.clear();
        totals.extend(model.costs[model.slots(variable)].iter().map(|&cost| T::of_cost(cost)));
        for table in &buckets.tables[variable] {
            let place = table.place_in_slab(&values, model);
            let slab_length = table.entries.len() / totals.len();
            for (value, total) in totals.iter_mut().enumerate() {
                total.join(&table.entries[value * slab_length + place]);
            }
        }
        values[variable] = least(&totals) as u8;
    }
    Ok(values)
}

/// How many assignments cost nothing beyond the constant. No cost or weight may be negative.
pub(super) fn count_free(model: &Model, order: &Order, run: &Run) -> Result<BigUint, Stop> {
    run.afford(0, bytes_for(order, 48))?;
    let mut sizes = (0..model.variables()).map(|variable| model.size(variable) as u128);
    let fits_in_128_bits = sizes.try_fold(1, u128::checked_mul).is_some();
    if fits_in_128_bits { count_in::<u128>(model, order, run).map(BigUint::from) } else { count_in(model, order, run) }
}

fn count_in<T: Tally>(model: &Model, order: &Order, run: &Run) -> Result<T, Stop> {
    let mut buckets = Buckets::<T>::new(model, order, run)?;
    for &variable in &order.sequence {
        buckets.eliminate(variable as usize, run)?;
        buckets.tables[variable as usize].clear();
    }
    Ok(buckets.total)
}

fn bytes_for(order: &Order, bytes_an_entry: usize) -> usize {
    usize::try_from(order.work).unwrap_or(usize::MAX).saturating_mul(bytes_an_entry)
}

struct Buckets<'a, T> {
    model: &'a Model,
    order: &'a Order,
    /// Each variable's place in the order.
    ranks: Vec<u32>,
    /// Each table lies in the bucket of its first variable.
    tables: Vec<Vec<Table<T>>>,
    /// The tally of the parts of the model that are wholly eliminated, without its constant.
    total: T,
    /// Scratch for the sum of a bucket's tables.
    sum: Vec<T>,
}

impl<'a, T: Tally> Buckets<'a, T> {
    fn new(model: &'a Model, order: &'a Order, run: &Run) -> Result<Self, Stop> {
        let mut ranks = vec![0; model.variables()];
        for (rank, &variable) in (0..).zip(&order.sequence) {
            ranks[variable as usize] = rank;
        }
        let tables = (0..model.variables()).map(|_| Vec::new()).collect();
        let mut buckets = Self { model, order, ranks, tables, total: T::of_cost(0), sum: Vec::new() };
        let mut literals: Vec<Literal> = Vec::new();
        let mut unmet = Vec::new();
        for (number, (clause, &weight)) in model.clauses.iter().zip(&model.weights).enumerate() {
            run.check_sometimes(number + 1)?;
            clause.clone_into(&mut literals);
            literals.sort_unstable_by_key(|literal| buckets.ranks[literal.variable()]);
            list_unmet(model, &literals, &mut unmet);
            let table = buckets.table_over(&literals);
            let cost = T::of_cost(weight);
            for &place in &unmet {
                table.entries[place].join(&cost);
            }
        }
        Ok(buckets)
    }

    /// The table over the variables of `literals`, which are in order. Clauses over the same variables share one.
    fn table_over(&mut self, literals: &[Literal]) -> &mut Table<T> {
        let scope = literals.iter().map(|literal| literal.variable() as u32);
        let bucket = &mut self.tables[literals[0].variable()];
        let known = bucket.iter().position(|table| table.scope.iter().copied().eq(scope.clone()));
        let place = known.unwrap_or(bucket.len());
        if known.is_none() {
            let size = literals.iter().map(|literal| self.model.size(literal.variable())).product();
            bucket.push(Table { scope: scope.collect(), entries: vec![T::of_cost(0); size] });
        }
        &mut bucket[place]
    }

    /// Passes what a variable's bucket comes to on to the bucket of its first neighbour.
    fn eliminate(&mut self, variable: usize, run: &Run) -> Result<(), Stop> {
        let mut scope = self.order.scopes[variable].clone();
        scope.sort_unstable_by_key(|&other| self.ranks[other as usize]);
        let entries = self.marginal(variable, &scope, run)?;
        match scope.first() {
            Some(&next) => self.tables[next as usize].push(Table { scope, entries }),
            None => self.total.join(&entries[0]),
        }
        Ok(())
    }

    /// The entries over `scope` of the bucket's sum, with the values of `variable` merged.
    ///
    /// The sum starts with no variable, and takes in those of `scope` from the last to the first. A table is added as
    /// soon as the sum has all of its variables, which is at its `level`, so most are added while the sum is small.
    fn marginal(&mut self, variable: usize, scope: &[u32], run: &Run) -> Result<Vec<T>, Stop> {
        let model = self.model;
        let sum = &mut self.sum;
        let with_broadcast = |table| (table, Broadcast::new(model, scope, Table::<T>::rest(table)));
        let mut inputs: Vec<_> = self.tables[variable].iter().map(with_broadcast).collect();
        inputs.sort_by_key(|(_, broadcast)| std::cmp::Reverse(broadcast.level));
        let mut entries = Vec::new();
        for (value, &cost) in model.costs[model.slots(variable)].iter().enumerate() {
            sum.clear();
            sum.push(T::of_cost(cost));
            let mut waiting = inputs.iter().peekable();
            for level in (0..=scope.len()).rev() {
                if let Some(&next) = scope.get(level) {
                    repeat(sum, model.size(next as usize));
                }
                while let Some((table, broadcast)) = waiting.next_if(|(_, broadcast)| broadcast.level == level) {
                    broadcast.join(table.slab(value, model), sum);
                }
            }
            if value == 0 {
                entries.clone_from(sum);
            } else {
                for (entry, other) in entries.iter_mut().zip(&*sum) {
                    entry.merge(other);
                }
            }
            if sum.len() >= 1 << 12 {
                run.check()?;
            }
        }
        Ok(entries)
    }
}

/// Gives a sum one more variable, outermost, with `values` values that make no difference yet.
fn repeat<T: Clone>(sum: &mut Vec<T>, values: usize) {
    let length = sum.len();
    for _ in 1..values {
        sum.extend_from_within(..length);
    }
}

/// Lists the places, in a table over the variables of `literals`, where none of them is true.
fn list_unmet(model: &Model, literals: &[Literal], places: &mut Vec<usize>) {
    places.clear();
    places.push(0);
    let mut stride = 1;
    for literal in literals.iter().rev() {
        let known = places.len();
        for value in ones(model.domain(literal.variable()) & !literal.values()) {
            for index in 0..known {
                places.push(places[index] + value * stride);
            }
        }
        places.drain(..known);
        stride *= model.size(literal.variable());
    }
}
