//! Aims cone cameras: a greedy aiming comes first, so that there is always an answer, and then the exact search.

mod greedy;
mod model;
#[cfg(test)]
mod tests;
mod ties;

use crate::cameras::camera::{check_cameras, headings};
use crate::cameras::place::Brief;
use crate::cameras::quote::{Assessment, Fixture, Job};
use crate::cameras::sight::Cones;
use crate::cameras::verify::{Duals, Lagrangian, recheck_aimed};
use crate::cameras::{Camera, Coverage, Plan};
use crate::engine::weighted_csp;
use crate::run::{Error, Proof, Run, Stop};
use greedy::{FirstLook, Turns, bytes_of, first_look};
use model::{model_of, turns_of};
use ties::settle_ties;

/// Rechecked headings for cone cameras.
#[derive(Clone, Debug, PartialEq)]
pub struct ConeAiming {
    pub(crate) assessment: Assessment,
    bound: usize,
    proof: Proof,
}

impl ConeAiming {
    /// The cameras with their headings, and what they see.
    pub fn coverage(&self) -> &Coverage {
        &self.assessment.coverage
    }

    /// No choice among the offered headings leaves fewer blind cells than this.
    pub fn bound(&self) -> usize {
        self.bound
    }

    /// What the bound rests on.
    pub fn proof(&self) -> Proof {
        self.proof
    }

    /// Whether it is proven that no such choice does better.
    pub fn is_optimal(&self) -> bool {
        self.bound == self.coverage().blind()
    }
}

impl Plan {
    /// Turns each camera that is not fixed to one of the multiples of 360 / `offered` degrees, so that the
    /// fewest watched cells are blind. If the run is cut short, the best so far with a true bound.
    ///
    /// ```
    /// # use gridcover_core as gridcover;
    /// use gridcover::cameras::{Camera, Lens, Plan};
    /// use gridcover::grid::Cell;
    ///
    /// let plan = Plan::from_fn(5, 5, |_| true)?;
    /// let aiming = plan.aim(&[Camera::new(Cell::new(0, 0), Lens::default())], 16, &Default::default())?;
    /// assert_eq!(aiming.coverage().views()[0].camera().heading(), Some(135.0));
    /// assert!(aiming.is_optimal());
    /// # Ok::<(), gridcover::run::Error>(())
    /// ```
    pub fn aim(&self, cameras: &[Camera], offered: usize, run: &Run) -> Result<ConeAiming, Error> {
        check_cameras(self, cameras, Camera::is_fixed)?;
        let fixtures = cameras.iter().cloned().map(Fixture::of_no_model).collect();
        let brief = Brief::to_aim(fixtures, headings(offered)?);
        Job::afford_plain(self, run)?.aim_plainly(&brief, run)
    }
}

impl Job {
    /// Turns the installed cameras of `brief`, on a job that has no rules but those of sight.
    pub(crate) fn aim_plainly(&self, brief: &Brief, run: &Run) -> Result<ConeAiming, Error> {
        let run = &run.started();
        let plan = &self.plan;
        let cameras = &Vec::from_iter(brief.installed.iter().map(|fixture| fixture.camera.clone()));
        let offered = &brief.headings;
        let held = Self::BYTES_A_CELL_TO_SHOW * plan.floor.values().len();
        run.require(held)?;
        let run = &run.holding(held);
        let time_to_measure = Coverage::time_to_measure(plan, cameras.iter().map(Camera::lens));
        // An answer is never given up for its recheck, unless there was no time for that from the start.
        let least_time_to_measure = time_to_measure / 2;
        let can_be_measured = run.with_grace().has_time_for(least_time_to_measure);
        let measuring = if can_be_measured { run.unlimited() } else { run.clone() };
        let search = &run.reserving(2 * time_to_measure);

        let given: Vec<Option<usize>> = cameras.iter().map(|camera| given_turn(camera, offered)).collect();
        let FirstLook { greedy: mut best, cones } = first_look(plan, cameras, offered, &given, search);
        let unreachable = best.bound;
        if let Some(cones) = cones {
            if best.blind > best.bound && !search.is_over() {
                // Where the model is too large for the limits, the greedy aiming stands.
                let _ = self.search_exactly(&cones, &mut best, search);
            }
            settle_ties(plan, &cones, &given, &mut best.turns, search);
        }

        let mut aimed = Vec::new();
        for (fixture, &turn) in brief.installed.iter().zip(&best.turns) {
            aimed.push(fixture.facing(fixture.camera.choices(offered)[turn]));
        }
        let assessment = self.assess(aimed, unreachable, &measuring)?;
        let coverage = &assessment.coverage;
        recheck_aimed(cameras, coverage.views(), offered)?;
        let blind = coverage.blind();
        if !(best.bound..=best.blind).contains(&blind) {
            return Err(Error::Fault(format!("{blind} cells are blind, not from {} to {}", best.bound, best.blind)));
        }
        let proof = match best.bound {
            0 => Proof::Checked,
            bound if bound == unreachable => self.recheck_unreachable(brief, coverage, run)?,
            _ => Proof::Search,
        };
        Ok(ConeAiming { assessment, bound: best.bound, proof })
    }

    /// Takes the weighted CSP engine's bound, and its turns unless `best` has better ones.
    fn search_exactly(&self, cones: &[Cones], best: &mut Turns, run: &Run) -> Result<(), Stop> {
        let held = cones.iter().map(bytes_of).sum::<usize>() + 12 * self.plan.floor.values().len();
        run.afford(held, 0)?;
        let run = &run.holding(held);
        let model = model_of(&self.plan, cones, &run.first_half())?;
        let found = weighted_csp::minimise(&model, run)?;
        best.bound = best.bound.max(found.bound as usize);
        if found.cost as usize <= best.blind {
            best.turns = turns_of(cones, &found.values);
            best.blind = found.cost as usize;
        }
        Ok(())
    }

    fn recheck_unreachable(&self, brief: &Brief, coverage: &Coverage, run: &Run) -> Result<Proof, Error> {
        let run = run.with_grace();
        let room = run.afford(0, Lagrangian::BYTES_A_CELL * self.plan.floor.values().len());
        let Ok(lagrangian) = room.and_then(|()| Lagrangian::new(self, brief, &[], &Duals::NONE, &run)) else {
            return Ok(Proof::Search);
        };
        let agrees = lagrangian.unreachable.len() == coverage.unreachable();
        Error::unless(agrees, "the floor that can be seen is not what the solver found").map(|()| Proof::Checked)
    }
}

/// The number of the heading that a camera came with, if that is among its choices.
fn given_turn(camera: &Camera, offered: &[f64]) -> Option<usize> {
    camera.choices(offered).iter().position(|&heading| Some(heading) == camera.heading())
}
