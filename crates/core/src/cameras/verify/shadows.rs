//! What is in sight of a cell, by taking away the shadow of each wall.
//!
//! A segment from the camera's centre touches a run of wall exactly when its slope lies between those of the
//! run's corners, ends included. Rows are visited outward, with the slopes that no wall has touched so far.

use std::ops::Range;

use super::cone::{Columns, Cone, reaches};
use crate::cameras::{Camera, Plan};
use crate::collections::Lists;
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

/// Some cells of one row, relative to the camera.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    pub down: i64,
    pub first: i64,
    pub last: i64,
}

/// Tells what cameras see of one plan.
pub(in crate::cameras) struct Viewer<'a> {
    plan: &'a Plan,
    /// The first and last column of each run of wall in each row. A wall stands beyond either end.
    walls: Lists<(i32, i32)>,
    watched: Lists<(i32, i32)>,
}

/// Each row's runs of cells that are `wanted`, between any `ends`.
fn runs_of(grid: &Grid<bool>, wanted: bool, ends: Option<[i32; 2]>) -> Lists<(i32, i32)> {
    let mut runs = Lists::default();
    for row in 0..grid.rows() {
        let [before, after] = [0, 1].map(|side| ends.map(|ends| (ends[side], ends[side])));
        let inner = grid.runs_in_row(row, wanted).map(|cols| (cols.start as i32, cols.end as i32 - 1));
        runs.push(before.into_iter().chain(inner).chain(after));
    }
    runs
}

impl<'a> Viewer<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        let walls = runs_of(&plan.floor, false, Some([-1, plan.cols() as i32]));
        Self { plan, walls, watched: runs_of(&plan.watched, true, None) }
    }

    /// Everything in sight of the floor cell `from` and within `reaches`, all the way round, in no set order.
    pub(super) fn look(&self, from: Cell, reaches: &[i64], stretches: &mut Vec<Stretch>) {
        let camera_col = from.col() as i64;
        let own_row = &self.walls[from.row()];
        let next_wall = own_row.partition_point(|&(first, _)| i64::from(first) < camera_col);
        let first = i64::from(own_row[next_wall - 1].1) + 1 - camera_col;
        let last = i64::from(own_row[next_wall].0) - 1 - camera_col;
        stretches.clear();
        stretches.push(Stretch { down: 0, first: first.max(-reaches[0]), last: last.min(reaches[0]) });

        // A segment leaves the camera's row half a cell away, and must by then have missed that row's walls.
        let leaving =
            Beam { left: Slope { across: 2 * first - 1, away: 1 }, right: Slope { across: 2 * last + 1, away: 1 } };
        let mut onward = Vec::new();
        for (way, rows) in [(-1, from.row()), (1, self.plan.rows() - 1 - from.row())] {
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
                            stretches.push(Stretch { down, first, last });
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

    /// The watched cells that `camera` sees at `heading`, as runs of places in reading order.
    pub fn seen(&self, camera: &Camera, heading: f64) -> Vec<Range<usize>> {
        let from = camera.cell();
        let reaches = reaches(self.plan, camera.lens());
        let mut stretches = Vec::new();
        self.look(from, &reaches, &mut stretches);
        stretches.sort_by_key(|stretch| stretch.down);

        let cone = Cone::new(camera.lens(), heading);
        let mut columns = Vec::new();
        let mut runs = Vec::new();
        for row in stretches.chunk_by(|a, b| a.down == b.down) {
            let down = row[0].down;
            columns.clear();
            cone.add_columns(down, reaches[down.unsigned_abs() as usize], &mut columns);
            for in_cone in &columns {
                for stretch in row {
                    let first = from.col() as i64 + stretch.first.max(*in_cone.start());
                    let last = from.col() as i64 + stretch.last.min(*in_cone.end());
                    self.add_watched((from.row() as i64 + down) as usize, first, last, &mut runs);
                }
            }
        }
        runs
    }

    /// Adds the places of the watched cells from column `first` to `last` of `row`.
    fn add_watched(&self, row: usize, first: i64, last: i64, runs: &mut Vec<Range<usize>>) {
        let watched = &self.watched[row];
        let passed = watched.partition_point(|&(_, end)| i64::from(end) < first);
        for &(start, end) in &watched[passed..] {
            let start = first.max(start.into());
            let end = last.min(end.into());
            if start > end {
                break;
            }
            let row_start = row * self.plan.cols();
            runs.push(row_start + start as usize..row_start + end as usize + 1);
        }
    }
}

/// Visits each longest part of `stretch` whose cells are all judged the same, with that judgement.
#[inline]
pub(super) fn split<T: Copy + PartialEq>(
    stretch: Stretch,
    judge: impl Fn(i64) -> Option<T>,
    mut visit: impl FnMut(Stretch, T),
) {
    let mut first = stretch.first;
    let mut current = None;
    for across in stretch.first..stretch.last + 2 {
        let judgement = if across <= stretch.last { judge(across) } else { None };
        if judgement != current {
            if let Some(ended) = current {
                visit(Stretch { first, last: across - 1, ..stretch }, ended);
            }
            first = across;
            current = judgement;
        }
    }
}
