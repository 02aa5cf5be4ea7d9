//! A wide frontier as a set of dense matrices, advanced half a line at a time.
//!
//! A state has a near side, a far side and a few shared bits between them. Half a line touches only the
//! near side and the shared bits, so it does the same additions for every far side: one [`Circuit`],
//! run on eight far sides at once. Then the sides swap. Each side's patterns are listed by class (their
//! covered items modulo a period), and only the blocks of classes that occur are stored, which leaves
//! out the states that an area argument rules out.

mod circuit;
mod plan;
mod short;
mod table;

pub use short::ShortModulus;
pub use table::Frontier;

/// Covers some items, and adds to the quotas' counters.
#[derive(Clone, PartialEq, Eq)]
pub struct Move {
    pub needs: u64,
    pub adds: u64,
}

/// An item of the line, with the moves that start at it.
#[derive(Clone, PartialEq, Eq)]
pub struct LineItem {
    pub bit: u64,
    pub moves: Vec<Move>,
    /// Whether the item may be left for the other half to cover.
    pub may_wait: bool,
}

/// An item of a later line, with the bits that each way to cover it needs.
#[derive(Clone, PartialEq, Eq)]
pub struct DeadEnd {
    pub bit: u64,
    pub ways: Vec<u64>,
}

impl DeadEnd {
    fn dooms(&self, state: u64) -> bool {
        state & self.bit == 0 && self.ways.iter().all(|needs| state & needs != 0)
    }
}

/// Half a line, on words that hold the near side and the shared bits.
#[derive(Clone, PartialEq, Eq)]
pub struct Half {
    pub cells: Vec<LineItem>,
    pub dead_ends: Vec<DeadEnd>,
    /// The bits of the near side.
    pub near: u64,
    /// The bits that are set once a quota is exceeded.
    pub overflow: u64,
    /// When the half is done, these bits are cleared, and then the `shifted` ones move down one place.
    pub finished: u64,
    pub shifted: u64,
}

impl Half {
    fn finish(&self, state: u64) -> u64 {
        let state = state & !self.finished;
        state & !self.shifted | (state & self.shifted) >> 1
    }
}
