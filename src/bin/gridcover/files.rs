//! Reading inputs.

use std::fs;
use std::io::{self, Read};
use std::path::Path;

use gridcover::ask::File;

use crate::failure::Failure;

pub fn is_dash(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn is_stdin(path: Option<&Path>) -> bool {
    path.is_none_or(is_dash)
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub fn name_of(path: Option<&Path>) -> String {
    match path {
        Some(path) if !is_dash(path) => path.display().to_string(),
        _ => "standard input".to_owned(),
    }
}

/// At most `most` bytes of a file, or of stdin if there is none or it is `-`.
pub fn read_head(path: Option<&Path>, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    match path {
        Some(path) if !is_dash(path) => {
            let file = fs::File::open(path)?;
            bytes.try_reserve_exact(file.metadata()?.len().min(most) as usize)?;
            file.take(most).read_to_end(&mut bytes)?
        }
        _ => io::stdin().lock().take(most).read_to_end(&mut bytes)?,
    };
    Ok(bytes)
}

pub fn unreadable(name: &str, error: &io::Error) -> Failure {
    Failure::usage(format!("cannot read {name}: {error}"), "check the path")
}

pub fn read(path: Option<&Path>) -> Result<File, Failure> {
    let name = name_of(path);
    let stated_length = path.and_then(|path| path.metadata().ok()).map_or(0, |file| file.len());
    if stated_length <= File::MOST_BYTES {
        let bytes = read_head(path, File::MOST_BYTES + 1).map_err(|error| unreadable(&name, &error))?;
        if bytes.len() as u64 <= File::MOST_BYTES {
            return Ok(File::new(name, bytes));
        }
    }
    let cause = format!("{name} is past the limit of {} bytes", File::MOST_BYTES);
    Err(Failure::usage(cause, "check that it is the right file"))
}
