//! The whole search of a problem, branch by branch: how long it would take, its count, and whether it finds anything.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_rational::Ratio;

use super::{Branch, Problem};
use crate::engine::Halt;
use crate::engine::exact_cover::search::Search;
use crate::engine::exact_cover::{Cover, Verdict, sweep};
use crate::run::{Error, Progress, Random, Run, Stop};

/// A symmetry that outlasts this many choices hardly moves anything.
const MOST_LEVELS: usize = 4;

/// A dive looks at every placement in each position, so it is dear, and only the order of magnitude is needed.
const DIVES: usize = 48;

/// A search of fewer steps is not worth sharing among threads.
const FEWEST_SHARED: f64 = 1e5;

pub(in crate::tiles) struct Tree<'a> {
    problem: &'a Problem,
    branches: Vec<Branch>,
}

/// For each denominator, the sum of the weights that it divides.
type Fractions = BTreeMap<u64, u128>;

impl<'a> Tree<'a> {
    pub fn new(problem: &'a Problem, run: &Run) -> Result<Self, Stop> {
        Ok(Self { problem, branches: problem.branches(MOST_LEVELS, 1, run)? })
    }

    /// Roughly the steps that the search takes.
    pub fn estimate(&self, run: &Run) -> Result<f64, Stop> {
        let mut search = self.problem.search();
        let mut random = Random::new(0, 0);
        let mut steps = 0.0;
        let numbers = Vec::from_iter((0..DIVES).map(|dive| dive * self.branches.len() / DIVES));
        for dives in numbers.chunk_by(|one, other| one == other) {
            run.check()?;
            let Some(branch) = self.branches.get(dives[0]) else { break };
            steps += search.dives(&branch.taken, branch.options(), dives.len(), &mut random);
        }
        Ok(steps * self.branches.len() as f64 / DIVES as f64)
    }

    /// The most states with which a sweep is still quicker than a search of `steps`, and no great user of memory.
    pub fn most_states(&self, steps: f64) -> usize {
        const STATES_IN_A_GIGABYTE: f64 = 1e7;
        (steps / (4 * self.problem.cover.items() + 1) as f64).min(STATES_IN_A_GIGABYTE) as usize
    }

    pub fn is_outdone_by_a_sweep(&self, steps: f64, run: &Run) -> bool {
        sweep::peak_states(&self.problem.cover, self.most_states(steps), &run.silent()).is_ok()
    }

    /// The first tiling, within `budget` steps.
    pub fn first(&self, mut budget: u64, run: &Run) -> Verdict {
        let mut search = self.problem.search();
        for branch in &self.branches {
            search.start(&branch.taken, branch.options());
            match search.first(budget, run) {
                Verdict::Impossible => budget = budget.saturating_sub(search.steps()),
                verdict => return verdict,
            }
        }
        Verdict::Impossible
    }

    /// The number of tilings. `steps` is the estimate.
    pub fn count(self, steps: f64, run: &Run) -> Result<BigUint, Error> {
        let least = 32 * run.thread_count();
        let is_to_be_shared = steps > FEWEST_SHARED && self.branches.len() < least;
        let branches = if is_to_be_shared { self.problem.branches(MOST_LEVELS, least, run)? } else { self.branches };
        let sum = weighted_sum(self.problem, &Vec::from_iter(&branches), run)?;
        Error::unless(sum.is_integer(), "the weights of symmetric tilings add up to a fraction")?;
        Ok(sum.to_integer())
    }

    /// What the branches of one `shard` among so many `shards` add to the count, and how many branches they all have.
    pub fn share(problem: &Problem, shard: usize, shards: usize, run: &Run) -> Result<(Ratio<BigUint>, usize), Stop> {
        let branches = problem.branches(MOST_LEVELS, branches_for_shards(shards), run)?;
        let dealt = Vec::from_iter(branches.iter().skip(shard).step_by(shards));
        Ok((weighted_sum(problem, &dealt, run)?, branches.len()))
    }
}

/// Branches differ greatly in size, and it takes this many for the shards to come out about even.
pub(in crate::tiles) fn branches_for_shards(shards: usize) -> usize {
    const BRANCHES_A_SHARD: usize = 256;
    const MOST_BRANCHES: usize = 1 << 19;
    (BRANCHES_A_SHARD * shards).min(MOST_BRANCHES)
}

fn weighted_sum(problem: &Problem, branches: &[&Branch], run: &Run) -> Result<Ratio<BigUint>, Stop> {
    let tallies = run.map_with(
        branches.iter().enumerate(),
        || problem.search(),
        |search, (number, branch)| {
            run.report(Progress::Done(number as f64 / branches.len() as f64));
            tally(search, branch, run).map_err(Halt::into_stop)
        },
    );
    let mut fractions = Fractions::new();
    for tally in tallies {
        for (denominator, weights) in tally? {
            *fractions.entry(denominator).or_default() += weights;
        }
    }
    Ok(fractions.into_iter().map(|(denominator, weights)| Ratio::new(weights.into(), denominator.into())).sum())
}

fn tally(search: &mut Search<&Cover>, branch: &Branch, run: &Run) -> Result<Fractions, Halt> {
    run.check()?;
    search.start(&branch.taken, branch.options());
    let mut fractions = Fractions::new();
    while search.find_next(u64::MAX, run)? {
        let mut denominator = 1;
        if !branch.classes.is_empty() {
            let chosen = search.chosen();
            for class in &branch.classes {
                denominator *= chosen.iter().filter(|option| class.binary_search(option).is_ok()).count() as u64;
            }
        }
        *fractions.entry(denominator).or_default() += u128::from(branch.weight);
    }
    Ok(fractions)
}
