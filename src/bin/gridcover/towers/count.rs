use std::path::PathBuf;

use gridcover::draw::Scene;
use gridcover::format::read_towers;
use serde_json::json;

use crate::failure::Ended;
use crate::flags::Common;
use crate::report::{Status, counted};
use crate::session::{Answer, Session, Work};

/// Count the aimings that hit every clone and no tower; 1 means that the solution is unique
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridcover towers count examples/towers.txt")]
pub struct Count {
    /// Rows of '.' floor, '#' wall, 'n' clone and 'T' tower [default: standard input]
    map: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

impl Count {
    pub fn run(self) -> Ended {
        Session::conduct(&self.common, Work::Exact, |session| {
            let map = session.read(self.map.as_deref(), read_towers)?;
            let count = map.count(session.run())?.to_string();
            session.answer(Answer {
                status: Status::Solved,
                json: json!({ "count": count }),
                title: &counted(&count, "aiming"),
                scene: &|| Scene::of_towers(&map),
                plain_map: None,
                text: &|out| writeln!(out, "{count}"),
            })
        })
    }
}
