//! Plain containers, which solvers, rechecks and pictures all use.

mod bit_set;
mod lists;
mod partition;
pub mod spans;

pub use bit_set::BitSet;
pub use lists::Lists;
pub use partition::Partition;

/// The positions of the set bits, lowest first.
#[inline]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

/// The total before each of `amounts`, and then that of them all.
pub fn running_totals(amounts: impl IntoIterator<Item = u32>) -> Vec<u32> {
    let mut total = 0;
    let add = |amount| {
        total += amount;
        total
    };
    std::iter::once(0).chain(amounts.into_iter().map(add)).collect()
}
