//! The cameras' rules, restated plainly to recheck an answer and to measure it.

use std::ops::Range;

use super::camera::TOLERANCE;
use super::{Camera, Plan, RayCamera, RayMap, Rays, Spot};
use crate::grid::{Cell, Grid};

/// Checks that `cameras` are the map's, legally turned. Counts what each sees, and returns the floor that is seen.
pub(super) fn look_along_rays(map: &RayMap, cameras: &mut [RayCamera]) -> Result<Grid<bool>, String> {
    let grid = &map.grid;
    if cameras.len() != grid.count(|spot| matches!(spot, Spot::Camera(_)))
        || !cameras.is_sorted_by(|a, b| a.cell < b.cell)
    {
        return Err("the cameras listed are not the map's".to_owned());
    }
    let mut seen = Grid::filled(grid.rows(), grid.cols(), false);
    for camera in cameras {
        let is_straight = matches!(camera.looks, 0b0101 | 0b1010);
        let rays = match camera.looks.count_ones() {
            1 => Some(Rays::One),
            2 => Some(if is_straight { Rays::Opposite } else { Rays::Corner }),
            3 => Some(Rays::Three),
            4 => Some(Rays::Four),
            _ => None,
        };
        if rays.map(Spot::Camera) != Some(grid[camera.cell]) {
            return Err(format!("the camera at {} cannot look that way", camera.cell));
        }
        for direction in camera.directions() {
            for cell in grid.ray(camera.cell, direction).take_while(|&cell| grid[cell] != Spot::Wall) {
                let is_floor = grid[cell] == Spot::Floor;
                seen[cell] = is_floor;
                camera.sees += usize::from(is_floor);
            }
        }
    }
    Ok(seen)
}

/// Follows segments over a plan, one at a time.
pub(super) struct Walker<'a> {
    plan: &'a Plan,
    /// Each cell's distance from the nearest wall, in king's moves.
    clearance: Grid<u8>,
}

impl<'a> Walker<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        let mut clearance = plan.floor.map(|is_floor| if is_floor { u8::MAX } else { 0 });
        let (cols, distances) = (plan.cols(), clearance.values_mut());
        // One pass brings distances from above and the left; reversed, it brings the rest.
        for _ in 0..2 {
            for start in (0..distances.len()).step_by(cols) {
                let (done, rest) = distances.split_at_mut(start);
                let (above, mut left) = (&done[start.saturating_sub(cols)..], u8::MAX);
                for (col, distance) in rest[..cols].iter_mut().enumerate() {
                    let over = |col: usize| above.get(col).copied().unwrap_or(u8::MAX);
                    left = left
                        .min(over(col.wrapping_sub(1)))
                        .min(over(col))
                        .min(over(col + 1))
                        .saturating_add(1)
                        .min(*distance);
                    *distance = left;
                }
            }
            distances.reverse();
        }
        Self { plan, clearance }
    }

    /// Whether the segment between two cells' centres touches the square of a third that lies between them.
    fn touches(from: Cell, to: Cell, square: Cell) -> bool {
        let ((down, across), (rows, cols)) = (from.offset_to(to), from.offset_to(square));
        let is_between = |part: i64, whole: i64| (whole.min(0)..=whole.max(0)).contains(&part);
        is_between(rows, down)
            && is_between(cols, across)
            && 2 * (down * cols - across * rows).abs() <= down.abs() + across.abs()
    }

    /// A wall that the segment touches, if there is one. Open floor is crossed in strides.
    pub fn obstruction(&self, from: Cell, to: Cell) -> Option<Cell> {
        let (down, across) = from.offset_to(to);
        let is_steep = down.abs() > across.abs();
        let (long, short) = if is_steep { (down, across) } else { (across, down) };
        let cell = |step: i64, aside: i64| {
            let (along, aside) = (step * long.signum(), aside * short.signum());
            self.clearance.shifted(from, if is_steep { (along, aside) } else { (aside, along) })
        };
        let mut step = 0;
        while step <= long.abs() {
            let aside = (2 * step * short.abs() + long.abs()) / (2 * long.abs()).max(1);
            let clearance = cell(step, aside).map_or(0, |cell| self.clearance[cell]);
            if clearance <= 1 {
                let mut beside = (aside - 1..=aside + 1).filter_map(|aside| cell(step, aside));
                if let Some(wall) = beside.find(|&cell| !self.plan.floor[cell] && Self::touches(from, to, cell)) {
                    return Some(wall);
                }
            }
            step += i64::from(clearance.max(2)) - 1;
        }
        None
    }

    /// The watched cells that `camera` sees at `heading`, as runs of places in reading order.
    pub fn seen(&self, camera: &Camera, heading: f64) -> Vec<Range<usize>> {
        let (from, lens, watched) = (camera.cell(), camera.lens(), &self.plan.watched);
        let (range, half) = (lens.range().unwrap_or(f64::INFINITY) + TOLERANCE, lens.fov() / 2.0 + TOLERANCE);
        let ((east, north), edge) = (heading.to_radians().sin_cos(), half.min(180.0).to_radians().cos());
        let is_in_cone = |to: Cell| {
            let (down, across) = from.offset_to(to);
            let (up, across) = (-down as f64, across as f64);
            let distance = (up * up + across * across).sqrt();
            // The angle itself is slow to work out, and needed only near the cone's edges.
            let lead = up * north + across * east - edge * distance;
            let by_angle =
                || ((across.atan2(up).to_degrees() - heading + 180.0).rem_euclid(360.0) - 180.0).abs() <= half;
            to == from || (distance <= range && if lead.abs() > 1e-6 * distance { lead > 0.0 } else { by_angle() })
        };
        let (mut runs, mut last_wall): (Vec<Range<usize>>, _) = (Vec::new(), None);
        watched.square_around(from, lens.radius(self.plan)).for_each(|to| {
            // The wall that hid one cell usually hides the next.
            if !watched[to] || last_wall.is_some_and(|wall| Self::touches(from, to, wall)) || !is_in_cone(to) {
                return;
            }
            let place = watched.index_of(to);
            match (self.obstruction(from, to), runs.last_mut()) {
                (Some(wall), _) => last_wall = Some(wall),
                (None, Some(run)) if run.end == place => run.end += 1,
                (None, _) => runs.push(place..place + 1),
            }
        });
        runs
    }
}
