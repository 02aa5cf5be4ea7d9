//! The most cells that pieces can cover: heuristics for the packing, arguments and exact searches for the bound.

use num_integer::Integer;

use super::dominoes::Chessboard;
use super::draft::Draft;
use super::find::decide_whole;
use super::layout::{Allowance, GAP};
use super::repair::{Repair, unfillable_near};
use super::tiling::{Laid, Tiling};
use super::verify::Verifier;
use super::walk::Walk;
use super::{Copies, Puzzle, colouring};
use crate::engine::cover::{Verdict, trace};
use crate::grid::{Cell, Grid};
use crate::run::{Error, Progress, Run, Stop};

/// The best packing found, with a proven bound.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Packing {
    tiling: Tiling,
    bound: usize,
}

impl Packing {
    /// The pieces laid.
    pub fn tiling(&self) -> &Tiling {
        &self.tiling
    }

    /// No packing covers more cells than this.
    pub fn bound(&self) -> usize {
        self.bound
    }

    /// Whether it is proven that no packing covers more.
    pub fn is_optimal(&self) -> bool {
        self.bound == self.tiling.covered()
    }
}

impl Puzzle {
    /// The packing that covers the most cells. Cells may stay bare, and copies unused.
    ///
    /// It works until the packing is proven best, which on a large board may be never: give the run a time limit.
    ///
    /// ```
    /// use gridcover::tiles::{Board, Pieces, Puzzle};
    ///
    /// let packing = Puzzle::new(Board::rectangle(3, 3)?, Pieces::default()).pack(&Default::default())?;
    /// assert_eq!((packing.tiling().covered(), packing.is_optimal()), (6, true));
    /// # Ok::<(), gridcover::run::Error>(())
    /// ```
    pub fn pack(&self, run: &Run) -> Result<Packing, Error> {
        self.afford_cells(run)?;
        let run = &run.reserving(std::time::Duration::from_nanos(150 * self.board.area() as u64));
        let mut optional = self.clone().gaps(false);
        optional.pieces.kinds.iter_mut().for_each(|piece| piece.copies.min = 0);
        let (laid, bound) = if optional.pieces.are_dominoes() {
            Chessboard::new(&optional, run)?.pack(run)
        } else {
            Packer::new(&optional, run)?.pack()
        };
        let tiling = Verifier::for_packings(self).verify(laid)?;
        if bound < tiling.covered() {
            return Err(Error::Fault(format!("{} cells are covered, past the bound of {bound}", tiling.covered())));
        }
        Ok(Packing { tiling, bound })
    }
}

struct Packer<'a> {
    puzzle: &'a Puzzle,
    draft: Draft<'a>,
    limits: Vec<usize>,
    coverable: Grid<bool>,
    /// Every packing covers a multiple of this.
    unit: usize,
    bound: usize,
    run: &'a Run,
}

impl<'a> Packer<'a> {
    fn new(puzzle: &'a Puzzle, run: &'a Run) -> Result<Self, Stop> {
        let (pieces, limits) = (&puzzle.pieces, puzzle.pieces.limits());
        let mut draft = Draft::new(puzzle, run)?;
        draft.first_fit(&limits, run);
        let coverable = puzzle.coverable(run).unwrap_or_else(|_| puzzle.board.free.clone());
        let unit = pieces.iter().fold(0, |unit, piece| piece.size().gcd(&unit)).max(1);
        let stock = pieces
            .iter()
            .zip(&limits)
            .fold(0usize, |stock, (piece, &limit)| stock.saturating_add(piece.size().saturating_mul(limit)));
        let bound = stock.min(coverable.count(|is_coverable| is_coverable)) / unit * unit;
        Ok(Self { puzzle, draft, limits, coverable, unit, bound, run })
    }

    fn is_done(&self) -> bool {
        self.run.report(Progress::Gap { best: self.draft.covered as u64, bound: self.bound as u64 });
        self.draft.covered >= self.bound || self.run.is_over()
    }

    fn pack(mut self) -> (Laid, usize) {
        for effort in 0u32.. {
            let stages: [fn(&mut Self, u32); 4] = [Self::refill, Self::walk, Self::argue, Self::search];
            for stage in stages {
                if self.is_done() {
                    return (self.draft.laid(), self.bound);
                }
                stage(&mut self, effort);
            }
        }
        unreachable!("each round takes twice as long as the last")
    }

    /// Starts again with the front and its windows, leaving bare what they cannot cover.
    fn refill(&mut self, effort: u32) {
        let (targets, run) = (self.puzzle.pieces.iter().map(|piece| piece.copies).collect(), self.run);
        // Windows pay only where most of the board can be covered, and few of them fail.
        let mut patience = 20 + (self.puzzle.board.area() >> (4 + 3 * effort).min(40));
        if effort < 3
            && 10 * self.bound >= 9 * self.coverable.count(|is_coverable| is_coverable)
            && let Ok(mut repair) = Repair::new(self.puzzle, targets, effort, run)
        {
            // A fill that is cut short still leaves a valid packing.
            let _ = repair.fill(|_| {
                patience -= 1;
                patience > 0
            });
            repair.draft.first_fit(&self.limits, run);
            if repair.draft.covered > self.draft.covered {
                self.draft = repair.draft;
            }
        }
    }

    fn walk(&mut self, effort: u32) {
        let steps = (20_000 + 100 * self.puzzle.board.area()) << (2 * effort).min(24);
        Walk::new(&mut self.draft, &self.limits, &self.coverable, self.run.random(effort.into()))
            .improve(self.bound, steps, self.run);
    }

    /// Bounds each region by its colourings, and by disjoint windows that must each hold a bare cell.
    fn argue(&mut self, effort: u32) {
        if effort > 2 {
            return;
        }
        let open = self.puzzle.on(super::Board { free: self.coverable.clone() });
        let (mut is_claimed, mut bound) = (self.coverable.map(|_| false), 0);
        for region in open.regions() {
            let mut most = region.len();
            let members: rustc_hash::FxHashSet<Cell> = region.iter().copied().collect();
            let bare: Vec<Cell> = region.iter().copied().filter(|&cell| self.draft.is_bare(cell)).collect();
            for &cell in
                bare.iter().take(200 << (2 * effort)).filter(|_| bare.len() >= self.unit && !self.run.is_over())
            {
                let window = (!is_claimed[cell])
                    .then(|| unfillable_near(&open, &mut self.draft.layout, cell, 1 + effort as usize, self.run));
                // A window that reaches into another region may owe its bare cell to that one.
                let is_own = |cell: &Cell| members.contains(cell) && !is_claimed[*cell];
                if let Some(cells) = window.flatten().filter(|cells| cells.iter().all(is_own)) {
                    cells.into_iter().for_each(|cell| is_claimed[cell] = true);
                    most -= 1;
                }
            }
            if bare.len() >= self.unit && region.len() > 30 && !self.run.is_over() {
                most = most.min(colouring::packing_bound(&open.pieces, &region));
            }
            bound += most / self.unit * self.unit;
        }
        self.bound = self.bound.min(bound);
    }

    /// Sweeps for any better packing, and otherwise asks whether the bound itself can be reached.
    fn search(&mut self, effort: u32) {
        let growth = 1usize << (2 * effort).min(24);
        if self.puzzle.board.area() > 1000 * growth {
            return;
        }
        let cells = self.puzzle.on(super::Board { free: self.coverable.clone() }).sweep_order().0;
        let copies: Vec<Copies> = self.puzzle.pieces.iter().map(|piece| piece.copies).collect();
        let Ok(cover) = self.draft.layout.cover(
            &cells,
            cells.len(),
            &Allowance { copies: copies.clone(), gaps: cells.len() },
            self.run,
        ) else {
            return;
        };
        let (is_gap, most_gaps) = (|option| cover.label(option) == GAP, cells.len() - self.draft.covered - self.unit);
        match trace::cheapest(&cover, &is_gap, most_gaps as u64, 2_000_000 * growth / (cells.len() + 100), self.run) {
            Verdict::Found(options) => self.adopt(&Laid::of_options(&cover, &cells, &options)),
            Verdict::Impossible => self.bound = self.draft.covered,
            Verdict::Unknown => {}
        }
        while !self.is_done() && cells.len() <= 400 * growth.isqrt() {
            let allowance = Allowance { copies: copies.clone(), gaps: cells.len() - self.bound };
            let Ok(cover) = self.draft.layout.cover(&cells, cells.len(), &allowance, self.run) else { return };
            match decide_whole(&cover, effort, self.run) {
                Verdict::Found(options) => self.adopt(&Laid::of_options(&cover, &cells, &options)),
                Verdict::Impossible => self.bound -= self.unit,
                Verdict::Unknown => return,
            }
        }
    }

    /// Takes a packing that is proven best.
    fn adopt(&mut self, best: &Laid) {
        for cell in self.coverable.find(|is_coverable| is_coverable) {
            if let Some(laying) = self.draft.piece_at(cell) {
                self.draft.lift(laying);
            }
        }
        self.draft.lay_all(best);
        self.bound = self.draft.covered;
    }
}
