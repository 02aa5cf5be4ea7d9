//! Questions about tilings.

mod challenge;
mod combine;
mod count;
mod count_keys;
mod disassemble;
mod echo;
mod figure;
mod find;
mod hint;
mod instructions;
mod keys;
mod list;
mod model;
mod no_tiling;
mod pack;
#[doc(hidden)]
pub mod page;
mod pieces;
mod range;
mod recurrence;
mod sample;
mod sequence;
mod setting;
mod shard;
mod stock;
mod stream;

pub use challenge::{Challenge, Challenged};
pub use combine::{Combine, Combined};
pub use count::{Count, Counted, Tally};
pub use disassemble::{Disassemble, Disassembled, TakenApart};
pub use find::{Find, Found};
pub use hint::{DeadEnd, Hint, Hinted};
pub use list::List;
pub use model::PieceModel;
pub use no_tiling::NoTiling;
pub use pack::{Pack, Packed};
pub use pieces::{PieceSet, Pieces};
pub use recurrence::{Coefficient, GeneratingFunction, Recurrence};
pub use sample::Sample;
pub use sequence::{Each, Sequence};
pub use setting::Setting;
pub use shard::ShardRecord;
pub use stream::Stream;
