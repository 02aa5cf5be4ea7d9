//! Every question on every lattice, against brute force and published figures.

use std::collections::{BTreeMap, BTreeSet};

use super::{Equivalence, Group, Motion};
use crate::format::read_piece_list;
use crate::grid::Cell;
use crate::run::Run;
use crate::testing::seeds;
use crate::tiles::names::{known_names, pieces_called};
use crate::tiles::problem::Tree;
use crate::tiles::testing::*;
use crate::tiles::*;

fn on(board: Board, list: &str) -> Puzzle {
    let pieces = read_piece_list(list, Pieces::on_lattice(board.lattice(), Moves::All)).unwrap();
    Puzzle::new(board, pieces)
}

#[test]
fn counts_searches_and_lists_agree_with_brute_force() {
    let mut tileable = BTreeMap::new();
    for seed in seeds(1600) {
        let puzzle = random_lattice_puzzle(seed);
        let run = &Run::new().seed(seed).threads(1 + seed as usize % 2);
        let mut tilings = brute_force(&puzzle);
        assert_eq!(puzzle.count(run).unwrap().0, tilings.len().into(), "seed {seed}");

        let group = Group::of(&puzzle.residual, Equivalence::TurnsAndMirrorings, &Run::new()).unwrap();
        let problem =
            puzzle.residual.problem(&puzzle.residual.sweep_order(&Run::new()).unwrap().cells, &group, run).unwrap();
        let steps = if seed % 3 == 0 { f64::MAX } else { 0.0 };
        assert_eq!(Tree::new(&problem, run).unwrap().count(steps, run).unwrap(), tilings.len().into(), "seed {seed}");
        let problem = problem.by_conflicts();
        assert_eq!(Tree::new(&problem, run).unwrap().count(steps, run).unwrap(), tilings.len().into(), "seed {seed}");

        let found = puzzle.find(run).unwrap().solved();
        assert!(found.map_or(tilings.is_empty(), |found| tilings.contains(&plain(&found))), "seed {seed}");
        if tilings.len() < 500 {
            let mut listed = Vec::new();
            puzzle.list(run, |tiling| keep(&mut listed, plain(&tiling))).unwrap();
            listed.sort();
            tilings.sort();
            assert_eq!(listed, tilings, "seed {seed}");
        }
        *tileable.entry(puzzle.residual.board.lattice()).or_insert(0) += usize::from(!tilings.is_empty());
    }
    assert!(tileable.values().all(|&puzzles| puzzles > 60), "{tileable:?}");
}

#[test]
fn classes_agree_with_brute_force() {
    for seed in seeds(900) {
        let puzzle = random_lattice_puzzle(seed);
        let tilings = brute_force(&puzzle);
        if tilings.len() > 300 {
            continue;
        }
        let equivalence = if seed % 2 == 0 { Equivalence::Turns } else { Equivalence::TurnsAndMirrorings };
        let mut motions = Motion::all(puzzle.residual.board.lattice()).to_vec();
        motions.retain(|&motion| {
            puzzle.residual.pieces.are_kept_by(motion) && (motion.is_turn() || equivalence != Equivalence::Turns)
        });
        let classes = BTreeSet::from_iter(tilings.iter().map(|tiling| class_of(tiling, &puzzle, &motions)));

        let counting = Counting { equivalence, ..Counting::new() };
        assert_eq!(puzzle.count_with(counting, &Run::new()).unwrap().0, classes.len().into(), "seed {seed}");
        let listed = puzzle.classes(equivalence, &Run::new()).unwrap().solved().into_iter().flatten();
        let mut listed: Vec<_> = listed.map(|tiling| class_of(&plain(&tiling.unwrap()), &puzzle, &motions)).collect();
        listed.sort();
        assert!(listed.into_iter().eq(classes), "seed {seed}");
    }
}

#[test]
fn packings_agree_with_brute_force() {
    for seed in seeds(700) {
        let puzzle = random_lattice_puzzle(seed);
        let loose = puzzle.residual.for_packing().gaps(true);
        if puzzle.residual.board.area() > 12 {
            continue;
        }
        let most =
            brute_force(&Puzzle::of(loose)).iter().map(|tiling| tiling.iter().map(Vec::len).sum::<usize>()).max();
        let packing = puzzle.pack(&Run::new()).unwrap();
        assert_eq!([Some(packing.tiling().covered()), Some(packing.bound())], [most; 2], "seed {seed}");
    }
}

#[test]
fn samples_are_uniform() {
    let mut tested = 0;
    for seed in seeds(300) {
        let puzzle = random_lattice_puzzle(seed);
        let tilings = BTreeSet::from_iter(brute_force(&puzzle));
        if (3..60).contains(&tilings.len()) {
            let mut drawn = Vec::new();
            puzzle
                .sample(40 * tilings.len() as u64, &Run::new().seed(seed), |tiling| keep(&mut drawn, plain(&tiling)))
                .unwrap();
            assert_uniform(drawn, &tilings, seed);
            tested += 1;
        }
    }
    assert!(tested > 40, "{tested}");
}

#[test]
fn published_counts_are_reproduced() {
    let classes = |board: Result<Board, _>, list| {
        on(board.unwrap(), list)
            .count_with(Counting::new().up_to_symmetry(true), &Run::new().threads(2))
            .unwrap()
            .to_u128()
            .unwrap()
    };
    assert_eq!(classes(Board::cuboid(3, 3, 3), "soma:1"), 240);
    assert_eq!(classes(Board::cuboid(2, 3, 10), "pentominoes:1"), 12);
    assert_eq!(classes(Outline::parallelogram(Lattice::Hex, 4, 7).board(), "tetrahexes:1"), 9);
    assert_eq!(classes(Outline::parallelogram(Lattice::Triangle, 6, 6).board(), "hexiamonds:1"), 156);
    assert_eq!(classes(Outline::hexagon(Lattice::Triangle, 3).board(), "domino"), 113, "OEIS A066931");
    let count = |board: Result<Board, _>| on(board.unwrap(), "domino").count(&Run::new()).unwrap().to_string();
    assert_eq!(count(Outline::hexagon(Lattice::Triangle, 6).board()), "1478619421136", "OEIS A008793");
    assert_eq!(count(Board::cuboid(4, 4, 4)), "5051532105", "OEIS A028446");
}

#[test]
fn the_sets_have_their_published_sizes_and_the_small_ones_have_names() {
    let sets = [
        (Lattice::Cube, "tetracubes", 8, true),
        (Lattice::Cube, "pentacubes", 29, false),
        (Lattice::Hex, "tetrahexes", 7, true),
        (Lattice::Hex, "pentahexes", 22, false),
        (Lattice::Triangle, "hexiamonds", 12, true),
        (Lattice::Triangle, "heptiamonds", 24, false),
    ];
    for (lattice, set, size, has_names) in sets {
        let members = pieces_called(set, lattice, Moves::All).unwrap();
        assert_eq!(members.len(), size, "{set}");
        assert_eq!(members.iter().all(|(name, _)| known_names(lattice).any(|known| known == name)), has_names, "{set}");
    }
}

#[test]
fn large_sets_are_fitted() {
    let holed = Board::from_fn(15, 15, |cell| !(6..9).contains(&cell.row()) || !(5..10).contains(&cell.col()));
    let puzzles = [
        (holed, "hexominoes:1"),
        (Outline::parallelogram(Lattice::Hex, 10, 11).board(), "pentahexes:1"),
        (Outline::parallelogram(Lattice::Triangle, 6, 14).board(), "heptiamonds:1"),
        (Board::cuboid(5, 5, 5), "Y5"),
    ];
    for (board, list) in puzzles {
        assert!(on(board.unwrap(), list).find(&Run::new()).unwrap().solved().is_some(), "{list}");
    }
}

#[test]
fn wrapped_boards_agree_with_brute_force() {
    let mut crossed = 0;
    for seed in seeds(1400) {
        let wrap = if seed % 2 == 0 { Wrap::Cylinder } else { Wrap::Torus };
        let open = if seed % 3 == 0 { random_puzzle(seed) } else { random_lattice_puzzle(seed) };
        let Some(puzzle) = open.clone().wrapped(Some(wrap)).ok().filter(|puzzle| puzzle.board().area() <= 12) else {
            continue;
        };
        let tilings = BTreeSet::from_iter(brute_force(&puzzle));
        let run = &Run::new().seed(seed);
        assert_eq!(puzzle.count(run).unwrap().0, tilings.len().into(), "seed {seed}");
        let found = puzzle.find(run).unwrap().solved();
        assert!(found.map_or(tilings.is_empty(), |found| tilings.contains(&plain(&found))), "seed {seed}");
        if (1..60).contains(&tilings.len()) {
            let [mut listed, mut drawn] = [Vec::new(), Vec::new()];
            puzzle.list(run, |tiling| keep(&mut listed, plain(&tiling))).unwrap();
            puzzle.sample(30 * tilings.len() as u64, run, |tiling| keep(&mut drawn, plain(&tiling))).unwrap();
            listed.sort();
            assert!(listed.iter().eq(&tilings), "seed {seed}");
            assert_uniform(drawn, &tilings, seed);
        }
        crossed += usize::from(open.count(run).unwrap().0 != tilings.len().into());
    }
    assert!(crossed > 150, "{crossed}");
}

#[test]
fn dominoes_drawn_by_determinants_are_uniform_even_where_primes_divide_the_counts() {
    let mut tested = 0;
    for seed in seeds(150) {
        let random = &mut crate::run::Random::new(seed, 5);
        let (rows, cols) = random.pick(&[(4, 4), (3, 8), (7, 4), (5, 6), (2, 9)]);
        let board = match seed % 5 {
            0 => Outline::hexagon(Lattice::Triangle, 2).board(),
            1 => Board::from_fn(5, 5, |cell| cell != Cell::new(2, 2)),
            _ => Board::from_fn(rows, cols, |_| !random.percent(8)),
        };
        let puzzle = on(board.unwrap(), "domino");
        let tilings = BTreeSet::from_iter(brute_force(&puzzle));
        let is_new = seed % 5 > 1 || seed % 150 < 10;
        if is_new && tilings.len() < 250 {
            let limit = if seed % 2 == 0 { 400 } else { crate::engine::modular::LARGEST_MODULUS };
            let drawn =
                puzzle.domino_samples(20 * tilings.len() as u64, limit, &Run::new().seed(seed)).unwrap().solved();
            assert_eq!(drawn.is_none(), tilings.is_empty(), "seed {seed}");
            if let Some(drawn) = drawn {
                assert_uniform(drawn.map(|tiling| plain(&tiling.unwrap())).collect(), &tilings, seed);
                tested += 1;
            }
        }
    }
    assert!(tested > 15, "{tested}");
}

#[test]
fn a_wide_sample_of_dominoes_does_not_depend_on_the_threads() {
    let puzzle = on(Outline::aztec(16).board().unwrap(), "domino");
    let draw = |threads| {
        puzzle.samples(1, &Run::new().threads(threads).memory_limit(30 << 20)).unwrap().solved().unwrap().next()
    };
    assert_eq!(draw(1).unwrap().unwrap(), draw(2).unwrap().unwrap());
}

#[test]
fn piles_of_spheres_have_their_published_counts() {
    let classes = Counting::new().up_to_symmetry(true);
    for (outline, list, counts) in
        [(Outline::pyramid(5), "kanoodle:1", [2448, 306]), (Outline::tetrahedron(4), "domino", [4536, 213])]
    {
        let puzzle = on(outline.board().unwrap(), list);
        let found =
            [Counting::new(), classes].map(|counting| puzzle.count_with(counting, &Run::new()).unwrap().to_u128());
        assert_eq!(found, counts.map(Some), "{list}");
    }
}
