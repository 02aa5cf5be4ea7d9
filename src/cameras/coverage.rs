//! What cone cameras see, measured on the whole plan.

use std::ops::Range;
use std::time::Duration;

use rustc_hash::FxHashSet;

use super::camera::check_cameras;
use super::sight::Sight;
use super::verify::Walker;
use super::{Camera, Lens, Plan};
use crate::grid::{Cell, Grid};
use crate::run::{Error, Run};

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

/// Blind cells that are joined through their sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BlindArea {
    cells: usize,
    middle: Cell,
}

impl BlindArea {
    /// How many cells it has.
    pub fn cells(&self) -> usize {
        self.cells
    }

    /// The one nearest their centre of gravity.
    pub fn middle(&self) -> Cell {
        self.middle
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
    /// Measures `cameras`, which all have headings, by the plain rule and with no help from the solvers.
    pub(super) fn measure(plan: &Plan, mut cameras: Vec<Camera>, unreachable: usize, run: &Run) -> Self {
        let taken: FxHashSet<String> = cameras.iter().map(|camera| camera.name.clone()).collect();
        let mut names = (1..).map(|number| format!("C{number}")).filter(|name| !taken.contains(name));
        cameras
            .iter_mut()
            .filter(|camera| camera.name.is_empty())
            .for_each(|camera| camera.name = names.next().unwrap_or_default());

        let walker = Walker::new(plan);
        let look = |camera: Camera| View {
            runs: walker.seen(&camera, camera.heading().unwrap_or(0.0)),
            camera,
            sees_alone: 0,
        };
        let (mut views, mut depths) = (run.map(cameras, look), plan.floor.map(|_| 0u8));
        for run in views.iter().flat_map(|view| &view.runs) {
            depths.values_mut()[run.clone()].iter_mut().for_each(|depth| *depth = depth.saturating_add(1));
        }
        for view in &mut views {
            view.sees_alone =
                view.runs.iter().flat_map(|run| &depths.values()[run.clone()]).filter(|&&depth| depth == 1).count();
        }
        let is_blind = Grid::from_fn(plan.rows(), plan.cols(), |cell| plan.watched[cell] && depths[cell] == 0);
        Self {
            floor: plan.watched.count(|is_watched| is_watched),
            blind: is_blind.count(|is_blind| is_blind),
            views,
            depths,
            is_blind,
            unreachable,
        }
    }

    /// Roughly how long measuring takes, so that a search can leave time for it. Each cell in range gets a
    /// glance, and each cell that is seen a walk, which is longer on a larger plan.
    pub(super) fn time_to_measure(plan: &Plan, lenses: impl Iterator<Item = Lens>, run: &Run) -> Duration {
        let (cells, watched) = (plan.floor.values().len(), plan.watched.count(|is_watched| is_watched));
        let in_range: Vec<usize> = lenses.map(|lens| (2 * lens.radius(plan) + 1).pow(2).min(cells)).collect();
        let glances: usize = in_range.iter().map(|&square| square + 5 * square.min(watched)).sum();
        let walks = in_range.iter().sum::<usize>().min(2 * watched) * (50 + cells.isqrt() / 6);
        Duration::from_nanos((60 * cells + (glances + walks) / run.thread_count().min(in_range.len()).max(1)) as u64)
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
    pub fn unreachable(&self) -> usize {
        self.unreachable
    }

    /// Whether `cell` is watched floor that no camera sees.
    pub fn is_blind(&self, cell: Cell) -> bool {
        self.is_blind.get(cell) == Some(true)
    }

    /// The blind areas, the largest first.
    pub fn blind_areas(&self) -> Vec<BlindArea> {
        let summarise = |cells: Vec<Cell>| {
            let mean = |of: fn(Cell) -> usize| cells.iter().map(|&cell| of(cell)).sum::<usize>() / cells.len();
            let centre = Cell::new(mean(Cell::row), mean(Cell::col));
            let distance = |cell: &Cell| centre.offset_to(*cell).0.pow(2) + centre.offset_to(*cell).1.pow(2);
            BlindArea { cells: cells.len(), middle: cells.iter().copied().min_by_key(distance).unwrap_or(centre) }
        };
        let mut areas: Vec<BlindArea> = self.is_blind.clone().into_regions().map(summarise).collect();
        areas.sort_by_key(|area| std::cmp::Reverse(area.cells));
        areas
    }
}

impl Plan {
    /// What `cameras` see as they are aimed now. Each must stand on the floor and have a heading.
    ///
    /// ```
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
        run.afford(0, 6 * self.floor.values().len())?;
        let (sight, mut is_unreachable) = (Sight::new(self), self.watched.clone());
        for camera in cameras {
            run.check()?;
            let lens = if camera.is_fixed() { camera.lens() } else { Lens::new(360.0, camera.lens().range())? };
            for places in sight.cones(self, camera.cell(), lens, camera.heading().as_slice()).into_iter().flatten() {
                is_unreachable.values_mut()[places].fill(false);
            }
        }
        Ok(Coverage::measure(self, cameras.to_vec(), is_unreachable.count(|is_unreachable| is_unreachable), run))
    }
}
