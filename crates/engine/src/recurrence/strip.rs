//! The states of an endless strip's frontier, and the steps between them.
//!
//! Every line of the strip has the same options, so the steps from one line to the next are one transfer matrix. It is kept
//! as a product of sparse matrices, one for each item of a line, which has far fewer entries. The states are found by a
//! search from the empty one, and those that cannot lead back to it are dropped, since they add to no count.

use gridcover_base::collections::Lists;
use gridcover_base::run::{Run, Stop};
use rustc_hash::FxHashMap;

/// What a state and a step take while the strip is explored.
const STATE_BYTES: usize = 80;
const STEP_BYTES: usize = 24;

/// Only states that lie on some cover of some lines are kept. Between lines, state 0 has nothing covered.
pub struct Strip {
    /// For each item of a line, and each state after it, the states before it that lead there.
    sources: Vec<Lists<u32>>,
}

/// The states before one item of a line, and the steps from them.
#[derive(Clone, Default)]
struct Layer {
    numbers: FxHashMap<u128, u32>,
    /// Each is a source and a target.
    steps: Vec<[u32; 2]>,
}

impl Strip {
    /// For each item of a line, `options` has those that start there. Bit k is the item k places on.
    pub fn new(options: &[Vec<u128>], run: &Run) -> Result<Self, Stop> {
        let layers = explore(options, run)?;
        let width = layers.len();
        let sizes: Vec<usize> = layers.iter().map(|layer| layer.numbers.len()).collect();
        let grouped = |(item, layer): (usize, Layer)| {
            Lists::grouped(
                sizes[(item + 1) % width],
                layer.steps.iter().map(|&[source, target]| (target as usize, source)),
            )
        };
        Ok(Self { sources: layers.into_iter().enumerate().map(grouped).collect() }.trimmed())
    }

    /// How many states there are between lines.
    pub fn states(&self) -> usize {
        self.sources[self.sources.len() - 1].len()
    }

    /// The most at any item.
    pub fn most_states(&self) -> usize {
        self.sources.iter().map(Lists::len).max().unwrap_or(0)
    }

    /// Without the states from which state 0 cannot be reached.
    fn trimmed(self) -> Self {
        let width = self.sources.len();
        let before = |item: usize| (item + width - 1) % width;
        // For each item, the states after it.
        let mut is_kept: Vec<Vec<bool>> = self.sources.iter().map(|sources| vec![false; sources.len()]).collect();
        let mut waiting = vec![(width - 1, 0)];
        while let Some((item, state)) = waiting.pop() {
            if !std::mem::replace(&mut is_kept[item][state], true) {
                waiting.extend(self.sources[item][state].iter().map(|&source| (before(item), source as usize)));
            }
        }
        let mut trimmed = Vec::new();
        for (item, sources) in self.sources.iter().enumerate() {
            let numbers = gridcover_base::collections::running_totals(
                is_kept[before(item)].iter().map(|&is_kept| u32::from(is_kept)),
            );
            let mut kept = Lists::default();
            for (sources, _) in sources.iter().zip(&is_kept[item]).filter(|(_, is_kept)| **is_kept) {
                kept.push(sources.iter().map(|&source| numbers[source as usize]));
            }
            trimmed.push(kept);
        }
        Self { sources: trimmed }
    }

    /// The ways to reach each state with no line yet.
    pub fn start<T: Clone + Default>(&self, one: T) -> Vec<T> {
        let mut ways = vec![T::default(); self.states()];
        ways[0] = one;
        ways
    }

    /// Takes `ways` on by so many `lines`. The default of `T` is zero.
    pub fn advance<T: Clone + Default>(
        &self,
        ways: &mut Vec<T>,
        lines: usize,
        add: impl Fn(&mut T, &T),
        run: &Run,
    ) -> Result<(), Stop> {
        let zero = T::default();
        // Both keep their full length, so that long numbers keep their room.
        ways.resize(self.most_states(), T::default());
        let mut next = vec![T::default(); ways.len()];
        for sources in (0..lines).flat_map(|_| &self.sources) {
            run.check()?;
            for (sum, sources) in next.iter_mut().zip(sources.iter()) {
                sum.clone_from(sources.first().map_or(&zero, |&first| &ways[first as usize]));
                for &source in sources.iter().skip(1) {
                    add(sum, &ways[source as usize]);
                }
            }
            std::mem::swap(ways, &mut next);
        }
        ways.truncate(self.states());
        Ok(())
    }
}

fn explore(options: &[Vec<u128>], run: &Run) -> Result<Vec<Layer>, Stop> {
    let mut layers = vec![Layer::default(); options.len()];
    layers[0].numbers.insert(0, 0);
    let mut waiting = vec![(0, 0u128, 0)];
    let mut bytes = 0;
    let mut visited = 0;
    while let Some((item, state, source)) = waiting.pop() {
        visited += 1;
        run.check_sometimes(visited)?;
        run.afford(0, bytes)?;
        let after = (item + 1) % options.len();
        let ways = if state & 1 == 1 { &[0][..] } else { &options[item] };
        for next in ways.iter().filter(|&option| option & state == 0).map(|option| (state | option) >> 1) {
            let numbers = &mut layers[after].numbers;
            let fresh = u32::try_from(numbers.len()).map_err(|_| Stop::MEMORY)?;
            let target = *numbers.entry(next).or_insert(fresh);
            if target == fresh {
                waiting.push((after, next, target));
                bytes += STATE_BYTES;
            }
            layers[item].steps.push([source, target]);
            bytes += STEP_BYTES;
        }
    }
    Ok(layers)
}
