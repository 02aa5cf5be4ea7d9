//! Recurrences, and counts by piece.

use std::ops::ControlFlow;

use num_bigint::{BigInt, BigUint};

use crate::engine::recurrence::{Fraction, Series};
use crate::format::read_piece_list;
use crate::run::Run;
use crate::testing::seeds;
use crate::tiles::count::wide::WideSweep;
use crate::tiles::lattice::Equivalence;
use crate::tiles::shape::Shape;
use crate::tiles::testing::*;
use crate::tiles::*;

fn series(strip: impl Fn(usize) -> Puzzle, axis: usize, [first, stride]: [usize; 2]) -> Series {
    let lines = strip(1).residual.pieces.ample_lines();
    Series { strip: strip(lines).residual.strip(axis, &Run::new()).unwrap(), first, stride }
}

/// The first terms of its series.
fn expanded(Fraction { numerator, denominator }: &Fraction, count: usize) -> Vec<BigInt> {
    let mut terms: Vec<BigInt> = Vec::new();
    for n in 0..count {
        let earlier: BigInt = denominator[1..].iter().zip(terms.iter().rev()).map(|(a, b)| a * b).sum();
        terms.push(numerator.get(n).cloned().unwrap_or_default() - earlier);
    }
    terms
}

#[test]
fn a_generating_function_gives_the_counts_on_every_lattice() {
    let mut endless = 0;
    for seed in seeds(240) {
        let drawn = random_lattice_puzzle(seed);
        let mut pieces = drawn.residual.pieces.clone();
        for piece in &mut pieces.kinds {
            piece.copies = Copies::UNLIMITED;
        }
        let lattice = pieces.lattice();
        let axis = seed as usize % if lattice.is_solid() { 3 } else { 2 };
        let wrap = (axis == 0 && !lattice.has_triangles() && seed % 4 == 0).then_some(Wrap::Cylinder);
        let strip = |length: usize| {
            let side = |other: usize| {
                if other == axis {
                    length
                } else if lattice == Lattice::Prism {
                    1
                } else if lattice.is_solid() {
                    1 + (other + 2 - axis) % 3
                } else {
                    2
                }
            };
            let layers = if lattice.is_solid() { side(2) } else { 1 };
            let board = Outline::parallelogram(lattice, side(0), side(1)).stacked(layers).board();
            Puzzle::new(board.unwrap_or(Outline::empty(lattice).board().unwrap()), pieces.clone())
                .gaps(drawn.residual.gaps)
                .wrapped(wrap)
                .unwrap()
        };
        let [first, stride] = [[0, 1], [0, 1], [1, 2]][seed as usize / 6 % 3];
        let fraction =
            series(strip, axis, [first, stride]).fraction(&Run::new().threads(1 + seed as usize % 2)).unwrap();
        let counts = (0..12).map(|n| BigInt::from(strip(first + stride * n).count(&Run::new()).unwrap().0));
        assert_eq!(expanded(&fraction, 12), Vec::from_iter(counts), "seed {seed}");
        endless += usize::from(fraction.denominator.len() > 1);
    }
    assert!(endless > 100, "{endless}");
}

#[test]
fn published_recurrences_have_their_order_and_growth() {
    for (width, list, order) in [(4, "domino", 4), (12, "domino", 64), (6, "L3", 11), (4, "tetrominoes", 35)] {
        let fraction = series(|length| rectangle(width, length, list), 1, [0, 1]).fraction(&Run::new()).unwrap();
        assert_eq!(fraction.denominator.len(), order + 1, "{list} on {width}");
    }
    let golden = series(|length| rectangle(2, length, "domino"), 1, [0, 1]).growth(&Run::new()).unwrap();
    let every_other = series(|length| rectangle(3, length, "L3"), 1, [0, 1]).growth(&Run::new()).unwrap();
    assert!((golden - 1.618_033_988_75).abs() < 1e-10 && (every_other - std::f64::consts::SQRT_2).abs() < 1e-10);
}

#[test]
fn a_long_run_of_zeros_does_not_pass_for_the_whole_series() {
    let long_bar = read_piece_list(&"X".repeat(100), Pieces::new(Moves::None)).unwrap();
    let strip = |length| Puzzle::new(Board::rectangle(1, length).unwrap(), long_bar.clone());
    let fraction = series(strip, 1, [0, 1]).fraction(&Run::new()).unwrap();
    assert_eq!((fraction.numerator.len(), fraction.denominator.len()), (1, 101));
}

#[test]
fn counts_by_piece_agree_with_brute_force() {
    for seed in seeds(900) {
        let puzzle = if seed % 2 == 0 { random_puzzle(seed) } else { random_lattice_puzzle(seed) };
        let kind = seed as usize / 2 % puzzle.residual.pieces.kinds.len();
        let is_of_kind = |cells: &&Vec<_>| {
            puzzle.residual.pieces.kind_of(&Shape::of_cells(puzzle.residual.board.space, cells).unwrap()) == Some(kind)
        };
        let mut expected = vec![BigUint::ZERO];
        for tiling in brute_force(&puzzle) {
            let copies = tiling.iter().filter(is_of_kind).count();
            expected.resize(expected.len().max(copies + 1), BigUint::ZERO);
            expected[copies] += 1u8;
        }
        let run = &Run::new();
        assert_eq!(puzzle.count_by_piece(kind, Equivalence::None, run).unwrap(), expected, "seed {seed}");
        if let Ok(classes) = puzzle.count_by_piece(kind, Equivalence::TurnsAndMirrorings, run) {
            let all = puzzle.count_with(Counting::new().up_to_symmetry(true), run).unwrap().0;
            assert_eq!((classes.len(), classes.iter().sum()), (expected.len(), all), "seed {seed}");
        }
    }
}

#[test]
fn the_dense_sweep_counts_by_piece_as_the_sparse_one_does() {
    let puzzle = rectangle(9, 8, "L3,O4,monomino:0-2");
    let sparse = puzzle.count_by_piece(1, Equivalence::None, &Run::new()).unwrap();
    let dense = WideSweep::tallying(&puzzle.residual, Some(1)).unwrap().count_by_copies(0, &Run::new()).unwrap();
    assert!(dense.starts_with(&sparse) && dense[sparse.len()..].iter().all(|count| *count == BigUint::ZERO));
}

#[test]
fn a_repeated_row_gives_the_counts_of_the_whole_strip() {
    for seed in seeds(150) {
        let random = &mut crate::run::Random::new(seed, 6);
        let drawn = if seed % 2 == 0 { random_puzzle(seed) } else { random_lattice_puzzle(seed) };
        let lattice = drawn.residual.board.lattice();
        let cols = random.between(1, 4);
        let wrap = random.percent(25).then_some(Wrap::Cylinder);
        let strip = |rows| {
            Puzzle::of(drawn.residual.on(Outline::parallelogram(lattice, rows, cols).board().unwrap())).wrapped(wrap)
        };
        let (Lattice::Square | Lattice::Hex, Ok(long)) = (lattice, strip(90)) else { continue };
        // A counter of gaps beside those of the pieces makes a long strip slow.
        if drawn.residual.gaps && !drawn.pieces().are_unlimited() {
            continue;
        }
        let mut terms = Vec::new();
        let row = strip(1).unwrap();
        row.count_by_any_height(1..=90, Counting::new(), &Run::new(), |_, count| keep(&mut terms, count)).unwrap();
        let mut of_the_whole = Vec::new();
        long.count_by_height(1..=90, Counting::new(), &Run::new(), |_, count| keep(&mut of_the_whole, count)).unwrap();
        assert_eq!(terms, of_the_whole, "seed {seed}");
        assert_eq!(terms[9], strip(10).unwrap().count(&Run::new()).unwrap(), "seed {seed}");
    }
}

/// The sweep looks ahead only when it has many states, and the board's last row then shuts in cells of the row above.
#[test]
fn every_term_of_a_sequence_with_many_states_is_that_boards_own_count() {
    for (rows, cols, pieces) in [(11, 4, "pentominoes:0-1"), (17, 8, "L4"), (13, 6, "L3:0-12,T4"), (11, 5, "L5,P5:0-5")]
    {
        let mut terms = Vec::new();
        let whole = rectangle(rows, cols, pieces);
        whole.count_by_height(1..=rows, Counting::new(), &Run::new(), |_, count| keep(&mut terms, count)).unwrap();
        for height in rows - 3..=rows {
            let own = rectangle(height, cols, pieces).count(&Run::new()).unwrap();
            assert_eq!(terms[height - 1], own, "{height} x {cols} by {pieces}");
        }
    }
}

#[test]
fn a_long_sequence_takes_no_more_memory_than_a_short_one() {
    let counting = Counting::new().modulo(std::num::NonZeroU64::new(1000).unwrap());
    let run = Run::new().memory_limit(100_000);
    let mut fibonacci = [1, 1];
    let mut last = 0;
    let sink = |rows, count: crate::Count| {
        assert_eq!(count.to_u128(), Some(fibonacci[1]), "{rows} rows");
        fibonacci = [fibonacci[1], (fibonacci[0] + fibonacci[1]) % 1000];
        last = rows;
        if rows < 20_000 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    rectangle(1, 2, "domino").count_by_any_height(1..=100_000_000, counting, &run, sink).unwrap();
    assert_eq!(last, 20_000);
}
