//! The private floor that is in sight of a site: at any distance, at several heights, and with the doors open.

use super::low_obstacles::{LowObstacles, Shade};
use super::picture::Picture;
use crate::cameras::Lens;
use crate::cameras::fan::{Fan, Strip};
use crate::cameras::quote::{ByClearance, Ground, Job};
use crate::cameras::sight::Sight;
use crate::collections::Lists;
use crate::grid::Cell;
use crate::grid::quadtree::any_within;

pub(super) struct Privacy {
    /// For each row, the first and last column of each run of private floor.
    runs: Lists<(i64, i64)>,
    sights: ByClearance<Sight>,
    everywhere: Fan,
}

/// For each height that privacy is judged at, how many cells that is below the camera, and the strips that are in sight.
#[derive(Default)]
pub(super) struct Exposure(Vec<(f64, Vec<Strip>)>);

impl Exposure {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn bars(&self, picture: Picture, heading: f64) -> bool {
        self.0.iter().any(|(drop, strips)| any_within(strips, &picture.judge(heading, *drop)))
    }
}

impl Privacy {
    /// `None` if nothing is private.
    pub fn of(job: &Job) -> Option<Self> {
        let is_private = job.has_private_zones().then(|| job.grounds.map(|ground| ground == Ground::Private))?;
        let mut runs = Lists::default();
        for row in 0..is_private.rows() {
            runs.push(is_private.runs_in_row(row, true).map(|cols| (cols.start as i64, cols.end as i64 - 1)));
        }
        Some(Self { runs, sights: ByClearance::new(job), everywhere: Fan::new(&job.plan, Lens::default(), &[]) })
    }

    pub fn exposure(
        &self,
        job: &Job,
        site: Cell,
        height: Option<f64>,
        obstacles: &LowObstacles,
        shade: &mut Shade,
    ) -> Exposure {
        let col = site.col() as i64;
        let mut exposure = Exposure::default();
        let mut view = Vec::new();
        // What hides the highest point hides the lower ones too.
        for heights in job.private_sight_lines(height).into_iter().rev() {
            self.sights.get(job, heights, |open| Sight::across(open, &[])).cast(site, &self.everywhere, &mut view);
            let mut strips = Vec::new();
            for strip in &view {
                let runs = self.runs[(site.row() as i64 + strip.down) as usize].iter();
                let parts = runs.map(|&(first, last)| Strip {
                    first: strip.first.max(first - col),
                    last: strip.last.min(last - col),
                    ..*strip
                });
                strips.extend(parts.filter(|part| part.first <= part.last));
            }
            obstacles.hide(job, site, heights, &mut strips, shade);
            if strips.is_empty() {
                break;
            }
            exposure.0.push((heights.drop() / job.scale, strips));
        }
        exposure
    }
}
