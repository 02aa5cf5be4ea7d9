use std::num::NonZeroU64;

use super::count::equivalence;
use super::{NoTiling, Setting, Stream};
use crate::ask::asking::Asking;
use crate::ask::options::options;
use crate::ask::{Export, ExportFormat, FrontEnd, Question};
use crate::format::export::tiling_cover;
use crate::run::{Error, InputError, Outcome, Run};

options! {
    /// Lists every tiling, as it is found.
    #[serde(deny_unknown_fields)]
    pub struct List {
        /// For this board and its pieces.
        fn new(#[serde(flatten)] setting: Setting);
        /// Let cells stay bare.
        gaps: bool => Switch,
        /// Stop after this many tilings.
        limit: Option<NonZeroU64> => Whole("N"),
        /// List one of any tilings that are turns or mirror images of each other.
        up_to_symmetry: bool => Switch,
        /// The same for turns alone.
        up_to_rotation: bool => Switch,
    }
}

impl Question for List {
    type Answer = Outcome<Stream, NoTiling>;

    fn ask(self, run: &Run, front_end: &dyn FrontEnd) -> Result<Self::Answer, Error> {
        let asking = Asking::new(run, front_end);
        let equivalence = equivalence(self.up_to_symmetry, self.up_to_rotation, &self.setting)?;
        let puzzle = self.setting.load_to_tile(self.gaps, &asking)?;
        let tilings = puzzle.classes(equivalence, &asking.begin_solving())?;
        Ok(Stream::of(puzzle, tilings, self.limit.map_or(u64::MAX, NonZeroU64::get)))
    }

    fn export_formats(&self) -> &'static [ExportFormat] {
        &[ExportFormat::Dlx]
    }

    fn export(self, format: ExportFormat, run: &Run, front_end: &dyn FrontEnd) -> Result<Export, Error> {
        format.require_among(self.export_formats())?;
        let asking = Asking::new(run, front_end);
        if self.limit.is_some() || self.up_to_symmetry || self.up_to_rotation {
            let remedy = "leave out `limit`, `up_to_symmetry` and `up_to_rotation`";
            return Err(InputError::new("an exported question stands for every tiling", remedy).into());
        }
        let puzzle = self.setting.load_to_tile(self.gaps, &asking)?;
        let run = asking.begin_solving();
        Ok(Export::new(tiling_cover(&puzzle.residual, &run)?, run))
    }
}
