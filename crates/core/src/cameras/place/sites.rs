//! Where cameras may be mounted.
//!
//! Sites that nobody listed or spaced are thinned unasked, to keep the search quick. That may cost a camera, but it
//! must not cost a room or a zone. So sites are put back wherever the thinned ones fall short.

use super::Brief;
use super::candidate::CandidateSets;
use super::cones::{PreparedOffers, Scratch};
use super::lacks::Lacks;
use super::survey::{SITES_A_BATCH, Size, Survey, evenly_spread};
use crate::cameras::camera::TOLERANCE;
use crate::cameras::fan::Fan;
use crate::cameras::quote::{Ground, Job, Need};
use crate::cameras::sight::Sight;
use crate::cameras::{Lens, Plan};
use crate::collections::BitSet;
use crate::grid::{Cell, Direction};
use crate::run::{Run, Stop};

/// The default sites are thinned until their cones have about this many runs in all, which a search passes over in
/// some 20 ms. A choice among models needs more passes, and gets half as many runs.
pub(super) const MOST_RUNS: usize = 24_000_000;

/// Sites that are this many metres apart leave some in every room. Where a wider spacing leaves this many square
/// metres out of reach, those sites fill in.
const ROOM_SPACING: f64 = 2.0;
const SMALLEST_ROOM: f64 = 1.0;

/// In metres, between the sites on a ceiling.
const CEILING_PITCH: f64 = 0.5;

/// The sites of a placement, in reading order.
#[derive(Clone)]
pub(crate) struct Sites {
    pub cells: Vec<Cell>,
    /// In cells, if they were thinned.
    pub spacing: Option<f64>,
    /// How many of them were put back afterwards, and so are closer.
    pub restored: usize,
}

impl Sites {
    pub(super) fn restore(&mut self, cells: Vec<Cell>) {
        self.restored += cells.len();
        self.cells.extend(cells);
        self.cells.sort_unstable();
    }

    /// Those of `all` that are not among them.
    pub(super) fn dropped_from(&self, all: &[Cell]) -> Vec<Cell> {
        all.iter().copied().filter(|cell| self.cells.binary_search(cell).is_err()).collect()
    }
}

impl Job {
    /// The sites that `brief` offers.
    pub fn sites(&self, brief: &Brief, run: &Run) -> Result<Sites, Stop> {
        let offers = brief.offers(self);
        let all = self.all_sites(brief);
        let prepared = PreparedOffers::for_sites(self, &offers, &all, run)?;
        Ok(Survey::new(self, brief, run)?.sites(brief, &all, &prepared, run)?.0)
    }

    /// Every cell that `brief` lets a camera be mounted at, before any thinning.
    pub(super) fn all_sites(&self, brief: &Brief) -> Vec<Cell> {
        let mut all = brief.sites.clone().unwrap_or_else(|| [self.wall_side(), self.under_ceilings()].concat());
        all.retain(|&cell| self.may_add(cell, self.height_at(cell)));
        all.sort_unstable();
        all.dedup();
        all
    }

    /// The cells beside a wall, glass or an obstacle that is higher than the cameras.
    fn wall_side(&self) -> Vec<Cell> {
        if self.zones.is_empty() && self.plan.neighbours.is_none() {
            return self.plan.wall_side();
        }
        let height = self.mount.unwrap_or(0.0) + TOLERANCE;
        let mut open = self.plan.clone();
        open.floor = self.grounds.map(|ground| ground != Ground::Glass && self.top(ground) <= height);
        let mut sites = open.wall_side();
        sites.retain(|&site| !open.floor.neighbours(site).any(|beside| self.plan.is_a_neighbour(beside)));
        sites
    }

    /// A square lattice through the middle of each ceiling.
    fn under_ceilings(&self) -> Vec<Cell> {
        let pitch = ((CEILING_PITCH / self.scale).round() as i64).max(1);
        let mut sites = Vec::new();
        for (zone, _) in self.ceilings() {
            let middle_run = &zone.runs[zone.runs.len() / 2];
            let middle = self.grounds.cell_at(middle_run.start.midpoint(middle_run.end));
            let is_on_the_lattice = |&cell: &Cell| {
                let (down, across) = middle.offset_to(cell);
                down % pitch == 0 && across % pitch == 0
            };
            sites.extend(zone.places().map(|place| self.grounds.cell_at(place)).filter(is_on_the_lattice));
        }
        sites
    }
}

impl Survey<'_> {
    /// The sites that `brief` offers, of `all` that it allows, with the size of their survey.
    pub fn sites(
        &self,
        brief: &Brief,
        all: &[Cell],
        prepared: &PreparedOffers,
        run: &Run,
    ) -> Result<(Sites, Size), Stop> {
        let sites = if brief.leaves_sites_open() {
            let most_runs = if prepared.offers.len() > 1 { MOST_RUNS / 2 } else { MOST_RUNS };
            let mut sites = self.few_enough(all, brief.usual_spacing, most_runs, prepared, run)?;
            self.restore_for(self.lacks(|need| need.is_required), 1, &mut sites, all, prepared, run)?;
            sites
        } else {
            self.thinned(all, brief.spacing, run)?
        };
        let size = self.size_of(&sites.cells, prepared, &run.with_grace())?;
        Ok((sites, size))
    }

    fn thinned(&self, cells: &[Cell], spacing: Option<f64>, run: &Run) -> Result<Sites, Stop> {
        let cells = match spacing {
            Some(spacing) => {
                self.job.plan.thinned(cells, spacing, self.sight(self.job.sight_line(self.job.mount)), run)?
            }
            None => cells.to_vec(),
        };
        Ok(Sites { cells, spacing, restored: 0 })
    }

    /// Thins `all` to the `usual` spacing, and further until their survey has about `most_runs`.
    pub fn few_enough(
        &self,
        all: &[Cell],
        usual: f64,
        most_runs: usize,
        prepared: &PreparedOffers,
        run: &Run,
    ) -> Result<Sites, Stop> {
        let mut sites = self.thinned(all, (usual > 1.0).then_some(usual), run)?;
        let plan = &self.job.plan;
        loop {
            let excess = self.size_of(&sites.cells, prepared, run)?.runs as f64 / most_runs as f64;
            let spacing = sites.spacing.unwrap_or(1.0);
            if excess <= 1.0 || spacing > (plan.rows() + plan.cols()) as f64 {
                break;
            }
            sites = self.thinned(all, Some((spacing * excess.max(1.3)).ceil()), run)?;
        }
        let scale = self.job.scale;
        let room_spacing = usual.max(ROOM_SPACING / scale);
        if sites.spacing > Some(room_spacing) {
            let in_every_room = self.thinned(all, Some(room_spacing), run)?.cells;
            let least_gain = (SMALLEST_ROOM / (scale * scale)).ceil() as usize;
            self.restore_for(self.lacks(|_| true), least_gain, &mut sites, &in_every_room, prepared, run)?;
        }
        Ok(sites)
    }

    /// What the cells whose need `is_wanted` lack, before any site.
    pub fn lacks(&self, is_wanted: impl Fn(Need) -> bool) -> Lacks {
        let mut lacks = vec![0; self.elements.count];
        for (elements, _, need) in self.elements.runs() {
            let need = self.job.needs[usize::from(need)];
            if is_wanted(need) {
                lacks[elements].fill(need.views.into());
            }
        }
        Lacks::new(lacks)
    }

    /// Puts back each site of `pool` that helps at least `least_gain` of the cells which `sites` leave lacking.
    fn restore_for(
        &self,
        mut lacks: Lacks,
        least_gain: usize,
        sites: &mut Sites,
        pool: &[Cell],
        prepared: &PreparedOffers,
        run: &Run,
    ) -> Result<(), Stop> {
        if sites.spacing.is_some() {
            self.helpful_sites(&sites.cells, &mut lacks, 1, prepared, run)?;
            let restored = self.helpful_sites(&sites.dropped_from(pool), &mut lacks, least_gain, prepared, run)?;
            sites.restore(restored);
        }
        Ok(())
    }

    /// Takes into `lacks` each of `sites` that helps at least `least_gain` of its cells, and returns those sites.
    pub fn helpful_sites(
        &self,
        sites: &[Cell],
        lacks: &mut Lacks,
        least_gain: usize,
        prepared: &PreparedOffers,
        run: &Run,
    ) -> Result<Vec<Cell>, Stop> {
        let mut helpful = Vec::new();
        for batch in evenly_spread(sites).chunks(SITES_A_BATCH * run.thread_count()) {
            if lacks.is_empty() {
                break;
            }
            for (&site, mut candidate_sets) in
                batch.iter().zip(self.candidate_sets_on(&lacks.elements, batch, prepared, run)?)
            {
                if lacks.helped_by(&candidate_sets) >= least_gain {
                    lacks.take_in(&mut candidate_sets);
                    helpful.push(site);
                }
            }
        }
        Ok(helpful)
    }

    fn candidate_sets_on(
        &self,
        wanted: &BitSet,
        sites: &[Cell],
        prepared: &PreparedOffers,
        run: &Run,
    ) -> Result<Vec<CandidateSets>, Stop> {
        run.check()?;
        Ok(run.map_with(sites, Scratch::default, |scratch, &site| {
            self.candidate_sets(site, prepared, Some(wanted), scratch)
        }))
    }

    /// Those of `sites` at which some candidate serves a required cell.
    pub fn serving_required(&self, sites: &[Cell], prepared: &PreparedOffers, run: &Run) -> Result<Vec<Cell>, Stop> {
        let required = self.lacks(|need| need.is_required).elements;
        let mut serving = Vec::new();
        for batch in sites.chunks(SITES_A_BATCH * run.thread_count()) {
            let sets_by_cell = self.candidate_sets_on(&required, batch, prepared, run)?;
            serving.extend(
                batch
                    .iter()
                    .zip(sets_by_cell)
                    .filter(|(_, candidate_sets)| !candidate_sets.is_empty())
                    .map(|(&site, _)| site),
            );
        }
        Ok(serving)
    }
}

impl Plan {
    /// The floor cells beside a wall, or beside the edge if that is one.
    pub(super) fn wall_side(&self) -> Vec<Cell> {
        let is_edge_a_wall = self.is_edge_a_wall();
        let mut sites = Vec::new();
        for row in 0..self.rows() {
            let is_outer = is_edge_a_wall && (row == 0 || row + 1 == self.rows());
            let above = self.floor.row(row.saturating_sub(1));
            let below = self.floor.row((row + 1).min(self.rows() - 1));
            for cols in self.floor.runs_in_row(row, true) {
                let first = (is_edge_a_wall || cols.start > 0).then_some(cols.start);
                let last = (is_edge_a_wall || cols.end < self.cols()).then_some(cols.end - 1);
                let walled =
                    cols.filter(|&col| is_outer || [first, last].contains(&Some(col)) || !above[col] || !below[col]);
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
