//! BurrTools' groups: pieces that need not be parted from each other, such as the rings of a cage.

use crate::tiles::{Piece, Pieces};

/// How many copies of `piece` may be in `group`.
fn places_in(piece: &Piece, group: usize) -> usize {
    piece.groups.iter().find(|membership| membership.group == group).map_or(0, |membership| membership.copies)
}

/// Whether some group holds every copy of each of `kinds`, so that these may stay together whatever else does.
pub(super) fn are_one_group(pieces: &Pieces, mut kinds: impl Iterator<Item = usize> + Clone) -> bool {
    let Some(first) = kinds.next() else { return false };
    let holds = |group: usize, kind: usize| {
        Some(places_in(&pieces.kinds[kind], group)) >= pieces.kinds[kind].copies.max.or(Some(usize::MAX))
    };
    let mut groups = pieces.kinds[first].groups.iter().map(|membership| membership.group);
    groups.any(|group| holds(group, first) && kinds.clone().all(|kind| holds(group, kind)))
}

/// Whether each of the `stuck` parts, given by its pieces' kinds, can be put into a group that has room for it.
pub(super) fn can_be_grouped(pieces: &Pieces, stuck: &[Vec<usize>]) -> bool {
    assign(pieces, stuck, &mut Vec::new())
}

/// `members` has the group and the kind of each piece that has been put into one.
fn assign(pieces: &Pieces, stuck: &[Vec<usize>], members: &mut Vec<(usize, usize)>) -> bool {
    let Some((part, others)) = stuck.split_first() else { return true };
    for membership in &pieces.kinds[part[0]].groups {
        let group = membership.group;
        let before = members.len();
        members.extend(part.iter().map(|&kind| (group, kind)));
        let has_room = part.iter().all(|&kind| {
            members.iter().filter(|&&member| member == (group, kind)).count() <= places_in(&pieces.kinds[kind], group)
        });
        if has_room && assign(pieces, others, members) {
            return true;
        }
        members.truncate(before);
    }
    false
}
