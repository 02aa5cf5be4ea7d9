//! A page of pixels or of figures, drawn again on pixels of a known real size.

use gridcover_base::run::{InputError, InputErrorKind, Run, Stop};
use gridcover_grid::{Cell, Grid};
use kurbo::Rect;

use crate::clean::{Known, Page};
use crate::dxf::unit::advice_on_units;
use crate::greys::{resized, resized_colours};
use crate::layers::Role;
use crate::picture::{Rgb, luma};
use crate::render::Viewport;
use crate::sheet::{Figure, Mark, Sheet};
use crate::{PLAUSIBLE_SIDES, PageSize, Scale};

#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    Image { colours: &'a Grid<Rgb>, paper_unit: Option<f64> },
    Vectors(&'a Sheet),
}

impl Source<'_> {
    /// In its own units.
    pub fn page(self) -> Rect {
        match self {
            Self::Image { colours, .. } => Rect::new(0.0, 0.0, colours.cols() as f64, colours.rows() as f64),
            Self::Vectors(sheet) => sheet.page,
        }
    }

    /// The metres in one of those units.
    pub fn unit(self, given: Option<Scale>) -> Result<f64, InputError> {
        let (paper_unit, own_unit, is_cad) = match self {
            Self::Image { paper_unit, .. } => (paper_unit, None, false),
            Self::Vectors(sheet) => (sheet.paper_unit, sheet.real_unit, sheet.is_cad),
        };
        let size = PageSize { width: self.page().width(), height: self.page().height(), paper_unit };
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
        Ok(unit)
    }

    /// What pictures lie over.
    pub fn backdrop(self, viewport: Viewport, run: &Run) -> Result<Grid<u8>, Stop> {
        let grey = |[red, green, blue]: Rgb| luma([red, green, blue, u8::MAX]);
        Ok(match self {
            Self::Image { colours, .. } => {
                let greys = cut_out(colours, viewport.area, grey);
                if greys.cols() > viewport.cols { resized(&greys, viewport.rows, viewport.cols) } else { greys }
            }
            Self::Vectors(sheet) => sheet.as_shown(viewport, run)?.map(grey),
        })
    }

    /// What is cleaned, with so many metres in a `unit`.
    pub fn to_page(self, viewport: Viewport, unit: f64, run: &Run) -> Result<Page, Stop> {
        let pixel = viewport.area.width() * unit / viewport.cols as f64;
        let sheet = match self {
            Self::Vectors(sheet) => sheet,
            Self::Image { colours, .. } => {
                let colours = cut_out(colours, viewport.area, |colour| colour);
                let searched = Some(resized_colours(&colours, viewport.rows, viewport.cols));
                return Ok(Page {
                    searched,
                    pixel,
                    grain: pixel.max(unit),
                    known: Known::default(),
                    may_have_frame: true,
                });
            }
        };
        let ink = |is_wanted: &dyn Fn(&Figure) -> bool| {
            Ok(sheet.ink_of(is_wanted, viewport, run)?.map(|colours| Known::strokes(&colours)))
        };
        let of_role = |role: Role| ink(&|figure| figure.role == role);
        let heavy_pen = sheet.heavy_pen().unwrap_or(f64::INFINITY);
        let mut known = Known {
            walls: of_role(Role::Wall)?,
            doors: of_role(Role::Door)?,
            windows: of_role(Role::Window)?,
            others: of_role(Role::Other)?,
            text: of_role(Role::Text)?,
            heavy: ink(&|figure| {
                figure.role == Role::Searched && matches!(figure.mark, Mark::Stroke { width, .. } if width >= heavy_pen)
            })?,
        };
        // A door may be drawn as a white patch on its wall.
        let patches = sheet.patches_of_doors(viewport, run)?;
        if let Some((walls, patches)) = known.walls.as_mut().zip(patches) {
            *walls = walls.without(&patches.grown(1));
        }
        let searched = match sheet.has(Role::Searched) {
            true => sheet.ink_of(|figure| figure.role.is_read_for_walls(), viewport, run)?,
            false => None,
        };
        Ok(Page { searched, pixel, grain: sheet.grain(unit).max(pixel), known, may_have_frame: true })
    }
}

/// The whole pixels of `area`. Beyond the image's edge, the outermost ones go on.
fn cut_out<T: Copy>(colours: &Grid<Rgb>, area: Rect, convert: impl Fn(Rgb) -> T) -> Grid<T> {
    let area = area.round();
    let nearest = |start: f64, step: usize, size: usize| ((start + step as f64) as usize).min(size - 1);
    Grid::from_fn((area.height() as usize).max(1), (area.width() as usize).max(1), |cell| {
        let row = nearest(area.y0, cell.row(), colours.rows());
        convert(colours[Cell::new(row, nearest(area.x0, cell.col(), colours.cols()))])
    })
}
