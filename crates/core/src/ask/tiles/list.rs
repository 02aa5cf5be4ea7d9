use std::num::NonZeroU64;

use derive_setters::Setters;
use serde::{Deserialize, Serialize};

use super::count::equivalence;
use super::{NoTiling, Setting, Stream};
use crate::ask::asking::Asking;
use crate::ask::{Export, ExportFormat, FrontEnd, Question};
use crate::format::export::tiling_cover;
use crate::run::{Error, InputError, Outcome, Run};

/// Lists every tiling, as it is found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Setters)]
#[serde(deny_unknown_fields)]
#[setters(into)]
pub struct List {
    #[serde(flatten)]
    #[setters(skip)]
    setting: Setting,
    /// Stops after this many tilings.
    limit: Option<NonZeroU64>,
    /// Lists one of any tilings that are turns or mirror images of each other.
    #[serde(default, deserialize_with = "crate::ask::keys::or_default")]
    up_to_symmetry: bool,
    /// The same for turns alone.
    #[serde(default, deserialize_with = "crate::ask::keys::or_default")]
    up_to_rotation: bool,
    /// Lets cells stay bare.
    #[serde(default, deserialize_with = "crate::ask::keys::or_default")]
    gaps: bool,
}

impl List {
    /// For this board and its pieces.
    pub fn new(setting: Setting) -> Self {
        Self { setting, limit: None, up_to_symmetry: false, up_to_rotation: false, gaps: false }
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
        Ok(Export::new(tiling_cover(&puzzle, &run)?, run))
    }
}
