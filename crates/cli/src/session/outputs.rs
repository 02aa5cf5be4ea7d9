//! The files that a command writes: its picture, its export, and what it saves of its answer.

use std::path::Path;

use gridcover_core::ask::{Answer, Picture, Question};
use gridcover_core::format::{write_plan, write_plan_png};
use gridcover_core::run::Error;

use super::Session;
use crate::console::lock;
use crate::failure::{Ended, Exit, Failure};
use crate::files::{export_format, has_extension, is_dash, is_stream};
use crate::inputs::spare;
use crate::target::{Contents, Target};

/// A part of an answer that can be saved.
#[derive(Clone, Copy, PartialEq)]
pub enum Saved {
    /// Its cameras, or its counterexample.
    OwnFile,
    Plan,
    Report,
    Project,
    /// Its pieces, to print or to cut.
    Model,
}

impl Session {
    /// A file to write later, which is refused now if it cannot be.
    pub(super) fn target(&self, path: &Path) -> Result<Target, Failure> {
        if is_dash(path) && !self.console.take_stdout() {
            let remedy = "give '-' once at most, and not with --json";
            return Err(Failure::usage("two things would go to standard output", remedy));
        }
        Target::beside(path, self.image.iter().chain(self.saved.iter().map(|(_, other)| other)))
    }

    /// Sets where a part of the answer goes, if anywhere.
    pub fn save_as(&mut self, part: Saved, path: Option<&Path>) -> Result<(), Failure> {
        if let Some(path) = path {
            self.saved.push((part, self.target(path)?));
        }
        Ok(())
    }

    /// Fails if the picture, a saved part or the `export` would be written over an input.
    pub(super) fn spare_inputs(&self, export: Option<&Target>) -> Result<(), Failure> {
        for input in self.inputs.borrow().iter() {
            let saved = self.saved.iter().filter(|(part, _)| input.updated_by != Some(*part));
            for target in saved.map(|(_, target)| target).chain(&self.image).chain(export) {
                spare(input.path.as_deref(), target.name())?;
            }
        }
        Ok(())
    }

    pub(super) fn save_files(&mut self, answer: &dyn Answer) {
        for (part, target) in std::mem::take(&mut self.saved) {
            let bytes = match part {
                Saved::OwnFile => answer.to_file().map(String::into_bytes),
                Saved::Report => answer.report(&self.runs.drawing).map(String::into_bytes),
                Saved::Project => answer.project().map(String::into_bytes),
                Saved::Model => self.model_of(answer, has_extension(target.name(), "svg")),
                Saved::Plan if has_extension(target.name(), "png") => answer.plan().map(write_plan_png),
                Saved::Plan => answer.plan().map(|plan| write_plan(plan).into_bytes()),
            };
            match bytes {
                Some(bytes) => self.save(&target, &bytes),
                None if self.unwritten.is_some() => {}
                None => {
                    let name = target.name().display();
                    self.console.note(&format!("{name} is not written, since this answer has nothing to put in it"));
                }
            }
        }
    }

    /// A failure is told once the answer is out.
    fn model_of(&mut self, answer: &dyn Answer, is_svg: bool) -> Option<Vec<u8>> {
        let model = answer.piece_model()?;
        let bytes = if is_svg { model.svg().map(String::into_bytes) } else { model.stl() };
        bytes.map_err(|error| self.unwritten = Some(Error::from(error).into())).ok()
    }

    pub fn wants_image(&self) -> bool {
        self.image.is_some()
    }

    /// For a command whose answer, which is `what`, has no picture.
    pub fn refuse_image(&self, what: &str) -> Result<(), Failure> {
        if self.wants_image() {
            Err(Failure::usage(format!("{what} has no picture"), "leave out --image"))
        } else {
            Ok(())
        }
    }

    /// Writes the `--image`, if there is one.
    pub fn save_image(&mut self, picture: impl FnOnce() -> Option<Picture>) {
        let Some(target) = self.image.take() else { return };
        self.begin_answer();
        let Some(picture) = picture() else { return };
        let run = &self.runs.drawing;
        let bytes = if has_extension(target.name(), "png") { picture.png(run) } else { picture.svg(run).into_bytes() };
        self.save(&target, &bytes);
    }

    /// Writes a file that goes with an answer. A failure is told once the answer is out.
    fn save(&mut self, target: &Target, bytes: &[u8]) {
        if let Err(failure) = self.write(target, &|out| out.write_all(bytes)) {
            self.unwritten = Some(failure);
        }
    }

    fn write(&self, target: &Target, contents: Contents) -> Result<(), Failure> {
        self.begin_answer();
        target.write(|contents| contents(&mut *lock(&self.console.out)), contents)
    }

    /// Writes the question in the format that `path` names.
    pub fn export(&self, question: impl Question, path: &Path) -> Ended {
        let format = export_format(question.export_formats(), path, "--export")?;
        let target = self.target(path)?;
        self.spare_inputs(Some(&target))?;
        let export = question.export(format, &self.runs.solving, self)?;
        if let Err(failure) = self.write(&target, &|out| export.write(out)) {
            self.runs.solving.check()?;
            return Err(failure);
        }
        self.console.print(&export)?;
        if !self.console.is_json && !is_stream(path) {
            self.console.note(&format!("wrote {}, and solved nothing", path.display()));
        }
        Ok(Exit::ANSWERED)
    }
}
