//! What each offer serves from one site.
//!
//! Sight is cast once from the site, as far as any offer reaches. Each offer's cones are then cut from that view, run by
//! run, so the cost is in step with the runs and not with the cells.

use super::Offer;
use super::candidate::{Candidate, CandidateSets};
use super::elements::{SeenPatch, duty};
use super::low_obstacles::Shade;
use super::privacy::Exposure;
use super::scope::Scope;
use super::survey::Survey;
use crate::cameras::fan::Strip;
use crate::cameras::quote::{Ground, Job};
use crate::collections::BitSet;
use crate::collections::spans::{Span, is_subset};
use crate::engine::set_cover::Duty;
use crate::grid::Cell;
use crate::run::{Run, Stop};

/// Some offers, made ready to be tried at any cell.
pub(super) struct PreparedOffers<'a> {
    pub offers: &'a [Offer],
    /// Each height that they may hang at, with their scopes there.
    scopes: Vec<(Option<f64>, Vec<Scope>)>,
}

impl<'a> PreparedOffers<'a> {
    pub fn for_sites(job: &Job, offers: &'a [Offer], sites: &[Cell], run: &Run) -> Result<Self, Stop> {
        let mut scopes = Vec::new();
        for height in job.heights_at(sites) {
            let scope = |offer: &Offer| run.with_grace().check().map(|()| Scope::new(job, offer, height));
            scopes.push((height, run.map(offers, scope).into_iter().collect::<Result<_, _>>()?));
        }
        Ok(Self { offers, scopes })
    }

    /// For one camera, which has its own height wherever it is.
    pub fn for_one(job: &Job, offer: &'a Offer, height: Option<f64>) -> Self {
        Self { offers: std::slice::from_ref(offer), scopes: vec![(height, vec![Scope::new(job, offer, height)])] }
    }

    fn at(&self, job: &Job, cell: Cell) -> &(Option<f64>, Vec<Scope>) {
        match &self.scopes[..] {
            [only] => only,
            all => {
                all.iter().find(|(height, _)| *height == job.height_at(cell)).expect("each site's height is prepared")
            }
        }
    }
}

/// What an offer serves at one heading.
#[derive(Clone, Default)]
pub(super) struct Cone {
    pub runs: Vec<Span>,
    cells: u32,
}

impl Cone {
    /// Runs come in order.
    #[inline]
    fn add(&mut self, (start, end): Span) {
        self.cells += end - start;
        match self.runs.last_mut() {
            Some((_, last_end)) if *last_end == start => *last_end = end,
            _ => self.runs.push((start, end)),
        }
    }

    fn clear(&mut self) {
        self.runs.clear();
        self.cells = 0;
    }

    /// For a cone that is not empty.
    #[inline]
    fn is_within(&self, other: &Self) -> bool {
        let ends = |cone: &Self| (cone.runs[0].0, cone.runs[cone.runs.len() - 1].1);
        self.cells <= other.cells
            && ends(other).0 <= ends(self).0
            && ends(self).1 <= ends(other).1
            && is_subset(&self.runs, &other.runs)
    }
}

#[derive(Default)]
pub(super) struct Scratch {
    pub view: Vec<Strip>,
    shade: Shade,
    patches: Vec<SeenPatch>,
    /// For each offer, and each of its headings.
    pub cones: Vec<Vec<Cone>>,
}

impl Survey<'_> {
    /// Fills the scratch's cones, privacy aside. If only some elements are `wanted`, it passes over the patches that
    /// have none. It gives the private floor in sight, if anything is served.
    pub fn cut_cones(
        &self,
        from: Cell,
        prepared: &PreparedOffers,
        wanted: Option<&BitSet>,
        scratch: &mut Scratch,
    ) -> Exposure {
        let Scratch { view, shade, patches, cones } = scratch;
        let (height, scopes) = prepared.at(self.job, from);
        let heights = self.job.sight_line(*height);
        let farthest = scopes.iter().map(|scope| &scope.fan).max_by_key(|fan| &fan.reaches).expect("there is an offer");
        let sight = self.sight(heights);
        sight.cast(from, farthest, view);
        let is_wanted = |patch: &SeenPatch| {
            let (start, end) = patch.elements(patch.strip);
            wanted.is_none_or(|wanted| wanted.count_in(start as usize..end as usize) > 0)
        };
        self.low_obstacles.hide(self.job, from, heights, view, shade);
        sight.add_doors(from, farthest, view);
        self.elements.in_view(from, view, patches);
        patches.retain(is_wanted);
        // A set's runs must be in order, and the elements with a duty are numbered last.
        if !self.elements.duties.is_empty() {
            let has_duty = |need: u16| duty(self.job.needs[usize::from(need)]) != Duty::NONE;
            patches.sort_by_key(|patch| matches!(patch.ground, Ground::Watched(need) if has_duty(need)));
        }
        let exposure = if patches.is_empty() { Exposure::default() } else { self.exposure(from, *height, shade) };
        cones.resize(scopes.len(), Vec::new());
        for ((offer, scope), cones) in prepared.offers.iter().zip(scopes).zip(cones) {
            cones.resize(scope.fan.headings, Cone::default());
            for cone in cones.iter_mut() {
                cone.clear();
            }
            if offer.is_for_privacy && exposure.is_empty() {
                continue;
            }
            let rows = scope.fan.reaches.len() as i64;
            for patch in patches.iter().filter(|patch| patch.strip.down.abs() < rows) {
                self.cut_patch(patch, scope, cones);
            }
        }
        exposure
    }

    fn exposure(&self, from: Cell, height: Option<f64>, shade: &mut Shade) -> Exposure {
        let privacy = self.privacy.as_ref();
        privacy.map(|privacy| privacy.exposure(self.job, from, height, &self.low_obstacles, shade)).unwrap_or_default()
    }

    #[inline]
    fn cut_patch(&self, patch: &SeenPatch, scope: &Scope, cones: &mut [Cone]) {
        let Ground::Watched(need) = patch.ground else { return };
        let mut serve = |part: Strip| scope.fan.cut(&[part], |turn, part| cones[turn].add(patch.elements(part)));
        scope.rings[usize::from(need)].cut(patch.strip, |part| match &self.facings[usize::from(need)] {
            Some(fan) => fan.cut(&[part], |_, part| serve(part)),
            None => serve(part),
        });
    }

    /// The headings at which the one offer that is `prepared` sees nothing private.
    pub fn allowed_headings(&self, cell: Cell, prepared: &PreparedOffers, scratch: &mut Scratch) -> Vec<f64> {
        let (height, scopes) = prepared.at(self.job, cell);
        let exposure = self.exposure(cell, *height, &mut scratch.shade);
        prepared.offers[0]
            .headings
            .iter()
            .copied()
            .filter(|&heading| !exposure.bars(scopes[0].picture, heading))
            .collect()
    }

    /// The candidates at `cell` that see nothing private, and that serve more than the next heading does, and more than
    /// any offer that is no dearer does at the same heading. Cameras at one site are one view, so that loses nothing.
    pub fn candidate_sets(
        &self,
        cell: Cell,
        prepared: &PreparedOffers,
        wanted: Option<&BitSet>,
        scratch: &mut Scratch,
    ) -> CandidateSets {
        let exposure = self.cut_cones(cell, prepared, wanted, scratch);
        self.useful_cones(cell, prepared, &exposure, &mut scratch.cones)
    }

    pub fn useful_cones(
        &self,
        cell: Cell,
        prepared: &PreparedOffers,
        exposure: &Exposure,
        cones: &mut [Vec<Cone>],
    ) -> CandidateSets {
        let offers = prepared.offers;
        for ((offer, scope), cones) in offers.iter().zip(&prepared.at(self.job, cell).1).zip(&mut *cones) {
            for (cone, &heading) in cones.iter_mut().zip(&offer.headings) {
                if cone.cells > 0 && !exposure.is_empty() && exposure.bars(scope.picture, heading) {
                    cone.clear();
                }
            }
        }
        let mut candidate_sets = Vec::new();
        for (number, offer) in offers.iter().enumerate() {
            let turns = offer.headings.len();
            let first_as_cheap = offers.partition_point(|other| other.price() > offer.price());
            for (turn, &heading) in offer.headings.iter().enumerate() {
                let cone = &cones[number][turn];
                let is_within = |other: usize| other != turn && cone.is_within(&cones[number][other]);
                // An offer that looks all round has a single heading.
                let is_outdone =
                    |other: usize| other != number && cone.is_within(&cones[other][turn % cones[other].len()]);
                let is_needless = cone.cells == 0
                    || is_within((turn + 1) % turns)
                    || is_within((turn + turns - 1) % turns)
                    || (first_as_cheap..offers.len()).rev().any(is_outdone);
                // Emptying a dropped cone keeps one of any that are equal.
                if is_needless {
                    cones[number][turn].clear();
                } else {
                    candidate_sets.push((Candidate { cell, offer: number, heading }, cone.runs.clone()));
                }
            }
        }
        candidate_sets
    }
}
