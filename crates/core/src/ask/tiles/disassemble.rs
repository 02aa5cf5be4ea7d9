use std::io::{self, Write};

use serde::Serialize;

use super::echo::write_echo;
use super::instructions::{instructions, level_in_words, solution_keys, steps};
use super::model::read_sizes;
use super::shard::read_shard;
use super::{PieceModel, Setting, ShardRecord};
use crate::ask::answer::write_object;
use crate::ask::asking::{Asking, in_setting};
use crate::ask::options::options;
use crate::ask::{Answer, CellValues, FrontEnd, Picture, Question, Status, TextStyle};
use crate::draw::Scene;
use crate::format::Length;
use crate::format::piece_model::Sizes;
use crate::run::{Error, Proof, Run};
use crate::text::printable;
use crate::tiles::disassembly::Survey;
use crate::tiles::{Disassembly, Obstacle, Puzzle};

options! {
    /// Counts the assemblies of a puzzle of cubes that come apart by straight slides, and gives the moves of the hardest.
    #[serde(deny_unknown_fields)]
    pub struct Disassemble {
        /// For this solid and its pieces.
        fn new(#[serde(flatten)] setting: Setting);
        /// Let cells stay bare.
        gaps: bool => Switch,
        /// Do one share of the work, such as `3/8`, and give a record of it for `tiles combine`.
        shard: Option<String> => Text("I/N"),
        /// The width of a cell in a model to print or to cut. The default is `10mm`.
        cell: Option<Length> => Length in "Model",
        /// The play between two pieces of that model. The default is `0.2mm`.
        clearance: Option<Length> => Length in "Model",
    }
}

impl Disassemble {
    /// As [`Count::record_heading`](super::Count::record_heading).
    pub fn record_heading(self, run: &Run, front_end: &dyn FrontEnd) -> Result<String, Error> {
        Ok(ShardRecord::heading_of_disassembly(&self.load(&Asking::new(run, front_end))?))
    }

    fn load(self, asking: &Asking) -> Result<Puzzle, Error> {
        let puzzle = self.setting.unwrapped("taking apart")?.load_to_tile(self.gaps, asking)?;
        puzzle.whole().require_slidable()?;
        Ok(puzzle)
    }
}

impl Question for Disassemble {
    type Answer = Disassembled;

    fn ask(self, run: &Run, front_end: &dyn FrontEnd) -> Result<Self::Answer, Error> {
        let asking = Asking::new(run, front_end);
        let sizes = read_sizes(self.cell, self.clearance)?;
        let shard = self.shard.as_deref().map(read_shard).transpose().map_err(in_setting("shard"))?;
        let puzzle = self.load(&asking)?;
        let survey = puzzle.disassemble(shard, &asking.begin_solving())?;
        Ok(match shard {
            Some(shard) => Disassembled::Shard(ShardRecord::of_disassembly(&puzzle, shard, &survey)),
            None => Disassembled::Whole(TakenApart { puzzle, survey, sizes }),
        })
    }
}

/// What a [`Disassemble`] gives.
#[derive(Debug)]
#[allow(clippy::large_enum_variant, reason = "there is one for each question")]
pub enum Disassembled {
    /// The answer for every assembly.
    Whole(TakenApart),
    /// One share of the work.
    Shard(ShardRecord),
}

/// How many assemblies a puzzle has, and how many of them come apart, both up to symmetry.
#[derive(Clone, Debug)]
pub struct TakenApart {
    puzzle: Puzzle,
    survey: Survey,
    sizes: Sizes,
}

impl TakenApart {
    /// The ways that the pieces fill the solid.
    pub fn assemblies(&self) -> u128 {
        self.survey.assemblies
    }

    /// Those that come wholly apart.
    pub fn solutions(&self) -> u128 {
        self.survey.solutions
    }

    /// The solution of the highest level, if there is any.
    pub fn hardest(&self) -> Option<&Disassembly> {
        self.survey.hardest.as_ref()
    }

    fn findings(&self) -> Findings<'_> {
        Findings {
            assemblies: self.assemblies(),
            solutions: self.solutions(),
            level: self.hardest().map(Disassembly::level),
            obstacle: self.survey.obstacle.as_ref(),
        }
    }
}

/// What a whole search, or all of its shards together, come to.
pub(super) struct Findings<'a> {
    pub assemblies: u128,
    pub solutions: u128,
    pub level: Option<&'a [usize]>,
    pub obstacle: Option<&'a Obstacle>,
}

impl Findings<'_> {
    pub fn status(&self) -> Status {
        if self.solutions > 0 { Status::Solved } else { Status::Infeasible }
    }

    pub fn summary(&self) -> String {
        let Self { assemblies, solutions, .. } = *self;
        match (self.level.map(level_in_words), assemblies, solutions) {
            (Some(level), 1, _) => format!("The one assembly comes apart, at level {level}."),
            (Some(level), _, 1) => format!("Of {assemblies} assemblies, 1 comes apart, at level {level}."),
            (Some(level), _, _) => {
                format!("Of {assemblies} assemblies, {solutions} come apart. The highest level is {level}.")
            }
            (None, 0, _) => {
                let reason = self.obstacle.map_or("An exhaustive search finds none.".to_owned(), Obstacle::to_string);
                format!("No assembly. {}", printable(&reason))
            }
            (None, 1, _) => "The one assembly does not come apart by straight slides.".to_owned(),
            (None, _, _) => format!("None of the {assemblies} assemblies comes apart by straight slides."),
        }
    }

    /// `solution` has the keys of the hardest.
    pub fn write_json(&self, solution: Option<impl Serialize>, out: &mut dyn Write) -> io::Result<()> {
        #[derive(Serialize)]
        struct Keys<T> {
            assemblies: String,
            solutions: String,
            #[serde(skip_serializing_if = "Option::is_none")]
            reason: Option<String>,
            #[serde(skip_serializing_if = "Option::is_none")]
            proof: Option<&'static str>,
            #[serde(flatten)]
            solution: Option<T>,
        }
        let has_none = self.solutions == 0;
        let keys = Keys {
            assemblies: self.assemblies.to_string(),
            solutions: self.solutions.to_string(),
            reason: has_none.then(|| self.summary()),
            proof: has_none.then(|| self.obstacle.map_or(Proof::Search, Obstacle::proof).name()),
            solution,
        };
        write_object(out, self.status(), keys)
    }
}

impl Answer for TakenApart {
    fn status(&self) -> Status {
        self.findings().status()
    }

    fn headline(&self) -> Option<String> {
        Some(self.findings().summary())
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        self.findings().write_json(self.hardest().map(solution_keys), out)
    }

    fn write_text(&self, out: &mut dyn Write, style: TextStyle) -> io::Result<()> {
        if let Some(hardest) = self.hardest()
            && !style.write_coloured(out, || Scene::of_lettered(hardest.tiling()))?
        {
            write!(out, "{}", Scene::of_lettered(hardest.tiling()).plain())?;
        }
        write_echo(&self.puzzle, out, style)?;
        for line in self.hardest().into_iter().flat_map(instructions) {
            writeln!(out, "{line}")?;
        }
        writeln!(out, "{}", self.findings().summary())
    }

    fn picture(&self) -> Option<Picture> {
        let scene = self.hardest().map_or_else(|| Scene::of_puzzle(&self.puzzle, self.survey.obstacle.as_ref()), steps);
        Some(Picture::new(scene, &self.findings().summary()))
    }

    fn cell_values(&self) -> Option<CellValues> {
        self.hardest().map(|hardest| CellValues::of_tiling(hardest.tiling()))
    }

    fn piece_model(&self) -> Option<PieceModel<'_>> {
        self.hardest().map(|hardest| PieceModel::of_tiling(hardest.tiling(), self.sizes))
    }
}
