//! BurrTools' puzzle files: XML, usually gzipped.
//!
//! Its x, y and z become rows, columns and layers, which keeps each piece's handedness.

#[cfg(test)]
mod tests;

use std::io::Read;

use flate2::read::MultiGzDecoder;
use roxmltree::{Document, Node};

use super::Parsed;
use super::text::{decode, quoted};
use crate::grid::{Cell, Grid};
use crate::run::InputError;
use crate::tiles::lattice::Space;
use crate::tiles::shape::Shape;
use crate::tiles::{Board, Copies, Lattice, Moves, Pieces, Puzzle};
use crate::words::counted;

const MOST_UNPACKED_BYTES: u64 = 64 << 20;

const GZIP_MARK: [u8; 2] = [0x1f, 0x8b];
const SAVE_AGAIN: &str = "save the puzzle again from BurrTools";

/// Its grids, by their numbers.
const GRIDS: [&str; 5] = ["cubes", "triangular prisms", "spheres", "rhombic tetrahedra", "tetrahedra and octahedra"];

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
    require_cubes(root)?;
    let shapes: Vec<Node> = children(child(root, "shapes")?, "voxel").collect();
    let mut notes = Vec::new();
    let problem = pick_problem(root, number, &mut notes)?;

    let board = read_voxels(shape_named_by(child(problem, "result")?, &shapes)?.1)?;
    let pieces = read_pieces(problem, &shapes, moves, &mut notes)?;
    require_no_limit_on_holes(problem, &board, &pieces)?;
    notes.push("gridcover finds assemblies, and does not check whether they come apart".to_owned());
    Ok(Parsed::new(Puzzle::new(board, pieces), notes))
}

fn error_at(node: Node, cause: &str, remedy: &str) -> InputError {
    let line = node.document().text_pos_at(node.range().start).row;
    InputError::new(format!("{cause}, at line {line} of the XML"), remedy)
}

fn children<'a, 'x>(node: Node<'a, 'x>, tag: &'static str) -> impl Iterator<Item = Node<'a, 'x>> {
    node.children().filter(move |child| child.has_tag_name(tag))
}

fn child<'a, 'x>(node: Node<'a, 'x>, tag: &'static str) -> Result<Node<'a, 'x>, InputError> {
    let missing =
        || error_at(node, &format!("<{}> has no <{tag}>", node.tag_name().name()), "complete the problem in BurrTools");
    children(node, tag).next().ok_or_else(missing)
}

fn number_in(node: Node, attribute: &str) -> Result<usize, InputError> {
    let number = node.attribute(attribute).and_then(|text| text.trim().parse::<u32>().ok());
    let cause = format!("<{}> has no whole number for its {attribute}", node.tag_name().name());
    number.map(|number| number as usize).ok_or_else(|| error_at(node, &cause, SAVE_AGAIN))
}

fn require_cubes(root: Node) -> Result<(), InputError> {
    let Some(grid) = children(root, "gridType").next() else { return Ok(()) };
    match number_in(grid, "type")? {
        0 => Ok(()),
        other => {
            let cause = format!("the grid of {} is not supported", GRIDS.get(other).unwrap_or(&"this type"));
            Err(error_at(grid, &cause, "use a puzzle of cubes, or draw a flat one for `lattice`"))
        }
    }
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

/// The shape that `node` names by its id, with its name.
fn shape_named_by<'a, 'x>(node: Node, shapes: &[Node<'a, 'x>]) -> Result<(String, Node<'a, 'x>), InputError> {
    let id = number_in(node, "id")?;
    let cause = format!("the problem's <{}> is none of the file's shapes", node.tag_name().name());
    let shape = *shapes.get(id).ok_or_else(|| error_at(node, &cause, "complete the problem in BurrTools"))?;
    let name = shape.attribute("name").map(str::trim).filter(|name| !name.is_empty());
    Ok((name.map_or_else(|| format!("S{}", id + 1), str::to_owned), shape))
}

/// A shape as a board, whose variable voxels are optional cells.
fn read_voxels(shape: Node) -> Result<Board, InputError> {
    let rows = number_in(shape, "x")?;
    let cols = number_in(shape, "y")?;
    let layers = number_in(shape, "z")?;
    let voxels: Vec<char> = shape.text().unwrap_or("").chars().filter(|symbol| !symbol.is_whitespace()).collect();
    if voxels.iter().any(char::is_ascii_digit) {
        return Err(error_at(
            shape,
            "colour constraints are not supported, and a shape has colours",
            "take the colours off in BurrTools",
        ));
    }
    if let Some(stranger) = voxels.iter().find(|symbol| !matches!(symbol, '_' | '#' | '+')) {
        return Err(error_at(
            shape,
            &format!("a shape has the unknown voxel {}", quoted(&stranger.to_string())),
            SAVE_AGAIN,
        ));
    }
    if voxels.len() != rows.saturating_mul(cols).saturating_mul(layers) || voxels.is_empty() {
        let cause = format!("a shape of {rows} x {cols} x {layers} has {}", counted(voxels.len(), "voxel"));
        return Err(error_at(shape, &cause, SAVE_AGAIN));
    }
    let voxel = |cell: Cell| voxels[cell.row() % rows + rows * (cell.col() + cols * (cell.row() / rows))];
    let grid = Grid::checked(rows * layers, cols, voxel)?;
    let mut board = Board::new(grid.map(|voxel| voxel != '_'), Space::new(Lattice::Cube, rows));
    board.optional.extend(grid.find(|voxel| voxel == '+'));
    Ok(board)
}

fn read_pieces(problem: Node, shapes: &[Node], moves: Moves, notes: &mut Vec<String>) -> Result<Pieces, InputError> {
    let mut pieces = Pieces::on_lattice(Lattice::Cube, moves);
    for entry in children(child(problem, "shapes")?, "shape") {
        let (name, node) = shape_named_by(entry, shapes)?;
        let voxels = read_voxels(node)?;
        let refusal =
            |fault: &str| error_at(node, &format!("the piece {} {fault}", quoted(&name)), "mend it in BurrTools");
        if !voxels.optional.is_empty() {
            return Err(refusal("has variable voxels"));
        }
        let shape =
            Shape::of_cells(voxels.space, &Vec::from_iter(voxels.cells())).ok_or_else(|| refusal("is empty"))?;
        if let Some(kind) = pieces.kind_of(&shape) {
            let [name, first] = [name.as_str(), pieces.kinds[kind].name()].map(quoted);
            notes.push(format!("{name} is a copy of {first}, so swapping the two makes no new assembly"));
        }
        pieces = pieces.with_shape(&name, shape, read_copies(entry)?)?;
    }
    if pieces.kinds.is_empty() {
        return Err(error_at(problem, "the problem has no pieces", "complete the problem in BurrTools"));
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

/// BurrTools heeds that limit only where a piece has a range of copies.
fn require_no_limit_on_holes(problem: Node, board: &Board, pieces: &Pieces) -> Result<(), InputError> {
    let has_range = pieces.iter().any(|piece| piece.copies().max() != Some(piece.copies().min()));
    if !has_range || !problem.has_attribute("maxHoles") {
        return Ok(());
    }
    let most_holes = board.area().saturating_sub(pieces.least_area()).min(board.optional.len());
    if number_in(problem, "maxHoles")? < most_holes {
        return Err(error_at(
            problem,
            "a limit on the holes is not supported",
            "clear the maximum number of holes in BurrTools",
        ));
    }
    Ok(())
}
