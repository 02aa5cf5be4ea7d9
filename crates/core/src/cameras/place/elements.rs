//! The watched cells as the elements of a set cover problem.

use std::ops::Range;

use crate::cameras::fan::Strip;
use crate::cameras::quote::{Ground, Job, Need};
use crate::collections::{BitSet, Lists};
use crate::engine::set_cover::Duty;
use crate::grid::Cell;

/// A run of one kind of watched floor, within a row.
#[derive(Clone, Copy)]
struct Patch {
    first_col: u32,
    len: u32,
    ground: Ground,
    /// That of its first cell.
    element: u32,
}

/// The part of a patch that is in view.
#[derive(Clone, Copy)]
pub(super) struct SeenPatch {
    pub strip: Strip,
    pub ground: Ground,
    /// The element of the cell in the camera's own column, if the patch went on to there.
    origin: i64,
}

impl SeenPatch {
    /// The elements of `part`, which lies within its strip.
    pub fn elements(&self, part: Strip) -> (u32, u32) {
        ((self.origin + part.first) as u32, (self.origin + part.last + 1) as u32)
    }
}

/// They are numbered in reading order, first the plain ones and then those with a duty.
pub(super) struct Elements {
    /// For each row.
    patches: Lists<Patch>,
    cols: usize,
    pub count: usize,
    /// Those of the last elements.
    pub duties: Vec<Duty>,
}

pub(super) fn duty(need: Need) -> Duty {
    Duty { demand: need.views.into(), is_required: need.is_required }
}

impl Elements {
    /// `is_settled` tells the places that are covered already. They are no elements.
    pub fn new(job: &Job, is_settled: Option<&BitSet>) -> Self {
        let cols = job.grounds.cols();
        let mut patches = Lists::default();
        let mut grounds = Vec::new();
        for row in 0..job.grounds.rows() {
            grounds.clear();
            grounds.extend_from_slice(job.grounds.row(row));
            if let Some(is_settled) = is_settled {
                for (place, ground) in (row * cols..).zip(&mut grounds) {
                    if is_settled.contains(place) {
                        *ground = Ground::Unwatched;
                    }
                }
            }
            let mut end = 0;
            let runs = grounds.chunk_by(|a, b| a == b).map(|alike| {
                let len = alike.len() as u32;
                end += len;
                Patch { first_col: end - len, len, ground: alike[0], element: 0 }
            });
            patches.push(runs.filter(|patch| matches!(patch.ground, Ground::Watched(_))));
        }

        let mut count = 0;
        let mut duties = Vec::new();
        for is_plain in [true, false] {
            for patch in patches.entries_mut() {
                let Ground::Watched(need) = patch.ground else { continue };
                let duty = duty(job.needs[usize::from(need)]);
                if (duty == Duty::NONE) == is_plain {
                    patch.element = count;
                    count += patch.len;
                    duties.extend(std::iter::repeat_n(duty, if is_plain { 0 } else { patch.len as usize }));
                }
            }
        }
        Self { patches, cols, count: count as usize, duties }
    }

    /// Each run of elements in reading order, with the place of its first cell and the number of its need.
    pub fn runs(&self) -> impl Iterator<Item = (Range<usize>, usize, u16)> {
        let rows = self.patches.iter().enumerate();
        rows.flat_map(move |(row, patches)| {
            patches.iter().filter_map(move |patch| {
                let Ground::Watched(need) = patch.ground else { return None };
                let elements = patch.element as usize..(patch.element + patch.len) as usize;
                Some((elements, row * self.cols + patch.first_col as usize, need))
            })
        })
    }

    /// Each element with its place, in reading order.
    pub fn places(&self) -> impl Iterator<Item = (usize, usize)> {
        self.runs().flat_map(|(elements, first_place, _)| elements.zip(first_place..))
    }

    /// The patches in the `view` from a cell, in reading order.
    pub fn in_view(&self, from: Cell, view: &[Strip], seen: &mut Vec<SeenPatch>) {
        let col = from.col() as i64;
        seen.clear();
        for &strip in view {
            let patches = &self.patches[(from.row() as i64 + strip.down) as usize];
            let passed = patches.partition_point(|patch| i64::from(patch.first_col + patch.len) - col <= strip.first);
            for patch in &patches[passed..] {
                let first = i64::from(patch.first_col) - col;
                if first > strip.last {
                    break;
                }
                let last = first + i64::from(patch.len) - 1;
                let strip = Strip { first: strip.first.max(first), last: strip.last.min(last), ..strip };
                seen.push(SeenPatch { strip, ground: patch.ground, origin: i64::from(patch.element) - first });
            }
        }
    }

    /// For each element, one of the same need near the middle of its square of `side` cells, with a weight if any there
    /// has. The rim of a required zone stands for itself, since a selection that misses one cell of it is worth nothing.
    pub fn representatives(&self, job: &Job, weights: &[u32], side: usize) -> Vec<u32> {
        let grounds = &job.grounds;
        let off_centre = |line: usize| (line % side).abs_diff(side / 2);
        let mut representatives = Vec::from_iter(0..self.count as u32);
        // For one row of squares, the elements in each, with their need and how well they would stand for it.
        let mut squares = vec![Vec::new(); self.cols.div_ceil(side)];
        for top in (0..grounds.rows()).step_by(side) {
            for row in top..grounds.rows().min(top + side) {
                for patch in &self.patches[row] {
                    let Ground::Watched(need) = patch.ground else { continue };
                    let is_required = job.needs[usize::from(need)].is_required;
                    for (element, col) in (patch.element..patch.element + patch.len).zip(patch.first_col as usize..) {
                        let is_rim =
                            || grounds.neighbours(Cell::new(row, col)).any(|beside| grounds[beside] != patch.ground);
                        if !(is_required && is_rim()) {
                            let is_weightless = weights[element as usize] == 0;
                            squares[col / side].push((need, is_weightless, off_centre(row) + off_centre(col), element));
                        }
                    }
                }
            }
            for square in &mut squares {
                square.sort_by_key(|&(need, ..)| need);
                for alike in square.chunk_by(|a, b| a.0 == b.0) {
                    let Some(&(.., best)) = alike.iter().min() else { continue };
                    for &(.., element) in alike {
                        representatives[element as usize] = best;
                    }
                }
                square.clear();
            }
        }
        representatives
    }
}
