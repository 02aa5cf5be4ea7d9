//! Each command as a question and an answer, for front ends.
//!
//! A question holds its settings and its files' bytes, and is serialisable, so it can cross to a worker or a browser.
//! Its keys are its builders' names. Asking it applies the defaults, reads the files, gives the warnings and solves.
//! The answer writes itself as JSON, as text and as a picture. A [`FrontEnd`] adds only files, signals and a screen.
//!
//! ```
//! # use gridcover_core as gridcover;
//! use gridcover::ask::tiles::{Find, Setting};
//! use gridcover::ask::{Answer, Question, Status};
//! use gridcover::run::Run;
//!
//! let question = Find::new(Setting::new().rect("2x3".to_owned()));
//! let answer = question.ask(&Run::new(), &())?;
//! assert_eq!(answer.status(), Status::Solved);
//! assert!(answer.to_json().contains(r#""name":"L3""#));
//! assert!(answer.picture().unwrap().svg(&Run::new()).starts_with("<svg"));
//! # Ok::<(), gridcover::run::Error>(())
//! ```

mod answer;
mod asking;
pub mod cameras;
mod cell_values;
mod command;
mod export;
mod file;
mod front_end;
pub mod judge;
#[doc(hidden)]
pub mod options;
#[cfg(test)]
mod tests;
pub mod tiles;
pub mod towers;

use std::time::Duration;

pub use answer::{Answer, Picture, Status, TextStyle};
pub use cell_values::CellValues;
pub use command::{Command, Reply};
pub use export::{Export, ExportFormat};
pub use file::File;
pub use front_end::{Explanation, FrontEnd, Mention, explain};
pub use gridcover_base::WarningKind;

use crate::run::{Error, Run};

/// How long an optimiser works unless it is told otherwise.
const OPTIMISING_TIME: Option<Duration> = Some(Duration::from_secs(30));

/// One command, with its settings and its files.
pub trait Question: Sized {
    /// What asking it gives.
    type Answer;

    /// Reads the files and solves. It takes the question, so that large files are let go once they are read.
    fn ask(self, run: &Run, front_end: &dyn FrontEnd) -> Result<Self::Answer, Error>;

    /// The time limit to set if the user names none. Only an optimiser has one.
    fn usual_time_limit(&self) -> Option<Duration> {
        None
    }

    /// The formats that [`Question::export`] takes, the most usual first.
    fn export_formats(&self) -> &'static [ExportFormat] {
        &[]
    }

    /// Reads the files, and restates the question for another solver.
    fn export(self, format: ExportFormat, _run: &Run, _front_end: &dyn FrontEnd) -> Result<Export, Error> {
        Err(format.refusal(&[]).into())
    }
}
