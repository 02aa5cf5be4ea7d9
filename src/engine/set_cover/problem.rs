//! Weighted elements, and sets of them stored as runs of consecutive numbers.
//!
//! With prefix sums over the elements, a set is scored in one step for each run, however long the runs are.

use crate::collections::Lists;
use crate::collections::running_totals;
use crate::run::Run;

/// The elements from `.0` up to but not including `.1`.
pub(crate) type Span = (u32, u32);

/// The group of sets that the budget pays for. Of every other group, one set is chosen for free.
pub(crate) const BUDGETED: u32 = 0;

#[derive(Clone, Default)]
pub(crate) struct Problem {
    pub weights: Vec<u32>,
    /// Each set's runs: sorted, and apart from each other.
    pub sets: Lists<Span>,
    pub groups: Vec<u32>,
    pub free_groups: usize,
}

impl Problem {
    pub fn len(&self) -> usize {
        self.sets.len()
    }

    /// `runs` are sorted and disjoint, and may be empty or touch.
    pub fn push(&mut self, group: u32, runs: impl IntoIterator<Item = Span>) {
        self.sets.push(joined(runs));
        self.groups.push(group);
    }

    pub(super) fn elements(&self, set: u32) -> impl Iterator<Item = usize> + Clone {
        self.sets[set as usize].iter().flat_map(|&(start, end)| start as usize..end as usize)
    }

    /// The sum over a set, given the prefix sums of what is summed.
    #[inline]
    pub(super) fn score(&self, set: u32, sums: &[i64]) -> i64 {
        self.sets[set as usize].iter().map(|&(start, end)| sums[end as usize] - sums[start as usize]).sum()
    }

    /// Each set's sum of `values`.
    pub(super) fn scores(&self, values: &[u32]) -> Vec<i64> {
        let mut sums = Vec::new();
        prefix_sums(values.iter().map(|&value| i64::from(value)), &mut sums);
        self.all().map(|set| self.score(set, &sums)).collect()
    }

    pub(super) fn all(&self) -> std::ops::Range<u32> {
        0..self.len() as u32
    }

    pub(super) fn group(&self, set: u32) -> usize {
        self.groups[set as usize] as usize
    }

    pub(super) fn is_budgeted(&self, set: u32) -> bool {
        self.groups[set as usize] == BUDGETED
    }

    /// How many of `sets` the budget pays for.
    pub(super) fn spent(&self, sets: &[u32]) -> usize {
        sets.iter().filter(|&&set| self.is_budgeted(set)).count()
    }

    /// How many sets of each group may be chosen.
    pub(super) fn capacities(&self, budget: usize) -> Vec<usize> {
        std::iter::once(budget).chain(std::iter::repeat_n(1, self.free_groups)).collect()
    }

    /// How many of `sets` hold each element.
    pub fn depths(&self, sets: impl IntoIterator<Item = u32>) -> Vec<u32> {
        let mut depths = vec![0u32; self.weights.len() + 1];
        for set in sets {
            for &(start, end) in &self.sets[set as usize] {
                depths[start as usize] = depths[start as usize].wrapping_add(1);
                depths[end as usize] = depths[end as usize].wrapping_sub(1);
            }
        }
        depths.pop();
        for element in 1..depths.len() {
            depths[element] = depths[element].wrapping_add(depths[element - 1]);
        }
        depths
    }

    pub(super) fn covered(&self, sets: &[u32]) -> u64 {
        self.weight_of_held(&self.depths(sets.iter().copied()))
    }

    /// The weight of the elements whose depth is not 0.
    pub(super) fn weight_of_held(&self, depths: &[u32]) -> u64 {
        depths.iter().zip(&self.weights).map(|(&depth, &weight)| u64::from(if depth > 0 { weight } else { 0 })).sum()
    }

    pub(super) fn size(&self, set: u32) -> usize {
        self.sets[set as usize].iter().map(|&(start, end)| (end - start) as usize).sum()
    }

    pub(super) fn total(&self) -> u64 {
        self.weights.iter().map(|&weight| u64::from(weight)).sum()
    }

    /// The sets' sizes, added up.
    pub(super) fn entries(&self) -> usize {
        self.sets.entries().iter().map(|&(start, end)| (end - start) as usize).sum()
    }

    fn runs_of(&self, sets: &[u32]) -> usize {
        sets.iter().map(|&set| self.sets[set as usize].len()).sum()
    }

    /// Whether the run has room for a copy of `sets` for each of the two kinds of work that go on side by side.
    pub(super) fn can_copy(&self, sets: &[u32], run: &Run) -> bool {
        run.afford(0, 2 * size_of::<Span>() * self.runs_of(sets)).is_ok()
    }

    /// Only `sets`, numbered in that order.
    pub(super) fn narrowed(&self, sets: &[u32]) -> Self {
        let mut narrowed = Self { weights: self.weights.clone(), free_groups: self.free_groups, ..Self::default() };
        narrowed.sets.reserve(self.runs_of(sets));
        for &set in sets {
            narrowed.push(self.groups[set as usize], self.sets[set as usize].iter().copied());
        }
        narrowed
    }

    /// Each element's weight moves to its representative, and only the representatives are left. Also gives each element's new
    /// number. `None` if the run ends first.
    pub(super) fn condensed(&self, representatives: &[u32], run: &Run) -> Option<(Self, Vec<u32>)> {
        run.check().ok()?;
        let mut is_kept = vec![false; self.weights.len()];
        for (&representative, &weight) in representatives.iter().zip(&self.weights) {
            is_kept[representative as usize] |= weight > 0;
        }
        let ranks = running_totals(is_kept.into_iter().map(u32::from));
        let kept = ranks[self.weights.len()];
        let mut condensed =
            Self { weights: vec![0; kept as usize + 1], free_groups: self.free_groups, ..Self::default() };
        let numbers: Vec<u32> = representatives.iter().map(|&representative| ranks[representative as usize]).collect();
        for (&number, weight) in numbers.iter().zip(&self.weights) {
            condensed.weights[number as usize] += weight;
        }
        condensed.sets.reserve(self.sets.entries().len());
        for (runs, &group) in self.sets.iter().zip(&self.groups) {
            run.check_sometimes(16 * condensed.len()).ok()?;
            condensed.push(group, runs.iter().map(|&(start, end)| (ranks[start as usize], ranks[end as usize])));
        }
        Some((condensed, numbers))
    }
}

/// Drops empty runs and joins those that touch.
pub(crate) fn joined(runs: impl IntoIterator<Item = Span>) -> impl Iterator<Item = Span> {
    let mut runs = runs.into_iter().filter(|(start, end)| start < end).peekable();
    std::iter::from_fn(move || {
        let (start, mut end) = runs.next()?;
        while let Some((_, further)) = runs.next_if(|&(next, _)| next == end) {
            end = further;
        }
        Some((start, end))
    })
}

/// Both are lists of runs as a [`Problem`] holds them.
pub(crate) fn is_subset(inner: &[Span], outer: &[Span]) -> bool {
    let mut outer = outer.iter().peekable();
    inner.iter().all(|&(start, end)| {
        while outer.next_if(|&&(_, outer_end)| outer_end < end).is_some() {}
        outer.peek().is_some_and(|&&(outer_start, _)| outer_start <= start)
    })
}

/// Starts with 0, so it is one longer than `values`.
pub(super) fn prefix_sums(values: impl Iterator<Item = i64>, sums: &mut Vec<i64>) {
    let mut sum = 0;
    sums.clear();
    sums.push(0);
    sums.extend(values.map(|value| {
        sum += value;
        sum
    }));
}
