//! What keeps to a quote's rules, but is unlikely to be what the user wants.

use super::{Keys, Survey};
use crate::WarningKind;
use crate::ask::asking::Asking;
use crate::ask::cameras::measures::shown_percent;
use crate::text::quoted;

impl Survey {
    pub(in crate::ask::cameras) fn with_doubts_told(self, asking: &Asking) -> Self {
        if !self.is_quote {
            return self;
        }
        for (zone, verdict) in self.zones().filter(|(_, verdict)| !verdict.onlookers.is_empty()) {
            asking.warn(WarningKind::Outcome, &format!(
                "the private zone {} is in line with {}, though out of range; a real picture goes on, so mask it there, or give a longer range",
                quoted(&zone.name),
                self.named(&verdict.onlookers)
            ));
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
