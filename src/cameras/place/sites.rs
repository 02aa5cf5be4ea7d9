//! Where cameras may be mounted.

use super::Brief;
use super::survey::{Lineup, Size, Survey};
use crate::cameras::camera::TOLERANCE;
use crate::cameras::fan::Fan;
use crate::cameras::quote::{Ground, Job};
use crate::cameras::sight::Sight;
use crate::cameras::{Lens, Plan};
use crate::grid::{Cell, Direction};
use crate::run::{Run, Stop};

/// The default sites are thinned until their cones have about this many runs in all, which a search passes over in
/// some 20 ms. A choice among models needs more passes, and gets half as many runs.
pub(super) const MOST_RUNS: usize = 24_000_000;

/// The sites of a placement, in reading order.
pub(crate) struct Sites {
    pub cells: Vec<Cell>,
    /// In cells, if they were thinned.
    pub spacing: Option<f64>,
}

impl Job {
    /// The sites that `brief` offers.
    pub fn sites(&self, brief: &Brief, run: &Run) -> Result<Sites, Stop> {
        let offers = brief.offers();
        Ok(Survey::new(self, brief, run)?.sites(brief, &Lineup::new(self, &offers), run)?.0)
    }

    /// Every cell that `brief` lets a camera be mounted at, before any thinning.
    pub(super) fn all_sites(&self, brief: &Brief) -> Vec<Cell> {
        let mut all = brief.sites.clone().unwrap_or_else(|| self.wall_side());
        all.retain(|&cell| self.may_mount(cell));
        all.sort_unstable();
        all.dedup();
        all
    }

    /// The cells beside the edge, a wall, glass or an obstacle that reaches the cameras' height.
    fn wall_side(&self) -> Vec<Cell> {
        if self.zones.is_empty() {
            return self.plan.wall_side();
        }
        let is_glass = self.grounds.map(|ground| ground == Ground::Glass);
        Plan::new(self.see_through.floor.without(&is_glass)).wall_side()
    }
}

impl Survey<'_> {
    /// The sites that `brief` offers, with the size of their survey.
    pub fn sites(&self, brief: &Brief, lineup: &Lineup, run: &Run) -> Result<(Sites, Size), Stop> {
        let plan = &self.job.plan;
        let all = self.job.all_sites(brief);
        let thinned = |spacing: Option<f64>| {
            let cells = spacing.map_or(Ok(all.clone()), |spacing| plan.thinned(&all, spacing, &self.sight, run))?;
            let size = self.size_of(&cells, lineup, run)?;
            Ok((Sites { cells, spacing }, size))
        };
        if brief.spacing.is_some() || brief.sites.is_some() {
            return thinned(brief.spacing);
        }
        let most_runs = if lineup.offers.len() > 1 { MOST_RUNS / 2 } else { MOST_RUNS };
        let mut spacing = brief.usual_spacing.max(1.0);
        loop {
            let (sites, size) = thinned((spacing > 1.0).then_some(spacing))?;
            let excess = size.runs as f64 / most_runs as f64;
            if excess <= 1.0 || spacing > (plan.rows() + plan.cols()) as f64 {
                return Ok((sites, size));
            }
            spacing = (spacing * excess.max(1.3)).ceil();
        }
    }
}

impl Plan {
    /// The floor cells beside a wall or the edge.
    pub(super) fn wall_side(&self) -> Vec<Cell> {
        let mut sites = Vec::new();
        for row in 0..self.rows() {
            let is_outer = row == 0 || row + 1 == self.rows();
            let above = self.floor.row(row.saturating_sub(1));
            let below = self.floor.row((row + 1).min(self.rows() - 1));
            for cols in self.floor.runs_in_row(row, true) {
                let ends = [cols.start, cols.end - 1];
                let walled = cols.filter(|col| is_outer || ends.contains(col) || !above[*col] || !below[*col]);
                sites.extend(walled.map(|col| Cell::new(row, col)));
            }
        }
        sites
    }

    fn is_corner(&self, cell: Cell) -> bool {
        let is_walled = |way: Direction| self.floor.shifted(cell, way.step()).is_none_or(|beside| !self.floor[beside]);
        (is_walled(Direction::Up) || is_walled(Direction::Down))
            && (is_walled(Direction::Left) || is_walled(Direction::Right))
    }

    /// Keeps, corners first, the sorted `sites` that have no kept site in sight at less than `spacing` cells.
    pub(super) fn thinned(&self, sites: &[Cell], spacing: f64, sight: &Sight, run: &Run) -> Result<Vec<Cell>, Stop> {
        // A range takes in the cells that are just that far away, and a spacing does not.
        let Ok(lens) = Lens::new(360.0, Some(spacing - 3.0 * TOLERANCE)) else { return Ok(sites.to_vec()) };
        let fan = Fan::new(self, lens, &[]);
        let mut is_crowded = self.floor.map(|_| false);
        let mut view = Vec::new();
        let mut kept = Vec::new();
        for takes_corners in [true, false] {
            for &site in sites {
                if is_crowded[site] || self.is_corner(site) != takes_corners {
                    continue;
                }
                run.check()?;
                kept.push(site);
                sight.cast(site, &fan, &mut view);
                for strip in &view {
                    is_crowded.values_mut()[strip.places(site, self.cols())].fill(true);
                }
            }
        }
        kept.sort_unstable();
        Ok(kept)
    }
}
