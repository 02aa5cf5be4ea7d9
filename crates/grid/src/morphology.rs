//! Growing and shrinking sets of cells by squares, in time that does not depend on the square.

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
        let smear = |left: &mut usize, cell: &mut bool| {
            *left = if *cell { side } else { left.saturating_sub(1) };
            *cell = *left > 0;
        };
        let start = if edge { side } else { 0 };
        let mut downward = vec![start; self.cols];
        for row in self.values.chunks_exact_mut(self.cols) {
            let mut across = start;
            for (cell, down) in row.iter_mut().zip(&mut downward) {
                smear(&mut across, cell);
                smear(down, cell);
            }
        }
        self
    }
}
