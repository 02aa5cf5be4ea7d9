//! Reading inputs.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use gridcover::grid::MAX_CELLS;

use crate::failure::Failure;

/// The largest grid takes this much as UTF-16 with separators.
const LARGEST_INPUT: u64 = 5 * MAX_CELLS as u64;

pub struct Source {
    pub name: String,
    pub bytes: Vec<u8>,
}

pub fn is_stdin(path: Option<&Path>) -> bool {
    path.is_none_or(|path| path == Path::new("-"))
}

/// At most `most` bytes of a file, or of stdin if there is none or it is `-`.
pub fn read_head(path: Option<&Path>, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    match path.filter(|_| !is_stdin(path)) {
        Some(path) => {
            let file = File::open(path)?;
            bytes.try_reserve_exact(file.metadata()?.len().min(most) as usize)?;
            file.take(most).read_to_end(&mut bytes)?
        }
        None => io::stdin().lock().take(most).read_to_end(&mut bytes)?,
    };
    Ok(bytes)
}

pub fn name_of(path: Option<&Path>) -> String {
    path.filter(|_| !is_stdin(path)).map_or("standard input".to_owned(), |path| path.display().to_string())
}

pub fn unreadable(name: &str, error: &io::Error) -> Failure {
    Failure::usage(format!("cannot read {name}: {error}"), "check the path")
}

pub fn read(path: Option<&Path>) -> Result<Source, Failure> {
    let name = name_of(path);
    let too_large = || {
        Failure::usage(format!("{name} is past the limit of {LARGEST_INPUT} bytes"), "check that it is the right file")
    };
    if path.and_then(|path| path.metadata().ok()).is_some_and(|file| file.len() > LARGEST_INPUT) {
        return Err(too_large());
    }
    match read_head(path, LARGEST_INPUT + 1) {
        Ok(bytes) if bytes.len() as u64 > LARGEST_INPUT => Err(too_large()),
        Ok(bytes) => Ok(Source { name, bytes }),
        Err(error) => Err(unreadable(&name, &error)),
    }
}
