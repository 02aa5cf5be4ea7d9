use std::io::{self, Write};
use std::path::PathBuf;

use gridcover::cameras::{RayAiming, RayCamera, RayMap};
use gridcover::draw::{Scene, ray_symbols};
use gridcover::format::export::{aiming_program, ray_program};
use gridcover::format::{PlanFormat, read_cameras, read_ray_map};
use gridcover::run::Error;
use serde::Serialize;

use super::setting::{Loaded, Setting};
use super::survey::{Survey, area};
use crate::export::export;
use crate::failure::{Ended, Failure};
use crate::flags::Common;
use crate::report::{Each, Status, counted, verdict};
use crate::session::{Answer, Session, Work};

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
    #[arg(long, value_name = "FILE", conflicts_with_all = ["image", "output"])]
    export: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

#[derive(Serialize)]
struct Rays<C> {
    objective: &'static str,
    floor: usize,
    blind: usize,
    unreachable: usize,
    bound: usize,
    proof: &'static str,
    cameras: C,
    map: Vec<String>,
}

#[derive(Serialize)]
struct Turned<D> {
    row: usize,
    col: usize,
    directions: D,
    sees: usize,
}

#[derive(Serialize)]
struct Cones {
    objective: &'static str,
    bound: usize,
    proof: &'static str,
    headings: usize,
    #[serde(flatten)]
    gain: Option<Gain>,
}

#[derive(Serialize)]
struct Gain {
    blind_before: usize,
    gain: i64,
}

impl Aim {
    pub fn run(self) -> Ended {
        Session::conduct(&self.common, Work::optimising_unless(self.export.as_deref()), |session| {
            let source = self.setting.open(session)?;
            if self.setting.cameras.is_some() {
                return self.aim_cones(session, &self.setting.load(session, source, read_cameras)?);
            }
            if self.setting.is_for_cones() || PlanFormat::of(&source.bytes) != PlanFormat::Text {
                let remedy = "list them with --cameras FILE.csv, or let 'gridcover cameras place' mount some";
                return Err(Failure::usage(format!("{}: there are no cone cameras to aim", source.name), remedy));
            }
            let map = session.parse(&source, read_ray_map)?;
            drop(source);
            if let Some(path) = &self.export {
                return export(session, path, &[("mps", &|run| ray_program(&map, run))]);
            }
            report_rays(session, &map, &map.aim(session.run())?)
        })
    }

    fn aim_cones(&self, session: &Session, loaded: &Loaded) -> Ended {
        loaded.warn_of_endless_range(session, None);
        let (plan, headings) = (&loaded.plan, self.headings.unwrap_or(16));
        if let Some(path) = &self.export {
            return export(session, path, &[("mps", &|run| aiming_program(plan, &loaded.cameras, headings, run))]);
        }
        let has_headings = !loaded.cameras.is_empty() && loaded.cameras.iter().all(|camera| camera.heading().is_some());
        // The given headings' figure is a courtesy, which must not cost the answer.
        let before = match has_headings.then(|| plan.blind_as_given(&loaded.cameras, session.run())) {
            Some(Ok(blind)) => Some(blind),
            Some(Err(Error::Stopped(_))) | None => None,
            Some(Err(error)) => return Err(error.into()),
        };
        let aiming = plan.aim(&loaded.cameras, headings, session.run())?;
        let (blind, bound) = (aiming.coverage().blind(), aiming.bound());

        let limit = format!("no aiming leaves less than {} blind", area(plan, bound));
        let mut lines =
            vec![format!("Aimed with {}: {}.", counted(headings, "heading"), verdict(aiming.is_optimal(), &limit))];
        lines.extend(before.map(|before| match before.checked_sub(blind) {
            Some(gain) => {
                format!("Gain over the given headings: {} ({} was blind).", area(plan, gain), area(plan, before))
            }
            None => format!("The given headings see {} more; try more --headings.", area(plan, blind - before)),
        }));
        let gain = before.map(|before| Gain { blind_before: before, gain: before as i64 - blind as i64 });
        let findings = Cones { objective: "blind", bound, proof: aiming.proof().name(), headings, gain };
        Survey {
            status: Status::of_optimiser(aiming.is_optimal()),
            loaded,
            coverage: aiming.coverage(),
            findings,
            verdict: lines,
        }
        .report(session)
    }
}

fn report_rays(session: &Session, map: &RayMap, aiming: &RayAiming) -> Ended {
    let (floor, blind, bound) = (aiming.floor(), aiming.blind(), aiming.bound());
    let summary = format!(
        "{} of {floor}, {}.",
        counted(blind, "blind cell"),
        verdict(aiming.is_optimal(), &format!("no aiming leaves fewer than {bound}"))
    );
    let turned = |camera: &RayCamera| Turned {
        row: camera.cell().row(),
        col: camera.cell().col(),
        directions: Each(camera.directions().map(|direction| direction.name())),
        sees: camera.sees(),
    };
    let cameras = Each(aiming.cameras().iter().map(turned));
    session.answer(Answer {
        status: Status::of_optimiser(aiming.is_optimal()),
        json: Rays {
            objective: "blind",
            floor,
            blind,
            unreachable: aiming.unreachable(),
            bound,
            proof: aiming.proof().name(),
            cameras,
            map: ray_symbols(map, aiming),
        },
        title: &summary,
        scene: &|| Scene::of_rays(map, aiming),
        plain_map: Some(&|out| {
            writeln!(out, "{}\nx blind, . seen, # wall, 1-5 camera", ray_symbols(map, aiming).join("\n"))
        }),
        text: &|out| {
            aiming.cameras().iter().try_for_each(|camera| write_turn(out, camera))?;
            writeln!(out, "{summary}")
        },
    })
}

pub fn write_turn(out: &mut dyn Write, camera: &RayCamera) -> io::Result<()> {
    let ways: Vec<&str> = camera.directions().map(|direction| direction.name()).collect();
    let sees = counted(camera.sees(), "cell");
    writeln!(out, "The camera at {} looks {} and sees {sees}.", camera.cell(), ways.join(", "))
}
