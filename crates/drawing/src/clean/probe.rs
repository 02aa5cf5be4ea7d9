//! Looks at a mask along lines, and draws on it. Points are in pixels, with a pixel's centre at a half.

use gridcover_grid::Cell;
use kurbo::{Line, ParamCurve, Point, Rect, Vec2};

use super::mask::Mask;

pub(super) fn centre(cell: Cell) -> Point {
    Point::new(cell.col() as f64 + 0.5, cell.row() as f64 + 0.5)
}

/// kurbo's own would take the platform's sine, which may differ in its last digit.
pub(super) fn direction(degrees: f64) -> Vec2 {
    let (sin, cos) = libm::sincos(degrees.to_radians());
    Vec2::new(cos, sin)
}

pub(super) fn turned(way: Vec2, degrees: f64) -> Vec2 {
    let turn = direction(degrees);
    way * turn.x + way.turn_90() * turn.y
}

/// How far `point` is from the nearest point of `line`.
pub(super) fn distance(point: Point, line: Line) -> f64 {
    let along = line.p1 - line.p0;
    let share = (point - line.p0).dot(along) / along.length_squared().max(1e-12);
    point.distance(line.eval(share.clamp(0.0, 1.0)))
}

pub(super) trait Probe {
    /// It is not set beyond its edge.
    fn is_set_at(&self, point: Point) -> bool;

    /// Sets the pixels whose centres lie in `bounds` and are `chosen`.
    fn paint(&mut self, bounds: Rect, value: bool, is_chosen: impl Fn(Point) -> bool);

    /// The share of the way `from` one point `to` another that is set.
    fn share(&self, from: Point, to: Point) -> f64 {
        let steps = (from.distance(to) as usize).max(1);
        let set = (0..=steps).filter(|&step| self.is_set_at(from.lerp(to, step as f64 / steps as f64)));
        set.count() as f64 / (steps + 1) as f64
    }

    /// How far it is from `start` to the first pixel that has this `value`, if that is no more than `most`.
    fn reach(&self, start: Point, way: Vec2, value: bool, most: f64) -> Option<f64> {
        (0..=most as usize).map(|step| step as f64).find(|&step| self.is_set_at(start + way * step) == value)
    }

    /// Paints the rectangle that reaches so far to either `side` of `line`.
    fn paint_band(&mut self, line: Line, side: f64, value: bool) {
        let length = line.length();
        let along = (line.p1 - line.p0) / length;
        self.paint(Rect::from_points(line.p0, line.p1).inflate(side, side), value, |point| {
            let offset = point - line.p0;
            (0.0..=length).contains(&along.dot(offset)) && along.cross(offset).abs() <= side
        });
    }
}

impl Probe for Mask {
    #[inline]
    fn is_set_at(&self, point: Point) -> bool {
        let is_within = (0.0..self.cols() as f64).contains(&point.x) && (0.0..self.rows() as f64).contains(&point.y);
        is_within && self[Cell::new(point.y as usize, point.x as usize)]
    }

    fn paint(&mut self, bounds: Rect, value: bool, is_chosen: impl Fn(Point) -> bool) {
        for row in bounds.y0 as usize..self.rows().min(bounds.y1.ceil() as usize) {
            for col in bounds.x0 as usize..self.cols().min(bounds.x1.ceil() as usize) {
                let cell = Cell::new(row, col);
                if is_chosen(centre(cell)) {
                    self[cell] = value;
                }
            }
        }
    }
}
