use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroU64;
use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::dominoes::Chessboard;
use super::obstacle::Cause;
use super::symmetry::Group;
use super::wide::WideSweep;
use super::*;
use crate::engine::exact_cover::backtrack::Backtrack;
use crate::engine::exact_cover::bitboard::Bitboard;
use crate::engine::exact_cover::{Verdict, sat, sweep, trace};
use crate::format::read_piece_list;
use crate::run::{Outcome, Random};

/// A tiling as its pieces' cells.
type Plain = BTreeSet<Vec<Cell>>;

fn pieces(list: &str, moves: Moves) -> Pieces {
    read_piece_list(list, Pieces::new(moves)).unwrap()
}

fn rectangle(rows: usize, cols: usize, list: &str) -> Puzzle {
    Puzzle::new(Board::rectangle(rows, cols).unwrap(), pieces(list, Moves::All))
}

fn random_board(random: &mut Random, side: usize) -> Board {
    let (rows, cols, holes) = (random.between(1, side), random.between(2, side), random.pick(&[0, 0, 8, 20]));
    let drawn = Grid::from_fn(rows, cols, |_| !random.percent(holes));
    let mirror = drawn.transformed(random.pick(&[Symmetry::IDENTITY, Symmetry::UPSIDE_DOWN]));
    Board::from_fn(rows, cols, |cell| drawn[cell] && mirror[cell]).unwrap()
}

fn random_puzzle(seed: u64) -> Puzzle {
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

fn brute_force(puzzle: &Puzzle) -> Vec<Plain> {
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

fn keep<T>(list: &mut Vec<T>, item: T) -> ControlFlow<()> {
    list.push(item);
    ControlFlow::Continue(())
}

fn plain(tiling: &Tiling) -> Plain {
    tiling.pieces().map(|piece| piece.cells().to_vec()).collect()
}

#[test]
fn each_counting_engine_agrees_with_brute_force() {
    let (mut tileable, mut wide_sweeps) = (0, 0);
    for seed in 0..1500 {
        let (puzzle, run) = (random_puzzle(seed), Run::new().threads(1 + seed as usize % 2));
        let expected = BigUint::from(brute_force(&puzzle).len());
        let cells = puzzle.sweep_order().0;
        let cover = puzzle.cover(&cells, &run).unwrap();
        assert_eq!(puzzle.count(&run).unwrap().0, expected, "seed {seed}");
        assert_eq!(sweep::count(&cover, None, usize::MAX, &run).unwrap(), expected, "seed {seed}");
        let search = |cover| BigUint::from(Bitboard::new(cover).unwrap().count(0.0..1.0, &run).unwrap());
        assert_eq!(search(&cover), expected, "seed {seed}");
        if let Some(pinned) = Group::of(&puzzle).pinned(&puzzle, &cells, &cover) {
            assert_eq!(
                pinned.iter().map(|(rest, weight)| brute_force(rest).len() * weight).sum::<usize>(),
                expected.clone().try_into().unwrap(),
                "seed {seed}"
            );
        }
        if let Some(wide) = WideSweep::new(&puzzle) {
            assert_eq!(wide.count(None, &run).unwrap(), expected, "seed {seed}");
            wide_sweeps += usize::from(expected != BigUint::ZERO);
        }
        tileable += usize::from(expected != BigUint::ZERO);
    }
    assert!(
        tileable > 350 && wide_sweeps > 150,
        "only {tileable} puzzles have tilings, and {wide_sweeps} of those were swept wide"
    );
}

#[test]
fn each_deciding_engine_agrees_with_brute_force() {
    for seed in 0..1500 {
        let (puzzle, run) = (random_puzzle(seed), Run::new());
        let tilings = brute_force(&puzzle);
        let found = puzzle.find(&run).unwrap().solved();
        assert!(found.map_or(tilings.is_empty(), |tiling| tilings.contains(&plain(&tiling))), "seed {seed}");
        let cells = puzzle.sweep_order().0;
        let cover = puzzle.cover(&cells, &run).unwrap();
        let verdicts = [
            sat::decide(&cover, u64::MAX, &run),
            Backtrack::new(&cover, |_| ()).first(u64::MAX, &run),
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
fn lists_and_classes_agree_with_brute_force() {
    for seed in 0..900 {
        let (puzzle, run) = (random_puzzle(seed), Run::new());
        let (mut tilings, group) = (brute_force(&puzzle), Group::of(&puzzle));
        let class = |tiling: &Plain| {
            let moved = |member: &symmetry::Member, cells: &Vec<Cell>| {
                cells.iter().map(|&cell| member.apply(cell)).collect::<BTreeSet<_>>()
            };
            group
                .members
                .iter()
                .map(|member| tiling.iter().map(|cells| moved(member, cells)).collect::<BTreeSet<_>>())
                .min()
        };
        if tilings.len() > 2000 {
            continue;
        }
        let (mut listed, mut listed_classes) = (Vec::new(), Vec::new());
        puzzle.list(&run, |tiling| keep(&mut listed, plain(&tiling))).unwrap();
        puzzle.list_up_to_symmetry(&run, |tiling| keep(&mut listed_classes, class(&plain(&tiling)))).unwrap();
        let classes: Vec<_> = tilings.iter().map(class).collect::<BTreeSet<_>>().into_iter().collect();
        [&mut listed, &mut tilings].into_iter().for_each(|list| list.sort());
        listed_classes.sort();
        assert!(listed == tilings && listed_classes == classes, "seed {seed}");

        let counting = Counting::new().up_to_symmetry(true);
        assert_eq!(puzzle.count_with(counting, &run).unwrap().0, classes.len().into(), "seed {seed}");
        assert_eq!(
            puzzle.count_with(counting.modulo(NonZeroU64::new(4).unwrap()), &run).unwrap().0,
            (classes.len() % 4).into(),
            "seed {seed}"
        );
    }
}

#[test]
fn packing_agrees_with_brute_force() {
    for seed in 0..500 {
        let puzzle = random_puzzle(seed);
        let mut loose = puzzle.clone().gaps(true);
        loose.pieces.kinds.iter_mut().for_each(|piece| piece.copies.min = 0);
        if puzzle.board.area() <= 14 {
            let most = brute_force(&loose).iter().map(|tiling| tiling.iter().map(Vec::len).sum()).max();
            let packing = puzzle.pack(&Run::new()).unwrap();
            assert_eq!((Some(packing.tiling().covered()), Some(packing.bound())), (most, most), "seed {seed}");
        }
    }
}

#[test]
fn the_engines_agree_on_boards_too_large_for_brute_force() {
    for seed in 0..60 {
        let random = &mut Random::new(seed, 1);
        let (list, side) = random.pick(&[
            ("L3", 13),
            ("L3,O4", 11),
            ("domino", 12),
            ("domino", 12),
            ("L3,domino,monomino", 10),
            ("trominoes", 8),
            ("L4,T4,monomino:0-3", 7),
            ("L3,monomino:1", 11),
        ]);
        let holes = random.pick(&[0, 2, 6]);
        let board = Board::from_fn(random.between(side - 2, side + 9), side, |_| !random.percent(holes)).unwrap();
        let (puzzle, run) = (Puzzle::new(board, pieces(list, Moves::All)), Run::new().threads(2));
        let cover = puzzle.cover(&puzzle.sweep_order().0, &run).unwrap();
        let (expected, wide) =
            (sweep::count(&cover, None, usize::MAX, &run).unwrap(), WideSweep::new(&puzzle).unwrap());
        assert_eq!(wide.count(None, &run).unwrap(), expected, "seed {seed}");
        assert_eq!(wide.count(Some(1009), &run).unwrap() % 1009u32, &expected % 1009u32, "seed {seed}");
        assert_eq!(
            puzzle.transformed(random.pick(&Symmetry::all().collect::<Vec<_>>())).count(&run).unwrap().0,
            expected,
            "seed {seed}"
        );
        assert_eq!(puzzle.find(&run).unwrap().solved().is_some(), expected != BigUint::ZERO, "seed {seed}");
    }
}

#[test]
fn the_determinant_counts_dominoes_around_any_holes() {
    let mut tileable = 0;
    for seed in 0..400 {
        let (random, run) = (&mut Random::new(seed, 2), Run::new());
        let board = Board::from_fn(random.between(3, 9), 2 * random.between(2, 4), |_| !random.percent(7)).unwrap();
        let puzzle = Puzzle::new(board, pieces("domino", Moves::All));
        let expected =
            sweep::count(&puzzle.cover(&puzzle.sweep_order().0, &run).unwrap(), None, usize::MAX, &run).unwrap();
        tileable += usize::from(expected != BigUint::ZERO);
        assert_eq!(Chessboard::new(&puzzle, &run).unwrap().count(&run).unwrap(), expected, "seed {seed}");
    }
    assert!(tileable > 60);
}

#[test]
fn published_counts_are_reproduced() {
    let count = |rows, cols, list| rectangle(rows, cols, list).count(&Run::new().threads(2)).unwrap().to_string();
    assert_eq!(count(15, 15, "L3"), "458324092996867592192", "OEIS A233807");
    assert_eq!(count(8, 8, "tetrominoes"), "19077209438", "OEIS A230031");
    assert_eq!(count(20, 20, "domino"), "1269984011256235834242602753102293934298576249856", "OEIS A004003");
    assert_eq!(count(10, 5, "pentominoes"), "101698212", "OEIS A233427");
    assert_eq!(count(4, 15, "pentominoes:1"), "1472");
    let sets = [Moves::All, Moves::Rotate, Moves::None]
        .map(|moves| ["pentominoes", "hexominoes"].map(|set| pieces(set, moves).iter().len()));
    assert_eq!(sets, [[12, 35], [18, 60], [63, 216]]);
}

#[test]
fn a_sequence_matches_its_terms_under_any_modulus() {
    for (list, modulus) in [("L3", u64::MAX), ("domino,monomino:1", 1_000_000_007), ("trominoes", 6), ("I3:0-2,L3", 1)]
    {
        let (counting, mut terms) = (Counting::new().modulo(NonZeroU64::new(modulus).unwrap()), Vec::new());
        rectangle(160, 5, list)
            .count_by_height(2..=160, counting, &Run::new(), |rows, count| keep(&mut terms, (rows, count.0)))
            .unwrap();
        assert_eq!(terms.len(), 159);
        for (rows, term) in terms.into_iter().filter(|(rows, _)| *rows < 12 || *rows > 157) {
            assert_eq!(term, rectangle(5, rows, list).count(&Run::new()).unwrap().0 % modulus, "{list}, {rows} rows");
        }
    }
}

#[test]
fn samples_are_uniform_and_repeatable() {
    let puzzle = rectangle(4, 4, "L3,domino:0-2,monomino:0-1");
    let kinds = brute_force(&puzzle).len();
    let draw = |seed, threads| {
        let mut drawn = Vec::new();
        puzzle
            .sample(50 * kinds as u64, &Run::new().seed(seed).threads(threads), |tiling| {
                keep(&mut drawn, plain(&tiling))
            })
            .unwrap();
        drawn
    };
    let (drawn, mut tally) = (draw(1, 1), BTreeMap::new());
    assert!(drawn == draw(1, 2) && drawn != draw(2, 1));
    drawn.into_iter().for_each(|tiling| *tally.entry(tiling).or_insert(0.0) += 1.0);
    let chi_square: f64 = tally.values().map(|seen: &f64| (seen - 50.0).powi(2) / 50.0).sum();
    assert!(
        tally.len() == kinds && chi_square < kinds as f64 + 5.0 * (2.0 * kinds as f64).sqrt(),
        "chi-square {chi_square} over {kinds}"
    );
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
    let random = &mut Random::new(3, 3);
    let mut board =
        Board::from_fn(120, 120, |cell| cell.row() % 5 != 2 || cell.col() % 5 != 2 || random.percent(40)).unwrap();
    (0..board.area() % 3).for_each(|hole| board.free[Cell::new(60, 60 + 5 * hole)] = false);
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
    for seed in 0..400 {
        let random = &mut Random::new(seed, 4);
        let bar = |random: &mut Random| {
            format!("{}{}", "X".repeat(random.between(2, 9)), random.pick(&["", ":3", ":0-40", ":5-70"]))
        };
        let (pieces, area) =
            (pieces(&[bar(random), bar(random), bar(random)].join(","), Moves::All), random.below(700));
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
fn a_count_that_cannot_fit_says_what_it_needs() {
    for puzzle in [rectangle(45, 45, "L3"), rectangle(30, 30, "pentominoes")] {
        let stop = puzzle.count(&Run::new().memory_limit(200 << 20));
        assert!(
            matches!(stop, Err(crate::run::Error::Stopped(Stop::Memory { needed: Some(bytes), .. })) if bytes > 200 << 20),
            "{stop:?}"
        );
    }
}

#[test]
fn only_a_hopeless_count_is_refused_before_it_starts() {
    let run = Run::new().memory_limit(1 << 30);
    let may_start = |side, list| WideSweep::new(&rectangle(side, side, list)).unwrap().forecast(None, &run).is_ok();
    assert!(may_start(15, "Y5") && may_start(20, "T4") && may_start(24, "L3"));
    assert!(!may_start(16, "tetrominoes") && !may_start(36, "L3"));
}

#[test]
fn a_board_that_no_machine_could_count_is_told_what_would_do() {
    let run = Run::new().memory_limit(100 << 20);
    for list in ["L3", "pentominoes"] {
        let Err(crate::run::Error::Stopped(stop)) = rectangle(150, 150, list).count(&run) else { panic!("{list}") };
        let Stop::Memory { widest: Some(widest), .. } = stop else { panic!("{stop:?}") };
        assert!(stop.to_string().contains("too wide") && widest >= 5, "{stop}");
        assert!(rectangle(15, widest.min(12), list).count(&run).is_ok(), "{stop}");
    }
}

#[test]
fn the_memory_that_a_sweep_asks_for_is_enough() {
    let sample = |puzzle: &Puzzle, run: &Run| puzzle.sample(1, run, |_| ControlFlow::Continue(())).map(drop);
    let count = |puzzle: &Puzzle, run: &Run| puzzle.count(run).map(drop);
    type Job<'a> = &'a dyn Fn(&Puzzle, &Run) -> Result<(), crate::run::Error>;
    let jobs: [(Puzzle, Job); 3] = [
        (rectangle(21, 21, "L3"), &count),
        (rectangle(10, 8, "pentominoes"), &count),
        (rectangle(15, 15, "L3"), &sample),
    ];
    for (puzzle, job) in jobs {
        let stopped = job(&puzzle, &Run::new().memory_limit(2 << 20));
        let Err(crate::run::Error::Stopped(Stop::Memory { needed: Some(needed), .. })) = stopped else {
            panic!("{stopped:?}")
        };
        assert!(needed > 2 << 20 && job(&puzzle, &Run::new().memory_limit(needed)).is_ok(), "{needed}");
    }
}

#[test]
fn the_one_tiling_of_a_wide_board_is_sampled() {
    let mut sizes = Vec::new();
    rectangle(400, 400, "O4").sample(2, &Run::new(), |tiling| keep(&mut sizes, tiling.pieces().len())).unwrap();
    assert_eq!(sizes, [40_000; 2]);
}
