//! Copies and gaps, as the quotas of an exact cover.

use crate::engine::exact_cover::{Claim, Quota};
use crate::tiles::{Copies, Instance, Pieces};

/// The limits on one cover: each piece's copies, and the cells that may stay bare.
#[derive(Clone)]
pub(in crate::tiles) struct Allowance {
    pub copies: Vec<Copies>,
    pub gaps: usize,
    /// Whether any cell may be among those, and not only the optional ones.
    pub are_gaps_anywhere: bool,
    /// The cells outside the cover that draw on the same copies.
    pub further_cells: usize,
    /// A piece whose copies get a counter even if they are unlimited.
    pub tallied: Option<usize>,
}

impl Allowance {
    pub fn of(instance: &Instance) -> Self {
        let pieces = &instance.pieces;
        let spare = instance.board.area().saturating_sub(pieces.least_area());
        let spare = spare.min(instance.most_holes().unwrap_or(spare));
        let copies = pieces.iter().map(|piece| piece.copies).collect();
        if instance.gaps || spare < instance.board.optional.len() {
            return Self { copies, gaps: spare, are_gaps_anywhere: instance.gaps, further_cells: 0, tallied: None };
        }
        Self::of_copies(copies)
    }

    /// Every optional cell may stay bare, and no other.
    pub fn of_copies(copies: Vec<Copies>) -> Self {
        Self { copies, gaps: usize::MAX, are_gaps_anywhere: false, further_cells: 0, tallied: None }
    }

    /// For the covers of any first part of a board that goes on for `further_cells`. No one area limits their gaps.
    pub fn of_prefixes(instance: &Instance, further_cells: usize) -> Self {
        let copies = instance.pieces.iter().map(|piece| piece.copies).collect();
        Self { copies, gaps: usize::MAX, are_gaps_anywhere: instance.gaps, further_cells, tallied: None }
    }

    pub fn tallying(self, tallied: Option<usize>) -> Self {
        Self { tallied, ..self }
    }

    /// The quotas that bind on `area` cells, and the claim that a copy of each piece makes, then that of a gap.
    pub fn quotas(&self, pieces: &Pieces, area: usize) -> (Vec<Quota>, Vec<Option<Claim>>) {
        let sizes = pieces.iter().map(|piece| piece.size()).chain([1]);
        let all_copies = self.copies.iter().copied().chain([Copies { min: 0, max: Some(self.gaps) }]);
        let mut quotas = Vec::new();
        let mut claims = Vec::new();
        for (kind, (size, Copies { min, max })) in sizes.zip(all_copies).enumerate() {
            let room = (area + self.further_cells) / size;
            let max = max.unwrap_or(room).min(room);
            let is_counted = self.tallied == Some(kind) || min > 0 || (1..room).contains(&max);
            claims.push(is_counted.then_some(Claim { quota: quotas.len() as u32, copies: 1 }));
            if is_counted {
                // A minimum that cannot be met stays unmet, but within what a counter holds.
                let min = min.min(room + 1);
                quotas.push(Quota { min, max: max.max(min) });
            }
        }
        (quotas, claims)
    }
}
