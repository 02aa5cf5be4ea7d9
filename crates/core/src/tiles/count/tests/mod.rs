mod combined;
mod in_parts;
mod series;

use std::num::NonZeroU64;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};

use num_bigint::BigUint;

use super::wide::WideSweep;
use crate::engine::exact_cover::bitboard::Bitboard;
use crate::engine::exact_cover::sweep;
use crate::grid::{Cell, Symmetry};
use crate::run::{Random, Run, Stop};
use crate::testing::seeds;
use crate::tiles::dominoes::Chessboard;
use crate::tiles::lattice::{Equivalence, Group};
use crate::tiles::testing::*;
use crate::tiles::*;

#[test]
fn each_counting_engine_agrees_with_brute_force() {
    let mut tileable = 0;
    let mut wide_sweeps = 0;
    for seed in seeds(1500) {
        let puzzle = random_puzzle(seed);
        let run = Run::new().threads(1 + seed as usize % 2);
        let expected = BigUint::from(brute_force(&puzzle).len());
        let cells = puzzle.residual.sweep_order(&Run::new()).unwrap().cells;
        let cover = puzzle.residual.cover(&cells, &run).unwrap();
        assert_eq!(puzzle.count(&run).unwrap().0, expected, "seed {seed}");
        assert_eq!(sweep::count(&cover, None, usize::MAX, &run).unwrap(), expected, "seed {seed}");
        let most_merged = [0, 5, 30, usize::MAX][seed as usize / 2 % 4];
        let counted =
            |search: Option<Bitboard>| BigUint::from(search.unwrap().count_merging(most_merged, &run).unwrap());
        let search = |cover: &_| counted(Bitboard::new(cover));
        assert_eq!(search(&cover), expected, "seed {seed}");
        if let Some(pins) = puzzle
            .residual
            .problem(&cells, &Group::of(&puzzle.residual, Equivalence::TurnsAndMirrorings, &Run::new()).unwrap(), &run)
            .unwrap()
            .pins()
        {
            assert_eq!(counted(Bitboard::pinned(&cover, Some(&pins))), expected, "seed {seed}");
            let weighted = pins.into_iter().map(|(option, weight)| search(&cover.after(option)) * weight);
            assert_eq!(weighted.sum::<BigUint>(), expected, "seed {seed}");
        }
        if let Some(wide) = WideSweep::new(&puzzle.residual) {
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
fn the_engines_agree_on_boards_too_large_for_brute_force() {
    for seed in seeds(60) {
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
        let puzzle = Puzzle::new(board, pieces(list, Moves::All));
        let run = Run::new().threads(2);
        let cover = puzzle.residual.cover(&puzzle.residual.sweep_order(&Run::new()).unwrap().cells, &run).unwrap();
        let expected = sweep::count(&cover, None, usize::MAX, &run).unwrap();
        let wide = WideSweep::new(&puzzle.residual).unwrap();
        assert_eq!(wide.count(None, &run).unwrap(), expected, "seed {seed}");
        assert_eq!(wide.count(Some(1009), &run).unwrap() % 1009u32, &expected % 1009u32, "seed {seed}");
        assert_eq!(
            Puzzle::of(puzzle.residual.transformed(random.pick(&Symmetry::all().collect::<Vec<_>>())))
                .count(&run)
                .unwrap()
                .0,
            expected,
            "seed {seed}"
        );
        assert_eq!(puzzle.find(&run).unwrap().solved().is_some(), expected != BigUint::ZERO, "seed {seed}");
    }
}

#[test]
fn the_determinant_counts_dominoes_around_any_holes() {
    let mut tileable = 0;
    for seed in seeds(400) {
        let random = &mut Random::new(seed, 2);
        let run = Run::new();
        let board = Board::from_fn(random.between(3, 9), 2 * random.between(2, 4), |_| !random.percent(7)).unwrap();
        let puzzle = Puzzle::new(board, pieces("domino", Moves::All));
        let expected = sweep::count(
            &puzzle.residual.cover(&puzzle.residual.sweep_order(&Run::new()).unwrap().cells, &run).unwrap(),
            None,
            usize::MAX,
            &run,
        )
        .unwrap();
        tileable += usize::from(expected != BigUint::ZERO);
        assert_eq!(
            Chessboard::new(&puzzle.residual, &run).unwrap().count(None, &run).unwrap(),
            expected,
            "seed {seed}"
        );
        assert_eq!(
            Chessboard::new(&puzzle.residual, &run).unwrap().count(Some(1009), &run).unwrap(),
            expected % 1009u32,
            "seed {seed}"
        );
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
        let counting = Counting::new().modulo(NonZeroU64::new(modulus).unwrap());
        let mut terms = Vec::new();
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
fn a_count_that_cannot_fit_says_what_it_needs() {
    for puzzle in [rectangle(45, 45, "L3"), rectangle(30, 30, "pentominoes")] {
        let stop = puzzle.count(&Run::new().memory_limit(50 << 20));
        assert!(
            matches!(stop, Err(crate::run::Error::Stopped(Stop::Memory { needed: Some(bytes), .. })) if bytes > 50 << 20),
            "{stop:?}"
        );
    }
}

#[test]
fn only_a_hopeless_count_is_refused_before_it_starts() {
    let run = Run::new().memory_limit(1 << 30);
    let may_start =
        |side, list| WideSweep::new(&rectangle(side, side, list).residual).unwrap().forecast(None, &run).is_ok();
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
        assert!(rectangle(10, widest.min(12), list).count(&run).is_ok(), "{stop}");
    }
}

#[test]
fn the_memory_that_a_sweep_asks_for_is_enough() {
    let sample = |puzzle: &Puzzle, run: &Run| puzzle.sample(1, run, |_| ControlFlow::Continue(())).map(drop);
    let count = |puzzle: &Puzzle, run: &Run| puzzle.count(run).map(drop);
    type Job<'a> = &'a dyn Fn(&Puzzle, &Run) -> Result<(), crate::run::Error>;
    let jobs: [(Puzzle, Job); 3] = [
        (rectangle(21, 21, "L3"), &count),
        (rectangle(10, 7, "pentominoes"), &count),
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
fn the_methods_are_planned_from_the_puzzle_alone() {
    use super::method::{Method, plan};
    let planned = |rows, cols, list, has_modulus| plan(&rectangle(rows, cols, list).residual, cols, has_modulus);
    assert_eq!(planned(40, 40, "domino", false), [Method::Determinant]);
    assert_eq!(planned(100_000, 12, "domino", true)[0], Method::ShortSweep);
    let trominoes = planned(24, 24, "L3", false);
    let pentominoes = planned(10, 6, "pentominoes:1", false);
    assert!(trominoes.contains(&Method::DenseSweep) && !trominoes.contains(&Method::ShortSearch));
    assert!(pentominoes.contains(&Method::ShortSearch) && !pentominoes.contains(&Method::DenseSweep));
}

#[test]
fn a_laid_piece_is_blocked_cells_when_counting_by_a_piece_with_a_mirror_twin() {
    let pieces = |list| crate::format::read_piece_list(list, Pieces::on_lattice(Lattice::Cube, Moves::All)).unwrap();
    let total_with = |post: [Cell; 3]| {
        let whole = Puzzle::new(Board::cuboid(3, 3, 3).unwrap(), pieces("tetracubes:0-2,I3:1"));
        let laid = whole.after_letters(&post.map(|cell| (cell, 'I'))).unwrap();
        let twin = laid.residual.pieces.iter().position(|piece| piece.name() == "A4").unwrap();
        let counts = laid.count_by_piece(twin, Equivalence::None, &Run::new()).unwrap();
        let blocked = Puzzle::new(laid.residual.board.clone(), pieces("tetracubes:0-2"));
        assert_eq!(counts, blocked.count_by_piece(twin, Equivalence::None, &Run::new()).unwrap());
        counts.into_iter().sum::<BigUint>()
    };
    assert_eq!(total_with([0, 1, 2].map(|row| Cell::new(row, 1))), 6236u32.into());
    assert_ne!(total_with([0, 1, 2].map(|col| Cell::new(0, col))), BigUint::ZERO);
}

/// The run is called off at its third look, so work that looks only after a whole pass would see it too late.
#[test]
fn the_passes_over_a_large_board_look_at_the_run() {
    static LOOKS: AtomicUsize = AtomicUsize::new(0);
    let run = || {
        LOOKS.store(0, Ordering::SeqCst);
        Run::new().cancel_when(|| LOOKS.fetch_add(1, Ordering::SeqCst) >= 2)
    };
    let puzzle = rectangle(100, 100, "domino");
    let cells = Vec::from_iter(puzzle.residual.board.cells());
    assert_eq!(puzzle.residual.regions(&run()).err(), Some(Stop::Cancelled));
    assert_eq!(crate::tiles::lattice::narrow_way(&cells, &puzzle.residual.pieces, &run()).err(), Some(Stop::Cancelled));
    assert_eq!(Chessboard::in_order(&puzzle.residual, &cells, &run()).err(), Some(Stop::Cancelled));
}
