//! Where pieces fit on a board, and the exact cover that this makes.

use super::{Board, Copies, Pieces, Puzzle};
use crate::collections::Lists;
use crate::engine::exact_cover::{Claim, Cover, Quota};
use crate::grid::{Cell, Grid};
use crate::run::{Run, Stop};

/// The label of an option that leaves its cell bare. Every other label is a piece's number.
pub(super) const GAP: u32 = u32::MAX;

const ABSENT: u32 = u32::MAX;

/// One orientation of a piece, held by one of its cells.
pub(super) struct Stance {
    pub kind: usize,
    /// From the held cell to each cell, in reading order.
    pub offsets: Vec<(i64, i64)>,
}

impl Stance {
    /// Every stance. Those of one orientation come together, in the reading order of the held cell.
    pub fn all(pieces: &Pieces) -> Vec<Self> {
        let usable = pieces.shapes().filter(|&(kind, _)| pieces.kinds[kind].copies.max != Some(0));
        let stances = usable.flat_map(|(kind, shape)| {
            shape
                .cells
                .iter()
                .map(move |held| Self { kind, offsets: shape.cells.iter().map(|&cell| held.offset_to(cell)).collect() })
        });
        stances.collect()
    }

    pub fn is_held_by_first(&self) -> bool {
        self.offsets[0] == (0, 0)
    }

    pub fn fits<T: Copy>(&self, grid: &Grid<T>, held: Cell, is_open: impl Fn(T) -> bool) -> bool {
        self.offsets.iter().all(|&offset| grid.shifted(held, offset).is_some_and(|cell| is_open(grid[cell])))
    }

    pub fn cells<T: Copy>(&self, grid: &Grid<T>, held: Cell) -> impl Iterator<Item = Cell> {
        self.offsets.iter().filter_map(move |&offset| grid.shifted(held, offset))
    }
}

/// The limits on one cover: each piece's copies, and the cells that may stay bare.
#[derive(Clone)]
pub(super) struct Allowance {
    pub copies: Vec<Copies>,
    pub gaps: usize,
}

impl Allowance {
    pub fn of(puzzle: &Puzzle) -> Self {
        let pieces = &puzzle.pieces;
        let owed = pieces
            .iter()
            .fold(0usize, |owed, piece| owed.saturating_add(piece.size().saturating_mul(piece.copies.min)));
        let gaps = if puzzle.gaps { puzzle.board.area().saturating_sub(owed) } else { 0 };
        Self { copies: pieces.iter().map(|piece| piece.copies).collect(), gaps }
    }

    /// The quotas that bind on `area` cells, and the claim that a copy of each piece makes, then that of a gap.
    pub fn quotas(&self, pieces: &Pieces, area: usize) -> (Vec<Quota>, Vec<Option<Claim>>) {
        let sizes = pieces.iter().map(|piece| piece.size()).chain([1]);
        let all_copies = self.copies.iter().copied().chain([Copies { min: 0, max: Some(self.gaps) }]);
        let mut quotas = Vec::new();
        let mut claim = |(size, Copies { min, max }): (usize, Copies)| {
            let room = area / size;
            let max = max.unwrap_or(room).min(room);
            (min > 0 || (1..room).contains(&max)).then(|| {
                // A minimum that cannot be met stays unmet, but within what a counter holds.
                quotas.push(Quota { min: min.min(room + 1), max: max.max(min.min(room + 1)) });
                Claim { quota: quotas.len() as u32 - 1, copies: 1 }
            })
        };
        let claims = sizes.zip(all_copies).map(&mut claim).collect();
        (quotas, claims)
    }
}

/// Turns any set of a board's cells into a cover.
pub(super) struct Layout<'a> {
    pub pieces: &'a Pieces,
    pub stances: Vec<Stance>,
    numbers: Grid<u32>,
}

impl<'a> Layout<'a> {
    pub fn new(board: &Board, pieces: &'a Pieces, run: &Run) -> Result<Self, Stop> {
        run.afford(0, 4 * board.free.values().len())?;
        Ok(Self { pieces, stances: Stance::all(pieces), numbers: board.free.map(|_| ABSENT) })
    }

    /// The cover whose items are `cells`, of which the first `required` must be covered.
    pub fn cover(&mut self, cells: &[Cell], required: usize, allowance: &Allowance, run: &Run) -> Result<Cover, Stop> {
        let is_wanted = |stance: &&Stance| stance.is_held_by_first() && allowance.copies[stance.kind].max != Some(0);
        let stances: Vec<&Stance> = self.stances.iter().filter(is_wanted).collect();
        let entries_a_cell = stances.iter().map(|stance| stance.offsets.len()).sum::<usize>() + 1;
        let (quotas, claims) = allowance.quotas(self.pieces, cells.len());
        let mut cover = Cover::new(cells.len(), required, quotas);
        cells.iter().zip(0..).for_each(|(&cell, number)| self.numbers[cell] = number);
        let mut items = Vec::new();
        let built = cells.iter().zip(0..).try_for_each(|(&cell, number)| {
            for stance in stances.iter().filter(|stance| stance.fits(&self.numbers, cell, |number| number != ABSENT)) {
                items.clear();
                items.extend(stance.cells(&self.numbers, cell).map(|cell| self.numbers[cell]));
                cover.add(&mut items, claims[stance.kind].as_slice(), stance.kind as u32);
            }
            if allowance.gaps > 0 {
                cover.add(&mut [number], claims[self.pieces.kinds.len()].as_slice(), GAP);
            }
            if number % 64 == 63 {
                if cover.options().entries().len() > Lists::<u32>::CAPACITY - 64 * entries_a_cell {
                    return Err(Stop::MEMORY);
                }
                run.afford(0, cover.working_bytes())?;
            }
            run.check_sometimes(number as usize + 1)
        });
        cells.iter().for_each(|&cell| self.numbers[cell] = ABSENT);
        built.map(|()| cover)
    }
}

/// Whether a sweep along the rows has a narrower frontier than one along the columns, and the fuller line's cells.
pub(super) fn narrow_way(cells: &[Cell], pieces: &Pieces) -> (bool, usize) {
    let fullest = |line: fn(Cell) -> usize| {
        let first = cells.iter().map(|&cell| line(cell)).min().unwrap_or(0);
        let mut counts = Vec::new();
        for index in cells.iter().map(|&cell| line(cell) - first) {
            counts.resize(counts.len().max(index + 1), 0);
            counts[index] += 1;
        }
        counts.into_iter().max().unwrap_or(0)
    };
    let (row, col, (down, across)) = (fullest(Cell::row), fullest(Cell::col), pieces.reach());
    if row * (down - 1) <= col * (across - 1) { (true, row) } else { (false, col) }
}

impl Puzzle {
    /// The free cells, region by region, each the narrow way; and the most cells in a line of that order.
    pub(super) fn sweep_order(&self) -> (Vec<Cell>, usize) {
        let (mut order, mut width) = (Vec::new(), 0);
        for mut region in self.regions() {
            let (by_rows, line) = narrow_way(&region, &self.pieces);
            region.sort_unstable_by_key(|&cell| if by_rows { cell } else { cell.transposed() });
            order.append(&mut region);
            width = width.max(line);
        }
        (order, width)
    }

    /// The free cells, each region from its far side in to its first cell. What is left is then always connected.
    pub(super) fn shrinking_order(&self) -> Vec<Cell> {
        self.board.free.clone().into_regions().flat_map(|region| region.into_iter().rev()).collect()
    }

    /// The most memory that the whole puzzle's cover takes, with an engine's tables for it.
    pub(super) fn cover_bytes(&self) -> usize {
        let sizes = self.pieces.shapes().map(|(_, shape)| shape.cells.len()).chain(self.gaps.then_some(1));
        self.board.area() * (sizes.map(|size| 8 * size + 32).sum::<usize>() + 24)
    }

    /// The whole puzzle as a cover of `cells`, which are the free cells in some order.
    pub(super) fn cover(&self, cells: &[Cell], run: &Run) -> Result<Cover, Stop> {
        Layout::new(&self.board, &self.pieces, run)?.cover(cells, cells.len(), &Allowance::of(self), run)
    }
}
