//! Chooses where to mount cone cameras, as a set cover problem.

pub(crate) mod placing;
pub(crate) mod sites;
mod survey;
#[cfg(test)]
mod tests;

use std::time::Duration;

use crate::cameras::fan::Fan;
use crate::cameras::place::placing::Goal;
use crate::cameras::place::sites::Sites;
use crate::cameras::place::survey::{Extent, Survey};
use crate::cameras::sight::Sight;
use crate::cameras::verify::{Candidates, PriceList, Valuation, recheck_placed, seen_for};
use crate::cameras::{Camera, Coverage, Placing, Plan};
use crate::engine::set_cover::{self, BUDGETED, Cause, Choice, OutOfReach, SCALE};
use crate::run::{Error, Outcome, Proof, Run};
use crate::words::counted;

/// A plan with more cells to watch than this is searched on a sample of about half as many.
const MOST_SEARCHED: usize = 200_000;

impl Placing {
    /// The installed cameras, turned, and then the new ones in reading order, for the chosen `sets` of `survey`.
    fn cameras(&self, survey: &Survey, sets: &[u32], offered: &[f64]) -> Vec<Camera> {
        // An installed camera that is of no use keeps its heading, if that is on offer.
        let idle = |camera: &Camera| {
            camera.heading().filter(|heading| camera.is_fixed() || offered.contains(heading)).unwrap_or(0.0)
        };
        let mut cameras: Vec<Camera> =
            self.installed.iter().map(|camera| camera.clone().facing(idle(camera))).collect();
        let turning: Vec<usize> = (0..cameras.len()).filter(|&index| !cameras[index].is_fixed()).collect();
        let mut chosen: Vec<_> = sets
            .iter()
            .map(|&set| (survey.problem.terms[set as usize].group, survey.candidates[set as usize]))
            .collect();
        chosen.sort_by_key(|(_, candidate)| (candidate.cell, candidate.turn));
        for (group, candidate) in chosen {
            match (group != BUDGETED).then(|| turning[group as usize - 1]) {
                Some(index) => cameras[index] = cameras[index].clone().facing(offered[candidate.turn]),
                None => cameras.push(Camera::new(candidate.cell, self.lens).facing(offered[candidate.turn])),
            }
        }
        cameras
    }
}

/// Rechecked places and headings for new cameras.
#[derive(Clone, Debug, PartialEq)]
pub struct Installation {
    pub(crate) coverage: Coverage,
    added: usize,
    bound: usize,
    proof: Proof,
    is_optimal: bool,
    sites: usize,
    /// Fewer than `sites` if a limit cut the survey short.
    pub(crate) sites_searched: usize,
    spacing: Option<f64>,
}

impl Installation {
    /// The installed cameras and then the new ones, and what they see.
    pub fn coverage(&self) -> &Coverage {
        &self.coverage
    }

    /// How many cameras are new.
    pub fn added(&self) -> usize {
        self.added
    }

    /// With these sites and headings, no answer has fewer blind cells (for a budget) or new cameras (for a coverage).
    pub fn bound(&self) -> usize {
        self.bound
    }

    /// What the bound rests on.
    pub fn proof(&self) -> Proof {
        self.proof
    }

    /// Whether the answer meets the bound.
    pub fn is_optimal(&self) -> bool {
        self.is_optimal
    }

    /// How many sites the bound holds for.
    pub fn sites(&self) -> usize {
        self.sites
    }

    /// The spacing in cells that they were thinned to, on request or because the plan is large.
    pub fn spacing(&self) -> Option<f64> {
        self.spacing
    }
}

/// Why no placement reaches a coverage: some cells can be seen only by installed cameras, which cannot face them all.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "The coverage needs {} seen, but no more than {most} can be seen at once: the rest are in sight only of installed cameras, which each face one way.",
    counted(need, "cell")
)]
pub struct Shortfall {
    need: usize,
    most: usize,
    proof: Proof,
}

impl Shortfall {
    /// The cells that the coverage needs seen.
    pub fn need(&self) -> usize {
        self.need
    }

    /// No placement sees more cells than this.
    pub fn most(&self) -> usize {
        self.most
    }

    /// What the reason rests on.
    pub fn proof(&self) -> Proof {
        self.proof
    }
}

impl Plan {
    /// Where to mount cameras and which way to point them.
    ///
    /// It has an answer early and improves it until it is proven best, which on a large plan may be
    /// never: give the run a time limit.
    ///
    /// ```
    /// use gridcover::cameras::{Placing, Plan};
    ///
    /// let two_rooms = Plan::from_fn(6, 13, |cell| cell.col() != 6)?;
    /// let installation = two_rooms.place(&Placing::coverage(100.0), &Default::default())?.solved().unwrap();
    /// assert_eq!((installation.added(), installation.is_optimal()), (2, true));
    /// # Ok::<(), gridcover::run::Error>(())
    /// ```
    pub fn place(&self, placing: &Placing, run: &Run) -> Result<Outcome<Installation, Shortfall>, Error> {
        let run = &run.started();
        let offered = placing.check(self)?;
        let held = self.bytes_to_place();
        run.require(held + LEAST_SURVEY)?;
        let run = &run.holding(held);
        let sight = Sight::new(self);
        let mut survey = Survey::new(self, &sight, &placing.installed, &offered, run)?;
        let fan = Fan::new(self, placing.lens, &offered);
        let sites = self.sites(placing, &survey, &fan, run)?;
        let extent = survey.add_sites(&sites.cells, &fan, run);
        let unseen = survey.drop_unseen();
        let floor = self.watched.count(|is_watched| is_watched);
        let surveyed = Surveyed { plan: self, placing, offered, sites, survey, extent, floor, unseen };
        surveyed.solve(run)
    }

    /// The sites that `placing` mounts cameras at, and the headings that it offers.
    pub(crate) fn sites_and_headings(&self, placing: &Placing, run: &Run) -> Result<(Sites, Vec<f64>), Error> {
        let offered = placing.check(self)?;
        let sight = Sight::new(self);
        let survey = Survey::new(self, &sight, &placing.installed, &offered, run)?;
        let sites = self.sites(placing, &survey, &Fan::new(self, placing.lens, &offered), run)?;
        Ok((sites, offered))
    }

    /// What a search and its recheck hold for the plan's cells, whatever the sites.
    fn bytes_to_place(&self) -> usize {
        let watched = self.watched.count(|is_watched| is_watched);
        24 * self.floor.values().len() + 48 * watched + 60 * watched.min(MOST_SEARCHED)
    }
}

/// A placement needs room for at least this many bytes of candidates.
const LEAST_SURVEY: usize = 8 << 20;

/// A question whose candidates are known.
struct Surveyed<'a> {
    plan: &'a Plan,
    placing: &'a Placing,
    offered: Vec<f64>,
    sites: Sites,
    survey: Survey<'a>,
    extent: Extent,
    floor: usize,
    /// The watched cells that no candidate in the survey sees.
    unseen: usize,
}

impl Surveyed<'_> {
    /// Floor is called unreachable only once every site has been looked at.
    fn unreachable(&self) -> usize {
        if matches!(self.extent, Extent::Partial(_)) { 0 } else { self.unseen }
    }

    /// The cells that fixed cameras see, which the search knows nothing of.
    fn already_seen(&self) -> usize {
        self.floor - self.survey.problem.weights.len()
    }

    /// The cells that the goal needs seen.
    fn need(&self) -> usize {
        match self.placing.goal {
            Goal::Budget(_) => 0,
            Goal::Coverage(percent) => seen_for(percent, self.floor - self.unreachable()),
        }
    }

    fn solve(&self, run: &Run) -> Result<Outcome<Installation, Shortfall>, Error> {
        if let Extent::Partial(stop) = self.extent
            && self.need() > self.floor - self.unseen
        {
            return Err(stop.into());
        }
        let (goal, offset) = match self.placing.goal {
            Goal::Budget(budget) => (set_cover::Goal::Budget(budget as u64), self.unseen as u64),
            Goal::Coverage(_) => (set_cover::Goal::Need(self.need().saturating_sub(self.already_seen()) as u64), 0),
        };
        let problem = &self.survey.problem;
        let elements = problem.weights.len();
        let representatives = || self.survey.representatives((2 * elements / MOST_SEARCHED).isqrt() + 1);
        let search = run.holding(self.survey.bytes()).translating(move |figure| figure + offset);
        let reserve = |added| self.time_to_recheck(added, run);
        match set_cover::choose(
            problem,
            goal,
            set_cover::Sampling { fine: (elements > MOST_SEARCHED).then_some(&representatives), rough: None },
            &reserve,
            &search,
        )? {
            Outcome::Solved(choice) => self.installation(&choice, offset, run).map(Outcome::Solved),
            Outcome::Infeasible(out_of_reach) => self.shortfall(&out_of_reach, run).map(Outcome::Infeasible),
        }
    }

    fn time_to_recheck(&self, added: usize, run: &Run) -> Duration {
        let installed = self.placing.installed.iter().map(Camera::lens);
        let lenses = installed.chain(std::iter::repeat_n(self.placing.lens, added));
        // The search's last round cannot be interrupted either.
        let last_round = Duration::from_nanos(8 * self.survey.problem.sets.entries().len() as u64);
        Coverage::time_to_measure(self.plan, lenses) + self.time_to_value(run) + last_round
    }

    fn time_to_value(&self, run: &Run) -> Duration {
        let runs_a_site = self.survey.problem.sets.entries().len() / self.survey.sites.max(1);
        let runs = (runs_a_site * self.sites.cells.len()) as u64;
        Duration::from_nanos(30 * self.plan.floor.values().len() as u64 + 20 * runs / run.thread_count() as u64)
    }

    /// What `prices` show about every site, unless a limit leaves no time to find out.
    fn valuation(&self, prices: &[i64], run: &Run) -> Result<Option<Valuation>, Error> {
        let placing = self.placing;
        let candidates = Candidates {
            installed: &placing.installed,
            sites: &self.sites.cells,
            lens: placing.lens,
            offered: &self.offered,
        };
        let prices = PriceList { unit: SCALE as u32, prices: self.survey.prices_by_place(prices) };
        let Ok(valuation) = Valuation::new(self.plan, &candidates, &prices, run) else { return Ok(None) };
        let is_partial = matches!(self.extent, Extent::Partial(_));
        let agrees = is_partial || valuation.reachable == self.floor - self.unseen;
        Error::unless(agrees, "the floor that can be seen is not what the survey found")?;
        Ok(Some(valuation))
    }

    /// The bound on the objective that `valuation` gives.
    fn bound_by(&self, valuation: &Valuation) -> usize {
        match self.placing.goal {
            Goal::Budget(budget) => self.floor - valuation.most_seen(budget),
            Goal::Coverage(percent) => {
                valuation.fewest_cameras(seen_for(percent, valuation.reachable)).unwrap_or(usize::MAX)
            }
        }
    }

    /// `offset` turns the search's figures into the objective's.
    fn installation(&self, choice: &Choice, offset: u64, run: &Run) -> Result<Installation, Error> {
        let grace = run.with_grace();
        let cameras = self.placing.cameras(&self.survey, &choice.sets, &self.offered);
        let added = cameras.len() - self.placing.installed.len();
        let coverage = Coverage::measure(self.plan, cameras, self.unreachable(), &run.unlimited())?;
        recheck_placed(self.plan, self.placing, &self.sites.cells, &self.offered, &coverage)?;
        let seen = self.floor - coverage.blind();
        Error::unless(seen >= self.already_seen() + choice.covered as usize, "the cameras see less than expected")?;

        let mut valuation = None;
        let mut priced = 0;
        if grace.has_time_for(self.time_to_value(run) / 2) {
            let (prices, bound) = choice.prices(&self.survey.problem);
            valuation = self.valuation(&prices, &grace)?;
            priced = bound;
        }
        let checked = valuation.as_ref().map_or(0, |valuation| self.bound_by(valuation));
        // The search knows nothing of the sites that a survey left out, but the valuation does.
        let mut bound = checked;
        if self.extent == Extent::Whole {
            let is_confirmed = valuation.is_none() || checked as u64 >= priced + offset;
            Error::unless(is_confirmed, "the prices do not give the bound that was claimed")?;
            bound = bound.max((choice.bound + offset) as usize);
        }
        let reached = if matches!(self.placing.goal, Goal::Budget(_)) { coverage.blind() } else { added };
        Error::unless(bound <= reached, "the answer is better than its bound")?;
        Ok(Installation {
            coverage,
            added,
            bound,
            proof: if bound == checked { Proof::Checked } else { Proof::Search },
            is_optimal: reached == bound,
            sites: self.sites.cells.len(),
            sites_searched: self.survey.sites,
            spacing: self.sites.spacing,
        })
    }

    fn shortfall(&self, out_of_reach: &OutOfReach, run: &Run) -> Result<Shortfall, Error> {
        // A site that was left out might see what is now left to the installed cameras.
        if self.extent != Extent::Whole {
            return Err(run.cause_of_stop().into());
        }
        let Cause::Need { most } = out_of_reach.cause else {
            return Err(Error::Fault("a placement with no required cells missed one".to_owned()));
        };
        let most = most as usize + self.already_seen();
        let valuation = self.valuation(&out_of_reach.prices, &run.with_grace())?;
        let is_checked = valuation.is_some_and(|valuation| valuation.most_seen(usize::MAX) <= most);
        Error::unless(most < self.need(), "a coverage was called impossible, though its need is not past its bound")?;
        Ok(Shortfall { need: self.need(), most, proof: if is_checked { Proof::Checked } else { Proof::Search } })
    }
}
