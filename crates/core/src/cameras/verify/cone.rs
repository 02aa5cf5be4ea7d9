//! Which cells of each row lie within a lens's range and field of view, walls aside.

use std::ops::RangeInclusive;

use crate::cameras::camera::TOLERANCE;
use crate::cameras::{Lens, Plan};

/// Columns to the right of the camera.
pub(super) type Columns = RangeInclusive<i64>;

/// For each number of rows away that is in range, the most columns away that are.
pub(super) fn reaches(plan: &Plan, lens: Lens) -> Vec<i64> {
    let Some(range) = lens.range() else { return vec![plan.cols() as i64 - 1; plan.rows()] };
    let range = range + TOLERANCE;
    let radius = lens.radius(plan);
    let mut across = radius.min(plan.cols() - 1) as i64;
    let mut reaches = Vec::new();
    for down in 0..=radius.min(plan.rows() - 1) {
        while libm::hypot(down as f64, across as f64) > range {
            across -= 1;
        }
        reaches.push(across);
    }
    reaches
}

/// The directions within half a field of view of a heading.
pub(super) struct Cone {
    /// For the rows above the camera and for those below: the angles from the vertical, positive to the right.
    above: Vec<RangeInclusive<f64>>,
    below: Vec<RangeInclusive<f64>>,
    faces_left: bool,
    faces_right: bool,
}

impl Cone {
    pub fn new(lens: Lens, heading: f64) -> Self {
        let half = lens.fov() / 2.0 + TOLERANCE;
        let faces = |bearing: f64| within_half_a_turn(bearing - heading).abs() <= half;
        Self {
            above: angles_around(heading, half),
            below: angles_around(180.0 - heading, half),
            faces_left: faces(270.0),
            faces_right: faces(90.0),
        }
    }

    /// Adds, from left to right, the columns in the cone that lie `down` rows below and at most `reach` aside.
    pub fn add_columns(&self, down: i64, reach: i64, columns: &mut Vec<Columns>) {
        if down == 0 {
            let first = if self.faces_left { -reach } else { 0 };
            let last = if self.faces_right { reach } else { 0 };
            columns.push(first..=last);
            return;
        }
        for angles in if down < 0 { &self.above } else { &self.below } {
            let low = *angles.start();
            let high = *angles.end();
            let first = first_column(down.abs(), reach, low, |angle| angle >= low);
            let end = first_column(down.abs(), reach, high, |angle| angle > high);
            if first < end {
                columns.push(first..=end - 1);
            }
        }
    }
}

fn within_half_a_turn(degrees: f64) -> f64 {
    (degrees + 180.0).rem_euclid(360.0) - 180.0
}

/// The angles within `half` of `middle`, as far as they meet those from -90 to 90.
fn angles_around(middle: f64, half: f64) -> Vec<RangeInclusive<f64>> {
    if half >= 180.0 {
        return vec![-90.0..=90.0];
    }
    let middles = [-360.0, 0.0, 360.0].map(|turn| turn + within_half_a_turn(middle));
    let ranges = middles.into_iter().map(|middle| middle - half..=middle + half);
    ranges.filter(|angles| *angles.start() < 90.0 && *angles.end() > -90.0).collect()
}

/// The first column, from `-reach` to one past `reach`, whose angle `is_past` an edge. The tangent only suggests it.
fn first_column(depth: i64, reach: i64, edge: f64, is_past: impl Fn(f64) -> bool) -> i64 {
    if edge.abs() >= 90.0 {
        return if edge < 0.0 { -reach } else { reach + 1 };
    }
    let is_column_past = |column: i64| is_past(libm::atan2(column as f64, depth as f64).to_degrees());
    let mut column = ((libm::tan(edge.to_radians()) * depth as f64).ceil() as i64).clamp(-reach, reach + 1);
    while column > -reach && is_column_past(column - 1) {
        column -= 1;
    }
    while column <= reach && !is_column_past(column) {
        column += 1;
    }
    column
}
