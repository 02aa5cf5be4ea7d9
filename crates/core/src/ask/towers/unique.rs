use std::io::{self, Write};

use serde::Serialize;

use super::NoAiming;
use crate::ask::answer::write_object;
use crate::ask::asking::Asking;
use crate::ask::options::options;
use crate::ask::{Answer, File, FrontEnd, Picture, Question, Status, TextStyle};
use crate::draw::Scene;
use crate::format::read_towers;
use crate::run::{Error, Outcome, Run};
use crate::towers::{Aiming, Map};
use crate::words::counted;

options! {
    /// Tells whether exactly one aiming hits every clone and no tower, in linear time.
    #[serde(deny_unknown_fields)]
    pub struct Unique {
        /// For this map.
        fn new(map: File);
    }
}

impl Question for Unique {
    type Answer = Outcome<Uniqueness, NoAiming>;

    fn ask(self, run: &Run, front_end: &dyn FrontEnd) -> Result<Self::Answer, Error> {
        let asking = Asking::new(run, front_end);
        let map = asking.read(self.map, read_towers)?;
        Ok(match map.aim_twice(&asking.begin_solving())? {
            Outcome::Solved((aiming, other)) => Outcome::Solved(Uniqueness { map, aiming, other }),
            Outcome::Infeasible(conflict) => Outcome::Infeasible(NoAiming { map, conflict }),
        })
    }
}

/// An aiming, with another if there is one.
#[derive(Clone, Debug)]
pub struct Uniqueness {
    map: Map,
    aiming: Aiming,
    other: Option<Aiming>,
}

impl Uniqueness {
    /// One aiming.
    pub fn aiming(&self) -> &Aiming {
        &self.aiming
    }

    /// Another, unless the first is unique.
    pub fn other(&self) -> Option<&Aiming> {
        self.other.as_ref()
    }

    fn summary(&self) -> String {
        let Some(other) = &self.other else {
            return "Unique: no other aiming hits every clone and no tower.".to_owned();
        };
        let symbols = &self.aiming.symbols;
        let mut turned =
            symbols.find(|symbol| symbol.is_ascii_digit()).filter(|&cell| other.symbols[cell] != symbols[cell]);
        let first = turned.next().unwrap_or_default();
        let companions = match turned.count() {
            0 => String::new(),
            others => {
                format!(", if {} too", counted(others, "other tower") + if others == 1 { " turns" } else { " turn" })
            }
        };
        let [digit, other_digit] = [symbols[first], other.symbols[first]].map(char::from);
        format!("Not unique: the tower at {first} may be {other_digit} instead of {digit}{companions}.")
    }

    fn scene(&self) -> Scene {
        Scene::of_shots(&self.map, &self.aiming)
    }
}

impl Answer for Uniqueness {
    fn status(&self) -> Status {
        Status::Solved
    }

    fn headline(&self) -> Option<String> {
        Some(self.summary())
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        #[derive(Serialize)]
        struct Keys<'a> {
            unique: bool,
            map: Vec<&'a str>,
            other_map: Option<Vec<&'a str>>,
        }
        let other_map = self.other.as_ref().map(|other| other.rows().collect());
        write_object(
            out,
            self.status(),
            Keys { unique: self.other.is_none(), map: self.aiming.rows().collect(), other_map },
        )
    }

    fn write_text(&self, out: &mut dyn Write, style: TextStyle) -> io::Result<()> {
        if !style.quiet && !style.write_coloured(out, || self.scene())? {
            write!(out, "{}", self.aiming)?;
        }
        writeln!(out, "{}", self.summary())
    }

    fn picture(&self) -> Option<Picture> {
        Some(Picture::new(self.scene(), &self.summary()))
    }
}
