//! Playing a puzzle and setting one: positions, hints and challenges.

mod challenge;
mod hint;
mod position;
mod rival;
#[cfg(test)]
mod tests;

pub(crate) use challenge::Challenge;
pub(crate) use hint::{DeadEnd, Hint};
