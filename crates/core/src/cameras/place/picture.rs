//! A camera's picture as a region of a level plane, for the solver. Lengths are in cells.

use std::f64::consts::PI;

use crate::cameras::camera::TOLERANCE;
use crate::cameras::quote::{Pose, Projection, Shape};
use crate::grid::quadtree::Judge;

/// All that can be worked out before the heading and the plane are known.
#[derive(Clone, Copy)]
pub(super) struct Picture {
    shape: Shape,
    is_pinhole: bool,
    /// Half the field of view across and down, in radians.
    halves: [f64; 2],
    /// The sines and cosines of those, and of the tilt or of a wedge's steepest line.
    half_turns: [(f64, f64); 2],
    dip: (f64, f64),
}

/// How far a point is on the inner side of an edge, and by how much that may differ within a disc round it.
type Margin = (f64, f64);

impl Picture {
    pub fn new(pose: Pose) -> Self {
        let fovs = [pose.optics.wedge().fov(), pose.optics.upright_fov().unwrap_or(0.0)];
        let halves = fovs.map(|fov| (fov / 2.0 + TOLERANCE).to_radians());
        let dip = match pose.shape {
            Shape::Wedge { steepest } => steepest + TOLERANCE,
            Shape::Frame { tilt } => tilt,
            Shape::Hemisphere => 90.0,
        };
        Self {
            shape: pose.shape,
            is_pinhole: pose.optics.projection == Projection::Rectilinear,
            halves,
            half_turns: halves.map(libm::sincos),
            dip: libm::sincos(dip.to_radians()),
        }
    }

    /// For the plane that lies `drop` below the camera.
    pub fn judge(self, heading: f64, drop: f64) -> impl Judge {
        let (east, north) = libm::sincos(heading.to_radians());
        move |down: f64, across: f64, radius: f64| {
            let ahead = across * east - down * north;
            let aside = (across * north + down * east).abs();
            let [one, other] = match self.shape {
                Shape::Hemisphere => return Some(drop >= -TOLERANCE),
                Shape::Wedge { .. } => self.in_wedge(ahead, aside, drop, radius),
                Shape::Frame { .. } => {
                    let (sin, cos) = self.dip;
                    let point = [aside, (ahead * sin - drop * cos).abs(), ahead * cos + drop * sin];
                    if self.is_pinhole { self.in_pinhole(point, radius) } else { self.in_equidistant(point, radius) }
                }
            };
            let is_outside = one.0 < -one.1 || other.0 < -other.1;
            let is_inside = one.0 >= one.1 && other.0 >= other.1;
            (is_outside || is_inside).then_some(is_inside)
        }
    }

    fn in_wedge(self, ahead: f64, aside: f64, drop: f64, radius: f64) -> [Margin; 2] {
        let (sin, cos) = self.half_turns[0];
        let within_sides = if self.halves[0] >= PI { f64::INFINITY } else { ahead * sin - aside * cos };
        let (sin, cos) = self.dip;
        let past_dead_zone =
            if cos <= 0.0 { f64::INFINITY } else { (ahead * ahead + aside * aside).sqrt() * sin - drop * cos };
        [(within_sides, radius), (past_dead_zone, radius)]
    }

    /// `point` is its distance from the axis across and down, and then along it. The edges are planes.
    fn in_pinhole(self, point: [f64; 3], radius: f64) -> [Margin; 2] {
        [0, 1].map(|axis| (point[2] * self.half_turns[axis].0 - point[axis] * self.half_turns[axis].1, radius))
    }

    fn in_equidistant(self, [across, down, depth]: [f64; 3], radius: f64) -> [Margin; 2] {
        let aside = (across * across + down * down).sqrt();
        let off_axis = libm::atan2(aside, depth);
        let [x, y] = if aside > 0.0 { [across, down].map(|part| off_axis * part / aside) } else { [off_axis, 0.0] };
        let margins = [self.halves[0] - x, self.halves[1] - y];
        if radius == 0.0 {
            return margins.map(|margin| (margin, 0.0));
        }
        let angle = radius / (aside * aside + depth * depth - radius * radius).max(0.0).sqrt();
        let past_the_corners = off_axis - (self.halves[0] * self.halves[0] + self.halves[1] * self.halves[1]).sqrt();
        if past_the_corners > angle {
            return [(-past_the_corners, angle); 2];
        }
        // The picture stretches a direction that is t off the axis by t / sin t, which Redheffer's inequality bounds.
        let farthest = (off_axis + angle).min(PI);
        let stretch = (PI * PI + farthest * farthest) / (PI * PI - farthest * farthest);
        margins.map(|margin| (margin, angle * stretch))
    }
}
