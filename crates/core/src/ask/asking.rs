//! Reads a question's files, with the front end listening.

use super::File;
use super::front_end::{FrontEnd, worded};
use crate::WarningKind;
use crate::format::{Parsed, bytes_to_read_picture, printable};
use crate::run::{Error, InputError, Origin, Run};
use crate::words::counted;

/// The notes on one file that are passed on.
const MOST_NOTES: usize = 12;

pub(super) struct Asking<'a> {
    pub run: &'a Run,
    front_end: &'a dyn FrontEnd,
}

impl<'a> Asking<'a> {
    pub fn new(run: &'a Run, front_end: &'a dyn FrontEnd) -> Self {
        Self { run, front_end }
    }

    /// The same, with nobody listening.
    pub fn unheard(&self) -> Self {
        Self::new(self.run, &())
    }

    /// The run to solve under, once the files are read.
    pub fn begin_solving(&self) -> Run {
        self.front_end.begin_solving();
        self.run.started()
    }

    /// Fails unless the run has room for `bytes`, which what has been read is about to take.
    pub fn afford(&self, bytes: usize) -> Result<(), Error> {
        Ok(self.run.afford(0, bytes)?)
    }

    pub fn worded(&self, message: &str) -> String {
        printable(&worded(message, self.front_end))
    }

    pub fn note(&self, note: &str) {
        self.front_end.note(&self.worded(note));
    }

    pub fn warn(&self, kind: WarningKind, warning: &str) {
        self.front_end.warn_of(kind, &self.worded(warning));
    }

    /// Parses a file, names it in any error, and passes on the reader's notes and warnings.
    pub fn read<T, E: Into<Error>>(
        &self,
        file: File,
        reader: impl FnOnce(&[u8]) -> Result<Parsed<T>, E>,
    ) -> Result<T, Error> {
        let parsed = reader(&file.bytes).map_err(|error| file.blamed(error.into()))?;
        let name = printable(&file.name);
        for note in parsed.notes().iter().take(MOST_NOTES) {
            self.front_end.note(&format!("{name}: {}", self.worded(note)));
        }
        if parsed.notes().len() > MOST_NOTES {
            self.front_end.note(&format!("{name}: and {}", counted(parsed.notes().len() - MOST_NOTES, "more note")));
        }
        for (kind, warning) in parsed.warnings.with_kinds() {
            self.front_end.warn_of(kind, &format!("{name}: {}", self.worded(warning)));
        }
        Ok(parsed.into_value())
    }

    /// The same for a file that may be a picture, which is not decoded unless the memory limit has room for it.
    pub fn read_picture<T, E: Into<Error>>(
        &self,
        file: File,
        reader: impl FnOnce(&[u8]) -> Result<Parsed<T>, E>,
    ) -> Result<T, Error> {
        self.run.afford(0, bytes_to_read_picture(&file.bytes))?;
        self.read(file, reader)
    }
}

impl File {
    /// `error`, with this file for its origin if it is about the input.
    pub(super) fn blamed(&self, error: Error) -> Error {
        match error {
            Error::Input(error) => error.within(Origin::File(self.name.clone())).into(),
            other => other,
        }
    }

    pub(super) fn refusal(&self, cause: &str, remedy: &str) -> Error {
        self.blamed(InputError::new(cause, remedy).into())
    }
}

/// For `map_err`: names the setting that bad input came from.
pub(super) fn in_setting(name: &'static str) -> impl Fn(InputError) -> InputError {
    move |error| error.within(Origin::Setting(name))
}

/// Refuses two settings that exclude each other. Each comes with whether it is given.
pub(super) fn one_at_most(first: (&str, bool), second: (&str, bool)) -> Result<(), InputError> {
    if first.1 && second.1 {
        let remedy = format!("give `{}` or `{}`, but not both", first.0, second.0);
        return Err(InputError::new("two settings exclude each other", remedy));
    }
    Ok(())
}
