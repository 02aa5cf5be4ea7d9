use std::collections::BTreeSet;
use std::num::NonZeroU64;

use crate::grid::Cell;
use crate::run::Run;
use crate::testing::seeds;
use crate::tiles::lattice::{Equivalence, Group};
use crate::tiles::testing::*;
use crate::tiles::*;

#[test]
fn lists_and_classes_agree_with_brute_force() {
    for seed in seeds(900) {
        let puzzle = random_puzzle(seed);
        let run = Run::new();
        let mut tilings = brute_force(&puzzle);
        let group = Group::of(&puzzle.residual, Equivalence::TurnsAndMirrorings, &Run::new()).unwrap();
        let order: Vec<Cell> = puzzle.residual.board.free.find(|is_free| is_free).collect();
        let numbers = puzzle.residual.numbers_of(&order);
        let symmetries = group.permutations(&puzzle.residual, &order);
        let class = |tiling: &Plain| {
            let moved = |next: &[u32], cells: &[Cell]| {
                cells.iter().map(|&cell| next[numbers[cell] as usize]).collect::<BTreeSet<_>>()
            };
            symmetries
                .iter()
                .map(|symmetry| tiling.iter().map(|cells| moved(&symmetry.cells, cells)).collect::<BTreeSet<_>>())
                .min()
        };
        if tilings.len() > 2000 {
            continue;
        }
        let mut listed = Vec::new();
        let mut listed_classes = Vec::new();
        puzzle.list(&run, |tiling| keep(&mut listed, plain(&tiling))).unwrap();
        puzzle.list_up_to_symmetry(&run, |tiling| keep(&mut listed_classes, class(&plain(&tiling)))).unwrap();
        let classes: Vec<_> = tilings.iter().map(class).collect::<BTreeSet<_>>().into_iter().collect();
        for list in [&mut listed, &mut tilings] {
            list.sort();
        }
        listed_classes.sort();
        assert!(listed == tilings && listed_classes == classes, "seed {seed}");

        let counting = Counting::new().up_to_symmetry(true);
        assert_eq!(puzzle.count_with(counting, &run).unwrap().0, classes.len().into(), "seed {seed}");
        assert_eq!(
            puzzle.count_with(counting.modulo(NonZeroU64::new(4).unwrap()), &run).unwrap().0,
            (classes.len() % 4).into(),
            "seed {seed}"
        );
    }
}

#[test]
fn samples_are_uniform_and_repeatable() {
    let puzzle = rectangle(4, 4, "L3,domino:0-2,monomino:0-1");
    let all = BTreeSet::from_iter(brute_force(&puzzle));
    let draw = |seed, threads| {
        let mut drawn = Vec::new();
        puzzle
            .sample(50 * all.len() as u64, &Run::new().seed(seed).threads(threads), |tiling| {
                keep(&mut drawn, plain(&tiling))
            })
            .unwrap();
        drawn
    };
    let drawn = draw(1, 1);
    assert!(drawn == draw(1, 2) && drawn != draw(2, 1));
    assert_uniform(drawn, &all, 1);
}

#[test]
fn the_one_tiling_of_a_wide_board_is_sampled() {
    let mut sizes = Vec::new();
    rectangle(400, 400, "O4").sample(2, &Run::new(), |tiling| keep(&mut sizes, tiling.pieces().len())).unwrap();
    assert_eq!(sizes, [40_000; 2]);
}
