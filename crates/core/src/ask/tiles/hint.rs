use std::io::{self, Write};
use std::time::Duration;

use serde::Serialize;

use super::echo::parting_remark;
use super::find::write_map;
use super::keys::{PieceKeys, WithParting, piece_list};
use super::no_tiling::Keys as ReasonKeys;
use super::{NoTiling, Setting};
use crate::ask::answer::write_object;
use crate::ask::asking::Asking;
use crate::ask::options::options;
use crate::ask::{Answer, FrontEnd, OPTIMISING_TIME, Picture, Question, Status, TextStyle};
use crate::draw::{Scene, own_letters};
use crate::grid::Cell;
use crate::run::{Error, Outcome, Run};
use crate::text::printable;
use crate::tiles::{Obstacle, Placement, Tiling, play};
use crate::words::listed;

/// A sentence names no more pieces to lift than this.
const MOST_NAMED: usize = 12;

options! {
    /// Gives the next piece to lay, a forced one if there is any. Letters on the board are always read as laid pieces.
    #[serde(deny_unknown_fields)]
    pub struct Hint {
        /// For this position and its pieces.
        fn new(#[serde(flatten)] setting: Setting);
        /// Let cells stay bare.
        gaps: bool => Switch,
    }
}

impl Hint {
    /// For a challenge. The laid pieces that hold any of `clues` are never to be lifted.
    #[doc(hidden)]
    pub fn ask_with_clues(
        self,
        clues: &[Cell],
        run: &Run,
        front_end: &dyn FrontEnd,
    ) -> Result<Outcome<Hinted, DeadEnd>, Error> {
        let asking = Asking::new(run, front_end);
        let puzzle = self.setting.unwrapped("a hint")?.laid(true).load_to_tile(self.gaps, &asking)?;
        Ok(match puzzle.hint(clues, &asking.begin_solving())? {
            Outcome::Solved(hint) => Outcome::Solved(Hinted { hint }),
            Outcome::Infeasible(play::DeadEnd { obstacle, lift }) => {
                Outcome::Infeasible(DeadEnd { no_tiling: NoTiling { puzzle, obstacle }, lift })
            }
        })
    }
}

impl Question for Hint {
    type Answer = Outcome<Hinted, DeadEnd>;

    fn ask(self, run: &Run, front_end: &dyn FrontEnd) -> Result<Self::Answer, Error> {
        self.ask_with_clues(&[], run, front_end)
    }

    fn usual_time_limit(&self) -> Option<Duration> {
        OPTIMISING_TIME
    }
}

/// As in "N5 at row 1, column 4".
fn describe(piece: Placement, tiling: &Tiling) -> String {
    let pieces = &tiling.instance.pieces;
    // A map shows a piece that has no name by its letter.
    let letters = own_letters(pieces).filter(|_| !pieces.kinds[piece.kind].is_named());
    let name = letters.map_or_else(|| printable(piece.name()), |letters| format!("piece {}", letters[piece.kind]));
    format!("{name} at {}", tiling.instance.board.space.describe(piece.cells()[0]))
}

/// A position, with the piece to lay next.
#[derive(Clone, Debug)]
pub struct Hinted {
    hint: play::Hint,
}

impl Hinted {
    /// The piece to lay next, unless the puzzle is solved.
    pub fn piece(&self) -> Option<Placement<'_>> {
        self.hint.piece()
    }

    /// Whether every solution has that piece. It is `None` if a limit came first.
    pub fn is_forced(&self) -> Option<bool> {
        self.hint.is_forced
    }

    fn summary(&self) -> String {
        let Some(piece) = self.hint.piece() else { return "Hint: the puzzle is solved.".to_owned() };
        let certainty = match self.hint.is_forced {
            Some(true) => "Every solution has it there.",
            Some(false) => "That leads to a solution; no piece is forced yet.",
            None => "That leads to a solution; the search for a forced piece was cut short.",
        };
        format!("Hint: lay {}. {certainty}{}", describe(piece, &self.hint.position), parting_remark(self.hint.parting))
    }

    fn scene(&self) -> Scene {
        Scene::of_position(&self.hint.position, &Vec::from_iter(self.hint.piece()), None)
    }
}

impl Answer for Hinted {
    fn status(&self) -> Status {
        Status::Solved
    }

    fn headline(&self) -> Option<String> {
        Some(self.summary())
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        #[derive(Serialize)]
        struct Keys<'a> {
            pieces: Vec<PieceKeys<'a>>,
            forced: Option<bool>,
        }
        let pieces = Vec::from_iter(self.hint.piece().map(|piece| PieceKeys::new(piece, &self.hint.position)));
        write_object(
            out,
            self.status(),
            WithParting::new(Keys { pieces, forced: self.hint.is_forced }, self.hint.parting),
        )
    }

    fn write_text(&self, out: &mut dyn Write, style: TextStyle) -> io::Result<()> {
        write_map(&self.hint.position, || self.scene(), out, style)?;
        writeln!(out, "{}", self.summary())
    }

    fn picture(&self) -> Option<Picture> {
        Some(Picture::new(self.scene(), &self.summary()))
    }
}

/// A position that leads to no solution, with the pieces to lift.
#[derive(Clone, Debug)]
pub struct DeadEnd {
    no_tiling: NoTiling,
    lift: Option<Tiling>,
}

impl DeadEnd {
    /// Why the position has no solution.
    pub fn obstacle(&self) -> &Obstacle {
        self.no_tiling.obstacle()
    }

    /// The pieces to lift, unless a limit came first. There are none if lifting would not help.
    pub fn lift(&self) -> Option<&Tiling> {
        self.lift.as_ref()
    }

    fn reason(&self) -> String {
        let advice = match &self.lift {
            None => "The search for a piece to lift was cut short.".to_owned(),
            Some(lift) if lift.pieces().len() == 0 => {
                "No pieces cover these cells, so lifting any would not help.".to_owned()
            }
            Some(lift) => {
                let mut pieces: Vec<String> =
                    lift.pieces().take(MOST_NAMED).map(|piece| describe(piece, lift)).collect();
                if lift.pieces().len() > MOST_NAMED {
                    pieces.push(format!("{} more", lift.pieces().len() - MOST_NAMED));
                }
                format!("Lift {}.", listed(pieces))
            }
        };
        format!("{} {advice}", self.no_tiling.reason())
    }

    fn summary(&self) -> String {
        format!("Dead end. {}", self.reason())
    }

    fn scene(&self) -> Scene {
        let NoTiling { puzzle, obstacle } = &self.no_tiling;
        match puzzle.laid.as_ref().zip(self.lift.as_ref()) {
            Some((given, lift)) => Scene::of_position(given, &Vec::from_iter(lift.pieces()), Some(obstacle)),
            None => Scene::of_puzzle(puzzle, Some(obstacle)),
        }
    }
}

impl Answer for DeadEnd {
    fn status(&self) -> Status {
        Status::Infeasible
    }

    fn headline(&self) -> Option<String> {
        Some(self.summary())
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        #[derive(Serialize)]
        struct Keys<'a, T> {
            #[serde(flatten)]
            reason: ReasonKeys<'a>,
            lift: Option<T>,
        }
        let mut reason = self.no_tiling.keys();
        reason.reason = self.reason();
        write_object(out, self.status(), Keys { reason, lift: self.lift.as_ref().map(piece_list) })
    }

    fn write_text(&self, out: &mut dyn Write, style: TextStyle) -> io::Result<()> {
        self.no_tiling.write_map(|| self.scene(), out, style)?;
        writeln!(out, "{}", self.summary())
    }

    fn picture(&self) -> Option<Picture> {
        Some(Picture::new(self.scene(), &self.summary()))
    }
}
