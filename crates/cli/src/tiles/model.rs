//! The flag that writes a puzzle's pieces, to print or to cut.

use std::path::PathBuf;

use gridcover_core::ask::options::Declared;

use crate::failure::Failure;
use crate::files::{has_extension, is_stream};
use crate::options::Options;
use crate::session::{Saved, Session};

#[derive(clap::Args)]
pub struct Model {
    /// Write the pieces as FILE.stl for a printer, or a flat puzzle's pieces and tray as FILE.svg for a cutter
    #[arg(long, value_name = "FILE", help_heading = "Model")]
    model: Option<PathBuf>,
}

impl Model {
    pub fn is_wanted(&self) -> bool {
        self.model.is_some()
    }

    /// Sets where the model goes. `options` have its sizes.
    pub fn prepare(&self, options: &Options<impl Declared>, session: &mut Session) -> Result<(), Failure> {
        let Some(path) = &self.model else {
            return match ["cell", "clearance"].into_iter().find(|size| options.has(size)) {
                Some(size) => {
                    Err(Failure::usage(format!("--{size} is a size of the model"), "give --model FILE.stl too"))
                }
                None => Ok(()),
            };
        };
        if !is_stream(path) && !has_extension(path, "stl") && !has_extension(path, "svg") {
            let cause = format!("--model: cannot tell what to write in {}", path.display());
            return Err(Failure::usage(cause, "give a name that ends in .stl or .svg"));
        }
        session.save_as(Saved::Model, Some(path))
    }
}
