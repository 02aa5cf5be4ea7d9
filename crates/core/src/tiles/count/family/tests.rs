use std::num::NonZeroU64;

use num_bigint::BigUint;

use super::polyominoes::Polyominoes;
use crate::format::read_piece_list_in;
use crate::grid::Cell;
use crate::run::{Error, Random, Run, Stop};
use crate::testing::seeds;
use crate::tiles::count::attempt::Attempt;
use crate::tiles::count::method::Method;
use crate::tiles::family::{Family, Room, Scope};
use crate::tiles::testing::*;
use crate::tiles::*;

const MODULI: [u64; 6] = [1, 6, 1_000_000_007, 1 << 31, (1 << 31) + 1, u64::MAX];

fn listed(board: Board, list: &str, moves: Moves) -> Puzzle {
    let scope = Scope { room: Room::Board(&board), ..Scope::default() };
    let pieces = read_piece_list_in(scope, list, Pieces::new(moves)).unwrap();
    Puzzle::new(board, pieces)
}

fn unlisted(board: Board, family: Family) -> Puzzle {
    Puzzle::new(board, Pieces::unlisted(family, Moves::All))
}

fn count_by(method: Method, puzzle: &Puzzle, modulus: Option<u64>, run: &Run) -> BigUint {
    let count = Attempt::new(&puzzle.residual, modulus.map(u128::from), run).unwrap().count_by(&[method]).unwrap();
    modulus.map_or(count.clone(), |modulus| count % modulus)
}

/// It is the same upside down half of the time.
fn board_with_holes(random: &mut Random, rows: usize, cols: usize) -> Board {
    let chance = random.pick(&[0, 5, 15]);
    let is_symmetric = random.percent(50);
    let all = Board::from_fn(rows, cols, |_| !random.percent(chance)).unwrap();
    let row_of = |cell: Cell| if is_symmetric { cell.row().min(rows - 1 - cell.row()) } else { cell.row() };
    Board::from_fn(rows, cols, |cell| all.is_free(Cell::new(row_of(cell), cell.col()))).unwrap()
}

#[test]
fn squares_and_rectangles_agree_with_the_general_sweep_and_brute_force() {
    for seed in seeds(120) {
        let random = &mut Random::new(seed, 0);
        let (family, longest) = random.pick(&[(Family::Squares, 8), (Family::Rectangles, 5)]);
        let [rows, cols] = [(); 2].map(|()| random.between(1, longest));
        let board = board_with_holes(random, rows, cols);
        let puzzle = listed(board.clone(), &family.name(), random.pick(&[Moves::All, Moves::Rotate, Moves::None]));
        let run = &Run::new().threads(random.between(1, 2));
        let modulus = random.percent(50).then(|| random.pick(&MODULI));
        let wanted = count_by(Method::SparseSweep, &puzzle, modulus, run);
        assert_eq!(count_by(Method::Family(family), &puzzle, modulus, run), wanted, "seed {seed}");
        let counting = Counting { modulus: modulus.and_then(NonZeroU64::new), ..Counting::new() };
        assert_eq!(puzzle.count_with(counting, run).unwrap().0, wanted, "seed {seed}");
        assert_eq!(unlisted(board, family).count_with(counting, run).unwrap().0, wanted, "seed {seed}");
        if modulus.is_none() && wanted < BigUint::from(2000u32) {
            assert_eq!(BigUint::from(brute_force(&puzzle).len()), wanted, "seed {seed}");
        }
    }
}

#[test]
fn polyominoes_agree_with_the_general_sweep() {
    let mut tiled = 0;
    for seed in seeds(60) {
        let random = &mut Random::new(seed, 0);
        let size = random.pick(&[2, 3, 4, 5, 5, 6, 6, 7, 8]);
        let [rows, cols] = [random.between(3, 5), random.between(2, if size < 7 { 5 } else { 4 })];
        let mut board = board_with_holes(random, rows, cols);
        for cell in Vec::from_iter(board.cells().take(board.area() % size)) {
            board.free[cell] = false;
        }
        let puzzle = listed(board, &format!("{size}-ominoes"), Moves::All);
        assert_eq!(puzzle.residual.family(), Some(Family::Polyominoes(size)));
        let run = &Run::new().threads(random.between(1, 2));
        let modulus = random.percent(30).then(|| random.pick(&MODULI));
        let wanted = count_by(Method::SparseSweep, &puzzle, modulus, run);
        if Polyominoes::new(&puzzle.board().free, size).is_some() {
            let method = Method::Family(Family::Polyominoes(size));
            assert_eq!(count_by(method, &puzzle, modulus, run), wanted, "seed {seed}");
            tiled += usize::from(wanted > BigUint::from(1u8));
        }
    }
    assert!(tiled > 10);
}

#[test]
fn a_piece_that_goes_round_a_hole_counts_once() {
    let ring = Board::from_fn(3, 3, |cell| cell != Cell::new(1, 1)).unwrap();
    assert_eq!(listed(ring, "8-ominoes", Moves::All).count(&Run::new()).unwrap().to_string(), "1");
}

#[test]
fn published_counts_of_families_are_reproduced() {
    let run = &Run::new().threads(2);
    let square = |side| Board::rectangle(side, side).unwrap();
    let count = |puzzle: Puzzle| puzzle.count(run).unwrap().to_string();
    // OEIS A182275, A045846 and A172477.
    assert_eq!(count(unlisted(square(12), Family::Rectangles)), "59647666241586874002530830848160043213559146735474");
    assert_eq!(count(unlisted(square(16), Family::Squares)), "408199838581532754602910469192704");
    assert_eq!(count(listed(square(6), "hexominoes", Moves::All)), "451206");
}

/// These are too wide for the general sweep, and wide enough for the tables and the blocks of the dense ones.
#[test]
fn a_wide_board_and_its_mirror_image_have_one_count() {
    for (family, cols) in [(Family::Squares, 15), (Family::Rectangles, 14)] {
        let random = &mut Random::new(crate::testing::seeds(1).start, 0);
        let board = Board::from_fn(cols + 1, cols, |_| !random.percent(2)).unwrap();
        let turned = Board::from_fn(cols + 1, cols, |cell| board.is_free(Cell::new(cell.row(), cols - 1 - cell.col())));
        let count =
            |board| count_by(Method::Family(family), &unlisted(board, family), Some(1_000_000_007), &Run::new());
        assert_eq!(count(board.clone()), count(turned.unwrap()));
    }
}

#[test]
fn a_count_past_one_word_is_made_in_passes() {
    let puzzle = listed(Board::rectangle(75, 3).unwrap(), "pentominoes", Moves::All);
    let wanted = count_by(Method::SparseSweep, &puzzle, None, &Run::new());
    assert!(wanted.bits() > 64);
    assert_eq!(count_by(Method::Family(Family::Polyominoes(5)), &puzzle, None, &Run::new()), wanted);
}

#[test]
fn only_a_whole_family_is_taken_for_one() {
    let family_of = |side, list| listed(Board::rectangle(side, side).unwrap(), list, Moves::All).residual.family();
    assert_eq!(family_of(3, "monomino,O4,XXX/XXX/XXX"), Some(Family::Squares));
    assert_eq!(family_of(2, "monomino,domino,O4,I5"), Some(Family::Rectangles));
    for list in ["monomino,O4", "squares,domino", "rectangles,-1x1", "rectangles,L3", "squares:0-1", "pentominoes,-X5"]
    {
        assert_eq!(family_of(3, list), None, "{list}");
    }
}

#[test]
fn a_family_that_cannot_fit_says_so_at_once() {
    for family in [Family::Squares, Family::Rectangles] {
        let puzzle = unlisted(Board::rectangle(200, 200).unwrap(), family);
        let stop = puzzle.count(&Run::new().memory_limit(1 << 30)).unwrap_err();
        assert!(matches!(stop, Error::Stopped(Stop::Memory { widest: Some(20..=30), .. })), "{stop:?}");
        assert!(matches!(puzzle.find(&Run::new()), Err(Error::Input(_))));
    }
}

#[test]
fn wrapped_dominoes_agree_with_the_general_sweep() {
    let mut tiled = 0;
    for seed in seeds(200) {
        let random = &mut Random::new(seed, 0);
        let [rows, cols] = [random.between(3, 6), random.between(3, 7)];
        let mut board = board_with_holes(random, rows, cols);
        let lattice = if rows % 2 + cols % 2 == 0 && random.percent(40) { Lattice::Triangle } else { Lattice::Square };
        board.space.lattice = lattice;
        let pieces = crate::format::read_piece_list("domino", Pieces::on_lattice(lattice, Moves::All)).unwrap();
        let puzzle = Puzzle::new(board, pieces).wrapped(Some(random.pick(&[Wrap::Cylinder, Wrap::Torus]))).unwrap();
        assert!(puzzle.residual.has_pfaffian());
        let modulus = random.percent(50).then(|| random.pick(&[6, 41, 1_000_000_007]));
        let wanted = count_by(Method::SparseSweep, &puzzle, modulus, &Run::new());
        assert_eq!(count_by(Method::Pfaffian, &puzzle, modulus, &Run::new()), wanted, "seed {seed}");
        tiled += usize::from(wanted != BigUint::ZERO);
    }
    assert!(tiled > 50);
}
