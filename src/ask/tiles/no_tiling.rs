use std::io::{self, Write};

use serde::Serialize;

use super::echo::write_echo;
use crate::ask::answer::write_object;
use crate::ask::{Answer, Picture, Status, TextStyle};
use crate::draw::Scene;
use crate::format::printable;
use crate::grid::Cell;
use crate::tiles::{Obstacle, Puzzle};

/// A board with the reason why it has no tiling.
#[derive(Clone, Debug)]
pub struct NoTiling {
    pub(super) puzzle: Puzzle,
    pub(super) obstacle: Obstacle,
}

impl NoTiling {
    fn reason(&self) -> String {
        printable(&self.obstacle.to_string())
    }

    fn summary(&self) -> String {
        format!("No tiling. {}", self.reason())
    }

    fn scene(&self) -> Scene {
        Scene::of_board(self.puzzle.board(), Some(&self.obstacle))
    }
}

impl Answer for NoTiling {
    fn status(&self) -> Status {
        Status::Infeasible
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        #[derive(Serialize)]
        struct Keys<'a> {
            reason: String,
            proof: &'static str,
            cells: &'a [Cell],
        }
        let keys = Keys { reason: self.reason(), proof: self.obstacle.proof().name(), cells: self.obstacle.cells() };
        write_object(out, self.status(), keys)
    }

    fn write_text(&self, out: &mut dyn Write, style: TextStyle) -> io::Result<()> {
        let is_coloured = style.write_coloured(out, || self.scene())?;
        if !is_coloured && !self.obstacle.cells().is_empty() {
            writeln!(out, "{}! marked by the reason", self.scene().plain())?;
        }
        write_echo(&self.puzzle, out, style)?;
        writeln!(out, "{}", self.summary())
    }

    fn picture(&self) -> Option<Picture> {
        Some(Picture::new(self.scene(), &self.summary()))
    }
}
