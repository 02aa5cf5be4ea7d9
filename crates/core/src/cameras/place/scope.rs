//! Where a camera on offer serves each need, walls aside.

use super::Offer;
use super::picture::Picture;
use crate::cameras::Lens;
use crate::cameras::camera::TOLERANCE;
use crate::cameras::fan::{Fan, Strip};
use crate::cameras::quote::{Job, Shape};

/// The cells whose squared distance from the camera is from `least` up to, but not including, `end`.
#[derive(Clone, Copy)]
pub(super) struct Ring {
    least: i64,
    end: i64,
}

impl Ring {
    /// Visits the parts of `strip` within it, from left to right.
    #[inline]
    pub fn cut(self, strip: Strip, mut visit: impl FnMut(Strip)) {
        let depth = strip.down * strip.down;
        if depth >= self.end {
            return;
        }
        let farthest = strip.first.abs().max(strip.last.abs());
        if depth >= self.least && depth + farthest * farthest < self.end {
            return visit(strip);
        }
        let far = root(self.end - 1 - depth);
        let mut visit_between = |first: i64, last: i64| {
            let part = Strip { first: first.max(strip.first), last: last.min(strip.last), ..strip };
            if part.first <= part.last {
                visit(part);
            }
        };
        if depth >= self.least {
            visit_between(-far, far);
        } else {
            let near = root(self.least - 1 - depth) + 1;
            visit_between(-far, -near);
            visit_between(near, far);
        }
    }
}

/// Rounded down. The processor's own root is several times quicker than `isqrt`, and exact for numbers this small.
#[inline]
fn root(square: i64) -> i64 {
    if square < 1 << 52 { (square as f64).sqrt() as i64 } else { square.isqrt() }
}

pub(super) struct Scope {
    pub picture: Picture,
    /// What is in that at the targets' height, as far as it serves any need.
    pub fan: Fan,
    /// Where it meets each need's density and angle.
    pub rings: Vec<Ring>,
}

impl Scope {
    pub fn new(job: &Job, offer: &Offer, height: Option<f64>) -> Self {
        let pose = offer.pose(job, height);
        let optics = pose.optics;
        let drop = job.sight_line(height).drop();
        let range = optics.lens.range().unwrap_or(f64::INFINITY);
        let out_of_range = first_square(|cells| cells > range + TOLERANCE);
        let mut rings = Vec::new();
        for need in &job.needs {
            let is_too_coarse = |cells: f64| {
                need.density * optics.width(cells * job.scale, drop) > f64::from(optics.pixels) + TOLERANCE
            };
            let is_flat_enough =
                |cells: f64| libm::atan2(drop, cells * job.scale).to_degrees() <= need.max_angle + TOLERANCE;
            // The camera's own cell lies in no direction from it.
            let least = first_square(is_flat_enough).max(i64::from(need.facing.is_some()));
            rings.push(Ring { least, end: out_of_range.min(first_square(is_too_coarse)) });
        }
        let farthest = rings.iter().map(|ring| ring.end).max().unwrap_or(0).max(1);
        let lens =
            Lens::new(optics.wedge().fov(), Some((farthest as f64).sqrt())).expect("it is a lens with less range");
        let picture = Picture::new(pose);
        let fan = match pose.shape {
            Shape::Wedge { steepest: 90.0 } => Fan::new(&job.plan, lens, &offer.headings),
            _ => {
                Fan::of_footprints(&job.plan, lens, &offer.headings, |heading| picture.judge(heading, drop / job.scale))
            }
        };
        Self { picture, fan, rings }
    }
}

/// The least squared distance from which on `holds` is true of the distance, or else one past any plan.
fn first_square(holds: impl Fn(f64) -> bool) -> i64 {
    let mut low = 0;
    let mut high = 1i64 << 56;
    while low < high {
        let middle = (low + high) / 2;
        if holds((middle as f64).sqrt()) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    low
}
