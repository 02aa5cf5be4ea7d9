//! `gridcover towers`.

use std::path::PathBuf;

use gridcover_core::ask::towers;

use crate::failure::Ended;
use crate::flags::Common;
use crate::options::Options;
use crate::session::Session;

#[derive(clap::Subcommand)]
pub enum Command {
    Aim(Aim),
    Count(Count),
    Unique(Unique),
}

impl Command {
    pub fn run(self) -> Ended {
        match self {
            Self::Aim(aim) => Session::conduct(&aim.common, |session| {
                let map = session.open(aim.map.as_deref())?;
                let question = aim.options.applied_to(towers::Aim::new(map), session)?;
                session.answer_or_export(question, aim.export.as_deref())
            }),
            Self::Count(count) => Session::conduct(&count.common, |session| {
                let map = session.open(count.map.as_deref())?;
                session.answer(towers::Count::new(map))
            }),
            Self::Unique(unique) => Session::conduct(&unique.common, |session| {
                let map = session.open(unique.map.as_deref())?;
                session.answer(towers::Unique::new(map))
            }),
        }
    }
}

/// Find an aiming that hits every clone and no tower, or tell why there is none
///
/// The answer is the map with each tower's digit: 1 fires left and down, 2 down and right, 3 right and up, 4 up and left.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridcover towers aim examples/towers.txt --image towers.svg")]
pub struct Aim {
    /// Rows of '.' floor, '#' wall, 'n' clone and 'T' tower [default: standard input]
    map: Option<PathBuf>,
    #[command(flatten)]
    options: Options<towers::Aim>,
    /// Write the question for another solver, and solve nothing: FILE.cnf, or with --most FILE.mps
    #[arg(long, value_name = "FILE", conflicts_with_all = ["image"])]
    export: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

/// Count the aimings that hit every clone and no tower
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridcover towers count examples/towers.txt")]
pub struct Count {
    /// Rows of '.' floor, '#' wall, 'n' clone and 'T' tower [default: standard input]
    map: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

/// Tell whether the solution is unique, and if not, which tower may turn
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridcover towers unique examples/towers.txt")]
pub struct Unique {
    /// Rows of '.' floor, '#' wall, 'n' clone and 'T' tower [default: standard input]
    map: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}
