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
    let height = grid.rows() - rows.len();
    let width = grid.cols() - cols.len();
    (height * width > 0)
        .then(|| Grid::from_fn(height, width, |cell| grid[Cell::new(skip(cell.row(), &rows), skip(cell.col(), &cols))]))
}

fn with(grid: &Grid<u8>, cells: &[Cell], symbol: u8) -> Grid<u8> {
    let mut changed = grid.clone();
    for &cell in cells {
        changed[cell] = symbol;
    }
    changed
}

/// A step toward fewer cases, fewer cells or simpler symbols. Since each is one, shrinking ends.
pub(super) enum Edit {
    DropCases(Range<usize>),
    Cut { case: usize, rows: Range<usize>, cols: Range<usize> },
    Paint { case: usize, cells: Vec<Cell>, symbol: u8 },
}

impl Problem {
    pub(super) fn edits(self, cases: &Cases) -> Vec<Edit> {
        let mut edits: Vec<Edit> = stretches(cases.len()).map(Edit::DropCases).collect();
        for (case, grid) in cases.iter().enumerate() {
            let rows = grid.rows();
            let cols = grid.cols();
            let symbols = self.symbols();
            let cut = |(rows, cols)| Edit::Cut { case, rows, cols };
            let paint = |cells, symbol| Edit::Paint { case, cells, symbol };
            let mut cuts: Vec<_> =
                stretches(rows).map(|gone| (gone, 0..0)).chain(stretches(cols).map(|gone| (0..0, gone))).collect();
            cuts.sort_by_key(|(down, across)| std::cmp::Reverse(down.len() * cols + across.len() * rows));
            edits.extend(cuts.into_iter().map(cut));

            let marked: Vec<Cell> = grid.find(|symbol| symbol != symbols[0]).collect();
            if self == Self::Boardcover {
                // Only taking out a whole piece keeps a board's tilings.
                let bends =
                    marked.iter().flat_map(|&corner| [(1, 1), (1, -1), (-1, 1), (-1, -1)].map(|step| (corner, step)));
                let pieces = bends.filter_map(|(corner, (down, across))| {
                    Some(vec![corner, grid.shifted(corner, (down, 0))?, grid.shifted(corner, (0, across))?])
                });
                edits.extend(
                    pieces
                        .filter(|cells| cells.iter().all(|cell| marked.contains(cell)))
                        .map(|cells| paint(cells, symbols[0])),
                );
            }
            edits.extend(stretches(marked.len()).take(400).map(|gone| paint(marked[gone].to_vec(), symbols[0])));

            // Small grids can afford every row together with every column, and every simpler symbol.
            if rows * cols <= 64 {
                edits.extend(
                    grid.find(|_| true).map(|cell| cut((cell.row()..cell.row() + 1, cell.col()..cell.col() + 1))),
                );
                for &cell in &marked {
                    edits.extend(
                        symbols[1..]
                            .iter()
                            .take_while(|&&symbol| symbol != grid[cell])
                            .map(|&symbol| paint(vec![cell], symbol)),
                    );
                }
            }
        }
        edits
    }

    /// The edited input, if it is valid.
    pub(super) fn edited(self, cases: &Cases, edit: &Edit) -> Option<Cases> {
        let mut cases = cases.clone();
        match edit {
            Edit::DropCases(gone) => drop(cases.drain(gone.clone())),
            Edit::Cut { case, rows, cols } => {
                cases[*case] = self.solvable(without(&cases[*case], rows.clone(), cols.clone())?);
            }
            Edit::Paint { case, cells, symbol } => cases[*case] = self.solvable(with(&cases[*case], cells, *symbol)),
        }
        self.validate(self.write(&cases).as_bytes()).is_ok().then_some(cases)
    }

    /// Takes off a tower map the clones that can no longer be hit.
    fn solvable(self, grid: Grid<u8>) -> Grid<u8> {
        let survivors = || {
            let map = crate::format::read_towers(self.write(std::slice::from_ref(&grid)).as_bytes()).ok()?.into_value();
            Some(map.aim_most(&Run::new()).ok()?.solved()?.survivors().to_vec())
        };
        (self == Self::Towers).then(survivors).flatten().map(|clones| with(&grid, &clones, b'.')).unwrap_or(grid)
    }
}
