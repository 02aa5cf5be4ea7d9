//! The chessboard argument, applied to each position: the pieces that are left must make up the colours' difference.

use super::endgame::Demand;
use crate::exact_cover::Cover;

/// For each quota, the most by which the dark and the light items of one of its options differ.
pub(super) struct Balance(Vec<u64>);

impl Balance {
    /// `None` unless the items have colours and must all be covered, and only options with a quota are lopsided.
    pub fn of(cover: &Cover) -> Option<Self> {
        if cover.is_dark.is_empty() || cover.required < cover.items {
            return None;
        }
        let mut swings = vec![0; cover.quotas.len()];
        for option in cover.all() {
            let swing = excess(cover, cover.options[option as usize].iter().map(|&item| item as usize));
            match cover.claims(option).first() {
                Some(claim) => swings[claim.quota as usize] = swing.max(swings[claim.quota as usize]),
                None if swing == 0 => {}
                None => return None,
            }
        }
        Some(Self(swings))
    }

    pub fn is_lost(&self, cover: &Cover, demands: &[Demand]) -> bool {
        let (items, quotas) = demands.split_at(cover.items);
        let most: u64 = quotas.iter().zip(&self.0).map(|(quota, swing)| u64::from(quota.room) * swing).sum();
        excess(cover, (0..items.len()).filter(|&item| items[item].room > 0)) > most
    }
}

/// How many more of `items` have one colour than the other.
fn excess(cover: &Cover, items: impl Iterator<Item = usize>) -> u64 {
    items.map(|item| if cover.is_dark[item] { 1 } else { -1 }).sum::<i64>().unsigned_abs()
}
