use crate::format::read_position;
use crate::run::{Outcome, Random, Run};
use crate::testing::seeds;
use crate::tiles::testing::*;
use crate::tiles::{Lattice, Puzzle};

fn extensions<'a>(tilings: &'a [Plain], laid: &'a Plain) -> impl Iterator<Item = &'a Plain> {
    tilings.iter().filter(|tiling| tiling.is_superset(laid))
}

/// `puzzle` with some pieces down, which need not lead to a solution.
fn begun(puzzle: &Puzzle, seed: u64) -> Puzzle {
    let mut random = Random::new(seed, 3);
    let loose = Puzzle::of(puzzle.residual.for_packing()).gaps(true);
    let drawn = loose.samples(1, &Run::new().seed(seed)).unwrap().solved().unwrap().next().unwrap().unwrap();
    let stays: Vec<bool> = drawn.pieces().map(|_| random.percent(50)).collect();
    puzzle.after_laying(drawn.laid.only(|piece| stays[piece])).unwrap()
}

#[test]
fn hints_agree_with_brute_force() {
    let [mut forced, mut open, mut lifts] = [0; 3];
    for seed in seeds(1200) {
        let whole = random_lattice_puzzle(seed);
        let tilings = brute_force(&whole);
        let puzzle = begun(&whole, seed);
        let laid = plain(puzzle.laid.as_ref().unwrap());
        let run = &Run::new().seed(seed);
        let solutions: Vec<&Plain> = extensions(&tilings, &laid).collect();
        assert_eq!(puzzle.count(run).unwrap().0, solutions.len().into(), "seed {seed}");
        match puzzle.hint(&[], run).unwrap() {
            Outcome::Solved(hint) => {
                let is_in_all = |piece: &_| solutions.iter().all(|solution| solution.contains(piece));
                let is_any_forced = solutions[0].difference(&laid).any(is_in_all);
                let next = hint.piece().map(|piece| piece.cells().to_vec());
                assert!(extensions(&tilings, &plain(&hint.position)).next().is_some(), "seed {seed}");
                assert_eq!(hint.is_forced, Some(is_any_forced), "seed {seed}");
                assert_eq!(next.as_ref().is_some_and(is_in_all), is_any_forced, "seed {seed}");
                assert!(next.is_some() || tilings.contains(&laid), "seed {seed}");
                *(if is_any_forced { &mut forced } else { &mut open }) += 1;
            }
            Outcome::Infeasible(dead_end) => {
                let lift = plain(&dead_end.lift.unwrap());
                let is_enough = |lift: &Plain| extensions(&tilings, &(&laid - lift)).next().is_some();
                assert!(solutions.is_empty() && lift.is_empty() == tilings.is_empty(), "seed {seed}");
                assert!(lift.is_empty() || is_enough(&lift), "seed {seed}");
                assert!(lift.iter().all(|piece| !is_enough(&(&lift - &Plain::from([piece.clone()])))), "seed {seed}");
                lifts += usize::from(!lift.is_empty());
            }
        }
    }
    assert!(forced > 50 && open > 50 && lifts > 50, "{forced}, {open}, {lifts}");
}

#[test]
fn a_challenge_has_one_solution_and_no_needless_clue() {
    let mut with_clues = 0;
    for seed in seeds(1000) {
        let puzzle = if seed % 4 == 0 { random_puzzle(seed) } else { random_lattice_puzzle(seed) };
        let tilings = brute_force(&puzzle);
        let Some(challenge) = puzzle.challenge(&Run::new().seed(seed)).unwrap().solved() else {
            assert!(tilings.is_empty(), "seed {seed}");
            continue;
        };
        let clues = plain(&challenge.clues);
        let classes = puzzle.count_with(crate::tiles::Counting::new().up_to_symmetry(true), &Run::new()).unwrap();
        let is_one_class = classes.to_u128() == Some(1) && tilings.len() > 1;
        assert_eq!(challenge.is_up_to_symmetry, is_one_class && puzzle.pieces().are_limited(), "seed {seed}");
        if challenge.is_up_to_symmetry {
            assert!(clues.is_empty() && tilings.contains(&plain(&challenge.solution)), "seed {seed}");
            continue;
        }
        assert_eq!(Vec::from_iter(extensions(&tilings, &clues)), [&plain(&challenge.solution)], "seed {seed}");
        for clue in &clues {
            assert!(extensions(&tilings, &(&clues - &Plain::from([clue.clone()]))).count() > 1, "seed {seed}");
        }
        with_clues += usize::from(!clues.is_empty());
    }
    assert!(with_clues > 150, "{with_clues}");
}

#[test]
fn a_printed_tiling_reads_back_as_solved() {
    for seed in seeds(800) {
        let puzzle = random_lattice_puzzle(seed);
        let Some(tiling) = puzzle.find(&Run::new()).unwrap().solved() else {
            continue;
        };
        let position =
            read_position(tiling.to_string().as_bytes(), puzzle.residual.board.lattice()).unwrap().into_value();
        let again =
            Puzzle::new(position.board, puzzle.residual.pieces.clone()).after_letters(&position.letters).unwrap();
        let names =
            |tiling: &crate::tiles::Tiling| Vec::from_iter(tiling.pieces().map(|piece| piece.name().to_owned()));
        assert_eq!(again.laid.as_ref().map(names).unwrap_or_default(), names(&tiling), "seed {seed}");
        assert_eq!(again.residual.board.area() + tiling.covered(), puzzle.residual.board.area(), "seed {seed}");
    }
}

#[test]
fn letters_that_are_no_piece_or_one_too_many_are_refused_with_their_place() {
    let refusal = |text: &str| {
        let position = read_position(text.as_bytes(), Lattice::Square).unwrap().into_value();
        let puzzle = Puzzle::new(position.board, pieces("L3:1,domino", Default::default()));
        puzzle.after_letters(&position.letters).unwrap_err().to_string()
    };
    assert!(refusal("....\n.aaa").contains("'a' at row 2, column 2, with 3 cells, is none of the pieces"));
    assert!(refusal("aa.b\na.bb").contains("'b' at row 1, column 4 is copy 2 of L3, but the stock has 1"));
}
