//! What cone cameras see, measured on the whole plan.

pub(super) mod blind_areas;
pub(crate) mod tally;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::time::Duration;

use rustc_hash::FxHashSet;

use crate::cameras::camera::check_cameras;
use crate::cameras::quote::{Fixture, Job};
use crate::cameras::{BlindArea, Camera, Lens, Plan};
use crate::collections::BitSet;
use crate::collections::Lists;
use crate::grid::{Cell, Grid};
use crate::run::{Error, Run};
use blind_areas::blind_areas;

/// One camera of a [`Coverage`].
#[derive(Clone, Debug, PartialEq)]
pub struct View {
    camera: Camera,
    /// The watched cells that it sees, as runs of places in reading order.
    pub(crate) runs: Vec<Range<usize>>,
    sees_alone: usize,
}

impl View {
    /// The camera, with its name and heading.
    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    /// How many watched cells it sees.
    pub fn sees(&self) -> usize {
        self.runs.iter().map(Range::len).sum()
    }

    /// How many of those no other camera sees.
    pub fn sees_alone(&self) -> usize {
        self.sees_alone
    }
}

/// What some aimed cameras see of a [`Plan`]'s watched floor.
#[derive(Clone, Debug, PartialEq)]
pub struct Coverage {
    views: Vec<View>,
    /// How many cameras see each watched cell, up to 255.
    pub(crate) depths: Grid<u8>,
    pub(crate) is_blind: Grid<bool>,
    floor: usize,
    blind: usize,
    unreachable: usize,
}

impl Coverage {
    /// For named cameras, each with the watched places that it sees.
    pub(in crate::cameras) fn of_views(
        plan: &Plan,
        views: impl Iterator<Item = (Camera, Vec<Range<usize>>)>,
        unreachable: usize,
    ) -> Self {
        let mut views: Vec<View> = views.map(|(camera, runs)| View { camera, runs, sees_alone: 0 }).collect();
        let depths = depths(plan, &views);
        let seen_once = BitSet::of(depths.values(), |depth| depth == 1);
        for view in &mut views {
            view.sees_alone = view.runs.iter().map(|places| seen_once.count_in(places.clone())).sum();
        }
        let is_blind = plan.watched.without(&depths.map(|depth| depth > 0));
        Self {
            floor: plan.watched.count(|is_watched| is_watched),
            blind: is_blind.count(|is_blind| is_blind),
            views,
            depths,
            is_blind,
            unreachable,
        }
    }

    /// For a plan on which one view of a cell may not be enough.
    pub(in crate::cameras) fn leaving_blind(self, is_blind: Grid<bool>) -> Self {
        Self { blind: is_blind.area(), is_blind, ..self }
    }

    /// Roughly how long measuring takes at most, so that a search can leave time for it.
    pub(in crate::cameras) fn time_to_measure(plan: &Plan, lenses: impl Iterator<Item = Lens>) -> Duration {
        let span = |lens: Lens, cells: usize| (2 * lens.radius(plan) + 1).min(cells) as u64;
        let for_lens = |lens: Lens| span(lens, plan.rows()) * (200 + span(lens, plan.cols()) / 50);
        Duration::from_nanos(8 * plan.floor.values().len() as u64 + lenses.map(for_lens).sum::<u64>())
    }

    /// The cameras, in the order that they were given, and then any that were placed.
    pub fn views(&self) -> &[View] {
        &self.views
    }

    /// How many cells are watched floor.
    pub fn floor(&self) -> usize {
        self.floor
    }

    /// How many of those no camera sees.
    pub fn blind(&self) -> usize {
        self.blind
    }

    /// How many of the blind cells would stay blind however the cameras were turned or, when placing, mounted.
    ///
    /// It is 0 if a limit came before every camera or site was looked at.
    pub fn unreachable(&self) -> usize {
        self.unreachable
    }

    /// Whether `cell` is watched floor that no camera sees.
    pub fn is_blind(&self, cell: Cell) -> bool {
        self.is_blind.get(cell) == Some(true)
    }

    /// The blind areas, the largest first.
    pub fn blind_areas(&self) -> Vec<BlindArea> {
        blind_areas(&self.is_blind)
    }
}

/// How many of `views` hold each cell, up to 255. It goes a row at a time, and notes only where runs start and end.
fn depths(plan: &Plan, views: &[View]) -> Grid<u8> {
    let cols = plan.cols();
    let runs = views.iter().flat_map(|view| &view.runs);
    let by_row =
        Lists::grouped(plan.rows(), runs.map(|places| (places.start / cols, (places.start as u32, places.end as u32))));
    let mut depths = plan.floor.map(|_| 0);
    let mut changes = vec![0i32; cols + 1];
    for (row, runs) in by_row.iter().enumerate().filter(|(_, runs)| !runs.is_empty()) {
        changes.fill(0);
        for &(start, end) in runs {
            changes[start as usize - row * cols] += 1;
            changes[end as usize - row * cols] -= 1;
        }
        let mut depth = 0;
        for (cell, change) in depths.row_mut(row).iter_mut().zip(&changes) {
            depth += change;
            *cell = depth.min(255) as u8;
        }
    }
    depths
}

/// Calls them C1, C2 and so on, passing over the names that others have and those that are `reserved`.
pub(crate) fn name_the_nameless(cameras: &mut [Camera], reserved: &[String]) {
    let taken: FxHashSet<String> =
        cameras.iter().map(|camera| camera.name.clone()).chain(reserved.iter().cloned()).collect();
    let names = (1..).map(|number| format!("C{number}")).filter(|name| !taken.contains(name));
    for (camera, name) in cameras.iter_mut().filter(|camera| camera.name.is_empty()).zip(names) {
        camera.name = name;
    }
}

impl Plan {
    /// What `cameras` see as they are aimed now. Each must stand on the floor and have a heading.
    ///
    /// ```
    /// # use gridcover_core as gridcover;
    /// use gridcover::cameras::{Camera, Lens, Plan};
    /// use gridcover::grid::Cell;
    ///
    /// let plan = Plan::from_fn(3, 3, |_| true)?;
    /// let camera = Camera::new(Cell::new(1, 1), Lens::default()).facing(0.0);
    /// assert_eq!(plan.show(&[camera], &Default::default())?.blind(), 5);
    /// # Ok::<(), gridcover::run::Error>(())
    /// ```
    pub fn show(&self, cameras: &[Camera], run: &Run) -> Result<Coverage, Error> {
        check_cameras(self, cameras, |_| true)?;
        let fixtures = cameras.iter().cloned().map(Fixture::of_no_model).collect::<Vec<_>>();
        Ok(Job::afford_plain(self, run)?.show(&fixtures, run)?.coverage)
    }
}
