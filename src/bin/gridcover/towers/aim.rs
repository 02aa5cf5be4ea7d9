use std::path::PathBuf;

use gridcover::draw::Scene;
use gridcover::format::export::{survivors_program, towers_formula};
use gridcover::format::read_towers;
use gridcover::run::{Outcome, Proof};
use gridcover::towers::{Aiming, Conflict, Map};
use serde::Serialize;

use crate::export::export;
use crate::failure::Ended;
use crate::flags::Common;
use crate::report::{Cells, Status, counted, verdict};
use crate::session::{Answer, NO_PLAIN_MAP, Session, Work};

/// Find an aiming that hits every clone and no tower, or tell why there is none
///
/// The answer is the map with each tower's digit: 1 fires left and down, 2 down and right, 3 right and up, 4 up and left.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridcover towers aim examples/towers.txt --image towers.svg")]
pub struct Aim {
    /// Rows of '.' floor, '#' wall, 'n' clone and 'T' tower [default: standard input]
    map: Option<PathBuf>,
    /// Hit as many clones as can be hit safely
    #[arg(long)]
    most: bool,
    /// Write the question for another solver, and solve nothing: FILE.cnf, or with --most FILE.mps
    #[arg(long, value_name = "FILE", conflicts_with_all = ["image"])]
    export: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

#[derive(Serialize)]
struct Aimed<'a> {
    #[serde(flatten)]
    most: Option<Most>,
    map: Vec<&'a str>,
}

#[derive(Serialize)]
struct Most {
    objective: &'static str,
    survivors: usize,
    bound: usize,
    proof: &'static str,
}

#[derive(Serialize)]
struct Impossible<'a> {
    reason: String,
    proof: &'static str,
    conflict: Culprits<'a>,
}

#[derive(Serialize)]
struct Culprits<'a> {
    clones: Cells<'a>,
    towers: Cells<'a>,
}

impl Aim {
    pub fn run(self) -> Ended {
        let work = if self.most { Work::optimising_unless(self.export.as_deref()) } else { Work::Exact };
        Session::conduct(&self.common, work, |session| {
            let map = session.read(self.map.as_deref(), read_towers)?;
            match &self.export {
                Some(path) if self.most => {
                    return export(session, path, &[("mps", &|run| survivors_program(&map, run))]);
                }
                Some(path) => return export(session, path, &[("cnf", &|run| towers_formula(&map, run))]),
                None => {}
            }
            match if self.most { map.aim_most(session.run()) } else { map.aim(session.run()) }? {
                Outcome::Solved(aiming) => self.report_aiming(session, &map, &aiming),
                Outcome::Infeasible(conflict) => report_conflict(session, &map, &conflict),
            }
        })
    }

    fn report_aiming(&self, session: &Session, map: &Map, aiming: &Aiming) -> Ended {
        let (survivors, bound) = (aiming.survivors().len(), aiming.bound());
        let summary = match survivors {
            0 => "Every clone is hit, and no tower.".to_owned(),
            _ => format!(
                "{} left alive, {}.",
                counted(survivors, "clone"),
                verdict(aiming.is_optimal(), &format!("no aiming leaves fewer than {bound}"))
            ),
        };
        session.answer(Answer {
            status: if self.most { Status::of_optimiser(aiming.is_optimal()) } else { Status::Solved },
            json: Aimed {
                most: self.most.then_some(Most {
                    objective: "survivors",
                    survivors,
                    bound,
                    proof: aiming.proof().name(),
                }),
                map: aiming.rows().collect(),
            },
            title: &summary,
            scene: &|| Scene::of_shots(map, aiming),
            plain_map: Some(&|out| write!(out, "{aiming}")),
            text: &|out| if self.most || session.is_coloured() { writeln!(out, "{summary}") } else { Ok(()) },
        })
    }
}

fn report_conflict(session: &Session, map: &Map, conflict: &Conflict) -> Ended {
    let title = match conflict.clones().len() {
        0 => "No aiming is safe.".to_owned(),
        1 => "No safe aiming hits every clone: one of them cannot be hit.".to_owned(),
        clones => format!("No safe aiming hits every clone: {clones} of them cannot all be hit."),
    };
    let culprits = Culprits { clones: Cells(conflict.clones()), towers: Cells(conflict.towers()) };
    session.answer(Answer {
        status: Status::Infeasible,
        json: Impossible {
            reason: conflict.to_string().replace('\n', " "),
            proof: Proof::Checked.name(),
            conflict: culprits,
        },
        title: &title,
        scene: &|| Scene::of_conflict(map, conflict),
        plain_map: NO_PLAIN_MAP,
        text: &|out| writeln!(out, "{title}\n{conflict}"),
    })
}
