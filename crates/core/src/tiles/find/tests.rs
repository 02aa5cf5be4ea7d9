use std::collections::BTreeSet;

use crate::engine::exact_cover::backtrack::Backtrack;
use crate::engine::exact_cover::{Verdict, sat, trace};
use crate::grid::Cell;
use crate::run::{Outcome, Random, Run};
use crate::testing::seeds;
use crate::tiles::obstacle::{Cause, area};
use crate::tiles::testing::*;
use crate::tiles::*;

#[test]
fn each_deciding_engine_agrees_with_brute_force() {
    for seed in seeds(1500) {
        let puzzle = random_puzzle(seed);
        let run = Run::new();
        let tilings = brute_force(&puzzle);
        let found = puzzle.find(&run).unwrap().solved();
        assert!(found.map_or(tilings.is_empty(), |tiling| tilings.contains(&plain(&tiling))), "seed {seed}");
        let cells = puzzle.residual.sweep_order(&Run::new()).unwrap().cells;
        let cover = puzzle.residual.cover(&cells, &run).unwrap();
        let verdicts = [
            sat::decide(&cover, u64::MAX, &run),
            Backtrack::in_order(&cover).first(u64::MAX, &run),
            trace::cheapest(&cover, &|_| false, 0, usize::MAX, &run),
        ];
        for verdict in verdicts {
            match verdict {
                Verdict::Found(options) => assert!(
                    verify::Verifier::for_tilings(&puzzle)
                        .verify(tiling::Laid::of_options(&cover, &cells, &options))
                        .is_ok()
                ),
                other => assert_eq!((other, tilings.len()), (Verdict::Impossible, 0), "seed {seed}"),
            }
        }
    }
}

#[test]
fn each_kind_of_obstacle_is_found() {
    let cause = |puzzle: Puzzle| match puzzle.find(&Run::new()).unwrap() {
        Outcome::Infeasible(obstacle) => obstacle.cause,
        Outcome::Solved(_) => panic!("there is no tiling"),
    };
    let drawn = |rows: &str, list| {
        Puzzle::new(
            crate::format::read_board(rows.replace('/', "\n").as_bytes()).unwrap().into_value(),
            pieces(list, Moves::All),
        )
    };
    assert!(matches!(cause(rectangle(7, 7, "pentominoes:1")), Cause::TooSmall { area: 49, owed: 60 }));
    assert!(matches!(cause(drawn("..#..../..#....", "L3")), Cause::Area { area: 4, .. }));
    assert!(matches!(cause(drawn("...../..###/..###", "L3")), Cause::Uncoverable));
    assert!(matches!(cause(rectangle(2, 9, "X5:1").gaps(true)), Cause::Misfit { .. }));
    for list in ["T4", "L4", "I4"] {
        assert!(matches!(cause(rectangle(50, 50, list)), Cause::Colouring { .. }), "{list}");
    }
    assert!(matches!(cause(drawn("#.##.#/....../#.##.#", "domino")), Cause::Crowded));
    assert!(matches!(
        cause(drawn("#.######/...#####/#.######/......../......../......../......../........", "L3")),
        Cause::Window
    ));
    assert!(matches!(cause(rectangle(3, 301, "L3")), Cause::Colouring { .. }));
    assert!(matches!(cause(rectangle(60, 60, "S4")), Cause::Exhausted));
}

#[test]
fn large_boards_are_tiled() {
    let random = &mut Random::new(crate::testing::seed(), 3);
    let mut board =
        Board::from_fn(120, 120, |cell| cell.row() % 5 != 2 || cell.col() % 5 != 2 || random.percent(40)).unwrap();
    for hole in 0..board.area() % 3 {
        board.free[Cell::new(60, 60 + 5 * hole)] = false;
    }
    let puzzles = [
        Puzzle::new(board, Pieces::default()),
        rectangle(100, 100, "T4"),
        rectangle(50, 100, "Y5"),
        rectangle(64, 64, "L3,monomino:1"),
        rectangle(500, 500, "hexominoes:1").gaps(true),
        rectangle(9, 7, "pentominoes:1").gaps(true),
    ];
    assert!(puzzles.iter().all(|puzzle| puzzle.find(&Run::new()).unwrap().solved().is_some()));
}

#[test]
fn areas_are_split_exactly_when_they_can_be() {
    for seed in seeds(400) {
        let random = &mut Random::new(seed, 4);
        let bar = |random: &mut Random| {
            format!("{}{}", "X".repeat(random.between(2, 9)), random.pick(&["", ":3", ":0-40", ":5-70"]))
        };
        let pieces = pieces(&[bar(random), bar(random), bar(random)].join(","), Moves::All);
        let area = random.below(700);
        let add = |sums: BTreeSet<usize>, piece: &Piece| {
            let copies = piece.copies.min..=piece.copies.max.unwrap_or(area / 2 + piece.copies.min);
            sums.iter()
                .flat_map(|sum| copies.clone().map(move |copies| sum + copies * piece.size()))
                .filter(|&sum| sum <= area)
                .collect()
        };
        let covered =
            |counts: Vec<usize>| pieces.iter().zip(counts).map(|(piece, copies)| piece.size() * copies).sum::<usize>();
        assert_eq!(
            area::copies_for(&pieces, area, false).map(covered),
            pieces.iter().fold(BTreeSet::from([0]), add).get(&area).copied(),
            "seed {seed}"
        );
    }
}

#[test]
fn gaps_that_the_pieces_leave_no_room_for_do_not_hide_a_colouring() {
    let outcome = rectangle(14, 15, "hexominoes:1").gaps(true).find(&Run::new()).unwrap();
    assert!(
        matches!(outcome, crate::run::Outcome::Infeasible(obstacle) if obstacle.proof() == crate::run::Proof::Checked)
    );
}

#[test]
fn weights_rule_out_only_boards_with_no_tiling() {
    let mut weighed = 0;
    for seed in seeds(2500) {
        let puzzle = if seed % 2 == 0 { random_puzzle(seed) } else { random_lattice_puzzle(seed) };
        let run = &Run::new();
        if puzzle.residual.short_obstacle(run).unwrap().is_none()
            && let Some(obstacle) = puzzle.residual.weights_obstacle(0, run).unwrap()
        {
            assert!(puzzle.residual.rechecked(obstacle, run).is_ok() && brute_force(&puzzle).is_empty(), "seed {seed}");
            weighed += 1;
        }
    }
    assert!(weighed > 20, "{weighed}");
}

#[test]
fn a_large_rectangle_is_put_together_from_unlike_small_ones() {
    assert!(rectangle(100, 101, "Y5").find(&Run::new()).unwrap().solved().is_some());
}
