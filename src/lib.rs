//! An exact solver for covering grids: with shots, with sight, or with pieces.
//!
//! - [`towers`] aims two-barrel towers so that every clone is hit and no tower is.
//! - [`cameras`] turns or places cameras to leave the fewest blind spots.
//! - [`tiles`] counts, finds, lists, samples and packs polyomino tilings.
//!
//! Every aiming, placement and tiling is rechecked by separate code before it is returned, and every
//! answer says what is known about it: proven best, within a stated bound, or impossible and why.
//! A [`run::Proof`] tells whether a bound was rechecked too, or rests on search.
//!
//! [`format`](mod@format) reads problems from bytes, and a [`run::Run`] sets the limits, threads and
//! seed. The library never prints, opens a file or handles a signal. [`ask`] has each whole command, for
//! front ends.
//!
//! ```
//! use gridcover::run::Run;
//! use gridcover::tiles::{Pieces, Puzzle};
//!
//! let board = gridcover::format::read_board(b"#.....#\n#.....#\n##..###\n")?.into_value();
//! let count = Puzzle::new(board, Pieces::default()).count(&Run::new())?;
//! assert_eq!(count.to_string(), "2");
//! # Ok::<(), gridcover::run::Error>(())
//! ```

#![forbid(unsafe_code)]

pub mod ask;
pub mod cameras;
mod collections;
mod count;
mod draw;
mod engine;
pub mod format;
pub mod grid;
mod judge;
pub mod run;
#[cfg(test)]
mod testing;
pub mod tiles;
pub mod towers;
mod words;

pub use count::Count;
