use std::io::{self, Write};
use std::time::Duration;

use super::measures::area;
use super::project::{Project, open};
use super::setting::{Loaded, Purpose};
use super::survey::{AimingKeys, Findings, Gain, Keys};
use super::{Impossible, Setting, Survey, TurnedRays, USUAL_HEADINGS};
use crate::WarningKind;
use crate::ask::answer::verdict;
use crate::ask::asking::Asking;
use crate::ask::options::options;
use crate::ask::{Answer, CellValues, Export, ExportFormat, FrontEnd, Picture, Question, Status, TextStyle};
use crate::cameras::place::Brief;
use crate::cameras::{Plan, RayMap, camera};
use crate::format::export::{cone_program, ray_program};
use crate::format::read_ray_map;
use crate::run::{Error, InputError, Outcome, Proof, Run};
use crate::words::counted;

options! {
    /// Turns each camera so that the fewest cells are blind.
    ///
    /// If the setting lists no cone cameras, its map holds the contest's ray cameras.
    #[serde(deny_unknown_fields)]
    pub struct Aim {
        /// For this plan and its cameras.
        fn new(#[serde(flatten)] setting: Setting);
        /// Offer each cone camera this many headings, evenly spaced from 0 degrees. The default is 16.
        headings: Option<usize> => Whole("N"),
    }
}

#[allow(clippy::large_enum_variant, reason = "there is one for each question")]
enum Cameras {
    Rays(RayMap),
    /// With the number of headings to offer.
    Cones(Loaded, usize),
}

impl Aim {
    /// Whether it lists cone cameras, or has a project for its map.
    #[doc(hidden)]
    pub fn has_cone_cameras(&self) -> bool {
        self.setting.cameras.is_some() || self.setting.map.is_project()
    }

    fn load(self, asking: &Asking) -> Result<Cameras, Error> {
        let (Self { setting, headings }, project) = open(self, |aim| &aim.setting)?;
        if setting.cameras.is_some() || project.has_cameras() {
            let loaded = setting.load(project, asking, Purpose::Aim)?;
            loaded.warn_of_odd_figures(asking, None);
            return Ok(Cameras::Cones(loaded, headings.unwrap_or(USUAL_HEADINGS)));
        }
        if setting.is_for_cones() || setting.keep_project || headings.is_some() {
            let remedy = "list them with `cameras=FILE.csv`, or let `cameras place` mount some";
            return Err(setting.map.refusal("there are no cone cameras to aim", remedy));
        }
        asking.read(setting.map, read_ray_map).map(Cameras::Rays)
    }
}

impl Question for Aim {
    type Answer = Aimed;

    fn ask(self, run: &Run, front_end: &dyn FrontEnd) -> Result<Self::Answer, Error> {
        let asking = Asking::new(run, front_end);
        match self.load(&asking)? {
            Cameras::Rays(map) => {
                let aiming = map.aim(&asking.begin_solving())?;
                if aiming.floor() == 0 {
                    asking.warn(WarningKind::Empty, "the map has no floor: 0 is floor, and 6 is a wall");
                }
                if aiming.lacked_memory && !aiming.is_optimal() {
                    asking.note("the full search did not fit; raise `memory_limit` for a better answer");
                }
                Ok(Aimed::Rays(TurnedRays { map, aiming }))
            }
            Cameras::Cones(loaded, headings) => aim_cones(loaded, headings, &asking),
        }
    }

    fn usual_time_limit(&self) -> Option<Duration> {
        Project::time_limit_of(&self.setting.map)
    }

    fn export_formats(&self) -> &'static [ExportFormat] {
        &[ExportFormat::Mps]
    }

    fn export(self, format: ExportFormat, run: &Run, front_end: &dyn FrontEnd) -> Result<Export, Error> {
        format.require_among(self.export_formats())?;
        let asking = Asking::new(run, front_end);
        let cameras = self.load(&asking)?;
        let run = asking.begin_solving();
        let model = match cameras {
            Cameras::Rays(map) => ray_program(&map, &run)?,
            Cameras::Cones(loaded, headings) => cone_program(&loaded.job, &brief(&loaded, headings)?, &run)?,
        };
        Ok(Export::new(model, run))
    }
}

fn brief(loaded: &Loaded, headings: usize) -> Result<Brief, InputError> {
    Ok(Brief::to_aim(loaded.cameras.clone(), camera::headings(headings)?))
}

/// What is known of an aiming, with or without a quote's rules.
struct Aiming {
    blind: usize,
    blind_before: Option<usize>,
    bound: usize,
    proof: Proof,
    headings: usize,
}

fn aim_cones(loaded: Loaded, headings: usize, asking: &Asking) -> Result<Aimed, Error> {
    let run = &asking.begin_solving();
    let blind_before = blind_as_given(&loaded, run);
    let brief = brief(&loaded, headings)?;
    let (bound, proof, assessment) = if loaded.is_quote {
        match loaded.job.place(&brief, run)? {
            Outcome::Solved(quote) => (quote.bound as usize, quote.proof, quote.assessment),
            Outcome::Infeasible(why) => {
                return Ok(Aimed::Impossible(Impossible::new(&why, &loaded.job, &brief, &loaded.catalogue.currency)));
            }
        }
    } else {
        let aiming = loaded.job.aim_plainly(&brief, run)?;
        (aiming.bound(), aiming.proof(), aiming.assessment)
    };
    let aiming = Aiming { blind: assessment.coverage.blind(), blind_before, bound, proof, headings };
    let findings = findings(&loaded, &aiming, asking);
    Ok(Aimed::Cones(Survey::new(loaded, assessment, findings).with_doubts_told(asking)))
}

fn findings(loaded: &Loaded, aiming: &Aiming, asking: &Asking) -> Findings {
    let Aiming { blind, blind_before, bound, proof, headings } = *aiming;
    let plan = &loaded.plan;
    let limit = format!("no aiming leaves less than {} blind", area(plan, bound));
    let known = verdict(blind == bound, &limit);
    let mut sentences = vec![format!("Aimed with {}: {known}.", counted(headings, "heading"))];
    match blind_before {
        Some(before) if before >= blind => {
            let gain = area(plan, before - blind);
            sentences.push(format!("Gain over the given headings: {gain} ({} was blind).", area(plan, before)));
        }
        Some(before) => {
            let loss = area(plan, blind - before);
            let cause = if loaded.is_quote { "they may break a zone's rule, or else " } else { "" };
            sentences.push(asking.worded(&format!("The given headings see {loss} more; {cause}try more `headings`.")));
        }
        None => {}
    }
    let keys = AimingKeys {
        objective: "blind",
        bound,
        proof: proof.name(),
        headings,
        gain: blind_before.map(|before| Gain { blind_before: before, gain: before as i64 - blind as i64 }),
    };
    Findings { status: Status::of_optimiser(blind == bound), keys: Some(Keys::Aiming(keys)), sentences, changes: None }
}

/// The cells that are blind under the given headings, if every camera has one. That figure is a courtesy, which is
/// left out if it would cost the answer.
fn blind_as_given(loaded: &Loaded, run: &Run) -> Option<usize> {
    if loaded.cameras.is_empty() || loaded.cameras.iter().any(|fixture| fixture.camera.heading().is_none()) {
        return None;
    }
    Some(loaded.job.assess(loaded.cameras.clone(), 0, &run.first_half()).ok()?.coverage.blind())
}

/// Cameras of either kind, aimed.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "there is one for each question")]
pub enum Aimed {
    /// The contest's ray cameras.
    Rays(TurnedRays),
    /// Cone cameras.
    Cones(Survey),
    /// Cone cameras that cannot keep the rules of their zones.
    Impossible(Impossible),
}

impl Aimed {
    fn either(&self) -> &dyn Answer {
        match self {
            Self::Rays(rays) => rays,
            Self::Cones(survey) => survey,
            Self::Impossible(impossible) => impossible,
        }
    }
}

impl Answer for Aimed {
    fn status(&self) -> Status {
        self.either().status()
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        self.either().write_json(out)
    }

    fn write_text(&self, out: &mut dyn Write, style: TextStyle) -> io::Result<()> {
        self.either().write_text(out, style)
    }

    fn headline(&self) -> Option<String> {
        self.either().headline()
    }

    fn details(&self) -> Vec<String> {
        self.either().details()
    }

    fn picture(&self) -> Option<Picture> {
        self.either().picture()
    }

    fn to_file(&self) -> Option<String> {
        self.either().to_file()
    }

    fn project(&self) -> Option<String> {
        self.either().project()
    }

    fn report(&self, run: &Run) -> Option<String> {
        self.either().report(run)
    }

    fn plan(&self) -> Option<&Plan> {
        self.either().plan()
    }

    fn cell_values(&self) -> Option<CellValues> {
        self.either().cell_values()
    }
}
