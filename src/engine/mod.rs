//! Solvers that know nothing of grids: a folder for each problem, and a file for each technique.

pub(crate) mod bit_set;
pub(crate) mod determinant;
pub(crate) mod exact_cover;
pub(crate) mod lists;
pub(crate) mod matching;
pub(crate) mod set_cover;
pub(crate) mod two_sat;
pub(crate) mod weighted_csp;

use num_bigint::BigUint;

/// The positions of the set bits, lowest first.
#[inline]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

/// The total before each of `amounts`, and then that of them all.
pub(crate) fn running_totals(amounts: impl IntoIterator<Item = u32>) -> Vec<u32> {
    let mut total = 0;
    let add = |amount| {
        total += amount;
        total
    };
    std::iter::once(0).chain(amounts.into_iter().map(add)).collect()
}

/// Multiplies in pairs, since a running product of many factors takes quadratic time.
pub(crate) fn product(mut factors: Vec<BigUint>) -> BigUint {
    while factors.len() > 1 {
        factors = factors.chunks(2).map(|pair| pair.iter().product()).collect();
    }
    factors.pop().unwrap_or(BigUint::from(1u8))
}

/// Disjoint sets, each named by its least member.
pub(crate) struct Partition(Vec<u32>);

impl Partition {
    pub fn new(size: usize) -> Self {
        Self((0..size as u32).collect())
    }

    pub fn find(&mut self, mut member: usize) -> usize {
        while self.0[member] as usize != member {
            self.0[member] = self.0[self.0[member] as usize];
            member = self.0[member] as usize;
        }
        member
    }

    pub fn unite(&mut self, a: usize, b: usize) {
        let (a, b) = (self.find(a), self.find(b));
        self.0[a.max(b)] = a.min(b) as u32;
    }
}
