//! The direction that each pixel of a picture looks in. It is the inverse of what tells whether a point is in the picture.

use std::f64::consts::FRAC_PI_2;

use crate::cameras::quote::{Pose, Projection, Shape};
use crate::grid::Cell;

/// Along the longer side.
const PIXELS: f64 = 560.0;

#[derive(Clone, Copy)]
pub(super) struct Ray {
    /// Its bearing, as a step of length 1.
    pub east: f64,
    pub north: f64,
    /// How far it rises in that step.
    pub slope: f64,
}

pub(super) struct Rays {
    pub rows: usize,
    pub cols: usize,
    pub caveat: &'static str,
    projection: Projection,
    /// From the picture's middle to its right and its top: in radians, or for a pinhole, at a depth of 1.
    halves: [f64; 2],
    /// In radians.
    tilt: f64,
    /// The sine and the cosine of the heading.
    heading: (f64, f64),
}

impl Rays {
    pub fn new(pose: Pose, heading: f64) -> Self {
        let optics = pose.optics;
        let across = optics.wedge().fov();
        let upright = optics.upright_fov().unwrap_or((across * 9.0 / 16.0).min(90.0));
        let projection = if across > 180.0 && optics.projection != Projection::Fisheye && pose.tilt().is_none() {
            Projection::Ring
        } else {
            optics.projection
        };
        let (tilt, caveat) = match pose.shape {
            _ if projection == Projection::Fisheye => (90.0, ""),
            Shape::Frame { tilt } => (tilt, ""),
            _ if pose.height.is_none() => (0.0, ". It has no height, and is drawn level"),
            Shape::Wedge { steepest } if optics.vfov.is_some() => (steepest - upright / 2.0, ""),
            _ => (upright / 2.0 - 5.0, ". Its model has no vfov, so the top and the bottom are a guess"),
        };
        let halves = [across, upright].map(|fov| match projection {
            Projection::Fisheye => FRAC_PI_2,
            Projection::Rectilinear => libm::tan(fov.to_radians() / 2.0),
            _ => fov.to_radians() / 2.0,
        });
        let [cols, rows] = halves.map(|half| ((PIXELS * half / halves[0].max(halves[1])).round() as usize).max(1));
        Self {
            rows,
            cols,
            caveat,
            projection,
            halves,
            tilt: f64::to_radians(tilt),
            heading: libm::sincos(heading.to_radians()),
        }
    }

    /// `None` outside a fisheye's circle.
    pub fn through(&self, pixel: Cell) -> Option<Ray> {
        let x = self.halves[0] * ((2 * pixel.col() + 1) as f64 / self.cols as f64 - 1.0);
        let y = self.halves[1] * (1.0 - (2 * pixel.row() + 1) as f64 / self.rows as f64);
        let off_axis = (x * x + y * y).sqrt().max(1e-9);
        let tilted = |[right, up, depth]: [f64; 3]| {
            let (sin, cos) = libm::sincos(self.tilt);
            [right, depth * cos + up * sin, up * cos - depth * sin]
        };
        let [right, ahead, up] = match self.projection {
            Projection::Fisheye if off_axis > FRAC_PI_2 => return None,
            Projection::Ring => [libm::sin(x), libm::cos(x), libm::tan((y - self.tilt).clamp(-1.57, 1.57))],
            Projection::Rectilinear => tilted([x, y, 1.0]),
            _ => {
                let (sin, cos) = libm::sincos(off_axis);
                tilted([sin * x / off_axis, sin * y / off_axis, cos])
            }
        };
        let level = (right * right + ahead * ahead).sqrt().max(1e-9);
        let (sin, cos) = self.heading;
        Some(Ray {
            east: (ahead * sin + right * cos) / level,
            north: (ahead * cos - right * sin) / level,
            slope: up / level,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cameras::Lens;
    use crate::cameras::quote::Optics;
    use crate::cameras::verify::in_picture;

    #[test]
    fn the_rays_fill_the_picture_that_the_rules_give() {
        for projection in [Projection::Equidistant, Projection::Rectilinear] {
            for is_sideways in [false, true] {
                let optics = Optics {
                    lens: Lens::new(100.0, None).unwrap(),
                    pixels: 1,
                    vfov: Some(55.0),
                    projection,
                    is_sideways,
                };
                let pose = Pose { optics, height: Some(3.0), shape: Shape::Frame { tilt: 35.0 } };
                let rays = Rays::new(pose, 200.0);
                let holds = |row: usize, col: usize| {
                    let ray = rays.through(Cell::new(row, col)).unwrap();
                    in_picture(pose, 200.0, -ray.slope)(-ray.north, ray.east, 0.0) == Some(true)
                };
                assert!([0, rays.rows - 1].iter().all(|&row| holds(row, 0) && holds(row, rays.cols - 1)));
                assert!(!holds(rays.rows, rays.cols / 3) && !holds(rays.rows / 3, rays.cols));
            }
        }
    }
}
