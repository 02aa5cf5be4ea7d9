//! Lays a relaxation out for vector instructions.
//!
//! A row says that the levels at some places add up to at least so much. A place holds a value's share, how far a
//! clause is unmet, or the sum of a literal's shares. Variables and rows are sorted by size, and taken eight at a time.

use gridcover_base::collections::{Lists, ones};
use rustc_hash::FxHashMap;

use super::super::model::{Literal, MAX_VALUES, Model};
use super::program::{BLANK, LANES, LaneIndex, Places, Program, RowBlock, spread};

/// The size of the duals' steps against the shares'.
const BALANCE: f32 = 1.3;

/// The cost of a value that only pads a variable to the size of its block.
const PROHIBITIVE: f32 = 1e15;

#[derive(Clone, Copy)]
pub(super) struct Row {
    pub least: f32,
    /// The most that its dual can be.
    pub weight: f32,
    pub dual: f32,
}

pub(super) struct Layout<'a> {
    model: &'a Model,
    places: Places,
    /// The place of each literal that has several values.
    compounds: FxHashMap<Literal, LaneIndex>,
    rows: Vec<Row>,
    row_places: Lists<LaneIndex>,
}

impl<'a> Layout<'a> {
    /// The variables alone, at their `shares`.
    pub fn new(model: &'a Model, shares: &[f32]) -> Self {
        let mut places = Places { of_slots: vec![BLANK; shares.len()], ..Places::default() };
        places.levels.resize(LANES, 0.0);
        places.costs.resize(LANES, 0.0);
        let with_sizes = (0..model.variables()).map(|variable| (model.size(variable), variable));
        for block in Lists::grouped(MAX_VALUES + 1, with_sizes).entries().chunks(LANES) {
            let size = model.size(block[block.len() - 1]);
            let first = places.levels.len();
            places.levels.resize(first + size * LANES, 0.0);
            // A lane with no variable needs one value that it can afford.
            places.costs.resize(first + LANES, 0.0);
            places.costs.resize(first + size * LANES, PROHIBITIVE);
            for (lane, &variable) in block.iter().enumerate() {
                for (value, slot) in model.slots(variable).enumerate() {
                    let place = first + value * LANES + lane;
                    places.of_slots[slot] = place as LaneIndex;
                    places.levels[place] = shares[slot];
                    places.costs[place] = model.costs[slot] as f32;
                }
            }
            places.block_sizes.push(size);
        }
        Self { model, places, compounds: FxHashMap::default(), rows: Vec::new(), row_places: Lists::default() }
    }

    /// A place for how far a clause of this `weight` is unmet.
    pub fn add_unmet(&mut self, weight: f32, level: f32) -> LaneIndex {
        self.places.add(weight, level)
    }

    #[inline]
    pub fn place_of(&mut self, literal: Literal) -> LaneIndex {
        let first = self.model.slots(literal.variable()).start;
        if literal.values().is_power_of_two() {
            return self.places.of_slots[first + literal.values().trailing_zeros() as usize];
        }
        *self.compounds.entry(literal).or_insert_with(|| {
            let place = self.places.add(0.0, 0.0);
            let members = ones(literal.values()).map(|value| self.places.of_slots[first + value]);
            self.places.compounds.push(std::iter::once(place).chain(members));
            place
        })
    }

    pub fn add_row(&mut self, row: Row, places: impl Iterator<Item = LaneIndex>) {
        self.rows.push(row);
        self.row_places.push(places);
    }

    pub fn into_program(self) -> Program {
        let mut values_at = vec![1.0; self.places.levels.len()];
        for compound in self.places.compounds.iter() {
            values_at[compound[0] as usize] = (compound.len() - 1) as f32;
        }
        let row_order = self.row_order();
        let mut loads = vec![0.0; self.places.levels.len()];
        let mut blocks = Vec::new();
        let mut block_places = Vec::new();
        for numbers in row_order.chunks(LANES) {
            let length = self.row_places[numbers[numbers.len() - 1] as usize].len();
            let first = block_places.len();
            block_places.resize(first + length, [BLANK; LANES]);
            let mut block = RowBlock { length, ..RowBlock::default() };
            for (lane, &number) in numbers.iter().enumerate() {
                let row = self.rows[number as usize];
                let mut values = 0.0;
                for (index, &place) in self.row_places[number as usize].iter().enumerate() {
                    block_places[first + index][lane] = place;
                    loads[place as usize] += row.weight;
                    values += values_at[place as usize];
                }
                block.least[lane] = row.least;
                block.weight[lane] = row.weight;
                block.dual[lane] = row.dual;
                block.first_dual[lane] = row.dual;
                block.step[lane] = BALANCE * row.weight / values;
            }
            blocks.push(block);
        }
        let steps = self.steps_under(loads);
        Program { places: self.places, steps, blocks, block_places, row_order }
    }

    /// The shortest first. Rows that were added together are kept apart, since they share places, and would wait for
    /// one another within a block.
    fn row_order(&self) -> Vec<u32> {
        let stride = self.rows.len().div_ceil(LANES);
        let mut dealt = Vec::with_capacity(self.rows.len());
        for first in 0..stride {
            for number in (first..self.rows.len()).step_by(stride) {
                dealt.push((self.row_places[number].len(), number as u32));
            }
        }
        let longest = dealt.iter().map(|&(length, _)| length).max().unwrap_or(0);
        Lists::grouped(longest + 1, dealt.iter().copied()).entries().to_vec()
    }

    /// Each place's step, given the weights of its rows. A variable's values must all have the same.
    fn steps_under(&self, mut loads: Vec<f32>) -> Vec<f32> {
        spread(&self.places.compounds, &mut loads);
        for block in self.places.variable_blocks(&mut loads) {
            let mut heaviest = [0.0f32; LANES];
            for loads in &*block {
                for lane in 0..LANES {
                    heaviest[lane] = heaviest[lane].max(loads[lane]);
                }
            }
            block.fill(heaviest);
        }
        loads.iter().map(|load| 1.0 / (BALANCE * load.max(1.0))).collect()
    }
}
