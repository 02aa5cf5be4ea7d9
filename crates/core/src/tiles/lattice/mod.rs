//! What the solvers need to know of a lattice: where pieces fit, in what order cells come, and what is symmetric.

mod allowance;
mod layout;
mod motion;
mod order;
mod partial;
mod space;
mod stance;
mod symmetry;
#[cfg(test)]
mod tests;
mod wrap;

pub(super) use allowance::Allowance;
pub(super) use layout::Layout;
pub(crate) use motion::Motion;
pub(super) use motion::twisted;
pub(super) use order::{SweepOrder, narrow_way};
pub(super) use partial::{Laying, PartialTiling};
pub(super) use space::Frame;
pub(crate) use space::Space;
pub(super) use stance::Stance;
pub(crate) use symmetry::Equivalence;
pub(super) use symmetry::Group;
pub use wrap::Wrap;

/// A cell's row, column and layer, or the step from one cell to another.
pub(crate) type Spot = [i64; 3];

/// The shape of the cells, and how they meet. On each, a cell is named by its row and its column.
///
/// ```
/// # use gridcover_core as gridcover;
/// use gridcover::format::{read_board_on, read_piece_list};
/// use gridcover::tiles::{Lattice, Moves, Pieces, Puzzle};
///
/// let board = read_board_on(b" . .\n. . .\n . .\n", Lattice::Hex)?.into_value();
/// let pieces = read_piece_list("domino,monomino:1", Pieces::on_lattice(Lattice::Hex, Moves::All))?;
/// assert_eq!(Puzzle::new(board, pieces).count(&Default::default())?.to_string(), "20");
/// # Ok::<(), gridcover::run::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Lattice {
    /// Squares.
    #[default]
    Square,
    /// Cubes. A board's layers lie one below the other in its rows, the bottom one first.
    Cube,
    /// Hexagons. Each row lies half a cell to the right of the one above.
    Hex,
    /// Triangles. One points up where its row and its column add up to an even number.
    Triangle,
    /// Triangular prisms: layers of triangles, each straight above the last.
    Prism,
    /// Balls, packed as in a pile of fruit. Each layer is a square grid. A ball rests in the hollow between four of the
    /// layer below: the one of its own row and column, and those in the next row and the next column.
    Sphere,
}

impl Lattice {
    pub(crate) const ALL: [Self; 6] = [Self::Square, Self::Cube, Self::Hex, Self::Triangle, Self::Prism, Self::Sphere];

    /// Whether its cells lie in layers.
    pub(crate) fn is_solid(self) -> bool {
        matches!(self, Self::Cube | Self::Prism | Self::Sphere)
    }

    /// The flat lattice that one layer is.
    pub(crate) fn of_a_layer(self) -> Self {
        match self {
            Self::Cube | Self::Sphere => Self::Square,
            Self::Prism => Self::Triangle,
            flat => flat,
        }
    }

    pub(crate) fn has_triangles(self) -> bool {
        self.of_a_layer() == Self::Triangle
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Square => "square",
            Self::Cube => "cube",
            Self::Hex => "hex",
            Self::Triangle => "triangle",
            Self::Prism => "prism",
            Self::Sphere => "sphere",
        }
    }

    /// What its cells are called.
    pub(crate) fn cells(self) -> &'static str {
        match self {
            Self::Square => "squares",
            Self::Cube => "cubes",
            Self::Hex => "hexagons",
            Self::Triangle => "triangles",
            Self::Prism => "prisms",
            Self::Sphere => "spheres",
        }
    }

    /// The steps to the cells that share a side with the one at `spot`. Those within its layer come first.
    pub(crate) fn steps(self, spot: Spot) -> &'static [Spot] {
        match self {
            Self::Square => &[[-1, 0, 0], [0, 1, 0], [1, 0, 0], [0, -1, 0]],
            Self::Cube => &[[-1, 0, 0], [0, 1, 0], [1, 0, 0], [0, -1, 0], [0, 0, 1], [0, 0, -1]],
            Self::Hex => &[[-1, 0, 0], [-1, 1, 0], [0, 1, 0], [1, 0, 0], [1, -1, 0], [0, -1, 0]],
            Self::Triangle if points_up(spot) => &[[0, 1, 0], [1, 0, 0], [0, -1, 0]],
            Self::Triangle => &[[-1, 0, 0], [0, 1, 0], [0, -1, 0]],
            Self::Prism if points_up(spot) => &[[0, 1, 0], [1, 0, 0], [0, -1, 0], [0, 0, 1], [0, 0, -1]],
            Self::Prism => &[[-1, 0, 0], [0, 1, 0], [0, -1, 0], [0, 0, 1], [0, 0, -1]],
            Self::Sphere => &[
                [-1, 0, 0],
                [0, 1, 0],
                [1, 0, 0],
                [0, -1, 0],
                [0, 0, 1],
                [-1, 0, 1],
                [0, -1, 1],
                [-1, -1, 1],
                [0, 0, -1],
                [1, 0, -1],
                [0, 1, -1],
                [1, 1, -1],
            ],
        }
    }

    /// Whether a piece keeps its shape when it is moved by `step`.
    pub(crate) fn allows_shift(self, step: Spot) -> bool {
        !self.has_triangles() || points_up(step)
    }

    /// Whether neighbours always differ in [`is_dark`].
    pub(super) fn has_chessboard(self) -> bool {
        !matches!(self, Self::Hex | Self::Sphere)
    }
}

/// For a triangle, in any layer.
pub(crate) fn points_up([row, col, _]: Spot) -> bool {
    (row + col) % 2 == 0
}

/// The chessboard colour of the first cell. The dark triangles are those that point up.
pub(crate) fn is_dark([row, col, layer]: Spot) -> bool {
    (row + col + layer) % 2 == 0
}

pub(crate) fn plus(spot: Spot, step: Spot) -> Spot {
    [spot[0] + step[0], spot[1] + step[1], spot[2] + step[2]]
}

pub(crate) fn minus(spot: Spot, origin: Spot) -> Spot {
    [spot[0] - origin[0], spot[1] - origin[1], spot[2] - origin[2]]
}
