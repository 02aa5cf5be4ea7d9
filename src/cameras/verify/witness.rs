//! What a camera of a quote sees and serves, judged one cell at a time.

use std::ops::Range;

use super::low_obstacles::LowObstacles;
use super::outlook::Outlook;
use super::shadows::{Stretch, Viewer};
use crate::cameras::Lens;
use crate::cameras::camera::TOLERANCE;
use crate::cameras::quote::{Ground, Job, Need, Offer, Optics};
use crate::grid::Cell;

/// What becomes of a floor cell that is in a camera's picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Look {
    Served,
    /// It has no need, or one that this camera does not meet.
    OnlySeen,
    Private,
}

/// The floor in one camera's picture, as runs of places in reading order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sighting(Vec<(Range<usize>, Look)>);

impl Sighting {
    /// At any density.
    pub fn seen(&self) -> impl Iterator<Item = Range<usize>> {
        self.0.iter().map(|(places, _)| places.clone())
    }

    pub fn served(&self) -> impl Iterator<Item = Range<usize>> {
        self.0.iter().filter(|(_, look)| *look == Look::Served).map(|(places, _)| places.clone())
    }

    pub fn intrudes(&self) -> bool {
        self.0.iter().any(|(_, look)| *look == Look::Private)
    }
}

/// Some optics at each of some headings.
pub(crate) struct Gaze {
    optics: Optics,
    dead_zone: f64,
    outlook: Outlook,
}

impl Gaze {
    /// `lens` bounds the cones. It is that of the `optics`, or a wider one.
    pub fn new(job: &Job, optics: Optics, lens: Lens, headings: Vec<f64>) -> Self {
        let dead_zone = optics.dead_zone(job.scale, job.drop());
        Self { optics, dead_zone, outlook: Outlook::new(&job.plan, lens, headings) }
    }

    pub fn of_offer(job: &Job, offer: &Offer) -> Self {
        Self::new(job, offer.optics, offer.optics.lens, offer.headings.clone())
    }
}

pub(crate) struct Witness<'a> {
    job: &'a Job,
    viewer: Viewer<'a>,
    low_obstacles: Option<LowObstacles>,
}

impl<'a> Witness<'a> {
    pub fn new(job: &'a Job) -> Self {
        Self { job, viewer: Viewer::new(&job.see_through), low_obstacles: LowObstacles::of(job) }
    }

    /// For a gaze with one heading.
    pub fn sighting(&self, from: Cell, gaze: &Gaze) -> Sighting {
        self.sightings(from, std::slice::from_ref(gaze)).remove(0).remove(0)
    }

    /// For each gaze, and each of its headings.
    pub fn sightings(&self, from: Cell, gazes: &[Gaze]) -> Vec<Vec<Sighting>> {
        let range = |gaze: &&Gaze| gaze.optics.lens.range().unwrap_or(f64::INFINITY);
        let Some(farthest) = gazes.iter().max_by(|a, b| range(a).total_cmp(&range(b))) else { return Vec::new() };
        let mut in_sight = Vec::new();
        self.viewer.look(from, &farthest.outlook.reaches, &mut in_sight);
        in_sight.sort_by_key(|stretch| (stretch.down, stretch.first));
        if let [gaze] = gazes {
            in_sight = in_sight.into_iter().flat_map(|stretch| in_any_cone(stretch, &gaze.outlook)).collect();
        }
        if let Some(low_obstacles) = &self.low_obstacles {
            let mut clear = Vec::new();
            for stretch in in_sight {
                low_obstacles.add_clear(self.job, from, stretch, &mut clear);
            }
            in_sight = clear;
        }
        gazes.iter().map(|gaze| self.by_heading(from, &in_sight, gaze)).collect()
    }

    fn by_heading(&self, from: Cell, in_sight: &[Stretch], gaze: &Gaze) -> Vec<Sighting> {
        let outlook = &gaze.outlook;
        let mut sightings = vec![Sighting::default(); outlook.headings.len()];
        for stretch in in_sight.iter().flat_map(|&stretch| in_any_cone(stretch, outlook)) {
            let cones = &outlook.by_heading[(outlook.reaches.len() as i64 - 1 + stretch.down) as usize];
            let middle = (from.row() as i64 + stretch.down) * self.job.plan.cols() as i64 + from.col() as i64;
            let look = |across: i64| self.look(gaze, (middle + across) as usize, stretch.down, across);
            split(stretch, look, |part, look| {
                for &(heading, first, last) in cones {
                    let start = middle + part.first.max(first.into());
                    let end = middle + part.last.min(last.into()) + 1;
                    if start < end {
                        sightings[heading as usize].0.push((start as usize..end as usize, look));
                    }
                }
            });
        }
        sightings
    }

    /// For a cell that is in sight and in range, at this offset from the camera. `None` if it is not floor in the picture.
    #[inline]
    fn look(&self, gaze: &Gaze, place: usize, down: i64, across: i64) -> Option<Look> {
        let job = self.job;
        let away = ((down * down + across * across) as f64).sqrt() * job.scale;
        let need = match job.grounds.values()[place] {
            _ if away < gaze.dead_zone - TOLERANCE => return None,
            Ground::Wall | Ground::Glass | Ground::Obstacle(_) => return None,
            Ground::Private => return Some(Look::Private),
            Ground::Unwatched => return Some(Look::OnlySeen),
            Ground::Watched(need) => &job.needs[usize::from(need)],
        };
        let is_dense_enough =
            need.density * gaze.optics.width(away, job.drop()) <= f64::from(gaze.optics.pixels) + TOLERANCE;
        let is_served = is_dense_enough && need.facing.is_none_or(|facing| faces(facing, -down, -across));
        Some(if is_served { Look::Served } else { Look::OnlySeen })
    }
}

/// Whether a cell that faces this way has a camera at this offset in front of it.
fn faces(facing: f64, down: i64, across: i64) -> bool {
    let bearing = libm::atan2(across as f64, -down as f64).to_degrees();
    (down, across) != (0, 0) && libm::remainder(bearing - facing, 360.0).abs() <= Need::FACING_LEEWAY + TOLERANCE
}

fn in_any_cone(stretch: Stretch, outlook: &Outlook) -> impl Iterator<Item = Stretch> {
    let farthest = outlook.reaches.len() as i64 - 1;
    let cones =
        if stretch.down.abs() <= farthest { &outlook.by_any[(farthest + stretch.down) as usize] } else { &[][..] };
    let part = move |&(first, last): &(i32, i32)| Stretch {
        first: stretch.first.max(first.into()),
        last: stretch.last.min(last.into()),
        ..stretch
    };
    cones.iter().map(part).filter(|part| part.first <= part.last)
}

/// Visits each longest part of `stretch` whose cells are all judged the same, with that judgement.
#[inline]
pub(super) fn split<T: Copy + PartialEq>(
    stretch: Stretch,
    judge: impl Fn(i64) -> Option<T>,
    mut visit: impl FnMut(Stretch, T),
) {
    let mut first = stretch.first;
    let mut current = None;
    for across in stretch.first..stretch.last + 2 {
        let judgement = if across <= stretch.last { judge(across) } else { None };
        if judgement != current {
            if let Some(ended) = current {
                visit(Stretch { first, last: across - 1, ..stretch }, ended);
            }
            first = across;
            current = judgement;
        }
    }
}
