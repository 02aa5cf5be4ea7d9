//! Readers and writers. They take and give bytes; opening files is the caller's job.
//!
//! Text may be UTF-8, UTF-16 or in a legacy encoding such as CP949 or Windows-1252, with any line endings. A grid may have a size line, a title
//! above it, and separators between its cells. What is ambiguous is refused, never guessed.
//!
//! ```
//! let parsed = gridcover::format::read_board(b"Level one\r\n2 3\r\n..#\r\n#..\r\n")?;
//! assert_eq!(parsed.notes(), ["skipped line 1 as a title: 'Level one'"]);
//! assert_eq!(parsed.into_value().area(), 4);
//! # Ok::<(), gridcover::run::InputError>(())
//! ```

mod board;
mod burrtools;
mod camera_list;
#[cfg_attr(not(feature = "drawings"), path = "drawing/absent.rs")]
mod drawing;
pub(crate) mod export;
mod foreign;
mod grid_text;
mod grids;
mod honeycomb;
mod length;
mod models;
mod picture;
mod pieces;
mod plan;
mod price;
mod ros;
pub(crate) mod shards;
mod table;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
pub(crate) mod text;
mod zones;

pub(crate) use board::{Position, read_boards, read_labels, read_position, suggesting_a_reading};
pub use board::{read_board, read_board_on};
pub(crate) use burrtools::{is_burrtools, read_burrtools};
pub use camera_list::{read_cameras, read_sites, write_cameras};
pub(crate) use camera_list::{read_fixtures, read_list, write_fixtures};
pub use grids::{read_ray_map, read_towers};
pub use length::Length;
pub(crate) use length::read_height;
pub(crate) use models::read_models;
pub(crate) use picture::bytes_to_read_picture;
pub(crate) use pieces::takes_out;
pub use pieces::{read_piece_list, read_pieces_file};
pub(crate) use plan::scale::Scale;
pub use plan::{PlanFormat, PlanOptions, read_area, read_plan, write_plan, write_plan_png};
pub(crate) use plan::{read_backdrop, read_plan_within};
pub(crate) use price::read_money;
pub use ros::RosMap;
pub use text::{ascii, printable};
pub(crate) use zones::{read_density, read_zones};

/// What a reader made of its input, and what the user should hear about that.
#[derive(Clone, Debug, PartialEq)]
pub struct Parsed<T> {
    value: T,
    notes: Vec<String>,
    warnings: Vec<String>,
}

impl<T> Parsed<T> {
    fn new(value: T, notes: Vec<String>) -> Self {
        Self { value, notes, warnings: Vec::new() }
    }

    /// What was read.
    pub fn into_value(self) -> T {
        self.value
    }

    /// Lines that were skipped, and anything else that may surprise the user.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Signs that the input was not read as it was meant, which the user should always hear.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    pub(crate) fn try_map<U, E>(self, convert: impl FnOnce(T) -> Result<U, E>) -> Result<Parsed<U>, E> {
        Ok(Parsed { value: convert(self.value)?, notes: self.notes, warnings: self.warnings })
    }

    pub(crate) fn map<U>(self, convert: impl FnOnce(T) -> U) -> Parsed<U> {
        Parsed { value: convert(self.value), notes: self.notes, warnings: self.warnings }
    }
}

fn yes_or_no(word: &str) -> Option<bool> {
    match word.to_lowercase().as_str() {
        "yes" | "y" | "true" | "on" | "1" | "1.0" => Some(true),
        "no" | "n" | "false" | "off" | "0" | "0.0" => Some(false),
        _ => None,
    }
}
