//! What lies in a camera's picture, by its angles. Range and walls are left aside.

use crate::cameras::camera::TOLERANCE;
use crate::cameras::quote::{Pose, Projection, Shape};
use crate::grid::quadtree::Judge;

/// For points that are `drop` cells below a camera of this `pose` and `heading`.
///
/// A point's verdict holds for a disc round it if the disc, as the camera sees it, is too small to reach the picture's edge.
pub(crate) fn in_picture(pose: Pose, heading: f64, drop: f64) -> impl Judge {
    let half_width = (pose.optics.wedge().fov() / 2.0 + TOLERANCE).to_radians();
    let half_height = (pose.optics.upright_fov().unwrap_or(0.0) / 2.0 + TOLERANCE).to_radians();
    let (sin_turn, cos_turn) = libm::sincos(heading.to_radians());
    let (sin_tilt, cos_tilt) = libm::sincos(pose.tilt().unwrap_or(0.0).to_radians());
    move |south: f64, east: f64, radius: f64| {
        let right = east * cos_turn + south * sin_turn;
        let ahead = east * sin_turn - south * cos_turn;
        let away = (right * right + ahead * ahead).sqrt();
        // By how many radians the point is within each pair of edges, and by how many those can differ over the disc.
        let margins = match pose.shape {
            Shape::Hemisphere => return Some(drop >= -TOLERANCE),
            Shape::Wedge { steepest } => {
                let bearing = if away > 0.0 { libm::atan2(right.abs(), ahead) } else { 0.0 };
                let sideways = if pose.optics.wedge().fov() < 360.0 { half_width - bearing } else { f64::INFINITY };
                let downward = if steepest < 90.0 {
                    (steepest + TOLERANCE).to_radians() - libm::atan2(drop, away)
                } else {
                    f64::INFINITY
                };
                [(sideways, angle_of(radius, away)), (downward, angle_of(radius, (away * away + drop * drop).sqrt()))]
            }
            Shape::Frame { .. } => {
                let depth = ahead * cos_tilt + drop * sin_tilt;
                let up = ahead * sin_tilt - drop * cos_tilt;
                let length = |one: f64, other: f64| (one * one + other * other).sqrt();
                if pose.optics.projection == Projection::Rectilinear {
                    [(right, half_width), (up, half_height)].map(|(aside, half)| {
                        (half - libm::atan2(aside.abs(), depth), angle_of(radius, length(aside, depth)))
                    })
                } else {
                    let aside = length(right, up);
                    let off_axis = libm::atan2(aside, depth);
                    let angle = angle_of(radius, length(aside, depth));
                    if off_axis - angle > length(half_width, half_height) {
                        return Some(false);
                    }
                    let [across, down] = if aside > 0.0 { [right.abs() / aside, up.abs() / aside] } else { [1.0, 0.0] };
                    let change = if radius > 0.0 { angle * stretch(off_axis + angle) } else { 0.0 };
                    [(half_width - off_axis * across, change), (half_height - off_axis * down, change)]
                }
            }
        };
        if margins.iter().any(|&(margin, change)| margin < -change) {
            return Some(false);
        }
        margins.iter().all(|&(margin, change)| margin >= change).then_some(true)
    }
}

/// At least the angle that a ball of this `radius` takes up to either side, from this `distance`.
fn angle_of(radius: f64, distance: f64) -> f64 {
    if radius == 0.0 { 0.0 } else { radius / (distance - radius).max(0.0) }
}

/// At least the factor by which an equidistant picture stretches what lies up to this far off its axis, x / sin x.
fn stretch(off_axis: f64) -> f64 {
    1.0 / (1.0 - off_axis * off_axis / 6.0).max(0.0)
}
