//! Cameras as CSV that is safe to open in a spreadsheet.

use crate::cameras::{Camera, Plan};

/// The range of a camera that sees without end.
pub(super) const UNLIMITED: &str = "unlimited";

/// Whether a spreadsheet would run `name` as a formula, or it is the escaped form of such a name.
fn needs_escape(name: &str) -> bool {
    name.trim_start_matches('\'').starts_with(['=', '+', '-', '@', '\t', '\r'])
}

pub(super) fn unescaped(name: &str) -> &str {
    name.strip_prefix('\'').filter(|rest| needs_escape(rest)).unwrap_or(name)
}

/// The CSV that [`read_cameras`](super::read_cameras) reads back to the same cameras. A name that a spreadsheet would take
/// for a formula gets an apostrophe in front. If any name is not ASCII, the text starts with a byte-order mark,
/// without which Excel would not read it as UTF-8.
pub fn write_cameras(cameras: &[Camera], plan: &Plan) -> String {
    let position = if plan.scale().is_some() { "row,col,x,y" } else { "row,col" };
    let mut text = format!("name,{position},heading,fov,range,fixed\n");
    for camera in cameras {
        text += &fields(camera, plan).join(",");
        text.push('\n');
    }
    if text.is_ascii() { text } else { format!("\u{feff}{text}") }
}

fn fields(camera: &Camera, plan: &Plan) -> Vec<String> {
    let cell = camera.cell();
    let mut fields = vec![name_field(camera.name()), cell.row().to_string(), cell.col().to_string()];
    if let Some((x, y)) = plan.position(cell) {
        fields.extend([rounded(x).to_string(), rounded(y).to_string()]);
    }
    fields.push(camera.heading().map_or(String::new(), |heading| heading.to_string()));
    fields.push(camera.lens().fov().to_string());
    fields.push(range_field(camera.lens().range(), plan));
    fields.push(if camera.is_fixed() { "yes" } else { "no" }.to_owned());
    fields
}

fn name_field(name: &str) -> String {
    let name = if needs_escape(name) { format!("'{name}") } else { name.to_owned() };
    // Some spreadsheets split on semicolons and tabs whatever the file's own separator is.
    if name.contains([',', ';', '"', '\t', '\n', '\r']) { format!("\"{}\"", name.replace('"', "\"\"")) } else { name }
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
