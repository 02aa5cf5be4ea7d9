//! What each further camera buys, so that the user can pick a budget.

use super::Survey;
use crate::ask::cameras::measures::{area, shown_percent};
use crate::cameras::Step;
use crate::cameras::quote::Price;
use crate::run::Run;
use crate::words::counted;

/// A camera buys a scrap if it adds less than the average one does, divided by this.
const SCRAP: usize = 10;

/// Cameras that are nearer than this many metres are a crowd.
const CROWDED: f64 = 0.5;

impl Survey {
    /// The steps are a courtesy, and are left out if `run` has no time for them.
    pub(in crate::ask::cameras) fn with_steps(self, run: &Run) -> Self {
        let cost = |camera: usize| self.price_of(camera).0.max(1);
        let steps = self.job.tally().steps(self.coverage().views(), self.given, cost, run).unwrap_or_default();
        Self { steps, ..self }
    }

    /// Each step, with the price up to and including it if there are models.
    pub(super) fn priced_steps(&self) -> impl Iterator<Item = (Step, Option<Price>)> {
        let mut spent = Price(0);
        self.steps.iter().map(move |&step| {
            spent.0 += self.price_of(step.camera).0;
            (step, self.has_models().then_some(spent))
        })
    }

    /// If several of the new cameras are there only for the last scraps of floor.
    pub(in crate::ask::cameras) fn warning_of_scraps(&self) -> Option<String> {
        let added: usize = self.steps.iter().map(|step| step.adds).sum();
        let is_worthwhile = |step: &Step| step.is_required || SCRAP * step.adds * self.steps.len() >= added;
        let worthwhile = self.steps.iter().rposition(is_worthwhile)? + 1;
        let scraps = &self.steps[worthwhile..];
        let crowded = scraps.iter().filter(|step| self.is_crowded(step.camera)).count();
        if scraps.len() < 2 && crowded == 0 {
            return None;
        }
        let gain = area(&self.plan, scraps.iter().map(|step| step.adds).sum());
        let mut warning = match scraps.len() {
            1 => format!("the last camera adds only {gain}"),
            count => format!("the last {count} cameras add only {gain} between them"),
        };
        if crowded > 0 {
            warning += &format!(", with {} within {CROWDED} m of another", counted(crowded, "camera"));
        }
        let (last, spent) = self.priced_steps().nth(worthwhile - 1)?;
        let goal = spent.map_or(format!("`budget={worthwhile}`"), |spent| format!("`money={}`", spent.plain()));
        let share = shown_percent(last.covered, self.coverage().floor());
        Some(format!("{warning}; {goal} is enough for {share} of the floor"))
    }

    fn is_crowded(&self, camera: usize) -> bool {
        let views = self.coverage().views();
        let is_near = |other: usize| {
            let (down, across) = views[camera].camera().cell().offset_to(views[other].camera().cell());
            self.plan.scale().is_some_and(|scale| libm::hypot(down as f64, across as f64) * scale < CROWDED)
        };
        (0..views.len()).any(|other| other != camera && is_near(other))
    }
}
