//! Where cameras may be mounted.

use crate::cameras::camera::TOLERANCE;
use crate::cameras::fan::Fan;
use crate::cameras::place::survey::Survey;
use crate::cameras::sight::Sight;
use crate::cameras::{Lens, Placing, Plan};
use crate::grid::{Cell, Direction};
use crate::run::{Run, Stop};

/// The default sites are thinned until their cones have about this many runs in all.
const MOST_RUNS: usize = 24_000_000;

/// The sites of a placement, in reading order.
pub(crate) struct Sites {
    pub cells: Vec<Cell>,
    /// In cells, if they were thinned.
    pub spacing: Option<f64>,
}

/// `sites` in an order in which any first few are spread over the whole plan.
pub(in crate::cameras) fn evenly_spread(sites: &[Cell]) -> Vec<Cell> {
    const PASSES: usize = 64;
    let passes = (0..PASSES as u8).map(|pass| usize::from(pass.reverse_bits() >> 2));
    passes.flat_map(|pass| sites.iter().copied().skip(pass).step_by(PASSES)).collect()
}

impl Plan {
    /// The sites that `placing` asks for, whose cameras would have the cones of `fan`.
    pub(in crate::cameras) fn sites(
        &self,
        placing: &Placing,
        survey: &Survey,
        fan: &Fan,
        run: &Run,
    ) -> Result<Sites, Stop> {
        let mut all = placing.sites.clone().unwrap_or_else(|| self.wall_side());
        all.sort_unstable();
        all.dedup();
        if let Some(spacing) = placing.spacing {
            return Ok(Sites { cells: self.thinned(&all, spacing, survey.sight, run)?, spacing: Some(spacing) });
        }
        let mut sites = Sites { cells: all.clone(), spacing: None };
        while placing.sites.is_none() {
            let excess = survey.expected_runs(&sites.cells, fan, run)? as f64 / MOST_RUNS as f64;
            let spacing = sites.spacing.unwrap_or(1.0);
            if excess <= 1.0 || spacing > (self.rows() + self.cols()) as f64 {
                break;
            }
            let wider = (spacing * excess.max(1.3)).ceil();
            sites = Sites { cells: self.thinned(&all, wider, survey.sight, run)?, spacing: Some(wider) };
        }
        Ok(sites)
    }

    /// The floor cells beside a wall or the edge.
    pub(in crate::cameras) fn wall_side(&self) -> Vec<Cell> {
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
    pub(in crate::cameras) fn thinned(
        &self,
        sites: &[Cell],
        spacing: f64,
        sight: &Sight,
        run: &Run,
    ) -> Result<Vec<Cell>, Stop> {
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
