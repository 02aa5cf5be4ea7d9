//! A board, and the options of a question about it.

use std::path::PathBuf;

use gridcover_core::ask::options::Declared;
use gridcover_core::ask::tiles::Setting;

use crate::failure::Failure;
use crate::options::Options;
use crate::session::Session;

/// The options that stand for a board.
const FIGURES: [&str; 3] = ["rect", "box", "shape"];

#[derive(clap::Args)]
pub struct Asked<Q: Declared> {
    /// Rows of '.' for a cell to cover, '#' for a blocked one and '+' for an optional one, or a BurrTools file [default: standard input]
    #[arg(conflicts_with_all = FIGURES)]
    board: Option<PathBuf>,
    #[command(flatten)]
    pub options: Options<Q>,
}

impl<Q: Declared> Asked<Q> {
    pub fn open(&self, new: fn(Setting) -> Q, session: &Session) -> Result<Q, Failure> {
        let needs_no_file = FIGURES.iter().any(|figure| self.options.has(figure)) || self.options.has("sizes");
        let board = if needs_no_file { None } else { Some(session.open(self.board.as_deref())?) };
        self.options.applied_to(new(Setting::new().board(board)), session)
    }
}
