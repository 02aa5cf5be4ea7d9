//! Between a project's positions, which are shares of the page, and a plan's cells and metres.

use crate::cameras::Plan;
use crate::cameras::touch_up::Position;
use crate::grid::Cell;

/// A new scale or a touch-up may have moved a wall so many cells onto a camera.
const MOST_NUDGE: i64 = 3;

/// Across and down from the plan's top left, in cells.
pub(super) type Point = [f64; 2];

pub(super) fn point_of([x, y]: Position, plan: &Plan) -> Point {
    let page = plan.page();
    [page.corner.col() as f64 + x * page.cols as f64, page.corner.row() as f64 + y * page.rows as f64]
}

pub(super) fn position_of([across, down]: Point, plan: &Plan) -> Position {
    let page = plan.page();
    [(across - page.corner.col() as f64) / page.cols as f64, (down - page.corner.row() as f64) / page.rows as f64]
}

pub(super) fn middle_of(cell: Cell, plan: &Plan) -> Position {
    position_of([cell.col() as f64 + 0.5, cell.row() as f64 + 0.5], plan)
}

pub(super) fn cell_at(position: Position, plan: &Plan) -> Cell {
    let [across, down] = point_of(position, plan);
    Cell::new((down as usize).min(plan.rows() - 1), (across as usize).min(plan.cols() - 1))
}

/// The nearest cell of floor, or else the cell itself, which is then refused with the other mistakes of its list.
pub(super) fn floor_near(position: Position, plan: &Plan) -> Cell {
    let cell = cell_at(position, plan);
    let steps =
        (-MOST_NUDGE..=MOST_NUDGE).flat_map(|down| (-MOST_NUDGE..=MOST_NUDGE).map(move |across| (down, across)));
    let floor_at = |(down, across): (i64, i64)| {
        let other = plan.floor.shifted(cell, (down, across)).filter(|&other| plan.floor[other])?;
        Some((down * down + across * across, other))
    };
    steps.filter_map(floor_at).min().map_or(cell, |(_, floor)| floor)
}

/// Its x and y, to a nanometre, with `between` them.
pub(super) fn in_metres(position: Position, between: char, plan: &Plan) -> String {
    let [across, down] = point_of(position, plan);
    let (x, y) = plan.metres_at(across, down).unwrap_or_default();
    format!("{x:.9}{between}{y:.9}")
}

/// The first and the last cell of a rectangle. Its sides are the lines between cells that are nearest to the corners'.
pub(super) fn cells_of(corners: [Position; 2], plan: &Plan) -> [Cell; 2] {
    let [first, second] = corners.map(|corner| point_of(corner, plan));
    let ends = |axis: usize, length: usize| {
        let start = (first[axis].min(second[axis]).round() as usize).min(length - 1);
        let end = (first[axis].max(second[axis]).round() as usize).clamp(start + 1, length);
        [start, end - 1]
    };
    let [left, right] = ends(0, plan.cols());
    let [top, bottom] = ends(1, plan.rows());
    [Cell::new(top, left), Cell::new(bottom, right)]
}
