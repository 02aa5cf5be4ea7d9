//! Whether sight passes over the obstacles that are lower than the cameras, by walking along it.

use super::shadows::{Stretch, split};
use crate::cameras::camera::TOLERANCE;
use crate::cameras::quote::{Ground, Heights, Job};
use crate::grid::Cell;

/// The obstacles that sight clears for some of its way.
pub(super) struct LowObstacles {
    heights: Heights,
    /// None of them blocks sight until this share of the way to the target.
    harmless_until: f64,
    /// How many of their cells lie above and to the left of each corner.
    counts: Vec<u32>,
}

impl LowObstacles {
    pub fn of(job: &Job) -> Option<Self> {
        let heights = job.heights?;
        let stride = job.plan.cols() + 1;
        let is_low = |cell: Cell| job.see_through.floor[cell] && job.top(job.grounds[cell]) > heights.target;
        let obstacles = job.grounds.find(|ground| matches!(ground, Ground::Obstacle(_))).filter(|&cell| is_low(cell));
        let tallest = obstacles.map(|cell| job.top(job.grounds[cell])).reduce(f64::max)?;
        let mut counts = vec![0; (job.plan.rows() + 1) * stride];
        for row in 0..job.plan.rows() {
            let mut in_row = 0;
            for col in 0..job.plan.cols() {
                in_row += u32::from(is_low(Cell::new(row, col)));
                counts[(row + 1) * stride + col + 1] = counts[row * stride + col + 1] + in_row;
            }
        }
        Some(Self { heights, harmless_until: ((heights.mount - tallest) / job.drop()).max(0.0), counts })
    }

    /// Adds the parts of `stretch` that none of them hides from the camera.
    pub fn add_clear(&self, job: &Job, from: Cell, stretch: Stretch, clear: &mut Vec<Stretch>) {
        const NOT_WORTH_HALVING: i64 = 4;
        if !self.may_hide(job, from, stretch) {
            match clear.last_mut() {
                Some(last) if (last.down, last.last + 1) == (stretch.down, stretch.first) => last.last = stretch.last,
                _ => clear.push(stretch),
            }
        } else if stretch.last - stretch.first >= NOT_WORTH_HALVING {
            let middle = (stretch.first + stretch.last).div_euclid(2);
            self.add_clear(job, from, Stretch { last: middle, ..stretch }, clear);
            self.add_clear(job, from, Stretch { first: middle + 1, ..stretch }, clear);
        } else {
            let is_clear = |across: i64| self.is_clear(job, from, stretch.down, across).then_some(());
            split(stretch, is_clear, |part, ()| clear.push(part));
        }
    }

    /// Whether any of them is in a box around the ends of the sight lines to `stretch`, where they could block those.
    fn may_hide(&self, job: &Job, from: Cell, stretch: Stretch) -> bool {
        // A cell that a line touches has its centre less than one cell from it.
        let span = |origin: usize, first: i64, last: i64, cells: usize| {
            let low = first.min((first as f64 * self.harmless_until) as i64 - 2);
            let high = last.max((last as f64 * self.harmless_until) as i64 + 2);
            [low, high + 1].map(|offset| (origin as i64 + offset).clamp(0, cells as i64) as usize)
        };
        let [top, bottom] = span(from.row(), stretch.down, stretch.down, job.plan.rows());
        let [left, right] = span(from.col(), stretch.first, stretch.last, job.plan.cols());
        let at = |row: usize, col: usize| self.counts[row * (job.plan.cols() + 1) + col];
        at(bottom, right) + at(top, left) > at(top, right) + at(bottom, left)
    }

    /// Walks back from a floor cell at this offset toward the camera. Through a corner, it touches both cells beside it.
    fn is_clear(&self, job: &Job, from: Cell, down: i64, across: i64) -> bool {
        let Heights { mount, target } = self.heights;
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
