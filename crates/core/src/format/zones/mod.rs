//! Zones as CSV.

mod shape;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use super::Parsed;
use super::length::{ambiguity, grouping_mark, number};
use super::table::{Numbers, Row, Schema, Table, read_table, unescaped};
use super::text::quoted;
use crate::WarningKind;
use crate::cameras::Plan;
use crate::cameras::quote::{Edition, Job, Kind, Need, Zone};
use crate::run::InputError;
use crate::words::counted;
pub(crate) use shape::Outline;

const MOST_VIEWS: f64 = 16.0;

const ZONES: Schema = Schema {
    subject: "zone",
    pairs: &[["name", "kind"], ["row1", "col1"], ["x1", "y1"], ["kind", "points"], ["name", "points"]],
    known: &[
        "name",
        "kind",
        "row1",
        "col1",
        "row2",
        "col2",
        "x1",
        "y1",
        "x2",
        "y2",
        "points",
        "x",
        "y",
        "density",
        "views",
        "facing",
        "required",
        "height",
        "max_angle",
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
        ("maxangle", "max_angle"),
    ],
    remedy: "start with a header that names the columns name and kind, and row1,col1,row2,col2 or x1,y1,x2,y2 or points or x,y",
};

const FIGURES: [&str; 9] = ["x", "y", "x1", "y1", "x2", "y2", "density", "facing", "height"];

const WATCH_COLUMNS: [&str; 5] = ["density", "views", "facing", "max_angle", "required"];

/// More different heights than this are refused, since the pictures are worked out again for each.
pub(super) const MOST_HEIGHTS: usize = 64;

/// The need for so many pixels a metre, given as a number or by the name of a band.
pub(crate) fn read_density(text: &str) -> Result<Need, InputError> {
    let name = match text.trim().to_lowercase().as_str() {
        "detection" => "detect".to_owned(),
        "observation" => "observe".to_owned(),
        "recognize" | "recognition" => "recognise".to_owned(),
        "characterise" => "characterize".to_owned(),
        "scrutinise" => "scrutinize".to_owned(),
        "identification" => "identify".to_owned(),
        other => other.trim_end_matches("px/m").trim_end_matches("ppm").to_owned(),
    };
    if let Some(mark) = grouping_mark(&name) {
        return Err(ambiguity(text, mark));
    }
    for edition in [Edition::Of2014, Edition::Of2025] {
        if let Some(&(_, density)) = edition.bands().iter().find(|&&(band, _)| band == name) {
            return Ok(Need { edition, ..Need::of_density(density) });
        }
    }
    number(&name).filter(|&density| density >= 0.0).map(Need::of_density).ok_or_else(|| {
        let remedy = "give pixels a metre, or a band such as detect, observe, recognise, identify or validate";
        InputError::new(format!("{} is not a density", quoted(text)), remedy)
    })
}

/// Reads zones for `plan`, which has a scale. A watched zone with no density of its own has that of the `usual` need.
pub(crate) fn read_zones(bytes: &[u8], plan: &Plan, usual: Need) -> Result<Parsed<Vec<Zone>>, InputError> {
    read_table(bytes, &ZONES, |table| {
        if let Some(row) = table.rows.get(Job::MOST_ZONES) {
            return Err(
                row.error(format!("there are more than {} zones", Job::MOST_ZONES), "join some, or split the job")
            );
        }
        let numbers = Numbers::of(table, plan, &FIGURES);
        let mut zones = Vec::new();
        let mut warnings = Vec::new();
        let mut ceilings = BTreeSet::new();
        for row in &table.rows {
            let name = unescaped(table.require(row, "name", "this zone")?.text);
            let what = format!("the zone {}", quoted(name));
            let kind = kind(&numbers, row, &what, usual)?;
            let mut zone = Zone { name: name.to_owned(), kind, runs: shape::cells(&numbers, row, &what)? };
            if plan.is_outdoors && matches!(kind, Kind::Private | Kind::Mask) {
                zone.take_in_the_ground_at_its_walls(plan);
            }
            let floor = zone.places().filter(|&place| plan.floor.values()[place]).count();
            if floor == 0 && matches!(kind, Kind::Watch(_) | Kind::Private | Kind::Mask) {
                return Err(row.error(
                    format!("{what} holds no floor"),
                    "move it onto the floor that is watched, or take it out",
                ));
            }
            warnings.extend(doubt(&zone, floor).map(|doubt| format!("{what} {doubt}")));
            if let Kind::Ceiling(height) = kind {
                ceilings.insert(height.to_bits());
            }
            if ceilings.len() > MOST_HEIGHTS {
                return Err(
                    row.error(format!("the ceilings have more than {MOST_HEIGHTS} different heights"), "round them")
                );
            }
            zones.push(zone);
        }
        let mut parsed = table.parsed(zones, &["density", "views", "facing", "required", "height"]);
        parsed.notes.extend(table.note_on_extras());
        parsed.warnings.extend(WarningKind::Value, warnings);
        Ok(parsed)
    })
}

/// The same zones as they are written: each one's shape, and then its density, views, facing and greatest angle.
pub(crate) fn read_zone_rows(bytes: &[u8], plan: &Plan) -> Result<Vec<(Outline, [String; 4])>, InputError> {
    let read = read_table(bytes, &ZONES, |table| {
        let numbers = Numbers::of(table, plan, &FIGURES);
        let mut rows = Vec::new();
        for row in &table.rows {
            let text = |name| table.get(row, name).map_or(String::new(), |field| field.text.to_owned());
            rows.push((
                shape::outline(&numbers, row, "a zone")?,
                ["density", "views", "facing", "max_angle"].map(text),
            ));
        }
        Ok(Parsed::new(rows, Vec::new()))
    });
    read.map(Parsed::into_value)
}

/// What may be amiss with a zone that holds so many cells of `floor`.
fn doubt(zone: &Zone, floor: usize) -> Option<String> {
    let walls = zone.places().count() - floor;
    match zone.kind {
        Kind::Glass if walls == 0 => Some("holds no wall, so it makes nothing glass".to_owned()),
        Kind::Ignore | Kind::NoMount | Kind::Ceiling(_) if floor == 0 => {
            Some("holds no floor, so it changes nothing".to_owned())
        }
        Kind::Obstacle(height) if height.is_finite() && walls > 0 => {
            Some(format!("lies on {} of wall, now only {height} m high", counted(walls, "cell")))
        }
        _ => None,
    }
}

fn kind(numbers: &Numbers, row: &Row, what: &str, usual: Need) -> Result<Kind, InputError> {
    let table = numbers.table;
    let field = table.require(row, "kind", what)?;
    let kind = match field.text.to_lowercase().replace([' ', '_', '-', '–'], "").as_str() {
        "watch" => Kind::Watch(need(table, row, usual)?),
        "ignore" => Kind::Ignore,
        "private" => Kind::Private,
        "mask" => Kind::Mask,
        "ceiling" => Kind::Ceiling(numbers.height(table.require(row, "height", what)?)?),
        "nomount" => Kind::NoMount,
        "glass" => Kind::Glass,
        "obstacle" => {
            Kind::Obstacle(table.get(row, "height").map_or(Ok(f64::INFINITY), |field| numbers.height(field))?)
        }
        _ => {
            return Err(field.refusal(
                "a kind of zone",
                "write watch, ignore, private, mask, no-mount, glass, obstacle or ceiling",
            ));
        }
    };
    let own_columns = match kind {
        Kind::Watch(_) => &WATCH_COLUMNS[..],
        Kind::Obstacle(_) | Kind::Ceiling(_) => &["height"],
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

fn need(table: &Table, row: &Row, usual: Need) -> Result<Need, InputError> {
    let mut need = usual;
    if let Some(field) = table.get(row, "density") {
        if !["", "px/m", "ppm", "pixels/m"].contains(&field.remark.to_lowercase().as_str()) {
            return Err(field.blame(InputError::new("densities are in pixels a metre", "head the column 'density'")));
        }
        need = read_density(field.text).map_err(|error| field.blame(error))?;
    }
    if let Some(field) = table.get(row, "views") {
        let views = number(field.text).filter(|views| views.fract() == 0.0 && (1.0..=MOST_VIEWS).contains(views));
        need.views = views.ok_or_else(|| field.refusal("a number of views", &format!("give 1 to {MOST_VIEWS}")))? as u8;
    }
    if let Some(field) = table.get(row, "facing") {
        need.facing = Some(field.degrees()?.rem_euclid(360.0) + 0.0);
    }
    if let Some(field) = table.get(row, "max_angle") {
        let angle = Some(field.degrees()?).filter(|angle| (0.0..=90.0).contains(angle));
        need.max_angle = angle.ok_or_else(|| field.refusal("an angle above the target", "give 0 to 90 degrees"))?;
    } else if need.is_for_faces() {
        need.max_angle = Need::FACE_ANGLE;
    }
    if let Some(field) = table.get(row, "required") {
        need.is_required = field.yes_or_no("write yes for a zone that every answer must cover")?;
    }
    Ok(need)
}
