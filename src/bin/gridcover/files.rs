//! Reading inputs, and writing files whole or not at all.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use gridcover::grid::MAX_CELLS;
use tempfile::NamedTempFile;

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

/// A file that will be written once there is an answer.
pub struct Target(PathBuf);

impl Target {
    /// Fails now, before any long work, if the file cannot be made.
    pub fn new(path: &Path) -> Result<Self, Failure> {
        // Through a link, it is the linked file that is replaced.
        let target = Self(fs::canonicalize(path).unwrap_or_else(|_| path.to_owned()));
        match target.0.metadata() {
            Ok(existing) if existing.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
            Ok(existing) if !existing.is_file() => Ok(()),
            _ => target.draft().map(drop),
        }
        .map_err(|error| Failure::Unwritable(path.display().to_string(), error))?;
        Ok(target)
    }

    /// A new file in the same folder, with the permissions that the target has or would get.
    fn draft(&self) -> io::Result<NamedTempFile> {
        let folder = self.0.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let draft = tempfile::Builder::new().prefix(".gridcover").make_in(folder, |path| File::create_new(path))?;
        if let Ok(existing) = self.0.metadata() {
            File::options().append(true).open(&self.0)?;
            draft.as_file().set_permissions(existing.permissions())?;
        }
        Ok(draft)
    }

    pub fn write(&self, bytes: &[u8]) -> Result<(), Failure> {
        let replace = || {
            let mut draft = self.draft()?;
            draft.as_file_mut().write_all(bytes)?;
            draft.as_file().sync_all()?;
            draft.persist(&self.0).map(drop).map_err(|error| error.error)
        };
        // A device or a pipe cannot be replaced.
        let is_special = self.0.metadata().is_ok_and(|existing| !existing.is_file());
        if is_special { fs::write(&self.0, bytes) } else { replace() }
            .map_err(|error| Failure::Unwritable(self.0.display().to_string(), error))
    }
}
