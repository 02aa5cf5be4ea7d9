//! What a cell sees, by shadowcasting on whole runs of floor with exact integer slopes.
//!
//! Each half-plane is scanned a row at a time, holding the open intervals of slope that no wall has
//! touched. A ray crosses a row only if it enters and leaves strictly inside one run of floor, which is
//! the rule that a segment may not touch a wall even at a corner. The cost is in step with the runs met.

use std::ops::Range;

use super::Plan;
use super::fan::{Fan, Strip};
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
struct Wedge {
    left: Slope,
    right: Slope,
}

impl Wedge {
    /// The slopes that are within a run of floor on the line `half_rows` half rows away.
    fn through(run: Strip, half_rows: i64) -> Self {
        Self {
            left: Slope { across: 2 * run.first - 1, away: half_rows },
            right: Slope { across: 2 * run.last + 1, away: half_rows },
        }
    }

    fn overlap(self, other: Self) -> Option<Self> {
        let left = if self.left.is_left_of(other.left) { other.left } else { self.left };
        let right = if self.right.is_left_of(other.right) { self.right } else { other.right };
        left.is_left_of(right).then_some(Self { left, right })
    }

    /// The cells of `run` whose centres it holds, up to `reach` columns aside. There may be none.
    fn cells_in(self, run: Strip, reach: i64) -> Strip {
        let depth = run.down.abs();
        let first = (self.left.across * depth).div_euclid(self.left.away) + 1;
        let last = (self.right.across * depth - 1).div_euclid(self.right.away);
        Strip { down: run.down, first: first.max(run.first).max(-reach), last: last.min(run.last).min(reach) }
    }
}

pub(super) struct Sight {
    /// For each row, the first and last column of each run of floor.
    runs: Lists<(u32, u32)>,
    /// For each row, the columns of the shut doors.
    doors: Lists<u32>,
}

impl Sight {
    pub fn new(plan: &Plan) -> Self {
        Self::across(plan.floor.clone(), plan.shut_doors())
    }

    /// Sight crosses the `open` cells, but for the shut `doors`.
    pub fn across(mut open: Grid<bool>, doors: &[Cell]) -> Self {
        let doors: Vec<Cell> = doors.iter().copied().filter(|&door| std::mem::take(&mut open[door])).collect();
        let mut runs = Lists::default();
        for row in 0..open.rows() {
            runs.push(open.runs_in_row(row, true).map(|cols| (cols.start as u32, cols.end as u32 - 1)));
        }
        let doors = doors.iter().map(|door| (door.row(), door.col() as u32));
        Self { runs, doors: Lists::grouped(open.rows(), doors) }
    }

    /// The open floor in sight of `from` and within the fan's range, all the way round, in reading order.
    pub fn cast(&self, from: Cell, fan: &Fan, view: &mut Vec<Strip>) {
        let own_row = &self.runs[from.row()];
        let own_run = relative(own_row[own_row.partition_point(|&(_, last)| (last as usize) < from.col())], from, 0);
        let mut beam = Beam { from, open: vec![Wedge::through(own_run, 1)], next: Vec::new() };
        view.clear();
        // Going up gives the rows in the wrong order. Each is reversed, so that reversing them all puts that right.
        for (row, &reach) in (0..from.row()).rev().zip(&fan.reaches[1..]) {
            let start = view.len();
            beam.cross(row, &self.runs[row], reach, view);
            view[start..].reverse();
            if beam.open.is_empty() {
                break;
            }
        }
        view.reverse();
        view.push(Strip { down: 0, first: own_run.first.max(-fan.reaches[0]), last: own_run.last.min(fan.reaches[0]) });
        beam.open.clear();
        beam.open.push(Wedge::through(own_run, 1));
        for (row, &reach) in (from.row() + 1..self.runs.len()).zip(&fan.reaches[1..]) {
            beam.cross(row, &self.runs[row], reach, view);
            if beam.open.is_empty() {
                break;
            }
        }
    }
}

impl Sight {
    /// Adds to a `view` the shut doors within the fan's range that lie just beyond its cells.
    pub fn add_doors(&self, from: Cell, fan: &Fan, view: &mut Vec<Strip>) {
        if self.doors.entries().is_empty() {
            return;
        }
        let mut seen = Vec::new();
        let mut add_within = |down: i64, first: i64, last: i64| {
            let row = (from.row() as i64 + down) as usize;
            let Some(&reach) = fan.reaches.get(down.unsigned_abs() as usize).filter(|_| row < self.doors.len()) else {
                return;
            };
            let doors = self.doors[row].iter().map(|&col| i64::from(col) - from.col() as i64);
            seen.extend(
                doors.filter(|door| (first.max(-reach)..=last.min(reach)).contains(door)).map(|door| (down, door)),
            );
        };
        for &Strip { down, first, last } in view.iter() {
            add_within(down, first - i64::from(first <= 0), last + i64::from(last >= 0));
            if down <= 0 {
                add_within(down - 1, first, last);
            }
            if down >= 0 {
                add_within(down + 1, first, last);
            }
        }
        seen.sort_unstable();
        seen.dedup();
        let doors = seen.chunk_by(|a, b| (a.0, a.1 + 1) == *b);
        view.extend(doors.map(|door| Strip { down: door[0].0, first: door[0].1, last: door[door.len() - 1].1 }));
        view.sort_by_key(|strip| (strip.down, strip.first));
    }
}

fn relative((first, last): (u32, u32), from: Cell, down: i64) -> Strip {
    Strip { down, first: i64::from(first) - from.col() as i64, last: i64::from(last) - from.col() as i64 }
}

/// The light that is left in one half-plane.
struct Beam {
    from: Cell,
    /// The slopes that no wall has touched, from left to right.
    open: Vec<Wedge>,
    next: Vec<Wedge>,
}

impl Beam {
    /// Passes through the next row, whose floor is `runs`, and adds the cells that it lights to `view`.
    #[inline(always)]
    fn cross(&mut self, row: usize, runs: &[(u32, u32)], reach: i64, view: &mut Vec<Strip>) {
        let down = row as i64 - self.from.row() as i64;
        let near_edge = 2 * down.abs() - 1;
        let far_edge = near_edge + 2;
        for wedge in self.open.drain(..) {
            let is_to_the_left = |&run: &(u32, u32)| {
                !wedge.left.is_left_of(Wedge::through(relative(run, self.from, down), near_edge).right)
            };
            for &run in &runs[runs.partition_point(is_to_the_left)..] {
                let run = relative(run, self.from, down);
                let Some(entering) = wedge.overlap(Wedge::through(run, near_edge)) else { break };
                let lit = entering.cells_in(run, reach);
                if lit.first <= lit.last {
                    view.push(lit);
                }
                let is_in_range = lit.first <= reach + 1 && lit.last >= -reach - 1;
                if is_in_range {
                    self.next.extend(entering.overlap(Wedge::through(run, far_edge)));
                }
            }
        }
        std::mem::swap(&mut self.open, &mut self.next);
    }
}

/// For each heading, the places in reading order that a camera then sees.
pub(super) type Cones = Vec<Vec<Range<usize>>>;

impl Sight {
    pub fn cones(&self, plan: &Plan, from: Cell, fan: &Fan) -> Cones {
        let mut view = Vec::new();
        self.cast(from, fan, &mut view);
        self.add_doors(from, fan, &mut view);
        let mut cones = vec![Vec::new(); fan.headings];
        fan.cut(&view, |heading, strip| cones[heading].push(strip.places(from, plan.cols())));
        cones
    }
}
