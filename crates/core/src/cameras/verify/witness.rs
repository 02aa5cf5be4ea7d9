//! What a camera sees and serves, by the rule for one cell.
//!
//! Unless a cell must face the camera, that rule depends only on its ground and its distance, and changes at most twice
//! as the distance grows. So where the nearest and the farthest cell of a run are judged alike, all of it is.

use std::ops::Range;

use super::doors::add_shut_doors;
use super::low_obstacles::LowObstacles;
use super::sectors::Sectors;
use super::shadows::{Stretch, Viewer, split};
use crate::cameras::Lens;
use crate::cameras::camera::TOLERANCE;
use crate::cameras::place::Offer;
use crate::cameras::quote::{Ground, Job, Need, Optics};
use crate::collections::Lists;
use crate::grid::Cell;

/// What becomes of a floor cell that is in a camera's picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Look {
    Served,
    /// It has no need, or one that this camera does not meet.
    OnlySeen,
    Private,
}

/// The floor in one camera's picture, as runs of places in reading order.
#[derive(Clone, Debug, Default, PartialEq)]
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
pub(crate) struct AimedOptics {
    optics: Optics,
    dead_zone: f64,
    sectors: Sectors,
}

impl AimedOptics {
    /// `lens` bounds the cones. It is that of the `optics`, or a wider one.
    pub fn new(job: &Job, optics: Optics, lens: Lens, headings: Vec<f64>) -> Self {
        let dead_zone = optics.dead_zone(job.scale, job.drop());
        Self { optics, dead_zone, sectors: Sectors::new(&job.plan, lens, headings) }
    }

    pub fn of_offer(job: &Job, offer: &Offer) -> Self {
        Self::new(job, offer.optics, offer.optics.lens, offer.headings.clone())
    }

    pub(super) fn headings(&self) -> usize {
        self.sectors.headings.len()
    }
}

pub(crate) struct Witness<'a> {
    job: &'a Job,
    viewer: Viewer<'a>,
    low_obstacles: Option<LowObstacles>,
    /// For each row, the last column of each run of one ground.
    ground_ends: Lists<u32>,
}

/// Some of a row that one heading of some aimed optics takes in, and what becomes of it.
pub(super) type Judged = (Stretch, Look);

impl<'a> Witness<'a> {
    pub fn new(job: &'a Job) -> Self {
        let mut ground_ends = Lists::default();
        for row in 0..job.grounds.rows() {
            let mut end = 0;
            ground_ends.push(job.grounds.row(row).chunk_by(|a, b| a == b).map(|alike| {
                end += alike.len() as u32;
                end - 1
            }));
        }
        let viewer = Viewer::new(&job.see_through, job.plan.shut_doors());
        Self { job, viewer, low_obstacles: LowObstacles::of(job), ground_ends }
    }

    /// For aimed optics with one heading.
    pub fn sighting(&self, from: Cell, aimed: &AimedOptics) -> Sighting {
        self.sightings(from, std::slice::from_ref(aimed)).remove(0).remove(0)
    }

    /// For each of the aimed optics, and each of their headings.
    pub fn sightings(&self, from: Cell, all_aimed: &[AimedOptics]) -> Vec<Vec<Sighting>> {
        let in_sight = self.in_sight(from, all_aimed);
        let of_aimed = |aimed: &AimedOptics| {
            let mut sightings = vec![Sighting::default(); aimed.headings()];
            self.by_heading(from, &self.judged(from, &in_sight, aimed), aimed, |heading, places, look| {
                sightings[heading].0.push((places, look));
            });
            sightings
        };
        all_aimed.iter().map(of_aimed).collect()
    }

    /// What no wall or obstacle hides, as far as any of `all_aimed` reaches, in reading order.
    pub(super) fn in_sight(&self, from: Cell, all_aimed: &[AimedOptics]) -> Vec<Stretch> {
        let range = |aimed: &&AimedOptics| aimed.optics.lens.range().unwrap_or(f64::INFINITY);
        let Some(farthest) = all_aimed.iter().max_by(|a, b| range(a).total_cmp(&range(b))) else { return Vec::new() };
        let mut in_sight = Vec::new();
        self.viewer.look(from, &farthest.sectors.reaches, &mut in_sight);
        in_sight.sort_by_key(|stretch| stretch.down);
        if let Some(low_obstacles) = &self.low_obstacles {
            for stretch in std::mem::take(&mut in_sight) {
                low_obstacles.add_clear(self.job, from, stretch, &mut in_sight);
            }
        }
        add_shut_doors(&self.job.plan, from, &mut in_sight);
        in_sight
    }

    /// The floor that is in sight and in the picture at any heading, in reading order.
    pub(super) fn judged(&self, from: Cell, in_sight: &[Stretch], aimed: &AimedOptics) -> Vec<Judged> {
        let col = from.col() as i64;
        let mut judged = Vec::with_capacity(in_sight.len());
        for stretch in in_sight.iter().flat_map(|&stretch| in_any_cone(stretch, &aimed.sectors)) {
            let ends = &self.ground_ends[(from.row() as i64 + stretch.down) as usize];
            let mut first = stretch.first;
            for &end in &ends[ends.partition_point(|&end| i64::from(end) - col < first)..] {
                let last = stretch.last.min(i64::from(end) - col);
                self.judge_alike(from, Stretch { first, last, ..stretch }, aimed, &mut judged);
                first = last + 1;
                if first > stretch.last {
                    break;
                }
            }
        }
        judged
    }

    /// For a `stretch` of one ground.
    fn judge_alike(&self, from: Cell, stretch: Stretch, aimed: &AimedOptics, judged: &mut Vec<Judged>) {
        let middle = self.middle(from, stretch);
        let look = |across: i64| self.look(aimed, (middle + across) as usize, stretch.down, across);
        let mut add = |part: Stretch, look: Look| match judged.last_mut() {
            Some((last, last_look)) if (last.down, last.last + 1, *last_look) == (part.down, part.first, look) => {
                last.last = part.last;
            }
            _ => judged.push((part, look)),
        };
        if self.job.need_at((middle + stretch.first) as usize).is_some_and(|need| need.facing.is_some()) {
            return split(stretch, look, add);
        }
        let nearest = look(0.clamp(stretch.first, stretch.last));
        let farthest = look(if -stretch.first > stretch.last { stretch.first } else { stretch.last });
        if nearest != farthest {
            let half = (stretch.first + stretch.last).div_euclid(2);
            self.judge_alike(from, Stretch { last: half, ..stretch }, aimed, judged);
            self.judge_alike(from, Stretch { first: half + 1, ..stretch }, aimed, judged);
        } else if let Some(look) = nearest {
            add(stretch, look);
        }
    }

    /// The place in the row of `stretch` that lies in the camera's own column.
    fn middle(&self, from: Cell, stretch: Stretch) -> i64 {
        (from.row() as i64 + stretch.down) * self.job.plan.cols() as i64 + from.col() as i64
    }

    pub(super) fn places(&self, from: Cell, stretch: Stretch) -> Range<usize> {
        let middle = self.middle(from, stretch);
        (middle + stretch.first) as usize..(middle + stretch.last + 1) as usize
    }

    /// Visits the places of `judged` that each heading takes in, in reading order for any one heading.
    #[inline]
    pub(super) fn by_heading(
        &self,
        from: Cell,
        judged: &[Judged],
        aimed: &AimedOptics,
        mut visit: impl FnMut(usize, Range<usize>, Look),
    ) {
        let sectors = &aimed.sectors;
        for &(stretch, look) in judged {
            let middle = self.middle(from, stretch);
            for &(heading, first, last) in
                &sectors.by_heading[(sectors.reaches.len() as i64 - 1 + stretch.down) as usize]
            {
                let start = middle + stretch.first.max(first.into());
                let end = middle + stretch.last.min(last.into()) + 1;
                if start < end {
                    visit(heading as usize, start as usize..end as usize, look);
                }
            }
        }
    }

    /// For a cell that is in sight and in range, at this offset from the camera. `None` if it is not floor in the picture.
    #[inline]
    fn look(&self, aimed: &AimedOptics, place: usize, down: i64, across: i64) -> Option<Look> {
        let job = self.job;
        let away = ((down * down + across * across) as f64).sqrt() * job.scale;
        let need = match job.grounds.values()[place] {
            _ if away < aimed.dead_zone - TOLERANCE => return None,
            Ground::Wall | Ground::Glass | Ground::Obstacle(_) => return None,
            Ground::Private => return Some(Look::Private),
            Ground::Unwatched => return Some(Look::OnlySeen),
            Ground::Watched(need) => &job.needs[usize::from(need)],
        };
        let is_dense_enough = need.density == 0.0
            || need.density * aimed.optics.width(away, job.drop()) <= f64::from(aimed.optics.pixels) + TOLERANCE;
        let is_served = is_dense_enough && need.facing.is_none_or(|facing| faces(facing, -down, -across));
        Some(if is_served { Look::Served } else { Look::OnlySeen })
    }
}

/// Whether a cell that faces this way has a camera at this offset in front of it.
fn faces(facing: f64, down: i64, across: i64) -> bool {
    let bearing = libm::atan2(across as f64, -down as f64).to_degrees();
    (down, across) != (0, 0) && libm::remainder(bearing - facing, 360.0).abs() <= Need::FACING_LEEWAY + TOLERANCE
}

fn in_any_cone(stretch: Stretch, sectors: &Sectors) -> impl Iterator<Item = Stretch> {
    let farthest = sectors.reaches.len() as i64 - 1;
    let cones =
        if stretch.down.abs() <= farthest { &sectors.by_any[(farthest + stretch.down) as usize] } else { &[][..] };
    let part = move |&(first, last): &(i32, i32)| Stretch {
        first: stretch.first.max(first.into()),
        last: stretch.last.min(last.into()),
        ..stretch
    };
    cones.iter().map(part).filter(|part| part.first <= part.last)
}
