//! An upper bound on the number of covers, from sweeps of parts of the problem.
//!
//! The options are dealt into groups. A cover takes from each group some options that do not overlap, and that hold
//! every item which no other group can. So there are no more covers than the product of the groups' ways to do that.
//! Quotas are ignored, which only raises the bound. Every item must be required.

use gridcover_base::run::Run;
use num_bigint::BigUint;

use super::{Cover, sweep};
use crate::Halt;

/// An option belongs to the group of its first item. It gives up on a sweep with more than `most_states`.
pub fn most_covers(cover: &Cover, groups: &[usize], most_states: usize, run: &Run) -> Result<BigUint, Halt> {
    let mut product = BigUint::from(1u8);
    for group in 0..=groups.iter().copied().max().unwrap_or(0) {
        product *= sweep::count(&part(cover, |items| groups[items[0] as usize] == group), None, most_states, run)?;
    }
    Ok(product)
}

/// The options that are its own and their items, with a gap for each of those that another option holds too.
fn part(cover: &Cover, is_own: impl Fn(&[u32]) -> bool) -> Cover {
    let mut is_held = vec![false; cover.items];
    let mut is_shared = vec![false; cover.items];
    for items in cover.options.iter() {
        let marks = if is_own(items) { &mut is_held } else { &mut is_shared };
        for &item in items {
            marks[item as usize] = true;
        }
    }
    let numbers = gridcover_base::collections::running_totals(is_held.iter().map(|&is_held| u32::from(is_held)));
    let size = numbers[cover.items] as usize;
    let mut part = Cover::new(size, size, Vec::new());
    for items in cover.options.iter().filter(|items| is_own(items)) {
        part.add(&mut Vec::from_iter(items.iter().map(|&item| numbers[item as usize])), &[], 0);
    }
    for item in (0..cover.items).filter(|&item| is_held[item] && is_shared[item]) {
        part.add(&mut [numbers[item]], &[], 0);
    }
    part
}
