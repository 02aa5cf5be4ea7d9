use crate::judge::testing::{Bug, PROBLEMS, output};
use crate::judge::{Kind, Problem, Verdict};
use crate::run::Run;
use crate::testing::seeds;

#[test]
fn every_generated_input_is_valid() {
    for (problem, kind) in
        PROBLEMS.into_iter().flat_map(|problem| [Kind::Random, Kind::Edge, Kind::Hard].map(|kind| (problem, kind)))
    {
        for seed in seeds(60).chain([u64::MAX]) {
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
