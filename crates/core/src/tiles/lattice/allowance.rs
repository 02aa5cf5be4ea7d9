//! Copies and gaps, as the quotas of an exact cover.

use crate::engine::exact_cover::{Claim, Quota};
use crate::tiles::{Copies, Pieces, Puzzle};

/// The limits on one cover: each piece's copies, and the cells that may stay bare.
#[derive(Clone)]
pub(in crate::tiles) struct Allowance {
    pub copies: Vec<Copies>,
    pub gaps: usize,
    /// Whether any cell may be among those, and not only the optional ones.
    pub are_gaps_anywhere: bool,
    /// The cells outside the cover that draw on the same copies.
    pub further_cells: usize,
}

impl Allowance {
    pub fn of(puzzle: &Puzzle) -> Self {
        let pieces = &puzzle.pieces;
        let spare = puzzle.board.area().saturating_sub(pieces.least_area());
        let copies = pieces.iter().map(|piece| piece.copies).collect();
        if puzzle.gaps || spare < puzzle.board.optional.len() {
            return Self { copies, gaps: spare, are_gaps_anywhere: puzzle.gaps, further_cells: 0 };
        }
        Self::of_copies(copies)
    }

    /// Every optional cell may stay bare, and no other.
    pub fn of_copies(copies: Vec<Copies>) -> Self {
        Self { copies, gaps: usize::MAX, are_gaps_anywhere: false, further_cells: 0 }
    }

    /// For the covers of any first part of a board that goes on for `further_cells`. No one area limits their gaps.
    pub fn of_prefixes(puzzle: &Puzzle, further_cells: usize) -> Self {
        let copies = puzzle.pieces.iter().map(|piece| piece.copies).collect();
        Self { copies, gaps: usize::MAX, are_gaps_anywhere: puzzle.gaps, further_cells }
    }

    /// The quotas that bind on `area` cells, and the claim that a copy of each piece makes, then that of a gap.
    pub fn quotas(&self, pieces: &Pieces, area: usize) -> (Vec<Quota>, Vec<Option<Claim>>) {
        let kinds = pieces.iter().map(|piece| (piece.size(), piece.is_tallied)).chain([(1, false)]);
        let all_copies = self.copies.iter().copied().chain([Copies { min: 0, max: Some(self.gaps) }]);
        let mut quotas = Vec::new();
        let mut claim = |((size, is_tallied), Copies { min, max }): ((usize, bool), Copies)| {
            let room = (area + self.further_cells) / size;
            let max = max.unwrap_or(room).min(room);
            (is_tallied || min > 0 || (1..room).contains(&max)).then(|| {
                // A minimum that cannot be met stays unmet, but within what a counter holds.
                quotas.push(Quota { min: min.min(room + 1), max: max.max(min.min(room + 1)) });
                Claim { quota: quotas.len() as u32 - 1, copies: 1 }
            })
        };
        let claims = kinds.zip(all_copies).map(&mut claim).collect();
        (quotas, claims)
    }
}
