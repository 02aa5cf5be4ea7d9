//! Questions about tilings.

mod count;
mod echo;
mod find;
mod list;
mod no_tiling;
mod pack;
mod pieces;
mod rect;
mod sample;
mod sequence;
mod setting;
mod stream;

pub use count::{Count, Counted, Tally};
pub use find::{Find, Found};
pub use list::List;
pub use no_tiling::NoTiling;
pub use pack::{Pack, Packed};
pub use pieces::{PieceSet, Pieces};
pub use sample::Sample;
pub use sequence::Sequence;
use serde::Serialize;
pub use setting::Setting;
pub use stream::Stream;

use super::answer::Each;
use crate::grid::Cell;
use crate::tiles::Tiling;

/// The `pieces` key.
fn tiling_keys(tiling: &Tiling) -> impl Serialize {
    #[derive(Serialize)]
    struct Keys<T> {
        pieces: T,
    }
    #[derive(Serialize)]
    struct PieceKeys<'a> {
        name: &'a str,
        cells: &'a [Cell],
    }
    Keys { pieces: Each(tiling.pieces().map(|piece| PieceKeys { name: piece.name(), cells: piece.cells() })) }
}
