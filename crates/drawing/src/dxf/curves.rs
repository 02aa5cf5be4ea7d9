//! The curves that a DXF's entities are made of.

use std::f64::consts::TAU;

use kurbo::{Affine, Arc, BezPath, Point, Shape, Vec2};

use super::document::Record;

/// A corner of a polyline. The side that follows it is an arc of 4 atan(`bulge`).
#[derive(Clone, Copy)]
pub(super) struct Vertex {
    pub at: Point,
    pub bulge: f64,
}

impl Vertex {
    pub fn of(record: Record) -> Self {
        Self { at: record.point(10), bulge: record.number(42) }
    }
}

pub(super) fn straight(corners: impl IntoIterator<Item = Point>, is_closed: bool) -> BezPath {
    bulging(corners.into_iter().map(|at| Vertex { at, bulge: 0.0 }).collect(), is_closed)
}

pub(super) fn bulging(mut vertices: Vec<Vertex>, is_closed: bool) -> BezPath {
    let mut path = BezPath::new();
    let Some(&first) = vertices.first() else { return path };
    vertices.extend(is_closed.then_some(first));
    path.move_to(first.at);
    for side in vertices.windows(2) {
        let Vertex { at: from, bulge } = side[0];
        let to = side[1].at;
        let is_curved = (1e-6..1e6).contains(&bulge.abs()) && from != to;
        if is_curved {
            let centre = from.midpoint(to) + (to - from).turn_90() * (1.0 - bulge * bulge) / (4.0 * bulge);
            let arc = round(centre, centre.distance(from), (from - centre).atan2(), 4.0 * libm::atan(bulge));
            path.extend(arc.into_iter().skip(1));
        } else {
            path.line_to(to);
        }
    }
    if is_closed {
        path.close_path();
    }
    path
}

/// The angle from `start` anticlockwise to `end`. Equal angles are a whole turn.
pub(super) fn sweep(start: f64, end: f64) -> f64 {
    TAU - (start - end).rem_euclid(TAU)
}

pub(super) fn round(centre: Point, radius: f64, start: f64, sweep: f64) -> BezPath {
    elliptic(centre, Vec2::new(radius, 0.0), 1.0, start, sweep)
}

/// `ratio` is that of the minor axis to the `major`. It is negative for an ellipse that runs clockwise.
pub(super) fn elliptic(centre: Point, major: Vec2, ratio: f64, start: f64, sweep: f64) -> BezPath {
    if !(start + sweep).is_finite() {
        return BezPath::new();
    }
    let minor = major.turn_90() * ratio;
    let unit = Arc::new(Point::ZERO, (1.0, 1.0), start, sweep, 0.0).to_path(1e-4);
    Affine::new([major.x, major.y, minor.x, minor.y, centre.x, centre.y]) * unit
}

/// Points on a B-spline, by de Boor's method. One with no valid knots is drawn through the points that it has.
pub(super) fn along_spline(spline: Record, degree: f64, weights: &[f64]) -> Vec<Point> {
    const STEPS_A_SPAN: usize = 8;
    let degree = degree as usize;
    let knots = Vec::from_iter(spline.numbers(40));
    let controls = Vec::from_iter(spline.points(10));
    if !(1..=10).contains(&degree) || knots.len() != controls.len() + degree + 1 {
        return if spline.has(11) { spline.points(11).collect() } else { controls };
    }
    let weighted = |index: usize| {
        let weight = weights.get(index).copied().unwrap_or(1.0);
        (controls[index].to_vec2() * weight, weight)
    };
    let mut points = Vec::new();
    for span in (degree..controls.len()).filter(|&span| knots[span] < knots[span + 1]) {
        for step in 0..=STEPS_A_SPAN {
            let at = knots[span] + (knots[span + 1] - knots[span]) * step as f64 / STEPS_A_SPAN as f64;
            let mut blend: Vec<(Vec2, f64)> = (span - degree..=span).map(weighted).collect();
            for level in 1..=degree {
                for index in (level..=degree).rev() {
                    let low = knots[span - degree + index];
                    let share = (at - low) / (knots[span + 1 + index - level] - low);
                    let (before, weight_before) = blend[index - 1];
                    let (own, weight) = blend[index];
                    blend[index] = (before.lerp(own, share), weight_before + share * (weight - weight_before));
                }
            }
            points.push((blend[degree].0 / blend[degree].1).to_point());
        }
    }
    points
}
