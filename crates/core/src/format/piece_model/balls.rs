//! The surface of a piece of spheres, which necks join where they touch.
//!
//! A sphere is meshed as its rhombic dodecahedron, which has a face towards each neighbour, pushed in to its radius. A neck
//! takes the place of the middle of a face, and joins its rim to the mirror image on the neighbour.

use std::collections::BTreeSet;

use super::stl::{Triangle, fan};
use super::{Point, Sizes};
use crate::tiles::Lattice;
use crate::tiles::lattice::{Spot, plus};
use crate::tiles::shape::Shape;

/// The quadrilaterals along a face's side, and those of them that a neck leaves on either hand.
const MESH: i64 = 8;
const MARGIN: i64 = 2;

pub(super) fn surface(shape: &Shape, sizes: Sizes) -> Vec<Triangle> {
    let centres = BTreeSet::from_iter(shape.spots().map(|spot| Lattice::Sphere.point_of(spot)));
    let mut triangles = Vec::new();
    for &centre in &centres {
        for &step in Lattice::Sphere.steps([0; 3]) {
            let face = Face::towards(Lattice::Sphere.point_of(step));
            let neighbour = plus(centre, face.normal);
            let has_neck = centres.contains(&neighbour);
            let in_neck = |along: i64| has_neck && (MARGIN..MESH - MARGIN).contains(&along);
            for (u, v) in (0..MESH * MESH).map(|index| (index / MESH, index % MESH)) {
                let corners = [(u, v), (u + 1, v), (u + 1, v + 1), (u, v + 1)].map(|(u, v)| face.way(u, v));
                if !(in_neck(u) && in_neck(v)) {
                    triangles.extend(fan(&corners.map(|way| on_sphere(centre, way, sizes))));
                    continue;
                }
                let beside = [(u, v - 1), (u + 1, v), (u, v + 1), (u - 1, v)];
                for (side, (u, v)) in beside.into_iter().enumerate() {
                    // One of the two spheres draws the whole neck.
                    if centre < neighbour && !(in_neck(u) && in_neck(v)) {
                        let ends = [corners[side], corners[(side + 1) % 4]];
                        let [start, end] = ends.map(|way| on_sphere(centre, way, sizes));
                        let [far_start, far_end] = ends.map(|way| on_sphere(neighbour, face.mirrored(way), sizes));
                        triangles.extend(fan(&[start, end, far_end, far_start]));
                    }
                }
            }
        }
    }
    triangles
}

/// A rhombus, in whole numbers so that two faces agree exactly on the points that they share.
struct Face {
    normal: Spot,
    corner: Spot,
    /// From that corner to the next and to the last, anticlockwise from outside.
    sides: [Spot; 2],
}

impl Face {
    fn towards(normal: Spot) -> Self {
        // The face has a sharp corner on each of the normal's two axes, and a blunt one either way along the third.
        let across = normal.iter().position(|&along| along == 0).expect("a neighbour differs on two axes");
        let [first, second] = [(across + 1) % 3, (across + 2) % 3];
        let mut corner = [0; 3];
        corner[first] = 2 * normal[first];
        let side = |sign: i64| {
            let mut side = [0; 3];
            side[first] = -normal[first];
            side[second] = normal[second];
            side[across] = sign * normal[first] * normal[second];
            side
        };
        Self { normal, corner, sides: [side(-1), side(1)] }
    }

    /// From the sphere's centre to a point of the face's mesh.
    fn way(&self, u: i64, v: i64) -> Spot {
        [0, 1, 2].map(|axis| MESH * self.corner[axis] + u * self.sides[0][axis] + v * self.sides[1][axis])
    }

    /// The way to the same point of the face, from the neighbour's centre.
    fn mirrored(&self, way: Spot) -> Spot {
        [0, 1, 2].map(|axis| way[axis] - 2 * MESH * self.normal[axis])
    }
}

fn on_sphere(centre: Spot, way: Spot, sizes: Sizes) -> Point {
    let length = (way.iter().map(|along| along * along).sum::<i64>() as f64).sqrt();
    let radius = (sizes.cell - sizes.clearance) / 2.0;
    let pitch = sizes.cell / std::f64::consts::SQRT_2;
    [0, 1, 2].map(|axis| centre[axis] as f64 * pitch + way[axis] as f64 * radius / length)
}
