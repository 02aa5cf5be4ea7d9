//! Random puzzles and brute force, which the tiles' tests share.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use crate::format::read_piece_list;
use crate::grid::{Cell, Grid, Symmetry};
use crate::run::Random;
use crate::tiles::*;

/// A tiling as its pieces' cells.
pub(super) type Plain = BTreeSet<Vec<Cell>>;

pub(super) fn pieces(list: &str, moves: Moves) -> Pieces {
    read_piece_list(list, Pieces::new(moves)).unwrap()
}

pub(super) fn rectangle(rows: usize, cols: usize, list: &str) -> Puzzle {
    Puzzle::new(Board::rectangle(rows, cols).unwrap(), pieces(list, Moves::All))
}

pub(super) fn random_board(random: &mut Random, side: usize) -> Board {
    let rows = random.between(1, side);
    let cols = random.between(2, side);
    let holes = random.pick(&[0, 0, 8, 20]);
    let drawn = Grid::from_fn(rows, cols, |_| !random.percent(holes));
    let mirror = drawn.transformed(random.pick(&[Symmetry::IDENTITY, Symmetry::UPSIDE_DOWN]));
    Board::from_fn(rows, cols, |cell| drawn[cell] && mirror[cell]).unwrap()
}

pub(super) fn random_puzzle(seed: u64) -> Puzzle {
    let random = &mut Random::new(seed, 0);
    let names = [
        "L3",
        "L3",
        "domino",
        "domino",
        "I3",
        "monomino:0-2",
        "monomino:1",
        "O4",
        "T4",
        "L4",
        "J4",
        "S4",
        "P5",
        "X.X",
        "X./.X",
        "X/X",
        "L4:1,J4:1",
    ];
    let entry = |random: &mut Random| match random.pick(&names) {
        name if name.contains(':') => name.to_owned(),
        name => format!("{name}{}", random.pick(&["", "", "", ":1", ":2", ":0-2", ":1-3", ":0"])),
    };
    let list: Vec<String> = (0..random.between(1, 4)).map(|_| entry(random)).collect();
    let pieces = pieces(&list.join(","), random.pick(&[Moves::All, Moves::All, Moves::Rotate, Moves::None]));
    let gaps = random.percent(20);
    Puzzle::new(random_board(random, if gaps { 3 } else { 4 + seed as usize % 2 }), pieces).gaps(gaps)
}

pub(super) fn brute_force(puzzle: &Puzzle) -> Vec<Plain> {
    fn extend(puzzle: &Puzzle, bare: Vec<Cell>, used: &mut [usize], laid: &mut Vec<Vec<Cell>>, found: &mut Vec<Plain>) {
        let Some(&first) = bare.first() else {
            let is_supplied = puzzle.pieces.iter().zip(used).all(|(piece, used)| *used >= piece.copies.min);
            return found.extend(is_supplied.then(|| laid.iter().cloned().collect()));
        };
        if puzzle.gaps {
            extend(puzzle, bare[1..].to_vec(), used, laid, found);
        }
        for (kind, shape) in puzzle.pieces.shapes() {
            let moved = shape.cells.iter().map(|&cell| {
                puzzle.board.free.shifted(first, shape.cells[0].offset_to(cell)).filter(|cell| bare.contains(cell))
            });
            if let Some(cells) = moved
                .collect::<Option<Vec<Cell>>>()
                .filter(|_| puzzle.pieces.kinds[kind].copies.max != Some(used[kind]))
            {
                let rest = bare.iter().copied().filter(|cell| !cells.contains(cell)).collect();
                used[kind] += 1;
                laid.push(cells);
                extend(puzzle, rest, used, laid, found);
                laid.pop();
                used[kind] -= 1;
            }
        }
    }
    let mut found = Vec::new();
    extend(
        puzzle,
        puzzle.board.free.find(|is_free| is_free).collect(),
        &mut vec![0; puzzle.pieces.kinds.len()],
        &mut Vec::new(),
        &mut found,
    );
    found
}

pub(super) fn keep<T>(list: &mut Vec<T>, item: T) -> ControlFlow<()> {
    list.push(item);
    ControlFlow::Continue(())
}

pub(super) fn plain(tiling: &Tiling) -> Plain {
    tiling.pieces().map(|piece| piece.cells().to_vec()).collect()
}
