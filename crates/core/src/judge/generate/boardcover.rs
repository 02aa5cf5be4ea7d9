//! Boards for L-trominoes.

use super::{Edge, Size, any_cell, turned};
use crate::grid::{Cell, Grid};
use crate::judge::{Cases, MOST_CASES, MOST_FREE_CELLS};
use crate::run::Random;

const FREE: u8 = b'.';
const BLOCKED: u8 = b'#';
const MOST_PIECES: usize = MOST_FREE_CELLS / 3;

/// The shorter `side` is beside the `longest` that is allowed, the fewer cases there are.
pub(super) fn random(side: usize, longest: usize, random: &mut Random) -> Cases {
    let cases = random.between(1, MOST_CASES * side / longest);
    (0..cases).map(|_| nearly_tileable(side, random)).collect()
}

pub(super) fn hard(random: &mut Random) -> Cases {
    (0..MOST_CASES).map(|_| nearly_a_rectangle(random)).collect()
}

pub(super) fn edge(edge: Edge, size: Size, random: &mut Random) -> Cases {
    let is_in_far_corner = |cell: Cell| cell.row() >= 18 && cell.col() >= 2;
    match edge {
        Edge::Smallest | Edge::Blank => vec![size.filled(BLOCKED)],
        Edge::Full => vec![Grid::filled(5, 10, FREE), Grid::filled(6, 8, FREE), Grid::filled(16, 3, FREE)],
        Edge::Busy => (0..MOST_CASES).map(|_| tileable(size, MOST_PIECES, 1, random)).collect(),
        Edge::Huddled => (0..MOST_CASES).map(|_| tileable(size, MOST_PIECES, 30, random)).collect(),
        Edge::Largest => vec![size.drawn(|cell| if is_in_far_corner(cell) { FREE } else { BLOCKED })],
        _ => vec![size.filled(FREE)],
    }
}

/// A board that has a tiling, now and then with a cell or two flipped.
fn nearly_tileable(side: usize, random: &mut Random) -> Grid<u8> {
    let size = Size { rows: random.between(1, side), cols: random.between(1, side) };
    let pieces = random.between(1, MOST_PIECES);
    let mut board = tileable(size, pieces, 4, random);
    for _ in 0..random.pick(&[0, 0, 0, 1, 2]) {
        let cell = any_cell(&board, random);
        board[cell] = if board[cell] == FREE { BLOCKED } else { FREE };
    }
    board
}

/// Frees up to `pieces` L-trominoes. Each is the nearest to a centre of `tries` random ones, so one try scatters them
/// and many huddle them.
fn tileable(size: Size, pieces: usize, tries: usize, random: &mut Random) -> Grid<u8> {
    let mut board = size.filled(BLOCKED);
    let centre = any_cell(&board, random);
    let distance =
        |&[corner, ..]: &[Cell; 3]| corner.row().abs_diff(centre.row()) + corner.col().abs_diff(centre.col());
    let mut corners: Vec<Cell> = Vec::new();
    for _ in 0..pieces {
        let attempts = (0..100).filter_map(|_| {
            let is_anywhere = corners.is_empty() || tries == 1;
            let near = if is_anywhere { any_cell(&board, random) } else { random.pick(&corners) };
            blocked_tromino_near(&board, near, random)
        });
        let Some(tromino) = attempts.take(tries).min_by_key(distance) else { continue };
        for cell in tromino {
            board[cell] = FREE;
        }
        corners.push(tromino[0]);
    }
    board
}

/// A random tromino, with its corner first, if it lies on blocked cells.
fn blocked_tromino_near(board: &Grid<u8>, near: Cell, random: &mut Random) -> Option<[Cell; 3]> {
    let down = random.pick(&[-1, 1]);
    let across = random.pick(&[-1, 1]);
    let offset = (random.between(0, 4) as i64 - 2, random.between(0, 4) as i64 - 2);
    let corner = board.shifted(near, offset)?;
    let tromino = [corner, board.shifted(corner, (down, 0))?, board.shifted(corner, (0, across))?];
    tromino.iter().all(|&cell| board[cell] == BLOCKED).then_some(tromino)
}

/// 48 free cells in reading order within a few columns, which is where the tilings are most numerous.
fn nearly_a_rectangle(random: &mut Random) -> Grid<u8> {
    const AREA: usize = 3 * MOST_PIECES;
    let width = random.pick(&[5, 6, 6, 7, 8]);
    let top = random.between(0, 10);
    let left = random.between(0, 12);
    let skipped = random.below(3).min(10 * width - AREA);
    let mut board = Size::square(20).filled(BLOCKED);
    for place in skipped..skipped + AREA {
        board[Cell::new(top + place / width, left + place % width)] = FREE;
    }
    turned(&board, random)
}
