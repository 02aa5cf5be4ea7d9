//! Arithmetic modulo primes, and the Chinese remainders that put a large number together again.

use num_bigint::{BigInt, BigUint};

/// It leaves two bits of a word free, so that a sum of remainders needs no carry.
pub const LARGEST_MODULUS: u64 = 1 << 62;

/// Arithmetic modulo an odd number, on numbers in Montgomery's form.
#[derive(Clone, Copy)]
pub struct Field {
    pub modulus: u64,
    inverse: u64,
}

/// The low word and the high one. WebAssembly has no instruction for that, and would call a function for each product.
#[inline(always)]
fn wide_product(a: u64, b: u64) -> (u64, u64) {
    if cfg!(target_arch = "wasm32") {
        const HALF: u64 = u32::MAX as u64;
        let inner = (a >> 32) * (b & HALF) + (((a & HALF) * (b & HALF)) >> 32);
        let outer = (a & HALF) * (b >> 32) + (inner & HALF);
        return (a.wrapping_mul(b), (a >> 32) * (b >> 32) + (inner >> 32) + (outer >> 32));
    }
    let product = u128::from(a) * u128::from(b);
    (product as u64, (product >> 64) as u64)
}

/// The inverse of `odd` modulo 2^64. Each of Newton's steps doubles the bits that are right.
pub fn wrapping_inverse(odd: u64) -> u64 {
    (0..5).fold(odd, |guess, _| guess.wrapping_mul(2u64.wrapping_sub(odd.wrapping_mul(guess))))
}

impl Field {
    /// `None` unless `modulus` is a prime from 41 up to [`LARGEST_MODULUS`].
    pub fn of_prime(modulus: u64) -> Option<Self> {
        let is_in_range = (41..=LARGEST_MODULUS).contains(&modulus) && modulus % 2 == 1;
        is_in_range.then(|| Self::new(modulus)).filter(|field| field.has_prime_modulus())
    }

    fn new(modulus: u64) -> Self {
        Self { modulus, inverse: wrapping_inverse(modulus) }
    }

    pub fn encode(self, number: u64) -> u64 {
        ((u128::from(number) << 64) % u128::from(self.modulus)) as u64
    }

    pub fn decode(self, number: u64) -> u64 {
        self.multiply(number, 1)
    }

    pub fn add(self, a: u64, b: u64) -> u64 {
        self.subtract(a, self.modulus - b)
    }

    pub fn negate_if(self, is_negative: bool, number: u64) -> u64 {
        if is_negative { self.subtract(0, number) } else { number }
    }

    pub fn subtract(self, a: u64, b: u64) -> u64 {
        let difference = a.wrapping_sub(b);
        difference.min(difference.wrapping_add(self.modulus))
    }

    pub fn multiply(self, a: u64, b: u64) -> u64 {
        let (low, high) = wide_product(a, b);
        self.subtract(high, wide_product(low.wrapping_mul(self.inverse), self.modulus).1)
    }

    fn power(self, base: u64, exponent: u64) -> u64 {
        (0..exponent.ilog2()).rev().fold(base, |power, bit| {
            let square = self.multiply(power, power);
            if exponent >> bit & 1 == 1 { self.multiply(square, base) } else { square }
        })
    }

    /// The modulus must be prime.
    pub fn reciprocal(self, number: u64) -> u64 {
        self.power(number, self.modulus - 2)
    }

    /// Miller and Rabin's test, which is certain below 2^64 with these bases.
    fn has_prime_modulus(self) -> bool {
        let twos = (self.modulus - 1).trailing_zeros();
        let one = self.encode(1);
        [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37].into_iter().all(|base| {
            let first = self.power(self.encode(base), (self.modulus - 1) >> twos);
            let mut squares =
                std::iter::successors(Some(first), |&power| Some(self.multiply(power, power))).take(twos as usize);
            first == one || squares.any(|power| power == self.modulus - one)
        })
    }
}

/// The primes below `limit`, the largest first.
pub fn primes_below(limit: u64) -> impl Iterator<Item = Field> + Clone {
    (0..limit).rev().filter_map(Field::of_prime)
}

/// The least number with the remainders that have been given, modulo different primes.
#[derive(Clone)]
pub struct Remainders {
    value: BigUint,
    product: BigUint,
}

impl Default for Remainders {
    fn default() -> Self {
        Self::new()
    }
}

impl Remainders {
    pub fn new() -> Self {
        Self { value: BigUint::ZERO, product: BigUint::from(1u8) }
    }

    /// `remainder` is a plain number, not in Montgomery's form.
    pub fn add(&mut self, field: Field, remainder: u64) {
        let reduced = |number: &BigUint| field.encode(remainder_of(number, field.modulus));
        let missing = field.subtract(field.encode(remainder), reduced(&self.value));
        let multiple = field.multiply(missing, field.reciprocal(reduced(&self.product)));
        self.value += &self.product * field.decode(multiple);
        self.product *= field.modulus;
    }

    /// Any number below 2 to this power is told apart from every other.
    pub fn sure_bits(&self) -> u64 {
        self.product.bits() - 1
    }

    pub fn value(&self) -> &BigUint {
        &self.value
    }

    /// The one nearest to zero.
    pub fn signed(&self) -> BigInt {
        let below = &self.product - &self.value;
        if below < self.value { -BigInt::from(below) } else { self.value.clone().into() }
    }
}

pub fn remainder_of(number: &BigUint, modulus: u64) -> u64 {
    (number % modulus).iter_u64_digits().next().unwrap_or(0)
}
