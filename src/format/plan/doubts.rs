//! Signs that a picture was not read as the floor that it shows.

use crate::cameras::Plan;
use crate::grid::{Cell, Grid};

/// No real floor is smaller or larger than this, in square metres.
const PLAUSIBLE_AREAS: std::ops::Range<f64> = 4.0..1e6;

/// Whether the floor is so small a share of the page that it can hardly be the building.
pub(in crate::format) fn has_nearly_no_floor(floor: &Grid<bool>) -> bool {
    100 * floor.area() < floor.values().len()
}

/// Whether floor lies along a quarter of the page's edge or more, as the space around a building would.
pub(in crate::format) fn has_floor_along_the_edge(floor: &Grid<bool>) -> bool {
    let rows = floor.rows();
    let cols = floor.cols();
    // Just inside the edge, since a page may have a frame.
    let inset = rows.min(cols) / 100;
    let sides = (0..rows).flat_map(|row| [Cell::new(row, inset), Cell::new(row, cols - 1 - inset)]);
    let ends = (0..cols).flat_map(|col| [Cell::new(inset, col), Cell::new(rows - 1 - inset, col)]);
    4 * sides.chain(ends).filter(|&cell| floor[cell]).count() >= 2 * (rows + cols)
}

/// How many small pieces of wall stand alone on the floor. Each is at most `side` cells across.
pub(in crate::format) fn count_specks(floor: &Grid<bool>, side: usize) -> usize {
    // Whatever has a long straight run, or joins something that has, is no speck.
    let mut specks = floor.inverted();
    for row in 0..floor.rows() {
        for cols in floor.runs_in_row(row, false).filter(|cols| cols.len() > side) {
            specks.clear_region(Cell::new(row, cols.start));
        }
    }
    specks.into_regions().filter(|region| (2..=side * side).contains(&region.len())).count()
}

pub(in crate::format) fn absurd_size(plan: &Plan) -> Option<String> {
    let scale = plan.scale()?;
    let area = plan.floor.area() as f64 * scale * scale;
    let width = plan.cols() as f64 * scale;
    (area > 0.0 && !PLAUSIBLE_AREAS.contains(&area)).then(|| {
        format!(
            "at this scale the page is {width:.2} m wide and has {area:.2} m² of floor; check the scale and its unit"
        )
    })
}
