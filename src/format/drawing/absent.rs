//! What stands for the drawing readers in a build without them.

use super::{Parsed, PlanFormat, PlanOptions};
use crate::cameras::Plan;
use crate::run::{Error, InputError, Run};

fn refusal() -> InputError {
    let cause = "this build of gridcover cannot clean a drawing, or read a PDF, an SVG or a DXF";
    InputError::new(cause, "turn on its feature 'drawings', or export the plan as a PNG")
}

pub(super) fn read_drawing(_: &[u8], _: PlanFormat, _: &PlanOptions, _: &Run) -> Result<Parsed<Plan>, Error> {
    Err(refusal().into())
}

pub(super) fn enclose(_: Plan, _: &Run) -> Result<Parsed<Plan>, Error> {
    Err(refusal().into())
}
