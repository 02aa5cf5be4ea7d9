//! Smaller inputs to try in place of a failing one, the boldest first.

use std::ops::Range;

use super::{Cases, Problem};
use crate::grid::{Cell, Grid};
use crate::run::Run;

/// Halves, quarters and so on of `0..length`, down to single places.
fn stretches(length: usize) -> impl Iterator<Item = Range<usize>> + Clone {
    let sizes = std::iter::successors(Some(length.div_ceil(2).max(1)), |&size| (size > 1).then(|| size.div_ceil(2)));
    sizes.flat_map(move |size| (0..length).step_by(size).map(move |start| start..length.min(start + size)))
}

fn without(grid: &Grid<u8>, rows: Range<usize>, cols: Range<usize>) -> Option<Grid<u8>> {
    let skip = |place: usize, gone: &Range<usize>| if place < gone.start { place } else { place + gone.len() };
    let (height, width) = (grid.rows() - rows.len(), grid.cols() - cols.len());
    (height * width > 0)
        .then(|| Grid::from_fn(height, width, |cell| grid[Cell::new(skip(cell.row(), &rows), skip(cell.col(), &cols))]))
}

fn with(grid: &Grid<u8>, cells: &[Cell], symbol: u8) -> Grid<u8> {
    let mut changed = grid.clone();
    cells.iter().for_each(|&cell| changed[cell] = symbol);
    changed
}

impl Problem {
    /// Each has fewer cases, fewer cells or simpler symbols, so shrinking ends. Some may be invalid.
    pub(super) fn reductions(self, cases: &Cases) -> impl Iterator<Item = Cases> {
        let fewer = stretches(cases.len())
            .filter(|gone| gone.len() < cases.len())
            .map(|gone| [&cases[..gone.start], &cases[gone.end..]].concat());
        let simpler = cases.iter().enumerate().flat_map(move |(index, grid)| {
            self.grid_reductions(grid)
                .map(move |grid| [&cases[..index], &[self.solvable(grid)], &cases[index + 1..]].concat())
        });
        fewer.chain(simpler)
    }

    fn grid_reductions(self, grid: &Grid<u8>) -> impl Iterator<Item = Grid<u8>> {
        let (rows, cols, symbols) = (grid.rows(), grid.cols(), self.symbols());
        let mut cuts: Vec<_> =
            stretches(rows).map(|gone| (gone, 0..0)).chain(stretches(cols).map(|gone| (0..0, gone))).collect();
        cuts.sort_by_key(|(down, across)| std::cmp::Reverse(down.len() * cols + across.len() * rows));
        let marked: Vec<Cell> = grid.find(|symbol| symbol != symbols[0]).collect();
        let mut clearings: Vec<Vec<Cell>> = stretches(marked.len()).map(|gone| marked[gone].to_vec()).collect();
        if self == Self::Boardcover {
            // Only taking out a whole piece keeps a board's tilings.
            let bends =
                marked.iter().flat_map(|&corner| [(1, 1), (1, -1), (-1, 1), (-1, -1)].map(|step| (corner, step)));
            let pieces = bends.filter_map(|(corner, (down, across))| {
                Some(vec![corner, grid.shifted(corner, (down, 0))?, grid.shifted(corner, (0, across))?])
            });
            clearings
                .splice(..0, pieces.filter(|cells| cells.iter().all(|cell| marked.contains(cell))).collect::<Vec<_>>());
        }
        // Small grids can afford every row together with every column, and every simpler symbol.
        let is_small = rows * cols <= 64;
        let crosses = (0..rows * cols)
            .filter(move |_| is_small)
            .map(move |place| (place / cols..place / cols + 1, place % cols..place % cols + 1));
        let demotions = marked.into_iter().filter(move |_| is_small).flat_map(move |cell| {
            symbols[1..]
                .iter()
                .take_while(move |&&symbol| symbol != grid[cell])
                .map(move |&symbol| with(grid, &[cell], symbol))
        });
        let cut = |(down, across)| without(grid, down, across);
        cuts.into_iter()
            .filter_map(cut)
            .chain(clearings.into_iter().map(move |cells| with(grid, &cells, symbols[0])))
            .chain(crosses.filter_map(cut))
            .chain(demotions)
    }

    /// Takes off a tower map the clones that can no longer be hit.
    fn solvable(self, grid: Grid<u8>) -> Grid<u8> {
        let survivors = || {
            let map = crate::format::read_towers(self.write(std::slice::from_ref(&grid)).as_bytes()).ok()?.into_value();
            Some(map.aim_most(&Run::new()).ok()?.solved()?.survivors().to_vec())
        };
        let is_small_map = self == Self::Towers && grid.values().len() <= 900;
        is_small_map.then(survivors).flatten().map(|clones| with(&grid, &clones, b'.')).unwrap_or(grid)
    }
}
