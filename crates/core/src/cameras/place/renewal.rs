//! The cameras of an earlier quote that are still to be bought, under the rules that hold now.

use super::{Brief, Offer};
use crate::cameras::quote::{Fixture, Job};
use crate::cameras::{Camera, Lens};
use crate::grid::Cell;

/// In metres. A camera moves this far to a site, as it must once the plan has other cells.
const NUDGE: f64 = 0.15;

impl Brief {
    /// Each of the `earlier` cameras at the height and with the lens that it would have today. One that has no site or no
    /// model any more is left out.
    pub fn renewed<'a>(&self, job: &Job, earlier: impl Iterator<Item = &'a Fixture>) -> Vec<Fixture> {
        let sites = job.all_sites(self);
        let offers = self.offers(job);
        earlier.filter_map(|fixture| self.renew(job, fixture, &sites, &offers)).collect()
    }

    fn renew(&self, job: &Job, earlier: &Fixture, sites: &[Cell], offers: &[Offer]) -> Option<Fixture> {
        let offers = Vec::from_iter(offers.iter().filter(|offer| offer.model == earlier.model));
        let cell = self.site_for(job, earlier.camera.cell(), sites).filter(|_| !offers.is_empty())?;
        let camera = Camera::new(cell, self.lens_for(earlier)).named(earlier.camera.name());
        let camera = camera.facing(earlier.camera.heading()?).fixed(earlier.camera.is_fixed());
        let mut renewed = Fixture { camera, height: job.height_at(cell).or(earlier.height), ..earlier.clone() };

        // Its tilt was chosen for its height and its lens, and from the tilts of that time.
        let old = job.pose_of(earlier);
        let new = job.pose_of(&renewed);
        let may_keep_tilt = self.tilts.is_none() && (old.height, old.optics) == (new.height, new.optics);
        if let Some(old_tilt) = old.tilt().filter(|_| !may_keep_tilt) {
            let tilts = offers.iter().filter_map(|offer| job.pose(new.optics, new.height, offer.tilt).tilt());
            let nearest = tilts.min_by(|one, other| (one - old_tilt).abs().total_cmp(&(other - old_tilt).abs()));
            renewed.tilt = nearest.filter(|nearest| (nearest - old_tilt).abs() > 1e-6).or(earlier.tilt);
        }
        job.may_add(cell, renewed.height).then_some(renewed)
    }

    fn site_for(&self, job: &Job, cell: Cell, sites: &[Cell]) -> Option<Cell> {
        if self.sites.is_none() && job.ceiling_at(cell).is_some() {
            return Some(cell);
        }
        let distance = |&site: &Cell| {
            let (down, across) = cell.offset_to(site);
            down * down + across * across
        };
        let is_near = |site: &Cell| (distance(site) as f64).sqrt() * job.scale <= NUDGE;
        sites.iter().copied().min_by_key(distance).filter(is_near)
    }

    /// That of its model. A varifocal keeps its zoom.
    fn lens_for(&self, earlier: &Fixture) -> Lens {
        let Some(model) = &earlier.model else { return self.lens };
        let widest = model.optics.lens;
        let narrowest = model.narrowest.map_or(widest.fov(), |(fov, _)| fov);
        Lens::new(earlier.camera.lens().fov().clamp(narrowest, widest.fov()), widest.range()).unwrap_or(widest)
    }
}
