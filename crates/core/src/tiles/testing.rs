//! Random puzzles and brute force, which the tiles' tests share.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use crate::format::read_piece_list;
use crate::grid::{Cell, Grid, Symmetry};
use crate::run::Random;
use crate::tiles::lattice::{Motion, Space, Spot, minus, plus};
use crate::tiles::shape::Shape;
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

/// A small puzzle on any lattice, perhaps with optional cells, whose pieces are grown at random.
pub(super) fn random_lattice_puzzle(seed: u64) -> Puzzle {
    let random = &mut Random::new(seed, 7);
    let lattice = random.pick(&Lattice::ALL);
    let mut board = match (lattice, random.below(4)) {
        (Lattice::Cube, _) => Board::cuboid(random.between(1, 2), random.between(2, 3), 2),
        (Lattice::Prism, 0) => Outline::hexagon(lattice, 1).stacked(2).board(),
        (Lattice::Prism, 1) => Outline::triangle(lattice, 2).stacked(random.between(1, 3)).board(),
        (Lattice::Prism, _) => Outline::parallelogram(lattice, 1, random.between(1, 3)).stacked(2).board(),
        (Lattice::Sphere, 0) => Outline::pyramid(2).board(),
        (Lattice::Sphere, 1) => Outline::tetrahedron(random.between(2, 3)).board(),
        (Lattice::Sphere, _) => Outline::parallelogram(lattice, 2, 2).stacked(2).board(),
        (Lattice::Hex, 0) => Outline::hexagon(lattice, 2).board(),
        (Lattice::Triangle, 0) => Outline::hexagon(lattice, 1).board(),
        (Lattice::Hex | Lattice::Triangle, 1) => Outline::triangle(lattice, random.between(2, 4)).board(),
        (Lattice::Triangle, _) => Outline::parallelogram(lattice, random.between(1, 3), 2).board(),
        _ => Outline::parallelogram(lattice, random.between(2, 3), random.between(2, 4)).board(),
    }
    .unwrap();
    let [holes, optional] = random.pick(&[[0, 0], [0, 0], [12, 0], [0, 25], [10, 30]]);
    for cell in Vec::from_iter(board.cells()) {
        board.free[cell] = !random.percent(holes);
        board.optional.extend((board.free[cell] && random.percent(optional)).then_some(cell));
    }
    let mut pieces = Pieces::on_lattice(lattice, random.pick(&[Moves::All, Moves::All, Moves::Rotate, Moves::None]));
    let is_a_set = random.percent(40);
    for number in 0..random.between(1, 3) + 2 * usize::from(is_a_set) {
        let few = [Copies::exactly(1), Copies::between(0, 1).unwrap(), Copies::between(0, 2).unwrap()];
        let copies = if is_a_set || random.percent(30) { random.pick(&few) } else { Copies::UNLIMITED };
        pieces = pieces.with_shape(&format!("p{number}"), random_shape(lattice, random), copies).unwrap();
    }
    let gaps = board.area() < 10 && random.percent(20);
    Puzzle::new(board, pieces).gaps(gaps)
}

fn random_shape(lattice: Lattice, random: &mut Random) -> Shape {
    let mut spots = vec![[0, random.below(2) as i64, 0]];
    for _ in 0..random.pick(&[0, 1, 1, 2, 2, 3, 4]) {
        let from = random.pick(&spots);
        spots.push(plus(from, random.pick(lattice.steps(from))));
    }
    if spots.len() > 2 && random.percent(10) {
        spots.remove(1);
    }
    Shape::new(lattice, spots).unwrap()
}

/// The least of the forms that `motions` give to a tiling together with its board. It knows nothing of [`Puzzle::symmetries`].
pub(super) fn class_of(tiling: &Plain, puzzle: &Puzzle, motions: &[Motion]) -> impl Ord + use<> {
    let space: Space = puzzle.residual.board.space;
    let cells = Vec::from_iter(puzzle.residual.board.cells());
    let form = |&motion: &Motion| {
        let point = |cell: &Cell| motion.apply(space.lattice.point_of(space.spot(*cell)));
        let origin = cells.iter().map(point).min().unwrap_or_default();
        let moved = |cells: &[Cell]| BTreeSet::from_iter(cells.iter().map(|cell| minus(point(cell), origin)));
        // A lone triangle's point does not tell which way it points.
        let pointing = cells.iter().min_by_key(|cell| point(cell)).map(|cell| {
            space.lattice.has_triangles() && space.lattice.allows_shift(space.lattice.spot_at(point(cell)))
        });
        (
            (pointing, moved(&cells), moved(if puzzle.residual.gaps { &[] } else { &puzzle.residual.board.optional })),
            BTreeSet::from_iter(tiling.iter().map(|piece| moved(piece))),
        )
    };
    let (board, _) = form(&Motion::IDENTITY);
    motions.iter().map(form).filter(|(moved_board, _)| *moved_board == board).min()
}

/// Every set of cells that some piece lies on or wraps onto, with the first piece that does.
pub(super) fn places(puzzle: &Puzzle) -> BTreeMap<Vec<Cell>, usize> {
    let board = &puzzle.residual.board;
    let space = board.space.opened();
    let [rows, cols, _] = space.size(&board.free).map(|length| length as i64);
    let wrapped = |[row, col, layer]: Spot| match board.space.wrap {
        Some(Wrap::Torus) => [row.rem_euclid(rows), col.rem_euclid(cols), layer],
        Some(_) => [row, col.rem_euclid(cols), layer],
        None => [row, col, layer],
    };
    let mut places = BTreeMap::new();
    for (kind, shape) in
        puzzle.residual.pieces.shapes().filter(|&(kind, _)| puzzle.residual.pieces.kinds[kind].copies.max != Some(0))
    {
        for cell in board.cells() {
            let shift = minus(space.spot(cell), shape.space().spot(shape.cells[0]));
            let cells = shape.spots().filter_map(|spot| space.cell(&board.free, wrapped(plus(spot, shift))));
            let cells = BTreeSet::from_iter(cells.filter(|&cell| board.is_free(cell)));
            if cells.len() == shape.cells.len() && space.lattice.allows_shift(shift) {
                places.entry(Vec::from_iter(cells)).or_insert(kind);
            }
        }
    }
    places
}

pub(super) fn brute_force(puzzle: &Puzzle) -> Vec<Plain> {
    struct Search<'a> {
        puzzle: &'a Puzzle,
        places: &'a BTreeMap<Vec<Cell>, usize>,
        used: Vec<usize>,
        laid: Vec<Vec<Cell>>,
        found: Vec<Plain>,
    }
    fn extend(search: &mut Search, bare: &[Cell]) {
        let pieces = &search.puzzle.residual.pieces;
        let Some(&first) = bare.first() else {
            let is_supplied = pieces.iter().zip(&search.used).all(|(piece, used)| *used >= piece.copies.min);
            return search.found.extend(is_supplied.then(|| search.laid.iter().cloned().collect()));
        };
        if search.puzzle.residual.may_leave(first) {
            extend(search, &bare[1..]);
        }
        for (cells, &kind) in search.places.range(vec![first]..).take_while(|(cells, _)| cells[0] == first) {
            if cells.iter().all(|cell| bare.contains(cell)) && pieces.kinds[kind].copies.max != Some(search.used[kind])
            {
                let rest: Vec<Cell> = bare.iter().copied().filter(|cell| !cells.contains(cell)).collect();
                search.used[kind] += 1;
                search.laid.push(cells.clone());
                extend(search, &rest);
                search.laid.pop();
                search.used[kind] -= 1;
            }
        }
    }
    let places = &places(puzzle);
    let mut search = Search {
        puzzle,
        places,
        used: vec![0; puzzle.residual.pieces.kinds.len()],
        laid: Vec::new(),
        found: Vec::new(),
    };
    extend(&mut search, &Vec::from_iter(puzzle.residual.board.cells()));
    search.found
}

pub(super) fn keep<T>(list: &mut Vec<T>, item: T) -> ControlFlow<()> {
    list.push(item);
    ControlFlow::Continue(())
}

pub(super) fn plain(tiling: &Tiling) -> Plain {
    tiling.pieces().map(|piece| piece.cells().to_vec()).collect()
}

/// Holds the tilings that were `drawn` to a chi-square test.
pub(super) fn assert_uniform(drawn: Vec<Plain>, all: &BTreeSet<Plain>, seed: u64) {
    let kinds = all.len() as f64;
    let expected = drawn.len() as f64 / kinds;
    let mut tally = BTreeMap::new();
    for tiling in drawn {
        *tally.entry(tiling).or_insert(0.0) += 1.0;
    }
    let chi_square: f64 = tally.values().map(|seen: &f64| (seen - expected).powi(2) / expected).sum();
    assert!(tally.keys().eq(all), "seed {seed}");
    assert!(chi_square < kinds + 6.0 * (2.0 * kinds).sqrt(), "seed {seed}: chi-square {chi_square} over {kinds}");
}
