//! The search once at most 64 items are left, so that an option is one word.
//!
//! A position is the list of the options that still fit. Taking one filters that list, a vector at a time. The
//! same pass shows whether some item has lost its last option, which is how most positions end.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use gridcover_base::collections::ones;

use super::words::{LANES, scarcest, sieve};

/// An option is then one word.
pub(super) const MOST_ITEMS: usize = 64;

/// Fills out a list's last vector. It clashes with every option.
const PADDING: u64 = u64::MAX;

/// How often an item must still be taken, and how often it may.
#[derive(Clone, Copy, Default)]
pub(super) struct Demand {
    pub owed: u32,
    pub room: u32,
}

#[derive(Clone, Copy, Default)]
struct Position {
    /// Where its options lie in the lists.
    start: usize,
    end: usize,
    /// The items that are still owed.
    open: u64,
    /// The items that have room for more than one option.
    roomy: u64,
}

/// A position, with the options for one of its items. Those still to try lie in the lists from `next` to `end`.
#[derive(Clone, Copy, Default)]
struct Frame {
    position: Position,
    next: usize,
    end: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Step {
    Found,
    Exhausted,
    Paused,
}

pub(super) struct Endgame {
    level: Level,
    demands: Vec<Demand>,
    /// Each frame's options and then its choices, end to end.
    lists: Vec<u64>,
    frames: Vec<Frame>,
}

impl Endgame {
    pub fn new() -> Self {
        Self { level: Level::new(), demands: Vec::new(), lists: Vec::new(), frames: Vec::new() }
    }

    /// Begins anew. Every option must hold an item that is owed and has room for only one.
    pub fn start(&mut self, demands: &[Demand], options: &[u64]) {
        self.demands.clear();
        self.demands.extend(demands);
        self.frames.clear();
        self.make_room(0, options.len());
        self.lists[..options.len()].copy_from_slice(options);
        self.lists[options.len()..][..LANES].fill(PADDING);
        let mut root = Position { start: 0, end: options.len(), open: 0, roomy: 0 };
        for (item, demand) in demands.iter().enumerate() {
            root.open |= u64::from(demand.owed > 0) << item;
            root.roomy |= u64::from(demand.room > 1) << item;
        }
        let frame = dispatch!(self.level, simd => self.branch(simd, root));
        self.frames.push(frame);
    }

    /// The options of the cover that was found last.
    pub fn chosen(&self) -> impl Iterator<Item = u64> {
        self.frames.iter().map(|frame| self.lists[frame.next - 1])
    }

    /// Searches on, and pauses once `steps` has reached `budget`.
    pub fn resume(&mut self, steps: &mut u64, budget: u64) -> Step {
        dispatch!(self.level, simd => self.search(simd, steps, budget))
    }

    #[inline(always)]
    fn search<S: Simd>(&mut self, simd: S, steps: &mut u64, budget: u64) -> Step {
        let Some(mut frame) = self.frames.pop() else { return Step::Exhausted };
        loop {
            if frame.next == frame.end {
                let Some(parent) = self.frames.pop() else { return Step::Exhausted };
                frame = parent;
                continue;
            }
            if *steps >= budget {
                self.frames.push(frame);
                return Step::Paused;
            }
            *steps += 1;
            let option = self.lists[frame.next];
            frame.next += 1;
            let (child, reached) = self.take(simd, &frame, option);
            let has_lost_an_item = child.open & !reached != 0;
            if has_lost_an_item {
                continue;
            }
            self.frames.push(frame);
            if child.open == 0 {
                return Step::Found;
            }
            frame = self.branch(simd, child);
        }
    }

    /// The position after `option`, and the items that its options reach.
    #[inline(always)]
    fn take<S: Simd>(&mut self, simd: S, frame: &Frame, option: u64) -> (Position, u64) {
        let parent = frame.position;
        let filled = option & !parent.roomy;
        let mut child = Position { start: frame.end, end: frame.end, open: parent.open & !filled, roomy: parent.roomy };
        for item in ones(option & parent.roomy) {
            let taken = 1 + self.chosen().filter(|earlier| earlier >> item & 1 == 1).count() as u32;
            child.open &= !(u64::from(taken >= self.demands[item].owed) << item);
            child.roomy &= !(u64::from(taken + 1 == self.demands[item].room) << item);
        }

        let (known, fresh) = self.lists.split_at_mut(child.start);
        let (kept, reached) = sieve(simd, padded(known, parent), filled, 0, fresh);
        fresh[kept..kept + LANES].fill(PADDING);
        child.end += kept;
        (child, reached)
    }

    /// Lists the options of the item that has fewest.
    #[inline(always)]
    fn branch<S: Simd>(&mut self, simd: S, position: Position) -> Frame {
        let length = position.end - position.start;
        let next = position.start + length.next_multiple_of(LANES);
        self.make_room(next, length);
        let (known, fresh) = self.lists.split_at_mut(next);
        let item = scarcest(simd, &known[position.start..position.end], position.open & !position.roomy);
        let (kept, _) = sieve(simd, padded(known, position), item, item, fresh);
        let padding = next - position.end;
        Frame { position, next, end: next + kept - padding }
    }

    /// For two lists of up to `length` options, from `start` on.
    #[inline(always)]
    fn make_room(&mut self, start: usize, length: usize) {
        let end = start + 2 * (length + 2 * LANES);
        if self.lists.len() < end {
            self.lists.resize(2 * end, 0);
        }
    }
}

#[inline(always)]
fn padded(lists: &[u64], position: Position) -> &[u64] {
    &lists[position.start..][..(position.end - position.start).next_multiple_of(LANES)]
}
