//! A survey's JSON keys.

use serde::Serialize;

use super::building::{self, BuildingKeys};
use super::{Survey, zones};
use crate::ask::cameras::measures::percent;
use crate::ask::cameras::place::Changes;
use crate::cameras::Plan;
use crate::cameras::quote::Price;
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
    pub bound: Bound,
    pub proof: &'static str,
    pub added: usize,
    pub sites: usize,
    pub spacing_cells: Option<f64>,
    pub headings: usize,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(untagged)]
pub(in crate::ask::cameras) enum Bound {
    /// Of cells, or of cameras.
    Count(usize),
    Price(Price),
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
    #[serde(flatten)]
    building: Option<BuildingKeys<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    price: Option<Price>,
    #[serde(skip_serializing_if = "Option::is_none")]
    total: Option<Price>,
    #[serde(skip_serializing_if = "Option::is_none")]
    watts: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    terabytes: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    changes: &'a Option<Changes>,
    cameras: Vec<CameraKeys<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    zones: Option<Vec<ZoneKeys<'a>>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    steps: Vec<StepKeys<'a>>,
    blind_areas: Vec<AreaKeys>,
}

#[derive(Serialize)]
struct ZoneKeys<'a> {
    name: &'a str,
    kind: &'static str,
    met: bool,
    met_percent: f64,
    cameras: Vec<&'a str>,
}

#[derive(Serialize)]
struct StepKeys<'a> {
    camera: &'a str,
    adds: usize,
    seen: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    price: Option<Price>,
}

#[derive(Serialize)]
struct Metric {
    scale: f64,
    floor_m2: f64,
    blind_m2: f64,
}

#[derive(Serialize)]
pub(super) struct Position {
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
    /// Absent if there are no models, and null if it is of none.
    #[serde(skip_serializing_if = "Option::is_none")]
    model: Option<Option<&'a str>>,
    #[serde(flatten)]
    position: Position,
    heading: Option<f64>,
    fov: f64,
    range_cells: Option<f64>,
    /// Absent if the plan has no scale, and null if the range has no end.
    #[serde(skip_serializing_if = "Option::is_none")]
    range_m: Option<Option<f64>>,
    #[serde(flatten)]
    mounting: Option<MountingKeys>,
    fixed: bool,
    installed: bool,
    sees: usize,
    sees_alone: usize,
}

/// Those of a quote. Each is null if the camera has none.
#[derive(Serialize)]
struct MountingKeys {
    height_m: Option<f64>,
    tilt: Option<f64>,
    vfov: Option<f64>,
    sideways: bool,
    cable_m: Option<u64>,
}

#[derive(Serialize)]
struct AreaKeys {
    cells: usize,
    #[serde(flatten)]
    middle: Position,
}

/// Hides the noise of floating point.
pub(super) fn tidy(number: f64) -> f64 {
    (number * 1e9).round() / 1e9 + 0.0
}

pub(super) fn position(plan: &Plan, cell: Cell) -> Position {
    let (x, y) = plan.position(cell).map(|(x, y)| (tidy(x), tidy(y))).unzip();
    Position { row: cell.row(), col: cell.col(), x, y }
}

fn camera(survey: &Survey, number: usize) -> CameraKeys<'_> {
    let plan = &survey.plan;
    let view = &survey.coverage().views()[number];
    let camera = view.camera();
    let range = camera.lens().range();
    let fixture = &survey.assessment.fixtures[number];
    let mounting = || {
        let pose = survey.job.pose_of(fixture);
        MountingKeys {
            height_m: pose.height,
            tilt: pose.tilt(),
            vfov: pose.optics.vfov,
            sideways: fixture.is_sideways,
            cable_m: survey.bill.cables[number],
        }
    };
    CameraKeys {
        name: camera.name(),
        model: survey.has_models().then(|| survey.model_of(number).map(|model| model.name.as_str())),
        position: position(plan, camera.cell()),
        heading: camera.heading(),
        fov: camera.lens().fov(),
        range_cells: range.map(tidy),
        range_m: plan.scale().map(|scale| range.map(|cells| tidy(cells * scale))),
        mounting: survey.is_quote.then(mounting),
        fixed: camera.is_fixed(),
        installed: survey.is_installed(number),
        sees: view.sees(),
        sees_alone: view.sees_alone(),
    }
}

pub(super) fn of(survey: &Survey) -> impl Serialize {
    let Survey { plan, findings, .. } = survey;
    let coverage = survey.coverage();
    let floor = coverage.floor();
    let blind = coverage.blind();
    let unreachable = coverage.unreachable();
    let metric = plan.scale().map(|scale| Metric {
        scale,
        floor_m2: tidy(floor as f64 * scale * scale),
        blind_m2: tidy(blind as f64 * scale * scale),
    });
    let mut zones = Vec::new();
    for (zone, verdict) in survey.zones() {
        let cameras = verdict.cameras.iter().map(|&camera| survey.name_of(camera)).collect();
        let (met, all) = zones::share(verdict);
        let met_percent = tidy(percent(met, all));
        zones.push(ZoneKeys { name: &zone.name, kind: zone.kind.name(), met: verdict.is_met, met_percent, cameras });
    }
    let mut steps = Vec::new();
    for (step, price) in survey.priced_steps() {
        steps.push(StepKeys { camera: survey.name_of(step.camera), adds: step.adds, seen: step.covered, price });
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
        building: building::keys(plan),
        price: survey.price(),
        total: survey.price().map(|_| survey.bill.total),
        watts: survey.bill.watts.map(tidy),
        terabytes: survey.bill.terabytes.map(tidy),
        changes: &findings.changes,
        cameras: (0..coverage.views().len()).map(|number| camera(survey, number)).collect(),
        zones: survey.is_quote.then_some(zones),
        steps,
        blind_areas,
    }
}
