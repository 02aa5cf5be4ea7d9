//! Surveys the candidates, and chooses the cameras among them.

use std::time::Duration;

use super::candidate::Candidate;
use super::cones::PreparedOffers;
use super::infeasibility::Cause;
use super::sites::{MOST_RUNS, Sites};
use super::survey::{Extent, Size, Survey};
use super::{Brief, Goal, Infeasibility};
use crate::cameras::Camera;
use crate::cameras::quote::{Assessment, Fixture, Job};
use crate::cameras::show::name_the_nameless;
use crate::cameras::verify::seen_for;
use crate::collections::spans::Span;
use crate::engine::set_cover::{self, BUDGETED, Choice, Sampling};
use crate::grid::Cell;
use crate::run::{Error, Outcome, Proof, Run, Stop};

/// A job with more cells to watch than this is searched on a sample of about half as many.
const MOST_SEARCHED: usize = 200_000;

/// The same for a choice among models, whose search takes many more rounds. That does not hold if at most a hundredth
/// may stay blind, which depends on nooks that a coarse sample misses.
const MOST_SEARCHED_AMONG_MODELS: usize = 40_000;

/// Local search also roams on a sample of about half this many cells, unless they would be further apart than this.
const MOST_ROAMED: usize = 5000;
const ROUGHEST_METRES: f64 = 0.3;

/// A placement needs room for at least this many bytes of candidates.
const LEAST_SURVEY: usize = 8 << 20;

/// Rechecked cameras for a [`Brief`].
pub(crate) struct Quote {
    /// Of the installed cameras, and then the new ones.
    pub assessment: Assessment,
    /// No answer has fewer blind cells or, for a coverage, a lower cost in the offers' units.
    pub bound: u64,
    pub proof: Proof,
    pub is_optimal: bool,
    pub sites: Sites,
    /// Fewer than there are if a limit cut the survey short.
    pub sites_searched: usize,
}

/// It gets a function that makes the cameras, so that it costs nothing to look away.
type Watcher<'a> = &'a dyn Fn(&dyn Fn() -> Vec<Fixture>);

type Quoted = Result<Outcome<Quote, Infeasibility>, Error>;

impl Job {
    /// The best cameras for `brief`. As with [`Plan::place`](crate::cameras::Plan::place), give the run a time limit.
    pub fn place(&self, brief: &Brief, run: &Run) -> Quoted {
        self.place_watched(brief, &|_| (), run)
    }

    /// The same, where `watcher` can see each better answer on the way. Those are not rechecked.
    pub fn place_watched(&self, brief: &Brief, watcher: Watcher, run: &Run) -> Quoted {
        let run = &run.started();
        let held = self.bytes_to_place(run);
        let placed = match run.afford(held, LEAST_SURVEY) {
            Ok(()) => self.place_within(brief, watcher, &run.holding(held)),
            Err(stop) => Err(stop.into()),
        };
        match placed {
            Err(Error::Stopped(Stop::MEMORY)) => Err(self.lack_of_memory(brief, held, run).into()),
            placed => placed,
        }
    }

    /// The stop that names a limit with room for the whole survey, unless not even that can be worked out.
    fn lack_of_memory(&self, brief: &Brief, held: usize, run: &Run) -> Stop {
        let offers = brief.offers(self);
        let survey_bytes = || {
            run.afford(0, (Self::BYTES_A_CELL + 8) * self.grounds.values().len())?;
            let all = self.all_sites(brief);
            let prepared = PreparedOffers::for_sites(self, &offers, &all, run)?;
            let (_, size) = Survey::new(self, brief, run)?.sites(brief, &all, &prepared, run)?;
            Ok::<_, Stop>(size.bytes())
        };
        // A survey may fill two thirds of its room, and its size is estimated from a sample.
        let room = 2 * survey_bytes().unwrap_or(size_of::<Span>() * MOST_RUNS);
        run.needing((held + room.max(LEAST_SURVEY)) as f64)
    }

    fn place_within(&self, brief: &Brief, watcher: Watcher, run: &Run) -> Quoted {
        let mut survey = Survey::new(self, brief, run)?;
        let mut at_rest = Vec::new();
        for (number, fixture) in brief.installed.iter().enumerate() {
            run.check()?;
            run.afford(0, survey.bytes())?;
            let allowed = survey.add_installed(number, fixture, &brief.offer_of(fixture));
            if allowed.is_empty() || !self.may_mount(fixture.camera.cell()) {
                return self.breach(brief, number, run).map(Outcome::Infeasible);
            }
            let own_heading = fixture.camera.heading().filter(|own| allowed.contains(own));
            at_rest.push(fixture.facing(own_heading.unwrap_or(allowed[0])));
        }

        let mut earlier_sets = Vec::new();
        for (number, fixture) in brief.earlier.iter().enumerate() {
            run.check()?;
            earlier_sets.extend(survey.add_earlier(number, fixture, &brief.offer_to_keep(fixture)));
        }

        let offers = brief.offers(self);
        let all_sites = self.all_sites(brief);
        let prepared = PreparedOffers::for_sites(self, &offers, &all_sites, run)?;
        let (sites, size) = survey.sites(brief, &all_sites, &prepared, run)?;
        let mut surveyed = Surveyed {
            job: self,
            brief,
            prepared: &prepared,
            at_rest,
            earlier_sets,
            all_sites,
            sites,
            size,
            survey,
            extent: Extent::Whole,
            watched: self.plan.watched.area(),
            unreached: Vec::new(),
        };
        surveyed.add_sites(&surveyed.sites.cells.clone(), run);
        surveyed.solve(watcher, run)
    }

    /// What a search and its recheck hold for the plan's cells, whatever the sites.
    fn bytes_to_place(&self, run: &Run) -> usize {
        let watched = self.plan.watched.area();
        let shades = if self.has_low_obstacles() { run.thread_count() } else { 0 };
        (Self::BYTES_A_CELL + 16 + shades) * self.grounds.values().len()
            + 48 * watched
            + 60 * watched.min(MOST_SEARCHED)
    }

    /// Why an installed camera can be part of no answer.
    fn breach(&self, brief: &Brief, number: usize, run: &Run) -> Result<Infeasibility, Error> {
        let fixture = &brief.installed[number];
        let is_misplaced = !self.may_mount(fixture.camera.cell());
        let turned: Vec<Fixture> = brief.offer_of(fixture).headings.iter().map(|&turn| fixture.facing(turn)).collect();
        let turns = turned.len();
        let verdicts = self.assess(turned, 0, &run.unlimited())?.verdicts;
        let zones: Vec<usize> = (0..verdicts.len()).filter(|&zone| !verdicts[zone].offenders.is_empty()).collect();
        let always_offends = (0..turns).all(|turn| verdicts.iter().any(|verdict| verdict.offenders.contains(&turn)));
        Error::unless(always_offends, "a camera was called a breach, though it may keep the rules")?;
        let cause = if is_misplaced { Cause::Misplaced(number) } else { Cause::Intrusive(number) };
        let place = self.grounds.index_of(fixture.camera.cell());
        let is_at_fault = |zone: &usize| !is_misplaced || self.zones[*zone].runs.iter().any(|run| run.contains(&place));
        Ok(Infeasibility::new(cause, zones.into_iter().filter(is_at_fault).collect(), true))
    }
}

/// A brief whose candidates are known.
pub(super) struct Surveyed<'a> {
    pub job: &'a Job,
    pub brief: &'a Brief,
    pub prepared: &'a PreparedOffers<'a>,
    /// The installed cameras, as they face if they are of no use.
    pub at_rest: Vec<Fixture>,
    /// The sets of the cameras of an earlier quote, in order.
    earlier_sets: Vec<u32>,
    all_sites: Vec<Cell>,
    pub sites: Sites,
    pub size: Size,
    pub survey: Survey<'a>,
    pub extent: Extent,
    pub watched: usize,
    /// The watched places, in order, that the surveyed candidates together do not cover.
    pub unreached: Vec<usize>,
}

impl Surveyed<'_> {
    /// Floor is called unreachable only once every site has been looked at.
    pub fn unreachable(&self) -> usize {
        if matches!(self.extent, Extent::Partial(_)) { 0 } else { self.unreached.len() }
    }

    /// The cells that fixed cameras cover, which the search knows nothing of.
    pub fn settled(&self) -> usize {
        self.watched - self.survey.elements.count
    }

    /// The cells that the goal needs covered.
    pub fn need(&self) -> usize {
        match self.brief.goal {
            Goal::Coverage(percent) => seen_for(percent, self.watched - self.unreachable()),
            _ => 0,
        }
    }

    fn add_sites(&mut self, sites: &[Cell], run: &Run) {
        self.extent = self.survey.add_sites(sites, self.prepared, self.size, run);
        self.unreached = self.survey.drop_unreachable();
    }

    fn solve(mut self, watcher: Watcher, run: &Run) -> Quoted {
        loop {
            let is_required = |place: &usize| self.job.need_at(*place).is_some_and(|need| need.is_required);
            let missed: Vec<usize> = self.unreached.iter().copied().filter(is_required).collect();
            if let Extent::Partial(stop) = self.extent
                && (!missed.is_empty() || self.need() > self.watched - self.unreached.len())
            {
                return Err(stop.into());
            }
            if !missed.is_empty() {
                return self.proof_of_none(&missed, run).map(Outcome::Infeasible);
            }
            let proof_of_none = match self.choose(watcher, run)? {
                Outcome::Solved(choice) => return self.into_quote(&choice, run).map(Outcome::Solved),
                Outcome::Infeasible(proof_of_none) => proof_of_none,
            };
            self.require_whole()?;
            let restored = self.dropped_sites_that_matter(proof_of_none.cause, run)?;
            if restored.is_empty() {
                return self.infeasibility(&proof_of_none, run).map(Outcome::Infeasible);
            }
            self.sites.restore(restored.clone());
            self.size = self.survey.size_of(&self.sites.cells, self.prepared, run)?;
            self.add_sites(&restored, run);
        }
    }

    /// The sites that the user allows, and that were thinned away unasked.
    pub fn dropped_sites(&self) -> Vec<Cell> {
        if !self.brief.leaves_sites_open() {
            return Vec::new();
        }
        self.sites.dropped_from(&self.all_sites)
    }

    /// Those that might remove the `cause` of there being no answer. It stands only once they are all in the problem.
    fn dropped_sites_that_matter(&self, cause: set_cover::Cause, run: &Run) -> Result<Vec<Cell>, Stop> {
        match cause {
            set_cover::Cause::Need { .. } => Ok(self.dropped_sites()),
            set_cover::Cause::Budget { .. } | set_cover::Cause::Required => {
                self.survey.serving_required(&self.dropped_sites(), self.prepared, run)
            }
        }
    }

    fn choose(&self, watcher: Watcher, run: &Run) -> Result<Outcome<Choice, set_cover::Infeasibility>, Stop> {
        let need = set_cover::Goal::Need(self.need().saturating_sub(self.settled()) as u64);
        let goal = self.brief.allowance().map_or(need, set_cover::Goal::Budget);
        let offset = self.offset();
        // Progress gives a price in whole money, where the search counts in units of so many hundredths.
        let price_unit = self.brief.price_unit().filter(|_| self.brief.allowance().is_none());
        let shown = move |figure| price_unit.map_or(figure + offset, |unit| figure * unit.0 / 100);
        let search = run.holding(self.survey.bytes()).translating(shown);
        // A recheck of the bound that would take most of the time is not worth that.
        let lagrangian = self.time_to_recheck_bound(self.sites.cells.len(), run);
        let lagrangian = if run.has_time_for(2 * lagrangian) { lagrangian } else { Duration::ZERO };
        let reserve = |added| lagrangian + self.time_to_assess(added);
        let (fine_side, rough_side) = self.sample_sides();
        let Survey { elements, problem, .. } = &self.survey;
        let sample = |side| move || elements.representatives(self.job, &problem.weights, side);
        let fine = fine_side.map(sample);
        let rough = rough_side.map(sample);
        let sampling = Sampling {
            fine: fine.as_ref().map(|fine| fine as _),
            rough: rough.as_ref().map(|rough| rough as _),
            watcher: None,
        };
        if self.earlier_sets.is_empty() {
            let watcher = |sets: &[u32]| watcher(&|| self.fixtures(sets));
            return set_cover::choose(
                problem,
                goal,
                Sampling { watcher: Some(&watcher), ..sampling },
                &reserve,
                &search,
            );
        }
        let outcome = set_cover::choose(problem, goal, sampling, &reserve, &search.first_half())?;
        let keep = |best: Choice| {
            let run = search.silent().reserving(reserve(best.sets.len()));
            set_cover::keep_earlier(problem, goal, sampling, best, &self.earlier_sets, &run)
        };
        Ok(match outcome {
            Outcome::Solved(best) => Outcome::Solved(keep(best)),
            infeasible => infeasible,
        })
    }

    /// The side of the squares that one cell stands for in the fine sample and in the rough one, if they are of use.
    fn sample_sides(&self) -> (Option<usize>, Option<usize>) {
        let elements = self.survey.elements.count;
        let needs_nearly_all = matches!(self.brief.goal, Goal::Coverage(99.0..));
        let is_among_models = self.prepared.offers.len() > 1 && !needs_nearly_all;
        let most_searched = if is_among_models { MOST_SEARCHED_AMONG_MODELS } else { MOST_SEARCHED };
        let side_for = |cells: usize| (2 * elements / cells).isqrt() + 1;
        let fine = side_for(most_searched);
        let roughest = self.job.plan.scale().map_or(1, |scale| (ROUGHEST_METRES / scale).round() as usize);
        let rough = side_for(MOST_ROAMED).min(roughest);
        let is_rough_of_use = rough > fine && self.brief.goal != Goal::Coverage(100.0);
        ((elements > most_searched).then_some(fine), is_rough_of_use.then_some(rough))
    }

    /// What turns the search's figures into the objective's.
    pub fn offset(&self) -> u64 {
        self.brief.allowance().map_or(0, |_| self.unreached.len() as u64)
    }

    /// The installed cameras, turned, and then the new ones in reading order.
    pub fn fixtures(&self, sets: &[u32]) -> Vec<Fixture> {
        let mut fixtures = self.at_rest.clone();
        let mut added = Vec::new();
        for &set in sets {
            let Candidate { cell, offer, heading } = self.survey.candidates[set as usize];
            match self.survey.problem.terms[set as usize].group {
                BUDGETED if self.earlier_sets.binary_search(&set).is_ok() => {
                    added.push(self.brief.earlier[offer].clone())
                }
                BUDGETED => added.push(self.prepared.offers[offer].mounted(self.job, cell, heading)),
                _ => fixtures[offer] = fixtures[offer].facing(heading),
            }
        }
        let order = |camera: &Camera| (camera.cell(), camera.heading().map(f64::to_bits));
        added.sort_by_key(|fixture| order(&fixture.camera));
        // A camera's name is not given to another, even if it goes.
        let mut cameras: Vec<Camera> = added.iter().map(|fixture| fixture.camera.clone()).collect();
        if !self.brief.names_taken.is_empty() {
            name_the_nameless(&mut cameras, &self.brief.names_taken);
        }
        fixtures.extend(added.into_iter().zip(cameras).map(|(fixture, camera)| Fixture { camera, ..fixture }));
        fixtures
    }
}
