//! Keeps a command from writing over a file that it reads.

use std::io;
use std::path::Path;

use same_file::Handle;

use crate::failure::Failure;
use crate::files::{is_dash, is_stdin, name_of};

/// Fails if `output` is the ordinary file `input`, by any name or link. With no `input`, that is standard input.
pub fn spare(input: Option<&Path>, output: &Path) -> Result<(), Failure> {
    if is_dash(output) || !is_same_file(input, output).unwrap_or(false) {
        return Ok(());
    }
    let cause = format!("writing {} would destroy {}, which is an input", output.display(), name_of(input));
    Err(Failure::usage(cause, "give the output another name"))
}

fn is_same_file(input: Option<&Path>, output: &Path) -> io::Result<bool> {
    // Opening a pipe would wait for its other end, and writing to a pipe or a device destroys nothing.
    if !output.is_file() {
        return Ok(false);
    }
    let input = match input {
        _ if is_stdin(input) => Handle::stdin()?,
        Some(path) if path.is_file() => Handle::from_path(path)?,
        _ => return Ok(false),
    };
    Ok(input == Handle::from_path(output)?)
}
