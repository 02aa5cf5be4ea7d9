//! Plausible wrong solutions, each a right one with a single bug.

use std::collections::BTreeSet;

use super::*;
use crate::grid::{Cell, Direction};
use crate::towers::shots_of;

pub(super) const PROBLEMS: [Problem; 3] = [Problem::Towers, Problem::Cctv, Problem::Boardcover];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Bug {
    None,
    Greedy,
    ShotsStopAtAClone,
    FriendlyFireIgnored,
    ShotsPassWalls,
    CamerasBlockSight,
    CamerasCountAsBlind,
    SightPassesWalls,
    MissingRotation,
    StraightPiecesAllowed,
    EmptyBoardHasNoTiling,
    RowsWrapAround,
}

/// The cheapest way to pick one of each list, by trying them all, or each in turn if `is_greedy`.
fn choose<T: Clone>(lists: &[Vec<T>], is_greedy: bool, cost: impl Fn(&[T]) -> usize) -> Vec<T> {
    let grow = |mut picks: Vec<Vec<T>>, list: &Vec<T>| {
        picks = picks
            .iter()
            .flat_map(|picked| list.iter().map(move |pick| [&picked[..], std::slice::from_ref(pick)].concat()))
            .collect();
        if is_greedy { Vec::from_iter(picks.into_iter().min_by_key(|picked| cost(picked))) } else { picks }
    };
    lists.iter().fold(vec![Vec::new()], grow).into_iter().min_by_key(|picked| cost(picked)).unwrap_or_default()
}

fn aim_towers(map: &Grid<u8>, bug: Bug) -> String {
    let towers: Vec<Cell> = map.find(|symbol| symbol == b'T').collect();
    if towers.len() > 6 && bug != Bug::Greedy {
        return Problem::Towers
            .solve(Problem::Towers.write(std::slice::from_ref(map)).as_bytes(), &Run::new())
            .unwrap()
            .into_value()
            .solved()
            .unwrap();
    }
    let shot = |tower: Cell, way: Direction| {
        let cells: Vec<Cell> =
            map.ray(tower, way).take_while(|&cell| map[cell] != b'#' || bug == Bug::ShotsPassWalls).collect();
        let stop = cells.iter().position(|&cell| map[cell] == b'n' && bug == Bug::ShotsStopAtAClone);
        cells[..stop.map_or(cells.len(), |stop| stop + 1)].to_vec()
    };
    let digits = |&tower: &Cell| {
        let volleys =
            b"1234".iter().map(|&digit| (digit, shots_of(digit).unwrap().map(|way| shot(tower, way)).concat()));
        volleys
            .filter(|(_, hit)| bug == Bug::FriendlyFireIgnored || hit.iter().all(|&cell| map[cell] != b'T'))
            .collect()
    };
    let mut aimed = map.clone();
    let mut alive = map.map(|symbol| symbol == b'n');
    for group in towers.chunks(if bug == Bug::Greedy { 1 } else { 6 }) {
        let kills = |picked: &[(u8, Vec<Cell>)]| {
            picked.iter().flat_map(|(_, hit)| hit).filter(|&&cell| alive[cell]).collect::<BTreeSet<_>>().len()
        };
        for (&tower, (digit, hit)) in
            group
                .iter()
                .zip(choose(&group.iter().map(digits).collect::<Vec<_>>(), false, |picked| usize::MAX - kills(picked)))
        {
            aimed[tower] = digit;
            for cell in hit {
                alive[cell] = false;
            }
        }
    }
    Problem::Towers.write(&[aimed]).split_once('\n').unwrap().1.to_owned()
}

fn aim_cameras(map: &Grid<u8>, bug: Bug) -> String {
    let is_clear = |&cell: &Cell| match map[cell] {
        b'0' => true,
        b'6' => bug == Bug::SightPassesWalls,
        _ => bug != Bug::CamerasBlockSight,
    };
    let bits = |cells: &mut dyn Iterator<Item = Cell>| cells.fold(0u64, |set, cell| set | 1 << map.index_of(cell));
    let views = |from: Cell| {
        let looks: &[usize] = [&[0][..], &[0, 2], &[0, 1], &[0, 1, 2], &[0, 1, 2, 3]][usize::from(map[from] - b'1')];
        let view = |turn: usize| {
            bits(
                &mut looks
                    .iter()
                    .flat_map(|look| map.ray(from, Direction::ALL[(look + turn) % 4]).take_while(is_clear)),
            )
        };
        (0..if bug == Bug::MissingRotation { 3 } else { 4 }).map(view).collect()
    };
    let floor = bits(&mut map.find(|symbol| symbol == b'0' || (bug == Bug::CamerasCountAsBlind && symbol != b'6')));
    let blind = |picked: &[u64]| picked.iter().fold(floor, |blind, view| blind & !view).count_ones() as usize;
    let lists: Vec<Vec<u64>> = map.find(|symbol| (b'1'..=b'5').contains(&symbol)).map(views).collect();
    format!("{}\n", blind(&choose(&lists, bug == Bug::Greedy, blind)))
}

fn count_tilings(board: &mut Grid<u8>, bug: Bug) -> usize {
    let Some(first) = board.find(|symbol| symbol == b'.').next() else { return 1 };
    let shapes = [[(0, 1), (1, 0)], [(0, 1), (1, 1)], [(1, 0), (1, 1)], [(1, 0), (1, -1)], [(0, 1), (0, 2)]];
    let usable = match bug {
        Bug::MissingRotation => 3,
        Bug::StraightPiecesAllowed => 5,
        _ => 4,
    };
    let mut count = 0;
    for shape in &shapes[..usable] {
        let wrapped = |(down, across): (i64, i64)| {
            board.cell_at((board.index_of(first) as i64 + down * board.cols() as i64 + across) as usize)
        };
        let cells =
            shape.map(|step| if bug == Bug::RowsWrapAround { Some(wrapped(step)) } else { board.shifted(first, step) });
        if let [Some(a), Some(b)] = cells.map(|cell| cell.filter(|&cell| board.get(cell) == Some(b'.'))) {
            for cell in [first, a, b] {
                board[cell] = b'#';
            }
            count += count_tilings(board, bug);
            for cell in [first, a, b] {
                board[cell] = b'.';
            }
        }
    }
    count
}

pub(super) fn output(problem: Problem, input: &str, bug: Bug) -> String {
    let answer = |mut grid: Grid<u8>| match problem {
        Problem::Towers => aim_towers(&grid, bug),
        Problem::Cctv => aim_cameras(&grid, bug),
        Problem::Boardcover if bug == Bug::EmptyBoardHasNoTiling && !grid.values().contains(&b'.') => "0\n".to_owned(),
        Problem::Boardcover => format!("{}\n", count_tilings(&mut grid, bug)),
    };
    problem.strict_cases(input.as_bytes()).unwrap().into_iter().map(answer).collect()
}
