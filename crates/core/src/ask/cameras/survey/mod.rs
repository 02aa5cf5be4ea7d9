//! The report on cone cameras that `show`, `aim` and `place` all give.

mod building;
mod doubts;
mod json;
mod report;
mod steps;
mod text;
mod values;
mod zones;

use std::io::{self, Write};

pub(super) use json::{AimingKeys, Bound, Gain, Keys, PlacingKeys};
pub use values::ZoneVerdict;

use super::measures::{area, shown_percent};
use super::setting::Loaded;
use crate::ask::answer::write_object;
use crate::ask::{Answer, CellValues, Picture, Status, TextStyle};
use crate::cameras::quote::{Assessment, Catalogue, Job, Model, Price};
use crate::cameras::{BlindArea, Coverage, Plan, Step};
use crate::draw::Scene;
use crate::format::write_fixtures;
use crate::run::Run;

const BLIND_AREAS_LISTED: usize = 5;

/// A plan with its cone cameras, and what they see.
#[derive(Clone, Debug)]
pub struct Survey {
    /// That of the plan's file.
    name: String,
    plan: Plan,
    job: Job,
    catalogue: Catalogue,
    /// Whether there are more rules than those of sight.
    is_quote: bool,
    assessment: Assessment,
    /// How many of the cameras were given. They come first.
    installed: usize,
    findings: Findings,
    /// The cameras that were placed, in the order in which they are worth buying.
    steps: Vec<Step>,
}

/// What one question adds to a survey.
#[derive(Clone, Debug)]
pub(super) struct Findings {
    pub status: Status,
    pub keys: Option<Keys>,
    pub sentences: Vec<String>,
}

impl Findings {
    pub fn shown() -> Self {
        Self { status: Status::Solved, keys: None, sentences: Vec::new() }
    }
}

impl Survey {
    pub(super) fn new(loaded: Loaded, assessment: Assessment, findings: Findings) -> Self {
        let Loaded { name, plan, job, catalogue, cameras, is_quote, .. } = loaded;
        Self { name, plan, job, catalogue, is_quote, assessment, installed: cameras.len(), findings, steps: Vec::new() }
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

    /// The cameras that the price is of: the new ones when placing, and otherwise all.
    fn priced(&self) -> std::ops::Range<usize> {
        let is_placing = matches!(self.findings.keys, Some(Keys::Placing(_)));
        (if is_placing { self.installed } else { 0 })..self.coverage().views().len()
    }

    fn price(&self) -> Option<Price> {
        self.has_models().then(|| self.priced().map(|camera| self.price_of(camera)).sum())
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
        let floor = area(&self.plan, floor);
        match self.coverage().views().len() {
            0 => format!("The plan as it was read: {floor} of floor"),
            1 => format!("1 camera sees {share} of {floor} of floor"),
            cameras => format!("{cameras} cameras see {share} of {floor} of floor"),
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
        let is_placing = matches!(self.findings.keys, Some(Keys::Placing(_)));
        let price = self.price().filter(|_| !is_placing && !self.priced().is_empty());
        let price = price.map(|price| format!("Price: {}", self.shown(price)));
        price.into_iter().chain(self.findings.sentences.iter().cloned()).collect()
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
        Some(write_fixtures(&self.assessment.fixtures, &self.plan))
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
