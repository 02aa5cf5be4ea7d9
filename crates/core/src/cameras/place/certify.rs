//! Has a choice of cameras and its bound rechecked, or the claim that there is none.

use std::time::Duration;

use super::infeasibility::Cause;
use super::solve::{Quote, Surveyed};
use super::survey::Extent;
use super::{Goal, Infeasibility};
use crate::cameras::quote::Assessment;
use crate::cameras::verify::{Duals, Lagrangian, recheck_placed, seen_for};
use crate::engine::set_cover::{self, Choice, SCALE};
use crate::grid::Cell;
use crate::run::{Error, Proof, Run, Stop};

impl Surveyed<'_> {
    /// The recheck judges a whole run at a time, but must walk each cell's line of sight near a low obstacle.
    fn nanoseconds_a_site(&self) -> usize {
        let by_cell = if self.job.has_low_obstacles() { 20 * self.size.cells_in_view } else { 0 };
        (20 * self.size.runs_cut + by_cell) / self.sites.cells.len().max(1)
    }

    pub(super) fn time_to_assess(&self, added: usize) -> Duration {
        let cells_a_camera = self.size.cells_in_view / self.sites.cells.len().max(1);
        let zone_runs: usize = self.job.zones.iter().map(|zone| zone.runs.len()).sum();
        let a_camera = self.nanoseconds_a_site() / self.prepared.offers.len()
            + cells_a_camera
            + 300 * self.job.plan.rows()
            + zone_runs;
        // The search's last round cannot be interrupted either.
        let last_round = 8 * self.survey.problem.sets.entries().len();
        let cameras = added + self.at_rest.len();
        Duration::from_nanos((a_camera * cameras + 20 * self.job.grounds.values().len() + last_round) as u64)
    }

    pub(super) fn time_to_recheck_bound(&self, sites: usize, run: &Run) -> Duration {
        let work = self.nanoseconds_a_site() as u64 * sites as u64 / run.thread_count() as u64;
        Duration::from_nanos(work + 30 * self.job.grounds.values().len() as u64)
    }

    /// What the elements' `duals` show about every candidate at `sites`, unless a limit
    /// leaves no time to find out.
    fn lagrangian(&self, duals: &[i64], sites: &[Cell], run: &Run) -> Option<Lagrangian> {
        let run = run.with_grace();
        if !run.has_time_for(self.time_to_recheck_bound(sites.len(), &run) / 2) {
            return None;
        }
        let mut by_place = Vec::new();
        if !duals.is_empty() {
            by_place.resize(self.job.grounds.values().len(), 0);
            for (element, place) in self.survey.elements.places() {
                by_place[place] = duals[element] as u32;
            }
        }
        Lagrangian::new(self.job, self.brief, sites, &Duals { unit: SCALE as u32, duals: by_place }, &run).ok()
    }

    /// The same for the sites of the answer, which must reach the floor that the survey found.
    fn lagrangian_over_own_sites(&self, duals: &[i64], run: &Run) -> Result<Option<Lagrangian>, Error> {
        let Some(lagrangian) = self.lagrangian(duals, &self.sites.cells, run) else { return Ok(None) };
        let agrees = matches!(self.extent, Extent::Partial(_)) || lagrangian.unreachable == self.unreached;
        Error::unless(agrees, "the floor that can be seen is not what the survey found")?;
        Ok(Some(lagrangian))
    }

    /// That there is no answer is a claim about the dropped sites too. Rechecking it there is not worth most of the time left.
    fn lagrangian_over_all_sites(&self, duals: &[i64], run: &Run) -> Result<Option<Lagrangian>, Error> {
        let dropped = self.dropped_sites();
        if dropped.is_empty() {
            return self.lagrangian_over_own_sites(duals, run);
        }
        Ok(self.lagrangian(duals, &[&self.sites.cells[..], &dropped].concat(), &run.first_half().first_half()))
    }

    /// The earlier quote just as it was, with its figure for the objective, if it still keeps every rule.
    fn earlier_quote(&self, run: &Run) -> Result<Option<(Assessment, u64)>, Stop> {
        if self.brief.earlier.is_empty() {
            return Ok(None);
        }
        let assessment = self.job.assess([&self.at_rest[..], &self.brief.earlier].concat(), self.unreachable(), run)?;
        Ok(recheck_placed(self.job, self.brief, &self.sites.cells, &assessment)
            .ok()
            .map(|reached| (assessment, reached)))
    }

    /// The bound on the objective that `lagrangian` gives.
    fn bound_by(&self, lagrangian: &Lagrangian) -> u64 {
        match (self.brief.allowance(), self.brief.goal) {
            (None, Goal::Coverage(percent)) => lagrangian.least_cost(seen_for(percent, lagrangian.reachable)),
            (allowance, _) => (self.watched - lagrangian.most_covered(allowance.unwrap_or(u64::MAX))) as u64,
        }
    }

    pub(super) fn into_quote(self, choice: &Choice, run: &Run) -> Result<Quote, Error> {
        let assessment = self.job.assess(self.fixtures(&choice.sets), self.unreachable(), &run.unlimited())?;
        let reached = recheck_placed(self.job, self.brief, &self.sites.cells, &assessment)?;
        let covered = self.watched - assessment.coverage.blind();
        Error::unless(covered >= self.settled() + choice.covered as usize, "the cameras see less than expected")?;
        let earlier = self.earlier_quote(&run.unlimited())?.filter(|&(_, earlier)| earlier <= reached);
        let (assessment, reached) = earlier.unwrap_or((assessment, reached));

        let (duals, claimed) = choice.duals(&self.survey.problem);
        let lagrangian = self.lagrangian_over_own_sites(&duals, run)?;
        let checked = lagrangian.as_ref().map_or(0, |lagrangian| self.bound_by(lagrangian));
        // The search knows nothing of the sites that a survey left out, but the recheck does.
        let mut bound = checked;
        if self.extent == Extent::Whole {
            // Levelling the duals keeps their bound, unless a cell is paid for by several sites. Where costs differ it
            // rounds, which may lose a little.
            let is_levelled_exactly = self.survey.problem.has_equal_costs() && !self.job.needs_several_views();
            let must_confirm = lagrangian.is_some() && is_levelled_exactly;
            let is_confirmed = checked >= claimed + self.offset();
            Error::unless(is_confirmed || !must_confirm, "the duals do not give the bound that was claimed")?;
            bound = bound.max(choice.bound + self.offset());
        }
        Error::unless(bound <= reached, "the answer is better than its bound")?;
        Ok(Quote {
            assessment,
            bound,
            proof: if bound == checked { Proof::Checked } else { Proof::Search },
            is_optimal: reached == bound,
            sites_searched: self.survey.sites,
            sites: self.sites,
        })
    }

    /// `missed` are the required places, in order, that nothing on offer covers.
    pub(super) fn proof_of_none(&self, missed: &[usize], run: &Run) -> Result<Infeasibility, Error> {
        let mut zones = self.required_zones();
        zones.retain(|&zone| self.job.zones[zone].places().any(|place| missed.binary_search(&place).is_ok()));
        let lagrangian = self.lagrangian_over_all_sites(&[], run)?;
        let is_missed =
            |lagrangian: &Lagrangian| missed.iter().all(|place| lagrangian.unreachable.binary_search(place).is_ok());
        Error::unless(lagrangian.as_ref().is_none_or(is_missed), "a cell that was called out of reach can be covered")?;
        let blamed = self.job.blame(self.brief, missed, &run.with_grace()).unwrap_or_default();
        let infeasibility = Infeasibility::new(Cause::Unreachable(missed.len()), zones, lagrangian.is_some());
        Ok(Infeasibility { missed: missed.to_vec(), blamed, ..infeasibility })
    }

    fn required_zones(&self) -> Vec<usize> {
        (0..self.job.zones.len()).filter(|&zone| self.job.zones[zone].is_required()).collect()
    }

    /// Fails if the survey left out a site, which might do what the others cannot.
    pub(super) fn require_whole(&self) -> Result<(), Stop> {
        match self.extent {
            Extent::Whole => Ok(()),
            Extent::AllThatIsReachable(stop) | Extent::Partial(stop) => Err(stop),
        }
    }

    pub(super) fn infeasibility(
        &self,
        proof_of_none: &set_cover::Infeasibility,
        run: &Run,
    ) -> Result<Infeasibility, Error> {
        let lagrangian = self.lagrangian_over_all_sites(&proof_of_none.duals, run)?;
        let (cause, zones, is_checked) = match proof_of_none.cause {
            set_cover::Cause::Budget { least } => {
                let is_checked = lagrangian.is_some_and(|lagrangian| !lagrangian.may_meet_required(least - 1));
                (Cause::TooDear(least), self.required_zones(), is_checked)
            }
            set_cover::Cause::Required => {
                let allowance = self.brief.allowance().unwrap_or(u64::MAX);
                let is_checked = lagrangian.is_some_and(|lagrangian| !lagrangian.may_meet_required(allowance));
                (Cause::Conflict, self.required_zones(), is_checked)
            }
            set_cover::Cause::Need { most } => {
                let most = most as usize + self.settled();
                Error::unless(
                    most < self.need(),
                    "a coverage was called impossible, though its need is within its bound",
                )?;
                let is_checked = lagrangian.is_some_and(|lagrangian| lagrangian.most_covered(u64::MAX) <= most);
                (Cause::Shortfall { need: self.need(), most }, Vec::new(), is_checked)
            }
        };
        Ok(Infeasibility::new(cause, zones, is_checked))
    }
}
