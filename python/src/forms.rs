//! An answer, from which each form is made when it is asked for.

use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use gridcover::ask::{Answer, CellValues, Picture, Status, TextStyle};
use gridcover::format::{write_plan, write_plan_png};
use gridcover::run::{Error, Run};
use gridcover_cli::flags::Limits;
use pyo3::prelude::*;

use crate::errors::exception;
use crate::job::{Event, Job, fault};

#[pyclass(frozen, module = "gridcover._core")]
pub struct Forms {
    answer: Arc<dyn Answer + Send + Sync>,
    limits: Limits,
}

impl Forms {
    pub fn new(answer: Box<dyn Answer + Send + Sync>, limits: &Limits) -> Self {
        Self { answer: answer.into(), limits: limits.clone() }
    }
}

#[pymethods]
impl Forms {
    #[getter]
    fn status(&self) -> String {
        serde_json::json!(self.answer.status()).as_str().unwrap_or_default().to_owned()
    }

    fn json(&self, py: Python) -> PyResult<String> {
        let json = py.detach(|| catch_unwind(AssertUnwindSafe(|| self.answer.to_json())));
        json.map_err(|panic| exception(fault(&*panic)))
    }

    /// A job whose one event has the bytes of that `form`, or none if the answer has no such form.
    fn make(&self, form: String) -> PyResult<Job> {
        let answer = self.answer.clone();
        let style = TextStyle::default().quiet(self.limits.quiet);
        Job::start(self.limits.run(), None, move |run, _| {
            Ok(Event::Bytes(match form.as_str() {
                "text" => Some(text_of(&*answer, style)),
                "cameras" => answer.to_file().map(String::into_bytes),
                "report" => answer.report(run).map(String::into_bytes),
                "project" => answer.project().map(String::into_bytes),
                "plan text" => answer.plan().map(|plan| write_plan(plan).into_bytes()),
                "plan png" => answer.plan().map(write_plan_png),
                "model stl" => answer.piece_model().map(|model| model.stl()).transpose().map_err(Error::from)?,
                "model svg" => answer
                    .piece_model()
                    .map(|model| model.svg())
                    .transpose()
                    .map_err(Error::from)?
                    .map(String::into_bytes),
                "grid" => answer.cell_values().map(|grid| packed(&grid)),
                picture => drawn(answer.picture(), picture, run),
            }))
        })
    }
}

pub fn drawn(picture: Option<Picture>, form: &str, run: &Run) -> Option<Vec<u8>> {
    picture.map(|picture| if form == "png" { picture.png(run) } else { picture.svg(run).into_bytes() })
}

fn text_of(answer: &dyn Answer, style: TextStyle) -> Vec<u8> {
    let mut text = Vec::new();
    answer.write_text(&mut text, style).expect("writing to memory cannot fail");
    text
}

/// As little-endian numbers: how many dimensions it has, its shape, and then its values.
fn packed(grid: &CellValues) -> Vec<u8> {
    let heading = [grid.shape().len()].into_iter().chain(grid.shape().iter().copied());
    heading.map(|length| length as i32).chain(grid.values().iter().copied()).flat_map(i32::to_le_bytes).collect()
}

/// An answer that has only words, once they are written.
pub struct Printed {
    status: Status,
    json: String,
    text: Vec<u8>,
}

impl Printed {
    pub fn of(answer: &dyn Answer) -> Self {
        Self { status: answer.status(), json: answer.to_json(), text: text_of(answer, TextStyle::default()) }
    }

    /// Stands for a stream that has begun. Its text is the `echo` of the question.
    pub fn heading(echo: &[String]) -> Self {
        let json = serde_json::json!({ "status": Status::Solved }).to_string();
        Self { status: Status::Solved, json, text: echo.join("\n").into_bytes() }
    }
}

impl Answer for Printed {
    fn status(&self) -> Status {
        self.status
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(self.json.as_bytes())
    }

    fn write_text(&self, out: &mut dyn Write, _: TextStyle) -> io::Result<()> {
        out.write_all(&self.text)
    }
}
