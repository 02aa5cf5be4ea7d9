//! From the bytes of a floor plan to its floor: images pixel for pixel, and with the feature `cleaning`, drawings as
//! people have them. It is the inside of the `gridcover` crate, and has no stable API of its own.

#![forbid(unsafe_code)]

#[cfg(feature = "cleaning")]
mod clean;
#[cfg(feature = "cleaning")]
mod clip;
pub mod doubts;
#[cfg(feature = "cleaning")]
mod dxf;
pub mod greys;
#[cfg(feature = "cleaning")]
mod layers;
#[cfg(feature = "cleaning")]
mod pdf;
pub mod picture;
#[cfg_attr(not(feature = "cleaning"), path = "absent.rs")]
mod read;
#[cfg(feature = "cleaning")]
mod render;
#[cfg(feature = "cleaning")]
mod sheet;
#[cfg(feature = "cleaning")]
mod source;
#[cfg(feature = "cleaning")]
mod svg;
#[cfg(all(test, feature = "cleaning"))]
mod tests;
pub mod threshold;

use gridcover_base::run::InputError;
use gridcover_grid::{Cell, Grid};
pub use read::{enclose, read_drawing};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Image,
    Pdf,
    Svg,
    Dxf,
}

/// A page, in its own units: cells, pixels, points or a CAD program's.
#[derive(Clone, Copy)]
pub struct PageSize {
    pub width: f64,
    pub height: f64,
    /// The metres of paper in a unit, if the file says.
    pub paper_unit: Option<f64>,
}

/// Gives the metres in one of a page's units.
pub type Scale<'a> = &'a dyn Fn(PageSize) -> Result<f64, InputError>;

/// What the user has said of a drawing. Lengths are in metres.
#[derive(Clone, Copy, Default)]
pub struct Options<'a> {
    pub scale: Option<Scale<'a>>,
    pub cell: Option<f64>,
    pub page: Option<usize>,
    pub layers: Option<&'a [String]>,
    pub threshold: Option<u8>,
    pub min_wall: Option<f64>,
    pub keep_outside: bool,
    /// A pixel of an image, or else a cell of the plan.
    pub inside: Option<Cell>,
    /// Counted from 1, with the largest first.
    pub part: Option<usize>,
    /// A left, a top, a right and a bottom, as shares of the page.
    pub crop: Option<[f64; 4]>,
    /// The walls that the user has painted, on a plan of so many rows and columns.
    pub painted: Option<&'a dyn Fn(usize, usize) -> Grid<bool>>,
}

/// The longer side of a page that can hold a building, in metres.
#[cfg(feature = "cleaning")]
const PLAUSIBLE_SIDES: std::ops::RangeInclusive<f64> = 2.0..=2000.0;

/// A drawing as it was read.
pub struct Drawing {
    pub floor: Grid<bool>,
    /// The cells of that floor which a door fills when it is shut.
    pub doors: Grid<bool>,
    /// The buildings and storeys, the largest first.
    pub parts: Vec<Part>,
    /// What is written on the floor, if the file has it as text.
    pub labels: Vec<Label>,
    /// What is neither floor nor wall.
    pub dropped: Grid<bool>,
    /// The side of their cells, in metres.
    pub cell: f64,
    /// The whole page, at a resolution of its own.
    pub backdrop: Grid<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Part {
    /// In cells.
    pub floor: usize,
    /// One of those, near its middle.
    pub cell: Cell,
}

pub struct Label {
    pub text: String,
    pub cell: Cell,
    /// In metres.
    pub height: f64,
}
