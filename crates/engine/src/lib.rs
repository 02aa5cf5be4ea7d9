//! Solvers that know nothing of grids: a folder for each problem, and a file for each technique.
//!
//! They are the inside of the `gridcover` crate, and have no stable API of their own.

#![forbid(unsafe_code)]

pub mod determinant;
pub mod disassembly;
pub mod exact_cover;
pub mod matching;
pub mod modular;
pub mod recurrence;
pub mod set_cover;
pub mod two_sat;
pub mod weighted_csp;

use gridcover_base::run::Stop;
use num_bigint::BigUint;

/// Multiplies in pairs, since a running product of many factors takes quadratic time.
pub fn product(mut factors: Vec<BigUint>) -> BigUint {
    while factors.len() > 1 {
        factors = factors.chunks(2).map(|pair| pair.iter().product()).collect();
    }
    factors.pop().unwrap_or(BigUint::from(1u8))
}

/// Why a method gave no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// The problem is past what this method takes on, whatever the run's limits. Another may do better.
    Unsuited,
    Stopped(Stop),
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl Halt {
    /// For a method with no other to follow it. What is past its reach would not fit in memory either.
    pub fn into_stop(self) -> Stop {
        match self {
            Self::Unsuited => Stop::MEMORY,
            Self::Stopped(stop) => stop,
        }
    }
}
