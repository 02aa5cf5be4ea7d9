//! Quotes: cameras of real models with prices, on a plan with zones, pixel densities and heights.
//!
//! A [`Job`] holds the rules that cameras are judged by, and a [`Brief`] says what to choose them from and to what end.

mod assessment;
mod brief;
mod catalogue;
mod job;
mod low_obstacles;
mod obstruction;
mod price;
mod scope;
mod sites;
mod solve;
mod survey;
#[cfg(test)]
mod tests;
mod zone;

pub(crate) use assessment::{Assessment, Verdict};
pub(crate) use brief::{Brief, Goal, Offer};
pub(crate) use catalogue::{Catalogue, Extras, Fixture, Model, Optics};
pub(crate) use job::{Ground, Heights, Job};
pub(crate) use obstruction::Obstruction;
pub(crate) use price::{Currency, Price};
pub(crate) use solve::Quote;
pub(crate) use zone::{BANDS, Kind, Need, Zone};
