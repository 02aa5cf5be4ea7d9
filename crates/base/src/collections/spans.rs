//! Sets of numbers, stored as sorted runs.

/// The numbers from `.0` up to but not including `.1`.
pub type Span = (u32, u32);

/// Drops empty runs and joins those that touch.
pub fn joined(runs: impl IntoIterator<Item = Span>) -> impl Iterator<Item = Span> {
    let mut runs = runs.into_iter().filter(|(start, end)| start < end).peekable();
    std::iter::from_fn(move || {
        let (start, mut end) = runs.next()?;
        while let Some((_, further)) = runs.next_if(|&(next, _)| next == end) {
            end = further;
        }
        Some((start, end))
    })
}

#[inline]
pub fn contains(runs: &[Span], number: u32) -> bool {
    runs.get(runs.partition_point(|&(_, end)| end <= number)).is_some_and(|&(start, _)| start <= number)
}

/// In both, the runs are apart from each other.
#[inline]
pub fn is_subset(inner: &[Span], outer: &[Span]) -> bool {
    let mut outer = outer.iter().peekable();
    inner.iter().all(|&(start, end)| {
        while outer.next_if(|&&(_, outer_end)| outer_end < end).is_some() {}
        outer.peek().is_some_and(|&&(outer_start, _)| outer_start <= start)
    })
}

/// Starts with 0, so it is one longer than `values`.
pub fn prefix_sums(values: impl Iterator<Item = i64>, sums: &mut Vec<i64>) {
    let mut sum = 0;
    sums.clear();
    sums.push(0);
    sums.extend(values.map(|value| {
        sum += value;
        sum
    }));
}

/// The parts of `runs` from `first` on.
pub fn tail(runs: &[Span], first: u32) -> impl Iterator<Item = Span> {
    runs[runs.partition_point(|&(_, end)| end <= first)..].iter().map(move |&(start, end)| (start.max(first), end))
}

pub fn without(runs: &[Span], gaps: impl Iterator<Item = Span>) -> Vec<Span> {
    let mut gaps = gaps.peekable();
    let mut rest = Vec::new();
    for &(mut start, end) in runs {
        while let Some(&(gap_start, gap_end)) = gaps.peek().filter(|&&(gap_start, _)| gap_start < end) {
            rest.extend((start < gap_start).then_some((start, gap_start)));
            start = start.max(gap_end);
            if gap_end > end {
                break;
            }
            gaps.next();
        }
        rest.extend((start < end).then_some((start, end)));
    }
    rest
}

/// `runs` may overlap, and be in any order.
pub fn united(mut runs: Vec<Span>) -> Vec<Span> {
    runs.sort_unstable();
    runs.dedup_by(|later, earlier| {
        let touches = later.0 <= earlier.1;
        if touches {
            earlier.1 = earlier.1.max(later.1);
        }
        touches
    });
    runs
}

/// The sum over `runs`, given the prefix sums of what is summed.
#[inline]
pub fn sum_over(runs: &[Span], sums: &[i64]) -> i64 {
    runs.iter().map(|&(start, end)| sums[end as usize] - sums[start as usize]).sum()
}

/// How many of `runs` hold each of so many elements.
pub fn depths_of(runs: impl Iterator<Item = Span>, elements: usize) -> Vec<u32> {
    let mut depths = vec![0u32; elements + 1];
    for (start, end) in runs {
        depths[start as usize] = depths[start as usize].wrapping_add(1);
        depths[end as usize] = depths[end as usize].wrapping_sub(1);
    }
    depths.pop();
    for element in 1..depths.len() {
        depths[element] = depths[element].wrapping_add(depths[element - 1]);
    }
    depths
}
