//! The figures of a model's row that come from its datasheet: its lens, its sensor and what it draws.

use super::length::{Length, Unit, grouping_mark, number};
use super::table::{Field, Numbers, Row, Table};
use crate::cameras::Lens;
use crate::cameras::quote::{Model, Optics, Price, Projection};
use crate::run::InputError;

/// The narrowest and the widest field of view, in degrees. They differ only for a varifocal.
type Zoom = [f64; 2];

/// A model with no name and no price. `what` is what messages call it.
pub(super) fn datasheet(numbers: &Numbers, row: &Row, what: &str) -> Result<Model, InputError> {
    let table = numbers.table;
    let given = table.get(row, "projection").map(projection).transpose()?;
    let is_by_focal_length =
        table.get(row, "fov").is_none() && ["focal", "sensor"].iter().any(|name| table.get(row, name).is_some());
    let [narrowest, widest] = match given {
        Some(Projection::Fisheye) => [360.0; 2],
        _ if is_by_focal_length => fovs_by_focal_length(table, row, what)?,
        _ => fovs(table.require(row, "fov", what)?)?,
    };
    let projection = match given {
        Some(Projection::Rectilinear) if widest >= 180.0 => {
            return Err(row.error(
                format!("{what} is rectilinear, but {widest} degrees wide"),
                "make it equidistant or a fisheye",
            ));
        }
        Some(projection) => projection,
        None if widest > 180.0 => Projection::Ring,
        None if is_by_focal_length => Projection::Rectilinear,
        None => Projection::Equidistant,
    };
    let vfov_field = table.get(row, "vfov").filter(|_| projection != Projection::Fisheye);
    let vfovs = vfov_field.map(fovs).transpose()?;
    if let Some((field, [least, most])) = vfov_field.zip(vfovs) {
        if (least < most) != (narrowest < widest) {
            let remedy =
                "give a varifocal a range in both, as in 30-100 and 17-55, and any other model one figure in each";
            return Err(
                field.blame(InputError::new(format!("the fov and the vfov of {what} do not go together"), remedy))
            );
        }
        if projection == Projection::Rectilinear && most >= 180.0 {
            return Err(field.refusal("a rectilinear lens's field of view", "give less than 180 degrees"));
        }
    }
    let (pixels, aspect) = pixels(table.require(row, "pixels", what)?)?;
    let is_framed = matches!(projection, Projection::Equidistant | Projection::Rectilinear);
    let range = table.require(row, "range", what)?;
    let lens = Lens::new(widest, numbers.range(range)?).map_err(|error| range.blame(error))?;
    let corridor = table.get(row, "corridor");
    let mut model = Model {
        name: String::new(),
        price: Price(0),
        optics: Optics { lens, pixels, vfov: vfovs.map(|[_, most]| most), projection, is_sideways: false },
        narrowest: (narrowest < widest).then_some((narrowest, vfovs.map(|[least, _]| least))),
        aspect: aspect.filter(|_| is_framed && vfovs.is_none()),
        may_lie_sideways: corridor
            .map_or(Ok(false), |field| field.yes_or_no("write yes if it may be turned on its side"))?,
        watts: table.get(row, "watts").map(|field| amount(field, "w", "a power in watts")).transpose()?,
        mbps: table.get(row, "mbps").map(|field| amount(field, "mbps", "a rate in megabits a second")).transpose()?,
        extras: Vec::new(),
    };
    model.optics = model.optics_with(lens);
    if let Some(field) = corridor.filter(|_| model.may_lie_sideways && !model.optics.has_frame()) {
        let remedy = "give its vfov, or its pixels as in 2560x1440";
        return Err(
            field.blame(InputError::new(format!("{what} has no upright field of view to turn sideways"), remedy))
        );
    }
    Ok(model)
}

fn projection(field: Field) -> Result<Projection, InputError> {
    match field.text.to_lowercase().as_str() {
        "equidistant" => Ok(Projection::Equidistant),
        "rectilinear" => Ok(Projection::Rectilinear),
        "fisheye" => Ok(Projection::Fisheye),
        _ => Err(field.refusal("a projection", "write equidistant, rectilinear or fisheye, or leave it empty")),
    }
}

/// The two ends of a range such as `30-100`, each read by `figure`. One figure is both ends.
fn ends(field: Field, figure: impl Fn(Field) -> Result<f64, InputError>) -> Result<[f64; 2], InputError> {
    let Some((first, last)) = field.text.split_once(['-', '–', '~']).filter(|(first, _)| !first.is_empty()) else {
        return figure(field).map(|both| [both; 2]);
    };
    let ends = [figure(field.with_text(first.trim()))?, figure(field.with_text(last.trim()))?];
    if ends[0] > ends[1] {
        let remedy = format!("put the smaller figure first, as in {}-{}", last.trim(), first.trim());
        return Err(field.blame(InputError::new("this zoom range runs backwards", remedy)));
    }
    Ok(ends)
}

fn fovs(field: Field) -> Result<Zoom, InputError> {
    ends(field, |field| Ok(Lens::new(field.degrees()?, None).map_err(|error| field.blame(error))?.fov()))
}

fn fovs_by_focal_length(table: &Table, row: &Row, what: &str) -> Result<Zoom, InputError> {
    let [shortest, longest] = ends(table.require(row, "focal", what)?, lens_length)?;
    let sensor = lens_length(table.require(row, "sensor", what)?)?;
    Ok([longest, shortest].map(|focal| 2.0 * libm::atan2(sensor, 2.0 * focal).to_degrees()))
}

/// In metres. A bare number is in millimetres.
fn lens_length(field: Field) -> Result<f64, InputError> {
    let in_its_unit = |length: Length| {
        Length { unit: length.unit.or(field.unit).or(Some(Unit::Metric(0.001))), ..length }.in_metres()
    };
    // A sensor's type, such as 1/2.8", is no measure of it.
    let is_a_type = field.text.contains('/');
    let metres = Length::signed(field.text).and_then(in_its_unit).filter(|&metres| metres > 0.0 && !is_a_type);
    let remedy = "write one figure, such as 2.8; for a sensor, that is its width and not its type";
    metres.ok_or_else(|| field.refusal("a length in millimetres", remedy))
}

/// Those across, from `1920`, `1,920`, `1920 px` or `1920x1080`, and from the last the picture's height over its width.
fn pixels(field: Field) -> Result<(u32, Option<f64>), InputError> {
    // Fewer would be megapixels.
    const FEWEST: f64 = 64.0;
    let side = |text: &str| {
        let ungrouped = grouping_mark(text).map_or(text.to_owned(), |mark| text.replace(mark, ""));
        number(&ungrouped).filter(|pixels| pixels.fract() == 0.0 && (FEWEST..=1e6).contains(pixels))
    };
    let mut sides = field.text.trim_end_matches("px").split(['x', 'X', '×']);
    let refusal = || field.refusal("a picture's width in pixels", "write the pixels across, as in 1920 or 1920x1080");
    let across = sides.next().and_then(side).ok_or_else(refusal)?;
    let down = sides.next().and_then(|rest| side(rest.split_whitespace().next()?));
    Ok((across as u32, down.map(|down| down / across)))
}

/// A figure that is not negative, perhaps with this `unit` after it.
fn amount(field: Field, unit: &str, what: &str) -> Result<f64, InputError> {
    let figure = number(field.text.to_lowercase().trim_end_matches(unit)).filter(|figure| (0.0..1e6).contains(figure));
    figure.ok_or_else(|| field.refusal(what, "write one figure, such as 4.5"))
}
