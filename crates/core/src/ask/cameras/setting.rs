//! The plan and the cameras on it, as the three questions take them.

use super::Project;
use super::quoting::{load_quote, read_rules, warn_of_densities, warn_of_odd_heights};
use super::system::{Given, Letterhead, load_cables, read_logo};
use crate::WarningKind;
use crate::ask::File;
use crate::ask::asking::{Asking, in_setting, one_at_most};
use crate::ask::options::options;
use crate::cameras::quote::{Catalogue, Fixture, Job, System};
use crate::cameras::touch_up::TouchUp;
use crate::cameras::{Lens, Plan};
use crate::format::{
    CameraList, Length, PlanFormat, PlanOptions, RosMap, Scale, read_area, read_backdrop, read_crop, read_plan_within,
};
use crate::grid::{Cell, MAX_CELLS};
use crate::run::{Error, InputError};

options! {
    /// A plan, how to read it, and the cameras on it.
    pub struct Setting {
        /// For a text grid, a Moving AI map, a ROS map's YAML, a PNG, PGM, BMP or JPEG, a PDF, SVG or DXF, or a project.
        /// An option that is given wins over a project's setting.
        fn new(pub(super) map: File);
        /// The image of a ROS map, which [`File::ros_image`] names.
        ros_image: Option<File> => Input,
        /// Whether to keep the files that [`Answer::project`](crate::ask::Answer::project) needs.
        pub(super) keep_project: bool => Input,
        /// Cone cameras: a CSV with row,col or x,y, and any of name, fov, range, heading, fixed, model, height, tilt
        /// and installed.
        pub(super) cameras: Option<File> => Updated("FILE.csv"),
        /// The field of view, in degrees, of a camera that has none of its own. The default is 90.
        fov: Option<f64> => Number("DEGREES"),
        /// How far such a camera sees, as in `10m` or `40cells`. The default is without end.
        range: Option<Length> => Length,
        /// Watch only the light or '.' cells of this image or text grid.
        area: Option<File> => Grid("MASK"),
        /// Watch the ground within this distance of the building, from its outer walls.
        outdoors: Option<Length> => Length,

        /// Camera models: a CSV or a workbook with name, price, fov, pixels and range, and perhaps vfov.
        pub(super) models: Option<File> => File("FILE.csv") in "Quote",
        /// Zones: a CSV or a workbook with name, kind (watch, ignore, private, mask, no-mount, glass, obstacle, ceiling),
        /// and x1,y1,x2,y2, a polygon, or a room's x,y.
        zones: Option<File> => File("FILE.csv") in "Quote",
        /// The pixels a metre that floor in no zone needs, or a band such as `observe` or `identify`.
        density: Option<String> => Amount("DENSITY") in "Quote",
        /// How high the cameras are, as in `2.8m`. They then see over low obstacles, but not just below themselves.
        mount_height: Option<String> => Length in "Quote",
        /// How high what they must see is. The default is 1.6 m.
        target_height: Option<String> => Length in "Quote",

        /// Where the recorder is, in metres. Each new camera gets a cable to there.
        recorder: Option<String> => Text("X,Y") in "System",
        /// The longest cable that a new camera may have. The default is 90 m.
        max_cable: Option<Length> => Length in "System",
        /// Keep recordings for this many days, at the `mbps` of the models.
        days: Option<f64> => Number("N") in "System",
        /// What is charged beside the cameras: a CSV with name, price and per (job, camera, metre or TB).
        extras: Option<File> => File("FILE.csv") in "System",
        /// The tax on top of the cameras and the extras.
        tax: Option<f64> => Percentage in "System",

        /// Who the report is for.
        client: Option<String> => Text("NAME") in "Report",
        /// Who it is from.
        company: Option<String> => Text("NAME") in "Report",
        /// The quote's number, or its date.
        reference: Option<String> => Text("TEXT") in "Report",
        /// The company's logo: a PNG, a JPEG or an SVG.
        logo: Option<File> => File("IMAGE") in "Report",

        /// Tell an image's walls from its text, furniture and page. A PDF, an SVG or a DXF is always cleaned.
        clean: bool => Switch in "Plan",
        /// The side of a cell or a pixel, in metres.
        scale: Option<f64> => Number("METRES_PER_CELL") in "Plan",
        /// The width of the whole plan or page, as in `12m`.
        width: Option<Length> => Length in "Plan",
        /// The scale that the drawing has on paper, as in `1:100` or `1/4"=1'-0"`.
        paper_scale: Option<String> => Text("RATIO") in "Plan",
        /// A known dimension, between two points in percent of the page, as in `10,20,35,20=4.2m`.
        measure: Option<String> => Text("X1,Y1,X2,Y2=LENGTH") in "Plan",
        /// A DXF's unit, whatever its header says: `mm`, `cm`, `m`, `in` or `ft`.
        unit: Option<String> => Text("UNIT") in "Plan",
        /// The page of a PDF. The default is the first that has a building on it.
        page: Option<usize> => Whole("N") in "Plan",
        /// The layers of a DXF, an SVG or a PDF that hold the walls. The default is those whose names say wall.
        layers: Option<Vec<String>> => Words("A,B") in "Plan",
        /// Keep only this building or storey of a sheet, counted from 1, with the largest first.
        part: Option<usize> => Whole("N") in "Plan",
        /// Read only this box, in percent of the page from its top left, as in `0,0,50,100`.
        crop: Option<String> => Text("X1,Y1,X2,Y2") in "Plan",
        /// Whether coverage is counted with a drawing's doors shut, which is the default, or open.
        doors: Option<Doors> => Choice(&["shut", "open"]) in "Plan",
        /// The side of a cleaned plan's cells. The default is 5 cm, or more on a very large page.
        cell: Option<Length> => Length in "Plan",
        /// Draw pictures over this image of the whole page, as for a plan that was touched up.
        backdrop: Option<File> => File("IMAGE") in "Plan",
        /// In an image, floor is lighter than this grey. The default is 205.
        threshold: Option<u8> => Whole("GREY") in "Plan",
        /// Keep the light regions that touch an image's border.
        keep_outside: bool => Switch in "Plan",
        /// Keep only the building that holds this pixel, counted from 0.
        inside: Option<Cell> => Cell in "Plan",
        /// Erase an image's strokes that are thinner than this: labels, door swings, furniture.
        min_wall: Option<Length> => Length in "Plan",
    }
}

/// How the doors stand while coverage is counted. Privacy is always judged with them open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Doors {
    /// They block sight.
    Shut,
    /// They do not.
    Open,
}

/// A setting once its files are read.
#[derive(Clone, Debug)]
pub(super) struct Loaded {
    /// That of the plan's file.
    pub name: String,
    pub plan: Plan,
    /// The rules that cameras are judged by.
    pub job: Job,
    pub catalogue: Catalogue,
    pub system: System,
    pub letterhead: Letterhead,
    /// For cameras that have none of their own.
    pub lens: Lens,
    pub cameras: Vec<Fixture>,
    /// Whether there are more rules than those of sight.
    pub is_quote: bool,
    /// Whether each camera says if it is installed. In a plain list, all are.
    pub knows_what_is_installed: bool,
    /// Whether the plan is of a real place, and not a contest's grid.
    is_real: bool,
    has_own_target: bool,
    /// If it is to be kept.
    pub project: Option<Project>,
}

/// What the listed cameras are wanted for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// Each then needs a heading.
    Show,
    Aim,
    /// They are then installed, unless their list says otherwise.
    Place,
}

impl Setting {
    /// Whether the plan or any setting is one that only cone cameras have a use for.
    pub(super) fn is_for_cones(&self) -> bool {
        let is_text = PlanFormat::of(&self.map.bytes) == PlanFormat::Text;
        self.has_own_lens()
            || self.is_for_a_quote()
            || self.area.is_some()
            || self.outdoors.is_some()
            || self.backdrop.is_some()
            || self.options() != Ok(PlanOptions::new())
            || !is_text
    }

    fn is_for_a_quote(&self) -> bool {
        let has_height = self.mount_height.is_some() || self.target_height.is_some();
        self.models.is_some() || self.zones.is_some() || self.density.is_some() || has_height || self.recorder.is_some()
    }

    pub(super) fn has_own_lens(&self) -> bool {
        self.fov.is_some() || self.range.is_some()
    }

    fn options(&self) -> Result<PlanOptions, InputError> {
        one_at_most(("keep_outside", self.keep_outside), ("inside", self.inside.is_some()))?;
        one_at_most(("keep_outside", self.keep_outside), ("outdoors", self.outdoors.is_some()))?;
        one_at_most(("area", self.area.is_some()), ("outdoors", self.outdoors.is_some()))?;
        one_at_most(("part", self.part.is_some()), ("inside", self.inside.is_some()))?;
        Ok(PlanOptions {
            scale: self.given_scale()?,
            threshold: self.threshold,
            keep_outside: self.keep_outside,
            inside: self.inside,
            min_wall: self.min_wall,
            clean: self.clean,
            cell: self.cell,
            page: self.page,
            layers: self.layers.clone(),
            part: self.part,
            crop: self.crop.as_deref().map(read_crop).transpose().map_err(in_setting("crop"))?,
            touch_ups: Vec::new(),
        })
    }

    fn given_scale(&self) -> Result<Option<Scale>, InputError> {
        if self.unit.is_some() && PlanFormat::of(&self.map.bytes) != PlanFormat::Dxf {
            return Err(InputError::new("only a DXF has a unit to override", "give `scale` instead of `unit`"));
        }
        let ways = [
            ("scale", self.scale.map(|metres| Ok(Scale::PerUnit(metres)))),
            ("width", self.width.map(|width| Ok(Scale::Width(width)))),
            ("paper_scale", self.paper_scale.as_deref().map(Scale::of_paper)),
            ("measure", self.measure.as_deref().map(Scale::of_measure)),
            ("unit", self.unit.as_deref().map(Scale::of_unit)),
        ];
        let mut given = ways.into_iter().filter_map(|(name, scale)| Some((name, scale?)));
        let Some((name, scale)) = given.next() else { return Ok(None) };
        if let Some((other, _)) = given.next() {
            one_at_most((name, true), (other, true))?;
        }
        scale.map(Some).map_err(in_setting(name))
    }

    /// It takes the files that the plan is read from.
    fn read_plan(&mut self, touch_ups: &[TouchUp], asking: &Asking) -> Result<Plan, Error> {
        let options = self.options()?;
        let map = File { name: self.map.name.clone(), bytes: std::mem::take(&mut self.map.bytes) };
        let is_a_part = options.part.is_some() || options.crop.is_some() || options.inside.is_some();
        let whole = if is_a_part && self.outdoors.is_some() { read_whole_sheet(&map, &options, asking)? } else { None };
        let read = match PlanFormat::of(&map.bytes) {
            PlanFormat::Ros => read_ros(asking, &map, self.ros_image.take(), &options)?,
            _ => {
                let options = PlanOptions { touch_ups: touch_ups.to_vec(), ..options };
                asking.read_picture(map, |bytes| read_plan_within(bytes, &options, asking.run))?
            }
        };
        let read = if self.doors == Some(Doors::Open) { read.with_doors_open() } else { read };
        let mut plan = read.touched_up(touch_ups);
        if let Some(area) = self.area.take() {
            plan = asking.read_picture(area, |bytes| read_area(bytes, plan))?;
        }
        plan = self.lay_over_backdrop(plan, asking)?;
        if let Some(distance) = self.outdoors {
            let cells = distance.in_cells(&plan).map_err(in_setting("outdoors"))?;
            let widened = (plan.rows() as f64 + 2.0 * cells) * (plan.cols() as f64 + 2.0 * cells);
            asking.afford(widened.min(MAX_CELLS as f64) as usize * 8)?;
            plan = plan.outdoors(cells, whole.as_ref()).map_err(in_setting("outdoors"))?;
        }
        Ok(plan)
    }

    fn lay_over_backdrop(&mut self, plan: Plan, asking: &Asking) -> Result<Plan, Error> {
        match self.backdrop.take() {
            Some(backdrop) => asking.read_picture(backdrop, |bytes| read_backdrop(bytes, plan)),
            None => Ok(plan),
        }
    }

    /// What is drawn in the `project` stands in for the lists that are not given.
    pub(super) fn load(self, project: Project, asking: &Asking, purpose: Purpose) -> Result<Loaded, Error> {
        let names = project.row_names(purpose);
        self.read_all(project, asking, purpose).map_err(|error| names.blamed(error))
    }

    fn read_all(mut self, mut project: Project, asking: &Asking, purpose: Purpose) -> Result<Loaded, Error> {
        let rules = read_rules(&self.density, &self.mount_height, &self.target_height)?;
        let is_quote = self.is_for_a_quote() || project.is_for_a_quote();
        let name = self.map.name.clone();
        let format = PlanFormat::of(&self.map.bytes);
        let plan = match project.plan.take() {
            Some(plan) => self.lay_over_backdrop(plan, asking)?,
            None => self.read_plan(&project.touch_ups, asking)?,
        };
        let zones_to_keep = self.zones.clone().filter(|_| self.keep_project);
        let zones = self.zones.or_else(|| project.zones_file(&plan));
        let range = self.range.map(|range| range.in_cells(&plan)).transpose().map_err(in_setting("range"))?;
        let lens = Lens::new(self.fov.unwrap_or(Lens::default().fov()), range)?;
        let is_real = format != PlanFormat::Text || plan.scale().is_some();
        let cells = plan.rows() * plan.cols();
        // What a search will need is not known yet, so only a stop of `show` can name a limit that is enough.
        match purpose == Purpose::Show {
            true => asking.run.require(Job::BYTES_A_CELL_TO_SHOW * cells)?,
            false => asking.afford(Job::BYTES_A_CELL * cells)?,
        }
        let (mut job, mut catalogue) = match is_quote {
            true => load_quote(asking, &plan, rules, self.models, zones)?,
            false => (Job::plain(&plan), Catalogue::default()),
        };
        if let Some(file) = zones_to_keep {
            project.take_zones(&file, &job, &plan)?;
        }
        let has_own_list = self.cameras.is_some();
        let installed = if has_own_list { Vec::new() } else { project.which_are_installed(purpose) };
        let cameras = self.cameras.or_else(|| project.cameras_file(&job.plan, purpose));
        let recorder = self.recorder.or_else(|| project.recorder_in_metres(&plan));
        job.cables = load_cables(&plan, recorder.as_deref(), self.max_cable)?;
        let given = Given { extras: self.extras, days: self.days, tax: self.tax, has_recorder: job.cables.is_some() };
        let system = given.load(&mut catalogue, asking)?;
        let logo = self.logo.as_ref().map(read_logo).transpose()?;
        let letterhead = Letterhead { company: self.company, client: self.client, reference: self.reference, logo };
        let has_own_target = self.target_height.is_some();
        let mut loaded = Loaded {
            name,
            plan,
            job,
            catalogue,
            system,
            letterhead,
            lens,
            cameras: Vec::new(),
            is_quote,
            knows_what_is_installed: is_quote || !has_own_list,
            is_real,
            has_own_target,
            project: self.keep_project.then_some(project),
        };
        if let Some(file) = cameras {
            loaded.cameras = asking.read(file, |bytes| loaded.camera_list(purpose).read(bytes))?;
        }
        for (fixture, is_installed) in loaded.cameras.iter_mut().zip(installed) {
            fixture.is_installed = is_installed;
        }
        Ok(loaded)
    }
}

/// The sheet with all of its buildings, for the sake of those that stand round the chosen one.
fn read_whole_sheet(map: &File, options: &PlanOptions, asking: &Asking) -> Result<Option<Plan>, Error> {
    let options = PlanOptions { part: None, crop: None, inside: None, ..options.clone() };
    match read_plan_within(&map.bytes, &options, asking.run) {
        Ok(parsed) => Ok(Some(parsed.into_value())),
        // The reading of the part tells what is wrong with the file.
        Err(Error::Input(_)) => Ok(None),
        Err(other) => Err(other),
    }
}

fn read_ros(asking: &Asking, yaml: &File, image: Option<File>, options: &PlanOptions) -> Result<Plan, Error> {
    if *options != PlanOptions::new().clean(options.clean) {
        let remedy = "edit the YAML, or give its image as the plan";
        return Err(InputError::new("a ROS map has its own scale and thresholds", remedy).into());
    }
    let map = RosMap::read(&yaml.bytes).map_err(|error| yaml.blamed(error.into()))?;
    let image = image.ok_or_else(|| yaml.refusal("the map's image is missing", "give it as `ros_image`"))?;
    asking.read_picture(
        image,
        |bytes| if options.clean { map.enclosed_plan(bytes, asking.run) } else { Ok(map.plan(bytes)?) },
    )
}

impl Loaded {
    pub fn camera_list(&self, purpose: Purpose) -> CameraList<'_> {
        CameraList {
            plan: &self.job.plan,
            catalogue: self.is_quote.then_some(&self.catalogue),
            lens: self.lens,
            needs_models: self.job.needs_density(),
            needs_headings: purpose == Purpose::Show,
            are_installed: purpose == Purpose::Place,
        }
    }

    /// Warns of figures that no real job has. `new_lens` is that of any cameras still to be placed.
    pub fn warn_of_odd_figures(&self, asking: &Asking, new_lens: Option<Lens>) {
        warn_of_odd_heights(&self.job, &self.cameras, self.has_own_target, asking);
        warn_of_densities(&self.job, &self.catalogue, asking);
        let ranges = || self.cameras.iter().map(|fixture| fixture.camera.lens()).chain(new_lens).map(Lens::range);
        if self.is_real && ranges().any(|range| range.is_none()) {
            asking.warn(WarningKind::Value, "cameras with no range are taken to see without end; give `range`");
        }
        if ranges().flatten().any(|cells| cells < 1.0) {
            asking.warn(
                WarningKind::Value,
                "cameras with a range of under one cell see only where they stand; check its unit and its separators",
            );
        }
    }
}
