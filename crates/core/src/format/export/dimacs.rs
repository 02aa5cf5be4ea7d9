//! Formulas in DIMACS CNF.

use std::io::{self, Write};

use super::Text;
use crate::run::{Run, Stop};

/// A variable's number, or its negative.
pub(super) type Literal = i32;

/// More literals than this are kept apart by a counter, and not pair by pair.
const MOST_PAIRED: usize = 40;

pub(super) struct Formula {
    legend: Vec<String>,
    variables: Literal,
    clauses: usize,
    /// Each clause ends with 0.
    literals: Vec<Literal>,
}

impl Formula {
    pub fn new(legend: &[&str]) -> Self {
        Self {
            legend: legend.iter().map(|&line| line.to_owned()).collect(),
            variables: 0,
            clauses: 0,
            literals: Vec::new(),
        }
    }

    /// A new variable, which the legend explains.
    pub fn variable(&mut self, meaning: &str) -> Literal {
        let variable = self.helper();
        self.legend.push(format!("{variable}: {meaning}"));
        variable
    }

    fn helper(&mut self) -> Literal {
        self.variables += 1;
        self.variables
    }

    /// Fails if the formula, with `more` literals, is past the run's limits or the format's numbers.
    pub fn afford(&self, more: usize, run: &Run) -> Result<(), Stop> {
        let literals = self.literals.len().saturating_add(more);
        if literals > Literal::MAX as usize / 2 {
            return Err(Stop::MEMORY);
        }
        run.check()?;
        run.afford(128 * self.legend.len(), size_of::<Literal>() * literals)
    }

    pub fn add(&mut self, clause: &[Literal]) {
        self.literals.extend(clause);
        self.literals.push(0);
        self.clauses += 1;
    }

    /// From `least` to `most` of `literals` are true.
    pub fn add_count(&mut self, literals: &[Literal], least: usize, most: usize, run: &Run) -> Result<(), Stop> {
        if least > literals.len() {
            self.add(&[]);
            return Ok(());
        }
        if least == 1 {
            self.add(literals);
        }
        let is_paired = most == 1 && literals.len() <= MOST_PAIRED;
        if is_paired {
            for (index, first) in literals.iter().enumerate() {
                for second in &literals[..index] {
                    self.add(&[-first, -second]);
                }
            }
        }
        let has_ceiling = most < literals.len() && !is_paired;
        if least > 1 || has_ceiling {
            let at_least = self.counter(literals, if has_ceiling { most + 1 } else { least }, run)?;
            self.add(&[at_least[least]]);
            if has_ceiling {
                self.add(&[-at_least[most + 1]]);
            }
        }
        self.afford(0, run)
    }

    /// A sequential counter. Entry `k`, up to `top`, is true exactly when at least `k` of `literals` are.
    fn counter(&mut self, literals: &[Literal], top: usize, run: &Run) -> Result<Vec<Literal>, Stop> {
        self.afford(literals.len().saturating_mul(15 * top), run)?;
        let truth = self.helper();
        self.add(&[truth]);
        let mut at_least = vec![-truth; top + 1];
        at_least[0] = truth;
        for &literal in literals {
            run.check()?;
            for count in (1..=top).rev() {
                let already = at_least[count];
                let one_short = at_least[count - 1];
                let now = self.helper();
                self.add(&[-already, now]);
                self.add(&[-one_short, -literal, now]);
                self.add(&[-now, already, literal]);
                self.add(&[-now, one_short]);
                at_least[count] = now;
            }
        }
        Ok(at_least)
    }
}

impl Text for Formula {
    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        super::write_legend(out, "c", &self.legend)?;
        writeln!(out, "p cnf {} {}", self.variables, self.clauses)?;
        for literal in &self.literals {
            write!(out, "{literal}{}", if *literal == 0 { '\n' } else { ' ' })?;
        }
        Ok(())
    }
}
