//! The cameras' rules, restated to recheck an answer and to measure it. Nothing here calls a solver, or the
//! solvers' own [`sight`](super::sight).

mod cone;
mod doors;
mod exposure;
mod lagrangian;
mod low_obstacles;
mod picture;
mod placement;
mod rays;
mod sectors;
mod shadows;
#[cfg(test)]
mod tests;
mod witness;

pub(crate) use exposure::Exposure;
pub(crate) use lagrangian::{Duals, Lagrangian};
#[cfg(test)]
pub(crate) use picture::in_picture;
pub(crate) use placement::seen_for;
pub(super) use placement::{recheck_aimed, recheck_placed};
pub(super) use rays::{look_along_rays, proof_of_none};
pub(crate) use witness::{AimedOptics, Sighting, Witness};
