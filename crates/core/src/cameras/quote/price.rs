//! Sums of money, which add up exactly.

use serde::{Serialize, Serializer};

/// In hundredths of the currency's unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Price(pub u64);

impl Price {
    /// The most that can be read. Ten million cameras at this price still add up within 64 bits.
    pub const HIGHEST: Self = Self(1_000_000_000_000);

    /// With no separators, as a file or a setting takes it: `1320` or `1320.50`.
    pub fn plain(self) -> String {
        match self.0 % 100 {
            0 => (self.0 / 100).to_string(),
            cents => format!("{}.{cents:02}", self.0 / 100),
        }
    }
}

impl std::iter::Sum for Price {
    fn sum<I: Iterator<Item = Self>>(prices: I) -> Self {
        Self(prices.map(|price| price.0).sum())
    }
}

impl Serialize for Price {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 % 100 {
            0 => serializer.serialize_u64(self.0 / 100),
            _ => serializer.serialize_f64(self.0 as f64 / 100.0),
        }
    }
}

/// How a price list writes its prices.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Currency {
    /// Empty if it gives none.
    pub sign: String,
    pub is_sign_last: bool,
    pub has_cents: bool,
}

impl Currency {
    /// As in `€1,320.50` or `1,320 kr`.
    pub fn show(&self, price: Price) -> String {
        let mut amount = (price.0 / 100).to_string();
        for place in (1..amount.len()).rev().skip(2).step_by(3) {
            amount.insert(place, ',');
        }
        if self.has_cents || !price.0.is_multiple_of(100) {
            amount += &format!(".{:02}", price.0 % 100);
        }
        let sign = &self.sign;
        match sign.chars().last() {
            Some(_) if self.is_sign_last => format!("{amount} {sign}"),
            Some(last) if last.is_alphabetic() => format!("{sign} {amount}"),
            _ => format!("{sign}{amount}"),
        }
    }
}
