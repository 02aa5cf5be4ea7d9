//! A flat set of cells with its rim set in, as convex patches that meet edge to edge.
//!
//! Each cell is shrunk by itself. A strip then joins two cells that share a side, and a small patch fills a point round
//! which every cell is there. So cells that touch only at a point stay apart, and the rim never meets itself.

use std::collections::{BTreeMap, BTreeSet};

use super::Sizes;
use crate::tiles::Lattice;
use crate::tiles::lattice::{Spot, plus, points_up};

/// From one row of hexagons or triangles to the next.
const ROW: f64 = 0.866_025_403_784_438_6;

/// A corner of a shrunk cell, by the cell's row and column. The side that starts there faces the step of its number.
pub(super) type Corner = (Spot, usize);

/// The corners of a convex patch, clockwise from above. The least comes first.
pub(super) type Patch = Vec<Corner>;

/// `lattice` is flat, and `cells` lie in its layer 0.
pub(super) fn patches(lattice: Lattice, cells: &BTreeSet<Spot>) -> BTreeSet<Patch> {
    let sides = lattice.steps([0; 3]).len();
    let next = |(cell, corner): Corner| (cell, (corner + 1) % sides);
    // The same side, as the cell across it has it.
    let across = |(cell, side): Corner| {
        let other = plus(cell, lattice.steps(cell)[side]);
        let back = lattice.steps(other).iter().position(|&step| plus(other, step) == cell)?;
        cells.contains(&other).then_some((other, back))
    };
    let mut patches = BTreeSet::new();
    let mut add = |mut patch: Patch| {
        let least = (0..patch.len()).min_by_key(|&index| patch[index]).unwrap_or(0);
        patch.rotate_left(least);
        patches.insert(patch);
    };
    for &cell in cells {
        add((0..sides).map(|corner| (cell, corner)).collect());
        for corner in (0..sides).map(|corner| (cell, corner)) {
            if let Some(other) = across(corner) {
                add(vec![next(corner), corner, next(other), other]);
            }
            let mut round = vec![corner];
            while let Some(further) = across(round[round.len() - 1]).map(next) {
                if further == corner {
                    round.reverse();
                    add(round);
                    break;
                }
                round.push(further);
            }
        }
    }
    patches
}

/// The sides of `patches` that only one of them has, each from its start to its end.
pub(super) fn rim(patches: &BTreeSet<Patch>) -> BTreeMap<Corner, Corner> {
    let sides_of = |patch: &Patch| Vec::from_iter(patch.iter().copied().zip(patch.iter().copied().cycle().skip(1)));
    let sides = BTreeSet::from_iter(patches.iter().flat_map(sides_of));
    sides.iter().copied().filter(|&(start, end)| !sides.contains(&(end, start))).collect()
}

/// Where `corner` lies: to the right, and to the back.
pub(super) fn place(lattice: Lattice, (cell, corner): Corner, sizes: Sizes) -> [f64; 2] {
    let [row, col] = [cell[0] as f64, cell[1] as f64];
    // The cell's centre across and down, how far its sides are from that, and the angle of its first corner from the top.
    let (centre, apothem, first_angle) = match lattice {
        Lattice::Hex => ([col + row / 2.0, row * ROW], 0.5, -60.0),
        Lattice::Triangle if points_up(cell) => ([col / 2.0, (row + 2.0 / 3.0) * ROW], ROW / 3.0, 0.0),
        Lattice::Triangle => ([col / 2.0, (row + 1.0 / 3.0) * ROW], ROW / 3.0, -60.0),
        _ => ([col, row], 0.5, -45.0),
    };
    let turn = 360.0 / lattice.steps(cell).len() as f64;
    let radius = (apothem * sizes.cell - sizes.clearance / 2.0) / libm::cos((turn / 2.0).to_radians());
    let angle = (first_angle + turn * corner as f64).to_radians();
    [centre[0] * sizes.cell + radius * libm::sin(angle), radius * libm::cos(angle) - centre[1] * sizes.cell]
}
