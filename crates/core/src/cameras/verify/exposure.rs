//! What a camera sees of private and masked floor: at any distance, at several heights, and with the doors open.

use std::ops::Range;

use super::Witness;
use super::picture::in_picture;
use super::shadows::Viewer;
use crate::cameras::quote::{Fixture, Ground, Pose};
use crate::grid::Cell;
use crate::grid::quadtree::{Strip, any_within, parts_within};

/// Such floor that is in sight of one place. For each height that it is judged at, it has how many cells that is below
/// the camera, and the strips in reading order.
#[derive(Default)]
pub(crate) struct Exposure(Vec<(f64, Vec<Strip>)>);

impl Exposure {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn is_in_picture(&self, pose: Pose, heading: f64) -> bool {
        self.0.iter().any(|(drop, strips)| any_within(strips, &in_picture(pose, heading, *drop)))
    }
}

impl Witness<'_> {
    pub fn private_in_sight(&self, from: Cell, height: Option<f64>) -> Exposure {
        if self.has_private_zones { self.exposure(from, height, &[Ground::Private]) } else { Exposure::default() }
    }

    /// The private and the masked places in a camera's picture. Some may come twice.
    pub fn shunned_in_picture(&self, fixture: &Fixture) -> Vec<Range<usize>> {
        let from = fixture.camera.cell();
        let pose = self.job.pose_of(fixture);
        let mut places = Vec::new();
        for (drop, strips) in self.exposure(from, pose.height, &[Ground::Private, Ground::Masked]).0 {
            let parts = parts_within(&strips, &in_picture(pose, fixture.camera.heading().unwrap_or(0.0), drop));
            places.extend(parts.into_iter().map(|part| part.places(from, self.job.plan.cols())));
        }
        places
    }

    fn exposure(&self, from: Cell, height: Option<f64>, wanted: &[Ground]) -> Exposure {
        let job = self.job;
        let everywhere = vec![job.plan.cols() as i64; job.plan.rows()];
        let mut exposure = Exposure::default();
        let mut in_sight = Vec::new();
        // Sight to the highest point clears the most, so where that finds nothing, nothing will.
        for heights in job.private_sight_lines(height).into_iter().rev() {
            self.viewers_with_doors_open.get(job, heights, |open| Viewer::new(&open)).look(
                from,
                &everywhere,
                &mut in_sight,
            );
            in_sight.sort_by_key(|strip| strip.down);
            let mut strips = Vec::new();
            for part in in_sight.iter().flat_map(|&strip| self.by_ground(from, strip)) {
                if wanted.contains(&job.grounds.values()[part.places(from, job.plan.cols()).start]) {
                    self.add_clear(from, heights, part, &mut strips);
                }
            }
            if strips.is_empty() {
                break;
            }
            exposure.0.push((heights.drop() / job.scale, strips));
        }
        exposure
    }
}
