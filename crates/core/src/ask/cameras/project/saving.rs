//! A question's lists and its answer's cameras, as a project has them.

use super::marks::{middle_of, position_of};
use super::{Camera, Project, Row, Zone};
use crate::ask::File;
use crate::cameras::quote::{Catalogue, Fixture, Job, Kind, Model, Projection};
use crate::cameras::{Lens, Plan};
use crate::format::{Outline, PlanFormat, read_zone_rows};
use crate::grid::{Bounds, Cell};
use crate::run::InputError;

/// To a nanometre, which hides the noise of a length that has been in cells.
fn metres(length: f64) -> String {
    format!("{}m", (length * 1e9).round() / 1e9)
}

fn range_of(cells: Option<f64>, plan: &Plan) -> String {
    match (cells, plan.scale()) {
        (None, _) => "unlimited".to_owned(),
        (Some(cells), Some(scale)) => metres(cells * scale),
        (Some(cells), None) => format!("{cells}cells"),
    }
}

fn filled(fields: impl IntoIterator<Item = (&'static str, Option<String>)>) -> impl Iterator<Item = (String, String)> {
    fields.into_iter().filter_map(|(heading, text)| Some((heading.to_owned(), text?)))
}

/// The row that reads back to `model`, whatever units and separators its own file had.
fn model_row(model: &Model, catalogue: &Catalogue, plan: &Plan) -> Row {
    let optics = model.optics;
    let zoom = |least: Option<f64>, most: f64| least.map_or(most.to_string(), |least| format!("{least}-{most}"));
    let pixels = match model.aspect {
        Some(aspect) => format!("{}x{}", optics.pixels, (aspect * f64::from(optics.pixels)).round()),
        None => optics.pixels.to_string(),
    };
    let projection = match optics.projection {
        Projection::Rectilinear => Some("rectilinear"),
        Projection::Fisheye => Some("fisheye"),
        Projection::Equidistant => (optics.lens.fov() > 180.0).then_some("equidistant"),
        Projection::Ring => None,
    };
    let vfov = optics.vfov.filter(|_| model.aspect.is_none() && optics.projection != Projection::Fisheye);
    let fields = [
        ("name", Some(model.name.clone())),
        ("price", Some(catalogue.currency.show(model.price).replace(',', ""))),
        ("fov", Some(zoom(model.narrowest.map(|(fov, _)| fov), optics.lens.fov()))),
        ("vfov", vfov.map(|most| zoom(model.narrowest.and_then(|(_, least)| least), most))),
        ("pixels", Some(pixels)),
        ("range", Some(range_of(optics.lens.range(), plan))),
        ("projection", projection.map(str::to_owned)),
        ("corridor", model.may_lie_sideways.then(|| "yes".to_owned())),
        ("watts", model.watts.map(|watts| watts.to_string())),
        ("mbps", model.mbps.map(|mbps| mbps.to_string())),
    ];
    model.extras.iter().cloned().chain(filled(fields)).collect()
}

/// What it has from its model, its place or the question's `usual` lens is left out, so that it follows them when they change.
fn camera_of(fixture: &Fixture, is_installed: bool, usual: Lens, job: &Job) -> Camera {
    let plan = &job.plan;
    let camera = &fixture.camera;
    let lens = camera.lens();
    let usual = fixture.model.as_ref().map_or(usual, |model| model.optics.lens);
    let has_own_range = range_of(usual.range(), plan) != range_of(lens.range(), plan);
    let own_height = fixture.height.filter(|&height| Some(height) != job.ceiling_at(camera.cell()).or(job.mount));
    let yes = || "yes".to_owned();
    let fields = [
        ("fov", (usual.fov() != lens.fov()).then(|| lens.fov().to_string())),
        ("range", has_own_range.then(|| range_of(lens.range(), plan))),
        ("height", own_height.map(metres)),
        ("tilt", fixture.tilt.map(|tilt| tilt.to_string())),
        ("sideways", fixture.is_sideways.then(yes)),
        ("fixed", camera.is_fixed().then(yes)),
    ];
    let extras = fixture.extras.iter().filter(|(heading, text)| heading != "price" && !text.is_empty());
    Camera {
        name: camera.name().to_owned(),
        model: fixture.model.as_ref().map_or(String::new(), |model| model.name.clone()),
        at: middle_of(camera.cell(), plan),
        heading: camera.heading().unwrap_or(0.0),
        installed: is_installed,
        columns: extras.cloned().chain(filled(fields)).collect(),
    }
}

/// As JSON.
pub(in crate::ask::cameras) fn cameras_so_far(fixtures: &[Fixture], job: &Job) -> String {
    let mut cameras = Vec::new();
    for fixture in fixtures {
        let mut camera = camera_of(fixture, fixture.is_installed, fixture.camera.lens(), job);
        camera.columns.insert("fov".to_owned(), fixture.camera.lens().fov().to_string());
        cameras.push(camera);
    }
    serde_json::to_string(&cameras).expect("cameras are plain data")
}

impl Project {
    /// Takes in the zones of a `file`, which `job` has read for `plan`.
    pub(in crate::ask::cameras) fn take_zones(
        &mut self,
        file: &File,
        job: &Job,
        plan: &Plan,
    ) -> Result<(), InputError> {
        let corner =
            |cell: Cell, beyond: f64| position_of([cell.col() as f64 + beyond, cell.row() as f64 + beyond], plan);
        self.zones.clear();
        for ((outline, [density, views, facing, max_angle]), read) in
            read_zone_rows(&file.bytes, plan)?.into_iter().zip(&job.zones)
        {
            let mut zone = Zone {
                name: read.name.clone(),
                kind: read.kind.name().to_owned(),
                required: matches!(read.kind, Kind::Watch(need) if need.is_required),
                density,
                views,
                facing,
                max_angle,
                ..Zone::default()
            };
            if let Kind::Obstacle(height) | Kind::Ceiling(height) = read.kind
                && height.is_finite()
            {
                zone.height = metres(height);
            }
            match outline {
                Outline::Room(cell) => zone.room = Some(middle_of(cell, plan)),
                Outline::Rectangle(Bounds { corner: first, rows, cols }) => {
                    let last = Cell::new(first.row() + rows - 1, first.col() + cols - 1);
                    zone.corners = Some([corner(first, 0.0), corner(last, 1.0)]);
                }
                Outline::Polygon(points) => {
                    let position = |[row, col]: [f64; 2]| position_of([col + 0.5, row + 0.5], plan);
                    zone.points = Some(points.into_iter().map(position).collect());
                }
            }
            self.zones.push(zone);
        }
        Ok(())
    }

    /// The project of an answer, in which no list is a file any more. Each camera comes with whether it is installed.
    pub(in crate::ask::cameras) fn answered<'a>(
        mut self,
        cameras: impl Iterator<Item = (&'a Fixture, bool)>,
        lens: Lens,
        job: &Job,
        catalogue: &Catalogue,
    ) -> Self {
        let plan = &job.plan;
        if self.settings.remove("models").is_some() {
            self.models = catalogue.models.iter().map(|model| model_row(model, catalogue, plan)).collect();
        }
        if self.settings.remove("recorder").is_some() {
            self.recorder = job.cables.as_ref().map(|cables| middle_of(cables.recorder, plan));
        }
        for key in ["zones", "cameras", "revise", "keep_project"] {
            self.settings.remove(key);
        }
        self.cameras = cameras.map(|(fixture, is_installed)| camera_of(fixture, is_installed, lens, job)).collect();
        self.source.format = format!("{:?}", PlanFormat::of(&self.source.map.bytes)).to_lowercase();
        // A file is named without the folders of the machine that it was on.
        for file in [&mut self.source.map].into_iter().chain(&mut self.source.ros_image) {
            file.name = without_folders(&file.name);
        }
        for value in self.settings.values_mut().chain(self.source.settings.values_mut()) {
            if let Some(name) = value.get("name").and_then(|name| name.as_str()).map(without_folders) {
                value["name"] = name.into();
            }
        }
        self
    }
}

fn without_folders(path: &str) -> String {
    path.rsplit(['/', '\\']).next().unwrap_or(path).to_owned()
}
