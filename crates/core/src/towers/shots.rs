//! A map as 2-SAT, read straight from bit planes.
//!
//! A tower is two booleans: right rather than left, and down rather than up. A shot that would reach a
//! tower is forbidden, so a clone has at most one shooter in its row and one in its column, and is a
//! clause of those two. No clause is stored: the planes give a cell's shooter in constant time, which
//! keeps the memory near two bytes a cell however many clones there are.

use std::ops::ControlFlow;

use super::{Ground, Map, WAYS, digit_of};
use crate::collections::ones;
use crate::engine::two_sat::{Implications, Literal};
use crate::grid::{BitRows, Cell, Direction, Grid, flood_word};

/// 64 cells of the rows, or of the columns.
#[derive(Clone, Copy, Default)]
struct Word {
    towers: u64,
    /// Walls, towers and the ends of lines.
    stops: u64,
    clones: u64,
    /// Cells whose nearest stop on that side is a tower.
    tower_before: u64,
    tower_after: u64,
    /// The towers in earlier words.
    rank: u32,
}

/// All the rows, or all the columns, laid end to end.
struct Lines {
    words: Vec<Word>,
    stride: usize,
    towers: Vec<u32>,
}

impl Lines {
    fn new(towers: &BitRows, open: &BitRows, clones: &BitRows) -> Self {
        let planes = towers.words().iter().zip(open.words()).zip(clones.words());
        let mut words: Vec<Word> = planes
            .map(|((&towers, &open), &clones)| Word { towers, stops: !open, clones, ..Word::default() })
            .collect();
        let mut positions = Vec::new();
        let mut carry = false;
        for (index, word) in words.iter_mut().enumerate() {
            word.rank = positions.len() as u32;
            positions.extend(ones(word.towers).map(|bit| (64 * index + bit) as u32));
            word.tower_before = flood_word(word.towers, !word.stops, &mut carry);
        }
        for word in words.iter_mut().rev() {
            word.tower_after =
                flood_word(word.towers.reverse_bits(), !word.stops.reverse_bits(), &mut carry).reverse_bits();
        }
        Self { words, stride: towers.stride(), towers: positions }
    }

    /// Every word with its index, a narrow band of the lines at a time. Looking up a word's cells on
    /// the other axis then stays within a few hundred lines, which the cache can hold.
    fn banded(&self) -> impl Iterator<Item = (usize, &Word)> {
        const BAND: usize = 4;
        let stride = self.stride.max(64 * BAND);
        let first_word = move |line: usize| (line * stride).div_ceil(64).min(self.words.len());
        (0..stride.div_ceil(64)).step_by(BAND).flat_map(move |band| {
            (0..(64 * self.words.len()).div_ceil(stride)).flat_map(move |line| {
                let start = first_word(line) + band;
                (start..first_word(line + 1).min(start + BAND)).map(|index| (index, &self.words[index]))
            })
        })
    }

    /// The numbers of all the towers, in the order of [`Lines::banded`].
    fn banded_towers(&self) -> impl Iterator<Item = usize> {
        self.banded().flat_map(|(_, word)| word.rank as usize..(word.rank + word.towers.count_ones()) as usize)
    }

    /// The line and the offset in it, as a cell.
    fn cell(&self, position: usize) -> Cell {
        let position = position as u32;
        let stride = self.stride as u32;
        Cell::new((position / stride) as usize, (position % stride) as usize)
    }

    /// The towers before `cell`, and whether the nearest stops before and after it are towers.
    #[inline]
    fn around(&self, cell: Cell) -> (usize, bool, bool) {
        let position = cell.row() * self.stride + cell.col();
        let word = &self.words[position / 64];
        let bit = 1 << (position % 64);
        let rank = word.rank + (word.towers & (bit - 1)).count_ones();
        (rank as usize, word.tower_before & bit != 0, word.tower_after & bit != 0)
    }

    fn is_safe(&self, position: usize, forward: bool) -> bool {
        let word = &self.words[position / 64];
        (if forward { word.tower_after } else { word.tower_before }) >> (position % 64) & 1 == 0
    }

    /// Visits the positions of the clones between `position` and the next stop.
    #[inline]
    fn clones_from<B>(
        &self,
        position: usize,
        forward: bool,
        mut visit: impl FnMut(usize) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let mut index = position / 64;
        let bit = position % 64;
        let mut ahead = if forward { !1 << bit } else { (1 << bit) - 1 };
        loop {
            let word = &self.words[index];
            let stops = word.stops & ahead;
            let stopped = if forward {
                stops | stops.wrapping_neg()
            } else {
                u64::MAX.checked_shr(stops.leading_zeros()).unwrap_or(0)
            };
            ones(word.clones & ahead & !stopped).try_for_each(|bit| visit(64 * index + bit))?;
            if stops != 0 || (!forward && index == 0) {
                return ControlFlow::Continue(());
            }
            index = if forward { index + 1 } else { index - 1 };
            ahead = u64::MAX;
        }
    }
}

/// Who can hit a cell along one axis.
#[derive(Clone, Copy)]
pub(super) enum Shooter {
    Nobody,
    One(Literal),
    /// Two towers that face each other across the cell, by their variables.
    Facing([usize; 2]),
}

pub(super) struct Shots {
    /// Rows, then columns. Variables are numbered in the same order.
    axes: [Lines; 2],
}

impl Shots {
    pub fn new(map: &Map) -> Self {
        let towers = BitRows::of(&map.grid, |ground| ground == Ground::Tower);
        let open = BitRows::of(&map.grid, |ground| matches!(ground, Ground::Floor | Ground::Clone));
        let clones = BitRows::of(&map.grid, |ground| ground == Ground::Clone);
        let columns = Lines::new(&towers.transposed(), &open.transposed(), &clones.transposed());
        Self { axes: [Lines::new(&towers, &open, &clones), columns] }
    }

    fn towers(&self) -> usize {
        self.axes[0].towers.len()
    }

    fn locate(&self, variable: usize) -> (usize, usize) {
        let axis = usize::from(variable >= self.towers());
        (axis, self.axes[axis].towers[variable - axis * self.towers()] as usize)
    }

    pub fn tower(&self, variable: usize) -> Cell {
        let (axis, position) = self.locate(variable);
        along(axis, self.axes[axis].cell(position))
    }

    pub fn direction(&self, shot: Literal) -> Direction {
        WAYS[self.locate(shot.variable()).0][usize::from(shot.value())]
    }

    pub fn is_safe(&self, shot: Literal) -> bool {
        let (axis, position) = self.locate(shot.variable());
        self.axes[axis].is_safe(position, shot.value())
    }

    #[inline]
    pub fn shooter(&self, axis: usize, cell: Cell) -> Shooter {
        let (rank, before, after) = self.axes[axis].around(along(axis, cell));
        let next = axis * self.towers() + rank;
        match (before, after) {
            (false, false) => Shooter::Nobody,
            (true, true) => Shooter::Facing([next - 1, next]),
            _ => Shooter::One(Literal::new(next - usize::from(before), before)),
        }
    }

    /// The safe shots that hit `clone`.
    pub fn hitting(&self, clone: Cell) -> impl Iterator<Item = Literal> {
        (0..2).filter_map(move |axis| match self.shooter(axis, clone) {
            Shooter::One(shot) => Some(shot),
            _ => None,
        })
    }

    /// A variable whose tower stands between two others, which have the neighbouring numbers.
    pub fn trapped(&self) -> Option<usize> {
        self.axes.iter().enumerate().find_map(|(axis, lines)| {
            lines.words.iter().find_map(|word| {
                let bit = ones(word.towers & word.tower_before & word.tower_after).next()?;
                Some(axis * self.towers() + (word.rank + (word.towers & ((1 << bit) - 1)).count_ones()) as usize)
            })
        })
    }

    /// A clone that no safe shot reaches.
    pub fn sheltered(&self) -> Option<Cell> {
        let [rows, columns] = &self.axes;
        let missed = |word: &Word| word.clones & !(word.tower_before ^ word.tower_after);
        let in_columns = columns.words.iter().map(missed).collect();
        let in_columns = BitRows::from_words(rows.stride - 1, columns.stride - 1, in_columns).transposed();
        let in_both = rows.words.iter().zip(in_columns.words()).map(|(word, other)| missed(word) & other);
        in_both.enumerate().find_map(|(index, word)| Some(rows.cell(64 * index + ones(word).next()?)))
    }

    /// The map in the judge's symbols, with each tower's digit.
    pub fn aimed(&self, map: &Map, values: &[bool]) -> Grid<u8> {
        let mut symbols = map.grid.map(Ground::symbol);
        for number in self.axes[0].banded_towers() {
            let tower = self.tower(number);
            let right = values[number];
            let down = values[self.towers() + self.axes[1].around(tower.transposed()).0];
            symbols[tower] = digit_of(right, down);
        }
        symbols
    }
}

/// Converts between a cell of the map and its (line, offset) on an axis.
fn along(axis: usize, cell: Cell) -> Cell {
    if axis == 0 { cell } else { cell.transposed() }
}

impl Implications for Shots {
    /// A clause is named by its clone, and a forbidden shot by its tower.
    type Clause = Cell;

    fn variables(&self) -> usize {
        2 * self.towers()
    }

    fn tour(&self) -> impl Iterator<Item = usize> {
        self.axes[0].banded_towers().chain(self.axes[1].banded_towers().map(|number| self.towers() + number))
    }

    #[inline]
    fn implied<B>(&self, shot: Literal, mut visit: impl FnMut(Literal, Cell) -> ControlFlow<B>) -> ControlFlow<B> {
        let (axis, position) = self.locate(shot.variable());
        let lines = &self.axes[axis];
        let tower = lines.cell(position);
        if !lines.is_safe(position, shot.value()) {
            return visit(!shot, along(axis, tower));
        }
        if !lines.is_safe(position, !shot.value()) {
            return ControlFlow::Continue(());
        }
        // The clones behind the tower are left to the other axis.
        lines.clones_from(position, !shot.value(), |at| {
            let clone = along(axis, Cell::new(tower.row(), tower.col() + at - position));
            match self.shooter(1 - axis, clone) {
                Shooter::One(other) => visit(other, clone),
                _ => visit(!shot, clone),
            }
        })
    }
}
