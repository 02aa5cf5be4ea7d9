//! Rechecks the reason why a board has no tiling, and every figure that it quotes.

use super::areas::{available_area, can_add_up, owed_area};
use super::colours::{Totals, is_coloured, totals_of_a_tiling};
use super::placements::{laid_from, places_from, places_over, usable};
use super::window::recheck_window;
use crate::grid::Cell;
use crate::run::{Error, Proof, Run};
use crate::tiles::obstacle::Cause;
use crate::tiles::obstacle::colouring::Colouring;
use crate::tiles::obstacle::weights::Weights;
use crate::tiles::{Instance, Obstacle, Piece};

/// Fails unless `obstacle` rules out every tiling of `instance`, or leaves that to a search.
pub(in crate::tiles) fn recheck_obstacle(instance: &Instance, obstacle: &Obstacle, run: &Run) -> Result<Proof, Error> {
    let cells = obstacle.cells();
    let are_distinct = cells.is_sorted_by(|a, b| a < b);
    let are_free = cells.iter().all(|&cell| instance.board.is_free(cell));
    Error::unless(are_distinct && are_free, "an obstacle marks a cell twice, or one that is not free")?;
    let holds_with_gaps = matches!(obstacle.cause, Cause::TooSmall { .. } | Cause::Misfit { .. } | Cause::Exhausted);
    let holds_with_optional_cells =
        matches!(obstacle.cause, Cause::AreaRange { .. } | Cause::Uncoverable | Cause::Window | Cause::Weights(_))
            && !instance.gaps
            && !cells.iter().any(|&cell| instance.board.is_optional(cell));
    let is_in_force = holds_with_gaps || holds_with_optional_cells || !instance.may_leave_bare();
    Error::unless(is_in_force, "an obstacle overlooks that cells may stay bare")?;

    let pieces = &instance.pieces;
    let free = instance.board.area();
    let holds = match obstacle.cause {
        Cause::TooSmall { area, owed } => area == free && owed == owed_area(pieces) && owed > area,
        Cause::TooLarge { area, available } => area == free && available == available_area(pieces) && available < area,
        Cause::Area { area, .. } if cells.is_empty() => area == free && !can_add_up(pieces, area),
        Cause::Area { area, .. } => {
            area == cells.len() && is_cut_off(instance, cells) && !can_add_up(&pieces.without_minimums(), area)
        }
        Cause::AreaRange { least, most } => {
            let mut areas = least.max(owed_area(pieces))..=most.min(available_area(pieces));
            most == free && least == free - instance.board.optional.len() && !areas.any(|area| can_add_up(pieces, area))
        }
        Cause::Uncoverable => matches!(*cells, [cell] if places_over(instance, cell).is_empty()),
        Cause::Misfit { ref name } => {
            pieces.iter().any(|piece| piece.name == *name && piece.copies.min > 0 && !fits_anywhere(instance, piece))
        }
        Cause::Colouring { colouring, least, most, step } => {
            colouring_holds(instance, colouring, cells, Totals { least, most, step })
        }
        Cause::Weights(ref weights) => weights_hold(instance, weights, cells),
        Cause::Crowded => lacking_partners(instance, cells)? == 1,
        Cause::Window => return recheck_window(instance, cells, run),
        Cause::Exhausted => return Ok(Proof::Search),
    };
    if holds { Ok(Proof::Checked) } else { Err(Error::Fault(format!("this reason is false: {obstacle}"))) }
}

/// Whether no piece can cover both one of `region`'s cells and a cell outside it.
fn is_cut_off(instance: &Instance, region: &[Cell]) -> bool {
    let mut is_outside = instance.board.free.clone();
    for &cell in region {
        is_outside[cell] = false;
    }
    let touches_outside = |&cell: &Cell| instance.board.neighbours(cell).any(|other| is_outside[other]);
    let is_whole_board = region.len() == instance.board.area();
    is_whole_board || (instance.pieces.are_connected() && !region.iter().any(touches_outside))
}

fn fits_anywhere(instance: &Instance, piece: &Piece) -> bool {
    let board = &instance.board;
    let fits_from = |first| piece.orientations.iter().any(|shape| laid_from(board, shape, first).is_some());
    board.free.find(|is_free| is_free).any(fits_from)
}

fn colouring_holds(instance: &Instance, colouring: Colouring, marked: &[Cell], claimed: Totals) -> bool {
    let area = instance.board.area();
    let coloured = instance
        .board
        .free
        .find(|is_free| is_free)
        .filter(|&cell| is_coloured(colouring, instance.board.space.spot(cell)));
    coloured.eq(marked.iter().copied())
        && owed_area(&instance.pieces) <= area
        && claimed.includes(totals_of_a_tiling(colouring, &instance.pieces, area))
        && !claimed.contains(marked.len())
}

/// How many of `crowd` must stay bare: a domino covers one of them at most, and with it one of their neighbours.
pub(super) fn lacking_partners(instance: &Instance, crowd: &[Cell]) -> Result<usize, Error> {
    let are_dominoes = usable(&instance.pieces).all(|(_, piece)| piece.size() == 2 && piece.is_connected);
    Error::unless(are_dominoes, "an argument about dominoes is used for other pieces")?;
    let free = &instance.board.free;
    let mut is_crowd = free.map(|_| false);
    for &cell in crowd {
        Error::unless(instance.board.is_free(cell) && !is_crowd[cell], "a crowded cell comes twice, or is not free")?;
        is_crowd[cell] = true;
    }
    let mut is_partner = free.map(|_| false);
    for &cell in crowd {
        for neighbour in instance.board.neighbours(cell) {
            Error::unless(!is_crowd[neighbour], "two crowded cells could share a domino")?;
            is_partner[neighbour] = true;
        }
    }
    Ok(crowd.len().saturating_sub(is_partner.count(|is_partner| is_partner)))
}

fn weights_hold(instance: &Instance, weights: &Weights, marked: &[Cell]) -> bool {
    let mut of_cells = instance.board.free.map(|_| 0u8);
    for (&cell, &weight) in marked.iter().zip(&weights.cells) {
        of_cells[cell] = weight;
    }
    let mut of_kinds = vec![0; instance.pieces.kinds.len()];
    for piece in &weights.pieces {
        of_kinds[piece.kind] += usize::from(piece.weight);
    }
    let weighs_its_own = |(kind, cells): (usize, Vec<Cell>)| {
        cells.iter().map(|&cell| usize::from(of_cells[cell])).sum::<usize>() % usize::from(weights.modulus)
            == of_kinds[kind]
    };
    let are_copies_exact = weights.pieces.iter().all(|piece| is_settled_at(instance, piece.kind, piece.copies));
    let [board, pieces] = weights.totals();
    let is_whole = marked.len() == weights.cells.len();
    is_whole
        && are_copies_exact
        && board != pieces
        && instance.board.cells().flat_map(|cell| places_from(instance, cell)).all(weighs_its_own)
}

/// Whether every tiling has just so many `copies` of a piece: no fewer are allowed, and no more are allowed or fit.
fn is_settled_at(instance: &Instance, kind: usize, copies: usize) -> bool {
    let piece = &instance.pieces.kinds[kind];
    piece.copies.min == copies
        && (piece.copies.max == Some(copies) || (copies + 1) * piece.size() > instance.board.area())
}
