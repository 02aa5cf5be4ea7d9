//! The report on cone cameras that `show`, `aim` and `place` all give.

mod building;
mod doubts;
mod json;
mod page;
mod report;
mod steps;
mod text;
mod values;
mod zones;

use std::io::{self, Write};

pub(super) use json::{AimingKeys, Bound, Gain, Keys, PlacingKeys};
pub use values::ZoneVerdict;

use super::Project;
use super::measures::{area, shown_percent};
use super::place::Changes;
use super::setting::Loaded;
use super::system::Letterhead;
use crate::ask::answer::write_object;
use crate::ask::{Answer, CellValues, Picture, Status, TextStyle};
use crate::cameras::quote::{Assessment, Bill, Catalogue, Job, Model, Price, System};
use crate::cameras::{BlindArea, Coverage, Lens, Plan, Step};
use crate::draw::Scene;
use crate::format::write_fixtures;
use crate::run::Run;
use crate::words::counted;

const BLIND_AREAS_LISTED: usize = 5;

/// A plan with its cone cameras, and what they see.
#[derive(Clone, Debug)]
pub struct Survey {
    /// That of the plan's file.
    name: String,
    plan: Plan,
    job: Job,
    catalogue: Catalogue,
    system: System,
    letterhead: Letterhead,
    /// Whether there are more rules than those of sight.
    is_quote: bool,
    knows_what_is_installed: bool,
    /// For cameras that have none of their own.
    lens: Lens,
    assessment: Assessment,
    bill: Bill,
    /// How many of the cameras were given. They come first.
    given: usize,
    findings: Findings,
    /// The cameras that were placed, in the order in which they are worth buying.
    steps: Vec<Step>,
    project: Option<Project>,
}

/// What one question adds to a survey.
#[derive(Clone, Debug)]
pub(super) struct Findings {
    pub status: Status,
    pub keys: Option<Keys>,
    pub sentences: Vec<String>,
    /// Those from an earlier quote.
    pub changes: Option<Changes>,
}

impl Findings {
    pub fn shown() -> Self {
        Self { status: Status::Solved, keys: None, sentences: Vec::new(), changes: None }
    }
}

impl Survey {
    pub(super) fn new(loaded: Loaded, assessment: Assessment, findings: Findings) -> Self {
        let Loaded { name, plan, job, catalogue, system, letterhead, cameras, is_quote, lens, project, .. } = loaded;
        let bill = system.bill(&job, &assessment.fixtures);
        let given = cameras.len();
        Self {
            name,
            plan,
            job,
            catalogue,
            system,
            letterhead,
            is_quote,
            knows_what_is_installed: loaded.knows_what_is_installed,
            lens,
            assessment,
            bill,
            given,
            findings,
            steps: Vec::new(),
            project,
        }
    }

    /// The cameras, each with what it sees. Those that were given come first.
    pub fn coverage(&self) -> &Coverage {
        &self.assessment.coverage
    }

    fn has_models(&self) -> bool {
        !self.catalogue.models.is_empty()
    }

    fn model_of(&self, camera: usize) -> Option<&Model> {
        self.assessment.fixtures[camera].model.as_deref()
    }

    fn price_of(&self, camera: usize) -> Price {
        self.model_of(camera).map_or(Price(0), |model| model.price)
    }

    /// The numbers of the cameras that are not installed yet.
    fn billed(&self) -> impl Iterator<Item = usize> {
        (0..self.assessment.fixtures.len()).filter(|&camera| !self.assessment.fixtures[camera].is_installed)
    }

    fn is_installed(&self, camera: usize) -> bool {
        if self.knows_what_is_installed { self.assessment.fixtures[camera].is_installed } else { camera < self.given }
    }

    /// Only a placement looks at sites that have no camera.
    fn is_a_placement(&self) -> bool {
        matches!(self.findings.keys, Some(Keys::Placing(_)))
    }

    /// What the unreachable floor is.
    fn out_of_reach(&self) -> &'static str {
        if self.is_a_placement() {
            "out of reach from every site"
        } else {
            "out of these cameras' reach, however they turn"
        }
    }

    fn price(&self) -> Option<Price> {
        self.has_models().then_some(self.bill.cameras)
    }

    /// Cables, power, storage and the total, as far as there are any.
    fn system_lines(&self) -> Vec<String> {
        let Bill { cables, watts, terabytes, total, .. } = &self.bill;
        let mut figures = Vec::new();
        if self.job.cables.is_some() {
            figures.push(format!("{} m of cable", cables.iter().flatten().sum::<u64>()));
        }
        figures.extend(watts.map(|watts| format!("{} W", (watts * 10.0).round() / 10.0)));
        figures.extend(
            terabytes.zip(self.system.days).map(|(size, days)| format!("{size:.2} TB for {}", counted(days, "day"))),
        );
        let mut lines = Vec::from_iter((!figures.is_empty()).then(|| format!("Needs: {}", figures.join(", "))));
        if let Some(what) = self.what_the_total_adds() {
            lines.push(format!("Total: {}, with {what}", self.shown(*total)));
        }
        lines
    }

    fn what_the_total_adds(&self) -> Option<&'static str> {
        match (self.system.charges.is_empty(), self.system.tax) {
            (true, None) => None,
            (true, Some(_)) => Some("tax"),
            (false, None) => Some("extras"),
            (false, Some(_)) => Some("extras and tax"),
        }
    }

    /// What is proven, and what a revision changed.
    fn sentences(&self) -> impl Iterator<Item = String> {
        self.findings.sentences.iter().cloned().chain(self.findings.changes.as_ref().map(Changes::sentence))
    }

    fn shown(&self, price: Price) -> String {
        self.catalogue.currency.show(price)
    }

    fn name_of(&self, camera: usize) -> &str {
        self.coverage().views()[camera].camera().name()
    }

    /// With no cameras the whole floor is blind, which needs no list.
    fn largest_blind_areas(&self) -> Vec<BlindArea> {
        if self.coverage().views().is_empty() {
            return Vec::new();
        }
        let mut areas = self.coverage().blind_areas();
        areas.truncate(BLIND_AREAS_LISTED);
        areas
    }

    fn title(&self) -> String {
        let floor = self.coverage().floor();
        let share = shown_percent(floor - self.coverage().blind(), floor);
        let floor = area(&self.plan, floor) + if self.plan.is_outdoors { " of ground" } else { " of floor" };
        match self.coverage().views().len() {
            0 => format!("The plan as it was read: {floor}"),
            1 => format!("1 camera sees {share} of {floor}"),
            cameras => format!("{cameras} cameras see {share} of {floor}"),
        }
    }

    fn scene(&self) -> Scene {
        match self.is_quote {
            true => Scene::of_quote(&self.job, &self.assessment),
            false => Scene::of_coverage(&self.plan, self.coverage()),
        }
    }
}

impl Answer for Survey {
    fn status(&self) -> Status {
        self.findings.status
    }

    fn headline(&self) -> Option<String> {
        Some(self.title())
    }

    fn details(&self) -> Vec<String> {
        // A placement's own sentences name its price.
        let price = self.price().filter(|_| !self.is_a_placement() && self.billed().next().is_some());
        let price = price.map(|price| format!("Price: {}", self.shown(price)));
        price.into_iter().chain(self.sentences()).chain(self.system_lines()).collect()
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        write_object(out, self.status(), json::of(self))
    }

    fn write_text(&self, out: &mut dyn Write, style: TextStyle) -> io::Result<()> {
        style.write_coloured(out, || self.scene())?;
        text::write(self, out)
    }

    fn picture(&self) -> Option<Picture> {
        Some(Picture::new(self.scene(), &self.title()))
    }

    fn to_file(&self) -> Option<String> {
        Some(write_fixtures(&self.assessment.fixtures, self.is_quote.then_some(&self.bill), &self.plan))
    }

    fn project(&self) -> Option<String> {
        let cameras =
            self.assessment.fixtures.iter().enumerate().map(|(number, fixture)| (fixture, self.is_installed(number)));
        Some(self.project.clone()?.answered(cameras, self.lens, &self.job, &self.catalogue).write())
    }

    fn report(&self, run: &Run) -> Option<String> {
        Some(report::page(self, &run.started()))
    }

    fn plan(&self) -> Option<&Plan> {
        Some(&self.plan)
    }

    fn cell_values(&self) -> Option<CellValues> {
        Some(CellValues::of_coverage(&self.job.plan, self.coverage()))
    }
}
