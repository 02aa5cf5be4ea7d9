//! A strip of one cross-section, as the engine for recurrences takes it.

use crate::engine::recurrence::Strip;
use crate::grid::Cell;
use crate::run::{Error, InputError, Run};
use crate::tiles::{Instance, Pieces, Wrap};

impl Pieces {
    /// On a strip of so many lines, a piece that starts in the first does not reach the last.
    pub(crate) fn ample_lines(&self) -> usize {
        2 * self.longest_side() + 1
    }
}

impl Instance {
    /// The endless strip that this board is a piece of, with [`Pieces::ample_lines`] along `axis`.
    pub(crate) fn strip(&self, axis: usize, run: &Run) -> Result<Strip, Error> {
        if let Some(piece) =
            self.pieces.iter().find(|piece| piece.copies.min > 0 || piece.copies.max.is_some_and(|most| most > 0))
        {
            let cause = format!(
                "{} has limited copies, so what one part of the strip may hold depends on all the rest",
                piece.name()
            );
            return Err(
                InputError::new(cause, "leave out the numbers of copies, or use `tiles count` with a range").into()
            );
        }
        if self.board.space.wraps_along(axis) {
            let remedy = if self.board.space.wrap == Some(Wrap::Cylinder) {
                "let the rows grow, as in `rect=Nx6`"
            } else {
                "use `wrap=cylinder`, or `tiles count` with a range"
            };
            return Err(InputError::new(
                "a recurrence needs a strip with two ends, but the growing side is wrapped",
                remedy,
            )
            .into());
        }
        let space = self.board.space;
        let line = |cell: Cell| match space.spot(cell) {
            [row, col, _] if space.lattice.has_triangles() && axis == 1 => (col - row - 1) / 2,
            spot => spot[axis],
        };
        let mut cells: Vec<Cell> = self.board.cells().collect();
        cells.sort_by_key(|&cell| (line(cell), space.spot(cell)));
        let mut options = vec![Vec::new(); cells.partition_point(|&cell| line(cell) == 0)];
        for items in self.cover(&cells, run)?.options().iter() {
            let Some(starting) = options.get_mut(items[0] as usize) else { continue };
            let bits = items.iter().map(|item| 1u128.checked_shl(item - items[0]));
            let too_far = || {
                let cause =
                    "a piece's last cell lies 128 or more cells after its first, line by line, which is past the limit";
                InputError::new(cause, "use a narrower strip or shorter pieces, or `tiles count` with a range")
            };
            starting.push(bits.sum::<Option<u128>>().ok_or_else(too_far)?);
        }
        Ok(Strip::new(&options, run)?)
    }
}
