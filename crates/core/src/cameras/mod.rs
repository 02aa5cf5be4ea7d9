//! Turn or place cameras to leave the fewest blind spots.
//!
//! A [`RayMap`] holds the contest's cameras, which look along rows and columns. A [`Plan`] is a real
//! floor, on which cone [`Camera`]s can be shown, aimed and placed.
//!
//! ```
//! # use gridcover_core as gridcover;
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
pub(crate) mod building;
pub(crate) mod camera;
mod fan;
mod outdoors;
pub(crate) mod place;
mod plan;
pub(crate) mod quote;
mod rays;
mod show;
mod sight;
mod snapshot;
#[cfg(test)]
mod testing;
pub(crate) mod touch_up;
pub(crate) mod verify;

pub use aim::ConeAiming;
pub use camera::{Camera, Lens, MAX_HEADINGS};
pub use place::{Installation, Placing, Shortfall};
pub(crate) use plan::Original;
pub use plan::Plan;
pub use rays::{RayAiming, RayCamera, RayMap, Rays, Spot};
pub use show::blind_areas::BlindArea;
pub(crate) use show::name_the_nameless;
pub(crate) use show::tally::Step;
pub use show::{Coverage, View};
