//! Cameras and sites as CSV.

#[cfg(test)]
mod tests;
mod write;

pub use write::write_cameras;
pub(crate) use write::write_fixtures;

use super::Parsed;
use super::foreign::read_text;
use super::length::{Length, Unit, number};
use super::table::{Field, Numbers, Row, Schema, Table, unescaped};
use super::text::quoted;
use crate::WarningKind;
use crate::cameras::camera::TOLERANCE;
use crate::cameras::quote::{Catalogue, Fixture};
use crate::cameras::{Camera, Lens, Plan};
use crate::grid::Cell;
use crate::run::{InputError, InputErrorKind};
use crate::words::{first_few, listed};

const POSITIONS: [[&str; 2]; 2] = [["row", "col"], ["x", "y"]];
const FIGURES: [&str; 5] = ["x", "y", "heading", "fov", "range"];

const CAMERAS: Schema = Schema {
    pairs: &POSITIONS,
    known: &["name", "row", "col", "x", "y", "heading", "fov", "range", "fixed"],
    aliases: &[],
    remedy: "start with a header that names the columns row and col, or x and y",
};

const FIXTURES: Schema =
    Schema { known: &["name", "row", "col", "x", "y", "heading", "fov", "range", "fixed", "model"], ..CAMERAS };

/// Reads cameras for `plan`. `lens` fills in any field of view or range that is not given.
///
/// The columns are `row,col` or `x,y` in metres, and any of `name`, `fov`, `range`, `heading` and `fixed`.
///
/// ```
/// # use gridcover_core as gridcover;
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
    let list = CameraList { plan, catalogue: None, lens, needs_models: false, needs_headings: false };
    Ok(list.read(bytes)?.map(|fixtures| fixtures.into_iter().map(|fixture| fixture.camera).collect()))
}

/// What a list of cameras is read for.
pub(crate) struct CameraList<'a> {
    pub plan: &'a Plan,
    /// That of a quote, whose cameras keep the columns that gridcover has no use for.
    pub catalogue: Option<&'a Catalogue>,
    /// For cameras of no model.
    pub lens: Lens,
    pub needs_models: bool,
    pub needs_headings: bool,
}

impl CameraList<'_> {
    pub fn read(&self, bytes: &[u8]) -> Result<Parsed<Vec<Fixture>>, InputError> {
        read_text(bytes, |text| {
            let models = self.catalogue.filter(|catalogue| !catalogue.models.is_empty());
            let table = Table::read(text, if models.is_some() { &FIXTURES } else { &CAMERAS })?;
            let numbers = Numbers::of(&table, self.plan, &FIGURES);
            let mut fixtures = Vec::new();
            let mut moved = Vec::new();
            for row in &table.rows {
                let named = table.get(row, "model").zip(models);
                let model = named.map(|(field, models)| super::models::model_named(field, models)).transpose()?;
                if model.is_none() && self.needs_models {
                    let cause = "this camera has no model, so the density that it gives is unknown".to_owned();
                    return Err(row.error(cause, "name one of the `models` in a 'model' column"));
                }
                let lens = model.as_ref().map_or(self.lens, |model| model.optics.lens);
                let mut camera = camera(&numbers, row, lens, self.needs_headings)?;
                if self.plan.is_shut_door(camera.cell()) {
                    let refusal =
                        || row.error("this camera is in a shut door".to_owned(), "move it, or give `doors=open`");
                    camera = camera.out_of_the_doorway(self.plan).ok_or_else(refusal)?;
                    moved.push(row.line_number().to_string());
                }
                let extras = if self.catalogue.is_some() { table.extras(row) } else { Vec::new() };
                fixtures.push(Fixture { camera, model, extras });
            }
            let warning = warning_of_own_lenses(&fixtures);
            let mut parsed = table.parsed(fixtures, bytes, &FIGURES[2..]);
            parsed.notes.extend(table.note_on_extras().filter(|_| self.catalogue.is_none()));
            parsed.warnings.extend(WarningKind::Unused, warning);
            parsed.warnings.extend(WarningKind::Value, warning_of_two_positions(&numbers));
            if !moved.is_empty() {
                let lines = first_few(moved.into_iter(), 8);
                let warning =
                    format!("a camera in a shut door was moved a cell to the side that it faces, on line {lines}");
                parsed.warnings.push(WarningKind::Value, warning);
            }
            Ok(parsed)
        })
    }
}

/// Moving a camera by its x and y in a saved list leaves its old row and column beside them.
fn warning_of_two_positions(numbers: &Numbers) -> Option<String> {
    let disagrees = |row: &Row| {
        let field = |name| numbers.table.get(row, name);
        let down = whole_cells(field("row")?).ok()?;
        let across = whole_cells(field("col")?).ok()?;
        let x = metres(numbers, field("x")?).ok()?;
        let y = metres(numbers, field("y")?).ok()?;
        let (other_down, other_across) = numbers.plan.coordinates(x, y)?;
        Some((down - other_down).abs().max((across - other_across).abs()) > 1.0)
    };
    let row = numbers.table.rows.iter().find(|row| disagrees(row) == Some(true))?;
    let remedy = "row and col are used, so empty them if x and y are meant";
    Some(format!("on line {}, x and y are not where row and col are; {remedy}", row.line_number()))
}

/// Changing a camera's model in a saved list leaves the old model's figures beside it.
fn warning_of_own_lenses(fixtures: &[Fixture]) -> Option<String> {
    let differs = |own: Lens, usual: Lens| {
        let [own_range, usual_range] = [own, usual].map(|lens| lens.range().unwrap_or(f64::MAX));
        (own.fov() - usual.fov()).abs() > TOLERANCE || (own_range - usual_range).abs() > TOLERANCE
    };
    let mut models: Vec<String> = Vec::new();
    for fixture in fixtures {
        let model = fixture.model.as_ref().filter(|model| differs(fixture.camera.lens(), model.optics.lens));
        models.extend(model.map(|model| quoted(&model.name)).filter(|name| !models.contains(name)));
    }
    let remedy = "they keep their own, so empty those fields if the model's are meant";
    (!models.is_empty()).then(|| format!("some cameras of {} have another fov or range; {remedy}", listed(models)))
}

/// Reads the cells where cameras may be mounted, from columns `row,col` or `x,y`.
///
/// ```
/// # use gridcover_core as gridcover;
/// let plan = gridcover::cameras::Plan::from_fn(4, 4, |_| true)?;
/// assert_eq!(gridcover::format::read_sites(b"row,col\n0,0\n3,1\n", &plan)?.into_value().len(), 2);
/// # Ok::<(), gridcover::run::InputError>(())
/// ```
pub fn read_sites(bytes: &[u8], plan: &Plan) -> Result<Parsed<Vec<Cell>>, InputError> {
    read_text(bytes, |text| {
        let table = Table::read(text, &CAMERAS)?;
        if table.rows.is_empty() {
            return Err(InputError::new("the list of sites is empty", "add a row for each site"));
        }
        let numbers = Numbers::of(&table, plan, &FIGURES);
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
        [[Some(down), Some(across)], _] => (down, (whole_cells(down)?, whole_cells(across)?)),
        [[None, None], [Some(x), Some(y)]] => {
            let unscaled = || {
                x.blame(
                    InputError::new(
                        "x and y are metres, but the plan has no scale",
                        "give `scale` or `width`, or use row and col",
                    )
                    .of_kind(InputErrorKind::NoScale),
                )
            };
            (x, plan.coordinates(metres(numbers, x)?, metres(numbers, y)?).ok_or_else(unscaled)?)
        }
        _ => return Err(row.error(format!("{what} has no whole position"), "give both row and col, or both x and y")),
    };
    plan.require_floor(&what, down, across).map_err(|error| first.blame(error))
}

/// The number of a row or a column.
pub(super) fn whole_cells(field: Field) -> Result<f64, InputError> {
    if matches!(field.unit, Some(Unit::Metric(_))) {
        let cause = format!("the column '{}' counts cells, but its heading gives another unit", field.name);
        return Err(field.blame(InputError::new(cause, "call the columns x and y, or drop the unit")));
    }
    // 1,000 and 1.000 may be one or a thousand.
    let is_grouped = field.text.rsplit_once(['.', ',']).is_some_and(|(_, tail)| tail.len() == 3);
    let value = number(field.text).filter(|value| value.fract() == 0.0 && !is_grouped);
    value.ok_or_else(|| field.refusal("a whole number of cells", "count rows and columns from 0, at the top left"))
}

/// An x or a y.
pub(super) fn metres(numbers: &Numbers, field: Field) -> Result<f64, InputError> {
    let metres = numbers.length(field)?.and_then(Length::in_metres);
    metres.ok_or_else(|| field.refusal("a position in metres", "write a number such as 2.5, or use row and col"))
}

fn camera(numbers: &Numbers, row: &Row, mut lens: Lens, needs_heading: bool) -> Result<Camera, InputError> {
    let table = numbers.table;
    let cell = position(numbers, row, "camera")?;
    if let Some(field) = table.get(row, "fov") {
        lens = Lens::new(field.degrees()?, lens.range()).map_err(|error| field.blame(error))?;
    }
    if let Some(field) = table.get(row, "range") {
        lens = Lens::new(lens.fov(), numbers.range(field)?).map_err(|error| field.blame(error))?;
    }
    let fixed = table.get(row, "fixed").map(|field| field.yes_or_no("write yes, true or 1 for a fixed camera"));
    let name = table.get(row, "name").map_or("", |name| unescaped(name.text));
    let camera = Camera::new(cell, lens).named(name).fixed(fixed.transpose()?.unwrap_or(false));
    match table.get(row, "heading") {
        Some(heading) => Ok(camera.facing(heading.degrees()?)),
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
