//! Failures as Python's exceptions, in Python's words.

use std::io;

use gridcover::ask::{FrontEnd, Mention, explain};
use gridcover::format::printable;
use gridcover::run::Error;
use gridcover_cli::failure::Failure;
use pyo3::exceptions::PyOSError;
use pyo3::{PyErr, import_exception};

import_exception!(gridcover._errors, InputError);
import_exception!(gridcover._errors, Stopped);
import_exception!(gridcover._errors, Fault);

/// The package's words for what the library's messages name.
pub struct Keywords;

impl FrontEnd for Keywords {
    fn word(&self, mention: Mention) -> Option<String> {
        match mention {
            Mention::Setting(name, None) => Some(format!("{name}=")),
            Mention::Setting(name, Some(value)) => Some(format!("{name}={}", literal(value))),
            Mention::Command(name) => Some(format!("{}()", name.replace(' ', "."))),
            _ => None,
        }
    }
}

fn literal(value: &str) -> String {
    match value {
        "ROW,COL" => "(ROW, COL)".to_owned(),
        file if file.starts_with("FILE") => format!("Path({file:?})"),
        number if number.parse::<f64>().is_ok() => number.to_owned(),
        text => format!("{text:?}"),
    }
}

/// For a keyword whose value is of no use.
pub fn refusal(keyword: &str, cause: &str) -> PyErr {
    InputError::new_err((format!("{keyword}=: {}", printable(cause)), keyword.to_owned()))
}

pub fn exception(failure: impl Into<Failure>) -> PyErr {
    match failure.into() {
        Failure::Unanswered(error) => unanswered(&error),
        Failure::Usage(cause, remedy) => {
            InputError::new_err(format!("{}\nhelp: {}", printable(&cause), printable(&remedy)))
        }
        Failure::Unwritable(path, error) => match error.raw_os_error().filter(|_| cfg!(unix)) {
            Some(number) => PyOSError::new_err((number, error.kind().to_string(), path)),
            None => io::Error::new(error.kind(), format!("{path}: {error}")).into(),
        },
    }
}

fn unanswered(error: &Error) -> PyErr {
    let message = explain(error, &Keywords);
    match error {
        Error::Input(input) => {
            let keyword = input.setting().map(str::to_owned);
            let file = input.file().map(str::to_owned);
            InputError::new_err((message, keyword, file, input.line(), input.column(), input.kind().name()))
        }
        Error::Stopped(_) => Stopped::new_err(message),
        _ => Fault::new_err(message),
    }
}
