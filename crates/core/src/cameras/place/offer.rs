//! The kinds of camera that an answer may hold: each model at each zoom and tilt, upright or on its side.

use std::sync::Arc;

use super::Brief;
use crate::cameras::Camera;
use crate::cameras::quote::{Fixture, Job, Model, Optics, Pose, Price, Tilt};
use crate::grid::Cell;

/// In degrees. A tilt that is hardly steeper than the usual one sees hardly anything else.
const LEAST_OF_USE: f64 = 4.0;

/// By this much more than the usual tilt, a camera ducks under a private zone that is further off.
const FOR_PRIVACY: [f64; 2] = [15.0, 35.0];

/// A kind of camera that an answer may hold at some place, and the ways that it may face.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Offer {
    pub model: Option<Arc<Model>>,
    pub optics: Optics,
    pub tilt: Tilt,
    pub headings: Vec<f64>,
    /// In units of [`Brief::price_unit`], or else 1.
    pub cost: u64,
    /// Whether it is on offer only at the sites that have private floor in sight.
    pub is_for_privacy: bool,
}

impl Offer {
    pub fn pose(&self, job: &Job, height: Option<f64>) -> Pose {
        job.pose(self.optics, height, self.tilt)
    }

    pub fn price(&self) -> Price {
        self.model.as_ref().map_or(Price(0), |model| model.price)
    }

    pub fn mounted(&self, job: &Job, cell: Cell, heading: f64) -> Fixture {
        let pose = self.pose(job, job.height_at(cell));
        Fixture {
            model: self.model.clone(),
            height: pose.height,
            tilt: pose.tilt(),
            is_sideways: self.optics.is_sideways,
            ..Fixture::of_no_model(Camera::new(cell, self.optics.lens).facing(heading))
        }
    }
}

impl Brief {
    /// The new cameras on offer at each site. The cheapest come last, which is where ties go. Of one model, the plainest
    /// comes last: upright, at its widest, and at the first of its tilts.
    pub fn offers(&self, job: &Job) -> Vec<Offer> {
        if self.models.is_empty() {
            return vec![self.plain_offer(None, Optics::of_no_model(self.lens))];
        }
        let has_heights = job.mount.is_some() || !job.site_heights.is_empty() || job.ceilings().next().is_some();
        let mut models = self.models.clone();
        models.sort_by_key(|model| std::cmp::Reverse(model.price));
        let mut offers = Vec::new();
        for model in models {
            let zooms = model.zooms(self.zooms);
            let sideways =
                zooms.iter().filter(|_| model.may_lie_sideways).map(|&optics| Optics { is_sideways: true, ..optics });
            for optics in sideways.chain(zooms.iter().copied()) {
                let plain = self.plain_offer(Some(model.clone()), optics);
                let tilts = if has_heights && optics.has_frame() {
                    self.tilts_for(job, optics)
                } else {
                    vec![(Tilt::USUAL, false)]
                };
                offers.extend(tilts.into_iter().rev().map(|(tilt, is_for_privacy)| Offer {
                    tilt,
                    is_for_privacy,
                    ..plain.clone()
                }));
            }
        }
        offers
    }

    fn plain_offer(&self, model: Option<Arc<Model>>, optics: Optics) -> Offer {
        let looks_all_round = optics.wedge().fov() == 360.0 && !optics.has_frame();
        let cost = self.price_unit().zip(model.as_ref()).map_or(1, |(unit, model)| model.price.0 / unit.0);
        let headings = if looks_all_round { vec![0.0] } else { self.headings.clone() };
        Offer { model, optics, tilt: Tilt::USUAL, headings, cost, is_for_privacy: false }
    }

    /// Each with whether it is only for privacy.
    fn tilts_for(&self, job: &Job, optics: Optics) -> Vec<(Tilt, bool)> {
        if let Some(tilts) = &self.tilts {
            return tilts.iter().map(|&tilt| (tilt, false)).collect();
        }
        let mut tilts = vec![(Tilt::USUAL, false)];
        // Where a density runs out well before the range, the top of the picture may come down to there.
        let heights =
            job.ceilings().map(|(_, height)| height).chain(job.site_heights.values().copied()).chain(job.mount);
        let drop = job.sight_line(heights.reduce(f64::max)).drop();
        let usual = optics.tilt_to_reach(optics.lens.range().map_or(f64::INFINITY, |cells| cells * job.scale), drop);
        let highest_density = job.needs.iter().map(|need| need.density).fold(0.0, f64::max);
        let mut steepest = 0.0;
        for density in [job.needs[0].density, highest_density] {
            let slant = f64::from(optics.pixels) / (density * optics.width(1.0, 0.0));
            let more = optics.tilt_to_reach((slant * slant - drop * drop).max(0.0).sqrt(), drop) - usual;
            if slant > drop && more >= steepest + LEAST_OF_USE {
                tilts.push((Tilt::Steeper(more), false));
                steepest = more;
            }
        }
        if job.has_private_zones() {
            tilts.extend(FOR_PRIVACY.map(|more| (Tilt::Steeper(more), true)));
        }
        tilts
    }

    /// What an installed camera may be in an answer.
    pub fn offer_of(&self, fixture: &Fixture) -> Offer {
        Offer { headings: fixture.camera.choices(&self.headings), cost: 1, ..self.offer_to_keep(fixture) }
    }

    /// A camera just as it is.
    pub fn offer_to_keep(&self, fixture: &Fixture) -> Offer {
        let tilt = fixture.tilt.map_or(Tilt::USUAL, Tilt::Of);
        let headings = Vec::from_iter(fixture.camera.heading());
        Offer { tilt, headings, ..self.plain_offer(fixture.model.clone(), fixture.optics()) }
    }
}
