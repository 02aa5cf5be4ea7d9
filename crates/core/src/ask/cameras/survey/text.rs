//! A survey as text: its totals, its verdict, and tables of its cameras, zones, steps and blind areas.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::{Survey, building, zones};
use crate::ask::cameras::measures::{area, length, shown_percent};
use crate::cameras::quote::Kind;
use crate::cameras::{Plan, View};
use crate::grid::Cell;
use crate::text::printable;
use crate::words::counted;

/// A longer entry pushes its own row along, and no other.
const WIDEST_COLUMN: usize = 56;

pub(super) fn write(survey: &Survey, out: &mut dyn Write) -> io::Result<()> {
    let plan = &survey.plan;
    write_totals(survey, out)?;
    for sentence in survey.sentences() {
        writeln!(out, "{sentence}")?;
    }

    write_cameras(survey, out)?;
    write_zones(survey, out)?;
    write_steps(survey, out)?;

    let headings = [&["largest blind areas"], place_headings(plan)].concat();
    let mut rows = Vec::new();
    for blind in survey.largest_blind_areas() {
        rows.push([vec![area(plan, blind.cells())], place(plan, blind.middle())].concat());
    }
    write_table(&headings, 1, rows, out)
}

fn write_cameras(survey: &Survey, out: &mut dyn Write) -> io::Result<()> {
    let names: &[&str] = if survey.has_models() { &["camera", "model"] } else { &["camera"] };
    let fixtures = &survey.assessment.fixtures;
    let mounting: &[&str] =
        if fixtures.iter().any(|fixture| fixture.height.is_some()) { &["height", "tilt"] } else { &[] };
    let cable: &[&str] = if survey.job.cables.is_some() { &["cable"] } else { &[] };
    let optics = ["heading", "fov", "range", "sees", "only it sees"];
    let headings = [names, place_headings(&survey.plan), &optics, mounting, cable].concat();
    let mut rows = Vec::new();
    for (number, view) in survey.coverage().views().iter().enumerate() {
        let mut row = camera_row(&survey.plan, view);
        if survey.has_models() {
            row.insert(1, survey.model_of(number).map_or(String::new(), |model| printable(&model.name)));
        }
        if !mounting.is_empty() {
            let pose = survey.job.pose_of(&fixtures[number]);
            let side = if pose.optics.is_sideways { " sideways" } else { "" };
            row.push(pose.height.map_or(String::new(), |metres| format!("{} m", metres as f32)));
            row.push(pose.tilt().map_or(String::new(), |degrees| format!("{degrees:.1}°{side}")));
        }
        if !cable.is_empty() {
            row.push(survey.bill.cables[number].map_or(String::new(), |metres| format!("{metres} m")));
        }
        rows.push(row);
    }
    write_table(&headings, names.len(), rows, out)
}

fn write_zones(survey: &Survey, out: &mut dyn Write) -> io::Result<()> {
    let has_cameras = !survey.coverage().views().is_empty();
    let mut rows = Vec::new();
    for (zone, verdict) in survey.zones() {
        let mut outcome = String::new();
        if zones::is_judged(zone) && has_cameras {
            let grounds = printable(&survey.grounds_of(zone, verdict));
            outcome = match zone.kind {
                _ if verdict.is_met => format!("met: {grounds}"),
                Kind::Watch(need) if !need.is_required => grounds,
                _ => format!("NOT MET: {grounds}"),
            };
        }
        rows.push(vec![printable(&zone.name), zone.kind.name().to_owned(), zones::rule(zone), outcome]);
    }
    write_table(&["zone", "kind", "rule", if has_cameras { "verdict" } else { "" }], 4, rows, out)
}

fn write_steps(survey: &Survey, out: &mut dyn Write) -> io::Result<()> {
    if survey.steps.len() < 2 {
        return Ok(());
    }
    let mut rows = Vec::new();
    for (step, price) in survey.priced_steps() {
        let name =
            printable(survey.name_of(step.camera)) + if step.is_required { " (for a required zone)" } else { "" };
        let share = shown_percent(step.covered, survey.coverage().floor());
        let mut row = vec![name, area(&survey.plan, step.adds), share];
        row.extend(price.map(|price| survey.shown(price)));
        rows.push(row);
    }
    let headings = ["each further camera", "adds", "seen so far", "price so far"];
    write_table(&headings[..rows[0].len()], 1, rows, out)
}

fn write_totals(survey: &Survey, out: &mut dyn Write) -> io::Result<()> {
    let Survey { plan, findings, .. } = survey;
    let coverage = survey.coverage();
    let in_both_units = |cells: usize| match plan.scale() {
        Some(_) => format!("{} ({})", area(plan, cells), counted(cells, "cell")),
        None => area(plan, cells),
    };
    let floor = coverage.floor();
    let size = format!("{} and {}", counted(plan.rows(), "row"), counted(plan.cols(), "column"));
    writeln!(out, "Floor: {}, on a plan of {size}", in_both_units(floor))?;
    if let Some(summary) = building::summary(plan) {
        writeln!(out, "It has {summary}.")?;
    }
    let is_plan_alone = coverage.views().is_empty() && findings.sentences.is_empty();
    if is_plan_alone {
        return Ok(());
    }
    let seen = floor - coverage.blind();
    let of_floor = shown_percent(seen, floor);
    let of_reachable = shown_percent(seen, floor - coverage.unreachable());
    let reachable =
        if survey.is_a_placement() { "what can be seen" } else { "what these cameras could see by turning" };
    writeln!(out, "Seen:  {}: {of_floor} of the floor, {of_reachable} of {reachable}", in_both_units(seen))?;
    let unreachable = area(plan, coverage.unreachable());
    writeln!(out, "Blind: {}, of which {unreachable} is {}", in_both_units(coverage.blind()), survey.out_of_reach())?;
    if let Some(price) = survey.price() {
        writeln!(out, "Price: {}", survey.shown(price))?;
    }
    for line in survey.system_lines() {
        writeln!(out, "{line}")?;
    }
    Ok(())
}

fn place_headings(plan: &Plan) -> &'static [&'static str] {
    if plan.scale().is_some() { &["row", "col", "x (m)", "y (m)"] } else { &["row", "col"] }
}

fn place(plan: &Plan, cell: Cell) -> Vec<String> {
    let mut entries = vec![cell.row().to_string(), cell.col().to_string()];
    if let Some((x, y)) = plan.position(cell) {
        entries.extend([format!("{x:.2}"), format!("{y:.2}")]);
    }
    entries
}

fn camera_row(plan: &Plan, view: &View) -> Vec<String> {
    let camera = view.camera();
    let mut row = vec![printable(camera.name())];
    row.extend(place(plan, camera.cell()));
    row.push(format!("{}°{}", camera.heading().unwrap_or(0.0) as f32, if camera.is_fixed() { " fixed" } else { "" }));
    row.push(format!("{}°", (camera.lens().fov() * 100.0).round() / 100.0));
    row.push(camera.lens().range().map_or("unlimited".to_owned(), |cells| length(plan, cells)));
    row.push(area(plan, view.sees()));
    row.push(area(plan, view.sees_alone()));
    row
}

/// The first columns, of `words`, are set to the left, and the others to the right.
fn write_table(headings: &[&str], words: usize, mut rows: Vec<Vec<String>>, out: &mut dyn Write) -> io::Result<()> {
    if rows.is_empty() {
        return Ok(());
    }
    rows.insert(0, headings.iter().map(|&heading| heading.to_owned()).collect());
    let widest = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0).min(WIDEST_COLUMN);
    let widths: Vec<usize> = (0..headings.len()).map(widest).collect();
    writeln!(out)?;
    for row in &rows {
        let padded = |(column, entry): (usize, &String)| {
            let padding = " ".repeat(widths[column].saturating_sub(entry.width()));
            if column < words { format!("{entry}{padding}") } else { format!("{padding}{entry}") }
        };
        writeln!(out, "{}", Vec::from_iter(row.iter().enumerate().map(padded)).join("  ").trim_end())?;
    }
    Ok(())
}
