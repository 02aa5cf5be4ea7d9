//! Chooses where to mount cone cameras, as a coverage problem.

use std::time::Duration;

use super::camera::{check_cameras, headings};
use super::sight::{Fan, Sight};
use super::sites::Survey;
use super::{Camera, Coverage, Lens, Plan};
use crate::engine::coverage::{self, BUDGETED};
use crate::grid::Cell;
use crate::run::{Error, InputError, Outcome, Run, Stop};

/// The default sites are thinned until their cones have about this many runs in all.
const MOST_RUNS: usize = 24_000_000;

/// A plan with more cells to watch than this is searched on a sample of about half as many.
const MOST_SEARCHED: usize = 200_000;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Goal {
    Budget(usize),
    Coverage(f64),
}

impl Goal {
    /// What is left to achieve, when `already_seen` of the `reachable` cells need no more watching.
    fn beyond(self, already_seen: usize, reachable: usize) -> coverage::Goal {
        match self {
            Self::Budget(budget) => coverage::Goal::Budget(budget),
            // In billionths, so that a decimal percentage is exact.
            Self::Coverage(percent) => {
                let need = ((percent * 1e7).round() as u64 * reachable as u64).div_ceil(1_000_000_000);
                coverage::Goal::Need(need.saturating_sub(already_seen as u64))
            }
        }
    }
}

/// What [`Plan::place`] should achieve, and what it has to work with.
///
/// By default it offers 16 headings and the default [`Lens`] at every floor cell beside a wall or the edge.
#[derive(Clone, Debug, PartialEq)]
pub struct Placing {
    goal: Goal,
    lens: Lens,
    headings: usize,
    sites: Option<Vec<Cell>>,
    spacing: Option<f64>,
    installed: Vec<Camera>,
}

impl Placing {
    fn new(goal: Goal) -> Self {
        Self { goal, lens: Lens::default(), headings: 16, sites: None, spacing: None, installed: Vec::new() }
    }

    /// The fewest blind cells with at most this many new cameras.
    pub fn budget(cameras: usize) -> Self {
        Self::new(Goal::Budget(cameras))
    }

    /// The fewest new cameras that see this percentage of the floor that some candidate can see.
    pub fn coverage(percent: f64) -> Self {
        Self::new(Goal::Coverage(percent))
    }

    /// Sets the new cameras' lens.
    #[must_use]
    pub fn lens(self, lens: Lens) -> Self {
        Self { lens, ..self }
    }

    /// Offers every multiple of 360 / `headings` degrees.
    #[must_use]
    pub fn headings(self, headings: usize) -> Self {
        Self { headings, ..self }
    }

    /// Mounts cameras only on these floor cells. A site may take several.
    #[must_use]
    pub fn sites(self, sites: Vec<Cell>) -> Self {
        Self { sites: Some(sites), ..self }
    }

    /// Thins the sites, corners first, until none sees another within this many cells.
    #[must_use]
    pub fn spacing(self, cells: f64) -> Self {
        Self { spacing: Some(cells), ..self }
    }

    /// Cameras that are there already. They are outside the budget, and turn unless they are fixed.
    #[must_use]
    pub fn installed(self, installed: Vec<Camera>) -> Self {
        Self { installed, ..self }
    }

    /// The installed cameras, turned, and then the new ones in reading order, for the chosen `sets` of `survey`.
    fn cameras(&self, survey: &Survey, sets: &[u32], offered: &[f64]) -> Vec<Camera> {
        // An installed camera that is of no use keeps its heading, if that is on offer.
        let idle = |camera: &Camera| {
            camera.heading().filter(|heading| camera.is_fixed() || offered.contains(heading)).unwrap_or(0.0)
        };
        let mut cameras: Vec<Camera> =
            self.installed.iter().map(|camera| camera.clone().facing(idle(camera))).collect();
        let turning: Vec<usize> = (0..cameras.len()).filter(|&index| !cameras[index].is_fixed()).collect();
        let mut chosen: Vec<_> =
            sets.iter().map(|&set| (survey.problem.groups[set as usize], survey.candidates[set as usize])).collect();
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
    coverage: Coverage,
    added: usize,
    bound: usize,
    is_optimal: bool,
    sites: usize,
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

    /// Whether the answer meets the bound.
    pub fn is_optimal(&self) -> bool {
        self.is_optimal
    }

    /// How many sites were considered.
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
    "The coverage needs {need} cells seen, but no more than {most} can be seen at once: the rest are in sight only of installed cameras, which each face one way."
)]
pub struct Shortfall {
    need: usize,
    most: usize,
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
        let offered = self.check_placing(placing)?;
        run.afford(0, 40 * self.floor.values().len())?;
        let sight = Sight::new(self);
        let mut survey = self.survey_installed(&sight, &placing.installed, &offered, run)?;
        let fan = Fan::new(self, placing.lens, &offered);
        let (sites, spacing) = self.choose_sites(placing, |sites| survey.expected_runs(sites, &fan));
        run.check()?;
        let surveyed = survey.add_sites(&sites, &fan, &run.first_half());
        let problem = &mut survey.problem;
        problem.weights = problem.depths(0..problem.len() as u32).into_iter().map(|depth| depth.min(1)).collect();

        let floor = self.watched.count(|is_watched| is_watched);
        let unreachable = problem.weights.iter().filter(|&&weight| weight == 0).count();
        let (already_seen, elements) = (floor - problem.weights.len(), problem.weights.len());
        let goal = placing.goal.beyond(already_seen, floor - unreachable);
        let stand_ins =
            (elements > MOST_SEARCHED).then(|| survey.stand_ins((2 * elements / MOST_SEARCHED).isqrt() + 1));
        let counts_blind = matches!(placing.goal, Goal::Budget(_));
        let offset = if counts_blind { unreachable as u64 } else { 0 };
        let reserve = |added: usize| {
            let lenses = placing.installed.iter().map(Camera::lens).chain(std::iter::repeat_n(placing.lens, added));
            Coverage::time_to_measure(self, lenses, run)
                + Duration::from_nanos(8 * survey.problem.sets.entries().len() as u64)
        };
        let choice = match coverage::choose(
            &survey.problem,
            goal,
            stand_ins.as_deref(),
            &reserve,
            &run.translating(move |figure| figure + offset),
        )? {
            Outcome::Solved(choice) => choice,
            Outcome::Infeasible(_) if surveyed < sites.len() => return Err(run.cause_of_stop().into()),
            Outcome::Infeasible((need, most)) => {
                return Ok(Outcome::Infeasible(Shortfall {
                    need: need as usize + already_seen,
                    most: most as usize + already_seen,
                }));
            }
        };

        let cameras = placing.cameras(&survey, &choice.sets, &offered);
        let added = cameras.len() - placing.installed.len();
        let coverage = Coverage::measure(self, cameras, unreachable, run);
        let reached = if counts_blind { coverage.blind() } else { added };
        // A survey that was cut short proves nothing about the sites that it missed.
        let bound = if surveyed == sites.len() { (choice.bound + offset) as usize } else { 0 };
        if floor - coverage.blind() < already_seen + choice.covered as usize || reached < bound {
            return Err(Error::Fault(format!(
                "{added} new cameras leave {} cells blind, which the search did not expect",
                coverage.blind()
            )));
        }
        Ok(Outcome::Solved(Installation {
            coverage,
            added,
            bound,
            is_optimal: reached == bound && (counts_blind || surveyed == sites.len()),
            sites: surveyed,
            spacing,
        }))
    }

    /// Fixed cameras take what they see off the floor that needs watching, and each of the others is a free group.
    fn survey_installed<'a>(
        &self,
        sight: &'a Sight,
        installed: &[Camera],
        offered: &[f64],
        run: &Run,
    ) -> Result<Survey<'a>, Stop> {
        let mut is_wanted = self.watched.clone();
        for camera in installed.iter().filter(|camera| camera.is_fixed()) {
            let cone = sight.cones(self, camera.cell(), camera.lens(), camera.heading().as_slice());
            cone.into_iter().flatten().for_each(|places| is_wanted.values_mut()[places].fill(false));
        }
        let mut survey = Survey::new(sight, self.cols(), is_wanted.values());
        for camera in installed.iter().filter(|camera| !camera.is_fixed()) {
            run.check()?;
            survey.add_installed(camera.cell(), &Fan::new(self, camera.lens(), offered));
        }
        Ok(survey)
    }

    /// Returns the offered headings.
    fn check_placing(&self, placing: &Placing) -> Result<Vec<f64>, InputError> {
        check_cameras(self, &placing.installed, Camera::is_fixed)?;
        for (number, site) in (1..).zip(placing.sites.iter().flatten()) {
            self.require_floor(&format!("site {number}"), site.row() as f64, site.col() as f64)?;
        }
        if matches!(placing.goal, Goal::Coverage(percent) if !(0.0..=100.0).contains(&percent)) {
            return Err(InputError::new("the coverage is not a percentage", "give one from 0 to 100"));
        }
        if placing.spacing.is_some_and(|spacing| !(spacing >= 0.0 && spacing.is_finite())) {
            return Err(InputError::new("the spacing is not a length", "give a positive one"));
        }
        headings(placing.headings)
    }

    fn choose_sites(&self, placing: &Placing, expected_runs: impl Fn(&[Cell]) -> usize) -> (Vec<Cell>, Option<f64>) {
        let mut all = placing.sites.clone().unwrap_or_else(|| self.wall_side());
        all.sort_unstable();
        all.dedup();
        if placing.spacing.is_some() || placing.sites.is_some() {
            return (
                placing.spacing.map_or_else(|| all.clone(), |spacing| self.thinned(&all, spacing)),
                placing.spacing,
            );
        }
        let (mut sites, mut spacing) = (all.clone(), None);
        loop {
            let excess = expected_runs(&sites) as f64 / MOST_RUNS as f64;
            if excess <= 1.0 || spacing.is_some_and(|spacing| spacing > (self.rows() + self.cols()) as f64) {
                return (sites, spacing);
            }
            sites = self.thinned(&all, *spacing.insert((spacing.unwrap_or(1.0) * excess.max(1.3)).ceil()));
        }
    }
}
