use gridcover::draw::Scene;
use serde::Serialize;

use super::setting::{PieceFlags, describe_pieces};
use crate::failure::Ended;
use crate::flags::Common;
use crate::report::{Cells, Status, counted};
use crate::session::{Answer, Session, Work};

/// Draw what a piece list means
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridcover tiles pieces --pieces tetrominoes:1 --moves rotate")]
pub struct Pieces {
    /// The same as --pieces
    #[arg(conflicts_with = "pieces")]
    list: Option<String>,
    #[command(flatten)]
    flags: PieceFlags,
    #[command(flatten)]
    common: Common,
}

#[derive(Serialize)]
struct Listed<'a> {
    pieces: Vec<Piece<'a>>,
}

#[derive(Serialize)]
struct Piece<'a> {
    name: &'a str,
    cells: Cells<'a>,
    min_copies: usize,
    max_copies: Option<usize>,
    orientations: usize,
}

impl Pieces {
    pub fn run(mut self) -> Ended {
        self.flags.pieces = self.flags.pieces.or(self.list);
        Session::conduct(&self.common, Work::Exact, |session| {
            let pieces = self.flags.load(session)?;
            let listed = pieces.iter().map(|piece| Piece {
                name: piece.name(),
                cells: Cells(piece.cells()),
                min_copies: piece.copies().min(),
                max_copies: piece.copies().max(),
                orientations: piece.orientations(),
            });
            session.answer(Answer {
                status: Status::Solved,
                json: Listed { pieces: listed.collect() },
                title: &format!("{}, with the copies of each", counted(pieces.iter().len(), "piece")),
                scene: &|| Scene::of_pieces(&pieces),
                plain_map: Some(&|out| write!(out, "{}", Scene::of_pieces(&pieces).plain())),
                text: &|out| writeln!(out, "\n{}", describe_pieces(&pieces)),
            })
        })
    }
}
