//! Count, find, list, sample and pack tilings by polyominoes and their kin, on any [`Lattice`]. The method is chosen
//! from the board and the pieces.
//!
//! ```
//! # use gridcover_core as gridcover;
//! use gridcover::format::read_piece_list;
//! use gridcover::run::Run;
//! use gridcover::tiles::{Board, Moves, Pieces, Puzzle};
//!
//! let pieces = read_piece_list("pentominoes:1", Pieces::new(Moves::All))?;
//! let puzzle = Puzzle::new(Board::rectangle(3, 20)?, pieces);
//! assert_eq!(puzzle.count(&Run::new())?.to_string(), "8");
//! # Ok::<(), gridcover::run::Error>(())
//! ```

mod assemblies;
mod board;
pub(crate) mod colours;
pub(crate) mod count;
pub(crate) mod disassembly;
mod dominoes;
pub(crate) mod family;
mod figures;
mod find;
mod instance;
mod label;
pub(crate) mod lattice;
mod list;
mod memory;
pub(crate) mod names;
mod obstacle;
mod pack;
mod pieces;
pub(crate) mod play;
mod problem;
mod puzzle;
mod sample;
pub(crate) mod shape;
mod stream;
#[cfg(test)]
mod testing;
mod tiling;
pub(crate) mod verify;

pub use board::Board;
pub use count::Counting;
pub use disassembly::{Disassembly, Move};
pub(crate) use figures::Outline;
pub(crate) use instance::Instance;
pub use lattice::{Lattice, Wrap};
pub use obstacle::{Obstacle, ObstacleKind};
pub use pack::Packing;
pub(crate) use pieces::Membership;
pub use pieces::{Copies, MAX_PIECE_CELLS, Piece, Pieces};
pub use puzzle::Puzzle;
pub use shape::Moves;
pub use stream::Tilings;
pub use tiling::{Placement, Tiling};
