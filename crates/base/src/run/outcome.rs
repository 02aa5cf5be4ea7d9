//! How a question can end.

use std::fmt;

use crate::words::counted;

/// The answer to a question that may have no solution.
///
/// ```
/// # use gridcover_base as gridcover;
/// # use gridcover::run::Outcome;
/// let outcome: Outcome<u32, String> = Outcome::Solved(7);
/// assert_eq!(outcome.solved(), Some(7));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome<T, Why> {
    /// A solution.
    Solved(T),
    /// There is none, for this proven reason.
    Infeasible(Why),
}

impl<T, Why> Outcome<T, Why> {
    /// The solution, if there is one.
    pub fn solved(self) -> Option<T> {
        match self {
            Self::Solved(solution) => Some(solution),
            Self::Infeasible(_) => None,
        }
    }
}

/// What a bound or an impossibility rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Proof {
    /// A short argument, which separate code has rechecked against the question as it was asked.
    Checked,
    /// The solver's own work: an exhaustive search, reductions, or an argument whose recheck a limit cut short.
    Search,
}

impl Proof {
    /// `checked` or `search`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Checked => "checked",
            Self::Search => "search",
        }
    }

    /// What a claim rests on when it needs both parts.
    #[doc(hidden)]
    pub fn and(self, other: Self) -> Self {
        if self == Self::Checked { other } else { Self::Search }
    }
}

/// Why a question got no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The question is malformed.
    #[error(transparent)]
    Input(#[from] InputError),
    /// A limit came before any answer.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// An answer failed its recheck. This is a bug in gridcover.
    #[error("an answer failed its recheck: {0}")]
    Fault(String),
}

impl Error {
    /// For a recheck: a fault with this description, unless the claim `holds`.
    #[doc(hidden)]
    pub fn unless(holds: bool, fault: &str) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(Self::Fault(fault.to_owned())) }
    }
}

/// What cut a run short.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stop {
    /// The time limit passed.
    #[error("the time limit was reached")]
    Time,
    /// The work does not fit in the memory limit.
    #[error("{}", lack_of_memory(*needed, *widest))]
    #[non_exhaustive]
    Memory {
        /// A limit that should be enough, if that is known. `u64::MAX` stands for anything more.
        needed: Option<u64>,
        /// For a board that is too wide for any machine: about the widest that would fit in the present limit.
        widest: Option<usize>,
    },
    /// [`Run::cancel`](super::Run::cancel) was called.
    #[error("the run was interrupted")]
    Cancelled,
    /// The problem is so tangled that an exact count would take far longer than anyone would wait.
    #[error("the problem is too tangled for its solutions to be counted")]
    TooTangled,
}

/// No one machine has this many bytes.
const PAST_ANY_MACHINE: u64 = 16 << 40;

impl Stop {
    /// A lack of memory, with no word on how much would do.
    #[doc(hidden)]
    pub const MEMORY: Self = Self::Memory { needed: None, widest: None };

    /// A need that no machine meets, with about the `widest` board that would fit.
    #[doc(hidden)]
    pub fn too_wide(widest: Option<usize>) -> Self {
        Self::Memory { needed: Some(u64::MAX), widest }
    }

    /// Whether the work needs more memory than any machine has.
    #[doc(hidden)]
    pub fn is_hopeless(self) -> bool {
        matches!(self, Self::Memory { needed: Some(PAST_ANY_MACHINE..), .. })
    }
}

fn lack_of_memory(needed: Option<u64>, widest: Option<usize>) -> String {
    match (needed, widest) {
        (_, Some(widest)) => format!(
            "the board is too wide for any machine's memory: with these pieces, about {} across would fit in this limit",
            counted(widest, "cell")
        ),
        (Some(PAST_ANY_MACHINE..), None) => "the problem is too wide for any machine's memory".to_owned(),
        (Some(bytes), None) => format!("the memory limit is too low: this needs about {}", rounded_up(bytes)),
        (None, None) => "the memory limit is too low".to_owned(),
    }
}

/// A size to two or three figures that is never less than `bytes`.
fn rounded_up(bytes: u64) -> String {
    let power = (bytes.max(1).ilog2() / 10) as usize;
    let amount = bytes as f64 / (1u64 << (10 * power)) as f64;
    let unit = ["bytes", "kB", "MB", "GB", "TB", "PB", "EB"][power];
    if amount < 10.0 {
        format!("{:.1} {unit}", (10.0 * amount).ceil() / 10.0)
    } else {
        format!("{} {unit}", amount.ceil())
    }
}

/// Input that cannot be used: where, why, and what to do about it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct InputError {
    cause: String,
    remedy: String,
    kind: Option<InputErrorKind>,
    origin: Option<Box<Origin>>,
    place: Option<Box<TextPosition>>,
}

/// What sort of fault an [`InputError`] is, for a program that would act on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum InputErrorKind {
    /// A camera or a site is in a wall, or off the plan.
    OffFloor,
    /// The plan has no scale, and something needs one.
    NoScale,
    /// A file cannot be read, for any other cause.
    File,
    /// One setting's value will not do.
    Setting,
    /// The settings do not go together, or ask for what cannot be done.
    Question,
}

impl InputErrorKind {
    /// As Python has it: `off_floor`, `no_scale`, `file`, `setting` or `question`.
    pub fn name(self) -> &'static str {
        match self {
            Self::OffFloor => "off_floor",
            Self::NoScale => "no_scale",
            Self::File => "file",
            Self::Setting => "setting",
            Self::Question => "question",
        }
    }
}

/// Where bad input came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    File(String),
    Setting(&'static str),
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct TextPosition {
    line: usize,
    column: usize,
    before: String,
    after: String,
}

impl InputError {
    #[doc(hidden)]
    pub fn new(cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { cause: cause.into(), remedy: remedy.into(), kind: None, origin: None, place: None }
    }

    #[doc(hidden)]
    pub fn of_kind(self, kind: InputErrorKind) -> Self {
        Self { kind: Some(kind), ..self }
    }

    /// What sort of fault it is.
    pub fn kind(&self) -> InputErrorKind {
        self.kind.unwrap_or(match self.origin() {
            Some(Origin::Setting(_)) => InputErrorKind::Setting,
            Some(Origin::File(_)) => InputErrorKind::File,
            None if self.place.is_some() => InputErrorKind::File,
            None => InputErrorKind::Question,
        })
    }

    /// Names where the input came from, unless that is known already.
    #[doc(hidden)]
    pub fn within(mut self, origin: Origin) -> Self {
        self.origin.get_or_insert(Box::new(origin));
        self
    }

    #[doc(hidden)]
    pub fn with_more_remedy(mut self, more: &str) -> Self {
        self.remedy += &format!("; {more}");
        self
    }

    #[doc(hidden)]
    pub fn origin(&self) -> Option<&Origin> {
        self.origin.as_deref()
    }

    /// Points at the character that starts at byte `offset` of `text`, which is line number `line`.
    #[doc(hidden)]
    pub fn at(mut self, line: usize, text: &str, offset: usize) -> Self {
        const CONTEXT: usize = 40;
        let (before, after) = text.split_at_checked(offset).unwrap_or((text, ""));
        let column = before.chars().count() + 1;
        let before = before.chars().skip((column - 1).saturating_sub(CONTEXT)).collect();
        self.place =
            Some(Box::new(TextPosition { line, column, before, after: after.chars().take(CONTEXT).collect() }));
        self
    }

    /// The name of the file that is at fault, if a question's is.
    pub fn file(&self) -> Option<&str> {
        if let Some(Origin::File(name)) = self.origin() { Some(name) } else { None }
    }

    /// The name of the setting that is at fault, if one of a question's is.
    pub fn setting(&self) -> Option<&str> {
        if let Some(Origin::Setting(name)) = self.origin() { Some(name) } else { None }
    }

    /// What is wrong.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// What to do about it. A setting is named between backticks, as its builder is.
    pub fn remedy(&self) -> &str {
        &self.remedy
    }

    /// The line of the fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.place.as_ref().map(|place| place.line)
    }

    /// The column of the fault in characters, counted from 1.
    pub fn column(&self) -> Option<usize> {
        self.place.as_ref().map(|place| place.column)
    }

    /// The text of the line just before the fault, and from the fault on.
    #[doc(hidden)]
    pub fn excerpt(&self) -> Option<(&str, &str)> {
        self.place.as_ref().map(|place| (place.before.as_str(), place.after.as_str()))
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.origin() {
            Some(Origin::File(name)) => write!(f, "{name}: ")?,
            Some(Origin::Setting(name)) => write!(f, "`{name}`: ")?,
            None => {}
        }
        if let Some(place) = &self.place {
            write!(f, "line {}, column {}: ", place.line, place.column)?;
        }
        write!(f, "{}; {}", self.cause, self.remedy)
    }
}
