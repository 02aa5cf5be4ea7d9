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
//! The library never prints, opens a file or handles a signal. A [`run::Run`] sets its limits, threads and seed.
//!
//! # Which layer to use
//!
//! Use [`towers`], [`cameras`] and [`tiles`] if your program makes its own maps and boards, or asks many small
//! questions. They take plain values, and [`format`](mod@format) reads those from bytes.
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
//!
//! Use [`ask`] if you have what a user of the command would have: files, and options as text. It has the command's
//! defaults and warnings, and it is the way to quotes, hints, challenges, recurrences and shards. Each answer can be read
//! as values, or written as JSON, text or a picture.
//!
//! ```
//! use gridcover::ask::tiles::{Recurrence, Setting};
//! use gridcover::ask::{File, Question, cameras};
//! use gridcover::run::Run;
//!
//! let strip = Setting::new().rect("2xN".to_owned()).pieces("domino".to_owned());
//! let series = Recurrence::new(strip).ask(&Run::new(), &())?;
//! let denominator: Vec<_> = series.denominator().iter().map(|term| term.to_i128()).collect();
//! assert_eq!(denominator, [Some(1), Some(-1), Some(-1)]);
//!
//! let models = File::new("models.csv", "name,price,fov,pixels,range\ndome,149.90,360,4000,20m");
//! let room = cameras::Setting::new(File::new("room.txt", "....\n....")).scale(1.0).models(models);
//! let quote = cameras::Place::new(room).ask(&Run::new(), &())?.solved().unwrap();
//! assert_eq!((quote.model(0), quote.price_in_cents(), quote.bound()), (Some("dome"), Some(14990), Some(14990)));
//! # Ok::<(), gridcover::run::Error>(())
//! ```

#![forbid(unsafe_code)]
#![warn(missing_docs)]

pub use gridcover_core::{Count, ask, cameras, format, tiles, towers};

/// Cells and directions, which every problem shares.
pub mod grid {
    pub use gridcover_core::grid::{Cell, Direction, MAX_CELLS};
}

/// Limits, cancellation, progress and outcomes.
///
/// ```
/// use gridcover::run::{Error, Proof, Run, Stop};
/// use gridcover::tiles::{Board, Pieces, Puzzle};
/// use std::time::Duration;
///
/// let run = Run::new().time_limit_per_solve(Duration::from_secs(60)).threads(2);
/// let puzzle = Puzzle::new(Board::rectangle(4, 4)?, Pieces::default());
/// let packing = puzzle.pack(&run)?;
/// assert_eq!((packing.bound(), packing.proof()), (15, Proof::Checked));
///
/// run.cancel();
/// assert_eq!(puzzle.count(&run), Err(Error::Stopped(Stop::Cancelled)));
///
/// let error = gridcover::format::read_board(b"..\n.?\n").unwrap_err();
/// assert_eq!((error.line(), error.column()), (Some(2), Some(2)));
/// # Ok::<(), Error>(())
/// ```
pub mod run {
    pub use gridcover_core::run::{Error, InputError, InputErrorKind, Outcome, Progress, Proof, Run, Stop};
}
