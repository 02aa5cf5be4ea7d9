//! The report on cone cameras that `show`, `aim` and `place` all give.

mod json;
mod text;

use std::io::{self, Write};

pub(super) use json::{AimingKeys, Gain, Keys, PlacingKeys};

use super::measures::{area, shown_percent};
use super::setting::Loaded;
use crate::ask::answer::write_object;
use crate::ask::{Answer, Picture, Status, TextStyle};
use crate::cameras::{BlindArea, Camera, Coverage, Plan};
use crate::draw::Scene;
use crate::format::write_cameras;

const BLIND_AREAS_LISTED: usize = 5;

/// A plan with its cone cameras, and what they see.
#[derive(Clone, Debug)]
pub struct Survey {
    plan: Plan,
    coverage: Coverage,
    /// How many of the cameras were given. They come first.
    installed: usize,
    findings: Findings,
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
    pub(super) fn new(loaded: Loaded, coverage: Coverage, findings: Findings) -> Self {
        Self { plan: loaded.plan, coverage, installed: loaded.cameras.len(), findings }
    }

    /// With no cameras the whole floor is blind, which needs no list.
    fn largest_blind_areas(&self) -> Vec<BlindArea> {
        if self.coverage.views().is_empty() {
            return Vec::new();
        }
        let mut areas = self.coverage.blind_areas();
        areas.truncate(BLIND_AREAS_LISTED);
        areas
    }

    fn title(&self) -> String {
        let floor = self.coverage.floor();
        let share = shown_percent(floor - self.coverage.blind(), floor);
        let floor = area(&self.plan, floor);
        match self.coverage.views().len() {
            0 => format!("The plan as it was read: {floor} of floor"),
            1 => format!("1 camera sees {share} of {floor} of floor"),
            cameras => format!("{cameras} cameras see {share} of {floor} of floor"),
        }
    }

    fn scene(&self) -> Scene {
        Scene::of_coverage(&self.plan, &self.coverage)
    }
}

impl Answer for Survey {
    fn status(&self) -> Status {
        self.findings.status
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
        let cameras: Vec<Camera> = self.coverage.views().iter().map(|view| view.camera().clone()).collect();
        Some(write_cameras(&cameras, &self.plan))
    }

    fn plan(&self) -> Option<&Plan> {
        Some(&self.plan)
    }
}
