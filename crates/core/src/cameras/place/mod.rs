//! Chooses where to mount cone cameras, as a set cover problem.
//!
//! A [`Job`](super::quote::Job) holds the rules that cameras are judged by, and a [`Brief`] says what to choose them
//! from and to what end. Placing cameras of one lens on a bare plan is the case of no zones and one offer.

mod blame;
mod brief;
mod candidate;
mod certify;
mod cones;
mod elements;
mod infeasibility;
mod installation;
mod lacks;
mod low_obstacles;
mod offer;
mod picture;
mod placing;
mod privacy;
mod renewal;
mod scope;
mod sites;
mod solve;
mod survey;
#[cfg(test)]
mod tests;

pub(crate) use brief::{Brief, Goal};
pub(crate) use infeasibility::Infeasibility;
pub use installation::{Installation, Shortfall};
pub(crate) use offer::Offer;
pub use placing::Placing;
pub(crate) use solve::Quote;
