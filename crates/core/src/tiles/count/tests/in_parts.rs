//! Counts that are put together from passes or shards, and what those rest on.

use num_bigint::BigUint;

use crate::engine::exact_cover::prune::pruned;
use crate::engine::exact_cover::sweep;
use crate::run::{Random, Run};
use crate::testing::seeds;
use crate::tiles::count::passes::{from_residues, primes};
use crate::tiles::count::shard::{Shard, Share, combined};
use crate::tiles::lattice::Equivalence;
use crate::tiles::testing::*;
use crate::tiles::*;

fn any_puzzle(seed: u64) -> Puzzle {
    if seed.is_multiple_of(2) { random_puzzle(seed) } else { random_lattice_puzzle(seed) }
}

#[test]
fn a_sweep_that_does_not_fit_is_made_in_passes() {
    let puzzle = rectangle(60, 18, "L3,O4");
    let roomy = puzzle.count(&Run::new().threads(2)).unwrap();
    let tight = Run::new().threads(2).memory_limit(20 << 20);
    assert!(super::WideSweep::new(&puzzle.residual).unwrap().count(None, &tight).is_err());
    assert_eq!(puzzle.count(&tight).unwrap(), roomy);
}

#[test]
fn no_count_has_more_bits_than_its_bound() {
    let large =
        ["L3", "L3,domino", "trominoes", "L3,monomino:1", "I3", "O4,monomino"].map(|list| rectangle(12, 12, list));
    for (number, puzzle) in seeds(600).map(any_puzzle).chain(large).enumerate() {
        assert!(
            puzzle.count(&Run::new()).unwrap().0.bits() <= puzzle.residual.most_bits(&Run::new()).unwrap(),
            "puzzle {number}"
        );
    }
    assert!(rectangle(18, 18, "L3").residual.most_bits(&Run::new()).unwrap() < 150, "by choices alone it is over 216");
}

#[test]
fn the_spare_prime_shows_a_wrong_residue() {
    let count = BigUint::from(3u8).pow(50);
    let residue =
        |field: crate::engine::modular::Field| (field, crate::engine::modular::remainder_of(&count, field.modulus));
    let residues: Vec<_> = primes().take(4).map(residue).collect();
    assert_eq!(from_residues(&residues, 90), Some(count.clone()));
    assert_eq!(from_residues(&residues[..3], 90), None);
    for wrong in 0..residues.len() {
        let mut spoilt = residues.clone();
        spoilt[wrong].1 ^= 1;
        assert_eq!(from_residues(&spoilt, 90), None);
    }
}

#[test]
fn pruning_keeps_every_tiling() {
    let mut struck = 0;
    for seed in seeds(500) {
        let puzzle = any_puzzle(seed);
        let run = &Run::new();
        let cover = puzzle.residual.cover(&puzzle.residual.sweep_order(&Run::new()).unwrap().cells, run).unwrap();
        let left = pruned(&cover, run).unwrap();
        struck += cover.options().len() - left.options().len();
        assert_eq!(
            sweep::count(&left, None, usize::MAX, run).unwrap(),
            brute_force(&puzzle).len().into(),
            "seed {seed}"
        );
    }
    assert!(struck > 500, "{struck}");
    let t_tetrominoes = rectangle(20, 20, "T4").count(&Run::new().memory_limit(20 << 20)).unwrap();
    assert_eq!(t_tetrominoes.to_string(), "804175873700640", "twice the Tutte polynomial of the 5 x 5 grid at (3, 3)");
}

#[test]
fn the_shards_of_a_count_give_that_count() {
    let mut searched = 0;
    for seed in seeds(500) {
        let puzzle = any_puzzle(seed);
        let random = &mut Random::new(seed, 4);
        let equivalence = random.pick(&[Equivalence::None, Equivalence::Turns, Equivalence::TurnsAndMirrorings]);
        let shards = random.between(1, 5);
        // Each runs as if on another machine.
        let share = |index| {
            puzzle
                .count_shard(
                    equivalence,
                    Shard { index, shards },
                    &Run::new().threads(1 + index % 2).seed(index as u64),
                )
                .unwrap()
        };
        let shares: Vec<Share> = (0..shards).map(share).collect();
        let count = puzzle.count_with(Counting { equivalence, ..Counting::new() }, &Run::new()).unwrap().0;
        assert!(shares.iter().all(|share| share.is_alike(&shares[0])), "seed {seed}");
        searched += usize::from(matches!(shares[0], Share::Subtrees { .. }) && count != BigUint::ZERO);
        assert_eq!(combined(&Vec::from_iter(&shares)), Some(count), "seed {seed}");
    }
    assert!(searched > 20, "{searched}");
}
