//! A DXF's unit, and signs that its header has it wrong.

use kurbo::{Line, ParamCurve, PathSeg};

use crate::sheet::{Mark, Sheet};
use crate::{PLAUSIBLE_SIDES, PageSize};

const UNITS: [(&str, f64); 5] = [("mm", 0.001), ("cm", 0.01), ("in", 0.0254), ("ft", 0.3048), ("m", 1.0)];

/// In metres: how thick most walls of a building can be, and how thick they usually are.
const POSSIBLE_WALLS: std::ops::Range<f64> = 0.05..1.5;
const USUAL_WALLS: std::ops::Range<f64> = 0.07..0.7;

/// The longer side of most buildings, in metres.
const USUAL_SIDES: std::ops::Range<f64> = 5.0..150.0;

/// The metres in the unit that `$INSUNITS` names.
pub(super) fn metres_in(code: u8) -> Option<f64> {
    match code {
        1 | 22 => Some(0.0254),
        2 | 21 => Some(0.3048),
        4 => Some(0.001),
        5 => Some(0.01),
        6 => Some(1.0),
        10 | 23 => Some(0.9144),
        14 => Some(0.1),
        _ => None,
    }
}

pub(crate) fn advice_on_units(size: PageSize) -> String {
    let mut choices = Vec::new();
    for (name, metres) in UNITS {
        if PLAUSIBLE_SIDES.contains(&(size.width.max(size.height) * metres)) {
            choices.push(format!("{:.1} m with `unit={name}`", size.width * metres));
        }
    }
    if choices.is_empty() {
        return "check that no wall lies far from the rest, and give `width`".to_owned();
    }
    format!("it would be as wide as {}", choices.join(", or "))
}

/// If the walls are absurdly thin or thick with so many `metres` in a unit, and usual with another unit.
pub(crate) fn doubt_about_unit(sheet: &Sheet, metres: f64) -> Option<String> {
    let thickness = usual_spacing(sheet)?;
    let side = sheet.page.width().max(sheet.page.height());
    let is_too_thin = thickness * metres < POSSIBLE_WALLS.start && side * metres < USUAL_SIDES.end;
    // Between single lines, the spacing is a room's width.
    let is_too_thick = thickness * metres > POSSIBLE_WALLS.end && side * metres > USUAL_SIDES.end;
    let fits = |&(_, other): &(&str, f64)| {
        USUAL_WALLS.contains(&(thickness * other))
            && (USUAL_SIDES.start..*PLAUSIBLE_SIDES.end()).contains(&(side * other))
    };
    let (name, other) = UNITS.into_iter().find(fits).filter(|_| is_too_thin || is_too_thick)?;
    let width = sheet.page.width();
    Some(format!(
        "at this unit the building is {:.1} m wide, with walls {:.3} m thick; with `unit={name}` it is {:.1} m wide",
        width * metres,
        thickness * metres,
        width * other
    ))
}

/// The median distance from a long line to the furthest parallel line that could be its wall's other face. A wall may
/// be drawn with its plaster, so lines that are up to [`LAYERS_OF_A_WALL`] times as far as the nearest count.
fn usual_spacing(sheet: &Sheet) -> Option<f64> {
    const MOST_LINES: usize = 2000;
    const MOST_MEASURED: usize = 100;
    let mut lines = Vec::new();
    for figure in sheet.figures.iter().filter(|figure| figure.role.is_read_for_walls()) {
        if let Mark::Fill { path, .. } | Mark::Stroke { path, .. } = &figure.mark {
            lines.extend(
                path.segments().filter_map(|segment| if let PathSeg::Line(line) = segment { Some(line) } else { None }),
            );
        }
    }
    lines.sort_by(|a, b| b.length().total_cmp(&a.length()));
    lines.truncate(MOST_LINES);
    let mut spacings = Vec::new();
    for line in lines.iter().take(MOST_MEASURED) {
        let distances = || lines.iter().filter_map(|other| distance_if_beside(line, other));
        if let Some(nearest) = distances().min_by(f64::total_cmp) {
            let furthest = distances().filter(|&distance| distance <= LAYERS_OF_A_WALL * nearest).fold(0.0, f64::max);
            spacings.push(if furthest < line.length() / LAYERS_OF_A_WALL { furthest } else { nearest });
        }
    }
    spacings.sort_by(f64::total_cmp);
    spacings.get(spacings.len() / 2).copied()
}

const LAYERS_OF_A_WALL: f64 = 12.0;

/// For a parallel line that runs beside the middle of `line`.
fn distance_if_beside(line: &Line, other: &Line) -> Option<f64> {
    let along = (line.p1 - line.p0).normalize();
    let is_parallel = along.cross((other.p1 - other.p0).normalize()).abs() < 0.01;
    let [from, to] = [other.p0, other.p1].map(|end| end - line.eval(0.5));
    let distance = along.cross(from).abs();
    (is_parallel && along.dot(from) * along.dot(to) < 0.0 && distance > 1e-5 * line.length()).then_some(distance)
}
