//! What the web page needs to draw a puzzle and to play it, beyond the answers.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

use super::instructions::describe;
use super::{PieceSet, Setting, TakenApart};
use crate::ask::FrontEnd;
use crate::ask::asking::Asking;
use crate::draw::{Scene, own_letter};
use crate::format::piece_model::in_place;
use crate::run::{Error, Run};
use crate::tiles::Lattice;

/// A setting's board: its lattice, its size, and a symbol for each cell.
pub fn board(setting: Setting, run: &Run, front_end: &dyn FrontEnd) -> Result<Value, Error> {
    let puzzle = setting.load(false, &Asking::new(run, front_end))?;
    let board = puzzle.board();
    let [rows, cols, layers] = board.space.size(&board.free);
    let cells = Scene::of_puzzle(&puzzle, None).one_line().replace(['/', '|'], "");
    Ok(json!({ "lattice": board.lattice(), "rows": rows, "cols": cols, "layers": layers, "cells": cells }))
}

/// For each piece, the ways that it may lie. Each has its cells, and the numbers of those that a turn and a flip lead to.
pub fn poses(set: &PieceSet) -> Value {
    let mut all = Vec::new();
    for piece in set.pieces().iter() {
        let poses = piece.poses().into_iter();
        let keys = poses.map(|(shape, [turned, flipped])| {
            json!({ "cells": Vec::from_iter(shape.spots()), "turned": turned, "flipped": flipped })
        });
        all.push(Value::from_iter(keys));
    }
    all.into()
}

/// A body for each of `pieces`, where it lies: the corners of its triangles as floats in base64, or else the centres of
/// its balls. The axes go to the right, to the back and up, and a cell is 1 wide.
pub fn solids(lattice: Lattice, pieces: &[Vec<[u16; 3]>]) -> Value {
    let body = |spots: &Vec<[u16; 3]>| {
        let (triangles, balls) = in_place(lattice, &Vec::from_iter(spots.iter().map(|spot| spot.map(i64::from))));
        let numbers = triangles.iter().flatten().flatten();
        let bytes = Vec::from_iter(numbers.flat_map(|&number| (number as f32).to_le_bytes()));
        json!({ "triangles": STANDARD.encode(bytes), "balls": balls })
    };
    pieces.iter().map(body).collect()
}

/// The hardest solution's moves, each in words and as a slide along the axes of [`solids`], and its pieces' letters.
pub fn moves(taken_apart: &TakenApart) -> Value {
    let Some(hardest) = taken_apart.hardest() else { return Value::Null };
    let mut moves = Vec::new();
    for step in hardest.moves() {
        let [rows, cols, layers] = step.by();
        let slide = [cols, -rows, layers];
        moves.push(json!({ "words": describe(step), "pieces": step.pieces(), "slide": slide, "out": step.is_out() }));
    }
    let letters = Vec::from_iter((0..hardest.tiling().pieces().len()).map(own_letter));
    let sketch = Scene::of_lettered(hardest.tiling()).json();
    json!({ "moves": moves, "letters": letters, "sketch": sketch })
}
