//! The floor that low obstacles hide.
//!
//! Sight falls or rises steadily from the camera to its target, so of an obstacle's cells that it crosses, it is lowest
//! over the last or over the first. So only the rim casts shadows, and where sight falls, only the far rim.

use std::ops::Range;

use crate::cameras::camera::TOLERANCE;
use crate::cameras::fan::Strip;
use crate::cameras::quote::{Ground, Heights, Job};
use crate::grid::{Cell, Direction, Grid};

/// A cell of a low obstacle with something lower beside it.
struct Rim {
    cell: Cell,
    /// The steps to those lower cells.
    lower: Vec<(i64, i64)>,
    top: f64,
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
        if !job.has_low_obstacles() {
            return Self { rims };
        }
        for cell in job.grounds.find(|ground| matches!(ground, Ground::Obstacle(_))) {
            let top = job.top(job.grounds[cell]);
            let is_lower = |&step: &(i64, i64)| {
                job.grounds.shifted(cell, step).is_some_and(|beside| job.top(job.grounds[beside]) < top)
            };
            let lower: Vec<_> = Direction::ALL.into_iter().map(Direction::step).filter(is_lower).collect();
            if top.is_finite() && !lower.is_empty() {
                rims.push(Rim { cell, lower, top });
            }
        }
        Self { rims }
    }

    /// Takes what is hidden out of `view`, which is in reading order.
    pub fn hide(&self, job: &Job, site: Cell, heights: Heights, view: &mut Vec<Strip>, shade: &mut Shade) {
        let highest = job.highest_cleared(heights);
        let lowest = heights.mount.min(heights.target) + TOLERANCE;
        let (Some(first), Some(last)) = (view.first(), view.last()) else { return };
        if highest <= lowest {
            return;
        }
        let rows = first.down.min(0)..=last.down.max(0);
        let cols = view.iter().fold(0, |left, strip| left.min(strip.first))
            ..=view.iter().fold(0, |right, strip| right.max(strip.last));
        let radius =
            [*rows.start(), *rows.end(), *cols.start(), *cols.end()].map(i64::abs).into_iter().max().unwrap_or(0);
        let grounds = &job.grounds;
        shade.is_hidden.resize(grounds.values().len(), false);
        shade.spans.resize(grounds.rows(), None);
        for rim in self.rims.iter().filter(|rim| rim.top > lowest && rim.top <= highest) {
            let (down, across) = site.offset_to(rim.cell);
            if !rows.contains(&down) || !cols.contains(&across) {
                continue;
            }
            rim.cast(site, radius, rim.blocked_shares(heights), |offset| {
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
    /// It blocks a line of sight that meets it between these shares of the way, for a line that dips below its top.
    fn blocked_shares(&self, heights: Heights) -> Range<f64> {
        let level = (heights.mount - self.top + TOLERANCE) / heights.drop();
        if heights.drop() > 0.0 { level..f64::INFINITY } else { f64::NEG_INFINITY..level }
    }

    /// Visits the offset from `site` of each cell that it hides, up to `radius` rows or columns away.
    fn cast(&self, site: Cell, radius: i64, shares: Range<f64>, mut visit: impl FnMut((i64, i64))) {
        let (down, across) = site.offset_to(self.cell);
        let is_on_the_far_side = self.lower.iter().any(|&(rows, cols)| rows * down >= 0 && cols * across >= 0);
        // The work is done as if the rim lay `ahead` along an axis, and no farther `aside`.
        let ahead = down.abs().max(across.abs());
        let aside = down.abs().min(across.abs());
        if !is_on_the_far_side && shares.start.is_finite() {
            return;
        }
        let is_steep = down.abs() >= across.abs();
        let sign = |offset: i64| if offset < 0 { -1 } else { 1 };
        let longest = (((ahead * ahead + aside * aside) as f64).sqrt() / shares.start.max(0.0)) as i64;
        for depth in ahead..=radius.min(longest) {
            // A segment touches the rim's cell if it passes between its corners, or through one.
            let last = depth * (2 * aside + 1) / (2 * ahead - 1);
            let first =
                if aside == 0 { -last } else { aside.max((depth * (2 * aside - 1) + 2 * ahead) / (2 * ahead + 1)) };
            for offset in first.max(-radius)..=last.min(radius) {
                let along = (ahead * depth + aside * offset) as f64;
                let whole = (depth * depth + offset * offset) as f64;
                if along > shares.start * whole && along < shares.end * whole {
                    let (rows, cols) = if is_steep { (depth, offset) } else { (offset, depth) };
                    visit((rows * sign(down), cols * sign(across)));
                }
            }
        }
    }
}
