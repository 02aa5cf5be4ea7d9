//! One share of a count, and the count that all the shares give.
//!
//! How the work is split depends on the puzzle and the number of shards alone, never on the machine or its limits.

use std::num::NonZeroU64;

use num_bigint::BigUint;
use num_rational::Ratio;

use super::Counting;
use super::passes::{self, from_residues, passes_for};
use crate::engine::exact_cover::sweep;
use crate::engine::modular::{Field, remainder_of};
use crate::run::{Error, Run};
use crate::tiles::Puzzle;
use crate::tiles::assemblies::Assemblies;
use crate::tiles::lattice::Equivalence;
use crate::tiles::problem::{Problem, Tree};

/// No cluster gets through a search of more steps.
const MOST_STEPS: f64 = 1e16;

/// A sweep is tried for this many states, to see whether it beats a search.
const MOST_TRIED_STATES: usize = 300_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    /// From 0.
    pub index: usize,
    pub shards: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Share {
    /// What some of a search's `subtrees` add to the count. Symmetry can make that a fraction.
    Subtrees { subtrees: usize, sum: Ratio<BigUint> },
    /// The classes of tilings that some of a search's `subtrees` hold, where those are visited one by one.
    Classes { subtrees: usize, classes: u128 },
    /// Primes, each with the remainder of a count that has at most so many `bits`.
    Moduli { bits: u64, residues: Vec<[u64; 2]> },
}

impl Puzzle {
    pub(crate) fn count_shard(&self, equivalence: Equivalence, shard: Shard, run: &Run) -> Result<Share, Error> {
        let run = &self.residual.started_to_count(equivalence, run)?;
        let group = self.group(equivalence, run)?;
        if group.has_partial_mirrorings() || (self.residual.has_large_pieces() && self.residual.pieces.are_a_set()) {
            let assemblies = Assemblies::new(&self.residual, &group, run)?;
            let (branches, subtrees) = assemblies.branches(Some(shard), run)?;
            return Ok(Share::Classes { subtrees, classes: assemblies.count(&branches, run)? });
        }
        match self.problem_to_search(run)? {
            Some(problem) => self.share_of_subtrees(&problem, equivalence, shard, run),
            None => self.share_of_moduli(equivalence, shard, run),
        }
    }

    /// `None` if a sweep is the better way.
    fn problem_to_search(&self, run: &Run) -> Result<Option<Problem>, Error> {
        let residual = &*self.residual;
        let may_be_searched = residual.suits_search() || (residual.pieces.are_limited() && residual.is_searchable());
        if !may_be_searched || residual.short_obstacle(run)?.is_some() {
            return Ok(None);
        }
        let problem = residual.problem(
            &residual.sweep_order(run)?.cells,
            &self.group(Equivalence::TurnsAndMirrorings, run)?,
            run,
        )?;
        let tree = Tree::new(&problem, run)?;
        let steps = tree.estimate(run)?;
        let most_states = tree.most_states(steps).min(MOST_TRIED_STATES);
        let is_swept_sooner =
            || sweep::peak_states(&problem.cover, most_states, &run.silent().memory_limit(u64::MAX)).is_ok();
        let is_searched = residual.pieces.are_a_set() || (steps <= MOST_STEPS && !is_swept_sooner());
        run.check()?;
        Ok(is_searched.then_some(problem))
    }

    /// The other terms of Burnside's sum are small, and are dealt out whole.
    fn share_of_subtrees(
        &self,
        problem: &Problem,
        equivalence: Equivalence,
        shard: Shard,
        run: &Run,
    ) -> Result<Share, Error> {
        let residual = &*self.residual;
        let (mut sum, subtrees) = Tree::share(problem, shard.index, shard.shards, run)?;
        let symmetries = self.group(equivalence, run)?.permutations(residual, &residual.sweep_order(run)?.cells);
        for symmetry in symmetries[1..].iter().skip(shard.index).step_by(shard.shards) {
            sum += residual.count_fixed(problem.fixed_by(symmetry), None, &run.silent())?;
        }
        Ok(Share::Subtrees { subtrees, sum: sum / BigUint::from(symmetries.len()) })
    }

    /// The primes are dealt out in turn. If they are fewer than the shards, the last shards have nothing to do.
    fn share_of_moduli(&self, equivalence: Equivalence, shard: Shard, run: &Run) -> Result<Share, Error> {
        let bits = self.residual.most_bits(run)?;
        let primes = passes::primes().take(passes_for(bits, run)?);
        let fields: Vec<Field> = primes.skip(shard.index).step_by(shard.shards).collect();
        let mut residues = Vec::new();
        for (pass, field) in fields.iter().enumerate() {
            let counting = Counting { modulus: NonZeroU64::new(field.modulus), equivalence };
            let count = self.count_with(counting, &run.during_step(pass, fields.len()))?;
            residues.push([field.modulus, remainder_of(&count.0, field.modulus)]);
        }
        Ok(Share::Moduli { bits, residues })
    }
}

impl Share {
    /// Whether the two come of the same split of the work.
    pub fn is_alike(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Subtrees { subtrees, .. }, Self::Subtrees { subtrees: others, .. }) => subtrees == others,
            (Self::Classes { subtrees, .. }, Self::Classes { subtrees: others, .. }) => subtrees == others,
            // Each has a true bound, and the same primes go to the same shard under any.
            (Self::Moduli { .. }, Self::Moduli { .. }) => true,
            _ => false,
        }
    }
}

/// The count, from one share of each shard. They must be alike. `None` if they do not fit together.
pub(crate) fn combined(shares: &[&Share]) -> Option<BigUint> {
    let mut total = Ratio::from_integer(BigUint::ZERO);
    let mut all = Vec::new();
    let mut bounds = Vec::new();
    for share in shares {
        match share {
            Share::Subtrees { sum, .. } => total += sum,
            Share::Classes { classes, .. } => total += BigUint::from(*classes),
            Share::Moduli { bits, residues } => {
                all.extend(residues);
                bounds.push(*bits);
            }
        }
    }
    let Some(bits) = bounds.into_iter().min() else { return total.is_integer().then(|| total.to_integer()) };
    all.sort_unstable();
    let are_distinct = all.windows(2).all(|pair: &[[u64; 2]]| pair[0][0] != pair[1][0]);
    let residues = all.iter().rev().map(|&[prime, remainder]| Some((Field::of_prime(prime)?, remainder)));
    from_residues(&residues.collect::<Option<Vec<_>>>().filter(|_| are_distinct)?, bits)
}
