//! What keeps to a quote's rules, but is unlikely to be what the user wants.

use super::Survey;
use crate::WarningKind;
use crate::ask::asking::Asking;
use crate::ask::cameras::measures::shown_percent;
use crate::cameras::quote::Fixture;

impl Survey {
    /// Names the new cameras that no cable reaches, if there are any.
    pub(in crate::ask::cameras) fn lack_of_cable(&self) -> Option<String> {
        let cables = self.job.cables.as_ref()?;
        let fixtures = &self.assessment.fixtures;
        let is_too_far = |&camera: &usize| !cables.reach(fixtures[camera].camera.cell(), fixtures[camera].height);
        let too_far: Vec<usize> = self.billed().filter(is_too_far).collect();
        let longest = cables.longest;
        (!too_far.is_empty())
            .then(|| format!("{longest} m of cable within the building does not reach {}", self.named(&too_far)))
    }

    pub(in crate::ask::cameras) fn with_doubts_told(self, asking: &Asking) -> Self {
        if !self.is_quote {
            return self;
        }
        if self.coverage().floor() == 0 {
            asking.warn(WarningKind::Empty, "the zones leave no floor to watch; see where they lie in the picture");
        }
        if let Some(lack) = self.lack_of_cable() {
            asking.warn(WarningKind::Outcome, &lack);
        }
        let has_no_model = |fixture: &Fixture| fixture.model.is_none();
        if self.has_models()
            && self.assessment.fixtures.iter().any(has_no_model)
            && (self.bill.watts.or(self.bill.terabytes)).is_some()
        {
            asking.warn(WarningKind::Outcome, "the power and the storage leave out the cameras that have no model");
        }
        let coverage = self.coverage();
        if self.is_a_placement() && 2 * coverage.unreachable() > coverage.floor() {
            asking.warn(WarningKind::Outcome, &format!(
                "no camera on offer reaches {} of the floor; check the scale, the heights, the density and the sites",
                shown_percent(coverage.unreachable(), coverage.floor())
            ));
        }
        self
    }
}
