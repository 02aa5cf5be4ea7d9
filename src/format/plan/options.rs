//! How to read a plan.

use crate::cameras::Plan;
use crate::format::Length;
use crate::grid::Cell;
use crate::run::InputError;

/// How to read a plan. All but the scale concern images alone.
///
/// ```
/// use gridcover::format::{PlanOptions, read_plan};
///
/// let options = PlanOptions::new().width("6m".parse()?);
/// assert_eq!(read_plan(b"...\n.#.\n", &options)?.into_value().scale(), Some(2.0));
/// # Ok::<(), gridcover::run::InputError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PlanOptions {
    pub(crate) scale: Option<f64>,
    pub(crate) width: Option<Length>,
    pub(crate) threshold: Option<u8>,
    pub(crate) keep_outside: bool,
    pub(crate) inside: Option<Cell>,
    pub(crate) min_wall: Option<Length>,
}

impl PlanOptions {
    /// No scale. In an image, floor is lighter than 205 and does not touch the border.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the side of a cell, in metres.
    #[must_use]
    pub fn scale(self, metres_per_cell: f64) -> Self {
        Self { scale: Some(metres_per_cell), width: None, ..self }
    }

    /// Sets the scale from the width of the whole plan.
    #[must_use]
    pub fn width(self, width: Length) -> Self {
        Self { width: Some(width), scale: None, ..self }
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

    pub(super) fn scaled(&self, plan: Plan) -> Result<Plan, InputError> {
        let in_metres = |width: Length| {
            width.in_metres().ok_or_else(|| InputError::new("a width in cells gives no scale", "give it in metres"))
        };
        let from_width = self.width.map(in_metres).transpose()?.map(|metres| metres / plan.cols() as f64);
        self.scale.or(from_width).into_iter().try_fold(plan, Plan::with_scale)
    }
}
