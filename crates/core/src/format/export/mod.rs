//! Questions written out for other solvers.
//!
//! Each model comes from the plain rules, as the rechecks state them, and never from a solver's translation. Its
//! only reduction is to merge the cells that the same choices cover.

mod classes;
mod cones;
mod covering;
mod dimacs;
mod mps;
mod rays;
mod tiles;
mod towers;

use std::io::{self, Write};

pub use cones::cone_program;
pub use rays::ray_program;
pub use tiles::{packing_program, tiling_cover, tiling_formula};
pub use towers::{survivors_program, towers_formula};

/// Readers have line buffers of a fixed size. This is room for a piece of 64 cells.
const LONGEST_COMMENT: usize = 1000;

/// A question in another solver's terms.
pub struct Model(Box<dyn Text>);

trait Text {
    fn write(&self, out: &mut dyn Write) -> io::Result<()>;
}

impl Model {
    /// Writes the model's file, which may be far larger than the model is in memory.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        self.0.write(out)
    }
}

/// Opens a file with the lines of its `legend`, each after the format's comment `mark`.
fn write_legend(out: &mut dyn Write, mark: &str, legend: &[String]) -> io::Result<()> {
    let version = env!("CARGO_PKG_VERSION");
    writeln!(out, "{mark} Written by gridcover {version}, format 1. Rows and columns count from 0, at the top left.")?;
    for line in legend {
        // Users' names must not break out of a comment, and some readers take nothing but ASCII.
        let line = super::ascii(line);
        writeln!(out, "{mark} {}", &line[..line.len().min(LONGEST_COMMENT)])?;
    }
    Ok(())
}

/// A cell as part of a name.
fn label(cell: crate::grid::Cell) -> String {
    format!("{}_{}", cell.row(), cell.col())
}
