//! Bounds what any cameras of a quote can cover, from a dual on each cell.
//!
//! Give each cell a dual y, and let d be the number of sites that it must be seen from. Then
//!
//! ```text
//! cells covered <= the sum of (1 - d·y) over the cells + the sum, over the cameras, of the duals that each collects
//! ```
//!
//! The first sum takes every cell that can be covered at all, but a negative term only if its cell is required. In the
//! second, no camera collects more for its cost than the best-paid candidate does. So the bound holds whatever the duals
//! are. It is summed in integers, over every site, model and heading.

use std::collections::BTreeMap;
use std::ops::Range;

use super::witness::Look;
use super::{AimedOptics, Exposure, Witness};
use crate::cameras::place::{Brief, Offer};
use crate::cameras::quote::Job;
use crate::collections::spans::{Span, united};
use crate::grid::Cell;
use crate::grid::quadtree::Strip;
use crate::run::{Run, Stop};

/// A dual for each place of a plan, where `unit` stands for a whole cell. Missing duals are 0.
pub(crate) struct Duals {
    pub unit: u32,
    pub duals: Vec<u32>,
}

impl Duals {
    pub const NONE: Self = Self { unit: 1, duals: Vec::new() };

    fn at(&self, place: usize) -> u64 {
        self.duals.get(place).map_or(0, |&dual| dual.into())
    }
}

/// What some duals show.
pub(crate) struct Lagrangian {
    /// The watched places, in order, that all the candidates together do not cover.
    pub unreachable: Vec<usize>,
    pub reachable: usize,
    unit: i128,
    /// The rest that is granted, and what the required cells pay.
    granted: i128,
    owed: i128,
    /// The most that the installed cameras collect.
    installed_pay: i128,
    /// For each cost, the most that one new camera of that cost collects.
    best_paid: BTreeMap<u64, u64>,
}

/// What may stand on one cell.
#[derive(Default)]
struct Stand {
    is_site: bool,
    /// For each camera that is installed there, the number of its aimed optics.
    installed: Vec<usize>,
    /// The same for each camera of an earlier quote, which may be bought again, with its cost.
    earlier: Vec<(usize, u64)>,
}

/// What the cameras that may stand on one cell come to.
#[derive(Default)]
struct CellTotals {
    installed_pay: u64,
    /// For each kind of new camera, its cost and the most that it collects.
    best_paid: Vec<(u64, u64)>,
    served: Vec<Span>,
}

/// Adds up what each candidate collects.
struct Ledger<'a> {
    witness: Witness<'a>,
    /// The duals before each place, added up.
    totals: Vec<u64>,
    offers: Vec<Offer>,
    /// Those offers at each height.
    offered: Vec<(Option<f64>, Vec<AimedOptics>)>,
    /// Those of the cameras that are listed.
    listed: Vec<AimedOptics>,
}

impl Ledger<'_> {
    fn cell_totals(&self, cell: Cell, stand: &Stand) -> CellTotals {
        let CellTotals { mut installed_pay, mut best_paid, mut served } = CellTotals::default();
        let mut pay_of = |number: usize| {
            let aimed = &self.listed[number..=number];
            let exposure = self.witness.private_in_sight(cell, aimed[0].pose.height);
            self.best_pay(cell, &self.witness.in_sight(cell, aimed), &aimed[0], &exposure, &mut served)
        };
        installed_pay += stand.installed.iter().map(|&number| pay_of(number)).sum::<u64>();
        best_paid.extend(stand.earlier.iter().map(|&(number, cost)| (cost, pay_of(number))));
        let height = self.witness.job.height_at(cell);
        if let Some((_, all_aimed)) = self.offered.iter().find(|(own, _)| stand.is_site && *own == height) {
            let in_sight = self.witness.in_sight(cell, all_aimed);
            let exposure = self.witness.private_in_sight(cell, height);
            for (offer, aimed) in self.offers.iter().zip(all_aimed) {
                if !(offer.is_for_privacy && exposure.is_empty()) {
                    best_paid.push((offer.cost, self.best_pay(cell, &in_sight, aimed, &exposure, &mut served)));
                    served = united(served);
                }
            }
        }
        CellTotals { installed_pay, best_paid, served: united(served) }
    }

    /// The most that `aimed` collects at a heading with nothing private in view. What such headings serve is added to
    /// `served`.
    fn best_pay(
        &self,
        from: Cell,
        in_sight: &[Strip],
        aimed: &AimedOptics,
        exposure: &Exposure,
        served: &mut Vec<Span>,
    ) -> u64 {
        let witness = &self.witness;
        let mut judged = witness.judged(from, in_sight, aimed);
        judged.retain(|&(_, look)| look == Look::Served);
        let is_allowed = |&heading: &f64| !exposure.is_in_picture(aimed.pose, heading);
        let is_allowed: Vec<bool> = aimed.headings().iter().map(is_allowed).collect();
        let are_all_allowed = !is_allowed.contains(&false);
        let mut serve = |places: Range<usize>| served.push((places.start as u32, places.end as u32));
        let mut pays = vec![0; is_allowed.len()];
        witness.by_heading(from, &judged, aimed, |heading, places, _| {
            if is_allowed[heading] {
                pays[heading] += self.totals[places.end] - self.totals[places.start];
                if !are_all_allowed {
                    serve(places);
                }
            }
        });
        for &(strip, _) in judged.iter().filter(|_| are_all_allowed) {
            serve(strip.places(from, witness.job.plan.cols()));
        }
        pays.into_iter().max().unwrap_or(0)
    }
}

impl Lagrangian {
    /// For each cell of the plan, beside the job's own.
    pub const BYTES_A_CELL: usize = 12;

    pub fn new(job: &Job, brief: &Brief, sites: &[Cell], duals: &Duals, run: &Run) -> Result<Self, Stop> {
        let places = job.grounds.values().len();
        let mut totals = vec![0; places + 1];
        if !duals.duals.is_empty() {
            for place in 0..places {
                totals[place + 1] = totals[place] + duals.at(place);
            }
        }
        let offers = brief.offers(job);
        let (stands, listed) = stands(job, brief, sites);
        let aimed = |offer: &Offer, height| {
            run.check().map(|()| AimedOptics::new(job, offer.pose(job, height), offer.headings.clone()))
        };
        let mut offered = Vec::new();
        for height in job.heights_at(sites) {
            offered
                .push((height, run.map(&offers, |offer| aimed(offer, height)).into_iter().collect::<Result<_, _>>()?));
        }
        let listed = listed.iter().map(|(offer, height)| aimed(offer, *height)).collect::<Result<_, _>>()?;
        let ledger = Ledger { witness: Witness::new(job), totals, offers, offered, listed };

        let mut lagrangian = Self {
            unreachable: Vec::new(),
            reachable: 0,
            unit: duals.unit.into(),
            granted: 0,
            owed: 0,
            installed_pay: 0,
            best_paid: BTreeMap::new(),
        };
        // By how many the stands that serve each place exceed those that serve the one before.
        let mut changes = vec![0i32; places + 1];
        for batch in stands.chunks(32 * run.thread_count()) {
            run.check()?;
            for cell_totals in run.map(batch, |(cell, stand)| ledger.cell_totals(*cell, stand)) {
                lagrangian.add(cell_totals, &mut changes);
            }
        }
        lagrangian.grant(job, &changes, duals);
        Ok(lagrangian)
    }

    fn add(&mut self, cell_totals: CellTotals, changes: &mut [i32]) {
        self.installed_pay += i128::from(cell_totals.installed_pay);
        for (cost, pay) in cell_totals.best_paid {
            let best = self.best_paid.entry(cost).or_default();
            *best = pay.max(*best);
        }
        for (start, end) in cell_totals.served {
            changes[start as usize] += 1;
            changes[end as usize] -= 1;
        }
    }

    /// `changes` have taken in every stand.
    fn grant(&mut self, job: &Job, changes: &[i32], duals: &Duals) {
        let mut stands = 0;
        for (place, change) in changes[..changes.len() - 1].iter().enumerate() {
            stands += change;
            let Some(need) = job.need_at(place) else { continue };
            if stands < i32::from(need.views) {
                self.unreachable.push(place);
                continue;
            }
            let paid = i128::from(duals.at(place) * u64::from(need.views));
            self.reachable += 1;
            self.granted += if need.is_required { self.unit - paid } else { (self.unit - paid).max(0) };
            self.owed += if need.is_required { paid } else { 0 };
        }
    }

    /// The most that the cameras collect, if the new ones cost at most `allowance`.
    fn pay(&self, allowance: u64) -> i128 {
        let affordable = self.best_paid.range(..=allowance);
        let pays = affordable.map(|(&cost, &pay)| i128::from(pay) * i128::from(allowance) / i128::from(cost));
        self.installed_pay + pays.max().unwrap_or(0)
    }

    /// No answer within `allowance` covers more cells.
    pub fn most_covered(&self, allowance: u64) -> usize {
        ((self.granted + self.pay(allowance)) / self.unit).clamp(0, self.reachable as i128) as usize
    }

    pub fn may_meet_required(&self, allowance: u64) -> bool {
        self.pay(allowance) >= self.owed
    }

    /// No answer that covers `need` cells costs less.
    pub fn least_cost(&self, need: usize) -> u64 {
        let mut low = 0;
        let mut high = u64::MAX;
        while low < high {
            let middle = low.midpoint(high);
            if self.most_covered(middle) >= need && self.may_meet_required(middle) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        low
    }
}

/// A listed camera's offer, and its height.
type Listed = (Offer, Option<f64>);

/// What may stand on each cell, and what the listed cameras may be. Like cameras in a row share one offer.
fn stands(job: &Job, brief: &Brief, sites: &[Cell]) -> (Vec<(Cell, Stand)>, Vec<Listed>) {
    let mut stands: BTreeMap<Cell, Stand> = BTreeMap::new();
    for &site in sites {
        stands.entry(site).or_default().is_site = true;
    }
    let mut listed = Vec::new();
    for fixture in &brief.installed {
        let own = (brief.offer_of(fixture), job.pose_of(fixture).height);
        if listed.last() != Some(&own) {
            listed.push(own);
        }
        stands.entry(fixture.camera.cell()).or_default().installed.push(listed.len() - 1);
    }
    for fixture in &brief.earlier {
        let offer = brief.offer_to_keep(fixture);
        stands.entry(fixture.camera.cell()).or_default().earlier.push((listed.len(), offer.cost));
        listed.push((offer, job.pose_of(fixture).height));
    }
    (stands.into_iter().collect(), listed)
}
