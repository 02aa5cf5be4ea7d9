//! Aims ray cameras, by way of a weighted CSP.

use std::time::Duration;

use super::model::RayModel;
use super::{RayAiming, RayMap, Spot};
use crate::cameras::verify;
use crate::engine::weighted_csp;
use crate::run::{Error, Proof, Run};

impl RayMap {
    /// The turns that leave the fewest blind cells. If the run is cut short, the best so far with a true bound.
    ///
    /// The problem is NP-hard. Maps with walls take about linear time, and open halls take longest.
    pub fn aim(&self, run: &Run) -> Result<RayAiming, Error> {
        let run = &run.started();
        let cells = self.grid.values().len();
        let run = &run.reserving(Duration::from_nanos(20 * cells as u64)).holding(2 * cells);
        // A first try with few cameras for each cell is enough for crowded maps, whose full model is huge.
        // It gets half the time.
        let abridged = RayModel::abridged(self, run)?
            .map(|translation| self.solve(&translation, &run.first_half()))
            .transpose()?;
        match abridged {
            Some(aiming) if aiming.is_optimal() || run.is_over() => Ok(aiming),
            Some(aiming) => {
                match RayModel::full(self, run).map_err(Error::from).and_then(|full| self.solve(&full, run)) {
                    Ok(second) => {
                        let (bound, proof) = (second.bound, second.proof);
                        Ok(RayAiming { bound, proof, ..if second.blind <= aiming.blind { second } else { aiming } })
                    }
                    Err(Error::Stopped(_)) => Ok(aiming),
                    Err(fault) => Err(fault),
                }
            }
            None => self.solve(&RayModel::full(self, run)?, run),
        }
    }

    fn solve(&self, translation: &RayModel, run: &Run) -> Result<RayAiming, Error> {
        let best = weighted_csp::minimise(&translation.model, run)?;
        let mut cameras = translation.turned(&best.values);
        let seen = verify::look_along_rays(self, &mut cameras).map_err(Error::Fault)?;
        let floor = self.grid.count(|spot| spot == Spot::Floor);
        let blind = floor - seen.count(|is_seen| is_seen);
        let bound = if translation.is_exact { best.bound as usize } else { translation.unreachable };
        if !(bound..=best.cost as usize).contains(&blind) {
            return Err(Error::Fault(format!("{blind} cells are blind, not from {bound} to {}", best.cost)));
        }
        let unreachable = translation.unreachable;
        let proof = if bound == 0 || bound == unreachable { Proof::Checked } else { Proof::Search };
        if proof == Proof::Checked && bound > 0 {
            Error::unless(verify::out_of_reach(self) == bound, "the floor out of reach is not what the solver found")?;
        }
        Ok(RayAiming { cameras, seen, floor, blind, unreachable, bound, proof })
    }
}
