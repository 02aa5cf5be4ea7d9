//! A puzzle and all of a count's options, drawn together. A fault may need several of them at once.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroU64;

use num_bigint::BigUint;

use crate::format::read_piece_list;
use crate::grid::Cell;
use crate::run::{Error, Random, Run, Stop};
use crate::testing::seeds;
use crate::tiles::count::attempt::Attempt;
use crate::tiles::count::method::Method;
use crate::tiles::count::shard::{Shard, Share, combined};
use crate::tiles::lattice::{Equivalence, Motion};
use crate::tiles::testing::*;
use crate::tiles::tiling::Laid;
use crate::tiles::verify::Verifier;
use crate::tiles::*;

/// Brute force classifies no more tilings than this.
const MOST_TILINGS: usize = 400;

/// A symmetric board, and a set in which some pieces are each other's mirror images. Random puzzles seldom have both.
fn puzzle_with_twins(random: &mut Random) -> Puzzle {
    let (board, moves, twins) = match random.below(3) {
        0 => (Board::cuboid(2, random.between(2, 3), 2), Moves::All, "XX/X.|.X/..:COPIES,XX/X.|../X.:COPIES"),
        1 => (Board::rectangle(3, random.between(3, 5)), Moves::Rotate, "L4:COPIES,J4:COPIES"),
        _ => (Board::rectangle(4, random.between(3, 4)), Moves::Rotate, "S4:COPIES,Z4:COPIES,L4:COPIES,J4:COPIES"),
    };
    let mut board = board.unwrap();
    if random.percent(15) {
        board.optional = Vec::from_iter(board.cells().filter(|cell| cell.row() == 0));
    }
    let mut list = twins.replace("COPIES", random.pick(&["0-1", "0-2", "0-2", "1"]));
    for other in ["monomino:0-1", "domino:0-2", "I3:0-1", "L3:0-2", "O4:0-1"] {
        if random.percent(60) {
            list += &format!(",{other}");
        }
    }
    let pieces = read_piece_list(&list, Pieces::on_lattice(board.lattice(), moves)).unwrap();
    Puzzle::new(board, pieces)
}

struct Case {
    whole: Puzzle,
    places: BTreeMap<Vec<Cell>, usize>,
    laid: Plain,
    /// The whole puzzle's tilings that have the laid pieces.
    tilings: Vec<Plain>,
    counting: Counting,
}

impl Case {
    fn draw(seed: u64, random: &mut Random) -> Option<Self> {
        let open = match seed % 3 {
            0 => random_puzzle(seed),
            1 => random_lattice_puzzle(seed),
            _ => puzzle_with_twins(random),
        };
        let wrap = random.pick(&[None, None, None, None, Some(Wrap::Cylinder), Some(Wrap::Torus)]);
        let wrap = wrap.filter(|_| open.residual.board.area() <= 10);
        let whole = open.wrapped(wrap).ok()?;
        let mut tilings = brute_force(&whole);
        let mut laid = Plain::new();
        if !tilings.is_empty() {
            let mut pieces = Vec::from_iter(tilings[random.below(tilings.len())].clone());
            random.shuffle(&mut pieces);
            laid.extend(pieces.into_iter().take(random.pick(&[0, 1, 1, 1, 2])));
        }
        tilings.retain(|tiling| tiling.is_superset(&laid));
        let equivalence = random.pick(&[Equivalence::None, Equivalence::Turns, Equivalence::TurnsAndMirrorings]);
        let counting = Counting {
            modulus: NonZeroU64::new(random.pick(&[0, 0, 0, 2, 6, 7, u64::MAX])),
            equivalence: if wrap.is_some() { Equivalence::None } else { equivalence },
        };
        (tilings.len() <= MOST_TILINGS).then(|| Self { places: places(&whole), whole, laid, tilings, counting })
    }

    fn puzzle(&self) -> Puzzle {
        if self.laid.is_empty() {
            return self.whole.clone();
        }
        let mut laid = Laid::default();
        for cells in &self.laid {
            laid.push(self.places[cells] as u32, cells.iter().copied());
        }
        Puzzle::after(Verifier::for_packings(&self.whole).verify(laid).unwrap())
    }

    /// One tiling of each class, under the motions that keep the board, the pieces and those that are laid.
    fn classes(&self) -> Vec<&Plain> {
        let whole = &self.whole;
        let is_wanted = |motion: Motion| match self.counting.equivalence {
            Equivalence::None => motion == Motion::IDENTITY,
            Equivalence::Turns => motion.is_turn(),
            Equivalence::TurnsAndMirrorings => true,
        };
        let laid_after = |motion: Motion| class_of(&self.laid, whole, &[motion]);
        let mut motions = Motion::all(whole.residual.board.lattice()).to_vec();
        motions.retain(|&motion| is_wanted(motion) && whole.residual.pieces.are_kept_by(motion));
        motions.retain(|&motion| laid_after(motion) == laid_after(Motion::IDENTITY));
        let mut met = BTreeSet::new();
        self.tilings.iter().filter(|tiling| met.insert(class_of(tiling, whole, &motions))).collect()
    }

    fn counts_by(&self, kind: usize, classes: &[&Plain]) -> Vec<BigUint> {
        let mut counts = vec![BigUint::ZERO];
        for tiling in classes {
            let copies = tiling.iter().filter(|&cells| self.places[cells] == kind).count();
            counts.resize(counts.len().max(copies + 1), BigUint::ZERO);
            counts[copies] += 1u8;
        }
        counts
    }
}

/// A low memory limit may stop a count, and may never change it.
fn unless_short_of_memory<T>(result: Result<T, Error>) -> Option<T> {
    match result {
        Err(Error::Stopped(Stop::Memory { .. })) => None,
        other => Some(other.unwrap()),
    }
}

const METHODS: [Method; 10] = [
    Method::Conflicts,
    Method::ShortSweep,
    Method::ShortSearch,
    Method::PrunedSweep,
    Method::DenseSweep,
    Method::SearchOrSweep,
    Method::SparseSweep,
    Method::FewTilings,
    Method::Passes,
    Method::LongSearch,
];

#[test]
fn options_in_combination_agree_with_brute_force_and_with_each_other() {
    let mut laid_and_symmetric = 0;
    for seed in seeds(2400) {
        let random = &mut Random::new(seed, 9);
        let Some(case) = Case::draw(seed, random) else { continue };
        let puzzle = case.puzzle();
        let counting = case.counting;
        let classes = case.classes();
        let expected = counting.reduced(classes.len().into());
        let roomy = &Run::new().threads(random.between(1, 2)).seed(seed);
        let run = &roomy.clone().memory_limit(random.pick(&[u64::MAX, u64::MAX, 30_000, 4000]));

        if let Some(count) = unless_short_of_memory(puzzle.count_with(counting, run)) {
            assert_eq!(count, expected, "seed {seed}");
        }

        let kind = random.below(puzzle.residual.pieces.kinds.len());
        match puzzle.count_by_piece(kind, counting.equivalence, run) {
            Err(Error::Input(_)) => assert!(puzzle.residual.is_wrapped() || counting.equivalence != Equivalence::None),
            counts => {
                let is_right = |counts| counts == case.counts_by(kind, &classes);
                assert!(unless_short_of_memory(counts).is_none_or(is_right), "seed {seed}: by piece {kind}");
            }
        }

        let blocked =
            Puzzle::new(puzzle.residual.board.clone(), puzzle.residual.pieces.clone()).gaps(puzzle.residual.gaps);
        assert_eq!(blocked.count(roomy).unwrap().0, case.tilings.len().into(), "seed {seed}: blocked");

        let shards = random.between(1, 4);
        let share = |index| puzzle.count_shard(counting.equivalence, Shard { index, shards }, roomy).unwrap();
        let shares: Vec<Share> = (0..shards).map(share).collect();
        assert_eq!(combined(&Vec::from_iter(&shares)), Some(classes.len().into()), "seed {seed}: shards");

        let listed = puzzle.classes(counting.equivalence, roomy).unwrap().solved().into_iter().flatten();
        let listed: Vec<Plain> = listed.map(|tiling| plain(&tiling.unwrap())).collect();
        assert_eq!(listed.len(), classes.len(), "seed {seed}: list");
        assert!(listed.iter().all(|tiling| case.tilings.contains(tiling)), "seed {seed}: list");

        if !case.tilings.is_empty() && puzzle.residual.board.area() > 0 {
            let relaxed = puzzle.residual.without_implied_limits();
            let method = if relaxed.has_determinant() { Method::Determinant } else { random.pick(&METHODS) };
            let attempt = Attempt::new(&relaxed, counting.modulus_times(1), roomy).unwrap();
            let forced = attempt.count_by(&[method, Method::SparseSweep]).unwrap();
            assert_eq!(
                counting.reduced(forced),
                counting.reduced(case.tilings.len().into()),
                "seed {seed}: {method:?}"
            );
        }
        laid_and_symmetric += usize::from(!case.laid.is_empty() && puzzle.symmetries() > 1);
    }
    assert!(laid_and_symmetric > 100, "{laid_and_symmetric}");
}
