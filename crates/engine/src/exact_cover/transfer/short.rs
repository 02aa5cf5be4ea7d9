//! Counts modulo an odd number below 2^31, which stay within one limb.

use crate::modular::wrapping_inverse;

/// Montgomery's reduction, which needs no division. Each use divides by 2^32 as well, modulo the number.
#[derive(Clone, Copy)]
pub struct ShortModulus {
    modulus: u32,
    /// Minus its inverse modulo 2^32.
    factor: u32,
}

impl ShortModulus {
    pub const LIMIT: u64 = 1 << 31;

    pub fn new(modulus: u128) -> Option<Self> {
        if modulus >= Self::LIMIT.into() || modulus.is_multiple_of(2) {
            return None;
        }
        let inverse = wrapping_inverse(modulus as u64) as u32;
        Some(Self { modulus: modulus as u32, factor: inverse.wrapping_neg() })
    }

    /// `sum` must be below 2^63.
    #[inline(always)]
    pub(super) fn shrink(self, sum: u64) -> u32 {
        let multiple = (sum as u32).wrapping_mul(self.factor);
        ((sum + u64::from(multiple) * u64::from(self.modulus)) >> 32) as u32
    }
}
