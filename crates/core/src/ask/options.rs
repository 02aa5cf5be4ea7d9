//! A question's options, each declared once with its type, its form and its help.
//!
//! `options!` makes the struct, its keys and its builders. The command line builds its flags from the same
//! [`Declaration`]s, and Python's keywords are generated from them.

use std::num::NonZeroU64;

use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer};

use super::File;
use super::cameras::Doors;
use crate::format::Length;
use crate::grid::Cell;
use crate::tiles::{Lattice, Moves, Wrap};

/// What a user gives for an option. The text is the value's name in a usage line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Nothing: it is on or off.
    Switch,
    /// A file that front ends take in a way of their own, such as by position.
    Input,
    File(&'static str),
    /// A file that the answer's own file may be written over.
    Updated(&'static str),
    /// A file that holds a grid.
    Grid(&'static str),
    Whole(&'static str),
    Number(&'static str),
    Percentage,
    Length,
    /// A row and a column.
    Cell,
    Text(&'static str),
    /// Text that is often just a number.
    Amount(&'static str),
    /// Words between commas.
    Words(&'static str),
    /// A list of pieces, which may start with a minus sign.
    Pieces,
    Choice(&'static [&'static str]),
}

/// One option.
#[derive(Clone, Copy)]
pub struct Declaration {
    pub key: &'static str,
    pub form: Form,
    /// The heading that it is listed under, if it is not among the first.
    pub heading: Option<&'static str>,
    pub(super) doc: &'static str,
    /// Tells what to give instead, if a text will not do.
    pub check: fn(&str) -> Result<(), String>,
}

/// A value as a command line has it. A switch has an empty text.
pub enum Given {
    Text(String),
    File(File),
}

/// A question, or a part of one, that has options.
pub trait Declared {
    /// Its own options, and then those of its setting.
    fn declarations() -> Vec<Declaration> {
        Vec::new()
    }

    /// Fails with what to give instead.
    fn set(&mut self, key: &str, _given: Given) -> Result<(), String> {
        Err(format!("leave out {key}"))
    }
}

/// A question that is made from a bare file inherits no option from it.
impl Declared for File {}

/// The type of an option.
pub(super) trait Value: DeserializeOwned {
    /// Fails with what to give instead.
    fn from_text(text: &str) -> Result<Self, String>;

    fn from_given(given: Given) -> Result<Self, String> {
        match given {
            Given::Text(text) => Self::from_text(&text),
            Given::File(_) => Err("give text, and no file".to_owned()),
        }
    }

    /// The value of a key, as other languages write it. It is `None` for `null`.
    fn from_json<'de, D: Deserializer<'de>>(json: D) -> Result<Option<Self>, D::Error> {
        Option::deserialize(json)
    }
}

/// Takes `null` as a key that was left out.
pub(super) fn read_key<'de, D: Deserializer<'de>, T: Value + Default>(json: D) -> Result<T, D::Error> {
    T::from_json(json).map(Option::unwrap_or_default)
}

impl<T: Value> Value for Option<T> {
    fn from_text(text: &str) -> Result<Self, String> {
        T::from_text(text).map(Some)
    }

    fn from_given(given: Given) -> Result<Self, String> {
        T::from_given(given).map(Some)
    }

    fn from_json<'de, D: Deserializer<'de>>(json: D) -> Result<Option<Self>, D::Error> {
        T::from_json(json).map(Some)
    }
}

impl Value for File {
    fn from_text(_: &str) -> Result<Self, String> {
        Err("give a file".to_owned())
    }

    fn from_given(given: Given) -> Result<Self, String> {
        match given {
            Given::File(file) => Ok(file),
            Given::Text(text) => Self::from_text(&text),
        }
    }
}

impl Value for bool {
    fn from_text(_: &str) -> Result<Self, String> {
        Ok(true)
    }
}

impl Value for String {
    fn from_text(text: &str) -> Result<Self, String> {
        Ok(text.to_owned())
    }

    /// Text is often just a number, as a price or a height is.
    fn from_json<'de, D: Deserializer<'de>>(json: D) -> Result<Option<Self>, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "expected text or a number")]
        enum Written {
            Number(f64),
            Text(String),
        }
        Ok(Option::deserialize(json)?.map(|written| match written {
            Written::Number(number) => number.to_string(),
            Written::Text(text) => text,
        }))
    }
}

impl Value for NonZeroU64 {
    fn from_text(text: &str) -> Result<Self, String> {
        text.parse().map_err(|_| "give a whole number above 0 and below 2^64".to_owned())
    }

    /// Takes a decimal string too, since JavaScript's numbers stop being exact at 2^53.
    fn from_json<'de, D: Deserializer<'de>>(json: D) -> Result<Option<Self>, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "expected a whole number above 0")]
        enum Written {
            Number(NonZeroU64),
            Text(String),
        }
        match Option::deserialize(json)? {
            None => Ok(None),
            Some(Written::Number(number)) => Ok(Some(number)),
            Some(Written::Text(text)) => Self::from_text(&text).map(Some).map_err(D::Error::custom),
        }
    }
}

impl Value for Vec<String> {
    fn from_text(text: &str) -> Result<Self, String> {
        Ok(text.split(',').map(str::to_owned).collect())
    }
}

impl Value for Length {
    fn from_text(text: &str) -> Result<Self, String> {
        text.parse::<Self>().map_err(|error| error.to_string())
    }
}

impl Value for Cell {
    fn from_text(text: &str) -> Result<Self, String> {
        match text.split_once(',').map(|(row, col)| (row.trim().parse(), col.trim().parse())) {
            Some((Ok(row), Ok(col))) => Ok(Cell::new(row, col)),
            _ => Err("give a row and a column, as in 120,300".to_owned()),
        }
    }
}

fn parsed<T: std::str::FromStr>(text: &str) -> Option<T> {
    text.parse().ok()
}

/// The choice that has this name in JSON.
fn chosen<T: DeserializeOwned>(name: &str) -> Option<T> {
    serde_json::from_value(name.into()).ok()
}

/// Takes each type, the function that reads it, and what to give if that fails.
macro_rules! values {
    ($($type:ty: $read:ident or $remedy:literal,)*) => {$(
        impl Value for $type {
            fn from_text(text: &str) -> Result<Self, String> {
                $read(text).ok_or_else(|| $remedy.to_owned())
            }
        }
    )*};
}

values! {
    f64: parsed or "give a number",
    u8: parsed or "give a whole number from 0 to 255",
    usize: parsed or "give a whole number, 0 or more",
    Doors: chosen or "give shut or open",
    Lattice: chosen or "name a lattice",
    Moves: chosen or "name the moves",
    Wrap: chosen or "name a way to wrap",
}

/// Declares a struct of options, with `new`, a builder for each option, serde's keys and [`Declared`].
///
/// An option is its help, then `name: Type => Form`. `as "key"` gives a name that is a Rust keyword, and `in "Heading"`
/// lists it under a heading. If `new` takes a value, its options are inherited.
macro_rules! options {
    (
        $(#[$attribute:meta])*
        pub struct $name:ident {
            $(#[doc = $new_doc:literal])+
            fn new($($(#[$base_attribute:meta])* $base_visibility:vis $base:ident: $base_type:ty)?);
            $(
                $(#[doc = $doc:literal])+
                $visibility:vis $field:ident $(as $key:literal)?: $type:ty => $form:ident $(($($shown:tt)*))? $(in $heading:literal)?,
            )*
        }
    ) => {
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        $(#[$attribute])*
        pub struct $name {
            $($(#[$base_attribute])* $base_visibility $base: $base_type,)?
            $(
                #[serde(default, deserialize_with = "crate::ask::options::read_key" $(, rename = $key)?)]
                $visibility $field: $type,
            )*
        }

        impl $name {
            $(#[doc = $new_doc])+
            pub fn new($($base: $base_type)?) -> Self {
                Self { $($base,)? $($field: Default::default(),)* }
            }

            $(
                $(#[doc = $doc])+
                $(#[doc = concat!("\nIts key is `", $key, "`.")])?
                pub fn $field(mut self, value: impl Into<$type>) -> Self {
                    self.$field = value.into();
                    self
                }
            )*
        }

        impl $crate::ask::options::Declared for $name {
            fn declarations() -> Vec<$crate::ask::options::Declaration> {
                let own = [$(
                    $crate::ask::options::Declaration {
                        key: [$($key,)? stringify!($field)][0],
                        form: $crate::ask::options::Form::$form $(($($shown)*))?,
                        heading: None $(.or(Some($heading)))?,
                        doc: concat!($($doc),+),
                        check: |text| <$type as $crate::ask::options::Value>::from_text(text).map(drop),
                    },
                )*];
                [Vec::from(own) $(, <$base_type>::declarations())?].concat()
            }

            fn set(&mut self, key: &str, given: $crate::ask::options::Given) -> Result<(), String> {
                $(
                    if key == [$($key,)? stringify!($field)][0] {
                        self.$field = $crate::ask::options::Value::from_given(given)?;
                        return Ok(());
                    }
                )*
                $crate::ask::options::options!(@inherited self, key, given $(, $base)?)
            }
        }
    };
    (@inherited $self:ident, $key:ident, $given:ident) => { Err(format!("leave out {}", $key)) };
    (@inherited $self:ident, $key:ident, $given:ident, $base:ident) => { $self.$base.set($key, $given) };
}
pub(super) use options;
