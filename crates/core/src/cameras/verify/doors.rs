//! A shut door is seen where the floor in front of it is.

use crate::cameras::Plan;
use crate::grid::Cell;
use crate::grid::quadtree::Strip;

/// Adds the doors to what is `in_sight`, which is in reading order and stays so.
pub(super) fn add_shut_doors(plan: &Plan, from: Cell, in_sight: &mut Vec<Strip>) {
    let (Some(top), Some(bottom)) = (in_sight.first(), in_sight.last()) else { return };
    let is_in_sight = |down: i64, across: i64| {
        let next = in_sight.partition_point(|strip| (strip.down, strip.last) < (down, across));
        in_sight.get(next).is_some_and(|strip| strip.down == down && strip.first <= across)
    };
    let mut doors = Vec::new();
    for &door in plan.shut_doors() {
        let (down, across) = from.offset_to(door);
        let is_near = (top.down - 1..=bottom.down + 1).contains(&down);
        if is_near && (is_in_sight(down - down.signum(), across) || is_in_sight(down, across - across.signum())) {
            doors.push(Strip { down, first: across, last: across });
        }
    }
    if !doors.is_empty() {
        in_sight.extend(doors);
        in_sight.sort_by_key(|strip| (strip.down, strip.first));
    }
}
