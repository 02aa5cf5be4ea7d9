//! How some aimed cameras do on a job, measured with no help from the solvers.

use super::{BANDS, Fixture, Job, Kind, Zone};
use crate::cameras::camera::TOLERANCE;
use crate::cameras::show::name_the_nameless;
use crate::cameras::show::tally::Tally;
use crate::cameras::verify::{Gaze, Sighting, Witness};
use crate::cameras::{Camera, Coverage, Lens};
use crate::grid::{Cell, Grid};
use crate::run::{Run, Stop};

#[derive(Clone, Debug)]
pub(crate) struct Assessment {
    /// A camera's view is the cells that it serves.
    pub coverage: Coverage,
    /// With their names.
    pub fixtures: Vec<Fixture>,
    /// For each zone.
    pub verdicts: Vec<Verdict>,
    sightings: Vec<Sighting>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Verdict {
    pub is_met: bool,
    /// The numbers of the cameras that see some of the zone: if it is watched, as it needs.
    pub cameras: Vec<usize>,
    /// Those that stand in it or see it, and may not.
    pub offenders: Vec<usize>,
    /// If it is private, those that would see it but for their range. [`Assessment::find_onlookers`] fills this in.
    pub onlookers: Vec<usize>,
    /// How many of its cells are watched, and how many of those are blind.
    pub watched: usize,
    pub blind: usize,
}

impl Job {
    /// How `fixtures` do as they are aimed now. A breach of a zone is part of the answer.
    pub fn show(&self, fixtures: &[Fixture], run: &Run) -> Result<Assessment, Stop> {
        let run = &run.started();
        let held = (Self::BYTES_A_CELL + 12) * self.grounds.values().len();
        run.require(held)?;
        let run = &run.holding(held);
        let witness = Witness::new(self);
        let mut tally = self.tally();
        for fixture in fixtures {
            run.check()?;
            let camera = &fixture.camera;
            let gaze = if camera.is_fixed() { self.gaze_of(fixture) } else { self.gaze_all_round(fixture) };
            tally.add(camera.cell(), witness.sighting(camera.cell(), &gaze).served());
        }
        self.assess(fixtures.to_vec(), tally.uncovered().area(), run)
    }

    fn gaze_of(&self, fixture: &Fixture) -> Gaze {
        Gaze::new(self, fixture.optics(), fixture.camera.lens(), Vec::from_iter(fixture.camera.heading()))
    }

    fn gaze_all_round(&self, fixture: &Fixture) -> Gaze {
        let all_round = Lens::new(360.0, fixture.camera.lens().range()).expect("the range is that of a lens");
        Gaze::new(self, fixture.optics(), all_round, vec![0.0])
    }

    /// A count of what is still to be covered, before any camera.
    pub fn tally(&self) -> Tally {
        let views = |cell: Cell| self.need_at(self.grounds.index_of(cell)).map_or(0, |need| need.views);
        let required = self.zones.iter().filter(|zone| zone.is_required()).flat_map(|zone| zone.runs.clone());
        Tally::new(Grid::from_fn(self.plan.rows(), self.plan.cols(), views), required)
    }

    /// `fixtures` all have headings.
    pub fn assess(&self, mut fixtures: Vec<Fixture>, unreachable: usize, run: &Run) -> Result<Assessment, Stop> {
        let mut cameras: Vec<Camera> = fixtures.iter().map(|fixture| fixture.camera.clone()).collect();
        name_the_nameless(&mut cameras);
        for (fixture, camera) in fixtures.iter_mut().zip(&cameras) {
            fixture.camera = camera.clone();
        }
        let witness = Witness::new(self);
        let mut sightings: Vec<Sighting> = Vec::new();
        let mut held = 0;
        for batch in fixtures.chunks(16 * run.thread_count()) {
            run.check()?;
            run.afford(held, 0)?;
            for sighting in run.map(batch, |fixture| witness.sighting(fixture.camera.cell(), &self.gaze_of(fixture))) {
                held += 96 * sighting.seen().count();
                sightings.push(sighting);
            }
        }
        let served = sightings.iter().map(|sighting| sighting.served().collect());
        let mut coverage = Coverage::of_views(&self.plan, cameras.into_iter().zip(served), unreachable);
        if self.needs_several_views() {
            let mut tally = self.tally();
            for (fixture, sighting) in fixtures.iter().zip(&sightings) {
                run.check()?;
                tally.add(fixture.camera.cell(), sighting.served());
            }
            coverage = coverage.leaving_blind(tally.uncovered());
        }
        let mut assessment = Assessment { coverage, fixtures, verdicts: Vec::new(), sightings };
        assessment.verdicts = self.zones.iter().map(|zone| assessment.verdict(self, zone)).collect();
        Ok(assessment)
    }
}

impl Assessment {
    /// The rules end a camera's sight at its range, but a real picture goes on.
    pub fn find_onlookers(&mut self, job: &Job, run: &Run) -> Result<(), Stop> {
        if !job.zones.iter().any(|zone| zone.kind == Kind::Private) {
            return Ok(());
        }
        let witness = Witness::new(job);
        for (number, fixture) in self.fixtures.iter().enumerate() {
            run.check()?;
            let camera = &fixture.camera;
            let boundless = Lens::new(camera.lens().fov(), None).expect("the field of view is that of a lens");
            let gaze = Gaze::new(job, fixture.optics(), boundless, Vec::from_iter(camera.heading()));
            let sighting = witness.sighting(camera.cell(), &gaze);
            for (zone, verdict) in job.zones.iter().zip(&mut self.verdicts) {
                let is_kept = zone.kind == Kind::Private && !verdict.offenders.contains(&number);
                if is_kept && sighting.seen().any(|places| zone.meets(places)) {
                    verdict.onlookers.push(number);
                }
            }
        }
        Ok(())
    }

    fn verdict(&self, job: &Job, zone: &Zone) -> Verdict {
        let meets = |places| zone.meets(places);
        let mut verdict = Verdict::default();
        for (number, (fixture, sighting)) in self.fixtures.iter().zip(&self.sightings).enumerate() {
            let place = job.grounds.index_of(fixture.camera.cell());
            let stands_in_it = meets(place..place + 1);
            let sees_it = match zone.kind {
                Kind::Watch(_) => sighting.served().any(meets),
                Kind::Private => stands_in_it || sighting.seen().any(meets),
                _ => sighting.seen().any(meets),
            };
            let offends = (zone.kind == Kind::Private && sees_it) || (zone.kind == Kind::NoMount && stands_in_it);
            verdict.cameras.extend(sees_it.then_some(number));
            verdict.offenders.extend(offends.then_some(number));
        }
        if matches!(zone.kind, Kind::Watch(_)) {
            verdict.watched = zone.places().filter(|&place| job.plan.watched.values()[place]).count();
            verdict.blind = zone.places().filter(|&place| self.coverage.is_blind.values()[place]).count();
        }
        verdict.is_met = verdict.offenders.is_empty() && verdict.blind == 0;
        verdict
    }

    /// For each cell: 0 if no camera sees it, and otherwise 1 more than the number of [`BANDS`] that the best reaches.
    pub fn bands(&self, job: &Job) -> Grid<u8> {
        let mut bands = job.grounds.map(|_| 0);
        for (fixture, sighting) in self.fixtures.iter().zip(&self.sightings) {
            let optics = fixture.optics();
            for places in sighting.seen() {
                let (down, first) = fixture.camera.cell().offset_to(job.grounds.cell_at(places.start));
                for (best, across) in bands.values_mut()[places].iter_mut().zip(first..) {
                    let width = optics.width(((down * down + across * across) as f64).sqrt() * job.scale, job.drop());
                    let is_reached = |&&(_, density): &&(&str, f64)| {
                        optics.pixels > 0 && density * width <= f64::from(optics.pixels) + TOLERANCE
                    };
                    *best = (*best).max(1 + BANDS.iter().filter(is_reached).count() as u8);
                }
            }
        }
        bands
    }
}
