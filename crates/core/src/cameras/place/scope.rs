//! Where a camera on offer serves each need, walls aside.

use super::Offer;
use crate::cameras::camera::TOLERANCE;
use crate::cameras::fan::{Fan, Strip};
use crate::cameras::quote::Job;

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
        let far = (self.end - 1 - depth).isqrt();
        let mut visit_between = |first: i64, last: i64| {
            let part = Strip { first: first.max(strip.first), last: last.min(strip.last), ..strip };
            if part.first <= part.last {
                visit(part);
            }
        };
        if depth >= self.least {
            visit_between(-far, far);
        } else {
            let near = (self.least - 1 - depth).isqrt() + 1;
            visit_between(-far, -near);
            visit_between(near, far);
        }
    }
}

pub(super) struct Scope {
    pub fan: Fan,
    /// What is in the picture at any density: from the dead zone out to the range.
    pub picture: Ring,
    /// What is in it at each need's density.
    pub rings: Vec<Ring>,
}

impl Scope {
    pub fn new(job: &Job, offer: &Offer) -> Self {
        let optics = offer.optics;
        let range = optics.lens.range().unwrap_or(f64::INFINITY);
        let dead_zone = optics.dead_zone(job.scale, job.drop());
        let picture = Ring {
            least: first_square(|cells| cells * job.scale >= dead_zone - TOLERANCE),
            end: first_square(|cells| cells > range + TOLERANCE),
        };
        let mut rings = Vec::new();
        for need in &job.needs {
            let is_too_coarse = |cells: f64| {
                need.density * optics.width(cells * job.scale, job.drop()) > f64::from(optics.pixels) + TOLERANCE
            };
            // The camera's own cell lies in no direction from it.
            let least = picture.least.max(i64::from(need.facing.is_some()));
            rings.push(Ring { least, end: picture.end.min(first_square(is_too_coarse)) });
        }
        Self { fan: Fan::new(&job.plan, optics.lens, &offer.headings), picture, rings }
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
