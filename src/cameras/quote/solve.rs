//! Chooses a quote's cameras, and has the choice and its bound rechecked.

use std::time::Duration;

use super::obstruction::Hindrance;
use super::survey::{Candidate, Lineup, Survey};
use super::{Assessment, Brief, Fixture, Goal, Job, Obstruction, Offer};
use crate::cameras::Camera;
use crate::cameras::place::sites::Sites;
use crate::cameras::verify::{Audit, PriceList, recheck_quoted, seen_for};
use crate::engine::set_cover::{self, BUDGETED, Cause, Choice, OutOfReach, SCALE, Sampling};
use crate::run::{Error, Outcome, Proof, Run};

/// A job with more cells to watch than this is searched on a sample of about half as many.
const MOST_SEARCHED: usize = 40_000;

/// The same if at most a hundredth may stay blind, which depends on nooks that a coarse sample misses.
const MOST_SEARCHED_FOR_ALL: usize = 200_000;

/// Local search also roams on a sample of about half this many cells, unless they would be further apart than this.
const MOST_ROAMED: usize = 5000;
const ROUGHEST_METRES: f64 = 0.3;

/// A quote needs room for at least this many bytes of candidates.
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

type Quoted = Result<Outcome<Quote, Obstruction>, Error>;

impl Job {
    /// The best cameras for `brief`. As with [`Plan::place`](crate::cameras::Plan::place), give the run a time limit.
    pub fn quote(&self, brief: &Brief, run: &Run) -> Quoted {
        let run = &run.started();
        let watched = self.plan.watched.area();
        let held = (Self::BYTES_A_CELL + 30 + run.thread_count()) * self.grounds.values().len() + 70 * watched;
        run.require(held + LEAST_SURVEY)?;
        let run = &run.holding(held);

        let mut survey = Survey::new(self);
        let mut at_rest = Vec::new();
        for (number, fixture) in brief.installed.iter().enumerate() {
            run.check()?;
            run.afford(0, survey.bytes())?;
            let allowed = survey.add_installed(fixture.camera.cell(), brief.offer_of(fixture));
            if allowed.is_empty() || !self.may_mount(fixture.camera.cell()) {
                return self.breach(brief, number, run).map(Outcome::Infeasible);
            }
            at_rest.push(
                fixture.facing(fixture.camera.heading().filter(|own| allowed.contains(own)).unwrap_or(allowed[0])),
            );
        }

        let offers = brief.offers();
        let lineup = Lineup::new(self, &offers);
        let sites = self.sites_by(&survey, &lineup, brief, run)?;
        let (_, cells_in_view) = survey.expected(&sites.cells, &lineup, run)?;
        let sites_searched = survey.add_sites(&sites.cells, &lineup, &run.first_half());
        let unreached = survey.drop_unreachable();
        let surveyed = Surveyed {
            job: self,
            brief,
            offers: &offers,
            at_rest,
            sites,
            sites_searched,
            cells_in_view,
            survey,
            unreached,
        };
        surveyed.solve(run)
    }

    /// Why an installed camera can be part of no answer.
    fn breach(&self, brief: &Brief, number: usize, run: &Run) -> Result<Obstruction, Error> {
        let fixture = &brief.installed[number];
        let is_misplaced = !self.may_mount(fixture.camera.cell());
        let turned: Vec<Fixture> = brief.offer_of(fixture).headings.iter().map(|&turn| fixture.facing(turn)).collect();
        let turns = turned.len();
        let verdicts = self.assess(turned, 0, &run.unlimited())?.verdicts;
        let zones: Vec<usize> = (0..verdicts.len()).filter(|&zone| !verdicts[zone].offenders.is_empty()).collect();
        let always_offends = (0..turns).all(|turn| verdicts.iter().any(|verdict| verdict.offenders.contains(&turn)));
        Error::unless(always_offends, "a camera was called a breach, though it may keep the rules")?;
        let cause = if is_misplaced { Hindrance::Misplaced(number) } else { Hindrance::Intrusive(number) };
        let place = self.grounds.index_of(fixture.camera.cell());
        let is_at_fault = |zone: &usize| !is_misplaced || self.zones[*zone].runs.iter().any(|run| run.contains(&place));
        Ok(Obstruction { cause, zones: zones.into_iter().filter(is_at_fault).collect(), proof: Proof::Checked })
    }
}

/// A brief whose candidates are known.
struct Surveyed<'a> {
    job: &'a Job,
    brief: &'a Brief,
    offers: &'a [Offer],
    /// The installed cameras, as they face if they are of no use.
    at_rest: Vec<Fixture>,
    sites: Sites,
    sites_searched: usize,
    /// Of all the sites, added up.
    cells_in_view: usize,
    survey: Survey<'a>,
    /// The watched places, in order, that the surveyed candidates together do not cover.
    unreached: Vec<usize>,
}

impl Surveyed<'_> {
    fn is_whole(&self) -> bool {
        self.sites_searched == self.sites.cells.len()
    }

    fn watched(&self) -> usize {
        self.survey.places.len()
    }

    /// Floor is called unreachable only once every site has been looked at.
    fn unreachable(&self) -> usize {
        if self.is_whole() { self.unreached.len() } else { 0 }
    }

    /// The cells that the goal needs covered.
    fn need(&self) -> usize {
        match self.brief.goal {
            Goal::Coverage(percent) => seen_for(percent, self.watched() - self.unreachable()),
            _ => 0,
        }
    }

    fn solve(self, run: &Run) -> Quoted {
        let is_required = |place: &usize| self.job.need_at(*place).is_some_and(|need| need.is_required);
        let missed: Vec<usize> = self.unreached.iter().copied().filter(is_required).collect();
        if !self.is_whole() && (!missed.is_empty() || self.need() > self.watched() - self.unreached.len()) {
            return Err(run.cause_of_stop().into());
        }
        if !missed.is_empty() {
            return self.out_of_reach(&missed, run).map(Outcome::Infeasible);
        }

        let goal = self.brief.allowance().map_or(set_cover::Goal::Need(self.need() as u64), set_cover::Goal::Budget);
        let offset = self.offset();
        // Progress gives a price in whole money, where the search counts in units of so many hundredths.
        let price_unit = self.brief.price_unit().filter(|_| self.brief.allowance().is_none());
        let shown = move |figure| price_unit.map_or(figure + offset, |unit| figure * unit.0 / 100);
        let search = run.holding(self.survey.bytes()).translating(shown);
        // An audit that would take much of the time is not worth that.
        let audit = Some(self.time_to_audit(run)).filter(|&time| run.has_time_for(6 * time)).unwrap_or_default();
        let reserve = |added| audit + self.time_to_assess(added);
        let (fine_side, rough_side) = self.sample_sides();
        let survey = &self.survey;
        let sample = |side| move || survey.representatives(side);
        let fine = fine_side.map(sample);
        let rough = rough_side.map(sample);
        let sampling =
            Sampling { fine: fine.as_ref().map(|fine| fine as _), rough: rough.as_ref().map(|rough| rough as _) };
        match set_cover::choose(&self.survey.problem, goal, sampling, &reserve, &search)? {
            Outcome::Solved(choice) => self.into_quote(&choice, run).map(Outcome::Solved),
            Outcome::Infeasible(out_of_reach) => self.obstruction(&out_of_reach, run).map(Outcome::Infeasible),
        }
    }

    /// The side of the squares that one cell stands for in the fine sample and in the rough one, if they are of use.
    fn sample_sides(&self) -> (Option<usize>, Option<usize>) {
        let needs_nearly_all = matches!(self.brief.goal, Goal::Coverage(99.0..));
        let most_searched = if needs_nearly_all { MOST_SEARCHED_FOR_ALL } else { MOST_SEARCHED };
        let side_for = |cells: usize| (2 * self.watched() / cells).isqrt() + 1;
        let fine = side_for(most_searched);
        let rough = side_for(MOST_ROAMED).min((ROUGHEST_METRES / self.job.scale).round() as usize);
        let is_rough_of_use = rough > fine && self.brief.goal != Goal::Coverage(100.0);
        ((self.watched() > most_searched).then_some(fine), is_rough_of_use.then_some(rough))
    }

    /// What turns the search's figures into the objective's.
    fn offset(&self) -> u64 {
        self.brief.allowance().map_or(0, |_| self.unreached.len() as u64)
    }

    fn time_to_assess(&self, added: usize) -> Duration {
        let cells_a_camera = self.cells_in_view / self.sites.cells.len().max(1) + 2000;
        let cameras = added + self.at_rest.len();
        // The search's last round cannot be interrupted either.
        let last_round = 8 * self.survey.problem.sets.entries().len();
        Duration::from_nanos((40 * cells_a_camera * cameras + 60 * self.job.grounds.values().len() + last_round) as u64)
    }

    fn time_to_audit(&self, run: &Run) -> Duration {
        let work = self.cells_in_view * (20 + 6 * self.offers.len()) + 30 * self.survey.problem.sets.entries().len();
        Duration::from_nanos((work / run.thread_count() + 30 * self.job.grounds.values().len()) as u64)
    }

    /// What the elements' dual `prices`, which are no money, show about every candidate, unless a limit leaves no time to find out.
    fn audit(&self, prices: &[i64], run: &Run) -> Result<Option<Audit>, Error> {
        let run = run.with_grace();
        if !self.is_whole() || !run.has_time_for(self.time_to_audit(&run) / 2) {
            return Ok(None);
        }
        let mut by_place = vec![0; self.job.grounds.values().len()];
        for (&place, &price) in self.survey.places.iter().zip(prices) {
            by_place[place as usize] = price as u32;
        }
        let prices = PriceList { unit: SCALE as u32, prices: by_place };
        let Ok(audit) = Audit::new(self.job, self.brief, &self.sites.cells, &prices, &run) else { return Ok(None) };
        Error::unless(audit.unreachable == self.unreached, "the floor that can be seen is not what the survey found")?;
        Ok(Some(audit))
    }

    /// The installed cameras, turned, and then the new ones in reading order.
    fn fixtures(&self, sets: &[u32]) -> Vec<Fixture> {
        let mut fixtures = self.at_rest.clone();
        let mut added = Vec::new();
        for &set in sets {
            let Candidate { cell, offer, heading } = self.survey.candidates[set as usize];
            match self.survey.problem.terms[set as usize].group {
                BUDGETED => added.push(self.offers[offer].mounted(cell, heading)),
                _ => fixtures[offer] = fixtures[offer].facing(heading),
            }
        }
        let order = |camera: &Camera| (camera.cell(), camera.heading().map(f64::to_bits));
        added.sort_by_key(|fixture| order(&fixture.camera));
        fixtures.extend(added);
        fixtures
    }

    fn into_quote(self, choice: &Choice, run: &Run) -> Result<Quote, Error> {
        let assessment = self.job.assess(self.fixtures(&choice.sets), self.unreachable(), &run.unlimited())?;
        let reached = recheck_quoted(self.job, self.brief, &self.sites.cells, &assessment)?;
        let covered = self.watched() - assessment.coverage.blind();
        Error::unless(covered as u64 >= choice.covered, "the cameras see less than expected")?;

        let (prices, _) = choice.prices(&self.survey.problem);
        let checked = self.audit(&prices, run)?.map_or(0, |audit| match self.brief.allowance() {
            Some(allowance) => (self.watched() - audit.most_covered(allowance)) as u64,
            None => audit.least_cost(self.need()),
        });
        // The search knows nothing of the sites that a survey left out.
        let bound = if self.is_whole() { checked.max(choice.bound + self.offset()) } else { 0 };
        Error::unless(bound <= reached, "the answer is better than its bound")?;
        Ok(Quote {
            assessment,
            bound,
            proof: if bound == checked { Proof::Checked } else { Proof::Search },
            is_optimal: reached == bound,
            sites: self.sites,
            sites_searched: self.sites_searched,
        })
    }

    /// `missed` are the required places, in order, that nothing on offer covers.
    fn out_of_reach(&self, missed: &[usize], run: &Run) -> Result<Obstruction, Error> {
        let mut zones = self.required_zones();
        zones.retain(|&zone| self.job.zones[zone].places().any(|place| missed.binary_search(&place).is_ok()));
        let proof = if self.audit(&[], run)?.is_some() { Proof::Checked } else { Proof::Search };
        Ok(Obstruction { cause: Hindrance::OutOfReach(missed.len()), zones, proof })
    }

    fn required_zones(&self) -> Vec<usize> {
        (0..self.job.zones.len()).filter(|&zone| self.job.zones[zone].is_required()).collect()
    }

    fn obstruction(&self, out_of_reach: &OutOfReach, run: &Run) -> Result<Obstruction, Error> {
        // A site that was left out might do what the others cannot.
        if !self.is_whole() {
            return Err(run.cause_of_stop().into());
        }
        let audit = self.audit(&out_of_reach.prices, run)?;
        let (cause, zones, is_checked) = match out_of_reach.cause {
            Cause::Budget { least } => {
                let is_checked = audit.is_some_and(|audit| !audit.may_meet_required(least - 1));
                (Hindrance::TooDear(least), self.required_zones(), is_checked)
            }
            Cause::Required => {
                let allowance = self.brief.allowance().unwrap_or(u64::MAX);
                let is_checked = audit.is_some_and(|audit| !audit.may_meet_required(allowance));
                (Hindrance::Conflict, self.required_zones(), is_checked)
            }
            Cause::Need { most } => {
                let is_checked = audit.is_some_and(|audit| audit.most_covered(u64::MAX) as u64 <= most);
                (Hindrance::Shortfall { need: self.need(), most: most as usize }, Vec::new(), is_checked)
            }
        };
        Ok(Obstruction { cause, zones, proof: if is_checked { Proof::Checked } else { Proof::Search } })
    }
}
