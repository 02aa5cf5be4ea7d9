//! Bounds what any cameras of a quote can cover, from a price on each cell.
//!
//! A covered cell counts one: its price for each site that it must be seen from, and the rest. The rest is granted
//! for every cell that can be covered at all, and if the cell is required, even where it is negative. What cameras
//! collect for their cost is at most what the best-paid candidate does. So the bound holds whatever the prices are.
//! It is summed in integers, over every site, model and heading.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{Gaze, PriceList, Sighting, Witness};
use crate::cameras::Tally;
use crate::cameras::quote::{Brief, Job};
use crate::collections::spans::united;
use crate::grid::Cell;
use crate::run::{Run, Stop};

/// What some prices show.
pub(crate) struct Audit {
    /// The watched places, in order, that all the candidates together do not cover.
    pub unreachable: Vec<usize>,
    reachable: usize,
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
    installed: Vec<usize>,
}

/// What the cameras that may stand on one cell come to.
#[derive(Default)]
struct Takings {
    installed_pay: u64,
    /// For each offer, if it is a site.
    best_paid: Vec<u64>,
    served: Vec<(u32, u32)>,
}

impl Takings {
    /// The most that one of `sightings` collects, of those that are allowed. `totals` adds up the prices before each place.
    fn take_best(&mut self, sightings: &[Sighting], totals: &[u64]) -> u64 {
        let mut best = 0;
        for sighting in sightings.iter().filter(|sighting| !sighting.intrudes()) {
            best = best.max(sighting.served().map(|places| totals[places.end] - totals[places.start]).sum());
            self.served.extend(sighting.served().map(|places| (places.start as u32, places.end as u32)));
        }
        best
    }
}

impl Audit {
    pub fn new(job: &Job, brief: &Brief, sites: &[Cell], prices: &PriceList, run: &Run) -> Result<Self, Stop> {
        let price_at = |place: usize| u64::from(prices.prices.get(place).copied().unwrap_or(0));
        let mut totals = vec![0; job.grounds.values().len() + 1];
        for place in 0..job.grounds.values().len() {
            totals[place + 1] = totals[place] + price_at(place);
        }
        let offers = brief.offers();
        let gazes: Vec<Gaze> = offers.iter().map(|offer| Gaze::of_offer(job, offer)).collect();
        let witness = Witness::new(job);
        let takings_at = |(cell, stand): &(Cell, Stand)| {
            let mut takings = Takings::default();
            for &number in &stand.installed {
                let gaze = Gaze::of_offer(job, &brief.offer_of(&brief.installed[number]));
                takings.installed_pay += takings.take_best(&witness.sightings(*cell, &[gaze])[0], &totals);
            }
            let by_offer = if stand.is_site { witness.sightings(*cell, &gazes) } else { Vec::new() };
            takings.best_paid = by_offer.iter().map(|sightings| takings.take_best(sightings, &totals)).collect();
            Takings { served: united(takings.served), ..takings }
        };

        let mut audit = Self {
            unreachable: Vec::new(),
            reachable: 0,
            unit: prices.unit.into(),
            granted: 0,
            owed: 0,
            installed_pay: 0,
            best_paid: offers.iter().map(|offer| (offer.cost, 0)).collect(),
        };
        let mut tally = job.tally();
        for batch in stands(brief, sites).chunks(8 * run.thread_count()) {
            run.check()?;
            for ((cell, _), takings) in batch.iter().zip(run.map(batch, takings_at)) {
                audit.add(*cell, takings, &mut tally);
            }
        }
        audit.grant(job, &tally, price_at);
        Ok(audit)
    }

    fn add(&mut self, cell: Cell, takings: Takings, tally: &mut Tally) {
        self.installed_pay += i128::from(takings.installed_pay);
        for ((_, best), pay) in self.best_paid.iter_mut().zip(takings.best_paid) {
            *best = pay.max(*best);
        }
        tally.add(
            cell,
            takings.served.into_iter().map(|(start, end)| Range { start: start as usize, end: end as usize }),
        );
    }

    /// `tally` has taken in every candidate.
    fn grant(&mut self, job: &Job, tally: &Tally, price_at: impl Fn(usize) -> u64) {
        for (place, &is_unreachable) in tally.uncovered().values().iter().enumerate() {
            let Some(need) = job.need_at(place) else { continue };
            if is_unreachable {
                self.unreachable.push(place);
                continue;
            }
            let paid = i128::from(price_at(place)) * i128::from(need.views);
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

fn stands(brief: &Brief, sites: &[Cell]) -> Vec<(Cell, Stand)> {
    let mut stands: BTreeMap<Cell, Stand> = BTreeMap::new();
    for &site in sites {
        stands.entry(site).or_default().is_site = true;
    }
    for (number, fixture) in brief.installed.iter().enumerate() {
        stands.entry(fixture.camera.cell()).or_default().installed.push(number);
    }
    stands.into_iter().collect()
}
