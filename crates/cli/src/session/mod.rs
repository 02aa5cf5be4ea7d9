//! One command's run, from its files to its exit code.

mod memory;
mod outputs;
mod runs;
mod watch;

use std::cell::RefCell;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering;

use gridcover_core::ask::{Answer, File, FrontEnd, Mention, Question};
use gridcover_core::run::{Error, Run};

use crate::console::{Console, Flags, lock};
use crate::failure::{Ended, Exit, Failure};
use crate::files;
use crate::flags::Common;
use crate::target::Target;
pub use outputs::Saved;
use runs::Runs;
use watch::Watch;

pub struct Session {
    pub console: Arc<Console>,
    watch: Arc<Watch>,
    runs: Runs,
    is_time_limit_given: bool,
    inputs: RefCell<Vec<Input>>,
    image: Option<Target>,
    saved: Vec<(Saved, Target)>,
    /// A file that could not be written. The answer is still printed first.
    unwritten: Option<Failure>,
}

/// A file that has been read.
struct Input {
    /// `None` is standard input.
    path: Option<PathBuf>,
    /// The part of the answer that is a new edition of it, and so may take its place.
    updated_by: Option<Saved>,
}

impl Session {
    /// Runs `command` under the limits of `flags`, and settles its exit code.
    pub fn conduct(flags: &Common, command: impl FnOnce(&mut Self) -> Ended) -> Ended {
        let mut session = Self::new(flags);
        session.image = flags.output.image.as_deref().map(|path| session.target(path)).transpose()?;
        let ended = command(&mut session);
        session.finish(ended)
    }

    fn new(flags: &Common) -> Self {
        let limits = &flags.limits;
        #[cfg(target_os = "linux")]
        crate::allocator::prepare_heap(limits.memory());
        let console = Arc::new(Console::new(flags));
        let listener = console.clone();
        let run = limits.run().on_progress(move |progress| lock(&listener.meter).latest = Some(progress));
        let mut runs = Runs::new(run, flags.output.image.is_some());
        runs.limit_time(limits.time_limit.and_then(|limit| limit.0));
        Self {
            watch: Watch::start(console.clone(), runs.solving.clone(), limits.memory()),
            console,
            runs,
            is_time_limit_given: limits.time_limit.is_some(),
            inputs: RefCell::default(),
            image: None,
            saved: Vec::new(),
            unwritten: None,
        }
    }

    fn finish(self, ended: Ended) -> Ended {
        self.begin_answer();
        self.watch.obey_termination();
        if let Some(error) = lock(&self.watch.stream_error).take() {
            return Err(error.into());
        }
        if let Err(Failure::Unanswered(Error::Stopped(stop))) = &ended {
            self.console.print(stop)?;
        }
        let flushed = lock(&self.console.out).flush();
        if let Some(failure) = self.unwritten {
            return Err(failure);
        }
        let exit = ended?;
        forgive_closed_pipe(flushed)?;
        Ok(if self.watch.is_interrupted.load(Ordering::SeqCst) { Exit::INTERRUPTED } else { exit })
    }

    /// Reads a file, or standard input if there is none.
    pub fn open(&self, path: Option<&Path>) -> Result<File, Failure> {
        self.open_input(Input { path: path.map(Path::to_owned), updated_by: None })
    }

    /// Reads a file that a flag may name.
    pub fn open_given(&self, path: &Option<PathBuf>) -> Result<Option<File>, Failure> {
        path.as_deref().map(|path| self.open(Some(path))).transpose()
    }

    /// Reads a list of cameras, which `--output` may write over.
    pub fn open_to_update(&self, path: &Path) -> Result<File, Failure> {
        self.open_input(Input { path: Some(path.to_owned()), updated_by: Some(Saved::OwnFile) })
    }

    /// Reads a map. If it is a project, `--save-project` may write over it.
    pub fn open_map(&self, path: Option<&Path>) -> Result<File, Failure> {
        let map = self.open(path)?;
        if let Some(input) = self.inputs.borrow_mut().last_mut().filter(|_| map.is_project()) {
            input.updated_by = Some(Saved::Project);
        }
        Ok(map)
    }

    fn open_input(&self, input: Input) -> Result<File, Failure> {
        if files::is_stdin(input.path.as_deref()) && io::stdin().is_terminal() {
            self.console.note("reading standard input; end it with Ctrl-D, or Ctrl-Z on Windows");
        }
        let file = files::read(input.path.as_deref())?;
        self.inputs.borrow_mut().push(input);
        Ok(file)
    }

    /// Keeps the outputs off a file that the command needs, but does not read itself.
    pub fn depend_on(&self, path: &Path) {
        self.inputs.borrow_mut().push(Input { path: Some(path.to_owned()), updated_by: None });
    }

    pub fn ask<Q: Question>(&mut self, question: Q) -> Result<Q::Answer, Failure> {
        self.spare_inputs(None)?;
        if !self.is_time_limit_given {
            self.runs.limit_time(question.usual_time_limit());
        }
        Ok(question.ask(&self.runs.solving, self)?)
    }

    /// Asks a question that has one answer, and gives it.
    pub fn answer(&mut self, question: impl Question<Answer: Answer>) -> Ended {
        let answer = self.ask(question)?;
        self.give(&answer)
    }

    pub fn answer_or_export(&mut self, question: impl Question<Answer: Answer>, export: Option<&Path>) -> Ended {
        match export {
            Some(path) => self.export(question, path),
            None => self.answer(question),
        }
    }

    /// Gives the one answer of a command: its files, and then either the JSON or the text.
    pub fn give(&mut self, answer: &dyn Answer) -> Ended {
        self.begin_answer();
        self.save_files(answer);
        self.save_image(|| answer.picture());
        forgive_closed_pipe(self.console.print(answer))?;
        Ok(answer.status().into())
    }

    /// From now on, the work stops as soon as its output cannot be written.
    pub fn begin_stream(&self) {
        self.watch.is_streaming.store(true, Ordering::SeqCst);
    }

    /// A stream's text is its answers alone, so what was asked goes into notes.
    pub fn echo(&self, lines: &[String]) {
        if !self.console.is_json {
            for line in lines {
                self.console.note(line);
            }
        }
    }

    /// The run for a command with children. SIGTERM cancels it, so that they can be ended first.
    pub fn run_with_children(&self) -> Result<&Run, Failure> {
        self.spare_inputs(None)?;
        self.watch.defer_termination();
        self.begin_solving();
        Ok(&self.runs.solving)
    }

    /// From now on, no limit ends the process.
    pub fn begin_answer(&self) {
        self.watch.is_answering.store(true, Ordering::SeqCst);
        lock(&self.console.meter).hide();
    }
}

impl FrontEnd for Session {
    fn word(&self, mention: Mention) -> Option<String> {
        Flags.word(mention)
    }

    fn note(&self, note: &str) {
        self.console.note(note);
    }

    fn warn(&self, warning: &str) {
        self.console.warn(warning);
    }

    fn begin_solving(&self) {
        self.watch.is_solving.store(true, Ordering::SeqCst);
    }
}

/// A reader that has seen enough changes nothing about the answer.
fn forgive_closed_pipe(written: io::Result<()>) -> io::Result<()> {
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
}
