//! What is in sight of a cell, by taking away the shadow of each wall.
//!
//! A segment from the camera's centre touches a run of wall exactly when its slope lies between those of the
//! run's corners, ends included. Rows are visited outward, with the slopes that no wall has touched so far.

use super::cone::Columns;
use crate::collections::Lists;
use crate::grid::quadtree::Strip;
use crate::grid::{Cell, Grid};

/// Columns to the right for each row away, as an exact fraction.
#[derive(Clone, Copy)]
struct Slope {
    across: i64,
    /// Positive.
    away: i64,
}

impl Slope {
    fn is_left_of(self, other: Self) -> bool {
        self.across * other.away < other.across * self.away
    }
}

/// The slopes strictly between two.
#[derive(Clone, Copy)]
struct Beam {
    left: Slope,
    right: Slope,
}

impl Beam {
    /// The cells whose centres it holds, `depth` rows away.
    fn columns(self, depth: i64) -> Columns {
        let first = (self.left.across * depth).div_euclid(self.left.away) + 1;
        let last = (self.right.across * depth - 1).div_euclid(self.right.away);
        first..=last
    }
}

/// A row's walls as the camera meets them. Distances are in half cells, so that corners are whole numbers.
struct Band<'a> {
    walls: &'a [(i32, i32)],
    camera_col: i64,
    near: i64,
    far: i64,
}

impl Band<'_> {
    /// The leftmost and rightmost slopes that touch a run of wall.
    fn shadow(&self, (first, last): (i32, i32)) -> (Slope, Slope) {
        let left = 2 * (i64::from(first) - self.camera_col) - 1;
        let right = 2 * (i64::from(last) - self.camera_col) + 1;
        (
            Slope { across: left, away: if left < 0 { self.near } else { self.far } },
            Slope { across: right, away: if right > 0 { self.near } else { self.far } },
        )
    }

    /// Visits the parts of `beam` that touch no wall, from left to right.
    fn pass(&self, beam: Beam, mut visit: impl FnMut(Beam)) {
        let passed = self.walls.partition_point(|&wall| !beam.left.is_left_of(self.shadow(wall).1));
        let mut left = beam.left;
        for &wall in &self.walls[passed..] {
            let (start, end) = self.shadow(wall);
            if !start.is_left_of(beam.right) {
                break;
            }
            if left.is_left_of(start) {
                visit(Beam { left, right: start });
            }
            left = end;
        }
        if left.is_left_of(beam.right) {
            visit(Beam { left, right: beam.right });
        }
    }
}

/// Tells what cameras see of one plan.
pub(super) struct Viewer {
    /// The first and last column of each run of wall in each row. A wall stands beyond either end.
    walls: Lists<(i32, i32)>,
}

impl Viewer {
    /// Sight crosses only the `open` cells.
    pub fn new(open: &Grid<bool>) -> Self {
        let beyond = open.cols() as i32;
        let mut walls = Lists::default();
        for row in 0..open.rows() {
            let inner = open.runs_in_row(row, false).map(|cols| (cols.start as i32, cols.end as i32 - 1));
            walls.push([(-1, -1)].into_iter().chain(inner).chain([(beyond, beyond)]));
        }
        Self { walls }
    }

    /// Everything in sight of the floor cell `from` and within `reaches`, all the way round, in no set order.
    pub(super) fn look(&self, from: Cell, reaches: &[i64], strips: &mut Vec<Strip>) {
        let camera_col = from.col() as i64;
        let own_row = &self.walls[from.row()];
        let next_wall = own_row.partition_point(|&(first, _)| i64::from(first) < camera_col);
        let first = i64::from(own_row[next_wall - 1].1) + 1 - camera_col;
        let last = i64::from(own_row[next_wall].0) - 1 - camera_col;
        strips.clear();
        strips.push(Strip { down: 0, first: first.max(-reaches[0]), last: last.min(reaches[0]) });

        // A segment leaves the camera's row half a cell away, and must by then have missed that row's walls.
        let leaving =
            Beam { left: Slope { across: 2 * first - 1, away: 1 }, right: Slope { across: 2 * last + 1, away: 1 } };
        let mut onward = Vec::new();
        for (way, rows) in [(-1, from.row()), (1, self.walls.len() - 1 - from.row())] {
            let mut beams = vec![leaving];
            for (depth, &reach) in (1..=rows as i64).zip(&reaches[1..]) {
                let down = way * depth;
                let walls = &self.walls[(from.row() as i64 + down) as usize];
                let to_centres = Band { walls, camera_col, near: 2 * depth - 1, far: 2 * depth };
                let through = Band { far: 2 * depth + 1, ..to_centres };
                for beam in beams.drain(..) {
                    to_centres.pass(beam, |part| {
                        let columns = part.columns(depth);
                        let first = (*columns.start()).max(-reach);
                        let last = (*columns.end()).min(reach);
                        if first <= last {
                            strips.push(Strip { down, first, last });
                        }
                        let is_in_range = first <= reach + 1 && last >= -reach - 1;
                        if is_in_range {
                            through.pass(part, |part| onward.push(part));
                        }
                    });
                }
                std::mem::swap(&mut beams, &mut onward);
                if beams.is_empty() {
                    break;
                }
            }
        }
    }
}

/// Visits each longest part of `strip` whose cells are all judged the same, with that judgement.
#[inline]
pub(super) fn split<T: Copy + PartialEq>(
    strip: Strip,
    judge: impl Fn(i64) -> Option<T>,
    mut visit: impl FnMut(Strip, T),
) {
    let mut first = strip.first;
    let mut current = None;
    for across in strip.first..strip.last + 2 {
        let judgement = if across <= strip.last { judge(across) } else { None };
        if judgement != current {
            if let Some(ended) = current {
                visit(Strip { first, last: across - 1, ..strip }, ended);
            }
            first = across;
            current = judgement;
        }
    }
}
