//! Cameras and sites as CSV.

#[cfg(test)]
mod tests;
mod write;

pub use write::write_cameras;
pub(crate) use write::write_fixtures;

use std::collections::{BTreeMap, BTreeSet};

use super::Parsed;
use super::length::{Length, TILT_REMEDY, Unit, number};
use super::models::model_named;
use super::price::read_price;
use super::table::{Field, Numbers, Row, Schema, read_table, unescaped};
use super::text::quoted;
use super::zones::MOST_HEIGHTS;
use crate::WarningKind;
use crate::cameras::camera::TOLERANCE;
use crate::cameras::quote::{Catalogue, Fixture, Model, Projection};
use crate::cameras::{Camera, Lens, Plan};
use crate::grid::Cell;
use crate::run::{InputError, InputErrorKind};
use crate::words::{first_few, listed};

const POSITIONS: [[&str; 2]; 2] = [["row", "col"], ["x", "y"]];
const FIGURES: [&str; 7] = ["x", "y", "heading", "fov", "range", "height", "tilt"];

const CAMERAS: Schema = Schema {
    subject: "camera",
    pairs: &POSITIONS,
    known: &["name", "row", "col", "x", "y", "heading", "fov", "range", "fixed"],
    aliases: &[],
    remedy: "start with a header that names the columns row and col, or x and y",
};

const SITES: Schema = Schema { subject: "site", known: &["name", "row", "col", "x", "y", "height"], ..CAMERAS };

/// A quote's columns. The last is read only if there are models.
const QUOTED: [&str; 14] = [
    "name",
    "row",
    "col",
    "x",
    "y",
    "heading",
    "fov",
    "range",
    "fixed",
    "height",
    "tilt",
    "sideways",
    "installed",
    "model",
];

const CABLE: &str = "cable_m";

const FIXTURES: Schema = Schema { known: &QUOTED, ..CAMERAS };
const FIXTURES_OF_NO_MODEL: Schema = Schema { known: QUOTED.split_last().unwrap().1, ..CAMERAS };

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
    let list =
        CameraList { plan, catalogue: None, lens, needs_models: false, needs_headings: false, are_installed: false };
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
    /// Whether a camera is there already, if its row does not say.
    pub are_installed: bool,
}

/// The rows of a list.
pub(crate) struct Listed {
    pub fixtures: Vec<Fixture>,
    /// The names of the cameras that no longer have floor to stand on or a model to be.
    pub lapsed: Vec<String>,
}

impl CameraList<'_> {
    pub fn read(&self, bytes: &[u8]) -> Result<Parsed<Vec<Fixture>>, InputError> {
        Ok(self.read_rows(bytes, false)?.map(|listed| listed.fixtures))
    }

    /// For an earlier quote, whose plan and models may have changed since.
    pub fn read_earlier(&self, bytes: &[u8]) -> Result<Parsed<Listed>, InputError> {
        self.read_rows(bytes, true)
    }

    fn models(&self) -> Option<&Catalogue> {
        self.catalogue.filter(|catalogue| !catalogue.models.is_empty())
    }

    fn read_rows(&self, bytes: &[u8], may_lapse: bool) -> Result<Parsed<Listed>, InputError> {
        let schema = match (self.models(), self.catalogue) {
            (Some(_), _) => &FIXTURES,
            (None, Some(_)) => &FIXTURES_OF_NO_MODEL,
            (None, None) => &CAMERAS,
        };
        read_table(bytes, schema, |table| {
            let numbers = Numbers::of(table, self.plan, &FIGURES);
            // The rows and columns of an earlier plan, or of the ground round one, need not be those of this plan.
            let trusted = if may_lapse || self.plan.is_outdoors { Trusted::Metres } else { Trusted::Cells };
            let mut fixtures = Vec::new();
            let mut lapsed = Vec::new();
            let mut moved = Vec::new();
            for row in &table.rows {
                if may_lapse && self.has_lapsed(&numbers, row, trusted) {
                    let name = table.get(row, "name").map(|name| unescaped(name.text).to_owned());
                    lapsed.push(name.unwrap_or_else(|| format!("line {}", row.line_number())));
                    continue;
                }
                let mut fixture = self.fixture(&numbers, row, trusted)?;
                if self.plan.is_shut_door(fixture.camera.cell()) {
                    let refusal =
                        || row.error("this camera is in a shut door".to_owned(), "move it, or give `doors=open`");
                    fixture.camera = fixture.camera.out_of_the_doorway(self.plan).ok_or_else(refusal)?;
                    moved.push(row.line_number().to_string());
                }
                fixtures.push(fixture);
            }
            let warning = warning_of_own_lenses(&fixtures).filter(|_| !may_lapse);
            let note_on_prices = note_on_own_prices(&fixtures);
            let mut parsed = table.parsed(Listed { fixtures, lapsed }, &FIGURES[2..]);
            parsed.notes.extend(table.note_on_extras().filter(|_| self.catalogue.is_none()));
            parsed.notes.extend(note_on_prices);
            parsed.warnings.extend(WarningKind::Unused, warning);
            parsed.warnings.extend(WarningKind::Value, warning_of_two_positions(&numbers, trusted));
            if !moved.is_empty() {
                let lines = first_few(moved.into_iter(), 8);
                let warning =
                    format!("a camera in a shut door was moved a cell to the side that it faces, on line {lines}");
                parsed.warnings.push(WarningKind::Value, warning);
            }
            Ok(parsed)
        })
    }

    /// Whether the row is of a camera that was to be bought, and its place or its model is gone.
    fn has_lapsed(&self, numbers: &Numbers, row: &Row, trusted: Trusted) -> bool {
        let field = |name| numbers.table.get(row, name);
        let is_off_floor =
            position(numbers, row, "camera", trusted).is_err_and(|error| error.kind() == InputErrorKind::OffFloor);
        let is_unknown =
            field("model").zip(self.models()).is_some_and(|(name, models)| model_named(name, models).is_err());
        (is_off_floor || is_unknown) && field("installed").is_none_or(|field| field.yes_or_no("") == Ok(false))
    }

    fn fixture(&self, numbers: &Numbers, row: &Row, trusted: Trusted) -> Result<Fixture, InputError> {
        let table = numbers.table;
        let model =
            table.get(row, "model").zip(self.models()).map(|(field, models)| model_named(field, models)).transpose()?;
        if model.is_none() && self.needs_models {
            let cause = "this camera has no model, so the density that it gives is unknown".to_owned();
            return Err(row.error(cause, "name one of the `models` in a 'model' column"));
        }
        let lens = model.as_ref().map_or(self.lens, |model| model.optics.lens);
        let camera = camera(numbers, row, position(numbers, row, "camera", trusted)?, lens, self.needs_headings)?;
        let mut fixture = Fixture { model, is_installed: self.are_installed, ..Fixture::of_no_model(camera) };
        if self.catalogue.is_none() {
            return Ok(fixture);
        }
        fixture.extras = table.extras(row);
        // That is worked out again.
        fixture.extras.retain(|(heading, _)| heading != CABLE);
        fixture.height = table.get(row, "height").map(|field| numbers.height(field)).transpose()?;
        if let Some(field) = table.get(row, "tilt") {
            let tilt = Some(field.degrees()?).filter(|tilt| tilt.abs() <= 90.0);
            fixture.tilt = Some(tilt.ok_or_else(|| field.refusal("a tilt", TILT_REMEDY))?);
        }
        if let Some(field) = table.get(row, "installed") {
            // A survey of what is there often has the date instead.
            let is_a_date = field.text.matches(char::is_numeric).count() >= 4;
            fixture.is_installed = is_a_date || field.yes_or_no("write yes for a camera that is there already")?;
            fixture.extras.extend(is_a_date.then(|| ("installed on".to_owned(), field.text.to_owned())));
        }
        if let Some(field) = table.get(row, "sideways") {
            fixture.is_sideways = field.yes_or_no("write yes for a camera that is turned on its side")?;
            if fixture.is_sideways && !fixture.model.as_ref().is_some_and(|model| model.may_lie_sideways) {
                let remedy = "write no, or give its model a 'corridor' of yes";
                return Err(field.blame(InputError::new("this camera's model cannot be turned on its side", remedy)));
            }
        }
        if let Some((field, model)) = table.get(row, "fov").zip(fixture.model.as_ref()) {
            check_zoom(field, fixture.camera.lens().fov(), model)?;
            if model.optics.projection == Projection::Fisheye {
                fixture.camera = fixture.camera.with_fov_of(model.optics.lens);
            }
        }
        Ok(fixture)
    }
}

/// Refuses a field of view that no camera of this `model` has.
fn check_zoom(field: Field, fov: f64, model: &Model) -> Result<(), InputError> {
    let widest = model.optics.lens.fov();
    let (least, most) = match (model.narrowest, model.optics.projection) {
        (Some((narrowest, _)), _) => (narrowest, widest),
        (None, Projection::Rectilinear) => (0.0, widest.max(179.0)),
        _ => return Ok(()),
    };
    if (least - TOLERANCE..=most + TOLERANCE).contains(&fov) {
        return Ok(());
    }
    let [least, most] = [least, most].map(|end| (end * 100.0).round() / 100.0);
    Err(field.refusal(
        &format!("a field of view of {}", quoted(&model.name)),
        &format!("give one between {least} and {most}"),
    ))
}

/// Moving a camera by its x and y in a saved list leaves its old row and column beside them.
fn warning_of_two_positions(numbers: &Numbers, trusted: Trusted) -> Option<String> {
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
    let remedy = match trusted {
        Trusted::Cells => "row and col are used, so empty them if x and y are meant",
        Trusted::Metres => "x and y are used, so empty them if row and col are meant",
    };
    Some(format!("on line {}, x and y are not where row and col are; {remedy}", row.line_number()))
}

fn note_on_own_prices(fixtures: &[Fixture]) -> Option<String> {
    let has_own_price = |fixture: &Fixture| {
        let written = fixture.extras.iter().find(|(heading, text)| heading == "price" && !text.is_empty());
        written
            .zip(fixture.model.as_ref())
            .is_some_and(|((_, text), model)| read_price(text, '.').map(|(price, _)| price).ok() != Some(model.price))
    };
    fixtures
        .iter()
        .any(has_own_price)
        .then(|| "the prices here differ from those of `models`, which are used".to_owned())
}

/// Changing a camera's model in a saved list leaves the old model's figures beside it.
fn warning_of_own_lenses(fixtures: &[Fixture]) -> Option<String> {
    let differs = |own: Lens, model: &Model| {
        let usual = model.optics.lens;
        let [own_range, usual_range] = [own, usual].map(|lens| lens.range().unwrap_or(f64::MAX));
        let is_zoomed = (own.fov() - usual.fov()).abs() > TOLERANCE;
        (is_zoomed && model.narrowest.is_none()) || (own_range - usual_range).abs() > TOLERANCE
    };
    let mut models: Vec<String> = Vec::new();
    for fixture in fixtures {
        let model = fixture.model.as_ref().filter(|model| differs(fixture.camera.lens(), model));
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
    Ok(read_sites_with_heights(bytes, plan)?.map(|sites| sites.into_iter().map(|(cell, _)| cell).collect()))
}

/// A site's cell, and its own height in metres if it has one.
type Site = (Cell, Option<f64>);

pub(crate) fn read_sites_with_heights(bytes: &[u8], plan: &Plan) -> Result<Parsed<Vec<Site>>, InputError> {
    read_table(bytes, &SITES, |table| {
        if table.rows.is_empty() {
            return Err(InputError::new("the list of sites is empty", "add a row for each site"));
        }
        let numbers = Numbers::of(table, plan, &FIGURES);
        let mut sites = Vec::new();
        let mut height_at = BTreeMap::new();
        let mut heights = BTreeSet::new();
        for row in &table.rows {
            let cell = position(&numbers, row, "site", Trusted::Cells)?;
            let height = table.get(row, "height").map(|field| numbers.height(field)).transpose()?;
            heights.extend(height.map(f64::to_bits));
            if heights.len() > MOST_HEIGHTS {
                return Err(
                    row.error(format!("the sites have more than {MOST_HEIGHTS} different heights"), "round them")
                );
            }
            if *height_at.entry(cell).or_insert(height) != height {
                return Err(
                    row.error("this site comes twice, with two heights".to_owned(), "move one of them by a cell")
                );
            }
            sites.push((cell, height));
        }
        Ok(table.parsed(sites, &["height"]))
    })
}

/// Which position counts, where a row has both.
#[derive(Clone, Copy, PartialEq)]
enum Trusted {
    Cells,
    Metres,
}

fn position(numbers: &Numbers, row: &Row, kind: &str, trusted: Trusted) -> Result<Cell, InputError> {
    let Numbers { table, plan, .. } = *numbers;
    let what = table
        .get(row, "name")
        .map_or(format!("this {kind}"), |name| format!("the {kind} {}", quoted(unescaped(name.text))));
    let [mut cells, metres_given] = POSITIONS.map(|pair| pair.map(|name| table.get(row, name)));
    if trusted == Trusted::Metres && plan.scale().is_some() && metres_given.iter().all(Option::is_some) {
        cells = [None; 2];
    }
    let (first, (down, across)) = match [cells, metres_given] {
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

fn camera(numbers: &Numbers, row: &Row, cell: Cell, mut lens: Lens, needs_heading: bool) -> Result<Camera, InputError> {
    let table = numbers.table;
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
