//! The search over the positions of up to `N` pieces.
//!
//! Single steps forwards, of sets that have no movable part, reach every position. Any larger set can move part by part,
//! the foremost first, and a set's step backwards is the others' step forwards.

use fearless_simd::prelude::*;
use gridcover_base::collections::ones;
use gridcover_base::run::{Run, Stop};
use rustc_hash::FxHashSet;

use super::clearances::{Clearances, FARTHEST, NEVER, Pair};
use super::pushes::Pushes;
use super::{Goal, Piece, Slide, Split};
use crate::Halt;

/// The search looks at the run's limits after this many slides.
const SLIDES_UNCHECKED: usize = 1 << 12;

/// A set of positions that has grown past this is dropped, since clearing it for each small search would take longer.
const MOST_KEPT_POSITIONS: usize = 1 << 10;

/// Each piece's coordinate on each axis. The first piece never moves.
type Position<const N: usize> = [[i16; N]; 3];

pub(super) struct Maze<const N: usize> {
    count: usize,
    /// For each piece and each earlier one.
    pairs: [[Pair; N]; N],
    /// The position that is being looked at, and there the step at which each piece hits each other one, on each axis.
    current: Position<N>,
    hits: [[[u8; N]; N]; 3],
    /// The positions that have been met, in that order, each with the number of the one that it came from.
    queue: Vec<(Position<N>, u32)>,
    seen: FxHashSet<Position<N>>,
    slides_tried: usize,
}

impl<const N: usize> Maze<N> {
    pub fn new() -> Box<Self> {
        Box::new(Self {
            count: 0,
            pairs: [[Pair::default(); N]; N],
            current: [[0; N]; 3],
            hits: [[[0; N]; N]; 3],
            queue: Vec::new(),
            seen: FxHashSet::default(),
            slides_tried: 0,
        })
    }

    #[inline(always)]
    pub fn split<S: Simd>(
        &mut self,
        simd: S,
        pieces: &[Piece],
        clearances: &mut Clearances,
        goal: Goal,
        run: &Run,
    ) -> Result<Option<Split>, Halt> {
        self.begin(pieces, clearances, run)?;
        let mut number = 0;
        while let Some(&(position, _)) = self.queue.get(number) {
            self.look_at(position, clearances);
            for axis in 0..3 {
                let hits = &self.hits[axis][..self.count];
                let touching = Pushes::within(simd, hits, 1);
                if touching.is_rigid() {
                    continue;
                }
                if !Pushes::within(simd, hits, FARTHEST).is_rigid() {
                    return Ok(Some(self.split_at(simd, number, pieces, goal)));
                }
                let touching = touching.closed();
                if goal == Goal::AnySplit {
                    for set in touching.smallest_sets() {
                        self.try_slide(number, Slide { set, axis, steps: 1 }, clearances, run)?;
                    }
                } else {
                    self.try_every_slide(number, axis, &touching, clearances, run)?;
                }
            }
            number += 1;
        }
        Ok(None)
    }

    #[inline(always)]
    fn begin(&mut self, pieces: &[Piece], clearances: &mut Clearances, run: &Run) -> Result<(), Stop> {
        self.count = pieces.len();
        self.current = [[0; N]; 3];
        for (index, piece) in pieces.iter().enumerate() {
            for axis in 0..3 {
                self.current[axis][index] = piece.at[axis];
            }
            for (earlier, other) in pieces[..index].iter().enumerate() {
                self.pairs[index][earlier] = clearances.pair(piece.solid, other.solid, run)?;
                self.measure(index, earlier, clearances);
            }
        }
        if self.seen.capacity() > MOST_KEPT_POSITIONS {
            self.seen = FxHashSet::default();
            self.queue = Vec::new();
        }
        self.seen.clear();
        self.seen.insert(self.current);
        self.queue.clear();
        self.queue.push((self.current, 0));
        Ok(())
    }

    #[inline(always)]
    fn measure(&mut self, piece: usize, earlier: usize, clearances: &Clearances) {
        let offset = [0, 1, 2].map(|axis| self.current[axis][piece] - self.current[axis][earlier]);
        let hits = clearances.hits(self.pairs[piece][earlier], offset);
        for axis in 0..3 {
            self.hits[axis][piece][earlier] = hits[2 * axis];
            self.hits[axis][earlier][piece] = hits[2 * axis + 1];
        }
    }

    /// Makes `position` the current one. Only pieces that have moved differently need measuring again.
    #[inline(always)]
    fn look_at(&mut self, position: Position<N>, clearances: &Clearances) {
        let mut shifts = [0u64; N];
        for (after, before) in position.iter().zip(&self.current) {
            for piece in 0..N {
                shifts[piece] = shifts[piece] << 16 | u64::from((after[piece] - before[piece]) as u16);
            }
        }
        self.current = position;
        let mut unmeasured = u64::MAX >> (64 - self.count);
        while let Some(first) = ones(unmeasured).next() {
            let mut alike = 0;
            for (piece, &shift) in shifts.iter().enumerate() {
                alike |= u64::from(shift == shifts[first]) << piece;
            }
            alike &= unmeasured;
            unmeasured &= !alike;
            for other in ones(unmeasured) {
                for piece in ones(alike) {
                    self.measure(piece.max(other), piece.min(other), clearances);
                }
            }
        }
    }

    fn try_every_slide(
        &mut self,
        from: usize,
        axis: usize,
        touching: &Pushes<N>,
        clearances: &Clearances,
        run: &Run,
    ) -> Result<(), Halt> {
        for set in touching.every_set() {
            let mut first_hit = NEVER;
            for piece in ones(set) {
                for other in ones(touching.all() & !set) {
                    first_hit = first_hit.min(self.hits[axis][piece][other]);
                }
            }
            if first_hit >= FARTHEST {
                return Err(Halt::Unsuited);
            }
            for steps in 1..i16::from(first_hit) {
                self.try_slide(from, Slide { set, axis, steps }, clearances, run)?;
            }
        }
        Ok(())
    }

    /// Queues where `slide` leads from the current position, which has the number `from`, unless that has been met.
    #[inline(always)]
    fn try_slide(&mut self, from: usize, slide: Slide, clearances: &Clearances, run: &Run) -> Result<(), Stop> {
        let Slide { set, axis, steps } = if slide.set & 1 == 1 { self.reversed(slide) } else { slide };
        let mut position = self.current;
        for piece in ones(set) {
            position[axis][piece] += steps;
        }
        if self.seen.insert(position) {
            self.queue.push((position, u32::try_from(from).or(Err(Stop::MEMORY))?));
        }
        self.slides_tried += 1;
        if self.slides_tried.is_multiple_of(SLIDES_UNCHECKED) {
            run.check()?;
            // The queue and the set each hold every position, and each may be about to double.
            let bytes = clearances.bytes() + 6 * size_of::<Position<N>>() * (self.queue.len() + SLIDES_UNCHECKED);
            run.afford(0, bytes * run.thread_count())?;
        }
        Ok(())
    }

    /// The same slide as the other pieces see it.
    #[inline(always)]
    fn reversed(&self, slide: Slide) -> Slide {
        Slide { set: !slide.set & (u64::MAX >> (64 - self.count)), steps: -slide.steps, ..slide }
    }

    /// The split at the current position, which has that `number`. It removes as few pieces as it can.
    #[inline(always)]
    fn split_at<S: Simd>(&self, simd: S, mut number: usize, pieces: &[Piece], goal: Goal) -> Split {
        let mut removal = Slide { set: u64::MAX, axis: 0, steps: 0 };
        // Among equals, lifting is the most natural.
        for axis in (0..3).rev() {
            let facing = Pushes::within(simd, &self.hits[axis][..self.count], FARTHEST);
            if facing.is_rigid() {
                continue;
            }
            let (set, steps) = facing.closed().fewest_movers();
            if set.count_ones() < removal.set.count_ones() {
                removal = Slide { set, axis, steps };
            }
        }
        let mut slides = Vec::new();
        while goal == Goal::FewestSlides && number > 0 {
            let (after, from) = &self.queue[number];
            number = *from as usize;
            slides.push(self.slide_between(&self.queue[number].0, after));
        }
        slides.reverse();
        let moved = |(index, piece): (usize, &Piece)| Piece { at: self.current.map(|along| along[index]), ..*piece };
        Split { slides, removal, pieces: pieces.iter().enumerate().map(moved).collect() }
    }

    /// It moves the smaller side.
    fn slide_between(&self, before: &Position<N>, after: &Position<N>) -> Slide {
        let mut slide = Slide { set: 0, axis: 0, steps: 0 };
        for axis in 0..3 {
            for piece in (0..self.count).filter(|&piece| before[axis][piece] != after[axis][piece]) {
                slide = Slide { set: slide.set | 1 << piece, axis, steps: after[axis][piece] - before[axis][piece] };
            }
        }
        if 2 * slide.set.count_ones() as usize > self.count { self.reversed(slide) } else { slide }
    }
}
