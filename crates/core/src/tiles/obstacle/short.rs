//! Short arguments that a board has no tiling: from areas, single pieces, single cells and colours.

use crate::grid::{Cell, Grid};
use crate::run::{Run, Stop};
use crate::tiles::lattice::Stance;
use crate::tiles::obstacle::area::copies_for;
use crate::tiles::obstacle::proportions;
use crate::tiles::obstacle::{Cause, Obstacle};
use crate::tiles::verify::placements::{places_over, usable};
use crate::tiles::{Copies, Instance, Piece};

impl Instance {
    pub(in crate::tiles) fn short_obstacle(&self, run: &Run) -> Result<Option<Obstacle>, Stop> {
        if let Some(obstacle) = self.area_obstacle(&self.regions(run)?).or_else(|| self.misfit()) {
            return Ok(Some(obstacle));
        }
        self.placement_obstacle(run)
    }

    /// A cell that nothing covers, or a colouring. Some choice of the pieces must have the right area.
    pub(in crate::tiles) fn placement_obstacle(&self, run: &Run) -> Result<Option<Obstacle>, Stop> {
        if self.gaps {
            return Ok(None);
        }
        if self.is_wrapped() {
            return self.uncoverable_across_seams(run);
        }
        let coverable = self.coverable(run)?;
        if let Some(cell) = self.board.cells().find(|&cell| !coverable[cell] && !self.may_leave(cell)) {
            return Ok(Some(Obstacle::new(Cause::Uncoverable, vec![cell])));
        }
        Ok(if self.may_leave_bare() { None } else { proportions::obstacle(self) })
    }

    pub(in crate::tiles) fn area_obstacle(&self, regions: &[Vec<Cell>]) -> Option<Obstacle> {
        let pieces = &self.pieces;
        let area = self.board.area();
        let total = |copies: fn(Copies) -> usize| {
            pieces
                .iter()
                .fold(0usize, |total, piece| total.saturating_add(piece.size().saturating_mul(copies(piece.copies))))
        };
        let owed = total(|copies| copies.min);
        let available = total(|copies| copies.max.unwrap_or(usize::MAX));
        let mismatch = |area: usize| {
            let sizes: std::collections::BTreeSet<usize> = pieces.iter().map(|piece| piece.size()).collect();
            Cause::Area { area, sizes: sizes.into_iter().collect() }
        };
        let cause = match () {
            () if owed > area => Cause::TooSmall { area, owed },
            () if self.gaps => return None,
            () if self.may_leave_bare() => {
                let least = area - self.board.optional.len();
                let mut areas = least.max(owed)..=area.min(available);
                if areas.any(|area| copies_for(pieces, area, false).is_some()) {
                    return None;
                }
                Cause::AreaRange { least, most: area }
            }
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

    fn uncoverable_across_seams(&self, run: &Run) -> Result<Option<Obstacle>, Stop> {
        let coverable = self.coverable(run)?;
        for cell in self.board.cells().filter(|&cell| !coverable[cell] && !self.may_leave(cell)) {
            run.check()?;
            if places_over(self, cell).is_empty() {
                return Ok(Some(Obstacle::new(Cause::Uncoverable, vec![cell])));
            }
        }
        Ok(None)
    }

    fn misfit(&self) -> Option<Obstacle> {
        if self.is_wrapped() || self.pieces.least_area() == 0 {
            return None;
        }
        let piece = self.misfits().into_iter().find(|piece| piece.copies.min > 0)?;
        Some(Obstacle::new(Cause::Misfit { name: piece.name.clone() }, Vec::new()))
    }

    /// The pieces that have copies, but fit nowhere without crossing a seam.
    pub(crate) fn misfits(&self) -> Vec<&Piece> {
        let free = &self.board.free;
        let mut stances = Stance::all(self);
        stances.retain(Stance::is_held_by_first);
        let mut does_fit = vec![false; self.pieces.kinds.len()];
        for own in stances.chunk_by(|one, other| one.kind == other.kind) {
            let fits_over = |held| own.iter().any(|stance| stance.fits(free, held, |is_free| is_free));
            does_fit[own[0].kind] = self.board.cells().any(fits_over);
        }
        usable(&self.pieces).filter(|&(kind, _)| !does_fit[kind]).map(|(_, piece)| piece).collect()
    }

    /// The free cells that some piece fits over, without crossing a seam.
    pub(in crate::tiles) fn coverable(&self, run: &Run) -> Result<Grid<bool>, Stop> {
        let free = &self.board.free;
        let stances = Stance::all(self);
        let mut coverable = free.map(|_| false);
        for (step, held) in free.find(|is_free| is_free).enumerate() {
            run.check_sometimes(step + 1)?;
            if !coverable[held]
                && let Some(stance) = stances.iter().find(|stance| stance.fits(free, held, |is_free| is_free))
            {
                for cell in stance.cells(free, held) {
                    coverable[cell] = true;
                }
            }
        }
        Ok(coverable)
    }
}
