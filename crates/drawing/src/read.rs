//! Drawings as people have them: photographs, scans, PDF, SVG and DXF.
//!
//! Each reader gives a [`Sheet`] of figures or a grid of greys. That is drawn again as a [`Page`] with
//! pixels of a known real size, in which [`clean`](crate::clean) finds the floor.

use gridcover_base::Parsed;
use gridcover_base::run::{Error, InputError, InputErrorKind, Run, Stop};
use gridcover_grid::{Cell, Grid};

use crate::clean::{Cleaning, Found, Page};
use crate::greys::{LARGEST_BACKDROP, backdrop, resized};
use crate::picture::{Orientation, lightness, paper_pixel, read_picture};
use crate::sheet::Sheet;
use crate::{Drawing, Format, Options, PageSize, Scale, dxf, pdf, svg};

/// The side of a pixel that a drawing is cleaned on, and of a plan's cell, in metres. Both grow for a large page.
const FINEST_PIXEL: f64 = 0.02;
const USUAL_CELL: f64 = 0.05;
const MOST_PIXELS: f64 = 4e6;

/// A plan may be asked for with up to this many cells, of up to this many metres.
const MOST_CELLS: f64 = 64e6;
const LARGEST_CELL: f64 = 1.0;

/// The longer side of a page that can hold a building, in metres.
const PLAUSIBLE_SIDES: std::ops::RangeInclusive<f64> = 2.0..=2000.0;

enum Source {
    Image { greys: Grid<u8>, paper_unit: Option<f64> },
    Vectors(Sheet),
}

impl Source {
    fn read(bytes: &[u8], format: Format, options: &Options, run: &Run) -> Result<Parsed<Self>, Error> {
        let layers = options.layers;
        let sheet = match format {
            Format::Pdf => pdf::read(bytes, options.page, run)?,
            Format::Svg => svg::read(bytes, layers, run)?,
            Format::Dxf => dxf::read(bytes, layers, run)?,
            Format::Image => {
                let greys = read_picture(bytes, Orientation::AsShown, lightness)?;
                return Ok(Parsed::new(Self::Image { greys, paper_unit: paper_pixel(bytes) }, Vec::new()));
            }
        };
        Ok(sheet.map(Self::Vectors))
    }

    /// The page's width and height in metres.
    fn real_size(&self, given: Option<Scale>) -> Result<[f64; 2], InputError> {
        let (size, own_unit) = match self {
            &Self::Image { ref greys, paper_unit } => {
                (PageSize { width: greys.cols() as f64, height: greys.rows() as f64, paper_unit }, None)
            }
            Self::Vectors(sheet) => (sheet.size(), sheet.real_unit),
        };
        let is_cad = matches!(self, Self::Vectors(sheet) if sheet.paper_unit.is_none());
        let Some(unit) = given.map(|given| given(size)).transpose()?.or(own_unit) else {
            return Err(match is_cad {
                true => InputError::new("the file does not name its unit", advice_on_units(size)),
                false => {
                    let remedy = "give `width`, `measure`, `paper_scale` or `scale`";
                    InputError::new("a drawing cannot be cleaned without its scale", remedy)
                        .of_kind(InputErrorKind::NoScale)
                }
            });
        };
        let [width, height] = [size.width * unit, size.height * unit];
        if !PLAUSIBLE_SIDES.contains(&width.max(height)) {
            let cause = format!("at this scale the page is {width:.2} m by {height:.2} m, which is no building's size");
            let remedy = if is_cad { advice_on_units(size) } else { "check the scale and its unit".to_owned() };
            return Err(InputError::new(cause, remedy));
        }
        Ok([width, height])
    }

    /// The page to clean, and the one to show.
    fn into_pages(self, [width, height]: [f64; 2], pixel: f64, run: &Run) -> Result<(Page, Grid<u8>), Stop> {
        let [rows, cols] = cells_of([width, height], pixel);
        let pixel = width / cols as f64;
        match self {
            Self::Image { greys, .. } => {
                let grain = pixel.max(width / greys.cols() as f64);
                let page =
                    Page { greys: resized(&greys, rows, cols), pixel, grain, all_layers: None, is_only_walls: false };
                Ok((page, backdrop(greys)))
            }
            Self::Vectors(sheet) => {
                let page = Page {
                    greys: sheet.picked_strokes(rows, cols, run)?,
                    pixel,
                    grain: pixel,
                    all_layers: sheet.all_strokes(rows, cols, run)?,
                    is_only_walls: sheet.is_only_walls,
                };
                let [rows, cols] = cells_of([width, height], width.max(height) / LARGEST_BACKDROP as f64);
                Ok((page, sheet.as_shown(rows, cols, run)?))
            }
        }
    }
}

/// The rows and columns of cells of about `side` on a page of this width and height.
fn cells_of([width, height]: [f64; 2], side: f64) -> [usize; 2] {
    let cols = (width / side).round().max(1.0);
    [(cols * height / width).round().max(1.0) as usize, cols as usize]
}

fn advice_on_units(size: PageSize) -> String {
    let mut choices = Vec::new();
    for (name, metres) in [("mm", 0.001), ("cm", 0.01), ("in", 0.0254), ("ft", 0.3048), ("m", 1.0)] {
        if PLAUSIBLE_SIDES.contains(&(size.width.max(size.height) * metres)) {
            choices.push(format!("{:.1} m with `unit={name}`", size.width * metres));
        }
    }
    if choices.is_empty() {
        return "check that no wall lies far from the rest, and give `width`".to_owned();
    }
    format!("it would be as wide as {}", choices.join(", or "))
}

pub fn read_drawing(bytes: &[u8], format: Format, options: &Options, run: &Run) -> Result<Parsed<Drawing>, Error> {
    let Parsed { value: source, notes, mut warnings } = Source::read(bytes, format, options, run)?;
    let [width, height] = source.real_size(options.scale)?;
    let pixel = FINEST_PIXEL.max((width * height / MOST_PIXELS).sqrt());
    let cell = options.cell.unwrap_or(USUAL_CELL.max(pixel));
    if cell > LARGEST_CELL.max(pixel) {
        let cause = format!("cells of {cell} m are wider than a door");
        return Err(InputError::new(cause, "a bare number is in metres; write `cell=20cm`, for example").into());
    }
    if width * height / (cell * cell) > MOST_CELLS {
        let cause = format!("cells of {cell} m would be more than the limit of {MOST_CELLS} on this page");
        return Err(InputError::new(cause, "give a larger `cell`").into());
    }
    let [rows, cols] = cells_of([width, height], cell);
    let inside = options.inside.map(|inside| match &source {
        Source::Image { greys, .. } => {
            Cell::new(inside.row() * rows / greys.rows(), inside.col() * cols / greys.cols())
        }
        Source::Vectors(_) => inside,
    });
    let cleaning = Cleaning {
        rows,
        cols,
        threshold: options.threshold,
        min_wall: options.min_wall,
        keep_outside: options.keep_outside,
        inside,
    };
    let (page, backdrop) = source.into_pages([width, height], pixel, run)?;
    let cell = width / cols as f64;
    let mut parsed =
        cleaning.clean(&page, run)?.map(|Found { floor, dropped }| Drawing { floor, dropped, cell, backdrop });
    parsed.notes.splice(0..0, notes);
    warnings.append(parsed.warnings);
    Ok(Parsed { warnings, ..parsed })
}

/// Shuts the gaps in the outer walls round `floor`, whose cells have this side in metres, and drops the outside.
pub fn enclose(floor: &Grid<bool>, cell: f64, run: &Run) -> Result<Parsed<Drawing>, Error> {
    let greys = floor.map(|is_floor| if is_floor { u8::MAX } else { 0 });
    let page = Page { greys, pixel: cell, grain: cell, all_layers: None, is_only_walls: true };
    let cleaning = Cleaning { rows: floor.rows(), cols: floor.cols(), ..Cleaning::default() };
    let found = cleaning.clean(&page, run)?;
    Ok(found.map(|Found { floor, dropped }| Drawing { floor, dropped, cell, backdrop: backdrop(page.greys) }))
}
