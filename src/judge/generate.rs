//! Valid inputs from a seed. No solver is involved, so a seed keeps its meaning when the solvers change.

use super::{Cases, MOST_CAMERAS, MOST_CASES, MOST_FREE_CELLS, Problem};
use crate::grid::{Cell, Direction, Grid, Symmetry};
use crate::run::Random;
use crate::towers::shots_of;

/// What an input is meant to test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Kind {
    /// Any size and density.
    Random,
    /// The smallest, the largest, empty and full inputs, in turn as the seed goes up.
    Edge,
    /// Long chains of forced towers, eight cameras that share lines, and boards with many tilings.
    Hard,
}

/// How many shapes of edge input there are for each problem.
pub(super) const EDGES: u64 = 10;

impl Kind {
    /// The kind of a mixed set's test with this number, from 0: every edge case, and then random and hard ones in turn.
    pub(crate) fn in_a_mixed_set(test: u64) -> Self {
        match test.checked_sub(EDGES) {
            None => Self::Edge,
            Some(later) if later % 4 < 2 => Self::Random,
            Some(_) => Self::Hard,
        }
    }
}

impl Problem {
    /// A valid input.
    pub(crate) fn generate(self, kind: Kind, seed: u64) -> String {
        self.write(&self.generated(kind, seed, self.longest_side()))
    }

    /// A random input has no side longer than `side`.
    pub(super) fn generated(self, kind: Kind, seed: u64, side: usize) -> Cases {
        let random = &mut Random::new(seed, kind as u64);
        let (rows, cols, longest) = (random.between(1, side), random.between(1, side), self.longest_side());
        let edge_size = [
            (1, 1),
            (longest, longest),
            (longest, longest),
            (longest, longest),
            (1, longest),
            (longest, 1),
            (1, 1),
            (longest, longest),
            (2, 2),
            (longest, longest),
        ];
        let (edge, (edge_rows, edge_cols)) = (seed % EDGES, edge_size[(seed % EDGES) as usize]);
        let filled = |symbol: u8| Grid::filled(edge_rows, edge_cols, symbol);
        match (self, kind) {
            (Self::Towers, Kind::Random) => vec![planted(
                rows,
                cols,
                [random.pick(&[0, 10, 25]), random.pick(&[10, 25, 50]), random.pick(&[30, 70, 100])],
                false,
                random,
            )],
            (Self::Towers, Kind::Hard) if seed.is_multiple_of(2) => vec![staircases(longest, random)],
            (Self::Towers, Kind::Hard) => {
                vec![planted(longest, longest, [random.pick(&[3, 10, 20]), 30, 90], true, random)]
            }
            (Self::Towers, Kind::Edge) => vec![match edge {
                0 => filled(b'T'),
                1 | 6 => filled(b'.'),
                2 => filled(b'#'),
                3 => Grid::from_fn(longest, longest, |cell| if cell.row() == cell.col() { b'T' } else { b'n' }),
                7 => Grid::from_fn(longest, longest, |cell| {
                    if cell.row() % 3 == 2 || cell.col() % 3 == 2 { b'#' } else { b'T' }
                }),
                _ => planted(edge_rows, edge_cols, [10, 60, 100], false, random),
            }],
            (Self::Cctv, Kind::Random) => {
                let cameras = random.between(0, MOST_CAMERAS.min((rows * cols).div_ceil(2)));
                vec![office(rows, cols, random.pick(&[0, 10, 30]), cameras, b"12345", random)]
            }
            (Self::Cctv, Kind::Hard) => vec![misleading_office(longest, random)],
            (Self::Cctv, Kind::Edge) => vec![match edge {
                0 | 1 => filled(b'0'),
                2 => filled(b'6'),
                3 => office(longest, longest, 0, MOST_CAMERAS, b"1", random),
                6 => filled(random.pick(b"123456")),
                7 => office(longest, longest, 0, MOST_CAMERAS, b"45", random),
                _ => office(
                    edge_rows,
                    edge_cols,
                    20,
                    random.between(1, MOST_CAMERAS.min(edge_rows * edge_cols)),
                    b"12345",
                    random,
                ),
            }],
            (Self::Boardcover, Kind::Random) => {
                let board = |random: &mut Random| {
                    let mut board = grown(
                        random.between(1, side),
                        random.between(1, side),
                        random.between(1, MOST_FREE_CELLS / 3),
                        4,
                        random,
                    );
                    for _ in 0..random.pick(&[0, 0, 0, 1, 2]) {
                        let place = random.below(board.values().len());
                        board.values_mut()[place] ^= b'.' ^ b'#';
                    }
                    board
                };
                (0..random.between(1, MOST_CASES * side / longest)).map(|_| board(random)).collect()
            }
            (Self::Boardcover, Kind::Hard) => (0..MOST_CASES).map(|_| compact(random)).collect(),
            (Self::Boardcover, Kind::Edge) => {
                match edge {
                    0 | 1 => vec![filled(b'#')],
                    2 => vec![Grid::filled(5, 10, b'.'), Grid::filled(6, 8, b'.'), Grid::filled(16, 3, b'.')],
                    3 | 7 => (0..MOST_CASES)
                        .map(|_| grown(longest, longest, MOST_FREE_CELLS / 3, if edge == 3 { 1 } else { 30 }, random))
                        .collect(),
                    9 => vec![Grid::from_fn(longest, longest, |cell| {
                        if cell.row() >= 18 && cell.col() >= 2 { b'.' } else { b'#' }
                    })],
                    _ => vec![filled(b'.')],
                }
            }
        }
    }
}

fn any_cell<T: Copy>(grid: &Grid<T>, random: &mut Random) -> Cell {
    grid.cell_at(random.below(grid.values().len()))
}

fn turned(grid: &Grid<u8>, random: &mut Random) -> Grid<u8> {
    grid.transformed(random.pick(&Symmetry::all().collect::<Vec<_>>()))
}

/// Aims towers safely first, and then puts clones in their way. The percentages are of walls, of cells tried
/// for a tower, and of hit cells that get a clone. With `needs_choice`, two towers could hit each clone.
fn planted(
    rows: usize,
    cols: usize,
    [walls, towers, clones]: [usize; 3],
    needs_choice: bool,
    random: &mut Random,
) -> Grid<u8> {
    let mut map = Grid::from_fn(rows, cols, |_| if random.percent(walls) { b'#' } else { b'.' });
    let mut is_hit = map.map(|_| false);
    let open = |map: &Grid<u8>, from: Cell, direction| {
        map.ray(from, direction).take_while(|&cell| map[cell] != b'#').collect::<Vec<_>>()
    };
    let towers_seen = |map: &Grid<u8>, from: Cell, ways: &[_]| {
        ways.iter().filter(|&&way| open(map, from, way).iter().any(|&cell| map[cell] == b'T')).count()
    };
    for _ in 0..(rows * cols * towers).div_ceil(100) {
        let (tower, shots) = (any_cell(&map, random), shots_of(random.pick(b"1234")).expect("the digit is a tower's"));
        let must_be_clear = if needs_choice { &Direction::ALL[..] } else { &shots };
        if map[tower] == b'.' && !is_hit[tower] && towers_seen(&map, tower, must_be_clear) == 0 {
            map[tower] = b'T';
            shots.into_iter().flat_map(|direction| open(&map, tower, direction)).for_each(|cell| is_hit[cell] = true);
        }
    }
    for cell in is_hit.find(|is_hit| is_hit) {
        if random.percent(clones) && (!needs_choice || towers_seen(&map, cell, &Direction::ALL) == 2) {
            map[cell] = b'n';
        }
    }
    map
}

/// Diagonals of towers with a clone on each side of each step. Two chains of implications run along each
/// diagonal, and one more clone, at either end, decides the whole of each chain.
fn staircases(side: usize, random: &mut Random) -> Grid<u8> {
    let mut map = Grid::filled(side, side, b'#');
    for (top, left) in (1..side - 3).step_by(4).flat_map(|start| [(1, start), (start, 1)]).skip(1) {
        let last = side - 2 - top.max(left);
        let at = |step: usize, down: usize, across: usize| Cell::new(top + step + down - 1, left + step + across - 1);
        for step in 0..=last {
            map[at(step, 1, 1)] = b'T';
            if step < last {
                (map[at(step, 1, 2)], map[at(step, 2, 1)]) = (b'n', b'n');
            }
        }
        for chain in 0..2 {
            let (starts_level, ends_level) = (usize::from(chain == 0), usize::from(last % 2 == chain));
            map[if random.percent(50) {
                at(0, starts_level, 1 - starts_level)
            } else {
                at(last, 2 - ends_level, 1 + ends_level)
            }] = b'n';
        }
    }
    turned(&map, random)
}

fn office(rows: usize, cols: usize, walls: usize, cameras: usize, types: &[u8], random: &mut Random) -> Grid<u8> {
    let mut map = Grid::from_fn(rows, cols, |_| if random.percent(walls) { b'6' } else { b'0' });
    (0..cameras).for_each(|place| map.values_mut()[place] = random.pick(types));
    random.shuffle(map.values_mut());
    map
}

/// A crowded office in which turning each camera in order to see the most is not best.
fn misleading_office(side: usize, random: &mut Random) -> Grid<u8> {
    let is_misleading = |map: &Grid<u8>| {
        let cells = |cells: &mut dyn Iterator<Item = Cell>| cells.fold(0u64, |set, cell| set | 1 << map.index_of(cell));
        let views = |from: Cell| {
            let looks: &[usize] = [&[0][..], &[0, 2], &[0, 1], &[0, 1, 2]][usize::from(map[from] - b'1')];
            let ray = |way: usize| map.ray(from, Direction::ALL[way % 4]).take_while(|&cell| map[cell] != b'6');
            [0, 1, 2, 3].map(|turn| cells(&mut looks.iter().flat_map(|look| ray(look + turn))))
        };
        let mut greedy = cells(&mut map.find(|symbol| symbol == b'0'));
        let mut all = vec![greedy];
        for views in map.find(|symbol| (b'1'..=b'4').contains(&symbol)).map(views) {
            greedy =
                views.map(|view| greedy & !view).into_iter().min_by_key(|blind| blind.count_ones()).unwrap_or(greedy);
            all = all.iter().flat_map(|blind| views.map(|view| blind & !view)).collect();
        }
        all.iter().any(|blind| blind.count_ones() < greedy.count_ones())
    };
    std::iter::repeat_with(|| crowded_office(side, random)).find(is_misleading).expect("the offices never run out")
}

/// Eight cameras that turn, on a few shared rows and columns.
fn crowded_office(side: usize, random: &mut Random) -> Grid<u8> {
    let mut map = office(side, side, random.pick(&[0, 4, 8]), 0, b"", random);
    let [rows, cols] = [(); 2].map(|()| {
        let mut lines: Vec<usize> = (0..side).collect();
        random.shuffle(&mut lines);
        lines
    });
    let mut crossings: Vec<Cell> = (0..25).map(|index| Cell::new(rows[index / 5], cols[index % 5])).collect();
    random.shuffle(&mut crossings);
    crossings[..MOST_CAMERAS].iter().for_each(|&cell| map[cell] = random.pick(b"1122334"));
    map
}

/// Frees up to `pieces` L-trominoes, each the nearest to the first of `tries` random ones, so there is a tiling.
fn grown(rows: usize, cols: usize, pieces: usize, tries: usize, random: &mut Random) -> Grid<u8> {
    let mut board = Grid::filled(rows, cols, b'#');
    let centre = any_cell(&board, random);
    let mut corners: Vec<Cell> = Vec::new();
    for _ in 0..pieces {
        let mut tromino = |_| {
            let (near, step) = (
                if corners.is_empty() || tries == 1 { any_cell(&board, random) } else { random.pick(&corners) },
                [(); 2].map(|()| random.pick(&[-1, 1])),
            );
            let corner = board.shifted(near, (random.between(0, 4) as i64 - 2, random.between(0, 4) as i64 - 2))?;
            let cells = [corner, board.shifted(corner, (step[0], 0))?, board.shifted(corner, (0, step[1]))?];
            cells.iter().all(|&cell| board[cell] == b'#').then_some(cells)
        };
        let distance = |cells: &[Cell; 3]| centre.offset_to(cells[0]).0.abs() + centre.offset_to(cells[0]).1.abs();
        if let Some(cells) = (0..100).filter_map(&mut tromino).take(tries).min_by_key(distance) {
            cells.iter().for_each(|&cell| board[cell] = b'.');
            corners.push(cells[0]);
        }
    }
    board
}

/// 48 free cells that are nearly a rectangle, which is where the tilings are most numerous.
fn compact(random: &mut Random) -> Grid<u8> {
    let (width, top, left) = (random.pick(&[5, 6, 6, 7, 8]), random.between(0, 10), random.between(0, 12));
    let skipped = random.below(3).min(10 * width - 48);
    let is_free = |cell: Cell| {
        let place = cell.row().checked_sub(top).zip(cell.col().checked_sub(left).filter(|&col| col < width));
        place.is_some_and(|(row, col)| (skipped..skipped + 48).contains(&(row * width + col)))
    };
    turned(&Grid::from_fn(20, 20, |cell| if is_free(cell) { b'.' } else { b'#' }), random)
}
