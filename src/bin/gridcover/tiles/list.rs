use std::num::NonZeroU64;
use std::path::PathBuf;

use gridcover::format::export::tiling_cover;

use super::setting::Setting;
use super::stream::stream;
use crate::export::export;
use crate::failure::Ended;
use crate::flags::Common;
use crate::session::{Session, Work};

/// Print every tiling, one a line, as it is found
///
/// In text, rows are joined by '/', and touching cells with the same letter are one piece. --image draws a contact sheet of the first ones.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridcover tiles list --rect 3x20 --pieces pentominoes:1 --up-to-symmetry")]
pub struct List {
    #[command(flatten)]
    setting: Setting,
    /// Stop after this many tilings
    #[arg(long, value_name = "N")]
    limit: Option<NonZeroU64>,
    /// List one of any tilings that are turns or mirror images of each other
    #[arg(long)]
    up_to_symmetry: bool,
    /// Let cells stay bare
    #[arg(long)]
    gaps: bool,
    /// Write the question as FILE.dlx for another solver, and solve nothing
    #[arg(long, value_name = "FILE", conflicts_with_all = ["image", "limit", "up_to_symmetry"])]
    export: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

impl List {
    pub fn run(self) -> Ended {
        Session::conduct(&self.common, Work::Exact, |session| {
            let puzzle = self.setting.load_to_tile(session, self.gaps)?;
            if let Some(path) = &self.export {
                return export(session, path, &[("dlx", &|run| tiling_cover(&puzzle, run))]);
            }
            stream(session, &puzzle, self.limit.map_or(u64::MAX, NonZeroU64::get), |sink| {
                if self.up_to_symmetry {
                    puzzle.list_up_to_symmetry(session.run(), sink)
                } else {
                    puzzle.list(session.run(), sink)
                }
            })
        })
    }
}
