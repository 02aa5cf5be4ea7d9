//! Camera models, and cameras that are of them.

use std::sync::Arc;

use super::{Currency, Optics, Price, Projection};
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
    /// At its widest.
    pub optics: Optics,
    /// A varifocal's narrowest field of view, and its `vfov` there if that is given.
    pub narrowest: Option<(f64, Option<f64>)>,
    /// The picture's height over its width, if the `vfov` follows from that.
    pub aspect: Option<f64>,
    pub may_lie_sideways: bool,
    pub watts: Option<f64>,
    pub mbps: Option<f64>,
    pub extras: Extras,
}

impl Model {
    /// With a lens of this field of view and range.
    pub fn optics_with(&self, lens: Lens) -> Optics {
        let widest = self.optics;
        let vfov = match (self.aspect, self.narrowest, widest.vfov) {
            (Some(aspect), ..) if widest.projection == Projection::Rectilinear => {
                Some(2.0 * libm::atan(aspect * libm::tan(lens.fov().to_radians() / 2.0)).to_degrees())
            }
            (Some(aspect), ..) => Some((aspect * lens.fov()).min(360.0)),
            (None, Some((fov, Some(least))), Some(most)) => {
                Some(least + (most - least) * (lens.fov() - fov) / (widest.lens.fov() - fov))
            }
            _ => widest.vfov,
        };
        Optics { lens, vfov, ..widest }
    }

    /// A varifocal at so many even steps, from its narrowest to its widest. Any other model has one.
    pub fn zooms(&self, steps: usize) -> Vec<Optics> {
        let widest = self.optics.lens;
        let Some((narrowest, _)) = self.narrowest else { return vec![self.optics_with(widest)] };
        let zoomed = |step: usize| {
            let fov = narrowest + (widest.fov() - narrowest) * step as f64 / (steps - 1) as f64;
            self.optics_with(Lens::new(fov.min(widest.fov()), widest.range()).expect("it lies between two lenses"))
        };
        (0..steps).map(zoomed).collect()
    }
}

/// A camera, with its model if it has one.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fixture {
    pub camera: Camera,
    pub model: Option<Arc<Model>>,
    /// In metres, if it is its own and not that of its place.
    pub height: Option<f64>,
    /// In degrees, if it is its own and not the usual one.
    pub tilt: Option<f64>,
    pub is_sideways: bool,
    /// Whether it is there already, and so is not billed.
    pub is_installed: bool,
    pub extras: Extras,
}

impl Fixture {
    pub fn of_no_model(camera: Camera) -> Self {
        Self {
            camera,
            model: None,
            height: None,
            tilt: None,
            is_sideways: false,
            is_installed: false,
            extras: Vec::new(),
        }
    }

    pub fn optics(&self) -> Optics {
        let lens = self.camera.lens();
        let optics = self.model.as_ref().map_or(Optics::of_no_model(lens), |model| model.optics_with(lens));
        Optics { is_sideways: self.is_sideways, ..optics }
    }

    pub fn price(&self) -> Price {
        self.model.as_ref().map_or(Price(0), |model| model.price)
    }

    pub fn facing(&self, heading: f64) -> Self {
        Self { camera: self.camera.clone().facing(heading), ..self.clone() }
    }
}
