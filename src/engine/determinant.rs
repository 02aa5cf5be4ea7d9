//! The exact determinant of a banded matrix of signs: elimination modulo enough primes, then Chinese remainders.
//!
//! Hadamard's inequality bounds the determinant, so the number of primes is known beforehand and the
//! result is certain. Elimination keeps only the rows that reach the current column.

use num_bigint::BigUint;

use crate::collections::Lists;
use crate::run::{Progress, Run, Stop};

/// An entry of 1 or -1.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub col: u32,
    pub is_negative: bool,
}

/// Arithmetic modulo an odd number below 2^62, on numbers in Montgomery's form.
#[derive(Clone, Copy)]
struct Field {
    modulus: u64,
    inverse: u64,
}

impl Field {
    fn new(modulus: u64) -> Self {
        // Each of Newton's steps doubles the correct bits of the inverse modulo 2^64.
        let inverse =
            (0..5).fold(modulus, |guess, _| guess.wrapping_mul(2u64.wrapping_sub(modulus.wrapping_mul(guess))));
        Self { modulus, inverse }
    }

    fn encode(self, number: u64) -> u64 {
        ((u128::from(number) << 64) % u128::from(self.modulus)) as u64
    }

    fn subtract(self, a: u64, b: u64) -> u64 {
        let difference = a.wrapping_sub(b);
        difference.min(difference.wrapping_add(self.modulus))
    }

    fn multiply(self, a: u64, b: u64) -> u64 {
        let product = u128::from(a) * u128::from(b);
        let multiple = u128::from((product as u64).wrapping_mul(self.inverse)) * u128::from(self.modulus);
        self.subtract((product >> 64) as u64, (multiple >> 64) as u64)
    }

    fn power(self, base: u64, exponent: u64) -> u64 {
        (0..exponent.ilog2()).rev().fold(base, |power, bit| {
            let square = self.multiply(power, power);
            if exponent >> bit & 1 == 1 { self.multiply(square, base) } else { square }
        })
    }

    fn reciprocal(self, number: u64) -> u64 {
        self.power(number, self.modulus - 2)
    }

    /// Miller and Rabin's test, which is certain below 2^64 with these bases.
    fn is_prime(self) -> bool {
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

/// The absolute determinant of the square matrix with these `rows`.
pub(crate) fn determinant(rows: &Lists<Entry>, run: &Run) -> Result<BigUint, Stop> {
    let mut rows: Vec<&[Entry]> = rows.iter().collect();
    if rows.iter().any(|row| row.is_empty()) {
        return Ok(BigUint::ZERO);
    }
    rows.sort_by_key(|row| first_col(row));
    // A row of n signs has length sqrt(n). One more bit tells the determinant from its negative.
    let bits = rows.iter().map(|row| row.len().next_power_of_two().ilog2() as usize).sum::<usize>() / 2 + 2;
    let candidates = (1..1u64 << 60).map(|step| Field::new((1 << 62) + 1 - 2 * step));
    let fields: Vec<Field> = candidates.filter(|field| field.is_prime()).take(bits.div_ceil(61)).collect();
    let residues = run.map(fields.iter().enumerate(), |(index, &field)| {
        run.report(Progress::Done(index as f64 / fields.len() as f64));
        residue(&rows, field, run)
    });

    let mut value = BigUint::ZERO;
    let mut modulus = BigUint::from(1u8);
    for (field, residue) in fields.into_iter().zip(residues) {
        let reduced = |number: &BigUint| field.encode((number % field.modulus).iter_u64_digits().next().unwrap_or(0));
        let missing = field.multiply(field.subtract(residue?, reduced(&value)), field.reciprocal(reduced(&modulus)));
        value += &modulus * field.multiply(missing, 1);
        modulus *= field.modulus;
    }
    Ok((&modulus - &value).min(value))
}

fn first_col(row: &[Entry]) -> usize {
    row.iter().map(|entry| entry.col as usize).min().unwrap_or(0)
}

fn residue(rows: &[&[Entry]], field: Field, run: &Run) -> Result<u64, Stop> {
    let one = field.encode(1);
    let mut determinant = one;
    let mut waiting = rows.iter().peekable();
    // Each row's first column, and its entries from there on.
    let mut active: Vec<(usize, Vec<u64>)> = Vec::new();
    for col in 0..rows.len() {
        if active.len() > 64 { run.check() } else { run.check_sometimes(col) }?;
        while let Some(row) = waiting.next_if(|row| first_col(row) == col) {
            let mut dense = Vec::new();
            for entry in *row {
                dense.resize(dense.len().max(entry.col as usize - col + 1), 0);
                dense[entry.col as usize - col] = if entry.is_negative { field.modulus - one } else { one };
            }
            active.push((col, dense));
        }
        let leads = |(first, dense): &(usize, Vec<u64>)| dense.get(col - first).is_some_and(|&lead| lead != 0);
        let end = |&index: &usize| active[index].0 + active[index].1.len();
        let Some(place) = (0..active.len()).filter(|&index| leads(&active[index])).min_by_key(end) else {
            return Ok(0);
        };
        let (first, pivot) = active.remove(place);
        let pivot = &pivot[col - first..];
        determinant = field.multiply(determinant, if place % 2 == 0 { pivot[0] } else { field.modulus - pivot[0] });
        let reciprocal = field.reciprocal(pivot[0]);
        // The pivot ends first, so no row grows.
        for (first, dense) in active.iter_mut().filter(|row| leads(row)) {
            let row = &mut dense[col - *first..];
            let factor = field.multiply(row[0], reciprocal);
            for (entry, &above) in row.iter_mut().zip(pivot) {
                *entry = field.subtract(*entry, field.multiply(factor, above));
            }
        }
    }
    Ok(determinant)
}
