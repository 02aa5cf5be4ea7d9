//! Counting by visiting every tiling, with whichever search has the smaller tree.

use num_bigint::BigUint;

use super::method::MOST_SEARCHED;
use crate::engine::exact_cover::bitboard::Bitboard;
use crate::engine::exact_cover::sweep;
use crate::run::{Error, Run, Stop};
use crate::tiles::problem::{Problem, Tree};
use crate::tiles::{Lattice, Puzzle};

/// A search in the cells' order passes this many positions in the time of a step of the other.
const POSITIONS_A_STEP: f64 = 15.0;

/// With no more positions than this, it is over before a better search could be found.
const FEW_POSITIONS: f64 = 2e7;

/// A pinned piece with more places than this would take longer to set up than it saves.
const MOST_PINS: usize = 64;

/// A search of more steps would take days.
const MOST_STEPS: f64 = 1e12;

/// The count of `puzzle`, which is `problem`, unless that would take longer than `most_positions` do.
pub(super) fn count(
    puzzle: &Puzzle,
    problem: &Problem,
    most_positions: f64,
    run: &Run,
) -> Result<Option<BigUint>, Error> {
    // In space, filling the first empty cell loses badly.
    let is_flat = puzzle.board.lattice() != Lattice::Cube && puzzle.board.area() <= MOST_SEARCHED;
    let in_order = is_flat.then(|| weighted_searches(problem, run)).flatten();
    let estimate = |searches: &Vec<(Bitboard, usize)>| searches.iter().map(|(search, _)| search.estimate(200)).sum();
    let positions = in_order.as_ref().map_or(f64::INFINITY, estimate);
    if positions > FEW_POSITIONS && puzzle.suits_search() {
        let tree = Tree::new(problem, run)?;
        let steps = tree.estimate(run)?;
        if steps * POSITIONS_A_STEP < positions.min(most_positions) {
            drop(in_order);
            return tree.count(steps, run).map(Some);
        }
    }
    match in_order {
        Some(searches) if positions <= most_positions => Ok(Some(count_in_order(&searches, run)?)),
        _ => Ok(None),
    }
}

/// The count, or some number congruent to it, by a sweep if that is quicker. `None` if the search is hopeless.
pub(super) fn count_or_sweep(problem: &Problem, modulus: Option<u128>, run: &Run) -> Result<Option<BigUint>, Error> {
    let tree = Tree::new(problem, run)?;
    let steps = tree.estimate(run)?;
    if steps > MOST_STEPS {
        return Ok(None);
    }
    match sweep::count(&problem.cover, modulus, tree.most_states(steps), &run.silent()) {
        Ok(count) => Ok(Some(count)),
        Err(_) => tree.count(steps, run).map(Some),
    }
}

fn count_in_order(searches: &[(Bitboard, usize)], run: &Run) -> Result<BigUint, Stop> {
    let share = |index: usize| index as f64 / searches.len() as f64;
    let mut total = BigUint::ZERO;
    for (index, (search, weight)) in searches.iter().enumerate() {
        total += BigUint::from(search.count(share(index)..share(index + 1), run)?) * *weight;
    }
    Ok(total)
}

/// Searches whose counts, each times its weight, add up to the problem's. `None` if a position is too large for one.
fn weighted_searches(problem: &Problem, run: &Run) -> Option<Vec<(Bitboard, usize)>> {
    let Some(pins) = problem.pins().filter(|pins| pins.len() <= MOST_PINS) else {
        return Some(vec![(Bitboard::new(&problem.cover)?, 1)]);
    };
    let search = |(option, weight)| Some((Bitboard::new(&problem.cover.after(option))?, weight));
    run.map(pins, search).into_iter().collect()
}
