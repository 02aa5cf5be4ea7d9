//! Cameras as CSV that is safe to open in a spreadsheet.

use super::{CABLE, FIXTURES};
use crate::cameras::quote::{Bill, Extras, Fixture};
use crate::cameras::{Camera, Plan};
use crate::format::length::UNLIMITED;
use crate::format::table::escaped;

/// The CSV that [`read_cameras`](super::read_cameras) reads back to the same cameras. A name that a spreadsheet would take
/// for a formula gets an apostrophe in front. If any name is not ASCII, the text starts with a byte-order mark,
/// without which Excel would not read it as UTF-8.
pub fn write_cameras(cameras: &[Camera], plan: &Plan) -> String {
    write_fixtures(&Vec::from_iter(cameras.iter().cloned().map(Fixture::of_no_model)), None, plan)
}

/// As [`write_cameras`], and for a quote, which has a `bill`, with each camera's model, price and mounting, and the
/// columns that it and its model came with.
pub(crate) fn write_fixtures(fixtures: &[Fixture], bill: Option<&Bill>, plan: &Plan) -> String {
    let mut extras: Vec<Extras> = fixtures.iter().map(extras).collect();
    for ((fixture, &cable), extras) in fixtures.iter().zip(bill.iter().flat_map(|bill| &bill.cables)).zip(&mut extras) {
        extras.extend(mounting(fixture, cable));
    }
    let mut headings: Vec<&str> = Vec::new();
    for (heading, _) in extras.iter().flatten() {
        if !headings.contains(&heading.as_str()) {
            headings.push(heading);
        }
    }
    let row = |(fixture, extras): (&Fixture, &Extras)| {
        // An upward tilt is a number, and no formula.
        let written =
            |(heading, value): &(String, String)| if heading == "tilt" { value.clone() } else { escaped(value) };
        let value = |wanted: &&str| extras.iter().find(|(heading, _)| heading == wanted).map(written);
        let values = headings.iter().map(|heading| value(heading).unwrap_or_default());
        fields(&fixture.camera, plan).into_iter().chain(values).collect()
    };
    write_rows(plan, &headings, fixtures.iter().zip(&extras).map(row))
}

/// The figures are unrounded, so that they read back to the same picture.
fn mounting(fixture: &Fixture, cable: Option<u64>) -> Extras {
    let columns = [
        ("height", fixture.height.map(|metres| metres.to_string())),
        ("tilt", fixture.tilt.map(|degrees| degrees.to_string())),
        ("sideways", fixture.is_sideways.then(|| "yes".to_owned())),
        ("installed", Some(if fixture.is_installed { "yes" } else { "no" }.to_owned())),
        (CABLE, cable.map(|metres| metres.to_string())),
    ];
    columns.into_iter().filter_map(|(heading, value)| Some((heading.to_owned(), value?))).collect()
}

/// The model's come first, since the camera's own may be left from a model that it had before.
fn extras(fixture: &Fixture) -> Extras {
    let mut extras = Extras::new();
    if let Some(model) = &fixture.model {
        extras.push(("model".to_owned(), model.name.clone()));
        extras.push(("price".to_owned(), model.price.plain()));
        extras.extend(told_apart(&model.extras, |heading| FIXTURES.reads(heading)));
    }
    extras.extend(told_apart(&fixture.extras, |_| false));
    extras
}

/// `extras` under headings that differ from each other, and that are not `taken`.
fn told_apart(extras: &Extras, is_taken: impl Fn(&str) -> bool) -> Extras {
    let mut apart = Extras::new();
    for (heading, value) in extras {
        let mut heading = heading.clone();
        while is_taken(&heading) || apart.iter().any(|(other, _)| *other == heading) {
            heading += " 2";
        }
        apart.push((heading, value.clone()));
    }
    apart
}

fn write_rows(plan: &Plan, more_headings: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let position = if plan.scale().is_some() { "row,col,x,y" } else { "row,col" };
    let more: String = more_headings.iter().map(|heading| format!(",{}", escaped(heading))).collect();
    let mut text = format!("name,{position},heading,fov,range,fixed{more}\n");
    for row in rows {
        text += &row.join(",");
        text.push('\n');
    }
    if text.is_ascii() { text } else { format!("\u{feff}{text}") }
}

fn fields(camera: &Camera, plan: &Plan) -> Vec<String> {
    let cell = camera.cell();
    let mut fields = vec![escaped(camera.name()), cell.row().to_string(), cell.col().to_string()];
    if let Some((x, y)) = plan.position(cell) {
        fields.extend([rounded(x).to_string(), rounded(y).to_string()]);
    }
    fields.push(camera.heading().map_or(String::new(), |heading| heading.to_string()));
    fields.push(camera.lens().fov().to_string());
    fields.push(range_field(camera.lens().range(), plan));
    fields.push(if camera.is_fixed() { "yes" } else { "no" }.to_owned());
    fields
}

/// In metres, if those read back to exactly the same cells.
fn range_field(range: Option<f64>, plan: &Plan) -> String {
    match (range, plan.scale()) {
        (None, _) => UNLIMITED.to_owned(),
        (Some(cells), Some(scale)) if rounded(cells * scale) / scale == cells => format!("{}m", rounded(cells * scale)),
        (Some(cells), _) => format!("{cells}cells"),
    }
}

/// To a micrometre. Adding 0 turns -0 into 0.
fn rounded(metres: f64) -> f64 {
    (metres * 1e6).round() / 1e6 + 0.0
}
