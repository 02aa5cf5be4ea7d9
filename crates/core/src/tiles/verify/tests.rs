//! Each recheck is shown a true claim, and then false ones.

use super::*;
use crate::format::{read_board, read_piece_list};
use crate::grid::Cell;
use crate::run::{Outcome, Proof, Run};
use crate::tiles::obstacle::Cause;
use crate::tiles::obstacle::colouring::Colouring;
use crate::tiles::obstacle::proportions;
use crate::tiles::pack::ceiling::{Argument, Ceiling};
use crate::tiles::tiling::Laid;
use crate::tiles::{Board, Lattice, Moves, Obstacle, Pieces, Puzzle};

fn pieces(list: &str) -> Pieces {
    read_piece_list(list, Pieces::new(Moves::All)).unwrap()
}

fn drawn(rows: &str, list: &str) -> Puzzle {
    Puzzle::new(read_board(rows.replace('/', "\n").as_bytes()).unwrap().into_value(), pieces(list))
}

fn rectangle(rows: usize, cols: usize, list: &str) -> Puzzle {
    Puzzle::new(Board::rectangle(rows, cols).unwrap(), pieces(list))
}

fn cells(places: &[(usize, usize)]) -> Vec<Cell> {
    places.iter().map(|&(row, col)| Cell::new(row, col)).collect()
}

fn obstacle_of(puzzle: &Puzzle) -> Obstacle {
    match puzzle.find(&Run::new()).unwrap() {
        Outcome::Infeasible(obstacle) => obstacle,
        Outcome::Solved(_) => panic!("there is no tiling"),
    }
}

const NOTCHED: &str = "#.######/...#####/#.######/......../......../......../......../........";

#[test]
fn wrong_tilings_are_refused() {
    let accepts = |puzzle: &Puzzle, places: &[&[(usize, usize)]]| {
        let mut laid = Laid::default();
        for place in places {
            laid.push(0, cells(place));
        }
        [Verifier::for_tilings(puzzle), Verifier::for_packings(puzzle)].map(|check| check.verify(laid.clone()).is_ok())
    };
    let left: &[_] = &[(0, 0), (0, 1), (1, 0)];
    let right: &[_] = &[(0, 2), (1, 1), (1, 2)];
    let puzzle = drawn(".../...", "L3");
    assert_eq!(accepts(&puzzle, &[left, right]), [true, true]);
    assert_eq!(accepts(&puzzle, &[left]), [false, true], "bare cells");
    assert_eq!(accepts(&puzzle, &[left, right, left]), [false, false], "an overlap");
    assert_eq!(accepts(&puzzle, &[&[(0, 0), (0, 1), (0, 2)], &[(1, 0), (1, 1), (1, 2)]]), [false, false], "bars");
    assert_eq!(accepts(&puzzle, &[left, &[(0, 2), (0, 3), (1, 2)]]), [false, false], "off the board");
    assert_eq!(accepts(&drawn(".../..#", "L3"), &[left, right]), [false, false], "on a blocked cell");
    assert_eq!(accepts(&drawn(".../...", "L3:1"), &[left, right]), [false, false], "a copy too many");
    assert_eq!(accepts(&drawn(".../...", "L3:3"), &[left, right]), [false, true], "a copy too few");
}

#[test]
fn an_obstacle_holds_for_its_own_puzzle_and_not_for_a_similar_one_with_a_tiling() {
    let pairs = [
        (rectangle(2, 3, "L3:3"), rectangle(2, 3, "L3:2")),
        (rectangle(2, 3, "L3:1"), rectangle(2, 3, "L3:1").gaps(true)),
        (rectangle(2, 4, "L3"), rectangle(2, 4, "L3,domino:1")),
        (drawn("..#..../..#....", "L3"), drawn("..#..../..#....", "L3,X.XX")),
        (drawn("..#..../..#....", "L3"), drawn(".../...", "L3")),
        (drawn("...../..###/..###", "L3"), drawn("...../..###/..###", "L3,I3")),
        (rectangle(2, 9, "X5:1").gaps(true), rectangle(3, 9, "X5:1").gaps(true)),
        (rectangle(10, 10, "T4"), rectangle(10, 10, "T4,O4")),
        (rectangle(10, 10, "I4"), rectangle(12, 12, "I4")),
        (drawn("#.##.#/....../#.##.#", "domino"), drawn("#.##.#/....../#.##.#", "domino,monomino")),
        (drawn("#.##.#/....../#.##.#", "domino"), rectangle(3, 6, "domino")),
        (drawn(NOTCHED, "L3"), drawn(NOTCHED, "L3,I3,monomino:0-3")),
    ];
    for (impossible, possible) in pairs {
        let obstacle = obstacle_of(&impossible);
        assert_eq!(obstacle.proof(), Proof::Checked, "{obstacle}");
        assert!(possible.find(&Run::new()).unwrap().solved().is_some(), "{obstacle}");
        assert!(recheck_obstacle(&possible.residual, &obstacle, &Run::new()).is_err(), "{obstacle}");
    }
    assert_eq!(obstacle_of(&rectangle(60, 60, "S4")).proof(), Proof::Search);
}

#[test]
fn an_obstacle_with_a_cell_or_a_figure_changed_is_refused() {
    let puzzles = [
        drawn("..#..../..#....", "L3"),
        rectangle(10, 10, "T4"),
        drawn("#.##.#/....../#.##.#", "domino"),
        drawn(NOTCHED, "L3"),
    ];
    for puzzle in puzzles {
        let obstacle = obstacle_of(&puzzle);
        let shorter = Obstacle::new(obstacle.cause.clone(), obstacle.cells()[1..].to_vec());
        let repeated = Obstacle::new(obstacle.cause.clone(), [obstacle.cells(), &obstacle.cells()[..1]].concat());
        for wrong in [shorter, repeated] {
            assert!(recheck_obstacle(&puzzle.residual, &wrong, &Run::new()).is_err(), "{wrong}");
        }
    }
    let square = rectangle(8, 8, "T4");
    let black = square.residual.board.free.find(|_| true).filter(|&cell| square.residual.board.space.is_dark(cell));
    let black: Vec<Cell> = black.collect();
    for (least, most, step) in [(33, 48, 1), (16, 31, 1), (15, 49, 2), (16, 48, 3), (16, 48, 2)] {
        let cause = Cause::Colouring { colouring: Colouring::chessboard(Lattice::Square), least, most, step };
        assert!(recheck_obstacle(&square.residual, &Obstacle::new(cause, black.clone()), &Run::new()).is_err());
    }
}

#[test]
fn a_ceiling_gives_only_what_its_arguments_show() {
    let recheck = |puzzle: &Puzzle, uncoverable: &[(usize, usize)], regions: Vec<Argument>| {
        let ceiling = Ceiling { uncoverable: cells(uncoverable), regions, whole: Argument::Area };
        recheck_ceiling(&puzzle.residual, &ceiling, &Run::new()).ok()
    };
    let windows = |all: &[&[(usize, usize)]]| Argument::Windows(all.iter().map(|window| cells(window)).collect());
    // A cross, whose arms both need its middle, beside a block that can be tiled.
    let puzzle = drawn("#.##.../...#.../#.#####", "domino");
    let arms: &[_] = &[(0, 1), (1, 0)];
    assert_eq!(recheck(&puzzle, &[], vec![Argument::Area; 2]), Some((10, Proof::Checked)));
    let both = windows(&[arms, &[(1, 2), (2, 1)]]);
    assert_eq!(recheck(&puzzle, &[], vec![both.clone(), Argument::Area]), Some((8, Proof::Checked)));
    assert_eq!(recheck(&puzzle, &[], vec![Argument::Search(2), Argument::Area]), Some((8, Proof::Search)));
    let crowd = Argument::Crowd(cells(&[(0, 1), (1, 0), (1, 2), (2, 1)]));
    assert_eq!(recheck(&puzzle, &[], vec![crowd, Argument::Area]), Some((8, Proof::Checked)));

    let false_arguments = [
        vec![Argument::Area, both],
        vec![windows(&[arms, arms]), Argument::Area],
        vec![windows(&[&[(0, 1)]]), Argument::Area],
        vec![windows(&[&[]]), Argument::Area],
        vec![Argument::Area],
        vec![Argument::Crowd(cells(&[(0, 1), (1, 1)])), Argument::Area],
        vec![Argument::Crowd(cells(&[(0, 1), (0, 1)])), Argument::Area],
        vec![Argument::Area, Argument::NoTiling(Box::new(obstacle_of(&rectangle(1, 3, "domino"))))],
    ];
    for regions in false_arguments {
        assert_eq!(recheck(&puzzle, &[], regions.clone()), None, "{regions:?}");
    }
    assert_eq!(recheck(&puzzle, &[(0, 1)], vec![Argument::Area; 2]), None);
    let trominoes = drawn("#.##.../...#.../#.#####", "L3");
    assert_eq!(recheck(&trominoes, &[], vec![Argument::Crowd(cells(arms)), Argument::Area]), None);
}

#[test]
fn the_colouring_bound_is_found_and_rechecked() {
    // A square tetromino covers one cell in every second column of every second row.
    let puzzle = rectangle(41, 41, "O4");
    let (most, colouring) = proportions::packing_bound(&puzzle.residual);
    assert_eq!((most, colours::most_covered(colouring, &puzzle.residual)), (1600, 1600));
    assert_eq!(colours::most_covered(Colouring::chessboard(Lattice::Square), &puzzle.residual), 1680);
    let packing = puzzle.pack(&Run::new()).unwrap();
    assert_eq!((packing.tiling().covered(), packing.bound(), packing.proof()), (1600, 1600, Proof::Checked));
}
