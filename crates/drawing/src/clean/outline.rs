//! The outlines of a mask, as polygons.

use gridcover_grid::Cell;
use kurbo::{Line, Point};

use super::mask::Mask;
use super::probe::distance;

/// In pixels. The steps of a slanting edge lie within this of a straight side.
const TOLERANCE: f64 = 1.45;

/// Each runs with the mask on its right, as the page is seen: clockwise round a shape, and the other way round a hole.
pub(super) fn outlines(mask: &Mask) -> Vec<Vec<Point>> {
    let mut is_traced = mask.map(|_| false);
    let mut outlines = Vec::new();
    for row in 0..mask.rows() {
        for cols in mask.runs_in_row(row, true) {
            let first = Cell::new(row, cols.start);
            if !is_traced[first] {
                outlines.push(simplified(&trace(mask, first, &mut is_traced)));
            }
        }
    }
    outlines
}

/// Follows the edges between pixels from the left edge of `first`, and marks each pixel whose left edge it passes.
fn trace(mask: &Mask, first: Cell, is_traced: &mut Mask) -> Vec<Point> {
    const UP: (i64, i64) = (-1, 0);
    let is_set = |cell: Cell, step: (i64, i64)| mask.shifted(cell, step).filter(|&other| mask[other]);
    let mut corners = Vec::new();
    let mut cell = first;
    let mut way = UP;
    loop {
        is_traced[cell] |= way == UP;
        let left = (-way.1, way.0);
        let diagonal = (way.0 + left.0, way.1 + left.1);
        let corner = Point::new(
            cell.col() as f64 + (1 + diagonal.1) as f64 / 2.0,
            cell.row() as f64 + (1 + diagonal.0) as f64 / 2.0,
        );
        if let Some(next) = is_set(cell, diagonal) {
            corners.push(corner);
            cell = next;
            way = left;
        } else if let Some(next) = is_set(cell, way) {
            cell = next;
        } else {
            corners.push(corner);
            way = (-left.0, -left.1);
        }
        if cell == first && way == UP {
            return corners;
        }
    }
}

/// By the method of Ramer, Douglas and Peucker, from two corners that lie far apart.
fn simplified(ring: &[Point]) -> Vec<Point> {
    let furthest_from = |from: usize| {
        (0..ring.len())
            .max_by(|&a, &b| ring[a].distance(ring[from]).total_cmp(&ring[b].distance(ring[from])))
            .unwrap_or(0)
    };
    let start = furthest_from(0);
    let across = (furthest_from(start) + ring.len() - start) % ring.len();
    let at = |place: usize| ring[(start + place) % ring.len()];
    let mut polygon = Vec::new();
    let mut sides = vec![(across, ring.len()), (0, across)];
    while let Some((from, to)) = sides.pop() {
        let side = Line::new(at(from), at(to));
        let strays = (from + 1..to).map(|place| (distance(at(place), side), place));
        match strays.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|&(stray, _)| stray > TOLERANCE) {
            Some((_, place)) => sides.extend([(place, to), (from, place)]),
            None => polygon.push(at(from)),
        }
    }
    polygon
}
