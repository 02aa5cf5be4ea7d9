//! Where a quote's cameras may be mounted.

use super::survey::{Lineup, Survey};
use super::{Brief, Ground, Job};
use crate::cameras::Plan;
use crate::cameras::place::sites::Sites;
use crate::grid::{Cell, Grid};
use crate::run::{Run, Stop};

/// The default sites are this many metres apart, which is as near as an installer keeps to a plan.
const USUAL_SPACING: f64 = 0.5;

/// They are thinned further until their cones have about this many runs in all.
const MOST_RUNS: usize = 12_000_000;

impl Job {
    /// The sites that `brief` offers.
    pub fn sites(&self, brief: &Brief, run: &Run) -> Result<Sites, Stop> {
        self.sites_by(&Survey::new(self), &Lineup::new(self, &brief.offers()), brief, run)
    }

    pub(super) fn sites_by(&self, survey: &Survey, lineup: &Lineup, brief: &Brief, run: &Run) -> Result<Sites, Stop> {
        let mut all = brief.sites.clone().unwrap_or_else(|| self.wall_side());
        all.retain(|&cell| self.may_mount(cell));
        all.sort_unstable();
        all.dedup();
        let thinned = |spacing: f64| {
            let cells = self.plan.thinned(&all, spacing, &survey.sight, run)?;
            Ok(Sites { cells, spacing: Some(spacing) })
        };
        if let Some(spacing) = brief.spacing {
            return thinned(spacing);
        }
        if brief.sites.is_some() {
            return Ok(Sites { cells: all, spacing: None });
        }
        let mut spacing = (USUAL_SPACING / self.scale).max(1.0);
        loop {
            let sites = if spacing > 1.0 { thinned(spacing)? } else { Sites { cells: all.clone(), spacing: None } };
            let excess = survey.expected(&sites.cells, lineup, run)?.0 as f64 / MOST_RUNS as f64;
            if excess <= 1.0 || spacing > (self.plan.rows() + self.plan.cols()) as f64 {
                return Ok(sites);
            }
            spacing = (spacing * excess.max(1.2)).ceil();
        }
    }

    /// The cells beside the edge, a wall, glass or an obstacle that reaches the cameras' height.
    fn wall_side(&self) -> Vec<Cell> {
        let is_open = |cell: Cell| self.see_through.floor[cell] && self.grounds[cell] != Ground::Glass;
        Plan::new(Grid::from_fn(self.plan.rows(), self.plan.cols(), is_open)).wall_side()
    }
}
