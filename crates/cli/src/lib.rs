//! The `gridcover` command: arguments, files, signals and child processes around the library.
//!
//! The `gridcover` program and the Python package both hold it. It has no stable API of its own.

#[cfg(target_os = "linux")]
mod allocator;
mod cameras;
pub mod console;
pub mod failure;
pub mod files;
pub mod flags;
pub mod inputs;
mod judge;
mod manual;
pub mod meter;
mod options;
mod session;
pub mod target;
mod tiles;
mod towers;

use std::ffi::OsString;

use clap::{Parser, Subcommand};

#[cfg(not(target_os = "linux"))]
pub use std::alloc::System as Allocator;

#[cfg(target_os = "linux")]
pub use allocator::HugePages as Allocator;
use failure::{Ended, Exit};

/// An exact solver for covering grids: with shots, with sight, or with pieces.
///
/// Every aiming, placement and tiling is rechecked before it is printed. Every answer says what is known
/// about it: proven best, within a stated bound, or impossible and why.
#[derive(Parser)]
#[command(name = "gridcover", version, max_term_width = 110)]
#[command(after_help = "\
Example:
  gridcover tiles count --rect 12x12

Exit codes:
  0    answered
  1    proven impossible
  2    bad input or usage
  3    a limit came before any answer, or a count is out of reach
  4    gridcover's own fault, or output that could not be written
  130  interrupted")]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Aim two-barrel towers so that every clone is hit and no tower is
    #[command(subcommand, after_help = "Example:\n  gridcover towers aim examples/towers.txt")]
    Towers(towers::Command),
    /// Turn or place cameras to leave the fewest blind spots
    #[command(subcommand, after_help = "Example:\n  gridcover cameras aim examples/cameras.txt")]
    Cameras(Box<cameras::Command>),
    /// Count, find, sample and pack tilings, and play puzzles, with polyominoes and their kin
    #[command(subcommand, after_help = "Example:\n  gridcover tiles find --rect 6x10 --pieces pentominoes:1")]
    Tiles(Box<tiles::Command>),
    /// Solve, check, validate, generate and stress-test the three contest problems
    #[command(subcommand, after_help = "Example:\n  gridcover judge solve cctv examples/cameras.txt")]
    Judge(judge::Command),
    Completions(manual::Completions),
    Man(manual::Man),
}

fn dispatch(command: Command) -> Ended {
    match command {
        Command::Towers(command) => command.run(),
        Command::Cameras(command) => command.run(),
        Command::Tiles(command) => command.run(),
        Command::Judge(command) => command.run(),
        Command::Completions(command) => command.run(),
        Command::Man(command) => command.run(),
    }
}

/// `arguments` start with the program's own name.
pub fn run(arguments: Vec<OsString>) -> Exit {
    // A checker's own faults must never look like a contestant's.
    let is_checker = arguments.iter().skip(1).take(2).eq(["judge", "check"]);
    let arguments = match Arguments::try_parse_from(arguments) {
        Ok(arguments) => arguments,
        Err(error) if is_checker && error.use_stderr() => return judge::jury_fault(&error.to_string()),
        Err(error) => error.exit(),
    };
    match std::panic::catch_unwind(|| dispatch(arguments.command)) {
        Ok(ended) => ended.unwrap_or_else(|failure| failure.explain()),
        Err(_) if is_checker => judge::jury_fault("the checker crashed"),
        Err(_) => Exit::FAULT,
    }
}
