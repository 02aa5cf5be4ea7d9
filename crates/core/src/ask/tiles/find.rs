use std::io::{self, Write};

use super::echo::{key, parting_remark, write_echo};
use super::keys::{WithParting, tiling_keys};
use super::model::read_sizes;
use super::range::{Boards, Puzzles};
use super::sequence::Wanted;
use super::stock::Usage;
use super::{Each, NoTiling, PieceModel, Sequence, Setting};
use crate::ask::answer::write_object;
use crate::ask::asking::Asking;
use crate::ask::options::options;
use crate::ask::{Answer, CellValues, Export, ExportFormat, FrontEnd, Picture, Question, Status, TextStyle};
use crate::draw::Scene;
use crate::format::Length;
use crate::format::export::{tiling_cover, tiling_formula};
use crate::format::piece_model::Sizes;
use crate::run::{Error, Outcome, Run};
use crate::tiles::disassembly::Parting;
use crate::tiles::{Puzzle, Tiling};
use crate::words::counted;

options! {
    /// Finds one tiling, or proves that there is none. With the cubes of a BurrTools file, it is one that comes apart if any does.
    #[serde(deny_unknown_fields)]
    pub struct Find {
        /// For this board and its pieces.
        fn new(#[serde(flatten)] setting: Setting);
        /// Let cells stay bare.
        gaps: bool => Switch,
        /// The values of N in `rect`, `box` or `shape`, as in `1..20`. Each board then gets a line.
        sizes: Option<String> => Text("FIRST..LAST"),
        /// The width of a cell in a model to print or to cut. The default is `10mm`.
        cell: Option<Length> => Length in "Model",
        /// The play between two pieces of that model. The default is `0.2mm`.
        clearance: Option<Length> => Length in "Model",
    }
}

impl Find {
    /// Whether it is about a range of boards, and so is to be asked as [`Each`].
    pub fn has_range(&self) -> bool {
        Boards::is_asked_for(&self.setting, self.sizes.as_deref())
    }
}

impl Question for Each<Find> {
    type Answer = Sequence;

    fn ask(self, run: &Run, front_end: &dyn FrontEnd) -> Result<Sequence, Error> {
        let asking = Asking::new(run, front_end);
        let Find { setting, gaps, sizes, .. } = self.0;
        let boards = Boards::require(&setting, sizes.as_deref())?;
        let puzzles = Puzzles::load(boards, setting, Usage::Other, gaps, &asking)?;
        Ok(Sequence { puzzles, wanted: Wanted::Tiling, run: asking.begin_solving() })
    }
}

impl Question for Find {
    type Answer = Outcome<Found, NoTiling>;

    fn ask(self, run: &Run, front_end: &dyn FrontEnd) -> Result<Self::Answer, Error> {
        let asking = Asking::new(run, front_end);
        let sizes = read_sizes(self.cell, self.clearance)?;
        Boards::refuse(self.sizes.as_deref())?;
        let puzzle = self.setting.load_to_tile(self.gaps, &asking)?;
        let run = &asking.begin_solving();
        Ok(match puzzle.find(run)? {
            Outcome::Solved(tiling) => {
                let (tiling, parting) = puzzle.one_that_comes_apart(tiling, run)?;
                Outcome::Solved(Found { tiling, parting, sizes })
            }
            Outcome::Infeasible(obstacle) => Outcome::Infeasible(NoTiling { puzzle, obstacle }),
        })
    }

    fn export_formats(&self) -> &'static [ExportFormat] {
        &[ExportFormat::Cnf, ExportFormat::Dlx]
    }

    fn export(self, format: ExportFormat, run: &Run, front_end: &dyn FrontEnd) -> Result<Export, Error> {
        format.require_among(self.export_formats())?;
        let asking = Asking::new(run, front_end);
        Boards::refuse(self.sizes.as_deref())?;
        let puzzle = self.setting.load_to_tile(self.gaps, &asking)?;
        let run = asking.begin_solving();
        let model = if format == ExportFormat::Cnf {
            tiling_formula(&puzzle.residual, &run)?
        } else {
            tiling_cover(&puzzle.residual, &run)?
        };
        Ok(Export::new(model, run))
    }
}

/// One tiling.
#[derive(Clone, Debug)]
pub struct Found {
    tiling: Tiling,
    parting: Parting,
    sizes: Sizes,
}

impl Found {
    /// The tiling itself.
    pub fn tiling(&self) -> &Tiling {
        &self.tiling
    }

    fn summary(&self) -> String {
        let pieces = counted(self.tiling.pieces().len(), "piece");
        format!("Covered {} with {pieces}.{}", counted(self.tiling.covered(), "cell"), parting_remark(self.parting))
    }
}

impl Answer for Found {
    fn status(&self) -> Status {
        Status::Solved
    }

    fn headline(&self) -> Option<String> {
        Some(self.summary())
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        write_object(out, self.status(), WithParting::new(tiling_keys(&self.tiling), self.parting))
    }

    fn write_text(&self, out: &mut dyn Write, style: TextStyle) -> io::Result<()> {
        write_tiling(&self.tiling, &self.summary(), out, style)
    }

    fn picture(&self) -> Option<Picture> {
        Some(Picture::new(Scene::of_tiling(&self.tiling), &self.summary()))
    }

    fn cell_values(&self) -> Option<CellValues> {
        Some(CellValues::of_tiling(&self.tiling))
    }

    fn piece_model(&self) -> Option<PieceModel<'_>> {
        Some(PieceModel::of_tiling(&self.tiling, self.sizes))
    }
}

/// The map, the echo and the summary.
pub(super) fn write_tiling(tiling: &Tiling, summary: &str, out: &mut dyn Write, style: TextStyle) -> io::Result<()> {
    write_map(tiling, || Scene::of_tiling(tiling), out, style)?;
    writeln!(out, "{summary}")
}

/// The map and the echo. `scene` is for colours.
pub(super) fn write_map(
    tiling: &Tiling,
    scene: impl FnOnce() -> Scene,
    out: &mut dyn Write,
    style: TextStyle,
) -> io::Result<()> {
    if !style.write_coloured(out, scene)? {
        write!(out, "{tiling}")?;
    }
    write_echo(&Puzzle::of(tiling.instance.clone()), out, style)?;
    let is_shown = |kind| tiling.pieces().any(|piece| piece.kind == kind);
    match key(&tiling.instance.pieces, is_shown) {
        Some(key) if !style.quiet => writeln!(out, "{key}"),
        _ => Ok(()),
    }
}
