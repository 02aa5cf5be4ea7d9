//! Weighted elements, and sets of them that have a cost.
//!
//! A set is stored as runs of consecutive elements. With prefix sums over the elements, it is scored in one step for
//! each run, however long the runs are.
//!
//! A plain element is covered by any set that holds it. The last elements may have a [`Duty`] instead. Keeping those
//! together lets the loops over the plain ones stay simple and quick.

use std::borrow::Cow;

use gridcover_base::collections::spans::{Span, depths_of, joined, prefix_sums, sum_over, tail, united, without};
use gridcover_base::collections::{Lists, running_totals};
use gridcover_base::run::Run;

/// The group of sets that the budget pays for. Of every other group, one set is chosen for free.
pub const BUDGETED: u32 = 0;

/// What choosing a set takes, and where it comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terms {
    pub group: u32,
    /// Sets with the same source count once toward a demand.
    pub source: u32,
    /// Positive. It comes out of its group's capacity, which is 1 for a free group.
    pub cost: u64,
}

#[cfg(test)]
impl Terms {
    /// For a problem that only counts its sets.
    pub fn unit(group: u32) -> Self {
        Self { group, source: 0, cost: 1 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Duty {
    /// The element is covered once sets from this many sources hold it.
    pub demand: u32,
    /// Whether a selection that does not cover it is no answer. Such an element has a weight.
    pub is_required: bool,
}

impl Duty {
    pub const NONE: Self = Self { demand: 1, is_required: false };
}

#[derive(Clone, Default)]
pub struct Problem {
    pub weights: Vec<u32>,
    /// Those of the last elements.
    pub duties: Vec<Duty>,
    /// Each set's runs: sorted, and apart from each other.
    pub sets: Lists<Span>,
    pub terms: Vec<Terms>,
    pub free_groups: usize,
}

impl Problem {
    pub fn len(&self) -> usize {
        self.sets.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// `runs` are sorted and disjoint, and may be empty or touch.
    pub fn push(&mut self, terms: Terms, runs: impl IntoIterator<Item = Span>) {
        self.sets.push(joined(runs));
        self.terms.push(terms);
    }

    /// The same elements, with no sets.
    pub(super) fn emptied(&self) -> Self {
        Self {
            weights: self.weights.clone(),
            duties: self.duties.clone(),
            free_groups: self.free_groups,
            ..Self::default()
        }
    }

    /// How many elements are plain.
    pub(super) fn plain(&self) -> usize {
        self.weights.len() - self.duties.len()
    }

    pub fn duty(&self, element: usize) -> Duty {
        element.checked_sub(self.plain()).map_or(Duty::NONE, |place| self.duties[place])
    }

    pub(super) fn has_required(&self) -> bool {
        self.duties.iter().any(|duty| duty.is_required)
    }

    pub fn has_equal_costs(&self) -> bool {
        let mut costs = self.all().filter(|&set| self.is_budgeted(set)).map(|set| self.cost(set));
        costs.next().is_none_or(|first| costs.all(|cost| cost == first))
    }

    pub(super) fn elements(&self, set: u32) -> impl Iterator<Item = usize> + Clone {
        self.sets[set as usize].iter().flat_map(|&(start, end)| start as usize..end as usize)
    }

    /// The sum over a set, given the prefix sums of what is summed.
    #[inline]
    pub(super) fn score(&self, set: u32, sums: &[i64]) -> i64 {
        sum_over(&self.sets[set as usize], sums)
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
        self.terms[set as usize].group as usize
    }

    pub(super) fn cost(&self, set: u32) -> u64 {
        self.terms[set as usize].cost
    }

    pub(super) fn source(&self, set: u32) -> u32 {
        self.terms[set as usize].source
    }

    pub(super) fn is_budgeted(&self, set: u32) -> bool {
        self.terms[set as usize].group == BUDGETED
    }

    /// What the budget pays for `sets`.
    pub(super) fn spent(&self, sets: &[u32]) -> u64 {
        sets.iter().filter(|&&set| self.is_budgeted(set)).map(|&set| self.cost(set)).sum()
    }

    /// What the chosen sets of each group may cost together.
    pub(super) fn capacities(&self, budget: u64) -> Vec<u64> {
        std::iter::once(budget).chain(std::iter::repeat_n(1, self.free_groups)).collect()
    }

    /// How many of `sets` hold each element.
    pub(super) fn depths(&self, sets: impl IntoIterator<Item = u32>) -> Vec<u32> {
        depths_of(sets.into_iter().flat_map(|set| self.sets[set as usize].iter().copied()), self.weights.len())
    }

    /// How many more sources each element needs, once `sets` are chosen. It is covered at 0 and below.
    pub(super) fn lacks(&self, sets: &[u32]) -> Vec<i32> {
        let mut lacks: Vec<i32> = self.depths(sets.iter().copied()).into_iter().map(|depth| 1 - depth as i32).collect();
        if self.duties.is_empty() {
            return lacks;
        }
        let plain = self.plain();
        let mut sets = sets.to_vec();
        sets.sort_by_key(|&set| self.source(set));
        let of_source = |sets: &[u32]| united(sets.iter().flat_map(|&set| self.duty_runs(set)).collect());
        let sources =
            depths_of(sets.chunk_by(|&a, &b| self.source(a) == self.source(b)).flat_map(of_source), lacks.len());
        for (element, duty) in (plain..).zip(&self.duties) {
            lacks[element] = duty.demand as i32 - sources[element] as i32;
        }
        lacks
    }

    /// How many more sources each element needs than all the sets together give it.
    pub fn lacks_of_all(&self) -> Vec<i32> {
        self.lacks(&Vec::from_iter(self.all()))
    }

    /// The elements that all the sets together do not cover.
    pub(super) fn unreachable(&self) -> Vec<usize> {
        let lacks = self.lacks_of_all();
        (0..lacks.len()).filter(|&element| lacks[element] > 0).collect()
    }

    pub(super) fn duty_runs(&self, set: u32) -> impl Iterator<Item = Span> {
        tail(&self.sets[set as usize], self.plain() as u32)
    }

    /// The runs of `set` that count beside the sets `others`: those with a duty do not, if its source has them already.
    pub(super) fn fresh_runs<'a>(&self, set: u32, others: impl IntoIterator<Item = &'a u32>) -> Cow<'_, [Span]> {
        let mut runs = Cow::Borrowed(&self.sets[set as usize]);
        if runs.last().is_some_and(|&(_, end)| end as usize > self.plain()) {
            for &other in others.into_iter().filter(|&&other| self.source(other) == self.source(set)) {
                runs = Cow::Owned(without(&runs, self.duty_runs(other)));
            }
        }
        runs
    }

    /// The weight that `sets` cover, unless they miss a required element.
    pub(super) fn covered(&self, sets: &[u32]) -> Option<u64> {
        let lacks = self.lacks(sets);
        (self.unmet(&lacks) == 0).then(|| self.weight_covered(&lacks))
    }

    pub(super) fn weight_covered(&self, lacks: &[i32]) -> u64 {
        lacks.iter().zip(&self.weights).map(|(&lack, &weight)| u64::from(if lack <= 0 { weight } else { 0 })).sum()
    }

    /// How many required elements are not covered.
    pub(super) fn unmet(&self, lacks: &[i32]) -> usize {
        self.duties.iter().zip(&lacks[self.plain()..]).filter(|&(duty, &lack)| duty.is_required && lack > 0).count()
    }

    /// What a heuristic should make of one more source for each element: its share of the element's weight, and if
    /// the element is required, more than any set holds besides.
    pub(super) fn heuristic_weights(&self) -> Cow<'_, [u32]> {
        if self.duties.is_empty() {
            return Cow::Borrowed(&self.weights);
        }
        let penalty = self.scores(&self.weights).into_iter().max().unwrap_or(0) as u32;
        let mut heuristic_weights = self.weights.clone();
        for (heuristic_weight, duty) in heuristic_weights[self.plain()..].iter_mut().zip(&self.duties) {
            *heuristic_weight =
                heuristic_weight.div_ceil(duty.demand).saturating_add(if duty.is_required { penalty } else { 0 });
        }
        Cow::Owned(heuristic_weights)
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
        let mut narrowed = self.emptied();
        narrowed.sets.reserve(self.runs_of(sets));
        for &set in sets {
            narrowed.sets.push(self.sets[set as usize].iter().copied());
            narrowed.terms.push(self.terms[set as usize]);
        }
        narrowed
    }

    /// Each element's weight moves to its representative, which has the same duty, and only the representatives with
    /// some weight are left. Also gives each element's new number. `None` if the run ends first.
    pub(super) fn condensed(&self, representatives: &[u32], run: &Run) -> Option<(Self, Vec<u32>)> {
        run.check().ok()?;
        let mut is_kept = vec![false; self.weights.len()];
        for (&representative, &weight) in representatives.iter().zip(&self.weights) {
            is_kept[representative as usize] |= weight > 0;
        }
        let kept_duties = self.duties.iter().zip(&is_kept[self.plain()..]).filter(|(_, is_kept)| **is_kept);
        let mut duties: Vec<Duty> = kept_duties.map(|(&duty, _)| duty).collect();
        let ranks = running_totals(is_kept.into_iter().map(u32::from));
        // One more element, with no weight, gives a number to those that are dropped at the end.
        let elements = ranks[self.weights.len()] as usize + 1;
        duties.extend((!duties.is_empty()).then_some(Duty::NONE));
        let mut condensed =
            Self { weights: vec![0; elements], duties, free_groups: self.free_groups, ..Self::default() };
        let numbers: Vec<u32> = representatives.iter().map(|&representative| ranks[representative as usize]).collect();
        for (&number, weight) in numbers.iter().zip(&self.weights) {
            condensed.weights[number as usize] += weight;
        }
        condensed.sets.reserve(self.sets.entries().len());
        for (runs, &terms) in self.sets.iter().zip(&self.terms) {
            run.check_sometimes(16 * condensed.len()).ok()?;
            condensed.push(terms, runs.iter().map(|&(start, end)| (ranks[start as usize], ranks[end as usize])));
        }
        Some((condensed, numbers))
    }
}
