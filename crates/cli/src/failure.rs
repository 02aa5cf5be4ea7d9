//! How a command ends, and how a failure is put to the user.

use std::io;
use std::process::ExitCode;

use gridcover_core::ask::{Status, explain};
use gridcover_core::format::printable;
use gridcover_core::run::{Error, Stop};

use crate::console::{Flags, tell};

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

impl From<Status> for Exit {
    fn from(status: Status) -> Self {
        match status {
            Status::Infeasible | Status::Counterexample => Self::IMPOSSIBLE,
            Status::Stopped => Self::STOPPED,
            _ => Self::ANSWERED,
        }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit.0)
    }
}

pub type Ended = Result<Exit, Failure>;

pub enum Failure {
    Unanswered(Error),
    /// A cause and its remedy.
    Usage(String, String),
    /// What could not be written, and why.
    Unwritable(String, io::Error),
}

impl Failure {
    pub fn usage(cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self::Usage(cause.into(), remedy.into())
    }

    /// Tells the user on stderr.
    pub fn explain(&self) -> Exit {
        let (exit, message) = match self {
            Self::Unanswered(error) => (exit_for(error), explain(error, &Flags)),
            Self::Usage(cause, remedy) => (Exit::USAGE, format!("{}\nhelp: {}", printable(cause), printable(remedy))),
            Self::Unwritable(_, error) if error.kind() == io::ErrorKind::BrokenPipe => return Exit::ANSWERED,
            Self::Unwritable(what, error) => (Exit::FAULT, format!("cannot write {}: {error}", printable(what))),
        };
        let is_stop = matches!(self, Self::Unanswered(Error::Stopped(_)));
        tell(&format!("{}: {message}", if is_stop { "stopped" } else { "error" }));
        exit
    }
}

fn exit_for(error: &Error) -> Exit {
    match error {
        Error::Input(_) => Exit::USAGE,
        Error::Stopped(Stop::Cancelled) => Exit::INTERRUPTED,
        Error::Stopped(_) => Exit::STOPPED,
        _ => Exit::FAULT,
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Unanswered(error)
    }
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        Self::Unanswered(stop.into())
    }
}

/// Reading reports its own errors, so a bare one comes from stdout.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Unwritable("the output".to_owned(), error)
    }
}
