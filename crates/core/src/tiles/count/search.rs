//! Counting by visiting every tiling, with whichever search has the smaller tree.

use num_bigint::BigUint;

use super::method::MOST_SEARCHED;
use crate::engine::Halt;
use crate::engine::exact_cover::bitboard::Bitboard;
use crate::engine::exact_cover::sweep;
use crate::run::{Error, Run, Stop};
use crate::tiles::Instance;
use crate::tiles::problem::{Problem, Tree};

/// A search in the cells' order passes this many positions in the time of a step of the other.
const POSITIONS_A_STEP: f64 = 15.0;

/// With no more positions than this, it is over before a better search could be found.
const NEGLIGIBLE_POSITIONS: f64 = 2e7;

/// Knuth's estimate of a tree's size varies widely from dive to dive, and a dive on a bitboard costs next to nothing.
const DIVES: usize = 1000;

/// A pinned piece with more places than this would take longer to set up than it saves.
const MOST_PINS: usize = 64;

/// A search of more positions would take days.
pub(super) const MOST_POSITIONS: f64 = 1e13;

/// A sweep takes a state past an item in the time of this many positions, and past each of its options in about one.
const POSITIONS_A_STATE: usize = 12;

/// A sweep that is tried before a search may take this share of the search's time, and about a gigabyte.
const SWEEPS_SHARE: f64 = 0.25;
const MOST_SWEPT_STATES: f64 = 1e7;

enum Search<'a> {
    InOrder(Vec<(Bitboard, usize)>),
    FewestFirst { tree: Tree<'a>, steps: f64 },
}

impl<'a> Search<'a> {
    /// The one that random dives find quicker, with about how many positions' time it takes.
    fn quickest(instance: &Instance, problem: &'a Problem, run: &Run) -> Result<Option<(Self, f64)>, Stop> {
        // In space, filling the first empty cell loses badly.
        let is_flat = !instance.board.lattice().is_solid() && instance.board.area() <= MOST_SEARCHED;
        let in_order = is_flat.then(|| weighted_searches(problem, run)).flatten().map(|searches| {
            let positions = searches.iter().map(|(search, _)| search.estimate(DIVES / searches.len())).sum();
            (Self::InOrder(searches), positions)
        });
        let positions = in_order.as_ref().map_or(f64::INFINITY, |&(_, positions)| positions);
        if positions <= NEGLIGIBLE_POSITIONS || !instance.is_searchable() {
            return Ok(in_order);
        }
        let tree = Tree::new(problem, run)?;
        let steps = tree.estimate(run)?;
        Ok(if steps * POSITIONS_A_STEP < positions {
            Some((Self::FewestFirst { tree, steps }, steps * POSITIONS_A_STEP))
        } else {
            in_order
        })
    }
}

/// The count of `problem`, which has `instance`'s pieces, or some number congruent to it. It is by a search, unless a sweep
/// proves quicker. `None` if the search would take longer than `most_positions` do.
pub(super) fn count(
    instance: &Instance,
    problem: &Problem,
    modulus: Option<u128>,
    most_positions: f64,
    run: &Run,
) -> Result<Option<BigUint>, Error> {
    let quickest = Search::quickest(instance, problem, run)?;
    let Some((search, positions)) = quickest.filter(|&(_, positions)| positions <= most_positions) else {
        return Ok(None);
    };
    // A set's positions seldom repeat, so a short search of one is never worth a second thought.
    if positions > NEGLIGIBLE_POSITIONS || !instance.pieces.are_a_set() {
        let cover = &problem.cover;
        let positions_a_layer = POSITIONS_A_STATE * cover.items() + cover.options().len();
        let fair_states = SWEEPS_SHARE * positions / positions_a_layer as f64;
        match sweep::count(cover, modulus, fair_states.min(MOST_SWEPT_STATES) as usize, &run.silent()) {
            Ok(count) => return Ok(Some(count)),
            // It had its fair share, and lost.
            Err(Halt::Unsuited) if fair_states <= MOST_SWEPT_STATES => {}
            // The cap on its states or a limit came before its share was used, so a sweep may yet be far the quicker.
            Err(_) if !instance.suits_search() && !instance.pieces.are_limited() => return Ok(None),
            Err(_) => {}
        }
    }
    Ok(Some(match search {
        Search::InOrder(searches) => count_in_order(&searches, run)?,
        Search::FewestFirst { tree, steps } => tree.count(steps, run)?,
    }))
}

fn count_in_order(searches: &[(Bitboard, usize)], run: &Run) -> Result<BigUint, Stop> {
    let mut total = BigUint::ZERO;
    for (index, (search, weight)) in searches.iter().enumerate() {
        total += BigUint::from(search.count(&run.during_step(index, searches.len()))?) * *weight;
    }
    Ok(total)
}

/// Searches whose counts, each times its weight, add up to the problem's. `None` if a position is too large for one.
fn weighted_searches(problem: &Problem, run: &Run) -> Option<Vec<(Bitboard, usize)>> {
    let Some(pins) = problem.pins().filter(|pins| pins.len() <= MOST_PINS) else {
        return Some(vec![(Bitboard::new(&problem.cover)?, 1)]);
    };
    if let Some(search) = Bitboard::pinned(&problem.cover, Some(&pins)) {
        return Some(vec![(search, 1)]);
    }
    let search = |(option, weight)| Some((Bitboard::new(&problem.cover.after(option))?, weight));
    run.map(pins, search).into_iter().collect()
}
