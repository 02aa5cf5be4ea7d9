//! What an option of a cover lays, besides the cells that it covers.
//!
//! For most pieces that is just the piece's number, since the cells tell the rest. A coloured piece may lie on the same
//! cells in several ways, so its label also says which of its orientations it has.

/// The label of an option that leaves its cell bare.
pub(super) const GAP: u32 = u32::MAX;

/// The low bits hold the piece's number. The others are 0, or else one more than the orientation's number.
const KIND_BITS: u32 = 24;

pub(super) fn label(kind: usize, orientation: Option<usize>) -> u32 {
    (kind | orientation.map_or(0, |orientation| orientation + 1) << KIND_BITS) as u32
}

pub(super) fn kind_of(label: u32) -> usize {
    (label % (1 << KIND_BITS)) as usize
}

/// Only a coloured piece's label has one.
pub(super) fn orientation_of(label: u32) -> Option<usize> {
    ((label >> KIND_BITS) as usize).checked_sub(1)
}
