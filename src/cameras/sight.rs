//! What a cell sees, by shadowcasting on whole runs of floor with exact integer slopes.
//!
//! Each half-plane is scanned a row at a time, holding the open intervals of slope that no wall has
//! touched. A ray crosses a row only if it enters and leaves strictly inside one run of floor, which is
//! the rule that a segment may not touch a wall even at a corner. The cost is in step with the runs met.

use std::ops::Range;

use super::Plan;
use super::camera::{Lens, TOLERANCE};
use crate::collections::Lists;
use crate::grid::Cell;

/// Some cells of one row, from `first` to `last` columns right of the camera.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Strip {
    pub down: i64,
    pub first: i64,
    pub last: i64,
}

impl Strip {
    /// The cells' places in reading order, on a plan of `cols` columns.
    pub fn places(self, from: Cell, cols: usize) -> Range<usize> {
        let middle = (from.row() as i64 + self.down) * cols as i64 + from.col() as i64;
        (middle + self.first) as usize..(middle + self.last + 1) as usize
    }
}

/// Columns for each row, as a fraction with a positive denominator.
#[derive(Clone, Copy)]
struct Slope(i64, i64);

impl Slope {
    fn is_below(self, other: Self) -> bool {
        self.0 * other.1 < other.0 * self.1
    }

    /// The open interval that `a` and `b` share, if any.
    fn overlap(a: [Self; 2], b: [Self; 2]) -> Option<[Self; 2]> {
        let low = if a[0].is_below(b[0]) { b[0] } else { a[0] };
        let high = if a[1].is_below(b[1]) { a[1] } else { b[1] };
        low.is_below(high).then_some([low, high])
    }
}

pub(super) struct Sight {
    /// For each row, the first and last column of each run of floor.
    runs: Lists<(u32, u32)>,
}

impl Sight {
    pub fn new(plan: &Plan) -> Self {
        let mut runs = Lists::default();
        for row in 0..plan.rows() {
            runs.push(plan.floor.runs_in_row(row, true).map(|cols| (cols.start as u32, cols.end as u32 - 1)));
        }
        Self { runs }
    }

    /// Everything in sight of the floor cell `from` and within the fan's range, all the way round, in reading order.
    pub fn cast(&self, from: Cell, fan: &Fan, view: &mut Vec<Strip>) {
        let relative =
            |&(first, last): &(u32, u32)| (i64::from(first) - from.col() as i64, i64::from(last) - from.col() as i64);
        let edges = |(first, last): (i64, i64), twice_depth: i64| {
            [Slope(2 * first - 1, twice_depth), Slope(2 * last + 1, twice_depth)]
        };
        let own_row = &self.runs[from.row()];
        let own = relative(&own_row[own_row.partition_point(|&(_, last)| (last as usize) < from.col())]);
        view.clear();
        let mut open = Vec::new();
        let mut next = Vec::new();
        for (way, rows) in [(-1, from.row()), (1, self.runs.len() - 1 - from.row())] {
            open.clear();
            open.push(edges(own, 1));
            for (depth, &reach) in (1..=rows as i64).zip(&fan.reaches[1..]) {
                let runs = &self.runs[(from.row() as i64 + way * depth) as usize];
                let start = view.len();
                for slopes in open.drain(..) {
                    let skipped =
                        runs.partition_point(|run| !slopes[0].is_below(edges(relative(run), 2 * depth - 1)[1]));
                    for run in runs[skipped..].iter().map(relative) {
                        let Some([low, high]) = Slope::overlap(slopes, edges(run, 2 * depth - 1)) else { break };
                        let first = ((low.0 * depth).div_euclid(low.1) + 1).max(run.0).max(-reach);
                        let last = (high.0 * depth - 1).div_euclid(high.1).min(run.1).min(reach);
                        view.extend((first <= last).then_some(Strip { down: way * depth, first, last }));
                        if first <= reach + 1 && last >= -reach - 1 {
                            next.extend(Slope::overlap([low, high], edges(run, 2 * depth + 1)));
                        }
                    }
                }
                if way < 0 {
                    view[start..].reverse();
                }
                std::mem::swap(&mut open, &mut next);
                if open.is_empty() {
                    break;
                }
            }
            if way < 0 {
                view.reverse();
                view.push(Strip { down: 0, first: own.0.max(-fan.reaches[0]), last: own.1.min(fan.reaches[0]) });
            }
        }
    }
}

/// The cones of one lens at several headings, on open floor.
pub(super) struct Fan {
    /// For each number of rows away, the most columns away that are in range.
    reaches: Vec<i64>,
    /// For each row from the farthest above, each heading's columns, from left to right for any one heading.
    cones: Lists<(u32, i64, i64)>,
    pub headings: usize,
}

impl Fan {
    pub fn new(plan: &Plan, lens: Lens, headings: &[f64]) -> Self {
        let radius = lens.radius(plan) as i64;
        let range = lens.range().unwrap_or(f64::INFINITY) + TOLERANCE;
        let mut reach = radius;
        let reach_at = |depth: i64| {
            while libm::hypot(depth as f64, reach as f64) > range {
                reach -= 1;
            }
            reach
        };
        let depths = radius.min(plan.rows() as i64 - 1);
        let reaches: Vec<i64> = (0..=depths).map(reach_at).collect();

        let half = lens.fov() / 2.0 + TOLERANCE;
        // The slopes within the cone, in the half-plane whose axis is `off` degrees from the heading.
        let slopes = |off: f64| {
            let slope =
                |angle: f64| if angle.abs() < 90.0 { libm::tan(angle.to_radians()) } else { angle * f64::INFINITY };
            let centres = if half >= 180.0 {
                vec![0.0]
            } else {
                [-360.0, 0.0, 360.0].map(|turn| turn + (off + 180.0).rem_euclid(360.0) - 180.0).to_vec()
            };
            let overlapping = centres.into_iter().filter(|centre| centre.abs() - half < 90.0);
            overlapping.map(|centre| (slope(centre - half), slope(centre + half))).collect::<Vec<_>>()
        };
        let halves: Vec<[Vec<(f64, f64)>; 2]> =
            headings.iter().map(|&heading| [slopes(heading), slopes(180.0 - heading)]).collect();
        let mut cones = Lists::default();
        for down in -depths..=depths {
            let depth = down.abs() as f64;
            let reach = reaches[down.unsigned_abs() as usize];
            if down == 0 {
                let faces =
                    |heading: f64, bearing: f64| ((heading - bearing + 180.0).rem_euclid(360.0) - 180.0).abs() <= half;
                let side = |heading: f64, bearing: f64| if faces(heading, bearing) { reach } else { 0 };
                cones.push(
                    (0..).zip(headings).map(|(number, &heading)| (number, -side(heading, 270.0), side(heading, 90.0))),
                );
                continue;
            }
            let spans = (0..).zip(&halves).flat_map(|(number, halves)| {
                let columns = move |&(low, high): &(f64, f64)| {
                    (number, ((low * depth).ceil() as i64).max(-reach), ((high * depth).floor() as i64).min(reach))
                };
                halves[usize::from(down > 0)].iter().map(columns)
            });
            cones.push(spans.filter(|(_, first, last)| first <= last));
        }
        Self { reaches, cones, headings: headings.len() }
    }

    /// Visits the part of `view` in each heading's cone, in reading order for any one heading.
    #[inline]
    pub fn cut(&self, view: &[Strip], mut visit: impl FnMut(usize, Strip)) {
        for strip in view {
            for &(heading, first, last) in &self.cones[(self.reaches.len() as i64 - 1 + strip.down) as usize] {
                let first = first.max(strip.first);
                let last = last.min(strip.last);
                if first <= last {
                    visit(heading as usize, Strip { down: strip.down, first, last });
                }
            }
        }
    }
}

/// For each heading, the places in reading order that a camera then sees.
pub(super) type Cones = Vec<Vec<Range<usize>>>;

impl Sight {
    pub fn cones(&self, plan: &Plan, from: Cell, fan: &Fan) -> Cones {
        let mut view = Vec::new();
        self.cast(from, fan, &mut view);
        let mut cones = vec![Vec::new(); fan.headings];
        fan.cut(&view, |heading, strip| cones[heading].push(strip.places(from, plan.cols())));
        cones
    }
}
