//! The towers' rules, restated plainly to recheck an aiming or a conflict. Nothing here calls a solver.

mod aiming;
mod conflict;
#[cfg(test)]
mod tests;

pub(crate) use aiming::survivors;
pub(super) use conflict::recheck_conflict;
