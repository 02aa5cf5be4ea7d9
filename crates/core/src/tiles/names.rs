//! The pieces and the sets that have names.

use super::family::{Family, Room};
use super::shape::Shape;
use super::{Lattice, Moves};
use crate::run::InputError;

type Table = &'static [(&'static str, &'static str)];

const EVERYWHERE: Table = &[("monomino", "X"), ("domino", "XX")];

/// These also serve as solids.
const POLYOMINOES: Table = &[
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
    ("V3", "XX/X."),
];

const POLYCUBES: Table = &[("A4", "XX/X.|.X/.."), ("B4", "XX/X.|../X."), ("P4", "XX/X.|X./..")];

const POLYHEXES: Table = &[
    ("bar", "XXXX"),
    ("worm", "XXX/..X"),
    ("pistol", "XXX/X.."),
    ("propeller", ".X./.XX/X.."),
    ("arch", ".XX/X.X"),
    ("bee", "XX/XX"),
    ("wave", "XX./.XX"),
];

const POLYIAMONDS: Table = &[
    ("bar", "XXXXXX"),
    ("crook", "XXXXX/X...."),
    ("crown", "XXXXX/..X.."),
    ("sphinx", "..X.../.XXXXX"),
    ("snake", "XXX../..XXX"),
    ("yacht", "..X../.XXXX/.X..."),
    ("chevron", ".XXXX./....XX"),
    ("signpost", "..X.X/.XXXX"),
    ("lobster", "..X./.XXX/.X.X"),
    ("hook", ".XXXX/...XX"),
    ("hexagon", "XXX/XXX"),
    ("butterfly", ".XXX/.XXX"),
];

#[derive(Clone, Copy)]
enum Members {
    /// Every connected shape with this many cells.
    OfSize(usize),
    Listed(&'static [&'static str]),
}

const SETS: [(&str, Lattice, Members); 13] = [
    ("trominoes", Lattice::Square, Members::OfSize(3)),
    ("tetrominoes", Lattice::Square, Members::OfSize(4)),
    ("pentominoes", Lattice::Square, Members::OfSize(5)),
    ("hexominoes", Lattice::Square, Members::OfSize(6)),
    (
        "kanoodle",
        Lattice::Square,
        Members::Listed(&["L5", "N5", "P5", "U5", "V5", "W5", "X5", "Y5", "I4", "O4", "L4", "L3"]),
    ),
    (
        "iq-puzzler",
        Lattice::Square,
        Members::Listed(&["F5", "L5", "N5", "P5", "U5", "V5", "W5", "Y5", "L4", "S4", "T4", "L3"]),
    ),
    ("soma", Lattice::Cube, Members::Listed(&["V3", "L4", "T4", "Z4", "A4", "B4", "P4"])),
    ("tetracubes", Lattice::Cube, Members::OfSize(4)),
    ("pentacubes", Lattice::Cube, Members::OfSize(5)),
    ("tetrahexes", Lattice::Hex, Members::OfSize(4)),
    ("pentahexes", Lattice::Hex, Members::OfSize(5)),
    ("hexiamonds", Lattice::Triangle, Members::OfSize(6)),
    ("heptiamonds", Lattice::Triangle, Members::OfSize(7)),
];

fn drawings(lattice: Lattice) -> impl Iterator<Item = &'static (&'static str, &'static str)> {
    let own: &[Table] = match lattice {
        Lattice::Square | Lattice::Sphere => &[POLYOMINOES],
        Lattice::Cube => &[POLYOMINOES, POLYCUBES],
        Lattice::Hex => &[POLYHEXES],
        Lattice::Triangle | Lattice::Prism => &[POLYIAMONDS],
    };
    EVERYWHERE.iter().chain(own.iter().copied().flatten())
}

fn sets(lattice: Lattice) -> impl Iterator<Item = (&'static str, Lattice, Members)> {
    SETS.into_iter().filter(move |&(_, own, _)| own == lattice || own == lattice.of_a_layer())
}

fn drawn(lattice: Lattice, drawing: &str) -> Shape {
    let mut spots = Vec::new();
    for (rows, layer) in drawing.split('|').zip(0..) {
        for (symbols, row) in rows.split('/').zip(0..) {
            spots.extend(symbols.match_indices('X').map(|(col, _)| [row, col as i64, layer]));
        }
    }
    Shape::new(lattice, spots).expect("each drawing has a cell")
}

/// The names of the pieces of `lattice`, and then those of its sets.
pub(crate) fn known_names(lattice: Lattice) -> impl Iterator<Item = &'static str> {
    drawings(lattice).map(|&(name, _)| name).chain(sets(lattice).map(|(name, ..)| name))
}

/// The pieces that `name` stands for, each under its own. A set has those that are distinct under `moves`.
pub(crate) fn pieces_called(name: &str, lattice: Lattice, moves: Moves) -> Option<Vec<(String, Shape)>> {
    let piece = |name: &str| {
        let &(known, drawing) = drawings(lattice).find(|(known, _)| known.eq_ignore_ascii_case(name))?;
        Some((known.to_owned(), drawn(lattice, drawing)))
    };
    match sets(lattice).find(|(known, ..)| known.eq_ignore_ascii_case(name)) {
        Some((_, _, Members::Listed(names))) => names.iter().copied().map(piece).collect(),
        Some((_, home, Members::OfSize(size))) => Some(all_of_size(size, home, lattice, moves)),
        None => Some(vec![piece(name)?]),
    }
}

/// The same for a family.
pub(crate) fn members_of(
    family: Family,
    room: Room,
    lattice: Lattice,
    moves: Moves,
) -> Result<Vec<(String, Shape)>, InputError> {
    match family {
        Family::Polyominoes(size) if lattice.of_a_layer() == Lattice::Square => {
            Ok(all_of_size(size, Lattice::Square, lattice, moves))
        }
        _ if lattice == Lattice::Square => family.members(room, moves),
        _ => {
            let cause = format!("{} are of the square lattice, not the {} one", family.name(), lattice.name());
            Err(InputError::new(cause, "give `lattice=square`, or other pieces"))
        }
    }
}

/// The shapes of `home` as pieces of `lattice`, the named ones first.
fn all_of_size(size: usize, home: Lattice, lattice: Lattice, moves: Moves) -> Vec<(String, Shape)> {
    let on_lattice = |shape: &Shape| Shape::new(lattice, shape.spots());
    let mut unmet: std::collections::BTreeSet<Shape> =
        Shape::all_fixed(home, size).iter().filter_map(on_lattice).collect();
    let named = drawings(lattice).map(|&(name, drawing)| (Some(name), drawn(lattice, drawing)));
    let mut pieces = Vec::new();
    for (name, shape) in named.chain(unmet.clone().into_iter().map(|shape| (None, shape))) {
        if unmet.contains(&shape) {
            for orientation in &shape.orientations(moves) {
                unmet.remove(orientation);
            }
            pieces.push((name.map_or_else(|| shape.drawing(), str::to_owned), shape));
        }
    }
    pieces
}

/// The usual name of `shape`, or else its drawing.
pub(crate) fn name_of(shape: &Shape, moves: Moves) -> String {
    let lattice = shape.space().lattice;
    let orientations = shape.orientations(moves);
    let known = || drawings(lattice).map(|&(name, drawing)| (name, drawn(lattice, drawing)));
    let as_drawn = known().find(|(_, known)| known == shape);
    let named = as_drawn.or_else(|| known().find(|(_, known)| orientations.contains(known)));
    named.map_or_else(|| shape.drawing(), |(name, _)| name.to_owned())
}
