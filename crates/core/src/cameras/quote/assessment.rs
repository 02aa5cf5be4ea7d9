//! How some aimed cameras do on a job, measured with no help from the solvers.

use super::{Fixture, Job, Need, Optics, Pose, Shape, Verdict};
use crate::cameras::camera::TOLERANCE;
use crate::cameras::show::name_the_nameless;
use crate::cameras::show::tally::Tally;
use crate::cameras::verify::{AimedOptics, Sighting, Witness};
use crate::cameras::{Camera, Coverage, Lens};
use crate::collections::spans::Span;
use crate::grid::{Cell, Grid};
use crate::run::{Run, Stop};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Assessment {
    /// A camera's view is the cells that it serves.
    pub coverage: Coverage,
    /// With their names, their heights and their tilts.
    pub fixtures: Vec<Fixture>,
    /// For each zone.
    pub verdicts: Vec<Verdict>,
    /// The places that are private or masked, and in some camera's picture.
    pub exposed: Vec<Span>,
    pub sightings: Vec<Sighting>,
}

impl Job {
    /// How `fixtures` do as they are aimed now. A breach of a zone is part of the answer.
    pub fn show(&self, fixtures: &[Fixture], run: &Run) -> Result<Assessment, Stop> {
        let run = &run.started();
        let held = Self::BYTES_A_CELL_TO_SHOW * self.grounds.values().len();
        run.require(held)?;
        let run = &run.holding(held);
        let witness = Witness::new(self);
        let mut tally = self.tally();
        for fixture in fixtures {
            run.check()?;
            let camera = &fixture.camera;
            let aimed = if camera.is_fixed() { self.optics_of(fixture) } else { self.optics_all_round(fixture) };
            tally.add(camera.cell(), witness.sighting(camera.cell(), &aimed).served());
        }
        self.assess(fixtures.to_vec(), tally.uncovered().area(), run)
    }

    fn optics_of(&self, fixture: &Fixture) -> AimedOptics {
        AimedOptics::new(self, self.pose_of(fixture), Vec::from_iter(fixture.camera.heading()))
    }

    /// It takes in all that any turn of the camera would.
    fn optics_all_round(&self, fixture: &Fixture) -> AimedOptics {
        let pose = self.pose_of(fixture);
        let shape =
            if matches!(pose.shape, Shape::Frame { .. }) { Shape::Wedge { steepest: 90.0 } } else { pose.shape };
        let all_round = Lens::new(360.0, fixture.camera.lens().range()).expect("the range is that of a lens");
        AimedOptics::within(self, Pose { shape, ..pose }, all_round, vec![0.0])
    }

    /// Working out a cone takes far longer than looking through it in a small room, and placed cameras share a few.
    fn shared_optics<'a>(&self, fixtures: &'a [Fixture], run: &Run) -> Result<Vec<(&'a Fixture, AimedOptics)>, Stop> {
        // The usual 16 headings of each of 8 models.
        const MOST_SHARED: usize = 128;
        let mut shared: Vec<(&Fixture, AimedOptics)> = Vec::new();
        for fixture in fixtures {
            if shared.len() < MOST_SHARED && !shared.iter().any(|(other, _)| are_aimed_alike(fixture, other)) {
                run.check()?;
                shared.push((fixture, self.optics_of(fixture)));
            }
        }
        Ok(shared)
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
        name_the_nameless(&mut cameras, &[]);
        for (fixture, camera) in fixtures.iter_mut().zip(&cameras) {
            let pose = self.pose_of(fixture);
            fixture.camera = camera.clone();
            fixture.height = pose.height;
            fixture.tilt = pose.tilt().or(fixture.tilt);
        }
        let witness = Witness::new(self);
        let shared = self.shared_optics(&fixtures, run)?;
        let sighting_of = |fixture: &Fixture| match shared.iter().find(|(other, _)| are_aimed_alike(fixture, other)) {
            Some((_, aimed)) => witness.sighting(fixture.camera.cell(), aimed),
            None => witness.sighting(fixture.camera.cell(), &self.optics_of(fixture)),
        };
        let mut sightings: Vec<Sighting> = Vec::new();
        let mut held = 0;
        for batch in fixtures.chunks(16 * run.thread_count()) {
            run.check()?;
            run.afford(held, 0)?;
            for sighting in run.map(batch, sighting_of) {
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
        let (verdicts, exposed) = self.verdicts(&witness, &fixtures, &sightings, &coverage, run)?;
        Ok(Assessment { coverage, fixtures, verdicts, exposed, sightings })
    }
}

fn are_aimed_alike(one: &Fixture, other: &Fixture) -> bool {
    one.camera.heading() == other.camera.heading()
        && (one.optics(), one.height, one.tilt) == (other.optics(), other.height, other.tilt)
}

impl Assessment {
    /// For each cell: 0 if no camera sees it, and otherwise 1 more than the number of bands that the best
    /// reaches. The bands for faces are not reached from too far above.
    pub fn bands(&self, job: &Job) -> Grid<u8> {
        let mut bands = job.grounds.map(|_| 0);
        for camera in 0..self.fixtures.len() {
            self.visit_bands(job, camera, |place, band| bands.values_mut()[place] = band.max(bands.values()[place]));
        }
        bands
    }

    /// Visits each place that the camera of this number sees, with its band as in [`Self::bands`].
    pub fn visit_bands(&self, job: &Job, camera: usize, mut visit: impl FnMut(usize, u8)) {
        let fixture = &self.fixtures[camera];
        let optics: Optics = fixture.optics();
        let drop = job.sight_line(fixture.height).drop();
        let nearest_face = drop / libm::tan(Need::FACE_ANGLE.to_radians());
        let spread = optics.width(1.0, 0.0);
        let bands = if optics.pixels > 0 { job.edition().bands() } else { &[] };
        for places in self.sightings[camera].seen() {
            let (down, first) = fixture.camera.cell().offset_to(job.grounds.cell_at(places.start));
            for (place, across) in places.zip(first..) {
                let away = ((down * down + across * across) as f64).sqrt() * job.scale;
                let width = (away * away + drop * drop).sqrt() * spread;
                let is_reached = |&&(_, density): &&(&str, f64)| {
                    let shows_enough = away >= nearest_face || !Need::of_density(density).is_for_faces();
                    shows_enough && density * width <= f64::from(optics.pixels) + TOLERANCE
                };
                visit(place, 1 + bands.iter().filter(is_reached).count() as u8);
            }
        }
    }
}
