//! What a Rust program reads from a survey.

use super::{Bound, Keys, Survey};
use crate::cameras::quote::{Verdict, Zone};

impl Survey {
    /// The name of the model of the camera that has this number among the coverage's views, if it has one.
    pub fn model(&self, camera: usize) -> Option<&str> {
        Some(&self.assessment.fixtures.get(camera)?.model.as_deref()?.name)
    }

    /// In hundredths of the currency's unit, if there are models. It is that of the cameras that are not installed.
    pub fn price_in_cents(&self) -> Option<u64> {
        self.price().map(|price| price.0)
    }

    /// That price, with the extras and the tax.
    pub fn total_in_cents(&self) -> Option<u64> {
        self.has_models().then_some(self.bill.total.0)
    }

    /// What no answer can beat, if anything was optimised. For a share of the floor it is the fewest new cameras or, if
    /// there are models, their lowest price in cents. Otherwise it is the fewest blind cells.
    pub fn bound(&self) -> Option<u64> {
        Some(match self.findings.keys.as_ref()? {
            Keys::Aiming(aiming) => aiming.bound as u64,
            Keys::Placing(placing) => match placing.bound {
                Bound::Count(count) => count as u64,
                Bound::Price(price) => price.0,
            },
        })
    }

    /// How each zone fares, in the order of their file.
    pub fn verdicts(&self) -> impl Iterator<Item = ZoneVerdict<'_>> {
        self.zones().map(|(zone, verdict)| ZoneVerdict { zone, verdict })
    }
}

/// How one zone fares.
#[derive(Clone, Copy, Debug)]
pub struct ZoneVerdict<'a> {
    zone: &'a Zone,
    verdict: &'a Verdict,
}

impl<'a> ZoneVerdict<'a> {
    /// The zone's name.
    pub fn name(self) -> &'a str {
        &self.zone.name
    }

    /// Whether the cameras keep its rule.
    pub fn is_met(self) -> bool {
        self.verdict.is_met
    }

    /// The numbers of the cameras that see some of it: if it is watched, as it needs.
    pub fn cameras(self) -> &'a [usize] {
        &self.verdict.cameras
    }
}
