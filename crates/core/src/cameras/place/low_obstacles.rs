//! The floor that obstacles lower than the cameras hide.
//!
//! Sight falls steadily from the camera to its target, so of an obstacle's cells that it crosses, the last is the
//! first to block it. So only the far rim casts shadows.

use crate::cameras::camera::TOLERANCE;
use crate::cameras::fan::Strip;
use crate::cameras::quote::{Ground, Job};
use crate::grid::{Cell, Direction, Grid};

/// A cell of a low obstacle with something lower beside it.
struct Rim {
    cell: Cell,
    /// The steps to those lower cells.
    lower: Vec<(i64, i64)>,
    /// It blocks sight that meets it beyond this share of the way to the target.
    blocks_beyond: f64,
}

pub(super) struct LowObstacles {
    rims: Vec<Rim>,
}

/// Room to note what is hidden from one site.
#[derive(Default)]
pub(super) struct Shade {
    /// By place. It is all false between sites.
    is_hidden: Vec<bool>,
    /// The first and last column that is hidden in each row.
    spans: Vec<Option<(usize, usize)>>,
}

impl LowObstacles {
    pub fn new(job: &Job) -> Self {
        let mut rims = Vec::new();
        let Some(heights) = job.heights else { return Self { rims } };
        let is_obstacle = |ground| matches!(ground, Ground::Obstacle(_));
        for cell in job.grounds.find(is_obstacle).filter(|&cell| job.see_through.floor[cell]) {
            let top = job.top(job.grounds[cell]);
            let is_lower = |&step: &(i64, i64)| {
                job.grounds.shifted(cell, step).is_some_and(|beside| job.top(job.grounds[beside]) < top)
            };
            let lower: Vec<_> = Direction::ALL.into_iter().map(Direction::step).filter(is_lower).collect();
            if top - TOLERANCE > heights.target && !lower.is_empty() {
                rims.push(Rim { cell, lower, blocks_beyond: (heights.mount - top + TOLERANCE) / job.drop() });
            }
        }
        Self { rims }
    }

    /// Takes what is hidden out of `view`, which reaches at most `radius` rows or columns from `site`.
    pub fn hide(&self, job: &Job, site: Cell, radius: usize, view: &mut Vec<Strip>, shade: &mut Shade) {
        if self.rims.is_empty() {
            return;
        }
        let grounds = &job.grounds;
        shade.is_hidden.resize(grounds.values().len(), false);
        shade.spans.resize(grounds.rows(), None);
        for rim in &self.rims {
            rim.cast(site, radius as i64, |offset| {
                if let Some(cell) = grounds.shifted(site, offset) {
                    shade.is_hidden[grounds.index_of(cell)] = true;
                    let (first, last) = shade.spans[cell.row()].unwrap_or((cell.col(), cell.col()));
                    shade.spans[cell.row()] = Some((first.min(cell.col()), last.max(cell.col())));
                }
            });
        }
        for strip in std::mem::take(view) {
            shade.add_unhidden(grounds, site, strip, view);
        }
        for (row, span) in shade.spans.iter_mut().enumerate() {
            if let Some((first, last)) = span.take() {
                shade.is_hidden[row * grounds.cols()..][first..=last].fill(false);
            }
        }
    }
}

impl Shade {
    fn add_unhidden(&self, grounds: &Grid<Ground>, site: Cell, strip: Strip, view: &mut Vec<Strip>) {
        if self.spans[(site.row() as i64 + strip.down) as usize].is_none() {
            view.push(strip);
            return;
        }
        let mut first = strip.first;
        for alike in self.is_hidden[strip.places(site, grounds.cols())].chunk_by(|a, b| a == b) {
            let last = first + alike.len() as i64 - 1;
            view.extend((!alike[0]).then_some(Strip { first, last, ..strip }));
            first = last + 1;
        }
    }
}

impl Rim {
    /// Visits the offset from `site` of each cell that it hides, up to `radius` rows or columns away.
    fn cast(&self, site: Cell, radius: i64, mut visit: impl FnMut((i64, i64))) {
        let (down, across) = site.offset_to(self.cell);
        let is_on_the_far_side = self.lower.iter().any(|&(rows, cols)| rows * down >= 0 && cols * across >= 0);
        // The work is done as if the rim lay `ahead` along an axis, and no farther `aside`.
        let ahead = down.abs().max(across.abs());
        let aside = down.abs().min(across.abs());
        if !is_on_the_far_side || ahead > radius {
            return;
        }
        let is_steep = down.abs() >= across.abs();
        let sign = |offset: i64| if offset < 0 { -1 } else { 1 };
        let longest = (((ahead * ahead + aside * aside) as f64).sqrt() / self.blocks_beyond) as i64;
        for depth in ahead..=radius.min(longest) {
            // A segment touches the rim's cell if it passes between its corners, or through one.
            let last = depth * (2 * aside + 1) / (2 * ahead - 1);
            let first =
                if aside == 0 { -last } else { aside.max((depth * (2 * aside - 1) + 2 * ahead) / (2 * ahead + 1)) };
            for offset in first.max(-radius)..=last.min(radius) {
                let along = (ahead * depth + aside * offset) as f64;
                if along > self.blocks_beyond * (depth * depth + offset * offset) as f64 {
                    let (rows, cols) = if is_steep { (depth, offset) } else { (offset, depth) };
                    visit((rows * sign(down), cols * sign(across)));
                }
            }
        }
    }
}
