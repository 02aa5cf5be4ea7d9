//! A cleaned drawing as a plan.

#[cfg(all(test, feature = "drawings"))]
mod tests;

use gridcover_drawing::{Drawing, Format, Options, PageSize};

use super::{Length, Parsed, PlanFormat, PlanOptions};
use crate::WarningKind;
use crate::cameras::Plan;
use crate::run::{Error, InputError, Run};

/// No real floor is smaller or larger than this, in square metres.
const PLAUSIBLE_AREAS: std::ops::Range<f64> = 4.0..1e6;

fn in_metres(length: Option<Length>, setting: &str) -> Result<Option<f64>, InputError> {
    let remedy = format!("give `{setting}` in metres, as in 5cm");
    let refusal = || InputError::new("a drawing has no cells until it is cleaned", remedy);
    length.map(|length| length.in_metres().ok_or_else(refusal)).transpose()
}

pub(super) fn read_drawing(
    bytes: &[u8],
    format: PlanFormat,
    options: &PlanOptions,
    run: &Run,
) -> Result<Parsed<Plan>, Error> {
    let format = match format {
        PlanFormat::Pdf => Format::Pdf,
        PlanFormat::Svg => Format::Svg,
        PlanFormat::Dxf => Format::Dxf,
        _ => Format::Image,
    };
    let scale = options.scale.map(|scale| move |page: PageSize| scale.metres_per_unit(page));
    let options = Options {
        scale: scale.as_ref().map(|scale| scale as _),
        cell: in_metres(options.cell, "cell")?,
        page: options.page,
        layers: options.layers.as_deref(),
        threshold: options.threshold,
        min_wall: in_metres(options.min_wall, "min_wall")?,
        keep_outside: options.keep_outside,
        inside: options.inside,
    };
    let drawing = gridcover_drawing::read_drawing(bytes, format, &options, run)?;
    let mut parsed = drawing.try_map(|Drawing { floor, dropped, cell, backdrop }| {
        Plan::new(floor.clone()).with_original(floor, backdrop, dropped).with_scale(cell)
    })?;
    parsed.warnings.extend(WarningKind::Scale, absurd_size(&parsed.value));
    Ok(parsed)
}

/// Shuts the gaps in the outer walls of a plan whose cells have this side in metres, and drops the outside.
pub(super) fn enclose(plan: Plan, cell: f64, run: &Run) -> Result<Parsed<Plan>, Error> {
    let drawing = gridcover_drawing::enclose(&plan.floor, cell, run)?;
    Ok(drawing.map(|Drawing { floor, dropped, backdrop, .. }| plan.with_original(floor, backdrop, dropped)))
}

pub(super) fn absurd_size(plan: &Plan) -> Option<String> {
    let scale = plan.scale()?;
    let area = plan.floor.area() as f64 * scale * scale;
    let width = plan.cols() as f64 * scale;
    (area > 0.0 && !PLAUSIBLE_AREAS.contains(&area)).then(|| {
        format!(
            "at this scale the page is {width:.2} m wide and has {area:.2} m² of floor; check the scale and its unit"
        )
    })
}
