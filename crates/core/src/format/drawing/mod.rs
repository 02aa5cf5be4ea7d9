//! A cleaned drawing as a plan.

#[cfg(all(test, feature = "drawings"))]
mod tests;

use gridcover_drawing::{Drawing, Format, Label, Options, PageSize};

use super::length::percentages;
use super::text::quoted;
use super::{Length, Parsed, PlanFormat, PlanOptions};
use crate::WarningKind;
use crate::cameras::Plan;
use crate::cameras::building::Building;
use crate::cameras::touch_up::painted_walls;
use crate::grid::Cell;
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
    let painted = |rows, cols| painted_walls(&options.touch_ups, rows, cols);
    let options = Options {
        painted: options.touch_ups.iter().any(|touch_up| touch_up.is_wall).then_some(&painted),
        scale: scale.as_ref().map(|scale| scale as _),
        cell: in_metres(options.cell, "cell")?,
        page: options.page,
        layers: options.layers.as_deref(),
        threshold: options.threshold,
        min_wall: in_metres(options.min_wall, "min_wall")?,
        keep_outside: options.keep_outside,
        inside: options.inside,
        part: options.part,
        crop: options.crop,
    };
    let drawing = gridcover_drawing::read_drawing(bytes, format, &options, run)?;
    let mut parsed = drawing.try_map(|Drawing { floor, doors, parts, labels, dropped, cell, backdrop }| {
        let building = Building::new(&floor, &doors, parts, &room_names(labels));
        Plan::new(floor.clone()).with_original(floor, backdrop, dropped).with_building(building).with_scale(cell)
    })?;
    parsed.warnings.extend(WarningKind::Scale, absurd_size(&parsed.value));
    Ok(parsed)
}

/// The labels that could name a room, with words before numbers, and the largest letters first. Areas and dimensions
/// are no names.
fn room_names(mut labels: Vec<Label>) -> Vec<(Cell, String)> {
    const LONGEST: usize = 40;
    let has_a_word = |text: &str| {
        let mut words = text.split(|symbol: char| !symbol.is_alphabetic());
        words.any(|word| word.len() >= 3 || word.eq_ignore_ascii_case("wc"))
    };
    let is_a_word = |label: &Label| has_a_word(&label.text) && !label.text.trim_start().starts_with(char::is_numeric);
    let is_a_number = |text: &str| (2..=3).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit());
    labels.retain(|label| label.text.chars().count() <= LONGEST && (is_a_word(label) || is_a_number(&label.text)));
    labels.sort_by(|a, b| is_a_word(b).cmp(&is_a_word(a)).then(b.height.total_cmp(&a.height)));
    labels.into_iter().map(|label| (label.cell, label.text)).collect()
}

/// Reads a box such as `0,0,50,100`, in percent of the page, as shares of it.
pub(crate) fn read_crop(text: &str) -> Result<[f64; 4], InputError> {
    match percentages(text).as_deref() {
        Some(&[x1, y1, x2, y2]) if x1 != x2 && y1 != y2 => {
            Ok([x1.min(x2), y1.min(y2), x1.max(x2), y1.max(y2)].map(|percent| percent / 100.0))
        }
        _ => {
            let remedy = "give two opposite corners in percent of the page, from its top left, as in 0,0,50,100";
            Err(InputError::new(format!("{} is not a box", quoted(text)), remedy))
        }
    }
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
