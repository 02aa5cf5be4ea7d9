//! Where a file goes. An ordinary file is written whole or not at all, and anything else is written through.

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::failure::Failure;
use crate::files::{folder_of, is_dash};

/// Linux gives up after this many links too.
const MOST_LINKS: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Way {
    /// It is standard output, by `-` or by any other name.
    Stdout,
    /// A device, a pipe or an open descriptor, whose earlier contents are somebody else's.
    Append,
    /// A file with several names, which a new file would part from the others.
    Overwrite,
    Replace,
}

/// A file that will be written once there is an answer.
pub struct Target {
    /// As the user gave it, and where its links lead.
    name: PathBuf,
    path: PathBuf,
    way: Way,
}

impl Target {
    /// Fails now, before any long work, if the file cannot be made.
    pub fn new(name: &Path) -> Result<Self, Failure> {
        match find_way(name) {
            Ok((path, way)) => Ok(Self { name: name.to_owned(), path, way }),
            Err(error) => Err(unwritable(name, error)),
        }
    }

    /// The same, and fails too if writing it would wipe out one of the `others`.
    pub fn beside<'a>(name: &Path, others: impl IntoIterator<Item = &'a Self>) -> Result<Self, Failure> {
        let target = Self::new(name)?;
        if others.into_iter().any(|other| other.would_be_lost_to(&target)) {
            return Err(Failure::usage(format!("two things would go to {}", name.display()), "give each its own file"));
        }
        Ok(target)
    }

    pub fn name(&self) -> &Path {
        &self.name
    }

    /// Whether both are the same file, so that writing one would wipe out the other.
    fn would_be_lost_to(&self, other: &Self) -> bool {
        let folder = |target: &Self| fs::canonicalize(folder_of(&target.path)).ok();
        let is_wiped = matches!(self.way, Way::Overwrite | Way::Replace);
        is_wiped && self.path.file_name() == other.path.file_name() && folder(self) == folder(other)
    }

    pub fn write(&self, stdout: impl FnOnce(Contents) -> io::Result<()>, contents: Contents) -> Result<(), Failure> {
        let written = match self.way {
            Way::Stdout => stdout(contents),
            Way::Append => File::options().append(true).open(&self.path).and_then(|file| fill(&file, contents)),
            Way::Overwrite => File::create(&self.path).and_then(|file| fill(&file, contents)),
            Way::Replace => temporary_for(&self.path).and_then(|temporary| {
                fill(temporary.as_file(), contents)?;
                temporary.as_file().sync_all()?;
                temporary.persist(&self.path).map(drop).map_err(|error| error.error)
            }),
        };
        written.map_err(|error| unwritable(&self.name, error))
    }
}

pub fn unwritable(name: &Path, error: io::Error) -> Failure {
    if is_dash(name) { error.into() } else { Failure::Unwritable(name.display().to_string(), error) }
}

pub type Contents<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;

fn fill(file: &File, contents: Contents) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, file);
    contents(&mut out)?;
    out.flush()
}

fn find_way(given: &Path) -> io::Result<(PathBuf, Way)> {
    let existing = given.metadata().ok();
    if is_dash(given) || existing.as_ref().is_some_and(platform::is_stdout) {
        return Ok((given.to_owned(), Way::Stdout));
    }
    let path = follow_links(given)?;
    let way = match existing {
        None if given.to_string_lossy().ends_with(std::path::is_separator) => {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        Some(existing) if existing.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
        Some(existing) if !existing.is_file() || is_descriptor(&path) => Way::Append,
        Some(existing) if platform::has_other_names(&existing) => {
            File::options().append(true).open(&path).map(|_| Way::Overwrite)?
        }
        _ => temporary_for(&path).map(|_| Way::Replace)?,
    };
    Ok((path, way))
}

/// Whether `path` is one such as `/dev/fd/3`, which stands for a file that is open already.
fn is_descriptor(path: &Path) -> bool {
    let is_list =
        |folder: PathBuf| folder.ends_with("fd") && (folder.starts_with("/proc") || folder.starts_with("/dev"));
    fs::canonicalize(folder_of(path)).is_ok_and(is_list)
}

/// Where `path` leads, whether or not anything is there yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        match fs::read_link(&path) {
            Ok(linked) if !is_descriptor(&path) => path = folder_of(&path).join(linked),
            _ => return Ok(path),
        }
    }
    Err(io::Error::other("its links go round in a circle"))
}

/// A new file in the same folder, with the permissions that `path` has or would get.
fn temporary_for(path: &Path) -> io::Result<NamedTempFile> {
    let temporary =
        tempfile::Builder::new().prefix(".gridcover").make_in(folder_of(path), |path| File::create_new(path))?;
    if let Ok(existing) = path.metadata() {
        File::options().append(true).open(path)?;
        temporary.as_file().set_permissions(existing.permissions())?;
    }
    Ok(temporary)
}

#[cfg(unix)]
mod platform {
    use std::os::fd::AsFd;
    use std::os::unix::fs::MetadataExt;

    use super::{File, Metadata};

    pub fn is_stdout(file: &Metadata) -> bool {
        let stdout = std::io::stdout().as_fd().try_clone_to_owned().and_then(|own| File::from(own).metadata());
        stdout.is_ok_and(|stdout| (stdout.dev(), stdout.ino()) == (file.dev(), file.ino()))
    }

    pub fn has_other_names(file: &Metadata) -> bool {
        file.nlink() > 1
    }
}

#[cfg(not(unix))]
mod platform {
    pub fn is_stdout(_: &super::Metadata) -> bool {
        false
    }

    pub fn has_other_names(_: &super::Metadata) -> bool {
        false
    }
}
