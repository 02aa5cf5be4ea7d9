//! Makes out the pieces that letters on a board stand for.

use std::collections::{BTreeMap, BTreeSet};

use crate::grid::Cell;
use crate::run::{Error, InputError};
use crate::tiles::label::label;
use crate::tiles::shape::Shape;
use crate::tiles::tiling::Laid;
use crate::tiles::verify::Verifier;
use crate::tiles::verify::placements::places_from;
use crate::tiles::{Instance, Puzzle};
use crate::words::counted;

impl Puzzle {
    /// What is left to do once the pieces that `letters` show are down.
    pub(crate) fn after_letters(self, letters: &[(Cell, char)]) -> Result<Self, Error> {
        let residual = &*self.residual;
        if letters.is_empty() {
            return Ok(self);
        }
        let mut by_letter: BTreeMap<char, Vec<Cell>> = BTreeMap::new();
        for &(cell, letter) in letters {
            by_letter.entry(letter).or_default().push(cell);
        }
        let mut groups = Vec::new();
        for (letter, cells) in by_letter {
            groups.extend(residual.groups(cells).into_iter().map(|cells| (cells, letter)));
        }
        groups.sort_unstable();

        let mut laid = Laid::default();
        let mut used = vec![0; residual.pieces.kinds.len()];
        for (cells, letter) in groups {
            let kind = residual.kind_on(&cells).ok_or_else(|| residual.no_such_piece(letter, &cells))?;
            used[kind] += 1;
            let piece = &residual.pieces.kinds[kind];
            if let Some(most) = piece.copies.max.filter(|&most| used[kind] > most) {
                let place = residual.board.space.describe(cells[0]);
                let cause = format!(
                    "the '{letter}' at {place} is copy {} of {}, but the stock has {most}",
                    used[kind], piece.name
                );
                return Err(InputError::new(cause, "lift that piece, or give it more copies in `pieces`").into());
            }
            laid.push(label(kind, None), cells);
        }
        self.after_laying(laid)
    }

    /// What is left to do once `laid` is down as well.
    pub(super) fn after_laying(&self, laid: Laid) -> Result<Self, Error> {
        Ok(Self::after(Verifier::for_packings(self).verify(laid)?))
    }
}

impl Instance {
    fn kind_on(&self, cells: &[Cell]) -> Option<usize> {
        if self.is_wrapped() {
            return places_from(self, cells[0]).into_iter().find(|(_, covered)| covered == cells).map(|(kind, _)| kind);
        }
        self.pieces.kind_of(&Shape::of_cells(self.board.space, cells)?)
    }

    /// Parts the `cells` of one letter into pieces. Those are the cells that touch, unless all together are one.
    fn groups(&self, cells: Vec<Cell>) -> Vec<Vec<Cell>> {
        let is_one = self.kind_on(&cells).is_some_and(|kind| self.pieces.kinds[kind].copies.max != Some(0));
        if is_one { vec![cells] } else { self.touching(&cells) }
    }

    fn touching(&self, cells: &[Cell]) -> Vec<Vec<Cell>> {
        let mut unmet = BTreeSet::from_iter(cells.iter().copied());
        let mut regions = Vec::new();
        while let Some(first) = unmet.pop_first() {
            let mut region = vec![first];
            let mut next = 0;
            while let Some(&cell) = region.get(next) {
                next += 1;
                region.extend(self.board.neighbours(cell).filter(|neighbour| unmet.remove(neighbour)));
            }
            region.sort_unstable();
            regions.push(region);
        }
        regions
    }

    fn no_such_piece(&self, letter: char, cells: &[Cell]) -> InputError {
        let place = self.board.space.describe(cells[0]);
        let cause = format!(
            "the region of '{letter}' at {place}, with {}, is none of the pieces",
            counted(cells.len(), "cell")
        );
        InputError::new(cause, "give pieces that touch different letters, and check `pieces` and `moves`")
    }
}
