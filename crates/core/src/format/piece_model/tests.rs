use std::collections::BTreeMap;

use super::*;
use crate::format::read_piece_list;
use crate::run::Random;
use crate::testing::seeds;
use crate::tiles::lattice::plus;
use crate::tiles::{Lattice, Pieces};

const SIZES: Sizes = Sizes { cell: 10.0, clearance: 0.4 };

fn triangles(shape: &Shape) -> Vec<[[f32; 3]; 3]> {
    let stl = Kit { pieces: vec![shape], tray: None, sizes: SIZES }.stl().unwrap();
    let corner = |bytes: &[u8]| [0, 4, 8].map(|at| f32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()));
    stl[84..].chunks(50).map(|facet| [12, 24, 36].map(|at| corner(&facet[at..]))).collect()
}

fn volume(triangles: &[[[f32; 3]; 3]]) -> f64 {
    let triple = |[a, b, c]: [[f64; 3]; 3]| {
        (0..3).map(|i| a[i] * (b[(i + 1) % 3] * c[(i + 2) % 3] - b[(i + 2) % 3] * c[(i + 1) % 3])).sum::<f64>()
    };
    triangles.iter().map(|corners| triple(corners.map(|corner| corner.map(f64::from))) / 6.0).sum()
}

#[test]
fn every_piece_is_a_closed_surface_a_little_smaller_than_its_cells() {
    for seed in seeds(120) {
        let random = &mut Random::new(seed, 0);
        let lattice = random.pick(&Lattice::ALL);
        let mut spots = vec![[0; 3]];
        for _ in 0..random.below(if lattice == Lattice::Sphere { 5 } else { 40 }) {
            let from = random.pick(&spots);
            spots.push(plus(from, random.pick(lattice.steps(from))));
        }
        let shape = Shape::new(lattice, spots).unwrap();
        let triangles = triangles(&shape);
        let mut edges = BTreeMap::new();
        for corners in &triangles {
            for side in 0..3 {
                *edges.entry([side, (side + 1) % 3].map(|end| corners[end].map(f32::to_bits))).or_insert(0) += 1;
            }
        }
        assert!(edges.iter().all(|(&[a, b], &times)| times == 1 && edges.contains_key(&[b, a])), "seed {seed}");
        let cell = match lattice.of_a_layer() {
            _ if lattice == Lattice::Sphere => 523.6,
            Lattice::Hex => 866.0,
            Lattice::Triangle => 433.0,
            _ => 1000.0,
        };
        let share = volume(&triangles) / (cell * shape.cells.len() as f64);
        assert!((0.8..1.0).contains(&share), "seed {seed}: {lattice:?} holds {share}");
    }
}

#[test]
fn a_block_is_set_in_by_half_the_clearance_on_every_face() {
    let pieces = read_piece_list("XXX/XXX|XXX/XXX", Pieces::on_lattice(Lattice::Cube, Moves::All)).unwrap();
    assert!((volume(&triangles(&pieces.kinds[0].shape)) - 29.6 * 19.6 * 19.6).abs() < 0.01);
}

#[test]
fn a_flat_puzzle_has_a_tray_and_an_outline_for_each_piece() {
    let pieces = read_piece_list("XXX/X.X/XXX", Pieces::new(Moves::All)).unwrap();
    let board = Board::rectangle(3, 3).unwrap();
    let svg = Kit { pieces: vec![&pieces.kinds[0].shape], tray: Some(&board), sizes: SIZES }.svg().unwrap();
    let sides_of = |outline: &str| {
        let xs =
            Vec::from_iter(outline.split('L').map(|point| point.split(' ').next().unwrap().parse::<f64>().unwrap()));
        let width = xs.iter().copied().fold(0.0, f64::max) - xs.iter().copied().fold(f64::MAX, f64::min);
        (xs.len(), (width * 10.0).round() as usize)
    };
    let outlines = Vec::from_iter(svg.split('M').skip(1).map(|rest| sides_of(rest.split('Z').next().unwrap())));
    assert_eq!(outlines, [(4, 304), (4, 504), (4, 296), (4, 104)]);

    let solid = read_piece_list("P4", Pieces::on_lattice(Lattice::Cube, Moves::All)).unwrap();
    assert!(Kit { pieces: vec![&solid.kinds[0].shape], tray: None, sizes: SIZES }.svg().is_err());
}
