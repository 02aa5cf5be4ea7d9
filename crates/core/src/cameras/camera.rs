//! Cone cameras.

use super::Plan;
use crate::grid::Cell;
use crate::run::InputError;

/// Angles in degrees and lengths in cells are compared to within this.
pub(crate) const TOLERANCE: f64 = 1e-9;

/// The most headings that can be offered.
pub const MAX_HEADINGS: usize = 360;

/// How wide and how far a cone camera sees. The default is 90 degrees, without end.
///
/// ```
/// # use gridcover_core as gridcover;
/// # use gridcover::cameras::Lens;
/// assert_eq!(Lens::new(110.0, Some(40.0))?.range(), Some(40.0));
/// assert!(Lens::new(400.0, None).is_err());
/// # Ok::<(), gridcover::run::InputError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    fov: f64,
    range: Option<f64>,
}

impl Default for Lens {
    fn default() -> Self {
        Self { fov: 90.0, range: None }
    }
}

impl Lens {
    /// A field of view of more than 0 and up to 360 degrees, and a range in cells or none.
    pub fn new(fov: f64, range: Option<f64>) -> Result<Self, InputError> {
        if !(fov > 0.0 && fov <= 360.0) {
            return Err(InputError::new(
                format!("{fov} is not a field of view"),
                "give an fov of more than 0 and up to 360 degrees",
            ));
        }
        if range.is_some_and(|range| !(range > 0.0 && range.is_finite())) {
            return Err(InputError::new(
                "a range must be a positive length",
                "correct it, or leave it out for no limit",
            ));
        }
        Ok(Self { fov, range })
    }

    /// The field of view, in degrees.
    pub fn fov(self) -> f64 {
        self.fov
    }

    /// The range in cells, unless it is unlimited.
    pub fn range(self) -> Option<f64> {
        self.range
    }

    /// The most rows or columns away that it sees on `plan`.
    pub(super) fn radius(self, plan: &Plan) -> usize {
        self.range.map_or(usize::MAX, |range| (range + TOLERANCE) as usize).min(plan.rows().max(plan.cols()))
    }
}

/// A cone camera on a [`Plan`].
///
/// It sees its own cell, and each cell whose centre is within its range and within half its field of
/// view of its heading, if the segment between the two centres touches no wall, not even at a corner.
///
/// ```
/// # use gridcover_core as gridcover;
/// use gridcover::cameras::{Camera, Lens};
/// use gridcover::grid::Cell;
///
/// let camera = Camera::new(Cell::new(3, 4), Lens::default()).named("door").facing(-90.0).fixed(true);
/// assert_eq!(camera.heading(), Some(270.0));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Camera {
    pub(super) name: String,
    cell: Cell,
    lens: Lens,
    heading: Option<f64>,
    is_fixed: bool,
}

impl Camera {
    /// A camera with no name and no heading, which may be turned.
    pub fn new(cell: Cell, lens: Lens) -> Self {
        Self { name: String::new(), cell, lens, heading: None, is_fixed: false }
    }

    /// Sets the name.
    #[must_use]
    pub fn named(self, name: &str) -> Self {
        Self { name: name.to_owned(), ..self }
    }

    /// Sets the heading, in degrees clockwise from the top of the plan. One that is not finite is no heading.
    #[must_use]
    pub fn facing(self, heading: f64) -> Self {
        Self { heading: heading.is_finite().then(|| heading.rem_euclid(360.0) % 360.0 + 0.0), ..self }
    }

    /// Sets whether it must keep its heading.
    #[must_use]
    pub fn fixed(self, is_fixed: bool) -> Self {
        Self { is_fixed, ..self }
    }

    /// The name. In a [`Coverage`](super::Coverage), a camera that had none is called C1, C2 and so on.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where it stands.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// How wide and how far it sees.
    pub fn lens(&self) -> Lens {
        self.lens
    }

    /// The heading, from 0 up to 360 degrees.
    pub fn heading(&self) -> Option<f64> {
        self.heading
    }

    /// Whether it must keep its heading.
    pub fn is_fixed(&self) -> bool {
        self.is_fixed
    }

    pub(crate) fn with_fov_of(self, lens: Lens) -> Self {
        Self { lens: Lens { fov: lens.fov, ..self.lens }, ..self }
    }

    /// On the open floor beside its cell that it faces most nearly, if there is any.
    pub(crate) fn out_of_the_doorway(self, plan: &Plan) -> Option<Self> {
        let (east, north) = libm::sincos(self.heading.unwrap_or(0.0).to_radians());
        let ahead = |cell: &Cell| {
            let (down, across) = self.cell.offset_to(*cell);
            across as f64 * east - down as f64 * north
        };
        let beside = plan.floor.neighbours(self.cell).filter(|&cell| plan.floor[cell] && !plan.is_shut_door(cell));
        Some(Self { cell: beside.max_by(|a, b| ahead(a).total_cmp(&ahead(b)))?, ..self })
    }

    /// Its own heading if it is fixed, and otherwise the `offered` ones.
    pub(crate) fn choices(&self, offered: &[f64]) -> Vec<f64> {
        self.heading.filter(|_| self.is_fixed).map_or_else(|| offered.to_vec(), |heading| vec![heading])
    }
}

/// Every multiple of 360 / `count`.
pub(crate) fn headings(count: usize) -> Result<Vec<f64>, InputError> {
    if !(1..=MAX_HEADINGS).contains(&count) {
        return Err(InputError::new(
            format!("{count} headings are past the limit"),
            format!("offer from 1 to {MAX_HEADINGS}"),
        ));
    }
    Ok((0..count).map(|turn| 360.0 * turn as f64 / count as f64).collect())
}

/// Refuses a camera that is not on the floor, or that lacks a heading which it needs.
pub(crate) fn check_cameras(
    plan: &Plan,
    cameras: &[Camera],
    needs_heading: impl Fn(&Camera) -> bool,
) -> Result<(), InputError> {
    for (number, camera) in (1..).zip(cameras) {
        let what =
            if camera.name.is_empty() { format!("camera {number}") } else { format!("camera {:?}", camera.name) };
        plan.require_floor(&what, camera.cell.row() as f64, camera.cell.col() as f64)?;
        if plan.is_shut_door(camera.cell) {
            return Err(InputError::new(format!("{what} is in a shut door"), "move it aside, or open the doors"));
        }
        if camera.heading.is_none() && needs_heading(camera) {
            return Err(InputError::new(format!("{what} has no heading"), "give it one, or let it be aimed"));
        }
    }
    Ok(())
}
