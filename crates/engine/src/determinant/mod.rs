//! The exact determinant of a banded matrix of signs: elimination modulo enough primes, then Chinese remainders.
//!
//! Hadamard's inequality bounds the determinant, so the number of primes is known beforehand and the
//! result is certain.

mod banded;
mod cut;
pub mod pfaffian;
pub mod sample;

use gridcover_base::collections::Lists;
use gridcover_base::run::{Progress, Run, Stop};
use num_bigint::BigUint;

use super::modular::{Field, LARGEST_MODULUS, Remainders, primes_below};
use banded::Banded;

/// In a batch. With this many, threads seldom wait for each other at its end.
const PRIMES_A_THREAD: usize = 64;

/// An entry of 1 or -1.
#[derive(Clone, Copy)]
pub struct Entry {
    pub col: u32,
    pub is_negative: bool,
}

/// The absolute determinant of the square matrix with these `rows`.
pub fn determinant(rows: &Lists<Entry>, run: &Run) -> Result<BigUint, Stop> {
    let matrix = Banded::new(rows.iter().zip(0..), rows.len());
    let bits = signed_bits(rows.iter().map(<[Entry]>::len));
    Ok(from_residues(bits, |field| residue(&matrix, field, run), run)?.signed().into_parts().1)
}

/// A number of at most so many `bits`, from its `residue` modulo each of enough primes.
pub fn from_residues(
    bits: usize,
    residue: impl Fn(Field) -> Result<u64, Stop> + Sync,
    run: &Run,
) -> Result<Remainders, Stop> {
    let primes = bits.div_ceil(LARGEST_MODULUS.ilog2() as usize - 1);
    let mut fields = primes_below(LARGEST_MODULUS).take(primes).enumerate();
    let mut remainders = Remainders::new();
    loop {
        // A large matrix takes so many primes that even finding them all would outlast a time limit.
        let batch: Vec<(usize, Field)> = fields.by_ref().take(PRIMES_A_THREAD * run.thread_count()).collect();
        if batch.is_empty() {
            return Ok(remainders);
        }
        let residues = run.map(&batch, |&(index, field)| {
            run.report(Progress::Done(index as f64 / primes as f64));
            residue(field)
        });
        for ((_, field), residue) in batch.into_iter().zip(residues) {
            remainders.add(field, residue?);
        }
    }
}

/// The same modulo one prime, if all the determinant's terms have the sign of the one that takes `cols` of the rows.
pub fn determinant_modulo(rows: &Lists<Entry>, cols: &[u32], field: Field, run: &Run) -> Result<u64, Stop> {
    let taken = rows.iter().zip(cols).flat_map(|(row, &col)| row.iter().filter(move |entry| entry.col == col));
    let is_negative = taken.fold(is_odd(cols), |is_negative, entry| is_negative ^ entry.is_negative);
    Ok(field.negate_if(is_negative, residue(&Banded::new(rows.iter().zip(0..), rows.len()), field, run)?))
}

fn residue(matrix: &Banded, field: Field, run: &Run) -> Result<u64, Stop> {
    let Some(eliminated) = matrix.eliminate(field, run)? else { return Ok(0) };
    Ok(field.decode(field.negate_if(is_odd(&eliminated.pivot_rows), eliminated.product)))
}

/// Enough bits for a determinant and its sign, from how many entries each row has. A row of n has length sqrt(n).
fn signed_bits(entries: impl Iterator<Item = usize>) -> usize {
    entries.map(|entries| entries.next_power_of_two().ilog2() as usize).sum::<usize>() / 2 + 2
}

fn is_odd(permutation: &[u32]) -> bool {
    let mut sorted = permutation.to_vec();
    let mut is_odd = false;
    for place in 0..sorted.len() {
        while sorted[place] as usize != place {
            let home = sorted[place] as usize;
            sorted.swap(place, home);
            is_odd = !is_odd;
        }
    }
    is_odd
}
