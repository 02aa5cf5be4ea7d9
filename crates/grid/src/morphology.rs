//! Growing and shrinking sets of cells by squares, in a few quick passes that each double the square.

use super::Grid;

impl Grid<bool> {
    pub fn without(&self, other: &Self) -> Self {
        Self::new(
            self.rows,
            self.cols,
            self.values.iter().zip(&other.values).map(|(&own, &other)| own & !other).collect(),
        )
    }

    pub fn inverted(&self) -> Self {
        self.map(|is_set| !is_set)
    }

    /// How many cells are set.
    pub fn area(&self) -> usize {
        self.count(|is_set| is_set)
    }

    /// The cells of the squares of `side` cells that are wholly set.
    pub fn opened(self, side: usize) -> Self {
        let mut corners = self.map(|is_set| !is_set).smeared(side, true).map(|is_short| !is_short);
        corners.values.reverse();
        let mut squares = corners.smeared(side, false);
        squares.values.reverse();
        squares
    }

    /// The cells within `distance` king's moves of a set one.
    pub fn grown(self, distance: usize) -> Self {
        let mut grown = self;
        for _ in 0..2 {
            grown = grown.smeared(distance + 1, false);
            grown.values.reverse();
        }
        grown
    }

    /// Each set cell sets the square of `side` cells that has it at the top left. `edge` is the value off the grid.
    fn smeared(mut self, side: usize, edge: bool) -> Self {
        let cols = self.cols;
        let merge = |cells: &mut [bool], earlier: &[bool]| {
            for (cell, &earlier) in cells.iter_mut().zip(earlier) {
                *cell |= earlier;
            }
        };
        let mut line = vec![false; cols];
        let mut reached = 1;
        while reached < side.min(2 * (self.rows + cols)) {
            let step = reached.min(side - reached);
            for row in (0..self.rows).rev() {
                let (above, rest) = self.values.split_at_mut(row * cols);
                let cells = &mut rest[..cols];
                match row.checked_sub(step) {
                    Some(earlier) => merge(cells, &above[earlier * cols..]),
                    None if edge => cells.fill(true),
                    None => {}
                }
                line.copy_from_slice(cells);
                let (first, others) = cells.split_at_mut(step.min(cols));
                merge(others, &line);
                if edge {
                    first.fill(true);
                }
            }
            reached += step;
        }
        self
    }
}
