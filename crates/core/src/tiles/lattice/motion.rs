//! The turns and mirrorings of each lattice, as integer matrices.
//!
//! They act on points. A square, a cube or a hexagon is its own point. A triangle's is its centre, measured as
//! hexagons are and in thirds, so that its corners lie at multiples of three. A sphere's is a point of the cubic
//! lattice whose coordinates have an even sum.

use std::sync::LazyLock;

use super::{Lattice, Spot, points_up};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Motion([[i64; 3]; 3]);

const QUARTER_TURN: Motion = Motion([[0, 1, 0], [-1, 0, 0], [0, 0, 1]]);
const SIXTH_TURN: Motion = Motion([[1, 1, 0], [-1, 0, 0], [0, 0, 1]]);
const TURN_ABOUT_A_DIAGONAL: Motion = Motion([[0, 1, 0], [0, 0, 1], [1, 0, 0]]);
const MIRRORING: Motion = Motion([[0, 1, 0], [1, 0, 0], [0, 0, 1]]);
const MIRRORING_OF_LAYERS: Motion = Motion([[1, 0, 0], [0, 1, 0], [0, 0, -1]]);

/// Three times the sixth of a turn about a diagonal. It keeps only some spheres on their lattice.
const TWIST_TIMES_THREE: Motion = Motion([[2, -1, 2], [2, 2, -1], [-1, 2, 2]]);

impl Motion {
    pub const IDENTITY: Self = Self([[1, 0, 0], [0, 1, 0], [0, 0, 1]]);
    /// For squares.
    pub const UPSIDE_DOWN: Self = Self([[-1, 0, 0], [0, 1, 0], [0, 0, 1]]);

    /// Those that keep a point of `lattice` in place. The identity comes first.
    pub fn all(lattice: Lattice) -> &'static [Self] {
        static SQUARE: LazyLock<Vec<Motion>> = LazyLock::new(|| generated(&[QUARTER_TURN, MIRRORING]));
        static CUBE: LazyLock<Vec<Motion>> =
            LazyLock::new(|| generated(&[QUARTER_TURN, TURN_ABOUT_A_DIAGONAL, MIRRORING]));
        static HEX: LazyLock<Vec<Motion>> = LazyLock::new(|| generated(&[SIXTH_TURN, MIRRORING]));
        static PRISM: LazyLock<Vec<Motion>> =
            LazyLock::new(|| generated(&[SIXTH_TURN, MIRRORING, MIRRORING_OF_LAYERS]));
        match lattice {
            Lattice::Square => &SQUARE,
            Lattice::Cube | Lattice::Sphere => &CUBE,
            Lattice::Prism => &PRISM,
            Lattice::Hex | Lattice::Triangle => &HEX,
        }
    }

    /// Clockwise, as a layer is drawn.
    pub fn least_turn(lattice: Lattice) -> Self {
        if lattice.of_a_layer() == Lattice::Square { QUARTER_TURN } else { SIXTH_TURN }
    }

    /// The mirroring that keeps each row of a flat `lattice`.
    pub fn left_to_right(lattice: Lattice) -> Self {
        let shear = if lattice == Lattice::Square { 0 } else { -1 };
        Self([[1, 0, 0], [shear, -1, 0], [0, 0, 1]])
    }

    pub fn apply(self, point: Spot) -> Spot {
        self.0.map(|row| row[0] * point[0] + row[1] * point[1] + row[2] * point[2])
    }

    /// Whether its determinant is positive.
    pub fn is_turn(self) -> bool {
        let [a, b, c] = self.0;
        let term = |i: usize, j: usize, k: usize| a[i] * (b[j] * c[k] - b[k] * c[j]);
        term(0, 1, 2) + term(1, 2, 0) + term(2, 0, 1) > 0
    }

    fn after(self, first: Self) -> Self {
        let entry = |row: [i64; 3], col: usize| (0..3).map(|index| row[index] * first.0[index][col]).sum();
        Self(self.0.map(|row| [0, 1, 2].map(|col| entry(row, col))))
    }
}

fn generated(generators: &[Motion]) -> Vec<Motion> {
    let mut motions = vec![Motion::IDENTITY];
    let mut next = 0;
    while let Some(&known) = motions.get(next) {
        next += 1;
        for generator in generators {
            let product = generator.after(known);
            if !motions.contains(&product) {
                motions.push(product);
            }
        }
    }
    motions
}

/// Where a `step` between spheres leads once it is given a sixth of a turn within a layer of triangles, if to a sphere.
pub(in crate::tiles) fn twisted(step: Spot) -> Option<Spot> {
    let thirds = TWIST_TIMES_THREE.apply(Lattice::Sphere.point_of(step));
    // The twist keeps the sum of the coordinates, so that stays even.
    let is_whole = thirds.iter().all(|third| third % 3 == 0);
    is_whole.then(|| Lattice::Sphere.spot_at(thirds.map(|third| third / 3)))
}

impl Lattice {
    pub(crate) fn point_of(self, spot: Spot) -> Spot {
        let [row, col, layer] = spot;
        match self {
            Self::Square | Self::Cube | Self::Hex => spot,
            Self::Triangle | Self::Prism => {
                let down = 3 * row + if points_up(spot) { 2 } else { 1 };
                [down, (3 * col - down) / 2, layer]
            }
            Self::Sphere => [row + col + layer, col - row, layer],
        }
    }

    /// Undoes [`Lattice::point_of`].
    pub(crate) fn spot_at(self, point: Spot) -> Spot {
        let [x, y, z] = point;
        match self {
            Self::Square | Self::Cube | Self::Hex => point,
            Self::Triangle | Self::Prism => [x.div_euclid(3), (2 * y + x) / 3, z],
            Self::Sphere => [(x - y - z) / 2, (x + y - z) / 2, z],
        }
    }

    pub(in crate::tiles) fn moved(self, spot: Spot, motion: Motion) -> Spot {
        self.spot_at(motion.apply(self.point_of(spot)))
    }
}
