use std::io::{self, Write};

use serde::Serialize;

use super::echo::write_echo;
use super::keys::Cells;
use crate::ask::answer::write_object;
use crate::ask::{Answer, Picture, Status, TextStyle};
use crate::draw::Scene;
use crate::text::printable;
use crate::tiles::{Obstacle, Puzzle};

/// A board with the reason why it has no tiling.
#[derive(Clone, Debug)]
pub struct NoTiling {
    pub(super) puzzle: Puzzle,
    pub(super) obstacle: Obstacle,
}

impl NoTiling {
    /// The reason, as data.
    pub fn obstacle(&self) -> &Obstacle {
        &self.obstacle
    }

    pub(super) fn reason(&self) -> String {
        printable(&self.obstacle.to_string())
    }

    pub(super) fn summary(&self) -> String {
        format!("No tiling. {}", self.reason())
    }

    fn scene(&self) -> Scene {
        Scene::of_puzzle(&self.puzzle, Some(&self.obstacle))
    }

    pub(super) fn keys(&self) -> Keys<'_> {
        let cells = Cells(self.puzzle.residual.board.space, self.obstacle.cells());
        let (modulus, weights) = self.obstacle.weights().unzip();
        Keys { reason: self.reason(), proof: self.obstacle.proof().name(), cells, modulus, weights }
    }

    /// The map and the echo.
    pub(super) fn write_map(&self, scene: impl Fn() -> Scene, out: &mut dyn Write, style: TextStyle) -> io::Result<()> {
        let is_coloured = style.write_coloured(out, &scene)?;
        if !is_coloured && !self.obstacle.cells().is_empty() {
            let key = if self.obstacle.weights().is_some() {
                "A digit is a marked cell's weight; ! is one above 9"
            } else {
                "! marked by the reason"
            };
            writeln!(out, "{}{key}", scene().plain())?;
        }
        write_echo(&self.puzzle, out, style)
    }
}

#[derive(Serialize)]
pub(super) struct Keys<'a> {
    pub reason: String,
    proof: &'static str,
    cells: Cells<'a>,
    #[serde(rename = "mod", skip_serializing_if = "Option::is_none")]
    modulus: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    weights: Option<&'a [u8]>,
}

impl Answer for NoTiling {
    fn status(&self) -> Status {
        Status::Infeasible
    }

    fn headline(&self) -> Option<String> {
        Some(self.summary())
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        write_object(out, self.status(), self.keys())
    }

    fn write_text(&self, out: &mut dyn Write, style: TextStyle) -> io::Result<()> {
        self.write_map(|| self.scene(), out, style)?;
        writeln!(out, "{}", self.summary())
    }

    fn picture(&self) -> Option<Picture> {
        Some(Picture::new(self.scene(), &self.summary()))
    }
}
