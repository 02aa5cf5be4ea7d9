//! The search over the positions of up to `N` pieces.
//!
//! Single steps forwards, of sets that have no movable part, reach every position. Any larger set can move part by part,
//! the foremost first, and a set's step backwards is the others' step forwards.

use std::collections::VecDeque;

use fearless_simd::prelude::*;
use gridcover_base::collections::ones;
use gridcover_base::run::{Run, Stop};
use rustc_hash::FxHashSet;

use super::contacts::{Contact, Contacts, Pair, faces, touches};
use super::pushes::{Closure, Pushes};
use super::{Goal, Piece, Point, Slide, Split};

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
    /// The position that is being looked at, and there each piece's contact with each other one.
    current: Position<N>,
    contacts: [[Contact; N]; N],
    /// The positions that have been met, in that order, each with the number of the one that it came from.
    met: Vec<(Position<N>, u32)>,
    /// The numbers of those that have not been looked at.
    waiting: VecDeque<u32>,
    seen: FxHashSet<Position<N>>,
    slides_tried: usize,
}

impl<const N: usize> Maze<N> {
    pub fn new() -> Box<Self> {
        Box::new(Self {
            count: 0,
            pairs: [[Pair::default(); N]; N],
            current: [[0; N]; 3],
            contacts: [[0; N]; N],
            met: Vec::new(),
            waiting: VecDeque::new(),
            seen: FxHashSet::default(),
            slides_tried: 0,
        })
    }

    #[inline(always)]
    pub fn split<S: Simd>(
        &mut self,
        simd: S,
        pieces: &[Piece],
        tables: &mut Contacts,
        goal: Goal,
        run: &Run,
    ) -> Result<Option<Split>, Stop> {
        self.begin(pieces, tables, run)?;
        while let Some(number) = self.next_waiting(goal) {
            self.look_at(self.met[number].0, tables);
            let closure = Closure::of(&self.contacts, self.count);
            let rigid = closure.rigid_graphs();
            if (0..3).any(|axis| rigid & faces(axis) == 0) {
                return Ok(Some(self.split_at(simd, &closure, number, pieces, goal)));
            }
            for axis in (0..3).filter(|&axis| rigid & touches(axis) == 0) {
                let pushes = closure.pushes(simd, touches(axis));
                if goal == Goal::FewestSlides {
                    self.try_every_slide(number, axis, &pushes, tables, run)?;
                    continue;
                }
                for set in pushes.smallest_sets() {
                    self.try_slide(number, Slide { set, axis, steps: 1 }, tables, run)?;
                }
            }
        }
        Ok(None)
    }

    /// Breadth first finds the fewest slides. Depth first has less to measure, since each position is near the last.
    #[inline(always)]
    fn next_waiting(&mut self, goal: Goal) -> Option<usize> {
        let number = if goal == Goal::FewestSlides { self.waiting.pop_front() } else { self.waiting.pop_back() };
        number.map(|number| number as usize)
    }

    #[inline(always)]
    fn begin(&mut self, pieces: &[Piece], tables: &mut Contacts, run: &Run) -> Result<(), Stop> {
        self.count = pieces.len();
        self.current = [[0; N]; 3];
        for (index, piece) in pieces.iter().enumerate() {
            self.contacts[index] = [Contact::MAX; N];
            for axis in 0..3 {
                self.current[axis][index] = piece.at[axis];
            }
            for (earlier, other) in pieces[..index].iter().enumerate() {
                self.pairs[index][earlier] = tables.pair(piece.solid, other.solid, run)?;
                self.measure(index, earlier, tables);
            }
        }
        if self.seen.capacity() > MOST_KEPT_POSITIONS {
            self.seen = FxHashSet::default();
            self.met = Vec::new();
        }
        self.seen.clear();
        self.seen.insert(self.current);
        self.met.clear();
        self.met.push((self.current, 0));
        self.waiting.clear();
        self.waiting.push_back(0);
        Ok(())
    }

    #[inline(always)]
    fn offset(&self, piece: usize, other: usize) -> Point {
        let [x, y, z] = &self.current;
        [x[piece] - x[other], y[piece] - y[other], z[piece] - z[other]]
    }

    #[inline(always)]
    fn measure(&mut self, piece: usize, earlier: usize, tables: &Contacts) {
        let [own, others] = tables.at(self.pairs[piece][earlier], self.offset(piece, earlier));
        self.contacts[piece][earlier] = own;
        self.contacts[earlier][piece] = others;
    }

    /// Whether `piece` would touch `other` along `axis`, once it had taken so many `steps` that way.
    fn would_touch(&self, piece: usize, other: usize, axis: usize, steps: i16, tables: &Contacts) -> bool {
        let [later, earlier] = [piece.max(other), piece.min(other)];
        let mut offset = self.offset(later, earlier);
        offset[axis] += if piece == later { steps } else { -steps };
        tables.at(self.pairs[later][earlier], offset)[usize::from(piece == earlier)] & touches(axis) != 0
    }

    /// Makes `position` the current one. Only pieces that have moved differently need measuring again.
    #[inline(always)]
    fn look_at(&mut self, position: Position<N>, tables: &Contacts) {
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
                    self.measure(piece.max(other), piece.min(other), tables);
                }
            }
        }
    }

    /// No set may be able to leave for good.
    fn try_every_slide(
        &mut self,
        from: usize,
        axis: usize,
        pushes: &Pushes<N>,
        tables: &Contacts,
        run: &Run,
    ) -> Result<(), Stop> {
        let mut facing = Vec::new();
        for set in pushes.every_set() {
            facing.clear();
            for piece in ones(set) {
                let ahead = ones(pushes.all() & !set).filter(|&other| self.contacts[piece][other] & faces(axis) != 0);
                facing.extend(ahead.map(|other| (piece, other)));
            }
            for steps in 1.. {
                self.try_slide(from, Slide { set, axis, steps }, tables, run)?;
                if facing.iter().any(|&(piece, other)| self.would_touch(piece, other, axis, steps, tables)) {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Queues where `slide` leads from the current position, which has the number `from`, unless that has been met.
    #[inline(always)]
    fn try_slide(&mut self, from: usize, slide: Slide, tables: &Contacts, run: &Run) -> Result<(), Stop> {
        let Slide { set, axis, steps } = if slide.set & 1 == 1 { self.reversed(slide) } else { slide };
        let mut position = self.current;
        for piece in ones(set) {
            position[axis][piece] += steps;
        }
        if self.seen.insert(position) {
            self.waiting.push_back(u32::try_from(self.met.len()).or(Err(Stop::MEMORY))?);
            self.met.push((position, from as u32));
        }
        self.slides_tried += 1;
        if self.slides_tried.is_multiple_of(SLIDES_UNCHECKED) {
            run.check()?;
            // The list and the set each hold every position, and each may be about to double.
            let bytes = tables.bytes() + 6 * size_of::<Position<N>>() * (self.met.len() + SLIDES_UNCHECKED);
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
    fn split_at<S: Simd>(
        &self,
        simd: S,
        closure: &Closure<N>,
        mut number: usize,
        pieces: &[Piece],
        goal: Goal,
    ) -> Split {
        let rigid = closure.rigid_graphs();
        let mut removal = Slide { set: u64::MAX, axis: 0, steps: 0 };
        // Among equals, lifting is the most natural.
        for axis in (0..3).rev().filter(|&axis| rigid & faces(axis) == 0) {
            let (set, steps) = closure.pushes(simd, faces(axis)).fewest_movers();
            if set.count_ones() < removal.set.count_ones() {
                removal = Slide { set, axis, steps };
            }
        }
        let mut slides = Vec::new();
        while goal == Goal::FewestSlides && number > 0 {
            let (after, from) = &self.met[number];
            number = *from as usize;
            slides.push(self.slide_between(&self.met[number].0, after));
        }
        slides.reverse();
        let [x, y, z] = &self.current;
        let moved = |(index, piece): (usize, &Piece)| Piece { at: [x[index], y[index], z[index]], ..*piece };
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
