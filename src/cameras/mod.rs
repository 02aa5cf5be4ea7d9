//! Turn or place cameras to leave the fewest blind spots.
//!
//! A [`RayMap`] holds the contest's cameras, which look along rows and columns. A [`Plan`] is a real
//! floor, on which cone [`Camera`]s can be shown, aimed and placed.
//!
//! ```
//! use gridcover::cameras::{Lens, Placing, Plan};
//! use gridcover::run::Run;
//!
//! let hall = Plan::from_fn(20, 30, |cell| (cell.row(), cell.col()) != (10, 15))?;
//! let placing = Placing::budget(2).lens(Lens::new(90.0, Some(40.0))?);
//! let installation = hall.place(&placing, &Run::new())?.solved().unwrap();
//! assert_eq!(installation.coverage().blind(), 0);
//! # Ok::<(), gridcover::run::Error>(())
//! ```

mod aim;
mod blind_areas;
pub(crate) mod camera;
mod cone_model;
mod coverage;
mod place;
pub(crate) mod placing;
mod plan;
mod ray_model;
mod rays;
mod sight;
mod sites;
mod survey;
#[cfg(test)]
mod tests;
pub(crate) mod verify;

pub use aim::ConeAiming;
pub use blind_areas::BlindArea;
pub use camera::{Camera, Lens, MAX_HEADINGS};
pub use coverage::{Coverage, View};
pub use place::{Installation, Shortfall};
pub use placing::Placing;
pub use plan::Plan;
pub use rays::{RayAiming, RayCamera, RayMap, Rays, Spot};
