//! The steps on a relaxation that is laid out in blocks of eight.
//!
//! Levels go down their costs, less what their rows' duals pay. A dual rises while its row falls short. Left alone the
//! two circle the optimum, so each step is doubled and then drawn back toward the start (Halpern's method, after Lu
//! and Yang). Every lane does the same arithmetic in the same order on any processor.

use fearless_simd::{Level, dispatch};
use gridcover_base::collections::Lists;
use gridcover_base::run::Run;

/// As many `f32` as an AVX2 register holds.
pub(super) const LANES: usize = 8;
type Lanes = [f32; LANES];

pub(super) type LaneIndex = u32;

/// Its level stays 0. It pads short rows.
pub(super) const BLANK: LaneIndex = 0;

/// First come eight blank places, then each block of variables value by value, and then the rest.
#[derive(Default)]
pub(super) struct Places {
    pub levels: Vec<f32>,
    pub costs: Vec<f32>,
    /// The place of each of the model's values.
    pub of_slots: Vec<LaneIndex>,
    /// How many values each block of variables has.
    pub block_sizes: Vec<usize>,
    /// For each literal of several values, its place and then theirs.
    pub compounds: Lists<LaneIndex>,
}

impl Places {
    pub fn add(&mut self, cost: f32, level: f32) -> LaneIndex {
        self.costs.push(cost);
        self.levels.push(level);
        self.levels.len() as LaneIndex - 1
    }

    /// Each block of variables' part of a table with an entry for every place.
    #[inline(always)]
    pub fn variable_blocks<'a>(&self, table: &'a mut [f32]) -> impl Iterator<Item = &'a mut [Lanes]> {
        let mut later = &mut table.as_chunks_mut().0[1..];
        self.block_sizes.iter().map_while(move |&size| later.split_off_mut(..size))
    }
}

#[derive(Default)]
pub(super) struct RowBlock {
    /// How many places each of its rows has.
    pub length: usize,
    pub least: Lanes,
    pub weight: Lanes,
    pub step: Lanes,
    pub dual: Lanes,
    pub first_dual: Lanes,
}

pub(super) struct Program {
    pub places: Places,
    /// For each place.
    pub steps: Vec<f32>,
    pub blocks: Vec<RowBlock>,
    /// Those of each block in turn.
    pub block_places: Vec<[LaneIndex; LANES]>,
    /// The number of the row in each lane of each block.
    pub row_order: Vec<u32>,
}

/// How far to go toward where a plain step leads, and how far back toward the start.
#[derive(Clone, Copy)]
struct Blend {
    onward: f32,
    back: f32,
}

impl Blend {
    /// It keeps levels and duals within their limits, so the last step must be this.
    const PLAIN: Self = Self { onward: 1.0, back: 0.0 };

    fn at(step: usize) -> Self {
        let back = 1.0 / (step + 1) as f32;
        Self { onward: 2.0 * (1.0 - back), back }
    }

    #[inline(always)]
    fn of(self, current: f32, stepped: f32, first: f32) -> f32 {
        current + self.onward * (stepped - current) + self.back * (first - current)
    }
}

impl Program {
    pub fn solve(&mut self, steps: usize, run: &Run) {
        let first_levels = self.places.levels.clone();
        let mut ahead = first_levels.clone();
        let mut earnings = vec![0.0; ahead.len()];
        let mut start = 0;
        for block in &self.blocks {
            pay(&block.dual, &self.block_places[start..start + block.length], &mut earnings);
            start += block.length;
        }
        for step in 1..=steps {
            let is_last = step == steps || run.is_over();
            let blend = if is_last { Blend::PLAIN } else { Blend::at(step) };
            dispatch!(Level::new(), _ => {
                spread(&self.places.compounds, &mut earnings);
                self.step_levels(&earnings, &first_levels, blend, &mut ahead);
                earnings.fill(0.0);
                self.step_duals(&ahead, blend, &mut earnings);
            });
            if is_last {
                break;
            }
        }
    }

    /// `ahead` becomes where the levels are heading, which is what the duals answer to.
    #[inline(always)]
    fn step_levels(&mut self, earnings: &[f32], first_levels: &[f32], blend: Blend, ahead: &mut [f32]) {
        // Slices that are seen to have one length need no checks in the loops.
        let count = ahead.len();
        let earnings = &earnings[..count];
        let first_levels = &first_levels[..count];
        let steps = &self.steps[..count];
        let costs = &self.places.costs[..count];
        let levels = &self.places.levels[..count];
        for place in 0..count {
            ahead[place] = levels[place] + steps[place] * (earnings[place] - costs[place]);
        }
        for block in self.places.variable_blocks(ahead) {
            lower_to_one(block);
        }
        let levels = &mut self.places.levels[..count];
        for place in 0..count {
            let stepped = within(ahead[place], 1.0);
            ahead[place] = 2.0 * stepped - levels[place];
            levels[place] = blend.of(levels[place], stepped, first_levels[place]);
        }
        ahead[BLANK as usize] = 0.0;
        for compound in self.places.compounds.iter() {
            ahead[compound[0] as usize] = compound[1..].iter().map(|&member| ahead[member as usize]).sum();
        }
    }

    #[inline(always)]
    fn step_duals(&mut self, ahead: &[f32], blend: Blend, earnings: &mut [f32]) {
        let mut start = 0;
        for block in &mut self.blocks {
            let places = &self.block_places[start..start + block.length];
            start += block.length;
            let mut shortfall = block.least;
            for places in places {
                for lane in 0..LANES {
                    shortfall[lane] -= ahead[places[lane] as usize];
                }
            }
            for (lane, dual) in block.dual.iter_mut().enumerate() {
                let stepped = within(*dual + block.step[lane] * shortfall[lane], block.weight[lane]);
                *dual = blend.of(*dual, stepped, block.first_dual[lane]);
            }
            pay(&block.dual, places, earnings);
        }
    }

    pub fn level(&self, place: LaneIndex) -> f32 {
        self.places.levels[place as usize]
    }

    pub fn shares(&self) -> Vec<f32> {
        self.places.of_slots.iter().map(|&place| self.level(place)).collect()
    }

    /// In the order that the rows were added.
    pub fn duals(&self) -> Vec<f32> {
        let mut duals = vec![0.0; self.row_order.len()];
        for (&number, dual) in self.row_order.iter().zip(self.blocks.iter().flat_map(|block| block.dual)) {
            duals[number as usize] = dual;
        }
        duals
    }
}

/// Adds the amount at each compound literal's place to those of its values.
#[inline(always)]
pub(super) fn spread(compounds: &Lists<LaneIndex>, amounts: &mut [f32]) {
    for compound in compounds.iter() {
        let amount = amounts[compound[0] as usize];
        for &member in &compound[1..] {
            amounts[member as usize] += amount;
        }
    }
}

#[inline(always)]
fn pay(duals: &Lanes, places: &[[LaneIndex; LANES]], earnings: &mut [f32]) {
    for places in places {
        for lane in 0..LANES {
            earnings[places[lane] as usize] += duals[lane];
        }
    }
}

/// Lowers each lane's heights evenly until what is above 0 adds up to one (Michelot's method).
#[inline(always)]
fn lower_to_one(heights: &mut [Lanes]) {
    let mut floor = [f32::MIN; LANES];
    for height in &*heights {
        for lane in 0..LANES {
            floor[lane] = larger(floor[lane], height[lane] - 1.0);
        }
    }
    for _ in 1..heights.len() {
        let mut excess = [-1.0; LANES];
        let mut above = [0.0; LANES];
        for height in &*heights {
            for lane in 0..LANES {
                excess[lane] += larger(height[lane] - floor[lane], 0.0);
                above[lane] += if height[lane] > floor[lane] { 1.0 } else { 0.0 };
            }
        }
        let mut is_settled = true;
        for lane in 0..LANES {
            floor[lane] += excess[lane] / larger(above[lane], 1.0);
            is_settled &= excess[lane] < 1e-4;
        }
        if is_settled {
            break;
        }
    }
    for height in heights {
        for lane in 0..LANES {
            height[lane] -= floor[lane];
        }
    }
}

/// One instruction, where `f32::max` takes several for the sake of NaN.
#[inline(always)]
fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
fn within(amount: f32, most: f32) -> f32 {
    larger(if amount < most { amount } else { most }, 0.0)
}
