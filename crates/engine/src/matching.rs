//! A maximum matching of a bipartite graph.
//!
//! Each phase grows disjoint alternating trees from all the unmatched left vertices at once, and flips
//! one path in each tree that reaches an unmatched right vertex. A phase with no flip proves the maximum.

use gridcover_base::collections::Lists;
use gridcover_base::run::{Run, Stop};

const NONE: u32 = u32::MAX;

pub struct Matching<'a> {
    neighbours: &'a Lists<u32>,
    of_left: Vec<u32>,
    of_right: Vec<u32>,
}

impl<'a> Matching<'a> {
    /// The empty matching. `neighbours` lists each left vertex's right ones.
    pub fn new(neighbours: &'a Lists<u32>, rights: usize) -> Self {
        Self { neighbours, of_left: vec![NONE; neighbours.len()], of_right: vec![NONE; rights] }
    }

    /// If the run stops this, the matching is still valid.
    pub fn maximise(&mut self, run: &Run) -> Result<(), Stop> {
        loop {
            let roots: Vec<u32> = self.unmatched().collect();
            if self.grow(&roots, run)?.0 == 0 {
                return Ok(());
            }
        }
    }

    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        self.of_left
            .iter()
            .enumerate()
            .filter(|&(_, &right)| right != NONE)
            .map(|(left, &right)| (left, right as usize))
    }

    fn unmatched(&self) -> impl Iterator<Item = u32> {
        (0..).zip(&self.of_left).filter(|&(_, &right)| right == NONE).map(|(left, _)| left)
    }

    /// For a maximum matching that misses a left vertex: left vertices that have one neighbour too few (Hall).
    pub fn crowded(&mut self, run: &Run) -> Result<Option<Vec<u32>>, Stop> {
        let root = self.unmatched().next();
        root.map(|root| Ok(self.grow(&[root], run)?.1)).transpose()
    }

    /// For a maximum matching: left vertices that lack a neighbour for each one that it misses (König).
    pub fn all_crowded(&mut self, run: &Run) -> Result<Vec<u32>, Stop> {
        let roots: Vec<u32> = self.unmatched().collect();
        Ok(self.grow(&roots, run)?.1)
    }

    /// One phase. Returns the paths flipped, and the left vertices reached.
    fn grow(&mut self, roots: &[u32], run: &Run) -> Result<(usize, Vec<u32>), Stop> {
        let mut parents = vec![NONE; self.of_right.len()];
        let mut queue: Vec<(u32, u32)> = roots.iter().map(|&root| (root, root)).collect();
        let mut next = 0;
        let mut flipped = 0;
        while let Some(&(left, root)) = queue.get(next) {
            run.check_sometimes(next)?;
            next += 1;
            for &right in &self.neighbours[left as usize] {
                if self.of_left[root as usize] != NONE || parents[right as usize] != NONE {
                    continue;
                }
                parents[right as usize] = left;
                if self.of_right[right as usize] != NONE {
                    queue.push((self.of_right[right as usize], root));
                    continue;
                }
                flipped += 1;
                let mut end = right;
                while end != NONE {
                    self.of_right[end as usize] = parents[end as usize];
                    end = std::mem::replace(&mut self.of_left[parents[end as usize] as usize], end);
                }
            }
        }
        Ok((flipped, queue.into_iter().map(|(left, _)| left).collect()))
    }
}
