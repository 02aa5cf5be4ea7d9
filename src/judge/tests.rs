//! The generators are held to plausible wrong solutions, each a right one with a single bug.

use std::collections::BTreeSet;

use super::*;
use crate::grid::{Cell, Direction};
use crate::towers::shots_of;

const PROBLEMS: [Problem; 3] = [Problem::Towers, Problem::Cctv, Problem::Boardcover];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Bug {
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

fn output(problem: Problem, input: &str, bug: Bug) -> String {
    let answer = |mut grid: Grid<u8>| match problem {
        Problem::Towers => aim_towers(&grid, bug),
        Problem::Cctv => aim_cameras(&grid, bug),
        Problem::Boardcover if bug == Bug::EmptyBoardHasNoTiling && !grid.values().contains(&b'.') => "0\n".to_owned(),
        Problem::Boardcover => format!("{}\n", count_tilings(&mut grid, bug)),
    };
    problem.strict_cases(input.as_bytes()).unwrap().into_iter().map(answer).collect()
}

fn stress(problem: Problem, bug: Bug, runs: usize, threads: usize) -> Option<String> {
    let program = |input: &str| Ok(Reply { output: output(problem, input, bug).into_bytes(), ..Reply::default() });
    Stress { problem, program: &program, run: &Run::new().threads(threads) }
        .test(None, runs)
        .unwrap()
        .counterexample
        .map(|found| found.input)
}

#[test]
fn stress_catches_every_wrong_solution_with_a_tiny_input() {
    let bugs = [
        (Problem::Towers, &[Bug::Greedy, Bug::ShotsStopAtAClone, Bug::FriendlyFireIgnored, Bug::ShotsPassWalls][..]),
        (
            Problem::Cctv,
            &[
                Bug::Greedy,
                Bug::CamerasBlockSight,
                Bug::CamerasCountAsBlind,
                Bug::SightPassesWalls,
                Bug::MissingRotation,
            ],
        ),
        (
            Problem::Boardcover,
            &[Bug::MissingRotation, Bug::StraightPiecesAllowed, Bug::EmptyBoardHasNoTiling, Bug::RowsWrapAround],
        ),
    ];
    for (problem, bug) in bugs.into_iter().flat_map(|(problem, bugs)| bugs.iter().map(move |&bug| (problem, bug))) {
        let input = stress(problem, bug, 300, 1).unwrap_or_else(|| panic!("{bug:?} in {problem:?} was not caught"));
        let cases = problem.strict_cases(input.as_bytes()).unwrap();
        assert!(cases.len() == 1 && cases[0].values().len() <= 12, "{bug:?} in {problem:?} shrank only to\n{input}");
        assert_eq!(stress(problem, bug, 300, 2), Some(input));
    }
}

#[test]
fn stress_passes_the_right_solutions() {
    assert_eq!(PROBLEMS.map(|problem| stress(problem, Bug::None, 80, 2)), [None, None, None]);
}

#[test]
fn every_generated_input_is_valid() {
    for (problem, kind) in
        PROBLEMS.into_iter().flat_map(|problem| [Kind::Random, Kind::Edge, Kind::Hard].map(|kind| (problem, kind)))
    {
        for seed in (0..60).chain([u64::MAX]) {
            assert_eq!(
                problem.validate(problem.generate(kind, seed).as_bytes()),
                Ok(()),
                "{problem:?} {kind:?} {seed}"
            );
        }
    }
}

#[test]
fn hard_inputs_defeat_greedy_programs_and_have_many_tilings() {
    for problem in [Problem::Towers, Problem::Cctv] {
        let defeats = |&seed: &u64| {
            let input = problem.generate(Kind::Hard, seed);
            let answer = problem.solve(input.as_bytes(), &Run::new()).unwrap().into_value().solved().unwrap();
            let greedy = output(problem, &input, Bug::Greedy);
            matches!(problem.check(input.as_bytes(), greedy.as_bytes(), answer.as_bytes()), Ok(Verdict::Wrong(_)))
        };
        assert!((0..20).filter(defeats).count() >= 12, "{problem:?}");
    }
    let counts = Problem::Boardcover
        .solve(Problem::Boardcover.generate(Kind::Hard, 1).as_bytes(), &Run::new())
        .unwrap()
        .into_value()
        .solved()
        .unwrap();
    assert!(counts.lines().filter(|count| count.len() >= 3).count() >= 20, "{counts}");
}

#[test]
fn the_validator_names_the_first_breach() {
    let nine_cameras = "3 3\n1 1 1\n1 1 1\n1 1 1\n";
    let breaches = [
        (Problem::Cctv, "1 2\r\n0 0\r\n", (1, 4)),
        (Problem::Cctv, "1 2\n0 0", (2, 4)),
        (Problem::Cctv, "1 02\n0 0\n", (1, 3)),
        (Problem::Cctv, "9 1\n", (1, 1)),
        (Problem::Cctv, nine_cameras, (4, 5)),
        (Problem::Towers, "2 2\nT.\n.n\n", (3, 2)),
        (Problem::Towers, "1 1\nt\n", (2, 1)),
        (Problem::Boardcover, "1\n1 1\n.\n\n", (4, 1)),
        (Problem::Boardcover, &format!("1\n3 17\n{}", ".................\n".repeat(3)), (5, 17)),
    ];
    for (problem, input, (line, column)) in breaches {
        let Err(Error::Input(breach)) = problem.validate(input.as_bytes()) else { panic!("{input:?} is invalid") };
        assert_eq!((breach.line(), breach.column()), (Some(line), Some(column)), "{breach}");
    }
}

#[test]
fn the_checker_tells_wrong_from_garbled_and_doubts_the_jury() {
    let check = |output: &[u8], answer: &str| Problem::Cctv.check(b"1 3\n0 1 0\n", output, answer.as_bytes());
    assert!(matches!(check(b"\xff\xfe1\0 \0\r\0\n\0", "1"), Ok(Verdict::Accepted(_))));
    assert!(matches!(check(b"2\n", "1"), Ok(Verdict::Wrong(_))));
    for garbled in [&b""[..], b"1 1", b"01", b"one", b"\xff\x00\xfe"] {
        assert!(matches!(check(garbled, "1"), Ok(Verdict::BadFormat(_))), "{garbled:?}");
    }
    assert!(check(b"1", "2").unwrap_err().contains("jury"));
}

/// Setters keep seeds in place of files, so a seed's input must never change.
#[test]
fn a_seed_gives_the_input_that_it_always_gave() {
    let pinned = [
        (Problem::Towers, Kind::Random, 27162, 0x7aee90c19810c801),
        (Problem::Towers, Kind::Edge, 51081, 0x2205e1a719aba901),
        (Problem::Towers, Kind::Hard, 111188, 0x9485811967dd8420),
        (Problem::Cctv, Kind::Random, 490, 0x27b8ad5fe30bb8a5),
        (Problem::Cctv, Kind::Edge, 744, 0x0ded2fbbbc1ab862),
        (Problem::Cctv, Kind::Hard, 1452, 0xfb3f19c0c1e9fcc0),
        (Problem::Boardcover, Kind::Random, 22172, 0xdc9a2830d8cb2c09),
        (Problem::Boardcover, Kind::Edge, 26761, 0x8cd8d08e9961b936),
        (Problem::Boardcover, Kind::Hard, 140613, 0x7ae0e34bcb27b7ce),
    ];
    for (problem, kind, length, checksum) in pinned {
        let inputs: String = (0..10).chain([u64::MAX]).map(|seed| problem.generate(kind, seed)).collect();
        let fnv =
            inputs.bytes().fold(0xcbf29ce484222325u64, |sum, byte| (sum ^ u64::from(byte)).wrapping_mul(0x100000001b3));
        assert_eq!((inputs.len(), fnv), (length, checksum), "{problem:?} {kind:?}");
    }
    assert_eq!(Problem::Cctv.generate(Kind::Edge, 5), "8 1\n1\n0\n6\n2\n3\n3\n0\n2\n");
}

#[test]
fn a_counterexample_names_the_case_that_failed() {
    // Only a second board is miscounted, so the first cannot be shrunk away.
    let program = |input: &str| {
        let right = output(Problem::Boardcover, input, Bug::None);
        let lines =
            right.lines().zip(0..).map(|(line, case)| if case == 1 { "7\n".to_owned() } else { format!("{line}\n") });
        Ok(Reply { output: lines.collect::<String>().into_bytes(), ..Reply::default() })
    };
    let tested = Stress { problem: Problem::Boardcover, program: &program, run: &Run::new() }.test(None, 99).unwrap();
    let found = tested.counterexample.unwrap();
    assert_eq!((found.failing_case(), found.message.as_str()), (Some(1), "line 2, case 2: expected 1, got 7"));
}

#[test]
fn a_stress_test_that_is_cut_short_tells_how_far_it_got() {
    let run = Run::new();
    let calls = std::sync::atomic::AtomicUsize::new(0);
    let program = |input: &str| {
        if calls.fetch_add(1, std::sync::atomic::Ordering::SeqCst) == 11 {
            run.cancel();
        }
        Ok(Reply { output: output(Problem::Cctv, input, Bug::None).into_bytes(), ..Reply::default() })
    };
    let tested = Stress { problem: Problem::Cctv, program: &program, run: &run }.test(None, 99).unwrap();
    assert_eq!((tested.runs, tested.stop), (12, Some(crate::run::Stop::Cancelled)));
}
