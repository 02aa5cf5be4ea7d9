//! One round of work on one part: try to tile it, improve the packing, lower the bound, and search.

use super::bounds;
use crate::engine::exact_cover::{Cover, Verdict, trace};
use crate::grid::Cell;
use crate::run::{Outcome, Run, Stop};
use crate::tiles::dominoes::Chessboard;
use crate::tiles::find::repair::Repair;
use crate::tiles::label::GAP;
use crate::tiles::lattice::Allowance;
use crate::tiles::lattice::PartialTiling;
use crate::tiles::obstacle::area::copies_for;
use crate::tiles::pack::ceiling::{Argument, Bound};
use crate::tiles::pack::walk::Walk;
use crate::tiles::problem::Problem;
use crate::tiles::tiling::Laid;
use crate::tiles::{Instance, Pieces};

/// Refilling and short arguments have given what they can after this many rounds.
const EARLY_ROUNDS: u32 = 3;

/// The exact sweep often packs a board of up to this many cells within the first rounds.
const SMALL_AREA: usize = 150;

/// What is known about a part between rounds.
pub(super) struct Standing {
    pub laid: Laid,
    /// A bound for each of the part's regions, and one for them all at once.
    pub regions: Vec<Bound>,
    pub whole: Bound,
    /// The cells that all the copies cover together.
    stock: usize,
    /// Whether the search for a tiling has ended without one.
    is_tiling_ruled_out: bool,
}

impl Standing {
    pub fn new(pieces: &Pieces, areas: &[usize]) -> Self {
        let unit = pieces.unit();
        let by_area = |area: usize| Bound { cells: area / unit * unit, argument: Argument::Area };
        let stocks = pieces.iter().zip(pieces.limits()).map(|(piece, copies)| piece.size().saturating_mul(copies));
        Self {
            laid: Laid::default(),
            regions: areas.iter().copied().map(by_area).collect(),
            whole: by_area(areas.iter().sum()),
            stock: stocks.fold(0, usize::saturating_add),
            is_tiling_ruled_out: false,
        }
    }

    fn sum_of_regions(&self) -> usize {
        self.regions.iter().map(|bound| bound.cells).sum()
    }

    pub fn bound(&self) -> usize {
        self.sum_of_regions().min(self.whole.cells).min(self.stock)
    }

    pub fn is_proven(&self) -> bool {
        self.laid.covered() >= self.bound()
    }

    /// For a part that is one region.
    pub fn best_argument(&self) -> &Argument {
        if self.whole.cells < self.sum_of_regions() { &self.whole.argument } else { &self.regions[0].argument }
    }
}

pub(super) struct Packer<'a> {
    /// Some piece fits over each of its cells, and no copy is owed.
    instance: &'a Instance,
    /// The same with the user's minimums, which steer the search for a tiling.
    guide: Option<&'a Instance>,
    standing: &'a mut Standing,
    partial: PartialTiling<'a>,
    area: usize,
    limits: Vec<usize>,
    run: &'a Run,
}

impl<'a> Packer<'a> {
    pub fn new(
        instance: &'a Instance,
        guide: Option<&'a Instance>,
        standing: &'a mut Standing,
        run: &'a Run,
    ) -> Result<Self, Stop> {
        let mut partial = PartialTiling::new(instance, run)?;
        partial.lay_all(&standing.laid);
        Ok(Self {
            instance,
            guide,
            standing,
            partial,
            area: instance.board.area(),
            limits: instance.pieces.limits(),
            run,
        })
    }

    /// Keeps the packing for the next round.
    pub fn finish(self) {
        self.standing.laid = self.partial.laid();
    }

    pub fn fit_greedily(&mut self) {
        self.partial.first_fit(&self.limits, self.run);
    }

    /// Each step of `effort` takes about four times as long as the last.
    pub fn advance(&mut self, effort: u32) {
        let stages = [Self::match_dominoes, Self::tile, Self::refill, Self::walk, Self::lower_bounds, Self::search];
        for stage in stages {
            if self.is_done() {
                return;
            }
            // A stage that lacks time or memory leaves a valid packing and a true bound.
            let _ = stage(self, effort);
        }
    }

    fn is_done(&self) -> bool {
        let bound = self.standing.bound();
        self.run.report_gap(self.partial.covered as u64, bound as u64);
        self.partial.covered >= bound || self.run.is_over()
    }

    /// Takes `laid` in place of the packing, if it covers more.
    fn offer(&mut self, laid: &Laid) {
        if laid.covered() > self.partial.covered {
            self.partial.clear();
            self.partial.lay_all(laid);
        }
    }

    fn match_dominoes(&mut self, _: u32) -> Result<(), Stop> {
        if self.instance.pieces.are_dominoes() {
            let (laid, crowd) = Chessboard::new(self.instance, self.run)?.pack(self.run);
            self.offer(&laid);
            self.standing.whole.lower(crowd.cells, crowd.argument);
        }
        Ok(())
    }

    fn may_be_tiled(&self) -> bool {
        self.standing.bound() == self.area && !self.standing.is_tiling_ruled_out
    }

    /// Does what `find` does. It stays a step of effort ahead, so that a tiling comes nearly as soon, unless the board
    /// is so small that the sweep may settle it first.
    fn tile(&mut self, effort: u32) -> Result<(), Stop> {
        if !self.may_be_tiled() {
            return Ok(());
        }
        let instance = self.guide.unwrap_or(self.instance);
        let run = &self.run.silent();
        let lead = u32::from(self.area > SMALL_AREA);
        let mut found = None;
        if effort == 0 {
            found = match instance.short_obstacle(run)? {
                Some(obstacle) => Some(Outcome::Infeasible(obstacle)),
                None => instance.try_to_tile(0, run)?,
            };
        }
        if found.is_none() && effort + lead > 0 {
            found = instance.try_to_tile(effort + lead, run)?;
        }
        match found {
            Some(Outcome::Solved(laid)) => self.offer(&laid),
            Some(Outcome::Infeasible(obstacle)) => {
                self.standing.is_tiling_ruled_out = true;
                // The user's minimums do not bind a packing, so what they rule out proves nothing.
                if self.guide.is_none() {
                    let most = self.area - self.instance.pieces.unit();
                    self.standing.whole.lower(most, Argument::NoTiling(Box::new(obstacle)));
                }
            }
            None => {}
        }
        Ok(())
    }

    /// Starts again with the frontier and its windows, leaving bare what they cannot cover.
    fn refill(&mut self, effort: u32) -> Result<(), Stop> {
        // Windows pay only where most of the board can be covered, and few of them fail.
        if effort >= EARLY_ROUNDS || 10 * self.standing.bound() < 9 * self.area {
            return Ok(());
        }
        let mut patience = 20 + (self.area >> (4 + 3 * effort));
        let targets = self.instance.pieces.iter().map(|piece| piece.copies).collect();
        let mut repair = Repair::new(self.instance, targets, effort, self.run)?;
        let filled = repair.fill(|_| {
            patience -= 1;
            patience > 0
        });
        repair.partial.first_fit(&self.limits, self.run);
        if repair.partial.covered > self.partial.covered {
            self.partial = repair.partial;
        }
        filled
    }

    fn walk(&mut self, effort: u32) -> Result<(), Stop> {
        let first_steps = 100 * self.area + 20_000.min(200 * self.area);
        let steps = first_steps.saturating_mul(growth(effort));
        let walk =
            Walk::new(&mut self.partial, &self.limits, &self.instance.board.free, self.run.random(effort.into()));
        walk.improve(self.standing.bound(), steps, self.run);
        Ok(())
    }

    fn lower_bounds(&mut self, effort: u32) -> Result<(), Stop> {
        if effort >= EARLY_ROUNDS {
            return Ok(());
        }
        for (cells, bound) in self.instance.regions(self.run)?.iter().zip(&mut self.standing.regions) {
            self.run.check()?;
            let Some(frame) = self.instance.board.space.frame(cells) else { continue };
            let bare = cells.iter().filter(|&&cell| self.partial.is_bare(cell));
            let bare: Vec<Cell> = bare.map(|&cell| frame.inner(cell)).collect();
            if cells.len() - bare.len() < bound.cells {
                bounds::lower(bound, &self.instance.restricted_to(cells), &bare, effort, self.run)?;
            }
        }
        Ok(())
    }

    /// Sweeps for any better packing, and otherwise asks whether the bound itself can be reached.
    fn search(&mut self, effort: u32) -> Result<(), Stop> {
        let growth = growth(effort);
        self.lower_by_search(self.standing.bound());
        if self.is_done() || self.area > growth.saturating_mul(1000) {
            return Ok(());
        }
        let cells = self.instance.sweep_order(self.run)?.cells;
        let unit = self.instance.pieces.unit();
        let cover = self.cover_with_gaps(&cells, self.area)?;
        let is_gap = |option| cover.label(option) == GAP;
        let most_gaps = (self.area - self.partial.covered - unit) as u64;
        let most_states = growth.saturating_mul(2_000_000) / (self.area + 100);
        let cheapest = trace::cheapest(&cover, &is_gap, most_gaps, most_states, self.run);
        if let Verdict::Found(options) = &cheapest {
            self.offer(&Laid::of_options(&cover, &cells, options));
        }
        if cheapest != Verdict::Unknown {
            self.lower_by_search(self.partial.covered);
        }

        // While a tiling is sought, `tile` is asking the same question.
        while !self.is_done() && !self.may_be_tiled() && self.area <= 400 * growth.isqrt() {
            let bound = self.standing.bound();
            let problem = Problem::plain(self.cover_with_gaps(&cells, self.area - bound)?);
            match self.instance.decide(&problem, effort, self.run)? {
                Verdict::Found(options) => self.offer(&Laid::of_options(&problem.cover, &cells, &options)),
                Verdict::Impossible => self.lower_by_search(bound - unit),
                Verdict::Unknown => break,
            }
        }
        Ok(())
    }

    fn cover_with_gaps(&mut self, cells: &[Cell], gaps: usize) -> Result<Cover, Stop> {
        let copies = self.instance.pieces.iter().map(|piece| piece.copies).collect();
        self.partial.layout.cover(
            cells,
            cells.len(),
            &Allowance { copies, gaps, are_gaps_anywhere: true, further_cells: 0, tallied: None },
            self.run,
        )
    }

    /// Lowers the bound to `most`, and on to an area that some choice of the pieces has.
    fn lower_by_search(&mut self, most: usize) {
        let is_makeable = |&area: &usize| copies_for(&self.instance.pieces, area, true).is_some();
        let most = (self.partial.covered..=most).rev().find(is_makeable).unwrap_or(most);
        self.standing.whole.lower(most, Argument::Search(most));
    }
}

fn growth(effort: u32) -> usize {
    1 << (2 * effort).min(24)
}
