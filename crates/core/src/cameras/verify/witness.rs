//! What a camera sees and serves, by the rule for one cell.
//!
//! Unless a cell must face the camera, that rule depends only on its ground and its distance, and as the distance grows
//! it never comes back to an earlier judgement. So where the nearest and the farthest cell of a run are judged alike, all
//! of it is.

use std::ops::Range;
use std::sync::OnceLock;

use super::doors::add_shut_doors;
use super::low_obstacles::{Lines, LowObstacles};
use super::picture::in_picture;
use super::sectors::Sectors;
use super::shadows::{Viewer, split};
use crate::cameras::Lens;
use crate::cameras::camera::TOLERANCE;
use crate::cameras::quote::{ByClearance, Ground, Heights, Job, Need, Optics, Pose, Shape};
use crate::collections::Lists;
use crate::grid::Cell;
use crate::grid::quadtree::Strip;

/// What becomes of a floor cell that is in a camera's picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Look {
    Served,
    FromTooHigh,
    /// It has no need, or one that this camera does not meet in some other way.
    OnlySeen,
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
}

/// A pose at each of some headings.
pub(crate) struct AimedOptics {
    pub pose: Pose,
    /// In metres: how far the targets are below it, and the width that its pixels span a metre away.
    drop: f64,
    spread: f64,
    sectors: Sectors,
}

impl AimedOptics {
    pub fn new(job: &Job, pose: Pose, headings: Vec<f64>) -> Self {
        Self::within(job, pose, pose.optics.wedge(), headings)
    }

    /// `lens` bounds the cones. It is that of the pose, or a wider one if that is a wedge.
    pub fn within(job: &Job, pose: Pose, lens: Lens, headings: Vec<f64>) -> Self {
        let drop = job.sight_line(pose.height).drop();
        let bounded = Pose { optics: Optics { lens, is_sideways: false, ..pose.optics }, ..pose };
        let judged = if matches!(pose.shape, Shape::Frame { .. }) { pose } else { bounded };
        let sectors = match pose.shape {
            Shape::Wedge { steepest: 90.0 } => Sectors::new(&job.plan, lens, headings),
            _ => {
                Sectors::of_pictures(&job.plan, lens, headings, |heading| in_picture(judged, heading, drop / job.scale))
            }
        };
        Self { pose, drop, spread: pose.optics.width(1.0, 0.0), sectors }
    }

    pub fn headings(&self) -> &[f64] {
        &self.sectors.headings
    }
}

pub(crate) struct Witness<'a> {
    pub(super) job: &'a Job,
    pub(super) has_private_zones: bool,
    viewers: ByClearance<Viewer>,
    pub(super) viewers_with_doors_open: ByClearance<Viewer>,
    /// Those that are taller than the targets, and all of them.
    low_obstacles: [OnceLock<LowObstacles>; 2],
    /// For each row, the last column of each run of one ground.
    ground_ends: Lists<u32>,
}

/// Some of a row that one heading of some aimed optics takes in, and what becomes of it.
pub(super) type Judged = (Strip, Look);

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
        Self {
            job,
            has_private_zones: job.has_private_zones(),
            viewers: ByClearance::new(job),
            viewers_with_doors_open: ByClearance::new(job),
            low_obstacles: Default::default(),
            ground_ends,
        }
    }

    /// For aimed optics with one heading.
    pub fn sighting(&self, from: Cell, aimed: &AimedOptics) -> Sighting {
        self.sightings(from, std::slice::from_ref(aimed)).remove(0).remove(0)
    }

    /// For each of the aimed optics, which are all of one height, and each of their headings.
    pub fn sightings(&self, from: Cell, all_aimed: &[AimedOptics]) -> Vec<Vec<Sighting>> {
        let in_sight = self.in_sight(from, all_aimed);
        let of_aimed = |aimed: &AimedOptics| {
            let mut sightings = vec![Sighting::default(); aimed.headings().len()];
            self.by_heading(from, &self.judged(from, &in_sight, aimed), aimed, |heading, places, look| {
                sightings[heading].0.push((places, look));
            });
            sightings
        };
        all_aimed.iter().map(of_aimed).collect()
    }

    /// What no wall or obstacle hides, as far as any of `all_aimed` reaches, in reading order.
    pub(super) fn in_sight(&self, from: Cell, all_aimed: &[AimedOptics]) -> Vec<Strip> {
        let job = self.job;
        let range = |aimed: &&AimedOptics| aimed.pose.optics.lens.range().unwrap_or(f64::INFINITY);
        let Some(farthest) = all_aimed.iter().max_by(|a, b| range(a).total_cmp(&range(b))) else { return Vec::new() };
        let heights = job.sight_line(farthest.pose.height);
        let viewer = self.viewers.get(job, heights, |mut open| {
            for &door in job.plan.shut_doors() {
                open[door] = false;
            }
            Viewer::new(&open)
        });
        let mut in_sight = Vec::new();
        viewer.look(from, &farthest.sectors.reaches, &mut in_sight);
        in_sight.sort_by_key(|strip| strip.down);
        if job.has_low_obstacles() {
            for strip in std::mem::take(&mut in_sight) {
                self.add_clear(from, heights, strip, &mut in_sight);
            }
        }
        add_shut_doors(&job.plan, from, &mut in_sight);
        in_sight
    }

    /// Adds the parts of `strip` that no low obstacle hides.
    pub(super) fn add_clear(&self, from: Cell, heights: Heights, strip: Strip, clear: &mut Vec<Strip>) {
        let Some(lines) = Lines::new(self.job, from, heights) else { return clear.push(strip) };
        let dips_lower = heights.mount.min(heights.target) < self.job.target;
        let level = if dips_lower { 0.0 } else { self.job.target };
        let obstacles =
            self.low_obstacles[usize::from(dips_lower)].get_or_init(|| LowObstacles::taller_than(self.job, level));
        obstacles.add_clear(lines, strip, clear);
    }

    /// `strip` in parts that each have one ground.
    pub(super) fn by_ground(&self, from: Cell, strip: Strip) -> impl Iterator<Item = Strip> {
        let col = from.col() as i64;
        let ends = &self.ground_ends[(from.row() as i64 + strip.down) as usize];
        let mut next = strip.first;
        ends[ends.partition_point(|&end| i64::from(end) - col < strip.first)..].iter().map_while(move |&end| {
            let part = Strip { first: next, last: strip.last.min(i64::from(end) - col), ..strip };
            next = part.last + 1;
            (part.first <= strip.last).then_some(part)
        })
    }

    /// The floor that is in sight and in the picture at any heading, in reading order.
    pub(super) fn judged(&self, from: Cell, in_sight: &[Strip], aimed: &AimedOptics) -> Vec<Judged> {
        let mut judged = Vec::with_capacity(in_sight.len());
        for strip in in_sight.iter().flat_map(|&strip| in_any_cone(strip, &aimed.sectors)) {
            for part in self.by_ground(from, strip) {
                self.judge_alike(from, part, aimed, &mut judged);
            }
        }
        judged
    }

    /// For a `strip` of one ground.
    fn judge_alike(&self, from: Cell, strip: Strip, aimed: &AimedOptics, judged: &mut Vec<Judged>) {
        let middle = self.middle(from, strip);
        let look = |across: i64| self.look(aimed, (middle + across) as usize, strip.down, across);
        let mut add = |part: Strip, look: Look| match judged.last_mut() {
            Some((last, last_look)) if (last.down, last.last + 1, *last_look) == (part.down, part.first, look) => {
                last.last = part.last;
            }
            _ => judged.push((part, look)),
        };
        if self.job.need_at((middle + strip.first) as usize).is_some_and(|need| need.facing.is_some()) {
            return split(strip, look, add);
        }
        let nearest = look(0.clamp(strip.first, strip.last));
        let farthest = look(if -strip.first > strip.last { strip.first } else { strip.last });
        if nearest != farthest {
            let half = (strip.first + strip.last).div_euclid(2);
            self.judge_alike(from, Strip { last: half, ..strip }, aimed, judged);
            self.judge_alike(from, Strip { first: half + 1, ..strip }, aimed, judged);
        } else if let Some(look) = nearest {
            add(strip, look);
        }
    }

    /// The place in the row of `strip` that lies in the camera's own column.
    fn middle(&self, from: Cell, strip: Strip) -> i64 {
        (from.row() as i64 + strip.down) * self.job.plan.cols() as i64 + from.col() as i64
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
        for &(strip, look) in judged {
            let middle = self.middle(from, strip);
            for &(heading, first, last) in &sectors.by_heading[(sectors.reaches.len() as i64 - 1 + strip.down) as usize]
            {
                let start = middle + strip.first.max(first.into());
                let end = middle + strip.last.min(last.into()) + 1;
                if start < end {
                    visit(heading as usize, start as usize..end as usize, look);
                }
            }
        }
    }

    /// For a cell in the picture, at this offset from the camera. `None` if it is not floor.
    #[inline]
    fn look(&self, aimed: &AimedOptics, place: usize, down: i64, across: i64) -> Option<Look> {
        let job = self.job;
        let need = match job.grounds.values()[place] {
            Ground::Wall | Ground::Glass | Ground::Obstacle(_) => return None,
            Ground::Private | Ground::Masked | Ground::Unwatched => return Some(Look::OnlySeen),
            Ground::Watched(need) => &job.needs[usize::from(need)],
        };
        let away = ((down * down + across * across) as f64).sqrt() * job.scale;
        if need.max_angle < 90.0 && libm::atan2(aimed.drop, away).to_degrees() > need.max_angle + TOLERANCE {
            return Some(Look::FromTooHigh);
        }
        let width = (away * away + aimed.drop * aimed.drop).sqrt() * aimed.spread;
        let is_dense_enough = need.density * width <= f64::from(aimed.pose.optics.pixels) + TOLERANCE;
        let is_served = is_dense_enough && need.facing.is_none_or(|facing| faces(facing, -down, -across));
        Some(if is_served { Look::Served } else { Look::OnlySeen })
    }
}

/// Whether a cell that faces this way has a camera at this offset in front of it.
fn faces(facing: f64, down: i64, across: i64) -> bool {
    let bearing = libm::atan2(across as f64, -down as f64).to_degrees();
    (down, across) != (0, 0) && libm::remainder(bearing - facing, 360.0).abs() <= Need::FACING_LEEWAY + TOLERANCE
}

fn in_any_cone(strip: Strip, sectors: &Sectors) -> impl Iterator<Item = Strip> {
    let farthest = sectors.reaches.len() as i64 - 1;
    let cones = if strip.down.abs() <= farthest { &sectors.by_any[(farthest + strip.down) as usize] } else { &[][..] };
    let part = move |&(first, last): &(i32, i32)| Strip {
        first: strip.first.max(first.into()),
        last: strip.last.min(last.into()),
        ..strip
    };
    cones.iter().map(part).filter(|part| part.first <= part.last)
}
