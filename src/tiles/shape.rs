//! Shapes, the moves that turn them, and their usual names.

use std::collections::BTreeSet;

use crate::grid::{Bounds, Cell, Direction, Symmetry};

/// What may be done to a piece before it is laid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Moves {
    /// Pieces turn and flip.
    #[default]
    All,
    /// Pieces turn, but stay face up.
    Rotate,
    /// Pieces stay as they are drawn.
    None,
}

impl Moves {
    pub(super) fn symmetries(self) -> impl Iterator<Item = Symmetry> {
        Symmetry::all().filter(move |&symmetry| match self {
            Self::All => true,
            Self::Rotate => symmetry.is_turn(),
            Self::None => symmetry == Symmetry::IDENTITY,
        })
    }
}

pub(crate) const NAMED: [(&str, &str); 23] = [
    ("monomino", "X"),
    ("domino", "XX"),
    ("I3", "XXX"),
    ("L3", "XX/X."),
    ("I4", "XXXX"),
    ("O4", "XX/XX"),
    ("T4", "XXX/.X."),
    ("L4", "XXX/X.."),
    ("J4", "XXX/..X"),
    ("S4", ".XX/XX."),
    ("Z4", "XX./.XX"),
    ("F5", ".XX/XX./.X."),
    ("I5", "XXXXX"),
    ("L5", "XXXX/X..."),
    ("N5", "XXX./..XX"),
    ("P5", "XXX/XX."),
    ("T5", "XXX/.X./.X."),
    ("U5", "X.X/XXX"),
    ("V5", "X../X../XXX"),
    ("W5", "X../XX./.XX"),
    ("X5", ".X./XXX/.X."),
    ("Y5", "XXXX/.X.."),
    ("Z5", "XX./.X./.XX"),
];

/// The sets, with their pieces' sizes.
pub(crate) const SETS: [(&str, usize); 4] =
    [("trominoes", 3), ("tetrominoes", 4), ("pentominoes", 5), ("hexominoes", 6)];

/// One or more cells in reading order, pushed up against the top and the left.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Shape {
    pub cells: Vec<Cell>,
    pub rows: usize,
    pub cols: usize,
}

impl Shape {
    pub fn new(cells: impl IntoIterator<Item = Cell>) -> Option<Self> {
        let mut cells: Vec<Cell> = cells.into_iter().collect();
        let bounds = Bounds::around(cells.iter().copied())?;
        for cell in &mut cells {
            *cell = bounds.inner(*cell);
        }
        cells.sort_unstable();
        cells.dedup();
        Some(Self { cells, rows: bounds.rows, cols: bounds.cols })
    }

    /// The table's spelling of `name`, and its shape.
    pub fn named(name: &str) -> Option<(&'static str, Self)> {
        let &(name, drawing) = NAMED.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
        let row =
            |(row, symbols): (usize, &'static str)| symbols.match_indices('X').map(move |(col, _)| Cell::new(row, col));
        Some((name, Self::new(drawing.split('/').enumerate().flat_map(row))?))
    }

    /// The table's name for this shape, or else its drawing.
    pub fn name(&self, moves: Moves) -> String {
        let orientations = self.orientations(moves);
        let known = || NAMED.iter().filter_map(|(name, _)| Self::named(name));
        let named = known()
            .find(|(_, shape)| shape == self)
            .or_else(|| known().find(|(_, shape)| orientations.contains(shape)));
        named.map_or_else(|| self.drawing(), |(name, _)| name.to_owned())
    }

    pub fn drawing(&self) -> String {
        let symbol = |row, col| if self.cells.binary_search(&Cell::new(row, col)).is_ok() { 'X' } else { '.' };
        (0..self.rows)
            .map(|row| (0..self.cols).map(|col| symbol(row, col)).collect())
            .collect::<Vec<String>>()
            .join("/")
    }

    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        Self::new(self.cells.iter().map(|&cell| symmetry.apply(cell, self.rows, self.cols)))
            .expect("a shape has a cell")
    }

    /// Distinct and sorted, so that two shapes are the same piece exactly when these are equal.
    pub fn orientations(&self, moves: Moves) -> Vec<Self> {
        moves.symmetries().map(|symmetry| self.transformed(symmetry)).collect::<BTreeSet<_>>().into_iter().collect()
    }

    pub fn is_connected(&self) -> bool {
        let touches = |a: Cell, b: Cell| Direction::ALL.iter().any(|direction| a.offset_to(b) == direction.step());
        let mut reached = vec![self.cells[0]];
        let mut rest = self.cells[1..].to_vec();
        while let Some(cell) = reached.pop() {
            reached.extend(rest.extract_if(.., |other| touches(cell, *other)));
        }
        rest.is_empty()
    }

    /// Every connected shape of `size` cells that is distinct under `moves`, the named ones first.
    pub fn all(size: usize, moves: Moves) -> Vec<Self> {
        let grown = |shape: &Self| {
            let cells: Vec<Cell> = shape.cells.iter().map(|cell| Cell::new(cell.row() + 1, cell.col() + 1)).collect();
            let beside = |cell: &Cell| {
                [(0, 1), (1, 0), (1, 2), (2, 1)].map(|(down, across)| Cell::new(cell.row() + down, cell.col() + across))
            };
            shape
                .cells
                .iter()
                .flat_map(beside)
                .filter_map(|added| Self::new(cells.iter().copied().chain([added])))
                .collect::<Vec<_>>()
        };
        let mut fixed: BTreeSet<Self> = Self::new([Cell::default()]).into_iter().collect();
        for cells in 2..=size {
            fixed = fixed.iter().flat_map(grown).filter(|shape| shape.cells.len() == cells).collect();
        }
        let named = NAMED.iter().filter_map(|(name, _)| Some(Self::named(name)?.1));
        let mut shapes = Vec::new();
        for shape in named.chain(fixed.clone()) {
            if fixed.contains(&shape) {
                for orientation in &shape.orientations(moves) {
                    fixed.remove(orientation);
                }
                shapes.push(shape);
            }
        }
        shapes
    }
}
