//! One cover, by many short searches that spend the awkward pieces first.
//!
//! A search that has gone wrong early never recovers, so it is better begun again. A piece is what its options' label
//! names. At first those with the fewest options come first. After each failure, those that were left to the end move
//! forward.

use gridcover_base::run::{Random, Run};

use super::Search;
use crate::exact_cover::{Cover, Verdict};

/// The steps of a search beyond its first descent. Every second one gets twice as many, and so on, this often.
const FEWEST_STEPS: u64 = 10_000;
const MOST_DOUBLINGS: u32 = 5;

/// The most by which chance, and a failure, change a piece's turn. A turn starts as the logarithm of its options.
const NOISE: f32 = 0.3;
const PROMOTION: f32 = 0.3;

/// Takes about `budget` steps in all.
pub fn find(cover: &Cover, budget: u64, random: &mut Random, run: &Run) -> Verdict {
    let mut by_label: Vec<u32> = cover.all().collect();
    by_label.sort_by_key(|&option| cover.label(option));
    let mut pieces: Vec<Piece> = by_label
        .chunk_by(|&a, &b| cover.label(a) == cover.label(b))
        .map(|options| Piece::new(cover, options))
        .collect();
    let descent = (by_label.len() * pieces.len() / 12) as u64;

    let mut search = Search::new(cover);
    let mut spent = 0;
    let mut round = 0u64;
    while spent < budget {
        round += 1;
        search.start(&[], &shuffled(&mut pieces, random));
        match search.find_next(descent + (FEWEST_STEPS << round.trailing_zeros().min(MOST_DOUBLINGS)), run) {
            Ok(true) => {
                let mut chosen = Vec::new();
                search.write_chosen(&mut chosen);
                return Verdict::Found(chosen);
            }
            Ok(false) => return Verdict::Impossible,
            Err(_) if run.is_over() => return Verdict::Unknown,
            Err(_) => spent += search.steps,
        }
        for piece in &mut pieces {
            if search.taken.iter().all(|&option| cover.label(option) != piece.label) {
                piece.turn -= PROMOTION * random.fraction();
            }
        }
    }
    Verdict::Unknown
}

struct Piece {
    label: u32,
    options: Vec<u32>,
    /// The lowest comes first.
    turn: f32,
}

impl Piece {
    fn new(cover: &Cover, options: &[u32]) -> Self {
        // A single item fits anywhere, though it has few options.
        let is_filler = cover.options[options[0] as usize].len() == 1;
        let turn = if is_filler { f32::INFINITY } else { libm::logf(options.len() as f32) };
        Self { label: cover.label(options[0]), options: options.to_vec(), turn }
    }
}

/// Every option, with the pieces roughly in their turns.
fn shuffled(pieces: &mut [Piece], random: &mut Random) -> Vec<u32> {
    let mut order = Vec::new();
    for piece in pieces {
        random.shuffle(&mut piece.options);
        order.push((piece.turn + NOISE * random.fraction(), &piece.options));
    }
    order.sort_by(|a, b| a.0.total_cmp(&b.0));
    order.into_iter().flat_map(|(_, options)| options).copied().collect()
}
