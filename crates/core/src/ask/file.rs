//! A file as a question holds it.

use std::fmt;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Serialize};

use crate::format::{PlanFormat, RosMap};
use crate::text::decode;

/// A file's bytes, under the name that messages call it by.
///
/// It is serialised as its `name` with its `text`, or with its `base64` if it is not UTF-8.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Written", try_from = "Written")]
pub struct File {
    pub(super) name: String,
    pub(super) bytes: Vec<u8>,
}

impl File {
    /// No file that gridcover reads is longer. The largest grid takes this much as UTF-16 with separators.
    pub const MOST_BYTES: u64 = 5 * crate::grid::MAX_CELLS as u64;

    /// A file with these contents.
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), bytes: bytes.into() }
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its name and its contents.
    pub fn into_parts(self) -> (String, Vec<u8>) {
        (self.name, self.bytes)
    }

    /// Whether it is a project, and so holds its own drawing.
    pub fn is_project(&self) -> bool {
        // A ROS map's YAML may be JSON too.
        let is_an_object = decode(&self.bytes[..self.bytes.len().min(256)]).trim_start().starts_with('{');
        is_an_object && decode(&self.bytes).contains("\"gridcover\"")
    }

    /// For a ROS map's YAML, the path of its image, from the YAML's own folder. The question needs that file too.
    pub fn ros_image(&self) -> Option<String> {
        if PlanFormat::of(&self.bytes) != PlanFormat::Ros || self.is_project() {
            return None;
        }
        RosMap::read(&self.bytes).ok().map(|map| map.image().to_owned())
    }
}

impl fmt::Debug for File {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("File").field("name", &self.name).finish_non_exhaustive()
    }
}

#[derive(Serialize, Deserialize)]
#[serde(untagged, deny_unknown_fields, expecting = "expected a file's name, with either its text or its base64")]
enum Written {
    Text { name: String, text: String },
    Binary { name: String, base64: String },
}

impl From<File> for Written {
    fn from(File { name, bytes }: File) -> Self {
        match String::from_utf8(bytes) {
            Ok(text) => Self::Text { name, text },
            Err(error) => Self::Binary { name, base64: STANDARD.encode(error.as_bytes()) },
        }
    }
}

impl TryFrom<Written> for File {
    type Error = String;

    fn try_from(written: Written) -> Result<Self, String> {
        match written {
            Written::Text { name, text } => Ok(Self::new(name, text)),
            Written::Binary { name, base64 } => match STANDARD.decode(base64) {
                Ok(bytes) => Ok(Self::new(name, bytes)),
                Err(error) => Err(format!("{name} is not valid base64: {error}")),
            },
        }
    }
}
