//! One page, cleaned and laid on a plan's cells.

use gridcover_base::Parsed;
use gridcover_base::run::{Error, InputError, Run};
use gridcover_base::words::{counted, first_few};
use gridcover_grid::{Bounds, Cell, Grid};
use kurbo::{Point, Rect};

use crate::clean::{Cleaning, Found, Page};
use crate::greys::LARGEST_BACKDROP;
use crate::render::Viewport;
use crate::source::Source;
use crate::{Drawing, Label, Options};

/// The side of a pixel that a drawing is cleaned on, and of a plan's cell, in metres. Both grow for a large page.
const FINEST_PIXEL: f64 = 0.02;
const USUAL_CELL: f64 = 0.05;
const MOST_PIXELS: f64 = 6e6;

/// The usual cells grow on a page that would have more than this many.
const MOST_USUAL_CELLS: f64 = 4e6;

/// A plan may be asked for with up to this many cells, of up to this many metres.
const MOST_CELLS: f64 = 64e6;
const LARGEST_CELL: f64 = 1.0;

/// A page that is less than this share of a cell larger than whole cells gets no further row or column.
const OVERHANG: f64 = 0.02;

pub(super) struct Reading {
    pub found: Parsed<Found>,
    /// The metres in a unit of the page, and in the side of a cell.
    pub unit: f64,
    cell: f64,
    /// The plan's cells, on the page.
    plan: Viewport,
    /// The cell of an image's pixel that the user gave as inside.
    inside: Option<Cell>,
    labels: Vec<Label>,
    backdrop: Grid<u8>,
}

impl Reading {
    pub fn of(source: Source, options: &Options, may_have_frame: bool, run: &Run) -> Result<Self, Error> {
        let unit = source.unit(options.scale)?;
        let page = source.page();
        let cell = side_of_cells(page.area() * unit * unit, options.cell)?;
        let plan = cells_on(page, cell / unit);
        let crop = options.crop.map_or(plan.area, |[left, top, right, bottom]| {
            let at = |across: f64, down: f64| page.origin() + (across * page.width(), down * page.height());
            Rect::from_points(at(left, top), at(right, bottom))
        });
        let kept = plan.to_pixels().transform_rect_bbox(crop).round();
        let corner = Cell::new((kept.y0 as usize).min(plan.rows - 1), (kept.x0 as usize).min(plan.cols - 1));
        let kept = Bounds {
            corner,
            rows: (kept.height() as usize).clamp(1, plan.rows - corner.row()),
            cols: (kept.width() as usize).clamp(1, plan.cols - corner.col()),
        };

        let area = area_of(kept, plan);
        let pixel = FINEST_PIXEL.max((area.area() * unit * unit / MOST_PIXELS).sqrt());
        let pixels = Page { may_have_frame, ..source.to_page(pixels_on(area, pixel / unit), unit, run)? };
        let within_the_crop = |all: Grid<bool>| {
            Grid::from_fn(kept.rows, kept.cols, |cell| {
                all[Cell::new(corner.row() + cell.row(), corner.col() + cell.col())]
            })
        };
        let cleaning = Cleaning {
            painted: options.painted.map(|painted| within_the_crop(painted(plan.rows, plan.cols))),
            rows: kept.rows,
            cols: kept.cols,
            threshold: options.threshold,
            min_wall: options.min_wall,
            is_measured: false,
            is_cropped: [
                corner.row() > 0,
                corner.col() > 0,
                corner.row() + kept.rows < plan.rows,
                corner.col() + kept.cols < plan.cols,
            ],
        };
        let found = cleaning.clean(&pixels, run)?.map(|found| found.laid_on(plan.rows, plan.cols, corner));
        drop(pixels);

        let cell_at = |point: Point| {
            let at = plan.to_pixels() * point;
            plan.area.contains(point).then(|| Cell::new(at.y as usize, at.x as usize))
        };
        let mut labels = Vec::new();
        let mut inside = options.inside;
        match source {
            Source::Image { .. } => {
                let middle = |pixel: Cell| Point::new(pixel.col() as f64 + 0.5, pixel.row() as f64 + 0.5);
                inside = inside.map(|pixel| cell_at(middle(pixel)).unwrap_or(Cell::new(plan.rows, 0)));
            }
            Source::Vectors(sheet) => {
                for label in &sheet.labels {
                    let Some(cell) = cell_at(label.at) else { continue };
                    labels.push(Label { text: label.text.clone(), cell, height: label.height * unit });
                }
            }
        }
        let shown = pixels_on(plan.area, plan.area.size().max_side() / LARGEST_BACKDROP as f64);
        Ok(Self { found, unit, cell, plan, inside, labels, backdrop: source.backdrop(shown, run)? })
    }

    /// For a page whose pixels are the cells.
    pub fn of_cells(found: Parsed<Found>, cell: f64, backdrop: Grid<u8>) -> Self {
        let floor = &found.value.floor;
        let plan = pixels_on(Rect::new(0.0, 0.0, floor.cols() as f64, floor.rows() as f64), 1.0);
        Self { found, unit: cell, cell, plan, inside: None, labels: Vec::new(), backdrop }
    }

    /// In the page's own units, so that readings at different scales compare.
    pub fn floor(&self) -> f64 {
        self.found.value.floor.area() as f64 * (self.cell / self.unit).powi(2)
    }

    pub fn is_surely_a_building(&self) -> bool {
        self.found.value.is_surely_a_building
    }

    /// On the page.
    pub fn box_round_the_parts(&self) -> Option<Rect> {
        Bounds::around(self.found.value.owners.find(|part| part > 0)).map(|cells| area_of(cells, self.plan))
    }

    /// With the parts that the user wants.
    pub fn into_drawing(self, options: &Options) -> Result<Parsed<Drawing>, InputError> {
        let Parsed { value: mut found, mut notes, warnings } = self.found;
        let parts = found.parts.len();
        if let Some(cell) = self.inside {
            let refusal = || InputError::new("the cell given as inside is on a wall or outdoors", "pick one in a room");
            let is_floor = found.floor.get(cell) == Some(true);
            found.keep_only(found.owners.get(cell).filter(|_| is_floor).ok_or_else(refusal)?.into());
        } else if let Some(part) = options.part {
            if !(1..=parts).contains(&part) {
                let cause = format!("there is no part {part}: the sheet has {}", counted(parts, "part"));
                return Err(InputError::new(cause, "count `part` from 1, with the largest first"));
            }
            found.keep_only(part);
        } else if parts > 1 {
            let area = |cells: usize| format!("{:.0} m²", cells as f64 * self.cell * self.cell);
            let areas = first_few(found.parts.iter().map(|part| area(part.floor)), 10);
            notes.push(format!("read {parts} parts, of {areas}; `part=N` keeps one"));
        }
        let Found { mut floor, doors, owners, parts, .. } = found;
        let building = owners.map(|part| part > 0);
        if options.keep_outside {
            floor = floor.with(&building.inverted());
        }
        let dropped = floor.with(&building).inverted();
        let labels = self.labels.into_iter().filter(|label| floor.get(label.cell) == Some(true)).collect();
        let value = Drawing { floor, doors, parts, labels, dropped, cell: self.cell, backdrop: self.backdrop };
        Ok(Parsed { value, notes, warnings })
    }
}

/// For a page of this `area`, in square metres.
fn side_of_cells(area: f64, given: Option<f64>) -> Result<f64, InputError> {
    // In whole millimetres.
    let usual = USUAL_CELL.max((1000.0 * (area / MOST_USUAL_CELLS).sqrt()).ceil() / 1000.0);
    let cell = given.unwrap_or(usual);
    if cell > LARGEST_CELL.max(usual) {
        let cause = format!("cells of {cell} m are wider than a door");
        return Err(InputError::new(cause, "a bare number is in metres; write `cell=20cm`, for example"));
    }
    if area / (cell * cell) > MOST_CELLS {
        let cause = format!("cells of {cell} m would be more than the limit of {MOST_CELLS} on this page");
        return Err(InputError::new(cause, "give a larger `cell`"));
    }
    Ok(cell)
}

/// Whole cells of this `side`, from the page's bottom left, so that x and y are the page's own.
fn cells_on(page: Rect, side: f64) -> Viewport {
    let [rows, cols] = [page.height(), page.width()].map(|length| (length / side - OVERHANG).ceil().max(1.0));
    let cells = Rect::new(page.x0, page.y1 - rows * side, page.x0 + cols * side, page.y1);
    Viewport { area: cells.union(page), rows: rows as usize, cols: cols as usize }
}

/// Pixels of about this `side`.
fn pixels_on(area: Rect, side: f64) -> Viewport {
    let [rows, cols] = [area.height(), area.width()].map(|length| ((length / side).round() as usize).max(1));
    Viewport { area, rows, cols }
}

fn area_of(cells: Bounds, plan: Viewport) -> Rect {
    let corner = (cells.corner.col() as f64, cells.corner.row() as f64);
    plan.to_pixels()
        .inverse()
        .transform_rect_bbox(Rect::from_origin_size(corner, (cells.cols as f64, cells.rows as f64)))
}
