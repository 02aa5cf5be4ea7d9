//! The flags for a plan and the cameras on it.

use std::ffi::OsStr;
use std::path::PathBuf;

use gridcover_core::ask::cameras;
use gridcover_core::format::Length;
use gridcover_core::grid::Cell;

use crate::failure::Failure;
use crate::files;
use crate::session::{Saved, Session};

#[derive(clap::Args)]
pub struct Setting {
    /// A PDF, SVG, DXF, PNG, JPEG, BMP or PGM, a ROS YAML, a Moving AI .map or a text grid [default: standard input]
    map: Option<PathBuf>,
    /// Cone cameras: a CSV with row,col or x,y, and any of name, fov, range, heading, fixed and model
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
    pub output: Option<PathBuf>,
    /// Write one page for the client: the plan, the zones, the cameras and the bill
    #[arg(long, value_name = "FILE.html")]
    pub report: Option<PathBuf>,

    /// Camera models: a CSV with name, price, fov, pixels and range, and perhaps vfov
    #[arg(long, value_name = "FILE.csv", help_heading = "Quote")]
    models: Option<PathBuf>,
    /// Zones: a CSV with name, kind (watch, ignore, private, no-mount, glass, obstacle) and x1,y1,x2,y2
    #[arg(long, value_name = "FILE.csv", help_heading = "Quote")]
    zones: Option<PathBuf>,
    /// The pixels a metre that floor in no zone needs, or detect, observe, recognise or identify
    #[arg(long, help_heading = "Quote")]
    density: Option<String>,
    /// How high the cameras are, which lets them see over low obstacles but not just below them
    #[arg(long, value_name = "LENGTH", help_heading = "Quote")]
    mount_height: Option<String>,
    /// How high what they must see is [default: 1.6m]
    #[arg(long, value_name = "LENGTH", help_heading = "Quote")]
    target_height: Option<String>,

    /// Tell an image's walls from its text, furniture and page; a PDF, SVG or DXF is always cleaned
    #[arg(long, help_heading = "Plan")]
    clean: bool,
    /// The side of a cell or a pixel, in metres
    #[arg(long, value_name = "METRES_PER_CELL", group = "size", help_heading = "Plan")]
    scale: Option<f64>,
    /// The width of the whole plan or page, as in 12m
    #[arg(long, value_name = "LENGTH", group = "size", help_heading = "Plan")]
    width: Option<Length>,
    /// The scale that the drawing has on paper, as in 1:100
    #[arg(long, value_name = "RATIO", group = "size", help_heading = "Plan")]
    paper_scale: Option<String>,
    /// A known dimension, between two points in percent of the page, as in 10,20,35,20=4.2m
    #[arg(long, value_name = "X1,Y1,X2,Y2=LENGTH", group = "size", help_heading = "Plan")]
    measure: Option<String>,
    /// A DXF's unit, whatever its header says: mm, cm, m, in or ft
    #[arg(long, group = "size", help_heading = "Plan")]
    unit: Option<String>,
    /// The page of a PDF [default: 1]
    #[arg(long, value_name = "N", help_heading = "Plan")]
    page: Option<usize>,
    /// The layers of a DXF or SVG that hold the walls [default: those whose names say wall]
    #[arg(long, value_name = "A,B", value_delimiter = ',', help_heading = "Plan")]
    layers: Option<Vec<String>>,
    /// The side of a cleaned plan's cells [default: 5cm]
    #[arg(long, value_name = "LENGTH", help_heading = "Plan")]
    cell: Option<Length>,
    /// Write the plan as it was read to FILE.txt or FILE.png, to be touched up and read back
    #[arg(long, value_name = "FILE", value_parser = plan_path, help_heading = "Plan")]
    save_plan: Option<PathBuf>,
    /// Draw pictures over this image of the whole page, as for a plan that was touched up
    #[arg(long, value_name = "IMAGE", help_heading = "Plan")]
    backdrop: Option<PathBuf>,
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
    let numbers = text.split_once(',').map(|(row, col)| (row.trim().parse(), col.trim().parse()));
    match numbers {
        Some((Ok(row), Ok(col))) => Ok(Cell::new(row, col)),
        _ => Err("give a row and a column, as in 120,300"),
    }
}

fn plan_path(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    let is_known = |extension: &OsStr| extension.eq_ignore_ascii_case("txt") || extension.eq_ignore_ascii_case("png");
    if path.extension().is_none_or(is_known) { Ok(path) } else { Err("give a name that ends in .txt or .png") }
}

impl Setting {
    /// Reads the files, and tells the session which files to write.
    pub fn open(&self, session: &mut Session) -> Result<cameras::Setting, Failure> {
        let map = session.open(self.map.as_deref())?;
        let image_path = files::ros_image_path(&map, self.map.as_deref());
        let ros_image = image_path.map(|path| files::blame_map(&map, session.open(Some(&path)))).transpose()?;
        session.save_as(Saved::OwnFile, self.output.as_deref())?;
        session.save_as(Saved::Plan, self.save_plan.as_deref())?;
        session.save_as(Saved::Report, self.report.as_deref())?;
        Ok(cameras::Setting::new(map)
            .ros_image(ros_image)
            .area(session.open_given(&self.area)?)
            .backdrop(session.open_given(&self.backdrop)?)
            .cameras(session.open_to_update(&self.cameras)?)
            .models(session.open_given(&self.models)?)
            .zones(session.open_given(&self.zones)?)
            .density(self.density.clone())
            .mount_height(self.mount_height.clone())
            .target_height(self.target_height.clone())
            .fov(self.fov)
            .range(self.range)
            .scale(self.scale)
            .width(self.width)
            .paper_scale(self.paper_scale.clone())
            .measure(self.measure.clone())
            .unit(self.unit.clone())
            .clean(self.clean)
            .cell(self.cell)
            .page(self.page)
            .layers(self.layers.clone())
            .threshold(self.threshold)
            .keep_outside(self.keep_outside)
            .inside(self.inside)
            .min_wall(self.min_wall))
    }
}
