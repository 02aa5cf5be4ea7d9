//! What the pieces' sizes add up to.

use std::collections::BTreeMap;

use num_integer::Integer;

use crate::tiles::Pieces;

/// The cells that the copies which must be used cover together.
pub(super) fn owed_area(pieces: &Pieces) -> usize {
    let areas = pieces.iter().map(|piece| piece.size().saturating_mul(piece.copies.min));
    areas.fold(0, usize::saturating_add)
}

/// The cells that all the copies cover together, or `usize::MAX` if some are unlimited.
pub(super) fn available_area(pieces: &Pieces) -> usize {
    let areas = pieces.iter().map(|piece| piece.size().saturating_mul(piece.copies.max.unwrap_or(usize::MAX)));
    areas.fold(0, usize::saturating_add)
}

/// Whether some copies, within each piece's limits, cover exactly `area` cells.
pub(super) fn can_add_up(pieces: &Pieces, area: usize) -> bool {
    let Some(rest) = area.checked_sub(owed_area(pieces)) else { return false };
    let mut spare_by_size = BTreeMap::new();
    for piece in pieces.iter() {
        let spare = piece.copies.max.map_or(rest, |max| rest.min(max - piece.copies.min));
        if spare > 0 {
            *spare_by_size.entry(piece.size()).or_insert(0) += spare;
        }
    }
    let unit = spare_by_size.keys().fold(0, |unit, size| size.gcd(&unit));
    if !rest.is_multiple_of(unit) {
        return false;
    }
    let mut is_sum = vec![false; rest + 1];
    is_sum[0] = true;
    for (size, spare) in spare_by_size {
        for first in 0..size {
            // Each sum that was made without this size can be extended by its spare copies.
            let mut copies_left = 0;
            for sum in (first..=rest).step_by(size) {
                if is_sum[sum] {
                    copies_left = spare;
                } else if copies_left > 0 {
                    is_sum[sum] = true;
                    copies_left -= 1;
                }
            }
        }
    }
    is_sum[rest]
}
