//! Bounds a full cover by branch and cut, which the weighted CSP engine does.
//!
//! Each set is a variable that is taken or left, and each element a clause. That engine also splits what is left at
//! each node into parts, and solves the narrow ones outright, which suits a plan of many rooms.

use gridcover_base::run::Run;

use super::task::Task;
use super::{Goal, Problem};
use crate::weighted_csp::{Literal, Model, search_below};

/// The values of a set's variable.
const TAKEN: u8 = 1;
const VALUES: usize = 2;

/// Roughly the work of a node for each entry, in the units of a round.
const NODE_WORK: usize = 50;

/// After a search that runs out of nodes, the next gets this many times more.
const GROWTH: u64 = 4;

/// On more entries than this, a single node would hold up a stop.
const MOST_ENTRIES: usize = 1_000_000;

/// A search that starts afresh, each time that enough work is saved up for its nodes.
pub(super) struct BranchAndCut {
    nodes: u64,
    saved_work: u64,
}

/// What a search showed about the covers that cost less than its cutoff.
pub(super) struct Finding {
    /// None of them costs less.
    pub bound: u64,
    /// The best sets that it met, which need not cover everything.
    pub sets: Vec<u32>,
}

impl BranchAndCut {
    /// `None` unless the task is a small full cover, by sets of one cost, with no demand above 1.
    pub fn new(task: &Task) -> Option<Self> {
        let problem = task.problem;
        let is_full = task.goal == Goal::Need(task.total) && problem.duties.iter().all(|duty| duty.demand == 1);
        let is_plain = problem.free_groups == 0 && problem.has_equal_costs();
        (is_full && is_plain && problem.entries() <= MOST_ENTRIES).then_some(Self { nodes: 1, saved_work: 0 })
    }

    /// Searches the covers by `viable` sets that cost less than `cutoff`, if `work` completes what is needed.
    pub fn advance(
        &mut self,
        problem: &Problem,
        viable: &[u32],
        cutoff: u64,
        work: usize,
        run: &Run,
    ) -> Option<Finding> {
        let entries: usize = viable.iter().map(|&set| problem.size(set)).sum();
        self.saved_work += work as u64;
        let needed = (NODE_WORK * entries) as u64 * self.nodes;
        self.saved_work = self.saved_work.checked_sub(needed)?;
        run.afford(0, Model::working_bytes(viable.len(), entries)).ok()?;
        let model = model(&problem.narrowed(viable), cutoff);
        let best = search_below(&model, cutoff, self.nodes - 1, run)?;
        if best.bound < cutoff {
            self.nodes *= GROWTH;
        }
        let taken = viable.iter().zip(&best.values).filter(|&(_, &value)| value == TAKEN);
        Some(Finding { bound: best.bound, sets: taken.map(|(&set, _)| set).collect() })
    }
}

/// An element that is left uncovered costs what its cheapest set does, so the least cost is that of a cover.
fn model(problem: &Problem, cutoff: u64) -> Model {
    let mut model = Model::default();
    for set in problem.all() {
        let variable = model.add_variable(VALUES);
        model.add_clause(problem.cost(set) as i64, [Literal::new(variable, !(1 << TAKEN))]);
    }
    for (sets, &weight) in problem.holders().iter().zip(&problem.weights) {
        if weight > 0 {
            let cheapest = sets.iter().map(|&set| problem.cost(set)).min().unwrap_or(cutoff);
            model.add_clause(cheapest as i64, sets.iter().map(|&set| Literal::new(set as usize, 1 << TAKEN)));
        }
    }
    model
}
