//! One tiling, or a proof that there is none: short arguments first, then searches of growing effort.

mod blocks;
mod decide;
mod method;
mod rectangles;
pub(super) mod repair;
#[cfg(test)]
mod tests;

use crate::engine::exact_cover::{Cover, Verdict};
use crate::grid::Cell;
use crate::run::{Error, Outcome, Run, Stop};
use crate::tiles::dominoes::Chessboard;
use crate::tiles::find::decide::{decide_by_search, decide_whole, restart_in_order};
use crate::tiles::find::method::{Method, SMALL_AREA, plan};
use crate::tiles::find::repair::{Repair, unfillable_near};
use crate::tiles::lattice::{Equivalence, Group, PartialTiling};
use crate::tiles::obstacle::area::copies_for;
use crate::tiles::obstacle::{Cause, Obstacle};
use crate::tiles::pack::walk::Walk;
use crate::tiles::tiling::{Laid, Tiling};
use crate::tiles::verify::{Verifier, recheck_obstacle};
use crate::tiles::{Board, Copies, Instance, Puzzle};

type Found = Outcome<Laid, Obstacle>;

impl Puzzle {
    /// One tiling, or a proof that there is none.
    ///
    /// The problem is NP-complete, but flexible pieces such as L-trominoes take about linear time on any board.
    pub fn find(&self, run: &Run) -> Result<Outcome<Tiling, Obstacle>, Error> {
        let residual = &*self.residual;
        let run = &residual.started(run)?;
        let run = &residual.holding_cells(residual.cell_bytes(), run)?;
        Ok(match residual.search(run)? {
            Outcome::Solved(laid) => Outcome::Solved(Verifier::for_tilings(self).verify(laid)?),
            Outcome::Infeasible(obstacle) => Outcome::Infeasible(residual.rechecked(obstacle, run)?),
        })
    }
}

impl Instance {
    /// The way that every obstacle takes to the caller.
    pub(in crate::tiles) fn rechecked(&self, mut obstacle: Obstacle, run: &Run) -> Result<Obstacle, Error> {
        obstacle.space = self.board.space;
        obstacle.proof =
            recheck_obstacle(self.with_no_room_to_spare().as_ref().unwrap_or(self), &obstacle, &run.with_grace())?;
        Ok(obstacle)
    }

    pub(in crate::tiles) fn search(&self, run: &Run) -> Result<Found, Stop> {
        if let Some(tight) = self.with_no_room_to_spare() {
            return tight.search(run);
        }
        if let Some(obstacle) = self.short_obstacle(run)? {
            return Ok(Outcome::Infeasible(obstacle));
        }
        let mut effort = 0;
        loop {
            if let Some(found) = self.try_to_tile(effort, run)? {
                return Ok(found);
            }
            effort += 1;
        }
    }

    /// One try, with a budget that grows fourfold with each step of `effort`. No short obstacle may hold.
    pub(in crate::tiles) fn try_to_tile(&self, effort: u32, run: &Run) -> Result<Option<Found>, Stop> {
        let relaxed = self.without_implied_limits();
        for (method, effort) in plan(self, &relaxed, effort) {
            if let Some(found) = relaxed.try_method(method, effort, run)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    fn try_method(&self, method: Method, effort: u32, run: &Run) -> Result<Option<Found>, Stop> {
        Ok(match method {
            Method::Matching => Some(Chessboard::new(self, run)?.find(run)?),
            Method::FewestFirst { steps } => self.search_fewest_first(steps, effort, run)?,
            Method::SearchIfWide { .. } if !method::is_small_but_wide(self, run)? => None,
            Method::SearchIfWide { steps } => match self.backtrack_briefly(steps, effort, run)? {
                None => self.search_fewest_first(steps, effort, run)?,
                found => found,
            },
            Method::WithinSeams => self.tile_within_seams(effort, run)?.map(Outcome::Solved),
            Method::LooseFit => self.fit_loosely(effort, run)?,
            Method::RepeatedBlock => self.repeat_block(effort, run)?.map(Outcome::Solved),
            Method::FewestCells => self.construct_on_fewest_cells(effort, run)?.map(Outcome::Solved),
            Method::Repair => self.repair(effort, run)?,
            Method::Weights => self.weights_obstacle(effort, run)?.map(Outcome::Infeasible),
            Method::Rectangles => self.assemble_from_rectangles(effort, run)?.map(Outcome::Solved),
            Method::Whole => {
                let cells = self.sweep_order(run)?.cells;
                let cover = self.cover(&cells, run)?;
                found_by(decide_whole(&cover, effort, run), &cover, &cells, run)?
            }
        })
    }

    fn backtrack_briefly(&self, budget: u64, effort: u32, run: &Run) -> Result<Option<Found>, Stop> {
        // Y-pentominoes tile 15 x 15 soonest with tries of 10,000 to 50,000 steps.
        const STEPS_A_TRY: u64 = 25_000;
        let cells = self.sweep_order(run)?.cells;
        let cover = self.cover(&cells, run)?;
        let verdict = restart_in_order(&cover, budget / STEPS_A_TRY, STEPS_A_TRY, &mut run.random(effort.into()), run);
        found_by(verdict, &cover, &cells, run)
    }

    fn search_fewest_first(&self, budget: u64, effort: u32, run: &Run) -> Result<Option<Found>, Stop> {
        let cells = self.sweep_order(run)?.cells;
        let group = Group::of(self, Equivalence::TurnsAndMirrorings, run)?;
        let problem = self.to_decide(self.problem(&cells, &group, run)?);
        found_by(decide_by_search(&problem, budget, effort, run)?, &problem.cover, &cells, run)
    }

    /// A tiling of the open board is one of the wrapped board too, and is far easier to build.
    fn tile_within_seams(&self, effort: u32, run: &Run) -> Result<Option<Laid>, Stop> {
        self.on(Board { space: self.board.space.opened(), ..self.board.clone() }).tiling_if_any(effort, run)
    }

    /// One try at a tiling, for an instance whose lack of one would prove nothing.
    fn tiling_if_any(&self, effort: u32, run: &Run) -> Result<Option<Laid>, Stop> {
        if self.short_obstacle(run)?.is_some() {
            return Ok(None);
        }
        Ok(self.try_to_tile(effort, run)?.and_then(Outcome::solved))
    }

    /// Builds a tiling without searching the whole board, or finds a window that nothing fills.
    fn repair(&self, effort: u32, run: &Run) -> Result<Option<Found>, Stop> {
        // Fixing the limited pieces' copies beforehand keeps the area right for the last window.
        let counts = self.least_area().and_then(|area| copies_for(&self.pieces, area, false)).unwrap_or_default();
        let target = |(piece, count): (&crate::tiles::Piece, usize)| {
            if piece.copies.max.is_some() { Copies::exactly(count) } else { piece.copies }
        };
        // A large board has no other method to fall back on, so its repairs get more effort, and its windows more reach.
        let [lead, radius] = if self.board.area() <= SMALL_AREA { [0, 3] } else { [2, 8] };
        let mut repair = Repair::new(self, self.pieces.iter().zip(counts).map(target).collect(), effort + lead, run)?;
        let mut stuck = None;
        repair.fill(|cell| stuck.replace(cell).is_some())?;
        let Some(cell) = stuck else {
            return Ok(self.is_supplied(&repair.partial).then(|| Outcome::Solved(repair.partial.laid())));
        };
        let window = unfillable_near(self, &mut repair.partial.layout, cell, (radius as usize) << effort.min(2), run);
        Ok(window.map(|cells| Outcome::Infeasible(Obstacle::new(Cause::Window, cells))))
    }

    fn is_supplied(&self, partial: &PartialTiling) -> bool {
        self.pieces.iter().zip(&partial.used).all(|(piece, &used)| used >= piece.copies.min)
    }

    /// The fewest cells that some choice of the pieces covers, and that are enough for those that must be covered.
    fn least_area(&self) -> Option<usize> {
        let owed = self.pieces.least_area();
        let required = self.board.area() - self.board.optional.len().min(self.most_holes().unwrap_or(usize::MAX));
        (required.max(owed)..=self.board.area()).find(|&area| copies_for(&self.pieces, area, false).is_some())
    }

    /// Settles at random which optional cells stay bare. A frontier would find out too late that the area is wrong.
    fn construct_on_fewest_cells(&self, effort: u32, run: &Run) -> Result<Option<Laid>, Stop> {
        let mut optional = self.board.optional.clone();
        let Some(area) = self.least_area() else { return Ok(None) };
        run.random(effort.into()).shuffle(&mut optional);
        let mut free = self.board.free.clone();
        for &cell in &optional[..self.board.area() - area] {
            free[cell] = false;
        }
        self.on(self.board.requiring(free)).tiling_if_any(effort, run)
    }

    /// Fits the pieces that must be used, then as many of the others as go in at first sight.
    fn fit_loosely(&self, effort: u32, run: &Run) -> Result<Option<Found>, Stop> {
        let owed: Vec<usize> = self.pieces.iter().map(|piece| piece.copies.min).collect();
        let mut partial = PartialTiling::new(self, run)?;
        partial.first_fit(&owed, run);
        if !self.is_supplied(&partial) {
            let goal = self.pieces.least_area();
            let steps = (100_000 + 10 * self.board.area()) << (2 * effort).min(24);
            Walk::new(&mut partial, &owed, &self.coverable(run)?, run.random(effort.into())).improve(goal, steps, run);
        }
        if !self.is_supplied(&partial) {
            return run.check().map(|()| None);
        }
        partial.first_fit(&self.pieces.limits(), run);
        Ok(Some(Outcome::Solved(partial.laid())))
    }
}

fn found_by(verdict: Verdict, cover: &Cover, cells: &[Cell], run: &Run) -> Result<Option<Found>, Stop> {
    match verdict {
        Verdict::Found(options) => Ok(Some(Outcome::Solved(Laid::of_options(cover, cells, &options)))),
        Verdict::Impossible => Ok(Some(Outcome::Infeasible(Obstacle::new(Cause::Exhausted, Vec::new())))),
        Verdict::Unknown => run.check().map(|()| None),
    }
}
