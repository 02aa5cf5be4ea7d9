//! `gridcover tiles`.

mod asked;
mod counts;
mod disassemble;
mod model;
mod play;
mod streams;

use std::path::PathBuf;

use gridcover_core::ask::tiles;

use crate::failure::{Ended, Failure};
use crate::flags::Common;
use crate::options::Options;
use crate::session::Session;
use asked::Asked;
use counts::{Combine, Count, Recurrence};
use disassemble::Disassemble;
use model::Model;
use play::{Challenge, Hint};
use streams::{print_each_board, print_tilings};

#[derive(clap::Subcommand)]
pub enum Command {
    Count(Count),
    Find(Find),
    List(List),
    Sample(Sample),
    Pack(Pack),
    Hint(Hint),
    Challenge(Challenge),
    Disassemble(Disassemble),
    Recurrence(Recurrence),
    Combine(Combine),
    Pieces(Pieces),
}

impl Command {
    pub fn run(self) -> Ended {
        match self {
            Self::Count(count) => Session::conduct(&count.common, |session| count.run(session)),
            Self::Find(find) => Session::conduct(&find.common, |session| find.run(session)),
            Self::List(list) => Session::conduct(&list.common, |session| list.run(session)),
            Self::Sample(sample) => Session::conduct(&sample.common, |session| sample.run(session)),
            Self::Pack(pack) => Session::conduct(&pack.common, |session| pack.run(session)),
            Self::Hint(hint) => Session::conduct(&hint.common, |session| hint.run(session)),
            Self::Challenge(challenge) => Session::conduct(&challenge.common, |session| challenge.run(session)),
            Self::Disassemble(burr) => Session::conduct(&burr.common, |session| burr.run(session)),
            Self::Recurrence(recurrence) => Session::conduct(&recurrence.common, |session| recurrence.run(session)),
            Self::Combine(combine) => Session::conduct(&combine.common, |session| combine.run(session)),
            Self::Pieces(pieces) => Session::conduct(&pieces.common, |session| pieces.run(session)),
        }
    }
}

/// Find one tiling, or prove that there is none
///
/// A range of sizes gives a line for each board.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  gridcover tiles find examples/calendar.txt --leave dec,25 --pieces-file examples/calendar.pieces --image day.svg"
)]
pub struct Find {
    #[command(flatten)]
    asked: Asked<tiles::Find>,
    /// Write the question as FILE.cnf or FILE.dlx for another solver, and solve nothing
    #[arg(long, value_name = "FILE", conflicts_with_all = ["image", "model"])]
    export: Option<PathBuf>,
    #[command(flatten)]
    model: Model,
    #[command(flatten)]
    common: Common,
}

impl Find {
    fn run(&self, session: &mut Session) -> Ended {
        self.model.prepare(&self.asked.options, session)?;
        let question = self.asked.open(tiles::Find::new, session)?;
        if question.has_range() && self.export.is_none() {
            if self.model.is_wanted() {
                return Err(Failure::usage("a sequence has no model", "leave out --model"));
            }
            return print_each_board(session, question);
        }
        session.answer_or_export(question, self.export.as_deref())
    }
}

/// Print every tiling, one a line, as it is found
///
/// In text, rows are joined by '/' and layers by '|', and touching cells with the same letter are one piece. --image draws a contact sheet of the first ones.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridcover tiles list --rect 3x20 --pieces pentominoes:1 --up-to-symmetry")]
pub struct List {
    #[command(flatten)]
    asked: Asked<tiles::List>,
    /// Write the question as FILE.dlx for another solver, and solve nothing
    #[arg(long, value_name = "FILE", conflicts_with = "image")]
    export: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

impl List {
    fn run(&self, session: &mut Session) -> Ended {
        let question = self.asked.open(tiles::List::new, session)?;
        if let Some(path) = &self.export {
            return session.export(question, path);
        }
        print_tilings(session, question)
    }
}

/// Draw tilings uniformly at random, one a line
///
/// The same --seed gives the same tilings. --image draws a contact sheet of the first ones.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridcover tiles sample --rect 9x9 --samples 6 --seed 1 --image samples.svg")]
pub struct Sample {
    #[command(flatten)]
    asked: Asked<tiles::Sample>,
    #[command(flatten)]
    common: Common,
}

impl Sample {
    fn run(&self, session: &mut Session) -> Ended {
        let question = self.asked.open(tiles::Sample::new, session)?;
        print_tilings(session, question)
    }
}

/// Cover as many cells as possible, with a proven bound
///
/// Cells may stay bare, and a number of copies is the most that may be used. A range of sizes gives a line for
/// each board, and they share the time limit.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridcover tiles pack --rect 9x9 --pieces X5")]
pub struct Pack {
    #[command(flatten)]
    asked: Asked<tiles::Pack>,
    /// Write the question as FILE.mps for another solver, and solve nothing
    #[arg(long, value_name = "FILE", conflicts_with = "image")]
    export: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

impl Pack {
    fn run(&self, session: &mut Session) -> Ended {
        let question = self.asked.open(tiles::Pack::new, session)?;
        if question.has_range() && self.export.is_none() {
            return print_each_board(session, question);
        }
        session.answer_or_export(question, self.export.as_deref())
    }
}

/// Draw what a piece list means
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridcover tiles pieces --pieces tetrominoes:1 --moves rotate")]
pub struct Pieces {
    /// The same as --pieces
    #[arg(conflicts_with = "pieces")]
    list: Option<String>,
    #[command(flatten)]
    options: Options<tiles::Pieces>,
    #[command(flatten)]
    model: Model,
    #[command(flatten)]
    common: Common,
}

impl Pieces {
    fn run(&self, session: &mut Session) -> Ended {
        self.model.prepare(&self.options, session)?;
        let question = self.options.applied_to(tiles::Pieces::new().pieces(self.list.clone()), session)?;
        session.answer(question)
    }
}
