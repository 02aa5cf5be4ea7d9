//! What keeps to a quote's rules, but is unlikely to be what the user wants.

use super::{Keys, Survey};
use crate::WarningKind;
use crate::ask::asking::Asking;
use crate::ask::cameras::measures::shown_percent;
use crate::cameras::quote::Fixture;

impl Survey {
    pub(in crate::ask::cameras) fn with_doubts_told(self, asking: &Asking) -> Self {
        if !self.is_quote {
            return self;
        }
        if let Some(cables) = &self.job.cables {
            let fixtures = &self.assessment.fixtures;
            let is_too_far = |&camera: &usize| !cables.reach(fixtures[camera].camera.cell(), fixtures[camera].height);
            let too_far: Vec<usize> = self.billed().filter(is_too_far).collect();
            if !too_far.is_empty() {
                let warning = format!(
                    "{} m of cable within the building does not reach {}",
                    cables.longest,
                    self.named(&too_far)
                );
                asking.warn(WarningKind::Outcome, &warning);
            }
        }
        let has_no_model = |fixture: &Fixture| fixture.model.is_none();
        if self.has_models()
            && self.assessment.fixtures.iter().any(has_no_model)
            && (self.bill.watts.or(self.bill.terabytes)).is_some()
        {
            asking.warn(WarningKind::Outcome, "the power and the storage leave out the cameras that have no model");
        }
        let coverage = self.coverage();
        if matches!(self.findings.keys, Some(Keys::Placing(_))) && 2 * coverage.unreachable() > coverage.floor() {
            asking.warn(WarningKind::Outcome, &format!(
                "no camera on offer reaches {} of the floor; check the scale, the heights, the density and the sites",
                shown_percent(coverage.unreachable(), coverage.floor())
            ));
        }
        self
    }
}
