//! Binary STL, with one closed surface for each piece.

use std::collections::BTreeSet;

use super::inset::{Corner, Patch, patches, place, rim};
use super::{Kit, Point, Sizes, arranged, balls, extent, lying_flat};
use crate::run::InputError;
use crate::tiles::Lattice;
use crate::tiles::lattice::Spot;
use crate::tiles::shape::Shape;

/// Either takes about 100 MB.
const MOST_CELLS: usize = 40_000;
const MOST_SPHERES: usize = 1200;

/// Its corners go anticlockwise, seen from outside.
pub(crate) type Triangle = [Point; 3];

/// The triangles of a convex polygon.
pub(super) fn fan(corners: &[Point]) -> impl Iterator<Item = Triangle> {
    corners[1..].windows(2).map(|pair| [corners[0], pair[0], pair[1]])
}

impl Kit<'_> {
    pub fn stl(&self) -> Result<Vec<u8>, InputError> {
        let has_spheres = self.pieces.iter().any(|shape| shape.space().lattice == Lattice::Sphere);
        self.require_at_most(if has_spheres { MOST_SPHERES } else { MOST_CELLS })?;
        let surface = if has_spheres { balls::surface } else { surface };
        let surfaces = Vec::from_iter(self.pieces.iter().map(|shape| surface(&lying_flat(shape), self.sizes)));
        let extents = Vec::from_iter(surfaces.iter().map(|surface| extent(surface.iter().flatten().copied())));

        let mut stl = format!("{:<80}", "gridcover pieces, in millimetres").into_bytes();
        stl.extend((surfaces.iter().map(Vec::len).sum::<usize>() as u32).to_le_bytes());
        for (surface, shift) in surfaces.iter().zip(arranged(&extents)) {
            for triangle in surface {
                let corners = triangle.map(|corner| [0, 1, 2].map(|axis| corner[axis] + shift[axis]));
                for number in [normal(triangle)].iter().chain(&corners).flatten() {
                    stl.extend((*number as f32).to_le_bytes());
                }
                stl.extend([0; 2]);
            }
        }
        Ok(stl)
    }
}

fn normal([first, second, third]: &Triangle) -> Point {
    let [one, other] = [second, third].map(|corner| [0, 1, 2].map(|axis| corner[axis] - first[axis]));
    let cross = [[1, 2], [2, 0], [0, 1]].map(|[a, b]| one[a] * other[b] - one[b] * other[a]);
    let length = cross.iter().map(|along| along * along).sum::<f64>().sqrt();
    cross.map(|along| along / length)
}

fn surface(shape: &Shape, sizes: Sizes) -> Vec<Triangle> {
    slabs(shape.space().lattice, &Vec::from_iter(shape.spots()), sizes)
}

/// A stack of slabs: one for each layer, and between two layers a thin one of the cells that both have.
pub(super) fn slabs(lattice: Lattice, spots: &[Spot], sizes: Sizes) -> Vec<Triangle> {
    let lattice = lattice.of_a_layer();
    let mut layers = vec![BTreeSet::new(); spots.iter().map(|spot| spot[2] as usize).max().unwrap_or(0) + 1];
    for &[row, col, layer] in spots {
        layers[layer as usize].insert([row, col, 0]);
    }
    let cells_of = |slab: usize| &layers[slab / 2] & &layers[slab.div_ceil(2)];
    let slabs = Vec::from_iter((0..2 * layers.len() - 1).map(|slab| patches(lattice, &cells_of(slab))));
    // Where the slab of that number starts.
    let height = |slab: usize| {
        let inset = if slab.is_multiple_of(2) { sizes.clearance } else { -sizes.clearance } / 2.0;
        slab.div_ceil(2) as f64 * sizes.cell + inset
    };
    let point = |corner: Corner, height: f64| {
        let [right, back] = place(lattice, corner, sizes);
        [right, back, height]
    };

    let mut triangles = Vec::new();
    for (number, slab) in slabs.iter().enumerate() {
        let [bottom, top] = [height(number), height(number + 1)];
        let has = |slab: Option<usize>, patch: &Patch| {
            slab.and_then(|slab| slabs.get(slab)).is_some_and(|slab| slab.contains(patch))
        };
        for patch in slab {
            if !has(number.checked_sub(1), patch) {
                triangles.extend(fan(&Vec::from_iter(patch.iter().map(|&corner| point(corner, bottom)))));
            }
            if !has(Some(number + 1), patch) {
                triangles.extend(fan(&Vec::from_iter(patch.iter().rev().map(|&corner| point(corner, top)))));
            }
        }
        for (start, end) in rim(slab) {
            triangles.extend(fan(&[point(start, bottom), point(start, top), point(end, top), point(end, bottom)]));
        }
    }
    triangles
}
