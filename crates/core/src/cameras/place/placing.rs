//! The question that a placement answers.

use super::{Brief, Goal};
use crate::cameras::camera::{check_cameras, headings};
use crate::cameras::quote::Fixture;
use crate::cameras::{Camera, Lens, Plan};
use crate::grid::Cell;
use crate::run::InputError;

/// What [`Plan::place`] should achieve, and what it has to work with.
///
/// By default it offers 16 headings and the default [`Lens`] at every floor cell beside a wall or the edge.
#[derive(Clone, Debug, PartialEq)]
pub struct Placing {
    goal: Goal,
    lens: Lens,
    headings: usize,
    sites: Option<Vec<Cell>>,
    spacing: Option<f64>,
    installed: Vec<Camera>,
}

impl Placing {
    fn new(goal: Goal) -> Self {
        Self { goal, lens: Lens::default(), headings: 16, sites: None, spacing: None, installed: Vec::new() }
    }

    /// The fewest blind cells with at most this many new cameras.
    pub fn budget(cameras: usize) -> Self {
        Self::new(Goal::Cameras(cameras))
    }

    /// The fewest new cameras that see this percentage of the floor that some candidate can see.
    pub fn coverage(percent: f64) -> Self {
        Self::new(Goal::Coverage(percent))
    }

    /// Sets the new cameras' lens.
    #[must_use]
    pub fn lens(self, lens: Lens) -> Self {
        Self { lens, ..self }
    }

    /// Offers every multiple of 360 / `headings` degrees.
    #[must_use]
    pub fn headings(self, headings: usize) -> Self {
        Self { headings, ..self }
    }

    /// Mounts cameras only on these floor cells. A site may take several.
    #[must_use]
    pub fn sites(self, sites: Vec<Cell>) -> Self {
        Self { sites: Some(sites), ..self }
    }

    /// Thins the sites, corners first, until none sees another within this many cells.
    #[must_use]
    pub fn spacing(self, cells: f64) -> Self {
        Self { spacing: Some(cells), ..self }
    }

    /// Cameras that are there already. They are outside the budget, and turn unless they are fixed.
    #[must_use]
    pub fn installed(self, installed: Vec<Camera>) -> Self {
        Self { installed, ..self }
    }

    /// Refuses what does not suit `plan`.
    pub(crate) fn brief(&self, plan: &Plan) -> Result<Brief, InputError> {
        check_cameras(plan, &self.installed, Camera::is_fixed)?;
        for (number, site) in (1..).zip(self.sites.iter().flatten()) {
            plan.require_floor(&format!("site {number}"), site.row() as f64, site.col() as f64)?;
        }
        if matches!(self.goal, Goal::Coverage(percent) if !(0.0..=100.0).contains(&percent)) {
            return Err(InputError::new("the coverage is not a percentage", "give one from 0 to 100"));
        }
        if self.spacing.is_some_and(|spacing| !(spacing >= 0.0 && spacing.is_finite())) {
            return Err(InputError::new("the spacing is not a length", "give a positive one"));
        }
        let installed = self.installed.iter().cloned().map(Fixture::of_no_model).collect();
        Ok(Brief {
            goal: self.goal,
            lens: self.lens,
            sites: self.sites.clone(),
            spacing: self.spacing,
            ..Brief::to_aim(installed, headings(self.headings)?)
        })
    }
}
