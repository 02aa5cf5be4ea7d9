//! An assembly whose pieces each have a letter, and the steps that take it apart.

use super::{FIRST_COLOUR, OFF_BOARD, bare_panel, owners, styles_with};
use crate::draw::{Mark, Owner, Panel, Scene, Symbol};
use crate::grid::{Cell, Grid};
use crate::tiles::lattice::{Space, Spot, minus, plus};
use crate::tiles::{Disassembly, Lattice, Tiling};

const LETTERS: &[u8; 62] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

/// A sheet with more steps than this could not be read.
const MOST_STEPS: usize = 400;

/// The letter of the piece that has this `number` in an assembly.
pub fn own_letter(number: usize) -> char {
    char::from(LETTERS[number % LETTERS.len()])
}

/// Shows the piece of that `number` on `cells`, in the style of that `colour`.
fn add_piece(panel: &mut Panel, number: usize, colour: usize, mut cells: Vec<Cell>) {
    for &cell in &cells {
        panel.cells[cell] = ((FIRST_COLOUR + colour) as u8, Symbol(own_letter(number) as u8));
        if let Some(owners) = &mut panel.owners {
            owners[cell] = Owner::Piece(number as u32);
        }
    }
    cells.sort_unstable();
    panel.marks.push(Mark::Name { cells, text: own_letter(number).to_string() });
}

/// The pieces of one `part` where they lie, of so many `pieces` in all. Those that are not `stressed` are pale.
fn view(pieces: &[Vec<Spot>], part: &[usize], stressed: &[usize], caption: String) -> Panel {
    let along = |axis: usize| part.iter().flat_map(|&piece| &pieces[piece]).map(move |spot| spot[axis]);
    let low = [0, 1, 2].map(|axis| along(axis).min().unwrap_or(0));
    let [rows, cols, layers] = [0, 1, 2].map(|axis| (along(axis).max().unwrap_or(0) - low[axis] + 1) as usize);
    let space = Space::new(Lattice::Cube, rows);
    let empty = Panel::new(Grid::filled(rows * layers, cols, OFF_BOARD));
    let owners = Some(empty.cells.map(|_| Owner::Void));
    let mut panel = Panel { caption, space, owners, is_only_whole: true, ..empty };
    for &piece in part {
        let cells = pieces[piece].iter().filter_map(|&spot| space.cell(&panel.cells, minus(spot, low))).collect();
        add_piece(&mut panel, piece, piece + if stressed.contains(&piece) { 0 } else { pieces.len() }, cells);
    }
    panel
}

impl Scene {
    /// An assembly in which each piece has its [`own_letter`].
    pub fn of_lettered(tiling: &Tiling) -> Self {
        let board = &tiling.instance.board;
        let mut panel = Panel { owners: Some(owners(board)), ..bare_panel(board) };
        for (number, piece) in tiling.pieces().enumerate() {
            add_piece(&mut panel, number, number, piece.cells().to_vec());
        }
        Self::single(panel, styles_with(tiling.pieces().len()))
    }

    /// The assembly, and then under each of `captions` the part that a move is made in, once it has been made.
    pub fn of_disassembly(disassembly: &Disassembly, captions: impl Iterator<Item = String>) -> Self {
        let tiling = disassembly.tiling();
        let space = tiling.instance.board.space;
        let mut pieces: Vec<Vec<Spot>> =
            tiling.pieces().map(|piece| piece.cells().iter().map(|&cell| space.spot(cell)).collect()).collect();
        let mut parts = vec![Vec::from_iter(0..pieces.len())];
        let mut panels = vec![view(&pieces, &parts[0], &parts[0], "The assembly".to_owned())];
        for (step, caption) in disassembly.moves().iter().zip(captions).take(MOST_STEPS) {
            let moving = step.pieces();
            let Some(part) = parts.iter_mut().find(|part| part.contains(&moving[0])) else { continue };
            for &piece in moving {
                for spot in &mut pieces[piece] {
                    *spot = plus(*spot, step.by());
                }
            }
            panels.push(view(&pieces, part, moving, caption));
            if step.is_out() {
                part.retain(|piece| !moving.contains(piece));
                parts.push(moving.to_vec());
            }
        }
        let mut title = "Each step is seen from the front, the right and above.".to_owned();
        if disassembly.moves().len() > MOST_STEPS {
            title += &format!(" Only the first {MOST_STEPS} are shown.");
        }
        Self { title, ..Self::of_panels(panels, styles_with(pieces.len())) }
    }
}
