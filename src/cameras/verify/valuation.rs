//! Bounds what any cameras can see, from a price on each cell.
//!
//! A seen cell counts one: its price, and the rest. The rest is granted for every cell that can be seen at all,
//! and the prices that one camera collects are at most those of the best-paid candidate. So the bound holds
//! whatever the prices are. It is summed in integers, over every site and heading.

use std::sync::atomic::{AtomicU32, Ordering};

use super::outlook::Outlook;
use super::shadows::{Stretch, Viewer};
use crate::cameras::{Camera, Lens, Plan};
use crate::grid::Cell;
use crate::run::{Run, Stop};

/// A price for each place of a plan, where `unit` stands for a whole cell. Missing prices are 0.
pub(crate) struct PriceList {
    pub unit: u32,
    pub prices: Vec<u32>,
}

impl PriceList {
    pub const NONE: Self = Self { unit: 1, prices: Vec::new() };

    fn at(&self, place: usize) -> u64 {
        self.prices.get(place).map_or(0, |&price| price.min(self.unit).into())
    }
}

/// Every camera that an answer could hold.
pub(in crate::cameras) struct Candidates<'a> {
    pub installed: &'a [Camera],
    pub sites: &'a [Cell],
    /// That of a new camera.
    pub lens: Lens,
    pub offered: &'a [f64],
}

/// What some prices show.
pub(in crate::cameras) struct Valuation {
    /// The watched cells that some candidate sees.
    pub reachable: usize,
    unit: u64,
    /// What is granted with no new camera, and the most that each one adds.
    granted: u64,
    best_paid: u64,
}

impl Valuation {
    pub fn new(plan: &Plan, candidates: &Candidates, prices: &PriceList, run: &Run) -> Result<Self, Stop> {
        let ledger = Ledger::new(plan, prices);
        let mut granted = 0;
        let mut latest: Option<Outlook> = None;
        for camera in candidates.installed {
            run.check()?;
            let headings = camera.choices(candidates.offered);
            let known = latest.take().filter(|outlook| outlook.lens == camera.lens() && outlook.headings == headings);
            let outlook = latest.insert(known.unwrap_or_else(|| Outlook::new(plan, camera.lens(), headings)));
            granted += ledger.best_pay(camera.cell(), outlook, &mut Vec::new());
        }

        let outlook = Outlook::new(plan, candidates.lens, candidates.offered.to_vec());
        let pays = run.map_with(candidates.sites, Vec::new, |stretches, &site| {
            run.check().map(|()| ledger.best_pay(site, &outlook, stretches))
        });
        let mut best_paid = 0;
        for pay in pays {
            best_paid = best_paid.max(pay?);
        }

        let unit = u64::from(prices.unit);
        let mut reachable = 0;
        let mut reached_until = 0;
        for (place, end) in ledger.ends.into_iter().enumerate() {
            reached_until = reached_until.max(end.into_inner() as usize);
            if place < reached_until && plan.watched.values()[place] {
                reachable += 1;
                granted += unit - prices.at(place);
            }
        }
        Ok(Self { reachable, unit, granted, best_paid })
    }

    /// No answer with this many new cameras sees more cells.
    pub fn most_seen(&self, cameras: usize) -> usize {
        let paid = self.best_paid.saturating_mul(cameras as u64);
        (self.granted.saturating_add(paid) / self.unit).min(self.reachable as u64) as usize
    }

    /// No fewer new cameras see `need` cells. `None` if no number of them does.
    pub fn fewest_cameras(&self, need: usize) -> Option<usize> {
        match (need as u64 * self.unit).saturating_sub(self.granted) {
            0 => Some(0),
            _ if self.best_paid == 0 => None,
            lacking => Some(lacking.div_ceil(self.best_paid) as usize),
        }
    }
}

/// Adds up what each candidate collects, and keeps track of what any has seen.
struct Ledger<'a> {
    cols: usize,
    viewer: Viewer<'a>,
    /// The prices before each place, added up.
    totals: Vec<u64>,
    /// For each place, the end of the longest seen run that starts there.
    ends: Vec<AtomicU32>,
}

impl<'a> Ledger<'a> {
    fn new(plan: &'a Plan, prices: &PriceList) -> Self {
        let places = plan.rows() * plan.cols();
        let mut totals = vec![0; places + 1];
        if !prices.prices.is_empty() {
            for place in 0..places {
                totals[place + 1] = totals[place] + prices.at(place);
            }
        }
        let ends = (0..places).map(|_| AtomicU32::new(0)).collect();
        Self { cols: plan.cols(), viewer: Viewer::new(plan), totals, ends }
    }

    /// The most that a camera on `from` collects at any one heading.
    fn best_pay(&self, from: Cell, outlook: &Outlook, stretches: &mut Vec<Stretch>) -> u64 {
        self.viewer.look(from, &outlook.reaches, stretches);
        let mut pays = vec![0; outlook.headings.len()];
        for stretch in stretches {
            let row = (outlook.reaches.len() as i64 - 1 + stretch.down) as usize;
            let middle = (from.row() as i64 + stretch.down) * self.cols as i64 + from.col() as i64;
            let places = |first: i32, last: i32| {
                let start = middle + stretch.first.max(first.into());
                let end = middle + stretch.last.min(last.into()) + 1;
                (start < end).then_some((start as usize, end as usize))
            };
            for (start, end) in outlook.by_any[row].iter().filter_map(|&(first, last)| places(first, last)) {
                // Nearly every run has been met before, and reading is far cheaper than writing.
                if self.ends[start].load(Ordering::Relaxed) < end as u32 {
                    self.ends[start].fetch_max(end as u32, Ordering::Relaxed);
                }
            }
            for &(heading, first, last) in &outlook.by_heading[row] {
                if let Some((start, end)) = places(first, last) {
                    pays[heading as usize] += self.totals[end] - self.totals[start];
                }
            }
        }
        pays.into_iter().max().unwrap_or(0)
    }
}
