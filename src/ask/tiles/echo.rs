//! What was asked, in words, so that a misread board or list shows.

use std::io::{self, Write};

use crate::ask::TextStyle;
use crate::format::printable;
use crate::tiles::{Moves, Piece, Pieces, Puzzle};
use crate::words::counted;

/// Of the pieces with the same copies, no more than this are named.
const MOST_NAMED: usize = 20;

pub(super) fn echo(puzzle: &Puzzle) -> Vec<String> {
    let board = puzzle.board();
    let size = format!("Board: {} x {}, {}", board.rows(), board.cols(), counted(board.area(), "free cell"));
    vec![size, describe_pieces(puzzle.pieces())]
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

fn least_area(pieces: &Pieces) -> usize {
    pieces.iter().map(|piece| piece.cells().len().saturating_mul(piece.copies().min())).fold(0, usize::saturating_add)
}

/// The pieces, their copies and their area, in one line.
pub(super) fn describe_pieces(pieces: &Pieces) -> String {
    let groups: Vec<String> = pieces.kinds.chunk_by(|a, b| a.copies() == b.copies()).map(describe_alike).collect();
    let least = least_area(pieces);
    let area = match most_area(pieces) {
        None if least == 0 => "any area".to_owned(),
        None => format!("{} or more", counted(least, "cell")),
        Some(most) if most == least => counted(least, "cell"),
        Some(most) => format!("{least} to {}", counted(most, "cell")),
    };
    let moves = match pieces.moves() {
        Moves::All => "turned and flipped",
        Moves::Rotate => "turned but not flipped",
        Moves::None => "as drawn",
    };
    format!("Pieces: {}; {moves}; {area}", groups.join(", "))
}

/// Pieces that have the same copies.
fn describe_alike(pieces: &[Piece]) -> String {
    let mut names: Vec<String> = pieces.iter().take(MOST_NAMED).map(|piece| printable(piece.name())).collect();
    if pieces.len() > MOST_NAMED {
        names.push(format!("and {} more", pieces.len() - MOST_NAMED));
    }
    let copies = pieces[0].copies();
    let each = if pieces.len() > 1 && copies.max().is_some() { " of each" } else { "" };
    format!("{} ({copies}{each})", names.join(", "))
}
