//! Works out the bound on a packing from the solver's arguments, and rechecks each.

use num_integer::Integer;

use super::areas::available_area;
use super::colours::most_covered;
use super::obstacle::{lacking_partners, recheck_obstacle};
use super::placements::{places_over, usable};
use super::window::recheck_window;
use crate::grid::Cell;
use crate::run::{Error, Proof, Run};
use crate::tiles::Instance;
use crate::tiles::pack::ceiling::{Argument, Ceiling};

/// The most cells that a packing of `instance` can cover if `ceiling`'s searches are right, and what that rests on.
pub(in crate::tiles) fn recheck_ceiling(
    instance: &Instance,
    ceiling: &Ceiling,
    run: &Run,
) -> Result<(usize, Proof), Error> {
    let mut open = instance.for_packing();
    let mut proof = Proof::Checked;
    for (step, &cell) in ceiling.uncoverable.iter().enumerate() {
        Error::unless(open.board.is_free(cell), "a cell that was called uncoverable is not free")?;
        if proof == Proof::Checked && run.check_sometimes(step).is_ok() {
            Error::unless(
                places_over(instance, cell).is_empty(),
                "a piece fits over a cell that was called uncoverable",
            )?;
        } else {
            proof = Proof::Search;
        }
        open.board.free[cell] = false;
    }

    let regions = open.regions(&run.unlimited())?;
    Error::unless(regions.len() == ceiling.regions.len(), "the bound's arguments are not one for each region")?;
    let mut sum = 0;
    for (region, argument) in regions.iter().zip(&ceiling.regions) {
        let (most, basis) = most_in(&open, region, argument, run)?;
        sum += most;
        proof = proof.and(basis);
    }
    let (at_once, basis) = most_in(&open, &regions.concat(), &ceiling.whole, run)?;
    let by_stock = rounded_down(&open, available_area(&open.pieces));

    let bounds = [(sum, proof), (at_once, proof.and(basis)), (by_stock, Proof::Checked)];
    Ok(bounds.into_iter().min_by_key(|&(most, proof)| (most, proof != Proof::Checked)).unwrap_or(bounds[0]))
}

/// Every packing covers a multiple of the sizes' common divisor.
fn rounded_down(instance: &Instance, cells: usize) -> usize {
    let unit = usable(&instance.pieces).fold(0, |unit, (_, piece)| piece.size().gcd(&unit));
    cells.checked_div(unit).map_or(0, |pieces| pieces * unit)
}

/// The bound that `argument` gives on `cells`, which no piece joins to any others.
fn most_in(instance: &Instance, cells: &[Cell], argument: &Argument, run: &Run) -> Result<(usize, Proof), Error> {
    let part = || instance.restricted_to(cells);
    let area = cells.len();
    let (most, proof) = match argument {
        Argument::Area => (area, Proof::Checked),
        Argument::Windows(windows) => {
            let proof = recheck_windows(&part(), windows, run)?;
            (area.saturating_sub(windows.len()), proof)
        }
        Argument::Colouring(colouring) => (most_covered(*colouring, &part()), Proof::Checked),
        Argument::Crowd(crowd) => (most_beside_crowd(&part(), crowd)?, Proof::Checked),
        Argument::NoTiling(obstacle) => (area.saturating_sub(1), recheck_obstacle(&part(), obstacle, run)?),
        Argument::Search(most) => (*most, Proof::Search),
    };
    Ok((rounded_down(instance, most), proof))
}

/// Each window holds a bare cell, so they must lie in `part` and share no cell.
fn recheck_windows(part: &Instance, windows: &[Vec<Cell>], run: &Run) -> Result<Proof, Error> {
    let mut is_unclaimed = part.board.free.clone();
    let mut proof = Proof::Checked;
    for window in windows {
        Error::unless(!window.is_empty(), "a window is empty")?;
        for &cell in window {
            Error::unless(is_unclaimed.get(cell) == Some(true), "a window leaves its region, or overlaps another")?;
            is_unclaimed[cell] = false;
        }
        let basis = if run.is_over() { Proof::Search } else { recheck_window(part, window, run)? };
        proof = proof.and(basis);
    }
    Ok(proof)
}

/// Each domino covers one cell of the crowd's chessboard colour.
fn most_beside_crowd(part: &Instance, crowd: &[Cell]) -> Result<usize, Error> {
    Error::unless(part.board.lattice().has_chessboard(), "a chessboard is used on a lattice that has none")?;
    let colour = |cell: Cell| part.board.space.is_dark(cell);
    let own = crowd.first().is_none_or(|&cell| colour(cell));
    Error::unless(crowd.iter().all(|&cell| colour(cell) == own), "a crowd has cells of both colours")?;
    let alike = part.board.free.find(|is_free| is_free).filter(|&cell| colour(cell) == own).count();
    Ok(2 * (alike - lacking_partners(part, crowd)?))
}
