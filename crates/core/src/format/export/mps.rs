//! Free-format MPS for a program in binary variables, which is minimised.

use std::fmt::Display;
use std::io::{self, Write};

#[derive(Clone, Copy)]
pub(super) enum Sense {
    AtMost,
    Exactly,
    AtLeast,
}

pub(super) struct Row {
    pub name: String,
    pub sense: Sense,
    pub side: u64,
}

/// Takes the columns one at a time, since together they may not fit in memory.
pub(super) struct Mps<'a> {
    out: &'a mut dyn Write,
    rows: &'a [Row],
    columns: Vec<String>,
}

impl<'a> Mps<'a> {
    pub fn begin(out: &'a mut dyn Write, legend: &[String], rows: &'a [Row]) -> io::Result<Self> {
        super::write_legend(out, "*", legend)?;
        writeln!(out, "* Every variable is binary. 'one' is fixed at 1, and carries the objective's constant.")?;
        writeln!(out, "NAME gridcover\nROWS\n N objective")?;
        for row in rows {
            let sense = match row.sense {
                Sense::AtMost => 'L',
                Sense::Exactly => 'E',
                Sense::AtLeast => 'G',
            };
            writeln!(out, " {sense} {}", row.name)?;
        }
        writeln!(out, "COLUMNS\n MARKER 'MARKER' 'INTORG'")?;
        Ok(Self { out, rows, columns: Vec::new() })
    }

    /// Each of the `entries` is a row's number and a coefficient.
    pub fn column(
        &mut self,
        name: String,
        cost: impl Display,
        entries: impl IntoIterator<Item = (usize, impl Display)>,
    ) -> io::Result<()> {
        writeln!(self.out, " {name} objective {cost}")?;
        for (row, coefficient) in entries {
            writeln!(self.out, " {name} {} {coefficient}", self.rows[row].name)?;
        }
        self.columns.push(name);
        Ok(())
    }

    /// Readers disagree on the sign of a constant in the objective's row, so a fixed variable carries it.
    pub fn end(self, constant: usize) -> io::Result<()> {
        writeln!(self.out, " one objective {constant}\n MARKER 'MARKER' 'INTEND'\nRHS")?;
        for row in self.rows {
            writeln!(self.out, " RHS {} {}", row.name, row.side)?;
        }
        writeln!(self.out, "BOUNDS")?;
        for name in &self.columns {
            writeln!(self.out, " BV BOUND {name}")?;
        }
        writeln!(self.out, " FX BOUND one 1\nENDATA")
    }
}
