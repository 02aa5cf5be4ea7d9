//! The generating function of the covers of a strip, in lowest terms and proven.
//!
//! A denominator is guessed from terms modulo primes, and then applied to the exact ways to reach every state. What
//! remains must give zero for every later term. That is certain once it is zero itself, or once it has given as many
//! zeros as there are states (Cayley and Hamilton). A shorter recurrence would have whole coefficients (Fatou's
//! lemma), and so hold modulo every prime, where there is none.

mod massey;
mod strip;

use gridcover_base::run::{Progress, Run, Stop};
use num_bigint::BigInt;
use num_traits::Zero;

use super::modular::{Field, LARGEST_MODULUS, Remainders, primes_below};
use massey::Shortest;
pub use strip::Strip;

/// A guess stands once it has foretold this many terms, and its coefficients are this many bits short of the primes.
const SPARE_TERMS: usize = 40;
const SPARE_BITS: u64 = 30;

/// Term N is the number of covers of `first + N * stride` lines of the strip.
pub struct Series {
    pub strip: Strip,
    pub first: usize,
    pub stride: usize,
}

/// Both are from the constant term up, with no zero at the end. The denominator starts with 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fraction {
    pub numerator: Vec<BigInt>,
    pub denominator: Vec<BigInt>,
}

enum Trial {
    Holds { numerator: Vec<BigInt> },
    FailsAt { term: usize },
}

impl Series {
    pub fn fraction(&self, run: &Run) -> Result<Fraction, Stop> {
        let mut least_terms = 0;
        let mut spare_bits = SPARE_BITS;
        loop {
            let denominator = self.guess(least_terms, spare_bits, run)?;
            match self.put_to_trial(&denominator, run)? {
                Trial::Holds { numerator } => {
                    return Ok(Fraction { numerator: trimmed(numerator), denominator: trimmed(denominator) });
                }
                Trial::FailsAt { term } => least_terms = 2 * least_terms.max(term + 1),
            }
            spare_bits += SPARE_BITS;
        }
    }

    /// A denominator with one coefficient more than the recurrence's length.
    fn guess(&self, least_terms: usize, spare_bits: u64, run: &Run) -> Result<Vec<BigInt>, Stop> {
        run.require(16 * self.strip.most_states() * run.thread_count())?;
        let mut primes = primes_below(LARGEST_MODULUS);
        let mut coefficients: Vec<Remainders> = Vec::new();
        loop {
            let fields: Vec<Field> = primes.by_ref().take(run.thread_count()).collect();
            for (&field, residues) in
                fields.iter().zip(run.map(&fields, |&field| self.guess_modulo(field, least_terms, run)))
            {
                let residues = residues?;
                // Modulo an unlucky prime, the recurrence is shorter.
                if residues.len() > coefficients.len() {
                    coefficients = vec![Remainders::new(); residues.len()];
                }
                if residues.len() == coefficients.len() {
                    for (coefficient, residue) in coefficients.iter_mut().zip(residues) {
                        coefficient.add(field, residue);
                    }
                }
            }
            let guess: Vec<BigInt> = coefficients.iter().map(Remainders::signed).collect();
            if guess.iter().all(|coefficient| coefficient.bits() + spare_bits < coefficients[0].sure_bits()) {
                return Ok(guess);
            }
        }
    }

    fn guess_modulo(&self, field: Field, least_terms: usize, run: &Run) -> Result<Vec<u64>, Stop> {
        let add = |sum: &mut u64, ways: &u64| *sum = field.add(*sum, *ways);
        let mut ways = self.strip.start(field.encode(1));
        self.strip.advance(&mut ways, self.first, add, run)?;
        let mut shortest = Shortest::new(field);
        while shortest.terms() < least_terms.max(2 * shortest.length() + SPARE_TERMS) {
            shortest.push(ways[0]);
            self.strip.advance(&mut ways, self.stride, add, run)?;
        }
        Ok(shortest.denominator())
    }

    /// By Horner's rule, state 0 of `rest` runs through the coefficients of the series times `denominator`.
    fn put_to_trial(&self, denominator: &[BigInt], run: &Run) -> Result<Trial, Stop> {
        let add = |sum: &mut BigInt, ways: &BigInt| *sum += ways;
        let length = denominator.len() - 1;
        let mut first = self.strip.start(BigInt::from(1u8));
        self.strip.advance(&mut first, self.first, add, run)?;
        let mut rest = self.strip.start(BigInt::ZERO);
        let mut numerator = Vec::new();
        for term in 0..length + self.strip.states() {
            run.report(Progress::Done((term as f64 / length.max(1) as f64).min(1.0)));
            let bits = rest.iter().map(BigInt::bits).max().unwrap_or(0) as usize;
            run.afford(0, 2 * self.strip.most_states() * (64 + bits / 4))?;
            self.strip.advance(&mut rest, self.stride, add, run)?;
            if let Some(coefficient) = denominator.get(term) {
                for (sum, ways) in rest.iter_mut().zip(&first).filter(|(_, ways)| !ways.is_zero()) {
                    *sum += coefficient * ways;
                }
            }
            if term < length {
                numerator.push(rest[0].clone());
            } else if !rest[0].is_zero() {
                return Ok(Trial::FailsAt { term });
            } else if rest.iter().all(Zero::is_zero) {
                break;
            }
        }
        Ok(Trial::Holds { numerator })
    }

    /// About the factor by which the terms that are not zero grow for each N, if they go on for ever.
    ///
    /// It lies between the least and the greatest factor by which a line multiplies any positive weights on the states.
    /// Mixing the weights before and after a line draws those two together, even where only some lengths have covers.
    pub fn growth(&self, run: &Run) -> Result<f64, Stop> {
        const PRECISION: f64 = 1e-13;
        const MOST_ROUNDS: usize = 1_000_000;
        let mut weights = vec![1.0; self.strip.states()];
        let mut growth = 0.0;
        for _ in 0..MOST_ROUNDS {
            let mut next = weights.clone();
            self.strip.advance(&mut next, 1, |sum, weight| *sum += weight, run)?;
            growth = next.iter().sum::<f64>() / weights.iter().sum::<f64>();
            if next.iter().zip(&weights).all(|(next, weight)| (next / weight - growth).abs() <= PRECISION * growth) {
                break;
            }
            for (weight, next) in weights.iter_mut().zip(next) {
                *weight = (*weight + next / growth) / 2.0;
            }
        }
        Ok(libm::pow(growth, self.stride as f64))
    }
}

fn trimmed(mut polynomial: Vec<BigInt>) -> Vec<BigInt> {
    while polynomial.last().is_some_and(Zero::is_zero) {
        polynomial.pop();
    }
    polynomial
}
