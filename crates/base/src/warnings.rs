//! Signs that a question was not read as it was meant.

use std::ops::Deref;

/// What a warning is about, for a program that would act on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WarningKind {
    /// There is nothing to cover.
    Empty,
    /// A drawing's walls or floor may have been misread.
    Drawing,
    /// The scale is hard to believe.
    Scale,
    /// Something that was given is not used.
    Unused,
    /// A value is hard to believe, or was read in one of several ways.
    Value,
    /// The answer keeps to the rules, but may disappoint on site.
    Outcome,
}

impl WarningKind {
    /// As Python has it: `empty`, `drawing`, `scale`, `unused`, `value` or `outcome`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Empty => "empty",
            Self::Drawing => "drawing",
            Self::Scale => "scale",
            Self::Unused => "unused",
            Self::Value => "value",
            Self::Outcome => "outcome",
        }
    }
}

/// A list of warnings, which reads as their texts.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Warnings {
    kinds: Vec<WarningKind>,
    texts: Vec<String>,
}

impl Warnings {
    pub fn push(&mut self, kind: WarningKind, text: impl Into<String>) {
        self.kinds.push(kind);
        self.texts.push(text.into());
    }

    pub fn extend(&mut self, kind: WarningKind, texts: impl IntoIterator<Item = String>) {
        for text in texts {
            self.push(kind, text);
        }
    }

    pub fn append(&mut self, mut others: Self) {
        self.kinds.append(&mut others.kinds);
        self.texts.append(&mut others.texts);
    }

    pub fn with_kinds(&self) -> impl Iterator<Item = (WarningKind, &str)> {
        self.kinds.iter().copied().zip(self.texts.iter().map(String::as_str))
    }
}

impl Deref for Warnings {
    type Target = [String];

    fn deref(&self) -> &[String] {
        &self.texts
    }
}
