use crate::judge::testing::{Bug, PROBLEMS, output};
use crate::judge::{Problem, Reply, Stress};
use crate::run::Run;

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
    assert_eq!(PROBLEMS.map(|problem| stress(problem, Bug::None, 30, 2)), [None, None, None]);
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
