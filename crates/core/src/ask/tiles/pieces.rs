use std::io::{self, Write};

use serde::Serialize;

use super::echo::describe_pieces;
use super::keys::Cells;
use super::model::{PieceModel, read_sizes};
use super::stock::Stock;
use crate::ask::answer::write_object;
use crate::ask::asking::Asking;
use crate::ask::options::options;
use crate::ask::{Answer, File, FrontEnd, Picture, Question, Status, TextStyle};
use crate::draw::Scene;
use crate::format::Length;
use crate::format::piece_model::Sizes;
use crate::run::{Error, Run};
use crate::tiles::family::Scope;
use crate::tiles::{self, Lattice, Moves};
use crate::words::counted;

options! {
    /// Draws what a piece list means. Its settings are those of a [`Setting`](super::Setting), without the board.
    #[derive(Default)]
    #[serde(deny_unknown_fields)]
    pub struct Pieces {
        /// The default pieces.
        fn new();
        /// Names, sets and drawings, each perhaps with its copies, as in `L3,T4:2,XXX/X..:0-1,pentominoes:1,-X5`. The
        /// default is `L3`.
        pieces: Option<String> => Pieces,
        /// Blocks between blank lines, each a line `NAME` or `NAME:COPIES` and then its drawing, or a BurrTools file.
        pieces_file: Option<File> => File("FILE"),
        /// Whether pieces turn and flip (`all`), only turn (`rotate`), or stay as they are drawn (`none`). The default is `all`.
        moves: Moves => Choice(&["all", "rotate", "none"]),
        /// The shape of the cells. The default is the first lattice that has all the pieces.
        lattice: Option<Lattice> => Choice(&["square", "cube", "hex", "triangle", "prism", "sphere"]),
        /// Which of a BurrTools file's problems to take. The default is 1, the first.
        problem: Option<usize> => Whole("N"),
        /// The width of a cell in a model to print or to cut. The default is `10mm`.
        cell: Option<Length> => Length in "Model",
        /// The play between two pieces of that model. The default is `0.2mm`.
        clearance: Option<Length> => Length in "Model",
    }
}

impl Question for Pieces {
    type Answer = PieceSet;

    fn ask(self, run: &Run, front_end: &dyn FrontEnd) -> Result<Self::Answer, Error> {
        let asking = Asking::new(run, front_end);
        let stock = Stock { list: self.pieces, file: self.pieces_file, problem: self.problem, moves: self.moves };
        let lattice = self.lattice.unwrap_or_else(|| stock.own_lattice(&asking));
        Ok(PieceSet {
            sizes: read_sizes(self.cell, self.clearance)?,
            pieces: stock.load(lattice, Scope::default(), &asking)?,
        })
    }
}

/// The distinct pieces of a list, with the copies of each.
#[derive(Clone, Debug)]
pub struct PieceSet {
    pieces: tiles::Pieces,
    sizes: Sizes,
}

impl PieceSet {
    /// The pieces themselves.
    pub fn pieces(&self) -> &tiles::Pieces {
        &self.pieces
    }
}

impl Answer for PieceSet {
    fn status(&self) -> Status {
        Status::Solved
    }

    fn headline(&self) -> Option<String> {
        Some(format!("{}, with the copies of each", counted(self.pieces.iter().len(), "piece")))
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
        Some(Picture::new(Scene::of_pieces(&self.pieces), &self.headline()?))
    }

    fn piece_model(&self) -> Option<PieceModel<'_>> {
        Some(PieceModel::of_stock(&self.pieces, self.sizes))
    }
}
