//! Towers, cameras and tiles, with their formats, pictures and rechecks, and each command as a question.
//!
//! Use it through the `gridcover` crate, which exports all that is stable.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

pub mod ask;
pub mod cameras;
mod count;
mod draw;
pub mod format;
mod judge;
#[cfg(test)]
mod testing;
pub mod tiles;
pub mod towers;

pub use count::Count;
pub use gridcover_base::run;
use gridcover_base::{WarningKind, collections, text, words};
use gridcover_engine as engine;
pub use gridcover_grid as grid;
