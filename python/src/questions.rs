//! The jobs that ask a question.

use std::ops::{ControlFlow, RangeInclusive};
use std::path::PathBuf;

use gridcover::ask::tiles::{Sequence, Stream};
use gridcover::ask::{Command, Question, Reply};
use gridcover::run::Run;
use gridcover_cli::failure::Failure;
use gridcover_cli::files::export_format;
use gridcover_cli::flags::Limits;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::{exception, refusal};
use crate::forms::{Forms, Printed, drawn};
use crate::job::{Event, Job, Worker};
use crate::keys;
use crate::native::write_to;

/// Tilings come quickly, so many may be worked out ahead. A term of a sequence may take hours.
const MOST_TILINGS_AHEAD: usize = 256;
const MOST_TERMS_AHEAD: usize = 1;

/// `sheet` is the form of the contact sheet that a stream should end with.
#[pyfunction]
pub fn ask(command: &str, keys: &Bound<PyDict>, limits: &Bound<PyDict>, sheet: Option<String>) -> PyResult<Job> {
    let question = keys::question(command, keys)?;
    let limits = keys::limits(limits)?;
    let time_limit = limits.time_limit.map_or_else(|| question.usual_time_limit(), |limit| limit.0);
    Job::start(limits.run(), time_limit, move |run, worker| match question.ask(run, worker)? {
        Reply::One(answer) => Ok(Event::Answer(Forms::new(answer, &limits))),
        Reply::Stream(stream) => give_tilings(stream, sheet.as_deref(), &limits, worker),
        Reply::Sequence(_) if sheet.is_some() => Err(Failure::usage("a sequence has no picture", "leave out image=")),
        Reply::Sequence(sequence) => give_terms(&sequence, &limits, worker),
    })
}

fn give_tilings(mut stream: Stream, sheet: Option<&str>, limits: &Limits, worker: &Worker) -> Result<Event, Failure> {
    if sheet.is_some() {
        stream.keep_contact_sheet();
    }
    worker.send(Event::Stream(Forms::new(Box::new(Printed::heading(&stream.echo())), limits), MOST_TILINGS_AHEAD));
    for (_, tiling) in worker.requests().zip(&mut stream) {
        worker.send(Event::Answer(Forms::new(Box::new(tiling?), limits)));
    }
    Ok(Event::End(sheet.and_then(|form| drawn(stream.contact_sheet(), form, &limits.run()))))
}

fn give_terms(sequence: &Sequence, limits: &Limits, worker: &Worker) -> Result<Event, Failure> {
    worker.send(Event::Stream(Forms::new(Box::new(Printed::heading(&sequence.echo())), limits), MOST_TERMS_AHEAD));
    let mut requests = worker.requests();
    if requests.next().is_some() {
        sequence.count(|term| {
            worker.send(Event::Answer(Forms::new(Box::new(Printed::of(term)), limits)));
            if requests.next().is_some() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
    }
    Ok(Event::End(None))
}

/// Writes the question for another solver, in the format that `path` ends in.
#[pyfunction]
pub fn export(command: &str, keys: &Bound<PyDict>, limits: &Bound<PyDict>, path: PathBuf) -> PyResult<Job> {
    let question = keys::question(command, keys)?;
    let limits = keys::limits(limits)?;
    let format = export_format(question.export_formats(), &path, "export=").map_err(exception)?;
    Job::start(limits.run(), limits.time_limit.and_then(|limit| limit.0), move |run: &Run, worker| {
        let export = question.export(format, run, worker)?;
        if let Err(failure) = write_to(&path, &|out| export.write(out)) {
            run.check()?;
            return Err(failure);
        }
        Ok(Event::Answer(Forms::new(Box::new(Printed::of(&export)), &limits)))
    })
}

/// Checks a question in shards, and gives the JSON that all its records have in common.
#[pyfunction]
pub fn record_heading(command: &str, keys: &Bound<PyDict>, limits: &Bound<PyDict>) -> PyResult<Job> {
    let question = keys::question(command, keys)?;
    let limits = keys::limits(limits)?;
    if !matches!(question, Command::TilesCount(_) | Command::TilesDisassemble(_)) {
        return Err(refusal("shards", "this question has none"));
    }
    Job::start(limits.run(), limits.time_limit.and_then(|limit| limit.0), move |run, worker| {
        let heading = match question {
            Command::TilesCount(count) => Some(count.record_heading(run, worker)?),
            Command::TilesDisassemble(disassemble) => Some(disassemble.record_heading(run, worker)?),
            _ => None,
        };
        Ok(Event::Bytes(heading.map(String::into_bytes)))
    })
}

/// The first and the last N of a count, if it is of a sequence.
#[pyfunction]
pub fn range_of(command: &str, keys: &Bound<PyDict>) -> PyResult<Option<(usize, usize)>> {
    let Command::TilesCount(count) = keys::question(command, keys)? else { return Ok(None) };
    // A mistake is reported, in Python's words, once the question is asked.
    Ok(count.range().ok().flatten().map(RangeInclusive::into_inner))
}
