//! `gridcover tiles`.

mod count;
mod find;
mod list;
mod pack;
mod pieces;
mod rect;
mod sample;
mod setting;
mod stream;

use gridcover::tiles::Tiling;
use serde::Serialize;

use crate::failure::Ended;
use crate::report::{Cells, Each};

#[derive(clap::Subcommand)]
pub enum Command {
    Count(count::Count),
    Find(find::Find),
    List(list::List),
    Sample(sample::Sample),
    Pack(pack::Pack),
    Pieces(pieces::Pieces),
}

impl Command {
    pub fn run(self) -> Ended {
        match self {
            Self::Count(command) => command.run(),
            Self::Find(command) => command.run(),
            Self::List(command) => command.run(),
            Self::Sample(command) => command.run(),
            Self::Pack(command) => command.run(),
            Self::Pieces(command) => command.run(),
        }
    }
}

/// The `pieces` key.
fn tiling_json(tiling: &Tiling) -> impl Serialize {
    #[derive(Serialize)]
    struct Piece<'a> {
        name: &'a str,
        cells: Cells<'a>,
    }
    #[derive(Serialize)]
    struct Pieces<T> {
        pieces: T,
    }
    Pieces { pieces: Each(tiling.pieces().map(|piece| Piece { name: piece.name(), cells: Cells(piece.cells()) })) }
}
