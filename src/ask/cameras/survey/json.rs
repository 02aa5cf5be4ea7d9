//! A survey's JSON keys.

use serde::Serialize;

use super::Survey;
use crate::ask::cameras::measures::percent;
use crate::cameras::{Plan, View};
use crate::grid::Cell;

/// The keys that one question adds.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub(in crate::ask::cameras) enum Keys {
    Aiming(AimingKeys),
    Placing(PlacingKeys),
}

#[derive(Clone, Debug, Serialize)]
pub(in crate::ask::cameras) struct AimingKeys {
    pub objective: &'static str,
    pub bound: usize,
    pub proof: &'static str,
    pub headings: usize,
    #[serde(flatten)]
    pub gain: Option<Gain>,
}

#[derive(Clone, Debug, Serialize)]
pub(in crate::ask::cameras) struct Gain {
    pub blind_before: usize,
    pub gain: i64,
}

#[derive(Clone, Debug, Serialize)]
pub(in crate::ask::cameras) struct PlacingKeys {
    pub objective: &'static str,
    pub bound: usize,
    pub proof: &'static str,
    pub added: usize,
    pub sites: usize,
    pub spacing_cells: Option<f64>,
    pub headings: usize,
}

#[derive(Serialize)]
struct SurveyKeys<'a> {
    #[serde(flatten)]
    findings: &'a Option<Keys>,
    floor: usize,
    blind: usize,
    unreachable: usize,
    coverage_percent: f64,
    reachable_percent: f64,
    #[serde(flatten)]
    metric: Option<Metric>,
    cameras: Vec<CameraKeys<'a>>,
    blind_areas: Vec<AreaKeys>,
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
struct CameraKeys<'a> {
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
struct AreaKeys {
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

fn camera<'a>(plan: &Plan, view: &'a View, installed: bool) -> CameraKeys<'a> {
    let camera = view.camera();
    let range = camera.lens().range();
    CameraKeys {
        name: camera.name(),
        position: position(plan, camera.cell()),
        heading: camera.heading(),
        fov: camera.lens().fov(),
        range_cells: range.map(tidy),
        range_m: plan.scale().map(|scale| range.map(|cells| tidy(cells * scale))),
        fixed: camera.is_fixed(),
        installed,
        sees: view.sees(),
        sees_alone: view.sees_alone(),
    }
}

pub(super) fn of(survey: &Survey) -> impl Serialize {
    let Survey { plan, coverage, installed, findings } = survey;
    let floor = coverage.floor();
    let blind = coverage.blind();
    let unreachable = coverage.unreachable();
    let metric = plan.scale().map(|scale| Metric {
        scale,
        floor_m2: tidy(floor as f64 * scale * scale),
        blind_m2: tidy(blind as f64 * scale * scale),
    });
    let mut cameras = Vec::new();
    for (index, view) in coverage.views().iter().enumerate() {
        cameras.push(camera(plan, view, index < *installed));
    }
    let mut blind_areas = Vec::new();
    for area in survey.largest_blind_areas() {
        blind_areas.push(AreaKeys { cells: area.cells(), middle: position(plan, area.middle()) });
    }
    SurveyKeys {
        findings: &findings.keys,
        floor,
        blind,
        unreachable,
        coverage_percent: tidy(percent(floor - blind, floor)),
        reachable_percent: tidy(percent(floor - blind, floor - unreachable)),
        metric,
        cameras,
        blind_areas,
    }
}
