//! One share of the work of a count, or of taking a puzzle apart.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::instructions::{instructions, solution_keys};
use super::range::TermKeys;
use crate::ask::answer::write_object;
use crate::ask::{Answer, File, Status, TextStyle};
use crate::draw::Scene;
use crate::format::shards::{DisassemblyShare, Hardest, MOST_SHARDS, Record, Work};
use crate::run::{Error, InputError, Run};
use crate::text::quoted;
use crate::tiles::count::shard::Shard;
use crate::tiles::disassembly::Survey;
use crate::tiles::lattice::Equivalence;
use crate::tiles::{Counting, Piece, Puzzle};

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

/// What one shard found. Its text is its JSON, which [`Combine`](super::Combine) reads.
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

    pub(super) fn of(
        puzzle: &Puzzle,
        term: Option<TermKeys>,
        counting: Counting,
        shard: Shard,
        run: &Run,
    ) -> Result<Self, Error> {
        let share = puzzle.count_shard(counting.equivalence, shard, run)?;
        Ok(Self(Record {
            shard,
            version: VERSION.to_owned(),
            question: question_of_count(puzzle, term, counting),
            modulus: counting.modulus,
            share: Work::Count(share),
        }))
    }

    pub(super) fn of_disassembly(puzzle: &Puzzle, shard: Shard, survey: &Survey) -> Self {
        let hardest = survey.hardest.as_ref().map(|hardest| {
            let map = Scene::of_lettered(hardest.tiling()).plain();
            let text = map.lines().map(str::to_owned).chain(instructions(hardest)).collect();
            Hardest { level: hardest.level().to_vec(), keys: json!(solution_keys(hardest)), text }
        });
        let Survey { assemblies, solutions, subtrees, .. } = *survey;
        Self(Record {
            shard,
            version: VERSION.to_owned(),
            question: question_of_disassembly(puzzle),
            modulus: None,
            share: Work::Disassembly(DisassemblyShare { subtrees, assemblies, solutions, hardest }),
        })
    }

    pub(super) fn heading_of_disassembly(puzzle: &Puzzle) -> String {
        json!({ "version": VERSION, "question": question_of_disassembly(puzzle), "mod": null }).to_string()
    }

    pub(super) fn heading(puzzle: &Puzzle, term: Option<TermKeys>, counting: Counting) -> String {
        let modulus = counting.modulus.map(|modulus| modulus.to_string());
        json!({ "version": VERSION, "question": question_of_count(puzzle, term, counting), "mod": modulus }).to_string()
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
    let mut question = json!({
        "board": Scene::of_puzzle(puzzle, None).one_line(),
        "lattice": pieces.lattice(),
        "wrap": puzzle.residual.board.space.wrap,
        "pieces": Vec::from_iter(pieces.iter().map(|piece| format!("{}:{}", piece.shape.drawing(), piece.copies()))),
        "moves": pieces.moves(),
        "gaps": puzzle.residual.gaps,
        "up_to_symmetry": equivalence == Equivalence::TurnsAndMirrorings,
        "up_to_rotation": equivalence == Equivalence::Turns,
    });
    // These keys are left out where they say nothing, so that stored records still match their question.
    if puzzle.board().colours.is_some() || pieces.iter().any(Piece::is_coloured) {
        question["colours"] = json!({
            "board": puzzle.board().colours.as_ref().map(|colours| (colours.of_cells.values(), &colours.pairs)),
            "pieces": Vec::from_iter(pieces.iter().map(|piece| &piece.shape.colours)),
        });
    }
    if let Some(most) = puzzle.residual.most_holes() {
        question["holes"] = json!(most);
    }
    question
}

fn question_of_count(puzzle: &Puzzle, term: Option<TermKeys>, counting: Counting) -> Value {
    let mut question = question(puzzle, counting.equivalence);
    if let Some(family) = puzzle.pieces().unlisted {
        question["pieces"] = json!([family.name()]);
    }
    if let Some(term) = term {
        question["term"] = json!(term);
    }
    question
}

fn question_of_disassembly(puzzle: &Puzzle) -> Value {
    let groups_of = |piece: &Piece| Vec::from_iter(piece.groups.iter().map(|own| [own.group, own.copies]));
    let mut question = question(puzzle, Equivalence::TurnsAndMirrorings);
    question["groups"] = json!(Vec::from_iter(puzzle.pieces().iter().map(groups_of)));
    question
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
