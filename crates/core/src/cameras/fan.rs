//! The cones of one lens at several headings, on open floor.

use super::Plan;
use super::camera::{Lens, TOLERANCE};
use crate::collections::Lists;
pub(super) use crate::grid::quadtree::Strip;
use crate::grid::quadtree::{Judge, cells_by_heading};

pub(super) struct Fan {
    /// For each number of rows away, the most columns away that are in range.
    pub reaches: Vec<i64>,
    /// For each row from the farthest above: a heading's number, and its first and last column. Any one heading's
    /// columns come from left to right.
    cones: Lists<(u32, i64, i64)>,
    pub headings: usize,
}

impl Fan {
    pub fn new(plan: &Plan, lens: Lens, headings: &[f64]) -> Self {
        let reaches = reaches(plan, lens);
        let half = lens.fov() / 2.0 + TOLERANCE;
        let above: Vec<_> = headings.iter().map(|&heading| slopes_within(half, heading)).collect();
        let below: Vec<_> = headings.iter().map(|&heading| slopes_within(half, 180.0 - heading)).collect();
        let mut cones = Lists::default();
        for (depth, &reach) in reaches.iter().enumerate().skip(1).rev() {
            cones.push(columns(&above, depth as f64, reach));
        }
        let reach_toward = |bearing: f64, heading: f64| {
            if within_half_a_turn(heading - bearing).abs() <= half { reaches[0] } else { 0 }
        };
        cones.push(
            (0..)
                .zip(headings)
                .map(|(number, &heading)| (number, -reach_toward(270.0, heading), reach_toward(90.0, heading))),
        );
        for (depth, &reach) in reaches.iter().enumerate().skip(1) {
            cones.push(columns(&below, depth as f64, reach));
        }
        Self { reaches, cones, headings: headings.len() }
    }

    /// For cones that are no wedges: within the lens's range, each is the region of the judge for its heading.
    pub fn of_footprints<J: Judge>(plan: &Plan, lens: Lens, headings: &[f64], judge_for: impl Fn(f64) -> J) -> Self {
        let reaches = reaches(plan, lens);
        let footprints = cells_by_heading(&reaches, headings, judge_for);
        let row_of = |strip: &Strip| (reaches.len() as i64 - 1 + strip.down) as usize;
        let by_row = (0..).zip(&footprints).flat_map(|(heading, strips)| {
            strips.iter().map(move |strip| (row_of(strip), (heading, strip.first, strip.last)))
        });
        Self { cones: Lists::grouped(2 * reaches.len() - 1, by_row), reaches, headings: headings.len() }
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

fn reaches(plan: &Plan, lens: Lens) -> Vec<i64> {
    let radius = lens.radius(plan);
    let range = lens.range().unwrap_or(f64::INFINITY) + TOLERANCE;
    let mut reach = radius as i64;
    let mut reaches = Vec::new();
    for depth in 0..=radius.min(plan.rows() - 1) {
        while libm::hypot(depth as f64, reach as f64) > range {
            reach -= 1;
        }
        reaches.push(reach);
    }
    reaches
}

fn within_half_a_turn(degrees: f64) -> f64 {
    (degrees + 180.0).rem_euclid(360.0) - 180.0
}

/// The intervals of slope, in a half-plane, within `half` degrees of a heading that is `off` degrees from its axis.
fn slopes_within(half: f64, off: f64) -> Vec<(f64, f64)> {
    if half >= 180.0 {
        return vec![(f64::NEG_INFINITY, f64::INFINITY)];
    }
    let slope = |angle: f64| if angle.abs() < 90.0 { libm::tan(angle.to_radians()) } else { angle * f64::INFINITY };
    let mut intervals = Vec::new();
    for turn in [-360.0, 0.0, 360.0] {
        let centre = turn + (off + 180.0).rem_euclid(360.0) - 180.0;
        if centre.abs() - half < 90.0 {
            intervals.push((slope(centre - half), slope(centre + half)));
        }
    }
    intervals
}

/// The columns of each heading's `slopes`, `depth` rows away.
fn columns(slopes: &[Vec<(f64, f64)>], depth: f64, reach: i64) -> Vec<(u32, i64, i64)> {
    let mut columns = Vec::new();
    for (heading, intervals) in (0..).zip(slopes) {
        for &(low, high) in intervals {
            let first = ((low * depth).ceil() as i64).max(-reach);
            let last = ((high * depth).floor() as i64).min(reach);
            if first <= last {
                columns.push((heading, first, last));
            }
        }
    }
    columns
}
