//! A frontier state: a fixed-width unsigned integer, used both as a set of bits and as a number.

use std::ops::{Add, BitOr, Sub};

/// The most significant word comes first, so that the derived order is the numbers' own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Key<WORDS> {
    pub const ZERO: Self = Self([0; WORDS]);

    /// `value`, shifted left by `place`.
    pub fn at(place: usize, value: u64) -> Self {
        let mut key = Self::ZERO;
        let wide = u128::from(value) << (place % 64);
        let mut words = key.0.iter_mut().rev().skip(place / 64);
        for (part, word) in [wide as u64, (wide >> 64) as u64].into_iter().zip(&mut words) {
            *word = part;
        }
        key
    }

    /// The 64 bits from `place` up.
    pub fn field(self, place: usize) -> u64 {
        let word = |index: usize| u128::from(self.0.iter().rev().nth(index).copied().unwrap_or(0));
        ((word(place / 64 + 1) << 64 | word(place / 64)) >> (place % 64)) as u64
    }

    pub fn meets(self, other: Self) -> bool {
        (0..WORDS).fold(0, |common, index| common | self.0[index] & other.0[index]) != 0
    }

    pub fn count_ones(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    fn ripple(mut self, other: Self, operation: fn(u64, u64) -> (u64, bool)) -> Self {
        let mut carry = false;
        for (word, other) in self.0.iter_mut().zip(other.0).rev() {
            let (partial, first) = operation(*word, other);
            let (whole, second) = operation(partial, carry.into());
            *word = whole;
            carry = first | second;
        }
        self
    }
}

impl<const WORDS: usize> BitOr for Key<WORDS> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] | other.0[index]))
    }
}

impl<const WORDS: usize> Add for Key<WORDS> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.ripple(other, u64::overflowing_add)
    }
}

/// Wraps around below zero.
impl<const WORDS: usize> Sub for Key<WORDS> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.ripple(other, u64::overflowing_sub)
    }
}

/// Calls a function that is generic over the key's words with the fewest that hold `$bits`.
macro_rules! with_key_width {
    ($bits:expr, $function:ident($($argument:expr),*)) => {
        match $bits {
            ..=64 => $function::<1>($($argument),*),
            65..=128 => $function::<2>($($argument),*),
            129..=$crate::exact_cover::WIDEST_KEY => $function::<6>($($argument),*),
            _ => Err($crate::Halt::Unsuited),
        }
    };
}
pub(super) use with_key_width;
