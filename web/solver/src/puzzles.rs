//! Questions about towers and tiles.

use std::cell::RefCell;
use std::time::Duration;

use gridcover::ask::tiles::{self, Counted, Disassembled, NoTiling, Stream, page as helps};
use gridcover::ask::{Answer, Question, towers};
use gridcover::grid::Cell;
use gridcover::run::{Error, Outcome, Run};
use gridcover::tiles::Lattice;
use serde::Deserialize;
use serde_json::Value;

use crate::forms::{Form, forms_of};
use crate::host::{Page, watched};

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Request {
    /// A stream gives its first tiling. A hint never lifts a piece that holds one of the `clues`.
    Ask {
        question: Box<Command>,
        seed: Option<u64>,
        seconds: Option<u64>,
        clues: Option<Vec<Cell>>,
        forms: Vec<Form>,
    },
    /// The next tiling of the latest stream, or null.
    Next {
        forms: Vec<Form>,
    },
    Board {
        setting: Box<tiles::Setting>,
    },
    Solids {
        lattice: Lattice,
        pieces: Vec<Vec<[u16; 3]>>,
    },
}

#[derive(Deserialize)]
pub enum Command {
    #[serde(rename = "towers aim")]
    Aim(towers::Aim),
    #[serde(rename = "towers unique")]
    Unique(towers::Unique),
    #[serde(rename = "tiles count")]
    Count(tiles::Count),
    #[serde(rename = "tiles find")]
    Find(tiles::Find),
    #[serde(rename = "tiles list")]
    List(tiles::List),
    #[serde(rename = "tiles sample")]
    Sample(tiles::Sample),
    #[serde(rename = "tiles pack")]
    Pack(tiles::Pack),
    #[serde(rename = "tiles hint")]
    Hint(tiles::Hint),
    #[serde(rename = "tiles challenge")]
    Challenge(tiles::Challenge),
    #[serde(rename = "tiles disassemble")]
    Disassemble(tiles::Disassemble),
    #[serde(rename = "tiles pieces")]
    Pieces(tiles::Pieces),
}

thread_local! {
    static STREAM: RefCell<Option<Stream>> = const { RefCell::new(None) };
}

impl Request {
    pub fn serve(self, run: &Run, page: &Page) -> Result<Value, Error> {
        match self {
            Self::Ask { question, seed, seconds, clues, forms } => {
                STREAM.set(None);
                let run = &run.clone().seed(seed.unwrap_or_default());
                Asking { forms: &forms, time_limit: seconds.map(Duration::from_secs), run, page }
                    .serve(*question, &clues.unwrap_or_default())
            }
            Self::Next { forms } => next_tiling(&forms, run),
            Self::Board { setting } => helps::board(*setting, run, page),
            Self::Solids { lattice, pieces } => Ok(helps::solids(lattice, &pieces)),
        }
    }
}

struct Asking<'a> {
    forms: &'a [Form],
    time_limit: Option<Duration>,
    run: &'a Run,
    page: &'a Page,
}

impl Asking<'_> {
    fn serve(&self, command: Command, clues: &[Cell]) -> Result<Value, Error> {
        let in_parts = || Err(Error::Fault("the page asks for no sequence and no shard".to_owned()));
        match command {
            Command::Aim(aim) => self.give(&self.ask(aim)?),
            Command::Unique(unique) => self.give(&self.ask(unique)?),
            Command::Find(find) => self.give(&self.ask(find)?),
            Command::Pack(pack) => self.give(&self.ask(pack)?),
            Command::Challenge(challenge) => self.give(&self.ask(challenge)?),
            Command::List(list) => self.begin_stream(self.ask(list)?),
            Command::Sample(sample) => self.begin_stream(self.ask(sample)?),
            Command::Count(count) => match self.ask(count)? {
                Counted::One(tally) => self.give(&tally),
                _ => in_parts(),
            },
            Command::Hint(hint) => {
                let solving = watched(self.run, hint.usual_time_limit());
                self.give(&hint.ask_with_clues(clues, &solving, self.page)?)
            }
            Command::Disassemble(disassemble) => {
                let Disassembled::Whole(taken_apart) = self.ask(disassemble)? else { return in_parts() };
                let mut keys = self.give(&taken_apart)?;
                keys["disassembly"] = helps::moves(&taken_apart);
                Ok(keys)
            }
            Command::Pieces(pieces) => {
                let set = self.ask(pieces)?;
                let mut keys = self.give(&set)?;
                keys["poses"] = helps::poses(&set);
                Ok(keys)
            }
        }
    }

    fn ask<Q: Question>(&self, question: Q) -> Result<Q::Answer, Error> {
        let solving = watched(self.run, self.time_limit.or(question.usual_time_limit()));
        question.ask(&solving, self.page)
    }

    fn give(&self, answer: &dyn Answer) -> Result<Value, Error> {
        forms_of(answer, self.forms, self.run)
    }

    fn begin_stream(&self, tilings: Outcome<Stream, NoTiling>) -> Result<Value, Error> {
        match tilings {
            Outcome::Solved(stream) => {
                STREAM.set(Some(stream));
                next_tiling(self.forms, self.run)
            }
            Outcome::Infeasible(reason) => self.give(&reason),
        }
    }
}

fn next_tiling(forms: &[Form], run: &Run) -> Result<Value, Error> {
    // A stream that is gone must never pass for one that is complete.
    let next = STREAM.with_borrow_mut(|stream| stream.as_mut().map(Stream::next));
    let tiling = next.ok_or_else(|| Error::Fault("the list of tilings is lost".to_owned()))?.transpose()?;
    tiling.map_or(Ok(Value::Null), |tiling| forms_of(&tiling, forms, run))
}
