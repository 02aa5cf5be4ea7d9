//! Walks the whole tree: its top breadth first, so that positions which repeat are merged, and the rest depth first.
//!
//! A position that is reached in several ways has the same completions each time, so it is kept once, with the number of
//! ways as its weight. That pays near the root, where a level is small and holds many repeats. Below it, each position is a
//! task for a thread, and its count is multiplied by its weight.

use std::collections::BTreeMap;

use gridcover_base::run::{Progress, Run, Stop};
use rustc_hash::FxHashMap;

use super::Bitboard;
use super::option_table::{OptionTable, Position};

/// Merging is done on one thread, so with more positions in a level it costs more than it saves.
const MOST_MERGED: usize = 5_000;

/// Merging ends once a position stands for more than this, so no weight can pass 64 bits.
const HEAVIEST: u64 = u32::MAX as u64;

/// The work is cut into about this many tasks for each thread.
const TASKS_A_THREAD: usize = 32;

/// This many branchings are taken on together.
const BATCH: usize = 128;

/// Positions at one depth, each with how many covers one of its own stands for.
type Level = FxHashMap<Position, u64>;

/// A position, with the options of one option table that fit it and have not been tried.
#[derive(Clone, Copy)]
struct Branching<'a> {
    at: Position,
    option_table: &'a OptionTable,
    untried: u64,
}

impl<'a> Branching<'a> {
    #[inline(always)]
    fn new(option_table: &'a OptionTable, at: Position) -> Self {
        Self { at, option_table, untried: option_table.fitting(at) }
    }
}

impl Bitboard {
    pub fn count(&self, run: &Run) -> Result<u128, Stop> {
        self.count_merging(MOST_MERGED, run)
    }

    /// It goes depth first from where a level would pass `most_merged` positions.
    pub fn count_merging(&self, most_merged: usize, run: &Run) -> Result<u128, Stop> {
        let mut level = Level::default();
        for &(root, weight) in &self.roots {
            *level.entry(root).or_default() += weight as u64;
        }
        let mut total = self.solved_in(&level);
        while self.is_worth_merging_below(&level, most_merged) {
            run.check()?;
            level = self.below(&level);
            total += self.solved_in(&level);
        }
        Ok(total + self.count_below(&level, run)?)
    }

    fn solved_in(&self, level: &Level) -> u128 {
        level.iter().filter(|&(&at, _)| self.is_solution(at)).map(|(_, &weight)| u128::from(weight)).sum()
    }

    fn is_worth_merging_below(&self, level: &Level, most_merged: usize) -> bool {
        let mut children = 0;
        for &at in level.keys() {
            children +=
                self.tables_at(at).map(|option_table| option_table.fitting(at).count_ones() as usize).sum::<usize>();
        }
        (1..=most_merged).contains(&children) && level.values().all(|&weight| weight <= HEAVIEST)
    }

    fn below(&self, level: &Level) -> Level {
        let mut next = Level::default();
        for (&at, &weight) in level {
            self.children(at, |child| {
                if self.may_go_on(child) {
                    *next.entry(child).or_default() += weight;
                }
            });
        }
        next
    }

    /// The positions of one task have the same weight, so that they can share a stack.
    fn count_below(&self, level: &Level, run: &Run) -> Result<u128, Stop> {
        let mut by_weight: BTreeMap<u64, Vec<Position>> = BTreeMap::new();
        for (&at, &weight) in level {
            by_weight.entry(weight).or_default().push(at);
        }
        let task_size = level.len().div_ceil(TASKS_A_THREAD * run.thread_count());
        let mut tasks = Vec::new();
        for (&weight, positions) in &by_weight {
            tasks.extend(positions.chunks(task_size).map(|roots| (roots, weight)));
        }
        let counts = run.map(tasks.iter().enumerate(), |(index, &(roots, weight))| {
            run.report(Progress::Done(index as f64 / tasks.len() as f64));
            Ok(self.count_from(roots, run)? * u128::from(weight))
        });
        counts.into_iter().sum()
    }

    /// Whether a child lives is past predicting. So a batch of branchings each take their next option, and are pushed
    /// back with their children, by arithmetic alone. Those of one batch do not wait for each other.
    fn count_from(&self, roots: &[Position], run: &Run) -> Result<u128, Stop> {
        let mut stack = Vec::new();
        for &root in roots {
            stack.extend(self.tables_at(root).map(|option_table| Branching::new(option_table, root)));
        }
        stack.retain(|open| open.untried != 0);
        let Some(&filler) = stack.first() else { return Ok(0) };
        let room = BATCH
            * (1 + self.option_tables.iter().map(|option_table| option_table.with_later().count()).max().unwrap_or(0));
        let mut height = stack.len();
        let mut batch = Vec::with_capacity(BATCH);
        let mut found = 0;
        let mut batches = 0;
        while height > 0 {
            run.check_sometimes(batches)?;
            batches += 1;
            batch.clear();
            batch.extend(&stack[height.saturating_sub(BATCH)..height]);
            height -= batch.len();
            stack.resize(stack.len().max(height + room), filler);
            let (pushed, solutions) = self.step(&batch, &mut stack[height..]);
            height += pushed;
            found += solutions as u128;
        }
        Ok(found)
    }

    /// Returns how many branchings it has put at the start of `pushed`, and how many covers it met.
    #[inline(never)]
    fn step<'a>(&'a self, batch: &[Branching<'a>], pushed: &mut [Branching<'a>]) -> (usize, usize) {
        let mut height = 0;
        let mut solutions = 0;
        for &Branching { at, option_table, untried } in batch {
            let (window, used) = option_table.options[untried.trailing_zeros() as usize % 64];
            let untried = untried & (untried - 1);
            pushed[height] = Branching { at, option_table, untried };
            height += usize::from(untried != 0);
            let child = at.after(window, used);
            let is_within_quotas = child.used & self.overflow == 0;
            let Some(first) = self.option_tables.get(child.item) else {
                solutions += usize::from(is_within_quotas && self.is_solution(child));
                continue;
            };
            for option_table in first.with_later() {
                let next = Branching::new(option_table, child);
                pushed[height] = next;
                height += usize::from((next.untried != 0) & is_within_quotas);
            }
        }
        (height, solutions)
    }
}
