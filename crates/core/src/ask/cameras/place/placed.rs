//! What is known of a placement, in keys and in words.

use crate::ask::Status;
use crate::ask::answer::verdict;
use crate::ask::cameras::measures::{area, length, shown_percent};
use crate::ask::cameras::setting::Loaded;
use crate::ask::cameras::survey::{Bound, Findings, Keys, PlacingKeys};
use crate::cameras::place::{Brief, Goal, Quote};
use crate::cameras::quote::{Currency, Fixture, Job, Price};
use crate::cameras::{Coverage, Plan};
use crate::run::Proof;
use crate::words::counted;

pub(super) struct Placed {
    goal: Goal,
    added: usize,
    /// That of the new cameras, if they have models.
    price: Option<Price>,
    bound: Bound,
    proof: Proof,
    is_optimal: bool,
    sites: usize,
    sites_searched: usize,
    spacing: Option<f64>,
    restored_sites: usize,
    headings: usize,
    models: usize,
    /// Each model at each zoom and tilt.
    offers: usize,
    /// That of the given cameras that are not installed yet, which every answer pays.
    settled_price: Price,
}

impl Placed {
    pub fn new(job: &Job, brief: &Brief, quote: &Quote) -> Self {
        let added = &quote.assessment.fixtures[brief.installed.len()..];
        Self {
            goal: brief.goal,
            added: added.len(),
            price: (!brief.models.is_empty()).then(|| added.iter().map(|fixture| fixture.price()).sum()),
            bound: match (brief.goal, brief.price_unit()) {
                (Goal::Coverage(_), Some(unit)) => Bound::Price(Price(quote.bound * unit.0)),
                _ => Bound::Count(quote.bound as usize),
            },
            proof: quote.proof,
            is_optimal: quote.is_optimal,
            sites: quote.sites.cells.len(),
            sites_searched: quote.sites_searched,
            spacing: quote.sites.spacing,
            restored_sites: quote.sites.restored,
            headings: brief.headings.len(),
            models: brief.models.len(),
            offers: brief.offers(job).len(),
            settled_price: brief.installed.iter().filter(|fixture| !fixture.is_installed).map(Fixture::price).sum(),
        }
    }

    pub fn note_on_sites(&self) -> Option<String> {
        let remedy = "raise `time_limit` or `memory_limit`, or thin the sites with `spacing`";
        (self.sites_searched < self.sites && !self.is_optimal)
            .then(|| format!("the limits left room to search only {} of the sites; {remedy}", self.sites_searched))
    }

    pub fn findings(&self, loaded: &Loaded, coverage: &Coverage) -> Findings {
        let keys = PlacingKeys {
            objective: match (self.goal, self.bound) {
                (_, Bound::Price(_)) => "price",
                (Goal::Coverage(_), _) => "cameras",
                _ => "blind",
            },
            bound: match self.bound {
                Bound::Price(least) => Bound::Price(Price(least.0 + self.settled_price.0)),
                count => count,
            },
            proof: self.proof.name(),
            added: self.added,
            sites: self.sites,
            spacing_cells: self.spacing,
            headings: self.headings,
        };
        let currency = &loaded.catalogue.currency;
        let known = verdict(self.is_optimal, &self.limit(&loaded.plan, coverage, currency));
        let sentences =
            vec![format!("{}: {known}.", self.what_was_placed(currency)), self.what_was_offered(&loaded.plan)];
        Findings {
            status: Status::of_optimiser(self.is_optimal),
            keys: Some(Keys::Placing(keys)),
            sentences,
            changes: None,
        }
    }

    fn what_was_placed(&self, currency: &Currency) -> String {
        let mut cameras = counted(self.added, "camera");
        if let Some(price) = self.price {
            cameras += &format!(", costing {},", currency.show(price));
        }
        match self.goal {
            Goal::Cameras(budget) => format!("Placed {cameras} within a budget of {budget}"),
            Goal::Money(money) => format!("Placed {cameras} to see the most for {}", currency.show(money)),
            Goal::Coverage(percent) => format!("Placed {cameras} for {percent}% of what can be seen"),
        }
    }

    /// The bound, in words.
    fn limit(&self, plan: &Plan, coverage: &Coverage, currency: &Currency) -> String {
        match (self.goal, self.bound) {
            (_, Bound::Price(least)) => {
                let price = self.price.unwrap_or(least);
                let gap = 100.0 * (price.0 - least.0) as f64 / price.0.max(1) as f64;
                format!("no placement costs less than {}, a gap of {gap:.2}%", currency.show(least))
            }
            (Goal::Coverage(_), Bound::Count(fewest)) => format!("no placement needs fewer than {fewest}"),
            (_, Bound::Count(blind)) => {
                let floor = coverage.floor();
                let seen = floor - coverage.blind();
                let most = floor - blind;
                let limit =
                    format!("no placement sees more than {} ({})", area(plan, most), shown_percent(most, floor));
                match seen {
                    0 => limit,
                    _ => format!("{limit}, a gap of {:.2}%", 100.0 * (most - seen) as f64 / seen as f64),
                }
            }
        }
    }

    fn what_was_offered(&self, plan: &Plan) -> String {
        let mut offered = counted(self.sites, "site");
        if let Some(cells) = self.spacing {
            let exception = if self.restored_sites > 0 { " except where a room or a zone needs more" } else { "" };
            offered += &format!(", thinned to {} apart{exception},", length(plan, cells));
        }
        if self.models > 0 {
            let settings = if self.offers > self.models {
                format!(" at {} zooms and tilts in all", self.offers)
            } else {
                String::new()
            };
            offered = format!("{}{settings}, {offered}", counted(self.models, "model"));
        }
        format!("That holds for {offered} and {}.", counted(self.headings, "heading"))
    }
}
