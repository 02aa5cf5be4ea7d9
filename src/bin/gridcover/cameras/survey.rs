//! The report on cone cameras that `show`, `aim` and `place` all give.

use std::io::{self, Write};

use gridcover::cameras::{BlindArea, Camera, Coverage, Plan, View};
use gridcover::draw::Scene;
use gridcover::format::{printable, write_cameras};
use gridcover::grid::Cell;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::setting::Loaded;
use crate::failure::Ended;
use crate::report::{Status, counted};
use crate::session::{Answer, NO_PLAIN_MAP, Session};

const BLIND_AREAS_LISTED: usize = 5;

pub struct Survey<'a, T> {
    pub status: Status,
    pub loaded: &'a Loaded,
    pub coverage: &'a Coverage,
    /// The command's own JSON keys, and its own lines of text.
    pub findings: T,
    pub verdict: Vec<String>,
}

#[derive(Serialize)]
struct Json<'a, T> {
    #[serde(flatten)]
    findings: &'a T,
    floor: usize,
    blind: usize,
    unreachable: usize,
    coverage_percent: f64,
    reachable_percent: f64,
    #[serde(flatten)]
    metric: Option<Metric>,
    cameras: Vec<CameraJson<'a>>,
    blind_areas: Vec<AreaJson>,
}

#[derive(Serialize)]
struct Metric {
    scale: f64,
    floor_m2: f64,
    blind_m2: f64,
}

#[derive(Serialize)]
struct Position {
    row: usize,
    col: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    x: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    y: Option<f64>,
}

#[derive(Serialize)]
struct CameraJson<'a> {
    name: &'a str,
    #[serde(flatten)]
    position: Position,
    heading: Option<f64>,
    fov: f64,
    range_cells: Option<f64>,
    /// Absent if the plan has no scale, and null if the range has no end.
    #[serde(skip_serializing_if = "Option::is_none")]
    range_m: Option<Option<f64>>,
    fixed: bool,
    installed: bool,
    sees: usize,
    sees_alone: usize,
}

#[derive(Serialize)]
struct AreaJson {
    cells: usize,
    #[serde(flatten)]
    middle: Position,
}

/// Hides the noise of floating point.
fn tidy(number: f64) -> f64 {
    (number * 1e9).round() / 1e9 + 0.0
}

fn position(plan: &Plan, cell: Cell) -> Position {
    let (x, y) = plan.position(cell).map(|(x, y)| (tidy(x), tidy(y))).unzip();
    Position { row: cell.row(), col: cell.col(), x, y }
}

fn percent(part: usize, whole: usize) -> f64 {
    if whole == 0 { 100.0 } else { 100.0 * part as f64 / whole as f64 }
}

/// Rounded down, so that 100% always means all.
pub fn shown_percent(part: usize, whole: usize) -> String {
    format!("{:.2}%", (percent(part, whole) * 100.0 + 1e-9).floor() / 100.0)
}

/// Square metres if the plan has a scale, and cells if not.
pub fn area(plan: &Plan, cells: usize) -> String {
    plan.scale().map_or_else(|| counted(cells, "cell"), |scale| format!("{:.2} m²", cells as f64 * scale * scale))
}

pub fn length(plan: &Plan, cells: f64) -> String {
    let short = |number: f64| (number * 1000.0).round() / 1000.0;
    plan.scale().map_or_else(|| counted(short(cells), "cell"), |scale| format!("{} m", short(cells * scale)))
}

impl<T: Serialize> Survey<'_, T> {
    pub fn report(&self, session: &Session) -> Ended {
        let (plan, coverage) = (&self.loaded.plan, self.coverage);
        if let Some(output) = &self.loaded.output {
            let cameras: Vec<Camera> = coverage.views().iter().map(|view| view.camera().clone()).collect();
            session.save(output, write_cameras(&cameras, plan).as_bytes());
        }
        let mut areas = if coverage.views().is_empty() { Vec::new() } else { coverage.blind_areas() };
        areas.truncate(BLIND_AREAS_LISTED);
        let (floor, seen) = (coverage.floor(), coverage.floor() - coverage.blind());
        let title = match coverage.views().len() {
            0 => format!("The plan as it was read: {} of floor", area(plan, floor)),
            1 => format!("1 camera sees {} of {} of floor", shown_percent(seen, floor), area(plan, floor)),
            cameras => {
                format!("{cameras} cameras see {} of {} of floor", shown_percent(seen, floor), area(plan, floor))
            }
        };
        session.answer(Answer {
            status: self.status,
            json: self.json(&areas),
            title: &title,
            scene: &|| Scene::of_coverage(plan, coverage),
            plain_map: NO_PLAIN_MAP,
            text: &|out| self.write(&areas, out),
        })
    }

    fn json(&self, areas: &[BlindArea]) -> Json<'_, T> {
        let (plan, coverage) = (&self.loaded.plan, self.coverage);
        let (floor, blind, unreachable) = (coverage.floor(), coverage.blind(), coverage.unreachable());
        let camera = |index: usize| {
            let view = &coverage.views()[index];
            let (camera, range) = (view.camera(), view.camera().lens().range());
            CameraJson {
                name: camera.name(),
                position: position(plan, camera.cell()),
                heading: camera.heading(),
                fov: camera.lens().fov(),
                range_cells: range.map(tidy),
                range_m: plan.scale().map(|scale| range.map(|cells| tidy(cells * scale))),
                fixed: camera.is_fixed(),
                installed: index < self.loaded.cameras.len(),
                sees: view.sees(),
                sees_alone: view.sees_alone(),
            }
        };
        Json {
            findings: &self.findings,
            floor,
            blind,
            unreachable,
            coverage_percent: tidy(percent(floor - blind, floor)),
            reachable_percent: tidy(percent(floor - blind, floor - unreachable)),
            metric: plan.scale().map(|scale| Metric {
                scale,
                floor_m2: tidy(floor as f64 * scale * scale),
                blind_m2: tidy(blind as f64 * scale * scale),
            }),
            cameras: (0..coverage.views().len()).map(camera).collect(),
            blind_areas: areas
                .iter()
                .map(|area| AreaJson { cells: area.cells(), middle: position(plan, area.middle()) })
                .collect(),
        }
    }

    fn write(&self, areas: &[BlindArea], out: &mut dyn Write) -> io::Result<()> {
        let (plan, coverage) = (&self.loaded.plan, self.coverage);
        let both = |cells: usize| {
            if plan.scale().is_some() {
                format!("{} ({})", area(plan, cells), counted(cells, "cell"))
            } else {
                area(plan, cells)
            }
        };
        let (floor, blind, unreachable) = (coverage.floor(), coverage.blind(), coverage.unreachable());
        writeln!(
            out,
            "Floor: {}, on a plan of {} and {}",
            both(floor),
            counted(plan.rows(), "row"),
            counted(plan.cols(), "column")
        )?;
        if !coverage.views().is_empty() || !self.verdict.is_empty() {
            let shares = [floor, floor - unreachable].map(|whole| shown_percent(floor - blind, whole));
            writeln!(
                out,
                "Seen:  {}: {} of the floor, {} of what can be seen",
                both(floor - blind),
                shares[0],
                shares[1]
            )?;
            writeln!(out, "Blind: {}, of which {} out of every camera's reach", both(blind), area(plan, unreachable))?;
        }
        self.verdict.iter().try_for_each(|line| writeln!(out, "{line}"))?;

        let place = |cell: Cell| {
            let metres = plan.position(cell).into_iter().flat_map(|(x, y)| [format!("{x:.2}"), format!("{y:.2}")]);
            [cell.row().to_string(), cell.col().to_string()].into_iter().chain(metres).collect::<Vec<_>>()
        };
        let place_headings = &["row", "col", "x (m)", "y (m)"][..if plan.scale().is_some() { 4 } else { 2 }];
        let camera = |view: &View| {
            let (camera, lens) = (view.camera(), view.camera().lens());
            let heading =
                format!("{}°{}", camera.heading().unwrap_or(0.0) as f32, if camera.is_fixed() { " fixed" } else { "" });
            let range = lens.range().map_or("unlimited".to_owned(), |cells| length(plan, cells));
            let figures = vec![
                heading,
                format!("{}°", lens.fov()),
                range,
                area(plan, view.sees()),
                area(plan, view.sees_alone()),
            ];
            [vec![printable(camera.name())], place(camera.cell()), figures].concat()
        };
        let headings = [&["camera"], place_headings, &["heading", "fov", "range", "sees", "only it sees"]].concat();
        write_table(&headings, coverage.views().iter().map(camera).collect(), out)?;
        let blind_area = |blind: &BlindArea| [vec![area(plan, blind.cells())], place(blind.middle())].concat();
        write_table(&[&["largest blind areas"], place_headings].concat(), areas.iter().map(blind_area).collect(), out)
    }
}

/// The first column is set to the left, and the others to the right.
fn write_table(headings: &[&str], mut rows: Vec<Vec<String>>, out: &mut dyn Write) -> io::Result<()> {
    if rows.is_empty() {
        return Ok(());
    }
    rows.insert(0, headings.iter().map(|&heading| heading.to_owned()).collect());
    let widths: Vec<usize> = (0..headings.len())
        .map(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0).min(40))
        .collect();
    writeln!(out)?;
    for row in &rows {
        let padding = |column: usize| " ".repeat(widths[column].saturating_sub(row[column].width()));
        let rest: String = (1..row.len()).map(|column| format!("  {}{}", padding(column), row[column])).collect();
        writeln!(out, "{}{}{rest}", row[0], padding(0))?;
    }
    Ok(())
}
