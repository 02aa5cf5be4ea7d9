use std::path::PathBuf;

use gridcover::draw::Scene;
use gridcover::format::export::packing_program;
use serde::Serialize;

use super::setting::{Setting, write_echo};
use super::tiling_json;
use crate::export::export;
use crate::failure::Ended;
use crate::flags::Common;
use crate::report::{Status, counted, verdict};
use crate::session::{Answer, Session, Work};

/// Cover as many cells as possible, with a proven bound
///
/// Cells may stay bare, and a number of copies is the most that may be used.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridcover tiles pack --rect 9x9 --pieces X5")]
pub struct Pack {
    #[command(flatten)]
    setting: Setting,
    /// Write the question as FILE.mps for another solver, and solve nothing
    #[arg(long, value_name = "FILE", conflicts_with_all = ["image"])]
    export: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

#[derive(Serialize)]
struct Packed<T> {
    objective: &'static str,
    covered: usize,
    bound: usize,
    proof: &'static str,
    #[serde(flatten)]
    tiling: T,
}

impl Pack {
    pub fn run(self) -> Ended {
        Session::conduct(&self.common, Work::optimising_unless(self.export.as_deref()), |session| {
            let puzzle = self.setting.load(session)?;
            if let Some(path) = &self.export {
                return export(session, path, &[("mps", &|run| packing_program(&puzzle, run))]);
            }
            let packing = puzzle.pack(session.run())?;
            let (tiling, covered, bound) = (packing.tiling(), packing.tiling().covered(), packing.bound());
            let known = verdict(packing.is_optimal(), &format!("no packing covers more than {bound}"));
            let title = format!(
                "Covered {covered} of {} with {}, {known}.",
                counted(puzzle.board().area(), "cell"),
                counted(tiling.pieces().len(), "piece")
            );
            let scene = || Scene::of_tilings(std::slice::from_ref(tiling));
            session.answer(Answer {
                status: Status::of_optimiser(packing.is_optimal()),
                json: Packed {
                    objective: "covered",
                    covered,
                    bound,
                    proof: packing.proof().name(),
                    tiling: tiling_json(tiling),
                },
                title: &title,
                scene: &scene,
                plain_map: Some(&|out| write!(out, "{}", scene().plain())),
                text: &|out| write_echo(session, &puzzle, out).and_then(|()| writeln!(out, "{title}")),
            })
        })
    }
}
