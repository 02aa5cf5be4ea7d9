use std::io::{self, Write};
use std::time::Duration;

use derive_setters::Setters;
use serde::{Deserialize, Serialize};

use super::measures::{area, length, shown_percent};
use super::setting::Loaded;
use super::survey::{Findings, Keys, PlacingKeys};
use super::{Setting, Survey, USUAL_HEADINGS};
use crate::ask::answer::{verdict, write_object};
use crate::ask::asking::{Asking, in_setting, one_at_most};
use crate::ask::{Answer, Export, ExportFormat, File, FrontEnd, OPTIMISING_TIME, Question, Status, TextStyle};
use crate::cameras::place::placing::Goal;
use crate::cameras::{Installation, Placing, Plan, Shortfall};
use crate::format::export::placing_program;
use crate::format::{Length, read_cameras, read_sites};
use crate::run::{Error, InputError, Outcome, Run};
use crate::words::counted;

/// In percent.
const USUAL_COVERAGE: f64 = 95.0;

/// Chooses where to mount cameras, and which way to point them.
///
/// The setting's cameras are already installed: they are outside the budget, and turn unless they are fixed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Setters)]
#[serde(deny_unknown_fields)]
#[setters(into)]
pub struct Place {
    #[serde(flatten)]
    #[setters(skip)]
    setting: Setting,
    /// Leaves the fewest blind cells with this many new cameras.
    budget: Option<usize>,
    /// Uses the fewest cameras that see this percentage of the floor that can be seen. Without a budget, the default is 95.
    coverage: Option<f64>,
    /// Mounts cameras only at these places, a CSV with `row,col` or `x,y`. The default is beside every wall.
    sites: Option<File>,
    /// Thins the sites to this distance apart, corners first.
    spacing: Option<Length>,
    /// Offers every multiple of 360 / `headings` degrees. The default is 16.
    headings: Option<usize>,
}

impl Place {
    /// For this plan and any cameras that it has already.
    pub fn new(setting: Setting) -> Self {
        Self { setting, budget: None, coverage: None, sites: None, spacing: None, headings: None }
    }

    fn goal(&self) -> Result<Placing, InputError> {
        one_at_most(("budget", self.budget.is_some()), ("coverage", self.coverage.is_some()))?;
        if let Some(budget) = self.budget {
            return Ok(Placing::budget(budget));
        }
        let percent = self.coverage.unwrap_or(USUAL_COVERAGE);
        if percent > 0.0 && percent <= 100.0 {
            return Ok(Placing::coverage(percent));
        }
        let refusal = InputError::new(format!("{percent} is out of range"), "give a percentage above 0 and up to 100");
        Err(in_setting("coverage")(refusal))
    }

    fn load(self, asking: &Asking) -> Result<(Loaded, Placing), Error> {
        let goal = self.goal()?;
        let loaded = self.setting.load(asking, read_cameras)?;
        let headings = self.headings.unwrap_or(USUAL_HEADINGS);
        let mut placing = goal.lens(loaded.lens).headings(headings).installed(loaded.cameras.clone());
        if let Some(sites) = self.sites {
            placing = placing.sites(asking.read(sites, |bytes| read_sites(bytes, &loaded.plan))?);
        }
        if let Some(spacing) = self.spacing {
            placing = placing.spacing(spacing.in_cells(&loaded.plan).map_err(in_setting("spacing"))?);
        }
        loaded.warn_of_odd_ranges(asking, Some(loaded.lens));
        Ok((loaded, placing))
    }
}

impl Question for Place {
    type Answer = Outcome<Survey, Shortfall>;

    fn ask(self, run: &Run, front_end: &dyn FrontEnd) -> Result<Self::Answer, Error> {
        let asking = Asking::new(run, front_end);
        let (loaded, placing) = self.load(&asking)?;
        Ok(match loaded.plan.place(&placing, &asking.begin_solving())? {
            Outcome::Solved(installation) => {
                if installation.sites_searched < installation.sites() && !installation.is_optimal() {
                    asking.note(&format!(
                        "the limits left room to search only {} of the sites; raise `time_limit` or `memory_limit`, or thin the sites with `spacing`",
                        installation.sites_searched
                    ));
                }
                let findings = findings(&loaded.plan, &placing, &installation);
                Outcome::Solved(Survey::new(loaded, installation.coverage, findings))
            }
            Outcome::Infeasible(shortfall) => Outcome::Infeasible(shortfall),
        })
    }

    fn usual_time_limit(&self) -> Option<Duration> {
        OPTIMISING_TIME
    }

    fn export_formats(&self) -> &'static [ExportFormat] {
        &[ExportFormat::Mps]
    }

    fn export(self, format: ExportFormat, run: &Run, front_end: &dyn FrontEnd) -> Result<Export, Error> {
        format.require_among(self.export_formats())?;
        let asking = Asking::new(run, front_end);
        let (loaded, placing) = self.load(&asking)?;
        let run = asking.begin_solving();
        Ok(Export::new(placing_program(&loaded.plan, &placing, &run)?, run))
    }
}

fn findings(plan: &Plan, placing: &Placing, installation: &Installation) -> Findings {
    let keys = PlacingKeys {
        objective: match placing.goal {
            Goal::Budget(_) => "blind",
            Goal::Coverage(_) => "cameras",
        },
        bound: installation.bound(),
        proof: installation.proof().name(),
        added: installation.added(),
        sites: installation.sites(),
        spacing_cells: installation.spacing(),
        headings: placing.headings,
    };
    let sentences =
        vec![what_was_placed(plan, placing.goal, installation), what_was_offered(plan, placing, installation)];
    Findings { status: Status::of_optimiser(installation.is_optimal()), keys: Some(Keys::Placing(keys)), sentences }
}

fn what_was_placed(plan: &Plan, goal: Goal, installation: &Installation) -> String {
    let cameras = counted(installation.added(), "camera");
    match goal {
        Goal::Budget(budget) => {
            let floor = installation.coverage().floor();
            let seen = floor - installation.coverage().blind();
            let most = floor - installation.bound();
            let gap = 100.0 * (most - seen) as f64 / seen.max(1) as f64;
            let share = shown_percent(most, floor);
            let limit = format!("no placement sees more than {} ({share}), a gap of {gap:.2}%", area(plan, most));
            format!("Placed {cameras} within a budget of {budget}: {}.", verdict(installation.is_optimal(), &limit))
        }
        Goal::Coverage(percent) => {
            let limit = format!("no placement needs fewer than {}", installation.bound());
            format!(
                "Placed {cameras} for {percent}% of what can be seen: {}.",
                verdict(installation.is_optimal(), &limit)
            )
        }
    }
}

fn what_was_offered(plan: &Plan, placing: &Placing, installation: &Installation) -> String {
    let mut sites = counted(installation.sites(), "site");
    if let Some(cells) = installation.spacing() {
        sites += &format!(", thinned to {} apart,", length(plan, cells));
    }
    format!("That holds for {sites} and {}.", counted(placing.headings, "heading"))
}

impl Answer for Shortfall {
    fn status(&self) -> Status {
        Status::Infeasible
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        #[derive(Serialize)]
        struct Keys {
            reason: String,
            proof: &'static str,
        }
        write_object(out, self.status(), Keys { reason: self.to_string(), proof: self.proof().name() })
    }

    fn write_text(&self, out: &mut dyn Write, _: TextStyle) -> io::Result<()> {
        writeln!(out, "{self}")
    }
}
