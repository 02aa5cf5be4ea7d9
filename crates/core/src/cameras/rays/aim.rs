//! Aims ray cameras, by way of a weighted CSP.

use std::time::Duration;

use super::greedy::turn_greedily;
use super::model::RayModel;
use super::{RayAiming, RayCamera, RayMap, Spot};
use crate::cameras::verify;
use crate::engine::weighted_csp;
use crate::run::{Error, Proof, Run, Stop};

impl RayMap {
    /// The turns that leave the fewest blind cells. If the run is cut short, the best so far with a true bound.
    ///
    /// The problem is NP-hard. Maps with walls take about linear time, and open halls take longest.
    pub fn aim(&self, run: &Run) -> Result<RayAiming, Error> {
        let run = &run.started();
        let cells = self.grid.values().len();
        let run = &run.reserving(Duration::from_nanos(20 * cells as u64)).holding(2 * cells);
        let first_try = match self.aim_abridged(run) {
            Err(Error::Stopped(Stop::Memory { .. })) => None,
            ended => ended?,
        };
        match first_try {
            Some(aiming) if aiming.is_optimal() || run.is_over() => Ok(aiming),
            Some(aiming) => self.improve_in_full(aiming, run),
            None => self.aim_in_full_or_greedily(run),
        }
    }

    /// The full model gives the bound, and may or may not beat `first` in the time that is left.
    fn improve_in_full(&self, first: RayAiming, run: &Run) -> Result<RayAiming, Error> {
        match self.aim_in_full(run) {
            Ok(full) if first.blind < full.blind => Ok(RayAiming { bound: full.bound, proof: full.proof, ..first }),
            Err(Error::Stopped(stop)) => Ok(RayAiming { lacked_memory: matches!(stop, Stop::Memory { .. }), ..first }),
            full => full,
        }
    }

    fn aim_in_full_or_greedily(&self, run: &Run) -> Result<RayAiming, Error> {
        match self.aim_in_full(run) {
            Err(Error::Stopped(Stop::Memory { .. })) => {
                Ok(RayAiming { lacked_memory: true, ..self.aim_greedily(run)? })
            }
            full => full,
        }
    }

    /// With only a few cameras for each cell. That is usually enough on a crowded map, whose full model is huge.
    /// It gets half the time.
    fn aim_abridged(&self, run: &Run) -> Result<Option<RayAiming>, Error> {
        RayModel::abridged(self, run)?.map(|abridged| self.solve(&abridged, &run.first_half())).transpose()
    }

    fn aim_in_full(&self, run: &Run) -> Result<RayAiming, Error> {
        self.solve(&RayModel::full(self, run)?, run)
    }

    fn aim_greedily(&self, run: &Run) -> Result<RayAiming, Error> {
        let cameras = turn_greedily(self, run)?;
        let unreachable = verify::proof_of_none(self);
        self.rechecked(cameras, unreachable)
    }

    fn solve(&self, translation: &RayModel, run: &Run) -> Result<RayAiming, Error> {
        let best = weighted_csp::minimise(&translation.model, run)?;
        let unreachable = translation.unreachable;
        let aiming = self.rechecked(translation.turned(&best.values), unreachable)?;
        let bound = if translation.is_exact { best.bound as usize } else { unreachable };
        if !(bound..=best.cost as usize).contains(&aiming.blind) {
            return Err(Error::Fault(format!("{} cells are blind, not from {bound} to {}", aiming.blind, best.cost)));
        }
        let proof = if bound == 0 || bound == unreachable { Proof::Checked } else { Proof::Search };
        if proof == Proof::Checked && bound > 0 {
            Error::unless(verify::proof_of_none(self) == bound, "the floor out of reach is not what the solver found")?;
        }
        Ok(RayAiming { bound, proof, ..aiming })
    }

    /// What `cameras` see, with the `unreachable` floor for a bound.
    fn rechecked(&self, mut cameras: Vec<RayCamera>, unreachable: usize) -> Result<RayAiming, Error> {
        let seen = verify::look_along_rays(self, &mut cameras).map_err(Error::Fault)?;
        let floor = self.grid.count(|spot| spot == Spot::Floor);
        let blind = floor - seen.count(|is_seen| is_seen);
        Ok(RayAiming {
            cameras,
            seen,
            floor,
            blind,
            unreachable,
            bound: unreachable,
            proof: Proof::Checked,
            lacked_memory: false,
        })
    }
}
