use std::fmt;

use num_bigint::BigUint;

/// An exact count, of any size. It is displayed in decimal.
///
/// ```
/// # use gridcover_core as gridcover;
/// use gridcover::tiles::{Board, Pieces, Puzzle};
///
/// let count = Puzzle::new(Board::rectangle(6, 6)?, Pieces::default()).count(&Default::default())?;
/// assert_eq!((count.to_u128(), count.to_string()), (Some(162), "162".to_owned()));
/// # Ok::<(), gridcover::run::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(pub(crate) BigUint);

impl Count {
    /// The count, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        u128::try_from(&self.0).ok()
    }

    /// The count's bytes, least significant first, for any big-integer type to read.
    pub fn to_le_bytes(&self) -> Vec<u8> {
        self.0.to_bytes_le()
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
