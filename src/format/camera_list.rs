//! Cameras and sites as CSV.

use super::length::{Length, number};
use super::table::{Field, Row, Table};
use super::text::{decode, quoted};
use super::{Parsed, yes_or_no};
use crate::cameras::{Camera, Lens, Plan};
use crate::grid::Cell;
use crate::run::InputError;

const COLUMNS: [&str; 9] = ["name", "row", "col", "x", "y", "heading", "fov", "range", "fixed"];
const POSITIONS: [[&str; 2]; 2] = [["row", "col"], ["x", "y"]];
const UNLIMITED: &str = "unlimited";

/// Reads cameras for `plan`. `lens` fills in any field of view or range that is not given.
///
/// The columns are `row,col` or `x,y` in metres, and any of `name`, `fov`, `range`, `heading` and `fixed`.
///
/// ```
/// use gridcover::cameras::{Lens, Plan};
/// use gridcover::format::{read_cameras, write_cameras};
///
/// let plan = Plan::from_fn(10, 10, |_| true)?.with_scale(0.5)?;
/// let cameras = read_cameras(b"Name;X;Y;Range\nhall;0,25;0,25;3\n", &plan, Lens::default())?.into_value();
/// assert_eq!((cameras[0].cell().row(), cameras[0].lens().range()), (9, Some(6.0)));
///
/// let written = write_cameras(&cameras, &plan);
/// assert_eq!(read_cameras(written.as_bytes(), &plan, Lens::default())?.into_value(), cameras);
/// # Ok::<(), gridcover::run::InputError>(())
/// ```
pub fn read_cameras(bytes: &[u8], plan: &Plan, lens: Lens) -> Result<Parsed<Vec<Camera>>, InputError> {
    read_list(bytes, plan, lens, false)
}

/// As [`read_cameras`], and refuses a camera with no heading.
#[doc(hidden)]
pub fn read_aimed_cameras(bytes: &[u8], plan: &Plan, lens: Lens) -> Result<Parsed<Vec<Camera>>, InputError> {
    read_list(bytes, plan, lens, true)
}

fn read_list(bytes: &[u8], plan: &Plan, lens: Lens, needs_headings: bool) -> Result<Parsed<Vec<Camera>>, InputError> {
    let text = decode(bytes);
    let table = Table::read(&text, &POSITIONS, &COLUMNS)?;
    let cameras =
        table.rows.iter().map(|row| camera(&table, row, plan, lens, needs_headings)).collect::<Result<_, _>>()?;
    let (mut notes, others) = (table.notes.clone(), table.others(&COLUMNS));
    notes.extend((!others.is_empty()).then(|| format!("ignored the columns {}", others.join(", "))));
    Ok(Parsed { value: cameras, notes })
}

/// Reads the cells where cameras may be mounted, from columns `row,col` or `x,y`.
///
/// ```
/// let plan = gridcover::cameras::Plan::from_fn(4, 4, |_| true)?;
/// assert_eq!(gridcover::format::read_sites(b"row,col\n0,0\n3,1\n", &plan)?.into_value().len(), 2);
/// # Ok::<(), gridcover::run::InputError>(())
/// ```
pub fn read_sites(bytes: &[u8], plan: &Plan) -> Result<Parsed<Vec<Cell>>, InputError> {
    let text = decode(bytes);
    let table = Table::read(&text, &POSITIONS, &COLUMNS)?;
    if table.rows.is_empty() {
        return Err(InputError::new("the list of sites is empty", "add a row for each site"));
    }
    let sites = table.rows.iter().map(|row| position(&table, row, plan, "site")).collect::<Result<_, _>>()?;
    Ok(Parsed { value: sites, notes: table.notes.clone() })
}

fn position(table: &Table, row: &Row, plan: &Plan, kind: &str) -> Result<Cell, InputError> {
    let what = table
        .get(row, "name")
        .map_or(format!("this {kind}"), |name| format!("the {kind} {}", quoted(unescaped(name.text))));
    let (first, (down, across)) = match POSITIONS.map(|pair| pair.map(|name| table.get(row, name))) {
        [[Some(down), Some(across)], _] => {
            // 1,000 and 1.000 may be one or a thousand.
            let is_grouped = |text: &str| text.rsplit_once(['.', ',']).is_some_and(|(_, tail)| tail.len() == 3);
            let whole = |field: Field| {
                let value = number(field.text).filter(|value| value.fract() == 0.0 && !is_grouped(field.text));
                value.ok_or_else(|| {
                    field.refusal("a whole number of cells", "count rows and columns from 0, at the top left")
                })
            };
            (down, (whole(down)?, whole(across)?))
        }
        [[None, None], [Some(x), Some(y)]] => {
            let metres = |field: Field| {
                let length = Length::signed(field.text)
                    .and_then(|length| Length { unit: length.unit.or(field.unit), ..length }.metres());
                length.ok_or_else(|| {
                    field.refusal("a position in metres", "write a number such as 2.5, or use row and col")
                })
            };
            let unscaled = || {
                x.blame(InputError::new(
                    "x and y are metres, but the plan has no scale",
                    "give --scale or --width, or use row and col",
                ))
            };
            (x, plan.coordinates(metres(x)?, metres(y)?).ok_or_else(unscaled)?)
        }
        _ => return Err(row.error(format!("{what} has no whole position"), "give both row and col, or both x and y")),
    };
    plan.require_floor(&what, down, across).map_err(|error| first.blame(error))
}

fn camera(table: &Table, row: &Row, plan: &Plan, mut lens: Lens, needs_heading: bool) -> Result<Camera, InputError> {
    let cell = position(table, row, plan, "camera")?;
    let degrees = |field: Field| {
        let digits = field.text.trim_end_matches("degrees").trim_end_matches("deg").trim_end_matches(['°', 'º']);
        number(digits).ok_or_else(|| field.refusal("an angle", "write a number of degrees"))
    };
    if let Some(field) = table.get(row, "fov") {
        lens = Lens::new(degrees(field)?, lens.range()).map_err(|error| field.blame(error))?;
    }
    if let Some(field) = table.get(row, "range") {
        let is_unlimited = [UNLIMITED, "none", "inf", "∞"].iter().any(|word| word.eq_ignore_ascii_case(field.text));
        let cells = || {
            field
                .text
                .parse()
                .and_then(|length: Length| Length { unit: length.unit.or(field.unit), ..length }.in_cells(plan))
        };
        let range = (!is_unlimited).then(cells).transpose();
        lens = range.and_then(|range| Lens::new(lens.fov(), range)).map_err(|error| field.blame(error))?;
    }
    let fixed = table.get(row, "fixed").map(|field| {
        yes_or_no(field.text).ok_or_else(|| field.refusal("yes or no", "write yes, true or 1 for a fixed camera"))
    });
    let name = table.get(row, "name").map_or("", |name| unescaped(name.text));
    let camera = Camera::new(cell, lens).named(name).fixed(fixed.transpose()?.unwrap_or(false));
    match table.get(row, "heading") {
        Some(heading) => Ok(camera.facing(degrees(heading)?)),
        None if needs_heading || camera.is_fixed() => {
            let what = if name.is_empty() { "this camera".to_owned() } else { format!("the camera {}", quoted(name)) };
            Err(row.error(
                format!("{what} has no heading"),
                "give one in a 'heading' column, or let 'cameras aim' choose it for a camera that is not fixed",
            ))
        }
        None => Ok(camera),
    }
}

/// Whether a spreadsheet would run `name` as a formula, or it is the escaped form of such a name.
fn needs_escape(name: &str) -> bool {
    name.trim_start_matches('\'').starts_with(['=', '+', '-', '@', '\t', '\r'])
}

fn unescaped(name: &str) -> &str {
    name.strip_prefix('\'').filter(|rest| needs_escape(rest)).unwrap_or(name)
}

/// The CSV that [`read_cameras`] reads back to the same cameras. A name that a spreadsheet would take
/// for a formula gets an apostrophe in front.
pub fn write_cameras(cameras: &[Camera], plan: &Plan) -> String {
    let rounded = |value: f64| (value * 1e6).round() / 1e6 + 0.0;
    let record = |camera: &Camera| {
        let range = camera.lens().range().map_or(UNLIMITED.to_owned(), |cells| match plan.scale() {
            Some(scale) if rounded(cells * scale) / scale == cells => format!("{}m", rounded(cells * scale)),
            _ => format!("{cells}cells"),
        });
        let [x, y] = plan
            .position(camera.cell())
            .map_or_else(Default::default, |(x, y)| [x, y].map(|metres| rounded(metres).to_string()));
        [
            format!("{}{}", if needs_escape(camera.name()) { "'" } else { "" }, camera.name()),
            camera.cell().row().to_string(),
            camera.cell().col().to_string(),
            x,
            y,
            camera.heading().map_or(String::new(), |heading| heading.to_string()),
            camera.lens().fov().to_string(),
            range,
            if camera.is_fixed() { "yes" } else { "no" }.to_owned(),
        ]
    };
    // Some spreadsheets split on semicolons and tabs whatever the file's own separator is.
    let field = |text: &String| {
        if text.contains([',', ';', '"', '\t', '\n', '\r']) {
            format!("\"{}\"", text.replace('"', "\"\""))
        } else {
            text.clone()
        }
    };
    let is_written =
        |&(column, _): &(usize, &String)| plan.scale().is_some() || !POSITIONS[1].contains(&COLUMNS[column]);
    let line = |record: [String; 9]| {
        record.iter().enumerate().filter(is_written).map(|(_, text)| field(text)).collect::<Vec<_>>().join(",") + "\n"
    };
    std::iter::once(COLUMNS.map(str::to_owned)).chain(cameras.iter().map(record)).map(line).collect()
}
