//! The flags for a plan and the cameras on it.

use std::path::{Path, PathBuf};

use gridcover::ask::{File, cameras};
use gridcover::format::Length;
use gridcover::grid::Cell;

use crate::failure::Failure;
use crate::files;
use crate::session::Session;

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
    pub output: Option<PathBuf>,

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
    let numbers = text.split_once(',').map(|(row, col)| (row.trim().parse(), col.trim().parse()));
    match numbers {
        Some((Ok(row), Ok(col))) => Ok(Cell::new(row, col)),
        _ => Err("give a row and a column, as in 120,300"),
    }
}

impl Setting {
    /// Reads the files, and has the session save the answer's cameras as `--output` says.
    pub fn open(&self, session: &mut Session) -> Result<cameras::Setting, Failure> {
        let map = session.open(self.map.as_deref())?;
        let ros_image = self.open_ros_image(&map)?;
        session.save_file_as(self.output.as_deref())?;
        Ok(cameras::Setting::new(map)
            .ros_image(ros_image)
            .area(session.open_given(&self.area)?)
            .cameras(session.open_given(&self.cameras)?)
            .fov(self.fov)
            .range(self.range)
            .scale(self.scale)
            .width(self.width)
            .threshold(self.threshold)
            .keep_outside(self.keep_outside)
            .inside(self.inside)
            .min_wall(self.min_wall))
    }

    fn open_ros_image(&self, map: &File) -> Result<Option<File>, Failure> {
        let Some(image) = map.ros_image() else { return Ok(None) };
        let folder = self.map.as_deref().map_or(Path::new("."), files::folder_of);
        match files::read(Some(&folder.join(image))) {
            Err(Failure::Usage(cause, _)) => Err(Failure::usage(
                format!("{}: {cause}", map.name()),
                "put the image beside the YAML, or correct its 'image:' line",
            )),
            read => read.map(Some),
        }
    }
}
