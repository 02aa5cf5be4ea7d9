//! Which numbers of copies add up to an area.

use std::collections::BTreeMap;

use crate::tiles::{Copies, Pieces};

/// Copies of each piece, within its limits, that cover exactly `area` cells. Limited pieces are used sparingly.
/// With `waive_minimums`, any piece may be left out, as when other regions could hold it.
pub(in crate::tiles) fn copies_for(pieces: &Pieces, area: usize, waive_minimums: bool) -> Option<Vec<usize>> {
    let least = |copies: Copies| if waive_minimums { 0 } else { copies.min };
    let spare = |copies: Copies| copies.max.map_or(area, |max| area.min(max - least(copies)));
    let rest =
        pieces.iter().try_fold(area, |rest, piece| rest.checked_sub(piece.size().checked_mul(least(piece.copies))?))?;
    let mut stocks = BTreeMap::new();
    for piece in pieces.iter() {
        *stocks.entry(piece.size()).or_insert(0) += spare(piece.copies);
    }
    let mut stocks: Vec<(usize, usize)> = stocks.into_iter().rev().collect();
    stocks.sort_by_key(|&(size, stock)| std::cmp::Reverse((stock * size).min(area)));
    let mut extra: BTreeMap<usize, usize> = stocks.iter().map(|&(size, _)| size).zip(split(rest, &stocks)?).collect();

    let mut counts: Vec<usize> = pieces.iter().map(|piece| least(piece.copies)).collect();
    let mut order: Vec<usize> = (0..counts.len()).collect();
    order.sort_by_key(|&kind| pieces.kinds[kind].copies.max.is_some());
    for kind in order {
        let piece = &pieces.kinds[kind];
        let left = extra.get_mut(&pieces.kinds[kind].size())?;
        let taken = spare(piece.copies).min(*left);
        counts[kind] += taken;
        *left -= taken;
    }
    Some(counts)
}

/// How many of each `(size, stock)` make `total`, preferring the earlier ones.
///
/// If any choice does, one lies within twice the largest size, plus one, of the greedy choice (Eisenbrand
/// and Weismantel). So all but that much is taken outright, and a small knapsack settles the rest.
fn split(total: usize, stocks: &[(usize, usize)]) -> Option<Vec<usize>> {
    let margin = 2 * stocks.iter().map(|&(size, _)| size).max().unwrap_or(0) + 2;
    let mut unfilled = total;
    let mut rest = total;
    let mut counts = Vec::new();
    for &(size, stock) in stocks {
        let greedy = stock.min(unfilled / size);
        unfilled -= greedy * size;
        counts.push(greedy.saturating_sub(margin));
        rest -= greedy.saturating_sub(margin) * size;
    }
    if unfilled > margin {
        return None;
    }
    // For each sum that can be made: the first size that completes it, and how many of that size it takes.
    let mut made: Vec<Option<(usize, usize)>> = vec![None; rest + 1];
    made[0] = Some((usize::MAX, 0));
    for (index, &(size, stock)) in stocks.iter().enumerate() {
        for sum in size..=rest {
            let taken = made[sum - size].map(|(last, taken)| if last == index { taken + 1 } else { 1 });
            made[sum] = made[sum].or(taken.filter(|&taken| taken <= stock - counts[index]).map(|taken| (index, taken)));
        }
    }
    while rest > 0 {
        let (index, taken) = made[rest]?;
        counts[index] += taken;
        rest -= taken * stocks[index].0;
    }
    Some(counts)
}
