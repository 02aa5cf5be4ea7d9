//! What a front end hears while a question is asked, and how messages are put into its terms.
//!
//! The library's messages name a setting or a command between backticks, as in `` `min_wall` ``, `` `inside=ROW,COL` ``
//! or `` `cameras place` ``.

use std::sync::LazyLock;

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::Command;
use super::options::Declaration;
use crate::WarningKind;
use crate::run::{Error, InputError, Origin, Stop};
use crate::text::printable;

/// The settings that messages name and that no question has, since front ends see to them.
const FRONT_END_SETTINGS: [&str; 3] = ["memory_limit", "save_plan", "time_limit"];

/// Something that a message names, and that each front end has its own word for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mention<'a> {
    /// A setting, by its builder's name, as in `min_wall`, perhaps with a value to give it.
    Setting(&'a str, Option<&'a str>),
    /// A command, as in `cameras place`.
    Command(&'a str),
}

impl<'a> Mention<'a> {
    fn named(text: &'a str) -> Option<Self> {
        let (name, value) = match text.split_once('=') {
            Some((name, value)) => (name, Some(value)),
            None => (text, None),
        };
        static COMMANDS: LazyLock<Vec<(&str, Vec<Declaration>)>> = LazyLock::new(Command::declarations);
        let mut options = COMMANDS.iter().flat_map(|(_, options)| options);
        if FRONT_END_SETTINGS.contains(&name) || options.any(|option| option.key == name) {
            return Some(Self::Setting(name, value));
        }
        // Anything else between backticks is the user's own text.
        COMMANDS.iter().any(|&(command, _)| command == text).then_some(Self::Command(text))
    }
}

/// The program that asks. `()` is one that hears nothing.
pub trait FrontEnd {
    /// Its own word for a setting or a command, such as a flag. `None` leaves the library's name, between backticks.
    fn word(&self, _mention: Mention) -> Option<String> {
        None
    }

    /// Something that may surprise the user, such as a line that was skipped.
    fn note(&self, _note: &str) {}

    /// A sign that the question was not read as it was meant, which the user should always hear.
    fn warn(&self, _warning: &str) {}

    /// The same with its kind, for a front end that would act on that. By default it calls [`FrontEnd::warn`].
    fn warn_of(&self, _kind: WarningKind, warning: &str) {
        self.warn(warning);
    }

    /// The files have been read. Of the readers, only those of drawings look at the run's limits, but all that follows does.
    fn begin_solving(&self) {}

    /// A placement has a better answer. The function gives its cameras as JSON, in a project's keys.
    #[doc(hidden)]
    fn see_cameras(&self, _cameras: &dyn Fn() -> String) {}
}

impl FrontEnd for () {}

/// `message` in the front end's own words.
pub(super) fn worded(message: &str, front_end: &dyn FrontEnd) -> String {
    let mut worded = String::new();
    let mut rest = message;
    while let Some((before, after)) = rest.split_once('`') {
        worded += before;
        let word = after.split_once('`').and_then(|(name, tail)| Some((front_end.word(Mention::named(name)?)?, tail)));
        match word {
            Some((word, tail)) => {
                worded += &word;
                rest = tail;
            }
            None => {
                worded.push('`');
                rest = after;
            }
        }
    }
    worded + rest
}

impl Declaration {
    /// Its help, with other options in the front end's own words.
    pub fn help(&self, front_end: &dyn FrontEnd) -> String {
        worded(self.doc.trim().trim_end_matches('.'), front_end).replace('`', "")
    }
}

/// An error as a user should read it: its place and its cause, and on a last line, `help:` and its remedy.
///
/// ```
/// # use gridcover_core as gridcover;
/// use gridcover::ask::{File, Question, explain, towers};
///
/// let error = towers::Count::new(File::new("map.txt", "T?")).ask(&Default::default(), &()).unwrap_err();
/// assert!(explain(&error, &()).starts_with("map.txt, line 1, column 2: "));
/// ```
pub fn explain(error: &Error, front_end: &dyn FrontEnd) -> String {
    let Explanation { cause, excerpt, help } = Explanation::of(error, front_end);
    let lines = [Some(cause), excerpt, help.map(|help| format!("help: {help}"))];
    Vec::from_iter(lines.into_iter().flatten()).join("\n")
}

/// The parts of what [`explain`] gives, for a front end that lays them out itself.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// What is wrong, after its place.
    pub cause: String,
    /// The line that it is on, over a line that points at it.
    pub excerpt: Option<String>,
    /// What to do about it.
    pub help: Option<String>,
}

impl Explanation {
    /// In the front end's own words.
    pub fn of(error: &Error, front_end: &dyn FrontEnd) -> Self {
        let (cause, excerpt, remedy) = match error {
            Error::Input(error) => (placed(error, front_end), excerpt(error), Some(error.remedy())),
            Error::Stopped(Stop::Cancelled) => ("interrupted".to_owned(), None, None),
            Error::Stopped(stop) => (stop.to_string(), None, Some(remedy_for(*stop))),
            fault => {
                let remedy = "this is a bug in gridcover; please report it with the input";
                (printable(&fault.to_string()), None, Some(remedy))
            }
        };
        Self { cause, excerpt, help: remedy.map(|remedy| printable(&worded(remedy, front_end))) }
    }
}

fn remedy_for(stop: Stop) -> &'static str {
    match stop {
        Stop::Time => "raise `time_limit`",
        Stop::TooTangled => "`towers unique` tells at once whether there is just one",
        _ if stop.is_hopeless() => "use a narrower board or fewer pieces; `tiles find` and `tiles list` need no sweep",
        _ => "raise `memory_limit`, or make the problem smaller",
    }
}

/// The cause after its place.
fn placed(error: &InputError, front_end: &dyn FrontEnd) -> String {
    let mut place = Vec::new();
    match error.origin() {
        Some(Origin::File(name)) => place.push(printable(name)),
        Some(Origin::Setting(name)) => place.push(worded(&format!("`{name}`"), front_end)),
        None => {}
    }
    if let Some((line, column)) = error.line().zip(error.column()) {
        place.push(format!("line {line}, column {column}"));
    }
    let cause = printable(error.cause());
    if place.is_empty() { cause } else { format!("{}: {cause}", place.join(", ")) }
}

fn excerpt(error: &InputError) -> Option<String> {
    let (before, after) = error.excerpt()?;
    let before = printable(before);
    Some(format!("  | {before}{}\n  | {}^", printable(after), " ".repeat(before.width())))
}
