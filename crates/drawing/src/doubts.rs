//! Signs that a picture was not read as the floor that it shows.

use gridcover_grid::{Cell, Grid};

/// Whether the floor is so small a share of the page that it can hardly be the building.
pub(crate) fn has_nearly_no_floor(floor: &Grid<bool>) -> bool {
    100 * floor.area() < floor.values().len()
}

/// Whether floor lies along a quarter of the page's edge or more, as the space around a building would.
pub fn has_floor_along_the_edge(floor: &Grid<bool>) -> bool {
    let rows = floor.rows();
    let cols = floor.cols();
    // Just inside the edge, since a page may have a frame.
    let inset = rows.min(cols) / 100;
    let sides = (0..rows).flat_map(|row| [Cell::new(row, inset), Cell::new(row, cols - 1 - inset)]);
    let ends = (0..cols).flat_map(|col| [Cell::new(inset, col), Cell::new(rows - 1 - inset, col)]);
    4 * sides.chain(ends).filter(|&cell| floor[cell]).count() >= 2 * (rows + cols)
}

/// How many small pieces of wall stand alone on the floor. Each is at most `side` cells across.
pub(crate) fn count_specks(floor: &Grid<bool>, side: usize) -> usize {
    // Whatever has a long straight run, or joins something that has, is no speck.
    let mut specks = floor.inverted();
    for row in 0..floor.rows() {
        for cols in floor.runs_in_row(row, false).filter(|cols| cols.len() > side) {
            specks.clear_region(Cell::new(row, cols.start));
        }
    }
    specks.into_regions().filter(|region| (2..=side * side).contains(&region.len())).count()
}
