//! Questions about tilings.

mod challenge;
mod combine;
mod count;
mod count_keys;
mod echo;
mod figure;
mod find;
mod hint;
mod keys;
mod list;
mod no_tiling;
mod pack;
mod pieces;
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
pub use find::{Find, Found};
pub use hint::{DeadEnd, Hint, Hinted};
pub use list::List;
pub use no_tiling::NoTiling;
pub use pack::{Pack, Packed};
pub use pieces::{PieceSet, Pieces};
pub use recurrence::{Coefficient, GeneratingFunction, Recurrence};
pub use sample::Sample;
pub use sequence::Sequence;
pub use setting::Setting;
pub use shard::ShardRecord;
pub use stream::Stream;
