//! Which blocks a frontier has, and the circuits that take it to the next half-line. No counts are involved.

use std::collections::BTreeSet;
use std::sync::Arc;

use gridcover_base::run::Run;
use rustc_hash::FxHashMap;

use super::Half;
use super::circuit::{Circuit, ZERO};
use crate::Halt;

/// The states with one value of the shared bits and one class on each side.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Block {
    pub shared: u64,
    pub near: usize,
    pub far: usize,
    /// The block's first row among those of its near class.
    pub offset: usize,
}

/// A frontier's layout. Each near class is stored in strips of eight near patterns; a strip has a
/// row for each far pattern of each of the class's blocks.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct BlockLayout {
    /// The patterns of each class, sorted.
    pub near: Vec<Vec<u64>>,
    pub far: Vec<Vec<u64>>,
    pub blocks: Vec<Block>,
    /// The rows of each near class.
    pub rows: Vec<usize>,
}

impl BlockLayout {
    pub fn single(shared: u64, period: usize) -> Self {
        let mut lists = vec![Vec::new(); period];
        let mut rows = vec![0; period];
        lists[0] = vec![0];
        rows[0] = 8;
        Self { near: lists.clone(), far: lists, blocks: vec![Block { shared, near: 0, far: 0, offset: 0 }], rows }
    }

    pub fn strips(&self, class: usize) -> usize {
        self.near[class].len().div_ceil(8)
    }

    /// The rows of all the strips of the classes before `class`.
    pub fn rows_before(&self, class: usize) -> usize {
        (0..class).map(|earlier| self.strips(earlier) * self.rows[earlier]).sum()
    }

    pub fn states(&self) -> usize {
        8 * self.rows_before(self.rows.len())
    }

    pub fn blocks_of_far(&self, class: usize) -> impl Iterator<Item = &Block> {
        self.blocks.iter().filter(move |block| block.far == class)
    }

    /// The class of a pattern, and its place there.
    pub fn locate(lists: &[Vec<u64>], pattern: u64) -> Option<(usize, usize)> {
        let class = pattern.count_ones() as usize % lists.len();
        Some((class, lists[class].binary_search(&pattern).ok()?))
    }
}

pub(super) struct Plan {
    pub half: Half,
    pub before: Arc<BlockLayout>,
    pub after: Arc<BlockLayout>,
    /// For each far class: its circuit, and the register of each row that it writes.
    pub circuits: Vec<(Circuit, Vec<u32>)>,
    /// No count grows by more bits than this.
    pub gain_bits: usize,
}

impl Plan {
    pub fn new(half: Half, before: Arc<BlockLayout>, run: &Run) -> Result<Self, Halt> {
        let period = before.near.len();
        let circuits = run.map(0..period, |class| {
            let padded = |block: &Block| {
                let patterns = &before.near[block.near];
                let shared = block.shared;
                (0..patterns.len().next_multiple_of(8)).map(move |index| patterns.get(index).map(|near| near | shared))
            };
            Circuit::new(&half, &before.blocks_of_far(class).flat_map(padded).collect::<Vec<_>>(), run)
        });
        let circuits = circuits.into_iter().collect::<Result<Vec<_>, _>>()?;
        let gain_bits = circuits.iter().map(|circuit| circuit.gain().max(1).ilog2() as usize + 1).max().unwrap_or(1);
        // A 32-bit limb times the gain, plus a carry, must fit in a lane.
        if gain_bits > 31 {
            return Err(Halt::Unsuited);
        }

        let class_of = |pattern: u64| pattern.count_ones() as usize % period;
        let mut places: FxHashMap<u64, usize> =
            circuits.iter().flat_map(|circuit| &circuit.outputs).map(|(state, _)| (state & half.near, 0)).collect();
        let mut far = vec![Vec::new(); period];
        for &pattern in places.keys() {
            far[class_of(pattern)].push(pattern);
        }
        for patterns in &mut far {
            patterns.sort_unstable();
            places.extend(patterns.iter().copied().zip(0..));
        }

        let mut after = BlockLayout { near: before.far.clone(), far, blocks: Vec::new(), rows: Vec::new() };
        let block_of = |state: u64| (state & !half.near, class_of(state & half.near));
        let mut wired = Vec::new();
        for (near, circuit) in circuits.into_iter().enumerate() {
            let mut offsets = FxHashMap::default();
            let mut rows = 0;
            offsets.extend(circuit.outputs.iter().map(|&(state, _)| (block_of(state), 0)));
            for (shared, far) in offsets.keys().copied().collect::<BTreeSet<_>>() {
                offsets.insert((shared, far), rows);
                after.blocks.push(Block { shared, near, far, offset: rows });
                rows += after.far[far].len().next_multiple_of(8);
            }
            run.afford(0, 4 * rows)?;
            let mut registers = vec![ZERO; rows];
            for &(state, register) in &circuit.outputs {
                registers[offsets[&block_of(state)] + places[&(state & half.near)]] = register;
            }
            after.rows.push(rows);
            wired.push((circuit, registers));
        }
        Ok(Self { half, before, after: Arc::new(after), circuits: wired, gain_bits })
    }
}
