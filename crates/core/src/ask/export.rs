//! A question, restated for another solver.

use std::fmt;
use std::io::{self, BufWriter, Write};

use super::answer::{Answer, Status, TextStyle, write_object};
use crate::format::export::Model;
use crate::run::{InputError, Run};

/// The files that other solvers read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ExportFormat {
    /// An integer program, in free-format MPS.
    Mps,
    /// A formula, in DIMACS.
    Cnf,
    /// An exact cover, for Knuth's DLX1.
    Dlx,
}

impl ExportFormat {
    /// How its files' names end, after the dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Mps => "mps",
            Self::Cnf => "cnf",
            Self::Dlx => "dlx",
        }
    }

    pub(super) fn require_among(self, offered: &[Self]) -> Result<(), InputError> {
        if offered.contains(&self) { Ok(()) } else { Err(self.refusal(offered)) }
    }

    pub(super) fn refusal(self, offered: &[Self]) -> InputError {
        let extensions: Vec<String> = offered.iter().map(|format| format!(".{}", format.extension())).collect();
        let remedy =
            if offered.is_empty() { "ask it instead".to_owned() } else { format!("use {}", extensions.join(" or ")) };
        InputError::new(format!("this question cannot be written as .{}", self.extension()), remedy)
    }
}

/// A question in another solver's terms. As an [`Answer`], it only says that it was exported.
pub struct Export {
    model: Model,
    run: Run,
}

impl Export {
    pub(super) fn new(model: Model, run: Run) -> Self {
        Self { model, run }
    }

    /// Writes the file, which may run to gigabytes. It fails once the run that it was made under is over.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut out = BufWriter::with_capacity(1 << 16, Limited { out, run: &self.run });
        self.model.write(&mut out)?;
        out.flush()
    }
}

impl fmt::Debug for Export {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Export").finish_non_exhaustive()
    }
}

impl Answer for Export {
    fn status(&self) -> Status {
        Status::Exported
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        write_object(out, self.status(), ())
    }

    fn write_text(&self, _: &mut dyn Write, _: TextStyle) -> io::Result<()> {
        Ok(())
    }
}

struct Limited<'a> {
    out: &'a mut dyn Write,
    run: &'a Run,
}

impl Write for Limited<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.run.check().map_err(io::Error::other)?;
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
