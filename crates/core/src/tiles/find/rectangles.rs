//! Tiles a full rectangle with bands of small ones that the pieces tile, which need not be alike or divide it.

use crate::engine::exact_cover::Verdict;
use crate::engine::exact_cover::backtrack::Backtrack;
use crate::grid::{Cell, Grid};
use crate::run::{Run, Stop};
use crate::tiles::obstacle::area::copies_for;
use crate::tiles::tiling::Laid;
use crate::tiles::{Board, Instance, Lattice};

/// Rows and columns.
type Size = [usize; 2];

/// The steps of one small rectangle's search, at no effort.
const FIRST_BUDGET: u64 = 30_000;

#[derive(Clone, Copy)]
enum Recipe {
    /// The number of its tiling.
    Searched(usize),
    /// Two smaller ones, of which the first is `length` long along `axis`.
    Joined { axis: usize, length: usize },
}

/// The small rectangles that are known to have a tiling.
struct Stock {
    recipes: Grid<Option<Recipe>>,
    tilings: Vec<Laid>,
}

impl Instance {
    pub(super) fn assemble_from_rectangles(&self, effort: u32, run: &Run) -> Result<Option<Laid>, Stop> {
        let whole = [self.board.rows(), self.board.cols()];
        let area = self.board.area();
        let is_full = area == whole[0] * whole[1] && matches!(self.board.lattice(), Lattice::Square | Lattice::Hex);
        if !is_full || !self.pieces.are_unlimited() || self.is_wrapped() {
            return Ok(None);
        }
        let [rows, cols] = whole.map(|length| length.min(32 << effort.min(1)));
        let mut stock = Stock { recipes: Grid::filled(rows + 1, cols + 1, None), tilings: Vec::new() };
        let mut sizes = stock.sizes();
        // A search costs more with each cell of the narrow side.
        let narrowest = 10 + 2 * effort as usize;
        sizes.retain(|&[rows, cols]| {
            rows.min(cols) <= narrowest
                && 4 * rows * cols <= 3 * area
                && copies_for(&self.pieces, rows * cols, false).is_some()
        });
        sizes.sort_by_key(|&[rows, cols]| rows * cols);
        for size in sizes {
            if stock.recipe(size).is_none()
                && let Some(tiling) = self.tile_small(size, FIRST_BUDGET << (2 * effort).min(20), run)?
            {
                stock.add(size, tiling);
                if let Some(laid) = stock.in_bands(whole, 0).or_else(|| stock.in_bands(whole, 1)) {
                    return Ok(Some(laid));
                }
            }
        }
        Ok(None)
    }

    fn tile_small(&self, [rows, cols]: Size, budget: u64, run: &Run) -> Result<Option<Laid>, Stop> {
        let small = self.on(Board::new(Grid::filled(rows, cols, true), self.board.space));
        let cells = small.sweep_order(run)?.cells;
        let cover = small.cover(&cells, run)?;
        match Backtrack::in_order(&cover).first(budget, run) {
            Verdict::Found(options) => Ok(Some(Laid::of_options(&cover, &cells, &options))),
            _ => run.check().map(|()| None),
        }
    }
}

/// `size`, with `length` along `axis`.
fn resized(mut size: Size, axis: usize, length: usize) -> Size {
    size[axis] = length;
    size
}

/// Some of `parts`, with repeats, that add up to `total`.
fn partition(total: usize, parts: &[usize]) -> Option<Vec<usize>> {
    let mut last_parts = vec![Some(0)];
    for sum in 1..=total {
        last_parts.push(parts.iter().copied().find(|&part| part <= sum && last_parts[sum - part].is_some()));
    }
    let mut chosen = Vec::new();
    let mut rest = total;
    while rest > 0 {
        chosen.push(last_parts[rest]?);
        rest -= last_parts[rest]?;
    }
    Some(chosen)
}

impl Stock {
    /// Each comes after those that it holds.
    fn sizes(&self) -> Vec<Size> {
        self.recipes.find(|_| true).map(|cell| [cell.row(), cell.col()]).filter(|size| !size.contains(&0)).collect()
    }

    fn recipe(&self, [rows, cols]: Size) -> Option<Recipe> {
        self.recipes.get(Cell::new(rows, cols)).flatten()
    }

    fn add(&mut self, [rows, cols]: Size, tiling: Laid) {
        self.recipes[Cell::new(rows, cols)] = Some(Recipe::Searched(self.tilings.len()));
        self.tilings.push(tiling);
        for size in self.sizes() {
            let is_known = |axis, length| self.recipe(resized(size, axis, length)).is_some();
            let cuts = [0, 1].into_iter().flat_map(|axis| (1..=size[axis] / 2).map(move |length| (axis, length)));
            let mut cuts = cuts.filter(|&(axis, length)| is_known(axis, length) && is_known(axis, size[axis] - length));
            let recipe =
                self.recipe(size).or_else(|| cuts.next().map(|(axis, length)| Recipe::Joined { axis, length }));
            self.recipes[Cell::new(size[0], size[1])] = recipe;
        }
    }

    /// Bands that follow each other along `axis`, each of them a line of known rectangles.
    fn in_bands(&self, whole: Size, axis: usize) -> Option<Laid> {
        let across = 1 - axis;
        let limits = [self.recipes.rows(), self.recipes.cols()];
        let size = |depth: usize, width: usize| resized([depth; 2], across, width);
        let band = |depth: usize| {
            partition(
                whole[across],
                &Vec::from_iter((1..limits[across]).filter(|&width| self.recipe(size(depth, width)).is_some())),
            )
        };
        let bands: Vec<Option<Vec<usize>>> = (0..limits[axis]).map(band).collect();
        let depths = Vec::from_iter((1..bands.len()).filter(|&depth| bands[depth].is_some()));
        let mut laid = Laid::default();
        let mut corner = [0; 2];
        for depth in partition(whole[axis], &depths)? {
            corner[across] = 0;
            for &width in bands[depth].as_ref()? {
                self.lay(size(depth, width), corner, &mut laid);
                corner[across] += width;
            }
            corner[axis] += depth;
        }
        Some(laid)
    }

    fn lay(&self, size: Size, corner: Size, laid: &mut Laid) {
        match self.recipe(size).expect("only known rectangles are laid") {
            Recipe::Searched(number) => {
                for (label, cells) in self.tilings[number].labelled() {
                    laid.push(
                        label,
                        cells.iter().map(|cell| Cell::new(corner[0] + cell.row(), corner[1] + cell.col())),
                    );
                }
            }
            Recipe::Joined { axis, length } => {
                self.lay(resized(size, axis, length), corner, laid);
                self.lay(resized(size, axis, size[axis] - length), resized(corner, axis, corner[axis] + length), laid);
            }
        }
    }
}
