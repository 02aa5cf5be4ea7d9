//! What a reader gives.

use crate::Warnings;

/// What a reader made of its input, and what the user should hear about that.
#[derive(Clone, Debug, PartialEq)]
pub struct Parsed<T> {
    #[doc(hidden)]
    pub value: T,
    #[doc(hidden)]
    pub notes: Vec<String>,
    #[doc(hidden)]
    pub warnings: Warnings,
}

impl<T> Parsed<T> {
    #[doc(hidden)]
    pub fn new(value: T, notes: Vec<String>) -> Self {
        Self { value, notes, warnings: Warnings::default() }
    }

    /// What was read.
    pub fn into_value(self) -> T {
        self.value
    }

    /// Lines that were skipped, and anything else that may surprise the user.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Signs that the input was not read as it was meant, which the user should always hear.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    #[doc(hidden)]
    pub fn try_map<U, E>(self, convert: impl FnOnce(T) -> Result<U, E>) -> Result<Parsed<U>, E> {
        Ok(Parsed { value: convert(self.value)?, notes: self.notes, warnings: self.warnings })
    }

    #[doc(hidden)]
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Parsed<U> {
        Parsed { value: convert(self.value), notes: self.notes, warnings: self.warnings }
    }
}
