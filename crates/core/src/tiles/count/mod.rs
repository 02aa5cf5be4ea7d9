//! Counting tilings: region by region, and by Burnside's lemma up to symmetry.

mod attempt;
mod by_piece;
mod family;
mod method;
mod passes;
mod recurrence;
mod search;
mod sequence;
pub(crate) mod shard;
#[cfg(test)]
mod tests;
mod wide;
mod wrapped_dominoes;

use std::num::NonZeroU64;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::assemblies::Assemblies;
use super::lattice::{Equivalence, Group};
use super::memory::Purpose;
use super::problem::Problem;
use super::{Board, Instance, Puzzle};
use crate::Count;
use crate::engine::exact_cover::few::count_few;
use crate::engine::exact_cover::{Cover, sweep};
use crate::engine::product;
use crate::grid::Symmetry;
use crate::run::{Error, InputError, Run, Stop};
use attempt::Attempt;

/// What to count. The default is every tiling, exactly.
///
/// ```
/// # use gridcover_core as gridcover;
/// use gridcover::format::read_piece_list;
/// use gridcover::tiles::{Board, Counting, Moves, Pieces, Puzzle};
///
/// let pieces = read_piece_list("domino", Pieces::new(Moves::All))?;
/// let puzzle = Puzzle::new(Board::rectangle(4, 4)?, pieces);
/// let classes = puzzle.count_with(Counting::new().up_to_symmetry(true), &Default::default())?;
/// assert_eq!((classes.to_u128(), puzzle.symmetries()), (Some(9), 8));
/// # Ok::<(), gridcover::run::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counting {
    pub(crate) modulus: Option<NonZeroU64>,
    pub(crate) equivalence: Equivalence,
}

impl Counting {
    /// Every tiling, exactly.
    pub fn new() -> Self {
        Self::default()
    }

    /// Only the remainder on division by `modulus`. A narrow board then takes time in step with its length.
    #[must_use]
    pub fn modulo(self, modulus: NonZeroU64) -> Self {
        Self { modulus: Some(modulus), ..self }
    }

    /// Whether tilings that one of [`Puzzle::symmetries`] maps to each other count once.
    #[must_use]
    pub fn up_to_symmetry(self, up_to_symmetry: bool) -> Self {
        self.up_to(Equivalence::TurnsAndMirrorings, up_to_symmetry)
    }

    /// The same without the mirrorings. Of the two, the last that is set holds.
    #[must_use]
    pub fn up_to_rotation(self, up_to_rotation: bool) -> Self {
        self.up_to(Equivalence::Turns, up_to_rotation)
    }

    fn up_to(self, equivalence: Equivalence, is_wanted: bool) -> Self {
        match (is_wanted, self.equivalence == equivalence) {
            (true, _) => Self { equivalence, ..self },
            (false, true) => Self { equivalence: Equivalence::None, ..self },
            (false, false) => self,
        }
    }

    /// What is given of an exact `count`.
    pub(crate) fn reduced(self, count: BigUint) -> Count {
        Count(reduced(count, self.modulus_times(1)))
    }

    fn modulus_times(self, factor: usize) -> Option<u128> {
        self.modulus.map(|modulus| u128::from(modulus.get()) * factor as u128)
    }
}

fn reduced(count: BigUint, modulus: Option<u128>) -> BigUint {
    match modulus {
        Some(modulus) => count % modulus,
        None => count,
    }
}

/// From Burnside's `sum` over the `group`.
fn classes(sum: BigUint, group: &Group) -> Result<BigUint, Error> {
    Error::unless(&sum % group.size() == BigUint::ZERO, "Burnside's sum is not a multiple of the group's size")?;
    Ok(sum / group.size())
}

impl Puzzle {
    /// The number of tilings.
    ///
    /// The cost is exponential in the board's narrow side, except for flat dominoes, where it is polynomial.
    /// A sweep that does not fit in the run's memory is made in several passes. If those cannot fit either, it stops early, with an estimate of what it needs.
    pub fn count(&self, run: &Run) -> Result<Count, Error> {
        self.count_with(Counting::new(), run)
    }

    /// As [`Puzzle::count`], with options.
    pub fn count_with(&self, counting: Counting, run: &Run) -> Result<Count, Error> {
        let residual = &*self.residual;
        let run = &residual.started_to_count(counting.equivalence, run)?;
        run.check()?;
        let run = &residual.holding_cells_to_sweep(Purpose::of_count(counting.modulus.is_some()), run)?;
        let group = self.group(counting.equivalence, run)?;
        if let Some(assemblies) = residual.assemblies_to_visit(&group, run)? {
            let (branches, _) = assemblies.branches(None, run)?;
            return Ok(counting.reduced(assemblies.count(&branches, run)?.into()));
        }
        // Burnside's sum is divided by the group's size. Unless that has an inverse, it is needed modulo that much more.
        let inverse = counting.modulus.and_then(|modulus| BigUint::from(group.size()).modinv(&modulus.get().into()));
        let modulus = counting.modulus_times(if inverse.is_some() { 1 } else { group.size() });
        let mut total = residual.count_regions(modulus, run)?;
        let has_no_tilings = modulus.is_none() && total == BigUint::ZERO;
        if group.size() > 1 && !has_no_tilings {
            let problem = residual.problem(&residual.sweep_order(run)?.cells, &group, run)?;
            for symmetry in &problem.symmetries[1..] {
                total += residual.count_fixed(problem.fixed_by(symmetry), modulus, run)?;
            }
        }
        Ok(Count(match inverse {
            Some(inverse) => reduced(total * inverse, modulus),
            None => classes(reduced(total, modulus), &group)?,
        }))
    }

    /// How many turns and mirrorings, the identity included, map both the free cells and the piece set to themselves.
    pub fn symmetries(&self) -> usize {
        self.group_size(Equivalence::TurnsAndMirrorings, &Run::new()).expect("a run with no limits does not stop")
    }

    pub(crate) fn group_size(&self, equivalence: Equivalence, run: &Run) -> Result<usize, Stop> {
        Ok(self.group(equivalence, run)?.size())
    }
}

impl Instance {
    /// Only a plain count takes a family whose members are not listed.
    fn started_to_count(&self, equivalence: Equivalence, run: &Run) -> Result<Run, InputError> {
        if self.pieces.unlisted.is_some() && equivalence == Equivalence::None {
            Ok(run.started())
        } else {
            self.started(run)
        }
    }

    /// The classes of tilings under `group`, if it is best to count them one by one and not by Burnside's lemma.
    fn assemblies_to_visit(&self, group: &Group, run: &Run) -> Result<Option<Assemblies>, Stop> {
        // The lemma needs a group.
        if group.has_partial_mirrorings() {
            return Assemblies::new(self, group, run).map(Some);
        }
        if group.size() == 1 || !self.may_suit_conflicts() {
            return Ok(None);
        }
        let assemblies = Assemblies::new(self, group, run)?;
        Ok(assemblies.steps_if_quickest(self, run)?.map(|_| assemblies))
    }

    /// The count of the cover that stands for the tilings which one symmetry keeps, or some number congruent to it.
    fn count_fixed(&self, fixed: Cover, modulus: Option<u128>, run: &Run) -> Result<BigUint, Error> {
        // Most pieces of a set are not symmetric, and have no place in a tiling that is.
        if fixed.has_a_quota_that_nothing_meets() {
            return Ok(BigUint::ZERO);
        }
        let fixed = Problem::plain(fixed);
        let searched = if self.suits_search() {
            search::count(self, &fixed, modulus, search::MOST_POSITIONS, &run.silent())?
        } else {
            None
        };
        Ok(searched.map_or_else(|| count_cover(&fixed.cover, modulus, run), Ok)?)
    }

    /// The count, or some number congruent to it. Regions that no piece joins multiply, unless they share limited copies.
    fn count_regions(&self, modulus: Option<u128>, run: &Run) -> Result<BigUint, Error> {
        let mut regions = self.regions(run)?;
        if let Some(obstacle) = self.area_obstacle(&regions) {
            return self.rechecked(obstacle, run).map(|_| BigUint::ZERO);
        }
        let instance = self.without_implied_limits();
        let shares_a_limit = !instance.pieces.are_unlimited() || instance.most_holes().is_some();
        let is_one_part = shares_a_limit || instance.is_wrapped() || instance.board.is_full();
        if is_one_part {
            drop(regions);
            return Attempt::new(&instance, modulus, run)?.count();
        }
        // Small regions come first, since a zero among them spares the large ones.
        regions.sort_by_key(Vec::len);
        let mut known: FxHashMap<Board, BigUint> = FxHashMap::default();
        let mut factors = Vec::new();
        for region in regions {
            let part = instance.restricted_to(&region);
            let count = match known.get(&part.board) {
                Some(count) => count.clone(),
                None => Attempt::new(&part, modulus, run)?.count()?,
            };
            if count == BigUint::ZERO {
                return Ok(count);
            }
            factors.push(reduced(count.clone(), modulus));
            known.insert(part.board, count);
        }
        Ok(product(factors))
    }

    /// The same with its rows and columns swapped, and its pieces likewise. It has as many tilings.
    pub(crate) fn transposed(&self) -> Self {
        self.transformed(Symmetry::TRANSPOSE)
    }
}

/// By a sweep, or one cover at a time if the frontier is too wide but the covers are few.
fn count_cover(cover: &Cover, modulus: Option<u128>, run: &Run) -> Result<BigUint, Stop> {
    match sweep::count(cover, modulus, usize::MAX, run) {
        Ok(count) => Ok(count),
        Err(_) => {
            run.check()?;
            count_few(cover, run)?.map(BigUint::from).ok_or(Stop::MEMORY)
        }
    }
}
