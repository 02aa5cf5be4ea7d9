//! A small map of what one camera covers.

use super::palette::{self, Colour};
use super::png::data_url;
use crate::cameras::quote::{Assessment, Ground, Job};
use crate::grid::{Bounds, Cell, Grid};

/// Along the longer side.
const PIXELS: usize = 420;

/// In metres, round what the camera sees.
const MARGIN: f64 = 1.5;

/// As a data URL, for the camera of this `number`.
pub(crate) fn footprint(job: &Job, assessment: &Assessment, number: usize) -> String {
    let grounds = &job.grounds;
    let own_cell = assessment.fixtures[number].camera.cell();
    let ends = assessment.sightings[number].seen().flat_map(|run| [run.start, run.end - 1]);
    let seen = Bounds::around(ends.map(|place| grounds.cell_at(place)).chain([own_cell])).expect("there is a cell");
    let margin = (MARGIN / job.scale).ceil() as usize;
    let top = seen.corner.row().saturating_sub(margin);
    let left = seen.corner.col().saturating_sub(margin);
    let rows = (seen.corner.row() + seen.rows + margin).min(grounds.rows()) - top;
    let cols = (seen.corner.col() + seen.cols + margin).min(grounds.cols()) - left;

    let mut cells = Grid::from_fn(rows, cols, |cell| bare_colour(job, Cell::new(top + cell.row(), left + cell.col())));
    let within = |place: usize| {
        let cell = grounds.cell_at(place);
        Cell::new(cell.row() - top, cell.col() - left)
    };
    let bands = job.edition().bands().len();
    let mut is_served = cells.map(|_| false);
    for place in assessment.sightings[number].served().flatten() {
        is_served[within(place)] = true;
    }
    assessment.visit_bands(job, number, |place, band| match grounds.values()[place] {
        Ground::Watched(_) if is_served[within(place)] => {
            cells[within(place)] = palette::band_colour(usize::from(band - 1).max(1), bands)
        }
        Ground::Watched(_) => cells[within(place)] = palette::TOO_COARSE,
        _ => {}
    });

    let zoom = PIXELS as f64 / rows.max(cols) as f64;
    let [height, width] = [rows, cols].map(|cells| ((cells as f64 * zoom).round() as usize).max(1));
    let mut pixels = cells.sampled(height, width);
    // A wall may be thinner than a pixel.
    for wall in cells.map(|colour| colour == palette::WALL).covering(height, width).find(|is_wall| is_wall) {
        pixels[wall] = palette::WALL;
    }
    let middle = [own_cell.row() - top, own_cell.col() - left].map(|line| (line as f64 + 0.5) * zoom);
    let from_the_camera = |pixel: Cell| libm::hypot(pixel.row() as f64 - middle[0], pixel.col() as f64 - middle[1]);
    data_url(&Grid::from_fn(height, width, |pixel| match from_the_camera(pixel) {
        ..7.0 => palette::camera_colour(number),
        ..9.0 => palette::WHITE,
        _ => pixels[pixel],
    }))
}

fn bare_colour(job: &Job, cell: Cell) -> Colour {
    match job.grounds[cell] {
        Ground::Wall if job.plan.is_dropped(cell) => palette::WHITE,
        Ground::Wall => palette::WALL,
        Ground::Glass => palette::GLASS,
        Ground::Obstacle(_) => palette::OBSTACLE,
        Ground::Private => palette::PRIVATE,
        Ground::Masked => palette::MASK,
        _ if job.plan.is_shut_door(cell) => palette::DOOR,
        _ => palette::DROPPED,
    }
}
