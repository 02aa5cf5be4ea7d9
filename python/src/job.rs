//! Work on a thread of its own, which never touches the interpreter. Python waits for its events without the GIL, and
//! can leave at any moment, even while a reader that no limit reaches is still at work.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use gridcover::ask::{FrontEnd, Mention, WarningKind};
use gridcover::run::{Error, Progress, Run};
use gridcover_cli::console::lock;
use gridcover_cli::failure::Failure;
use gridcover_cli::meter::Pace;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::errors::{Keywords, exception};
use crate::forms::Forms;

/// As much as a program's main thread has.
const STACK_BYTES: usize = 8 << 20;

pub enum Event {
    Note(String),
    Warning(WarningKind, String),
    /// The one answer, or the next of a stream.
    Answer(Forms),
    /// A stream begins: what it is as an answer, and how many of its answers may be worked out ahead.
    Stream(Forms, usize),
    /// A stream is complete. It has its contact sheet, if one was asked for.
    End(Option<Vec<u8>>),
    /// A form that was asked for, unless there is no such form.
    Bytes(Option<Vec<u8>>),
    Failed(Failure),
}

/// The job as its own thread sees it.
pub struct Worker {
    events: Sender<Event>,
    requests: Receiver<usize>,
    is_solving: Arc<AtomicBool>,
}

impl Worker {
    /// If nobody listens any more, the run has been cancelled.
    pub fn send(&self, event: Event) {
        let _ = self.events.send(event);
    }

    /// An item for each answer that Python wants. It waits for them, and ends when the job is dropped.
    pub fn requests(&self) -> impl Iterator<Item = usize> {
        self.requests.iter().flat_map(|answers| 0..answers)
    }
}

impl FrontEnd for Worker {
    fn word(&self, mention: Mention) -> Option<String> {
        Keywords.word(mention)
    }

    fn note(&self, note: &str) {
        self.send(Event::Note(note.to_owned()));
    }

    fn warn_of(&self, kind: WarningKind, warning: &str) {
        self.send(Event::Warning(kind, warning.to_owned()));
    }

    fn begin_solving(&self) {
        self.is_solving.store(true, Ordering::SeqCst);
    }
}

#[pyclass(frozen, module = "gridcover._core")]
pub struct Job {
    events: Mutex<Receiver<Event>>,
    requests: Sender<usize>,
    is_solving: Arc<AtomicBool>,
    run: Run,
    latest: Arc<Mutex<Option<Progress>>>,
    pace: Mutex<Pace>,
    started: Instant,
    time_limit: Option<Duration>,
}

/// The best, the bound, the share that is done, the seconds so far, and those that are left.
type Figures = (Option<u64>, Option<u64>, Option<f64>, f64, Option<f64>);

impl Job {
    /// `work` gives the job's last event.
    pub fn start(
        mut run: Run,
        time_limit: Option<Duration>,
        work: impl FnOnce(&Run, &Worker) -> Result<Event, Failure> + Send + 'static,
    ) -> PyResult<Self> {
        let latest = Arc::new(Mutex::new(None));
        let listener = latest.clone();
        run = run.on_progress(move |progress| *lock(&listener) = Some(progress));
        if let Some(limit) = time_limit {
            run = run.time_limit(limit);
        }
        let (event_sender, events) = channel();
        let (requests, request_receiver) = channel();
        let is_solving = Arc::new(AtomicBool::new(false));
        let worker = Worker { events: event_sender, requests: request_receiver, is_solving: is_solving.clone() };
        let own_run = run.clone();
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            let ended = catch_unwind(AssertUnwindSafe(|| work(&own_run, &worker)));
            worker.send(ended.unwrap_or_else(|panic| Err(fault(&*panic))).unwrap_or_else(Event::Failed));
        })?;
        let started = Instant::now();
        Ok(Self {
            events: Mutex::new(events),
            requests,
            is_solving,
            run,
            latest,
            pace: Mutex::default(),
            started,
            time_limit,
        })
    }
}

pub fn fault(panic: &(dyn Any + Send)) -> Failure {
    let message = panic.downcast_ref::<&str>().copied().or(panic.downcast_ref::<String>().map(String::as_str));
    Error::Fault(format!("the solver panicked: {}", message.unwrap_or("no cause is known"))).into()
}

#[pymethods]
impl Job {
    /// The kind and the value of the next event, if it comes within `seconds`. A failure is raised.
    fn wait(&self, py: Python, seconds: f64) -> PyResult<Option<(&'static str, Py<PyAny>)>> {
        let event = match py.detach(|| lock(&self.events).recv_timeout(Duration::from_secs_f64(seconds))) {
            Ok(event) => event,
            Err(RecvTimeoutError::Timeout) if self.is_solving.load(Ordering::SeqCst) => return Ok(None),
            // Readers do not look at the run.
            Err(RecvTimeoutError::Timeout) => {
                return self.run.check().map(|()| None).map_err(exception);
            }
            Err(RecvTimeoutError::Disconnected) => {
                Event::Failed(Error::Fault("the solver left no answer".to_owned()).into())
            }
        };
        Ok(Some(match event {
            Event::Note(note) => ("note", note.into_py_any(py)?),
            Event::Warning(kind, warning) => ("warning", (warning, kind.name()).into_py_any(py)?),
            Event::Answer(forms) => ("answer", forms.into_py_any(py)?),
            Event::Stream(forms, most_ahead) => ("stream", (forms, most_ahead).into_py_any(py)?),
            Event::End(sheet) => ("end", sheet.into_py_any(py)?),
            Event::Bytes(bytes) => ("bytes", bytes.into_py_any(py)?),
            Event::Failed(failure) => return Err(exception(failure)),
        }))
    }

    /// Asks a stream for so many more `answers`.
    fn request(&self, answers: usize) {
        let _ = self.requests.send(answers);
    }

    fn cancel(&self) {
        self.run.cancel();
    }

    fn progress(&self) -> Figures {
        let elapsed = self.started.elapsed();
        let latest = *lock(&self.latest);
        let (best, bound, done) = match latest {
            Some(Progress::Gap { best, bound, .. }) => (Some(best), Some(bound), None),
            Some(Progress::Done(done)) => (None, None, Some(done)),
            Some(Progress::Level { done, best }) => (Some(best), None, Some(done)),
            _ => (None, None, None),
        };
        let to_the_limit = self.time_limit.map(|limit| limit.saturating_sub(elapsed));
        let to_the_end = done.and_then(|done| lock(&self.pace).time_left(done));
        let time_left = to_the_limit.into_iter().chain(to_the_end).min();
        (best, bound, done, elapsed.as_secs_f64(), time_left.map(|left| left.as_secs_f64()))
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.run.cancel();
    }
}
