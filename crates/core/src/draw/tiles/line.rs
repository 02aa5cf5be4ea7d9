//! A tiling as one line of text. A list prints millions of these, so flat squares go without a scene.

use super::{BARE, OPTIONAL, WALL, own_letters};
use crate::draw::Scene;
use crate::grid::Cell;
use crate::tiles::{Lattice, Tiling};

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
    first_fit_line(tiling).unwrap_or_else(|| (Scene::text_of_tiling(tiling).one_line() + "\n").into_bytes())
}

/// Each piece takes the first letter that no neighbour has. `None` if the pieces need other letters than that.
fn first_fit_line(tiling: &Tiling) -> Option<Vec<u8>> {
    let instance = &*tiling.instance;
    let board = &instance.board;
    let is_plain = board.lattice() == Lattice::Square && !instance.is_wrapped() && instance.pieces.are_connected();
    if !is_plain || own_letters(&instance.pieces).is_some() {
        return None;
    }
    // With a spare row before and after, every cell has four neighbours.
    let stride = board.cols() + 1;
    let end = stride * (board.rows() + 1);
    let mut line = vec![b'/'; end + stride];
    for (symbols, row) in line[stride..end].chunks_exact_mut(stride).zip(board.free.values().chunks_exact(stride - 1)) {
        for (symbol, &is_free) in symbols.iter_mut().zip(row) {
            *symbol = if is_free { BARE.1.0 } else { WALL.1.0 };
        }
    }
    let place = |cell: &Cell| stride * (cell.row() + 1) + cell.col();
    for cell in &board.optional {
        line[place(cell)] = OPTIONAL.1.0;
    }
    for cells in tiling.cells_of_pieces() {
        let mut taken = 0u32;
        for own in cells.iter().map(place) {
            let around = &line[own - stride..=own + stride];
            for symbol in [around[0], around[stride - 1], around[stride + 1], around[2 * stride]] {
                taken |= LETTER_BITS[usize::from(symbol)];
            }
        }
        let letter = b'a' + taken.trailing_ones() as u8;
        if letter > b'z' {
            return None;
        }
        for cell in cells {
            line[place(cell)] = letter;
        }
    }
    line[end - 1] = b'\n';
    line.truncate(end);
    line.drain(..stride);
    Some(line)
}
