//! The `gridcover` command.

use std::process::ExitCode;

#[global_allocator]
static ALLOCATOR: gridcover_cli::Allocator = gridcover_cli::Allocator;

fn main() -> ExitCode {
    gridcover_cli::run(std::env::args_os().collect()).into()
}
