//! The outline of cells that are given as runs, in time that does not depend on how long the runs are.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Corner;

/// The straight edges around `runs`, which are places in reading order on a grid of `cols` columns, each within a row.
pub(super) fn outline(runs: &[Range<usize>], cols: usize) -> Vec<[Corner; 2]> {
    let (Some(first), Some(last)) = (runs.first(), runs.last()) else { return Vec::new() };
    let mut edges = Vec::new();
    // The upright edges that reach the current row, by their column, with the row that each starts at.
    let mut uprights: BTreeMap<u32, u32> = BTreeMap::new();
    let mut runs = runs.iter().peekable();
    for row in first.start / cols..=last.start / cols + 1 {
        // The outline runs level wherever this row and the one above differ, so it turns at each end that one lacks.
        let mut turns: Vec<u32> = uprights.keys().copied().collect();
        while let Some(run) = runs.next_if(|run| run.start / cols == row) {
            turns.extend([run.start, run.end].map(|place| (place - row * cols) as u32));
        }
        turns.sort_unstable();
        let unpaired = turns.chunk_by(|a, b| a == b).filter(|equal| equal.len() % 2 == 1);
        let turns: Vec<u32> = unpaired.map(|equal| equal[0]).collect();

        let row = row as u32;
        edges.extend(turns.as_chunks().0.iter().map(|&[left, right]| [[row, left], [row, right]]));
        for col in turns {
            match uprights.remove(&col) {
                Some(top) => edges.push([[top, col], [row, col]]),
                None => _ = uprights.insert(col, row),
            }
        }
    }
    edges
}
