//! Berlekamp and Massey's shortest recurrence of the terms so far, modulo a prime.
//!
//! It keeps a recurrence that gives every term so far. When a new term differs from the prediction, a multiple of an earlier
//! recurrence is added to cancel that error, and the length grows only if no recurrence of the old length would do. A
//! sequence of order n is settled by 2n terms, in time that is quadratic in n.

use crate::modular::Field;

pub(super) struct Shortest {
    field: Field,
    terms: Vec<u64>,
    /// From the constant term up. Its length is one more than the recurrence's, so it may end in zeros.
    denominator: Vec<u64>,
    /// What it was before it last grew, with the error that it then made, so many terms ago.
    earlier: Vec<u64>,
    earlier_error: u64,
    age: usize,
}

impl Shortest {
    pub fn new(field: Field) -> Self {
        let one = field.encode(1);
        Self { field, terms: Vec::new(), denominator: vec![one], earlier: vec![one], earlier_error: one, age: 1 }
    }

    pub fn terms(&self) -> usize {
        self.terms.len()
    }

    /// How many terms come before the recurrence gives the rest.
    pub fn length(&self) -> usize {
        self.denominator.len() - 1
    }

    /// In plain numbers.
    pub fn denominator(&self) -> Vec<u64> {
        self.denominator.iter().map(|&coefficient| self.field.decode(coefficient)).collect()
    }

    /// `term` is in Montgomery's form.
    pub fn push(&mut self, term: u64) {
        let field = self.field;
        self.terms.push(term);
        let products = self.denominator.iter().zip(self.terms.iter().rev()).map(|(&a, &b)| field.multiply(a, b));
        let error = products.fold(0, |sum, product| field.add(sum, product));
        if error == 0 {
            self.age += 1;
            return;
        }
        let mut mended = self.denominator.clone();
        let grows = 2 * self.length() < self.terms.len();
        if grows {
            mended.resize(self.terms.len() - self.length() + 1, 0);
        }
        let factor = field.multiply(error, field.reciprocal(self.earlier_error));
        for (coefficient, &earlier) in mended.iter_mut().skip(self.age).zip(&self.earlier) {
            *coefficient = field.subtract(*coefficient, field.multiply(factor, earlier));
        }
        let before = std::mem::replace(&mut self.denominator, mended);
        self.age += 1;
        if grows {
            self.earlier = before;
            self.earlier_error = error;
            self.age = 1;
        }
    }
}
