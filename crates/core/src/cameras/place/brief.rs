//! What to choose cameras from, and to what end.

use std::sync::Arc;

use num_integer::Integer;

use crate::cameras::quote::{Fixture, Model, Optics, Price};
use crate::cameras::{Camera, Lens};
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
    /// The default is beside the walls.
    pub sites: Option<Vec<Cell>>,
    /// In cells.
    pub spacing: Option<f64>,
    /// In cells: what the default sites are thinned to, if no spacing is given.
    pub usual_spacing: f64,
    /// They cost nothing, and turn unless they are fixed.
    pub installed: Vec<Fixture>,
}

/// A kind of camera that an answer may hold at some place, and the ways that it may face.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Offer {
    pub model: Option<Arc<Model>>,
    pub optics: Optics,
    pub headings: Vec<f64>,
    /// In units of [`Brief::price_unit`], or else 1.
    pub cost: u64,
}

impl Offer {
    pub fn mounted(&self, cell: Cell, heading: f64) -> Fixture {
        let camera = Camera::new(cell, self.optics.lens).facing(heading);
        Fixture { camera, model: self.model.clone(), extras: Vec::new() }
    }
}

impl Brief {
    /// Only turns the cameras that there are.
    pub fn to_aim(installed: Vec<Fixture>, headings: Vec<f64>) -> Self {
        Self {
            goal: Goal::Cameras(0),
            models: Vec::new(),
            lens: Lens::default(),
            headings,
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

    /// The new cameras on offer at each site. The cheapest comes last, which is where ties go.
    pub fn offers(&self) -> Vec<Offer> {
        if self.models.is_empty() {
            let optics = Optics::of_no_model(self.lens);
            return vec![Offer { model: None, optics, headings: self.headings_for(self.lens), cost: 1 }];
        }
        let mut models = self.models.clone();
        models.sort_by_key(|model| std::cmp::Reverse(model.price));
        let unit = self.price_unit();
        let offer = |model: Arc<Model>| Offer {
            optics: model.optics,
            headings: self.headings_for(model.optics.lens),
            cost: unit.map_or(1, |unit| model.price.0 / unit.0),
            model: Some(model),
        };
        models.into_iter().map(offer).collect()
    }

    /// What an installed camera may be in an answer.
    pub fn offer_of(&self, fixture: &Fixture) -> Offer {
        let headings = fixture.camera.choices(&self.headings);
        Offer { model: fixture.model.clone(), optics: fixture.optics(), headings, cost: 1 }
    }

    fn headings_for(&self, lens: Lens) -> Vec<f64> {
        if lens.fov() == 360.0 { vec![0.0] } else { self.headings.clone() }
    }
}
