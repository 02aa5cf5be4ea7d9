//! Strikes out the options that no cover can hold, because the items around them could not then be covered.
//!
//! Each one that goes may doom others, so a rigid structure spreads in from the edges. A sweep of what is left has far
//! fewer states that lead nowhere.

use gridcover_base::collections::{Lists, ones};
use gridcover_base::run::{Run, Stop};

use super::Cover;

/// An option's window is the items that a chain of this many options reaches from it.
const REACH: usize = 2;

/// An option stays if this many steps do not settle its window.
const BUDGET: usize = 3000;

/// Items with this many options left are all alike to the search.
const MANY: usize = 3;

/// A cover with the same solutions. Every item must be required.
pub fn pruned(cover: &Cover, run: &Run) -> Result<Cover, Stop> {
    run.afford(0, 3 * cover.working_bytes())?;
    let mut pruner = Pruner {
        options: &cover.options,
        holding: cover.options.transposed(cover.items),
        is_alive: vec![true; cover.options.len()],
        is_covered: vec![false; cover.items],
        is_in_window: vec![false; cover.items],
    };
    let starting = cover.by_first_item();
    let most = pruner.holding.iter().map(<[u32]>::len).max().unwrap_or(0);
    let mut is_suspect: Vec<bool> = pruner.holding.iter().map(|options| options.len() < most).collect();
    while is_suspect.contains(&true) {
        for item in 0..cover.items {
            if !std::mem::take(&mut is_suspect[item]) {
                continue;
            }
            run.check()?;
            for &option in &starting[item] {
                for near in pruner.strike_if_doomed(option) {
                    is_suspect[near as usize] = true;
                }
            }
        }
    }
    Ok(cover.keeping(|option| pruner.is_alive[option as usize]))
}

/// For each option, whether it overlaps all those of some item that it does not hold, as a piece does that cuts off a
/// corner. This first step of pruning is quick enough to come before any search. Every item must be required.
pub(super) fn stranding(cover: &Cover) -> Vec<bool> {
    let options = cover.options.len();
    let holding = cover.options.transposed(cover.items);
    let mut holders = vec![vec![0u64; options.div_ceil(64)]; cover.items];
    for (option, items) in cover.options.iter().enumerate() {
        for &item in items {
            holders[item as usize][option / 64] |= 1 << (option % 64);
        }
    }
    let mut is_stranding = vec![false; options];
    let mut overlapping = vec![0; options.div_ceil(64)];
    for (item, own) in holding.iter().enumerate().filter(|(_, own)| !own.is_empty()) {
        let mut blockers: Vec<u64> = holders[item].iter().map(|word| !word).collect();
        // Options from both ends of the list lie far apart, so few others overlap both.
        let from_both_ends = own.iter().zip(own.iter().rev()).flat_map(|(early, late)| [early, late]);
        for &option in from_both_ends.take(own.len()) {
            overlapping.fill(0);
            for &held in &cover.options[option as usize] {
                for (word, more) in overlapping.iter_mut().zip(&holders[held as usize]) {
                    *word |= more;
                }
            }
            for (word, kept) in blockers.iter_mut().zip(&overlapping) {
                *word &= kept;
            }
            if blockers.iter().all(|&word| word == 0) {
                break;
            }
        }
        for (index, &word) in blockers.iter().enumerate() {
            for bit in ones(word) {
                is_stranding[64 * index + bit] = true;
            }
        }
    }
    is_stranding
}

struct Pruner<'a> {
    options: &'a Lists<u32>,
    /// For each item, the options that hold it.
    holding: Lists<u32>,
    is_alive: Vec<bool>,
    is_covered: Vec<bool>,
    is_in_window: Vec<bool>,
}

impl Pruner<'_> {
    /// Gives the items around `option` if it is struck out now.
    fn strike_if_doomed(&mut self, option: u32) -> Vec<u32> {
        if !self.is_alive[option as usize] {
            return Vec::new();
        }
        let window = self.window(option);
        let mut budget = BUDGET;
        let may_stay = self.may_cover_after(option, &window, &mut budget);
        self.is_alive[option as usize] = may_stay;
        if may_stay { Vec::new() } else { window }
    }

    /// The nearest items come first.
    fn window(&mut self, option: u32) -> Vec<u32> {
        let mut window = self.options[option as usize].to_vec();
        for &item in &window {
            self.is_in_window[item as usize] = true;
        }
        let mut ring = 0..window.len();
        for _ in 0..REACH {
            for place in ring.clone() {
                for &near in
                    self.holding[window[place] as usize].iter().flat_map(|&other| &self.options[other as usize])
                {
                    if !std::mem::replace(&mut self.is_in_window[near as usize], true) {
                        window.push(near);
                    }
                }
            }
            ring = ring.end..window.len();
        }
        for &item in &window {
            self.is_in_window[item as usize] = false;
        }
        window
    }

    fn fitting(&self, item: u32) -> impl Iterator<Item = u32> {
        let is_clear = |option: u32| self.options[option as usize].iter().all(|&item| !self.is_covered[item as usize]);
        self.holding[item as usize]
            .iter()
            .copied()
            .filter(move |&option| self.is_alive[option as usize] && is_clear(option))
    }

    fn set_covered(&mut self, option: u32, is_covered: bool) {
        for &item in &self.options[option as usize] {
            self.is_covered[item as usize] = is_covered;
        }
    }

    /// It is false only if nothing covers the rest of `window` once `option` is taken.
    fn may_cover_after(&mut self, option: u32, window: &[u32], budget: &mut usize) -> bool {
        if *budget == 0 {
            return true;
        }
        *budget -= 1;
        self.set_covered(option, true);
        let open = window.iter().copied().filter(|&item| !self.is_covered[item as usize]);
        let may_cover = open.min_by_key(|&item| self.fitting(item).take(MANY).count()).is_none_or(|scarcest| {
            let choices: Vec<u32> = self.fitting(scarcest).collect();
            choices.into_iter().any(|choice| self.may_cover_after(choice, window, budget))
        });
        self.set_covered(option, false);
        may_cover
    }
}
