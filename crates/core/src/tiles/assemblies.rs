//! Visiting one tiling of each class, on whichever search is quicker. That is how burrs are counted and taken apart.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::Instance;
use super::count::shard::Shard;
use super::lattice::Group;
use super::problem::{Branch, Problem, Tree, branches_for_shards};
use crate::engine::exact_cover::search::Strategy;
use crate::grid::Cell;
use crate::run::{Progress, Run, Stop};

/// A search of fewer steps is over in a tenth of a second, before a better method could be found.
const NEGLIGIBLE_STEPS: f64 = 2e6;

/// A search of more steps would take days.
const MOST_STEPS: f64 = 1e12;

/// Branches differ widely in size, so each thread gets many.
const BRANCHES_A_THREAD: usize = 32;

impl Instance {
    /// Whether rows of conflicts are worth measuring. Lists win where small pieces must fill every cell.
    pub(super) fn may_suit_conflicts(&self) -> bool {
        let has_room_to_spare = self.may_leave_bare() && self.pieces.least_area() < self.board.area();
        self.has_large_pieces() || (has_room_to_spare && self.pieces.are_limited() && self.suits_search())
    }

    /// `problem`, which has this instance's pieces, set to the search that suits it. Random dives settle a doubt.
    pub(super) fn with_quickest_strategy(&self, problem: Problem, run: &Run) -> Result<Problem, Stop> {
        if !self.may_suit_conflicts() {
            return Ok(problem);
        }
        let mut problem = problem.by_conflicts();
        if self.has_large_pieces() || !problem.is_by_conflicts() {
            return Ok(problem);
        }
        let by_conflicts = Tree::new(&problem, run)?.estimate(run)?;
        if by_conflicts <= NEGLIGIBLE_STEPS {
            return Ok(problem);
        }
        problem.strategy = Strategy::Lists;
        let by_lists = Tree::new(&problem, run)?.estimate(run)?;
        Ok(if by_conflicts < by_lists { problem.by_conflicts() } else { problem })
    }
}

/// The tilings of an instance, up to a group of its symmetries.
pub(super) struct Assemblies {
    pub problem: Problem,
    /// The cell that each item stands for.
    pub cells: Vec<Cell>,
}

impl Assemblies {
    pub fn new(instance: &Instance, group: &Group, run: &Run) -> Result<Self, Stop> {
        let cells = instance.sweep_order(run)?.cells;
        let problem = instance.with_quickest_strategy(instance.problem(&cells, group, run)?, run)?;
        Ok(Self { problem, cells })
    }

    /// About the steps of a search on rows of conflicts, if no sweep and no other search is quicker.
    pub fn steps_if_quickest(&self, instance: &Instance, run: &Run) -> Result<Option<f64>, Stop> {
        if !self.problem.is_by_conflicts() {
            return Ok(None);
        }
        let tree = Tree::new(&self.problem, run)?;
        let steps = tree.estimate(run)?;
        // A sweep remembers which pieces are used, so it cannot beat the search of a burr.
        let is_a_burr = instance.has_large_pieces() && instance.pieces.are_a_set();
        let is_quickest =
            is_a_burr || steps <= NEGLIGIBLE_STEPS || (steps <= MOST_STEPS && !tree.is_outdone_by_a_sweep(steps, run));
        Ok(is_quickest.then_some(steps))
    }

    /// The branches of one `shard`, or else enough for the run's threads; and how many the whole search has.
    pub fn branches(&self, shard: Option<Shard>, run: &Run) -> Result<(Vec<Branch>, usize), Stop> {
        let least = shard.map_or(BRANCHES_A_THREAD * run.thread_count(), |shard| branches_for_shards(shard.shards));
        let all = self.problem.branches(1, least, run)?;
        let total = all.len();
        let Shard { index, shards } = shard.unwrap_or(Shard { index: 0, shards: 1 });
        Ok((all.into_iter().skip(index).step_by(shards).collect(), total))
    }

    /// The number of classes in `branches`.
    pub fn count(&self, branches: &[Branch], run: &Run) -> Result<u128, Stop> {
        let finished = AtomicUsize::new(0);
        let counts = run.map_with(
            branches,
            || self.problem.search(),
            |search, branch| {
                let mut classes = 0;
                self.problem.visit_classes::<Stop>(search, branch, run, |_, _| {
                    classes += 1;
                    Ok(ControlFlow::Continue(()))
                })?;
                let finished = finished.fetch_add(1, Ordering::Relaxed) + 1;
                run.report(Progress::Done(finished as f64 / branches.len() as f64));
                Ok::<u128, Stop>(classes)
            },
        );
        counts.into_iter().sum()
    }
}
