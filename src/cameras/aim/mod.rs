//! Aims cone cameras: a greedy aiming comes first, so that there is always an answer, and then the exact search.

mod model;
#[cfg(test)]
mod tests;

use std::ops::Range;

use crate::cameras::camera::{check_cameras, headings};
use crate::cameras::sight::{Cones, Fan, Sight};
use crate::cameras::verify::{Candidates, PriceList, Valuation, recheck_aimed};
use crate::cameras::{Camera, Coverage, Lens, Plan};
use crate::collections::BitSet;
use crate::engine::weighted_csp;
use crate::run::{Error, Proof, Run, Stop};
use model::ConeModel;

/// Rechecked headings for cone cameras.
#[derive(Clone, Debug, PartialEq)]
pub struct ConeAiming {
    pub(crate) coverage: Coverage,
    bound: usize,
    proof: Proof,
}

impl ConeAiming {
    /// The cameras with their headings, and what they see.
    pub fn coverage(&self) -> &Coverage {
        &self.coverage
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
        self.bound == self.coverage.blind()
    }
}

/// A heading for each camera, by its number among that camera's choices.
struct Turns {
    turns: Vec<usize>,
    /// They leave at most this many cells blind, and no turns leave fewer than the bound.
    blind: usize,
    bound: usize,
}

/// What one look through every camera gives.
struct FirstLook {
    greedy: Turns,
    /// Each camera's cones, if there was time and room for them all.
    cones: Option<Vec<Cones>>,
}

impl Plan {
    /// Turns each camera that is not fixed to one of the multiples of 360 / `offered` degrees, so that the
    /// fewest watched cells are blind. If the run is cut short, the best so far with a true bound.
    ///
    /// ```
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
        let run = &run.started();
        check_cameras(self, cameras, Camera::is_fixed)?;
        let offered = headings(offered)?;
        let held = 8 * self.floor.values().len();
        run.require(held)?;
        let run = &run.holding(held);
        let time_to_measure = Coverage::time_to_measure(self, cameras.iter().map(Camera::lens));
        // An answer is never given up for its recheck, unless there was no time for that from the start.
        let measuring = if run.with_grace().has_time_for(time_to_measure / 2) { run.unlimited() } else { run.clone() };
        let search = &run.reserving(2 * time_to_measure);

        let given: Vec<Option<usize>> = cameras
            .iter()
            .map(|camera| camera.choices(&offered).iter().position(|&heading| Some(heading) == camera.heading()))
            .collect();
        let FirstLook { greedy: mut best, cones } = self.first_look(cameras, &offered, &given, search);
        let unreachable = best.bound;
        if let Some(cones) = cones {
            if best.blind > best.bound && !search.is_over() {
                // Where the model is too large for the limits, the greedy aiming stands.
                let _ = self.search_exactly(&cones, &mut best, search);
            }
            self.settle_ties(&cones, &given, &mut best.turns, search);
        }

        let aimed =
            cameras.iter().zip(best.turns).map(|(camera, turn)| camera.clone().facing(camera.choices(&offered)[turn]));
        let coverage = Coverage::measure(self, aimed.collect(), unreachable, &measuring)?;
        recheck_aimed(cameras, coverage.views(), &offered)?;
        let blind = coverage.blind();
        if !(best.bound..=best.blind).contains(&blind) {
            return Err(Error::Fault(format!("{blind} cells are blind, not from {} to {}", best.bound, best.blind)));
        }
        let proof = match best.bound {
            0 => Proof::Checked,
            bound if bound == unreachable => self.recheck_unreachable(cameras, &offered, &coverage, run)?,
            _ => Proof::Search,
        };
        Ok(ConeAiming { coverage, bound: best.bound, proof })
    }

    /// Turns each camera in order to see the most that is still blind. Those that the run leaves no time for
    /// keep their `given` turn. The bound is the floor that no camera can see.
    fn first_look(&self, cameras: &[Camera], offered: &[f64], given: &[Option<usize>], run: &Run) -> FirstLook {
        let sight = Sight::new(self);
        let mut blind = BitSet::of(self.watched.values(), |is_watched| is_watched);
        let mut unreachable = BitSet::of(self.watched.values(), |is_watched| is_watched);
        let mut turns = Vec::new();
        let mut kept = Some(Vec::new());
        let mut held = 0;
        for batch in cameras.chunks(8 * run.thread_count()).take_while(|_| !run.is_over()) {
            for cones in self.cones_of(batch, offered, &sight, run).into_iter().take_while(|_| !run.is_over()) {
                let gain =
                    |&turn: &usize| cones[turn].iter().map(|places| blind.count_in(places.clone())).sum::<usize>();
                let turn = (0..cones.len()).rev().max_by_key(gain).unwrap_or(0);
                turns.push(turn);
                for places in &cones[turn] {
                    blind.remove(places.clone());
                }
                for places in cones.iter().flatten() {
                    unreachable.remove(places.clone());
                }
                held += bytes_of(&cones);
                match &mut kept {
                    // The answer's own cones need room too.
                    Some(kept) if run.afford(held, held / 4).is_ok() => kept.push(cones),
                    _ => kept = None,
                }
            }
        }
        let is_whole = turns.len() == cameras.len();
        turns.extend(given[turns.len()..].iter().map(|turn| turn.unwrap_or(0)));
        let bound = if is_whole { unreachable.len() } else { 0 };
        FirstLook { greedy: Turns { turns, blind: blind.len(), bound }, cones: kept.filter(|_| is_whole) }
    }

    fn cones_of(&self, cameras: &[Camera], offered: &[f64], sight: &Sight, run: &Run) -> Vec<Cones> {
        // Most lists have one kind of camera, so the latest fan is likely to serve again.
        let cones = |latest: &mut Option<(Lens, Vec<f64>, Fan)>, camera: &Camera| {
            let (lens, choices) = (camera.lens(), camera.choices(offered));
            latest.take_if(|(known_lens, known_choices, _)| *known_lens != lens || *known_choices != choices);
            let (.., fan) = latest.get_or_insert_with(|| (lens, choices.clone(), Fan::new(self, lens, &choices)));
            sight.cones(self, camera.cell(), fan)
        };
        run.map_with(cameras, || None, cones)
    }

    /// Takes the weighted CSP engine's bound, and its turns unless `best` has better ones.
    fn search_exactly(&self, cones: &[Cones], best: &mut Turns, run: &Run) -> Result<(), Stop> {
        let held = cones.iter().map(bytes_of).sum::<usize>() + 12 * self.floor.values().len();
        run.afford(held, 0)?;
        let run = &run.holding(held);
        let translation = ConeModel::new(self, cones, &run.first_half())?;
        let found = weighted_csp::minimise(&translation.model, run)?;
        best.bound = best.bound.max(found.bound as usize);
        if found.cost as usize <= best.blind {
            best.turns = translation.turns(cones, &found.values);
            best.blind = found.cost as usize;
        }
        Ok(())
    }

    /// Where several turns are equally good, a camera keeps its `given` one, or else sees the most that it can.
    /// No change leaves more cells blind, so this may stop anywhere.
    fn settle_ties(&self, cones: &[Cones], given: &[Option<usize>], turns: &mut [usize], run: &Run) {
        if run.is_over() {
            return;
        }
        let mut depths: Vec<u32> = self.watched.values().iter().map(|&is_watched| u32::from(!is_watched)).collect();
        for (cones, &turn) in cones.iter().zip(&*turns) {
            if run.is_over() {
                return;
            }
            shift_depths(&mut depths, &cones[turn], 1);
        }
        for (camera, cones) in cones.iter().enumerate().take_while(|_| !run.is_over()) {
            shift_depths(&mut depths, &cones[turns[camera]], -1);
            let alone =
                |places: &Range<usize>| depths[places.clone()].iter().map(|&depth| u32::from(depth == 0)).sum::<u32>();
            let merit = |&turn: &usize| {
                let sees_alone: u32 = cones[turn].iter().map(alone).sum();
                let sees: usize = cones[turn].iter().map(Range::len).sum();
                (sees_alone, given[camera] == Some(turn), sees)
            };
            turns[camera] = (0..cones.len()).rev().max_by_key(merit).unwrap_or(0);
            shift_depths(&mut depths, &cones[turns[camera]], 1);
        }
    }

    fn recheck_unreachable(
        &self,
        cameras: &[Camera],
        offered: &[f64],
        coverage: &Coverage,
        run: &Run,
    ) -> Result<Proof, Error> {
        let candidates = Candidates { installed: cameras, sites: &[], lens: Lens::default(), offered };
        let Ok(valuation) = Valuation::new(self, &candidates, &PriceList::NONE, &run.with_grace()) else {
            return Ok(Proof::Search);
        };
        let agrees = valuation.reachable + coverage.unreachable() == coverage.floor();
        Error::unless(agrees, "the floor that can be seen is not what the solver found").map(|()| Proof::Checked)
    }
}

fn bytes_of(cones: &Cones) -> usize {
    cones.iter().map(|cone| cone.capacity() * size_of::<Range<usize>>()).sum()
}

fn shift_depths(depths: &mut [u32], cone: &[Range<usize>], change: i32) {
    for places in cone {
        for depth in &mut depths[places.clone()] {
            *depth = depth.wrapping_add_signed(change);
        }
    }
}
