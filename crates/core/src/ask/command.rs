//! Any question by its command's name, for a front end that is told which to ask.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::options::{Declaration, Declared};
use super::tiles::{Counted, Disassembled, Each, NoTiling, Sequence, Stream};
use super::{Answer, Export, ExportFormat, FrontEnd, Question, cameras, tiles, towers};
use crate::run::{Error, Outcome, Run};

/// What a [`Command`] gives.
pub enum Reply {
    /// One answer.
    One(Box<dyn Answer + Send + Sync>),
    /// Tilings, as they are asked for.
    Stream(Stream),
    /// An answer for each board of a range.
    Sequence(Sequence),
}

fn one(answer: impl Answer + Send + Sync + 'static) -> Reply {
    Reply::One(Box::new(answer))
}

fn counts(counted: Counted) -> Reply {
    match counted {
        Counted::One(tally) => one(tally),
        Counted::Shard(record) => one(record),
        Counted::Sequence(sequence) => Reply::Sequence(sequence),
    }
}

fn disassemblies(disassembled: Disassembled) -> Reply {
    match disassembled {
        Disassembled::Whole(taken_apart) => one(taken_apart),
        Disassembled::Shard(record) => one(record),
    }
}

fn tilings(outcome: Outcome<Stream, NoTiling>) -> Reply {
    match outcome {
        Outcome::Solved(stream) => Reply::Stream(stream),
        Outcome::Infeasible(reason) => one(reason),
    }
}

/// Takes each command's name, its variant and question, and the function that turns its answer into a reply.
macro_rules! commands {
    ($($name:literal $variant:ident($question:ty) => $reply:ident,)*) => {
        /// Any question about towers, cameras or tiles. It is serialised under the name of its command.
        ///
        /// ```
        /// # use gridcover_core as gridcover;
        /// use gridcover::ask::{Command, Question, Reply};
        ///
        /// let command: Command = serde_json::from_str(r#"{"tiles count": {"rect": "2x3"}}"#).unwrap();
        /// let Reply::One(answer) = command.ask(&Default::default(), &())? else { panic!("there is one board") };
        /// assert!(answer.to_json().contains(r#""count":"2""#));
        /// # Ok::<(), gridcover::run::Error>(())
        /// ```
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[non_exhaustive]
        #[allow(clippy::large_enum_variant, reason = "there is one for each question")]
        pub enum Command {
            $(
                #[doc = concat!("`", $name, "`.")]
                #[serde(rename = $name)]
                $variant($question),
            )*
        }

        impl Command {
            /// Each command's name, with its options.
            #[doc(hidden)]
            pub fn declarations() -> Vec<(&'static str, Vec<Declaration>)> {
                vec![$(($name, <$question>::declarations()),)*]
            }
        }

        impl Question for Command {
            type Answer = Reply;

            fn ask(self, run: &Run, front_end: &dyn FrontEnd) -> Result<Reply, Error> {
                match self {
                    Self::TilesFind(find) if find.has_range() => Each(find).ask(run, front_end).map(Reply::Sequence),
                    Self::TilesPack(pack) if pack.has_range() => Each(pack).ask(run, front_end).map(Reply::Sequence),
                    $(Self::$variant(question) => question.ask(run, front_end).map($reply),)*
                }
            }

            fn usual_time_limit(&self) -> Option<Duration> {
                match self {
                    $(Self::$variant(question) => question.usual_time_limit(),)*
                }
            }

            fn export_formats(&self) -> &'static [ExportFormat] {
                match self {
                    $(Self::$variant(question) => question.export_formats(),)*
                }
            }

            fn export(self, format: ExportFormat, run: &Run, front_end: &dyn FrontEnd) -> Result<Export, Error> {
                match self {
                    $(Self::$variant(question) => question.export(format, run, front_end),)*
                }
            }
        }
    };
}

commands! {
    "towers aim" TowersAim(towers::Aim) => one,
    "towers count" TowersCount(towers::Count) => one,
    "towers unique" TowersUnique(towers::Unique) => one,
    "cameras aim" CamerasAim(cameras::Aim) => one,
    "cameras show" CamerasShow(cameras::Show) => one,
    "cameras place" CamerasPlace(cameras::Place) => one,
    "tiles count" TilesCount(tiles::Count) => counts,
    "tiles find" TilesFind(tiles::Find) => one,
    "tiles list" TilesList(tiles::List) => tilings,
    "tiles sample" TilesSample(tiles::Sample) => tilings,
    "tiles pack" TilesPack(tiles::Pack) => one,
    "tiles hint" TilesHint(tiles::Hint) => one,
    "tiles challenge" TilesChallenge(tiles::Challenge) => one,
    "tiles disassemble" TilesDisassemble(tiles::Disassemble) => disassemblies,
    "tiles recurrence" TilesRecurrence(tiles::Recurrence) => one,
    "tiles combine" TilesCombine(tiles::Combine) => one,
    "tiles pieces" TilesPieces(tiles::Pieces) => one,
}
