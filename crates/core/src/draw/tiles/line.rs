//! A tiling as one line of text. A list prints millions of these, so flat squares go without a scene.

use super::{BARE, OPTIONAL, WALL, own_letters};
use crate::collections::Lists;
use crate::draw::Scene;
use crate::grid::Cell;
use crate::tiles::{Instance, Lattice, Tiling};

/// A bit for each small letter, and none for any other byte.
const LETTER_BITS: [u32; 256] = {
    let mut bits = [0; 256];
    let mut letter = b'a';
    while letter <= b'z' {
        bits[letter as usize] = 1 << (letter - b'a');
        letter += 1;
    }
    bits
};

/// With `/` between the rows, `|` between layers, and a line feed at its end.
pub fn line_of(tiling: &Tiling) -> Vec<u8> {
    let lettered =
        FirstFit::new(&tiling.instance).and_then(|mut own| own.line(0, tiling.cells_of_pieces()).map(Vec::from));
    lettered.unwrap_or_else(|| (Scene::text_of_tiling(tiling).one_line() + "\n").into_bytes())
}

/// Gives each piece, in reading order, the first letter that no neighbour has. So two tilings that begin alike have the
/// same letters there, and only the rest is written again.
#[derive(Debug)]
pub struct FirstFit {
    /// With a spare row before and after, so that every cell has four neighbours.
    line: Vec<u8>,
    stride: usize,
    /// Each lettered place, with the symbol that its letter hides.
    hidden: Vec<(usize, u8)>,
    /// For each lettered piece, how many of those come before its own.
    starts: Vec<usize>,
}

impl FirstFit {
    /// `None` if its pieces need other letters.
    pub fn new(instance: &Instance) -> Option<Self> {
        let board = &instance.board;
        let is_plain = board.lattice() == Lattice::Square && !instance.is_wrapped() && instance.pieces.are_connected();
        if !is_plain || own_letters(&instance.pieces).is_some() {
            return None;
        }
        let stride = board.cols() + 1;
        let mut line = vec![b'/'; stride * (board.rows() + 2)];
        for row in 0..board.rows() {
            for (symbol, &is_free) in line[stride * (row + 1)..].iter_mut().zip(board.free.row(row)) {
                *symbol = if is_free { BARE.1.0 } else { WALL.1.0 };
            }
        }
        for cell in &board.optional {
            line[stride * (cell.row() + 1) + cell.col()] = OPTIONAL.1.0;
        }
        line[stride * (board.rows() + 1) - 1] = b'\n';
        Some(Self { line, stride, hidden: Vec::new(), starts: Vec::new() })
    }

    /// The first `kept` of the `pieces` are those of the last call. `None` if they are not in reading order, or the
    /// letters run out.
    pub fn line(&mut self, kept: usize, pieces: &Lists<Cell>) -> Option<&[u8]> {
        let Self { line, stride, hidden, starts } = self;
        let stride = *stride;
        let kept = kept.min(starts.len());
        for (place, symbol) in hidden.drain(starts.get(kept).copied().unwrap_or(hidden.len())..) {
            line[place] = symbol;
        }
        starts.truncate(kept);
        let place_of = |cell: &Cell| stride * (cell.row() + 1) + cell.col();
        for piece in kept..pieces.len() {
            let cells = &pieces[piece];
            let mut taken = 0;
            for place in cells.iter().map(place_of) {
                for neighbour in [place - stride, place - 1, place + 1, place + stride] {
                    taken |= LETTER_BITS[usize::from(line[neighbour])];
                }
            }
            let letter = b'a' + taken.trailing_ones() as u8;
            if letter > b'z' || starts.last().is_some_and(|&start| hidden[start].0 > place_of(&cells[0])) {
                return None;
            }
            starts.push(hidden.len());
            for place in cells.iter().map(place_of) {
                hidden.push((place, std::mem::replace(&mut line[place], letter)));
            }
        }
        Some(&line[stride..line.len() - stride])
    }
}
