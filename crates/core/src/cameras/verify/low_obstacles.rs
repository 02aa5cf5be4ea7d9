//! Whether sight passes over the low obstacles, by walking along it.

use super::shadows::split;
use crate::cameras::camera::TOLERANCE;
use crate::cameras::quote::{Heights, Job};
use crate::grid::Cell;
use crate::grid::quadtree::Strip;

/// The obstacles that have a top, and are taller than some level.
pub(super) struct LowObstacles {
    /// How many of their cells lie above and to the left of each corner.
    counts: Vec<u32>,
}

/// Lines of sight from one camera to targets of one height.
#[derive(Clone, Copy)]
pub(super) struct Lines<'a> {
    job: &'a Job,
    from: Cell,
    heights: Heights,
    /// Nothing blocks them until this share of the way.
    harmless_until: f64,
}

impl<'a> Lines<'a> {
    /// `None` if they pass over every obstacle that they may meet.
    pub fn new(job: &'a Job, from: Cell, heights: Heights) -> Option<Self> {
        let tallest = job.highest_cleared(heights);
        let harmless_until =
            if heights.drop() > 0.0 { ((heights.mount - tallest) / heights.drop()).max(0.0) } else { 0.0 };
        (tallest - TOLERANCE > heights.mount.min(heights.target)).then_some(Self { job, from, heights, harmless_until })
    }
}

impl LowObstacles {
    pub fn taller_than(job: &Job, level: f64) -> Self {
        let stride = job.plan.cols() + 1;
        let is_low = |cell: Cell| Some(job.top(job.grounds[cell])).is_some_and(|top| top.is_finite() && top > level);
        let mut counts = vec![0; (job.plan.rows() + 1) * stride];
        for row in 0..job.plan.rows() {
            let mut in_row = 0;
            for col in 0..job.plan.cols() {
                in_row += u32::from(is_low(Cell::new(row, col)));
                counts[(row + 1) * stride + col + 1] = counts[row * stride + col + 1] + in_row;
            }
        }
        Self { counts }
    }

    /// Adds the parts of `strip` that none of them hides from the camera.
    pub fn add_clear(&self, lines: Lines, strip: Strip, clear: &mut Vec<Strip>) {
        const NOT_WORTH_HALVING: i64 = 4;
        if !self.may_hide(lines, strip) {
            match clear.last_mut() {
                Some(last) if (last.down, last.last + 1) == (strip.down, strip.first) => last.last = strip.last,
                _ => clear.push(strip),
            }
        } else if strip.last - strip.first >= NOT_WORTH_HALVING {
            let middle = (strip.first + strip.last).div_euclid(2);
            self.add_clear(lines, Strip { last: middle, ..strip }, clear);
            self.add_clear(lines, Strip { first: middle + 1, ..strip }, clear);
        } else {
            let is_clear = |across: i64| lines.is_clear(strip.down, across).then_some(());
            split(strip, is_clear, |part, ()| clear.push(part));
        }
    }

    /// Whether any of them is in a box around the ends of the sight lines to `strip`, where they could block those.
    fn may_hide(&self, lines: Lines, strip: Strip) -> bool {
        let Lines { job, from, harmless_until, .. } = lines;
        // A cell that a line touches has its centre less than one cell from it.
        let span = |origin: usize, first: i64, last: i64, cells: usize| {
            let low = first.min((first as f64 * harmless_until) as i64 - 2);
            let high = last.max((last as f64 * harmless_until) as i64 + 2);
            [low, high + 1].map(|offset| (origin as i64 + offset).clamp(0, cells as i64) as usize)
        };
        let [top, bottom] = span(from.row(), strip.down, strip.down, job.plan.rows());
        let [left, right] = span(from.col(), strip.first, strip.last, job.plan.cols());
        let at = |row: usize, col: usize| self.counts[row * (job.plan.cols() + 1) + col];
        at(bottom, right) + at(top, left) > at(top, right) + at(bottom, left)
    }
}

impl Lines<'_> {
    /// Walks back from a floor cell at this offset toward the camera. Through a corner, it touches both cells beside it.
    fn is_clear(self, down: i64, across: i64) -> bool {
        let Self { job, from, heights: Heights { mount, target }, .. } = self;
        let length = (down * down + across * across) as f64;
        let along = |rows: i64, cols: i64| (rows * down.abs() + cols * across.abs()) as f64 / length;
        let ground = |rows: i64, cols: i64| {
            let row = from.row() as i64 + rows * down.signum();
            job.grounds[Cell::new(row as usize, (from.col() as i64 + cols * across.signum()) as usize)]
        };
        let blocks = |rows: i64, cols: i64| {
            let ground = ground(rows, cols);
            !ground.is_floor() && mount + (target - mount) * along(rows, cols) < job.top(ground) - TOLERANCE
        };
        let mut rows = down.abs();
        let mut cols = across.abs();
        let last_harmless = self.harmless_until * length - 1.0;
        while (rows, cols) != (0, 0) && (rows * down.abs() + cols * across.abs()) as f64 >= last_harmless {
            let lead = (2 * cols - 1) * down.abs() - (2 * rows - 1) * across.abs();
            if blocks(rows, cols) || (lead == 0 && (blocks(rows - 1, cols) || blocks(rows, cols - 1))) {
                return false;
            }
            rows -= i64::from(lead <= 0);
            cols -= i64::from(lead >= 0);
        }
        true
    }
}
