//! BurrTools' puzzle files: XML, usually gzipped.

#[cfg(test)]
mod tests;
mod voxels;
mod xml;

use std::io::Read;
use std::sync::Arc;

use flate2::read::MultiGzDecoder;
use roxmltree::{Document, Node};

use super::Parsed;
use super::text::{decode, quoted};
use crate::WarningKind;
use crate::run::InputError;
use crate::tiles::colours::{Colour, ColourConstraints, NEUTRAL};
use crate::tiles::{Board, Copies, Lattice, Membership, Moves, Pieces, Puzzle};
use crate::words::counted;
use voxels::Voxels;
use xml::{COMPLETE_IT, SAVE_AGAIN, child, children, error_at, number_in};

const MOST_UNPACKED_BYTES: u64 = 64 << 20;

const GZIP_MARK: [u8; 2] = [0x1f, 0x8b];

/// Its grids, by their numbers.
const LATTICES: [Lattice; 3] = [Lattice::Cube, Lattice::Prism, Lattice::Sphere];
const OTHER_GRIDS: [&str; 2] = ["rhombic tetrahedra", "tetrahedra and octahedra"];

/// Appends up to `most` bytes to `xml`, and keeps those that came before any error.
fn unpack(bytes: &[u8], most: u64, xml: &mut Vec<u8>) -> std::io::Result<usize> {
    if bytes.starts_with(&GZIP_MARK) {
        MultiGzDecoder::new(bytes).take(most).read_to_end(xml)
    } else {
        bytes.take(most).read_to_end(xml)
    }
}

pub(crate) fn is_burrtools(bytes: &[u8]) -> bool {
    let mut head = Vec::new();
    // A damaged file is still known by its start.
    let _ = unpack(bytes, 1024, &mut head);
    let head = decode(&head);
    head.trim_start().starts_with('<') && head.contains("<puzzle")
}

/// Reads the problem of that `number`, counted from 1. A file with a single problem needs none.
pub(crate) fn read_burrtools(bytes: &[u8], number: Option<usize>, moves: Moves) -> Result<Parsed<Puzzle>, InputError> {
    let mut xml = Vec::new();
    unpack(bytes, MOST_UNPACKED_BYTES + 1, &mut xml)
        .map_err(|error| InputError::new(format!("the file is damaged: {error}"), SAVE_AGAIN))?;
    if xml.len() as u64 > MOST_UNPACKED_BYTES {
        let cause = format!("the file unpacks to more than the limit of {} MB", MOST_UNPACKED_BYTES >> 20);
        return Err(InputError::new(cause, "delete its saved solutions in BurrTools"));
    }
    let text = decode(&xml);
    let document =
        Document::parse(&text).map_err(|error| InputError::new(format!("the XML is damaged: {error}"), SAVE_AGAIN))?;
    let root = document.root_element();
    let nodes = children(child(root, "shapes")?, "voxel").collect();
    let shapes = Shapes { nodes, lattice: read_lattice(root)? };
    let mut notes = Vec::new();
    let problem = pick_problem(root, number, &mut notes)?;

    let pieces = read_pieces(problem, &shapes, moves, &mut notes)?;
    let board = read_result(problem, &shapes, &pieces)?;
    let mut parsed = Parsed::new(Puzzle::new(board, pieces), notes);
    parsed.value.follows_burrtools = true;
    let warnings = [unpaired_colours(&parsed.value), misfits(&parsed.value)].concat();
    parsed.warnings.extend(WarningKind::Value, warnings);
    Ok(parsed)
}

fn read_lattice(root: Node) -> Result<Lattice, InputError> {
    let Some(grid) = children(root, "gridType").next() else { return Ok(Lattice::Cube) };
    let number = number_in(grid, "type")?;
    LATTICES.get(number).copied().ok_or_else(|| {
        let cause = format!("the grid of {} is not supported", OTHER_GRIDS.get(number - 3).unwrap_or(&"this type"));
        error_at(grid, &cause, "use a puzzle of cubes, prisms or spheres")
    })
}

fn pick_problem<'a, 'x>(
    root: Node<'a, 'x>,
    number: Option<usize>,
    notes: &mut Vec<String>,
) -> Result<Node<'a, 'x>, InputError> {
    const MOST_LISTED: usize = 20;
    let problems: Vec<Node> = children(root, "problems").flat_map(|all| children(all, "problem")).collect();
    if problems.is_empty() {
        return Err(InputError::new("the file has shapes, but no problem", "set one up in BurrTools' Puzzle tab"));
    }
    let describe = |(problem, number): (&Node, usize)| {
        format!("{number} for {}", quoted(problem.attribute("name").unwrap_or("unnamed")))
    };
    let choices = problems.iter().zip(1..).take(MOST_LISTED).map(describe).collect::<Vec<_>>().join(", ");
    let count = counted(problems.len(), "problem");
    if number.is_none() && problems.len() > 1 {
        notes.push(format!("read the first of {count}; `problem` takes {choices}"));
    }
    let number = number.unwrap_or(1);
    let problem = number.checked_sub(1).and_then(|index| problems.get(index).copied());
    problem.ok_or_else(|| {
        InputError::new(
            format!("there is no problem {number}: the file has {count}"),
            format!("`problem` takes {choices}"),
        )
    })
}

/// The shapes of a file, which are read only when a problem names them.
struct Shapes<'a, 'x> {
    nodes: Vec<Node<'a, 'x>>,
    lattice: Lattice,
}

impl<'a, 'x> Shapes<'a, 'x> {
    /// The shape that `node` names by its id.
    fn named_by(&self, node: Node) -> Result<Voxels<'a, 'x>, InputError> {
        let id = number_in(node, "id")?;
        let cause = format!("the problem's <{}> is none of the file's shapes", node.tag_name().name());
        let shape = *self.nodes.get(id).ok_or_else(|| error_at(node, &cause, COMPLETE_IT))?;
        let name = shape.attribute("name").map(str::trim).filter(|name| !name.is_empty());
        Voxels::read(shape, name.map_or_else(|| format!("S{}", id + 1), str::to_owned), self.lattice)
    }
}

fn read_pieces(problem: Node, shapes: &Shapes, moves: Moves, notes: &mut Vec<String>) -> Result<Pieces, InputError> {
    let mut pieces = Pieces::on_lattice(shapes.lattice, moves);
    for entry in children(child(problem, "shapes")?, "shape") {
        let voxels = shapes.named_by(entry)?;
        let shape = voxels.piece()?;
        if let Some(kind) = pieces.kind_of(&shape) {
            let [name, first] = [voxels.name.as_str(), pieces.kinds[kind].name()].map(quoted);
            notes.push(format!("{name} is a copy of {first}, so swapping the two makes no new assembly"));
        }
        let copies = read_copies(entry)?;
        pieces = pieces.with_burr_piece(&voxels.name, shape, copies, &read_groups(entry, copies)?)?;
    }
    if pieces.kinds.is_empty() {
        return Err(error_at(problem, "the problem has no pieces", COMPLETE_IT));
    }
    Ok(pieces)
}

fn read_copies(entry: Node) -> Result<Copies, InputError> {
    if !entry.has_attribute("min") {
        return number_in(entry, "count").map(Copies::exactly);
    }
    let copies = Copies::between(number_in(entry, "min")?, number_in(entry, "max")?);
    copies.ok_or_else(|| error_at(entry, "a piece's min is above its max", SAVE_AGAIN))
}

/// An entry's own group holds all its `copies`. Other groups are its children, each with its own number of them.
fn read_groups(entry: Node, copies: Copies) -> Result<Vec<Membership>, InputError> {
    const NO_GROUP: usize = 0;
    let mut groups = Vec::new();
    if entry.has_attribute("group") {
        groups.push(Membership { group: number_in(entry, "group")?, copies: copies.max().unwrap_or(0) });
    }
    for node in children(entry, "group") {
        groups.push(Membership { group: number_in(node, "group")?, copies: number_in(node, "count")? });
    }
    groups.retain(|membership| membership.group != NO_GROUP && membership.copies > 0);
    Ok(groups)
}

/// The shape to assemble, whose variable voxels are optional cells.
fn read_result(problem: Node, shapes: &Shapes, pieces: &Pieces) -> Result<Board, InputError> {
    let (mut board, of_cells) = shapes.named_by(child(problem, "result")?)?.board()?;
    if of_cells.values().iter().any(|&colour| colour != NEUTRAL) {
        board.colours = Some(Arc::new(ColourConstraints { of_cells, pairs: read_pairs(problem)? }));
    }
    // BurrTools heeds that limit only where a piece has a range of copies.
    let has_range = pieces.iter().any(|piece| piece.copies().max() != Some(piece.copies().min()));
    if has_range && problem.has_attribute("maxHoles") {
        let unlimited = board.area().saturating_sub(pieces.least_area()).min(board.optional.len());
        board.most_holes = Some(number_in(problem, "maxHoles")?).filter(|&most| most < unlimited);
    }
    Ok(board)
}

/// A pair counts the colours from 0, and a voxel from 1.
fn read_pairs(problem: Node) -> Result<Vec<[Colour; 2]>, InputError> {
    let mut pairs = Vec::new();
    for pair in children(problem, "bitmap").flat_map(|bitmap| children(bitmap, "pair")) {
        let colour = |side: &str| {
            let colour = Colour::try_from(number_in(pair, side)?.saturating_add(1));
            colour.map_err(|_| error_at(pair, "a pair has a colour past the limit of 255", SAVE_AGAIN))
        };
        pairs.push([colour("piece")?, colour("result")?]);
    }
    pairs.sort_unstable();
    pairs.dedup();
    Ok(pairs)
}

fn unpaired_colours(puzzle: &Puzzle) -> Vec<String> {
    let Some(constraints) = &puzzle.board().colours else { return Vec::new() };
    let mut warnings = Vec::new();
    for piece in puzzle.pieces().iter() {
        let colours = std::collections::BTreeSet::from_iter(&piece.shape.colours);
        let is_unpaired =
            |&&colour: &&Colour| colour != NEUTRAL && constraints.pairs.iter().all(|pair| pair[0] != colour);
        for colour in colours.into_iter().filter(is_unpaired) {
            let name = quoted(piece.name());
            warnings.push(format!("no pair allows the colour {colour} of {name}, so it lies only on neutral voxels"));
        }
    }
    warnings
}

fn misfits(puzzle: &Puzzle) -> Vec<String> {
    let proviso = if puzzle.board().colours.is_some() { " that its colours allow" } else { "" };
    let misfits = puzzle.residual.misfits().into_iter();
    misfits.map(|piece| format!("the piece {} fits nowhere in the result{proviso}", quoted(piece.name()))).collect()
}
