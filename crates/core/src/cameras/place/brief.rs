//! What to choose cameras from, and to what end.

use std::sync::Arc;

use num_integer::Integer;

use crate::cameras::Lens;
use crate::cameras::quote::{Fixture, Model, Price, Tilt};
use crate::grid::Cell;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Goal {
    /// The fewest blind cells with this many new cameras.
    Cameras(usize),
    /// The fewest blind cells for this sum.
    Money(Price),
    /// The lowest price, or without models the fewest cameras, for this percentage of what can be seen.
    Coverage(f64),
}

#[derive(Clone, Debug)]
pub(crate) struct Brief {
    pub goal: Goal,
    pub models: Vec<Arc<Model>>,
    /// That of a new camera, if there are no models.
    pub lens: Lens,
    pub headings: Vec<f64>,
    /// The default is the usual one, and steeper ones where they can help.
    pub tilts: Option<Vec<Tilt>>,
    /// The steps of a varifocal's zoom, which are at least two.
    pub zooms: usize,
    /// The default is beside the walls.
    pub sites: Option<Vec<Cell>>,
    /// In cells.
    pub spacing: Option<f64>,
    /// In cells: what the default sites are thinned to, if no spacing is given.
    pub usual_spacing: f64,
    /// They cost nothing, and turn unless they are fixed.
    pub installed: Vec<Fixture>,
    /// The new cameras of a quote that is being revised. Each is on offer just as it is, and is preferred.
    pub earlier: Vec<Fixture>,
    /// All the names in that quote, which no other camera gets.
    pub names_taken: Vec<String>,
}

impl Brief {
    pub const USUAL_ZOOMS: usize = 4;

    /// Only turns the cameras that there are.
    pub fn to_aim(installed: Vec<Fixture>, headings: Vec<f64>) -> Self {
        Self {
            goal: Goal::Cameras(0),
            models: Vec::new(),
            lens: Lens::default(),
            headings,
            tilts: None,
            zooms: Self::USUAL_ZOOMS,
            earlier: Vec::new(),
            names_taken: Vec::new(),
            sites: Some(Vec::new()),
            spacing: None,
            usual_spacing: 1.0,
            installed,
        }
    }

    /// Whether it neither lists the sites nor spaces them, so that any thinning is unasked.
    pub fn leaves_sites_open(&self) -> bool {
        self.sites.is_none() && self.spacing.is_none()
    }

    /// The largest sum that every price is a multiple of, unless cameras are counted rather than priced.
    pub fn price_unit(&self) -> Option<Price> {
        let unit = self.models.iter().map(|model| model.price.0).reduce(|unit, price| unit.gcd(&price));
        unit.filter(|_| !matches!(self.goal, Goal::Cameras(_))).map(Price)
    }

    /// What the new cameras may cost together, if that is limited.
    pub fn allowance(&self) -> Option<u64> {
        match self.goal {
            Goal::Cameras(cameras) => Some(cameras as u64),
            Goal::Money(money) => Some(money.0 / self.price_unit().map_or(1, |unit| unit.0)),
            Goal::Coverage(_) => None,
        }
    }
}
