//! What follows from the cameras: cables, power, storage, extras and tax. None of it steers the search.

use super::{Fixture, Job, Model, Price};

/// What an extra is charged by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Per {
    Job,
    Camera,
    Metre,
    Terabyte,
}

/// An extra, such as a recorder or fitting.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Charge {
    pub name: String,
    pub price: Price,
    pub per: Per,
    /// How many of it go with each of those.
    pub each: u64,
}

/// What the user has said of the rest of the system.
#[derive(Clone, Debug, Default)]
pub(crate) struct System {
    pub charges: Vec<Charge>,
    /// How long recordings are kept.
    pub days: Option<f64>,
    /// In percent.
    pub tax: Option<f64>,
}

#[derive(Clone, Debug)]
pub(crate) struct Bill {
    /// In metres, for each camera that needs a new one and can have it.
    pub cables: Vec<Option<u64>>,
    /// These two are of all the cameras that have such figures, installed or not.
    pub watts: Option<f64>,
    pub terabytes: Option<f64>,
    /// That of the cameras that are not installed.
    pub cameras: Price,
    /// For each charge, the quantity and the amount.
    pub charges: Vec<(u64, Price)>,
    pub tax: Price,
    pub total: Price,
}

impl System {
    /// `fixtures` have their heights.
    pub fn bill(&self, job: &Job, fixtures: &[Fixture]) -> Bill {
        const SECONDS_A_DAY: f64 = 86_400.0;
        const MEGABITS_A_TERABYTE: f64 = 8e6;
        let cable = |fixture: &Fixture| {
            job.cables.as_ref().filter(|_| !fixture.is_installed)?.length(fixture.camera.cell(), fixture.height)
        };
        let cables: Vec<Option<u64>> = fixtures.iter().map(cable).collect();
        let sum = |figure: fn(&Model) -> Option<f64>| {
            fixtures.iter().filter_map(|fixture| figure(fixture.model.as_deref()?)).reduce(|sum, one| sum + one)
        };
        let terabytes =
            self.days.map(|days| sum(|model| model.mbps).unwrap_or(0.0) * days * SECONDS_A_DAY / MEGABITS_A_TERABYTE);
        let billed = fixtures.iter().filter(|fixture| !fixture.is_installed);
        let mut charges = Vec::new();
        for charge in &self.charges {
            let quantity = match charge.per {
                Per::Job => 1,
                Per::Camera => billed.clone().count() as u64,
                Per::Metre => cables.iter().flatten().sum(),
                Per::Terabyte => (terabytes.unwrap_or(0.0) - 1e-9).ceil() as u64,
            };
            let quantity = charge.each.saturating_mul(quantity);
            charges.push((quantity, Price(charge.price.0.saturating_mul(quantity))));
        }
        let cameras: Price = billed.map(Fixture::price).sum();
        let net = charges.iter().fold(cameras.0, |net, (_, amount)| net.saturating_add(amount.0));
        // In millionths of a percent, so that a decimal rate is exact. Half a cent rounds up.
        let rate = (self.tax.unwrap_or(0.0) * 1e6).round() as u128;
        let tax = ((u128::from(net) * rate + 50_000_000) / 100_000_000) as u64;
        let total = Price(net.saturating_add(tax));
        Bill { cables, watts: sum(|model| model.watts), terabytes, cameras, charges, tax: Price(tax), total }
    }
}
