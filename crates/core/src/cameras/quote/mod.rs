//! The rules of a quote: cameras of real models with prices, on a plan with zones, pixel densities and heights.

mod assessment;
mod bill;
mod cables;
mod catalogue;
mod clearance;
mod job;
mod optics;
mod price;
mod verdicts;
mod zone;
mod zone_index;

pub(crate) use assessment::Assessment;
pub(crate) use bill::{Bill, Charge, Per, System};
pub(crate) use cables::Cables;
pub(crate) use catalogue::{Catalogue, Extras, Fixture, Model};
pub(crate) use clearance::{ByClearance, Heights};
pub(crate) use job::{Ground, Job, Rules};
pub(crate) use optics::{Optics, Pose, Projection, Shape, Tilt};
pub(crate) use price::{Currency, Price};
pub(crate) use verdicts::Verdict;
pub(crate) use zone::{Edition, Kind, Need, Zone};
