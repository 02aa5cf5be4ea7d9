//! What each candidate camera serves, as the sets of a set cover problem.

use super::candidate::{Candidate, CandidateSets};
use super::cones::{PreparedOffers, Scratch};
use super::elements::Elements;
use super::lacks::Lacks;
use super::low_obstacles::LowObstacles;
use super::privacy::Privacy;
use super::{Brief, Offer};
use crate::cameras::Lens;
use crate::cameras::fan::Fan;
use crate::cameras::quote::{ByClearance, Fixture, Heights, Job, Need};
use crate::cameras::sight::Sight;
use crate::collections::BitSet;
use crate::collections::spans::Span;
use crate::engine::set_cover::{BUDGETED, Problem, Terms};
use crate::grid::Cell;
use crate::run::{Run, Stop};

/// A problem's lists are numbered in 32 bits.
const MOST_BYTES: u64 = 1 << 34;

/// Its terms, and what a search keeps for it.
const BYTES_A_CANDIDATE: usize = 100;

/// Each thread takes this many sites between two looks at the limits.
pub(super) const SITES_A_BATCH: usize = 16;

/// How far the limits let a survey get.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Extent {
    /// Every candidate is in the problem.
    Whole,
    /// Some are left out, but none that serves a cell which the rest leave uncovered.
    AllThatIsReachable(Stop),
    /// Some sites were not looked at.
    Partial(Stop),
}

/// Estimates for some sites together, from a sample of them.
#[derive(Clone, Copy, Default)]
pub(super) struct Size {
    /// The runs of the candidates that are kept, and those of all.
    pub runs: usize,
    pub runs_cut: usize,
    pub candidates: usize,
    pub cells_in_view: usize,
}

impl Size {
    pub fn bytes(self) -> usize {
        size_of::<Span>() * self.runs + BYTES_A_CANDIDATE * self.candidates
    }
}

pub(super) struct Survey<'a> {
    pub job: &'a Job,
    sights: ByClearance<Sight>,
    pub low_obstacles: LowObstacles,
    pub privacy: Option<Privacy>,
    pub elements: Elements,
    /// For each need with a facing, where cells lie that face the camera.
    pub facings: Vec<Option<Fan>>,
    pub problem: Problem,
    pub candidates: Vec<Candidate>,
    /// How many sites have candidates in the problem.
    pub sites: usize,
}

impl<'a> Survey<'a> {
    /// What fixed cameras serve needs no more thought, unless it has a duty. So it is left out of the problem.
    pub fn new(job: &'a Job, brief: &Brief, run: &Run) -> Result<Self, Stop> {
        let facing_fan = |facing: f64| {
            let lens = Lens::new(2.0 * Need::FACING_LEEWAY, None).expect("that is a field of view");
            Fan::new(&job.plan, lens, &[facing + 180.0])
        };
        let mut survey = Self {
            job,
            sights: ByClearance::new(job),
            privacy: Privacy::of(job),
            low_obstacles: LowObstacles::new(job),
            elements: Elements::new(job, None),
            facings: job.needs.iter().map(|need| need.facing.map(facing_fan)).collect(),
            problem: Problem::default(),
            candidates: Vec::new(),
            sites: 0,
        };
        if brief.installed.iter().any(|fixture| fixture.camera.is_fixed()) {
            survey.elements = Elements::new(job, Some(&survey.settled_places(brief, run)?));
        }
        survey.problem.weights = vec![1; survey.elements.count];
        survey.problem.duties = survey.elements.duties.clone();
        Ok(survey)
    }

    fn settled_places(&self, brief: &Brief, run: &Run) -> Result<BitSet, Stop> {
        let mut is_served = vec![false; self.elements.count];
        let mut scratch = Scratch::default();
        for fixture in brief.installed.iter().filter(|fixture| fixture.camera.is_fixed()) {
            run.check()?;
            let offer = brief.offer_of(fixture);
            let prepared = PreparedOffers::for_one(self.job, &offer, self.job.pose_of(fixture).height);
            self.cut_cones(fixture.camera.cell(), &prepared, None, &mut scratch);
            for &(start, end) in &scratch.cones[0][0].runs {
                is_served[start as usize..end as usize].fill(true);
            }
        }
        let plain = self.elements.count - self.elements.duties.len();
        let mut is_settled = vec![false; self.job.grounds.values().len()];
        for (element, place) in self.elements.places() {
            is_settled[place] = is_served[element] && element < plain;
        }
        Ok(BitSet::of(&is_settled, |is_settled| is_settled))
    }

    /// The memory of the sets, with what a search needs for each.
    pub fn bytes(&self) -> usize {
        self.problem.sets.bytes() + BYTES_A_CANDIDATE * self.problem.len()
    }

    pub fn sight(&self, heights: Heights) -> &Sight {
        self.sights.get(self.job, heights, |open| Sight::across(open, self.job.plan.shut_doors()))
    }

    fn add(&mut self, candidate: Candidate, runs: Vec<Span>, group: u32, cost: u64) {
        let source = self.job.grounds.index_of(candidate.cell) as u32;
        self.problem.sets.push(runs);
        self.problem.terms.push(Terms { group, source, cost });
        self.candidates.push(candidate);
    }

    /// Adds the installed camera of that `number`, as a free group. Returns the headings at which it sees nothing private.
    pub fn add_installed(&mut self, number: usize, fixture: &Fixture, offer: &Offer) -> Vec<f64> {
        let cell = fixture.camera.cell();
        let prepared = PreparedOffers::for_one(self.job, offer, self.job.pose_of(fixture).height);
        let mut scratch = Scratch::default();
        let allowed = self.allowed_headings(cell, &prepared, &mut scratch);
        let candidate_sets = self.candidate_sets(cell, &prepared, None, &mut scratch);
        self.problem.free_groups += usize::from(!candidate_sets.is_empty());
        for (candidate, runs) in candidate_sets {
            self.add(Candidate { offer: number, ..candidate }, runs, self.problem.free_groups as u32, 1);
        }
        allowed
    }

    /// Adds the camera of that `number` in an earlier quote, and gives its set, unless it serves nothing or sees
    /// something private.
    pub fn add_earlier(&mut self, number: usize, fixture: &Fixture, offer: &Offer) -> Option<u32> {
        let prepared = PreparedOffers::for_one(self.job, offer, self.job.pose_of(fixture).height);
        let (candidate, runs) =
            self.candidate_sets(fixture.camera.cell(), &prepared, None, &mut Scratch::default()).pop()?;
        self.add(Candidate { offer: number, ..candidate }, runs, BUDGETED, offer.cost);
        Some(self.problem.len() as u32 - 1)
    }

    pub fn size_of(&self, sites: &[Cell], prepared: &PreparedOffers, run: &Run) -> Result<Size, Stop> {
        // Enough for a fair mean, and a small share of any survey that needs an estimate. With many offers, the sites are
        // fewer and each takes longer.
        let sampled = if prepared.offers.len() > 8 { 24 } else { 64 };
        let step = sites.len() / sampled + 1;
        let size_at = |scratch: &mut Scratch, &site: &Cell| {
            run.check()?;
            let exposure = self.cut_cones(site, prepared, None, scratch);
            let runs_cut = scratch.cones.iter().flatten().map(|cone| cone.runs.len()).sum();
            let kept = self.useful_cones(site, prepared, &exposure, &mut scratch.cones);
            let cells_in_view = scratch.view.iter().map(|strip| (strip.last - strip.first + 1) as usize).sum();
            Ok(Size {
                runs: kept.iter().map(|(_, runs)| runs.len()).sum(),
                runs_cut,
                candidates: kept.len(),
                cells_in_view,
            })
        };
        let mut size = Size::default();
        for at_site in run.map_with(sites.iter().step_by(step), Scratch::default, size_at) {
            let at_site: Size = at_site?;
            size.runs += step * at_site.runs;
            size.runs_cut += step * at_site.runs_cut;
            size.candidates += step * at_site.candidates;
            size.cells_in_view += step * at_site.cells_in_view;
        }
        Ok(size)
    }

    /// Adds as many of `sites` as half the time and most of the memory allow, evenly spread. Of the rest, it adds the
    /// candidates that serve something new, so that the floor that can be seen is known all the same.
    pub fn add_sites(&mut self, sites: &[Cell], prepared: &PreparedOffers, size: Size, run: &Run) -> Extent {
        // A list that grows by being copied needs twice its size for a moment. Unused room costs nothing.
        self.problem.sets.reserve((4 * size.runs as u64).min(run.memory_left().min(MOST_BYTES) / 8) as usize);
        let order = evenly_spread(sites);
        let sites_before = self.sites;
        let early = run.first_half();
        for batch in order.chunks(SITES_A_BATCH * run.thread_count()) {
            let of_site = |scratch: &mut Scratch, &site: &Cell| self.candidate_sets(site, prepared, None, scratch);
            for candidate_sets in run.map_with(batch, Scratch::default, of_site) {
                self.add_site(candidate_sets, prepared);
                let rest = &order[self.sites - sites_before..];
                if let Err(stop) = self.room_for(self.bytes() / 2, run).and(early.check())
                    && !rest.is_empty()
                {
                    let ended = self.add_what_is_new(rest, prepared, &run.first_half());
                    return ended.map_or_else(Extent::Partial, |()| Extent::AllThatIsReachable(stop));
                }
            }
        }
        Extent::Whole
    }

    fn add_site(&mut self, candidate_sets: CandidateSets, prepared: &PreparedOffers) {
        self.sites += 1;
        for (candidate, runs) in candidate_sets {
            self.add(candidate, runs, BUDGETED, prepared.offers[candidate.offer].cost);
        }
    }

    fn room_for(&self, more: usize, run: &Run) -> Result<(), Stop> {
        if self.bytes() as u64 >= MOST_BYTES { Err(Stop::MEMORY) } else { run.afford(self.bytes(), more) }
    }

    fn add_what_is_new(&mut self, sites: &[Cell], prepared: &PreparedOffers, run: &Run) -> Result<(), Stop> {
        run.check()?;
        let mut lacks = Lacks::new(self.problem.lacks_of_all());
        for batch in sites.chunks(SITES_A_BATCH * run.thread_count()) {
            if lacks.is_empty() {
                break;
            }
            run.check()?;
            let of_site = |scratch: &mut Scratch, &site: &Cell| {
                let is_of_use = !self.candidate_sets(site, prepared, Some(&lacks.elements), scratch).is_empty();
                if is_of_use { self.candidate_sets(site, prepared, None, scratch) } else { Vec::new() }
            };
            for mut candidate_sets in run.map_with(batch, Scratch::default, of_site) {
                lacks.take_in(&mut candidate_sets);
                if !candidate_sets.is_empty() {
                    self.add_site(candidate_sets, prepared);
                    self.room_for(0, run)?;
                }
            }
        }
        Ok(())
    }

    /// Gives no weight to the elements that all the candidates together do not cover, and returns their places in order.
    pub fn drop_unreachable(&mut self) -> Vec<usize> {
        let lacks = self.problem.lacks_of_all();
        self.problem.weights = lacks.iter().map(|&lack| u32::from(lack <= 0)).collect();
        self.elements.places().filter(|&(element, _)| lacks[element] > 0).map(|(_, place)| place).collect()
    }
}

/// `sites` in an order in which any first few are spread over the whole plan.
pub(super) fn evenly_spread(sites: &[Cell]) -> Vec<Cell> {
    const PASSES: usize = 64;
    let passes = (0..PASSES as u8).map(|pass| usize::from(pass.reverse_bits() >> 2));
    passes.flat_map(|pass| sites.iter().copied().skip(pass).step_by(PASSES)).collect()
}
