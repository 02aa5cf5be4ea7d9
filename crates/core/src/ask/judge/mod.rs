//! The three contest problems as their judges state them, and the problem setter's kit.

mod check;
mod generate;
mod solve;
mod stress;
mod stress_report;
mod validate;

pub use check::Check;
pub use generate::{Generate, Generated};
pub use solve::Solve;
pub use stress::Stress;
pub use stress_report::Stressed;
pub use validate::Validate;

pub use crate::judge::{Failure, Kind, Problem, Reply, Verdict};
