//! What stands for the drawing readers in a build without them.

use gridcover_base::Parsed;
use gridcover_base::run::{Error, InputError, Run};
use gridcover_grid::Grid;

use crate::{Drawing, Format, Options};

fn refusal() -> InputError {
    let cause = "this build of gridcover cannot clean a drawing, or read a PDF, an SVG or a DXF";
    InputError::new(cause, "turn on its feature 'drawings', or export the plan as a PNG")
}

pub fn read_drawing(_: &[u8], _: Format, _: &Options, _: &Run) -> Result<Parsed<Drawing>, Error> {
    Err(refusal().into())
}

pub fn enclose(_: &Grid<bool>, _: f64, _: &Run) -> Result<Parsed<Drawing>, Error> {
    Err(refusal().into())
}
