//! The counts of a frontier, in 32-bit limbs, and the passes that move them.
//!
//! Additions are linear, so each limb goes through the circuit alone in 64-bit lanes, and carries are
//! settled as the outputs are stored. A frontier has only as many limbs as its largest count needs.

use std::sync::Arc;

use fearless_simd::{Level, Simd, SimdFrom, dispatch, u32x8};
use gridcover_base::run::Run;
use num_bigint::BigUint;

use super::circuit::Lanes;
use super::plan::{Block, BlockLayout, Plan};
use super::{Half, ShortModulus};
use crate::Halt;

/// One limb of eight counts, for neighbouring near patterns.
type Row = [u32; 8];

pub struct Frontier {
    layout: Arc<BlockLayout>,
    /// Strip by strip, and within a strip limb by limb.
    rows: Vec<Row>,
    limbs: usize,
    /// No count has more bits.
    bits: usize,
    /// If there is one, the counts are residues, which have been divided by 2 to the power of `lost_bits`.
    modulus: Option<ShortModulus>,
    lost_bits: usize,
    spare: Vec<Row>,
    /// The latest plan for each side. Lines that are alike share it.
    plans: [Option<Arc<Plan>>; 2],
}

impl Frontier {
    /// One way to reach the state with only these `shared` bits set.
    pub fn new(shared: u64, period: usize, modulus: Option<ShortModulus>) -> Self {
        let mut rows = vec![[0; 8]; 8];
        rows[0][0] = 1;
        Self {
            layout: Arc::new(BlockLayout::single(shared, period)),
            rows,
            limbs: 1,
            bits: 1,
            modulus,
            lost_bits: 0,
            spare: Vec::new(),
            plans: [None, None],
        }
    }

    /// A copy of the counts alone.
    pub fn snapshot(&self, run: &Run) -> Result<Self, Halt> {
        let rows = &self.rows[..self.layout.states() / 8 * self.limbs];
        run.require(self.bytes() + size_of_val(rows))?;
        Ok(Self { layout: self.layout.clone(), rows: rows.to_vec(), spare: Vec::new(), plans: [None, None], ..*self })
    }

    pub fn bits(&self) -> usize {
        self.bits
    }

    fn bytes(&self) -> usize {
        size_of::<Row>() * (self.rows.len() + self.spare.len())
    }

    /// The most states that two frontiers in a row would hold on the way through `halves`, if those can be planned.
    pub fn peak_states(&self, halves: impl Iterator<Item = Half>, run: &Run) -> Option<usize> {
        let mut layout = self.layout.clone();
        let mut peak = 0;
        for half in halves {
            let plan = Plan::new(half, layout, run).ok()?;
            peak = peak.max(plan.before.states() + plan.after.states());
            layout = plan.after;
        }
        Some(peak)
    }

    /// Sweeps `half`, after which the sides have swapped. The counts are expected to reach `final_bits`.
    pub fn advance(&mut self, half: Half, final_bits: usize, run: &Run) -> Result<(), Halt> {
        self.plans.swap(0, 1);
        let plan = match self.plans[0].take() {
            Some(plan) if plan.half == half && plan.before == self.layout => plan,
            _ => Arc::new(Plan::new(half, self.layout.clone(), run)?),
        };
        let after = &plan.after;
        let limbs = if self.modulus.is_some() { 1 } else { (self.bits + plan.gain_bits).div_ceil(32) };
        let total_rows = after.rows_before(after.rows.len());
        let final_limbs = limbs.max(final_bits.div_ceil(32));
        run.foresee(((self.layout.states() + 8 * total_rows) * 4) as f64 * final_limbs as f64, 1.0)?;
        let mut target = std::mem::take(&mut self.spare);
        if target.len() < total_rows * limbs {
            drop(target);
            run.require(self.bytes() + size_of::<Row>() * total_rows * limbs)?;
            target = vec![[0; 8]; total_rows * limbs];
        }

        let mut tasks = Vec::new();
        let mut rest = &mut target[..];
        for class in (0..after.rows.len()).filter(|&class| after.rows[class] > 0) {
            let strips;
            (strips, rest) = rest.split_at_mut(after.strips(class) * after.rows[class] * limbs);
            tasks.extend(
                strips
                    .chunks_exact_mut(after.rows[class] * limbs)
                    .enumerate()
                    .map(|(strip, rows)| (class, strip, rows)),
            );
        }
        let level = Level::new();
        let registers = plan.circuits.iter().map(|(circuit, _)| circuit.registers).max().unwrap_or(0);
        let bits = run.map_with(
            tasks,
            || vec![Lanes::default(); registers],
            |registers, (class, strip, rows)| {
                run.check()
                    .map(|()| dispatch!(level, simd => self.fill_strip(simd, &plan, class, strip, registers, rows)))
            },
        );
        self.bits = bits.into_iter().try_fold(1, |most, bits| bits.map(|bits| bits.max(most)))?;
        self.layout = plan.after.clone();
        self.limbs = limbs;
        self.lost_bits += if self.modulus.is_some() { 32 } else { 0 };
        self.spare = std::mem::replace(&mut self.rows, target);
        self.plans[0] = Some(plan);
        Ok(())
    }

    /// Works out one strip of the next frontier, and returns the bits of its largest count.
    #[inline(always)]
    fn fill_strip(
        &self,
        simd: impl Simd,
        plan: &Plan,
        class: usize,
        strip: usize,
        registers: &mut [Lanes],
        target: &mut [Row],
    ) -> usize {
        let layout = &*self.layout;
        let (circuit, outputs) = &plan.circuits[class];
        let mut planes = target.chunks_exact_mut(outputs.len());
        let mut bits = 0;
        let mut plane = planes.next();
        for limb in 0..self.bits.div_ceil(32) {
            let mut inputs = circuit.inputs.as_chunks::<8>().0.iter();
            for block in layout.blocks_of_far(class) {
                let height = layout.rows[block.near];
                let first = layout.rows_before(block.near) * self.limbs + limb * height + block.offset + 8 * strip;
                for (source, homes) in (0..layout.strips(block.near)).zip(&mut inputs) {
                    let tile =
                        self.rows[first + source * height * self.limbs..].first_chunk().expect("rows come in eights");
                    for (column, &home) in transposed(simd, tile).iter().zip(homes) {
                        registers[home as usize] = Lanes(column.map(u64::from));
                    }
                }
            }
            circuit.evaluate(registers);

            // The carries wait in the next limb's place. The last limb has none.
            let (Some(low), mut high) = (plane, planes.next()) else { break };
            if let Some(modulus) = self.modulus {
                for (row, &register) in low.iter_mut().zip(outputs) {
                    *row = registers[register as usize].0.map(|sum| modulus.shrink(sum));
                }
                return 32;
            }
            let mut any = [0; 8];
            let carried = if limb == 0 { 0 } else { u32::MAX };
            for (index, (row, &register)) in low.iter_mut().zip(outputs).enumerate() {
                let lanes = registers[register as usize].0;
                let sums: [u64; 8] = std::array::from_fn(|lane| lanes[lane] + u64::from(row[lane] & carried));
                *row = sums.map(|sum| sum as u32);
                if let Some(high) = &mut high {
                    high[index] = sums.map(|sum| (sum >> 32) as u32);
                }
                any = std::array::from_fn(|lane| any[lane] | sums[lane]);
            }
            bits = any
                .into_iter()
                .fold(0, |all, lane| all | lane)
                .checked_ilog2()
                .map_or(bits, |top| bits.max(32 * limb + top as usize + 1));
            plane = high;
        }
        bits
    }

    /// The limbs of one count, least significant first.
    fn limbs_at(&self, block: &Block, near: usize, far: usize) -> impl Iterator<Item = u32> + Clone {
        let height = self.layout.rows[block.near];
        let first = (self.layout.rows_before(block.near) + near / 8 * height) * self.limbs + block.offset + far;
        (0..self.bits.div_ceil(32)).map(move |limb| self.rows[first + limb * height][near % 8])
    }

    /// Takes every count modulo `modulus`, which is below 2^96, once they have grown well past it.
    pub fn reduce(&mut self, modulus: u128, run: &Run) {
        let bits = modulus.ilog2() as usize + 1;
        let limbs = self.limbs;
        let used = self.bits.div_ceil(32);
        if self.bits < bits + 64 {
            return;
        }
        for (class, &height) in self.layout.rows.iter().enumerate().filter(|&(_, &height)| height > 0) {
            let rows =
                &mut self.rows[self.layout.rows_before(class) * limbs..self.layout.rows_before(class + 1) * limbs];
            run.map(rows.chunks_exact_mut(height * limbs), |strip| {
                for (row, lane) in (0..height).flat_map(|row| (0..8).map(move |lane| (row, lane))) {
                    let residue = (0..used)
                        .rev()
                        .fold(0, |rest, limb| (rest << 32 | u128::from(strip[limb * height + row][lane])) % modulus);
                    for limb in 0..bits.div_ceil(32) {
                        strip[limb * height + row][lane] = (residue >> (32 * limb)) as u32;
                    }
                }
            });
        }
        self.bits = bits;
    }

    /// The total count of the states with nothing on either side and `wanted` shared bits.
    pub fn total(&self, wanted: impl Fn(u64) -> bool) -> BigUint {
        let starts_empty = |lists: &[Vec<u64>], class: usize| lists[class].first() == Some(&0);
        let closed = |block: &&Block| {
            wanted(block.shared)
                && starts_empty(&self.layout.near, block.near)
                && starts_empty(&self.layout.far, block.far)
        };
        let counts =
            self.layout.blocks.iter().filter(closed).map(|block| BigUint::new(self.limbs_at(block, 0, 0).collect()));
        counts.sum::<BigUint>() << self.lost_bits
    }

    /// The sum, over the states, of the count here times `other`'s count for the complement within `whole`,
    /// which gives the near, shared and far bits.
    pub fn meet(&self, other: &Self, whole: [u64; 3], run: &Run) -> Result<BigUint, Halt> {
        let complements = |ours: &[u64], theirs: &[Vec<u64>], whole: u64| -> Vec<(usize, (usize, usize))> {
            ours.iter()
                .enumerate()
                .filter_map(|(place, pattern)| Some((place, BlockLayout::locate(theirs, whole ^ pattern)?)))
                .collect()
        };
        let mut total = BigUint::ZERO;
        for block in &self.layout.blocks {
            let nears = complements(&self.layout.near[block.near], &other.layout.near, whole[0]);
            let fars = complements(&self.layout.far[block.far], &other.layout.far, whole[2]);
            // Complements of one class all have one class.
            let (Some(&(_, (near, _))), Some(&(_, (far, _)))) = (nears.first(), fars.first()) else { continue };
            let is_partner =
                |theirs: &&Block| (theirs.shared, theirs.near, theirs.far) == (whole[1] ^ block.shared, near, far);
            let Some(partner) = other.layout.blocks.iter().find(is_partner) else { continue };
            let sums = run.map(nears.chunks(8), |nears| {
                run.check()?;
                let mut columns = vec![0u128; self.limbs + other.limbs];
                for (&(far, (_, their_far)), &(near, (_, their_near))) in
                    fars.iter().flat_map(|far| nears.iter().map(move |near| (far, near)))
                {
                    let theirs = other.limbs_at(partner, their_near, their_far);
                    for (limb, ours) in self.limbs_at(block, near, far).enumerate() {
                        for (column, theirs) in columns[limb..].iter_mut().zip(theirs.clone()) {
                            *column += u128::from(u64::from(ours) * u64::from(theirs));
                        }
                    }
                }
                Ok(columns.into_iter().rev().fold(BigUint::ZERO, |sum, column| (sum << 32) + column))
            });
            total += sums.into_iter().sum::<Result<BigUint, Halt>>()?;
        }
        Ok(total << (self.lost_bits + other.lost_bits))
    }
}

/// Three perfect shuffles of 64 numbers swap the three bits of the row with those of the column.
#[inline(always)]
fn transposed<S: Simd>(simd: S, tile: &[Row; 8]) -> [Row; 8] {
    let mut rows = [u32x8::simd_from(simd, 0); 8];
    for (row, &counts) in rows.iter_mut().zip(tile) {
        *row = u32x8::simd_from(simd, counts);
    }
    for _ in 0..3 {
        let before = rows;
        for pair in 0..4 {
            (rows[2 * pair], rows[2 * pair + 1]) = simd.interleave_u32x8(before[pair], before[pair + 4]);
        }
    }
    rows.map(|row| *row)
}
