//! The plan and the cameras on it, as the three commands take them.

use std::path::{Path, PathBuf};

use gridcover::cameras::{Camera, Lens, Plan};
use gridcover::format::{Length, Parsed, PlanFormat, PlanOptions, RosMap, read_area, read_plan};
use gridcover::grid::Cell;
use gridcover::run::InputError;

use crate::failure::Failure;
use crate::files::{self, Source};
use crate::session::Session;
use crate::target::Target;

#[derive(clap::Args)]
pub struct Setting {
    /// A text grid, a Moving AI .map, a ROS YAML, or a PNG, PGM, BMP or JPEG [default: standard input]
    map: Option<PathBuf>,
    /// Cone cameras: a CSV with row,col or x,y, and any of name, fov, range, heading and fixed
    #[arg(long, value_name = "FILE.csv")]
    pub cameras: Option<PathBuf>,
    /// The field of view of a camera that has none of its own [default: 90]
    #[arg(long, value_name = "DEGREES")]
    fov: Option<f64>,
    /// How far such a camera sees, as in 10m or 40cells [default: without end]
    #[arg(long, value_name = "LENGTH")]
    range: Option<Length>,
    /// Watch only the light or '.' cells of this image or text grid
    #[arg(long, value_name = "MASK")]
    area: Option<PathBuf>,
    /// Write the cameras in the form that --cameras reads; '-' is standard output
    #[arg(long, value_name = "FILE.csv")]
    output: Option<PathBuf>,

    /// The side of a cell, in metres
    #[arg(long, value_name = "METRES_PER_CELL", conflicts_with = "width", help_heading = "Plan")]
    scale: Option<f64>,
    /// The width of the whole plan, as in 12m
    #[arg(long, value_name = "LENGTH", help_heading = "Plan")]
    width: Option<Length>,
    /// In an image, floor is lighter than this grey [default: 205]
    #[arg(long, value_name = "GREY", help_heading = "Plan")]
    threshold: Option<u8>,
    /// Keep the light regions that touch an image's border
    #[arg(long, conflicts_with = "inside", help_heading = "Plan")]
    keep_outside: bool,
    /// Keep only the building that holds this pixel, counted from 0
    #[arg(long, value_name = "ROW,COL", value_parser = cell, help_heading = "Plan")]
    inside: Option<Cell>,
    /// Erase an image's strokes that are thinner than this: labels, door swings, furniture
    #[arg(long, value_name = "LENGTH", help_heading = "Plan")]
    min_wall: Option<Length>,
}

fn cell(text: &str) -> Result<Cell, &'static str> {
    let cell =
        text.split_once(',').and_then(|(row, col)| Some(Cell::new(row.trim().parse().ok()?, col.trim().parse().ok()?)));
    cell.ok_or("give a row and a column, as in 120,300")
}

pub struct Loaded {
    pub plan: Plan,
    pub lens: Lens,
    pub cameras: Vec<Camera>,
    pub output: Option<Target>,
    is_real: bool,
}

type CameraReader = fn(&[u8], &Plan, Lens) -> Result<Parsed<Vec<Camera>>, InputError>;

impl Setting {
    pub fn open(&self, session: &Session) -> Result<Source, Failure> {
        session.open(self.map.as_deref())
    }

    /// Whether any flag is given that only cone cameras have a use for.
    pub fn is_for_cones(&self) -> bool {
        self.options() != PlanOptions::new()
            || self.fov.is_some()
            || self.range.is_some()
            || self.area.is_some()
            || self.output.is_some()
    }

    fn options(&self) -> PlanOptions {
        let options = PlanOptions::new().keep_outside(self.keep_outside);
        let options = self.scale.into_iter().fold(options, PlanOptions::scale);
        let options = self.width.into_iter().fold(options, PlanOptions::width);
        let options = self.threshold.into_iter().fold(options, PlanOptions::threshold);
        let options = self.inside.into_iter().fold(options, PlanOptions::inside);
        self.min_wall.into_iter().fold(options, PlanOptions::min_wall)
    }

    pub fn load(&self, session: &Session, source: Source, read_cameras: CameraReader) -> Result<Loaded, Failure> {
        let format = PlanFormat::of(&source.bytes);
        let mut plan = match format {
            PlanFormat::Ros => self.read_ros(session, &source)?,
            _ => session.parse(&source, |bytes| read_plan(bytes, &self.options()))?,
        };
        if let Some(area) = &self.area {
            plan = session.read(Some(area), |bytes| read_area(bytes, plan))?;
        }
        let range = self
            .range
            .map(|range| range.in_cells(&plan))
            .transpose()
            .map_err(|error| Failure::from(error).within("--range"))?;
        let lens = Lens::new(self.fov.unwrap_or(Lens::default().fov()), range)?;
        let cameras = self
            .cameras
            .as_deref()
            .map(|path| session.read(Some(path), |bytes| read_cameras(bytes, &plan, lens)))
            .transpose()?;
        let (output, is_real) = (
            self.output.as_deref().map(|path| session.target(path)).transpose()?,
            format != PlanFormat::Text || plan.scale().is_some(),
        );
        Ok(Loaded { plan, lens, cameras: cameras.unwrap_or_default(), output, is_real })
    }

    fn read_ros(&self, session: &Session, source: &Source) -> Result<Plan, Failure> {
        if self.options() != PlanOptions::new() {
            return Err(Failure::usage(
                "a ROS map has its own scale and thresholds",
                "edit the YAML, or give its image as the plan",
            ));
        }
        let map = RosMap::read(&source.bytes).map_err(|error| Failure::from(error).within(&source.name))?;
        let folder = self.map.as_deref().and_then(Path::parent).filter(|folder| !folder.as_os_str().is_empty());
        let image =
            files::read(Some(&folder.unwrap_or(Path::new(".")).join(map.image()))).map_err(
                |failure| match failure {
                    Failure::Usage(cause, _) => Failure::usage(
                        format!("{}: {cause}", source.name),
                        "put the image beside the YAML, or correct its 'image:' line",
                    ),
                    other => other,
                },
            )?;
        session.parse(&image, |bytes| map.plan(bytes))
    }
}

impl Loaded {
    /// No real camera sees without end. `new_lens` is that of any cameras still to be placed.
    pub fn warn_of_endless_range(&self, session: &Session, new_lens: Option<Lens>) {
        if self.is_real && self.cameras.iter().map(Camera::lens).chain(new_lens).any(|lens| lens.range().is_none()) {
            session.warn("cameras with no range are taken to see without end; give --range");
        }
    }
}
