use std::collections::{BTreeSet, VecDeque};

use gridcover_base::run::Random;
use gridcover_base::seeds::seeds;

use super::*;

/// Pieces grown at random in a cube, with a few holes. They need not be connected, so many of them interlock.
fn random_assembly(random: &mut Random) -> Vec<Vec<Point>> {
    let side = random.between(3, 4) as i16;
    let mut pieces = vec![Vec::new(); random.between(2, 4)];
    let holes = random.pick(&[30, 50, 60, 70]);
    for index in 0..side * side * side {
        if !random.percent(holes) {
            let piece = random.below(pieces.len());
            pieces[piece].push([index % side, index / side % side, index / side / side]);
        }
    }
    pieces.retain(|cells| !cells.is_empty());
    pieces
}

fn moved(pieces: &[Vec<Point>], slide: Slide) -> Vec<Vec<Point>> {
    let mut pieces = pieces.to_vec();
    for (_, cells) in pieces.iter_mut().enumerate().filter(|(piece, _)| slide.set >> piece & 1 == 1) {
        for cell in cells {
            cell[slide.axis] += slide.steps;
        }
    }
    pieces
}

fn overlaps(pieces: &[Vec<Point>]) -> bool {
    BTreeSet::from_iter(pieces.iter().flatten()).len() < pieces.iter().map(Vec::len).sum()
}

/// Further than any pieces of these tests can hold each other.
const CLEAR: i16 = 14;

/// The steps that `set` can take in the direction of `sign`, up to [`CLEAR`].
fn free_steps(pieces: &[Vec<Point>], set: u64, axis: usize, sign: i16) -> i16 {
    (1..=CLEAR).take_while(|steps| !overlaps(&moved(pieces, Slide { set, axis, steps: sign * steps }))).count() as i16
}

/// The fewest slides before a removal, by trying every set of the pieces but the first.
fn brute_force(pieces: &[Vec<Point>]) -> Option<usize> {
    let mut seen = BTreeSet::from([pieces.to_vec()]);
    let mut queue = VecDeque::from([(pieces.to_vec(), 0)]);
    while let Some((position, slides)) = queue.pop_front() {
        for set in (2..1 << pieces.len()).step_by(2) {
            for (axis, sign) in [(0, 1), (0, -1), (1, 1), (1, -1), (2, 1), (2, -1)] {
                let free = free_steps(&position, set, axis, sign);
                if free == CLEAR {
                    return Some(slides);
                }
                let reached = (1..=free).map(|steps| moved(&position, Slide { set, axis, steps: sign * steps }));
                queue.extend(reached.filter(|next| seen.insert(next.clone())).map(|next| (next, slides + 1)));
            }
        }
    }
    None
}

#[test]
fn splits_agree_with_brute_force_and_can_be_replayed() {
    let mut levels = BTreeSet::new();
    for seed in seeds(1500) {
        let mut cells = random_assembly(&mut Random::new(seed, 0));
        if cells.len() < 2 {
            continue;
        }
        let (solids, corners): (Vec<Solid>, Vec<Point>) = cells.iter().cloned().map(Solid::of).unzip();
        let pieces = Vec::from_iter(corners.into_iter().zip(0..).map(|(at, solid)| Piece { solid, at }));
        let mut splitter = Splitter::new(&solids);
        let fewest = brute_force(&cells);
        levels.insert(fewest);
        let any = splitter.split(&pieces, Goal::AnySplit, &Run::new()).unwrap();
        assert_eq!(any.is_some(), fewest.is_some(), "seed {seed}");
        let split = splitter.split(&pieces, Goal::FewestSlides, &Run::new()).unwrap();
        assert_eq!(split.as_ref().map(|split| split.slides.len()), fewest, "seed {seed}");
        let Some(Split { slides, removal, .. }) = split else { continue };
        for slide in slides {
            assert!(
                free_steps(&cells, slide.set, slide.axis, slide.steps.signum()) >= slide.steps.abs(),
                "seed {seed}"
            );
            cells = moved(&cells, slide);
        }
        assert_eq!(free_steps(&cells, removal.set, removal.axis, removal.steps), CLEAR, "seed {seed}");
    }
    assert!([None, Some(0), Some(1), Some(2), Some(3)].iter().all(|level| levels.contains(level)), "{levels:?}");
}

#[test]
fn every_size_of_set_holds_its_last_piece() {
    for count in [16, 17, 32, 33, 64] {
        // A sealed tube of cubes that cannot move, and then the same with an open end.
        for is_open in [false, true] {
            let is_wall = |cell: &Point| cell[..2] != [1, 1] || cell[2] == 0 || (cell[2] == count && !is_open);
            let block = (0..9 * (count + 1)).map(|index| [index % 3, index / 3 % 3, index / 9]);
            let solids = [Solid::of(block.filter(is_wall).collect()).0, Solid::of(vec![[0; 3]]).0];
            let mut pieces = vec![Piece { solid: 0, at: [0; 3] }];
            pieces.extend((1..count).map(|height| Piece { solid: 1, at: [1, 1, height] }));
            let split = Splitter::new(&solids).split(&pieces, Goal::FewestSlides, &Run::new()).unwrap();
            let last = Slide { set: 1 << (count - 1), axis: 2, steps: 1 };
            let tube = Slide { set: 1, axis: 2, steps: -1 };
            assert_eq!(split.map(|split| [last, tube].contains(&split.removal)), is_open.then_some(true), "{count}");
        }
    }
}
