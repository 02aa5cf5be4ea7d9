//! One command's run, its inputs and its outputs.

use std::cell::{Cell, RefCell};
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use clap::ColorChoice;
use gridcover::draw::Scene;
use gridcover::format::{Parsed, printable};
use gridcover::run::Run;
use serde::Serialize;

use crate::failure::{Ended, Exit, Failure, tell};
use crate::files::{self, Source};
use crate::flags::Common;
use crate::memory;
use crate::report::{Report, Status, counted};
use crate::target::{Contents, Target, is_dash};
use crate::watch::{Watch, lock};

/// How long an optimiser works unless it is told otherwise.
const OPTIMISING_TIME: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Work {
    Optimising,
    Exact,
}

impl Work {
    /// An optimiser's, unless it only writes its question out.
    pub fn optimising_unless(export: Option<&Path>) -> Self {
        if export.is_some() { Self::Exact } else { Self::Optimising }
    }
}

pub struct Session {
    run: Run,
    /// Ends a little later than the solvers' run.
    drawing: Run,
    watch: Arc<Watch>,
    flags: Common,
    image: Option<Target>,
    is_coloured: bool,
    /// Whether a file goes to standard output as `-`. The report then goes to standard error.
    is_stdout_taken: Cell<bool>,
    /// A file that could not be written. The answer is still printed first.
    unwritten: RefCell<Option<Failure>>,
}

impl Session {
    /// Runs `command` under the limits of `flags`, and settles its exit code.
    pub fn conduct(flags: &Common, work: Work, command: impl FnOnce(&Self) -> Ended) -> Ended {
        let session = Self::new(flags.clone(), work)?;
        let ended = command(&session);
        session.begin_answer();
        session.watch.obey_termination();
        if let Some(error) = lock(&session.watch.stream_error).take() {
            return Err(error.into());
        }
        if let Err(Failure::Stopped(stop)) = &ended {
            session.watch.report_stop(*stop)?;
        }
        let flushed = lock(&session.watch.out).flush();
        if let Some(failure) = session.unwritten.take() {
            return Err(failure);
        }
        let exit = ended?;
        match flushed {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(if session.watch.is_interrupted.load(Ordering::SeqCst) { Exit::INTERRUPTED } else { exit }),
        }
    }

    fn new(flags: Common, work: Work) -> Result<Self, Failure> {
        let Common { output, limits } = &flags;
        let time_limit =
            limits.time_limit.map_or((work == Work::Optimising).then_some(OPTIMISING_TIME), |limit| limit.0);
        let memory_limit = limits.memory_limit.unwrap_or_else(memory::default_limit);
        let threads =
            limits.threads.map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), usize::from);
        let watch = Watch::new(output.json, !limits.quiet && io::stderr().is_terminal());
        let listener = watch.clone();
        let mut run = Run::new().process_memory_limit(memory_limit).threads(threads).seed(limits.seed);
        run = run.on_progress(move |progress| listener.note_progress(progress));
        let mut drawing = run.clone();
        if let Some(limit) = time_limit {
            // Printing and drawing come after the solvers, and belong within the limit too.
            let leeway = match output.image {
                Some(_) => Duration::from_secs(1).min(limit / 10),
                None => Duration::from_millis(100).min(limit / 40),
            };
            run = run.time_limit(limit - leeway);
            drawing = drawing.time_limit(limit);
        }
        watch.start(&run, memory_limit);

        let is_coloured = match output.color {
            ColorChoice::Auto => anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never,
            choice => choice == ColorChoice::Always,
        };
        if is_coloured {
            // On Windows, this is what makes the console understand colours.
            let _ = anstream::AutoStream::always(io::stdout());
        }
        let mut session = Self {
            run,
            drawing,
            watch,
            is_coloured: is_coloured && !output.json,
            is_stdout_taken: Cell::new(false),
            image: None,
            flags,
            unwritten: RefCell::default(),
        };
        session.image = session.flags.output.image.as_deref().map(|path| session.target(path)).transpose()?;
        Ok(session)
    }

    /// A file to write later, which is refused now if it cannot be.
    pub fn target(&self, path: &Path) -> Result<Target, Failure> {
        if is_dash(path) && (self.is_stdout_taken.replace(true) || self.is_json()) {
            let remedy = "give '-' once at most, and not with --json";
            return Err(Failure::usage("two things would go to standard output", remedy));
        }
        Target::new(path)
    }

    /// From now on, the work stops as soon as its output cannot be written.
    pub fn begin_stream(&self) {
        self.watch.is_streaming.store(true, Ordering::SeqCst);
    }

    /// For a command that has children to end before it may end itself.
    pub fn defer_termination(&self) {
        self.watch.defer_termination();
    }

    /// The run to solve under. Asking for it marks the end of reading.
    pub fn run(&self) -> &Run {
        self.watch.is_reading.store(false, Ordering::SeqCst);
        &self.run
    }

    pub fn is_json(&self) -> bool {
        self.flags.output.json
    }

    pub fn is_quiet(&self) -> bool {
        self.flags.limits.quiet
    }

    pub fn is_coloured(&self) -> bool {
        self.is_coloured && !self.is_stdout_taken.get()
    }

    pub fn wants_image(&self) -> bool {
        self.image.is_some()
    }

    pub fn note(&self, note: &str) {
        if !self.is_quiet() {
            self.watch.clear_progress(false);
            tell(&format!("note: {}", printable(note)));
        }
    }

    /// Something that the user should hear even under `--quiet`.
    pub fn warn(&self, warning: &str) {
        self.watch.clear_progress(false);
        tell(&format!("warning: {}", printable(warning)));
    }

    pub fn open(&self, path: Option<&Path>) -> Result<Source, Failure> {
        if files::is_stdin(path) && io::stdin().is_terminal() {
            self.note("reading standard input; end it with Ctrl-D, or Ctrl-Z on Windows");
        }
        files::read(path)
    }

    /// Parses a source, names it in any error, and passes on the reader's notes.
    pub fn parse<T, E: Into<Failure>>(
        &self,
        source: &Source,
        reader: impl FnOnce(&[u8]) -> Result<Parsed<T>, E>,
    ) -> Result<T, Failure> {
        const MOST_NOTES: usize = 12;
        let parsed = reader(&source.bytes).map_err(|error| error.into().within(&source.name))?;
        parsed.notes().iter().take(MOST_NOTES).for_each(|note| self.note(&format!("{}: {note}", source.name)));
        if let Some(more @ 1..) = parsed.notes().len().checked_sub(MOST_NOTES) {
            self.note(&format!("{}: and {}", source.name, counted(more, "more note")));
        }
        for warning in parsed.warnings() {
            self.warn(&format!("{}: {warning}", source.name));
        }
        Ok(parsed.into_value())
    }

    pub fn read<T, E: Into<Failure>>(
        &self,
        path: Option<&Path>,
        reader: impl FnOnce(&[u8]) -> Result<Parsed<T>, E>,
    ) -> Result<T, Failure> {
        self.parse(&self.open(path)?, reader)
    }

    fn begin_answer(&self) {
        self.watch.is_answering.store(true, Ordering::SeqCst);
        self.watch.clear_progress(true);
    }

    /// Writes to stdout, which is flushed within a moment. A stream may call this many times.
    pub fn print(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        self.watch.clear_progress(true);
        match (self.is_stdout_taken.get(), self.is_quiet()) {
            (false, _) => write(&mut *lock(&self.watch.out)),
            (true, false) => write(&mut io::stderr().lock()),
            (true, true) => Ok(()),
        }
    }

    /// One JSON object, on one line.
    pub fn print_json(&self, status: Status, body: impl Serialize) -> io::Result<()> {
        self.watch.clear_progress(true);
        let mut out = lock(&self.watch.out);
        serde_json::to_writer(&mut *out, &Report::new(status, body))?;
        writeln!(out)
    }

    pub fn write(&self, target: &Target, contents: Contents) -> Result<(), Failure> {
        self.begin_answer();
        target.write(|contents| contents(&mut *lock(&self.watch.out)), contents)
    }

    /// Writes a file that goes with an answer. A failure is told once the answer is out.
    pub fn save(&self, target: &Target, bytes: &[u8]) {
        if let Err(failure) = self.write(target, &|out| out.write_all(bytes)) {
            self.unwritten.replace(Some(failure));
        }
    }

    /// Writes the `--image`, if there is one.
    pub fn save_image(&self, title: &str, scene: impl FnOnce() -> Scene) {
        if let (Some(target), Some(path)) = (&self.image, &self.flags.output.image) {
            self.begin_answer();
            let scene = scene().titled(title);
            let is_png = path.extension().is_some_and(|kind| kind.eq_ignore_ascii_case("png"));
            self.save(target, &if is_png { scene.png(&self.drawing) } else { scene.svg(&self.drawing).into_bytes() });
        }
    }

    /// A scene for the terminal, without its legend.
    pub fn coloured(&self, scene: &Scene) -> String {
        scene.coloured(terminal_size::terminal_size().map_or(160, |(width, _)| usize::from(width.0)))
    }

    /// Gives the one answer of a command: the image, and then either the JSON or the text.
    pub fn answer<T: Serialize>(&self, answer: Answer<T>) -> Ended {
        self.begin_answer();
        self.save_image(answer.title, answer.scene);
        let printed = if self.is_json() {
            self.print_json(answer.status, answer.json)
        } else {
            self.print(|out| {
                match answer.plain_map {
                    Some(_) if self.is_coloured() => {
                        let scene = (answer.scene)();
                        write!(out, "{}{}", self.coloured(&scene), scene.coloured_legend())?;
                    }
                    Some(plain_map) => plain_map(out)?,
                    None => {}
                }
                (answer.text)(out)
            })
        };
        match printed {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(answer.status.exit()),
        }
    }
}

pub type Writer<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;

/// Every form of one answer. Only those that are asked for are worked out.
pub struct Answer<'a, T> {
    pub status: Status,
    pub json: T,
    /// The line above the picture.
    pub title: &'a str,
    pub scene: &'a dyn Fn() -> Scene,
    /// What stands for the scene where there are no colours. `None` shows no map in colour either.
    pub plain_map: Option<Writer<'a>>,
    /// What follows the map.
    pub text: Writer<'a>,
}

/// For a map that is worth showing only in colour.
pub const NO_PLAIN_MAP: Option<Writer<'static>> = Some(&|_| Ok(()));
