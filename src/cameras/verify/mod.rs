//! The cameras' rules, restated to recheck an answer and to measure it. Nothing here calls a solver, or the
//! solvers' own [`sight`](super::sight).

mod cone;
mod placement;
mod rays;
mod shadows;
#[cfg(test)]
mod tests;
mod valuation;

pub(crate) use placement::seen_for;
pub(super) use placement::{recheck_aimed, recheck_placed};
pub(super) use rays::{look_along_rays, out_of_reach};
pub(crate) use shadows::Viewer;
pub(super) use valuation::{Candidates, PriceList, Valuation};
