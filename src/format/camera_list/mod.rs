//! Cameras and sites as CSV.

mod numbers;
#[cfg(test)]
mod tests;
mod write;

use numbers::{FIGURES, Numbers};
pub use write::write_cameras;
use write::{UNLIMITED, unescaped};

use super::foreign::read_text;
use super::length::{Length, Unit, number};
use super::table::{Field, Row, Table};
use super::text::{encoding_of, quoted};
use super::{Parsed, yes_or_no};
use crate::cameras::{Camera, Lens, Plan};
use crate::grid::Cell;
use crate::run::InputError;

const COLUMNS: [&str; 9] = ["name", "row", "col", "x", "y", "heading", "fov", "range", "fixed"];
const POSITIONS: [[&str; 2]; 2] = [["row", "col"], ["x", "y"]];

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
pub(crate) fn read_aimed_cameras(bytes: &[u8], plan: &Plan, lens: Lens) -> Result<Parsed<Vec<Camera>>, InputError> {
    read_list(bytes, plan, lens, true)
}

fn read_list(bytes: &[u8], plan: &Plan, lens: Lens, needs_headings: bool) -> Result<Parsed<Vec<Camera>>, InputError> {
    read_text(bytes, |text| {
        let table = Table::read(text, &POSITIONS, &COLUMNS)?;
        let numbers = Numbers::of(&table, plan);
        let cameras = table.rows.iter().map(|row| camera(&numbers, row, lens, needs_headings));
        let mut parsed = Parsed::new(cameras.collect::<Result<_, _>>()?, table.notes.clone());
        let others = table.others(&COLUMNS);
        if !others.is_empty() {
            let columns = if others.len() == 1 { "column" } else { "columns" };
            parsed.notes.push(format!("ignored the {columns} {}", others.join(", ")));
        }
        let encoding = encoding_of(bytes).name();
        if !encoding.starts_with("UTF") {
            parsed.notes.push(format!("read the names as {encoding}; if they look wrong, save the file as UTF-8"));
        }
        for heading in table.near_misses(&FIGURES[2..]) {
            let units = "degrees, m, cm, mm, ft or cells";
            parsed
                .warnings
                .push(format!("the column {heading} is not used: a heading is a name and perhaps a unit ({units})"));
        }
        Ok(parsed)
    })
}

/// Reads the cells where cameras may be mounted, from columns `row,col` or `x,y`.
///
/// ```
/// let plan = gridcover::cameras::Plan::from_fn(4, 4, |_| true)?;
/// assert_eq!(gridcover::format::read_sites(b"row,col\n0,0\n3,1\n", &plan)?.into_value().len(), 2);
/// # Ok::<(), gridcover::run::InputError>(())
/// ```
pub fn read_sites(bytes: &[u8], plan: &Plan) -> Result<Parsed<Vec<Cell>>, InputError> {
    read_text(bytes, |text| {
        let table = Table::read(text, &POSITIONS, &COLUMNS)?;
        if table.rows.is_empty() {
            return Err(InputError::new("the list of sites is empty", "add a row for each site"));
        }
        let numbers = Numbers::of(&table, plan);
        let sites = table.rows.iter().map(|row| position(&numbers, row, "site")).collect::<Result<_, _>>()?;
        Ok(Parsed::new(sites, table.notes.clone()))
    })
}

fn position(numbers: &Numbers, row: &Row, kind: &str) -> Result<Cell, InputError> {
    let Numbers { table, plan, .. } = *numbers;
    let what = table
        .get(row, "name")
        .map_or(format!("this {kind}"), |name| format!("the {kind} {}", quoted(unescaped(name.text))));
    let (first, (down, across)) = match POSITIONS.map(|pair| pair.map(|name| table.get(row, name))) {
        [[Some(down), Some(across)], _] => {
            // 1,000 and 1.000 may be one or a thousand.
            let is_grouped = |text: &str| text.rsplit_once(['.', ',']).is_some_and(|(_, tail)| tail.len() == 3);
            let whole = |field: Field| {
                if matches!(field.unit, Some(Unit::Metric(_))) {
                    let cause = format!("the column '{}' counts cells, but its heading gives another unit", field.name);
                    return Err(field.blame(InputError::new(cause, "call the columns x and y, or drop the unit")));
                }
                let value = number(field.text).filter(|value| value.fract() == 0.0 && !is_grouped(field.text));
                value.ok_or_else(|| {
                    field.refusal("a whole number of cells", "count rows and columns from 0, at the top left")
                })
            };
            (down, (whole(down)?, whole(across)?))
        }
        [[None, None], [Some(x), Some(y)]] => {
            let metres = |field: Field| {
                numbers.length(field)?.and_then(Length::in_metres).ok_or_else(|| {
                    field.refusal("a position in metres", "write a number such as 2.5, or use row and col")
                })
            };
            let unscaled = || {
                x.blame(InputError::new(
                    "x and y are metres, but the plan has no scale",
                    "give `scale` or `width`, or use row and col",
                ))
            };
            (x, plan.coordinates(metres(x)?, metres(y)?).ok_or_else(unscaled)?)
        }
        _ => return Err(row.error(format!("{what} has no whole position"), "give both row and col, or both x and y")),
    };
    plan.require_floor(&what, down, across).map_err(|error| first.blame(error))
}

fn camera(numbers: &Numbers, row: &Row, mut lens: Lens, needs_heading: bool) -> Result<Camera, InputError> {
    let Numbers { table, plan, .. } = *numbers;
    let cell = position(numbers, row, "camera")?;
    let degrees = |field: Field| {
        let digits = field.text.trim_end_matches("degrees").trim_end_matches("deg").trim_end_matches(['°', 'º']);
        number(digits).ok_or_else(|| field.refusal("an angle", "write a number of degrees"))
    };
    if let Some(field) = table.get(row, "fov") {
        lens = Lens::new(degrees(field)?, lens.range()).map_err(|error| field.blame(error))?;
    }
    if let Some(field) = table.get(row, "range") {
        let is_unlimited = [UNLIMITED, "none", "inf", "∞"].iter().any(|word| word.eq_ignore_ascii_case(field.text));
        let range = match numbers.length(field)? {
            _ if is_unlimited => None,
            Some(length) if length.amount > 0.0 => Some(length.in_cells(plan).map_err(|error| field.blame(error))?),
            _ => return Err(field.refusal("a positive length", "write it as in 10m or 40cells")),
        };
        lens = Lens::new(lens.fov(), range).map_err(|error| field.blame(error))?;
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
                "give one in a 'heading' column, or let `cameras aim` choose it for a camera that is not fixed",
            ))
        }
        None => Ok(camera),
    }
}
