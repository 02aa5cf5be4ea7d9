//! The turns and mirrorings of each lattice, as integer matrices.
//!
//! They act on points. A square, a cube or a hexagon is its own point. A triangle's is its centre, measured as
//! hexagons are and in thirds, so that its corners lie at multiples of three.

use std::sync::LazyLock;

use super::{Lattice, Spot, is_dark};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::tiles) struct Motion([[i64; 3]; 3]);

const QUARTER_TURN: Motion = Motion([[0, 1, 0], [-1, 0, 0], [0, 0, 1]]);
const SIXTH_TURN: Motion = Motion([[1, 1, 0], [-1, 0, 0], [0, 0, 1]]);
const TURN_ABOUT_A_DIAGONAL: Motion = Motion([[0, 1, 0], [0, 0, 1], [1, 0, 0]]);
const MIRRORING: Motion = Motion([[0, 1, 0], [1, 0, 0], [0, 0, 1]]);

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
        match lattice {
            Lattice::Square => &SQUARE,
            Lattice::Cube => &CUBE,
            Lattice::Hex | Lattice::Triangle => &HEX,
        }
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

impl Lattice {
    pub(in crate::tiles) fn point_of(self, spot: Spot) -> Spot {
        if self != Self::Triangle {
            return spot;
        }
        let down = 3 * spot[0] + if is_dark(spot) { 2 } else { 1 };
        [down, (3 * spot[1] - down) / 2, 0]
    }

    /// Undoes [`Lattice::point_of`].
    pub(in crate::tiles) fn spot_at(self, point: Spot) -> Spot {
        if self != Self::Triangle {
            return point;
        }
        [point[0].div_euclid(3), (2 * point[1] + point[0]) / 3, 0]
    }

    pub(in crate::tiles) fn moved(self, spot: Spot, motion: Motion) -> Spot {
        self.spot_at(motion.apply(self.point_of(spot)))
    }
}
