//! Tiles a full rectangle or box with copies of one small tiled block, which is how rigid pieces usually go.

use crate::engine::exact_cover::Verdict;
use crate::engine::exact_cover::backtrack::Backtrack;
use crate::grid::Grid;
use crate::run::{Run, Stop};
use crate::tiles::lattice::{Space, plus};
use crate::tiles::obstacle::area::copies_for;
use crate::tiles::tiling::Laid;
use crate::tiles::{Board, Instance};

/// Rows, columns and layers.
type Size = [usize; 3];

impl Instance {
    pub(super) fn repeat_block(&self, effort: u32, run: &Run) -> Result<Option<Laid>, Stop> {
        let area = self.board.area();
        let is_full = area == self.board.free.values().len() && !self.board.lattice().has_triangles();
        // A small board first gets the chance of a tiling that does not repeat.
        let is_due = area > 400 || effort > 0;
        if !is_full || !is_due || !self.pieces.are_unlimited() {
            return Ok(None);
        }
        for size @ [rows, cols, layers] in self.block_sizes(16 << effort.min(2)) {
            let space = Space::new(self.board.lattice(), rows);
            let block = self.on(Board::new(Grid::filled(rows * layers, cols, true), space));
            let cells = block.sweep_order(run)?.cells;
            let cover = block.cover(&cells, run)?;
            if let Verdict::Found(options) = Backtrack::in_order(&cover).first(20_000 << (2 * effort).min(20), run) {
                return Ok(Some(self.repeated(&Laid::of_options(&cover, &cells, &options), space, size)));
            }
        }
        Ok(None)
    }

    /// The blocks that the board is several of, and that the pieces can have the area of, the smallest first.
    fn block_sizes(&self, longest: usize) -> Vec<Size> {
        let sides = |length: usize| (1..=length.min(longest)).filter(move |&side| length.is_multiple_of(side));
        let [rows, cols, layers] = self.board.space.size(&self.board.free);
        let mut sizes = Vec::new();
        for height in sides(rows) {
            for width in sides(cols) {
                sizes.extend(sides(layers).map(|depth| [height, width, depth]));
            }
        }
        let area = |size: &Size| size.iter().product::<usize>();
        let most_area = (self.board.area() / 4).min(longest * longest);
        sizes.retain(|size| area(size) <= most_area && copies_for(&self.pieces, area(size), false).is_some());
        sizes.sort_by_key(area);
        sizes
    }

    /// `pattern` tiles a block of `size`, whose cells lie in `block_space`.
    fn repeated(&self, pattern: &Laid, block_space: Space, size: Size) -> Laid {
        let Board { free, space, .. } = &self.board;
        let mut laid = Laid::default();
        for corner in self.board.cells().map(|cell| space.spot(cell)) {
            if (0..3).any(|axis| corner[axis] % size[axis] as i64 != 0) {
                continue;
            }
            for (label, cells) in pattern.labelled() {
                laid.push(
                    label,
                    cells.iter().filter_map(|&cell| space.cell(free, plus(corner, block_space.spot(cell)))),
                );
            }
        }
        laid
    }
}
