//! One tiling, or a proof that there is none: short arguments first, then searches of growing effort.

use super::area::copies_for;
use super::dominoes::Chessboard;
use super::draft::Draft;
use super::layout::Stance;
use super::obstacle::{Cause, Obstacle};
use super::repair::{Repair, decide, unfillable_near};
use super::tiling::{Laid, Tiling};
use super::verify::Verifier;
use super::walk::Walk;
use super::{Board, Copies, Puzzle, colouring};
use crate::engine::cover::backtrack::Backtrack;
use crate::engine::cover::{Cover, Verdict, trace};
use crate::grid::{Cell, Grid};
use crate::run::{Error, Outcome, Run, Stop};

type Found = Outcome<Laid, Obstacle>;

impl Puzzle {
    /// One tiling, or a proof that there is none.
    ///
    /// The problem is NP-complete, but flexible pieces such as L-trominoes take about linear time on any board.
    pub fn find(&self, run: &Run) -> Result<Outcome<Tiling, Obstacle>, Error> {
        Ok(match self.search(run)? {
            Outcome::Solved(laid) => Outcome::Solved(Verifier::for_tilings(self).verify(laid)?),
            Outcome::Infeasible(obstacle) => Outcome::Infeasible(obstacle),
        })
    }

    pub(super) fn search(&self, run: &Run) -> Result<Found, Stop> {
        if let Some(obstacle) = self.short_obstacle(run)? {
            return Ok(Outcome::Infeasible(obstacle));
        }
        let puzzle = &self.without_implied_limits();
        if puzzle.pieces.are_dominoes() && !puzzle.gaps {
            return Chessboard::new(puzzle, run)?.find(run);
        }
        let mut whole = None;
        for effort in 0.. {
            let found = if puzzle.gaps { puzzle.fit_loosely(effort, run)? } else { puzzle.construct(effort, run)? };
            if let Some(found) = found {
                return Ok(found);
            }
            // On a large board, wider windows are a better bet than a first try at the whole.
            if puzzle.board.area() > 1000 << (2 * effort).min(40) {
                continue;
            }
            let (cells, cover) = match &whole {
                Some(whole) => whole,
                None => {
                    let cells = puzzle.sweep_order().0;
                    whole.insert(puzzle.cover(&cells, run).map(|cover| (cells, cover))?)
                }
            };
            match decide_whole(cover, effort, run) {
                Verdict::Found(options) => return Ok(Outcome::Solved(Laid::of_options(cover, cells, &options))),
                Verdict::Impossible => break,
                Verdict::Unknown => run.check()?,
            }
        }
        Ok(Outcome::Infeasible(Obstacle::new(Cause::Exhausted, Vec::new())))
    }

    /// An argument from areas, single cells or colours.
    pub(super) fn short_obstacle(&self, run: &Run) -> Result<Option<Obstacle>, Stop> {
        self.afford_cells(run)?;
        if let Some(obstacle) = self.area_obstacle(&self.regions()).or_else(|| self.misfit()) {
            return Ok(Some(obstacle));
        }
        Ok(if self.gaps { None } else { self.cell_obstacle(run)?.or_else(|| colouring::obstacle(self)) })
    }

    pub(super) fn area_obstacle(&self, regions: &[Vec<Cell>]) -> Option<Obstacle> {
        let (pieces, area) = (&self.pieces, self.board.area());
        let total = |copies: fn(Copies) -> usize| {
            pieces
                .iter()
                .fold(0usize, |total, piece| total.saturating_add(piece.size().saturating_mul(copies(piece.copies))))
        };
        let (owed, available) = (total(|copies| copies.min), total(|copies| copies.max.unwrap_or(usize::MAX)));
        let mismatch = |area: usize| {
            let sizes: std::collections::BTreeSet<usize> = pieces.iter().map(|piece| piece.size()).collect();
            Cause::Area { area, sizes: sizes.into_iter().collect() }
        };
        let cause = match () {
            () if owed > area => Cause::TooSmall { area, owed },
            () if self.gaps => return None,
            () if available < area => Cause::TooLarge { area, available },
            () if copies_for(pieces, area, false).is_none() => mismatch(area),
            () => {
                let unfilled = regions.iter().filter(|region| copies_for(pieces, region.len(), true).is_none());
                return unfilled
                    .min_by_key(|region| region.len())
                    .map(|region| Obstacle::new(mismatch(region.len()), region.clone()));
            }
        };
        Some(Obstacle::new(cause, Vec::new()))
    }

    fn misfit(&self) -> Option<Obstacle> {
        let (free, stances) = (&self.board.free, Stance::all(&self.pieces));
        let fits = |kind: usize| {
            let own: Vec<_> =
                stances.iter().filter(|stance| stance.kind == kind && stance.is_held_by_first()).collect();
            free.find(|is_free| is_free).any(|held| own.iter().any(|stance| stance.fits(free, held, |is_free| is_free)))
        };
        let (_, piece) = self.pieces.iter().enumerate().find(|&(kind, piece)| piece.copies.min > 0 && !fits(kind))?;
        Some(Obstacle::new(Cause::Misfit { name: piece.name.clone() }, Vec::new()))
    }

    /// The free cells that some piece fits over.
    pub(super) fn coverable(&self, run: &Run) -> Result<Grid<bool>, Stop> {
        let (free, stances) = (&self.board.free, Stance::all(&self.pieces));
        let mut coverable = free.map(|_| false);
        for (step, held) in free.find(|is_free| is_free).enumerate() {
            run.check_sometimes(step + 1)?;
            if !coverable[held] {
                let stance = stances.iter().find(|stance| stance.fits(free, held, |is_free| is_free));
                stance.into_iter().flat_map(|stance| stance.cells(free, held)).for_each(|cell| coverable[cell] = true);
            }
        }
        Ok(coverable)
    }

    pub(super) fn cell_obstacle(&self, run: &Run) -> Result<Option<Obstacle>, Stop> {
        let coverable = self.coverable(run)?;
        let cell = self.board.free.find(|is_free| is_free).find(|&cell| !coverable[cell]);
        Ok(cell.map(|cell| Obstacle::new(Cause::Uncoverable, vec![cell])))
    }

    /// Builds a tiling without searching the whole board, or finds a window that nothing fills.
    fn construct(&self, effort: u32, run: &Run) -> Result<Option<Found>, Stop> {
        if let Some(laid) = self.repeat_block(effort, run)? {
            return Ok(Some(Outcome::Solved(laid)));
        }
        // Fixing the limited pieces' copies beforehand keeps the area right for the last window.
        let counts = copies_for(&self.pieces, self.board.area(), false).unwrap_or_default();
        let target = |(piece, count): (&super::Piece, usize)| {
            if piece.copies.max.is_some() { Copies::exactly(count) } else { piece.copies }
        };
        let mut repair = Repair::new(self, self.pieces.iter().zip(counts).map(target).collect(), effort + 2, run)?;
        let mut stuck = None;
        repair.fill(|cell| stuck.replace(cell).is_some())?;
        let Some(cell) = stuck else {
            return Ok(self.is_supplied(&repair.draft).then(|| Outcome::Solved(repair.draft.laid())));
        };
        let window = unfillable_near(self, &mut repair.draft.layout, cell, 8 << effort.min(2), run);
        Ok(window.map(|cells| Outcome::Infeasible(Obstacle::new(Cause::Window, cells))))
    }

    fn is_supplied(&self, draft: &Draft) -> bool {
        self.pieces.iter().zip(&draft.used).all(|(piece, &used)| used >= piece.copies.min)
    }

    /// Tiles a full rectangle with copies of one small tiled block, which is how rigid pieces usually go.
    fn repeat_block(&self, effort: u32, run: &Run) -> Result<Option<Laid>, Stop> {
        let (rows, cols) = (self.board.rows(), self.board.cols());
        if self.board.area() < rows * cols || !self.pieces.are_unlimited() {
            return Ok(None);
        }
        let sides =
            |length: usize| (1..=length.min(16 << effort.min(2))).filter(move |side| length.is_multiple_of(*side));
        let mut blocks: Vec<(usize, usize)> =
            sides(rows).flat_map(|height| sides(cols).map(move |width| (height, width))).collect();
        blocks.sort_by_key(|(height, width)| height * width);
        for (height, width) in
            blocks.into_iter().filter(|(height, width)| 4 * height * width <= rows * cols && rows * cols > 400)
        {
            let block = self.on(Board { free: Grid::filled(height, width, true) });
            if copies_for(&self.pieces, height * width, false).is_none() {
                continue;
            }
            let cells = block.sweep_order().0;
            let cover = block.cover(&cells, run)?;
            if let Verdict::Found(options) = Backtrack::new(&cover, |_| ()).first(20_000 << (2 * effort).min(20), run) {
                let (pattern, mut laid) = (Laid::of_options(&cover, &cells, &options), Laid::default());
                for (top, left) in
                    (0..rows).step_by(height).flat_map(|top| (0..cols).step_by(width).map(move |left| (top, left)))
                {
                    for (kind, cells) in pattern.iter() {
                        laid.push(kind, cells.iter().map(|cell| Cell::new(top + cell.row(), left + cell.col())));
                    }
                }
                return Ok(Some(laid));
            }
        }
        Ok(None)
    }

    /// Fits the pieces that must be used, then as many of the others as go in at first sight.
    fn fit_loosely(&self, effort: u32, run: &Run) -> Result<Option<Found>, Stop> {
        let owed: Vec<usize> = self.pieces.iter().map(|piece| piece.copies.min).collect();
        let mut draft = Draft::new(self, run)?;
        draft.first_fit(&owed, run);
        if !self.is_supplied(&draft) {
            let goal = self.pieces.iter().map(|piece| piece.size() * piece.copies.min).sum();
            let steps = (100_000 + 10 * self.board.area()) << (2 * effort).min(24);
            Walk::new(&mut draft, &owed, &self.coverable(run)?, run.random(effort.into())).improve(goal, steps, run);
        }
        if !self.is_supplied(&draft) {
            return run.check().map(|()| None);
        }
        draft.first_fit(&self.pieces.limits(), run);
        Ok(Some(Outcome::Solved(draft.laid())))
    }
}

/// Each exact method in turn, with four times the budget for each step of `effort`.
pub(super) fn decide_whole(cover: &Cover, effort: u32, run: &Run) -> Verdict {
    let (growth, mut random) = (1u64 << (2 * effort).min(36), run.random(effort.into()));
    // Search times have heavy tails, so many short tries in fresh orders beat one long one.
    for _ in 0..growth.isqrt() {
        match Backtrack::new(cover, |_| random.bits()).first(50_000 * growth.isqrt(), run) {
            Verdict::Unknown if !run.is_over() => {}
            verdict => return verdict,
        }
    }
    let most_states = (1_000_000 * growth / (cover.items() as u64 + 100)).max(200);
    match trace::cheapest(cover, &|_| false, 0, usize::try_from(most_states).unwrap_or(usize::MAX), run) {
        Verdict::Unknown => decide(cover, 1000 * growth, &mut random, run),
        verdict => verdict,
    }
}
