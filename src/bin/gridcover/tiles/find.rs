use std::path::PathBuf;

use gridcover::draw::Scene;
use gridcover::format::export::{tiling_cover, tiling_formula};
use gridcover::run::Outcome;

use super::setting::{Setting, report_obstacle, write_echo};
use super::tiling_json;
use crate::export::export;
use crate::failure::Ended;
use crate::flags::Common;
use crate::report::{Status, counted};
use crate::session::{Answer, Session, Work};

/// Find one tiling, or prove that there is none
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  gridcover tiles find examples/calendar.txt --pieces-file examples/calendar.pieces --image day.svg"
)]
pub struct Find {
    #[command(flatten)]
    setting: Setting,
    /// Let cells stay bare
    #[arg(long)]
    gaps: bool,
    /// Write the question as FILE.cnf or FILE.dlx for another solver, and solve nothing
    #[arg(long, value_name = "FILE", conflicts_with_all = ["image"])]
    export: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

impl Find {
    pub fn run(self) -> Ended {
        Session::conduct(&self.common, Work::Exact, |session| {
            let puzzle = self.setting.load_to_tile(session, self.gaps)?;
            if let Some(path) = &self.export {
                return export(
                    session,
                    path,
                    &[("cnf", &|run| tiling_formula(&puzzle, run)), ("dlx", &|run| tiling_cover(&puzzle, run))],
                );
            }
            let tiling = match puzzle.find(session.run())? {
                Outcome::Solved(tiling) => tiling,
                Outcome::Infeasible(obstacle) => return report_obstacle(session, &puzzle, &obstacle),
            };
            let title = format!(
                "Covered {} with {}.",
                counted(tiling.covered(), "cell"),
                counted(tiling.pieces().len(), "piece")
            );
            let scene = || Scene::of_tilings(std::slice::from_ref(&tiling));
            session.answer(Answer {
                status: Status::Solved,
                json: tiling_json(&tiling),
                title: &title,
                scene: &scene,
                plain_map: Some(&|out| write!(out, "{}", scene().plain())),
                text: &|out| write_echo(session, &puzzle, out).and_then(|()| writeln!(out, "{title}")),
            })
        })
    }
}
