//! How a command ends, and how a failure is put to the user.

use std::io::{self, Write};
use std::process::ExitCode;

use gridcover::format::printable;
use gridcover::run::{Error, InputError, Stop};
use unicode_width::UnicodeWidthStr;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Exit(pub u8);

impl Exit {
    pub const ANSWERED: Self = Self(0);
    pub const IMPOSSIBLE: Self = Self(1);
    pub const USAGE: Self = Self(2);
    pub const STOPPED: Self = Self(3);
    pub const FAULT: Self = Self(4);
    pub const INTERRUPTED: Self = Self(130);
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit.0)
    }
}

pub type Ended = Result<Exit, Failure>;

pub enum Failure {
    /// Bad input, with the file or the flag that it came from.
    Input(Option<String>, InputError),
    /// A cause and its remedy.
    Usage(String, String),
    Stopped(Stop),
    Fault(String),
    /// What could not be written, and why.
    Unwritable(String, io::Error),
}

impl Failure {
    pub fn usage(cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self::Usage(cause.into(), remedy.into())
    }

    /// Names where bad input came from, unless that is known already.
    pub fn within(self, source: &str) -> Self {
        match self {
            Self::Input(None, error) => Self::Input(Some(source.to_owned()), error),
            other => other,
        }
    }

    /// Tells the user on stderr.
    pub fn explain(&self) -> Exit {
        let (exit, message) = match self {
            Self::Input(source, error) => (Exit::USAGE, format!("error: {}", pointed(source.as_deref(), error))),
            Self::Usage(cause, remedy) => {
                (Exit::USAGE, format!("error: {}\nhelp: {}", printable(cause), printable(remedy)))
            }
            Self::Stopped(Stop::Cancelled) => (Exit::INTERRUPTED, "stopped: interrupted".to_owned()),
            Self::Stopped(stop @ Stop::Time) => (Exit::STOPPED, format!("stopped: {stop}\nhelp: raise --time-limit")),
            Self::Stopped(stop) if stop.is_hopeless() => {
                let remedy = "use a narrower board or fewer pieces; 'tiles find' and 'tiles list' need no sweep";
                (Exit::STOPPED, format!("stopped: {stop}\nhelp: {remedy}"))
            }
            Self::Stopped(stop) => {
                (Exit::STOPPED, format!("stopped: {stop}\nhelp: raise --memory-limit, or make the problem smaller"))
            }
            Self::Fault(fault) => (
                Exit::FAULT,
                format!(
                    "error: {}\nhelp: this is a bug in gridcover; please report it with the input",
                    printable(fault)
                ),
            ),
            Self::Unwritable(_, error) if error.kind() == io::ErrorKind::BrokenPipe => return Exit::ANSWERED,
            Self::Unwritable(what, error) => (Exit::FAULT, format!("error: cannot write {}: {error}", printable(what))),
        };
        tell(&message);
        exit
    }
}

/// One message on stderr. If even that is closed, there is nobody left to tell.
pub fn tell(message: &str) {
    let _ = writeln!(io::stderr().lock(), "{message}");
}

/// The error under its place, with the line that it is on.
pub fn pointed(source: Option<&str>, error: &InputError) -> String {
    let place = error.line().zip(error.column()).map(|(line, column)| format!("line {line}, column {column}"));
    let place = source.map(printable).into_iter().chain(place).collect::<Vec<_>>().join(", ");
    let excerpt = error.excerpt().map_or(String::new(), |(before, after)| {
        let before = printable(before);
        format!("\n  | {before}{}\n  | {}^", printable(after), " ".repeat(before.width()))
    });
    format!(
        "{place}{}{}{excerpt}\nhelp: {}",
        if place.is_empty() { "" } else { ": " },
        printable(error.cause()),
        error.remedy()
    )
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Input(error) => error.into(),
            Error::Stopped(stop) => Self::Stopped(stop),
            other => Self::Fault(other.to_string()),
        }
    }
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Self {
        Self::Input(None, error)
    }
}

/// Reading reports its own errors, so a bare one comes from stdout.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Unwritable("the output".to_owned(), error)
    }
}
