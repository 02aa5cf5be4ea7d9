//! What the solvers need to know of the square grid: where pieces fit, in what order cells come, and what is symmetric.

mod allowance;
mod layout;
mod order;
mod partial;
mod stance;
mod symmetry;

pub(super) use allowance::Allowance;
pub(super) use layout::Layout;
pub(super) use order::narrow_way;
pub(super) use partial::{Laying, PartialTiling};
pub(super) use stance::Stance;
pub(super) use symmetry::Group;
