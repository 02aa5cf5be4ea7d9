//! Replays the moves that take an assembly apart, cell by cell.

use std::collections::BTreeSet;

use crate::run::Error;
use crate::tiles::lattice::{Spot, plus};
use crate::tiles::{Move, Tiling};

/// Fails unless `moves` leave `tiling` in single pieces and groups, with the first removal as move number `level`.
pub(in crate::tiles) fn recheck_moves(tiling: &Tiling, moves: &[Move], level: usize) -> Result<(), Error> {
    let space = tiling.instance.board.space;
    let mut cells: Vec<Vec<Spot>> =
        tiling.pieces().map(|piece| piece.cells().iter().map(|&cell| space.spot(cell)).collect()).collect();
    let mut parts = vec![BTreeSet::from_iter(0..cells.len())];
    for step in moves {
        let moving = BTreeSet::from_iter(step.pieces.iter().copied());
        let part = parts.iter().position(|part| !moving.is_empty() && moving.is_subset(part) && moving != *part);
        let part = part.ok_or_else(|| Error::Fault("a move is not of some pieces of one part".to_owned()))?;
        Error::unless(step.by.iter().filter(|&&along| along != 0).count() == 1, "a move is not along one axis")?;
        let staying = &parts[part] - &moving;
        let [going, in_the_way] =
            [&moving, &staying].map(|side| BTreeSet::from_iter(side.iter().flat_map(|&piece| cells[piece].clone())));
        Error::unless(is_clear(&going, &in_the_way, step), "a move runs into another piece")?;
        for &piece in &moving {
            for cell in &mut cells[piece] {
                *cell = plus(*cell, step.by);
            }
        }
        if step.is_out {
            parts[part] = staying;
            parts.push(moving);
        }
    }

    let kinds = Vec::from_iter(tiling.pieces().map(|piece| &tiling.instance.pieces.kinds[piece.kind]));
    let is_in = |piece: usize, group: usize| kinds[piece].groups.iter().any(|membership| membership.group == group);
    for part in parts.iter().filter(|part| part.len() > 1) {
        let mut groups = part.iter().flat_map(|&piece| &kinds[piece].groups).map(|membership| membership.group);
        let is_a_group = groups.any(|group| part.iter().all(|&piece| is_in(piece, group)));
        Error::unless(is_a_group, "the moves leave pieces together that are no group")?;
    }
    let first_removal = moves.iter().position(|step| step.is_out).map(|index| index + 1);
    Error::unless(first_removal == Some(level), "the level is not that of the moves")
}

fn is_clear(going: &BTreeSet<Spot>, in_the_way: &BTreeSet<Spot>, step: &Move) -> bool {
    let direction = step.by.map(i64::signum);
    let along = |spot: &Spot| (0..3).map(|axis| spot[axis] * direction[axis]).sum::<i64>();
    // A removal must be clear until its hindmost cell is past the foremost of the others.
    let to_be_past = in_the_way.iter().map(along).max().unwrap_or(0) - going.iter().map(along).min().unwrap_or(0);
    let distance = if step.is_out { to_be_past } else { along(&step.by) };
    let hits =
        |steps: i64| going.iter().any(|&cell| in_the_way.contains(&plus(cell, direction.map(|unit| unit * steps))));
    !(1..=distance).any(hits)
}
