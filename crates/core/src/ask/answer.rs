//! The forms that every answer takes: a status, JSON, text and a picture.

use std::fmt;
use std::io::{self, BufWriter, Write};

use serde::Serialize;

use super::CellValues;
use super::tiles::PieceModel;
use crate::cameras::Plan;
use crate::draw::Scene;
use crate::run::{Outcome, Run, Stop};

/// The version of the JSON's keys.
const FORMAT: u8 = 1;

/// What an answer comes to. It is the JSON's `status`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// An exact answer.
    Solved,
    /// An optimiser's answer that meets its bound.
    Optimal,
    /// An optimiser's answer that does not.
    Feasible,
    /// There is proven to be none.
    Infeasible,
    /// A limit came before any answer.
    Stopped,
    /// The question was written for another solver.
    Exported,
    /// A stress test found no fault.
    Passed,
    /// A stress test found one.
    Counterexample,
}

impl Status {
    pub(super) fn of_optimiser(is_optimal: bool) -> Self {
        if is_optimal { Self::Optimal } else { Self::Feasible }
    }
}

/// What a question gets back. Each form is worked out only when it is asked for.
pub trait Answer {
    /// What it comes to.
    fn status(&self) -> Status;

    /// Writes one JSON object, as one line.
    fn write_json(&self, out: &mut dyn Write) -> io::Result<()>;

    /// Writes it for a person to read.
    fn write_text(&self, out: &mut dyn Write, style: TextStyle) -> io::Result<()>;

    /// What it comes to, in one line for a person to read. A stream's tilings and terms, a record and an export have none.
    fn headline(&self) -> Option<String> {
        None
    }

    /// The sentences that go under the headline, if it is about cone cameras: the price, and what is proven.
    fn details(&self) -> Vec<String> {
        Vec::new()
    }

    /// Its picture, if it has one.
    fn picture(&self) -> Option<Picture> {
        None
    }

    /// The file to save for a later question to read, if there is one: cameras as CSV, or a counterexample's input.
    fn to_file(&self) -> Option<String> {
        None
    }

    /// One self-contained HTML page for a client, if it is about cone cameras.
    fn report(&self, _run: &Run) -> Option<String> {
        None
    }

    /// The whole job with these cameras, as a project's file, if it is about cone cameras and its setting had
    /// [`keep_project`](super::cameras::Setting::keep_project).
    fn project(&self) -> Option<String> {
        None
    }

    /// The plan as it was read, if it is about cone cameras.
    fn plan(&self) -> Option<&Plan> {
        None
    }

    /// A number for each cell, if it is a tiling or about cone cameras.
    fn cell_values(&self) -> Option<CellValues> {
        None
    }

    /// Its pieces to print or to cut, if it is a tiling that was found or taken apart, or a set of pieces.
    fn piece_model(&self) -> Option<PieceModel<'_>> {
        None
    }

    /// What [`Answer::write_json`] writes.
    fn to_json(&self) -> String {
        let mut json = Vec::new();
        self.write_json(&mut json).expect("writing to memory cannot fail");
        String::from_utf8(json).expect("JSON is UTF-8")
    }
}

/// How [`Answer::write_text`] writes. The default is plain text, in full.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TextStyle {
    pub(super) colour_width: Option<usize>,
    pub(super) quiet: bool,
}

impl TextStyle {
    /// Leaves out the echo of the question.
    pub fn quiet(self, quiet: impl Into<bool>) -> Self {
        Self { quiet: quiet.into(), ..self }
    }

    /// Draws maps in ANSI colours, for a terminal of this many columns.
    pub fn colour_width(self, colour_width: impl Into<Option<usize>>) -> Self {
        Self { colour_width: colour_width.into(), ..self }
    }

    /// Writes a map with its legend if there are colours, and tells whether there were.
    pub(super) fn write_coloured(self, out: &mut dyn Write, scene: impl FnOnce() -> Scene) -> io::Result<bool> {
        let Some(width) = self.colour_width else { return Ok(false) };
        let scene = scene();
        write!(out, "{}{}", scene.coloured(width), scene.coloured_legend())?;
        Ok(true)
    }
}

/// An answer's maps, with a title and a legend. A large map is drawn smaller if the run's limits call for that.
pub struct Picture(Scene);

impl Picture {
    pub(super) fn new(scene: Scene, title: &str) -> Self {
        Self(scene.titled(title))
    }

    /// As an SVG document.
    pub fn svg(&self, run: &Run) -> String {
        self.0.svg(&run.started())
    }

    /// Its first map as JSON, for a front end that draws on a board of its own.
    ///
    /// It has the `title`, the `rows` (a solid's layers are stacked in them) and the `cols`. `cells` is base64, with the
    /// place of each cell's style among the `styles`. A style has a `label`, a `colour`, the `ink` that reads on that, and
    /// perhaps a `token` to draw on its `ground`. There are also `arrows`, the `names` that are written on cells, and
    /// any drawing that lies under a plan, as the `backdrop`: a PNG in base64.
    pub fn to_json(&self) -> String {
        self.0.json()
    }

    /// As a PNG file. This needs the feature `png`.
    #[cfg(feature = "png")]
    pub fn png(&self, run: &Run) -> Vec<u8> {
        self.0.png(&run.started())
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Picture").finish_non_exhaustive()
    }
}

fn either(outcome: &Outcome<impl Answer, impl Answer>) -> &dyn Answer {
    match outcome {
        Outcome::Solved(solution) => solution,
        Outcome::Infeasible(reason) => reason,
    }
}

impl<T: Answer, Why: Answer> Answer for Outcome<T, Why> {
    fn status(&self) -> Status {
        either(self).status()
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        either(self).write_json(out)
    }

    fn write_text(&self, out: &mut dyn Write, style: TextStyle) -> io::Result<()> {
        either(self).write_text(out, style)
    }

    fn headline(&self) -> Option<String> {
        either(self).headline()
    }

    fn details(&self) -> Vec<String> {
        either(self).details()
    }

    fn picture(&self) -> Option<Picture> {
        either(self).picture()
    }

    fn to_file(&self) -> Option<String> {
        either(self).to_file()
    }

    fn project(&self) -> Option<String> {
        either(self).project()
    }

    fn report(&self, run: &Run) -> Option<String> {
        either(self).report(run)
    }

    fn plan(&self) -> Option<&Plan> {
        either(self).plan()
    }

    fn cell_values(&self) -> Option<CellValues> {
        either(self).cell_values()
    }

    fn piece_model(&self) -> Option<PieceModel<'_>> {
        either(self).piece_model()
    }
}

/// The last word of a question that was cut short. It has no text, since [`explain`](super::explain) tells it.
impl Answer for Stop {
    fn status(&self) -> Status {
        Status::Stopped
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        write_object(out, self.status(), serde_json::json!({ "reason": self.to_string() }))
    }

    fn write_text(&self, _: &mut dyn Write, _: TextStyle) -> io::Result<()> {
        Ok(())
    }
}

/// Every JSON object that gridcover writes: its format, its status, and then the keys of `body`.
pub(super) fn write_object(out: &mut dyn Write, status: Status, body: impl Serialize) -> io::Result<()> {
    #[derive(Serialize)]
    struct Object<T> {
        format: u8,
        status: Status,
        #[serde(flatten)]
        body: T,
    }
    // The serialiser writes a few bytes at a time, which is slow through a `dyn Write`.
    let mut buffered = BufWriter::new(out);
    serde_json::to_writer(&mut buffered, &Object { format: FORMAT, status, body })?;
    writeln!(buffered)?;
    buffered.into_inner().map(drop).map_err(io::IntoInnerError::into_error)
}

/// A list that is serialised as it is made.
pub(super) struct Each<I>(pub I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Each<I> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

/// What is known about an optimiser's answer. `limit` words the bound.
pub(super) fn verdict(is_optimal: bool, limit: &str) -> String {
    if is_optimal { "proven optimal".to_owned() } else { format!("not proven optimal: {limit}") }
}
