//! The tables that give the options which fit a position.
//!
//! A position is a few bytes of covered items and used pieces. For each byte and each of its 256 values, a table has a bit
//! for each option that does not clash with it. The options that fit are then the AND of one entry for each byte, so up to
//! 64 options are tested in a handful of loads, with no branch.

use gridcover_base::collections::ones;

/// Every option table has tables for this many bytes of each word. Most need no more.
const USUAL_WINDOW_BYTES: usize = 3;
const USUAL_PIECE_BYTES: usize = 2;

/// For each value of a byte, the options that it allows.
type Table = [u64; 256];

/// The first item that is not covered, the 64 from there on, and what has been used of the quotas.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Position {
    pub item: usize,
    pub window: u64,
    pub used: u64,
}

impl Position {
    #[inline(always)]
    pub fn after(self, window: u64, used: u64) -> Self {
        let window = self.window | window;
        let filled = window.trailing_ones();
        Self { item: self.item + filled as usize, window: window >> filled, used: self.used + used }
    }
}

/// Up to 64 options that start at one item.
pub(super) struct OptionTable {
    /// Each option's window, and what it adds to the used word.
    pub options: [(u64, u64); 64],
    /// For the window past its first bit, and for the used word.
    window_tables: [Table; USUAL_WINDOW_BYTES],
    piece_tables: [Table; USUAL_PIECE_BYTES],
    /// For later bytes, each with its first bit in the two words end to end.
    further_tables: Vec<(usize, Table)>,
    /// With the item's next 64 options.
    next: Option<Box<Self>>,
}

impl OptionTable {
    /// Only the `singles` bits of the used word are tested.
    pub fn new(options: &[(u64, u64)], singles: u64) -> Self {
        let (own, rest) = options.split_at(options.len().min(64));
        let words: Vec<u128> =
            own.iter().map(|&(window, used)| u128::from(used & singles) << 64 | u128::from(window >> 1)).collect();
        let table_at = |bit: usize| table(words.iter().map(|word| (word >> bit) as u8));
        let further = (USUAL_WINDOW_BYTES..8).chain(8 + USUAL_PIECE_BYTES..16).map(|byte| 8 * byte);
        let further = further.filter(|bit| words.iter().any(|word| (word >> bit) as u8 != 0));
        Self {
            options: std::array::from_fn(|option| own.get(option).copied().unwrap_or_default()),
            window_tables: std::array::from_fn(|byte| table_at(8 * byte)),
            piece_tables: std::array::from_fn(|byte| table_at(64 + 8 * byte)),
            further_tables: further.map(|bit| (bit, table_at(bit))).collect(),
            next: (!rest.is_empty()).then(|| Box::new(Self::new(rest, singles))),
        }
    }

    pub fn with_later(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |option_table| option_table.next.as_deref())
    }

    /// The options that the tables allow.
    #[inline(always)]
    pub fn fitting(&self, at: Position) -> u64 {
        let allowed = |tables: &[Table], word: u64| {
            tables.iter().zip(word.to_le_bytes()).fold(u64::MAX, |fit, (table, byte)| fit & table[usize::from(byte)])
        };
        let usual = allowed(&self.window_tables, at.window >> 1) & allowed(&self.piece_tables, at.used);
        if self.further_tables.is_empty() { usual } else { usual & self.fitting_further(at) }
    }

    #[inline(never)]
    fn fitting_further(&self, at: Position) -> u64 {
        let words = u128::from(at.used) << 64 | u128::from(at.window >> 1);
        self.further_tables.iter().fold(u64::MAX, |fit, (bit, table)| fit & table[usize::from((words >> bit) as u8)])
    }
}

/// From each option's own byte.
fn table(bytes: impl Iterator<Item = u8>) -> Table {
    let mut all = 0;
    let mut blocked_by = [0u64; 8];
    for (option, byte) in bytes.enumerate() {
        all |= 1 << option;
        for bit in ones(byte.into()) {
            blocked_by[bit] |= 1 << option;
        }
    }
    let mut table = [all; 256];
    for (bit, blocked) in blocked_by.into_iter().enumerate() {
        let (known, rest) = table.split_at_mut(1 << bit);
        for (entry, known) in rest.iter_mut().zip(known) {
            *entry = *known & !blocked;
        }
    }
    table
}
