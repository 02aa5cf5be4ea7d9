//! What each candidate camera serves, as the sets of a set cover problem.
//!
//! Sight is cast once from each site, as far as any offer reaches. Each offer's cones are then cut from that view, run
//! by run, so the cost is in step with the runs and not with the cells.

use super::candidate::{Candidate, CandidateSets};
use super::elements::{Elements, SeenPatch, duty};
use super::lacks::Lacks;
use super::low_obstacles::{LowObstacles, Shade};
use super::scope::Scope;
use super::{Brief, Offer};
use crate::cameras::Lens;
use crate::cameras::fan::{Fan, Strip};
use crate::cameras::quote::{Ground, Job, Need};
use crate::cameras::sight::Sight;
use crate::collections::BitSet;
use crate::collections::spans::{Span, is_subset};
use crate::engine::set_cover::{BUDGETED, Duty, Problem, Terms};
use crate::grid::Cell;
use crate::run::{Run, Stop};

/// A problem's lists are numbered in 32 bits.
const MOST_BYTES: u64 = 1 << 34;

/// Its terms, and what a search keeps for it.
const BYTES_A_CANDIDATE: usize = 100;

/// Each thread takes this many sites between two looks at the limits.
pub(super) const SITES_A_BATCH: usize = 16;

/// Some offers, made ready to be tried at any cell.
pub(super) struct PreparedOffers<'a> {
    pub offers: &'a [Offer],
    scopes: Vec<Scope>,
    /// The one that sees farthest.
    farthest: usize,
}

impl<'a> PreparedOffers<'a> {
    pub fn new(job: &Job, offers: &'a [Offer]) -> Self {
        let range = |number: &usize| offers[*number].optics.lens.range().unwrap_or(f64::INFINITY);
        let farthest = (0..offers.len()).max_by(|a, b| range(a).total_cmp(&range(b))).unwrap_or(0);
        Self { offers, scopes: offers.iter().map(|offer| Scope::new(job, offer)).collect(), farthest }
    }
}

/// What an offer serves at one heading.
#[derive(Clone, Default)]
struct Cone {
    runs: Vec<Span>,
    /// Whether something private is in the picture.
    is_barred: bool,
}

impl Cone {
    /// Runs come in order.
    #[inline]
    fn add(&mut self, (start, end): Span) {
        match self.runs.last_mut() {
            Some((_, last_end)) if *last_end == start => *last_end = end,
            _ => self.runs.push((start, end)),
        }
    }
}

#[derive(Default)]
pub(super) struct Scratch {
    view: Vec<Strip>,
    shade: Shade,
    patches: Vec<SeenPatch>,
    /// For each offer, and each of its headings.
    cones: Vec<Vec<Cone>>,
}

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
    pub sight: Sight,
    low_obstacles: LowObstacles,
    pub elements: Elements,
    /// For each need with a facing, where cells lie that face the camera.
    facings: Vec<Option<Fan>>,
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
            sight: Sight::new(&job.see_through),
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
            let offers = [brief.offer_of(fixture)];
            self.cut_cones(fixture.camera.cell(), &PreparedOffers::new(self.job, &offers), None, &mut scratch);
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

    /// Fills the scratch's cones. If only some elements are `wanted`, it passes over the patches that have none.
    fn cut_cones(&self, from: Cell, prepared: &PreparedOffers, wanted: Option<&BitSet>, scratch: &mut Scratch) {
        let Scratch { view, shade, patches, cones } = scratch;
        let radius = prepared.offers[prepared.farthest].optics.lens.radius(&self.job.plan);
        self.sight.cast(from, &prepared.scopes[prepared.farthest].fan, view);
        self.low_obstacles.hide(self.job, from, radius, view, shade);
        self.sight.add_doors(from, &prepared.scopes[prepared.farthest].fan, view);
        self.elements.in_view(from, view, patches);
        if let Some(wanted) = wanted {
            patches.retain(|patch| {
                let (start, end) = patch.elements(patch.strip);
                patch.ground == Ground::Private || wanted.count_in(start as usize..end as usize) > 0
            });
        }
        // A set's runs must be in order, and the elements with a duty are numbered last.
        if !self.elements.duties.is_empty() {
            let has_duty = |need: u16| duty(self.job.needs[usize::from(need)]) != Duty::NONE;
            patches.sort_by_key(|patch| matches!(patch.ground, Ground::Watched(need) if has_duty(need)));
        }
        cones.resize(prepared.scopes.len(), Vec::new());
        for (scope, cones) in prepared.scopes.iter().zip(cones) {
            cones.resize(scope.fan.headings, Cone::default());
            for cone in cones.iter_mut() {
                cone.runs.clear();
                cone.is_barred = false;
            }
            for patch in patches.iter() {
                self.cut_patch(patch, scope, cones);
            }
        }
    }

    #[inline]
    fn cut_patch(&self, patch: &SeenPatch, scope: &Scope, cones: &mut [Cone]) {
        let Ground::Watched(need) = patch.ground else {
            return scope
                .picture
                .cut(patch.strip, |part| scope.fan.cut(&[part], |turn, _| cones[turn].is_barred = true));
        };
        let mut serve = |part: Strip| scope.fan.cut(&[part], |turn, part| cones[turn].add(patch.elements(part)));
        scope.rings[usize::from(need)].cut(patch.strip, |part| match &self.facings[usize::from(need)] {
            Some(fan) => fan.cut(&[part], |_, part| serve(part)),
            None => serve(part),
        });
    }

    /// The candidates at `cell` that see nothing private, and that serve more than the next heading does, and
    /// than a cheaper offer does at the same heading.
    pub fn candidate_sets(
        &self,
        cell: Cell,
        prepared: &PreparedOffers,
        wanted: Option<&BitSet>,
        scratch: &mut Scratch,
    ) -> CandidateSets {
        self.cut_cones(cell, prepared, wanted, scratch);
        self.useful_cones(cell, prepared, &mut scratch.cones)
    }

    fn useful_cones(&self, cell: Cell, prepared: &PreparedOffers, cones: &mut [Vec<Cone>]) -> CandidateSets {
        for cone in cones.iter_mut().flatten().filter(|cone| cone.is_barred) {
            cone.runs.clear();
        }
        let mut candidate_sets = Vec::new();
        for (number, offer) in prepared.offers.iter().enumerate() {
            let turns = offer.headings.len();
            for (turn, &heading) in offer.headings.iter().enumerate() {
                let runs = &cones[number][turn].runs;
                let is_within = |other: usize| other != turn && is_subset(runs, &cones[number][other].runs);
                // Later offers are no dearer. One that looks all round has a single heading.
                let is_outdone = |later: &Vec<Cone>| is_subset(runs, &later[turn % later.len()].runs);
                let is_needless = runs.is_empty()
                    || is_within((turn + 1) % turns)
                    || is_within((turn + turns - 1) % turns)
                    || cones[number + 1..].iter().any(is_outdone);
                // Emptying a dropped cone keeps one of any that are equal.
                if is_needless {
                    cones[number][turn].runs.clear();
                } else {
                    candidate_sets.push((Candidate { cell, offer: number, heading }, runs.clone()));
                }
            }
        }
        candidate_sets
    }

    fn add(&mut self, candidate: Candidate, runs: Vec<Span>, group: u32, cost: u64) {
        let source = self.job.grounds.index_of(candidate.cell) as u32;
        self.problem.sets.push(runs);
        self.problem.terms.push(Terms { group, source, cost });
        self.candidates.push(candidate);
    }

    /// Adds the installed camera of that `number`, as a free group. Returns the headings at which it sees nothing private.
    pub fn add_installed(&mut self, number: usize, cell: Cell, offer: Offer) -> Vec<f64> {
        let offers = [offer];
        let prepared = PreparedOffers::new(self.job, &offers);
        let mut scratch = Scratch::default();
        self.cut_cones(cell, &prepared, None, &mut scratch);
        let turns = offers[0].headings.iter().zip(&scratch.cones[0]);
        let allowed = turns.filter(|(_, cone)| !cone.is_barred).map(|(&heading, _)| heading).collect();
        let candidate_sets = self.useful_cones(cell, &prepared, &mut scratch.cones);
        self.problem.free_groups += usize::from(!candidate_sets.is_empty());
        for (candidate, runs) in candidate_sets {
            self.add(Candidate { offer: number, ..candidate }, runs, self.problem.free_groups as u32, 1);
        }
        allowed
    }

    pub fn size_of(&self, sites: &[Cell], prepared: &PreparedOffers, run: &Run) -> Result<Size, Stop> {
        // Enough for a fair mean, and a small share of any survey that needs an estimate.
        const SAMPLED_SITES: usize = 64;
        let step = sites.len() / SAMPLED_SITES + 1;
        let mut scratch = Scratch::default();
        let mut size = Size::default();
        for &site in sites.iter().step_by(step) {
            run.check()?;
            self.cut_cones(site, prepared, None, &mut scratch);
            size.runs_cut += step * scratch.cones.iter().flatten().map(|cone| cone.runs.len()).sum::<usize>();
            for (_, runs) in self.useful_cones(site, prepared, &mut scratch.cones) {
                size.runs += step * runs.len();
                size.candidates += step;
            }
            for strip in &scratch.view {
                size.cells_in_view += step * (strip.last - strip.first + 1) as usize;
            }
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
