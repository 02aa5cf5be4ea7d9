//! Readers for a question's keys, as other languages write them.

use std::num::NonZeroU64;

use serde::{Deserialize, Deserializer, de};

/// Takes `null` as a key that was left out.
pub(super) fn or_default<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(keys: D) -> Result<T, D::Error> {
    Option::deserialize(keys).map(Option::unwrap_or_default)
}

/// Takes a decimal string too, since JavaScript's numbers stop being exact at 2^53.
pub(super) fn large_number<'de, D: Deserializer<'de>>(keys: D) -> Result<Option<NonZeroU64>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a whole number above 0")]
    enum Written {
        Number(NonZeroU64),
        Text(String),
    }
    match Option::deserialize(keys)? {
        None => Ok(None),
        Some(Written::Number(number)) => Ok(Some(number)),
        Some(Written::Text(text)) => text.parse().map(Some).map_err(de::Error::custom),
    }
}

/// For text that is often just a number, such as a price.
pub(super) fn text_or_number<'de, D: Deserializer<'de>>(keys: D) -> Result<Option<String>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected text or a number")]
    enum Written {
        Number(f64),
        Text(String),
    }
    Ok(Option::deserialize(keys)?.map(|written| match written {
        Written::Number(number) => number.to_string(),
        Written::Text(text) => text,
    }))
}
