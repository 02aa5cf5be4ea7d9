//! `gridcover cameras`.

mod setting;

use std::path::PathBuf;

use gridcover_core::ask::cameras;
use gridcover_core::format::Length;

use crate::failure::{Ended, Failure};
use crate::flags::Common;
use crate::session::Session;
use setting::Setting;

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
    setting: Setting,
    /// Offer a cone camera every multiple of 360/N degrees [default: 16]
    #[arg(long, value_name = "N", requires = "cameras")]
    headings: Option<usize>,
    /// Write the question as FILE.mps for another solver, and solve nothing
    #[arg(long, value_name = "FILE", conflicts_with_all = ["image", "output", "report", "save_plan"])]
    export: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

impl Aim {
    fn run(&self, session: &mut Session) -> Ended {
        let wanted = [("--output", &self.setting.output), ("--report", &self.setting.report)];
        if let Some((flag, _)) = wanted.iter().find(|(_, path)| path.is_some() && self.setting.cameras.is_none()) {
            let remedy = "list them with --cameras FILE.csv, or let 'gridcover cameras place' mount some";
            return Err(Failure::usage(format!("{flag}: there are no cone cameras to aim"), remedy));
        }
        let question = cameras::Aim::new(self.setting.open(session)?).headings(self.headings);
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
    setting: Setting,
    #[command(flatten)]
    common: Common,
}

impl Show {
    fn run(&self, session: &mut Session) -> Ended {
        let question = cameras::Show::new(self.setting.open(session)?);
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
    /// Leave the fewest blind cells with this many new cameras
    #[arg(long, value_name = "K", conflicts_with = "coverage")]
    budget: Option<usize>,
    /// Leave the fewest blind cells for this sum, at the prices of --models
    #[arg(long, value_name = "SUM", conflicts_with_all = ["budget", "coverage"])]
    money: Option<String>,
    /// See this share of what can be seen with the fewest cameras, or with --models at the lowest price [default: 95]
    #[arg(long, value_name = "PERCENT", value_parser = percentage)]
    coverage: Option<f64>,
    /// Mount cameras only at these places, a CSV with row,col or x,y [default: beside every wall]
    #[arg(long, value_name = "FILE.csv")]
    sites: Option<PathBuf>,
    /// Thin the sites to this distance apart, corners first
    #[arg(long, value_name = "LENGTH")]
    spacing: Option<Length>,
    /// Offer every multiple of 360/N degrees [default: 16]
    #[arg(long, value_name = "N")]
    headings: Option<usize>,
    #[command(flatten)]
    setting: Setting,
    /// Write the question as FILE.mps for another solver, and solve nothing
    #[arg(long, value_name = "FILE", conflicts_with_all = ["image", "output", "report", "save_plan"])]
    export: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

impl Place {
    fn run(&self, session: &mut Session) -> Ended {
        let question = cameras::Place::new(self.setting.open(session)?)
            .budget(self.budget)
            .money(self.money.clone())
            .coverage(self.coverage)
            .sites(session.open_given(&self.sites)?)
            .spacing(self.spacing)
            .headings(self.headings);
        session.answer_or_export(question, self.export.as_deref())
    }
}

fn percentage(text: &str) -> Result<f64, &'static str> {
    text.trim_end_matches('%').parse().map_err(|_| "give a number, as in 95")
}
