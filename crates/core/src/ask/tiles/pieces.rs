use std::io::{self, Write};

use derive_setters::Setters;
use serde::{Deserialize, Serialize};

use super::echo::describe_pieces;
use super::keys::Cells;
use super::stock::Stock;
use crate::ask::answer::write_object;
use crate::ask::asking::Asking;
use crate::ask::{Answer, File, FrontEnd, Picture, Question, Status, TextStyle};
use crate::draw::Scene;
use crate::run::{Error, Run};
use crate::tiles::{self, Lattice, Moves};
use crate::words::counted;

/// Draws what a piece list means. Its settings are those of a [`Setting`](super::Setting), without the board.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Setters)]
#[serde(deny_unknown_fields)]
#[setters(into)]
pub struct Pieces {
    /// Names, sets and drawings, each perhaps with its copies.
    pieces: Option<String>,
    /// A pieces file, or a BurrTools file.
    pieces_file: Option<File>,
    /// Which of a BurrTools file's problems to take, counted from 1.
    problem: Option<usize>,
    /// The shape of the cells. The default is the first lattice that has all the pieces.
    lattice: Option<Lattice>,
    /// What may be done to a piece.
    #[serde(default, deserialize_with = "crate::ask::keys::or_default")]
    moves: Moves,
}

impl Pieces {
    /// The default pieces.
    pub fn new() -> Self {
        Self::default()
    }
}

impl Question for Pieces {
    type Answer = PieceSet;

    fn ask(self, run: &Run, front_end: &dyn FrontEnd) -> Result<Self::Answer, Error> {
        let asking = Asking::new(run, front_end);
        let stock = Stock { list: self.pieces, file: self.pieces_file, problem: self.problem, moves: self.moves };
        let lattice = self.lattice.unwrap_or_else(|| stock.own_lattice(&asking));
        Ok(PieceSet { pieces: stock.load(lattice, &asking)? })
    }
}

/// The distinct pieces of a list, with the copies of each.
#[derive(Clone, Debug)]
pub struct PieceSet {
    pieces: tiles::Pieces,
}

impl Answer for PieceSet {
    fn status(&self) -> Status {
        Status::Solved
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        #[derive(Serialize)]
        struct Keys<'a> {
            pieces: Vec<PieceKeys<'a>>,
        }
        #[derive(Serialize)]
        struct PieceKeys<'a> {
            name: &'a str,
            cells: Cells<'a>,
            min_copies: usize,
            max_copies: Option<usize>,
            orientations: usize,
        }
        let pieces = self.pieces.iter().map(|piece| PieceKeys {
            name: piece.name(),
            cells: Cells(piece.shape.space(), piece.cells()),
            min_copies: piece.copies().min(),
            max_copies: piece.copies().max(),
            orientations: piece.orientations(),
        });
        write_object(out, self.status(), Keys { pieces: pieces.collect() })
    }

    fn write_text(&self, out: &mut dyn Write, style: TextStyle) -> io::Result<()> {
        if !style.write_coloured(out, || Scene::of_pieces(&self.pieces))? {
            write!(out, "{}", Scene::of_pieces(&self.pieces).plain())?;
        }
        writeln!(out, "\n{}", describe_pieces(&self.pieces))
    }

    fn picture(&self) -> Option<Picture> {
        let title = format!("{}, with the copies of each", counted(self.pieces.iter().len(), "piece"));
        Some(Picture::new(Scene::of_pieces(&self.pieces), &title))
    }
}
