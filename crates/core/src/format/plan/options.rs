//! How to read a plan.

use super::{PlanFormat, Scale};
use crate::cameras::touch_up::TouchUp;
use crate::format::Length;
use crate::grid::Cell;
use crate::run::InputError;

/// How to read a plan. All but the scale concern images and drawings alone.
///
/// ```
/// # use gridcover_core as gridcover;
/// use gridcover::format::{PlanOptions, read_plan};
///
/// let options = PlanOptions::new().width("6m".parse()?);
/// assert_eq!(read_plan(b"...\n.#.\n", &options)?.into_value().scale(), Some(2.0));
/// # Ok::<(), gridcover::run::InputError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PlanOptions {
    pub(crate) scale: Option<Scale>,
    pub(crate) threshold: Option<u8>,
    pub(crate) keep_outside: bool,
    pub(crate) inside: Option<Cell>,
    pub(crate) min_wall: Option<Length>,
    pub(crate) clean: bool,
    pub(crate) cell: Option<Length>,
    pub(crate) page: Option<usize>,
    pub(crate) layers: Option<Vec<String>>,
    pub(crate) part: Option<usize>,
    /// A left, a top, a right and a bottom, as shares of the page.
    pub(crate) crop: Option<[f64; 4]>,
    /// Their walls take part in telling the indoors from the outside. The reader does no more with them.
    pub(crate) touch_ups: Vec<TouchUp>,
}

impl PlanOptions {
    /// No scale. In an image, floor is lighter than 205 and does not touch the border.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the side of a cell or a pixel, in metres. For a PDF, SVG or DXF, it is the length of the file's own unit.
    #[must_use]
    pub fn scale(self, metres_per_cell: f64) -> Self {
        Self { scale: Some(Scale::PerUnit(metres_per_cell)), ..self }
    }

    /// Sets the scale from the width of the whole plan.
    #[must_use]
    pub fn width(self, width: Length) -> Self {
        Self { scale: Some(Scale::Width(width)), ..self }
    }

    /// Floor is lighter than this grey.
    #[must_use]
    pub fn threshold(self, grey: u8) -> Self {
        Self { threshold: Some(grey), ..self }
    }

    /// Whether light regions that touch the border are floor too.
    #[must_use]
    pub fn keep_outside(self, keep_outside: bool) -> Self {
        Self { keep_outside, ..self }
    }

    /// Keeps only the building that holds this light cell.
    #[must_use]
    pub fn inside(self, cell: Cell) -> Self {
        Self { inside: Some(cell), ..self }
    }

    /// Erases strokes thinner than this: labels, door swings and furniture.
    #[must_use]
    pub fn min_wall(self, thickness: Length) -> Self {
        Self { min_wall: Some(thickness), ..self }
    }

    /// Whether to tell an image's walls from its text, furniture and page, as is always done for a PDF, SVG or DXF.
    /// That needs a scale, and the feature `drawings`.
    #[must_use]
    pub fn clean(self, clean: bool) -> Self {
        Self { clean, ..self }
    }

    /// Refuses the settings that a plan in this `format` has no use for.
    pub(super) fn check(&self, format: PlanFormat) -> Result<(), InputError> {
        let is_image = format == PlanFormat::Image || format.is_vector();
        let has_image_settings =
            self.threshold.is_some() || self.keep_outside || self.inside.is_some() || self.min_wall.is_some();
        let (cause, remedy) = if !is_image && (has_image_settings || self.clean) {
            (
                "this plan is not an image, so it cannot be cleaned as one",
                "leave out `clean`, `threshold`, `keep_outside`, `inside` and `min_wall`",
            )
        } else if self.cell.is_some() && !self.clean && !format.is_vector() {
            ("only a plan that is cleaned gets new cells", "add `clean`, or leave out `cell`")
        } else if (self.part.is_some() || self.crop.is_some()) && !self.clean && !format.is_vector() {
            (
                "only a plan that is cleaned is cropped, or sorted into parts",
                "add `clean`, or leave out `part` and `crop`",
            )
        } else if self.page.is_some() && format != PlanFormat::Pdf {
            ("only a PDF has pages", "leave out `page`")
        } else if self.layers.is_some() && !format.is_vector() {
            ("layers are read only from a DXF, an SVG or a PDF", "leave out `layers`")
        } else {
            return Ok(());
        };
        Err(InputError::new(cause, remedy))
    }
}
