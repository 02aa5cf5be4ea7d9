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
use super::{AimedOptics, Witness};
use crate::cameras::place::{Brief, Offer};
use crate::cameras::quote::Job;
use crate::collections::spans::{Span, united};
use crate::grid::Cell;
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
    /// Each offer's cost, with the most that one such camera collects.
    best_paid: Vec<(u64, u64)>,
}

/// What may stand on one cell.
#[derive(Default)]
struct Stand {
    is_site: bool,
    /// For each camera that is installed there, the number of its aimed optics.
    installed: Vec<usize>,
}

/// What the cameras that may stand on one cell come to.
#[derive(Default)]
struct CellTotals {
    installed_pay: u64,
    /// For each offer, if it is a site.
    best_paid: Vec<u64>,
    served: Vec<Span>,
}

/// Adds up what each candidate collects.
struct Ledger<'a> {
    witness: Witness<'a>,
    /// The duals before each place, added up.
    totals: Vec<u64>,
    offered: Vec<AimedOptics>,
    installed: Vec<AimedOptics>,
}

impl Ledger<'_> {
    fn cell_totals(&self, cell: Cell, stand: &Stand) -> CellTotals {
        let mut cell_totals = CellTotals::default();
        for &number in &stand.installed {
            cell_totals.installed_pay +=
                self.best_pays(cell, &self.installed[number..=number], &mut cell_totals.served)[0];
        }
        if stand.is_site {
            cell_totals.best_paid = self.best_pays(cell, &self.offered, &mut cell_totals.served);
        }
        CellTotals { served: united(cell_totals.served), ..cell_totals }
    }

    /// For each of the aimed optics, the most that they collect at a heading with nothing private in view. What such headings serve is
    /// added to `served`.
    fn best_pays(&self, from: Cell, all_aimed: &[AimedOptics], served: &mut Vec<Span>) -> Vec<u64> {
        let witness = &self.witness;
        let in_sight = witness.in_sight(from, all_aimed);
        let mut best_pays = Vec::new();
        for aimed in all_aimed {
            let mut judged = witness.judged(from, &in_sight, aimed);
            let mut pays = vec![0; aimed.headings()];
            let mut is_allowed = vec![true; aimed.headings()];
            witness.by_heading(from, &judged, aimed, |heading, places, look| match look {
                Look::Served => pays[heading] += self.totals[places.end] - self.totals[places.start],
                Look::Private => is_allowed[heading] = false,
                Look::OnlySeen => {}
            });
            let allowed_pays = pays.into_iter().zip(&is_allowed).filter(|(_, is_allowed)| **is_allowed);
            best_pays.push(allowed_pays.map(|(pay, _)| pay).max().unwrap_or(0));

            judged.retain(|&(_, look)| look == Look::Served);
            let mut serve = |places: Range<usize>| served.push((places.start as u32, places.end as u32));
            if is_allowed.contains(&false) {
                witness.by_heading(from, &judged, aimed, |heading, places, _| {
                    if is_allowed[heading] {
                        serve(places);
                    }
                });
            } else {
                for &(stretch, _) in &judged {
                    serve(witness.places(from, stretch));
                }
            }
        }
        best_pays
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
        let offers = brief.offers();
        let (stands, installed) = stands(brief, sites);
        let all_aimed = |offers: &[Offer]| -> Result<Vec<AimedOptics>, Stop> {
            offers.iter().map(|offer| run.check().map(|()| AimedOptics::of_offer(job, offer))).collect()
        };
        let offered = if sites.is_empty() { Vec::new() } else { all_aimed(&offers)? };
        let ledger = Ledger { witness: Witness::new(job), totals, offered, installed: all_aimed(&installed)? };

        let mut lagrangian = Self {
            unreachable: Vec::new(),
            reachable: 0,
            unit: duals.unit.into(),
            granted: 0,
            owed: 0,
            installed_pay: 0,
            best_paid: offers.iter().map(|offer| (offer.cost, 0)).collect(),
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
        for ((_, best), pay) in self.best_paid.iter_mut().zip(cell_totals.best_paid) {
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
        let affordable = self.best_paid.iter().filter(|&&(cost, _)| cost <= allowance);
        let pays = affordable.map(|&(cost, pay)| i128::from(pay) * i128::from(allowance) / i128::from(cost));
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

/// What may stand on each cell, and what the installed cameras may be. Like cameras in a row share one offer.
fn stands(brief: &Brief, sites: &[Cell]) -> (Vec<(Cell, Stand)>, Vec<Offer>) {
    let mut stands: BTreeMap<Cell, Stand> = BTreeMap::new();
    for &site in sites {
        stands.entry(site).or_default().is_site = true;
    }
    let mut offers = Vec::new();
    for fixture in &brief.installed {
        let offer = brief.offer_of(fixture);
        if offers.last() != Some(&offer) {
            offers.push(offer);
        }
        stands.entry(fixture.camera.cell()).or_default().installed.push(offers.len() - 1);
    }
    (stands.into_iter().collect(), offers)
}
