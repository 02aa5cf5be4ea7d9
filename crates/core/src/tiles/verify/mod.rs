//! The tiles' rules, restated plainly to recheck tilings, obstacles and bounds. Nothing here calls a solver.

mod areas;
mod ceiling;
mod colours;
mod moves;
mod obstacle;
pub(crate) mod placements;
#[cfg(test)]
mod tests;
mod tiling;
mod window;

pub(super) use ceiling::recheck_ceiling;
pub(super) use moves::recheck_moves;
pub(super) use obstacle::recheck_obstacle;
pub(super) use tiling::{Verifier, VerifierInTurn};
