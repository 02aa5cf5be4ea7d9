//! How some aimed cameras do on a job, measured with no help from the solvers.

use super::zone_index::ZoneIndex;
use super::{BANDS, Fixture, Job, Kind, Zone};
use crate::cameras::camera::TOLERANCE;
use crate::cameras::show::name_the_nameless;
use crate::cameras::show::tally::Tally;
use crate::cameras::verify::{AimedOptics, Sighting, Witness};
use crate::cameras::{Camera, Coverage, Lens};
use crate::collections::BitSet;
use crate::grid::{Cell, Grid};
use crate::run::{Run, Stop};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Assessment {
    /// A camera's view is the cells that it serves.
    pub coverage: Coverage,
    /// With their names.
    pub fixtures: Vec<Fixture>,
    /// For each zone.
    pub verdicts: Vec<Verdict>,
    sightings: Vec<Sighting>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Verdict {
    pub is_met: bool,
    /// The numbers of the cameras that see some of the zone: if it is watched, as it needs.
    pub cameras: Vec<usize>,
    /// Those that stand in it or see it, and may not.
    pub offenders: Vec<usize>,
    /// If it is private, those that would see it but for their range.
    pub onlookers: Vec<usize>,
    /// How many of its cells are watched, and how many of those are blind.
    pub watched: usize,
    pub blind: usize,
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
        AimedOptics::new(self, fixture.optics(), fixture.camera.lens(), Vec::from_iter(fixture.camera.heading()))
    }

    fn optics_without_end(&self, fixture: &Fixture) -> AimedOptics {
        let boundless = Lens::new(fixture.camera.lens().fov(), None).expect("the field of view is that of a lens");
        AimedOptics::new(self, fixture.optics(), boundless, Vec::from_iter(fixture.camera.heading()))
    }

    fn optics_all_round(&self, fixture: &Fixture) -> AimedOptics {
        let all_round = Lens::new(360.0, fixture.camera.lens().range()).expect("the range is that of a lens");
        AimedOptics::new(self, fixture.optics(), all_round, vec![0.0])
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
        name_the_nameless(&mut cameras);
        for (fixture, camera) in fixtures.iter_mut().zip(&cameras) {
            fixture.camera = camera.clone();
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
        let verdicts = self.verdicts(&witness, &fixtures, &sightings, &coverage, run)?;
        Ok(Assessment { coverage, fixtures, verdicts, sightings })
    }

    /// Each is whole: a limit gives no verdicts rather than one that lacks a camera.
    fn verdicts(
        &self,
        witness: &Witness,
        fixtures: &[Fixture],
        sightings: &[Sighting],
        coverage: &Coverage,
        run: &Run,
    ) -> Result<Vec<Verdict>, Stop> {
        let mut verdicts = vec![Verdict::default(); self.zones.len()];
        if verdicts.is_empty() {
            return Ok(verdicts);
        }
        let is_watched = |zone: &Zone| matches!(zone.kind, Kind::Watch(_));
        let watched = ZoneIndex::new(&self.zones, is_watched);
        let unwatched = ZoneIndex::new(&self.zones, |zone| !is_watched(zone));
        let private = ZoneIndex::new(&self.zones, |zone| zone.kind == Kind::Private);
        let contacts_of = |number: usize| {
            let fixture = &fixtures[number];
            let cell = fixture.camera.cell();
            let place = self.grounds.index_of(cell);
            // The rules end a camera's sight at its range, but a real picture goes on.
            let beyond_range = (!private.is_empty()).then(|| witness.sighting(cell, &self.optics_without_end(fixture)));
            Contacts {
                served: watched.meeting(sightings[number].served()),
                seen: unwatched.meeting(sightings[number].seen()),
                stood_in: unwatched.meeting(std::iter::once(place..place + 1)),
                in_line: private.meeting(beyond_range.iter().flat_map(Sighting::seen)),
            }
        };
        let mut held = 0;
        for batch in Vec::from_iter(0..fixtures.len()).chunks(16 * run.thread_count()) {
            run.check()?;
            run.afford(held, 0)?;
            for (&camera, contacts) in batch.iter().zip(run.map(batch.iter().copied(), contacts_of)) {
                held += 16 * (contacts.served.len() + contacts.seen.len() + contacts.in_line.len());
                contacts.enter(camera, &self.zones, &mut verdicts);
            }
        }

        let is_watched_floor = BitSet::of(self.plan.watched.values(), |is_watched| is_watched);
        let is_blind = BitSet::of(coverage.is_blind.values(), |is_blind| is_blind);
        for (zone, verdict) in self.zones.iter().zip(&mut verdicts) {
            if is_watched(zone) {
                verdict.watched = zone.runs.iter().map(|run| is_watched_floor.count_in(run.clone())).sum();
                verdict.blind = zone.runs.iter().map(|run| is_blind.count_in(run.clone())).sum();
            }
            verdict.is_met = verdict.offenders.is_empty() && verdict.blind == 0;
        }
        Ok(verdicts)
    }
}

fn are_aimed_alike(one: &Fixture, other: &Fixture) -> bool {
    one.camera.heading() == other.camera.heading()
        && one.camera.lens() == other.camera.lens()
        && one.optics() == other.optics()
}

/// The numbers of the zones that one camera has to do with.
struct Contacts {
    served: Vec<usize>,
    /// These two are of the zones that are not watched.
    seen: Vec<usize>,
    stood_in: Vec<usize>,
    /// The private zones that it would see if it had no range.
    in_line: Vec<usize>,
}

impl Contacts {
    fn enter(self, camera: usize, zones: &[Zone], verdicts: &mut [Verdict]) {
        let add = |cameras: &mut Vec<usize>| {
            if cameras.last() != Some(&camera) {
                cameras.push(camera);
            }
        };
        let is_private = |zone: &usize| zones[*zone].kind == Kind::Private;
        for &zone in self.served.iter().chain(&self.seen) {
            add(&mut verdicts[zone].cameras);
        }
        for zone in self.seen.into_iter().chain(self.stood_in.iter().copied()).filter(is_private) {
            add(&mut verdicts[zone].cameras);
            add(&mut verdicts[zone].offenders);
        }
        for zone in self.stood_in.into_iter().filter(|&zone| zones[zone].kind == Kind::NoMount) {
            add(&mut verdicts[zone].offenders);
        }
        for zone in self.in_line {
            let verdict = &mut verdicts[zone];
            if verdict.offenders.last() != Some(&camera) {
                add(&mut verdict.onlookers);
            }
        }
    }
}

impl Assessment {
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
