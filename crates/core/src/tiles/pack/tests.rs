//! Packings too large for brute force, held to planted optima and to relations between boards.

use proptest::prelude::*;

use crate::format::read_board;
use crate::grid::{Cell, Grid, Symmetry};
use crate::run::{Proof, Random, Run};
use crate::testing::{cases, seeds, symmetries};
use crate::tiles::testing::{brute_force, pieces, random_puzzle};
use crate::tiles::{Board, Moves, Puzzle};

fn piece_lists() -> impl Strategy<Value = &'static str> {
    prop::sample::select(&["L3", "domino", "T4", "S4", "Y5", "O4,I3", "L4:0-3,I3", "X5,domino:2", "T4,monomino:0"][..])
}

fn holed(rows: usize, cols: usize, seed: u64) -> Board {
    let mut random = Random::new(seed, 0);
    Board::from_fn(rows, cols, |_| !random.percent(12)).unwrap()
}

/// The optimum, which a run with no limit proves.
fn most(board: Board, list: &str) -> usize {
    let packing = Puzzle::new(board, pieces(list, Moves::All)).pack(&Run::new().threads(2)).unwrap();
    assert!(packing.is_optimal());
    packing.bound()
}

/// One board above the other, with a wall between them.
fn stacked(top: &Board, bottom: &Board) -> Board {
    let is_free = |cell: Cell| match cell.row().checked_sub(top.rows() + 1) {
        Some(row) => bottom.is_free(Cell::new(row, cell.col())),
        None => top.is_free(cell),
    };
    Board::from_fn(top.rows() + 1 + bottom.rows(), top.cols().max(bottom.cols()), is_free).unwrap()
}

/// The cells of pieces that were dropped at random, wherever they did not overlap.
fn planted(side: usize, list: &str, seed: u64) -> Board {
    let mut random = Random::new(seed, 1);
    let pieces = pieces(list, Moves::All);
    let shapes: Vec<_> = pieces.shapes().map(|(_, shape)| shape).collect();
    let mut free = Grid::filled(side, side, false);
    for _ in 0..3 * side * side {
        let offset = (random.below(side) as i64, random.below(side) as i64);
        let moved =
            random.pick(&shapes).cells.iter().map(|&cell| free.shifted(cell, offset).filter(|&cell| !free[cell]));
        for cell in moved.collect::<Option<Vec<Cell>>>().unwrap_or_default() {
            free[cell] = true;
        }
    }
    Board::of_squares(free)
}

proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn turning_or_mirroring_keeps_the_optimum(seed: u64, list in piece_lists(), symmetry in symmetries()) {
        let board = holed(6, 11, seed);
        let turned = Board::of_squares(board.free.transformed(symmetry));
        prop_assert_eq!(most(board, list), most(turned, list));
    }

    #[test]
    fn an_island_adds_its_own_optimum(seed: u64, list in piece_lists(), rows in 1..4usize, symmetry in symmetries()) {
        let mainland = holed(6, 10, seed);
        let island = holed(rows, 10, !seed);
        let whole = Board::of_squares(stacked(&island, &mainland).free.transformed(symmetry));
        let (together, alone) = (most(whole, list), [most(mainland, list), most(island, list)]);
        if pieces(list, Moves::All).iter().all(|piece| piece.copies().max().unwrap_or(0) == 0) {
            prop_assert_eq!(together, alone[0] + alone[1]);
        } else {
            prop_assert!((alone[0].max(alone[1])..=alone[0] + alone[1]).contains(&together));
        }
    }

    #[test]
    fn a_planted_tiling_is_reached(seed: u64, list in prop::sample::select(&["L3", "domino", "T4", "Y5", "O4,I3"][..])) {
        let board = planted(18, list, seed);
        let area = board.area();
        prop_assert_eq!(most(board, list), area);
    }
}

#[test]
fn a_window_is_charged_to_its_own_region() {
    let islands = ".....#.....#.....###\n##.#####.#####.#####\n####################\n";
    let text = islands.to_owned() + &"....................\n".repeat(20);
    let board = read_board(text.as_bytes()).unwrap().into_value();
    for symmetry in [Symmetry::IDENTITY, Symmetry::UPSIDE_DOWN] {
        let puzzle = Puzzle::new(Board::of_squares(board.free.transformed(symmetry)), pieces("Y5", Moves::All));
        let packing = puzzle.pack(&Run::new()).unwrap();
        assert_eq!((packing.tiling().covered(), packing.bound(), packing.proof()), (415, 415, Proof::Checked));
    }
}

#[test]
fn a_board_that_find_tiles_is_packed_in_full() {
    for (rows, cols, list) in [(100, 100, "T4"), (50, 100, "Y5"), (6, 10, "pentominoes:1"), (64, 64, "L3,monomino:1")] {
        assert_eq!(most(Board::rectangle(rows, cols).unwrap(), list), rows * cols, "{list}");
    }
}

#[test]
fn a_cancelled_run_still_packs_with_a_true_bound() {
    let run = Run::new();
    run.cancel();
    let board = planted(30, "T4", 1);
    let area = board.area();
    let packing = Puzzle::new(board, pieces("T4", Moves::All)).pack(&run).unwrap();
    assert!(packing.tiling().covered() <= area && packing.bound() == area);
}

#[test]
fn packing_agrees_with_brute_force() {
    for seed in seeds(500) {
        let puzzle = random_puzzle(seed);
        let loose = Puzzle::new(puzzle.board().clone(), puzzle.pieces().without_minimums()).gaps(true);
        if puzzle.residual.board.area() <= 14 {
            let most = brute_force(&loose).iter().map(|tiling| tiling.iter().map(Vec::len).sum()).max();
            let packing = puzzle.pack(&Run::new()).unwrap();
            assert_eq!((Some(packing.tiling().covered()), Some(packing.bound())), (most, most), "seed {seed}");
        }
    }
}
