//! The rules of a quote: cameras of real models with prices, on a plan with zones, pixel densities and heights.

mod assessment;
mod catalogue;
mod job;
mod price;
mod zone;
mod zone_index;

pub(crate) use assessment::{Assessment, Verdict};
pub(crate) use catalogue::{Catalogue, Extras, Fixture, Model, Optics};
pub(crate) use job::{Ground, Heights, Job};
pub(crate) use price::{Currency, Price};
pub(crate) use zone::{BANDS, Kind, Need, Zone};
