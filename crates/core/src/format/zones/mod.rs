//! Zones as CSV.

mod shape;
#[cfg(test)]
mod tests;

use super::Parsed;
use super::foreign::read_text;
use super::length::{Length, ambiguity, grouping_mark, number};
use super::table::{Field, Numbers, Row, Schema, Table, unescaped};
use super::text::quoted;
use crate::WarningKind;
use crate::cameras::Plan;
use crate::cameras::quote::{BANDS, Job, Kind, Need, Zone};
use crate::run::InputError;
use crate::words::counted;

const MOST_VIEWS: f64 = 16.0;

const ZONES: Schema = Schema {
    pairs: &[["name", "kind"], ["row1", "col1"], ["x1", "y1"], ["kind", "points"], ["name", "points"]],
    known: &[
        "name", "kind", "row1", "col1", "row2", "col2", "x1", "y1", "x2", "y2", "points", "x", "y", "density", "views",
        "facing", "required", "height",
    ],
    aliases: &[
        ("zone", "name"),
        ("type", "kind"),
        ("row1", "row1"),
        ("col1", "col1"),
        ("row2", "row2"),
        ("col2", "col2"),
        ("column1", "col1"),
        ("column2", "col2"),
        ("x1", "x1"),
        ("y1", "y1"),
        ("x2", "x2"),
        ("y2", "y2"),
        ("density", "density"),
        ("required", "required"),
    ],
    remedy: "start with a header that names the columns name and kind, and row1,col1,row2,col2 or x1,y1,x2,y2 or points or x,y",
};

const WATCH_COLUMNS: [&str; 4] = ["density", "views", "facing", "required"];

/// Pixels a metre, as a number or by the name of a band.
pub(crate) fn read_density(text: &str) -> Result<f64, InputError> {
    let name = match text.trim().to_lowercase().as_str() {
        "detection" => "detect".to_owned(),
        "observation" => "observe".to_owned(),
        "recognize" | "recognition" => "recognise".to_owned(),
        "identification" => "identify".to_owned(),
        other => other.trim_end_matches("px/m").trim_end_matches("ppm").to_owned(),
    };
    if let Some(mark) = grouping_mark(&name) {
        return Err(ambiguity(text, mark));
    }
    let band = BANDS.iter().find(|&&(band, _)| band == name).map(|&(_, density)| density);
    band.or(number(&name).filter(|&density| density >= 0.0)).ok_or_else(|| {
        let remedy = "give pixels a metre, or detect, observe, recognise or identify";
        InputError::new(format!("{} is not a density", quoted(text)), remedy)
    })
}

/// Reads zones for `plan`, which has a scale. A watched zone with no density of its own needs `density`.
pub(crate) fn read_zones(bytes: &[u8], plan: &Plan, density: f64) -> Result<Parsed<Vec<Zone>>, InputError> {
    read_text(bytes, |text| {
        let table = Table::read(text, &ZONES)?;
        if let Some(row) = table.rows.get(Job::MOST_ZONES) {
            return Err(
                row.error(format!("there are more than {} zones", Job::MOST_ZONES), "join some, or split the job")
            );
        }
        let numbers = Numbers::of(&table, plan, &["x", "y", "x1", "y1", "x2", "y2", "density", "facing", "height"]);
        let mut zones = Vec::new();
        let mut warnings = Vec::new();
        for row in &table.rows {
            let name = unescaped(table.require(row, "name", "this zone")?.text);
            let what = format!("the zone {}", quoted(name));
            let kind = kind(&numbers, row, &what, density)?;
            let zone = Zone { name: name.to_owned(), kind, runs: shape::cells(&numbers, row, &what)? };
            let floor = zone.places().filter(|&place| plan.floor.values()[place]).count();
            if floor == 0 && matches!(kind, Kind::Watch(_) | Kind::Private) {
                return Err(row.error(format!("{what} holds no floor"), "see where it lies with `cameras show`"));
            }
            warnings.extend(doubt(&zone, floor).map(|doubt| format!("{what} {doubt}")));
            zones.push(zone);
        }
        let mut parsed = table.parsed(zones, bytes, &["density", "views", "facing", "required", "height"]);
        parsed.notes.extend(table.note_on_extras());
        parsed.warnings.extend(WarningKind::Value, warnings);
        Ok(parsed)
    })
}

/// What may be amiss with a zone that holds so many cells of `floor`.
fn doubt(zone: &Zone, floor: usize) -> Option<String> {
    let walls = zone.places().count() - floor;
    match zone.kind {
        Kind::Glass if walls == 0 => Some("holds no wall, so it makes nothing glass".to_owned()),
        Kind::Ignore | Kind::NoMount if floor == 0 => Some("holds no floor, so it changes nothing".to_owned()),
        Kind::Obstacle(height) if height.is_finite() && walls > 0 => {
            Some(format!("lies on {} of wall, now only {height} m high", counted(walls, "cell")))
        }
        _ => None,
    }
}

fn kind(numbers: &Numbers, row: &Row, what: &str, density: f64) -> Result<Kind, InputError> {
    let table = numbers.table;
    let field = table.require(row, "kind", what)?;
    let kind = match field.text.to_lowercase().replace([' ', '_', '-', '–'], "").as_str() {
        "watch" => Kind::Watch(need(table, row, density)?),
        "ignore" => Kind::Ignore,
        "private" => Kind::Private,
        "nomount" => Kind::NoMount,
        "glass" => Kind::Glass,
        "obstacle" => {
            Kind::Obstacle(table.get(row, "height").map_or(Ok(f64::INFINITY), |field| height(numbers, field))?)
        }
        _ => return Err(field.refusal("a kind of zone", "write watch, ignore, private, no-mount, glass or obstacle")),
    };
    let own_columns = match kind {
        Kind::Watch(_) => &WATCH_COLUMNS[..],
        Kind::Obstacle(_) => &["height"],
        _ => &[],
    };
    // Every other kind of zone binds anyway, so whether it is required changes nothing.
    let is_foreign = |name: &&str| !own_columns.contains(name) && *name != "required";
    let mut foreign = WATCH_COLUMNS.into_iter().chain(["height"]).filter(is_foreign);
    if let Some(field) = foreign.find_map(|name| table.get(row, name)) {
        let cause = format!("a zone of the kind '{}' has no {}", kind.name(), field.name);
        return Err(field.blame(InputError::new(cause, "empty that field, or change the kind")));
    }
    Ok(kind)
}

fn height(numbers: &Numbers, field: Field) -> Result<f64, InputError> {
    let metres = numbers.length(field)?.and_then(Length::in_metres).filter(|&metres| metres >= 0.0);
    metres.ok_or_else(|| field.refusal("a height", "write it as in 1.9 or 190cm, or leave it empty for full height"))
}

fn need(table: &Table, row: &Row, density: f64) -> Result<Need, InputError> {
    let mut need = Need::of_density(density);
    if let Some(field) = table.get(row, "density") {
        if !["", "px/m", "ppm", "pixels/m"].contains(&field.remark.to_lowercase().as_str()) {
            return Err(field.blame(InputError::new("densities are in pixels a metre", "head the column 'density'")));
        }
        need.density = read_density(field.text).map_err(|error| field.blame(error))?;
    }
    if let Some(field) = table.get(row, "views") {
        let views = number(field.text).filter(|views| views.fract() == 0.0 && (1.0..=MOST_VIEWS).contains(views));
        need.views = views.ok_or_else(|| field.refusal("a number of views", &format!("give 1 to {MOST_VIEWS}")))? as u8;
    }
    if let Some(field) = table.get(row, "facing") {
        need.facing = Some(field.degrees()?.rem_euclid(360.0) + 0.0);
    }
    if let Some(field) = table.get(row, "required") {
        need.is_required = field.yes_or_no("write yes for a zone that every answer must cover")?;
    }
    Ok(need)
}
