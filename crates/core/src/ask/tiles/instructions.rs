//! The moves that take an assembly apart, in words and in JSON.

use serde::Serialize;

use super::keys::piece_list;
use crate::draw::{Scene, own_letter};
use crate::text::printable;
use crate::tiles::lattice::Spot;
use crate::tiles::{Disassembly, Move};
use crate::words::listed;

/// Backwards and forwards along the rows, the columns and the layers, for someone who faces the last row.
const DIRECTIONS: [[&str; 2]; 3] = [["back", "forward"], ["left", "right"], ["down", "up"]];

/// As in 98.2.4.2.
pub(super) fn level_in_words(level: &[usize]) -> String {
    Vec::from_iter(level.iter().map(usize::to_string)).join(".")
}

/// One short sentence, without its full stop.
pub(super) fn describe(step: &Move) -> String {
    let pieces = listed(step.pieces().iter().map(|&piece| own_letter(piece).to_string()));
    let axis = step.by().iter().position(|&along| along != 0).unwrap_or(0);
    let direction = DIRECTIONS[axis][usize::from(step.by()[axis] > 0)];
    if step.is_out() {
        format!("Slide {pieces} {direction} and out")
    } else {
        format!("Slide {pieces} {direction} by {}", step.by()[axis].abs())
    }
}

/// A picture of the assembly, and then one for each move.
pub(super) fn steps(disassembly: &Disassembly) -> Scene {
    let captions = disassembly.moves().iter().zip(1..).map(|(step, number)| format!("{number}. {}", describe(step)));
    Scene::of_disassembly(disassembly, captions)
}

/// What the letters of the map stand for, and then a line for each move.
pub(super) fn instructions(disassembly: &Disassembly) -> Vec<String> {
    let pieces = disassembly.tiling().pieces().enumerate();
    let key =
        Vec::from_iter(pieces.map(|(number, piece)| format!("{} = {}", own_letter(number), printable(piece.name()))));
    let mut lines = vec![
        format!("Key: {}", key.join(", ")),
        "The first layer is the bottom, and the last row of each is the front.".to_owned(),
    ];
    let width = disassembly.moves().len().to_string().len();
    for (step, number) in disassembly.moves().iter().zip(1..) {
        lines.push(format!("{number:>width$}. {}.", describe(step)));
    }
    lines
}

/// The keys `level`, `pieces` and `moves`.
pub(super) fn solution_keys(disassembly: &Disassembly) -> impl Serialize {
    #[derive(Serialize)]
    struct Keys<'a, T> {
        level: &'a [usize],
        pieces: T,
        moves: Vec<MoveKeys<'a>>,
    }
    #[derive(Serialize)]
    struct MoveKeys<'a> {
        pieces: &'a [usize],
        by: Spot,
        out: bool,
    }
    let moves =
        disassembly.moves().iter().map(|step| MoveKeys { pieces: step.pieces(), by: step.by(), out: step.is_out() });
    Keys { level: disassembly.level(), pieces: piece_list(disassembly.tiling()), moves: moves.collect() }
}
