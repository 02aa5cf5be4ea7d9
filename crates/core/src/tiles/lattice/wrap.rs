//! Boards whose edges are joined. Only the general engines take them.

use super::Allowance;
use crate::engine::exact_cover::Cover;
use crate::grid::Cell;
use crate::run::{InputError, Run, Stop};
use crate::tiles::label::GAP;
use crate::tiles::verify::placements::{places_from, places_over};
use crate::tiles::{Copies, Instance};

/// Which of a board's edges are joined. Placements on the same cells are then one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Wrap {
    /// The last column is joined to the first.
    Cylinder,
    /// So are the rows.
    Torus,
}

impl Wrap {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Cylinder => "cylinder",
            Self::Torus => "torus",
        }
    }
}

impl Instance {
    pub(crate) fn is_wrapped(&self) -> bool {
        self.board.space.wrap.is_some()
    }

    /// The lengths of the sides that are joined.
    pub(in crate::tiles) fn circumferences(&self) -> impl Iterator<Item = usize> {
        let space = self.board.space;
        let size = space.size(&self.board.free);
        (0..2).filter(move |&axis| space.wraps_along(axis)).map(move |axis| size[axis])
    }

    /// The same with its edges joined, if `wrap` says so.
    pub(crate) fn wrapped(mut self, wrap: Option<Wrap>) -> Result<Self, InputError> {
        self.board.space.wrap = wrap;
        let is_odd = |length: usize| length % 2 == 1;
        if self.board.lattice().has_triangles() && self.board.area() > 0 && self.circumferences().any(is_odd) {
            return Err(InputError::new(
                "triangles do not meet across a seam after an odd number of them",
                "give each wrapped side an even length",
            ));
        }
        self.require_told_apart(|kind| self.pieces.kinds[kind].copies != Copies::UNLIMITED)?;
        Ok(self)
    }

    /// On a narrow board, two pieces may wrap onto the same cells. Neither must be one whose copies `are_counted`.
    pub(in crate::tiles) fn require_told_apart(&self, are_counted: impl Fn(usize) -> bool) -> Result<(), InputError> {
        let is_narrow = self.circumferences().any(|length| length < 2 * self.pieces.longest_side());
        if !is_narrow || !(0..self.pieces.kinds.len()).any(&are_counted) {
            return Ok(());
        }
        for cell in self.board.cells() {
            let mut places = places_over(self, cell);
            places.sort_unstable_by(|(kind, cells), (other_kind, others)| (cells, kind).cmp(&(others, other_kind)));
            let is_clash = |[(kind, cells), (other_kind, others)]: &&[(usize, Vec<Cell>); 2]| {
                cells == others && kind != other_kind && (are_counted(*kind) || are_counted(*other_kind))
            };
            if let Some(pair) = places.windows(2).filter_map(<[_]>::first_chunk).find(is_clash) {
                let [first, second] = pair.each_ref().map(|&(kind, _)| self.pieces.kinds[kind].name());
                let cause = format!(
                    "the board is so narrow that {first} and {second} can wrap onto the same cells, so their copies cannot be told apart"
                );
                return Err(InputError::new(cause, "widen the board, or leave out one of the two"));
            }
        }
        Ok(())
    }

    pub(super) fn wrapped_cover(&self, cells: &[Cell], allowance: &Allowance, run: &Run) -> Result<Cover, Stop> {
        let (quotas, claims) = allowance.quotas(&self.pieces, cells.len());
        let numbers = self.numbers_of(cells);
        let mut cover = Cover::new(cells.len(), cells.len(), quotas);
        for &cell in cells {
            run.check()?;
            run.afford(0, cover.working_bytes())?;
            for (kind, covered) in places_from(self, cell) {
                cover.add(
                    &mut Vec::from_iter(covered.iter().map(|&cell| numbers[cell])),
                    claims[kind].as_slice(),
                    kind as u32,
                );
            }
            if allowance.gaps > 0 && self.may_leave(cell) {
                cover.add(&mut [numbers[cell]], claims[self.pieces.kinds.len()].as_slice(), GAP);
            }
        }
        Ok(cover)
    }
}
