//! Tilings as they come, with the first few kept for a contact sheet.

use std::io::{self, Write};

use super::NoTiling;
use super::echo::{echo, key};
use super::keys::tiling_keys;
use crate::ask::answer::write_object;
use crate::ask::{Answer, CellValues, Picture, Status, TextStyle};
use crate::draw::{FirstFit, Scene, line_of};
use crate::run::{Error, Outcome};
use crate::tiles::{Obstacle, Puzzle, Tiling, Tilings};
use crate::words::counted;

/// A contact sheet holds at most this many tilings, and about this many cells.
const SHEET_TILINGS: usize = 60;
const SHEET_CELLS: usize = 250_000;

/// The tilings of a list or a sample, which are worked out as they are asked for. Each is an [`Answer`].
#[derive(Debug)]
pub struct Stream {
    puzzle: Puzzle,
    tilings: Tilings,
    given: u64,
    limit: u64,
    sheet: Vec<Tiling>,
    sheet_room: usize,
}

impl Stream {
    pub(super) fn of(puzzle: Puzzle, tilings: Outcome<Tilings, Obstacle>, limit: u64) -> Outcome<Self, NoTiling> {
        match tilings {
            Outcome::Solved(tilings) => {
                Outcome::Solved(Self { puzzle, tilings, given: 0, limit, sheet: Vec::new(), sheet_room: 0 })
            }
            Outcome::Infeasible(obstacle) => Outcome::Infeasible(NoTiling { puzzle, obstacle }),
        }
    }

    /// What was asked, in a few lines, so that a misread board or list shows.
    pub fn echo(&self) -> Vec<String> {
        let mut lines = echo(&self.puzzle);
        lines.extend(key(self.puzzle.pieces(), |_| true));
        lines
    }

    /// Keeps the first tilings for [`Stream::contact_sheet`]. Call it before taking any.
    pub fn keep_contact_sheet(&mut self) {
        let cells = self.puzzle.board().rows() * self.puzzle.board().cols();
        self.sheet_room = (SHEET_CELLS / cells).clamp(1, SHEET_TILINGS);
    }

    /// The tilings that were kept, if there are any.
    pub fn contact_sheet(&self) -> Option<Picture> {
        let title = match self.sheet.len() as u64 {
            0 => return None,
            kept if kept == self.given => counted(kept, "tiling"),
            kept => format!("The first {kept} of {} tilings", self.given),
        };
        Some(Picture::new(Scene::of_tilings(&self.sheet), &title))
    }

    /// Hands `write` the plain text of each tiling that is left. That is several times quicker than taking the tilings.
    pub fn write_lines<E: From<Error>>(&mut self, mut write: impl FnMut(&[u8]) -> Result<(), E>) -> Result<(), E> {
        let mut first_fit = FirstFit::new(self.puzzle.whole());
        while let Some(kept) = self.advance() {
            let kept = kept?;
            match first_fit.as_mut().and_then(|own| own.line(kept, self.tilings.current_cells())) {
                Some(line) => write(line)?,
                None => write(&line_of(&self.tilings.current()))?,
            }
        }
        Ok(())
    }

    fn advance(&mut self) -> Option<Result<usize, Error>> {
        if self.given == self.limit {
            return None;
        }
        let kept = self.tilings.advance()?;
        if kept.is_ok() {
            self.given += 1;
            if self.sheet.len() < self.sheet_room {
                self.sheet.push(self.tilings.current());
            }
        }
        Some(kept)
    }
}

impl Iterator for Stream {
    type Item = Result<Tiling, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.advance()?.map(|_| self.tilings.current()))
    }
}

/// One tiling of a stream. Its plain text is one line, with `/` between the rows and `|` between layers.
impl Answer for Tiling {
    fn status(&self) -> Status {
        Status::Solved
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        write_object(out, self.status(), tiling_keys(self))
    }

    fn write_text(&self, out: &mut dyn Write, style: TextStyle) -> io::Result<()> {
        match style.colour_width {
            Some(width) => writeln!(out, "{}", Scene::of_tiling(self).coloured(width)),
            None => out.write_all(&line_of(self)),
        }
    }

    fn picture(&self) -> Option<Picture> {
        Some(Picture::new(Scene::of_tiling(self), ""))
    }

    fn cell_values(&self) -> Option<CellValues> {
        Some(CellValues::of_tiling(self))
    }
}
