//! `gridcover cameras`.

use std::ffi::OsStr;
use std::path::PathBuf;

use gridcover_core::ask::cameras::{self, Setting};
use gridcover_core::ask::options::Declared;

use crate::failure::{Ended, Failure};
use crate::files;
use crate::flags::Common;
use crate::options::Options;
use crate::session::{Saved, Session};

#[derive(clap::Subcommand)]
pub enum Command {
    Aim(Aim),
    Show(Show),
    Place(Place),
}

impl Command {
    pub fn run(self) -> Ended {
        match self {
            Self::Aim(aim) => Session::conduct(&aim.common, |session| aim.run(session)),
            Self::Show(show) => Session::conduct(&show.common, |session| show.run(session)),
            Self::Place(place) => Session::conduct(&place.common, |session| place.run(session)),
        }
    }
}

/// Turn each camera so that the fewest cells are blind
///
/// Without --cameras, the map holds the contest's ray cameras: 0 is floor, 6 a wall, 1 looks one way,
/// 2 two opposite ways, 3 two ways at a right angle, 4 three ways and 5 all four.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridcover cameras aim examples/cameras.txt
  gridcover cameras aim examples/office.png --width 24m --min-wall 3cells \\
    --cameras examples/office.csv")]
pub struct Aim {
    #[command(flatten)]
    asked: Asked<cameras::Aim>,
    /// Write the question as FILE.mps for another solver, and solve nothing
    #[arg(long, value_name = "FILE", conflicts_with_all = ["image", "output", "report", "save_plan", "save_project"])]
    export: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

impl Aim {
    fn run(&self, session: &mut Session) -> Ended {
        let question = self.asked.open(cameras::Aim::new, session)?;
        let wanted = [("--output", &self.asked.output), ("--report", &self.asked.report)];
        if let Some((flag, _)) = wanted.iter().find(|(_, path)| path.is_some() && !question.has_cone_cameras()) {
            let remedy = "list them with --cameras FILE.csv, or let 'gridcover cameras place' mount some";
            return Err(Failure::usage(format!("{flag}: there are no cone cameras to aim"), remedy));
        }
        session.answer_or_export(question, self.export.as_deref())
    }
}

/// Show what cameras see as they are aimed now, or with none, the plan as it was read
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  gridcover cameras show examples/office.png --width 24m --min-wall 3cells \\\n    --cameras examples/office.csv --image office.svg"
)]
pub struct Show {
    #[command(flatten)]
    asked: Asked<cameras::Show>,
    #[command(flatten)]
    common: Common,
}

impl Show {
    fn run(&self, session: &mut Session) -> Ended {
        let question = self.asked.open(cameras::Show::new, session)?;
        session.answer(question)
    }
}

/// Choose where to mount cameras, and which way to point them
///
/// Cameras in --cameras are already installed: they are outside the budget, and turn unless they are fixed.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridcover cameras place examples/shop.svg --paper-scale 1:100 --models examples/models.csv \\
    --zones examples/shop.csv --density observe --mount-height 2.8m --report quote.html
  gridcover cameras place examples/office.png --width 24m --min-wall 3cells \\
    --range 10m --budget 6 --time-limit 2 --output cameras.csv --image office.svg")]
pub struct Place {
    #[command(flatten)]
    asked: Asked<cameras::Place>,
    /// Write the question as FILE.mps for another solver, and solve nothing
    #[arg(long, value_name = "FILE", conflicts_with_all = ["image", "output", "report", "save_plan", "save_project"])]
    export: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

impl Place {
    fn run(&self, session: &mut Session) -> Ended {
        let question = self.asked.open(cameras::Place::new, session)?;
        session.answer_or_export(question, self.export.as_deref())
    }
}

/// A plan, the options of a question `Q` about it, and the files to write.
#[derive(clap::Args)]
struct Asked<Q: Declared> {
    /// A PDF, SVG, DXF, PNG, JPEG, BMP or PGM, a ROS YAML, a Moving AI .map, a text grid or a project [default: standard input]
    map: Option<PathBuf>,
    #[command(flatten)]
    options: Options<Q>,
    /// Write the cameras in the form that --cameras reads; '-' is standard output
    #[arg(long, value_name = "FILE.csv")]
    output: Option<PathBuf>,
    /// Write one page for the client: the plan, the zones, the cameras and the bill
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// Write the drawing, the lists, the settings and the answer's cameras as one file, for a later MAP or for the page
    #[arg(long, value_name = "FILE.json")]
    save_project: Option<PathBuf>,
    /// Write the plan as it was read to FILE.txt or FILE.png, to be touched up and read back
    #[arg(long, value_name = "FILE", value_parser = plan_path, help_heading = "Plan")]
    save_plan: Option<PathBuf>,
}

impl<Q: Declared> Asked<Q> {
    /// Reads the files, and tells the session which files to write.
    fn open(&self, new: fn(Setting) -> Q, session: &mut Session) -> Result<Q, Failure> {
        let map = session.open_map(self.map.as_deref())?;
        let image_path = files::ros_image_path(&map, self.map.as_deref());
        let ros_image = image_path.map(|path| files::blame_map(&map, session.open(Some(&path)))).transpose()?;
        session.save_as(Saved::OwnFile, self.output.as_deref())?;
        session.save_as(Saved::Plan, self.save_plan.as_deref())?;
        session.save_as(Saved::Report, self.report.as_deref())?;
        session.save_as(Saved::Project, self.save_project.as_deref())?;
        let setting = Setting::new(map).ros_image(ros_image).keep_project(self.save_project.is_some());
        self.options.applied_to(new(setting), session)
    }
}

fn plan_path(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    let is_known = |extension: &OsStr| extension.eq_ignore_ascii_case("txt") || extension.eq_ignore_ascii_case("png");
    if path.extension().is_none_or(is_known) { Ok(path) } else { Err("give a name that ends in .txt or .png") }
}
