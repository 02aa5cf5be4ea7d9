//! `--export`: the question, written for another solver.

use std::io::{self, Write};
use std::path::Path;

use gridcover::format::export::Model;
use gridcover::run::{Error, Run};

use crate::failure::{Ended, Failure};
use crate::report::Status;
use crate::session::Session;
use crate::target::is_dash;

/// A file's extension, and how to make the model that it holds.
pub type Offer<'a> = (&'a str, &'a dyn Fn(&Run) -> Result<Model, Error>);

/// Writes the model that `path`'s extension asks for. Standard output and other streams get the first on offer.
pub fn export(session: &Session, path: &Path, offers: &[Offer]) -> Ended {
    let is_stream = is_dash(path) || (path.extension().is_none() && path.starts_with("/dev"));
    let is_wanted =
        |(kind, _): &&Offer| is_stream || path.extension().is_some_and(|own| own.eq_ignore_ascii_case(kind));
    let Some((_, make)) = offers.iter().find(is_wanted) else {
        let kinds: Vec<String> = offers.iter().map(|(kind, _)| format!(".{kind}")).collect();
        return Err(Failure::usage(
            format!("--export: this question cannot be written as {}", path.display()),
            format!("give a name that ends in {}", kinds.join(" or ")),
        ));
    };
    let target = session.target(path)?;
    let run = session.run();
    let model = make(run)?;
    let written = session.write(&target, &|out| {
        let mut out = io::BufWriter::with_capacity(1 << 16, Limited { out, run });
        model.write(&mut out)?;
        out.flush()
    });
    written.map_err(|failure| run.check().map_or_else(Failure::Stopped, |()| failure))?;
    if session.is_json() {
        session.print_json(Status::Exported, ())?;
    } else if !is_stream {
        session.note(&format!("wrote {}, and solved nothing", path.display()));
    }
    Ok(Status::Exported.exit())
}

/// Fails once the run is over, since a model's text can run to gigabytes.
struct Limited<'a> {
    out: &'a mut dyn Write,
    run: &'a Run,
}

impl Write for Limited<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.run.check().map_err(io::Error::other)?;
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
