//! Scenes of boards, tilings and piece sets.

use std::fmt;

use super::{Mark, Panel, Scene, Style, Symbol, edges_between, palette};
use crate::collections::Lists;
use crate::format::printable;
use crate::grid::Grid;
use crate::tiles::{Board, Obstacle, Pieces, Tiling};

const BARE: (u8, Symbol) = (0, Symbol(b'.'));
const BLOCKED: (u8, Symbol) = (1, Symbol(b'#'));
const MARKED: (u8, Symbol) = (2, Symbol(b'!'));
const OFF_PIECE: (u8, Symbol) = (3, Symbol(b'.'));
const FIRST_COLOUR: u8 = 4;
const NO_PIECE: u32 = u32::MAX;

fn styles() -> Vec<Style> {
    let grounds = [
        Style::flat(palette::FLOOR, "not covered"),
        Style::flat(palette::WALL, "blocked"),
        Style::flat(palette::BLIND, "marked by the reason"),
        Style::flat(palette::WHITE, ""),
    ];
    let colour =
        |(index, colour)| Style::flat(colour, if index == 0 { "piece (neighbours differ in colour)" } else { "" });
    grounds.into_iter().chain(palette::PIECES.into_iter().enumerate().map(colour)).collect()
}

fn board_panel(board: &Board) -> Panel {
    Panel::new(board.free.map(|is_free| if is_free { BARE } else { BLOCKED }))
}

/// A colour for each piece that none of its neighbours has, and its `preferred` one if it can. Pieces
/// with fewer neighbours than there are colours are set aside, and coloured last; a planar map always has one.
fn colours(owners: &Grid<u32>, tiling: &Tiling, preferred: impl Fn(usize, usize) -> usize) -> Vec<usize> {
    let mut neighbours = Lists::default();
    let mut list = Vec::new();
    for (piece, own) in tiling.pieces().zip(0..) {
        list.extend(
            piece
                .cells()
                .iter()
                .flat_map(|&cell| owners.neighbours(cell))
                .map(|cell| owners[cell])
                .filter(|&other| other != own && other != NO_PIECE),
        );
        list.sort_unstable();
        list.dedup();
        neighbours.push(list.drain(..));
    }
    let count: usize = palette::PIECES.len();
    let kinds: Vec<usize> = tiling.pieces().map(|piece| piece.kind).collect();
    let mut degrees: Vec<usize> = neighbours.iter().map(<[u32]>::len).collect();
    let mut order: Vec<usize> = (0..degrees.len()).rev().filter(|&piece| degrees[piece] < count).collect();
    let mut next = 0;
    while let Some(&piece) = order.get(next) {
        next += 1;
        for &other in &neighbours[piece] {
            degrees[other as usize] -= 1;
            order.extend((degrees[other as usize] == count - 1).then_some(other as usize));
        }
    }
    order.extend((0..degrees.len()).filter(|&piece| degrees[piece] >= count));
    let mut colours = vec![usize::MAX; degrees.len()];
    for piece in order.into_iter().rev() {
        let first = preferred(piece, kinds[piece]) % count;
        let is_free = |colour: &usize| neighbours[piece].iter().all(|&other| colours[other as usize] != *colour);
        colours[piece] = (first..count).chain(0..first).find(is_free).unwrap_or(first);
    }
    colours
}

/// Each piece's initial, if that tells apart all the pieces of any tiling.
fn initials(pieces: &Pieces) -> Option<Vec<char>> {
    let single = |piece: &crate::tiles::Piece| {
        piece.name().chars().next().filter(|initial| initial.is_ascii_alphanumeric() && piece.copies().max() == Some(1))
    };
    let initials: Vec<char> = pieces.iter().map(single).collect::<Option<_>>()?;
    initials.iter().enumerate().all(|(index, initial)| !initials[..index].contains(initial)).then_some(initials)
}

fn tiling_panel(tiling: &Tiling, has_outlines: bool) -> Panel {
    let puzzle = &tiling.puzzle;
    let mut panel = board_panel(puzzle.board());
    let mut owners = puzzle.board().free.map(|_| NO_PIECE);
    for (piece, number) in tiling.pieces().zip(0..) {
        for &cell in piece.cells() {
            owners[cell] = number;
        }
    }
    let initials = initials(puzzle.pieces());
    let colours = colours(&owners, tiling, |piece, kind| if initials.is_some() { kind } else { piece });
    for (piece, colour) in tiling.pieces().zip(colours) {
        let symbol = initials.as_ref().map_or(char::from(b'a' + colour as u8), |initials| initials[piece.kind]);
        for &cell in piece.cells() {
            panel.cells[cell] = (FIRST_COLOUR + colour as u8, Symbol(symbol as u8));
        }
    }
    if has_outlines {
        panel.marks.push(Mark::Outline { edges: edges_between(&owners, NO_PIECE), is_bold: true });
    }
    panel
}

impl fmt::Display for Tiling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Scene::single(tiling_panel(self, false), []).plain())
    }
}

impl Scene {
    /// A board as it was given, with the cells that an obstacle speaks of.
    pub fn of_board(board: &Board, obstacle: Option<&Obstacle>) -> Self {
        let mut panel = board_panel(board);
        let marked = obstacle.map_or(&[][..], Obstacle::cells);
        for &cell in marked {
            panel.cells[cell] = MARKED;
        }
        if marked.len() < 100 && board.rows().max(board.cols()) > 50 {
            panel.marks.extend(marked.get(marked.len() / 2).map(|&cell| Mark::Ring(cell)));
        }
        Self::single(panel, styles())
    }

    pub fn of_tiling(tiling: &Tiling) -> Self {
        Self::of_tilings(std::slice::from_ref(tiling))
    }

    /// One tiling, or a numbered contact sheet of several.
    pub fn of_tilings(tilings: &[Tiling]) -> Self {
        let longest_side =
            tilings.first().map_or(0, |tiling| tiling.puzzle.board.rows().max(tiling.puzzle.board.cols()));
        let has_outlines = longest_side * tilings.len().isqrt() <= super::DETAILED;
        let panel = |(tiling, number): (&Tiling, usize)| Panel {
            caption: if tilings.len() > 1 { number.to_string() } else { String::new() },
            ..tiling_panel(tiling, has_outlines)
        };
        Self {
            title: String::new(),
            panels: tilings.iter().zip(1..).map(panel).collect(),
            styles: styles(),
            scale: None,
        }
    }

    /// Each piece as it was drawn, under its name and copies.
    pub fn of_pieces(pieces: &Pieces) -> Self {
        let panel = |(index, piece): (usize, &crate::tiles::Piece)| {
            let mut cells = Grid::filled(piece.shape.rows, piece.shape.cols, OFF_PIECE);
            for &cell in piece.cells() {
                cells[cell] = (FIRST_COLOUR + (index % palette::PIECES.len()) as u8, Symbol(b'X'));
            }
            let marks = vec![Mark::Outline { edges: edges_between(&cells, OFF_PIECE), is_bold: true }];
            let name: String = printable(piece.name()).chars().take(40).collect();
            Panel { caption: format!("{name}: {}", piece.copies()), cells, marks, original: None, origin: None }
        };
        let styles = styles().into_iter().map(|style| Style { label: "", ..style }).collect();
        Self { title: String::new(), panels: pieces.iter().enumerate().map(panel).collect(), styles, scale: None }
    }
}
