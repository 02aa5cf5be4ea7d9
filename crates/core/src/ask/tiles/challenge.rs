use std::io::{self, Write};

use serde::Serialize;

use super::echo::{describe_moves, name_each, parting_remark};
use super::find::write_map;
use super::keys::{WithParting, piece_list};
use super::model::millimetres;
use super::{NoTiling, Setting};
use crate::ask::answer::write_object;
use crate::ask::asking::Asking;
use crate::ask::options::options;
use crate::ask::{Answer, CellValues, FrontEnd, Picture, Question, Status, TextStyle};
use crate::draw::Scene;
use crate::format::Length;
use crate::run::{Error, Outcome, Proof, Run};
use crate::tiles::{Placement, Tiling, play};
use crate::words::counted;

options! {
    /// Picks pieces to lay so that one solution remains, none of them needless. The run's seed fixes them.
    #[serde(deny_unknown_fields)]
    pub struct Challenge {
        /// For this board and its pieces.
        fn new(#[serde(flatten)] setting: Setting);
        /// Let cells stay bare.
        gaps: bool => Switch,
        /// The width of a cell on the printed sheet, as in `20mm`. By default the sheet fits on one page of A4 or Letter.
        cell: Option<Length> => Length,
    }
}

impl Question for Challenge {
    type Answer = Outcome<Challenged, NoTiling>;

    fn ask(self, run: &Run, front_end: &dyn FrontEnd) -> Result<Self::Answer, Error> {
        let asking = Asking::new(run, front_end);
        let cell_millimetres = self.cell.map(millimetres).transpose()?.map(|width| width as f32);
        let puzzle = self.setting.unwrapped("a challenge")?.load_to_tile(self.gaps, &asking)?;
        Ok(match puzzle.challenge(&asking.begin_solving())? {
            Outcome::Solved(challenge) => Outcome::Solved(Challenged { challenge, cell_millimetres }),
            Outcome::Infeasible(obstacle) => Outcome::Infeasible(NoTiling { puzzle, obstacle }),
        })
    }
}

/// Clues with their one solution. Its text and its picture keep the solution back.
#[derive(Clone, Debug)]
pub struct Challenged {
    challenge: play::Challenge,
    cell_millimetres: Option<f32>,
}

impl Challenged {
    /// The pieces that are laid to begin with.
    pub fn clues(&self) -> &Tiling {
        &self.challenge.clues
    }

    /// The one solution, clues and all.
    pub fn solution(&self) -> &Tiling {
        &self.challenge.solution
    }

    /// Whether its turns and mirror images are solutions too.
    pub fn is_up_to_symmetry(&self) -> bool {
        self.challenge.is_up_to_symmetry
    }

    fn summary(&self) -> String {
        let clues = counted(self.challenge.clues.pieces().len(), "clue");
        format!(
            "Challenge: {clues}, and exactly one solution{}.{}",
            self.proviso(),
            parting_remark(self.challenge.parting)
        )
    }

    fn proviso(&self) -> &'static str {
        if self.challenge.is_up_to_symmetry { ", up to symmetry" } else { "" }
    }

    /// The pieces of the solution that are not clues. Both lists are in reading order.
    fn loose(&self) -> Vec<Placement<'_>> {
        let mut clues = self.challenge.clues.pieces().peekable();
        self.challenge.solution.pieces().filter(|piece| clues.next_if_eq(piece).is_none()).collect()
    }
}

impl Answer for Challenged {
    fn status(&self) -> Status {
        Status::Solved
    }

    fn headline(&self) -> Option<String> {
        Some(self.summary())
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        #[derive(Serialize)]
        struct Keys<T> {
            clues: T,
            pieces: T,
            up_to_symmetry: bool,
            proof: &'static str,
        }
        let keys = Keys {
            clues: piece_list(&self.challenge.clues),
            pieces: piece_list(&self.challenge.solution),
            up_to_symmetry: self.challenge.is_up_to_symmetry,
            proof: Proof::Search.name(),
        };
        write_object(out, self.status(), WithParting::new(keys, self.challenge.parting))
    }

    fn write_text(&self, out: &mut dyn Write, style: TextStyle) -> io::Result<()> {
        let clues = &self.challenge.clues;
        write_map(clues, || Scene::of_tiling(clues), out, style)?;
        let loose = self.loose();
        let task = if loose.is_empty() { String::new() } else { format!(" Add {}.", name_each(loose.into_iter())) };
        writeln!(out, "{}{task}", self.summary())
    }

    fn picture(&self) -> Option<Picture> {
        let clues = &self.challenge.clues;
        let loose = self.loose();
        let moves = describe_moves(&clues.instance.pieces);
        let pieces = counted(loose.len(), "loose piece");
        let title = format!("Add the {pieces}, {moves}. There is exactly one way{}.", self.proviso());
        Some(Picture::new(Scene::of_challenge(clues, &loose, self.cell_millimetres), &title))
    }

    fn cell_values(&self) -> Option<CellValues> {
        Some(CellValues::of_tiling(&self.challenge.solution))
    }
}
