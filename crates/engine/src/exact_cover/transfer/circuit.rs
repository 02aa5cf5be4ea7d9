//! Half a line of a sweep, worked out once as a straight-line program of additions.
//!
//! The frontier is swept symbolically: a state's value is a wire, passing a value on costs nothing, and
//! only two ways into one state cost an addition. Wires that reach no output are dropped, and the rest
//! share as few registers as their lifetimes allow.

use std::collections::hash_map::Entry;

use gridcover_base::run::Run;
use rustc_hash::FxHashMap;

use super::Half;
use crate::Halt;

/// Eight independent sums, one cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Lanes(pub [u64; 8]);

/// Register 0 always holds zero, and register 1 takes the inputs that nothing needs.
pub(super) const ZERO: u32 = 0;
const UNUSED: u32 = 1;

/// A half with more states than this is not worth a circuit.
const MOST_STATES: usize = 1 << 22;

pub(super) struct Circuit {
    /// The register that each input is loaded into.
    pub inputs: Vec<u32>,
    /// A sum's register, and its two terms'.
    additions: Vec<[u32; 3]>,
    /// Each final state, with its register.
    pub outputs: Vec<(u64, u32)>,
    pub registers: usize,
}

impl Circuit {
    /// `inputs` are the states to start from; `None` is padding.
    pub fn new(half: &Half, inputs: &[Option<u64>], run: &Run) -> Result<Self, Halt> {
        let mut states: Vec<(u64, u32)> =
            inputs.iter().zip(0..).filter_map(|(&state, wire)| Some((state?, wire))).collect();
        let mut sums = Vec::new();
        let mut places = FxHashMap::<u64, u32>::default();
        let mut next = Vec::<(u64, u32)>::new();
        for cell in &half.cells {
            places.clear();
            let mut reach = |state: u64, wire: u32| match places.entry(state) {
                Entry::Vacant(entry) => {
                    entry.insert(next.len() as u32);
                    next.push((state, wire));
                }
                Entry::Occupied(entry) => {
                    let total = &mut next[*entry.get() as usize].1;
                    sums.push([*total, wire]);
                    *total = (inputs.len() + sums.len() - 1) as u32;
                }
            };
            run.afford(0, 64 * states.len() * cell.moves.len().min(4))?;
            for (index, &(state, wire)) in states.iter().enumerate() {
                run.check_sometimes(index)?;
                if state & cell.bit != 0 || cell.may_wait {
                    reach(state, wire);
                }
                if state & cell.bit == 0 {
                    let fitting = cell
                        .moves
                        .iter()
                        .filter(|step| state & step.needs == 0 && (state + step.adds) & half.overflow == 0);
                    for step in fitting {
                        reach(state + step.adds, wire);
                    }
                }
            }
            if next.len() > MOST_STATES {
                return Err(Halt::Unsuited);
            }
            states.clear();
            states.append(&mut next);
        }
        states.retain(|&(state, _)| !half.dead_ends.iter().any(|end| end.dooms(state)));
        for (state, _) in &mut states {
            *state = half.finish(*state);
        }
        Ok(Self::allocated(inputs.len(), &sums, states))
    }

    /// Going backward, a wire takes a register at its last use and gives it up where it is made.
    fn allocated(inputs: usize, sums: &[[u32; 2]], mut outputs: Vec<(u64, u32)>) -> Self {
        let mut homes = vec![UNUSED; inputs + sums.len()];
        let mut free = Vec::new();
        let mut registers = 2u32;
        let mut home = |wire: u32, homes: &mut [u32], free: &mut Vec<u32>| {
            if homes[wire as usize] == UNUSED {
                homes[wire as usize] = free.pop().unwrap_or(registers);
                registers = registers.max(homes[wire as usize] + 1);
            }
            homes[wire as usize]
        };
        for (_, wire) in &mut outputs {
            *wire = home(*wire, &mut homes, &mut free);
        }
        let mut additions = Vec::new();
        for (index, terms) in sums.iter().enumerate().rev() {
            let sum = homes[inputs + index];
            if sum != UNUSED {
                free.push(sum);
                let [a, b] = terms.map(|wire| home(wire, &mut homes, &mut free));
                additions.push([sum, a, b]);
            }
        }
        additions.reverse();
        homes.truncate(inputs);
        Self { inputs: homes, additions, outputs, registers: registers as usize }
    }

    /// The most that any output is, when every input is one.
    pub fn gain(&self) -> u64 {
        let mut values = vec![1u64; self.registers];
        for &[sum, a, b] in &self.additions {
            values[sum as usize] = values[a as usize].saturating_add(values[b as usize]);
        }
        self.outputs.iter().map(|&(_, register)| values[register as usize]).max().unwrap_or(0)
    }

    #[inline(always)]
    pub fn evaluate(&self, registers: &mut [Lanes]) {
        for &[sum, a, b] in &self.additions {
            let a = registers[a as usize].0;
            let b = registers[b as usize].0;
            registers[sum as usize] = Lanes(std::array::from_fn(|lane| a[lane] + b[lane]));
        }
    }
}
