//! Rules out turns by counting cells, before any clause is written. That leaves a fraction of the clauses.
//!
//! A turn is not needed if some other gains more cells that only this camera can see than it could lose in all.

use super::crossings::{Cells, Crossings};
use super::stretches::{SEEN, UNSEEN};
use crate::collections::{Lists, ones};
use crate::engine::weighted_csp::Literal;

/// What rests on one of a variable's literals.
#[derive(Clone, Copy, Default)]
struct Stake {
    values: u8,
    /// The cells that nothing else can see, and all that it sees.
    sure: u32,
    most: u32,
}

/// For each variable, a bit for each value that it keeps of its `sizes`. Some best aiming has only those.
pub(super) fn needed_values(sizes: &[u8], literals: &Lists<Literal>, cells: &[Cells]) -> Vec<u8> {
    let mut stakes = vec![[Stake::default(); 4]; sizes.len()];
    for (literals, cells) in literals.iter().zip(cells) {
        for literal in literals {
            // A literal has one value, or all but one, and that value tells it from its variable's others.
            let values = literal.values() as u8;
            let odd_bit = if values.is_power_of_two() { values } else { !values };
            let odd_one_out = odd_bit.trailing_zeros();
            let stake = &mut stakes[literal.variable()][odd_one_out as usize];
            stake.values = values;
            stake.sure += if literals.len() == 1 { cells.lone } else { 0 };
            stake.most += cells.lone + cells.shared;
        }
    }
    sizes.iter().zip(&stakes).map(|(&size, stakes)| undominated(size, stakes)).collect()
}

fn undominated(size: u8, stakes: &[Stake; 4]) -> u8 {
    let can_switch = |from: u8, to: u8| {
        let mut lost = 0;
        let mut gained = 0;
        for stake in stakes {
            let is_seen_at = |value: u8| stake.values >> value & 1 == 1;
            lost += stake.most * u32::from(is_seen_at(from) & !is_seen_at(to));
            gained += stake.sure * u32::from(is_seen_at(to) & !is_seen_at(from));
        }
        gained >= lost
    };
    let mut kept = (1 << size) - 1;
    for from in 0..size {
        let mut is_needless = false;
        for to in 0..size {
            is_needless |= (to != from) & (kept >> to & 1 == 1) & can_switch(from, to);
        }
        kept ^= u8::from(is_needless) << from;
    }
    kept
}

impl Crossings {
    /// Holds each variable to its `kept` values, which are numbered afresh.
    pub fn narrow(&mut self, kept: &[u8]) {
        let mut narrowed = Lists::default();
        let mut numbers = Vec::with_capacity(self.literals.len());
        for fixed in [UNSEEN, SEEN] {
            narrowed.push([]);
            numbers.push(fixed);
        }
        let mut open = Vec::new();
        for literals in self.literals.iter().skip(numbers.len()) {
            let mut is_seen = false;
            open.clear();
            for literal in literals {
                let domain = u64::from(kept[literal.variable()]);
                let values = literal.values() & domain;
                is_seen |= values == domain;
                if values != 0 && values != domain {
                    open.push(literal.within(domain));
                }
            }
            if is_seen || open.is_empty() {
                numbers.push(if is_seen { SEEN } else { UNSEEN });
            } else {
                numbers.push(narrowed.len() as u32);
                narrowed.push(open.iter().copied());
            }
        }
        self.literals = narrowed;
        for stretch in self.across.entries_mut().iter_mut().chain(self.down.entries_mut()) {
            *stretch = numbers[*stretch as usize];
        }
    }
}

/// The values as they were numbered before [`Crossings::narrow`].
pub(super) fn widened(values: &[u8], kept: &[u8]) -> Vec<u8> {
    let original = |(&value, &kept): (&u8, &u8)| ones(kept.into()).nth(value.into()).expect("the value was kept") as u8;
    values.iter().zip(kept).map(original).collect()
}
