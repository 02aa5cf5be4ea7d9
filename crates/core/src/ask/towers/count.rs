use std::io::{self, Write};

use crate::ask::answer::write_object;
use crate::ask::asking::Asking;
use crate::ask::options::options;
use crate::ask::{Answer, File, FrontEnd, Picture, Question, Status, TextStyle};
use crate::draw::Scene;
use crate::format::read_towers;
use crate::run::{Error, Run};
use crate::towers::Map;
use crate::words::counted;

options! {
    /// Counts the aimings that hit every clone and no tower.
    #[serde(deny_unknown_fields)]
    pub struct Count {
        /// For this map.
        fn new(map: File);
    }
}

impl Question for Count {
    type Answer = Counted;

    fn ask(self, run: &Run, front_end: &dyn FrontEnd) -> Result<Self::Answer, Error> {
        let asking = Asking::new(run, front_end);
        let map = asking.read(self.map, read_towers)?;
        let count = map.count(&asking.begin_solving())?;
        Ok(Counted { map, count })
    }
}

/// A map with the number of its aimings.
#[derive(Clone, Debug)]
pub struct Counted {
    map: Map,
    count: crate::Count,
}

impl Counted {
    /// The number of aimings.
    pub fn count(&self) -> &crate::Count {
        &self.count
    }
}

impl Answer for Counted {
    fn status(&self) -> Status {
        Status::Solved
    }

    fn headline(&self) -> Option<String> {
        Some(counted(&self.count, "aiming"))
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        write_object(out, self.status(), serde_json::json!({ "count": self.count.to_string() }))
    }

    fn write_text(&self, out: &mut dyn Write, _: TextStyle) -> io::Result<()> {
        writeln!(out, "{}", self.count)
    }

    fn picture(&self) -> Option<Picture> {
        Some(Picture::new(Scene::of_towers(&self.map), &self.headline()?))
    }
}
