//! What every layer of gridcover shares: limits and threads, plain containers, and
//! text. It has no stable API of its own; the `gridcover` crate exports the part that is.

#![forbid(unsafe_code)]

pub mod collections;
pub mod foreign;
mod parsed;
pub mod run;
pub mod seeds;
pub mod text;
mod warnings;
pub mod words;

pub use parsed::Parsed;
pub use warnings::{WarningKind, Warnings};
