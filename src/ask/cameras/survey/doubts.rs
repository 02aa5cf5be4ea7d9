//! What keeps to a quote's rules, but is unlikely to be what the user wants.

use super::{Keys, Measured, Survey};
use crate::ask::asking::Asking;
use crate::ask::cameras::measures::shown_percent;
use crate::format::text::quoted;
use crate::run::Run;

impl Survey {
    pub(in crate::ask::cameras) fn with_doubts_told(mut self, asking: &Asking, run: &Run) -> Self {
        let (Some(job), Measured::Quote(assessment)) = (&self.job, &mut self.measured) else { return self };
        if assessment.find_onlookers(job, &run.with_grace()).is_err() {
            asking.warn("there was no time to check whether cameras face a private zone from beyond their range");
        }
        for (zone, verdict) in self.zones().filter(|(_, verdict)| !verdict.onlookers.is_empty()) {
            asking.warn(&format!(
                "the private zone {} is in line with {}, though out of range; a real picture goes on, so mask it there, or give a longer range",
                quoted(&zone.name),
                self.named(&verdict.onlookers)
            ));
        }
        let coverage = self.coverage();
        if matches!(self.findings.keys, Some(Keys::Placing(_))) && 2 * coverage.unreachable() > coverage.floor() {
            asking.warn(&format!(
                "no camera on offer reaches {} of the floor; check the scale, the heights, the density and the sites",
                shown_percent(coverage.unreachable(), coverage.floor())
            ));
        }
        self
    }
}
