//! Camera models, and what their optics give.

use std::sync::Arc;

use super::{Currency, Price};
use crate::cameras::{Camera, Lens};

/// The headings and values of a row's columns that gridcover has no use for, but keeps.
pub(crate) type Extras = Vec<(String, String)>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Catalogue {
    pub models: Vec<Arc<Model>>,
    pub currency: Currency,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Model {
    pub name: String,
    pub price: Price,
    pub optics: Optics,
    pub extras: Extras,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Optics {
    pub lens: Lens,
    /// Across the picture. It is 0 for a camera of no model, which gives no density.
    pub pixels: u32,
    /// In degrees. Without one, a camera sees all the way down.
    pub vfov: Option<f64>,
}

impl Optics {
    pub fn of_no_model(lens: Lens) -> Self {
        Self { lens, pixels: 0, vfov: None }
    }

    /// The metres that the picture spans at a target `away` metres off, and `drop` metres lower.
    pub fn width(self, away: f64, drop: f64) -> f64 {
        (away * away + drop * drop).sqrt() * self.lens.fov().to_radians()
    }

    /// The degrees below the level at which the top of the picture meets targets `drop` metres lower at its range.
    pub fn top_of_picture(self, scale: f64, drop: f64) -> f64 {
        libm::atan2(drop, self.lens.range().map_or(f64::INFINITY, |cells| cells * scale)).to_degrees()
    }

    /// The metres within which such targets are under the bottom of the picture.
    pub fn dead_zone(self, scale: f64, drop: f64) -> f64 {
        let bottom = self.top_of_picture(scale, drop) + self.vfov.unwrap_or(90.0);
        if bottom < 90.0 { drop / libm::tan(bottom.to_radians()) } else { 0.0 }
    }
}

/// A camera, with its model if it has one.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fixture {
    pub camera: Camera,
    pub model: Option<Arc<Model>>,
    pub extras: Extras,
}

impl Fixture {
    pub fn of_no_model(camera: Camera) -> Self {
        Self { camera, model: None, extras: Vec::new() }
    }

    pub fn optics(&self) -> Optics {
        let lens = self.camera.lens();
        self.model.as_ref().map_or(Optics::of_no_model(lens), |model| Optics { lens, ..model.optics })
    }

    pub fn price(&self) -> Price {
        self.model.as_ref().map_or(Price(0), |model| model.price)
    }

    pub fn facing(&self, heading: f64) -> Self {
        Self { camera: self.camera.clone().facing(heading), ..self.clone() }
    }
}
