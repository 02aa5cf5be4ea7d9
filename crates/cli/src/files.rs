//! Reading inputs, and what a file's name says.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use gridcover_core::ask::{ExportFormat, File};

use crate::failure::Failure;

pub fn is_dash(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn is_stdin(path: Option<&Path>) -> bool {
    path.is_none_or(is_dash)
}

pub fn is_stream(path: &Path) -> bool {
    is_dash(path) || (path.extension().is_none() && path.starts_with("/dev"))
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// The format that `path` names, which came from that `setting`. A stream gets the most usual one.
pub fn export_format(offered: &[ExportFormat], path: &Path, setting: &str) -> Result<ExportFormat, Failure> {
    let is_wanted = |format: &ExportFormat| is_stream(path) || has_extension(path, format.extension());
    offered.iter().copied().find(is_wanted).ok_or_else(|| {
        let extensions: Vec<String> = offered.iter().map(|format| format!(".{}", format.extension())).collect();
        Failure::usage(
            format!("{setting}: this question cannot be written as {}", path.display()),
            format!("give a name that ends in {}", extensions.join(" or ")),
        )
    })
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

/// Where the image of `map` is, if that is a ROS map's YAML. It was read from `path`.
pub fn ros_image_path(map: &File, path: Option<&Path>) -> Option<PathBuf> {
    Some(path.map_or(Path::new("."), folder_of).join(map.ros_image()?))
}

/// Tells of an `image` that cannot be read as a fault of its `map`.
pub fn blame_map(map: &File, image: Result<File, Failure>) -> Result<File, Failure> {
    match image {
        Err(Failure::Usage(cause, _)) => Err(Failure::usage(
            format!("{}: {cause}", map.name()),
            "put the image beside the YAML, or correct its 'image:' line",
        )),
        read => read,
    }
}
