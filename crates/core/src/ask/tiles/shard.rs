//! One share of a count's work.

use std::io::{self, Write};

use serde_json::{Value, json};

use crate::ask::answer::write_object;
use crate::ask::{Answer, File, Status, TextStyle};
use crate::draw::Scene;
use crate::format::shards::{MOST_SHARDS, Record};
use crate::run::{Error, InputError, Run};
use crate::text::quoted;
use crate::tiles::count::shard::Shard;
use crate::tiles::lattice::Equivalence;
use crate::tiles::{Counting, Puzzle};

const VERSION: &str = env!("CARGO_PKG_VERSION");

pub(super) fn read_shard(text: &str) -> Result<Shard, InputError> {
    let numbers = |(number, shards): (&str, &str)| Some([number.trim().parse().ok()?, shards.trim().parse().ok()?]);
    match text.split_once('/').and_then(numbers) {
        Some([number, shards]) if (1..=shards).contains(&number) && shards <= MOST_SHARDS => {
            Ok(Shard { index: number - 1, shards })
        }
        _ => Err(InputError::new(
            format!("{} is not a shard", quoted(text)),
            format!("write I/N, with I from 1 to N, and N at most {MOST_SHARDS}"),
        )),
    }
}

/// What one shard of a count found. Its text is its JSON, which [`Combine`](super::Combine) reads.
#[derive(Clone, Debug)]
pub struct ShardRecord(Record);

impl ShardRecord {
    /// Which shard it is, counted from 1.
    pub fn shard(&self) -> usize {
        self.0.shard.index + 1
    }

    /// How many shards the count has.
    pub fn shards(&self) -> usize {
        self.0.shard.shards
    }

    pub(super) fn of(puzzle: &Puzzle, counting: Counting, shard: Shard, run: &Run) -> Result<Self, Error> {
        let share = puzzle.count_shard(counting.equivalence, shard, run)?;
        Ok(Self(Record {
            shard,
            version: VERSION.to_owned(),
            question: question(puzzle, counting.equivalence),
            modulus: counting.modulus,
            share,
        }))
    }

    pub(super) fn heading(puzzle: &Puzzle, counting: Counting) -> String {
        let modulus = counting.modulus.map(|modulus| modulus.to_string());
        json!({ "version": VERSION, "question": question(puzzle, counting.equivalence), "mod": modulus }).to_string()
    }
}

/// For [`Combine`](super::Combine), or to be saved.
impl From<&ShardRecord> for File {
    fn from(record: &ShardRecord) -> Self {
        Self::new(format!("shard {}", record.shard()), record.to_json())
    }
}

/// It is the same however the board and the pieces were given.
fn question(puzzle: &Puzzle, equivalence: Equivalence) -> Value {
    let pieces = puzzle.pieces();
    json!({
        "board": Scene::of_puzzle(puzzle, None).one_line(),
        "lattice": pieces.lattice(),
        "wrap": puzzle.residual.board.space.wrap,
        "pieces": Vec::from_iter(pieces.iter().map(|piece| format!("{}:{}", piece.shape.drawing(), piece.copies()))),
        "moves": pieces.moves(),
        "gaps": puzzle.residual.gaps,
        "up_to_symmetry": equivalence == Equivalence::TurnsAndMirrorings,
        "up_to_rotation": equivalence == Equivalence::Turns,
    })
}

impl Answer for ShardRecord {
    fn status(&self) -> Status {
        Status::Solved
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        write_object(out, self.status(), &self.0)
    }

    fn write_text(&self, out: &mut dyn Write, _: TextStyle) -> io::Result<()> {
        self.write_json(out)
    }
}
