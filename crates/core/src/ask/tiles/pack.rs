use std::io::{self, Write};
use std::time::Duration;

use serde::Serialize;

use super::find::write_tiling;
use super::keys::tiling_keys;
use super::range::{Boards, Puzzles};
use super::sequence::Wanted;
use super::stock::Usage;
use super::{Each, Sequence, Setting};
use crate::ask::answer::{verdict, write_object};
use crate::ask::asking::Asking;
use crate::ask::options::options;
use crate::ask::{
    Answer, CellValues, Export, ExportFormat, FrontEnd, OPTIMISING_TIME, Picture, Question, Status, TextStyle,
};
use crate::draw::Scene;
use crate::format::export::packing_program;
use crate::run::{Error, Run};
use crate::tiles::Packing;
use crate::words::counted;

options! {
    /// Covers as many cells as possible, with a proven bound. A number of copies is the most that may be used.
    #[serde(deny_unknown_fields)]
    pub struct Pack {
        /// For this board and its pieces.
        fn new(#[serde(flatten)] setting: Setting);
        /// The values of N in `rect`, `box` or `shape`, as in `1..20`. Each board then gets a line.
        sizes: Option<String> => Text("FIRST..LAST"),
    }
}

impl Pack {
    /// Whether it is about a range of boards, and so is to be asked as [`Each`].
    pub fn has_range(&self) -> bool {
        Boards::is_asked_for(&self.setting, self.sizes.as_deref())
    }
}

impl Question for Each<Pack> {
    type Answer = Sequence;

    fn ask(self, run: &Run, front_end: &dyn FrontEnd) -> Result<Sequence, Error> {
        let asking = Asking::new(run, front_end);
        let Pack { setting, sizes } = self.0;
        let boards = Boards::require(&setting, sizes.as_deref())?;
        let puzzles = Puzzles::load(boards, setting.unwrapped("a packing")?, Usage::Other, false, &asking)?;
        Ok(Sequence { puzzles, wanted: Wanted::Packing, run: asking.begin_solving() })
    }

    fn usual_time_limit(&self) -> Option<Duration> {
        OPTIMISING_TIME
    }
}

impl Question for Pack {
    type Answer = Packed;

    fn ask(self, run: &Run, front_end: &dyn FrontEnd) -> Result<Self::Answer, Error> {
        let asking = Asking::new(run, front_end);
        Boards::refuse(self.sizes.as_deref())?;
        let puzzle = self.setting.unwrapped("a packing")?.load(false, &asking)?;
        Ok(Packed { packing: puzzle.pack(&asking.begin_solving())? })
    }

    fn usual_time_limit(&self) -> Option<Duration> {
        OPTIMISING_TIME
    }

    fn export_formats(&self) -> &'static [ExportFormat] {
        &[ExportFormat::Mps]
    }

    fn export(self, format: ExportFormat, run: &Run, front_end: &dyn FrontEnd) -> Result<Export, Error> {
        format.require_among(self.export_formats())?;
        let asking = Asking::new(run, front_end);
        Boards::refuse(self.sizes.as_deref())?;
        let puzzle = self.setting.unwrapped("a packing")?.load(false, &asking)?;
        let run = asking.begin_solving();
        Ok(Export::new(packing_program(&puzzle.residual, &run)?, run))
    }
}

/// A packing with its bound.
#[derive(Clone, Debug)]
pub struct Packed {
    pub(super) packing: Packing,
}

impl Packed {
    /// The packing itself.
    pub fn packing(&self) -> &Packing {
        &self.packing
    }

    pub(super) fn keys(&self) -> impl Serialize {
        #[derive(Serialize)]
        struct Keys<T> {
            objective: &'static str,
            covered: usize,
            bound: usize,
            proof: &'static str,
            #[serde(flatten)]
            tiling: T,
        }
        Keys {
            objective: "covered",
            covered: self.packing.tiling().covered(),
            bound: self.packing.bound(),
            proof: self.packing.proof().name(),
            tiling: tiling_keys(self.packing.tiling()),
        }
    }

    pub(super) fn summary(&self) -> String {
        let tiling = self.packing.tiling();
        let cells = counted(tiling.instance.board.area(), "cell");
        let pieces = counted(tiling.pieces().len(), "piece");
        let known =
            verdict(self.packing.is_optimal(), &format!("no packing covers more than {}", self.packing.bound()));
        format!("Covered {} of {cells} with {pieces}, {known}.", tiling.covered())
    }
}

impl Answer for Packed {
    fn status(&self) -> Status {
        Status::of_optimiser(self.packing.is_optimal())
    }

    fn headline(&self) -> Option<String> {
        Some(self.summary())
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        write_object(out, self.status(), self.keys())
    }

    fn write_text(&self, out: &mut dyn Write, style: TextStyle) -> io::Result<()> {
        write_tiling(self.packing.tiling(), &self.summary(), out, style)
    }

    fn picture(&self) -> Option<Picture> {
        Some(Picture::new(Scene::of_tiling(self.packing.tiling()), &self.summary()))
    }

    fn cell_values(&self) -> Option<CellValues> {
        Some(CellValues::of_tiling(self.packing.tiling()))
    }
}
