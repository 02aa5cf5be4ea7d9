//! What was asked, in words, so that a misread board or list shows.

use std::collections::BTreeMap;
use std::io::{self, Write};

use crate::ask::TextStyle;
use crate::draw::own_letters;
use crate::text::printable;
use crate::tiles::disassembly::Parting;
use crate::tiles::{Board, Lattice, Moves, Piece, Pieces, Placement, Puzzle};
use crate::words::{counted, first_few};

/// Of the pieces with the same copies, no more than this are named.
const MOST_NAMED: usize = 20;

pub(super) fn echo(puzzle: &Puzzle) -> Vec<String> {
    let board = puzzle.board();
    let mut lines = vec![describe_board(board)];
    let showing = board.labels.iter().filter(|(cell, _)| !board.is_free(*cell));
    let showing: Vec<String> = showing.map(|(_, label)| printable(label)).collect();
    if !showing.is_empty() {
        lines.push(format!("Left showing: {}", showing.join(", ")));
    }
    lines.push(describe_pieces(puzzle.pieces()));
    if let Some(given) = &puzzle.laid {
        lines.push(format!("Laid: {}", name_each(given.pieces())));
    }
    lines
}

fn describe_board(board: &Board) -> String {
    let [rows, cols, layers] = board.space.size(&board.free);
    let size = match board.lattice() {
        Lattice::Square => format!("{rows} x {cols}"),
        Lattice::Cube => format!("{rows} x {cols} x {layers} {}", Lattice::Cube.cells()),
        solid if solid.is_solid() => format!("{} of {}", counted(layers, "layer"), solid.cells()),
        sloping => format!("{} of {}", counted(rows, "row"), sloping.cells()),
    };
    let mut line = format!("Board: {size}, {}", counted(board.area(), "free cell"));
    if !board.optional.is_empty() {
        line += &format!(", of which {} may stay bare", board.optional.len());
    }
    if let Some(most) = board.most_holes {
        line += &format!(", but at most {most} at once");
    }
    if board.colours.is_some() {
        line += ", with colours";
    }
    if let Some(wrap) = board.space.wrap {
        line += &format!(", wrapped into a {}", wrap.name());
    }
    line
}

/// What the letters of a map stand for, where they are the pieces' own but not their initials. It names only the kinds
/// that are shown.
pub(super) fn key(pieces: &Pieces, is_shown: impl Fn(usize) -> bool) -> Option<String> {
    let is_initial = |letter: char, piece: &Piece| {
        piece.is_named() && piece.name().starts_with(letter) && !shares_initial(piece, pieces)
    };
    let mut entries = Vec::new();
    for (kind, (letter, piece)) in own_letters(pieces)?.into_iter().zip(pieces.iter()).enumerate() {
        if is_shown(kind) && !is_initial(letter, piece) {
            entries.push(format!("{letter} = {}", printable(piece.name())));
        }
    }
    (!entries.is_empty()).then(|| format!("Key: {}", entries.join(", ")))
}

fn shares_initial(piece: &Piece, pieces: &Pieces) -> bool {
    let initial = |piece: &Piece| piece.name().chars().next().filter(|_| piece.is_named());
    pieces.iter().filter(|other| initial(other) == initial(piece)).count() > 1
}

/// The names of some laid pieces, each once, with its number of copies if it has several.
pub(super) fn name_each<'a>(pieces: impl Iterator<Item = Placement<'a>>) -> String {
    let mut tallies = BTreeMap::new();
    for piece in pieces {
        *tallies.entry((piece.kind, piece.name())).or_insert(0) += 1;
    }
    let named = |((_, name), copies): ((usize, &str), usize)| match copies {
        1 => printable(name),
        _ => format!("{copies} of {}", printable(name)),
    };
    shortened(tallies.into_iter().map(named))
}

pub(super) fn shortened(names: impl ExactSizeIterator<Item = String>) -> String {
    first_few(names, MOST_NAMED)
}

/// What may be done to a piece, as in "turned and flipped".
pub(super) fn describe_moves(pieces: &Pieces) -> &'static str {
    match pieces.moves() {
        Moves::None => "as drawn",
        _ if pieces.lattice().is_solid() => "turned in space",
        Moves::All => "turned and flipped",
        Moves::Rotate => "turned but not flipped",
    }
}

pub(super) fn write_echo(puzzle: &Puzzle, out: &mut dyn Write, style: TextStyle) -> io::Result<()> {
    if style.quiet {
        return Ok(());
    }
    writeln!(out, "{}", echo(puzzle).join("\n"))
}

/// The cells that all the copies cover, unless some are unlimited.
pub(super) fn most_area(pieces: &Pieces) -> Option<usize> {
    let mut area = 0usize;
    for piece in pieces.iter() {
        area = area.saturating_add(piece.cells().len().saturating_mul(piece.copies().max()?));
    }
    Some(area)
}

/// The pieces, their copies and their area, in one line.
pub(super) fn describe_pieces(pieces: &Pieces) -> String {
    let groups: Vec<String> = pieces.kinds.chunk_by(|a, b| a.copies() == b.copies()).map(describe_alike).collect();
    let least = pieces.least_area();
    let area = match most_area(pieces) {
        None if least == 0 => "any area".to_owned(),
        None => format!("{} or more", counted(least, "cell")),
        Some(most) if most == least => counted(least, "cell"),
        Some(most) => format!("{least} to {}", counted(most, "cell")),
    };
    format!("Pieces: {}; {}; {area}", groups.join(", "), describe_moves(pieces))
}

/// Pieces that have the same copies.
fn describe_alike(pieces: &[Piece]) -> String {
    let names = shortened(pieces.iter().map(|piece| printable(piece.name())));
    let copies = pieces[0].copies();
    let each = if pieces.len() > 1 && copies.max().is_some() { " of each" } else { "" };
    format!("{names} ({copies}{each})")
}

/// What follows a sentence about a burr's assembly.
pub(super) fn parting_remark(parting: Parting) -> &'static str {
    match parting {
        Parting::NotAsked => "",
        Parting::ComesApart => " This assembly comes apart.",
        Parting::NoneComesApart => " No assembly comes apart by straight slides, so this one cannot be built that way.",
        Parting::NoneLeftComesApart => {
            " With the laid pieces where they are, no assembly comes apart by straight slides."
        }
        Parting::Unknown => " A limit came before it was known whether this assembly, or any, comes apart.",
    }
}
