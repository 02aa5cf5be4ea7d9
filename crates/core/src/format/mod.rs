//! Readers and writers. They take and give bytes; opening files is the caller's job.
//!
//! Text may be UTF-8, UTF-16 or in a legacy encoding such as CP949 or Windows-1252, with any line endings. A grid may have a size line, a title
//! above it, and separators between its cells. What is ambiguous is refused, never guessed.
//!
//! ```
//! # use gridcover_core as gridcover;
//! let parsed = gridcover::format::read_board(b"Level one\r\n2 3\r\n..#\r\n#..\r\n")?;
//! assert_eq!(parsed.notes(), ["skipped line 1 as a title: 'Level one'"]);
//! assert_eq!(parsed.into_value().area(), 4);
//! # Ok::<(), gridcover::run::InputError>(())
//! ```

mod board;
mod burrtools;
mod camera_list;
mod datasheet;
mod drawing;
pub(crate) mod export;
mod extras;
mod grid_text;
mod grids;
mod honeycomb;
mod length;
mod models;
pub(crate) mod piece_model;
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
mod zones;

pub use gridcover_base::Parsed;
use gridcover_base::{foreign, text};
use gridcover_drawing::picture;

pub(crate) use board::{Position, read_boards, read_labels, read_position, suggesting_a_reading};
pub use board::{read_board, read_board_on};
pub(crate) use burrtools::{is_burrtools, read_burrtools};
pub(crate) use camera_list::{CameraList, Listed, read_sites_with_heights, write_fixtures};
pub use camera_list::{read_cameras, read_sites, write_cameras};
pub(crate) use drawing::read_crop;
pub(crate) use extras::read_extras;
pub use grids::{read_ray_map, read_towers};
pub use length::Length;
pub(crate) use length::{read_height, read_position_in_metres, read_tilts};
pub(crate) use models::read_models;
pub(crate) use picture::bytes_to_read_picture;
pub use pieces::{read_piece_list, read_pieces_file};
pub(crate) use pieces::{read_piece_list_in, read_pieces_file_in, takes_out};
pub(crate) use plan::scale::Scale;
pub use plan::{PlanFormat, PlanOptions, read_area, read_plan, write_plan, write_plan_png};
pub(crate) use plan::{read_backdrop, read_plan_within};
pub(crate) use price::read_money;
pub use ros::RosMap;
pub(crate) use table::protected;
pub use text::{ascii, printable};
pub(crate) use zones::{Outline, read_density, read_zone_rows, read_zones};

fn yes_or_no(word: &str) -> Option<bool> {
    match word.to_lowercase().as_str() {
        "yes" | "y" | "true" | "on" | "1" | "1.0" => Some(true),
        "no" | "n" | "false" | "off" | "0" | "0.0" => Some(false),
        _ => None,
    }
}
